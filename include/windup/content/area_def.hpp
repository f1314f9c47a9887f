#pragma once

#include <windup/content/formula.hpp>
#include <windup/content/place_def.hpp>
#include <windup/space/geometry.hpp>

namespace windup {

/// The shape of an area of effect.
enum class area_shape : std::uint8_t {
    circle,
    ring,
    cone,
    line,
    chain, ///< Jumps from each one struck to another within `radius`.
};

/// Whom something strikes, as its source sees them. The source is its own ally.
enum class side : std::uint8_t { enemies, allies, everyone, dead_allies };

/// Whom an area strikes first, which decides who is left out past its `most`.
enum class area_order : std::uint8_t {
    spawn,   ///< Whoever spawned first. A chain takes the nearest.
    nearest, ///< To the centre.
    weakest, ///< By the share of its health that is left.
    random,
};

/// Strikes the living whose edge is inside it.
struct area_def {
    area_shape shape = area_shape::circle;
    /// For every shape but a line.
    std::optional<distance> radius{};
    /// A ring's hole.
    distance inner{};
    /// A cone's whole width, in degrees.
    fixed angle{};
    /// A line's size.
    distance length{};
    distance width{};
    area_centre centre = area_centre::source;
    side who = side::enemies;
    /// Leaves out the actor at the centre.
    bool others = false;
    /// Leaves out each `target` for whom this is 0.
    std::optional<formula> when{};
    /// How far above or below the centre it reaches.
    distance height = everywhere;
    bool line_of_sight = false;
    area_order order = area_order::spawn;
    /// How many it strikes at most.
    std::optional<formula> most{};
    /// How far its centre is shifted, as a `place_def` is. In `formulas`, their keys are
    /// `centre.ahead` and `centre.aside`.
    distance ahead{};
    distance aside{};
    number_formulas formulas{};
};

/// An area's measurements, once any formulas are worked out.
struct area_size {
    distance radius{};
    distance inner{};
    distance length{};
    distance width{};
    distance height = everywhere;
    fixed angle{};

    /// As the definition's plain members have them.
    static area_size of(const area_def& area) {
        return {area.radius.value_or(distance{}),
                area.inner,
                area.length,
                area.width,
                area.height,
                area.angle};
    }

    /// No part of it is further than this from its centre.
    [[nodiscard]] distance extent() const { return radius + length + width; }

    friend bool operator==(const area_size&, const area_size&) = default;
};

namespace detail {

constexpr auto keywords(type_tag<area_shape> /*type*/) {
    return word_list("circle", "ring", "cone", "line", "chain");
}

constexpr auto keywords(type_tag<side> /*type*/) {
    return word_list("enemies", "allies", "everyone", "dead_allies");
}
constexpr auto keywords(type_tag<area_order> /*type*/) {
    return word_list("spawn", "nearest", "weakest", "random");
}

void describe(type_tag<area_def> /*type*/, auto visit) {
    visit(field{.name = "shape", .required = true}, &area_def::shape);
    visit(varying("radius"), &area_def::radius);
    visit(varying("inner"), &area_def::inner);
    visit(varying(field{.name = "angle", .limit = 360}), &area_def::angle);
    visit(varying("length"), &area_def::length);
    visit(varying("width"), &area_def::width);
    visit(field{"centre"}, &area_def::centre);
    visit(field{"who"}, &area_def::who);
    visit(field{"others"}, &area_def::others);
    visit(field{"if"}, &area_def::when);
    visit(varying("height"), &area_def::height);
    visit(field{"line_of_sight"}, &area_def::line_of_sight);
    visit(field{"order"}, &area_def::order);
    visit(field{.name = "most", .positive = true}, &area_def::most);
    visit(shift_field("centre.ahead", true), &area_def::ahead);
    visit(shift_field("centre.aside", true), &area_def::aside);
    visit(formulas_field, &area_def::formulas);
}

} // namespace detail

} // namespace windup
