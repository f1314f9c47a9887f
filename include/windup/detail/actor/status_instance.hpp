#pragma once

#include <windup/content/names.hpp>
#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/core/causal_path.hpp>

namespace windup::detail {

constexpr void stored_fields(type_tag<causal_path> /*type*/, auto visit) {
    visit(stored{1}, &causal_path::hash);
    visit(stored{2}, &causal_path::cast);
    visit(stored{3}, &causal_path::skill);
}

/// Where an effect comes from. It holds copies, since the source may die or leave.
struct effect_origin {
    /// Values of `bonuses` that are no key.
    static constexpr std::uint64_t bonuses_not_taken = 0;
    static constexpr std::uint64_t no_bonuses = 1;

    actor_id source{};
    causal_path path{};
    team_id team{};
    std::int32_t level = 1;
    std::int32_t rank = 1;
    /// How many lists of effects, and how many triggers, have led to it.
    std::uint8_t depth = 0;
    std::uint8_t trigger_depth = 0;
    /// Set on what a trigger causes, unless that trigger `chains`.
    bool fires_no_triggers = false;
    /// Whether it reached the one struck, or the holder, as an ally.
    bool as_ally = false;
    /// Set on what an `incoming` trigger causes, unless that trigger `chains`.
    bool fires_no_incoming = false;
    /// The same for a `lethal` trigger.
    bool fires_no_lethal = false;
    /// Set on what a `death` trigger causes.
    bool is_from_death = false;
    /// Set on what an `incoming` or `lethal` trigger causes. Damage that it deals to the holder's
    /// own side is then the `attacker`'s, who may be nobody.
    bool passes_on = false;
    actor_id attacker{};
    /// The source's `damage_dealt`, when that was last copied.
    fixed dealt = 1;
    fixed charge{};
    /// The `value` of the status that it is, or comes from.
    fixed value{};
    /// The key of the source's other damage bonuses, as they were then.
    std::uint64_t bonuses = bonuses_not_taken;
    /// For a source that stayed behind in another world, the key of its side.
    actor_id foreign_side{};
    /// The root cause whose budget of work it spends. It is odd for a status's periods.
    std::uint64_t root = 0;
    /// The source's `healing_dealt`, copied with `dealt`.
    fixed healing = 1;
    /// What `once` counts as its cast, if that is not `root`. It is set only for a summon, and in
    /// content that has `once`.
    std::uint64_t once_root = 0;
    /// The cast whose values it reads and sets, if that is not `cast_key()`. It is set only in
    /// content that reads any.
    std::uint64_t value_root = 0;

    [[nodiscard]] std::uint64_t cast_key() const { return once_root != 0 ? once_root : root; }

    [[nodiscard]] std::uint64_t values_key() const {
        return value_root != 0 ? value_root : cast_key();
    }

    /// Null for an effect from nobody.
    [[nodiscard]] actor_id side() const { return source ? source : foreign_side; }
};

constexpr void stored_fields(type_tag<effect_origin> /*type*/, auto visit) {
    visit(stored{1}, &effect_origin::source);
    visit(stored{2}, &effect_origin::path);
    visit(stored{3}, &effect_origin::team);
    visit(stored{4, 1, limits::level}, &effect_origin::level);
    visit(stored{5, 0, limits::rank}, &effect_origin::rank);
    visit(stored{6}, &effect_origin::depth);
    visit(stored{7}, &effect_origin::trigger_depth);
    visit(stored{8}, &effect_origin::fires_no_triggers);
    visit(stored{9}, &effect_origin::dealt);
    visit(stored{10}, &effect_origin::charge);
    visit(stored{11}, &effect_origin::value);
    visit(stored{12}, &effect_origin::as_ally);
    visit(stored{13}, &effect_origin::bonuses);
    visit(stored{14}, &effect_origin::foreign_side);
    visit(stored{15}, &effect_origin::root);
    visit(stored{16}, &effect_origin::fires_no_incoming);
    visit(stored{17}, &effect_origin::healing);
    visit(stored{18}, &effect_origin::once_root);
    visit(stored{19}, &effect_origin::fires_no_lethal);
    visit(stored{20}, &effect_origin::is_from_death);
    visit(stored{21}, &effect_origin::passes_on);
    visit(stored{22}, &effect_origin::attacker);
    visit(stored{23}, &effect_origin::value_root);
}

/// One status on one actor. An actor's are in the order in which they were first applied.
struct status_instance {
    static constexpr std::uint32_t tag = 14;

    // What the rules read as they look through an actor's statuses comes first.

    /// An index into the content.
    std::uint32_t status = 0;
    std::int32_t stacks = 0;
    instant ends = never;
    instant next_period = never;
    /// Counts up along its holder's list, so that it can be found again after the list changes.
    std::uint64_t serial = 0;
    /// Derived, and not about this status: one entry of its holder's `status_agenda`.
    std::uint16_t agenda = 0;
    /// Derived: whether another status keeps it from doing anything.
    bool is_suppressed = false;
    /// Whether it is a passive skill's, which only death or losing the skill ends.
    bool passive = false;
    /// Whether an aura keeps it up.
    bool from_aura = false;
    /// Whether moving has broken it, so that it ends at this instant, whatever its stacks.
    bool broken = false;
    /// Whether `spot` is the point of the cast that applied it.
    bool has_point = false;
    /// For one from an aura: whether more have covered its holder than that keeps track of.
    bool has_untracked_givers = false;
    /// How many periods and losses of stacks it has had, which keeps their events' ids apart.
    std::uint32_t acts = 0;
    /// The damage that it can still absorb.
    std::int32_t shield = 0;
    /// Its period, and the duration of its latest application, if those are not the definition's.
    duration every{};
    duration length{};
    /// As of the latest application.
    effect_origin from{};
    instant applied{};
    /// Derived: its holder's `status_counter::applications` when it was last applied.
    std::uint64_t application = 0;
    /// For a `separate` instance, a number that it shares with the copies that spread from it.
    std::uint32_t spread_id = 0;
    /// Where it is, if it is a marker, or else the point of the cast that applied it.
    position spot{};
    /// The toggle whose cooldown starts when it ends.
    skill_id toggle{};
    /// What rounding has left over of its periods' damage and healing, in millionths.
    std::int32_t damage_carried = 0;
    std::int32_t healing_carried = 0;
    /// Derived, and only for clients: `effect_context::repeats_us` of its latest application, if
    /// they cannot predict that themselves.
    std::uint32_t repeats_us = 0;

    [[nodiscard]] std::uint64_t key() const { return serial; }
    /// Whether nothing renews, dispels or breaks it.
    [[nodiscard]] bool is_passive_or_aura() const { return passive || from_aura; }
};

constexpr void stored_fields(type_tag<status_instance> /*type*/, auto visit) {
    visit(required_index<status_def>(1), &status_instance::status);
    visit(stored{2, 1, limits::stacks}, &status_instance::stacks);
    visit(stored{3}, &status_instance::ends);
    visit(stored{4}, &status_instance::next_period);
    visit(stored{5}, &status_instance::from);
    visit(stored{6}, &status_instance::applied);
    visit(stored{7}, &status_instance::serial);
    visit(stored{8}, &status_instance::acts);
    visit(stored{9, 0, limits::amount}, &status_instance::shield);
    visit(stored{10}, &status_instance::spot);
    visit(stored{11}, &status_instance::toggle);
    visit(stored{12}, &status_instance::passive);
    visit(stored{13}, &status_instance::broken);
    visit(stored{14}, &status_instance::spread_id);
    visit(stored{15, 0, limits::longest_time.us()}, &status_instance::every);
    visit(stored{16, 0, limits::longest_time.us()}, &status_instance::length);
    visit(stored{17}, &status_instance::has_point);
    visit(stored{18}, &status_instance::from_aura);
    visit(stored{19, 0, fixed::scale}, &status_instance::damage_carried);
    visit(stored{20, 0, fixed::scale}, &status_instance::healing_carried);
    visit(stored{21}, &status_instance::has_untracked_givers);
}

} // namespace windup::detail
