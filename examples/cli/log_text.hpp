#pragma once

#include <windup/detail/view/log_fields.hpp>

#include <nlohmann/json.hpp>

#include <cmath>

namespace windup::detail::program {

/// An entry of a scenario's log, as a line of English.
inline std::string log_text(const content& definitions, const nlohmann::json& entry) {
    log_entry made{instant::from_us(std::llround(entry["t"].get<double>() * 1'000)), entry["event"],
                   entry["actor"]};
    for (const auto& [key, value] : entry.items()) {
        made.fields.emplace_back(key, value.is_string() ? value.get<std::string>() : value.dump());
    }
    return line_of(definitions, made);
}

} // namespace windup::detail::program
