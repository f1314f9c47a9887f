#pragma once

#include <windup/content/number.hpp>
#include <windup/core/text.hpp>

#include <optional>

namespace windup {

/// What an area or a place is measured from.
enum class area_centre : std::uint8_t {
    source,
    target,     ///< The one struck, or else what the cast points at.
    point,      ///< What the cast points at.
    here,       ///< Where the projectile, zone or move that gives the effect is.
    remembered, ///< By the latest `remember` of this cast.
};

/// A spot on the ground.
struct place_def {
    area_centre of = area_centre::source;
    /// Along the line from the source to what the cast points at, or else along the source's
    /// facing.
    number<distance> ahead{};
    /// At a right angle to that, turning from +x towards +z.
    number<distance> aside{};
};

/// An area's centre: one of `area_centre`, or a `place_def`.
struct area_place : place_def {
    area_place(area_centre from = area_centre::source) : place_def{from} {}
    area_place(place_def place) : place_def{std::move(place)} {}
};

/// The shape of an area of effect.
enum class area_shape : std::uint8_t {
    circle,
    ring,
    cone,
    line,
    chain, ///< Jumps from each one struck to another within `radius`.
};

/// Whom something strikes, as its source sees them. The source is its own ally. Objects, of
/// whatever team, are on no side but their own.
enum class side : std::uint8_t { enemies, allies, everyone, dead_allies, objects };

/// Whom an area strikes first, which decides who is left out past its `most`.
enum class area_order : std::uint8_t {
    spawn,   ///< Whoever spawned first. A chain takes the nearest.
    nearest, ///< To the centre.
    weakest, ///< By the share of its health that is left.
    random,
    furthest,
};

/// Strikes the living whose edge is inside it.
struct area_def {
    area_shape shape = area_shape::circle;
    /// For every shape but a line.
    std::optional<number<distance>> radius{};
    /// A ring's hole.
    number<distance> inner{};
    /// A cone's whole width, in degrees.
    number<fixed> angle{};
    /// A line's size.
    number<distance> length{};
    number<distance> width{};
    area_place centre{};
    side who = side::enemies;
    /// Leaves out the actor at the centre.
    bool others = false;
    /// Leaves out each `target` for whom this is 0.
    std::optional<formula> when{};
    /// How far above or below the centre it reaches.
    number<distance> height = everywhere;
    bool line_of_sight = false;
    area_order order = area_order::spawn;
    /// How many it strikes at most.
    std::optional<formula> most{};
};

/// An area's measurements, once any formulas are worked out.
struct area_size {
    distance radius{};
    distance inner{};
    distance length{};
    distance width{};
    distance height = everywhere;
    fixed angle{};

    /// At rank 1.
    static area_size of(const area_def& area) {
        return {area.radius ? area.radius->at(1) : distance{},
                area.inner.at(1),
                area.length.at(1),
                area.width.at(1),
                area.height.at(1),
                area.angle.at(1)};
    }

    /// No part of it is further than this from its centre.
    [[nodiscard]] distance extent() const { return radius + length + width; }

    friend bool operator==(const area_size&, const area_size&) = default;
};

namespace detail {

constexpr auto keywords(type_tag<area_centre> /*type*/) {
    return word_list("source", "target", "point", "here", "remembered");
}

constexpr auto keywords(type_tag<area_shape> /*type*/) {
    return word_list("circle", "ring", "cone", "line", "chain");
}

constexpr auto keywords(type_tag<side> /*type*/) {
    return word_list("enemies", "allies", "everyone", "dead_allies", "objects");
}

constexpr auto keywords(type_tag<area_order> /*type*/) {
    return word_list("spawn", "nearest", "weakest", "random", "furthest");
}

} // namespace detail

} // namespace windup
