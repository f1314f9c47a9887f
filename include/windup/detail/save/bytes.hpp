#pragma once

#include <windup/core/bytes.hpp>
#include <windup/core/hash.hpp>
#include <windup/core/result.hpp>
#include <windup/detail/content/effect_kinds.hpp>

#include <span>
#include <string_view>

namespace windup::detail {

/// A number goes seven bits to a byte, lowest first. The top bit says that more follow.
template <class Visit>
WINDUP_INLINE void for_each_byte_of(std::uint64_t value, Visit visit) {
    for (; value > 0x7f; value >>= 7U) {
        visit(static_cast<std::uint8_t>(value | 0x80U));
    }
    visit(static_cast<std::uint8_t>(value));
}

// A writer, a counter and a reader have the same calls, so one function describes a thing for all.
// Each call is given the value to write, and returns the value that was written or read.

class byte_writer {
public:
    static constexpr bool reads = false;

    bytes written;
    std::string fault;
    effect_kinds own_effects;

    std::uint64_t bits(std::uint64_t value) {
        for_each_byte_of(value, [this](std::uint8_t each) { written.push_back(each); });
        return value;
    }

    std::uint8_t byte(std::uint8_t value) { return written.emplace_back(value); }

    std::size_t count(std::size_t size) { return static_cast<std::size_t>(bits(size)); }
    void require(bool holds, std::string_view cause) {
        if (!holds && !failed()) {
            fault = cause;
        }
    }
    [[nodiscard]] bool failed() const { return !fault.empty(); }
};

/// Measures what a writer would write.
class byte_counter {
public:
    static constexpr bool reads = false;
    std::size_t size = 0;

    std::uint64_t bits(std::uint64_t value) {
        size += (static_cast<std::size_t>(std::bit_width(value | 1U)) + 6) / 7;
        return value;
    }

    std::uint8_t byte(std::uint8_t value) {
        ++size;
        return value;
    }

    std::size_t count(std::size_t items) { return static_cast<std::size_t>(bits(items)); }
    static void require(bool /*holds*/, std::string_view /*cause*/) {}
    static bool failed() { return false; }
};

/// After a fault, it gives only zeros.
class byte_reader {
public:
    static constexpr bool reads = true;

    std::string fault;
    int depth = 0;
    effect_kinds own_effects;

    explicit byte_reader(std::span<const std::uint8_t> given)
        : rest_{given}, memory_{std::uint64_t{given.size()} * 64 + 65'536} {}

    /// Keeps what is built in proportion to what was given.
    void take_memory(std::size_t size) {
        require(size <= memory_, "its lists are longer than its bytes could fill");
        memory_ -= least<std::uint64_t>(size, memory_);
    }

    std::uint64_t bits(std::uint64_t /*unused*/) {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
            const std::uint64_t next = byte(0);
            value |= (next & 0x7fU) << shift;
            if (next <= 0x7f) {
                return value;
            }
        }
        require(false, "it ends too soon");
        return 0;
    }

    std::uint8_t byte(std::uint8_t /*unused*/) {
        if (rest_.empty()) {
            require(false, "it ends too soon");
            return 0;
        }
        return std::exchange(rest_, rest_.subspan(1)).front();
    }

    /// Of things that each take a byte or more, so a false one cannot ask for much memory.
    std::size_t count(std::size_t /*unused*/) {
        const std::uint64_t size = bits(0);
        require(size <= rest_.size(), "it ends too soon");
        return failed() ? 0 : static_cast<std::size_t>(size);
    }

    void require(bool holds, std::string_view cause) {
        if (!holds && !failed()) {
            fault = cause;
            rest_ = {};
        }
    }

    [[nodiscard]] bool failed() const { return !fault.empty(); }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }

private:
    std::span<const std::uint8_t> rest_;
    std::uint64_t memory_;
};

/// A whole number within bounds. One that is out of them is a fault, and comes back as `low`.
template <class Archive, class Whole>
Whole bounded(Archive& archive, Whole value, std::int64_t low, std::int64_t high) {
    const auto plain = static_cast<std::uint64_t>(static_cast<std::int64_t>(value));
    const std::uint64_t zigzag = archive.bits(plain << 1U ^ (0 - (plain >> 63U)));
    const auto read = static_cast<std::int64_t>(zigzag >> 1U ^ (0 - (zigzag & 1U)));
    archive.require(read >= low && read <= high, "a number is out of range");
    return static_cast<Whole>(read >= low && read <= high ? read : low);
}

/// The same for a number that is never negative, in a bit less.
template <class Archive, class Whole>
Whole up_to(Archive& archive, Whole value, std::uint64_t high) {
    const std::uint64_t read = archive.bits(static_cast<std::uint64_t>(value));
    archive.require(read <= high, "a number is out of range");
    return static_cast<Whole>(read <= high ? read : 0);
}

/// Bytes or letters as they are, after their count.
template <class Archive, class Letters>
void code_raw(Archive& archive, Letters& letters, std::size_t limit = SIZE_MAX) {
    const std::size_t size = archive.count(letters.size());
    archive.require(size <= limit, "a text is too long");
    letters.resize(archive.failed() ? 0 : size);
    for (auto& letter : letters) {
        letter = static_cast<typename Letters::value_type>(
            archive.byte(static_cast<std::uint8_t>(letter)));
    }
}

} // namespace windup::detail
