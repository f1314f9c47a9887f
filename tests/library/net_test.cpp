// A server and its clients over simulated links.

#include "../../bench/netsim/crowd_trial.hpp"
#include "../../bench/netsim/duel_trials.hpp"
#include "../support/net_helpers.hpp"

namespace test {
namespace {

TEST_CASE("ping costs no casts, and nothing is mispredicted or shown twice", "[long]") {
    const std::uint64_t seed = GENERATE(1U, 2U);
    const int at_zero_ping = tap(bad_link(0_ms, seed)).casts;
    CHECK(at_zero_ping >= 115);
    for (const duration round_trip : {100_ms, 300_ms}) {
        CAPTURE(seed, round_trip);
        const tapping_result tapped = tap(bad_link(round_trip, seed));
        CHECK(tapped.casts >= 115);
        CHECK(std::abs(tapped.casts - at_zero_ping) <= 1);
        CHECK(tapped.median_press * 2 <= round_trip + 300_ms);
        CHECK(tapped.presses_shown_late == 0);
        CHECK(tapped.mispredicted_casts == 0);
        CHECK(tapped.repeated_cues == 0);
    }
}

TEST_CASE(
    "a stun that the client could not know of is corrected by the first snapshot that has it") {
    const stun_result stunned = stun(bad_link(GENERATE(100_ms, 300_ms)));
    CHECK(stunned.was_mispredicted);
    CHECK(stunned.frames_late == 0);
    CHECK(stunned.was_withdrawn);
}

TEST_CASE("a cheat gains no casts and no distance beyond the allowance", "[long]") {
    const server_def def;
    const auto walk_in = [](duration time) { return distance::from_mm(time.us() * 5 / 1'000); };
    const gains honest = forge(2, [](instant real) { return real; });
    const gains hasty = forge(2, [](instant real) { return instant::from_us(real.us() * 10); });
    const gains noisy = forge(20, [](instant real) { return real; });
    const gains backdating = forge(2, [](instant real) { return real - 300_ms; });
    CHECK(honest.casts >= 110);
    CHECK(honest.report.faults == 0);
    CHECK(hasty.report.fault == net_fault::ahead_of_time);
    CHECK(noisy.report.fault == net_fault::flooding);
    for (const gains& cheat : {hasty, noisy, backdating}) {
        CHECK(cheat.casts <= 120);
        // Each cast holds it still for 200 ms, less what the allowance has paid for.
        const duration granted = def.allowance + def.regained_per_s * 60;
        CHECK(cheat.walked <= walk_in(60_s - 200_ms * (cheat.casts - 1) + granted));
    }
    CHECK(std::max(hasty.surplus(), noisy.surplus()) <= honest.surplus() + walk_in(def.allowance));
}

TEST_CASE("with 500 actors in view and 20% loss, every client converges once the fight stops",
          "[long]") {
    const crowd_result crowd =
        crowd_trial{{.link = {100_ms, 30_ms, 0.2, 0.05, 3}, .actors = 500, .length = 2_s}}.run();
    CHECK(crowd.converged_in.has_value());
    CHECK(crowd.largest_datagram <= 1'200);
    CHECK(crowd.bytes_per_client_per_s <= 12'000);
    CHECK(crowd.repeated_cues == 0);
}

TEST_CASE("100 battling actors cost a client at most 12 KB/s, and none is over 250 ms stale") {
    const crowd_result battle = crowd_trial{{.link = {100_ms, 30_ms}, .length = 10_s}}.run();
    CHECK(battle.events > 3'000);
    CHECK(battle.bytes_per_client_per_s <= 12'000);
    CHECK(battle.stalest <= 250_ms);
}

TEST_CASE("every command runs once and in order, across loss, copies and the wrap of its number",
          "[long]") {
    session game{empty_world(), {60_ms, 50_ms, 0.3, 0.3, 9}, {.commands_per_s = 100'000}};
    player& talker = game.join({});
    game.wait_for_players();
    std::uint32_t said = 0;
    std::uint32_t heard = 0;
    bool in_order = true;
    game.on_frame = [&](player& /*each*/) {
        while (said < 70'000 && talker.client.submit(message{said}) == net_fault::none) {
            ++said;
        }
    };
    game.on_step = [&](auto /*happened*/) {
        for (const client_message& each : game.server.messages()) {
            in_order = in_order && each.from == talker.id && each.said.kind == heard++;
        }
    };
    game.run_until(600_s, [&] { return heard >= 70'000; });
    game.run(1_s);
    CHECK(heard == 70'000);
    CHECK(in_order);
    CHECK(game.largest_datagram <= 1'200);
    CHECK(talker.client.submit(message{0, std::string(513, 'x')}) == net_fault::too_large);
}

TEST_CASE("a client commands only its own actors, and they stop when it leaves") {
    session game{empty_world(), {}};
    player& hero = game.join({});
    const actor_id pet = spawn_player(game.fight, {});
    const actor_id stranger = game.fight.spawn({});
    REQUIRE(game.server.control(hero.id, pet) == net_fault::none);
    CHECK(hero.client.submit(press{jab}) == net_fault::not_connected);
    game.wait_for_players();
    CHECK(hero.client.submit(stranger, press{jab}) == net_fault::not_yours);
    CHECK(hero.client.submit(move_to{{.x = everywhere}}) == net_fault::too_large);
    CHECK(hero.client.submit(pet, hold{jab}) == net_fault::none);
    CHECK(hero.client.submit(pet, move{compass(0)}) == net_fault::none);
    CHECK(present(hero.client.find(pet)).cast.has_value());
    game.run(1_s);
    CHECK(present(game.fight.find(pet)).held() == jab);

    detail::command_datagram forged;
    REQUIRE(detail::read_datagram(present(hero.client.send(1'000'000_s)), forged) ==
            net_fault::none);
    forged.orders = {{.at = game.fight.now(), .actor = stranger, .asked = press{swing}}};
    game.server.receive(hero.id, detail::written(forged));
    game.run(200_ms);
    CHECK(present(game.fight.find(stranger)).ready_in(swing) == 0_s);
    CHECK(present(game.server.report(hero.id)).fault == net_fault::not_yours);
    CHECK(hero.client.complaint() == net_fault::not_yours);

    game.server.disconnect(hero.id);
    game.run(50_ms);
    CHECK_FALSE(present(game.fight.find(pet)).held());
    CHECK_FALSE(present(game.fight.find(pet)).walk());
    CHECK(game.server.receive(hero.id, {}) == net_fault::not_connected);
}

TEST_CASE("a flood is cut off unread, and changes nothing for anyone else") {
    const auto cues_of_bystander = [](int flood) {
        session game{empty_world(), bad_link(100_ms)};
        player& bystander = game.join({});
        player& flooder = game.join({});
        game.wait_for_players();
        bystander.client.submit(hold{jab});
        int read = 0;
        game.on_step = [&](auto /*happened*/) {
            for (int i = 0; i < flood; ++i) {
                read += game.server.receive(flooder.id, bytes(900, 0xff)) == net_fault::flooding
                            ? 0
                            : 1;
            }
        };
        game.run(3_s);
        CHECK(read <= 100 + 3 * 300);
        CHECK((present(game.server.report(flooder.id)).fault == net_fault::flooding) ==
              (flood != 0));
        return cued(bystander, cue_kind::predicted, event_kind::cast_started);
    };
    const events undisturbed = cues_of_bystander(0);
    CHECK(undisturbed.size() >= 6);
    CHECK(cues_of_bystander(1'000) == undisturbed);
}

TEST_CASE("nothing of someone unseen or out of view leaves the server") {
    // Two fights that differ only in what the viewer may not know give it the same bytes.
    const auto bytes_heard = [](distance shift, std::uint64_t seed) {
        session game{world{*compile(skills()), {}, {.seed = seed}}, {}};
        player& viewer = game.join({});
        const actor_id rogue = game.fight.spawn({.team = 2, .at = {.x = 1_m + shift}});
        const actor_id distant = game.fight.spawn({.at = {.z = 61_m + shift}});
        const actor_id seer = game.fight.spawn({.at = {.z = 30_m}});
        game.fight.give(rogue, apply_status{"hidden"});
        game.fight.give(seer, restore{"mana", -shift.mm() / 100});
        game.fight.give(seer, damage{1}, rogue);
        game.fight.submit(rogue, press{nova});
        game.fight.submit(rogue, move{compass(shift == 0_m ? 0 : 3)}, at_ms(1'000));
        game.fight.submit(distant, hold{jab});
        std::vector<bytes> heard;
        game.on_step = [&](auto /*happened*/) {
            simulated_link tap = viewer.down;
            tap.receive(1'000_s, [&](auto datagram) {
                heard.emplace_back(datagram.begin(), datagram.end());
            });
        };
        viewer.down.def.round_trip = 110_ms;
        game.run(2_s);
        CHECK(viewer.client.find(seer).has_value());
        CHECK_FALSE(viewer.client.find(rogue).has_value());
        CHECK_FALSE(viewer.client.find(distant).has_value());
        const events hurts = cued(viewer, cue_kind::reported, event_kind::damaged);
        REQUIRE_FALSE(hurts.empty());
        CHECK(std::none_of(hurts.begin(), hurts.end(),
                           [](const event& each) { return bool{each.other}; }));
        return heard;
    };
    CHECK(bytes_heard(0_m, 1) == bytes_heard(1.3_m, 2));
}

TEST_CASE("actors come into view and leave it") {
    session game{empty_world(), bad_link(100_ms)};
    player& viewer = game.join({});
    const actor_id rogue = game.fight.spawn({.team = 2, .at = {.x = 5_m}});
    game.server.set_label(rogue, "Rogue");
    game.wait_for_players();
    const auto is_seen_after = [&](auto change) {
        change();
        game.run(1_s);
        return viewer.client.find(rogue).has_value();
    };
    REQUIRE(is_seen_after([] {}));
    CHECK(present(viewer.client.find(rogue)).label == "Rogue");
    CHECK_FALSE(is_seen_after([&] { game.fight.give(rogue, apply_status{"hidden"}); }));
    CHECK(is_seen_after([&] { game.fight.give(viewer.actor, apply_status{"true_sight"}); }));
    CHECK_FALSE(is_seen_after([&] { game.fight.place(rogue, {.x = 60'001_mm}); }));
    CHECK(is_seen_after([&] { game.fight.place(rogue, {.x = 60_m}); }));
    CHECK_FALSE(is_seen_after([&] { game.fight.despawn(rogue); }));
}

TEST_CASE("a late joiner sees a cast from its start, and its projectile in flight") {
    session game{empty_world(), {}};
    const actor_id mage = game.fight.spawn({.team = 2, .at = {.x = 14_m}});
    game.fight.spawn({});
    game.fight.submit(mage, press{bolt}, at_ms(123));
    game.run(400_ms);
    player& joiner = game.join({.at = {.z = 30_m}});
    game.wait_for_players();
    const seen_cast cast = present(present(joiner.client.find(mage)).cast);
    CHECK(cast.skill == bolt);
    CHECK(cast.started == at_ms(123));
    CHECK(cast.ends == at_ms(1'123));

    game.run(1_s);
    int things = 0;
    joiner.client.for_each_thing([&](const thing_info& each) {
        ++things;
        CHECK(each.projectile != nullptr);
        const std::int64_t flown_mm = (joiner.client.view_time() - cast.ends).us() / 50;
        CHECK(std::abs(14'000 - flown_mm - each.at.x.mm()) <= 20);
    });
    CHECK(things == 1);
}

TEST_CASE("under a tight cap near actors go first, and far ones still get through") {
    session game{empty_world(), {}, {.bytes_per_s = 3'000}};
    player& viewer = game.join({});
    std::array<actor_id, 60> crowd;
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        crowd[i] = game.fight.spawn({.health = 1'000'000, .at = {.x = i < 30 ? 55_m : 2_m}});
    }
    std::array<int, 2> worst_lag{};
    game.on_step = [&](auto /*happened*/) {
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            game.fight.give(crowd[i], damage{1});
            if (game.now() > 8_s) {
                const int steps = present(viewer.client.find_newest(crowd[i])).health -
                                  present(game.fight.find(crowd[i])).health();
                worst_lag[i / 30] = std::max(worst_lag[i / 30], steps);
            }
        }
    };
    game.run(14_s);
    CHECK(worst_lag[0] > 2 * worst_lag[1]);
    CHECK(worst_lag[0] < 100);
    CHECK(present(game.server.report(viewer.id)).bytes_sent <= 42'000);
}

TEST_CASE(
    "the largest state spans datagrams of at most 1,200 bytes, and is taken only when whole") {
    content_def def;
    for (std::uint32_t i = 0; i < 256; ++i) {
        const std::string key = std::to_string(i);
        def.statuses.push_back({.id = status_id{UINT32_MAX - i},
                                .key = key,
                                .duration = limits::longest_time,
                                .max_stacks = limits::stacks});
        def.skills.push_back({.id = skill_id{UINT32_MAX - i},
                              .key = key,
                              .level = 1,
                              .cooldown = limits::longest_time,
                              .target = target_mode::self,
                              .hits = {{.effects = {apply_status{key, limits::stacks}}}}});
    }
    session game{world{*compile(def), {}, {.start = limits::world_age - limits::longest_time * 2}},
                 {100_ms, 30_ms, 0.2}};
    player& hero = game.join({.team = UINT32_MAX,
                              .level = limits::level,
                              .health = limits::amount,
                              .at = spot(500'000'000, -500'000'000),
                              .radius = 10'000_m});
    game.server.set_label(hero.actor, std::string(limits::label_bytes, '\xff'));
    game.wait_for_players();
    for (const skill_def& each : def.skills) {
        game.fight.submit(hero.actor, press{each.id});
    }
    const auto cooling = [&] {
        return std::count_if(def.skills.begin(), def.skills.end(), [&](const skill_def& each) {
            return present(hero.client.self()).charges(each.id) == 0;
        });
    };
    CHECK(game.run_until(30_s, [&] { return cooling() != 0; }));
    CHECK(cooling() == 256);
    CHECK(game.largest_datagram <= 1'200);
    CHECK(game.largest_datagram > 1'000);
    CHECK(hero.refusals == 0);
}

TEST_CASE("a client is told of the wrong protocol or content, at joining and after a reload") {
    content_def retuned = skills();
    retuned.skills[0].cooldown = 700_ms;
    session game{empty_world(), bad_link(100_ms)};
    player& right = game.join({});
    player& wrong = game.join(spawn_player(game.fight, {}), *compile(retuned));
    game.run(1_s);
    CHECK(right.client.status() == net_fault::none);
    CHECK(wrong.client.status() == net_fault::wrong_content);
    CHECK_FALSE(present(game.server.report(wrong.id)).playing);

    game.fight.switch_content(*compile(retuned));
    game.run(1_s);
    CHECK(right.client.status() == net_fault::wrong_content);
    CHECK(wrong.client.status() == net_fault::none);
    right.client.switch_content(*compile(retuned));
    game.run(1_s);
    CHECK(right.client.status() == net_fault::none);
    right.client.submit(press{jab});
    CHECK(present(right.client.self()).ready_in(jab) == 700_ms);

    const client_id stranger = game.server.connect();
    CHECK(game.server.receive(stranger, bytes{'w', 99, 1, 2, 3}) == net_fault::wrong_protocol);
    bytes answer;
    game.server.send_to(stranger,
                        [&](auto datagram) { answer.assign(datagram.begin(), datagram.end()); });
    REQUIRE(answer.size() > 2);
    CHECK(answer[1] == protocol_version);
    ++answer[1];
    net_client older{game.fight.content()};
    CHECK(older.receive(answer, {}) == net_fault::wrong_protocol);
    CHECK(older.status() == net_fault::wrong_protocol);
}

TEST_CASE("a game can disconnect a client while it is sending to it") {
    world fight = empty_world();
    net_server server{fight};
    net_client client{fight.content()};
    const client_id id = server.connect();
    server.control(id, spawn_player(fight, {}));
    REQUIRE(server.receive(id, present(client.send({}))) == net_fault::none);
    int read = 0;
    server.send(server.step(), [&](client_id to, std::span<const std::uint8_t> datagram) {
        server.disconnect(to);
        read += client.receive(datagram, 50_ms) == net_fault::none ? 1 : 0;
    });
    CHECK(read == 1);
    CHECK_FALSE(server.report(id));
}

} // namespace
} // namespace test
