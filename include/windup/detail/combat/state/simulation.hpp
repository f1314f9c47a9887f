#pragma once

#include <windup/combat/damage_breakdown.hpp>
#include <windup/combat/event.hpp>
#include <windup/core/random.hpp>
#include <windup/detail/actor/actor_table.hpp>
#include <windup/detail/actor/owned_actors.hpp>
#include <windup/detail/combat/state/lasting_table.hpp>
#include <windup/detail/combat/state/npc_world.hpp>
#include <windup/detail/combat/state/second_counts.hpp>
#include <windup/detail/combat/state/skip_log.hpp>
#include <windup/detail/combat/state/source_memory.hpp>
#include <windup/detail/combat/state/team_roster.hpp>
#include <windup/detail/combat/state/trace.hpp>
#include <windup/detail/combat/state/watch_list.hpp>
#include <windup/detail/content/tables.hpp>
#include <windup/detail/core/causal_path.hpp>
#include <windup/detail/core/problem_log.hpp>
#include <windup/detail/core/timer_queue.hpp>
#include <windup/detail/space/grid_access.hpp>
#include <windup/detail/space/lookouts.hpp>
#include <windup/detail/space/position_history.hpp>
#include <windup/fwd.hpp>

#include <utility>
#include <vector>

namespace windup::detail {

struct rules_hooks;
struct space_hooks;

/// Someone whom a projectile touches, and how far along its heading.
struct contact {
    distance along{};
    actor_id id{};

    friend auto operator<=>(const contact&, const contact&) = default;
};

struct kept_breakdown {
    /// Of its event, among those of its step.
    std::size_t place = 0;
    damage_breakdown parts{};
};

/// Someone whom a search has found.
struct nearby_actor {
    const actor_record* who = nullptr;
    /// From the search's centre, in millimetres.
    flat apart{};
};

/// One of an actor's casts, while the rules are running a part of it.
struct cast_scope {
    /// Null for none.
    actor_id caster{};
    bool is_side = false;
    /// The caster's newest status from before the cast.
    std::uint64_t last_serial = 0;
};

/// What has fired a trigger.
struct trigger_scope {
    actor_id source{};
    skill_id skill{};
};

struct period_scope {
    actor_id holder{};
    std::uint64_t serial = 0;
};

/// The state of a fight. The rules are free functions over it. None of them adds or removes an
/// actor, so references to records last.
struct simulation {
    windup::content content;
    actor_table actors;
    lasting_table lasting;
    instant now;
    std::uint64_t seed = 0;
    /// Whether the game, or a server, has chosen that.
    bool is_seeded = false;
    /// How many commands were for nobody, which keeps their events' ids apart.
    std::uint64_t stray_commands = 0;
    source_memory sources;
    /// The work of each root cause, the limits that it has reached, and the game's own acts.
    second_counts this_second;
    position_history history;
    npc_world npcs;
    /// It stays empty if the game has a space of its own.
    actor_grid grid;
    /// Null for the grid space, and for the default rules.
    const space_hooks* own_space = nullptr;
    const rules_hooks* own_rules = nullptr;
    /// The world that has this state, which those hooks are called with.
    any_world* whole = nullptr;
    /// The actors that a client's world predicts. In any other world it is empty.
    owned_actors predicted;
    /// For a client whose engine moves everyone: its own space is only read.
    bool leaves_bodies_alone = false;

    /// Those that the next step will report. They are saved, but change nothing that follows.
    buffer<event> events;

    /// For those events, if the game has asked for them.
    bool keeps_breakdowns = false;
    buffer<kept_breakdown> breakdowns;

    // The rest is derived or scratch, and stays out of the checksum.
    timer_queue timers;
    /// How many more timers may be filed before the queue is checked for outdated ones.
    std::ptrdiff_t timer_allowance = 0;
    team_roster teams;
    /// How many summons of each family are in the world.
    tally families;
    /// A stack of those whom the areas now landing will strike.
    buffer<actor_id> struck;
    /// A stack of the statuses whose triggers the events now under way have fired.
    buffer<std::uint64_t> fired;
    /// Those of the projectile that is awake. Its effects can start a move, but wake no other.
    buffer<contact> contacts;
    /// Whom the latest move touches.
    buffer<contact> touches;
    /// The latest search's slots from the grid, and its results. Each search clears them first, so
    /// a copy of the world never follows these pointers into its original.
    buffer<std::uint32_t> candidates;
    buffer<nearby_actor> nearby;
    /// The same two for a formula that counts, which may be part of a search.
    buffer<std::uint32_t> spare_candidates;
    buffer<nearby_actor> spare_nearby;
    /// Whether a step is running, so that even a formula may use the scratch and the grid.
    bool is_stepping = false;
    /// A stack of the effects that the game's own effects have queued.
    game_vector<std::pair<aim, effect>> asked;
    problem_log faults;
    /// A stack of sorted lists: whom `once` has struck, for each skill now landing that is not its
    /// caster's own cast.
    buffer<detail::struck_once> struck_once;
    /// The links of the chain that is being gathered, sorted.
    buffer<detail::struck_once> linked;
    buffer<damage_bonus> bonuses;
    /// A stack of lists: the times of each skill now landing that is not its caster's own cast.
    buffer<own_hit_time> hit_times;
    /// The cast that is starting, and the one that is paying or landing a hit.
    cast_scope starting;
    cast_scope landing;
    /// The instance whose period is being given.
    period_scope period;
    /// For the trigger whose effects are being given.
    trigger_scope firing;
    /// How many lists of effects are being given, one inside another. It bounds the stack even
    /// where a context starts afresh, as a passive's does at a revival.
    std::uint8_t open_lists = 0;
    watch_list watchers;
    /// Whether nothing has happened since the watchers last tried their skills, in vain.
    bool are_watchers_settled = false;
    /// The ground that each projectile, and each move that touches, covers before it next wakes.
    lookouts lanes{distance::from_mm(6'000)};
    /// The bits of teams that none of those strikes.
    std::uint32_t spared_by_lanes = 0;
    /// When a game's own space was last stepped, and a speed that the rules have given nobody more
    /// than since then, in micrometres a second.
    instant own_space_stepped;
    std::int64_t own_top_speed = 0;
    /// How many actors are in motion.
    std::size_t movers = 0;
    rules_trace trace;
    skip_log why;

    explicit simulation(windup::content definitions)
        : content{std::move(definitions)}, actors{tables().def.resources.size()} {}

    [[nodiscard]] const detail::tables& tables() const { return tables_of(content); }
    [[nodiscard]] const skill& skill_at(std::uint32_t index) const {
        return tables().skills[index];
    }
    [[nodiscard]] const status& status_of(const status_instance& held) const {
        return tables().statuses[held.status];
    }

    /// A predicting world has no seed, and skips whatever only the server can know.
    [[nodiscard]] bool is_predicting() const { return !predicted.ids.empty(); }

    [[nodiscard]] keyed_dice dice_for(const causal_path& path) const {
        return keyed_dice{hasher{}.add(seed, path.hash).value()};
    }

    /// What keys an actor's rolls, which is its id unless it is a summon.
    [[nodiscard]] WINDUP_INLINE actor_id roll_id(const actor_record& actor) const {
        return actor.has<summon_state>() ? actors.get<summon_state>(actor).roll_id : actor.id;
    }

    /// For an actor that is in the world, or is the source of something that is.
    [[nodiscard]] actor_id roll_id(actor_id id) const {
        if (const actor_record* actor = actors.find(id)) {
            return roll_id(*actor);
        }
        const kept_side* kept = sources.find_side(id);
        return kept != nullptr && kept->roll_id ? kept->roll_id : id;
    }

    /// Which of the content's NPCs it is, or null.
    [[nodiscard]] npc_id npc_of(const actor_record& actor) const {
        const npc_id kind = actors.get<character>(actor).npc;
        return kind ? kind : actors.get<summon_state>(actor).kind;
    }

    /// Also of a summon that has left. Null for anyone else.
    [[nodiscard]] actor_id owner_of(actor_id id) const {
        const actor_record* actor = actors.find(id);
        const kept_side* kept = actor == nullptr ? sources.find_side(id) : nullptr;
        const actor_id owner = actor != nullptr  ? actors.get<summon_state>(*actor).owner
                               : kept != nullptr ? kept->owner
                                                 : actor_id{};
        return owner < id ? owner : actor_id{}; // An owner is older, so no chain of them loops.
    }

    /// Whoever is at the top of a summon's chain of owners, or else the actor itself.
    [[nodiscard]] actor_id first_owner_of(actor_id id) const {
        while (const actor_id owner = owner_of(id)) {
            id = owner;
        }
        return id;
    }

    /// Whether the first has summoned the second, directly or through other summons.
    [[nodiscard]] bool owns(actor_id owner, actor_id id) const {
        while (id && owner < id) {
            id = owner_of(id);
            if (owner && id == owner) {
                return true;
            }
        }
        return false;
    }

    /// The root for something that no cast causes, such as an act of the game. It depends on the
    /// time, on whom it is for and on `what`, and never on what is done to others.
    template <class... What>
    causal_path outside_path(actor_id actor, const What&... what) {
        const std::uint64_t key = hasher{}.add(now, roll_id(actor), what...).value();
        return causal_path{key}.branch(magnitude(this_second.add(now, key, 1)));
    }

    /// The reference lasts until the next event.
    WINDUP_INLINE event& add_event(event_kind kind, actor_id actor, const causal_path& path,
                                   actor_id other = {}) {
        const std::uint64_t ordinal = path.branch(static_cast<std::uint64_t>(kind)).hash;
        return events.add(now, actor, other, path.skill, 0, ordinal, path.cast, kind);
    }

    WINDUP_INLINE event& add_event(event_kind kind, actor_id actor, const effect_context& context) {
        event& made = add_event(kind, actor, context.path, context.source);
        made.status = context.status;
        made.provokes = context.provokes;
        return made;
    }
};

} // namespace windup::detail
