#pragma once

#include <windup/npc/behaviour.hpp>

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

/// What an NPC makes of its skills against one enemy.
struct tactic {
    /// The first that is ready and in reach. Null if there is none.
    press chosen{};
    /// How near it needs to be.
    distance stand_off = everywhere;
    bool obstructed = false;
    bool too_close = false;
};

template <class View>
bool reaches(const View& me, skill_id id, const View& enemy) {
    return me.can_see(enemy) &&
           is_within(me.position(), enemy.position(), me.reach(id), enemy.radius());
}

template <class World>
tactic choose_tactic(const basic_npc<World>& self, const typename World::actor_view& enemy) {
    const auto me = self.view();
    const content& known = self.world().content();
    tactic plan{.obstructed = !me.can_see(enemy)};
    const auto stand_for = [&](skill_id id, refusal reason) {
        plan.stand_off = least(plan.stand_off, me.reach(id));
        plan.obstructed = plan.obstructed || reason == refusal::no_line_of_sight;
        plan.too_close = plan.too_close || reason == refusal::too_close;
    };
    if (known.attack() != nullptr) {
        stand_for(known.attack()->id, me.why_not(known.attack()->id, enemy.id()));
    }
    for_each_tactic(self, [&](skill_id id) {
        const skill& used = *known.find(me.next_stage(id));
        const bool on_self = used.target == target_mode::ally ||
                             (used.target == target_mode::self && used.reach == distance{});
        const aim at = on_self ? aim{} : aim{enemy.id()};
        const refusal reason = me.why_not(id, at);
        if (!on_self && me.rank(id) != 0 && known.attack() == nullptr) {
            stand_for(id, reason);
        }
        const bool ready =
            reason == refusal::none || (reason == refusal::moving && me.ready_in(id) == duration{});
        // An area around itself would pass by someone who is at peace with it.
        const bool would_land =
            on_self || (reaches(me, id, enemy) && (used.target != target_mode::self ||
                                                   me.regard_for(enemy) == regard::hostile));
        if (!plan.chosen.skill && ready && would_land &&
            !(me.cast() && me.cast()->skill == used.id)) {
            plan.chosen = {id, at};
        }
    });
    return plan;
}

/// One thought of a fight: uses a skill if it can, holds the attack down while that is in reach,
/// and otherwise walks to where it can.
template <class World>
void fight(const basic_npc<World>& self, const basic_npc_settings<World>& settings,
           const typename World::actor_view& enemy) {
    const auto me = self.view();
    const content& known = self.world().content();
    const tactic plan = choose_tactic(self, enemy);
    const position ours = me.position();
    const position theirs = enemy.position();
    const bool in_place = !plan.obstructed && !plan.too_close &&
                          is_within(ours, theirs, plan.stand_off, enemy.radius());
    if (plan.chosen.skill || in_place) {
        if (me.walk()) {
            self.submit(move{});
        }
    } else if (!me.cast() || known.find(me.cast()->skill)->moving != moving_mode::cancels) {
        // A little inside its reach, so that a step by the enemy does not set it off again.
        const std::int64_t short_by =
            plan.obstructed ? 0 : enemy.radius().mm() + plan.stand_off.mm() * 3 / 4;
        const flat back = on_ground(ours) - on_ground(theirs);
        const position goal =
            at_height(kept_in_world(on_ground(theirs) +
                                    with_length(back == flat{} ? flat{1, 0} : back, short_by)),
                      theirs.y);
        if (!is_within(ours, goal, distance::from_mm(20))) {
            steer_through(self, settings, {&goal, 1});
        }
    }
    if (plan.chosen.skill && !me.waiting()) {
        self.submit(plan.chosen);
    }
    if (known.attack() != nullptr && reaches(me, known.attack()->id, enemy)) {
        self.submit(hold{known.attack()->id, enemy.id()});
    } else {
        stop_attacking(self);
    }
}

/// Drops whoever is dead, gone or beyond the leash, or is a friend, or was only seen and now cannot
/// be. Then it settles the target.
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
               (me.can_see(*other)
                    ? me.team() == other->team() && me.regard_for(*other) != regard::hostile
                    : !entry.provoked);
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
    const std::optional<cast_info> casting = self.view().cast();
    const auto aimed = self.world().find(casting ? casting->target.actor() : actor_id{});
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
    const keyed_dice dice{hasher{}.add(self.world().seed(), brain.id, now).value()};
    const flat way = with_length(turned({heading_unit, 0}, dice.roll(0) * 360),
                                 scaled(self.def().wander, dice.roll(1)).mm(), rounding::down);
    const position goal = at_height(kept_in_world(on_ground(brain.home) + way), brain.home.y);
    steer_through(self, settings, {&goal, 1});
    brain.rests_until = now + duration::from_us(2'000'000 + dice.roll(2).millionths() * 4);
}

} // namespace windup::detail
