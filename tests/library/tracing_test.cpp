// Why things did not happen: the trace, the combat log and the inspector.

#include "../support/helpers.hpp"

#include <windup/npc/director.hpp>
#include <windup/save/world_save.hpp>
#include <windup/view/inspector.hpp>

namespace test::tracing {

using lines = std::vector<std::string>;

lines skips_of(const any_world& where) {
    lines all;
    for (const skip& each : where.skips()) {
        all.push_back(each.what + ": " + each.cause);
    }
    return all;
}

/// What a hero's hit with these effects leaves undone, on an enemy 1 m away.
lines skipped_by(const std::string& effects, const std::string& triggers = "") {
    world where{content_of(R"(
        "schools": [{"key": "wild", "miss": 1}], "npcs": [{"id": 1, "key": "wolf"}],
        "statuses": [{"id": 1, "key": "mark", "max_stacks": 9}, {"id": 2, "key": "hush", "suppresses": ["knack"]},
                     {"id": 3, "key": "knack", "triggers": [)" +
                           triggers + R"(]}],
        "skills": [{"id": 2, "key": "other", "level": 1},
                   {"id": 1, "key": "jab", "level": 1, "reach": 2, "hits": [{"effects": [)" +
                           effects + "]}]}]")};
    const actor_id hero = where.spawn({});
    where.spawn({.team = 2, .at = {.x = 1_m}});
    where.give(hero, apply_status{"knack"});
    where.trace(hero);
    where.submit(hero, press{skill_id{1}});
    where.step(1_s);
    return skips_of(where);
}

TEST_CASE("a trace gives the cause of each effect that is skipped") {
    const auto [effects, expected] = GENERATE(table<std::string, std::string>({
        {R"({"do": "kill", "if": "target.health < 9 or target.health < 2 * level"})",
         R"x(kill: "target.health < 9 or target.health < 2 * level" is false (target.health is 100, level is 1))x"},
        {R"x({"do": "apply", "status": "mark", "stacks": 3}, {"do": "kill", "if": "not target.has(mark) and target.stacks(mark)"})x",
         R"x(kill: "not target.has(mark) and target.stacks(mark)" is false (target.has(mark) is 1, target.stacks(mark) is 3))x"},
        {R"({"do": "kill", "if": "source.enemies_within(level + 1) > 1"})",
         R"x(kill: "source.enemies_within(level + 1) > 1" is false (level is 1, source.enemies_within(level + 1) is 1))x"},
        {R"({"do": "kill", "if": 0})", R"(kill: "0" is false)"},
        {R"({"do": "apply", "status": "mark", "chance": 0})",
         "apply mark: its chance is 0, and the roll was 0."},
        {R"({"do": "kill"}, {"do": "heal", "amount": 1})", "heal: its receiver is dead"},
        {R"({"do": "revive"})", "revive: its receiver is alive"},
        {R"({"do": "kill", "school": "wild"}, {"do": "taunt"})",
         "taunt: the kill before it did not land"},
        {R"({"do": "taunt", "once": true}, {"do": "kill", "once": true})",
         R"(kill: it has "once")"},
        {R"({"do": "kill", "to": "summons"})", "kill: its source has no summons"},
        {R"({"do": "as", "by": "owner"})", "as: its source has no owner"},
        {R"({"do": "remove", "status": "mark"})", "remove mark: its receiver has no stack"},
        {R"({"do": "dispel", "tags": ["mark"]})", "dispel: its receiver has no such status"},
        {R"({"do": "extend", "tags": ["knack"], "by_ms": 9, "to": "source"})",
         "extend: its receiver has no such status with a time"},
        {R"({"do": "apply", "status": "mark", "stacks": "level - 1"})",
         "apply mark: its stacks come to 0"},
        {R"({"do": "interrupt"})", "interrupt: its receiver is not casting"},
        {R"({"do": "dismiss"})", "dismiss: its receiver is no summon"},
        {R"({"do": "strike", "area": {"shape": "circle", "radius": 0.5}})",
         "circle: it found no enemies"},
        {R"({"do": "strike", "area": {"shape": "circle", "radius": 5, "who": "everyone", "most": 1}})",
         R"(circle: it found more than its "most")"},
        {R"({"do": "zone", "every_ms": 100, "times": 5, "area": {"shape": "circle", "radius": 5, "if": "target.level > 1"}})",
         R"x(circle: "target.level > 1" is false (target.level is 1))x"},
        {R"({"do": "launch", "speed": 9, "range": 5, "radius": 0.2, "strikes_if": "behind and 0"})",
         R"(launch: "behind and 0" is false)"},
    }));
    CAPTURE(effects);
    const lines got = skipped_by(effects);
    REQUIRE(got.size() == 1);
    CHECK(got[0].substr(0, expected.size()) == expected);
}

TEST_CASE("a trace gives the cause of each trigger that does not fire") {
    const std::string hurt = R"({"do": "damage", "amount": 42})";
    const std::string mend = R"({"do": "heal", "amount": 1, "to": "source"})";
    CHECK(skipped_by(hurt, R"({"on": "hit"})").empty());
    CHECK(skipped_by(hurt, R"({"on": "hit", "if": "event.amount > 50"})") ==
          lines{R"x(knack: "event.amount > 50" is false (event.amount is 42))x"});
    CHECK(skipped_by(hurt, R"({"on": "hit", "skills": ["other"]})") ==
          lines{R"(knack: jab is not among its "skills")"});
    CHECK(skipped_by(hurt + "," + hurt, R"({"on": "hit", "cooldown_ms": 2500})") ==
          lines{"knack: its cooldown has 2.5 s left"});
    CHECK(skipped_by(R"({"do": "apply", "status": "hush", "to": "source"},)" + hurt,
                     R"({"on": "hit"})") == lines{"knack: its status is suppressed"});
    CHECK(skipped_by(R"({"do": "apply", "status": "mark", "to": "source"})",
                     R"({"on": "status", "statuses": ["hush"]})") ==
          lines{R"(knack: the status is not among its "statuses")"});
    CHECK(skipped_by(hurt, R"({"on": "healed"}, {"on": "hit", "effects": [)" + mend + "]}") ==
          lines{R"(knack: its event came of a trigger that lacks "chains": true)"});
    CHECK(skipped_by(hurt, R"({"on": "healed"}, {"on": "hit", "chains": true, "effects": [)" +
                               mend + "]}")
              .empty());
}

content camp() {
    return content_of(R"(
        "attributes": [{"key": "armour", "base": 10}], "resources": [{"key": "mana", "max": 50}],
        "items": [{"id": 1, "key": "mail", "slot": "body", "modifiers": [{"attribute": "armour", "add": 5}]}],
        "statuses": [
          {"id": 1, "key": "ward", "name": "Ward", "duration_ms": 4000, "max_stacks": 3, "absorb": {"amount": 4}, "modifiers": [
            {"attribute": "armour", "percent": 10, "group": "skin"}, {"attribute": "armour", "percent": 5, "group": "skin"},
            {"attribute": "armour", "multiply": 2, "if": "holder.moving"}, {"attribute": "skill_cost", "percent": -10, "skills": ["howl"]}]},
          {"id": 2, "key": "frail", "modifiers": [{"attribute": "damage_taken", "percent": 50}]}],
        "skills": [
          {"id": 1, "key": "howl", "level": 1, "target": "self", "if": "source.health < 50"},
          {"id": 2, "key": "bite", "name": "Bite", "level": 1, "reach": 2, "cooldown_ms": 2000, "hits": [{"effects": [{"do": "damage", "amount": 10}]}]},
          {"id": 3, "key": "call", "level": 1, "target": "self", "cost": {"mana": 80}},
          {"id": 4, "key": "rend", "level": 1, "target": "self", "requires": ["!frail", "ward"], "blocked_by": ["frail", "ward"]}],
        "npcs": [{"id": 1, "key": "wolf", "skills": ["howl", "bite"], "sight": 6}])");
}

TEST_CASE("a trace tells of an NPC's choice once for each reason, at any tick rate") {
    world where{camp()};
    npc_director npcs;
    const actor_id wolf = npcs.spawn(where, "wolf", {.x = 5_m});
    where.spawn({});
    where.trace(wolf);
    lines all;
    for (const duration tick = GENERATE(10_ms, 1_s); where.now() < at_ms(3'000);) {
        where.step(tick);
        for (const std::string& each : skips_of(where)) {
            all.push_back(each);
        }
    }
    CHECK(all == lines{R"x(howl: condition: "source.health < 50" is false (source.health is 100))x",
                       "bite: out of reach: by 3 m", "bite: cooldown: 2 s left",
                       "bite: cooldown: 2 s left"});
}

TEST_CASE("a trace is for those who are chosen, lasts through a load, and can be ended") {
    world where{camp()};
    const actor_id hero = where.spawn({});
    const actor_id other = where.spawn({});
    const auto skips_for = [&](actor_id id) {
        where.give(id, interrupt{});
        where.step(1_ms);
        return where.skips().size();
    };
    CHECK(skips_for(hero) == 0);
    const std::uint64_t checksum = where.checksum();
    where.trace(hero);
    CHECK(where.checksum() == checksum);
    CHECK(skips_for(hero) == 1);
    CHECK(skips_for(other) == 0);
    REQUIRE(load_world(*save_world(where), where));
    where.switch_content(camp());
    CHECK(skips_for(hero) == 1);
    where.trace(hero, false);
    CHECK(skips_for(hero) == 0);
    where.trace_all();
    CHECK(skips_for(other) == 1);
    where.trace_all(false);
    CHECK(skips_for(other) == 0);
}

TEST_CASE("a refusal for a condition says which") {
    world where{camp()};
    const actor_id hero = where.spawn({});
    const auto condition = [&](std::uint32_t id) {
        where.submit(hero, press{skill_id{id}});
        const std::string_view text =
            where.content().text_of(only(event_kind::refused, where.step(1_ms)).at(0).name);
        CHECK(where.find(hero)->explain(skill_id{id}).condition == text);
        return text;
    };
    CHECK(condition(1) == "if source.health < 50");
    CHECK(condition(3).empty());
    CHECK(condition(4) == "requires ward");
    where.give(hero, apply_status{"ward"});
    CHECK(condition(4) == "blocked_by ward");
    where.give(hero, apply_status{"frail"});
    CHECK(condition(4) == "requires !frail");
}

TEST_CASE("a game's combat log has its names, and no control character") {
    const content known = camp();
    const event blow{at_ms(61'234),
                     actor_id{1ULL << actor_id::slot_bits},
                     actor_id{2ULL << actor_id::slot_bits},
                     skill_id{2},
                     7,
                     0,
                     0,
                     event_kind::damaged,
                     refusal::none,
                     true};
    CHECK(log_line(known, blow) == "   61.234 s  #1 takes 7 critical damage from #2 (Bite)");
    CHECK(log_line(known, blow, [](actor_id /*id*/) { return "{x}\x1b"; }) ==
          R"(   61.234 s  {x}\u001b takes 7 critical damage from {x}\u001b (Bite))");

    // Every kind has a sentence, even for what the content has lost.
    for (std::size_t kind = 0; kind < keywords(detail::type_tag<event_kind>{}).size(); ++kind) {
        const event odd{.actor = blow.actor,
                        .skill = skill_id{99},
                        .amount = 99,
                        .kind = static_cast<event_kind>(kind),
                        .status = status_id{99}};
        CHECK(log_line(known, odd) != "    0.000 s  #1 " + std::string{to_string(odd.kind)});
    }
}

TEST_CASE("an inspector explains an actor's numbers, skills, brain and events") {
    world where{camp()};
    npc_director npcs;
    const actor_id wolf = npcs.spawn(where, "wolf", {.x = 9_m});
    const actor_id hero = where.spawn({});
    inspector shown{[wolf](actor_id id) { return id == wolf ? "Wolf" : "Hero"; }};
    const auto text = [&] {
        std::string all;
        for (const inspector_row& row : shown.rows(where)) {
            all += fmt::format("{} {}|{}\n", row.depth, row.label, row.text);
        }
        return all;
    };
    CHECK(shown.rows(where).empty());
    shown.choose(where, wolf);
    shown.update(where, where.step(1_s));
    CHECK(contains(text(), "1 idle|it sees no enemy within 6 m\n"));

    where.give(wolf, apply_status{"frail"});
    where.give(wolf, apply_status{"ward"}, wolf);
    where.give(wolf, damage{10}, hero);
    shown.update(where, where.step(1_ms));
    for (const char* part :
         {"1 fighting|Hero\n2 Hero|threat 1", "1 frail|from nobody\n", "0 Skills|against Hero\n",
          "1 bite|out of reach: by 6.99", "Wolf: howl skipped: condition",
          "Wolf takes 11 damage from Hero\n2 |10 x 1.5 taken = 15, 4 absorbed\n"}) {
        CAPTURE(text(), part);
        CHECK(contains(text(), part));
    }

    shown.choose(where, hero);
    where.equip(hero, item_id{1});
    where.give(hero, apply_status{"ward", 2}, wolf);
    shown.update(where, where.step(500_ms));
    CHECK(where.skips().empty());
    for (const char* part : {"1 ward|2 stacks, from Wolf, 3.5 s left, shield 4\n",
                             "1 call|cost: needs 30 more mana\n", "1 bite|ready\n",
                             "1 armour|18, from a base of 10\n"
                             "2 ward|+10%, for each of 2 stacks\n"
                             "2 ward|+5%, for each of 2 stacks, but outdone in its group skin\n"
                             "2 ward|x 2, for each of 2 stacks, but \"holder.moving\" is false\n"
                             "2 mail|+5\n",
                             "2 ward|-10%, for each of 2 stacks, only for howl\n"}) {
        CAPTURE(text(), part);
        CHECK(contains(text(), part));
    }
    CHECK_FALSE(contains(text(), "Brain"));
    where.despawn(hero);
    CHECK(shown.rows(where).front().label == "Recent events");
}

} // namespace test::tracing
