#pragma once

#include <windup/combat/damage_breakdown.hpp>
#include <windup/combat/skip.hpp>
#include <windup/detail/core/hidden.hpp>
#include <windup/sim/actor_def.hpp>
#include <windup/sim/actor_view.hpp>
#include <windup/sim/command.hpp>
#include <windup/sim/load_report.hpp>
#include <windup/sim/thing_info.hpp>
#include <windup/sim/world_def.hpp>
#include <windup/space/grid_space.hpp>

#include <optional>
#include <span>

namespace windup {

namespace detail {
struct rules_hooks;
struct space_hooks;
struct world_access;
} // namespace detail

/// All that a world does, whatever its Space and Rules. Make one as a `world` or a `basic_world`.
///
/// Commands are queued and run inside a step. Every other change happens at once, at `now()`,
/// and its events come with the next step's.
class any_world {
public:
    using actor_view = windup::actor_view;
    [[nodiscard]] instant now() const;
    [[nodiscard]] std::uint64_t seed() const;
    [[nodiscard]] const windup::content& content() const;
    void set_lateness(duration allowance);

    /// Keeps everyone's position for `look_back`, this many times, up to `limits::history`. They
    /// are `every` apart, from 1 ms to 1 s, or a step apart in a game's own space that has no
    /// `body_of`.
    void set_history(std::size_t frames, duration every = duration::from_us(50'000));

    /// Has `breakdown` answer, from now on.
    void keep_breakdowns(bool wanted = true);

    /// Has `skips` tell of this actor and its summons, from now on. It changes no result.
    void trace(actor_id id, bool wanted = true);

    /// The same for everyone. Switching it off ends every trace.
    void trace_all(bool wanted = true);
    void reserve(const capacity& room);

    /// Nothing for an unknown key.
    [[nodiscard]] std::optional<fixed> global(std::string_view key) const;
    refusal set_global(std::string_view key, fixed value);

    // Actors

    spawned spawn(const actor_def& def);

    /// Interrupts its cast, and leaves its id stale.
    refusal despawn(actor_id id);

    /// At full health, where it fell.
    refusal revive(actor_id id);

    /// Puts an actor somewhere, whatever is in the way.
    refusal place(actor_id id, position at);
    refusal set_level(actor_id id, std::int32_t level);

    /// Its summons, and the statuses that it has given itself, change sides with it. What it has
    /// launched, placed or given to others stays on the old side. While a status `converts` it,
    /// this is the team that it goes back to.
    refusal set_team(actor_id id, team_id team);
    refusal set_entity(actor_id id, std::uint64_t entity);
    /// Gives the actor a tag of its own, or takes it away. Those of its class, race and NPC stay.
    refusal set_tag(actor_id id, std::string_view tag, bool has = true);

    /// Health above the new maximum is cut to it, with no event.
    refusal set_max_health(actor_id id, std::int32_t maximum);

    /// Sets this actor's own base for an attribute.
    refusal set_attribute(actor_id id, std::string_view key, fixed base);

    /// Sets the actor's rank in a skill. At 0 it cannot use it. A passive skill takes hold at once.
    refusal teach(actor_id id, skill_id taught, std::int32_t rank = 1);

    /// Learns a skill that the actor's class or race offers at its level, as from a trainer.
    refusal train(actor_id id, skill_id taught);
    refusal gain_experience(actor_id id, std::int32_t amount);

    /// Replaces whatever is in the item's slot.
    refusal equip(actor_id id, item_id worn);
    refusal unequip(actor_id id, std::string_view slot);
    /// Of an item that has a count or charges, worn or not. It is cut to the item's `charges`.
    refusal set_count(actor_id id, item_id item, std::int32_t count);

    /// A standing past `limits::amount` is cut to it.
    refusal set_standing(actor_id id, std::string_view faction, std::int32_t standing);

    /// Gives an effect from `source`, or from nobody at level 1. With `credited`, it is that
    /// skill's: its events name it, and it has its school, and the source's rank in it and bonuses
    /// for it.
    refusal give(actor_id id, effect given, actor_id source = {}, skill_id credited = {});

    /// The same for a place, as if a cast pointed at it: for a `strike`, a `zone`, a `game_event`
    /// or anything else that needs no receiver.
    refusal give_at(position at, effect given, actor_id source = {}, skill_id credited = {});

    /// Nothing for a stale id.
    [[nodiscard]] std::optional<actor_view> find(actor_id id) const;
    [[nodiscard]] std::size_t actor_count() const;

    /// Calls `visit(actor_view)` for each actor, in order of slot.
    template <class Visit>
    void for_each_actor(Visit visit) const {
        visit_actors(visit);
    }

    /// Replaces `found` with the others alive whose edge is within range of the actor, in order of
    /// id. Those whom it cannot see are among them: ask its view's `can_see`.
    void find_near(actor_id id, distance range, std::vector<actor_id>& found);

    /// Calls `visit(thing_info)` for each projectile and zone, oldest first.
    template <class Visit>
    void for_each_thing(Visit visit) const {
        visit_things(visit);
    }

    // Commands and time

    /// Queues a command for the start of the next step. If it is refused, an event says why.
    void submit(actor_id id, const command& asked);
    /// The same, a little faster, for the commonest two.
    void submit(actor_id id, const press& asked);
    void submit(actor_id id, const move& asked);

    /// A command for a later time waits for it. A late one runs at the start of the next step, and
    /// its cast is dated back by at most the world's allowance for lateness.
    void submit(actor_id id, const command& asked, instant at);

    /// Runs the fight on, and returns what happened, in order. The events last until the next step.
    std::span<const event> step(duration length);

    /// The step includes `end`. The clock never goes back, and stops at `limits::world_age`.
    std::span<const event> step_to(instant end);

    /// Runs part of a step, so that the game can act at an exact instant. A game's own space is not
    /// stepped.
    std::span<const event> run_to(instant pause);

    /// How a `damaged`, `healed` or `absorbed` event of the last step came to its amount. Nothing
    /// for any other, or without `keep_breakdowns`.
    [[nodiscard]] std::optional<damage_breakdown> breakdown(const event& happened) const;

    /// What did not happen in the last step, to or from those who are traced. They last as long as
    /// its events.
    [[nodiscard]] std::span<const skip> skips() const;

    /// Has a game's own space move one walker up to `now()`, in the middle of a step.
    refusal catch_up(actor_id id);

    /// With no new input, nothing happens or moves before this. Nothing if nothing ever will.
    [[nodiscard]] std::optional<instant> quiet_until() const;

    // Whole states

    /// Nothing for a stale id. Commands that are still queued stay behind.
    [[nodiscard]] std::optional<actor_state> copy_actor(actor_id id) const;

    /// Adds or replaces an actor under its own id. The two worlds must share a clock.
    refusal put_actor(const actor_state& actor);

    /// Carries on under new content, matching by id. It says what that ends or sets aside.
    load_report switch_content(const windup::content& next);

protected:
    /// Either table is null for the built-in kind.
    any_world(windup::content definitions, const world_def& def,
              const detail::space_hooks* own_space, const detail::rules_hooks* own_rules);
    any_world(const any_world& other);
    any_world(any_world&& other) noexcept;
    any_world& operator=(const any_world& other);
    any_world& operator=(any_world&& other) noexcept;
    ~any_world();
    [[nodiscard]] grid_space& grid();
    [[nodiscard]] const grid_space& grid() const;
    /// Of all but the Space and the Rules.
    [[nodiscard]] hasher state_hash() const;

private:
    friend struct detail::world_access;
    void visit_actors(detail::function_ref<void(actor_view)> visit) const;
    void visit_things(detail::function_ref<void(const thing_info&)> visit) const;

    detail::hidden<detail::owned_world> state_;
};

} // namespace windup
