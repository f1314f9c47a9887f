// The server, prediction, saves and NPCs over a game's own Space.

#include "../support/float_space.hpp"
#include "../support/net_helpers.hpp"

#include <windup/save/actor_save.hpp>

namespace test::own_space {

using float_world = basic_world<foreseeing_space>;
using float_session = basic_session<foreseeing_space>;

content wolves() {
    return content_of(R"(
        "statuses": [{"id": 1, "key": "burn", "duration_ms": 4000, "every_ms": 500,
                      "effects": [{"do": "damage", "amount": 1}]}],
        "skills": [
          {"id": 1, "key": "bite", "level": 1, "cooldown_ms": 900, "cast_ms": 300, "reach": 1.5,
           "target": "chosen", "hits": [{"at_ms": 200, "effects": [{"do": "damage", "amount": 3}]}]},
          {"id": 2, "key": "bolt", "level": 1, "cooldown_ms": 700, "reach": 30, "moving": "free",
           "hits": [{"effects": [{"do": "launch", "speed": 4, "range": 30, "radius": 0.5,
                                  "effects": [{"do": "apply", "status": "burn"}]}]}]}],
        "npcs": [{"id": 1, "key": "wolf", "skills": ["bite"], "sight": 20, "respawn_ms": 1000}])");
}

TEST_CASE("a client predicts over its own space, which keeps each body while it is in view") {
    float_session game{float_world{*compile(skills())}, bad_link(300_ms)};
    const actor_id dummy = game.fight.spawn({.team = 2, .at = {.z = 1_m}, .entity = 77});
    auto& hero = game.join({.speed = 1, .entity = 5});
    game.wait_for_players();
    hero.client.submit(move{{1, 0}});
    game.run(1_s);
    CHECK(std::abs((hero.client.find(hero.actor)->at.x - 1_m).mm()) < 60);
    hero.client.submit(move{});
    hero.client.submit(press{jab});
    CHECK(hero.client.self()->casting() == jab);
    game.run(2_s);
    CHECK(hero.client.find(dummy)->health == 95);
    CHECK(hero.client.find(dummy)->entity == 77);
    CHECK(hero.client.find(hero.actor)->at == game.fight.find(hero.actor)->position());
    CHECK(cued(hero, cue_kind::withdrawn, event_kind::cast_started).empty());

    const auto& added = hero.client.space().added_bodies;
    REQUIRE(added.size() == 2);
    for (const auto& [id, shape] : added) {
        CHECK(shape.entity == (id == dummy ? 77 : 5));
        CHECK(shape.is_stand_in == (id == dummy));
    }
    game.fight.despawn(dummy);
    game.run(2_s);
    CHECK(hero.client.space().size() == 1);
}

TEST_CASE("lag compensation works over a game's own space") {
    float_session game{float_world{*compile(skills())}, {.round_trip = 300_ms}};
    const actor_id runner = game.fight.spawn({.team = 2, .at = {.x = -10_m}, .speed = 5});
    auto& hero = game.join({});
    game.wait_for_players();
    hero.client.submit(press{nova}); // So that the server has its lag.
    game.run(4_s);
    game.fight.submit(runner, move{{1, 0}});
    REQUIRE(game.run_until(9_s, [&] { return hero.client.find(runner)->at.x > 2.3_m; }));
    CHECK(game.fight.find(runner)->position().x > 3_m);
    hero.client.submit(press{jab});
    game.run(1_s);
    CHECK(game.fight.find(runner)->health() == 95);
}

TEST_CASE("a client whose engine moves everyone predicts casts, and moves nobody") {
    const auto bytes_sent = [](bool sends_movement) {
        float_session game{
            float_world{*compile(skills())}, bad_link(200_ms), {.sends_movement = sends_movement}};
        game.settings.predicts_movement = false;
        const actor_id other = game.fight.spawn({.team = 2, .at = {.z = 20_m}});
        auto& hero = game.join({});
        game.wait_for_players();
        game.run(1_s);
        const position engines{.x = 7_m};
        hero.client.space().place(hero.actor, engines, {});
        hero.client.space().place(other, {.x = 8_m}, {});
        game.on_step = [&](std::span<const event> /*happened*/) {
            const distance z = distance::from_mm(game.fight.now().us() / 1'000 % 700);
            game.fight.space().place(other, {.x = 9_m, .z = z}, game.fight.now());
        };
        hero.client.submit(move{{0, 1}});
        hero.client.submit(press{jab});
        CHECK(hero.client.self()->cast()->target == aim{other});
        CHECK(hero.client.self()->resource("mana") == 90);
        CHECK(hero.client.self()->stacks("poised") == 1);
        CHECK(hero.client.self()->allowed_speed() == 0);
        game.run(10_s);
        CHECK(hero.client.self()->allowed_speed() == 5);
        CHECK(hero.client.find(hero.actor)->at == engines);
        CHECK(hero.client.find(other)->at == position{.x = 8_m});
        return game.server.report(hero.id)->bytes_sent;
    };
    CHECK(bytes_sent(false) + 1'500 < bytes_sent(true));
}

TEST_CASE("a world over a game's own space is saved, and plays on as it would have") {
    float_world first{wolves()};
    basic_npc_director<float_world> npcs;
    const actor_id hero = first.spawn({.health = 1'000, .speed = 1, .entity = UINT64_MAX});
    npcs.spawn(first, "wolf", {.x = 12_m});
    first.submit(hero, hold{skill_id{2}});
    first.submit(hero, move{{1, 0}});
    const auto play = [](float_world& where, basic_npc_director<float_world>& brains, int steps) {
        events all;
        for (int i = 0; i < steps; ++i) {
            const events some = kept(where.step(50_ms));
            brains.update(where, some);
            all.insert(all.end(), some.begin(), some.end());
        }
        return all;
    };
    play(first, npcs, 30);
    const bytes saved = *save_world(first, &npcs);

    float_world second{wolves()};
    basic_npc_director<float_world> other_npcs;
    for (int i = 0; i < 5; ++i) {
        second.spawn({});
    }
    CHECK(!load_world(std::span{saved}.first(saved.size() - 1), second, &other_npcs));
    CHECK(second.space().size() == 5);
    REQUIRE(load_world(saved, second, &other_npcs));
    CHECK(second.space().size() == 2);
    CHECK(second.space().added_bodies[5].second.entity == UINT64_MAX);
    const events expected = play(first, npcs, 100);
    CHECK(only(event_kind::damaged, expected).size() > 10);
    CHECK(play(second, other_npcs, 100) == expected);
}

TEST_CASE("a space is told when the clock jumps, and is never stepped backwards") {
    struct clocked_space : foreseeing_space {
        instant clock;
        void reset_clock(instant now) { clock = now; }
        void end_step(instant now) {
            CHECK(now - std::exchange(clock, now) == 50_ms);
            foreseeing_space::end_step(now);
        }
    };
    basic_session<clocked_space> game{
        basic_world<clocked_space>{*compile(skills()), {}, {.start = at_ms(9'000'000)}},
        bad_link(200_ms)};
    auto& hero = game.join({});
    game.wait_for_players();
    const bytes saved = *save_world(game.fight);
    game.run(1_s);
    REQUIRE(load_world(saved, game.fight));
    game.run(2_s);
    CHECK(hero.client.status() == net_fault::none);
}

TEST_CASE("a director adopts an actor that the game has spawned or loaded") {
    float_world where{wolves()};
    basic_npc_director<float_world> npcs;
    const actor_id hero = where.spawn({.health = 1'000});
    actor_id wolf = where.spawn({.team = 7, .health = 40, .at = {.x = 5_m}, .taught_only = true});
    const auto play = [&](int steps) {
        for (int i = 0; i < steps; ++i) {
            npcs.update(where, where.step(50_ms));
        }
    };
    CHECK(npcs.adopt(where, wolf, "bear") == refusal::unknown_npc);
    CHECK(npcs.adopt(where, {}, "wolf") == refusal::unknown_actor);
    SECTION("loaded") {
        const saved_actor saved = *save_actor(where, wolf);
        where.despawn(wolf);
        wolf = load_actor(where, saved)->id;
    }
    SECTION("dead") {
        where.give(wolf, damage{40});
    }
    SECTION("twice") {
        CHECK(npcs.adopt(where, wolf, "wolf") == refusal::none);
    }
    CHECK(npcs.adopt(where, wolf, "wolf") == refusal::none);
    play(80);
    CHECK(where.find(wolf)->team() == team_id{7});
    CHECK(where.find(wolf)->health() == 40);
    CHECK(where.find(wolf)->rank(skill_id{2}) == 0);
    const std::int32_t health = where.find(hero)->health();
    CHECK(health < 1'000);
    CHECK(load_world(*save_world(where, &npcs), where, &npcs));

    where.set_team(wolf, 1);
    play(20);
    CHECK(npcs.find(wolf)->mood != npc_mood::fighting);
    CHECK(where.find(hero)->health() >= health - 3);
}

} // namespace test::own_space
