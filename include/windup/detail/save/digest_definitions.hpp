#pragma once

// Recordings store these hashes, so what each covers never changes. That is only what a game can
// read, so a release can rearrange its state and still replay them.

#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/save/digest.hpp>
#include <windup/detail/sim/world_access.hpp>

#include <algorithm>

namespace windup {

namespace detail {

/// It is never 0.
constexpr std::uint32_t short_hash(const hasher& sum) {
    return static_cast<std::uint32_t>(sum.value()) | 1U;
}

inline void add_actor_fields(digest& all, const simulation& sim, const actor_record& actor) {
    const auto add = [&](state_field field, const auto&... values) {
        all.push_back({actor.id, field, short_hash(hasher{}.add(values...))});
    };
    const actor_view view = view_of(sim, actor);
    const cast_info cast = view.cast().value_or(cast_info{});
    add(state_field::health, actor.health, actor.max_health);
    add(state_field::position, view.position());
    add(state_field::motion, view.walk(), view.velocity(), view.facing());
    add(state_field::cast, cast.skill, cast.target, cast.started, cast.ends);
    add(state_field::intent, view.waiting(), view.held());

    std::uint64_t cooldowns = 0; // Their order means nothing.
    for (cooldown_entry entry : sim.actors.cooldowns(actor)) {
        entry.settle(sim.now, actor.cooldown_rate);
        if (entry.missing != 0 && entry.kind != timer_kind::hold_repeat) {
            cooldowns += hasher{}.add(entry.id, entry.missing, entry.due()).value();
        }
    }
    add(state_field::cooldowns, hasher{}.add(cooldowns).value());

    hasher resources;
    for (std::uint32_t i = 0; i < sim.actors.resources(actor).size(); ++i) {
        resources.add(resource_of(sim, actor, i));
    }
    add(state_field::resources, resources.value());

    hasher statuses;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        statuses.add(sim.status_of(held).def->id, held.stacks, held.ends, held.shield,
                     held.from.source);
    }
    add(state_field::statuses, statuses.value());
    add(state_field::level, actor.level, sim.actors.get<character>(actor).experience);
}

WINDUP_API digest digest_of(const any_world& fight, std::span<const event> happened) {
    const simulation& sim = state_of(fight);
    digest all;
    for (const actor_record& actor : sim.actors.records()) {
        if (actor.id) {
            add_actor_fields(all, sim, actor);
        }
    }
    hasher things;
    fight.for_each_thing(
        [&](const thing_info& each) { things.add(each.number, each.source, each.at); });
    all.push_back({{}, state_field::things, short_hash(things)});
    hasher events;
    for (const event& each : happened) {
        events.add(each.at, each.kind, each.actor, each.other, each.skill, each.status, each.amount,
                   each.reason, each.critical);
        if (each.kind == event_kind::game_event) {
            events.add(each.name.value);
        }
    }
    all.push_back({{}, state_field::events, short_hash(events)});
    std::sort(all.begin(), all.end(),
              [](const field_hash& a, const field_hash& b) { return a.place() < b.place(); });
    return all;
}

WINDUP_API digest changes(const digest& before, const digest& next) {
    digest made;
    auto old = before.begin();
    const auto pass_those_before = [&](auto place) {
        for (; old != before.end() && old->place() < place; ++old) {
            made.push_back({old->actor, old->field});
        }
    };
    for (const field_hash& each : next) {
        pass_those_before(each.place());
        const bool was_there = old != before.end() && old->place() == each.place();
        if (!was_there || *old != each) {
            made.push_back(each);
        }
        old += was_there ? 1 : 0;
    }
    pass_those_before(field_hash{{}, state_field::other}.place());
    return made;
}

WINDUP_API std::optional<divergence> first_difference(const digest& ours, const digest& theirs,
                                                      std::uint64_t step, instant at) {
    const auto [our, their] = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
    if (our == ours.end() && their == theirs.end()) {
        return std::nullopt;
    }
    const bool ours_is_first =
        their == theirs.end() || (our != ours.end() && our->place() < their->place());
    const field_hash& first = ours_is_first ? *our : *their;
    return divergence{step, at, first.actor, first.field};
}

} // namespace detail

WINDUP_API std::string to_string(const divergence& found) {
    return "step " + std::to_string(found.step) + ", ending at " +
           detail::decimal_text(found.at.us(), 1'000'000) +
           " s: " + std::string{to_string(found.field)} +
           (found.actor ? " of actor #" + std::to_string(found.actor.value >> actor_id::slot_bits)
                        : "");
}

} // namespace windup
