#pragma once

#include <windup/actor/actor_table.hpp>
#include <windup/combat/event.hpp>
#include <windup/combat/team_roster.hpp>
#include <windup/combat/thing_table.hpp>
#include <windup/combat/watch_list.hpp>
#include <windup/content/content.hpp>
#include <windup/core/problem_log.hpp>
#include <windup/core/random.hpp>
#include <windup/core/timer_queue.hpp>
#include <windup/space/position_history.hpp>
#include <windup/space/space.hpp>

namespace windup::detail {

/// Someone whom a projectile touches, and how far along its heading.
struct contact {
    distance along{};
    actor_id id{};

    friend auto operator<=>(const contact&, const contact&) = default;
};

/// Someone whom a search has found.
struct sighting {
    const actor_record* who = nullptr;
    /// From the search's centre, in millimetres.
    flat apart{};
};

/// The part of a fight's state that does not depend on the `Space` or the `Rules`.
/// The rules are free functions over it. None adds or removes an actor, so records stay put.
struct arena_base {
    windup::content content;
    actor_table actors{content.def().resources.size()};
    thing_table things{};
    instant now{};
    std::uint64_t seed = 0;
    /// How many things the game has done directly, which tells their events apart.
    std::uint64_t outside_acts = 0;
    position_history history{};
    /// Those whom a client's world predicts. In any other world it is empty.
    std::vector<actor_id> predicted{};

    // The rest is derived or scratch, and stays out of the checksum.
    timer_queue timers{};
    /// How many more may be filed before it is checked for outdated ones.
    std::ptrdiff_t timer_allowance = 0;
    team_roster teams{};
    buffer<event> events{};
    /// A stack of those whom the areas now landing will strike.
    buffer<actor_id> struck{};
    /// A stack of the statuses whose triggers the events now under way have fired.
    buffer<std::uint64_t> fired{};
    buffer<contact> contacts{};
    /// Of the latest search.
    buffer<std::uint32_t> candidates{};
    /// Each search clears it first, so a copy never follows these pointers into its original.
    buffer<sighting> sighted{};
    /// A stack of the effects that the game's own effects have asked for.
    game_vector<std::pair<actor_id, effect>> asked{};
    problem_log faults{};
    /// How many effects the list that is being given has caused.
    std::int64_t work = 0;
    instant worked_at = never;
    /// Has all whose `watching` is set.
    watch_list watchers{};
    /// How many have `in_motion` set.
    std::size_t movers = 0;

    explicit arena_base(windup::content definitions) : content{std::move(definitions)} {}

    [[nodiscard]] const detail::tables& tables() const { return content.tables(); }
    [[nodiscard]] const skill& skill_at(std::uint32_t index) const {
        return tables().skills[index];
    }

    [[nodiscard]] const status& status_of(const status_instance& held) const {
        return tables().statuses[held.status];
    }

    /// Such a world has no seed, and leaves undone whatever only the server can know.
    [[nodiscard]] bool is_guessing() const { return !predicted.empty(); }

    [[nodiscard]] keyed_dice dice_for(const lineage& line) const {
        return keyed_dice{hasher{}.add(seed, line.path).value()};
    }

    lineage next_outside_line() { return lineage{}.branch(++outside_acts); }

    /// The reference lasts until the next event.
    WINDUP_INLINE event& emit(event_kind kind, actor_id actor, const lineage& line,
                              actor_id other = {}) {
        return events.add(now, actor, other, line.skill, 0, line.cast, line.ordinal(kind), kind);
    }
    WINDUP_INLINE event& emit(event_kind kind, actor_id actor, const cause& why) {
        event& made = emit(kind, actor, why.line, why.source);
        made.status = why.status;
        return made;
    }
    void report_limit(refusal which, actor_id actor, const cause& why) {
        emit(event_kind::limit_reached, actor, why).reason = which;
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
