#pragma once

#include <windup/sim/adapting.hpp>
#include <windup/sim/training.hpp>

namespace windup {

/// One actor, whole, outside any world. Its times are on the clock of the world that it came from.
struct actor_state {
    /// The content that it was under.
    windup::content content;
    windup::body body{};
    /// For the library's own use.
    detail::loose_actor inner{};

    [[nodiscard]] actor_id id() const { return inner.record.id; }
};

namespace detail {

template <class Arena>
actor_state copy_actor(const Arena& arena, const actor_record& actor) {
    body shape;
    if constexpr (requires { arena.space.body_of(actor.id, arena.now); }) {
        shape = arena.space.body_of(actor.id, arena.now);
    } else {
        shape = {arena.space.position_of(actor.id), actor.radius};
    }
    shape.team = actor.team;
    return {arena.content, shape, arena.actors.copy_of(actor)};
}

/// Follows what other content makes of an actor's cast and passive skills.
template <class Arena>
void settle_in(Arena& arena, actor_record& actor) {
    if (actor.busy() && !actor.planned && !arena.skill_at(actor.casting).inner.plain) {
        const instant began = actor.timer.started();
        arena.actors.extras_for(actor).plan = {began, began,
                                               arena.skill_at(actor.casting).cast.length};
        actor.planned = true;
    }
    if (actor.planned) {
        retime_cast(arena, actor);
    }
    grant_skills(arena, actor, nullptr);
}

template <class Arena>
refusal put_actor(Arena& arena, actor_state state) {
    const actor_id id = state.id();
    if (!id || !state.body.at.in_world()) {
        return id ? refusal::out_of_world : refusal::unknown_actor;
    }
    if (actor_record* same = arena.actors.find(id)) {
        arena.space.remove(id);
        withdraw(arena, *same);
    } else if (id.slot() < arena.actors.slots().size() && arena.actors[id].id) {
        return refusal::no_room;
    }
    const bool foreign = state.content.hash() != arena.content.hash();
    if (foreign) {
        adapt(state.inner, state.content.tables(), arena.tables(), arena.now);
    }
    actor_record& actor = arena.actors.add(state.inner);
    actor.in_motion = false;
    arena.history.drop_indices();
    state.body.radius = actor.radius;
    state.body.team = actor.team;
    arena.space.add(id, state.body, arena.now);
    enrol(arena, actor);
    if (foreign) {
        settle_in(arena, actor);
    }
    wake_watchers(arena, id);
    return refusal::none;
}

template <class Arena>
void switch_content(Arena& arena, const content& next) {
    std::vector<loose_actor> everyone;
    for (actor_record& actor : arena.actors.slots()) {
        if (actor.busy() &&
            matching_skill(arena.tables(), next.tables(), actor.casting) == no_index) {
            interrupt_cast(arena, actor);
        }
        // Quietly, since what its triggers would do may be gone too.
        end_statuses(arena, actor, cause{{.quiet = true}}, [&](const status_instance& held) {
            return matching_status(arena.tables(), next.tables(), held.status) == no_index;
        });
    }
    for (actor_record& actor : arena.actors.slots()) {
        if (actor.id) {
            adapt(everyone.emplace_back(arena.actors.copy_of(actor)), arena.tables(), next.tables(),
                  arena.now);
            withdraw(arena, actor);
        }
    }
    const content previous = std::exchange(arena.content, next);
    adapt_things(arena);
    arena.actors.set_resources_each(next.def().resources.size());
    for (const loose_actor& loose : everyone) {
        arena.movers += loose.record.in_motion ? 1U : 0U;
        enrol(arena, arena.actors.add(loose));
    }
    for (actor_record& actor : arena.actors.slots()) {
        settle_in(arena, actor);
    }
}

} // namespace detail
} // namespace windup
