// What a client predicts and draws, and how its aim is judged.

#include "../support/golden_fight.hpp"
#include "../support/net_helpers.hpp"

#include <windup/detail/net/event_kinds.hpp>
#include <windup/io/json.hpp>

namespace test {
namespace {

/// With no roll, damage or projectile that could reach back to the caster, so all is predictable.
content_def predictable_content() {
    content_def def = load_content(WINDUP_SOURCE_DIR "/tests/golden/fight.json")->def();
    for (status_def& each : def.statuses) {
        each.triggers.clear();
        each.school = {};
    }
    for (skill_def& each : def.skills) {
        each.school = {};
        each.when.reset();
        for (hit_def& hit : each.hits) {
            std::erase_if(hit.effects,
                          [](const effect& item) { return item.terms.chance.has_value(); });
        }
    }
    return def;
}

TEST_CASE("a client predicts the instant at which a skill that it holds reaches an NPC") {
    const content known = content_of(R"(
        "skills": [{"id": 1, "key": "jab", "level": 1, "target": "chosen", "reach": 2,
                    "cooldown_ms": 700, "moving": "free"}],
        "npcs": [{"id": 1, "key": "deer", "speed": 1.3}])");
    session game{world{known}, {GENERATE(0_ms, 100_ms, 300_ms)}};
    npc_director npcs;
    player& hero = game.join(spawn_player(game.fight, {}), known);
    const actor_id deer = npcs.spawn(game.fight, "deer", spot(1'000, 12'000));
    game.wait_for_players();
    npcs.walk(game.fight, deer, {spot(1'000, -30'000)});
    game.run(2_s);
    events real;
    listen(game, real);
    hero.client.submit(hold{skill_id{1}, deer});
    game.run(12_s);
    const events casts = only(event_kind::cast_started, real);
    CHECK(casts.size() == 4);
    CHECK(cued(hero, cue_kind::predicted, event_kind::cast_started) == casts);
}

TEST_CASE("with nobody interfering, a client predicts every cast, status and step of every kit") {
    const std::uint64_t seed = GENERATE(1U, 2U, 3U);
    CAPTURE(seed);
    content_def def = predictable_content();
    const golden_fight inputs{*compile(def)};
    session game{world{*compile(def), golden_fight::arena_ground()}, {200_ms, 30_ms, 0, 0.1, seed}};
    // The same content in another order has the same client hash.
    const auto turn_round = [](auto&... lists) { (std::reverse(lists.begin(), lists.end()), ...); };
    turn_round(def.skills, def.statuses, def.resources, def.attributes, def.schools, def.classes,
               def.races);
    player& hero =
        game.join(spawn_player(game.fight, {.level = 30, .radius = 0.35_m}), *compile(def));
    game.fight.equip(hero.actor, item_id{1});
    game.fight.set_attribute(hero.actor, "spell_power", 7);
    game.wait_for_players();
    game.run(1_s);

    events real;
    listen(game, real);
    hero.cues.clear();
    dice roll{static_cast<int>(seed)};
    game.on_frame = [&](player& /*each*/) {
        const seen_actor shown = present(hero.client.find(hero.actor));
        REQUIRE(shown.at == hero.client.world().space().body_of(hero.actor, hero.client.now()).at);
        if (roll.one_in(6)) {
            hero.client.submit(
                inputs.command_for(static_cast<std::uint64_t>(roll.between(0, 1'000'000))));
        }
    };
    game.run(40_s);

    events guessed;
    for (const cue& each : hero.cues) {
        if (detail::is_predictable(each.what.kind) && each.what.at <= game.fight.now()) {
            CAPTURE(each.what);
            REQUIRE(each.kind == cue_kind::predicted);
            guessed.push_back(each.what);
        }
    }
    std::erase_if(real, [](const event& each) { return !detail::is_predictable(each.kind); });
    CHECK(only(event_kind::cast_started, real).size() > 20);
    CHECK(guessed == real);
}

TEST_CASE("with prediction off, a press shows only when the server has run it") {
    session game{empty_world(), {300_ms}};
    player& hero = game.join({});
    game.wait_for_players();
    hero.client.set_predicting(false);
    hero.client.submit(press{swing});
    game.run(250_ms);
    CHECK_FALSE(present(hero.client.self()).cast().has_value());
    game.run(400_ms);
    CHECK(present(hero.client.find(hero.actor)).cast.has_value());
    CHECK(cued(hero, cue_kind::reported, event_kind::cast_started).size() == 1);
    CHECK(cued(hero, cue_kind::predicted, event_kind::cast_started).empty());
}

TEST_CASE("a roll is never predicted") {
    const content gambles = content_of(R"(
        "schools": [{"key": "luck"}], "statuses": [{"id": 1, "key": "sure"}, {"id": 2, "key": "lucky"}, {"id": 3, "key": "rolled"}],
        "skills": [{"id": 1, "key": "bet", "level": 1, "target": "self", "hits": [{"effects": [
            {"do": "apply", "status": "lucky", "chance": 1}, {"do": "apply", "status": "sure"},
            {"do": "apply", "status": "rolled", "school": "luck"}]}]}])");
    session game{world{gambles}, bad_link(100_ms)};
    player& hero = game.join({});
    game.wait_for_players();
    hero.client.submit(press{skill_id{1}});
    game.run(2_s);
    const events guessed = cued(hero, cue_kind::predicted, event_kind::status_applied);
    REQUIRE(guessed.size() == 1);
    CHECK(guessed[0].status == status_id{1});
    CHECK(cued(hero, cue_kind::reported, event_kind::status_applied).size() == 2);
    CHECK(cued(hero, cue_kind::withdrawn, event_kind::status_applied).empty());
}

TEST_CASE("a wrong guess is withdrawn, and the right one after it is not shown again") {
    session game{empty_world(), {600_ms}};
    player& hero = game.join({});
    game.wait_for_players();
    game.run(1_s);
    game.fight.give(hero.actor, restore{"mana", -100});
    game.on_step = [&](auto /*happened*/) { game.fight.give(hero.actor, restore{"mana", -100}); };
    hero.client.submit(press{jab});
    game.run(220_ms);
    hero.client.submit(press{swing});
    game.run(3_s);
    const events wrong = cued(hero, cue_kind::withdrawn, event_kind::cast_started);
    REQUIRE(wrong.size() == 1);
    CHECK(wrong[0].skill == jab);
    CHECK(cued(hero, cue_kind::predicted, event_kind::cast_started).size() == 2);
    CHECK(cued(hero, cue_kind::reported, event_kind::cast_started).empty());
}

TEST_CASE("others glide along their true path, and a correction is drawn over time") {
    session game{empty_world(), {100_ms, 20_ms}};
    player& hero = game.join({});
    const actor_id walker = game.fight.spawn({.team = 2, .at = {.z = 1_m}, .speed = 4});
    game.fight.submit(walker, move{compass(0)}, at_ms(1'000));
    game.fight.submit(walker, move{compass(4)}, at_ms(2'000));
    game.wait_for_players();
    position last;
    std::int64_t longest_move = 0;
    game.on_frame = [&](player& /*each*/) {
        const std::int64_t us = hero.client.view_time().us();
        const std::int64_t expected =
            us < 1'000'000 ? 0 : (1'000'000 - std::abs(us - 2'000'000)) / 250;
        CHECK(std::abs(present(hero.client.find(walker)).at.x.mm() - expected) <= 1);
        const position shown = present(hero.client.find(hero.actor)).at;
        longest_move =
            std::max(longest_move, std::abs((shown.z - std::exchange(last, shown).z).mm()));
    };
    game.fight.give(hero.actor, push{2_m}, walker);
    game.run(3_s);
    CHECK(last == spot(0, -2'000));
    CHECK(longest_move < 250);
}

TEST_CASE("the clocks follow drift, a change of route and a stalled server") {
    session game{empty_world(), bad_link(100_ms)};
    player& hero = game.join({});
    hero.clock_rate = GENERATE(fixed{0.99}, fixed{1.01});
    game.wait_for_players();
    const auto require_lead = [&](duration one_way) {
        game.run(6_s);
        const duration lead = hero.client.now() - game.fight.now();
        CHECK((lead > one_way + 30_ms && lead < one_way + 180_ms));
        CHECK(hero.client.view_time() < game.fight.now() - one_way);
    };
    require_lead(50_ms);
    hero.up.def.round_trip = hero.down.def.round_trip = 900_ms;
    require_lead(450_ms);
    hero.up.def.round_trip = hero.down.def.round_trip = 20_ms;
    require_lead(10_ms);
    hero.epoch = hero.epoch + 30_s;
    require_lead(10_ms);
    hero.client.submit(press{swing});
    game.run(1_s);
    CHECK(present(game.fight.find(hero.actor)).ready_in(swing) > 0_s);
}

TEST_CASE("aim is judged against what the shooter saw, up to the cap") {
    const auto [aiming, is_compensated] = GENERATE(table<const char*, bool>(
        {{R"("target": "chosen", "reach": 1, "hits": [{)", true},
         {R"("target": "nearest", "reach": 1, "hits": [{)", true},
         {R"("target": "direction", "hits": [{"area": {"shape": "line", "length": 3, "width": 0.4},)",
          true},
         {R"("target": "chosen", "reach": 1, "hits": [{)", false}}));
    CAPTURE(aiming, is_compensated);
    const content rules = content_of(fmt::format(
        R"("skills": [{{"id": 1, "key": "shot", "level": 1, {} "effects": [{{"do": "damage", "amount": 1}}]}}]}}])",
        aiming));
    session game{world{rules}, {300_ms}, {.most_lag = is_compensated ? 600_ms : 100_ms}};
    player& shooter = game.join({});
    const actor_id runner =
        game.fight.spawn({.team = 2, .at = {.x = -20_m, .z = 0.5_m}, .speed = 10});
    game.fight.submit(runner, move{compass(0)});
    game.wait_for_players();
    REQUIRE(
        game.run_until(5_s, [&] { return present(shooter.client.find(runner)).at.x > -0.1_m; }));
    CHECK(present(game.fight.find(runner)).position().x > 2_m);
    shooter.client.submit(
        press{skill_id{1}, contains(aiming, "chosen") ? aim{runner} : aim{direction{0, 1}}});
    game.run(1_s);
    CHECK(present(game.fight.find(runner)).health() == (is_compensated ? 99 : 100));
    CHECK(std::none_of(shooter.cues.begin(), shooter.cues.end(),
                       [](const cue& each) { return each.kind == cue_kind::withdrawn; }));
}

} // namespace
} // namespace test
