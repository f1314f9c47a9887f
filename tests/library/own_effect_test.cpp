// A game's own effects, delays and game events.

#include "../support/helpers.hpp"

#include <windup/io/json.hpp>
#include <windup/save/recorder.hpp>
#include <windup/save/replay.hpp>

namespace test::own_effect {

/// Reports what it sees in game events.
struct survey {
    static constexpr std::string_view keyword = "survey";
    static constexpr bool needs_receiver = false;
    area_def area{.radius = 2_m, .centre = area_centre::target};

    static void fields(auto visit) { visit("area", &survey::area); }
};

/// Hurts by `count`, and comes again a second later with one less. It has a built-in one's keyword.
struct countdown {
    static constexpr std::string_view keyword = "taunt";
    std::int32_t count = 0;

    static void fields(auto visit) { visit("count", &countdown::count); }
};

/// Comes again twice over, for ever.
struct split {
    static constexpr std::string_view keyword = "split";
    static constexpr bool needs_receiver = false;

    static void fields(auto /*visit*/) {}
};

struct surveying_rules : default_rules {
    using effects = own_effects<survey, countdown, split>;

    static void perform(const split& /*asked*/, auto& scene) {
        scene.give_at({}, delayed{1_ms, {split{}, split{}}});
    }

    static void perform(const survey& asked, auto& scene) {
        const position at = present(scene.place());
        const std::vector<actor_id> found = scene.find_in(asked.area);
        CHECK(scene.find_in(asked.area, at) == found);
        scene.give_at(at, game_event{"found", static_cast<std::int32_t>(found.size())});
        scene.give_at(at,
                      game_event{"corpse", scene.receiver() && !scene.receiver()->alive() ? 1 : 0});
        scene.give_at(scene.aim().point().value_or(position{}), game_event{"aim"});
    }

    static void perform(const countdown& asked, auto& scene) {
        scene.give(scene.receiver()->id(), damage{asked.count});
        if (asked.count > 1) {
            scene.give(scene.receiver()->id(), delayed{1_s, {countdown{asked.count - 1}}});
        }
    }
};

using surveying_world = basic_world<grid_space, surveying_rules>;

content surveys() {
    const result<content> made = parse_content<surveying_rules>(R"({"format": 1, "skills": [
        {"id": 1, "key": "scan", "level": 1, "target": "point", "reach": 20,
         "hits": [{"effects": [{"do": "taunt", "count": 9}, {"do": "survey"}]}]},
        {"id": 2, "key": "lob", "level": 1, "target": "direction", "hits": [{"effects": [
          {"do": "launch", "speed": 50, "range": 10, "end_effects": [{"do": "survey"}]}]}]},
        {"id": 3, "key": "bomb", "level": 1, "reach": 20, "hits": [{"effects": [
          {"do": "delay", "by_ms": 1000, "effects": [
            {"do": "damage", "amount": 10}, {"do": "event", "name": "boom", "amount": "level * -2"}]}]}]}
    ]})");
    INFO(made.error());
    REQUIRE(made);
    return *made;
}

event named(event_name name, std::span<const event> happened) {
    const auto found = std::find_if(happened.begin(), happened.end(),
                                    [&](const event& each) { return each.name == name; });
    REQUIRE(found != happened.end());
    return *found;
}

TEST_CASE(
    "an own effect that needs no receiver runs on a point, at a projectile's end and on a corpse") {
    surveying_world where{surveys()};
    const actor_id hero = where.spawn({});
    const actor_id first = where.spawn({.team = 2, .at = {10_m, {}, 1_m}});
    where.spawn({.team = 2, .at = {11_m, {}, 1_m}});
    where.spawn({.team = 1, .at = {10_m, {}, -1_m}});

    where.submit(hero, press{skill_id{1}, position{.x = 10_m}});
    events happened = kept(where.step(1_s));
    CHECK(only(event_kind::damaged, happened).empty()); // The other needs someone.
    CHECK(named("found", happened).amount == 2);
    CHECK(named("found", happened).place == position{.x = 10_m});
    CHECK(named("found", happened).other == hero);
    CHECK(named("aim", happened).place == position{.x = 10_m});

    where.submit(hero, press{skill_id{2}, direction{1, 0}});
    CHECK(named("found", where.step(1_s)).place == position{.x = 10_m});

    where.give(first, damage{100});
    where.give(first, survey{}, hero);
    happened = kept(where.step(1_s));
    CHECK(named("corpse", happened).amount == 1);
    CHECK(named("found", happened).amount == 1);
}

TEST_CASE("an own effect that gives itself again is saved, recorded and not cut short") {
    surveying_world where{surveys()};
    const actor_id victim = where.spawn({.health = 10'000});
    where.give(victim, countdown{100});
    recorder tape;
    tape.step(where, 2'500_ms);
    tape.step(where, 1_s);
    const result<replay_report> replayed =
        replay<surveying_rules>(*tape.to_bytes(), {.content = surveys()});
    REQUIRE(replayed);
    CHECK(!replayed->difference);

    const bytes saved = *save_world(where);
    surveying_world loaded{surveys()};
    REQUIRE(load_world(saved, loaded));
    CHECK(loaded.checksum() == where.checksum());
    loaded.step(200_s);
    CHECK(loaded.find(victim)->health() == 10'000 - 5'050);

    world plain{*compile({})};
    CHECK(contains(load_world(saved, plain).error(), "these rules lack"));
}

TEST_CASE("a delay outlasts its source, a save and a reload, and not its receiver's life") {
    surveying_world where{surveys()};
    const actor_id hero = where.spawn({.level = 3});
    const actor_id victim = where.spawn({.team = 2, .at = {.x = 4_m}});
    where.submit(hero, press{skill_id{3}});
    where.step(500_ms);
    std::int32_t health = 90;
    actor_id receiver = victim;
    SECTION("the source leaves") {
        where.despawn(hero);
    }
    SECTION("a level-up") {
        where.set_level(hero, 9);
    }
    SECTION("a save") {
        REQUIRE(load_world(*save_world(where), where));
    }
    SECTION("a reload") {
        content_def changed = surveys().def();
        std::get<delayed>(changed.skills[2].hits[0].effects[0].what).effects[0] = damage{20};
        where.switch_content(*compile(changed));
        health = 80;
    }
    SECTION("the receiver dies") {
        where.give(victim, damage{100});
        health = 0;
    }
    SECTION("the receiver dies and comes back") {
        where.give(victim, damage{100});
        where.revive(victim);
        health = 100;
        receiver = {};
    }
    const event boom = named("boom", where.step(1_s));
    CHECK(boom.at == at_ms(1'000));
    CHECK(boom.actor == receiver);
    CHECK(boom.amount == -6);
    CHECK(boom.skill == skill_id{3});
    CHECK(where.find(victim)->health() == health);
    CHECK(where.content().text_of(boom.name) == "boom");
    CHECK(where.content().text_of("bang").empty());
}

TEST_CASE("delays that multiply are cut by the budget") {
    surveying_world where{surveys()};
    where.give_at({}, split{});
    CHECK(only(event_kind::limit_reached, where.step(900_ms)).size() == 1);
}

TEST_CASE("a game event that the server raises waits in a save, and needs a name") {
    world where{*compile({})};
    CHECK(where.give_at({}, game_event{}) == refusal::bad_effect);
    CHECK(where.give_at({.x = everywhere}, game_event{"far"}) == refusal::out_of_world);
    where.give_at({.x = 3_m}, game_event{"dawn", 6, audience::everyone});
    world loaded{where.content()};
    REQUIRE(load_world(*save_world(where), loaded));
    const event dawn = named("dawn", loaded.step(1_s));
    CHECK(dawn == named("dawn", where.step(1_s)));
    CHECK(dawn.audience == audience::everyone);
    CHECK(dawn.place.x == 3_m);
}

TEST_CASE("a world with nobody in it can be given a zone or a delay") {
    world where{*compile({})};
    where.give_at({}, delayed{1_s, {game_event{"late"}}});
    where.give_at({}, zone{.area = {.radius = 1_m}, .at = 2_s, .effects = {damage{7}}});
    where.step(500_ms);
    REQUIRE(load_world(*save_world(where), where));
    CHECK(named("late", where.step(1_s)).at == at_ms(1'000));
    const actor_id walker = where.spawn({});
    where.step(1_s);
    CHECK(where.find(walker)->health() == 93);
}

} // namespace test::own_effect
