#pragma once

// A world and a recording in format 1. Members are in the order of their bytes. A public enum is
// its number, and those enums only grow at the end.

#include <windup/content/content_def.hpp>
#include <windup/save/v1/actor.hpp>

namespace windup::detail::v1 {

/// The first attribute indices. The content's own come after them.
inline constexpr auto built_in_attributes =
    word_list("speed", "max_health", "cooldown_rate", "cast_rate", "damage_dealt", "damage_taken",
              "healing_taken", "skill_cost", "skill_cast_ms", "skill_cooldown_ms", "skill_damage");

struct skill {
    skill_id id{};
    std::vector<duration> cooldown{};

    void read(reader& in) { in(id, cooldown); }
};

struct outline {
    std::uint64_t hash{};
    std::vector<resource_def> resources{};
    std::vector<skill> skills{};
    std::vector<status_id> statuses{};
    std::vector<std::string> attributes{};
    std::vector<std::string> schools{};
    std::vector<std::string> diminishing{};
    std::vector<std::string> classes{};
    std::vector<std::string> races{};
    std::vector<std::string> factions{};

    void read(reader& in) {
        in(hash, resources, skills, statuses, attributes, schools, diminishing, classes, races,
           factions);
    }
};

/// A projectile, a zone or a dash's effects.
struct thing {
    std::uint64_t identity{};
    std::optional<effect> own{};
    std::vector<actor_id> pierced{};
    std::vector<actor_id> ahead{};
    std::uint64_t number{};
    instant due{};
    position from{};
    instant since{};
    distance flown{};
    distance range{};
    distance clear{};
    actor_id target{};
    position goal{};
    std::uint32_t count{};
    std::int32_t heading_x{};
    std::int32_t heading_z{};
    origin source{};
    actor_id struck{};
    aim aimed{};
    std::optional<position> centre{};
    status_id status{};
    std::int32_t stacks{};
    std::int32_t order{};
    std::int32_t event_amount{};
    std::int32_t last_amount{};
    bool event_critical{};
    bool event_periodic{};
    bool event_expired{};
    bool last_critical{};
    bool periodic{};
    bool remembered{};

    void read(reader& in) {
        in(identity, own, pierced, ahead, number, due, from, since, flown, range, clear, target,
           goal, count, heading_x, heading_z, source, struck, aimed, centre, status, stacks, order,
           event_amount, last_amount, event_critical, event_periodic, event_expired, last_critical,
           periodic, remembered);
    }
};

struct command {
    instant at{};
    actor_id actor{};
    aim target{};
    skill_id skill{};
    /// The low four bits are press, hold, release, cancel, move, move to, move on, turn or look
    /// back, from 0. The rest are microseconds.
    std::uint32_t verb_and_lateness{};

    void read(reader& in) { in(at, actor, target, skill, verb_and_lateness); }
};

struct event {
    instant at{};
    actor_id actor{};
    actor_id other{};
    skill_id skill{};
    std::int32_t amount{};
    std::uint32_t cast{};
    std::uint32_t ordinal{};
    std::uint8_t kind{};
    std::uint8_t reason{};
    bool critical{};
    status_id status{};

    void read(reader& in) {
        in(at, actor, other, skill, amount, cast, ordinal, kind, reason, critical, status);
    }
};

struct threat {
    actor_id who{};
    std::int64_t amount{};
    bool provoked{};

    void read(reader& in) { in(who, amount, provoked); }
};

struct brain {
    actor_id id{};
    npc_id kind{};
    std::uint8_t mood{};
    position origin{};
    position home{};
    std::vector<threat> hated{};
    actor_id target{};
    std::vector<position> errand{};
    distance notice{};
    instant set_off{};
    std::vector<std::int32_t> legs{};
    instant next_thought{};
    instant rests_until{};
    std::int64_t memory{};

    void read(reader& in) {
        in(id, kind, mood, origin, home, hated, target, errand, notice, set_off, legs, next_thought,
           rests_until, memory);
    }
};

struct footprint {
    actor_id id{};
    position at{};

    void read(reader& in) { in(id, at); }
};

struct frame {
    instant at{};
    std::vector<footprint> prints{};

    void read(reader& in) { in(at, prints); }
};

struct world {
    outline names{};
    instant now{};
    duration lateness{};
    std::uint64_t seed{};
    std::uint64_t outside_acts{};
    std::uint64_t spawned{};
    std::uint64_t last_thing{};
    std::vector<std::uint8_t> occupied{};
    std::vector<actor> actors{};
    std::vector<thing> things{};
    std::vector<command> prompt{};
    std::vector<command> future{};
    std::vector<event> events{};
    std::vector<brain> brains{};
    std::uint32_t history_depth{};
    std::vector<frame> history{};

    void read(reader& in) {
        in(names, now, lateness, seed, outside_acts, spawned, last_thing, occupied, actors, things,
           prompt, future, events, brains, history_depth, history);
    }
};

struct wall {
    position from{};
    position to{};

    void read(reader& in) { in(from, to); }
};

struct obstacle {
    position at{};
    distance radius{};

    void read(reader& in) { in(at, radius); }
};

struct blocked_ground {
    std::vector<position> corners{};
    bool outside{};

    void read(reader& in) { in(corners, outside); }
};

struct field_hash {
    actor_id actor{};
    std::uint8_t field{};
    std::uint32_t value{};

    void read(reader& in) { in(actor, field, value); }
};

struct step {
    std::vector<world> edit{};
    std::vector<command> commands{};
    duration length{};
    std::vector<field_hash> changed{};

    void read(reader& in) { in(edit, commands, length, changed); }
};

/// A recording is a list of these.
struct reel {
    std::optional<content_def> definitions{};
    std::vector<wall> walls{};
    std::vector<obstacle> obstacles{};
    std::vector<blocked_ground> blocked{};
    world start{};
    std::vector<step> steps{};

    void read(reader& in) { in(definitions, walls, obstacles, blocked, start, steps); }
};

} // namespace windup::detail::v1
