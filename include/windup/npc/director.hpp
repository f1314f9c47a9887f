#pragma once

#include <windup/npc/errands.hpp>
#include <windup/npc/id_set.hpp>

#if !defined(WINDUP_COMPILED) || defined(WINDUP_IMPLEMENTATION)
#include <windup/npc/definitions.hpp>
#endif

namespace windup {

namespace detail {
struct director_access {
    template <class Director>
    static auto& brains(Director& owner) {
        return owner.brains_;
    }
};
} // namespace detail

/// The brains of a world's NPCs. It runs between steps, and acts through commands, apart from
/// spawning and respawning. Copy it along with its world.
template <class World>
class basic_npc_director {
public:
    explicit basic_npc_director(basic_npc_settings<World> settings = {})
        : settings_{std::make_shared<const basic_npc_settings<World>>(std::move(settings))} {}

    /// Makes room for that many NPCs, and for the few that have many enemies at once.
    void reserve(std::size_t npcs) { brains_.reserve(npcs); }

    /// Spawns an NPC of the content's, at home, with its skills and gear.
    spawned spawn(World& where, std::string_view key, position at) {
        const npc_def* def = where.content().find_npc(key);
        if (def == nullptr) {
            return {actor_id{}, refusal::unknown_npc};
        }
        const spawned made = detail::spawn_npc(detail::world_access::state(where), *def, at);
        if (made) {
            add_brain(where, made, def->id);
        }
        return made;
    }

    /// Thinks for an actor that the game has spawned or loaded, as that kind of NPC, with its home
    /// where it stands. It keeps its own team, numbers and gear, and is taught those of the NPC's
    /// skills that it lacks. If it has a brain already, it starts afresh.
    refusal adopt(World& where, actor_id id, std::string_view key) {
        detail::simulation& sim = detail::world_access::state(where);
        const npc_def* def = where.content().find_npc(key);
        detail::actor_record* actor = sim.actors.find(id);
        if (def == nullptr || actor == nullptr) {
            return actor == nullptr ? refusal::unknown_actor : refusal::unknown_npc;
        }
        detail::make_npc(sim, *actor, *def);
        add_brain(where, id, def->id);
        npc_brain& brain = *brains_.find(id);
        if (actor->alive()) {
            where.submit(id, release{where.find(id)->held()});
            where.submit(id, move{});
        } else {
            brain.mood = npc_mood::dead;
            brain.next_thought = def->respawn ? where.now() + *def->respawn : detail::never;
        }
        return refusal::none;
    }

    /// Call it after each step, with that step's events.
    void update(World& where, std::span<const event> events) {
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
            if (is_noticed(happened) && !with_npc(where, happened.actor, [&](const npc& self) {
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
        const detail::actor_table& actors = detail::world_access::state(where).actors;
        const std::uint64_t departures = actors.spawned() - actors.size();
        host thinking{*this, where};
        const bool some_left = detail::run_thoughts(thinking) || departures != departures_;
        departures_ = departures;
        const auto is_gone = [&](const npc_brain& brain) { return !where.find(brain.id); };
        if (some_left && detail::any_is(brains_.all(), is_gone)) {
            brains_.drop(is_gone);
        }
    }

    /// Sends an NPC through these places, and makes the last its home. A fight interrupts the
    /// errand, which goes on afterwards. With a notice, its `proximity` hook runs that far from the
    /// end.
    refusal walk(World& where, actor_id id, std::vector<position> waypoints, distance notice = {}) {
        if (waypoints.size() > limits::waypoints) {
            return refusal::too_many_waypoints;
        }
        if (!std::all_of(waypoints.begin(), waypoints.end(),
                         [](position at) { return at.in_world(); })) {
            return refusal::out_of_world;
        }
        return to_living(where, id, [&](const npc& self) {
            self.brain().errand = std::move(waypoints);
            self.brain().notice = notice;
            if (self.brain().mood != npc_mood::fighting) {
                host walking{*this, where};
                detail::go_on(walking, {walking.sim.actors[id], self.brain(), self.def()});
            }
        });
    }

    /// Runs that NPC's `said_to` hook.
    refusal tell(World& where, actor_id id, actor_id speaker, std::string_view text) {
        return to_living(where, id,
                         [&](const npc& self) { behaviour_of(self).said_to(self, speaker, text); });
    }

    /// Runs that NPC's `hailed` hook.
    refusal hail(World& where, actor_id id, actor_id by) {
        return to_living(where, id, [&](const npc& self) { behaviour_of(self).hailed(self, by); });
    }

    /// What NPCs have said since the last call.
    std::vector<utterance> take_said() { return std::exchange(said_, {}); }

    /// Null if that actor is not one of its NPCs.
    [[nodiscard]] const npc_brain* find(actor_id id) const { return brains_.find(id); }

    [[nodiscard]] std::uint64_t checksum() const {
        return hasher{}.add_each(brains_.all()).value();
    }

private:
    using npc = basic_npc<World>;
    friend npc;
    friend struct detail::director_access;

    class host final : public detail::npc_host {
    public:
        host(basic_npc_director& owner, World& where)
            : npc_host{detail::world_access::state(where), owner.brains_, *owner.settings_},
              owner_{owner}, world_{where} {}

        void submit(actor_id id, const command& asked) override {
            detail::visit_held(asked, [&](const auto& held) { world_.submit(id, held); });
        }
        void heal_fully(actor_id id) override { world_.give(id, heal{limits::amount}); }
        void revive_at(actor_id id, position at) override {
            world_.place(id, at);
            world_.revive(id);
        }
        bool proximity_aggro(const detail::thinker& mind, actor_id enemy) override {
            const npc self{owner_, world_, mind.brain, mind.def};
            return owner_.behaviour_of(self).proximity_aggro(self, enemy);
        }
        void aggro(const detail::thinker& mind, actor_id enemy) override {
            const npc self{owner_, world_, mind.brain, mind.def};
            owner_.behaviour_of(self).aggro(self, enemy);
        }

    private:
        basic_npc_director& owner_;
        World& world_;
    };

    void add_brain(const World& where, actor_id id, npc_id kind) {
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
    bool with_npc(World& where, actor_id id, Act act) {
        npc_brain* brain = brains_.find(id);
        const npc_def* def = brain == nullptr ? nullptr : where.content().find(brain->kind);
        if (def == nullptr || !where.find(id)) {
            return false;
        }
        brains_.wake(*brain);
        forget_in(*brain, where.now());
        act(npc{*this, where, *brain, *def});
        return true;
    }

    template <class Act>
    refusal to_living(World& where, actor_id id, Act act) {
        if (const auto view = where.find(id); view && find(id) != nullptr && !view->alive()) {
            return refusal::dead;
        }
        return with_npc(where, id, act) ? refusal::none : refusal::unknown_npc;
    }

    [[nodiscard]] const basic_behaviour<World>& behaviour_of(const npc& self) const {
        const auto own = settings_->behaviours.find(self.def().key);
        return own != settings_->behaviours.end() ? *own->second : *settings_->fallback;
    }

    WINDUP_INLINE void forget_in(npc_brain& brain, instant now) {
        const auto is_forgotten = [&](const threat_entry& entry) {
            return to_forget_.has(entry.who);
        };
        if (!to_forget_.empty() && detail::any_is(brain.hated.entries, is_forgotten)) [[unlikely]] {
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

    void provoke(const npc& self, actor_id enemy, std::int64_t threat) {
        npc_brain& brain = self.brain();
        if (enemy && enemy != brain.id && brain.mood != npc_mood::dead) {
            brains_.make_room(brain);
            brain.hated.add(enemy, threat, true);
            brain.hated.target =
                self.def().grudge == grudge_mode::last_attacker ? enemy : brain.hated.target;
            brain.next_thought = self.world().now();
        }
    }

    void rally(World& where, const npc& caller, actor_id enemy, distance range) {
        std::vector<actor_id> around;
        where.find_near(caller.id(), range, around);
        for (const actor_id id : around) {
            with_npc(where, id, [&](const npc& helper) {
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
               kind == taunted || kind == died || kind == revived ||
               detail::is_about_a_route(kind) || (settings_->waits_out_casts && ends_a_cast(kind));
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

    void notice(const npc& self, const event& happened) {
        npc_brain& brain = self.brain();

        if (happened.kind == event_kind::damaged || happened.kind == event_kind::absorbed ||
            happened.kind == event_kind::threatened) {
            provoke(self, happened.other, happened.amount);
            if (happened.kind == event_kind::damaged) {
                behaviour_of(self).hurt(self, happened.other, happened.amount);
            }
        } else if (happened.kind == event_kind::taunted && happened.other &&
                   happened.other != brain.id) {
            provoke(self, happened.other, 0);
            brain.hated.taunt(happened.other);
        } else if (happened.kind == event_kind::died) {
            mark_dead(brain,
                      self.def().respawn ? happened.at + *self.def().respawn : detail::never);
            behaviour_of(self).died(self, happened.other);
        } else if (happened.kind == event_kind::revived && brain.mood == npc_mood::dead) {
            brain.mood = npc_mood::idle;
            brain.next_thought = self.world().now();
        } else if (detail::is_about_a_route(happened.kind)) {
            detail::follow_errand(self, behaviour_of(self), happened);
        } else if (happened.provokes) {
            provoke(self, happened.other, 0);
        } else if (ends_a_cast(happened.kind) && brain.mood == npc_mood::fighting) {
            brain.next_thought =
                detail::least(brain.next_thought, happened.at + settings_->thought);
        }
    }

    std::shared_ptr<const basic_npc_settings<World>> settings_;
    detail::brain_table brains_;
    std::vector<utterance> said_;
    /// They are taken off every list once, after all of an update's events.
    detail::id_set to_forget_;
    /// How many actors had left the world at the last update. A change may leave a brain to drop.
    std::uint64_t departures_ = 0;
};

/// The NPCs' brains for a `world`.
using npc_director = basic_npc_director<world>;

} // namespace windup
