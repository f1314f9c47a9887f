#pragma once

#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/npc/hooks.hpp>
#include <windup/detail/sim/world_access.hpp>
#include <windup/npc/any_director.hpp>

#include <algorithm>
#include <memory>

namespace windup::detail {

/// The whole of `basic_npc_director`, which documents these calls, for any kind of world.
class director {
public:
    explicit director(std::shared_ptr<const npc_habits> habits) : habits_{std::move(habits)} {}

    void reserve(std::size_t npcs) { room_ = npcs; }

    /// Gives the world what is no part of its state.
    void serve(any_world& where) {
        world_state& sim = state_of(where);
        if (const std::shared_ptr<const simulation*>& link = world_access::link(where);
            served_ != link) {
            served_ = link;
        }
        if (sim.npcs.find_path.get() != &habits_->find_path) {
            sim.npcs.find_path =
                habits_->find_path
                    ? std::shared_ptr<const path_finder>{habits_, &habits_->find_path}
                    : nullptr;
        }
        if (room_ != 0) {
            reserve_npcs(sim, std::exchange(room_, 0));
        }
    }

    /// The same, and its settings too.
    world_state& direct(any_world& where) {
        serve(where);
        world_state& sim = state_of(where);
        if (sim.npcs.settings != habits_ || sim.npcs.content_hash != sim.content.hash()) {
            sim.npcs.settings = habits_;
            sim.npcs.content_hash = sim.content.hash();
            sim.npcs.rules = rules_for(sim.content);
            for (actor_record& each : sim.actors.records()) {
                if (const npc_id kind = sim.actors.get<summon_state>(each).kind;
                    kind && !each.has<npc_state>()) {
                    give_brain(sim, each, kind);
                }
            }
        }
        return sim;
    }

    spawned spawn(any_world& where, std::string_view key, position at) {
        const npc_def* def = where.content().find_npc(key);
        return def == nullptr ? spawned{actor_id{}, refusal::unknown_npc}
                              : spawn_npc(direct(where), *def, at);
    }

    refusal adopt(any_world& where, actor_id id, std::string_view key) {
        const npc_def* def = where.content().find_npc(key);
        actor_record* actor = state_of(where).actors.find(id);
        if (def == nullptr || actor == nullptr) {
            return actor == nullptr ? refusal::unknown_actor : refusal::unknown_npc;
        }
        make_npc(direct(where), *actor, *def);
        return refusal::none;
    }

    void update(any_world& where, std::span<const event> events) {
        world_state& sim = direct(where);
        if (!habits_->fallback_behaviour && habits_->own_behaviours.empty()) {
            return;
        }
        for (const event& happened : events) {
            if (happened.kind == event_kind::damaged) {
                with_npc(where, happened.actor, [&](const any_npc& self) {
                    habits_->hurt(self, happened.other, happened.amount);
                });
            } else if (happened.kind == event_kind::died) {
                with_npc(where, happened.actor,
                         [&](const any_npc& self) { habits_->died(self, happened.other); });
            }
        }
        telling_.swap(sim.npcs.with_news);
        sort_range(telling_.begin(), telling_.end());
        for (const actor_id id : telling_) {
            tell_news(where, id);
        }
        telling_.clear();
    }

    refusal walk(any_world& where, actor_id id, std::span<const position> waypoints,
                 distance notice = {}) {
        if (waypoints.size() > limits::waypoints) {
            return refusal::too_many_waypoints;
        }
        if (any_is(waypoints, [](position at) { return !at.in_world(); })) {
            return refusal::out_of_world;
        }
        return to_living(where, id, [&](const any_npc& /*self*/) {
            start_errand(state_of(where), state_of(where).actors[id], waypoints, notice);
        });
    }

    refusal tell(any_world& where, actor_id id, actor_id speaker, std::string_view text) {
        return to_living(where, id,
                         [&](const any_npc& self) { habits_->said_to(self, speaker, text); });
    }

    refusal hail(any_world& where, actor_id id, actor_id by) {
        return to_living(where, id, [&](const any_npc& self) { habits_->hailed(self, by); });
    }

    std::vector<utterance> take_said() { return std::exchange(said_, {}); }

    [[nodiscard]] const npc_brain* find(actor_id id) const {
        const simulation* sim = served_ ? *served_ : nullptr;
        const actor_record* actor = sim == nullptr ? nullptr : sim->actors.find(id);
        return actor == nullptr ? nullptr : view_of(*sim, *actor).brain();
    }

private:
    friend class windup::any_npc;

    [[nodiscard]] npc_rules rules_for(const content& known) const {
        const auto for_one = [](bool attacks_on_sight) {
            return attacks_on_sight ? reporting::tells : reporting::asks;
        };
        npc_rules made{true, clamped(habits_->thought, shortest_thought, limits::longest_time),
                       habits_->melee_range,
                       habits_->fallback_behaviour ? for_one(*habits_->fallback_behaviour)
                                                   : reporting::none};
        for (const auto& [key, attacks_on_sight] : habits_->own_behaviours) {
            if (const npc_def* def = known.find_npc(key)) {
                made.kinds.push_back({def->id, for_one(attacks_on_sight)});
            }
        }
        return made;
    }

    /// Returns whether that actor is an NPC that is still in the world and the content.
    template <class Act>
    bool with_npc(any_world& where, actor_id id, Act act) {
        simulation& sim = state_of(where);
        const actor_record* actor = sim.actors.find(id);
        const npc_def* def = actor == nullptr || !actor->has<npc_state>()
                                 ? nullptr
                                 : sim.content.find(sim.actors.get<npc_state>(*actor).kind);
        if (def != nullptr) {
            act(any_npc{*this, where, id, sim.actors.edit<npc_state>(*actor), *def});
        }
        return def != nullptr;
    }

    template <class Act>
    refusal to_living(any_world& where, actor_id id, Act act) {
        const actor_record* actor = direct(where).actors.find(id);
        if (actor != nullptr && actor->has<npc_state>() && !actor->alive()) {
            return refusal::dead;
        }
        return with_npc(where, id, act) ? refusal::none : refusal::unknown_npc;
    }

    void tell_news(any_world& where, actor_id id) {
        simulation& sim = state_of(where);
        const actor_record* actor = sim.actors.find(id);
        if (actor == nullptr || !actor->has<npc_state>()) {
            return;
        }
        npc_state& brain = sim.actors.edit<npc_state>(*actor);
        const npc_state news = brain;
        brain.sighted = brain.engaged = {};
        brain.is_nearly_there = brain.is_there = false;
        with_npc(where, id, [&](const any_npc& self) {
            if (news.is_nearly_there) {
                habits_->proximity(self);
            }
            if (news.is_there) {
                habits_->destination_reached(self);
            }
            if (news.engaged) {
                habits_->aggro(self, news.engaged);
            }
            if (sim.actors.find(news.sighted) != nullptr &&
                habits_->proximity_aggro(self, news.sighted)) {
                notice(sim, *actor, news.sighted);
                think_by(sim, *actor, sim.now);
            }
        });
    }

    void rally(any_world& where, const any_npc& caller, actor_id enemy, distance range) {
        std::vector<actor_id> around;
        where.find_near(caller.id(), range, around);
        for (const actor_id id : around) {
            with_npc(where, id, [&](const any_npc& helper) {
                if (helper.view().team() == caller.view().team() &&
                    helper.def().faction == caller.def().faction &&
                    helper.view().threats().empty()) {
                    helper.add_threat(enemy, 0);
                }
            });
        }
    }

    std::shared_ptr<const npc_habits> habits_;
    /// The world that it was last given, or null once that is gone.
    std::shared_ptr<const simulation*> served_;
    std::vector<utterance> said_;
    buffer<actor_id> telling_;
    /// What `reserve` has asked for, until a world has made it.
    std::size_t room_ = 0;
};

struct director_access {
    static director& of(any_director& owner) { return *owner.director_; }
};

} // namespace windup::detail
