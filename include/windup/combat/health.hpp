#pragma once

#include <windup/combat/growth.hpp>
#include <windup/combat/rules.hpp>

namespace windup::detail {

/// How an effect's roll came out.
struct rolled {
    std::uint32_t school = no_index;
    bool critical = false;
};

inline const school_def* school_at(const arena_base& arena, std::uint32_t index) {
    return index == no_index ? nullptr : &arena.tables().def.schools[index];
}

/// Each shield in turn takes its share. Returns what gets through.
inline std::int64_t absorb(arena_base& arena, const actor_record& victim, std::int64_t damage,
                           std::uint32_t school, const cause& why) {
    for (status_instance& held : arena.actors.extras.statuses(victim)) {
        const status_def& def = *arena.status_of(held).def;
        const auto is_school = [school](const reference<school_def>& each) {
            return each.index() == school;
        };
        if (!def.absorb ||
            !(def.absorb->schools.empty() || any_is(def.absorb->schools, is_school))) {
            continue;
        }
        const auto taken = static_cast<std::int32_t>(least<std::int64_t>(
            mul_div(damage, def.absorb->share.millionths(), fixed::scale), held.shield));
        if (taken > 0) {
            held.shield -= taken;
            damage -= taken;
            event& made = arena.emit(event_kind::absorbed, victim.id, why.branch(held.serial));
            made.status = def.id;
            made.amount = taken;
        }
    }
    return damage;
}

/// Fires the triggers of the source of some damage or healing.
template <class Arena>
void fire_for_source(Arena& arena, const actor_record& struck, const cause& why,
                     std::initializer_list<std::pair<trigger_event, bool>> events) {
    const actor_record* source = arena.actors.find(why.source);
    for (const auto& [on, happened] : events) {
        if (happened && source != nullptr) {
            fire(arena, *source, on, struck.id, why);
        }
    }
}

/// All that statuses and casts make of a blow, after its events.
template <class Arena>
WINDUP_APART void react_to_damage(Arena& arena, actor_record& victim, const cause& why) {
    const bool killed = !victim.alive();
    const auto fire_triggers = [&] {
        fire(arena, victim, killed ? trigger_event::death : trigger_event::damaged, why.source,
             why);
        fire_for_source(arena, victim, why,
                        {{trigger_event::damage, true},
                         {trigger_event::hit, !why.periodic},
                         {trigger_event::critical, why.last_critical},
                         {trigger_event::kill, killed}});
    };
    if (killed || why.last_amount == 0) {
        fire_triggers();
    } else {
        if (victim.planned) {
            push_back(arena, victim, why);
        }
        fire_and_break(arena, victim, break_cause::damage, why, fire_triggers);
    }
    if (killed || arena.actors.extras.summary(victim).absorbs) {
        end_statuses(arena, victim, why, [&](const status_instance& held) {
            return killed ||
                   (arena.status_of(held).def->absorb && held.shield == 0 && !held.passive);
        });
    }
}

/// In a school's formulas, `target` is whoever gets the effect.
template <class Arena>
fixed school_factor(const Arena& arena, const formula& factor, const actor_record& receiver,
                    cause why) {
    why.struck = receiver.id;
    return most<fixed>(evaluate(arena, factor, why), 0);
}

template <class Arena>
fixed critical_factor(const Arena& arena, const actor_record& receiver, rolled how,
                      const cause& why) {
    return how.critical
               ? school_factor(arena, school_at(arena, how.school)->critical_factor, receiver, why)
               : 1;
}

/// Counts in everything that multiplies a blow.
template <class Arena>
WINDUP_APART void weigh(const Arena& arena, const actor_record& victim, blow& dealt, rolled how,
                        const cause& why) {
    const skill* used = arena.content.find(why.line.skill);
    if (const actor_record* source = arena.actors.find(why.source)) {
        dealt.base =
            most<fixed>(modified(arena, *source, built_in::skill_damage, dealt.base, used), 0);
    }
    dealt.base = dealt.base * (why.periodic ? why.stacks : 1);
    fixed amount = dealt.base * critical_factor(arena, victim, how, why);
    if (dealt.school != nullptr) {
        amount = amount * school_factor(arena, dealt.school->damage_factor, victim, why);
    }
    // Attributes have four decimals, so their product is exact, and cutting the result off cannot
    // change how it rounds.
    const auto in_ten_thousandths = [](fixed factor) {
        return most<fixed>(factor, 0).millionths() / 100;
    };
    const std::int64_t factor = saturating_product(
        in_ten_thousandths(why.remembered ? why.dealt : dealt_now(arena, why)),
        in_ten_thousandths(attribute_of(arena, victim, built_in::damage_taken, used)));
    dealt.amount =
        fixed::from_millionths(mul_div(amount.millionths(), factor, 100'000'000, rounding::down));
}

inline bool is_immune_to_damage(const arena_base& arena, const actor_record& victim,
                                std::uint32_t school) {
    return has_tag(arena, victim, built_in_tag::invulnerable) ||
           (arena.actors.extras.summary(victim).wards &&
            any_status(arena, victim, [&](const status_def& def) {
                return any_is(def.immune_to, [&](const reference<status_label>& label) {
                    return label.index() == school;
                });
            }));
}

template <class Arena>
void hurt(Arena& arena, actor_record& victim, fixed amount, rolled how, cause& why) {
    const actor_record* source = arena.actors.find(why.source);
    const bool has_extras = victim.has_extras || (source != nullptr && source->has_extras);
    why.last_amount = 0;
    why.last_critical = how.critical;
    if (victim.has_extras && is_immune_to_damage(arena, victim, how.school)) {
        arena.emit(event_kind::immune, victim.id, why.line, why.source);
        return;
    }
    blow dealt{find_combatant(arena, why.source),
               {arena, victim},
               why.line.skill,
               school_at(arena, how.school),
               how.critical,
               amount,
               amount};
    if (has_extras || why.remembered || how.school != no_index) {
        weigh(arena, victim, dealt, how, why);
    }
    std::int64_t damage = most<std::int64_t>(arena.rules.damage_of(dealt), 0);
    if (arena.actors.extras.summary(victim).absorbs) {
        damage = absorb(arena, victim, damage, how.school, why);
    }
    why.last_amount = static_cast<std::int32_t>(least<std::int64_t>(damage, victim.health));
    victim.health -= why.last_amount;
    event& made = arena.emit(event_kind::damaged, victim.id, why);
    made.amount = why.last_amount;
    made.critical = how.critical;
    const bool killed = !victim.alive();
    if (killed) {
        arena.emit(event_kind::died, victim.id, why);
    }
    if (has_extras) {
        react_to_damage(arena, victim, why);
    }
    if (killed) {
        let_go(arena, victim);
        if (victim.has_extras) {
            reward_kill(arena, victim, why);
        }
    } else {
        wake_watchers(arena, victim.id);
    }
}

template <class Arena>
void restore_health(Arena& arena, actor_record& patient, fixed amount, rolled how, cause& why) {
    if (patient.has_extras || how.critical || why.periodic) {
        amount = amount * (why.periodic ? why.stacks : 1) *
                 critical_factor(arena, patient, how, why) *
                 attribute_of(arena, patient, built_in::healing_taken,
                              arena.content.find(why.line.skill));
    }
    why.last_amount = static_cast<std::int32_t>(
        clamped<std::int64_t>(amount.rounded(), 0, patient.max_health - patient.health));
    why.last_critical = how.critical;
    patient.health += why.last_amount;
    event& made = arena.emit(event_kind::healed, patient.id, why);
    made.amount = why.last_amount;
    made.critical = how.critical;
    fire(arena, patient, trigger_event::healed, why.source, why);
    fire_for_source(arena, patient, why,
                    {{trigger_event::heal, true}, {trigger_event::critical, how.critical}});
    wake_watchers(arena, patient.id);
}

template <class Arena>
void revive(Arena& arena, actor_record& actor, const lineage& line) {
    actor.health = actor.max_health;
    const std::size_t told = arena.events.size();
    arena.emit(event_kind::revived, actor.id, line);
    if (actor.has_extras) {
        sync_passives(arena, actor);
        actor.health = actor.alive() ? actor.max_health : 0;
    }
    arena.events[told].amount = actor.health;
    enable(arena, actor);
    wake_watchers(arena, actor.id);
}

} // namespace windup::detail
