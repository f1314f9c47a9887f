// Pauses, stalls, outages and restarts.

#include "../support/net_helpers.hpp"

#include <windup/save/replay.hpp>
#include <windup/save/world_save.hpp>

namespace test::net_time {
namespace {

TEST_CASE("clients follow a pause and slowed time with no jump, and lose no cast") {
    const fixed scale = GENERATE(fixed{0}, fixed{0.25});
    const link_def link = GENERATE(link_def{}, bad_link(150_ms), bad_link(500_ms, 2));
    CAPTURE(scale.millionths(), link.round_trip.us());
    session game{empty_world(), link};
    game.tape.emplace();
    player& hero = game.join({});
    const actor_id walker = game.fight.spawn({.at = {.z = 9_m}, .speed = 1});
    game.wait_for_players();
    game.run(3_s);
    game.fight.submit(walker, move{{1, 0}});
    hero.client.submit(move{{1, 0}});
    game.run(1_s);
    events real;
    listen(game, real);
    std::array<instant, 2> last{hero.client.now(), hero.client.view_time()};
    game.on_frame = [&](player& /*each*/) {
        const std::array now{hero.client.now(), hero.client.view_time()};
        for (std::size_t i = 0; i < now.size(); ++i) {
            REQUIRE((now[i] >= last[i] && now[i] - last[i] <= 70_ms));
        }
        last = now;
        if (hero.client.self()->ready_in(jab) == 0_s) {
            hero.client.submit(press{jab});
        }
    };
    const instant paused = game.fight.now();
    game.server.set_time_scale(scale);
    game.run(8_s);
    CHECK(game.fight.now() - paused == (scale == 0 ? 0_s : 2_s));
    CHECK(hero.client.time_scale() == scale);
    CHECK(hero.client.status() == net_fault::none);
    CHECK(hero.client.now() - game.fight.now() < link.round_trip + 350_ms);
    if (scale == 0) {
        CHECK(std::abs((hero.client.view_time() - game.fight.now()).us()) < 1'000);
        CHECK(detail::is_within(present(hero.client.find(walker)).at,
                                present(game.fight.find(walker)).position(), 1_mm));
    }
    game.server.set_time_scale(1);
    game.run(4_s);
    const events casts = only(event_kind::cast_started, real);
    CHECK(casts.size() >= (scale == 0 ? 7U : 11U));
    CHECK(cued(hero, cue_kind::withdrawn, event_kind::cast_started).empty());
    CHECK(present(game.server.report(hero.id)).faults == 0);
    CHECK_FALSE(replay(*game.tape->to_bytes())->difference.has_value());
}

TEST_CASE("in a pause a client can join and send messages, and its commands wait") {
    session game{empty_world(), bad_link(100_ms)};
    game.run(1_s);
    game.server.set_time_scale(0);
    player& hero = game.join({});
    game.wait_for_players();
    std::vector<std::uint32_t> heard;
    game.on_step = [&](auto /*happened*/) {
        for (const client_message& each : game.server.messages()) {
            heard.push_back(each.said.kind);
        }
    };
    hero.client.submit(message{1});
    hero.client.submit(press{nova});
    hero.client.submit(message{2});
    const actor_id newcomer = game.fight.spawn({});
    game.run(30_s);
    CHECK(heard == std::vector{1U, 2U});
    CHECK(hero.client.find(newcomer).has_value());
    CHECK(present(game.fight.find(hero.actor)).ready_in(nova) == 0_s);
    game.server.set_time_scale(1);
    game.run(1_s);
    CHECK(present(game.fight.find(hero.actor)).ready_in(nova) > 10_s);
    CHECK(heard.size() == 2);
    CHECK(present(game.server.report(hero.id)).faults == 0);
}

TEST_CASE("a press that is seconds late is withdrawn, and a key that is still down counts") {
    session game{empty_world(), {100_ms}};
    player& hero = game.join({});
    game.wait_for_players();
    game.run(1_s);
    events real;
    listen(game, real);
    hero.up.def.loss = 1;
    hero.down.def.loss = GENERATE(0, 1);
    hero.client.submit(press{nova});
    game.run(1_s);
    hero.client.submit(hold{swing});
    hero.client.submit(release{swing});
    hero.client.submit(hold{jab});
    game.run(GENERATE(3_s, 60_s));
    hero.up.def.loss = hero.down.def.loss = 0;
    game.run(1_s);
    const events casts = only(event_kind::cast_started, real);
    REQUIRE_FALSE(casts.empty());
    CHECK(std::all_of(casts.begin(), casts.end(),
                      [](const event& each) { return each.skill == jab; }));
    CHECK(cued(hero, cue_kind::withdrawn, event_kind::cast_started).at(0).skill == nova);
    CHECK(present(hero.client.self()).ready_in(nova) == 0_s);
}

/// A server and a client on a perfect link, either of which can be replaced.
struct pair {
    world fight = empty_world();
    std::optional<net_server> server{std::in_place, fight};
    net_client client{fight.content()};
    client_id id = server->connect();
    actor_id hero = spawn_player(fight, {});
    duration local{};
    std::vector<bytes> sent;

    pair() { server->control(id, hero); }

    void run(duration length, bool server_runs = true) {
        for (const duration end = local + length; local < end;) {
            local = local + 10_ms;
            if (server_runs && local.us() % 50'000 == 0) {
                server->send(server->step(), [&](client_id /*to*/, auto datagram) {
                    client.receive(sent.emplace_back(datagram.begin(), datagram.end()), local);
                });
            }
            client.update(local);
            if (const std::optional<bytes> datagram = client.send(local)) {
                server->receive(id, *datagram);
            }
        }
    }
};

TEST_CASE(
    "a server's stall is no fault of a client, and what was pressed early in it is withdrawn") {
    pair game;
    game.run(2_s);
    dice roll{1};
    const int frames = GENERATE(20, 500, 3'000);
    game.client.submit(press{nova});
    for (int frame = 0; frame < frames; ++frame) {
        game.client.submit(move{roll.heading()});
        game.run(20_ms, false);
    }
    game.run(4_s);
    CHECK(present(game.server->report(game.id)).faults == 0);
    CHECK((present(game.fight.find(game.hero)).ready_in(nova) == 0_s) == (frames > 20));
    CHECK(game.client.now() - game.fight.now() < 300_ms);
}

TEST_CASE(
    "after a restart, a player's actor stops and keeps its label, and its client joins again") {
    pair game;
    const actor_id patrol = spawn_player(game.fight, {});
    game.fight.submit(patrol, move{{0, 1}});
    game.server->set_label(game.hero, std::string_view{"Ann\0\xff", 5});
    game.run(1_s);
    game.client.submit(move{{1, 0}});
    game.client.submit(hold{bolt});
    game.run(500_ms);
    const bytes saved = *save_world(game.fight);
    game.run(GENERATE(0_s, 20_s));
    const std::vector<bytes> old = game.sent;

    const bool loads_first = GENERATE(true, false);
    game.server.reset();
    game.fight = empty_world();
    if (!loads_first) {
        game.server.emplace(game.fight).step();
    }
    REQUIRE(load_world(saved, game.fight).error().empty());
    if (loads_first) {
        game.server.emplace(game.fight);
    }
    const position was = present(game.fight.find(game.hero)).position();
    REQUIRE(present(game.fight.find(game.hero)).cast().has_value());
    game.run(50_ms);
    CHECK_FALSE(present(game.fight.find(game.hero)).cast().has_value());
    game.run(3_s);
    CHECK(present(game.fight.find(game.hero)).position() == was);
    CHECK_FALSE(present(game.fight.find(game.hero)).held());
    CHECK(present(game.fight.find(patrol)).walk());
    CHECK(game.client.status() == net_fault::not_connected);

    game.id = game.server->connect();
    game.server->control(game.id, game.hero);
    if (GENERATE(true, false)) {
        game.client = net_client{game.fight.content()};
    }
    for (int round = 0; round < 2; ++round) {
        for (const bytes& late : old) {
            game.client.receive(late, game.local);
        }
        game.run(2_s);
        REQUIRE(game.client.status() == net_fault::none);
        CHECK(game.client.now() - game.fight.now() < 300_ms);
    }
    CHECK(present(game.client.find(game.hero)).label == std::string_view{"Ann\0\xff", 5});
    game.client.submit(press{nova});
    game.run(500_ms);
    CHECK(present(game.fight.find(game.hero)).casting() == nova);
    CHECK(present(game.server->report(game.id)).faults == 0);
}

TEST_CASE("after a load, a client has no hold on a stranger who is given its actor's id") {
    session game{empty_world(), {}};
    player& early = game.join({});
    const world checkpoint = game.fight;
    player& late = game.join({});
    const actor_id friendly = game.fight.spawn({});
    game.server.keep_in_view(early.id, friendly);
    game.run(1_s);
    if (GENERATE(true, false)) {
        game.fight = checkpoint;
    } else {
        REQUIRE(load_world(*save_world(checkpoint), game.fight).error().empty());
    }
    REQUIRE(spawn_player(game.fight, {}) == late.actor);
    REQUIRE(game.fight.spawn({.at = {.x = 400_m}}) == friendly);
    CHECK(game.server.owned(early.id) == std::vector{early.actor});
    CHECK(game.server.owned(late.id).empty());
    game.run(2_s);
    CHECK(early.client.self().has_value());
    CHECK_FALSE(late.client.self().has_value());
    CHECK_FALSE(early.client.find(friendly));
}

} // namespace
} // namespace test::net_time
