#pragma once

#include <windup/net/mirror.hpp>
#include <windup/net/owner_state.hpp>
#include <windup/net/viewer.hpp>
#include <windup/save/actor_restoring.hpp>
#include <windup/sim/world_access.hpp>

namespace windup::detail {

/// A client's own world. Its actors run by the server's rules and on the server's steps. Everyone
/// else is a stand-in, who is there to be aimed at and to whom nothing happens.
template <class Rules>
class predictor {
public:
    using world_type = basic_world<grid_space, Rules>;

    /// How far it runs on from a state, which bounds the cost of a replay.
    static constexpr duration horizon = 10_s;

    predictor(const content& definitions, terrain ground, Rules how)
        : world_{definitions, std::move(ground), {}, std::move(how)} {}

    [[nodiscard]] const world_type& world() const { return world_; }
    [[nodiscard]] world_type& world() { return world_; }
    [[nodiscard]] const auto& arena() const { return world_access::arena(world_); }
    [[nodiscard]] std::span<const actor_id> owned() const { return arena().predicted; }
    [[nodiscard]] bool owns(actor_id id) const {
        return std::count(owned().begin(), owned().end(), id) != 0;
    }

    /// Where one of its actors is at this very instant.
    [[nodiscard]] position position_of(actor_id id) const {
        return world_.space().body_of(id, world_.now()).at;
    }

    [[nodiscard]] duration lag_of(actor_id id) const {
        return arena().actors.extras.lag(*arena().actors.find(id));
    }

    /// Goes back to a state. The cost follows the number of actors in view, and not the server's.
    void restart(const owner_state& state, const mirror<actor_replica>& others) {
        auto& ours = world_access::arena(world_);
        for (std::vector<actor_id>* ids : {&ours.predicted, &stand_ins_}) {
            for (const actor_id id : std::exchange(*ids, {})) {
                ours.space.remove(id);
                withdraw(ours, ours.actors[id]);
            }
        }
        ours.timers.clear();
        ours.events.clear();
        ours.now = state.at;
        ours.space.end_step(state.at);
        world_.set_lateness(state.allowance);
        tick_ = state.tick;
        step_end_ = state.at + tick_;
        limit_ = least(state.at + horizon, limits::world_age);
        restore_actors(ours, state.actors);
        for (const actor_image& each : state.actors) {
            ours.predicted.push_back(each.loose.record.id);
        }
        // The newest first, in case one who has not been reported gone had the same slot.
        for (auto next = others.tracks().rbegin(); next != others.tracks().rend(); ++next) {
            const actor_id id = next->first;
            if (!next->second.gone &&
                (id.slot() >= ours.actors.slots().size() || !ours.actors[id].id)) {
                add_stand_in(id, next->second.samples.back().replica);
            }
        }
        place_others(others, state.actors.empty() ? actor_id{} : owned().front());
    }

    /// Adds the predictable events of its own actors to `guessed`.
    void advance(instant until, const mirror<actor_replica>& others, std::vector<event>& guessed) {
        // A step that ends just now stays open, since the server runs a command of this instant in
        // it.
        for (until = least(until, limit_); step_end_ < until; step_end_ += tick_) {
            keep(world_.run_to(step_end_), guessed);
            place_others(others, owned().empty() ? actor_id{} : owned().front());
            keep(world_.step_to(step_end_), guessed);
        }
        keep(world_.run_to(until), guessed);
    }

    void run(const order& due, const mirror<actor_replica>& others, std::vector<event>& guessed) {
        if (!owns(due.actor) || due.at > limit_) {
            return;
        }
        advance(due.at, others, guessed);
        if (!std::holds_alternative<move>(due.asked)) {
            place_others(others, due.actor);
        }
        world_.submit(due.actor, due.asked, due.at);
        keep(world_.run_to(world_.now()), guessed);
    }

private:
    void keep(std::span<const event> happened, std::vector<event>& guessed) const {
        std::copy_if(
            happened.begin(), happened.end(), std::back_inserter(guessed),
            [&](const event& each) { return owns(each.actor) && is_predictable(each.kind); });
    }

    void add_stand_in(actor_id id, const actor_replica& replica) {
        auto& ours = world_access::arena(world_);
        const actor_look& look = replica.look;
        actor_record& actor = ours.actors.add(id);
        actor.team = look.team;
        actor.level = look.level;
        actor.radius = look.radius;
        const std::vector<faction_def>& factions = ours.tables().def.factions;
        for (std::uint32_t i = 0; look.faction != 0 && i < factions.size(); ++i) {
            if (number_for(factions[i].key) == look.faction) {
                ours.actors.extras_for(actor).who.faction = i;
            }
        }
        for (const seen_status& held : replica.statuses) {
            if (const std::uint32_t index = ours.tables().index_of(held.id); index != no_index) {
                ours.actors.extras_for(actor);
                ours.actors.extras.add_status(actor, index).stacks = held.stacks;
            }
        }
        if (actor.has_extras) {
            derive_summary(ours, actor);
        }
        actor.max_health = look.max_health;
        actor.health = least(replica.life.health, look.max_health);
        ours.teams.add(actor.team);
        ours.space.add(id, {replica.course.from, actor.radius, actor.team}, ours.now);
        stand_ins_.push_back(id);
    }

    /// Puts them where the server will look for them when it judges that actor's aim.
    void place_others(const mirror<actor_replica>& others, actor_id viewer_id) {
        const instant seen = world_.now() - (viewer_id ? lag_of(viewer_id) : duration{});
        for (const actor_id id : stand_ins_) {
            if (const auto* track = others.find(id)) {
                world_.space().place(id, track->position_at(seen, tick_), world_.now());
            }
        }
    }

    world_type world_;
    std::vector<actor_id> stand_ins_;
    duration tick_ = 1_s;
    instant step_end_;
    instant limit_;
};

} // namespace windup::detail
