#pragma once

#include <windup/content/content.hpp>
#include <windup/content/own_effect.hpp>
#include <windup/core/result.hpp>

namespace windup {

/// Validates definitions and builds the tables, or reports every fault.
/// It is a template so that `compile<>(def)` is valid too.
template <std::same_as<detail::tables> Tables = detail::tables>
result<content> compile(content_def def) {
    return detail::compile_content(std::move(def));
}

} // namespace windup
