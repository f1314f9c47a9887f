#pragma once

#include "catch.hpp"

#include <windup/windup.hpp>

#include <random>

namespace test {

using namespace windup;

/// Content from the members of its JSON object, without `format`. A fault fails the test.
content content_of(std::string_view members);

constexpr instant at_ms(std::int64_t count) {
    return instant::from_us(count * 1'000);
}

constexpr position spot(std::int64_t x_mm, std::int64_t z_mm) {
    return {distance::from_mm(x_mm), {}, distance::from_mm(z_mm)};
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The value, which must be there.
template <class T>
T present(const std::optional<T>& maybe) {
    REQUIRE(maybe.has_value());
    return *maybe;
}

using events = std::vector<event>;

inline events kept(std::span<const event> happened) {
    return {happened.begin(), happened.end()};
}

inline events only(event_kind kind, std::span<const event> happened) {
    events chosen;
    std::copy_if(happened.begin(), happened.end(), std::back_inserter(chosen),
                 [kind](const event& each) { return each.kind == kind; });
    return chosen;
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
