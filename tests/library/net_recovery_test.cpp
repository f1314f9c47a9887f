// Outages, restarts, and what a game or a forged client does that a steady fight does not.

#include "../support/net_helpers.hpp"

#include <windup/detail/net/command_inbox.hpp>

namespace test {
namespace {

void tap_when_ready(player& each) {
    if (const auto self = each.client.self(); self && self->ready_in(jab) == 0_s) {
        each.client.submit(press{jab});
    }
}

TEST_CASE("a stick and a mouse that are read at 240 Hz flood nothing") {
    session game{empty_world(), {100_ms}};
    game.frame = 4'167_us;
    player& hero = game.join({});
    game.wait_for_players();
    dice roll{1};
    game.on_frame = [&](player& each) {
        each.client.submit(move{roll.heading()});
        each.client.submit(turn{roll.heading()});
        tap_when_ready(each);
    };
    game.run(5_s);
    game.on_frame = [](player& /*each*/) {};
    hero.client.submit(move{compass(0)});
    hero.client.submit(move{compass(2)});
    game.run(1_s);
    CHECK(present(game.server.report(hero.id)).faults == 0);
    CHECK(cued(hero, cue_kind::predicted, event_kind::cast_started).size() == 10);
    CHECK(cued(hero, cue_kind::withdrawn, event_kind::cast_started).empty());
    CHECK(present(game.fight.find(hero.actor)).walk() == compass(2));
}

TEST_CASE("an honest client is no cheat at a long tick or with no allowance") {
    session game{empty_world(),
                 {100_ms},
                 GENERATE(server_def{.tick = 330_ms}, server_def{.allowance = 0_s})};
    player& hero = game.join({});
    game.wait_for_players();
    game.run(2_s);
    game.on_frame = tap_when_ready;
    game.run(5_s);
    CHECK(present(game.server.report(hero.id)).faults == 0);
    CHECK(cued(hero, cue_kind::withdrawn, event_kind::cast_started).empty());
}

TEST_CASE("while its commands are lost, a client shows each press once") {
    session game{empty_world(), {100_ms}};
    player& hero = game.join({});
    game.wait_for_players();
    game.on_frame = tap_when_ready;
    hero.up.def.loss = 1;
    game.run(4'900_ms);
    CHECK(cued(hero, cue_kind::predicted, event_kind::cast_started).size() == 10);
    game.on_frame = [](player& /*each*/) {};
    hero.up.def.loss = 0;
    game.run(2_s);
    CHECK(cued(hero, cue_kind::withdrawn, event_kind::cast_started).size() >= 8);
    CHECK(present(hero.client.self()).ready_in(jab) == 0_s);
}

TEST_CASE("play goes on after a checkpoint is restored, or either end of a connection is new") {
    session game{empty_world(), bad_link(100_ms)};
    player& hero = game.join({});
    const world checkpoint = game.fight;
    game.wait_for_players();
    hero.client.submit(press{nova});
    game.run(20_s);
    SECTION("a checkpoint") {
        game.fight = checkpoint;
    }
    SECTION("a new client") {
        hero.client = net_client{game.fight.content()};
    }
    SECTION("a new connection") {
        game.server.disconnect(hero.id);
        hero.id = game.server.connect();
        game.server.control(hero.id, hero.actor);
    }
    game.run(2_s);
    REQUIRE(hero.client.submit(press{swing}) == net_fault::none);
    game.run(500_ms);
    CHECK(present(game.fight.find(hero.actor)).cast().has_value());
    CHECK(hero.client.now() - game.fight.now() < 300_ms);
}

TEST_CASE("a client that is left behind by a reload can still stop walking") {
    session game{empty_world(), {100_ms}};
    player& hero = game.join({});
    game.wait_for_players();
    content_def retuned = skills();
    retuned.skills[0].cooldown = 700_ms;
    game.fight.switch_content(*compile(retuned));
    dice roll{1};
    game.on_frame = [&](player& each) { each.client.submit(move{roll.heading()}); };
    game.run(15_s);
    REQUIRE(present(game.fight.find(hero.actor)).walk());
    game.on_frame = [](player& each) { each.client.submit(move{}); };
    game.run(1_s);
    CHECK_FALSE(present(game.fight.find(hero.actor)).walk());
}

TEST_CASE("a death is told to all who saw it, though the game despawns the dead at once") {
    session game{empty_world(), {100_ms}};
    player& killer = game.join({});
    player& victim = game.join({.team = 2, .health = 1, .at = {.x = 1_m}});
    game.join({.at = {.z = 9_m}});
    game.wait_for_players();
    game.on_step = [&](std::span<const event> happened) {
        if (!only(event_kind::died, happened).empty()) {
            game.fight.despawn(victim.actor);
        }
    };
    killer.client.submit(press{jab});
    game.run(2_s);
    for (const player& each : game.players) {
        CHECK(cued(each, cue_kind::reported, event_kind::died).size() == 1);
    }
    CHECK_FALSE(victim.client.self().has_value());
}

TEST_CASE(
    "aiming at someone out of view, or being struck by someone unseen, tells nothing of them") {
    content_def def = skills();
    def.skills[0].target = target_mode::direction;
    session game{world{*compile(def)}, {}};
    player& hero = game.join({});
    const actor_id quarry = game.fight.spawn({.team = 2, .at = {.x = 9_m}});
    game.wait_for_players();
    hero.client.submit(hold{jab, quarry});
    game.run(1_s);
    REQUIRE(present(hero.client.self()).facing() == direction{1, 0});
    game.fight.place(quarry, {.z = 400_m});
    hero.client.submit(turn{quarry});
    game.run(2_s);
    CHECK(present(game.fight.find(hero.actor)).facing() == direction{1, 0});

    game.fight.give(quarry, apply_status{"hidden"});
    game.fight.give(hero.actor, apply_status{"chill"}, quarry);
    game.run(500_ms);
    REQUIRE(present(hero.client.self()).stacks("chill") == 1);
    present(hero.client.self()).for_each_status([&](const status_info& held) {
        CHECK(held.source != quarry);
    });
}

TEST_CASE("a client cannot pick a new lag for each shot") {
    detail::command_inbox inbox{{}};
    detail::command_datagram sent;
    for (const duration lag : {9_s, 0_s, 9_s}) {
        sent.orders.push_back({.actor = actor_id{1}, .asked = look_back{lag}});
    }
    inbox.take(sent, {});
    int run = 0;
    inbox.drain({}, 50_ms, [&](const detail::order& due) {
        run += std::get<look_back>(due.asked).lag == 600_ms ? 1 : 0;
    });
    CHECK(run == 3);
}

TEST_CASE("a server can be used after it is moved from") {
    world fight{content_of(R"("skills": [])")};
    const actor_id hero = spawn_player(fight, {});
    net_server first{fight};
    const client_id client = first.connect();
    first.control(client, hero);

    net_server second = std::move(first);
    second.disconnect(client);
    // NOLINTNEXTLINE(bugprone-use-after-move)
    CHECK(first.control(first.connect(), hero) == net_fault::none);
}

} // namespace
} // namespace test
