#pragma once

// JSON Schemas for editors, from the descriptions that the loader reads. It needs nlohmann/json.

#include <windup/io/json.hpp>

#include <nlohmann/json.hpp>

namespace windup {

namespace detail {
nlohmann::json schema_of_content(effect_kinds own);
nlohmann::json schema_of_scenarios(effect_kinds own);
} // namespace detail

/// The JSON Schema of content. `Rules` adds the game's own effects.
template <class Rules = default_rules>
nlohmann::json content_schema() {
    return detail::schema_of_content(detail::effects_of<Rules>());
}

/// The JSON Schema of a scenario. `Rules` adds the game's own effects.
template <class Rules = default_rules>
nlohmann::json scenario_schema() {
    return detail::schema_of_scenarios(detail::effects_of<Rules>());
}

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/io/schema_writer.hpp>
#endif
