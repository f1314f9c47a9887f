#pragma once

#include <windup/content/fields.hpp>
#include <windup/content/number_formula.hpp>

namespace windup {

/// What an area or a place is measured from.
enum class area_centre : std::uint8_t {
    source,
    target, ///< The one struck, or else what the cast points at.
    point,  ///< What the cast points at.
    here,   ///< Where the projectile, zone or move that gives the effect is.
};

/// A spot on the ground.
struct place_def {
    area_centre of = area_centre::source;
    /// Along the line from the source to what the cast points at, or else along the source's
    /// facing.
    distance ahead{};
    /// At a right angle to that, turning from +x towards +z.
    distance aside{};
    number_formulas formulas{};
};

namespace detail {

constexpr auto keywords(type_tag<area_centre> /*type*/) {
    return word_list("source", "target", "point", "here");
}

constexpr field shift_field(std::string_view name, bool is_hidden = false) {
    return {.name = name, .may_be_negative = true, .varies = true, .is_hidden = is_hidden};
}

void describe(type_tag<place_def> /*type*/, auto visit) {
    visit(field{.name = "of", .required = true}, &place_def::of);
    visit(shift_field("ahead"), &place_def::ahead);
    visit(shift_field("aside"), &place_def::aside);
    visit(formulas_field, &place_def::formulas);
}

} // namespace detail
} // namespace windup
