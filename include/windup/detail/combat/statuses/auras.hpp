#pragma once

// An aura gives those around its holder one instance of a status, which lasts while any aura gives
// it.

#include <windup/detail/combat/statuses/aura_givers.hpp>

#include <algorithm>

namespace windup::detail {

inline void cut_tie(simulation& sim, const actor_record& holder, aura_member tie) {
    sim.actors.erase(holder, *find_tie<aura_member>(sim, holder, tie));
    if (actor_record* member = sim.actors.find(tie.other)) {
        if (const auto* giver =
                find_tie<aura_giver>(sim, *member, {tie.aura, tie.given, holder.id})) {
            sim.actors.erase(*member, *giver);
        }
        follow_givers(sim, *member);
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

/// Pushes those who are in an area at this instant onto `sim.struck`, in order of id. Returns where
/// they start.
inline std::size_t gather_members(simulation& sim, const area_def& area, const placement& placed,
                                  const effect_context& context) {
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

inline void check_aura(simulation& sim, actor_record& holder, const status_instance& held) {
    const status_def& def = *sim.status_of(held).def;
    status_instance& counted = *sim.actors.entry<status_instance>(holder, held.serial);
    ++counted.acts;
    const effect_context context = context_of_aura(sim, holder, counted);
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

WINDUP_API void drop_strange_givers(simulation& sim, actor_record& member, actor_id only) {
    for (std::size_t i = sim.actors.list<aura_giver>(member).size(); i-- > 0;) {
        if (const aura_giver& tie = sim.actors.list<aura_giver>(member)[i];
            (!only || tie.other == only) && !is_known_to(sim, tie, member.id)) {
            sim.actors.erase(member, tie);
        }
    }
    follow_givers(sim, member);
}

WINDUP_API void check_zone(simulation& sim, const placed_zone& copy, const zone& action) {
    const actor_id owner = lasting_table::owner_for(copy);
    const instant ends = copy.since + copy.length;
    const duration every = copy.every == duration{} ? check_timers::every : copy.every;
    const effect_context context = context_of_zone(copy);
    const bool goes_on =
        sim.now < ends && !copy.must_end && spend_work(sim, 1 + copy.reached.size, context);
    const std::size_t before = sim.struck.size();
    for (const actor_id id : sim.lasting.lists[copy.reached]) {
        sim.struck.add(id);
    }
    const std::size_t first =
        goes_on ? gather_members(sim, action.area,
                                 {copy.centre, copy.heading, copy.target, copy.size}, context)
                : sim.struck.size();
    placed_zone& self = *sim.lasting.find<placed_zone>(owner);
    sim.lasting.lists.assign(self.reached, std::span<const actor_id>{sim.struck}.subspan(first));
    ++self.pulses_done;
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

WINDUP_API void check_auras_of_maximums(simulation& sim, actor_record& holder) {
    const auto gives_one = [&](const status_def& def) {
        return def.aura &&
               may_change_a_maximum(sim, sim.tables().def.statuses[def.aura->status.index()]);
    };
    if (sim.actors.get<check_timers>(holder).auras <= sim.now &&
        any_status(sim, holder, gives_one)) {
        check_auras(sim, holder);
        check_auras_soon(sim, holder); // For those who are still to spawn in this instant.
    }
}

WINDUP_API void check_auras(simulation& sim, actor_record& holder) {
    sim.actors.edit<check_timers>(holder).auras = never;
    if (sim.is_predicting()) {
        return;
    }
    drop_strange_givers(sim, holder);
    const auto first_of = [&](status_id id) { return working_aura(sim, holder, id); };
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
