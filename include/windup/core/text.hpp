#pragma once

#include <windup/detail/core/keywords.hpp>

#include <string>
#include <string_view>

namespace windup {

/// The word for an enum's value, as files and logs spell it.
template <class Enum>
requires detail::keyworded<Enum>
constexpr std::string_view to_string(Enum value) {
    constexpr auto words = keywords(detail::type_tag<Enum>{});
    const auto index = static_cast<std::size_t>(value);
    return index < words.size() ? words[index] : "?";
}

/// UTF-8 with each control character written as JSON would, as `\u001b`, so that it is safe to
/// print on one line of a terminal.
std::string printable(std::string_view text);

/// It ignores the case of A to Z only.
bool contains_ignoring_case(std::string_view text, std::string_view part);

} // namespace windup
