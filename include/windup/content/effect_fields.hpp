#pragma once

#include <windup/content/effects.hpp>

namespace windup::detail {

inline constexpr field effects_field{.name = "effects", .limit = limits::effects_per_list};
inline constexpr field chance_field{.name = "chance", .limit = 1};
inline constexpr field speed_field{.name = "speed", .limit = limits::speed};
inline constexpr field radius_field{.name = "radius", .limit = limits::radius_mm};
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
    visit(field{.name = "critical", .server_only = true, .limit = 1}, &effect_terms::critical);
    visit(field{"once"}, &effect_terms::once);
    visit(field{"goes_on"}, &effect_terms::goes_on);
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
    visit(varying(field{.name = "distance", .required = true}), &push::distance);
    visit(varying(speed_field), &push::speed);
    visit(field{"from"}, &push::from);
    visit(formulas_field, &push::formulas);
}

void describe(type_tag<pull> /*type*/, auto visit) {
    visit(varying("distance"), &pull::distance);
    visit(varying(speed_field), &pull::speed);
    visit(field{"towards"}, &pull::towards);
    visit(formulas_field, &pull::formulas);
}

void describe(type_tag<interrupt> /*type*/, auto visit) {
    visit(varying("lockout_ms"), &interrupt::lockout);
    visit(formulas_field, &interrupt::formulas);
}

void describe(type_tag<reduce_cooldown> /*type*/, auto visit) {
    visit(skill_field, &reduce_cooldown::skill);
    visit(varying(field{.name = "by_ms", .required = true}), &reduce_cooldown::by);
    visit(formulas_field, &reduce_cooldown::formulas);
}

void describe(type_tag<reset_cooldown> /*type*/, auto visit) {
    visit(skill_field, &reset_cooldown::skill);
}

void describe(type_tag<apply_status> /*type*/, auto visit) {
    visit(status_field, &apply_status::status);
    visit(stacks_field, &apply_status::stacks);
    visit(varying("duration_ms"), &apply_status::duration);
    visit(formulas_field, &apply_status::formulas);
}

void describe(type_tag<remove_status> /*type*/, auto visit) {
    visit(status_field, &remove_status::status);
    visit(stacks_field, &remove_status::stacks);
    visit(field{"own"}, &remove_status::own);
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
    visit(field{"by"}, &cast_skill::by);
    visit(field{"own_rank"}, &cast_skill::own_rank);
}

void describe(type_tag<revive_target> /*type*/, auto visit) {
    visit(field{.name = "health", .server_only = true, .positive = true}, &revive_target::health);
}

void describe(type_tag<summon_npc> /*type*/, auto visit) {
    visit(field{.name = "npc", .required = true}, &summon_npc::npc);
    visit(field{"at"}, &summon_npc::at);
    visit(varying("duration_ms"), &summon_npc::duration);
    visit(field{.name = "most", .positive = true}, &summon_npc::most);
    visit(effects_field, &summon_npc::effects);
    visit(field{"outlives_owner"}, &summon_npc::outlives_owner);
    visit(field{"copy_of"}, &summon_npc::copy_of);
    visit(formulas_field, &summon_npc::formulas);
}

void describe(type_tag<delayed> /*type*/, auto visit) {
    visit(varying(field{.name = "by_ms", .required = true}), &delayed::by);
    visit(effects_field, &delayed::effects);
    visit(formulas_field, &delayed::formulas);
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
    visit(varying(field{.name = "speed",
                        .required = true,
                        .positive = true,
                        .limit = limits::projectile_speed}),
          &launch::speed);
    visit(varying(field{.name = "range", .required = true}), &launch::range);
    visit(varying(radius_field), &launch::radius);
    visit(varying(field{.name = "angle", .may_be_negative = true, .limit = 360}), &launch::angle);
    visit(field{"homing"}, &launch::homing);
    visit(field{"lobbed"}, &launch::lobbed);
    visit(varying(field{.name = "pierce", .limit = limits::list_entries}), &launch::pierce);
    visit(field{"who"}, &launch::who);
    visit(effects_field, &launch::effects);
    visit(field{.name = "end_effects", .limit = limits::effects_per_list}, &launch::end_effects);
    visit(field{"from"}, &launch::from);
    visit(field{"towards"}, &launch::towards);
    visit(field{"strikes_if"}, &launch::strikes_if);
    visit(field{"on_the_way"}, &launch::on_the_way);
    visit(formulas_field, &launch::formulas);
}

void describe(type_tag<zone> /*type*/, auto visit) {
    visit(area_field, &zone::area);
    visit(varying("at_ms"), &zone::at);
    visit(period_field, &zone::every);
    visit(varying(times_field), &zone::times);
    visit(effects_field, &zone::effects);
    visit(field{.name = "pulse_effects", .limit = limits::effects_per_list}, &zone::pulse_effects);
    visit(field{"until_struck"}, &zone::until_struck);
    visit(field{.name = "most", .positive = true}, &zone::most);
    visit(varying(field{.name = "grows", .limit = limits::speed}), &zone::grows);
    visit(field{"status"}, &zone::status);
    visit(varying("duration_ms"), &zone::duration);
    visit(formulas_field, &zone::formulas);
}

void describe(type_tag<dash> /*type*/, auto visit) {
    visit(varying(field{.name = "distance", .required = true}), &dash::distance);
    visit(varying(speed_field), &dash::speed);
    visit(field{"away"}, &dash::away);
    visit(effects_field, &dash::effects);
    visit(formulas_field, &dash::formulas);
}

void describe(type_tag<touch_def> /*type*/, auto visit) {
    visit(varying(radius_field), &touch_def::radius);
    visit(field{"who"}, &touch_def::who);
    visit(field{"if"}, &touch_def::when);
    visit(field{.name = "most", .positive = true}, &touch_def::most);
    visit(field{"stops_if"}, &touch_def::stops_if);
    visit(effects_field, &touch_def::effects);
    visit(formulas_field, &touch_def::formulas);
}

void describe(type_tag<force_move> /*type*/, auto visit) {
    visit(field{.name = "goal", .required = true}, &force_move::goal);
    visit(varying(speed_field), &force_move::speed);
    visit(varying("distance"), &force_move::distance);
    visit(field{"follow"}, &force_move::follow);
    visit(field{"through_walls"}, &force_move::through_walls);
    visit(field{"touch"}, &force_move::touch);
    visit(field{.name = "on_wall", .limit = limits::effects_per_list}, &force_move::on_wall);
    visit(effects_field, &force_move::effects);
    visit(formulas_field, &force_move::formulas);
}

template <class... Actions>
WINDUP_INLINE bool is_one_of(const effect& item) {
    return (std::holds_alternative<Actions>(item.what) || ...);
}

/// Whether it can outlast the instant in which it is given.
inline bool can_last(const effect& item) {
    return is_one_of<launch, zone, dash, force_move, summon_npc, delayed>(item);
}

/// Whether it is placed in the world, and so is given even with no living receiver.
WINDUP_INLINE bool needs_nobody(const effect& item) {
    return is_one_of<strike, zone, dash, launch, cast_skill, summon_npc, delayed, game_event>(item);
}

/// The lists of effects that an effect holds. Any may be null.
template <std::same_as<effect> Effect>
WINDUP_APART std::array<const std::vector<effect>*, 3> nested_effects(const Effect& item) {
    std::array<const std::vector<effect>*, 3> lists{};
    visit_held(item.what, [&](const auto& action) {
        if constexpr (requires { action.effects; }) {
            lists[0] = &action.effects;
        }
        if constexpr (requires { action.end_effects; }) {
            lists[1] = &action.end_effects;
        }
        if constexpr (requires { action.pulse_effects; }) {
            lists[1] = &action.pulse_effects;
        }
        if constexpr (requires { action.touch; }) {
            lists[1] = action.touch ? &action.touch->effects : nullptr;
            lists[2] = &action.on_wall;
        }
    });
    return lists;
}

/// Calls `visit(effect)` for each effect in the list, and for each inside those.
template <class Effects, class Visit>
void for_each_effect(const Effects& effects, const Visit& visit) {
    for (const auto& item : effects) {
        visit(item);
        for (const auto* nested : nested_effects(item)) {
            if (nested != nullptr) {
                for_each_effect(*nested, visit);
            }
        }
    }
}

/// The type-erased interface to a game's own effect.
class own_effect_body {
public:
    virtual ~own_effect_body() = default;
    /// A copy with its references resolved and its formulas compiled.
    virtual std::shared_ptr<const own_effect_body> reviewed(validator& checker) const = 0;
    [[nodiscard]] virtual std::uint64_t hash(bool for_client) const = 0;
};

} // namespace windup::detail
