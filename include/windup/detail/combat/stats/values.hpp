#pragma once

// The numbers that are set, and not worked out: bases, globals and what a cast remembers.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/core/long_product.hpp>

namespace windup::detail {

/// With none, it has the content's again.
inline void put_base(simulation& sim, actor_record& actor, std::uint32_t attribute,
                     std::optional<fixed> base) {
    if (attribute == built_in::speed) {
        actor.base_speed = static_cast<std::int32_t>(
            clamped<fixed>(base.value_or(0), 0, limits::speed).millionths());
    } else if (attribute == built_in::max_health) {
        actor.base_max_health = static_cast<std::int32_t>(
            clamped<fixed>(base.value_or(1), 1, limits::amount).rounded());
    } else if (base) {
        sim.actors.put(actor,
                       base_attribute{attribute, long_product{clamped<fixed>(*base, -limits::amount,
                                                                             limits::amount)}
                                                     .to_four_decimals()});
    } else if (const auto* own = sim.actors.entry<base_attribute>(actor, attribute)) {
        sim.actors.erase(actor, *own);
    }
}

WINDUP_API void set_base(simulation& sim, actor_record& actor, std::uint32_t attribute,
                         fixed base) {
    if (const auto* changed = sim.actors.entry<changed_base>(actor, attribute)) {
        sim.actors.erase(actor, *changed);
    }
    if (attribute == built_in::max_health && actor.has<character>()) {
        sim.actors.edit<character>(actor).health_follows_level = false;
    }
    put_base(sim, actor, attribute, base);
}

WINDUP_API void change_base(simulation& sim, actor_record& actor, std::uint32_t attribute,
                            fixed base) {
    if (!actor.has<npc_state>()) {
        set_base(sim, actor, attribute, base);
    } else {
        if (sim.actors.entry<changed_base>(actor, attribute) == nullptr) {
            const bool is_own = is_actors_own(attribute) ||
                                sim.actors.entry<base_attribute>(actor, attribute) != nullptr;
            sim.actors.put(actor, changed_base{attribute, is_own ? std::optional{base_of(sim, actor,
                                                                                         attribute)}
                                                                 : std::nullopt});
        }
        put_base(sim, actor, attribute, base);
    }
    settle_actor(sim, actor);
}

WINDUP_API void restore_bases(simulation& sim, actor_record& npc) {
    if (sim.actors.list<changed_base>(npc).empty()) {
        return;
    }
    for (const changed_base& each : sim.actors.list<changed_base>(npc)) {
        put_base(sim, npc, each.attribute, each.was);
    }
    sim.actors.clear<changed_base>(npc);
    settle_actor(sim, npc);
}

WINDUP_API fixed read_value(const simulation& sim, std::span<const remembered_value> among,
                            std::uint32_t name) {
    const std::pair<std::uint64_t, fixed> wanted = sim.tables().names.value_at(name);
    const remembered_value* found =
        first_where(among, [&](const remembered_value& each) { return each.name == wanted.first; });
    return found == nullptr ? wanted.second : found->value;
}

WINDUP_API void remember_place(simulation& sim, position at, const effect_context& context) {
    for (const auto& [name, axis] : place_axes) {
        put_value(sim.sources.values,
                  {context.values_key(), value_key("place", name), (at.*axis).mm()});
    }
}

WINDUP_API std::optional<position> remembered_place(const simulation& sim,
                                                    const effect_context& context) {
    position at;
    for (const auto& each : place_axes) {
        const remembered_value* found = first_where(
            values_of(sim.sources.values, context.values_key()), [&](const remembered_value& kept) {
                return kept.name == value_key("place", each.first);
            });
        if (found == nullptr) {
            return std::nullopt;
        }
        at.*each.second = distance::from_mm(found->value.rounded());
    }
    return at.in_world() ? std::optional{at} : std::nullopt;
}

WINDUP_API bool set_global(simulation& sim, const global_def& def, fixed value) {
    const fixed old = read_global(sim, sim.tables().names.find<global_def>(def.key));
    put_value(sim.sources.values, {remembered_value::world, value_key("world", def.key), value});
    if (old == value) {
        return false;
    }
    for (actor_record& each : sim.actors.records()) {
        note_live_change(sim, each);
        wake_actor(sim, each);
    }
    return true;
}

} // namespace windup::detail
