#pragma once

#include <windup/core/decimal.hpp>
#include <windup/npc/brain.hpp>
#include <windup/save/codec.hpp>
#include <windup/save/v1/hashes.hpp>
#include <windup/sim/world_access.hpp>

namespace windup {

/// A part of a fight that two runs may disagree on. The first few are an actor's.
enum class state_field : std::uint8_t {
    health,
    position,
    motion, ///< Its walk, velocity and facing.
    cast,
    intent, ///< Its waiting press and its held skill.
    cooldowns,
    resources,
    statuses,
    level,  ///< And its experience.
    things, ///< Projectiles and zones.
    events,
    other, ///< Anything else in the checksum. Only a sync test gives it.
};

/// Where two runs of a fight first differ.
struct divergence {
    /// Counted from 1.
    std::uint64_t step = 0;
    /// The end of that step.
    instant at{};
    /// Null unless the field is an actor's.
    actor_id actor{};
    state_field field{};
};

namespace detail {

constexpr auto keywords(type_tag<state_field> /*type*/) {
    return word_list("health", "position", "motion", "cast", "intent", "cooldowns", "resources",
                     "statuses", "level", "things", "events", "other");
}

struct field_hash {
    actor_id actor{};
    state_field field{};
    /// 0 says that the actor has left.
    std::uint32_t value = 0;

    /// Actors come first, since they say more of the cause.
    [[nodiscard]] std::pair<std::uint64_t, state_field> place() const {
        return {actor.value - 1, field};
    }

    friend bool operator==(const field_hash&, const field_hash&) = default;
};

/// In order of place. save/v1/hashes.hpp says what each covers.
using digest = std::vector<field_hash>;

template <class Archive>
void code_value(Archive& archive, field_hash& each) {
    code_all(archive, each.actor, each.field, each.value);
}

inline v1::actor_facts facts_of(const simulation& sim, const actor_record& actor) {
    const basic_actor_view<simulation> view{sim, actor};
    const cast_info cast = view.cast().value_or(cast_info{});
    v1::actor_facts facts{actor.health,    actor.max_health,
                          view.position(), view.walk(),
                          view.velocity(), view.facing(),
                          cast.skill,      cast.target,
                          cast.started,    cast.ends,
                          view.waiting(),  view.held(),
                          actor.level,     sim.actors.get<character>(actor).experience};
    for (cooldown_entry entry : sim.actors.cooldowns(actor)) {
        entry.settle(sim.now, actor.cooldown_rate);
        if (entry.missing != 0 && entry.kind != timer_kind::hold_repeat) {
            facts.cooldowns.push_back({entry.id, entry.missing, entry.due()});
        }
    }
    for (std::uint32_t i = 0; i < sim.actors.resources(actor).size(); ++i) {
        facts.resources.push_back(resource_of(sim, actor, i));
    }
    for (const status_instance& held : sim.actors.statuses(actor)) {
        facts.statuses.push_back(
            {sim.status_of(held).def->id, held.stacks, held.ends, held.shield, held.from.source});
    }
    return facts;
}

inline digest digest_of(const simulation& sim, std::span<const event> happened) {
    digest all;
    for (const actor_record& actor : sim.actors.records()) {
        if (actor.id) {
            std::uint8_t field = 0;
            for (const std::uint32_t hash : v1::hashes_of(facts_of(sim, actor))) {
                all.push_back({actor.id, state_field{field++}, hash});
            }
        }
    }
    v1::field_hasher things;
    for (const lasting_effect& each : sim.lasting.all()) {
        if (const std::optional<thing_info> info = info_of(each, sim.now)) {
            v1::thing_facts{info->number, info->source, info->at}.add_to(things);
        }
    }
    all.push_back({{}, state_field::things, things.kept()});
    v1::field_hasher events;
    for (const event& each : happened) {
        v1::event_facts{each.at,      static_cast<std::uint8_t>(each.kind),
                        each.actor,   each.other,
                        each.skill,   each.status,
                        each.amount,  static_cast<std::uint8_t>(each.reason),
                        each.critical}
            .add_to(events);
        if (each.name) {
            events.add(each.name.value);
        }
    }
    all.push_back({{}, state_field::events, events.kept()});
    std::sort(all.begin(), all.end(),
              [](const field_hash& a, const field_hash& b) { return a.place() < b.place(); });
    return all;
}

/// Those of `next` that `before` does not have, and a 0 for each that only `before` has.
inline digest changes(const digest& before, const digest& next) {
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

inline std::optional<divergence> first_difference(const digest& ours, const digest& theirs,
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

/// As `step 41, ending at 2.05 s: health of actor #2`. Actors count from 1 in the order of
/// spawning.
inline std::string to_string(const divergence& found) {
    return "step " + std::to_string(found.step) + ", ending at " +
           detail::decimal_text(found.at.us(), 1'000'000) +
           " s: " + std::string{to_string(found.field)} +
           (found.actor ? " of actor #" + std::to_string(found.actor.value >> actor_id::slot_bits)
                        : "");
}

} // namespace windup
