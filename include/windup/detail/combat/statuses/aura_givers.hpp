#pragma once

// A member's side of auras and zones: who gives it a status, and which of them is the source.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <algorithm>

namespace windup::detail {

template <class Tie>
const Tie* find_tie(const simulation& sim, const actor_record& actor, const aura_tie& wanted) {
    return first_where(sim.actors.list<Tie>(actor),
                       [&](const Tie& each) { return each.is_same(wanted); });
}

/// What the holder's aura gives from: the holder, at the level and rank of the aura's status.
inline effect_context context_of_aura(const simulation& sim, const actor_record& holder,
                                      const status_instance& held) {
    effect_context context = context_from(holder, held.from.path.branch(held.acts));
    context.level = held.from.level;
    context.rank = held.from.rank;
    context.value = held.from.value;
    context.root = held.from.root;
    context.once_root = held.from.once_root;
    context.value_root = held.from.value_root;
    context.stacks = held.stacks;
    context.status = sim.status_of(held).def->id;
    context.struck = context.holder = holder.id;
    context.depth = 1;
    return context;
}

inline effect_context context_of_zone(const placed_zone& placed) {
    effect_context context = placed.context.branch(placed.pulses_done);
    context.here = context.centre = placed.centre;
    return context;
}

/// The instance whose aura counts, of those of that status. Null if none does.
inline const status_instance* working_aura(const simulation& sim, const actor_record& holder,
                                           status_id id) {
    return first_where(sim.actors.statuses(holder), [&](const status_instance& held) {
        const status_def& def = *sim.status_of(held).def;
        return def.id == id && def.aura && !held.is_suppressed;
    });
}

/// Whether a zone gives that status, and counts the actor in.
inline bool is_in_zone(const simulation& sim, const placed_zone& placed, status_id given,
                       actor_id member) {
    const zone* ground = std::get_if<zone>(&placed.what->what);
    if (!ground->status || ground->status.index() != sim.tables().index_of(given)) {
        return false;
    }
    const std::span<const actor_id> inside = sim.lasting.lists[placed.reached];
    return std::binary_search(inside.begin(), inside.end(), member);
}

/// Whether the giver is in this world, and counts the actor in.
inline bool is_known_to(simulation& sim, const aura_giver& tie, actor_id member) {
    if (tie.aura) {
        const actor_record* holder = sim.actors.find(tie.other);
        return holder != nullptr &&
               find_tie<aura_member>(sim, *holder, {tie.aura, tie.given, member}) != nullptr;
    }
    const placed_zone* placed = sim.lasting.find<placed_zone>(tie.other);
    return placed != nullptr && is_in_zone(sim, *placed, tie.given, member);
}

/// Whether it keeps track of enough givers of that status, so that a crowd of them costs no more.
inline bool has_most_givers(const simulation& sim, const actor_record& member, status_id given) {
    const std::span<const aura_giver> givers = sim.actors.list<aura_giver>(member);
    const auto gives_it = [&](const aura_giver& each) { return each.given == given; };
    return as_size(std::count_if(givers.begin(), givers.end(), gives_it)) >= limits::aura_givers;
}

/// Null unless an aura gives the actor that status.
inline status_instance* instance_from_aura(simulation& sim, const actor_record& actor,
                                           std::uint32_t given) {
    return first_where(sim.actors.statuses(actor), [&](const status_instance& each) {
        return each.from_aura && each.status == given;
    });
}

struct aura_strength {
    fixed value{};
    std::int32_t rank = 0;
    std::int32_t level = 0;

    friend auto operator<=>(const aura_strength&, const aura_strength&) = default;
};

/// With the status's `value` as that giver gives it now. What the status itself adds to the giver
/// and to the member is left out, or it would feed on itself at each check.
inline aura_strength strength_from(simulation& sim, actor_record& member, std::uint32_t given,
                                   effect_context context) {
    const status_def& def = sim.tables().def.statuses[given];
    context.path = context.path.branch(sim.roll_id(member).value);
    context.struck = context.holder = member.id;
    context.stacks = 1;
    context.value = 0;
    if (def.modifiers.empty() || !reads_an_actor(def.value)) {
        return {evaluate(sim, def.value, context), context.rank, context.level};
    }
    const auto set_stacks = [&](std::int32_t stacks) {
        for (actor_record* each : {&member, sim.actors.find(context.source)}) {
            if (status_instance* held =
                    each == nullptr ? nullptr : instance_from_aura(sim, *each, given);
                held != nullptr && held->stacks != stacks) {
                held->stacks = stacks;
                derive_attributes(sim, *each);
            }
        }
    };
    set_stacks(0);
    const fixed value = evaluate(sim, def.value, context);
    set_stacks(1);
    return {value, context.rank, context.level};
}

/// Someone who is immune gets it, with no event before, once that ends.
inline void take_in(simulation& sim, actor_record& member, const aura_giver& tie,
                    effect_context context) {
    const std::uint32_t given = sim.tables().index_of(tie.given);
    const aura_strength strength = strength_from(sim, member, given, context);
    const fixed value = strength.value;
    context.path = context.path.branch(sim.roll_id(member).value);
    status_instance* held = instance_from_aura(sim, member, given);
    // The strongest is the source, and the first of equals.
    const std::strong_ordering order =
        held == nullptr
            ? std::strong_ordering::equal
            : strength <=> aura_strength{held->from.value, held->from.rank, held->from.level};
    if (find_tie<aura_giver>(sim, member, tie) == nullptr) {
        if (std::is_lteq(order) && has_most_givers(sim, member, tie.given)) {
            if (held != nullptr) {
                held->has_untracked_givers = true;
            }
            return;
        }
        sim.actors.put(member, tie);
    }
    const std::span<aura_giver> givers = sim.actors.list<aura_giver>(member);
    const aura_giver* source = first_where(
        givers, [&](const aura_giver& each) { return each.given == tie.given && each.is_source; });
    if (held != nullptr && source != nullptr &&
        (source->is_same(tie) ? order == 0 && context.team == held->from.team
                              : std::is_lteq(order))) {
        return;
    }
    for (aura_giver& each : givers) {
        each.is_source = each.given == tie.given ? each.is_same(tie) : each.is_source;
    }
    const bool is_warded =
        member.has_tag(built_in_tag::invulnerable) && is_hostile_effect(sim, context, member);
    if (held != nullptr) {
        retake_instance(sim, member, *held, value, context);
    } else if (!is_warded && !is_immune_to(sim, member, given) &&
               admit_effect(sim, member, context)) {
        apply_status_to(sim, member, {.status = given, .from_aura = true, .value = value}, context);
        // Those that found it immune are not all tracked.
        if (status_instance* made = instance_from_aura(sim, member, given)) {
            made->has_untracked_givers = has_most_givers(sim, member, tie.given);
        }
    }
}

/// What a giver would give that member from now. Nothing if it has ended.
inline std::optional<effect_context> context_of_giver(simulation& sim, const aura_giver& tie,
                                                      actor_id member) {
    const actor_record* holder = tie.aura ? sim.actors.find(tie.other) : nullptr;
    const status_instance* held =
        holder == nullptr ? nullptr : working_aura(sim, *holder, tie.aura);
    const placed_zone* placed = tie.aura ? nullptr : sim.lasting.find<placed_zone>(tie.other);
    std::optional<effect_context> context;
    if (held != nullptr) {
        const std::span<const aura_member> members = sim.actors.list<aura_member>(*holder);
        context = context_of_aura(sim, *holder, *held);
        context->count = static_cast<std::int32_t>(
            std::count_if(members.begin(), members.end(),
                          [&](const aura_member& each) { return each.aura == tie.aura; }));
        direct_at(*context, member, sim.status_of(*held).def->aura->area.who);
    } else if (placed != nullptr && is_in_zone(sim, *placed, tie.given, member)) {
        context = context_of_zone(*placed);
        context->count = static_cast<std::int32_t>(placed->reached.size);
        direct_at(*context, member, std::get_if<zone>(&placed->what->what)->area.who);
    }
    return context;
}

/// Makes the strongest giver that is left the source of an instance that has lost its own. It wakes
/// no giver, so that one member cannot shift the checks of the rest.
WINDUP_APART inline void replace_source(simulation& sim, actor_record& member,
                                        std::uint32_t given) {
    const status_id id = sim.tables().def.statuses[given].id;
    const std::span<const aura_giver> givers = sim.actors.list<aura_giver>(member);
    if (any_is(givers,
               [&](const aura_giver& each) { return each.given == id && each.is_source; })) {
        return;
    }
    struct candidate {
        aura_giver tie;
        effect_context context;
        aura_strength strength;
    };
    std::optional<candidate> best;
    for (const aura_giver& tie : givers) {
        if (const auto context =
                tie.given == id ? context_of_giver(sim, tie, member.id) : std::nullopt) {
            const aura_strength strength = strength_from(sim, member, given, *context);
            if (!best || strength > best->strength) {
                best = {tie, *context, strength};
            }
        }
    }
    if (best) {
        take_in(sim, member, best->tie, best->context);
    }
}

/// For an instance whose holder has lost every giver that it kept track of: takes up some of the
/// others that count it in.
WINDUP_RARE inline void track_more_givers(simulation& sim, const actor_record& member,
                                          status_instance& held) {
    const status_id given = sim.status_of(held).def->id;
    std::size_t room = limits::aura_givers;
    const auto track = [&](status_id aura, actor_id giver) {
        if (room != 0) {
            --room;
            sim.actors.put(member, aura_giver{{aura, given, giver}});
        }
    };
    for (const actor_record& holder : sim.actors.records()) {
        for (const aura_member& tie : sim.actors.list<aura_member>(holder)) {
            if (tie.other == member.id && tie.given == given) {
                track(tie.aura, holder.id);
            }
        }
        if (room == 0) {
            break;
        }
    }
    sim.lasting.for_each<placed_zone>([&](const placed_zone& placed) {
        if (is_in_zone(sim, placed, given, member.id)) {
            track({}, lasting_table::owner_for(placed));
        }
    });
    held.has_untracked_givers = room == 0;
}

/// Follows the loss of givers. An instance ends with its last, and otherwise has a source at once.
inline void follow_givers(simulation& sim, actor_record& member) {
    const auto is_ungiven = [&](const status_instance& held) {
        return held.from_aura &&
               !any_is(sim.actors.list<aura_giver>(member), [&](const aura_giver& each) {
                   return each.given == sim.status_of(held).def->id;
               });
    };
    for (status_instance& held : sim.actors.statuses(member)) {
        if (held.has_untracked_givers && is_ungiven(held)) {
            track_more_givers(sim, member, held);
        }
    }
    end_statuses(sim, member, effect_context{}, is_ungiven);
    for_each_status(
        sim, member, [](const status_instance& held) { return held.from_aura; },
        [&](const status_instance& held) { replace_source(sim, member, held.status); });
}

} // namespace windup::detail
