#pragma once

#include <windup/combat/effect_scene.hpp>
#include <windup/combat/health.hpp>
#include <windup/combat/hits.hpp>
#include <windup/combat/projectiles.hpp>

// What each effect does: one `perform` overload for each.

namespace windup::detail {

template <class Arena, class Action>
WINDUP_INLINE fixed amount_of(const Arena& arena, const Action& action, const cause& why) {
    const fixed for_levels =
        fixed::from_millionths(saturating_product(action.per_level.millionths(), why.level - 1));
    return most<fixed>(evaluate(arena, action.amount, why) + for_levels, 0);
}

/// One effect on its way to one receiver.
struct delivery {
    const effect& item;
    /// Alive, for all but the effects that need nobody.
    actor_record* to;
    rolled how;
    cause& why;
};

template <class Arena>
void perform(Arena& arena, const damage& action, const delivery& given) {
    hurt(arena, *given.to, amount_of(arena, action, given.why), given.how, given.why);
}

template <class Arena>
void perform(Arena& arena, const heal& action, const delivery& given) {
    restore_health(arena, *given.to, amount_of(arena, action, given.why), given.how, given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const restore& action, const delivery& given) {
    const std::uint32_t index = action.resource.index();
    const std::int32_t before = resource_of(arena, *given.to, index);
    change_resource(arena, *given.to, index, evaluate(arena, action.amount, given.why).rounded(),
                    arena.now);
    arena.emit(event_kind::restored, given.to->id, given.why).amount =
        resource_of(arena, *given.to, index) - before;
    enable(arena, *given.to);
}

template <class Arena>
void perform(Arena& arena, const push& action, const delivery& given) {
    displace(arena, *given.to, action.from, action.distance, action.speed, false, given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const pull& action, const delivery& given) {
    displace(arena, *given.to, action.towards, action.distance, action.speed, true, given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const interrupt& action, const delivery& given) {
    actor_record& caster = *given.to;
    if (!caster.busy()) {
        return;
    }
    const skill& used = arena.skill_at(caster.casting);
    if (!used.def->can_interrupt) {
        arena.emit(event_kind::immune, caster.id, given.why.line, given.why.source);
        return;
    }
    if (action.lockout > duration{} && used.inner.school != no_index) {
        arena.actors.extras_for(caster);
        arena.actors.extras.write_note(
            caster, {{topic::lockout, 0, used.inner.school}, (arena.now + action.lockout).us()});
    }
    interrupt_cast(arena, caster);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const reduce_cooldown& action, const delivery& given) {
    reduce_charges(arena.actors.edit_cooldowns(*given.to),
                   arena.skill_at(action.skill.index()).cooldown, action.by, arena.now,
                   given.to->cooldown_rate);
    enable(arena, *given.to);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const reset_cooldown& action, const delivery& given) {
    reset_timer(arena.actors.edit_cooldowns(*given.to),
                arena.skill_at(action.skill.index()).cooldown.id.value, timer_kind::live,
                arena.now);
    enable(arena, *given.to);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const apply_status& action, const delivery& given) {
    apply(arena, *given.to,
          {action.status.index(), evaluate_count(arena, action.stacks, given.why, limits::stacks)},
          given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const remove_status& action, const delivery& given) {
    remove_stacks(arena, *given.to, action.status.index(),
                  action.stacks ? evaluate_count(arena, *action.stacks, given.why) : limits::amount,
                  given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const dispel& action, const delivery& given) {
    dispel_statuses(arena, *given.to, action.tags,
                    action.most ? evaluate_count(arena, *action.most, given.why) : limits::amount,
                    given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const spread& action, const delivery& given) {
    area_def area = action.area;
    area.others = true;
    std::optional<placement> placed = place_area(arena, area, given.to, given.why);
    if (!placed) {
        return;
    }
    placed->middle = given.to->id;
    for_each_struck(arena, area, *placed, given.why, nullptr,
                    [&](actor_record& neighbour, const cause& on_each) {
                        const auto spreads = [&](const status_instance& held) {
                            return held.from.source == on_each.source && !held.passive &&
                                   arena.status_of(held).labels.has_any(action.tags) &&
                                   !has_tag(arena, neighbour, built_in_tag::invulnerable);
                        };
                        arena.actors.extras.for_each_status(
                            *given.to, spreads, [&](const status_instance& held) {
                                cause why = on_each.branch(neighbour.id.value).branch(held.serial);
                                why.line.skill = held.from.line.skill;
                                why.rank = held.from.rank;
                                apply(arena, neighbour, {held.status, held.stacks, &held}, why);
                            });
                    });
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const cast_skill& action, const delivery& given) {
    land_all_hits(arena, arena.skill_at(action.skill.index()), given.to, given.why);
}

// Threat lists belong to the NPCs' brains, which read these three events.

template <class Arena>
WINDUP_APART void perform(Arena& arena, const add_threat& action, const delivery& given) {
    const fixed amount =
        clamped<fixed>(evaluate(arena, action.amount, given.why), -limits::amount, limits::amount);
    arena.emit(event_kind::threatened, given.to->id, given.why).amount =
        static_cast<std::int32_t>(amount.rounded());
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const taunt& /*action*/, const delivery& given) {
    arena.emit(event_kind::taunted, given.to->id, given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const drop_threat& /*action*/, const delivery& given) {
    arena.emit(event_kind::forgotten, given.to->id, given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const strike& action, const delivery& given) {
    if (const std::optional<placement> placed =
            place_area(arena, action.area, given.to, given.why)) {
        strike_area(arena, action.area, *placed, action.effects, given.why);
    }
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const launch& action, const delivery& given) {
    launch_projectile(arena, given.item, action, given.to, given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const zone& action, const delivery& given) {
    place_zone(arena, given.item, action, given.to, given.why);
}

template <class Arena>
WINDUP_APART void perform(Arena& arena, const dash& action, const delivery& given) {
    start_dash(arena, given.item, action, given.to, given.why);
}

template <class Arena>
void perform(Arena& arena, const own_effect& action, const delivery& given) {
    perform_own(arena, action, *given.to, given.why);
}

} // namespace windup::detail
