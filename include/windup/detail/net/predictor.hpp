#pragma once

#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/net/command_datagram.hpp>
#include <windup/detail/net/event_kinds.hpp>
#include <windup/detail/net/owner_state.hpp>
#include <windup/detail/net/stand_ins.hpp>
#include <windup/detail/save/actor_image.hpp>

namespace windup::detail {

/// Runs a client's own world. Its actors run by the server's rules and on the server's steps.
class predictor {
public:
    /// How far it runs on from a state, which bounds the cost of a replay.
    static constexpr duration horizon = 10_s;

    [[nodiscard]] static duration lag_of(const simulation& sim, actor_id id) {
        return sim.actors.get<aim_lag>(sim.actors[id]).behind;
    }

    /// For a new session or new content.
    void outdate() { stand_ins_.outdate(); }

    /// Goes back to a state. The cost follows the number of actors in view, and not the server's.
    void restart(world_state& sim, const owner_state& state, const mirror<actor_replica>& others) {
        const owned_actors owned = state.owned();
        for (const actor_id id : std::exchange(sim.predicted.ids, {})) {
            unregister_actor(sim, sim.actors[id]);
            if (!owned.has(id) || sim.own_space == nullptr) {
                bodies_.drop(sim, id);
            }
        }
        stand_ins_.remove_outdated(sim, others, owned, bodies_);
        sim.timers.clear();
        sim.events.clear();
        sim.this_second.until = {};
        sim.sources.values.clear();
        for (const remembered_value& each : state.values) {
            put_value(sim.sources.values, each);
        }
        sim.now = state.at;
        sim.lateness = state.allowance;
        tick_ = state.tick;
        step_end_ = state.at + tick_;
        limit_ = least(state.at + horizon, limits::world_age);
        renewals_ = state.renewals;

        reset_clock(sim);
        for (std::size_t i = 0; i < state.actors.size(); ++i) {
            const actor_image& each = state.actors[i];
            bodies_.put(sim, each.id(), restore_record(sim, each));
            sim.actors[each.id()].jumps = state.jumps[i];
        }
        stand_ins_.add_missing(sim, others, bodies_);
        register_restored(sim, state.actors);
        sim.predicted = owned;
    }

    /// Leaves the others at most a step from where they should be, for whoever reads the world.
    void settle(world_state& sim, const mirror<actor_replica>& others) {
        const instant seen = seen_by(sim, sim.predicted.first(), sim.now);
        if (stand_ins_.placed() > seen || stand_ins_.placed() + tick_ <= seen) {
            stand_ins_.place(sim, others, seen, tick_);
        }
    }

    /// Adds the predictable events of its own actors to `predicted`.
    void advance(world_state& sim, instant until, const mirror<actor_replica>& others,
                 std::vector<event>& predicted) {
        // A step that ends just now stays open, since the server runs a command of this instant in
        // it.
        for (until = least(until, limit_); step_end_ < until; step_end_ += tick_) {
            run_among(sim, step_end_, others, predicted);
            if (moves_in_steps(sim)) {
                place_others(sim, others, sim.predicted.first(), sim.now);
            }
            end_step(sim);
        }
        run_among(sim, until, others, predicted);
    }

    void run(world_state& sim, const order& due, const mirror<actor_replica>& others,
             std::vector<event>& predicted) {
        if (!sim.predicted.has(due.actor) || due.at > limit_ ||
            (std::holds_alternative<press>(due.asked) && is_stale(due.at, sim.now, sim.lateness))) {
            return;
        }
        advance(sim, due.at, others, predicted);
        if (!std::holds_alternative<move>(due.asked)) {
            place_others(sim, others, due.actor, sim.now);
        }
        submit(sim, due.actor, due.asked, due.at);
        run_to(sim, sim.now, predicted);
    }

private:
    /// Before each instant at which something may happen, it puts the others where they then are.
    void run_among(world_state& sim, instant until, const mirror<actor_replica>& others,
                   std::vector<event>& predicted) {
        for (instant next = most(next_due(sim), sim.now); next <= until;
             next = most(next_due(sim), sim.now + duration::from_us(1))) {
            place_others(sim, others, sim.predicted.first(), next);
            run_to(sim, next, predicted);
        }
        run_to(sim, until, predicted);
    }

    void run_to(world_state& sim, instant until, std::vector<event>& predicted) const {
        renew_statuses(sim, until);
        run_until(sim, until);
        for (const event& each : report_events(sim)) {
            if (sim.predicted.has(each.actor) && is_predictable(each.kind)) {
                predicted.push_back(each);
            }
        }
    }

    /// Takes it that a status which is being applied again and again goes on being so.
    void renew_statuses(simulation& sim, instant until) const {
        for (const renewal& each : renewals_) {
            const actor_record* actor = sim.actors.find(each.actor);
            auto* held =
                actor == nullptr ? nullptr : sim.actors.entry<status_instance>(*actor, each.serial);
            if (held == nullptr || held->broken || until < each.applied) {
                continue;
            }
            const instant latest =
                until - duration::from_us((until - each.applied).us() % each.every.us());
            if (latest + each.length > held->ends) {
                held->ends = latest + each.length;
                reschedule_statuses(sim, *actor);
            }
        }
    }

    static instant seen_by(const simulation& sim, actor_id viewer_id, instant at) {
        return at - (viewer_id ? lag_of(sim, viewer_id) : duration{});
    }

    /// Puts them where the server will look for them when it validates that actor's aim at that
    /// instant.
    void place_others(simulation& sim, const mirror<actor_replica>& others, actor_id viewer_id,
                      instant at) {
        stand_ins_.place(sim, others, seen_by(sim, viewer_id, at), tick_);
    }

    client_bodies bodies_;
    stand_ins stand_ins_;
    std::vector<renewal> renewals_;
    duration tick_ = 1_s;
    instant step_end_;
    instant limit_;
};

} // namespace windup::detail
