// What a game tells a world: waits, credit, teams, entities, skill books and its own data.

#include "../support/float_space.hpp"

#include <windup/io/actor_json.hpp>
#include <windup/io/json.hpp>
#include <windup/save/world_save.hpp>
#include <windup/view/actor_animator.hpp>

namespace test::game_api {

constexpr skill_id slash{1};
constexpr skill_id roll{2};
constexpr skill_id flurry{3};

content swings(std::string_view wait = R"(, "wait": {"shortest_ms": 200, "longest_ms": 800})") {
    return content_of(R"("skills": [
        {"id": 1, "key": "slash", "level": 1, "cast_ms": 400, "reach": 2, "pushback": {"by_ms": 50},
         "cancel_into": [{"from_ms": 0, "until_ms": 50, "skills": ["flurry"]},
                         {"from_ms": 80, "until_ms": 100, "skills": ["roll"]}],
         "hits": [{"at_ms": 100, "effects": [{"do": "damage", "amount": 1}])" +
                      std::string{wait} + R"(}]},
        {"id": 2, "key": "roll", "level": 1, "target": "self"},
        {"id": 3, "key": "flurry", "level": 1, "cast_ms": 2, "reach": 2,
         "hits": [{"every_ms": 1, "times": 3, "effects": [{"do": "damage", "amount": 1}],
                   "wait": {"shortest_ms": 100, "longest_ms": 1000}}]}])");
}

std::vector<std::int64_t> times_of(event_kind kind, std::span<const event> happened) {
    std::vector<std::int64_t> times;
    for (const event& each : only(kind, happened)) {
        times.push_back(each.at.us() / 1'000);
    }
    return times;
}

TEST_CASE("a hit waits for proceed, between its shortest and its longest wait") {
    const auto [sent, lands] = GENERATE(table<std::int64_t, std::int64_t>(
        {{0, 300}, {150, 300}, {300, 300}, {555, 555}, {900, 900}, {2'000, 900}}));
    const duration tick = GENERATE(7_ms, 50_ms, 3_s);
    world where{swings()};
    const actor_id hero = where.spawn({});
    where.spawn({.team = 2, .at = {.x = 1_m}});
    where.submit(hero, press{slash});
    where.submit(hero, proceed{roll}, at_ms(310)); // Another skill's does nothing.
    where.submit(hero, proceed{slash}, at_ms(sent));
    events happened;
    while (where.now() < at_ms(3'000)) {
        const events some = kept(where.step(tick));
        happened.insert(happened.end(), some.begin(), some.end());
        REQUIRE(load_world(*save_world(where), where));
    }
    CHECK(times_of(event_kind::damaged, happened) == std::vector{lands});
    CHECK(times_of(event_kind::cast_finished, happened) == std::vector{lands + 300});
}

TEST_CASE("each repeat of a hit waits, and a flood of proceeds gains only the shortest") {
    world where{swings()};
    const actor_id hero = where.spawn({});
    where.spawn({.team = 2, .at = {.x = 1_m}});
    where.submit(hero, proceed{flurry}); // Before the cast, so it does not count.
    where.submit(hero, press{flurry});
    where.step({});
    CHECK(where.find(hero)->cast()->ends == at_ms(3'002));
    CHECK(where.find(hero)->cast()->awaits_proceed);
    CHECK(where.find(hero)->allowed_speed() == 0);
    CHECK(where.find(hero)->next_hit()->at == at_ms(1'000));
    for (int i = 0; i < 1'000; ++i) {
        where.submit(hero, proceed{flurry});
    }
    CHECK(times_of(event_kind::damaged, where.step(5_s)) ==
          std::vector<std::int64_t>{100, 201, 302});
    where.submit(hero, press{flurry}); // None is left over.
    CHECK(times_of(event_kind::damaged, where.step(1'500_ms)) == std::vector<std::int64_t>{6'000});
}

TEST_CASE("a wait meets cancel windows, pushback, haste, death and a reload") {
    world where{swings()};
    const actor_id hero = where.spawn({});
    where.spawn({.team = 2, .at = {.x = 1_m}});
    std::vector<std::int64_t> lands{900};
    const auto start = [&] {
        where.submit(hero, press{slash});
        where.step(400_ms);
    };
    SECTION("a window that is open at the wait stays open") {
        start();
        where.submit(hero, press{roll});
        CHECK(times_of(event_kind::cast_interrupted, where.step({})) ==
              std::vector<std::int64_t>{400});
        lands = {};
    }
    SECTION("one that has closed stays closed") {
        start();
        where.submit(hero, press{flurry});
    }
    SECTION("pushback adds nothing") {
        start();
        where.give(hero, damage{1});
        where.step({});
    }
    SECTION("haste shortens it") {
        where.set_attribute(hero, "cast_rate", 2);
        start();
        lands = {450};
    }
    SECTION("death ends it") {
        start();
        where.give(hero, damage{100});
        where.step({});
        where.revive(hero);
        where.submit(hero, proceed{slash});
        lands = {};
    }
    SECTION("a reload that takes the wait away lands the hit once") {
        start();
        where.switch_content(swings(""));
    }
    CHECK(times_of(event_kind::damaged, where.step(1_s)) == lands);
}

TEST_CASE("the clip of a cast that waits plays at its own pace") {
    content_def def = swings().def();
    def.skills[0].look.clip = "Slash";
    world where{*compile(def)};
    const actor_id hero = where.spawn({});
    clip_set clips{{{"Idle", 2_s}, {"Slash", 1_s}}};
    actor_animator animator;
    where.submit(hero, press{slash});
    where.step(300_ms);
    animator.update(*see_actor(where, hero), where.content(), clips, 300_ms);
    where.step(300_ms);
    CHECK(animator.update(*see_actor(where, hero), where.content(), clips, 300_ms).body.time ==
          600_ms);
}

TEST_CASE("a wait that cannot work is refused") {
    const auto fault = [](const std::string& rest) {
        return parse_content(R"({"format": 1, "skills": [{"id": 1, "key": "a", "level": 1, )" +
                             rest + "}]}")
            .error();
    };
    CHECK(contains(fault(R"("hits": [{"wait": {"shortest_ms": 5, "longest_ms": 4}}])"),
                   "more than its longest_ms"));
    CHECK(contains(fault(R"("hits": [{"wait": {"longest_ms": 4}}])"), "shortest_ms"));
    CHECK(contains(
        fault(R"("during_cast": true, "hits": [{"wait": {"shortest_ms": 0, "longest_ms": 4}}])"),
        "only for an instant skill"));
}

content sides() {
    return content_of(R"("rules": {"attack": "punch"},
        "schools": [{"key": "fire", "damage_factor": 2}],
        "statuses": [
          {"id": 1, "key": "trapper", "modifiers": [{"attribute": "skill_damage", "add": 5, "skills": ["trap"]}]},
          {"id": 2, "key": "cloak", "every_ms": 1000, "effects": [
            {"do": "strike", "area": {"shape": "circle", "radius": 5}, "effects": [{"do": "damage", "amount": 1}]}]},
          {"id": 3, "key": "banner", "aura": {"status": "brave", "area": {"shape": "circle", "radius": 5, "who": "allies"}}},
          {"id": 4, "key": "brave"}],
        "skills": [
          {"id": 1, "key": "trap", "level": 1, "school": "fire"},
          {"id": 2, "key": "punch", "level": 1, "reach": 3, "target": "chosen", "cooldown_ms": 60000,
           "hits": [{"effects": [{"do": "damage", "amount": 10}]}]},
          {"id": 3, "key": "meteor", "level": 1}, {"id": 4, "key": "zap", "level": 1}],
        "items": [{"id": 1, "key": "wand", "slot": "hand", "skills": ["zap"]}],
        "npcs": [{"id": 1, "key": "pet"}])");
}

TEST_CASE("an effect from outside that names a skill has its credit, rank, school and bonuses") {
    world where{sides()};
    const actor_id hero = where.spawn({});
    const actor_id victim = where.spawn({.team = 2, .health = 1'000, .at = {.x = 9_m}});
    where.teach(hero, skill_id{1}, 3);
    where.give(hero, apply_status{"trapper"});
    CHECK(where.give(victim, damage{1}, hero, skill_id{99}) == refusal::unknown_skill);
    where.give(victim, damage{"10 * rank"}, hero);
    where.give(victim, damage{"10 * rank"}, hero, skill_id{1});
    where.give_at({.x = 8_m},
                  strike{{.radius = 2_m, .centre = area_centre::point}, {damage{"10 * rank"}}},
                  hero, skill_id{1});
    const events blows = only(event_kind::damaged, where.step(1_s));
    REQUIRE(blows.size() == 3);
    CHECK((blows[0].amount == 10 && !blows[0].skill));
    CHECK((blows[1].amount == 70 && blows[1].skill == skill_id{1}));
    CHECK((blows[2].amount == 70 && blows[2].other == hero));
}

/// It files each actor under the team that it was added with, and trusts the search's filter.
struct filing_space : float_space {
    void for_each_near(const search& area, auto visit) {
        for (const auto& [id, shape] : added_bodies) {
            if (area.teams.overlaps(team_filter{shape.team})) {
                visit(id);
            }
        }
    }
};

TEMPLATE_TEST_CASE("an actor changes team, with its summons and its own statuses", "", grid_space,
                   filing_space) {
    basic_world<TestType> where{sides()};
    const actor_id turncoat = where.spawn({.speed = 0.1});
    const actor_id old_friend = where.spawn({.at = {.x = 1_m}});
    const actor_id old_foe = where.spawn({.team = 2, .at = {.x = 2_m}});
    for (const effect& given :
         std::vector<effect>{apply_status{"cloak"}, apply_status{"banner"}, summon_npc{"pet"}}) {
        where.give(turncoat, given, turncoat);
    }
    where.give(old_friend, apply_status{"cloak"}, old_friend);
    where.submit(turncoat, move{{0, 1}});
    where.submit(old_friend, hold{skill_id{2}, turncoat});
    const actor_id pet = only(event_kind::summoned, where.step(500_ms)).at(0).actor;
    CHECK(where.find(old_friend)->stacks("brave") == 1);

    CHECK(where.set_team({}, 2) == refusal::unknown_actor);
    CHECK(where.set_team(turncoat, 2) == refusal::none);
    where.step({});
    CHECK(where.find(turncoat)->health() == 90);
    CHECK(where.find(old_friend)->stacks("brave") == 0);
    CHECK(where.find(old_foe)->stacks("brave") == 1);
    where.step(500_ms);
    CHECK(where.find(turncoat)->position().z == 0.1_m);
    CHECK(where.find(turncoat)->health() == 89);
    CHECK(where.find(pet)->team() == team_id{2});
    CHECK(where.find(old_friend)->health() == 99);
    CHECK(where.find(old_foe)->health() == 99); // Only from the one who stayed.
}

TEST_CASE(
    "an actor that is taught_only knows what it is taught, its gear's skills and the attack") {
    world where{sides()};
    actor_id hero = where.spawn({.taught_only = true, .entity = (1ULL << 63U) + 5});
    CHECK(where.find(where.spawn({}))->usable_skills().size() == 3);
    CHECK(where.find(hero)->usable_skills() == std::vector{skill_id{2}});
    where.teach(hero, skill_id{1});
    where.equip(hero, item_id{1});
    SECTION("a level-up") {
        where.set_level(hero, 5);
    }
    SECTION("a death") {
        where.give(hero, damage{100});
        where.revive(hero);
    }
    SECTION("a world save") {
        REQUIRE(load_world(*save_world(where), where));
    }
    SECTION("bytes") {
        hero = load_actor(where, *actor_from_bytes(to_bytes(*save_actor(where, hero))))->id;
    }
    SECTION("JSON") {
        hero = load_actor(where, *parse_actor(to_json(*save_actor(where, hero))))->id;
    }
    CHECK(where.find(hero)->usable_skills() == std::vector{skill_id{1}, skill_id{2}, skill_id{4}});
    CHECK(where.find(hero)->why_not(skill_id{3}) == refusal::not_learned);
    CHECK(where.find(hero)->entity() == (1ULL << 63U) + 5);
    where.set_entity(hero, 8);
    CHECK(where.find(hero)->entity() == 8);
    CHECK(contains(parse_actor(R"({"format": 1, "entity": -1})").error(), "whole number from 0"));
}

TEST_CASE("definitions carry a description and any data of the game's own") {
    const auto with = [](const std::string& data) {
        return parse_content(R"({"format": 1, "skills": [{"id": 1, "key": "a", "level": 1,
            "description": "Hot", "data": )" +
                             data + R"(}],
            "statuses": [{"id": 1, "key": "b", "data": "x"}], "classes": [{"key": "c", "data": [1]}],
            "items": [{"id": 1, "key": "d", "slot": "s", "data": 7}], "npcs": [{"id": 1, "key": "e", "description": "f"}]})");
    };
    const content made = *with(R"({"z": [1.50, true, null,], /* loud */ "a": {"say": "\"é\"\n"}})");
    CHECK(made.find_skill("a")->def->data.json ==
          R"({"a":{"say":"\"é\"\n"},"z":[1.50,true,null]})");
    CHECK(made.find_skill("a")->def->description == "Hot");
    CHECK(made.find_status("b")->data.json == R"("x")");
    CHECK(made.find_item("d")->data.json == "7");
    CHECK(made.find_npc("e")->description == "f");
    CHECK(with(R"({"a":1,"b":2})")->hash() == with(R"({"b": 2, "a": 1})")->hash());
    CHECK(with("1")->hash() != with("2")->hash());
    CHECK(contains(with(R"({"a": 1, "a": 2})").error(), "twice"));
    CHECK(contains(with("[NaN]").error(), "finite"));
}

} // namespace test::game_api
