#pragma once

#include <windup/npc/behaviour.hpp>
#include <windup/npc/helping.hpp>

namespace windup::detail {

/// Sends the commands that walk an NPC through these places, by the game's paths if it has any.
/// `legs`, if given, gets the number of waypoints that lead to each.
template <class World>
void steer_through(const basic_npc<World>& self, const basic_npc_settings<World>& settings,
                   std::span<const position> places, distance notice = {},
                   std::vector<std::int32_t>* legs = nullptr) {
    position from = settings.find_path ? self.view().position() : position{};
    bool afterwards = false;
    for (const position& place : places) {
        const std::vector<position> found =
            settings.find_path ? settings.find_path(std::exchange(from, place), place)
                               : std::vector<position>{};
        const std::span<const position> path =
            settings.find_path ? std::span{found} : std::span{&place, 1};
        for (const position& goal : path) {
            const bool is_last = &place == &places.back() && &goal == &path.back();
            self.submit(
                move_to{goal, is_last ? notice : distance{}, std::exchange(afterwards, true)});
        }
        if (legs != nullptr) {
            legs->push_back(static_cast<std::int32_t>(path.size()));
        }
    }
}

template <class World>
void stop_attacking(const basic_npc<World>& self) {
    if (const skill_id held = self.view().held()) {
        self.submit(release{held});
    }
}

/// Calls `visit(skill_id)` for the skills that an NPC fights with, best first, but for the attack.
template <class World, class Visit>
void for_each_tactic(const basic_npc<World>& self, Visit visit) {
    const content& known = self.world().content();
    const auto offer = [&](const reference<skill_def>& link) {
        if (const skill& each = known.skills()[link.index()];
            each.pressable && !each.inner.is_attack) {
            visit(each.id);
        }
    };
    std::for_each(self.def().skills.begin(), self.def().skills.end(), offer);
    if (!self.def().skills.empty()) {
        return;
    }
    const auto offer_all = [&](const auto& defs, std::uint32_t index) {
        for (std::size_t i = 0; index != no_index && i < defs[index].skills.size(); ++i) {
            // Which toggles and buffs suit a fight is for the NPC's own list to say.
            if (known.skills()[defs[index].skills[i].skill.index()].reach > distance{}) {
                offer(defs[index].skills[i].skill);
            }
        }
    };
    offer_all(known.def().classes, self.def().character_class.index());
    offer_all(known.def().races, self.def().race.index());
}

/// Whether the NPC's areas would strike that actor, who is in the world.
template <class World>
bool is_enemy_of(const basic_npc<World>& self, actor_id other) {
    const simulation& sim = world_access::state(self.world());
    return is_on_side(sim, side::enemies, viewpoint_of(sim.actors[self.id()]), sim.actors[other]);
}

/// An NPC and its enemy, as they stand in one thought.
template <class View>
struct face_off {
    View me;
    View enemy;
    position ours = me.position();
    position theirs = enemy.position();
    bool sees = me.can_see(enemy);

    [[nodiscard]] bool is_near(distance reach) const {
        return is_within(ours, theirs, reach, enemy.radius());
    }
    [[nodiscard]] bool reaches(distance reach) const { return sees && is_near(reach); }
};

/// What an NPC makes of its skills against one enemy.
struct tactic {
    /// The first that is ready and in reach. Null if there is none.
    press chosen{};
    /// How near it needs to be.
    distance stand_off = everywhere;
    bool obstructed = false;
    bool too_close = false;
    bool attack_reaches = false;

    void stand_for(distance reach, refusal reason) {
        stand_off = least(stand_off, reach);
        obstructed = obstructed || reason == refusal::no_line_of_sight;
        too_close = too_close || reason == refusal::too_close;
    }
};

template <class World, class View>
tactic choose_tactic(World& where, const basic_npc<World>& self, const face_off<View>& pair) {
    const View& me = pair.me;
    const content& known = self.world().content();
    tactic plan{.obstructed = !pair.sees};
    if (const skill* attack = known.attack()) {
        // Only a refused aim changes where it stands, and that is quicker to ask about.
        const simulation& sim = world_access::state(self.world());
        const actor_record& actor = sim.actors[me.id()];
        const skill& swing = stage_of(sim, actor, *attack);
        const bool can_aim = validate_aim(sim, actor, swing, pair.enemy.id()) == refusal::none;
        plan.stand_for(reach_of(sim, {actor, swing, pair.enemy.id()}),
                       can_aim ? refusal::none : me.why_not(attack->id, pair.enemy.id()));
        plan.attack_reaches = pair.reaches(plan.stand_off);
    }
    for_each_tactic(self, [&](skill_id id) {
        const skill& used = *known.find(me.next_stage(id));
        const bool on_self =
            is_for_allies(used) || (used.target == target_mode::self && used.reach == distance{});
        const actor_id helped = is_for_allies(used) && !plan.chosen.skill
                                    ? ally_in_need(where, self, used)
                                    : actor_id{};
        const aim at = !on_self ? aim{pair.enemy.id()} : helped == me.id() ? aim{} : aim{helped};
        const refusal reason = me.why_not(id, at);
        const distance reach = me.reach(id);
        if (!on_self && known.attack() == nullptr && me.rank(id) != 0) {
            plan.stand_for(reach, reason);
        }
        const bool ready =
            reason == refusal::none || (reason == refusal::moving && me.ready_in(id) == duration{});
        // An area around itself would pass by someone who is at peace with it.
        const bool would_land =
            on_self || (pair.reaches(reach) &&
                        (used.target != target_mode::self || is_enemy_of(self, pair.enemy.id())));
        if (!plan.chosen.skill && ready && would_land && me.casting() != used.id) {
            plan.chosen = {id, at};
        }
    });
    return plan;
}

/// Near enough to a place that going there would gain nothing.
inline constexpr distance as_good_as_there = distance::from_mm(20);

/// Whether its route leads straight there already, and nothing has knocked it off the line.
template <class View>
bool is_bound_for(const View& me, position from, position goal) {
    const std::optional<position> next = me.waypoint();
    const std::int64_t astray = cross(in_millionths(me.walk()), on_ground(goal) - on_ground(from));
    return next && is_within(*next, goal, as_good_as_there) &&
           magnitude(astray) <= magnitude(as_good_as_there.mm() * fixed::scale);
}

template <class World, class View>
void close_in(const basic_npc<World>& self, const basic_npc_settings<World>& settings,
              const face_off<View>& pair, const tactic& plan) {
    // A little inside its reach, so that a step by the enemy does not set it off again.
    const std::int64_t short_by =
        plan.obstructed ? 0 : pair.enemy.radius().mm() + plan.stand_off.mm() * 3 / 4;
    const flat back = on_ground(pair.ours) - on_ground(pair.theirs);
    const position goal = at_height(
        kept_in_world(
            on_ground(pair.theirs) +
            with_length(back == flat{} ? in_millionths(pair.me.facing()) * -1 : back, short_by)),
        pair.theirs.y);
    // The game's paths can change, as when a door shuts, so it is asked each time.
    if (!is_within(pair.ours, goal, as_good_as_there) &&
        (settings.find_path || !is_bound_for(pair.me, pair.ours, goal))) {
        steer_through(self, settings, {&goal, 1});
    }
}

/// One thought of a fight: uses a skill if it can, holds the attack down while that is in reach,
/// and otherwise walks to where it can.
template <class World>
void fight(World& where, const basic_npc<World>& self, const basic_npc_settings<World>& settings,
           const typename World::actor_view& enemy) {
    const face_off<typename World::actor_view> pair{self.view(), enemy};
    const content& known = self.world().content();
    const tactic plan = choose_tactic(where, self, pair);
    const bool in_place = !plan.obstructed && !plan.too_close && pair.is_near(plan.stand_off);
    if (plan.chosen.skill || in_place) {
        if (pair.me.walk()) {
            self.submit(move{});
        }
    } else if (const skill* casting = known.find(pair.me.casting());
               casting == nullptr || casting->moving != moving_mode::cancels) {
        close_in(self, settings, pair, plan);
    }
    if (plan.chosen.skill && !pair.me.waiting()) {
        self.submit(plan.chosen);
    }
    if (plan.attack_reaches) {
        self.submit(hold{known.attack()->id, enemy.id()});
    } else {
        stop_attacking(self);
    }
}

/// Out of a fight, uses its first skill that another of its side needs. Returns whether it is busy
/// with one.
template <class World>
bool help_allies(World& where, const basic_npc<World>& self) {
    bool is_helping = false;
    for_each_tactic(self, [&](skill_id id) {
        const skill& key = *where.content().find(id);
        if (is_helping || !is_for_allies(key)) {
            return;
        }
        const auto me = self.view();
        const skill& used = *where.content().find(me.next_stage(id));
        is_helping = me.casting() == used.id;
        if (const actor_id ally =
                me.casting() || !is_for_allies(used) ? actor_id{} : ally_in_need(where, self, used);
            ally && ally != me.id()) {
            self.submit(press{id, ally});
            is_helping = true;
        }
    });
    return is_helping;
}

/// The longest reach of what it fights with.
template <class World>
distance longest_reach(const basic_npc<World>& self) {
    const auto me = self.view();
    const content& known = self.world().content();
    distance reach = known.attack() == nullptr ? distance{} : me.reach(known.attack()->id);
    for_each_tactic(self, [&](skill_id id) {
        reach = is_for_allies(*known.find(id)) ? reach : most(reach, me.reach(id));
    });
    return reach;
}

/// If it cannot walk to the one whom it hates most, the most hated whom it can reach.
template <class World>
WINDUP_RARE actor_id most_hated_in_reach(const basic_npc<World>& self, const actor_record& me) {
    const simulation& sim = world_access::state(self.world());
    const threat_list& hated = self.brain().hated;

    const distance reach = longest_reach(self);
    const auto can_reach = [&](actor_id id) {
        const actor_record* other = sim.actors.find(id);
        return other != nullptr && can_see(me, *other) &&
               is_within(position_of(sim, id), position_of(sim, me.id), reach, other->radius);
    };
    const threat_entry* best = nullptr;
    for (const threat_entry& entry : hated.entries) {
        best = can_reach(entry.who) && (best == nullptr || entry.threat > best->threat) ? &entry
                                                                                        : best;
    }
    return can_reach(hated.target) || best == nullptr ? hated.target : best->who;
}

/// Whom it strikes now. `me` is its record.
template <class World>
WINDUP_INLINE actor_id whom_to_fight(const basic_npc<World>& self, const actor_record& me) {
    if (const actor_id forced = me.summary.has_forced_target
                                    ? forced_target(world_access::state(self.world()), me)
                                    : actor_id{}) {
        return forced;
    }
    const threat_list& hated = self.brain().hated;
    const bool has_to_choose =
        hated.entries.size() > 1 &&
        (me.has_tag(built_in_tag::rooted) || (me.base_speed == 0 && me.has<summon_state>()));
    return has_to_choose ? most_hated_in_reach(self, me) : hated.target;
}

/// Tells the rules which neutrals an NPC is fighting, so that its areas strike them.
inline void declare_grudges(simulation& sim, const npc_brain& brain) {
    if (sim.tables().def.factions.empty()) {
        return;
    }
    const actor_record& me = sim.actors[brain.id];
    sim.actors.clear<grudge>(me);
    for (const threat_entry& entry : brain.hated.entries) {
        if (const actor_record* other = sim.actors.find(entry.who);
            other != nullptr && entry.provoked &&
            relation_to(sim, viewpoint_of(me), *other) == relation::neutral) {
            sim.actors.put(me, grudge{entry.who});
        }
    }
}

/// Drops whoever is dead, gone or beyond the leash, or is a friend. Someone who has not provoked it
/// is also dropped once they are unseen, or at peace with it. Then it settles the target.
template <class World>
void review_grudges(const basic_npc<World>& self, const basic_npc_settings<World>& settings) {
    npc_brain& brain = self.brain();
    if (brain.hated.entries.empty()) {
        brain.hated.target = {};
        return;
    }
    const auto me = self.view();
    brain.hated.drop([&](const threat_entry& entry) {
        const auto other = self.world().find(entry.who);
        return !other || !other->alive() ||
               !is_within(brain.home, other->position(), self.def().leash, other->radius()) ||
               ((!entry.provoked || (me.team() == other->team() && me.can_see(*other))) &&
                me.regard_for(*other) != regard::hostile);
    });
    if (brain.hated.entries.size() == 1) {
        brain.hated.target = brain.hated.entries.front().who;
        return;
    }
    // It goes for the unseen only while it hates nobody whom it can strike.
    const auto visible = [&](actor_id who) { return me.can_see(*self.world().find(who)); };
    const bool sees_any =
        any_is(brain.hated.entries, [&](const threat_entry& entry) { return visible(entry.who); });
    const auto eligible = [&](actor_id who) { return !sees_any || visible(who); };
    if (self.def().grudge == grudge_mode::threat || !brain.hated.target ||
        !eligible(brain.hated.target)) {
        brain.hated.choose(
            [&](actor_id who) {
                const auto other = *self.world().find(who);
                return is_within(me.position(), other.position(),
                                 settings.melee_range + me.radius(), other.radius());
            },
            eligible);
    }
}

/// Breaks off a swing at someone whom it neither sees nor hates any longer.
template <class World>
void spare_the_forgotten(const basic_npc<World>& self) {
    const actor_id target = world_access::state(self.world()).actors[self.id()].cast.target.actor();
    if (target == self.brain().hated.target) {
        return;
    }
    const auto aimed = self.world().find(target);
    if (aimed && aimed->alive() && aimed->id() != self.id() &&
        self.brain().hated.find(aimed->id()) == nullptr && !self.view().can_see(*aimed)) {
        stop_attacking(self);
        self.submit(cancel{});
    }
}

/// Sets off for a spot near home. The next stroll is 2 to 6 seconds later at the soonest.
template <class World>
void stroll(const basic_npc<World>& self, const basic_npc_settings<World>& settings) {
    npc_brain& brain = self.brain();
    const instant now = self.world().now();
    const keyed_dice dice{
        hasher{}
            .add(self.world().seed(), world_access::state(self.world()).roll_id(brain.id), now)
            .value()};
    const flat way = with_length(turned({heading_unit, 0}, dice.roll(0) * 360),
                                 scaled(self.def().wander, dice.roll(1)).mm(), rounding::down);
    const position goal = at_height(kept_in_world(on_ground(brain.home) + way), brain.home.y);
    steer_through(self, settings, {&goal, 1});
    brain.rests_until = now + duration::from_us(2'000'000 + dice.roll(2).millionths() * 4);
}

} // namespace windup::detail
