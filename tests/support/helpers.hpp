#pragma once

#include "catch.hpp"
#include "dice.hpp"

#include <windup/windup.hpp>

namespace test {

using namespace windup;

/// Content from the members of its JSON object, without `format`. A fault fails the test.
content content_of(std::string_view members);

constexpr instant at_ms(std::int64_t count) {
    return instant::from_us(count * 1'000);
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

} // namespace test
