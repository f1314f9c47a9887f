#pragma once

#include <windup/detail/content/fields.hpp>
#include <windup/space/terrain.hpp>

namespace windup::detail {

/// A file gives it as a pair of places.
void describe(type_tag<wall> /*type*/, auto visit) {
    visit(field{"from"}, &wall::from);
    visit(field{"to"}, &wall::to);
}

void describe(type_tag<obstacle> /*type*/, auto visit) {
    visit(field{.name = "at", .required = true}, &obstacle::at);
    visit(field{.name = "radius", .required = true}, &obstacle::radius);
}

void describe(type_tag<blocked_ground> /*type*/, auto visit) {
    visit(field{.name = "outline", .required = true}, &blocked_ground::outline);
    visit(field{"outside"}, &blocked_ground::outside);
}

void describe(type_tag<terrain_def> /*type*/, auto visit) {
    visit(field{"walls"}, &terrain_def::walls);
    visit(field{"obstacles"}, &terrain_def::obstacles);
    visit(field{"blocked"}, &terrain_def::blocked);
}

} // namespace windup::detail
