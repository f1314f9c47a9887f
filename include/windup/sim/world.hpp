#pragma once

#include <windup/combat/effects/effects.hpp>
#include <windup/combat/progression/progression.hpp>
#include <windup/content/compile.hpp>
#include <windup/content/outside_effects.hpp>
#include <windup/fwd.hpp>
#include <windup/sim/actor_view.hpp>
#include <windup/sim/game_binding.hpp>
#include <windup/sim/operations.hpp>
#include <windup/sim/requirements.hpp>

#if !defined(WINDUP_COMPILED) || defined(WINDUP_IMPLEMENTATION)
#include <windup/sim/definitions.hpp>
#endif

namespace windup {

namespace detail {
struct world_access;
}

/// Runs skills for the actors in a `Space`. A copy is independent, and continues identically.
///
/// Commands are queued and run inside a step. Every other change happens at once, at `now()`,
/// and its events come with the next step's.
template <class Space, class Rules>
class basic_world {
    static_assert(detail::explain_space<Space>() && detail::explain_rules<Rules>());
    using state =
        detail::bound_state<detail::space_or_stand_in<Space>, detail::rules_or_stand_in<Rules>>;

public:
    using actor_view = basic_actor_view<state>;

    explicit basic_world(windup::content definitions, Space where = {}, world_def def = {},
                         Rules how = {})
        : state_{std::move(definitions), std::move(where), std::move(how)} {
        state_.now = detail::clamped(def.start, instant{}, limits::world_age);
        state_.seed = def.seed.value_or(0);
        state_.is_seeded = def.seed.has_value();
        set_lateness(def.lateness);
        if (state_.own_space != nullptr) {
            state_.own_space->reset_clock(state_);
        }
    }

    [[nodiscard]] instant now() const { return state_.now; }
    [[nodiscard]] std::uint64_t seed() const { return state_.seed; }
    [[nodiscard]] const windup::content& content() const { return state_.content; }
    [[nodiscard]] Space& space() { return state_.space(); }
    [[nodiscard]] const Space& space() const { return state_.space(); }
    [[nodiscard]] Rules& rules() { return state_.rules(); }
    [[nodiscard]] const Rules& rules() const { return state_.rules(); }

    void set_lateness(duration allowance) {
        state_.lateness = detail::clamped(allowance, duration{}, limits::lateness);
    }

    /// Keeps this many steps' positions for `look_back`, up to `limits::history`. Each step then
    /// visits every actor.
    void set_history(std::size_t steps) { state_.history.set_depth(steps); }

    /// Has `breakdown` answer, from now on.
    void keep_breakdowns(bool wanted = true) { state_.keeps_breakdowns = wanted; }

    void reserve(const capacity& room) {
        detail::reserve_room(state_, room);
        state_.space().reserve(room.actors);
    }

    // Actors

    spawned spawn(const actor_def& def) { return detail::spawn(state_, def); }

    /// Interrupts its cast, and leaves its id stale.
    refusal despawn(actor_id id) {
        return change(id, refusal::none, [&](record& actor) { detail::despawn(state_, actor); });
    }

    /// At full health, where it fell.
    refusal revive(actor_id id) {
        const record* found = state_.actors.find(id);
        return change(id, found != nullptr && found->alive() ? refusal::alive : refusal::none,
                      [&](record& actor) { detail::revive_actor(state_, actor); });
    }

    /// Puts an actor somewhere, whatever is in the way.
    refusal place(actor_id id, position at) {
        return change(id, detail::validate_place(at),
                      [&](record& actor) { detail::place_actor(state_, actor, at); });
    }

    refusal set_level(actor_id id, std::int32_t level) {
        return change(id, detail::validate_level(level),
                      [&](record& actor) { detail::set_level(state_, actor, level); });
    }

    /// Its summons, and the statuses that it has given itself, change sides with it. What it has
    /// launched, placed or given to others stays on the old side.
    refusal set_team(actor_id id, team_id team) {
        return change(id, refusal::none,
                      [&](record& actor) { detail::set_team(state_, actor, team); });
    }

    refusal set_entity(actor_id id, std::uint64_t entity) {
        return change(id, refusal::none, [&](record& actor) {
            state_.actors.template edit<detail::character>(actor).entity = entity;
        });
    }

    /// Health above the new maximum is cut to it, with no event.
    refusal set_max_health(actor_id id, std::int32_t maximum) {
        return change(id, detail::validate_health(maximum),
                      [&](record& actor) { detail::set_max_health(state_, actor, maximum); });
    }

    /// Sets this actor's own base for an attribute.
    refusal set_attribute(actor_id id, std::string_view key, fixed base) {
        const std::uint32_t index = state_.tables().names.template find<attribute_name>(key);
        return change(id, detail::validate_base(index, base),
                      [&](record& actor) { detail::set_base(state_, actor, index, base); });
    }

    /// Sets the actor's rank in a skill. At 0 it cannot use it. A passive skill takes hold at once.
    refusal teach(actor_id id, skill_id taught, std::int32_t rank = 1) {
        record* actor = state_.actors.find(id);
        return actor == nullptr ? refusal::unknown_actor
                                : detail::teach(state_, *actor, taught, rank);
    }

    /// Learns a skill that the actor's class or race offers at its level, as from a trainer.
    refusal train(actor_id id, skill_id taught) {
        record* actor = state_.actors.find(id);
        return actor == nullptr ? refusal::unknown_actor : detail::train(state_, *actor, taught);
    }

    refusal gain_experience(actor_id id, std::int32_t amount) {
        return change(
            id, amount < 0 || amount > limits::amount ? refusal::bad_amount : refusal::none,
            [&](record& actor) {
                detail::gain_experience(state_, actor, amount, {},
                                        state_.outside_path(id, event_kind::gained_experience));
            });
    }

    /// Replaces whatever is in the item's slot.
    refusal equip(actor_id id, item_id worn) {
        const item_def* item = content().find(worn);
        return change(id, item == nullptr ? refusal::unknown_item : refusal::none,
                      [&](record& actor) { detail::equip(state_, actor, item->slot, item); });
    }

    refusal unequip(actor_id id, std::string_view slot) {
        return change(id, refusal::none,
                      [&](record& actor) { detail::equip(state_, actor, slot, nullptr); });
    }

    /// A standing past `limits::amount` is cut to it.
    refusal set_standing(actor_id id, std::string_view faction, std::int32_t standing) {
        const std::uint32_t index = state_.tables().names.template find<faction_def>(faction);
        return change(id, index == detail::no_index ? refusal::unknown_faction : refusal::none,
                      [&](record& actor) { detail::set_standing(state_, actor, index, standing); });
    }

    /// Gives an effect from `source`, or from nobody at level 1. With `credited`, it is that
    /// skill's: its events name it, and it has its school, and the source's rank in it and bonuses
    /// for it.
    refusal give(actor_id id, effect given, actor_id source = {}, skill_id credited = {}) {
        return state_.actors.find(id) == nullptr ? refusal::unknown_actor
                                                 : give_to(id, given, source, credited);
    }

    /// The same for a place, as if a cast pointed at it: for a `strike`, a `zone`, a `game_event`
    /// or anything else that needs no receiver.
    refusal give_at(position at, effect given, actor_id source = {}, skill_id credited = {}) {
        return at.in_world() ? give_to(at, given, source, credited) : refusal::out_of_world;
    }

    /// Nothing for a stale id.
    [[nodiscard]] std::optional<actor_view> find(actor_id id) const {
        const record* actor = state_.actors.find(id);
        return actor == nullptr ? std::nullopt : std::optional{actor_view{state_, *actor}};
    }

    [[nodiscard]] std::size_t actor_count() const { return state_.actors.size(); }

    /// Calls `visit(actor_view)` for each actor, in order of slot.
    template <class Visit>
    void for_each_actor(Visit visit) const {
        for (std::size_t slot = 0; slot < state_.actors.records().size(); ++slot) {
            if (const record& actor = state_.actors.records()[slot]; actor.id) {
                visit(actor_view{state_, actor});
            }
        }
    }

    /// Replaces `found` with the others alive whose edge is within range of the actor, in order of
    /// id. Those whom it cannot see are among them: ask its view's `can_see`.
    void find_near(actor_id id, distance range, std::vector<actor_id>& found) {
        detail::find_near(state_, id, range, found);
    }

    /// Calls `visit(thing_info)` for each projectile and zone, oldest first.
    template <class Visit>
    void for_each_thing(Visit visit) const {
        for (const detail::lasting_effect& each : state_.lasting.all()) {
            if (const std::optional<thing_info> info = detail::info_of(each, now())) {
                visit(*info);
            }
        }
    }

    // Commands and time

    /// Queues a command for the start of the next step. If it is refused, an event says why.
    template <std::convertible_to<command> Command>
    WINDUP_INLINE void submit(actor_id id, const Command& asked) {
        if (state_.is_addressed(id)) {
            ::new (state_.commands.prompt.extend())
                detail::packed_command{detail::pack(id, asked, {})};
        } else {
            submit(id, asked, now());
        }
    }

    /// A command for a later time waits for it. A late one runs at the start of the next step, and
    /// its cast is dated back by at most the world's allowance for lateness.
    void submit(actor_id id, command asked, instant at) { detail::submit(state_, id, asked, at); }

    /// Runs the fight on, and returns what happened, in order. The events last until the next step.
    std::span<const event> step(duration length) {
        return step_to(now() + detail::least(length, limits::world_age - now()));
    }

    /// The step includes `end`. The clock never goes back, and stops at `limits::world_age`.
    std::span<const event> step_to(instant end) {
        state_.actors.views.advance();
        detail::run_until(state_, end);
        detail::end_step(state_);
        return detail::report_events(state_);
    }

    /// Runs part of a step, so that the game can act at an exact instant. Walkers are not moved.
    std::span<const event> run_to(instant pause) {
        state_.actors.views.advance();
        detail::run_until(state_, pause);
        return detail::report_events(state_);
    }

    /// How a `damaged`, `healed` or `absorbed` event of the last step came to its amount. Nothing
    /// for any other, or without `keep_breakdowns`.
    [[nodiscard]] std::optional<damage_breakdown> breakdown(const event& happened) const {
        return detail::breakdown_of(state_, happened);
    }

    /// Moves one walker up to `now()`, for reading its position in the middle of a step.
    refusal catch_up(actor_id id) {
        return change(id, refusal::none, [&](record& /*actor*/) { detail::catch_up(state_, id); });
    }

    /// With no new input, nothing happens or moves before this. Nothing if nothing ever will.
    [[nodiscard]] std::optional<instant> quiet_until() const { return detail::quiet_until(state_); }

    // Whole states

    /// Equal for two worlds that will continue identically, on any machine.
    [[nodiscard]] std::uint64_t checksum() const requires
        requires(const Space& where, hasher& sum) {
        where.hash_into(sum);
    }
    {
        hasher sum = detail::checksum_of(state_);
        sum.add(space());
        if constexpr (requires { rules().hash_into(sum); }) {
            sum.add(rules());
        }
        return sum.value();
    }

    /// Nothing for a stale id. Commands that are still queued stay behind.
    [[nodiscard]] std::optional<actor_state> copy_actor(actor_id id) const {
        const record* actor = state_.actors.find(id);
        return actor == nullptr ? std::nullopt : std::optional{detail::copy_actor(state_, *actor)};
    }

    /// Adds or replaces an actor under its own id. The two worlds must share a clock.
    refusal put_actor(actor_state actor) { return detail::put_actor(state_, std::move(actor)); }

    /// Carries on under new content, matching by id. It says what that ends or sets aside.
    load_report switch_content(const windup::content& next) {
        return detail::switch_content(state_, next);
    }

private:
    friend struct detail::world_access;

    using record = detail::actor_record;

    template <class Change>
    refusal change(actor_id id, refusal objection, Change make) {
        record* actor = state_.actors.find(id);
        if (actor == nullptr) {
            return refusal::unknown_actor;
        }
        if (objection == refusal::none) {
            make(*actor);
        }
        return objection;
    }

    refusal give_to(aim to, effect& given, actor_id source, skill_id credited) {
        const skill* used = content().find(credited);
        if (credited && used == nullptr) {
            return refusal::unknown_skill;
        }
        if (!detail::validate_effect(state_.tables(), state_.faults, given,
                                     detail::formula_setting::unchanged)) {
            return refusal::bad_effect;
        }
        detail::apply_from_outside(state_, to, given, source, used);
        return refusal::none;
    }

    state state_;
};

} // namespace windup
