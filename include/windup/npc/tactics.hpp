#pragma once

#include <windup/npc/behaviour.hpp>

namespace windup::detail {

inline bool is_within(position a, position b, distance range, distance radius = {}) {
    return within(on_ground(a) - on_ground(b), range, radius);
}

/// Sends the commands that walk an NPC through these places, by the game's paths if it has any.
template <class World>
void steer_through(const basic_npc<World>& self, const basic_npc_settings<World>& settings,
                   std::span<const position> places, distance notice = {}) {
    position from = self.view().position();
    bool afterwards = false;
    const auto add = [&](position goal) {
        self.submit(move_to{goal, notice, std::exchange(afterwards, true)});
    };
    for (const position place : places) {
        if (settings.find_path) {
            const std::vector<position> path =
                settings.find_path(std::exchange(from, place), place);
            std::for_each(path.begin(), path.end(), add);
        } else {
            add(place);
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

/// One thought of a fight: uses the first skill that is ready and in reach, holds the attack down
/// while that is in reach, and otherwise closes in.
template <class World>
void fight(const basic_npc<World>& self, const basic_npc_settings<World>& settings,
           const typename World::actor_view& enemy) {
    const auto me = self.view();
    const content& known = self.world().content();
    const bool visible = me.can_see(enemy);
    const auto reaches = [&](skill_id id) {
        return visible && is_within(me.position(), enemy.position(), me.reach(id), enemy.radius());
    };
    const skill_id attack = known.attack() == nullptr ? skill_id{} : known.attack()->id;
    skill_id chosen;
    aim chosen_aim;
    distance stand_off = attack ? me.reach(attack) : everywhere;
    bool obstructed =
        !visible || (attack && me.why_not(attack, enemy.id()) == refusal::no_line_of_sight);
    for_each_tactic(self, [&](skill_id id) {
        const skill& used = *known.find(me.next_stage(id));
        const bool on_self = used.target == target_mode::ally ||
                             (used.target == target_mode::self && used.reach == distance{});
        const aim at = on_self ? aim{} : aim{enemy.id()};
        const refusal reason = me.why_not(id, at);
        if (!on_self && me.rank(id) != 0 && !attack) {
            stand_off = least(stand_off, me.reach(id));
            obstructed = obstructed || reason == refusal::no_line_of_sight;
        }
        if (!chosen && (reason == refusal::none || reason == refusal::moving) &&
            (on_self || reaches(id)) &&
            (reason == refusal::none || me.ready_in(id) == duration{})) {
            chosen = id;
            chosen_aim = at;
        }
    });

    const bool in_place =
        !obstructed && is_within(me.position(), enemy.position(), stand_off, enemy.radius());
    const std::optional<cast_info> casting = me.cast();
    if (chosen || in_place) {
        self.submit(move{});
    } else if (!casting || known.find(casting->skill)->moving != moving_mode::cancels) {
        // A little inside its reach, so that a step by the enemy does not set it off again.
        const std::int64_t short_by = obstructed ? 0 : enemy.radius().mm() + stand_off.mm() * 3 / 4;
        const flat back =
            with_length(on_ground(me.position()) - on_ground(enemy.position()), short_by);
        const position goal =
            at_height(kept_in_world(on_ground(enemy.position()) + back), enemy.position().y);
        steer_through(self, settings, {&goal, 1});
    }
    if (chosen && !me.waiting()) {
        self.submit(press{chosen, chosen_aim});
    }
    if (attack && reaches(attack)) {
        self.submit(hold{attack, enemy.id()});
    } else {
        stop_attacking(self);
    }
}

/// Drops whoever is dead, gone or beyond the leash, or was only seen and now cannot be. Then it
/// settles the target.
template <class World>
void review_grudges(const basic_npc<World>& self, const basic_npc_settings<World>& settings) {
    const auto me = self.view();
    npc_brain& brain = self.brain();
    brain.hated.drop([&](const threat_entry& entry) {
        const auto other = self.world().find(entry.who);
        return !other || !other->alive() ||
               !is_within(brain.home, other->position(), self.def().leash, other->radius()) ||
               (!entry.provoked && !me.can_see(*other));
    });
    if (self.def().grudge == grudge_mode::threat || !brain.hated.target) {
        brain.hated.choose([&](actor_id who) {
            const auto other = *self.world().find(who);
            return is_within(me.position(), other.position(), settings.melee_range + me.radius(),
                             other.radius());
        });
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
