#pragma once

#include <windup/core/hash.hpp>
#include <windup/detail/core/arithmetic.hpp>

#include <string>
#include <string_view>

namespace windup::detail {

/// A `reference` to any kind of definition.
struct any_reference {
    std::string written;
    std::uint32_t found = no_index;
    bool is_negated = false;
};

/// A hash of a key, the same in any content and any release. Never 0.
constexpr std::uint32_t number_for(std::string_view key) {
    return most(static_cast<std::uint32_t>(hasher{}.add(key).value()), 1U);
}

} // namespace windup::detail
