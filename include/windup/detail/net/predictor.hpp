#pragma once

#include <windup/detail/net/client_bodies.hpp>
#include <windup/detail/net/mirror.hpp>
#include <windup/detail/net/owner_state.hpp>
#include <windup/detail/net/viewer.hpp>
#include <windup/detail/save/actor_image.hpp>

namespace windup::detail {

/// Runs a client's own world. Its actors run by the server's rules and on the server's steps.
/// Everyone else is a stand-in, who is there to be aimed at and to whom nothing happens.
class predictor {
public:
    /// How far it runs on from a state, which bounds the cost of a replay.
    static constexpr duration horizon = 10_s;

    [[nodiscard]] static duration lag_of(const simulation& sim, actor_id id) {
        return sim.actors.get<aim_lag>(sim.actors[id]).behind;
    }

    /// Goes back to a state. The cost follows the number of actors in view, and not the server's.
    void restart(world_state& sim, const owner_state& state, const mirror<actor_replica>& others) {
        for (std::vector<actor_id>* ids : {&sim.predicted.ids, &stand_ins_}) {
            for (const actor_id id : std::exchange(*ids, {})) {
                unregister_actor(sim, sim.actors[id]);
            }
        }
        sim.timers.clear();
        sim.events.clear();
        sim.this_second.until = {};
        set_clock(sim, state.at);
        sim.lateness = state.allowance;
        tick_ = state.tick;
        step_end_ = state.at + tick_;
        limit_ = least(state.at + horizon, limits::world_age);
        renewals_ = state.renewals;

        std::vector<client_bodies::entry> bodies;
        for (const actor_image& each : state.actors) {
            bodies.push_back({each.id(), restore_record(sim, each)});
        }
        // The newest first, in case one who has not been reported gone had the same slot.
        for (auto next = others.tracks().rbegin(); next != others.tracks().rend(); ++next) {
            const actor_id id = next->first;
            if (!next->second.gone &&
                (id.slot() >= sim.actors.records().size() || !sim.actors[id].id)) {
                bodies.push_back({id, add_stand_in(sim, id, next->second.samples.back().replica)});
            }
        }
        bodies_.reset(sim, std::move(bodies));
        register_restored(sim, state.actors);
        sim.predicted = state.owned();
        place_others(sim, others, sim.predicted.first(), sim.now);
    }

    /// Adds the predictable events of its own actors to `predicted`.
    void advance(world_state& sim, instant until, const mirror<actor_replica>& others,
                 std::vector<event>& predicted) {
        // A step that ends just now stays open, since the server runs a command of this instant in
        // it.
        for (until = least(until, limit_); step_end_ < until; step_end_ += tick_) {
            run_among(sim, step_end_, others, predicted);
            place_others(sim, others, sim.predicted.first(), sim.now);
            end_step(sim);
        }
        run_among(sim, until, others, predicted);
    }

    void run(world_state& sim, const order& due, const mirror<actor_replica>& others,
             std::vector<event>& predicted) {
        if (!sim.predicted.has(due.actor) || due.at > limit_) {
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
                   std::vector<event>& predicted) const {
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

    body add_stand_in(simulation& sim, actor_id id, const actor_replica& replica) {
        const actor_look& look = replica.look;
        actor_record& actor = sim.actors.add(id);
        actor.team = look.team;
        actor.level = look.level;
        actor.radius = look.radius;
        if (look.entity != 0) {
            sim.actors.edit<character>(actor).entity = look.entity;
        }
        const std::vector<faction_def>& factions = sim.tables().def.factions;
        for (std::uint32_t i = 0; look.faction != 0 && i < factions.size(); ++i) {
            if (number_for(factions[i].key) == look.faction) {
                sim.actors.edit<character>(actor).faction = i;
            }
        }
        for (const seen_status& held : replica.statuses) {
            if (const std::uint32_t index = sim.tables().index_of(held.id); index != no_index) {
                add_instance(sim, actor, index).stacks = held.stacks;
            }
        }
        derive_summary(sim, actor);
        actor.max_health = actor.base_max_health = look.max_health;
        actor.health = least(replica.life.health, look.max_health);
        sim.teams.add(actor.team);
        stand_ins_.push_back(id);
        return body_at(sim, actor, {.at = replica.course.from, .is_stand_in = true});
    }

    /// Puts them where the server will look for them when it validates that actor's aim at that
    /// instant.
    void place_others(simulation& sim, const mirror<actor_replica>& others, actor_id viewer_id,
                      instant at) const {
        const instant seen = at - (viewer_id ? lag_of(sim, viewer_id) : duration{});
        for (const actor_id id : stand_ins_) {
            if (const auto* track = others.find(id)) {
                place_body(sim, id, track->position_at(seen, tick_));
            }
        }
    }

    client_bodies bodies_;
    std::vector<actor_id> stand_ins_;
    std::vector<renewal> renewals_;
    duration tick_ = 1_s;
    instant step_end_;
    instant limit_;
};

} // namespace windup::detail
