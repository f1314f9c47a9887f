#pragma once

#include "random_content.hpp"

#include <windup/detail/content/queries.hpp>

namespace test {

/// Calls `visit(effect)` for each effect, at any depth.
inline void edit_effects(std::vector<effect>& list, auto visit) {
    for (effect& each : list) {
        visit(each);
        for (const std::vector<effect>* nested : detail::nested_effects(each)) {
            if (nested != nullptr) {
                // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the list is not const.
                edit_effects(const_cast<std::vector<effect>&>(*nested), visit);
            }
        }
    }
}

/// What a property must leave out of `random_abilities` in order to hold.
struct ability_features {
    bool summons = true;

    /// -1 in a mirror.
    int sideways = 1;
    /// Hits that wait, delays and game events.
    bool waits = false;
};

/// Works formulas, places, moves, summons, auras and the later triggers into random content.
class random_abilities : random_effects {
public:
    random_abilities(dice& roll, features allowed, ability_features more)
        : random_effects{roll, allowed}, more_{more} {}

    /// Half of the seeds, and none of those that found a fault in content that had none of these.
    static bool are_for(int seed) {
        return seed % 10 == 0 || seed % 10 == 2 || seed % 10 == 6 || seed % 10 == 9 ||
               parts_in(seed);
    }

    /// Those that get `random_parts` too.
    static bool parts_in(int seed) { return seed % 20 == 1 || seed % 20 == 12 || seed % 20 == 13; }

    /// A few of those, and again none that found a fault without them.
    static bool waits_in(int seed) { return seed % 10 == 9; }

    content_def added_to(content_def def) {
        static_assert(std::variant_size_v<effect::action> == 40,
                      "give the new effect a case, here or in random_parts");
        def.constants = {{"step", {2, 3}}, {"beat", 150}};
        def.attributes.push_back({"is_pet"});
        def.resources[0].start = maybe(3, 20);
        def.npcs.push_back({.id = npc_id{50},
                            .key = "pet",
                            .health = 60,
                            .radius = 0.3_m,
                            .speed = roll_.between(0, 1) * 5,
                            .skills = {any_skill_key()},
                            .attributes = {{"is_pet", 1}}});
        for (status_def& status : def.statuses) {
            enrich(status);
        }
        for (skill_def& skill : def.skills) {
            enrich(skill);
        }
        return def;
    }

private:
    template <class Enum>
    Enum any_of_all() {
        // `random_parts` adds the `assist` trigger.
        const int count = std::is_same_v<Enum, trigger_event>
                              ? 19
                              : static_cast<int>(keywords(detail::type_tag<Enum>{}).size());
        return static_cast<Enum>(roll_.between(0, count - 1));
    }

    void vary(auto& member, std::initializer_list<std::string> among) {
        if (roll_.one_in(3)) {
            member = among.begin()[roll_.between(0, static_cast<int>(among.size()) - 1)];
        }
    }

    place_def any_place() {
        place_def made{any_of_all<area_centre>()};
        if (roll_.one_in(2)) {
            made.aside = length_up_to(2'000) * more_.sideways;
            vary(made.ahead, {"step", "random(-3, 3)"});
        }
        return made;
    }

    void enrich(area_def& area) {
        const place_def centre = any_place();
        area.centre.of = centre.of;
        area.centre.aside = centre.aside;
        vary(area.centre.ahead, {"step"});
        vary(area.radius ? *area.radius : area.length, {"1 + step", "1 + source.mana / 20"});
    }

    effect any_move() {
        force_move made{.goal = any_place(),
                        .speed = allowed_.walking ? roll_.pick(std::array{0, 6, 40}) : 0,
                        .distance = length_up_to(9'000),
                        .through_walls = roll_.one_in(3) && allowed_.through_walls,
                        .effects = {damage{3}}};
        made.follow = made.speed != 0 && roll_.one_in(2);
        made.touch = maybe<touch_def>(
            2, {.radius = 0.7_m, .most = maybe<formula>(2, 1), .effects = any_effects(1, 2)});
        if (!made.through_walls && roll_.one_in(2)) {
            made.on_wall = {apply_status{any_status_key()}};
        }
        return {made, {.to = roll_.one_in(2) ? party::source : party::target}};
    }

    effect any_new_effect() {
        switch (roll_.between(0, more_.summons ? 6 : 3)) {
        case 0:
            return windup::strike{{.radius = 6_m, .who = side::dead_allies},
                                  {revive_target{"20 * count"}}};
        case 1:
            return damage{
                "pow(2, target.own_stacks(magic)) + 5 * behind + target.left_ms(magic) / 500 + "
                "source.charges(skill1) + target.casting + target.dashing + source.new_target + "
                "owner.level + random(0, 4)"};
        case 2:
            return any_move();
        case 3:
            return allowed_.surroundings && roll_.one_in(2)
                       ? effect{zone{.area = any_area(),
                                     .status = any_status_key(),
                                     .duration = 50_ms + time_up_to(2'000)}}
                       : any_move();
        case 4:
            return {heal{5}, {.to = roll_.one_in(2) ? party::summons : party::owner}};
        default:
            // Summons summon nothing, so that a fight stays small.
            return {
                summon_npc{"pet",
                           any_place(),
                           maybe(2, time_up_to(3'000)),
                           roll_.between(1, 2),
                           {apply_status{any_status_key()}},
                           roll_.one_in(3),
                           allowed_.silent_health_changes ? maybe(4, party::target) : std::nullopt},
                {.when = "source.is_pet == 0"}};
        }
    }

    void enrich(std::vector<effect>& effects) {
        edit_effects(effects, [&](effect& each) {
            each.terms.once = roll_.one_in(10);
            each.terms.goes_on = roll_.one_in(4);
            if (auto* shot = std::get_if<launch>(&each.what)) {
                shot->from = roll_.one_in(3) ? any_place() : place_def{};
                shot->towards = maybe(3, any_place());
                shot->strikes_if = maybe<formula>(4, "target.level > 1");
                shot->on_the_way = shot->homing && roll_.one_in(2);
                shot->height = maybe<number<distance>>(4, 1_m);
                vary(shot->speed, {"5 * step"});
            } else if (auto* ground = std::get_if<zone>(&each.what)) {
                enrich(ground->area);
                vary(ground->every, {"beat * rank"});
                ground->until_struck = roll_.one_in(4);
                ground->most = maybe<formula>(3, 1);
                ground->grows = ground->area.radius && roll_.one_in(3) ? 4 : 0;
                if (roll_.one_in(4)) {
                    ground->pulse_effects = {launch{
                        .speed = 9, .range = 4_m, .effects = {damage{2}}, .from = any_place()}};
                }
            } else if (auto* applies = std::get_if<apply_status>(&each.what)) {
                vary(applies->duration, {"beat * step", "10 * source.mana"});
            }
        });
        if (!effects.empty() && roll_.one_in(2)) {
            effects.push_back(any_new_effect());
        }
        if (more_.waits && !effects.empty() && roll_.one_in(4)) {
            effects.back() = delayed{time_up_to(900), {effects.back(), game_event{"echo", "rank"}}};
        }
    }

    void add_live_modifier(status_def& status) {
        const std::array<modifier_def, 6> each{
            {{.attribute = "speed", .percent = "holder.mana / 4 - holder.left_ms(magic) / 100"},
             {.attribute = "max_health", .add = "3 * holder.power"},
             {.attribute = "damage_taken", .percent = -30, .when = "holder.casting"},
             {.attribute = "cooldown_rate", .percent = 50, .when = "holder.health < 100"},
             {.attribute = "max_mana", .add = "holder.health / 10 - 20"},
             {.attribute = "mana_regen",
              .add = 9,
              .when = "holder.still_ms > 400 and holder.unhurt_ms > 300"}}};
        const modifier_def& picked = roll_.pick(each);
        if ((allowed_.silent_health_changes || picked.attribute.key() != "max_health") &&
            (allowed_.retiming || picked.attribute.key() != "cooldown_rate")) {
            status.modifiers.push_back(picked);
        }
    }

    void enrich(status_def& status) {
        enrich(status.effects);
        for (trigger_def& trigger : status.triggers) {
            trigger.on = roll_.one_in(2) ? any_of_all<trigger_event>() : trigger.on;
            trigger.as_source = roll_.one_in(4);
            if (trigger.on == trigger_event::incoming || trigger.on == trigger_event::lethal) {
                trigger.amount = "min(event.amount / 2, holder.health - 1)";
            } else if (trigger.on == trigger_event::status) {
                trigger.statuses = {"magic"};
            } else if (trigger.on == trigger_event::death && roll_.one_in(2)) {
                trigger.cooldown = 3_s;
                trigger.effects.emplace_back(revive_target{30}, effect_terms{.to = party::holder});
            }
            enrich(trigger.effects);
        }
        if (status.every != 0_s) {
            vary(status.every, {"300 + beat * rank"});
        }
        vary(status.max_stacks, {"if(rank > 1, 2, 3)"});
        if (allowed_.surroundings && roll_.one_in(3)) {
            add_live_modifier(status);
        }
        if (allowed_.surroundings && roll_.one_in(4)) {
            status.aura = {{.radius = 1_m + length_up_to(4'000), .who = any<side>()},
                           any_status_key()};
            status.aura->area.others = status.aura->status.key() == status.key;
        }
        status.untargetable = roll_.one_in(12);
        status.modifiers[0].against_source = roll_.one_in(4) && allowed_.surroundings;
        status.suppresses = roll_.one_in(8) ? status_labels{"magic"} : status_labels{};
        if (roll_.one_in(4)) {
            status.compels = allowed_.walking ? any_of_all<compulsion>() : compulsion::target;
        }
        if (roll_.one_in(6)) {
            status.swaps = {{skill_key(roll_.between(1, 4)),
                             skill_key(roll_.between(5, skill_count)),
                             maybe<formula>(2, "holder.health > 80")}};
        }
    }

    void retime(skill_def& skill) {
        vary(skill.cooldown, {"1000 * step", "random(500, 1500)"});
        vary(skill.charges, {"step - 1"});
        if (skill.cast != 0_s) {
            vary(skill.cast, {"beat * (rank + 1)", "100 + source.mana * 4"});
            skill.live_cast_rate = roll_.one_in(3);
        }
    }

    void enrich(skill_def& skill) {
        for (hit_def& hit : skill.hits) {
            if (more_.waits && !skill.during_cast && roll_.one_in(3)) {
                hit.wait = {time_up_to(100), 100_ms + time_up_to(300)};
            }
        }
        if (skill.passive) {
            return;
        }
        if (!skill.marker && roll_.one_in(5)) {
            skill.target = roll_.one_in(3) ? target_mode::dead_ally : target_mode::any;
        }
        for (hit_def& hit : skill.hits) {
            enrich(hit.effects);
            if (hit.area) {
                enrich(*hit.area);
            }
            if (allowed_.retiming) {
                vary(hit.at, {"beat * (rank + 1)", "source.mana * 5"});
            }
        }
        if (skill.target == target_mode::dead_ally) {
            skill.hits.push_back({.effects = {revive_target{}}});
        }
        vary(skill.reach, {"2 * step + rank"});
        if (allowed_.retiming) {
            retime(skill);
        }
        if (roll_.one_in(6) && allowed_.silent_health_changes) {
            skill.cost.push_back({"health", "source.health / 10"});
        }
        skill.misses_unseen = roll_.one_in(3);
        if (skill.charge_up) {
            skill.charge_up->aims_at_release = roll_.one_in(2);
        }
    }

    ability_features more_;
};

} // namespace test
