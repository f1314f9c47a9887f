#pragma once

#include <windup/content/effects.hpp>
#include <windup/content/timing.hpp>

namespace windup {

struct resource_def;

/// When the cost is paid and the charge is spent.
enum class commit_point : std::uint8_t {
    start,
    hit, ///< Just before the first hit, or at the finish if there is none.
};

/// What walking does during a cast.
enum class moving_mode : std::uint8_t {
    held,    ///< The caster stays in place, and walks on afterwards.
    free,    ///< The caster walks.
    cancels, ///< Walking ends the cast.
};

enum class target_mode : std::uint8_t {
    nearest, ///< The nearest living enemy in reach. The cast starts even with none.
    chosen,  ///< The command's target, who must be a living enemy in reach.
    self,
};

enum class area_shape : std::uint8_t { circle };

/// Strikes every living enemy whose edge is inside it.
struct area_def {
    area_shape shape = area_shape::circle;
    distance radius{};
};

struct hit_def {
    duration at{};
    duration every{};
    std::int32_t times = 1;
    /// With none, the hit strikes the cast's target.
    std::optional<area_def> area{};
    std::vector<effect> effects{};
};

struct colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    constexpr void hash_into(hasher& sum) const { sum.add(red, green, blue, alpha); }
    friend constexpr bool operator==(colour, colour) = default;
};

/// For display. The rules never read it.
struct look_def {
    std::string icon{};
    std::string clip{};
    colour glow{};
};

struct group_time {
    using is_map_entry = void;
    std::string key{};
    duration value{};
};

struct resource_cost {
    using is_map_entry = void;
    reference<resource_def> key{};
    std::int32_t value = 0;
};

struct skill_def {
    static constexpr std::string_view noun = "skill";

    skill_id id{};
    std::string key{};
    std::string name{};
    /// The lowest level that can use it. Required.
    std::int32_t level = 0;
    duration cooldown{};
    std::int32_t charges = 1;
    /// Uses that skill's cooldown and charges in place of its own.
    reference<skill_def> cooldown_of{};
    std::vector<group_time> groups{};
    haste_mode haste = haste_mode::live;
    std::vector<resource_cost> cost{};
    commit_point commit = commit_point::start;
    duration cast{};
    moving_mode moving = moving_mode::held;
    target_mode target = target_mode::nearest;
    /// From the caster's centre to the target's edge.
    distance reach{};
    std::vector<hit_def> hits{};
    look_def look{};
};

namespace detail {

constexpr auto keywords(type_tag<haste_mode> /*type*/) {
    return word_list("live", "snapshot", "none");
}
constexpr auto keywords(type_tag<commit_point> /*type*/) {
    return word_list("start", "hit");
}
constexpr auto keywords(type_tag<moving_mode> /*type*/) {
    return word_list("held", "free", "cancels");
}
constexpr auto keywords(type_tag<target_mode> /*type*/) {
    return word_list("nearest", "chosen", "self");
}
constexpr auto keywords(type_tag<area_shape> /*type*/) {
    return word_list("circle");
}

inline constexpr field id_field{.name = "id", .required = true};
inline constexpr field key_field{.name = "key", .required = true};
inline constexpr field times_field{.name = "times", .positive = true, .limit = limits::repeats};

void describe(type_tag<area_def> /*type*/, auto visit) {
    visit(field{.name = "shape", .required = true}, &area_def::shape);
    visit(field{.name = "radius", .required = true}, &area_def::radius);
}

void describe(type_tag<hit_def> /*type*/, auto visit) {
    visit(field{"at_ms"}, &hit_def::at);
    visit(field{"every_ms"}, &hit_def::every);
    visit(times_field, &hit_def::times);
    visit(field{"area"}, &hit_def::area);
    visit(effects_field, &hit_def::effects);
}

void describe(type_tag<look_def> /*type*/, auto visit) {
    visit(field{"icon"}, &look_def::icon);
    visit(field{"clip"}, &look_def::clip);
    visit(field{"glow"}, &look_def::glow);
}

void describe(type_tag<skill_def> /*type*/, auto visit) {
    visit(id_field, &skill_def::id);
    visit(key_field, &skill_def::key);
    visit(field{"name"}, &skill_def::name);
    visit(field{.name = "level", .required = true, .positive = true, .limit = limits::level},
          &skill_def::level);
    visit(field{"cooldown_ms"}, &skill_def::cooldown);
    visit(field{.name = "charges", .positive = true, .limit = limits::charges},
          &skill_def::charges);
    visit(field{"cooldown_of"}, &skill_def::cooldown_of);
    visit(field{"groups"}, &skill_def::groups);
    visit(field{"haste"}, &skill_def::haste);
    visit(field{"cost"}, &skill_def::cost);
    visit(field{"commit"}, &skill_def::commit);
    visit(field{"cast_ms"}, &skill_def::cast);
    visit(field{"moving"}, &skill_def::moving);
    visit(field{"target"}, &skill_def::target);
    visit(field{"reach"}, &skill_def::reach);
    visit(field{.name = "hits", .limit = limits::hits_per_skill}, &skill_def::hits);
    visit(field{"look"}, &skill_def::look);
}

} // namespace detail
} // namespace windup
