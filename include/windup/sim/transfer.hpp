#pragma once

#include <windup/sim/population.hpp>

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

inline std::uint32_t matching_skill(const tables& from, const tables& to, std::uint32_t index) {
    return index == no_index ? no_index : to.index_of(from.skills[index].id);
}

/// Makes an actor's state refer to other content, matching skills by id and resources by key.
/// What no longer exists is dropped, and a new resource starts full.
inline void adapt(loose_actor& loose, const tables& from, const tables& to, instant now) {
    actor_record& actor = loose.record;
    for (std::uint32_t* index : {&actor.waiting, &loose.cold.held.skill, &actor.casting}) {
        *index = matching_skill(from, to, *index);
    }
    actor.holding = actor.holding && loose.cold.held.skill != no_index;
    if (actor.busy()) {
        actor.timer.retune(to.skills[actor.casting].cast);
    } else {
        actor.timer.stop();
        actor.cast_aim = {};
        actor.committed = actor.planted = false;
        actor.wake_at = actor.is_waiting() || actor.holding ? now : never;
    }
    actor.able_since = now;

    for (cooldown_entry& entry : loose.cooldowns) {
        if (const auto index = to.index_of(skill_id{entry.id});
            entry.holds_charges() && index != no_index) {
            entry.retune(to.skills[index].cooldown, now, actor.cooldown_rate);
        }
    }

    std::vector<resource_pool> pools;
    for (const resource_def& def : to.def.resources) {
        const std::uint32_t old = from.names.of<resource_def>().by_key.find(def.key);
        pools.push_back(old == no_index
                            ? resource_pool{def.maximum, 0, now}
                            : loose.resources[old].at(from.def.resources[old], now).at(def, now));
    }
    loose.resources = std::move(pools);
}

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
    if (state.content.hash() != arena.content.hash()) {
        adapt(state.inner, state.content.tables(), arena.tables(), arena.now);
    }
    actor_record& actor = arena.actors.add(state.inner);
    actor.in_motion = false;
    state.body.radius = actor.radius;
    state.body.team = actor.team;
    arena.space.add(id, state.body, arena.now);
    enrol(arena, actor);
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
    }
    for (actor_record& actor : arena.actors.slots()) {
        if (actor.id) {
            adapt(everyone.emplace_back(arena.actors.copy_of(actor)), arena.tables(), next.tables(),
                  arena.now);
            withdraw(arena, actor);
        }
    }
    arena.content = next;
    arena.actors.set_resources_each(next.def().resources.size());
    for (const loose_actor& loose : everyone) {
        arena.movers += loose.record.in_motion ? 1U : 0U;
        enrol(arena, arena.actors.add(loose));
    }
}

} // namespace detail
} // namespace windup
