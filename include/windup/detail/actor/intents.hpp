#pragma once

#include <windup/actor/aim.hpp>
#include <windup/content/names.hpp>
#include <windup/detail/actor/stored_fields.hpp>

namespace windup::detail {

/// A skill that an actor wants to use, as an index into the content.
struct intent {
    std::uint32_t skill = no_index;
    aim target{};
};

/// What an actor has asked to cast next.
struct intents {
    /// The skill whose press is waiting, or `no_index`.
    std::uint32_t waiting = no_index;
    /// The skill that was last held down. It counts only while `holding`.
    std::uint32_t held = no_index;
    /// How many casts it has started.
    std::uint32_t cast_number = 0;
    /// How many presses since then have been refused, switched a toggle off or cast an instant
    /// skill beside another. It keeps their events' ids apart.
    std::uint16_t side_acts = 0;
    bool holding = false;
    /// Whether its next skill waits only for its target to be valid and in reach.
    bool awaits_target = false;
    /// When it next tries its waiting press or its held skill.
    instant wake_at = never;
    /// A late press is never dated before this.
    instant able_since{};
    aim waiting_aim{};
    aim held_aim{};

    [[nodiscard]] bool is_waiting() const { return waiting != no_index; }
    [[nodiscard]] bool wants_to_cast() const { return is_waiting() || holding; }
    /// The waiting press goes before the held skill.
    [[nodiscard]] intent next_intent() const {
        return is_waiting() ? intent{waiting, waiting_aim} : intent{held, held_aim};
    }
    [[nodiscard]] bool is_sound(instant /*now*/) const { return !holding || held != no_index; }
};

constexpr void stored_fields(type_tag<intents> /*type*/, auto visit) {
    visit(stored_index<skill_def>{always_written({1})}, &intents::waiting);
    visit(stored_index<skill_def>{{2}}, &intents::held);
    visit(stored{3}, &intents::cast_number);
    visit(always_written({4}), &intents::side_acts);
    visit(always_written({5}), &intents::holding);
    visit(always_written({6}), &intents::awaits_target);
    visit(always_written({7}), &intents::wake_at);
    visit(stored{.tag = 8, .is_past = true}, &intents::able_since);
    visit(always_written({9}), &intents::waiting_aim);
    visit(always_written({10}), &intents::held_aim);
}

/// A press that the actor is walking into reach for. It has one at most.
struct approach {
    static constexpr std::uint32_t tag = 44;

    std::uint32_t skill = no_index;
    aim target{};
    /// Where it was when it was last seen to get on, and when.
    position spot{};
    instant since{};
};

constexpr void stored_fields(type_tag<approach> /*type*/, auto visit) {
    visit(required_index<skill_def>(1), &approach::skill);
    visit(stored{2}, &approach::target);
    visit(stored{3}, &approach::spot);
    visit(stored{.tag = 4, .is_past = true}, &approach::since);
}

/// How long ago the others were where this actor's player sees them.
struct aim_lag {
    static constexpr std::uint32_t tag = 4;

    duration behind{};
};

constexpr void stored_fields(type_tag<aim_lag> /*type*/, auto visit) {
    visit(stored{1, 0, limits::lateness.us()}, &aim_lag::behind);
}

} // namespace windup::detail
