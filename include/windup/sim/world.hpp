#pragma once

#include <windup/content/compile.hpp>
#include <windup/fwd.hpp>
#include <windup/sim/actor_view.hpp>
#include <windup/sim/requirements.hpp>
#include <windup/sim/stepping.hpp>
#include <windup/sim/thing_view.hpp>
#include <windup/sim/transfer.hpp>
#include <windup/space/grid_space.hpp>

#if defined(WINDUP_COMPILED) || defined(WINDUP_IMPLEMENTATION)
#include <windup/sim/instances.hpp>
#endif

namespace windup {

namespace detail {
struct world_access;
}

struct world_def {
    /// The clock's first reading.
    instant start{};
    /// How far back a late command's cast may be dated, up to `limits::lateness`.
    duration lateness{};
    /// Keys every roll.
    std::uint64_t seed = 0;
};

/// How much to make room for. Whatever runs out grows, which is the only time a step allocates.
struct capacity {
    std::size_t actors = 0;
    /// Running cooldowns and groups in all. An actor that has any takes at least four.
    std::size_t cooldowns = actors * 4;
    /// Waiting for the next step, and waiting for a later time.
    std::size_t commands = actors / 8 + 64;
    std::size_t later_commands = 64;
    /// In one step. One search has room to find 256 more actors than this.
    std::size_t events = actors / 8 + 64;
    /// In all. An actor that has any takes at least four. Give some if ranks or combos are used.
    std::size_t statuses = 0;
    /// Projectiles and zones at one time.
    std::size_t things = 0;
};

/// Runs skills for the actors in a `Space`. A copy is independent, and continues identically.
///
/// Commands are queued and run inside a step. Every other change happens at once, at `now()`,
/// and its events come with the next step's.
template <class Space, class Rules>
class basic_world {
    static_assert(detail::explain_space<Space>() && detail::explain_rules<Rules>());
    using arena = detail::arena<detail::space_or_stand_in<Space>, detail::rules_or_stand_in<Rules>>;

public:
    using actor_view = basic_actor_view<arena>;

    explicit basic_world(windup::content definitions, Space where = {}, world_def def = {},
                         Rules how = {})
        : arena_{std::move(definitions), std::move(where), std::move(how)} {
        arena_.now = detail::clamped(def.start, instant{}, limits::world_age);
        arena_.seed = def.seed;
        set_lateness(def.lateness);
    }

    [[nodiscard]] instant now() const { return arena_.now; }
    [[nodiscard]] std::uint64_t seed() const { return arena_.seed; }
    [[nodiscard]] const windup::content& content() const { return arena_.content; }
    [[nodiscard]] Space& space() { return arena_.space; }
    [[nodiscard]] const Space& space() const { return arena_.space; }
    [[nodiscard]] Rules& rules() { return arena_.rules; }
    [[nodiscard]] const Rules& rules() const { return arena_.rules; }

    void set_lateness(duration allowance) {
        lateness_ = detail::clamped(allowance, duration{}, limits::lateness);
    }

    /// Keeps this many steps' positions for `look_back`, up to `limits::history`. Each step then
    /// visits every actor.
    void set_history(std::size_t steps) { arena_.history.set_depth(steps); }

    void reserve(const capacity& room) {
        arena_.actors.reserve(room.actors, room.cooldowns);
        const std::size_t with_extras = room.statuses == 0 ? 0 : room.actors;
        arena_.actors.extras.reserve(with_extras, room.statuses, room.statuses);
        arena_.fired.reserve(room.statuses == 0 ? 0 : limits::statuses_per_actor);
        arena_.things.reserve(room.things);
        arena_.contacts.reserve(room.things == 0 ? 0 : room.events);
        arena_.timers.reserve(detail::most_timers(room.actors + with_extras + room.things));
        arena_.space.reserve(room.actors);
        arena_.events.reserve(room.events);
        arena_.struck.reserve(room.events);
        arena_.candidates.reserve(room.events + 256);
        arena_.sighted.reserve(room.events + 256);
        detail::refile_watchers(arena_, room.actors / 32 + 64);
        reported_.reserve(room.events);
        commands_.prompt.reserve(room.commands + detail::commands_ahead);
        commands_.future.reserve(room.later_commands);
    }

    // Actors

    spawned spawn(const actor_def& def) { return detail::spawn(arena_, def); }

    /// Interrupts its cast, and leaves its id stale.
    refusal despawn(actor_id id) {
        return change(id, refusal::none, [&](record& actor) { detail::despawn(arena_, actor); });
    }

    /// At full health, where it fell.
    refusal revive(actor_id id) {
        const record* found = arena_.actors.find(id);
        return change(
            id, found != nullptr && found->alive() ? refusal::alive : refusal::none,
            [&](record& actor) { detail::revive(arena_, actor, arena_.next_outside_line()); });
    }

    /// Puts an actor somewhere, whatever is in the way.
    refusal place(actor_id id, position at) {
        return change(id, detail::judge_place(at), [&](record& actor) {
            arena_.space.place(id, at, now());
            detail::follow_jump(arena_, actor);
        });
    }

    refusal set_level(actor_id id, std::int32_t level) {
        return change(id, detail::judge_level(level),
                      [&](record& actor) { detail::set_level(arena_, actor, level); });
    }

    /// Health above the new maximum is cut to it, with no event.
    refusal set_max_health(actor_id id, std::int32_t maximum) {
        return change(id, detail::judge_health(maximum),
                      [&](record& actor) { detail::set_max_health(arena_, actor, maximum); });
    }

    /// Sets this actor's own base for an attribute.
    refusal set_attribute(actor_id id, std::string_view key, fixed base) {
        const std::uint32_t index = arena_.tables().names.template find<attribute_name>(key);
        return change(id, detail::judge_base(index, base),
                      [&](record& actor) { detail::set_base(arena_, actor, index, base); });
    }

    /// Sets the actor's rank in a skill. At 0 it cannot use it. A passive skill takes hold at once.
    refusal teach(actor_id id, skill_id taught, std::int32_t rank = 1) {
        record* actor = arena_.actors.find(id);
        return actor == nullptr ? refusal::unknown_actor
                                : detail::teach(arena_, *actor, taught, rank);
    }

    /// Learns a skill that the actor's class or race offers at its level, as from a trainer.
    refusal train(actor_id id, skill_id taught) {
        record* actor = arena_.actors.find(id);
        return actor == nullptr ? refusal::unknown_actor : detail::train(arena_, *actor, taught);
    }

    refusal gain_experience(actor_id id, std::int32_t amount) {
        return change(
            id, amount < 0 || amount > limits::amount ? refusal::bad_amount : refusal::none,
            [&](record& actor) {
                detail::gain_experience(arena_, actor, amount, {}, arena_.next_outside_line());
            });
    }

    /// Replaces whatever is in the item's slot.
    refusal equip(actor_id id, item_id worn) {
        const item_def* item = content().find(worn);
        return change(id, item == nullptr ? refusal::unknown_item : refusal::none,
                      [&](record& actor) { detail::equip(arena_, actor, item->slot, item); });
    }

    refusal unequip(actor_id id, std::string_view slot) {
        return change(id, refusal::none,
                      [&](record& actor) { detail::equip(arena_, actor, slot, nullptr); });
    }

    /// A standing past `limits::amount` is cut to it.
    refusal set_standing(actor_id id, std::string_view faction, std::int32_t standing) {
        const std::uint32_t index = arena_.tables().names.template find<faction_def>(faction);
        return change(id, index == detail::no_index ? refusal::unknown_faction : refusal::none,
                      [&](record& actor) { detail::set_standing(arena_, actor, index, standing); });
    }

    /// Gives an effect from `source`, or from nobody at level 1.
    refusal give(actor_id id, effect given, actor_id source = {}) {
        return change(
            id, detail::admit(arena_, given) ? refusal::none : refusal::bad_effect,
            [&](record& actor) { detail::give_from_outside(arena_, actor, given, source); });
    }

    /// Nothing for a stale id.
    [[nodiscard]] std::optional<actor_view> find(actor_id id) const {
        const record* actor = arena_.actors.find(id);
        return actor == nullptr ? std::nullopt : std::optional{actor_view{arena_, *actor}};
    }

    [[nodiscard]] std::size_t actor_count() const { return arena_.actors.size(); }

    /// Calls `visit(actor_view)` for each actor, in order of slot.
    template <class Visit>
    void for_each_actor(Visit visit) const {
        for (std::size_t slot = 0; slot < arena_.actors.slots().size(); ++slot) {
            if (const record& actor = arena_.actors.slots()[slot]; actor.id) {
                visit(actor_view{arena_, actor});
            }
        }
    }

    /// Replaces `found` with the others alive whose edge is within range of the actor, in order of
    /// id. Those whom it cannot see are among them: ask its view's `can_see`.
    void find_near(actor_id id, distance range, std::vector<actor_id>& found) {
        found.clear();
        if (arena_.actors.find(id) != nullptr) {
            const detail::lookout around{
                side::enemies, {}, arena_.space.position_of(id), detail::most(range, distance{})};
            for (const detail::sighting& each : detail::those_near(arena_, around)) {
                found.push_back(each.who->id);
            }
        }
        std::erase(found, id);
        detail::sort_range(found.data(), found.data() + found.size());
        found.erase(std::unique(found.begin(), found.end()), found.end());
    }

    /// Calls `visit(thing_info)` for each projectile and zone, oldest first.
    template <class Visit>
    void for_each_thing(Visit visit) const {
        for (const detail::thing& each : arena_.things.all()) {
            if (const std::optional<thing_info> info = detail::info_of(each, now())) {
                visit(*info);
            }
        }
    }

    // Commands and time

    /// Queues a command for the start of the next step. If it is refused, an event says why.
    template <std::convertible_to<command> Command>
    WINDUP_INLINE void submit(actor_id id, const Command& asked) {
        if (is_addressed(id)) {
            ::new (commands_.prompt.extend()) detail::packed_command{detail::pack(id, asked, {})};
        } else {
            submit(id, asked, now());
        }
    }

    /// A command for a later time waits for it. A late one runs at the start of the next step, and
    /// its cast is dated back by at most the world's allowance for lateness.
    void submit(actor_id id, command asked, instant at) {
        const instant dated = detail::clamped(at, now() - lateness_, now());
        const detail::packed_command packed = detail::pack(id, asked, now() - dated);
        if (at < instant{} || at > limits::world_age) {
            detail::refuse_nonsense(arena_, id, packed.named_skill(), refusal::bad_time);
        } else if (!is_addressed(id)) {
            detail::refuse_nonsense(arena_, id, packed.named_skill(), refusal::unknown_actor);
        } else if (at <= now()) {
            commands_.prompt.add(packed);
        } else {
            commands_.future.add(at, packed);
        }
    }

    /// Runs the fight on, and returns what happened, in order. The events last until the next step.
    std::span<const event> step(duration length) {
        return step_to(now() + detail::least(length, limits::world_age - now()));
    }

    /// The step includes `end`. The clock never goes back, and stops at `limits::world_age`.
    std::span<const event> step_to(instant end) {
        run(end);
        detail::end_step(arena_);
        return report();
    }

    /// Runs part of a step, so that the game can act at an exact instant. Walkers are not moved.
    std::span<const event> run_to(instant pause) {
        run(pause);
        return report();
    }

    /// Moves one walker up to `now()`, for reading its position in the middle of a step.
    refusal catch_up(actor_id id) {
        return change(id, refusal::none,
                      [&](record& /*actor*/) { arena_.space.catch_up(id, now()); });
    }

    /// With no new input, nothing happens or moves before this. Nothing if nothing ever will.
    [[nodiscard]] std::optional<instant> quiet_until() const {
        const instant first = arena_.movers != 0 ? now()
                                                 : detail::least(arena_.timers.none_before(),
                                                                 commands_.first_due(now()));
        return first == detail::never ? std::nullopt : std::optional{detail::most(first, now())};
    }

    // Whole states

    /// Equal for two worlds that will continue identically, on any machine.
    [[nodiscard]] std::uint64_t checksum() const requires
        requires(const Space& where, hasher& sum) {
        where.hash_into(sum);
    }
    {
        hasher sum;
        sum.add(content().hash(), now(), lateness_, arena_.seed, arena_.outside_acts, arena_.actors,
                arena_.things, arena_.history, arena_.space, commands_);
        if constexpr (requires { arena_.rules.hash_into(sum); }) {
            sum.add(arena_.rules);
        }
        return sum.value();
    }

    /// Nothing for a stale id. Commands that are still queued stay behind.
    [[nodiscard]] std::optional<actor_state> copy_actor(actor_id id) const {
        const record* actor = arena_.actors.find(id);
        return actor == nullptr ? std::nullopt : std::optional{detail::copy_actor(arena_, *actor)};
    }

    /// Adds or replaces an actor under its own id. The two worlds must share a clock.
    refusal put_actor(actor_state state) { return detail::put_actor(arena_, std::move(state)); }

    /// Carries on under new content, matching by id. A cast of a removed skill is interrupted.
    void switch_content(const windup::content& next) { detail::switch_content(arena_, next); }

private:
    friend struct detail::world_access;

    using record = detail::actor_record;

    template <class Change>
    refusal change(actor_id id, refusal objection, Change make) {
        record* actor = arena_.actors.find(id);
        if (actor == nullptr) {
            return refusal::unknown_actor;
        }
        if (objection == refusal::none) {
            make(*actor);
        }
        return objection;
    }

    /// Whether the id could name an actor. Whether it does is checked when the command runs.
    [[nodiscard]] bool is_addressed(actor_id id) const {
        return id && id.slot() < arena_.actors.slots().size();
    }

    void run(instant until) {
        detail::run_until(arena_, commands_, detail::clamped(until, now(), limits::world_age));
    }

    /// Two buffers, so that the game can change the world while it reads a step's events.
    std::span<const event> report() {
        reported_.swap(arena_.events);
        arena_.events.clear();
        return {reported_.begin(), reported_.end()};
    }

    arena arena_;
    detail::command_queue commands_;
    duration lateness_;
    detail::buffer<event> reported_;
};

} // namespace windup
