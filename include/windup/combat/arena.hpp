#pragma once

#include <windup/actor/actor_table.hpp>
#include <windup/combat/event.hpp>
#include <windup/combat/rules.hpp>
#include <windup/combat/team_roster.hpp>
#include <windup/content/content.hpp>
#include <windup/core/timer_queue.hpp>
#include <windup/space/space.hpp>

namespace windup::detail {

/// Who an effect comes from, and why. It holds copies, since the source may die or leave.
struct cause {
    actor_id source{};
    std::int32_t level = 1;
    lineage line{};

    [[nodiscard]] constexpr cause branch(std::uint64_t which) const {
        cause next = *this;
        next.line = line.branch(which);
        return next;
    }
};

/// The part of a fight's state that does not depend on the `Space` or the `Rules`.
/// The rules are free functions over it. None adds or removes an actor, so records stay put.
struct arena_base {
    windup::content content;
    actor_table actors{content.def().resources.size()};
    instant now{};
    /// How many things the game has done directly, which tells their events apart.
    std::uint64_t outside_acts = 0;

    // The rest is derived or scratch, and stays out of the checksum.
    timer_queue timers{};
    team_roster teams{};
    buffer<event> events{};
    /// A stack of those whom the areas now landing will strike.
    std::vector<actor_id> struck{};
    /// Those whose `watching` is set.
    std::vector<actor_id> watchers{};
    /// How many have `in_motion` set.
    std::size_t movers = 0;

    explicit arena_base(windup::content definitions) : content{std::move(definitions)} {}

    [[nodiscard]] const detail::tables& tables() const { return content.tables(); }
    [[nodiscard]] const skill& skill_at(std::uint32_t index) const {
        return tables().skills[index];
    }

    [[nodiscard]] lineage line_of_cast(const actor_record& caster) const {
        return lineage::of_cast(caster.id, caster.cast_number, skill_at(caster.casting).id);
    }
    lineage next_outside_line() { return lineage{}.branch(++outside_acts); }

    /// The reference lasts until the next event.
    WINDUP_INLINE event& emit(event_kind kind, actor_id actor, const lineage& line,
                              actor_id other = {}) {
        return events.add(now, actor, other, line.skill, 0, line.cast, line.ordinal(kind), kind);
    }
};

template <class Space, class Rules>
struct arena : arena_base {
    Space space;
    Rules rules;

    arena(windup::content definitions, Space where, Rules how)
        : arena_base{std::move(definitions)}, space{std::move(where)}, rules{std::move(how)} {}
};

} // namespace windup::detail
