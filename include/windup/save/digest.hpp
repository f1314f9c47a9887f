#pragma once

#include <windup/core/decimal.hpp>
#include <windup/save/state_codec.hpp>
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

/// In order of place. Recordings keep these, so they cover only what a game can read, and what goes
/// into each is part of the format.
using digest = std::vector<field_hash>;

template <class Archive>
void code_value(Archive& archive, field_hash& each) {
    code_all(archive, each.actor, each.field, each.value);
}

inline void add_hash(digest& all, actor_id actor, state_field field, const hasher& sum) {
    all.push_back({actor, field, static_cast<std::uint32_t>(sum.value()) | 1U});
}

inline hasher hash_of_cooldowns(const arena_base& arena, const actor_record& actor) {
    std::uint64_t total = 0;
    for (cooldown_entry entry : arena.actors.cooldowns(actor)) {
        entry.settle(arena.now, actor.cooldown_rate);
        if (entry.missing != 0 && entry.kind != timer_kind::hold_repeat) {
            total += hasher{}.add(entry.id, entry.missing, entry.due()).value();
        }
    }
    return hasher{}.add(total);
}

template <class Arena>
void add_actor_hashes(digest& all, const Arena& arena, const actor_record& actor) {
    const basic_actor_view<Arena> view{arena, actor};
    const cast_info cast = view.cast().value_or(cast_info{});
    hasher resources;
    for (std::uint32_t i = 0; i < arena.actors.resources(actor).size(); ++i) {
        resources.add(resource_of(arena, actor, i));
    }
    hasher statuses;
    for (const status_instance& held : arena.actors.extras.statuses(actor)) {
        statuses.add(arena.status_of(held).def->id, held.stacks, held.ends, held.shield,
                     held.from.source);
    }
    const auto add = [&](state_field field, const auto&... values) {
        add_hash(all, actor.id, field, hasher{}.add(values...));
    };
    add(state_field::health, actor.health, actor.max_health);
    add(state_field::position, view.position());
    add(state_field::motion, view.walk(), view.velocity(), view.facing());
    add(state_field::cast, cast.skill, cast.target, cast.started, cast.ends);
    add(state_field::intent, view.waiting(), view.held());
    add(state_field::cooldowns, hash_of_cooldowns(arena, actor).value());
    add(state_field::resources, resources.value());
    add(state_field::statuses, statuses.value());
    add(state_field::level, actor.level, arena.actors.extras.who(actor).experience);
}

template <class World>
digest digest_of(const World& fight, std::span<const event> happened) {
    const auto& arena = world_access::arena(fight);
    digest all;
    for (const actor_record& actor : arena.actors.slots()) {
        if (actor.id) {
            add_actor_hashes(all, arena, actor);
        }
    }
    hasher things;
    fight.for_each_thing(
        [&](const thing_info& each) { things.add(each.number, each.source, each.at); });
    add_hash(all, {}, state_field::things, things);
    hasher events;
    for (const event& each : happened) {
        events.add(each.at, each.kind, each.actor, each.other, each.skill, each.status, each.amount,
                   each.reason, each.critical);
    }
    add_hash(all, {}, state_field::events, events);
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
