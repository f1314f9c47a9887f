#pragma once

#include <windup/core/fixed.hpp>
#include <windup/core/text.hpp>
#include <windup/core/time.hpp>
#include <windup/detail/core/hints.hpp>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace windup::detail {

/// A chain of `+` on strings takes much longer to compile.
std::string concat(std::initializer_list<std::string_view> parts);
std::string digits_of(std::uint64_t number);
/// `count / scale` as a decimal with no trailing zeros. The scale is a power of ten.
std::string decimal_text(std::int64_t count, std::int64_t scale);
inline std::string decimal_text(fixed number) {
    return decimal_text(number.millionths(), fixed::scale);
}

/// To a hundredth of a second.
inline std::string seconds_text(duration time) {
    return concat({decimal_text(rounded_quotient(time.us(), 10'000), 100), " s"});
}

/// A long text is cut short.
std::string in_quotes(std::string_view text);

/// The size of the space at `at`, or 0 if there is none. Pasting leaves some that cannot be seen.
std::size_t space_at(std::string_view text, std::size_t at);
/// It changes A to Z only.
std::string lower_case(std::string_view text);
/// In lower case, with no spaces of any kind.
std::string plain_spelling(std::string_view text);

/// How many letters must be added, removed or changed.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// `; did you mean "x"?` for the nearest of the names, or nothing if none is near.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);
std::string suggestion(std::string_view typed, std::span<const std::string> names);

} // namespace windup::detail
