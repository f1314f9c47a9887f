#pragma once

#include <windup/content/formula.hpp>
#include <windup/space/geometry.hpp>

namespace windup {

enum class area_shape : std::uint8_t {
    circle,
    ring,
    cone,
    line,
    chain, ///< Jumps from each one struck to another within `radius`.
};

enum class area_centre : std::uint8_t {
    source,
    target, ///< The one struck, or else what the cast points at.
    point,  ///< What the cast points at.
};

/// Whom something strikes, as its source sees them. The source is its own ally.
enum class side : std::uint8_t { enemies, allies, everyone };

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
};

namespace detail {

constexpr auto keywords(type_tag<area_shape> /*type*/) {
    return word_list("circle", "ring", "cone", "line", "chain");
}
constexpr auto keywords(type_tag<area_centre> /*type*/) {
    return word_list("source", "target", "point");
}
constexpr auto keywords(type_tag<side> /*type*/) {
    return word_list("enemies", "allies", "everyone");
}
constexpr auto keywords(type_tag<area_order> /*type*/) {
    return word_list("spawn", "nearest", "weakest", "random");
}

void describe(type_tag<area_def> /*type*/, auto visit) {
    visit(field{.name = "shape", .required = true}, &area_def::shape);
    visit(field{"radius"}, &area_def::radius);
    visit(field{"inner"}, &area_def::inner);
    visit(field{.name = "angle", .limit = 360}, &area_def::angle);
    visit(field{"length"}, &area_def::length);
    visit(field{"width"}, &area_def::width);
    visit(field{"centre"}, &area_def::centre);
    visit(field{"who"}, &area_def::who);
    visit(field{"others"}, &area_def::others);
    visit(field{"if"}, &area_def::when);
    visit(field{"height"}, &area_def::height);
    visit(field{"line_of_sight"}, &area_def::line_of_sight);
    visit(field{"order"}, &area_def::order);
    visit(field{.name = "most", .positive = true}, &area_def::most);
}

} // namespace detail

} // namespace windup
