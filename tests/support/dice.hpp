#pragma once

#include <windup/windup.hpp>

#include <random>

namespace test {

using namespace windup;

constexpr position spot(std::int64_t x_mm, std::int64_t z_mm) {
    return {distance::from_mm(x_mm), {}, distance::from_mm(z_mm)};
}

/// The same numbers from a seed on every platform, which the standard distributions are not.
class dice {
public:
    explicit dice(int seed) : bits_{static_cast<std::uint64_t>(seed)} {}

    /// Both ends are included.
    int between(int low, int high) {
        const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        return static_cast<int>(low + static_cast<std::int64_t>(bits_() % choices));
    }
    bool one_in(int times) { return between(1, times) == 1; }
    template <class List>
    const auto& pick(const List& items) {
        return items[static_cast<std::size_t>(bits_() % items.size())];
    }
    position place_within(int mm) {
        const int x = between(-mm, mm);
        return spot(x, between(-mm, mm));
    }
    direction heading() { return direction::between({}, place_within(1'000)); }

private:
    std::mt19937_64 bits_;
};

} // namespace test
