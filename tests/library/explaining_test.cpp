// What a UI asks: why not, why that much, where next, and a tooltip's parts.

#include "../support/helpers.hpp"

#include <windup/view/hotbar.hpp>
#include <windup/view/outline.hpp>

namespace test::explaining {

constexpr skill_id blast{1};
constexpr skill_id rite{2};
constexpr skill_id sweep{3};

content spells() {
    return content_of(R"(
        "resources": [{"key": "mana", "max": 100, "regen_per_s": 10}, {"key": "rage", "max": 9, "start": 1}],
        "schools": [{"key": "fire", "critical": 1, "critical_factor": 1.5, "damage_factor": 0.5}],
        "statuses": [
          {"id": 1, "key": "daze", "tags": ["stunned"], "duration_ms": 1000},
          {"id": 2, "key": "sleep", "tags": ["stunned"], "duration_ms": 3000},
          {"id": 3, "key": "hush", "blocks": ["fire"], "duration_ms": 2000},
          {"id": 4, "key": "calm", "tags": ["mood"]},
          {"id": 5, "key": "might", "modifiers": [{"attribute": "damage_dealt", "percent": 100},
                                                   {"attribute": "skill_damage", "add": 20}]},
          {"id": 6, "key": "frail", "modifiers": [{"attribute": "damage_taken", "percent": 25}],
           "absorb": {"amount": 30}},
          {"id": 7, "key": "focus"}],
        "skills": [
          {"id": 1, "key": "blast", "name": "Blast", "description": "It burns.", "level": 1, "school": "fire",
           "cost": {"mana": 60}, "cooldown_ms": 1000, "groups": {"global": 1500}, "cast_ms": 500,
           "target": "chosen", "reach": 10, "min_reach": 2,
           "hits": [{"at_ms": 500, "effects": [{"do": "damage", "amount": 100},
             {"do": "event", "name": "shake"},
             {"do": "delay", "by_ms": 250, "effects": [{"do": "apply", "status": "daze", "chance": 0.5}]}]}]},
          {"id": 2, "key": "rite", "level": 3, "target": "self", "cost": {"mana": 1, "rage": 4},
           "requires": ["focus"], "blocked_by": ["mood"]},
          {"id": 3, "key": "sweep", "level": 1, "target": "point", "reach": 20, "cast_ms": 1000, "hits": [
            {"at_ms": 300, "area": {"shape": "cone", "radius": "2 + level", "angle": 90}},
            {"at_ms": 600, "effects": [{"do": "zone", "at_ms": 1000, "every_ms": 500, "times": 2, "grows": 2,
              "area": {"shape": "circle", "radius": 1, "centre": "point"}, "effects": [{"do": "damage", "amount": 2}]}]}]}])");
}

TEST_CASE("a refusal says what caused it, and by how much") {
    world where{spells()};
    const actor_id hero = where.spawn({});
    const actor_id foe = where.spawn({.team = 2, .health = 999, .at = {.x = 13_m}, .radius = 1_m});
    const auto why = [&](skill_id id) {
        const refusal_info info = where.find(hero)->explain(id, foe);
        CHECK(info.reason == where.find(hero)->why_not(id, foe));
        return info;
    };
    CHECK(why(skill_id{9}).reason == refusal::unknown_skill);
    CHECK(why(rite).short_by == 2);
    CHECK(why(blast).off_by == 2_m);
    where.place(foe, {.x = 2.5_m});
    CHECK(why(blast).off_by == 0.5_m);
    where.place(foe, {.x = 5_m});
    CHECK((why(blast).reason == refusal::none && !why(blast).wait));

    where.submit(hero, press{blast, foe});
    where.step(1'200_ms);
    CHECK((why(blast).group == "global" && why(blast).wait == 300_ms));
    where.step(300_ms);
    CHECK((why(blast).resource == "mana" && why(blast).short_by == 5 && why(blast).wait == 500_ms));
    where.give(hero, apply_status{"hush"});
    CHECK((why(blast).status == status_id{3} && why(blast).wait == 2_s));
    where.give(hero, apply_status{"sleep"});
    where.give(hero, apply_status{"daze"});
    CHECK((why(blast).status == status_id{2} && why(blast).wait == 3_s));
    where.step(3_s);

    where.set_level(hero, 3);
    CHECK((why(rite).resource == "rage" && why(rite).short_by == 3 && !why(rite).wait));
    where.give(hero, restore{"rage", 9});
    CHECK((why(rite).label == "focus" && !why(rite).status));
    where.give(hero, apply_status{"focus"});
    where.give(hero, apply_status{"calm"});
    CHECK((why(rite).label == "mood" && why(rite).status == status_id{4}));
}

TEST_CASE("a blow is broken down, if the game has asked for that") {
    const bool wanted = GENERATE(false, true);
    world where{spells()};
    where.keep_breakdowns(wanted);
    const actor_id hero = where.spawn({});
    const actor_id foe = where.spawn({.team = 2, .health = 150, .at = {.x = 5_m}});
    where.give(hero, damage{3});
    where.give(hero, apply_status{"might"});
    where.give(foe, apply_status{"frail"});
    where.submit(hero, press{blast, foe});
    const events blows = only(event_kind::damaged, where.step(1_s));
    REQUIRE(where.breakdown(blows.at(1)).has_value() == wanted);
    if (wanted) {
        const damage_breakdown parts = *where.breakdown(blows[1]);
        CHECK((parts.base == 100 && parts.with_bonuses == 120));
        CHECK((parts.critical == fixed{1.5} && parts.school == fixed{0.5}));
        CHECK((parts.dealt == 2 && parts.taken == fixed{1.25}));
        CHECK((parts.total == 225 && parts.prevented == 0 && parts.absorbed == 30));
        CHECK((parts.lost == 150 && parts.overkill == 45));
        CHECK(where.breakdown(blows[0])->total == 3);
    }
    where.step(1_s);
    CHECK(!where.breakdown(blows[1]));
}

TEST_CASE("a heal's breakdown has its overhealing, and a shield's names who gave it") {
    world where{content_of(R"("statuses": [{"id": 1, "key": "ward", "absorb": {"amount": 4}}])")};
    where.keep_breakdowns();
    const actor_id hero = where.spawn({});
    const actor_id priest = where.spawn({});
    where.give(hero, apply_status{"ward"}, priest);
    where.give(hero, damage{14});
    where.give(hero, heal{25}, priest);
    const std::span<const event> happened = where.step(1_s);
    CHECK(!where.breakdown(happened.front()));
    const damage_breakdown shield =
        present(where.breakdown(only(event_kind::absorbed, happened).at(0)));
    CHECK((shield.absorbed == 4 && shield.shielded_by == priest));
    const damage_breakdown cure = present(where.breakdown(happened.back()));
    CHECK((cure.total == 25 && cure.gained == 10 && cure.overhealing == 15));
}

TEST_CASE("a cast and a zone tell where and when their next hit will land") {
    world where{spells()};
    const actor_id hero = where.spawn({.level = 2, .at = {.x = 1_m}});
    const position spot{1_m, {}, -8_m};
    CHECK(!where.find(hero)->next_hit());
    where.submit(hero, press{sweep, spot});
    where.step(100_ms);
    CHECK(
        where.find(hero)->next_hit() ==
        coming_hit{
            at_ms(300), hero, {.x = 1_m}, area_shape::cone, {.radius = 4_m, .angle = 90}, {0, -1}});
    CHECK(outline_of(*where.find(hero)->next_hit()).size() == 1);
    where.step(200_ms);
    CHECK(where.find(hero)->next_hit() ==
          coming_hit{at_ms(600), {}, spot, area_shape::circle, {.radius = 1_m}});
    where.step(300_ms);
    CHECK(!where.find(hero)->next_hit());
    std::vector<std::optional<coming_hit>> pulses;
    for (int i = 0; i < 3; ++i, where.step(1_s)) {
        where.for_each_thing([&](const thing_info& each) { pulses.push_back(each.next_hit); });
    }
    CHECK(pulses == std::vector<std::optional<coming_hit>>{
                        coming_hit{at_ms(1'600), {}, spot, area_shape::circle, {.radius = 3_m}},
                        coming_hit{at_ms(2'100), {}, spot, area_shape::circle, {.radius = 4_m}}});
}

TEST_CASE("a tooltip comes as parts with numbers, and a slot can be read without one") {
    world where{spells()};
    const actor_id hero = where.spawn({});
    where.give(hero, apply_status{"might"});
    const std::vector<tooltip_part> parts = tooltip_parts(where, hero, blast);
    std::string kinds;
    for (const tooltip_part& each : parts) {
        kinds.append(each.effect == nullptr ? to_string(each.kind) : each.keyword).append(" ");
    }
    REQUIRE(kinds == "name cost cast_time cooldown reach description damage event delay apply ");
    CHECK((parts[1].key == "mana" && parts[1].amount == 60));
    CHECK(parts[6].amount == 240);
    CHECK((parts[9].depth == 1 && parts[9].key == "daze" && parts[9].time == 1_s));
    CHECK(tooltip_parts(where, hero, sweep).at(3).size.radius == 3_m);
    CHECK(tooltip_parts(where, {}, blast).empty());

    const hotbar bar{{blast}};
    CHECK(bar.slot(0, where, hero).tooltip ==
          "Blast\n60 mana, 0.5 s cast, 1 s cooldown, 10 m reach\nIt burns.\nDeals 240 damage\n"
          "After 0.25 s:\n  Gives daze for 1 s, sometimes");
    const slot_state state = bar.state(0, where, hero);
    CHECK(
        (state.key == "1" && state.name == "Blast" && state.shown == blast && state.charges == 1));
    CHECK(state.why_not == refusal::no_target);
    CHECK(!bar.state(1, where, hero).skill);

    hotbar rebound = bar;
    const hotbar_slot kept = rebound.slot(0, where, hero);
    rebound.keys[0] = "Q";
    CHECK((kept.key == "1" && kept.name == "Blast" && kept.shown == blast));
}

} // namespace test::explaining
