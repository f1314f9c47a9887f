#pragma once

#include <windup/detail/npc/errands.hpp>
#include <windup/detail/npc/id_set.hpp>
#include <windup/npc/any_director.hpp>

#include <memory>

namespace windup::detail {

/// The whole of `basic_npc_director`, which documents these calls, for any kind of world.
class director {
public:
    explicit director(std::shared_ptr<const npc_habits> habits) : habits_{std::move(habits)} {}

    [[nodiscard]] brain_table& brains() { return brains_; }
    [[nodiscard]] const brain_table& brains() const { return brains_; }
    [[nodiscard]] const npc_habits& habits() const { return *habits_; }

    spawned spawn(any_world& where, std::string_view key, position at) {
        const npc_def* def = where.content().find_npc(key);
        if (def == nullptr) {
            return {actor_id{}, refusal::unknown_npc};
        }
        const spawned made = spawn_npc(state_of(where), *def, at);
        if (made) {
            add_brain(where, made, def->id);
        }
        return made;
    }

    refusal adopt(any_world& where, actor_id id, std::string_view key) {
        simulation& sim = state_of(where);
        const npc_def* def = where.content().find_npc(key);
        actor_record* actor = sim.actors.find(id);
        if (def == nullptr || actor == nullptr) {
            return actor == nullptr ? refusal::unknown_actor : refusal::unknown_npc;
        }
        make_npc(sim, *actor, *def);
        add_brain(where, id, def->id);
        npc_brain& brain = *brains_.find(id);
        if (actor->alive()) {
            where.submit(id, release{where.find(id)->held()});
            where.submit(id, move{});
        } else {
            brain.mood = npc_mood::dead;
            brain.next_thought = def->respawn ? where.now() + *def->respawn : never;
        }
        return refusal::none;
    }

    void update(any_world& where, std::span<const event> events) {
        for (const event& happened : events) {
            if (const auto summon = happened.kind == event_kind::summoned
                                        ? where.find(happened.actor)
                                        : std::nullopt;
                summon && find(happened.actor) == nullptr) {
                add_brain(where, summon->id(), summon->summoned_as());
            }
            if (happened.kind == event_kind::forgotten ||
                (happened.kind == event_kind::died && find(happened.actor) == nullptr)) {
                to_forget_.add(happened.actor);
            } else if (to_forget_.has(happened.other) && find(happened.actor) != nullptr) {
                forget_everywhere(where.now()); // Or else this new cause would be forgotten too.
            }
            if (is_noticed(happened) && !with_npc(where, happened.actor, [&](const any_npc& self) {
                    notice(self, happened);
                })) {
                // One whose kind the content lacks must still respawn when that is back.
                if (npc_brain* idle = happened.kind == event_kind::died
                                          ? brains_.find(happened.actor)
                                          : nullptr) {
                    brains_.wake(*idle);
                    mark_dead(*idle, happened.at);
                }
            }
        }
        forget_everywhere(where.now());
        const actor_table& actors = state_of(where).actors;
        const std::uint64_t departures = actors.spawned() - actors.size();
        npc_host thinking = host_for(where);
        const bool some_left = run_thoughts(thinking) || departures != departures_;
        departures_ = departures;
        const auto is_gone = [&](const npc_brain& brain) { return !where.find(brain.id); };
        if (some_left && any_is(brains_.all(), is_gone)) {
            brains_.drop(is_gone);
        }
    }

    refusal walk(any_world& where, actor_id id, std::vector<position> waypoints,
                 distance notice = {}) {
        if (waypoints.size() > limits::waypoints) {
            return refusal::too_many_waypoints;
        }
        if (!std::all_of(waypoints.begin(), waypoints.end(),
                         [](position at) { return at.in_world(); })) {
            return refusal::out_of_world;
        }
        return to_living(where, id, [&](const any_npc& self) {
            self.brain().errand = std::move(waypoints);
            self.brain().notice = notice;
            if (self.brain().mood != npc_mood::fighting) {
                npc_host walking = host_for(where);
                go_on(walking, {walking.sim.actors[id], self.brain(), self.def()});
            }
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

    [[nodiscard]] const npc_brain* find(actor_id id) const { return brains_.find(id); }

private:
    friend class windup::any_npc;
    friend struct npc_host;

    npc_host host_for(any_world& where) {
        return {*this, where, state_of(where), brains_, *habits_};
    }
    any_npc npc_for(any_world& where, npc_brain& brain, const npc_def& def) {
        return {*this, where, brain, def};
    }

    void add_brain(const any_world& where, actor_id id, npc_id kind) {
        const position at = where.find(id)->position();
        brains_.add({.id = id,
                     .kind = kind,
                     .origin = at,
                     .home = at,
                     .next_thought = where.now(),
                     .rests_until = where.now()});
    }

    /// Returns whether that actor is an NPC that is still in the world and the content.
    template <class Act>
    bool with_npc(any_world& where, actor_id id, Act act) {
        npc_brain* brain = brains_.find(id);
        const npc_def* def = brain == nullptr ? nullptr : where.content().find(brain->kind);
        if (def == nullptr || !where.find(id)) {
            return false;
        }
        brains_.wake(*brain);
        forget_in(*brain, where.now());
        act(npc_for(where, *brain, *def));
        return true;
    }

    template <class Act>
    refusal to_living(any_world& where, actor_id id, Act act) {
        if (const auto view = where.find(id); view && find(id) != nullptr && !view->alive()) {
            return refusal::dead;
        }
        return with_npc(where, id, act) ? refusal::none : refusal::unknown_npc;
    }

    WINDUP_INLINE void forget_in(npc_brain& brain, instant now) {
        const auto is_forgotten = [&](const threat_entry& entry) {
            return to_forget_.has(entry.who);
        };
        if (!to_forget_.empty() && any_is(brain.hated.entries, is_forgotten)) [[unlikely]] {
            brains_.wake(brain);
            brain.next_thought = to_forget_.has(brain.hated.target) ? now : brain.next_thought;
            brain.hated.drop(is_forgotten);
        }
    }

    void forget_everywhere(instant now) {
        const std::span<const std::uint64_t> bits = brains_.hated_bits();
        for (std::size_t i = 0, end = to_forget_.empty() ? 0 : bits.size(); i < end; ++i) {
            if (to_forget_.may_have(bits[i])) {
                forget_in(brains_.all()[i], now);
            }
        }
        to_forget_.clear();
    }

    void provoke(const any_npc& self, actor_id enemy, std::int64_t threat) {
        npc_brain& brain = self.brain();
        if (enemy && enemy != brain.id && brain.mood != npc_mood::dead) {
            brains_.make_room(brain);
            brain.hated.add(enemy, threat, true);
            brain.hated.target =
                self.def().grudge == grudge_mode::last_attacker ? enemy : brain.hated.target;
            brain.next_thought = self.world().now();
        }
    }

    void rally(any_world& where, const any_npc& caller, actor_id enemy, distance range) {
        std::vector<actor_id> around;
        where.find_near(caller.id(), range, around);
        for (const actor_id id : around) {
            with_npc(where, id, [&](const any_npc& helper) {
                if (helper.view().team() == caller.view().team() &&
                    helper.def().faction == caller.def().faction &&
                    helper.brain().hated.entries.empty()) {
                    provoke(helper, enemy, 0);
                }
            });
        }
    }

    static bool ends_a_cast(event_kind kind) {
        return kind == event_kind::cast_finished || kind == event_kind::cast_interrupted;
    }

    [[nodiscard]] bool is_noticed(const event& happened) const {
        using enum event_kind;
        const event_kind kind = happened.kind;
        return happened.provokes || kind == damaged || kind == absorbed || kind == threatened ||
               kind == taunted || kind == died || kind == revived || is_about_a_route(kind) ||
               (habits_->waits_out_casts && ends_a_cast(kind));
    }

    /// `back` is when it may respawn.
    void mark_dead(npc_brain& brain, instant back) {
        brain.hated.entries.clear();
        brains_.give_back_room(brain);
        brain = {.id = brain.id,
                 .kind = brain.kind,
                 .mood = npc_mood::dead,
                 .origin = brain.origin,
                 .home = brain.origin,
                 .hated = {std::move(brain.hated.entries)},
                 .next_thought = back,
                 .memory = brain.memory};
    }

    void notice(const any_npc& self, const event& happened) {
        npc_brain& brain = self.brain();

        if (happened.kind == event_kind::damaged || happened.kind == event_kind::absorbed ||
            happened.kind == event_kind::threatened) {
            provoke(self, happened.other, happened.amount);
            if (happened.kind == event_kind::damaged) {
                habits_->hurt(self, happened.other, happened.amount);
            }
        } else if (happened.kind == event_kind::taunted && happened.other &&
                   happened.other != brain.id) {
            provoke(self, happened.other, 0);
            brain.hated.taunt(happened.other);
        } else if (happened.kind == event_kind::died) {
            mark_dead(brain, self.def().respawn ? happened.at + *self.def().respawn : never);
            habits_->died(self, happened.other);
        } else if (happened.kind == event_kind::revived && brain.mood == npc_mood::dead) {
            brain.mood = npc_mood::idle;
            brain.next_thought = self.world().now();
        } else if (is_about_a_route(happened.kind)) {
            follow_errand(self, *habits_, happened);
        } else if (happened.provokes) {
            provoke(self, happened.other, 0);
        } else if (ends_a_cast(happened.kind) && brain.mood == npc_mood::fighting) {
            brain.next_thought = least(brain.next_thought, happened.at + habits_->thought);
        }
    }

    std::shared_ptr<const npc_habits> habits_;
    brain_table brains_;
    std::vector<utterance> said_;
    /// They are taken off every list once, after all of an update's events.
    id_set to_forget_;
    /// How many actors had left the world at the last update. A change may leave a brain to drop.
    std::uint64_t departures_ = 0;
};

struct director_access {
    static director& of(any_director& owner) { return *owner.director_; }
    static const director& of(const any_director& owner) { return *owner.director_; }
};

template <class Director>
auto& brains_of(Director& owner) {
    return director_access::of(owner).brains();
}

} // namespace windup::detail
