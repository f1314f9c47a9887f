// That a client's picture of the others is true: jumps, statuses, distances, and random churn.

#include "../support/net_helpers.hpp"
#include "../support/seeds.hpp"

#include <windup/net/seen.hpp>
#include <windup/npc/director.hpp>

namespace test::net_view {
namespace {

content blinks() {
    return content_of(R"(
        "npcs": [{"id": 1, "key": "imp", "health": 1, "respawn_ms": 200, "speed": 0}],
        "skills": [
          {"id": 1, "key": "blink", "level": 1, "target": "point", "reach": 500, "hits": [{"to": "source", "effects": [{"do": "move", "goal": "point"}]}]},
          {"id": 2, "key": "phase", "level": 1, "target": "point", "reach": 500, "hits": [{"to": "source", "effects": [{"do": "move", "goal": "point", "through_walls": true}]}]},
          {"id": 3, "key": "step", "level": 1, "target": "point", "reach": 500, "hits": [{"effects": [{"do": "dash", "distance": 3}]}]}])");
}

TEST_CASE("a teleport, a place and a respawn are drawn as a jump, to the owner and to others") {
    const int how = GENERATE(range(0, 5));
    const link_def link =
        GENERATE(link_def{}, bad_link(200_ms), link_def{100_ms, 60_ms, 0.4, 0, 2});
    CAPTURE(how, link.round_trip.us());
    session game{world{blinks()}, link};
    npc_director npcs;
    player& mage = game.join({});
    game.join({.at = {.z = 5_m}});
    const actor_id jumper =
        how == 4 ? actor_id{npcs.spawn(game.fight, "imp", {.x = 3_m})} : mage.actor;
    game.fight.place(jumper, {});
    game.wait_for_players();
    game.run(2_s);
    game.on_frame = [&](player& each) {
        const distance x = present(each.client.find(jumper)).at.x;
        REQUIRE((x == 0_m || x == 3_m));
    };
    if (how < 3) {
        mage.client.submit(
            press{skill_id{static_cast<std::uint32_t>(how + 1)}, position{.x = 3_m}});
    } else if (how == 3) {
        for (int times = 0; times < 4; ++times) {
            game.fight.place(jumper, {.x = 3_m});
        }
    } else {
        game.fight.give(jumper, damage{1});
    }
    game.run(3_s);
    for (const player& each : game.players) {
        CHECK(present(each.client.find(jumper)).at.x == 3_m);
    }
}

TEST_CASE("every kind of status is shown, however many of one kind came first") {
    content_def def{.statuses = {{.id = status_id{1}, .key = "poison", .per_source = true}}};
    const std::uint32_t kinds = GENERATE(2U, 100U, 900U);
    for (std::uint32_t id = 2; id <= kinds; ++id) {
        def.statuses.push_back({.id = status_id{id}, .key = std::to_string(id), .duration = 60_s});
    }
    session game{world{*compile(def)}, bad_link(100_ms)};
    player& hero = game.join({});
    const actor_id boss = game.fight.spawn({.team = 2});
    for (int i = 0; i < 40; ++i) {
        game.fight.give(boss, apply_status{"poison"}, game.fight.spawn({.at = {.x = 900_m}}));
    }
    for (std::uint32_t id = 2; id <= kinds; ++id) {
        game.fight.give(boss, apply_status{std::to_string(id)});
    }
    game.run(3_s);
    const std::size_t all = limits::shown_statuses + kinds - 1;
    CHECK(present(see_actor(game.fight, boss)).statuses.size() == all);
    CHECK(present(hero.client.find(boss)).statuses.size() >= std::min<std::size_t>(all, 131));
    CHECK(game.largest_datagram <= 1'200);
}

TEST_CASE("a party and a client's own actors are shown at any distance, height and speed") {
    const position home = GENERATE(position{}, spot(-499'000'000, 499'000'000));
    session game{
        world{*compile(skills()), {}, {.start = at_ms(GENERATE(0LL, 9'000'000'000'000LL))}},
        bad_link(100_ms)};
    player& hero = game.join({.at = home});
    const actor_id pet = spawn_player(game.fight, {.at = {.x = 300_m}});
    const actor_id friendly =
        game.fight.spawn({.at = {400'000_m, -7_m, 131_m}, .speed = GENERATE(3, 1'500)});
    game.server.control(hero.id, pet);
    game.server.set_label(pet, "Rex");
    game.fight.submit(friendly, move{{-1, 0}});
    REQUIRE(game.server.keep_in_view(hero.id, friendly) == net_fault::none);
    game.wait_for_players();
    game.run(1_s);
    game.fight.give(friendly, damage{3});
    game.run(1_s);
    const seen_actor seen = present(hero.client.find(friendly));
    const auto real = present(game.fight.find(friendly));
    CHECK(seen.moving == real.velocity());
    CHECK(seen.health == 97);
    CHECK((seen.at.y == -7_m && seen.at.z == 131_m));
    const std::int64_t since = (game.fight.now() - seen.now).us() * real.speed().rounded() / 1'000;
    CHECK(std::abs(seen.at.x.mm() - since - real.position().x.mm()) <= 2);
    CHECK(cued(hero, cue_kind::reported, event_kind::damaged).size() == 1);
    CHECK(present(hero.client.find(pet)).label == "Rex");

    game.fight.give(friendly, apply_status{"hidden"});
    game.run(1_s);
    CHECK_FALSE(hero.client.find(friendly));
    game.fight.give(friendly, remove_status{"hidden"});
    game.run(1_s);
    CHECK(hero.client.find(friendly));
    game.server.keep_in_view(hero.id, friendly, false);
    game.run(1_s);
    CHECK_FALSE(hero.client.find(friendly));
}

TEST_CASE("someone who was kept in view leaves it with the world, whoever takes their slot") {
    session game{empty_world(), {}};
    player& hero = game.join({});
    const actor_id old = game.fight.spawn({.at = {.x = 100_m}});
    game.server.keep_in_view(hero.id, old);
    game.run(1_s + 50_ms * GENERATE(range(0, 8)));
    game.fight.despawn(old);
    const actor_id next = game.fight.spawn({.at = {.x = 101_m}});
    game.run(50_ms);
    game.server.keep_in_view(hero.id, next);
    game.run(1_s);
    CHECK_FALSE(hero.client.find(old));
    CHECK(hero.client.find(next));
}

TEST_CASE("a cast that lasts for minutes is shown from its start to a client that comes late") {
    const content known = content_of(
        R"("skills": [{"id": 1, "key": "rite", "level": 1, "target": "self", "cast_ms": 200001}])");
    session game{world{known}, {}};
    game.fight.submit(game.fight.spawn({}), press{skill_id{1}}, at_ms(7));
    game.run(100_s);
    player& late = game.join({});
    game.run(1_s);
    int casts = 0;
    late.client.for_each_actor([&](const seen_actor& each) {
        casts += each.cast && each.cast->started == at_ms(7) && each.cast->ends == at_ms(200'008)
                     ? 1
                     : 0;
    });
    CHECK(casts == 1);
}

/// Changes a crowd in every way that a client could miss.
class churn {
public:
    churn(world& fight, int seed) : fight_{fight}, roll_{seed} {}

    std::vector<actor_id> crowd = std::vector<actor_id>(40);

    void change(actor_id viewer, client_id client, net_server& server) {
        actor_id& id = crowd[static_cast<std::size_t>(roll_.between(0, 39))];
        const actor_id either = roll_.one_in(8) ? viewer : id;
        switch (fight_.find(id) ? roll_.between(0, 12) : 0) {
        case 0:
            fight_.despawn(id);
            id = fight_.spawn({.team = static_cast<std::uint32_t>(roll_.between(1, 2)),
                               .at = roll_.place_within(30'000),
                               .radius = roll_.one_in(9) ? 7_m : 0.4_m,
                               .speed = roll_.pick(std::array{3, 9, 11, 70})});
            break;
        case 1:
            fight_.despawn(id);
            break;
        case 2:
            fight_.place(either, roll_.place_within(roll_.one_in(4) ? 300'000 : 25'000));
            break;
        case 3:
            fight_.give(id, apply_status{roll_.pick(std::array{"hidden", "chill"})});
            break;
        case 4:
            fight_.give(either, remove_status{either == id ? "hidden" : "true_sight"});
            break;
        case 5:
            fight_.give(either, apply_status{"true_sight"});
            break;
        case 6:
            fight_.set_team(either, static_cast<std::uint32_t>(roll_.between(1, 2)));
            break;
        case 7:
            server.set_label(id, std::string(static_cast<std::size_t>(roll_.between(0, 64)), 'x'));
            break;
        case 8:
            fight_.submit(id, press{roll_.pick(std::array{jab, swing, bolt, nova})});
            break;
        case 9:
            fight_.give(id, damage{1}, roll_.pick(crowd));
            break;
        case 10:
            server.keep_in_view(client, roll_.pick(crowd), roll_.one_in(2));
            break;
        default:
            fight_.submit(id, move{roll_.heading()});
        }
    }

private:
    world& fight_;
    dice roll_;
};

void require_true(const seen_actor& seen, const seen_actor& real) {
    REQUIRE(seen.at == real.at);
    REQUIRE((seen.health == real.health && seen.team == real.team && seen.label == real.label));
    REQUIRE(
        (seen.radius == real.radius && seen.statuses == real.statuses && seen.cast == real.cast));
    const double off = std::hypot(seen.facing.x().millionths() - real.facing.x().millionths(),
                                  seen.facing.z().millionths() - real.facing.z().millionths());
    REQUIRE(off < 20'000);
}

TEST_CASE("after any churn over a bad link, a client has just those whom it can see, as they are",
          "[long]") {
    for_each_seed(24, {}, [](int seed) {
        content_def def = skills();
        def.rules.allies_see_unseen = seed % 4 == 1;
        def.rules.shared_sight = seed % 4 == 2 ? 6_m : 0_m;
        const link_def link{200_ms, 150_ms, 0.25, 0.1, static_cast<std::uint64_t>(seed)};
        session game{world{*compile(def), {}, {.seed = 1}},
                     link,
                     {.view = 20_m, .bytes_per_s = seed % 3 == 0 ? 2'000 : 12'000}};
        player& viewer = game.join({.health = 1'000'000});
        churn changes{game.fight, seed};
        for (int round = 0; round < 3; ++round) {
            game.on_step = [&](auto /*happened*/) {
                for (int i = 0; i < 4; ++i) {
                    changes.change(viewer.actor, viewer.id, game.server);
                }
            };
            game.run(4_s);
            game.on_step = [](auto /*happened*/) {};
            for (const actor_id id : changes.crowd) {
                game.fight.submit(id, move{});
                game.server.keep_in_view(viewer.id, id, round == 1);
            }
            game.run(10_s);

            const auto eyes = present(game.fight.find(viewer.actor));
            std::size_t shown = 0;
            viewer.client.for_each_actor([&](const seen_actor& seen) {
                require_true(seen, present(see_actor(game.fight, seen.id)));
                REQUIRE(eyes.can_see(*game.fight.find(seen.id)));
                REQUIRE(present(viewer.client.world().find(seen.id)).position() == seen.at);
                ++shown;
            });
            REQUIRE(viewer.client.world().actor_count() == shown);
            game.fight.for_each_actor([&](const actor_view& each) {
                const bool is_near =
                    round == 1 ||
                    detail::is_within(each.position(), eyes.position(), 20_m, each.radius());
                if (is_near || def.rules.shared_sight == 0_m) {
                    REQUIRE(viewer.client.find(each.id()).has_value() ==
                            (is_near && eyes.can_see(each)));
                }
            });
            viewer.client.for_each_thing([](const thing_info& /*left*/) { FAIL("one is left"); });
        }
        REQUIRE(repeated_cues(viewer) == 0);
        REQUIRE(viewer.refusals == 0);
    });
}

TEST_CASE("a client that is sent only some steps misses no change") {
    world fight = empty_world();
    net_server server{fight};
    net_client client{fight.content()};
    const client_id id = server.connect();
    server.control(id, spawn_player(fight, {}));
    const actor_id other = fight.spawn({});
    for (int step = 0; step < 60; ++step) {
        if (step == 31) {
            fight.give(other, damage{9});
        }
        server.publish(server.step());
        if (step % 3 == 0) {
            server.send_to(id, [&](auto datagram) { client.receive(datagram, 50_ms * step); });
        }
        client.update(50_ms * step);
        server.receive(id, present(client.send(50_ms * step)));
    }
    CHECK(present(client.find(other)).health == 91);
}

TEST_CASE("a bystander is told of each event once, with its actors' ids, despite loss") {
    session game{empty_world(), {100_ms, 120_ms, 0.2, 0.1, 5}};
    player& hero = game.join({});
    const actor_id victim = game.fight.spawn({.health = 9'999, .at = {.x = 9_m}});
    const actor_id near = game.fight.spawn({.at = {.x = 8_m}});
    const actor_id distant = game.fight.spawn({.at = {.x = 800_m}});
    game.wait_for_players();
    game.run(1_s);
    for (int amount = 1; amount <= 100; ++amount) {
        game.fight.give(victim, damage{amount}, amount % 2 == 0 ? near : distant);
        game.run(50_ms);
    }
    game.run(2_s);
    std::set<std::int32_t> amounts;
    for (const event& told : cued(hero, cue_kind::reported, event_kind::damaged)) {
        CHECK((told.actor == victim && told.other == (told.amount % 2 == 0 ? near : distant)));
        CHECK(amounts.insert(told.amount).second);
    }
    CHECK(amounts.size() >= 98);
}

} // namespace
} // namespace test::net_view
