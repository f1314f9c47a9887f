#pragma once

// An aura gives those around its holder one instance of a status, which lasts while any aura gives
// it.

#include <windup/combat/effects/effects.hpp>
#include <windup/combat/state/game_hooks.hpp>
#include <windup/combat/state/simulation.hpp>
#include <windup/combat/state/state.hpp>
#include <windup/combat/statuses/statuses.hpp>
#include <windup/combat/targeting/targeting.hpp>

#include <algorithm>

namespace windup::detail {

template <class Tie>
const Tie* find_tie(const simulation& sim, const actor_record& actor, const aura_tie& wanted) {
    return first_where(sim.actors.list<Tie>(actor),
                       [&](const Tie& each) { return each.is_same(wanted); });
}

/// Follows the loss of a giver: an instance that has lost its source gets another at once.
inline void replace_lost_sources(simulation& sim, const actor_record& member) {
    const std::span<const aura_giver> givers = sim.actors.list<aura_giver>(member);
    for (const aura_giver& tie : givers) {
        const actor_record* holder = tie.aura ? sim.actors.find(tie.other) : nullptr;
        if (holder != nullptr && !any_is(givers, [&](const aura_giver& each) {
                return each.given == tie.given && each.is_source;
            })) {
            check_auras_soon(sim, *holder);
        }
    }
}

/// Ends each instance from an aura that no giver keeps up any longer.
inline void end_ungiven(simulation& sim, actor_record& member) {
    end_statuses(sim, member, effect_context{}, [&](const status_instance& held) {
        return held.from_aura &&
               !any_is(sim.actors.list<aura_giver>(member), [&](const aura_giver& each) {
                   return each.given == sim.status_of(held).def->id;
               });
    });
}

inline void cut_tie(simulation& sim, const actor_record& holder, aura_member tie) {
    sim.actors.erase(holder, *find_tie<aura_member>(sim, holder, tie));
    if (actor_record* member = sim.actors.find(tie.other)) {
        if (const auto* giver =
                find_tie<aura_giver>(sim, *member, {tie.aura, tie.given, holder.id})) {
            sim.actors.erase(*member, *giver);
            replace_lost_sources(sim, *member);
        }
        end_ungiven(sim, *member);
    }
}

/// Cuts the ties that pass `test(aura_member)`. Ending a status adds and removes no tie.
template <class Test>
void cut_ties(simulation& sim, const actor_record& holder, Test test) {
    for (std::size_t i = 0; i < sim.actors.list<aura_member>(holder).size();) {
        const aura_member tie = sim.actors.list<aura_member>(holder)[i];
        test(tie) ? cut_tie(sim, holder, tie) : void(++i);
    }
}

WINDUP_API void end_auras(simulation& sim, const actor_record& holder) {
    cut_ties(sim, holder, [](const aura_member& /*tie*/) { return true; });
}

/// Whether it keeps track of enough givers of that status, so that a crowd of them costs no more.
inline bool has_most_givers(const simulation& sim, const actor_record& member, status_id given) {
    const std::span<const aura_giver> givers = sim.actors.list<aura_giver>(member);
    const auto gives_it = [&](const aura_giver& each) { return each.given == given; };
    return as_size(std::count_if(givers.begin(), givers.end(), gives_it)) >= limits::aura_givers;
}

/// Someone who is immune gets it, with no event before, once that ends.
inline void take_in(simulation& sim, actor_record& member, const aura_giver& tie,
                    effect_context context) {
    const std::uint32_t given = sim.tables().index_of(tie.given);
    status_instance* held =
        first_where(sim.actors.statuses(member), [&](const status_instance& each) {
            return each.from_aura && each.status == given;
        });
    // The strongest is the source, and the first of equals.
    const std::strong_ordering order = held == nullptr ? std::strong_ordering::equal
                                       : context.rank != held->from.rank
                                           ? context.rank <=> held->from.rank
                                           : context.level <=> held->from.level;
    if (find_tie<aura_giver>(sim, member, tie) == nullptr) {
        if (std::is_lteq(order) && has_most_givers(sim, member, tie.given)) {
            return;
        }
        sim.actors.put(member, tie);
    }
    const std::span<aura_giver> givers = sim.actors.list<aura_giver>(member);
    const aura_giver* source = first_where(
        givers, [&](const aura_giver& each) { return each.given == tie.given && each.is_source; });
    if (held != nullptr && source != nullptr &&
        (source->is_same(tie) ? order == 0 : std::is_lteq(order))) {
        return;
    }
    for (aura_giver& each : givers) {
        each.is_source = each.given == tie.given ? each.is_same(tie) : each.is_source;
    }
    context.path = context.path.branch(sim.roll_id(member).value);
    const bool is_warded =
        member.has_tag(built_in_tag::invulnerable) && is_hostile_effect(sim, context, member);
    if (held != nullptr) {
        retake_instance(sim, member, *held, context);
    } else if (!is_warded && !is_immune_to(sim, member, given) &&
               admit_effect(sim, member, context)) {
        apply_status_to(sim, member, {.status = given, .from_aura = true}, context);
    }
}

/// Pushes those who are in an area at this instant onto `sim.struck`, in order of id. Returns where
/// they start.
inline std::size_t gather_members(simulation& sim, const area_def& area, placement placed,
                                  const effect_context& context) {
    placed.as_of_now = true;
    const std::size_t first = sim.struck.size();
    gather_struck(sim, area, placed, context, {});
    sort_range(sim.struck.begin() + first, sim.struck.end());
    return first;
}

/// Takes in those whom `gather_members` has found, and pops them.
inline void take_all_in(simulation& sim, std::size_t first, side who, const aura_giver& tie,
                        effect_context context) {
    const std::size_t end = sim.struck.size();
    context.count = static_cast<std::int32_t>(end - first);
    for (std::size_t i = first; i < end; ++i) {
        effect_context on_each = context;
        direct_at(on_each, sim.struck[i], who);
        if (actor_record& member = sim.actors[sim.struck[i]]; member.alive()) {
            take_in(sim, member, tie, on_each);
        }
    }
    sim.struck.resize(first);
}

/// Ties the holder to those in `sim.struck` from `first` whom that aura does not have yet.
inline void tie_newcomers(simulation& sim, const actor_record& holder, status_id aura,
                          status_id given, std::size_t first) {
    const std::size_t end = sim.struck.size();
    for (const aura_member& tie : sim.actors.list<aura_member>(holder)) {
        if (tie.aura == aura) {
            sim.struck.add(tie.other);
        }
    }
    sort_range(sim.struck.begin() + end, sim.struck.end());
    for (std::size_t i = first; i < end; ++i) {
        if (!std::binary_search(sim.struck.begin() + end, sim.struck.end(), sim.struck[i])) {
            sim.actors.put(holder, aura_member{{aura, given, sim.struck[i]}});
        }
    }
    sim.struck.resize(end);
}

/// The holder is the source of what its aura gives, at the level and rank of the aura's status.
inline void check_aura(simulation& sim, actor_record& holder, const status_instance& held) {
    const status_def& def = *sim.status_of(held).def;
    effect_context context = context_from(
        holder,
        held.from.path.branch(++sim.actors.entry<status_instance>(holder, held.serial)->acts));
    context.level = held.from.level;
    context.rank = held.from.rank;
    context.value = held.from.value;
    context.root = held.from.root;
    context.once_root = held.from.once_root;
    context.stacks = held.stacks;
    context.status = def.id;
    context.struck = context.holder = holder.id;
    context.depth = 1;
    catch_up(sim, holder.id);
    std::optional<placement> placed = place_area(sim, def.aura->area, &holder, context);
    const bool within_budget =
        spend_work(sim, 1 + sim.actors.list<aura_member>(holder).size(), context);
    instant& next = sim.actors.edit<check_timers>(holder).auras;
    next = least(next, within_budget ? sim.now + def.aura->every : sim.this_second.until);
    if (!placed || !within_budget) {
        return;
    }
    const std::size_t first = gather_members(sim, def.aura->area, *placed, context);
    const std::size_t end = sim.struck.size();
    const status_id given = sim.tables().def.statuses[def.aura->status.index()].id;
    cut_ties(sim, holder, [&](const aura_member& tie) {
        return tie.aura == def.id &&
               (tie.given != given || !std::binary_search(sim.struck.begin() + first,
                                                          sim.struck.begin() + end, tie.other));
    });
    tie_newcomers(sim, holder, def.id, given, first);
    take_all_in(sim, first, def.aura->area.who, {{def.id, given, holder.id}}, context);
}

/// Whether the giver is in this world, and counts the actor in.
inline bool is_known_to(simulation& sim, const aura_giver& tie, actor_id member) {
    if (tie.aura) {
        const actor_record* holder = sim.actors.find(tie.other);
        return holder != nullptr &&
               find_tie<aura_member>(sim, *holder, {tie.aura, tie.given, member}) != nullptr;
    }
    const lasting_effect* placed = sim.lasting.find(tie.other);
    const zone* ground = placed == nullptr ? nullptr : std::get_if<zone>(&placed->what->what);
    if (ground == nullptr || !ground->status ||
        ground->status.index() != sim.tables().index_of(tie.given)) {
        return false;
    }
    const std::span<const actor_id> inside = sim.lasting.pierced[placed->pierced];
    return std::binary_search(inside.begin(), inside.end(), member);
}

WINDUP_API void drop_strange_givers(simulation& sim, actor_record& member, actor_id only) {
    const std::size_t before = sim.actors.list<aura_giver>(member).size();
    for (std::size_t i = before; i-- > 0;) {
        if (const aura_giver& tie = sim.actors.list<aura_giver>(member)[i];
            (!only || tie.other == only) && !is_known_to(sim, tie, member.id)) {
            sim.actors.erase(member, tie);
        }
    }
    if (sim.actors.list<aura_giver>(member).size() != before) {
        replace_lost_sources(sim, member);
    }
    end_ungiven(sim, member);
}

WINDUP_API void check_zone(simulation& sim, const lasting_effect& copy, const zone& action) {
    const actor_id owner = lasting_table::owner_for(copy);
    const instant ends = copy.since + copy.length;
    const duration every = copy.every == duration{} ? check_timers::every : copy.every;
    effect_context context = copy.context.branch(copy.count);
    context.here = context.centre = copy.from;
    const bool goes_on =
        sim.now < ends && !copy.must_end && spend_work(sim, 1 + copy.pierced.size, context);
    const std::size_t before = sim.struck.size();
    for (const actor_id id : sim.lasting.pierced[copy.pierced]) {
        sim.struck.add(id);
    }
    const std::size_t first =
        goes_on ? gather_members(sim, action.area,
                                 {copy.from, copy.heading, copy.target, copy.size}, context)
                : sim.struck.size();
    lasting_effect& self = *sim.lasting.find(owner);
    sim.lasting.pierced.assign(self.pierced, std::span<const actor_id>{sim.struck}.subspan(first));
    ++self.count;
    goes_on ? reschedule_lasting(sim, self, least(sim.now + every, ends)) : end_lasting(sim, self);
    take_all_in(sim, first, action.area.who,
                {{{}, sim.tables().def.statuses[action.status.index()].id, owner}}, context);
    for (std::size_t i = before; i < first; ++i) {
        if (actor_record* member = sim.actors.find(sim.struck[i])) {
            drop_strange_givers(sim, *member, owner);
        }
    }
    sim.struck.resize(before);
}

WINDUP_API void check_auras(simulation& sim, actor_record& holder) {
    sim.actors.edit<check_timers>(holder).auras = never;
    if (sim.is_predicting()) {
        return;
    }
    drop_strange_givers(sim, holder);
    const auto first_of = [&](status_id id) {
        return first_where(sim.actors.statuses(holder), [&](const status_instance& held) {
            const status_def& def = *sim.status_of(held).def;
            return def.id == id && def.aura && !held.is_suppressed;
        });
    };
    cut_ties(sim, holder, [&](const aura_member& tie) { return first_of(tie.aura) == nullptr; });
    for_each_status(
        sim, holder,
        [&](const status_instance& held) {
            const status_def& def = *sim.status_of(held).def;
            return def.aura && first_of(def.id) == &held;
        },
        [&](const status_instance& held) { check_aura(sim, holder, held); });
}

} // namespace windup::detail
