#pragma once

#include <bit>
#include <cstdint>

namespace windup::detail {

/// A list of up to eight numbers below 128, in one word. Integer arithmetic tests them all at once,
/// so it needs no vector instructions and is the same on every machine.
class lanes {
public:
    static constexpr std::uint32_t capacity = 8;
    static constexpr std::uint32_t limit = 128;

    /// From `low` up to, but not including, `high`.
    class range {
    public:
        constexpr range(std::uint32_t low = 0, std::uint32_t high = limit)
            : low_{low * ones}, high_{high * ones} {}

        [[nodiscard]] std::uint32_t low() const { return static_cast<std::uint8_t>(low_); }
        [[nodiscard]] std::uint32_t high() const { return static_cast<std::uint8_t>(high_); }

    private:
        friend class lanes;
        std::uint64_t low_;
        std::uint64_t high_;
    };

    [[nodiscard]] std::uint32_t size() const {
        return static_cast<std::uint32_t>(std::bit_width(bits_)) / 8;
    }

    [[nodiscard]] std::uint32_t operator[](std::uint32_t lane) const {
        return static_cast<std::uint32_t>(bits_ >> lane * 8) % limit;
    }

    /// The lane is in use, or is the next one.
    void set(std::uint32_t lane, std::uint32_t value) {
        const std::uint32_t place = std::endian::native == std::endian::little ? lane : 7 - lane;
        reinterpret_cast<unsigned char*>(&bits_)[place] = static_cast<unsigned char>(limit | value);
    }

    void pop_back() { bits_ = without(size() - 1); }

    /// A bit for each lane whose number is in the range. `lane_of_lowest` reads them.
    [[nodiscard]] std::uint64_t inside(range wanted) const {
        // A lane in use has its top bit on, so subtracting borrows nothing from the next.
        return (bits_ - wanted.low_) & ~(bits_ - wanted.high_) & bits_ & ones * limit;
    }

    /// Matches with different tags, from 0 to 7, can share a word.
    static std::uint64_t with_tag(std::uint64_t matches, std::uint32_t tag) {
        return matches >> (7 - tag);
    }
    static std::uint32_t tag_of_lowest(std::uint64_t matches) {
        return static_cast<std::uint32_t>(std::countr_zero(matches)) % 8;
    }

    static std::uint32_t lane_of_lowest(std::uint64_t matches) {
        return static_cast<std::uint32_t>(std::countr_zero(matches)) / 8;
    }

private:
    static constexpr std::uint64_t ones = 0x0101'0101'0101'0101;

    [[nodiscard]] std::uint64_t without(std::uint32_t lane) const {
        return bits_ & ~(std::uint64_t{0xff} << lane * 8);
    }

    std::uint64_t bits_ = 0;
};

} // namespace windup::detail
