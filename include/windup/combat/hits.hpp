#pragma once

#include <windup/combat/areas.hpp>

namespace windup::detail {

/// Lands one hit, whose aim has been checked. `caster` is null unless it is part of a cast under
/// way. Returns false if its area struck nobody.
template <class Arena>
WINDUP_INLINE bool land_hit(Arena& arena, const hit_def& hit, actor_record* target,
                            const cause& why, const actor_record* caster = nullptr) {
    if (!hit.area) {
        give_effects(arena, hit.effects,
                     hit.to == party::source ? arena.actors.find(why.source) : target, why);
        return true;
    }
    placement placed;
    const actor_record* fresh_for = hit.once ? caster : nullptr;
    return place_area(arena, *hit.area, target, why, placed) &&
           for_each_struck(arena, *hit.area, placed, why, fresh_for,
                           [&](actor_record& each, const cause& on_each) {
                               if (fresh_for != nullptr && fresh_for->planned) {
                                   arena.actors.extras.write_note(
                                       *fresh_for, {{topic::struck, 0, each.id.slot()},
                                                    static_cast<std::int64_t>(each.id.value)});
                               }
                               give_effects(arena, hit.effects, &each, on_each);
                           }) != 0;
}

template <class Arena>
WINDUP_APART bool still_reaches(const Arena& arena, const actor_record& caster, const skill& used,
                                actor_id aimed) {
    const actor_record* target = arena.actors.find(aimed);
    if (target == nullptr || !target->alive()) {
        return false;
    }
    const position from = arena.space.position_of(caster.id);
    const position to = seen_at(arena, viewpoint_of(caster), aimed);
    return is_within(to, from, reach_of(arena, caster, used), target->radius) &&
           (used.inner.plain || judge_path(arena, *used.def, from, to) == refusal::none);
}

/// Whether a hit needs a target who is dead, gone or out of reach. If so, it has `missed`.
template <class Arena>
WINDUP_INLINE bool misses(Arena& arena, const actor_record& caster, const skill& used,
                          const hit_def& hit, actor_id aimed, const lineage& line) {
    const bool needs_target =
        used.target < target_mode::point &&
        (hit.area ? hit.area->centre != area_centre::source : hit.to == party::target);
    if (needs_target && aimed != caster.id &&
        !(aimed && still_reaches(arena, caster, used, aimed))) {
        arena.emit(event_kind::missed, caster.id, line, aimed);
        return true;
    }
    return false;
}

/// Lands all of a skill's hits now, in the order of their times.
template <class Arena>
void land_all_hits(Arena& arena, const skill& used, actor_record* target, cause why) {
    why.line.skill = used.id;
    why.status = {};
    why.aimed = target != nullptr && target->id != why.source ? aim{target->id} : why.aimed;
    cast_progress beats;
    for (beats.start(used.cast, {}, rate::normal);
         beats.peek().is_hit && arena.work <= limits::effect_work; beats.advance(used.cast)) {
        if (!land_hit(arena, used.hits[beats.peek().hit], target,
                      why.branch(beats.beat_number()))) {
            give_effects(arena, {}, nullptr, why.branch(beats.beat_number())); // Counts as work.
        }
    }
}

} // namespace windup::detail
