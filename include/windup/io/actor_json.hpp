#pragma once

#include <windup/io/json.hpp>
#include <windup/save/actor_save.hpp>

// A saved actor as JSON. It needs nlohmann/json.

namespace windup {

/// Readable and exact. Fields at their defaults are left out.
std::string to_json(const saved_actor& saved);

/// Reads what `to_json` writes, or reports every fault. `file` names it in the reports.
result<saved_actor> parse_actor(std::string_view text, std::string file = "save");

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/io/actor_json_definitions.hpp>
#endif
