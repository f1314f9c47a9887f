#pragma once

#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/content/tables.hpp>
#include <windup/detail/core/ordered_queue.hpp>
#include <windup/sim/command.hpp>

namespace windup::detail {

/// The numbers are stored.
enum class verb : std::uint8_t {
    press = 0,
    hold = 1,
    release = 2,
    cancel = 3,
    move = 4,
    move_to = 5,
    move_on = 6,
    turn = 7,
    look_back = 8,
    proceed = 9,
    approach = 10
};

constexpr auto keywords(type_tag<verb> /*type*/) {
    return word_list("press", "hold", "release", "cancel", "move", "move_to", "move_on", "turn",
                     "look_back", "proceed", "approach");
}

/// Any command, in half a cache line.
struct packed_command {
    actor_id actor{};
    /// Also a move's direction.
    aim target{};
    /// Also the notice of a move to a place, in millimetres, or a lag in us.
    skill_id skill{};
    /// The verb in the low four bits, and above them how many us back it may be dated.
    std::uint32_t verb_and_lateness = 0;

    static constexpr std::uint32_t join(verb what, duration late) {
        return static_cast<std::uint32_t>(late.us()) << 4U | static_cast<std::uint32_t>(what);
    }
    [[nodiscard]] verb what() const { return static_cast<verb>(verb_and_lateness & 15U); }

    [[nodiscard]] skill_id named_skill() const {
        return what() == verb::press || what() == verb::hold || what() == verb::release ||
                       what() == verb::proceed || what() == verb::approach
                   ? skill
                   : skill_id{};
    }
    [[nodiscard]] duration late() const { return duration::from_us(verb_and_lateness >> 4U); }

    [[nodiscard]] bool is_sound(instant /*now*/) const {
        return actor && as_size(verb_and_lateness & 15U) < keywords(type_tag<verb>{}).size() &&
               late() <= limits::lateness;
    }
    friend bool operator==(const packed_command&, const packed_command&) = default;
};

constexpr void stored_fields(type_tag<packed_command> /*type*/, auto visit) {
    visit(stored{1}, &packed_command::actor);
    visit(stored{2}, &packed_command::target);
    visit(stored{3}, &packed_command::skill);
    visit(stored{4}, &packed_command::verb_and_lateness);
}

WINDUP_INLINE packed_command pack(actor_id actor, const press& asked, duration late) {
    return {actor, asked.target, asked.skill,
            packed_command::join(asked.approach ? verb::approach : verb::press, late)};
}

constexpr packed_command pack(actor_id actor, const hold& asked, duration late) {
    return {actor, asked.target, asked.skill, packed_command::join(verb::hold, late)};
}

constexpr packed_command pack(actor_id actor, const release& asked, duration late) {
    return {actor, {}, asked.skill, packed_command::join(verb::release, late)};
}

constexpr packed_command pack(actor_id actor, const cancel& /*asked*/, duration late) {
    return {actor, {}, {}, packed_command::join(verb::cancel, late)};
}

WINDUP_INLINE packed_command pack(actor_id actor, const move& asked, duration late) {
    return {actor, asked.way, {}, packed_command::join(verb::move, late)};
}

constexpr packed_command pack(actor_id actor, const move_to& asked, duration late) {
    return {actor, asked.goal,
            skill_id{static_cast<std::uint32_t>(most(asked.notice, distance{}).mm())},
            packed_command::join(asked.afterwards ? verb::move_on : verb::move_to, late)};
}

constexpr packed_command pack(actor_id actor, const turn& asked, duration late) {
    return {actor, asked.towards, {}, packed_command::join(verb::turn, late)};
}

constexpr packed_command pack(actor_id actor, const look_back& asked, duration late) {
    const duration lag = clamped(asked.lag, duration{}, limits::lateness);
    return {actor,
            {},
            skill_id{static_cast<std::uint32_t>(lag.us())},
            packed_command::join(verb::look_back, late)};
}

constexpr packed_command pack(actor_id actor, const proceed& asked, duration late) {
    return {actor, {}, asked.skill, packed_command::join(verb::proceed, late)};
}

inline packed_command pack(actor_id actor, const command& any, duration late) {
    packed_command packed;
    visit_held(any, [&](const auto& asked) { packed = pack(actor, asked, late); });
    return packed;
}

struct future_command {
    instant at{};
    packed_command what{};

    [[nodiscard]] bool is_sound(instant now) const { return at >= now && at <= limits::world_age; }
    friend bool operator<(const future_command& a, const future_command& b) { return a.at < b.at; }
};

constexpr void stored_fields(type_tag<future_command> /*type*/, auto visit) {
    visit(stored{1}, &future_command::at);
    visit(stored{2}, &future_command::what);
}

/// Commands that have not run yet. Each one's actor has a slot in the table, or once had.
struct command_queue {
    /// Those that run at the start of the next step.
    buffer<packed_command> prompt{};
    ordered_queue<future_command> future{};

    [[nodiscard]] instant first_due(instant now) const {
        if (!prompt.empty()) {
            return now;
        }
        return future.empty() ? never : future.first().at;
    }
};

} // namespace windup::detail
