// What a real game's client is shown: game events, telegraphs, fields, waits and skill books.

#include "../../bench/netsim/duel_trials.hpp"
#include "../support/net_helpers.hpp"

#include <windup/view/hotbar.hpp>

namespace test::net_game {

content fields() {
    return content_of(R"(
        "statuses": [
          {"id": 1, "key": "mired", "duration_ms": 600, "modifiers": [{"attribute": "speed", "percent": -50}]},
          {"id": 2, "key": "stench", "duration_ms": 5000, "every_ms": 500, "immediate": true, "effects": [
            {"do": "strike", "area": {"shape": "circle", "radius": 9}, "effects": [{"do": "apply", "status": "mired"}]}]},
          {"id": 3, "key": "dread", "duration_ms": 5000, "aura": {"status": "mired", "area": {"shape": "circle", "radius": 9}}},
          {"id": 4, "key": "hidden", "tags": ["unseen"]}],
        "skills": [
          {"id": 1, "key": "bog", "level": 1, "target": "self", "hits": [{"effects": [
            {"do": "zone", "area": {"shape": "circle", "radius": 9}, "every_ms": 500, "times": 10,
             "effects": [{"do": "apply", "status": "mired"}]}]}]},
          {"id": 2, "key": "reek", "level": 1, "target": "self", "hits": [{"effects": [{"do": "apply", "status": "stench"}]}]},
          {"id": 3, "key": "loom", "level": 1, "target": "self", "hits": [{"effects": [{"do": "apply", "status": "dread"}]}]},
          {"id": 4, "key": "drone", "level": 1, "target": "self", "cast_ms": 4500, "hits": [
            {"every_ms": 500, "times": 10, "area": {"shape": "circle", "radius": 9}, "effects": [{"do": "apply", "status": "mired"}]}]},
          {"id": 5, "key": "marsh", "level": 1, "target": "self", "hits": [{"effects": [
            {"do": "zone", "area": {"shape": "circle", "radius": 9}, "status": "mired", "duration_ms": 5000}]}]},
          {"id": 6, "key": "slam", "level": 1, "reach": 30, "cast_ms": 2500, "hits": [
            {"at_ms": 1000, "every_ms": 1000, "times": 2, "area": {"shape": "circle", "radius": 2, "centre": "target"}}]},
          {"id": 7, "key": "slash", "level": 1, "target": "self", "hits": [
            {"wait": {"shortest_ms": 100, "longest_ms": 2000}, "effects": [{"do": "event", "name": "whoosh"}]}]}])");
}

TEST_CASE("a status that a field or an aura keeps up is shown with no gap, and then ends") {
    const skill_id used{GENERATE(1U, 2U, 3U, 4U, 5U)};
    const link_def link = GENERATE(link_def{200_ms}, bad_link(200_ms), bad_link(600_ms, 2));
    CAPTURE(used.value, link.round_trip.us());
    session game{world{fields()}, link};
    const actor_id foe = game.fight.spawn({.team = 2, .at = {.x = 1_m}});
    player& hero = game.join({});
    game.wait_for_players();
    int changes = 0;
    bool is_shown = false;
    game.on_frame = [&](player& /*each*/) {
        const bool has = hero.client.self()->stacks("mired") != 0;
        CHECK(has == !hero.client.find(hero.actor)->statuses.empty());
        changes += std::exchange(is_shown, has) != has ? 1 : 0;
    };
    game.fight.submit(foe, press{used});
    game.run(4_s);
    CHECK(changes == 1);
    game.run(4_s);
    CHECK(changes == 2);
    CHECK(cued(hero, cue_kind::withdrawn, event_kind::status_removed).empty());
}

TEST_CASE(
    "a field's status ends once its holder has left, and one that is given once ends on time") {
    session game{world{fields()}, {200_ms}};
    const actor_id foe = game.fight.spawn({.team = 2});
    player& hero = game.join({});
    game.wait_for_players();
    game.fight.submit(foe, press{skill_id{1}});
    game.run(1'200_ms);
    game.fight.place(hero.actor, {.x = 20_m});
    game.run(700_ms);
    CHECK(hero.client.self()->stacks("mired") == 0);

    game.fight.give(hero.actor, apply_status{"mired"}, foe);
    const instant ends = game.fight.now() + 600_ms;
    REQUIRE(game.run_until(1_s, [&] { return hero.client.self()->stacks("mired") == 1; }));
    REQUIRE(game.run_until(1_s, [&] { return hero.client.now() >= ends; }));
    CHECK(hero.client.self()->stacks("mired") == 0);
}

TEST_CASE("game events reach each client once and in order, over a bad link") {
    session game{world{fields()}, {300_ms, 120_ms, 0.3, 0.1, 4}};
    const actor_id other = game.fight.spawn({.at = {.x = 30_m}});
    player& hero = game.join({});
    game.wait_for_players();
    game.run(2_s);
    std::int32_t count = 0;
    game.on_step = [&](std::span<const event> /*happened*/) {
        if (count < 300) {
            game.fight.give(other, game_event{"step", count++});
            game.fight.give(hero.actor, game_event{"step", count++, audience::owner});
            game.fight.give_at({.z = 5_m}, game_event{"step", count++});
        }
    };
    game.run(10_s);
    const events shown = cued(hero, cue_kind::reported, event_kind::game_event);
    REQUIRE(shown.size() == 300);
    for (std::size_t i = 0; i < shown.size(); ++i) {
        CHECK((shown[i].name == "step" && shown[i].amount == static_cast<std::int32_t>(i)));
    }
    CHECK(shown[2].place == position{.z = 5_m});
}

TEST_CASE("a game event goes only to its audience, and gives nobody away") {
    session game{world{fields()}, {100_ms}};
    const actor_id sneak = game.fight.spawn({.team = 2, .at = {.x = 3_m}});
    game.fight.give(sneak, apply_status{"hidden"});
    player& first = game.join({});
    player& second = game.join({.at = {.x = 1_m}});
    player& distant = game.join({.at = {.x = 500_m}});
    game.wait_for_players();
    game.fight.give(first.actor, game_event{"a", 1, audience::owner}, sneak);
    game.fight.give(first.actor, game_event{"a", 2});
    game.fight.give(sneak, game_event{"a", 3});
    game.fight.give_at({.x = 3_m}, game_event{"a", 4}, sneak);
    game.fight.give(sneak, game_event{"a", 5, audience::everyone});
    game.fight.give_at({.x = 490_m}, game_event{"a", 6});
    game.run(1_s);
    const auto heard = [&](const player& each) {
        std::vector<std::int32_t> amounts;
        for (const event& told : cued(each, cue_kind::reported, event_kind::game_event)) {
            CHECK((told.actor != sneak && told.other != sneak && told.place.x != 3_m));
            amounts.push_back(told.amount);
        }
        return amounts;
    };
    CHECK(heard(first) == std::vector{1, 2, 5});
    CHECK(heard(second) == std::vector{2, 5});
    CHECK(heard(distant) == std::vector{5, 6});
}

TEST_CASE("a client is shown where and when an enemy's next hit and a zone's next pulse land") {
    session game{world{fields()}, bad_link(200_ms)};
    const actor_id boss = game.fight.spawn({.team = 2, .at = {.x = 9_m}});
    player& hero = game.join({.speed = 1});
    game.wait_for_players();
    hero.client.submit(move{{0, 1}});
    game.run(1_s);
    const instant start = game.fight.now();
    game.fight.submit(boss, press{skill_id{6}});
    game.fight.submit(boss, press{skill_id{1}});
    std::set<std::int64_t> hits;
    std::set<std::int64_t> pulses;
    game.on_frame = [&](player& /*each*/) {
        const seen_actor seen = *hero.client.find(boss);
        if (const auto hit = seen.cast ? seen.cast->next_hit : std::nullopt) {
            CHECK((hit->at > seen.now && hit->at <= seen.now + 1_s));
            CHECK(hit->centre == hero.client.find(hero.actor)->at);
            CHECK(hit->size.radius == 2_m);
            hits.insert((hit->at - start).us() / 1'000);
        }
        hero.client.for_each_thing([&](const thing_info& each) {
            if (seen.now >= start + 2'550_ms) {
                REQUIRE(each.next_hit);
                CHECK(each.next_hit->centre.x == 9_m);
                CHECK((each.next_hit->at > seen.now && each.next_hit->at <= seen.now + 500_ms));
                pulses.insert((each.next_hit->at - start).us() / 1'000);
            }
        });
    };
    game.run(4_s);
    CHECK(hits == std::set<std::int64_t>{1'000, 2'000});
    CHECK(pulses == std::set<std::int64_t>{3'000, 3'500, 4'000});
}

TEST_CASE("a client predicts a proceed, a change of team and a skill book") {
    session game{world{fields()}, bad_link(200_ms)};
    player& hero = game.join({.taught_only = true});
    constexpr skill_id slash{7};
    game.fight.teach(hero.actor, slash);
    events heard;
    listen(game, heard);
    game.wait_for_players();
    CHECK(hotbar::for_actor(hero.client.world(), hero.actor).skills[0] == slash);
    CHECK(hero.client.self()->why_not(skill_id{1}) == refusal::not_learned);
    hero.client.submit(press{skill_id{1}});
    hero.client.submit(press{slash});
    game.run(600_ms);
    CHECK(hero.client.find(hero.actor)->cast->awaits_proceed);
    const instant sent = hero.client.now();
    hero.client.submit(proceed{slash});
    CHECK(!hero.client.self()->cast());
    game.fight.set_team(hero.actor, 4);
    game.run(1_s);
    CHECK(only(event_kind::refused, heard).at(0).reason == refusal::not_learned);
    CHECK(only(event_kind::cast_finished, heard).at(0).at == sent);
    CHECK(cued(hero, cue_kind::withdrawn, event_kind::cast_finished).empty());
    CHECK(cued(hero, cue_kind::reported, event_kind::game_event).size() == 1);
    CHECK(hero.client.self()->team() == team_id{4});
}

TEST_CASE(
    "nobody is drawn past a wall while datagrams are lost, or held back by one that they leave") {
    const terrain walled = *terrain::build({.walls = {{{3_m, {}, -9_m}, {3_m, {}, 9_m}}}});
    session game{world{fields(), walled}, {200_ms, 30_ms, 0.3, 0, 3}};
    const distance radius = GENERATE(0_m, 0.5_m);
    const actor_id walker = game.fight.spawn({.radius = radius});
    player& hero = game.join({});
    game.wait_for_players();
    game.run(1_s);
    game.on_frame = [&](player& /*each*/) {
        CHECK(hero.client.find(walker)->at.x + radius < 3.03_m);
    };
    game.fight.submit(walker, move{{1, 0}});
    game.run(3_s);
    game.fight.submit(walker, move{{-1, 0}});
    game.run(2_s);
    CHECK(hero.client.find(walker)->at.x < -4_m);
}

TEST_CASE("a player with wild jitter loses almost no casts", "[long]") {
    const link_def link =
        GENERATE(link_def{320_ms, 140_ms, 0.05, 0.01}, link_def{400_ms, 190_ms, 0.1, 0.01});
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        CAPTURE(seed, link.round_trip.us());
        const tapping_result result =
            tap({link.round_trip, link.jitter, link.loss, link.duplication, seed});
        CHECK(result.casts >= 118);
        CHECK(result.mispredicted_casts <= 2);
    }
}

} // namespace test::net_game
