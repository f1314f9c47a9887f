#pragma once

// One actor of a format 1 world. Members are in the order of their bytes. An index is into the
// outline's table, or is 2^32 - 1 for none. A rate is in ten-thousandths.

#include <windup/save/v1/reader.hpp>

namespace windup::detail::v1 {

struct cast_timer {
    instant started{};
    duration next_offset{};
    std::int32_t pace{};
    std::uint32_t next_hit{};

    void read(reader& in) { in(started, next_offset, pace, next_hit); }
};

struct cooldown {
    std::int64_t mark{};
    duration length{};
    std::uint32_t id{};
    std::int32_t pace{};
    std::int32_t slack{};
    std::uint16_t missing{};
    std::uint8_t reserved{};
    /// 0 live, 1 snapshot, 2 steady, 4 group, 8 hold repeat, 12 unused.
    std::uint8_t kind{};

    void read(reader& in) { in(mark, length, id, pace, slack, missing, reserved, kind); }
};

struct resource {
    std::int64_t whole{};
    std::int64_t fraction{};
    instant since{};

    void read(reader& in) { in(whole, fraction, since); }
};

struct origin {
    actor_id source{};
    std::uint64_t path{};
    std::uint32_t cast{};
    skill_id skill{};
    team_id team{};
    std::uint8_t depth{};
    std::uint8_t trigger_depth{};
    bool quiet{};
    fixed dealt{};
    fixed charge{};
    fixed value{};
    std::int32_t level{};
    std::int32_t rank{};

    void read(reader& in) {
        in(source, path, cast, skill, team, depth, trigger_depth, quiet, dealt, charge, value,
           level, rank);
    }
};

struct status {
    std::uint32_t index{};
    instant ends{};
    instant next_period{};
    origin from{};
    instant applied{};
    std::uint64_t serial{};
    std::uint32_t acts{};
    position spot{};
    skill_id toggle{};
    bool passive{};
    bool broken{};
    std::int32_t stacks{};
    std::int32_t shield{};

    void read(reader& in) {
        in(index, ends, next_period, from, applied, serial, acts, spot, toggle, passive, broken,
           stacks, shield);
    }
};

enum class topic : std::uint8_t {
    rank,        ///< By skill id: `count`.
    gear,        ///< By item id.
    proficiency, ///< By skill id: `count`.
    standing,    ///< By faction index: `count`.
    waypoint,    ///< In order: `value` is x and `count` is z, in millimetres.
    attribute,   ///< By index: `value` is the base, in millionths.
    diminishing, ///< By index: `count` applications, until the time in `value`.
    lockout,     ///< By school index: until a time.
    combo,       ///< By the first skill's id: `count` stages are done, until a time.
    trigger,     ///< By status id, with the trigger's place in `part`: until a time.
    struck,      ///< By slot: `value` is the id of someone whom the cast has struck.
};

struct note {
    topic about{};
    std::uint16_t part{};
    std::uint32_t subject{};
    std::int64_t value{};
    std::int32_t count{};

    void read(reader& in) {
        about = static_cast<topic>(in.number(0, 10));
        in(part, subject, value, count);
    }
};

/// It takes the place of the cast timer's `started` and `pace`.
struct cast_plan {
    instant began{};
    instant zero{};
    duration length{};
    fixed charge{};
    std::int32_t pace{};
    std::int32_t rank{};
    std::int32_t pushbacks{};
    bool charging{};

    void read(reader& in) { in(began, zero, length, charge, pace, rank, pushbacks, charging); }
};

struct shove {
    velocity moving{};
    instant until{};
    std::uint32_t count{};
    bool is_dash{};

    void read(reader& in) { in(moving, until, count, is_dash); }
};

struct route {
    position goal{};
    velocity moving{};
    std::int32_t speed{};
    distance gap{};
    instant arrives{};
    instant due{};
    distance notice{};
    std::uint32_t events{};
    bool active{};

    void read(reader& in) { in(goal, moving, speed, gap, arrives, due, notice, events, active); }
};

struct character {
    std::uint32_t character_class{};
    std::uint32_t race{};
    std::uint32_t faction{};
    std::int32_t worth{};
    std::int64_t experience{};
    fixed scale{};
    bool has_book{};
    bool fully_trained{};

    void read(reader& in) {
        in(character_class, race, faction, worth, experience, scale, has_book, fully_trained);
    }
};

struct extras {
    std::int32_t base_speed{};
    std::int32_t base_max_health{};
    std::uint64_t last_serial{};
    cast_plan plan{};
    shove forced{};
    route walk{};
    character who{};
    duration lag{};
    std::vector<status> statuses{};
    std::vector<note> notes{};

    void read(reader& in) {
        in(base_speed, base_max_health, last_serial, plan, forced, walk, who, lag, statuses, notes);
    }
};

struct actor {
    actor_id id{};
    std::int32_t health{};
    std::int32_t level{};
    std::uint32_t casting{};
    std::uint32_t cast_number{};
    std::uint32_t waiting{};
    std::int32_t speed{};
    direction walk{};
    team_id team{};
    distance radius{};
    std::int16_t facing_x{};
    std::int16_t facing_z{};
    std::uint16_t refusals{};
    bool has_extras{};
    aim cast_aim{};
    instant able_since{};
    instant wake_at{};
    std::int32_t cooldown_rate{};
    std::int32_t max_health{};
    cast_timer timer{};
    bool committed{};
    bool planted{};
    bool waiting_is_aimed{};
    bool holding{};
    bool watching{};
    bool planned{};
    bool stuck{};
    aim waiting_aim{};
    std::uint32_t held{};
    aim held_aim{};
    instant still_since{};
    std::vector<cooldown> cooldowns{};
    std::vector<resource> resources{};
    position at{};
    std::int32_t fraction_x{};
    std::int32_t fraction_z{};
    extras extra{};

    void read(reader& in) {
        in(id, health, level, casting, cast_number, waiting, speed, walk, team, radius, facing_x,
           facing_z, refusals, has_extras, cast_aim, able_since, wake_at, cooldown_rate, max_health,
           timer, committed, planted, waiting_is_aimed, holding, watching, planned, stuck,
           waiting_aim, held, held_aim, still_since, cooldowns, resources, at, fraction_x,
           fraction_z);
        if (has_extras) {
            in(extra);
        }
    }
};

} // namespace windup::detail::v1
