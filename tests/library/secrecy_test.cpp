// What a client may do, and what it may know.

#include "../support/dice.hpp"
#include "../support/net_helpers.hpp"
#include "../support/seeds.hpp"

#include <windup/detail/save/codec.hpp>
#include <windup/detail/sim/world_access.hpp>
#include <windup/save/world_save.hpp>

namespace test::secrecy {
namespace {

content shadows() {
    return content_of(R"(
        "npcs": [{"id": 1, "key": "wolf", "speed": 0}],
        "statuses": [{"id": 1, "key": "hide", "tags": ["unseen"]}, {"id": 2, "key": "chill", "duration_ms": 900},
          {"id": 3, "key": "frost", "aura": {"area": {"shape": "circle", "radius": 8}, "status": "chill"}},
          {"id": 4, "key": "mark", "per_source": true, "triggers": [{"on": "cast", "cooldown_ms": 9000}]}],
        "skills": [
          {"id": 1, "key": "sweep", "level": 1, "target": "self", "cast_ms": 900, "moving": "free", "hits": [{"every_ms": 200, "times": 4, "once": true,
            "area": {"shape": "circle", "radius": 7}, "effects": [{"do": "apply", "status": "chill"}]}]},
          {"id": 2, "key": "jab", "level": 1, "reach": 6, "cast_ms": 300, "hits": [{"effects": [{"do": "damage", "amount": 1}]}]},
          {"id": 3, "key": "mist", "level": 1, "target": "self", "cooldown_ms": 900, "hits": [{"effects": [
            {"do": "zone", "area": {"shape": "circle", "radius": 6}, "status": "chill", "duration_ms": 800}]}]},
          {"id": 4, "key": "pulse", "level": 1, "target": "self", "hits": [{"effects": [
            {"do": "strike", "area": {"shape": "circle", "radius": 9}, "effects": [{"do": "apply", "status": "chill", "once": true}]}]}]},
          {"id": 5, "key": "tumble", "level": 1, "target": "direction", "cast_ms": 200, "hits": [{"to": "source", "effects": [
            {"do": "dash", "distance": 2}, {"do": "apply", "status": "chill"}, {"do": "event", "name": "thud"}]}]}])");
}

/// One client on a perfect link, with every datagram that it was sent.
struct watch {
    world fight{shadows(), {}, {.seed = 1}};
    net_server server{fight};
    net_client client{fight.content()};
    client_id id = server.connect();
    actor_id hero = spawn_player(fight, {});
    actor_id rogue = fight.spawn({.team = 2, .at = {.x = 900_m}});
    std::vector<bytes> sent;

    watch() {
        server.control(id, hero);
        fight.give(rogue, apply_status{"hide"}, rogue);
    }

    void run(duration length) {
        for (const instant end = fight.now() + length; fight.now() < end;) {
            const std::span<const event> happened = server.step();
            const duration local = fight.now() - instant{};
            server.send(happened, [&](client_id /*to*/, std::span<const std::uint8_t> datagram) {
                sent.emplace_back(datagram.begin(), datagram.end());
                client.receive(datagram, local);
            });
            client.update(local);
            if (const auto datagram = client.send(local)) {
                server.receive(id, *datagram);
            }
        }
    }
};

std::vector<bytes> datagrams_of(int seed, bool is_stalked) {
    dice roll{seed};
    dice stalker{seed + 1};
    watch game;
    const actor_id friendly = game.fight.spawn({.at = {.z = 3_m}});
    game.fight.spawn({.team = 2, .health = 9'999, .at = {.x = 4_m}});
    game.fight.give(game.hero, apply_status{"frost"}, game.hero);
    game.fight.give(friendly, apply_status{"frost"}, friendly);
    for (int turn = 0; turn < 30; ++turn) {
        game.fight.submit(
            roll.one_in(2) ? game.hero : friendly,
            press{skill_id{static_cast<std::uint32_t>(roll.between(1, 5))}, roll.heading()});
        if (is_stalked) {
            game.fight.place(game.rogue, stalker.place_within(9'000));
            game.fight.submit(game.rogue, stalker.one_in(2)
                                              ? command{move{stalker.heading()}}
                                              : press{skill_id{5}, stalker.heading()});
        }
        game.run(250_ms);
    }
    REQUIRE(game.client.self().has_value());
    return game.sent;
}

TEST_CASE("an unseen enemy who neither acts on nor is hurt by anyone in view changes no datagram") {
    for_each_seed(10, {}, [](int seed) {
        const bool is_same = datagrams_of(seed, true) == datagrams_of(seed, false);
        REQUIRE(is_same);
    });
}

TEST_CASE("an unseen enemy's id is in no part of the state of someone whom it acts on") {
    watch game;
    game.fight.place(game.rogue, {.x = 2_m});
    game.fight.give(game.rogue, apply_status{"frost"}, game.rogue);
    game.fight.give(game.hero, apply_status{"mark"}, game.rogue);
    game.fight.submit(game.hero, press{skill_id{1}});
    game.fight.submit(game.hero, hold{skill_id{2}, game.rogue});
    const auto names_rogue = [&](const auto& where) {
        const auto& actors = detail::state_of(where).actors;
        detail::detached_actor state = actors.copy_of(actors[game.hero]);
        const bytes whole = detail::written(state);
        const bytes id = detail::written(game.rogue);
        return std::search(whole.begin(), whole.end(), id.begin(), id.end()) != whole.end();
    };
    game.run(700_ms);
    REQUIRE(names_rogue(game.fight));
    CHECK_FALSE(names_rogue(game.client.world()));
    CHECK(present(game.client.self()).stacks("chill") == 1);
}

TEST_CASE("a summon names its owner only while that is seen") {
    watch game;
    game.fight.place(game.rogue, {.x = 5_m});
    game.fight.give(game.rogue, summon_npc{.npc = "wolf"}, game.rogue);
    const auto owner_shown = [&] {
        game.run(1_s);
        std::optional<actor_id> owner;
        game.client.for_each_actor(
            [&](const seen_actor& seen) { owner = seen.summoned_as ? seen.owner : owner; });
        return present(owner);
    };
    CHECK(owner_shown() == actor_id{});
    game.fight.give(game.rogue, remove_status{"hide"});
    CHECK(owner_shown() == game.rogue);
    game.fight.give(game.rogue, apply_status{"hide"}, game.rogue);
    CHECK(owner_shown() == actor_id{});
}

TEST_CASE("a client cannot be given an actor that knows every skill") {
    watch game;
    CHECK(game.server.control(game.id, game.rogue) == net_fault::no_skill_book);
    game.run(1_s);
    CHECK_FALSE(game.client.world().find(game.rogue).has_value());
}

TEST_CASE("a server keeps enough history for its lag at any tick, unless it is told otherwise") {
    world fight{shadows()};
    CHECK(net_server{fight, {.tick = 4_ms}}.def().most_lag == 600_ms);
    CHECK(net_server{fight, {.tick = 4_ms, .history = 11}}.def().most_lag == 40_ms);
}

TEST_CASE("a server gives a secret seed to a world that has none, and only to that") {
    const bytes unseeded = *save_world(world{shadows()});
    const auto served = [&](std::optional<std::uint64_t> seed, const bytes& loaded = {}) {
        world fight{shadows(), {}, {.seed = seed}};
        net_server server{fight};
        if (!loaded.empty()) {
            REQUIRE(load_world(loaded, fight).error().empty());
            server.step();
        }
        return fight.seed();
    };
    CHECK(served(std::nullopt) != served(std::nullopt));
    CHECK(served(7, unseeded) != served(7, unseeded));
    CHECK((served(0) == 0 && served(7) == 7));
    CHECK(served(7, *save_world(world{shadows(), {}, {.seed = 0}})) == 0);
}

} // namespace
} // namespace test::secrecy
