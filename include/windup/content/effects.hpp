#pragma once

#include <windup/content/fields.hpp>
#include <windup/space/geometry.hpp>

#include <variant>

namespace windup {

struct skill_def;

/// Takes `amount + per_level × (the source's level − 1)` health.
struct damage {
    static constexpr std::string_view keyword = "damage";
    fixed amount{};
    fixed per_level{};
};

/// Gives health, up to the maximum.
struct heal {
    static constexpr std::string_view keyword = "heal";
    fixed amount{};
    fixed per_level{};
};

/// Moves the one struck straight away from the source, sliding along what is in the way.
struct push {
    static constexpr std::string_view keyword = "push";
    windup::distance distance{};
};

/// Ends the cast of the one struck.
struct interrupt {
    static constexpr std::string_view keyword = "interrupt";
};

/// Moves a cooldown on by this much of its base length. What is over goes to the next charge.
struct reduce_cooldown {
    static constexpr std::string_view keyword = "reduce_cooldown";
    reference<skill_def> skill{};
    duration by{};
};

/// Brings back every charge.
struct reset_cooldown {
    static constexpr std::string_view keyword = "reset_cooldown";
    reference<skill_def> skill{};
};

/// Something that happens to whoever is struck.
struct effect {
    using action = std::variant<damage, heal, push, interrupt, reduce_cooldown, reset_cooldown>;

    action what{};

    effect() = default;
    template <class Action>
    requires requires { Action::keyword; }
    effect(Action chosen) : what{std::move(chosen)} {}
};

namespace detail {

inline constexpr field effects_field{.name = "effects", .limit = limits::effects_per_list};

template <class Action>
void describe_amount(auto visit) {
    visit(field{.name = "amount", .required = true, .server_only = true}, &Action::amount);
    visit(field{.name = "per_level", .server_only = true}, &Action::per_level);
}

void describe(type_tag<damage> /*type*/, auto visit) {
    describe_amount<damage>(visit);
}

void describe(type_tag<heal> /*type*/, auto visit) {
    describe_amount<heal>(visit);
}

void describe(type_tag<push> /*type*/, auto visit) {
    visit(field{.name = "distance", .required = true}, &push::distance);
}

void describe(type_tag<interrupt> /*type*/, auto /*visit*/) {}

void describe(type_tag<reduce_cooldown> /*type*/, auto visit) {
    visit(field{.name = "skill", .required = true}, &reduce_cooldown::skill);
    visit(field{.name = "by_ms", .required = true}, &reduce_cooldown::by);
}

void describe(type_tag<reset_cooldown> /*type*/, auto visit) {
    visit(field{.name = "skill", .required = true}, &reset_cooldown::skill);
}

} // namespace detail
} // namespace windup
