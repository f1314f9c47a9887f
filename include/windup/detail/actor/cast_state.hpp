#pragma once

#include <windup/actor/aim.hpp>
#include <windup/content/content_def.hpp>
#include <windup/detail/actor/cast_progress.hpp>

namespace windup::detail {

/// Which part of a hit's `wait` the timeline has been put off by.
enum class wait_stage : std::uint8_t { none, shortest, longest };

constexpr auto keywords(type_tag<wait_stage> /*type*/) {
    return word_list("none", "shortest", "longest");
}

/// A cast under way. With none, every member has its default.
struct cast_state {
    /// An index into the content, or `no_index`.
    std::uint32_t skill = no_index;
    std::int16_t rank = 1;
    /// Whether the cost has been paid and the charge spent.
    bool committed = false;
    /// Whether it waits for a release.
    bool charging = false;
    cast_progress timeline{};
    aim target{};
    /// What it is dated from. The timeline starts later after charging up or pushback.
    instant began{};
    /// How far it was charged up, in millionths.
    std::int32_t charge = 0;
    wait_stage wait = wait_stage::none;
    /// How many `proceed` commands have come before their waits could take them.
    std::uint8_t proceeds = 0;
    std::int32_t pushbacks = 0;
    /// How far the caster's level has risen since it began. The cast keeps the old one.
    std::int32_t levels_gained = 0;

    [[nodiscard]] bool is_sound(instant /*now*/) const {
        return (skill != no_index) == timeline.active() && began != never && began != long_ago &&
               target.point().value_or(position{}).in_world();
    }
};

constexpr void stored_fields(type_tag<cast_state> /*type*/, auto visit) {
    visit(stored_index<skill_def>{always_written({1})}, &cast_state::skill);
    visit(always_written({2, 0, limits::rank}), &cast_state::rank);
    visit(always_written({3}), &cast_state::timeline);
    visit(always_written({4}), &cast_state::target);
    visit(always_written({5}), &cast_state::began);
    visit(always_written({6}), &cast_state::committed);
    visit(stored{7}, &cast_state::charge);
    visit(stored{8}, &cast_state::pushbacks);
    visit(stored{9}, &cast_state::charging);
    visit(stored{10, -limits::level, limits::level}, &cast_state::levels_gained);
    visit(stored{11}, &cast_state::wait);
    visit(stored{12}, &cast_state::proceeds);
}

/// Someone whom a hit with `once` has struck in the cast under way.
struct struck_once {
    static constexpr std::uint32_t tag = 5;

    actor_id id{};

    [[nodiscard]] std::uint64_t key() const { return id.value; }
    static bool is_used_by(const auto& tables) {
        return any_is(tables.def.skills, [](const skill_def& each) {
            return any_is(each.hits, [](const hit_def& hit) { return hit.once; });
        });
    }
};

constexpr void stored_fields(type_tag<struck_once> /*type*/, auto visit) {
    visit(stored{1}, &struck_once::id);
}

/// Stacks of a status that a cast under way used up as it started. They still count for that cast.
struct used_up_status {
    static constexpr std::uint32_t tag = 18;

    std::uint32_t status = 0;
    std::int32_t stacks = 1;
    std::int32_t level = 1;
    std::int32_t rank = 1;
    fixed value{};
    /// Derived: a side cast is over before anything is stored.
    bool by_side_cast = false;

    static bool is_used_by(const auto& tables) {
        return any_is(tables.def.skills, [](const skill_def& each) { return bool{each.marker}; }) ||
               any_is(tables.def.statuses, [](const status_def& each) {
                   return !each.breaks_on.empty() ||
                          any_is(each.triggers, [](const trigger_def& trigger) {
                              return trigger.on == trigger_event::cast;
                          });
               });
    }
};

constexpr void stored_fields(type_tag<used_up_status> /*type*/, auto visit) {
    visit(required_index<status_def>(1), &used_up_status::status);
    visit(stored{2, 1, limits::stacks}, &used_up_status::stacks);
    visit(stored{3, 1, limits::level}, &used_up_status::level);
    visit(stored{4, 0, limits::rank}, &used_up_status::rank);
    visit(stored{5}, &used_up_status::value);
}

/// New content has moved the hits of the cast under way, so its timeline has gone back to the
/// start. This many of one hit's repeats have landed already, and are passed over.
struct landed_hit {
    static constexpr std::uint32_t tag = 19;

    std::uint32_t hit = 0;
    std::int32_t times = 0;

    [[nodiscard]] std::uint64_t key() const { return hit; }

    /// Only a reload adds one.
    static bool is_used_by(const auto& /*tables*/) { return false; }
};

constexpr void stored_fields(type_tag<landed_hit> /*type*/, auto visit) {
    visit(stored{1}, &landed_hit::hit);
    visit(stored{2, 0, limits::repeats}, &landed_hit::times);
}

/// One of a skill's numbers, as it was worked out for the cast under way.
struct kept_number {
    static constexpr std::uint32_t tag = 23;

    std::uint32_t name = 0;
    std::int64_t value = 0;

    [[nodiscard]] std::uint64_t key() const { return name; }
    static bool is_used_by(const auto& tables) { return own_hit_time::is_used_by(tables); }
};

constexpr void stored_fields(type_tag<kept_number> /*type*/, auto visit) {
    visit(stored{1}, &kept_number::name);
    visit(stored{2}, &kept_number::value);
}

/// How far a combo has got.
struct combo_progress {
    static constexpr std::uint32_t tag = 6;

    /// The combo's first skill.
    skill_id skill{};
    std::int32_t stages_done = 0;
    /// The end of the window for the next stage, or `never` while a stage is being cast.
    instant until{};

    [[nodiscard]] std::uint64_t key() const { return skill.value; }
    static bool is_used_by(const auto& tables) {
        return any_is(tables.def.skills,
                      [](const skill_def& each) { return each.combo.has_value(); });
    }
};

constexpr void stored_fields(type_tag<combo_progress> /*type*/, auto visit) {
    visit(stored{1}, &combo_progress::skill);
    visit(stored{2, 0, limits::amount}, &combo_progress::stages_done);
    visit(stored{3}, &combo_progress::until);
}

/// A school that an interrupt has locked.
struct lockout {
    static constexpr std::uint32_t tag = 7;

    std::uint32_t school = no_index;
    instant until{};

    [[nodiscard]] std::uint64_t key() const { return school; }
    static bool is_used_by(const auto& tables) { return !tables.def.schools.empty(); }
};

constexpr void stored_fields(type_tag<lockout> /*type*/, auto visit) {
    visit(required_index<school_def>(1), &lockout::school);
    visit(stored{2}, &lockout::until);
}

} // namespace windup::detail
