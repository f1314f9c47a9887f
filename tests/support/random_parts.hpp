#pragma once

#include "random_abilities.hpp"

#include <windup/detail/content/queries.hpp>

#include <set>

namespace test {

/// Works tags, objects, remembered values, counts, carrying, conversion and consumables into
/// content that has been through `random_abilities`.
class random_parts : random_effects {
public:
    random_parts(dice& roll, features allowed, bool summons)
        : random_effects{roll, allowed}, summons_{summons} {}

    content_def added_to(content_def def) {
        def.tags = {"hero"};
        def.globals = {{"night", 0}};
        def.rules.assist = 3_s;
        def.rules.experience_to = any<experience_share>();
        if (def.rules.experience_to == experience_share::allies) {
            def.rules.experience_within = 9_m;
        }
        def.resources[0].tags = {"fuel"};
        def.npcs.back().tags = {"beast", roll_.pick(std::array{"beast.small", "immovable"})};
        def.npcs.push_back(
            {.id = npc_id{51}, .key = "stone", .health = 40, .radius = 0.4_m, .object = true});
        def.items.push_back({.id = flask,
                             .key = "flask",
                             .slot = "belt",
                             .skills = {"sip"},
                             .count = 2,
                             .charges = 3});
        def.skills.push_back(
            {.id = skill_id{60},
             .key = "sip",
             .level = 1,
             .cooldown = 500_ms,
             .target = target_mode::self,
             .hits = {{.effects = {set_value{.name = "bulk", .value = "source.count(flask)"},
                                   heal{"10 + cast.bulk"}}}}});
        for (status_def& status : def.statuses) {
            enrich(status);
        }
        for (skill_def& skill : def.skills) {
            enrich(skill);
        }
        spare_what_areas_give(def);
        return def;
    }

    static constexpr item_id flask{60};

private:
    /// A status that an aura or a zone gives may not convert.
    static void spare_what_areas_give(content_def& def) {
        std::set<std::string> given;
        detail::for_each_effect_in(def, [&](const effect& item) {
            if (const auto* ground = std::get_if<zone>(&item.what)) {
                given.insert(ground->status.key());
            }
        });
        for (const status_def& each : def.statuses) {
            given.insert(each.aura ? each.aura->status.key() : "");
        }
        for (status_def& each : def.statuses) {
            each.converts = each.converts && !given.contains(each.key);
        }
    }

    /// All but one. A list of only `!key` would pick a twin fight's inert status too.
    status_labels most_statuses() {
        status_labels labels{"!" + any_status_key()};
        for (int number = 1; number <= status_count; ++number) {
            labels.emplace_back(status_key(number));
        }
        return labels;
    }

    /// One that changes statuses or cooldowns.
    effect any_retiming(party to) {
        const duration by = time_up_to(allowed_.retiming ? 900 : 0);
        switch (roll_.between(0, 4)) {
        case 0:
        case 1:
            return {extend{most_statuses(), time_up_to(1'500) - 600_ms, roll_.one_in(4)},
                    {.to = to}};
        case 2:
            return {dispel{most_statuses(), 2, to == party::source ? party::target : party::source},
                    {.to = to}};
        case 3:
            return {reduce_cooldown{.by = by, .skills = {"!sip"}},
                    {.to = to, .when = "not receiver.casting(sip)"}};
        default:
            return {add_cooldown{.by = by,
                                 .skills = roll_.one_in(2) ? skill_labels{}
                                                           : skill_labels{any_skill_key()}},
                    {.to = to}};
        }
    }

    effect any_part() {
        if (roll_.one_in(4)) {
            return any_retiming(roll_.one_in(3) ? party::source : party::target);
        }
        const party to = roll_.one_in(3) ? party::source : party::target;
        switch (roll_.between(0, summons_ ? 15 : 11)) {
        case 0:
            return {lose_health{"cast.bulk + paid.mana / 2 + travelled + 1.5"}, {.to = to}};
        case 1:
            return {kill_target{}, {.when = "receiver.health < 40 and receiver.enemy"}};
        case 2:
            return set_value{.name = "bulk", .value = "target.level + source.enemies_within(4)"};
        case 3:
            // A twin fight's bystander is no hero.
            return {set_value{.global = "night", .value = "1 - world.night"},
                    {.when = "source.has(hero)"}};
        case 4:
            return {set_value{.attribute = "power", .value = "min(receiver.base(power) + 1, 9)"},
                    {.to = to}};
        case 5:
            return {disjoint{}, {.to = to}};
        case 6:
            return {restock{"flask", roll_.between(-1, 2)}, {.to = party::source}};
        case 7:
            return {convert{maybe(2, 2)}, {.chance = 0.2}};
        case 8:
        case 9:
            if (allowed_.walking && allowed_.through_walls) {
                return {carry{to == party::source ? party::target : party::source,
                              maybe<number<duration>>(2, time_up_to(1'500)),
                              {damage{"travelled"}},
                              maybe<formula>(3, "source.moving")},
                        {.to = to}};
            }
            [[fallthrough]];
        case 10:
            return {damage{"4 + 3 * target.has(beast) + target.allies_within(3, hero) + "
                           "source.summons(pet) + cast.bulk"},
                    {.school = roll_.one_in(2) ? "fire" : "",
                     .miss = maybe<formula>(2, 0.3),
                     .damage_factor = maybe<formula>(2, 1.5)}};
        case 11:
            return repeat{2,
                          {{remember{{area_centre::target}}, {.when = "order == 0"}},
                           windup::strike{{.radius = 1_m, .centre = area_centre::remembered},
                                          {gain_health{"2 + 2 * cos(60 * count)"}}}}};
        case 12:
            return act_as{roll_.one_in(2) ? party::summons : party::target,
                          {damage{"3 + level"}, apply_status{any_status_key()}},
                          roll_.one_in(2)};
        case 13:
            return {
                summon_npc{
                    .npc = "stone", .at = {area_centre::target}, .most = 2, .level = "level + 1"},
                {.when = "not source.summoned"}};
        case 14:
            return windup::strike{
                {.radius = 6_m, .who = side::objects, .order = area_order::furthest, .most = 1},
                {damage{5}, {dismiss_target{}, {.chance = 0.5}}}};
        default:
            return {dismiss_target{}, {.to = party::summons, .when = "receiver.has(beast)"}};
        }
    }

    void enrich(std::vector<effect>& effects) {
        edit_effects(effects, [&](effect& each) {
            if (auto* shot = std::get_if<launch>(&each.what)) {
                shot->grows = roll_.one_in(2) ? 3 : 0;
                if (!shot->lobbed) {
                    shot->effects.emplace_back(lose_health{"travelled / 2"});
                }
            } else if (auto* gives = std::get_if<restore>(&each.what)) {
                gives->resource = "fuel";
            }
        });
        for (int count = effects.empty() ? 0 : roll_.between(0, 2); count > 0; --count) {
            effects.insert(effects.begin() + roll_.between(0, static_cast<int>(effects.size())),
                           any_part());
        }
    }

    void enrich(status_def& status) {
        enrich(status.effects);
        for (trigger_def& trigger : status.triggers) {
            enrich(trigger.effects);
            trigger.per_target =
                !status.per_source && trigger.cooldown.at(1) > duration{} && roll_.one_in(2);
        }
        if (roll_.one_in(4)) {
            status.triggers.push_back(
                {.on = trigger_event::assist, .effects = {{heal{7}, {.to = party::holder}}}});
        }
        status.converts = roll_.one_in(6);
        if (!status.blocks.empty() && roll_.one_in(2)) {
            status.blocks = {"!" + status.blocks[0].key()};
        }
        const std::array<modifier_def, 5> each{
            {{.attribute = "speed", .percent = "30 * world.night + 10 * holder.summons"},
             {.attribute = "damage_taken", .percent = "-5 * holder.enemies_within(3)"},
             {.attribute = "damage_dealt", .percent = 40, .skills = {"fire"}},
             {.attribute = "healing_dealt", .percent = 40, .skills = {"!fire"}},
             {.attribute = "skill_cost", .percent = -50, .resource = "fuel"}}};
        if (allowed_.surroundings && roll_.one_in(2)) {
            status.modifiers.push_back(roll_.pick(each));
        }
        for (skill_swap& swap : status.swaps) {
            swap.when = maybe<formula>(2, "world.night");
        }
    }

    void enrich(skill_def& skill) {
        for (hit_def& hit : skill.hits) {
            enrich(hit.effects);
        }
        if (roll_.one_in(4)) {
            skill.when = roll_.pick(std::array<formula, 3>{"source.mana > 15",
                                                           "source.enemies_within(5) > 0",
                                                           "not world.night or target.has(hero)"});
        }
    }

    bool summons_;
};

} // namespace test
