// Features that meet in ways that only C++ can show. The rest are in cases/interactions.

#include "../support/helpers.hpp"

#include <windup/npc/director.hpp>
#include <windup/save/actor_save.hpp>
#include <windup/save/world_save.hpp>

namespace test {
namespace {

std::vector<instant> times_of(const events& happened) {
    std::vector<instant> times;
    for (const event& each : happened) {
        times.push_back(each.at);
    }
    return times;
}

TEST_CASE("the director forgets NPCs that die and are despawned") {
    const std::string_view respawn = GENERATE("", R"(, "respawn_ms": 3600000)");
    world fight{content_of(fmt::format(R"("npcs": [{{"id": 1, "key": "rat"{}}}])", respawn))};
    npc_director npcs;
    for (int count = 0; count < 1'000; ++count) {
        const actor_id rat = npcs.spawn(fight, "rat", {});
        fight.give(rat, damage{999});
        npcs.update(fight, fight.step(50_ms));
        REQUIRE(npcs.find(rat) != nullptr);
        fight.despawn(rat);
        npcs.update(fight, fight.step(50_ms));
        REQUIRE(npcs.find(rat) == nullptr);
    }
}

TEST_CASE("the attack shows the cooldown of the weapon's skill") {
    constexpr skill_id attack{1};
    world fight{content_of(R"("rules": {"attack": "punch"},
        "skills": [{"id": 1, "key": "punch", "level": 1},
                   {"id": 2, "key": "chop", "level": 1, "cooldown_ms": 3000}],
        "items": [{"id": 1, "key": "axe", "slot": "hands", "attack": "chop"}])")};
    const actor_id hero = fight.spawn({});
    fight.equip(hero, item_id{1});
    fight.submit(hero, press{attack});
    fight.step(1_s);
    const auto view = present(fight.find(hero));
    CHECK(view.ready_in(attack) == 2_s);
    CHECK(view.next_charge_in(attack) == 2_s);
    CHECK(view.charges(attack) == 0);
}

content stance_content(std::string_view toggle) {
    return content_of(fmt::format(R"("statuses": [{{"id": 1, "key": "a"}}, {{"id": 2, "key": "b"}}],
        "skills": [{{"id": 1, "key": "stance", "level": 1, "cooldown_ms": 2000{}}}])",
                                  toggle));
}

enum class patched_by : std::uint8_t { switching, actor_save, world_save, transfer };

/// Carries a world with one actor over to other content. Returns the actor's id there.
actor_id patch(world& fight, actor_id hero, const content& next, patched_by way) {
    world other{next, {}, {.start = fight.now()}};
    switch (way) {
    case patched_by::switching:
        fight.switch_content(next);
        return hero;
    case patched_by::actor_save:
        hero = load_actor(other, present(save_actor(fight, hero)))->id;
        break;
    case patched_by::world_save:
        REQUIRE(load_world(*save_world(fight), other).problems().empty());
        break;
    case patched_by::transfer:
        REQUIRE(other.put_actor(present(fight.copy_actor(hero))) == refusal::none);
    }
    fight = other;
    return hero;
}

TEST_CASE("a toggle that a patch takes away ends, and its cooldown starts") {
    constexpr skill_id stance{1};
    const std::string_view toggle = GENERATE("", R"(, "toggle": "b")");
    const patched_by way = GENERATE(patched_by::switching, patched_by::actor_save,
                                    patched_by::world_save, patched_by::transfer);
    CAPTURE(toggle, way);
    world fight{stance_content(R"(, "toggle": "a")")};
    actor_id hero = fight.spawn({});
    fight.submit(hero, press{stance});
    fight.step(5_s);
    REQUIRE(present(fight.find(hero)).stacks("a") == 1);

    hero = patch(fight, hero, stance_content(toggle), way);
    CHECK(present(fight.find(hero)).stacks("a") == 0);
    CHECK(present(fight.find(hero)).ready_in(stance) == 2_s);
    fight.step(2_s);
    fight.submit(hero, press{stance});
    CHECK(only(event_kind::cast_started, fight.step(1_s)).size() == 1);
}

content smite_content(int hit_ms) {
    return content_of(fmt::format(R"("skills": [{{"id": 1, "key": "smite", "level": 1,
        "cast_ms": 2000, "target": "self",
        "hits": [{{"at_ms": {}, "effects": [{{"do": "damage", "amount": 1}}]}}]}}])",
                                  hit_ms));
}

TEST_CASE("a hit that a patch moves lands once") {
    const auto [from, to, lands] = GENERATE(table<int, int, int>(
        {{1'500, 500, 1'000}, {500, 1'500, 500}, {1'500, 1'800, 1'800}, {2'000, 0, 1'000}}));
    const patched_by way =
        GENERATE(patched_by::switching, patched_by::world_save, patched_by::transfer);
    CAPTURE(from, to, way);
    world fight{smite_content(from)};
    const actor_id hero = fight.spawn({});
    fight.submit(hero, press{skill_id{1}});
    events hits = only(event_kind::damaged, fight.step(1_s));
    patch(fight, hero, smite_content(to), way);
    const events rest = kept(fight.step(3_s));
    for (const event& each : only(event_kind::damaged, rest)) {
        hits.push_back(each);
    }
    CHECK(times_of(hits) == std::vector{at_ms(lands)});
    CHECK(times_of(only(event_kind::cast_finished, rest)) == std::vector{at_ms(2'000)});
}

content arrow_content(int speed) {
    return content_of(fmt::format(R"("skills": [{{"id": 1, "key": "arrow", "level": 1, "reach": 50,
        "hits": [{{"effects": [{{"do": "launch", "speed": {}, "range": 40,
                                "effects": [{{"do": "damage", "amount": 1}}]}}]}}]}}])",
                                  speed));
}

TEST_CASE("a projectile flies on from where it is when a patch changes its speed") {
    const auto [speed, lands] = GENERATE(table<int, int>({{100, 1'100}, {1, 11'000}}));
    const patched_by way = GENERATE(patched_by::switching, patched_by::world_save);
    world fight{arrow_content(10)};
    const actor_id archer = fight.spawn({});
    fight.spawn({.team = 2, .at = spot(20'000, 0)});
    fight.submit(archer, press{skill_id{1}});
    fight.step(1_s);
    patch(fight, archer, arrow_content(speed), way);
    std::vector<position> places;
    fight.for_each_thing([&](const thing_info& each) { places.push_back(each.at); });
    CHECK(places == std::vector{spot(10'000, 0)});
    CHECK(times_of(only(event_kind::damaged, fight.step(20_s))) == std::vector{at_ms(lands)});
}

TEST_CASE("an ally's status keeps its side in another world") {
    const content fiery = content_of(R"("statuses": [{"id": 1, "key": "halo", "every_ms": 1000,
        "effects": [{"do": "strike", "area": {"shape": "circle", "radius": 5, "centre": "target"},
                     "effects": [{"do": "damage", "amount": 1}]}]}])");
    world home{fiery};
    const actor_id hero = home.spawn({});
    home.give(hero, apply_status{"halo"}, home.spawn({}));
    saved_actor saved = present(save_actor(home, hero));

    const int earlier_moves = GENERATE(0, 1);
    for (int count = 0; count < earlier_moves; ++count) {
        world between{fiery};
        saved = present(save_actor(between, load_actor(between, saved)->id));
    }
    world abroad{fiery};
    abroad.spawn({.at = spot(1'000, 0)});
    const actor_id enemy = abroad.spawn({.team = 2, .at = spot(2'000, 0)});
    REQUIRE(load_actor(abroad, *actor_from_bytes(to_bytes(saved))).problems().empty());
    const events burns = only(event_kind::damaged, abroad.step(1_s));
    REQUIRE(burns.size() == 1);
    CHECK(burns[0].actor == enemy);
}

TEST_CASE("a lagging player cannot reach a new life at the spot of the last") {
    const std::string_view aiming =
        GENERATE(R"("target": "chosen", "hits": [{)", R"("hits": [{)",
                 R"("target": "self", "hits": [{"area": {"shape": "circle", "radius": 2},)");
    const bool dies = GENERATE(true, false);
    CAPTURE(aiming, dies);
    world fight{content_of(fmt::format(R"("skills": [{{"id": 1, "key": "stab", "level": 1,
        "reach": 2, {} "effects": [{{"do": "damage", "amount": 1}}]}}]}}])",
                                       aiming))};
    fight.set_history(16);
    const actor_id rogue = fight.spawn({});
    const actor_id victim = fight.spawn({.team = 2, .at = spot(1'000, 0)});
    fight.submit(rogue, look_back{300_ms});
    for (int step = 0; step < 10; ++step) {
        fight.step(50_ms);
    }
    fight.give(victim, damage{dies ? 999 : 0});
    fight.step(50_ms);
    fight.place(victim, spot(100'000, 0));
    fight.revive(victim);
    fight.step(50_ms);
    fight.submit(rogue, press{skill_id{1}, victim});
    CHECK(only(event_kind::damaged, fight.step(50_ms)).size() == (dies ? 0 : 1));
}

TEST_CASE("a held skill sees the same past as a press, between two steps") {
    world fight{content_of(R"("skills": [{"id": 1, "key": "stab", "level": 1, "reach": 2,
        "target": "chosen", "cooldown_ms": 9000}])")};
    fight.set_history(8);
    const actor_id rogue = fight.spawn({.radius = 0_m});
    const actor_id victim =
        fight.spawn({.team = 2, .at = spot(2'950, 0), .radius = 0_m, .speed = 1});
    fight.submit(rogue, look_back{75_ms});
    fight.submit(rogue, hold{skill_id{1}, victim});
    fight.submit(victim, move{direction{-1, 0}});
    events log;
    for (int step = 0; step < 15; ++step) {
        std::ranges::copy(fight.step(100_ms), std::back_inserter(log));
    }
    // At 1 s the victim is at 1.95 m, but is seen at 2.025 m. The next poll finds it in reach.
    CHECK(times_of(only(event_kind::cast_started, log)) == std::vector{at_ms(1'050)});
}

TEST_CASE("neither a status nor a reload turns a walker who looks aside") {
    world fight{stance_content("")};
    const actor_id hero = fight.spawn({});
    fight.submit(hero, move{direction{1, 0}});
    fight.submit(hero, turn{direction{0, -1}});
    fight.step(1_s);
    fight.give(hero, apply_status{"a"});
    fight.switch_content(stance_content(""));
    CHECK(present(fight.find(hero)).facing() == direction{0, -1});
}

} // namespace
} // namespace test
