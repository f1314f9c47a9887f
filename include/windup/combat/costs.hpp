#pragma once

#include <windup/combat/arena.hpp>

namespace windup::detail {

/// The first instant at which the actor can pay for the skill. It may be past, or `never`.
WINDUP_INLINE instant affordable_at(const arena_base& arena, const actor_record& actor,
                                    const skill& used) {
    instant ready = long_ago;
    for (const resource_cost& cost : used.cost) {
        const std::uint32_t index = cost.key.index();
        ready = most(ready, arena.actors.resources(actor)[index].affords_at(
                                arena.tables().def.resources[index], cost.value));
    }
    return ready;
}

WINDUP_INLINE void pay(arena_base& arena, const actor_record& actor, const skill& used,
                       instant as_of) {
    for (const resource_cost& cost : used.cost) {
        const std::uint32_t index = cost.key.index();
        arena.actors.resources(actor)[index].change(arena.tables().def.resources[index],
                                                    -cost.value, as_of);
    }
}

} // namespace windup::detail
