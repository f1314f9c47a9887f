#pragma once

// Arguments that are given as JSON. They are read by the content's own field lists.

#include <windup/content/content.hpp>
#include <windup/space/terrain.hpp>

namespace windup::c {

result<terrain> parse_terrain(std::string_view text);
result<effect> parse_effect(std::string_view text, const content& definitions);

} // namespace windup::c
