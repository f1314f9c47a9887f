#pragma once

#include <windup/content/effects.hpp>

namespace windup::detail {

inline constexpr field effects_field{.name = "effects", .limit = limits::effects_per_list};
inline constexpr field chance_field{.name = "chance", .limit = 1};
inline constexpr field speed_field{.name = "speed", .limit = limits::speed};
inline constexpr field area_field{.name = "area", .required = true};
inline constexpr field skill_field{.name = "skill", .required = true};
inline constexpr field status_field{.name = "status", .required = true};
inline constexpr field stacks_field{.name = "stacks", .positive = true, .limit = limits::stacks};
inline constexpr field amount_field{.name = "amount", .required = true, .server_only = true};

constexpr auto keywords(type_tag<pivot> /*type*/) {
    return word_list("source", "centre");
}

void describe(type_tag<effect_terms> /*type*/, auto visit) {
    visit(field{"to"}, &effect_terms::to);
    visit(field{"if"}, &effect_terms::when);
    visit(chance_field, &effect_terms::chance);
    visit(field{"school"}, &effect_terms::school);
}

template <class Action>
void describe_amount(auto visit) {
    visit(amount_field, &Action::amount);
    visit(field{.name = "per_level", .server_only = true}, &Action::per_level);
}

void describe(type_tag<damage> /*type*/, auto visit) {
    describe_amount<damage>(visit);
}

void describe(type_tag<heal> /*type*/, auto visit) {
    describe_amount<heal>(visit);
}

void describe(type_tag<restore> /*type*/, auto visit) {
    visit(field{.name = "resource", .required = true}, &restore::resource);
    visit(field{.name = "amount", .required = true, .may_be_negative = true}, &restore::amount);
}

void describe(type_tag<push> /*type*/, auto visit) {
    visit(field{.name = "distance", .required = true}, &push::distance);
    visit(speed_field, &push::speed);
    visit(field{"from"}, &push::from);
}

void describe(type_tag<pull> /*type*/, auto visit) {
    visit(field{"distance"}, &pull::distance);
    visit(speed_field, &pull::speed);
    visit(field{"towards"}, &pull::towards);
}

void describe(type_tag<interrupt> /*type*/, auto visit) {
    visit(field{"lockout_ms"}, &interrupt::lockout);
}

void describe(type_tag<reduce_cooldown> /*type*/, auto visit) {
    visit(skill_field, &reduce_cooldown::skill);
    visit(field{.name = "by_ms", .required = true}, &reduce_cooldown::by);
}

void describe(type_tag<reset_cooldown> /*type*/, auto visit) {
    visit(skill_field, &reset_cooldown::skill);
}

void describe(type_tag<apply_status> /*type*/, auto visit) {
    visit(status_field, &apply_status::status);
    visit(stacks_field, &apply_status::stacks);
}

void describe(type_tag<remove_status> /*type*/, auto visit) {
    visit(status_field, &remove_status::status);
    visit(stacks_field, &remove_status::stacks);
}

void describe(type_tag<dispel> /*type*/, auto visit) {
    visit(list_field("tags", true), &dispel::tags);
    visit(field{.name = "most", .positive = true}, &dispel::most);
}

void describe(type_tag<spread> /*type*/, auto visit) {
    visit(list_field("tags", true), &spread::tags);
    visit(area_field, &spread::area);
}

void describe(type_tag<cast_skill> /*type*/, auto visit) {
    visit(skill_field, &cast_skill::skill);
}

void describe(type_tag<add_threat> /*type*/, auto visit) {
    visit(field{.name = "amount", .required = true, .server_only = true, .may_be_negative = true},
          &add_threat::amount);
}

void describe(type_tag<taunt> /*type*/, auto /*visit*/) {}

void describe(type_tag<drop_threat> /*type*/, auto /*visit*/) {}

void describe(type_tag<strike> /*type*/, auto visit) {
    visit(area_field, &strike::area);
    visit(effects_field, &strike::effects);
}

void describe(type_tag<launch> /*type*/, auto visit) {
    visit(
        field{
            .name = "speed", .required = true, .positive = true, .limit = limits::projectile_speed},
        &launch::speed);
    visit(field{.name = "range", .required = true}, &launch::range);
    visit(field{.name = "radius", .limit = limits::radius_mm}, &launch::radius);
    visit(field{.name = "angle", .may_be_negative = true, .limit = 360}, &launch::angle);
    visit(field{"homing"}, &launch::homing);
    visit(field{"lobbed"}, &launch::lobbed);
    visit(field{.name = "pierce", .limit = limits::list_entries}, &launch::pierce);
    visit(field{"who"}, &launch::who);
    visit(effects_field, &launch::effects);
    visit(field{.name = "end_effects", .limit = limits::effects_per_list}, &launch::end_effects);
}

void describe(type_tag<zone> /*type*/, auto visit) {
    visit(area_field, &zone::area);
    visit(field{"at_ms"}, &zone::at);
    visit(field{"every_ms"}, &zone::every);
    visit(times_field, &zone::times);
    visit(effects_field, &zone::effects);
}

void describe(type_tag<dash> /*type*/, auto visit) {
    visit(field{.name = "distance", .required = true}, &dash::distance);
    visit(speed_field, &dash::speed);
    visit(field{"away"}, &dash::away);
    visit(effects_field, &dash::effects);
}

/// Calls `visit(effect)` for each effect in the list, and for each inside those.
template <class Effects, class Visit>
void for_each_effect(Effects& effects, const Visit& visit) {
    for (auto& item : effects) {
        visit(item);
        visit_held(item.what, [&](auto& action) {
            if constexpr (requires { action.effects; }) {
                for_each_effect(action.effects, visit);
            }
            if constexpr (requires { action.end_effects; }) {
                for_each_effect(action.end_effects, visit);
            }
        });
    }
}

/// What is known of a game's own effect without its type.
class own_effect_body {
public:
    virtual ~own_effect_body() = default;
    /// A copy with its references resolved and its formulas compiled.
    virtual std::shared_ptr<const own_effect_body> reviewed(validator& judge) const = 0;
    [[nodiscard]] virtual std::uint64_t hash(bool for_client) const = 0;
};

} // namespace windup::detail
