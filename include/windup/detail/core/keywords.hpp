#pragma once

#include <array>
#include <string_view>

namespace windup::detail {

/// Picks an overload by type, with no value of that type.
template <class T>
struct type_tag {};

/// An enum whose values have names in files and logs, in order.
template <class T>
concept keyworded = requires {
    keywords(type_tag<T>{});
};

template <class... Words>
constexpr auto word_list(Words... words) {
    return std::array{std::string_view{words}...};
}

} // namespace windup::detail
