#pragma once

#include <windup/core/lineage.hpp>
#include <windup/space/geometry.hpp>

namespace windup::detail {

/// Where something comes from. It holds copies, since the source may die or leave.
struct origin {
    actor_id source{};
    lineage line{};
    team_id team{};
    std::int32_t level = 1;
    std::int32_t rank = 1;
    /// How many lists of effects, and how many triggers, have led to it.
    std::uint8_t depth = 0;
    std::uint8_t trigger_depth = 0;
    /// Whether a trigger that does not chain has led to it.
    bool quiet = false;
    /// The source's `damage_dealt`, when that was last copied.
    fixed dealt = 1;
    fixed charge{};
    /// Of the status that it is, or comes from.
    fixed value{};

    void hash_into(hasher& sum) const {
        sum.add(source, line, team, level, rank, depth, trigger_depth, quiet, dealt, charge, value);
    }
};

/// One status on one actor.
struct status_instance {
    /// An index into the content.
    std::uint32_t status = 0;
    std::int32_t stacks = 0;
    instant ends = never;
    instant next_period = never;
    /// As of the latest application.
    origin from{};
    instant applied{};
    /// Counts up along its holder's list, so that it can be found again after the list changes.
    std::uint64_t serial = 0;
    /// Its periods and losses of stacks, which tells their events apart.
    std::uint32_t acts = 0;
    /// The damage that it can still absorb.
    std::int32_t shield = 0;
    /// Where a marker is.
    position spot{};
    /// The toggle whose cooldown waits for its end.
    skill_id toggle{};
    /// Only death, or forgetting the skill, ends it.
    bool passive = false;
    /// It ends at this instant, whatever its stacks.
    bool broken = false;
    /// Derived, and not about this status: one entry of its holder's `status_agenda`.
    std::uint16_t agenda = 0;

    void hash_into(hasher& sum) const {
        sum.add(status, stacks, ends, next_period, from, applied, serial, acts, shield, spot,
                toggle, passive, broken);
    }
};

} // namespace windup::detail
