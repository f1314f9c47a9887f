// What a save keeps of an actor's summons, delays and fractions, and of the plain values.

#include "../support/helpers.hpp"

#include <windup/io/actor_json.hpp>
#include <windup/save/actor_save.hpp>
#include <windup/save/value_save.hpp>

namespace test::relogs {
namespace {

content kennel() {
    return content_of(R"(
        "resources": [{"key": "mana", "max": 100}],
        "statuses": [{"id": 1, "key": "bond"},
                     {"id": 2, "key": "drip", "every_ms": 100, "effects": [{"do": "damage", "amount": 0.25}]},
                     {"id": 3, "key": "deep", "value": "50 * rank", "modifiers": [{"attribute": "max_mana", "add": "value"},
                                                            {"attribute": "max_health", "add": 100}]}],
        "skills": [{"id": 1, "key": "deep", "level": 1, "passive": "deep"}],
        "npcs": [{"id": 1, "key": "wolf", "health": 80}, {"id": 2, "key": "flea"}])");
}

/// Through bytes and then JSON.
saved_actor stored(const world& fight, actor_id id) {
    return *parse_actor(to_json(*actor_from_bytes(to_bytes(present(save_actor(fight, id))))));
}

actor_id last_summoned(world& fight) {
    return only(event_kind::summoned, fight.step({})).at(0).actor;
}

TEST_CASE("an actor's summons come with it to another world, with theirs") {
    world fight{kennel()};
    const actor_id hero = fight.spawn({.team = 3});
    fight.give(hero, summon_npc{.npc = "wolf", .duration = 9_s, .effects = {apply_status{"bond"}}},
               hero);
    const actor_id wolf = last_summoned(fight);
    fight.give(wolf, summon_npc{.npc = "flea"}, wolf);
    fight.give(hero, summon_npc{.npc = "flea", .outlives_owner = true}, hero);
    fight.give(wolf, damage{30});
    fight.step(4_s);

    world zone{kennel(), {}, {.start = at_ms(77'000)}};
    zone.spawn({});
    const loaded_actor loaded =
        *load_actor(zone, stored(fight, hero), {.offline = 60_s, .at = position{.x = 9_m}});
    const events came = only(event_kind::summoned, zone.step({}));
    REQUIRE(came.size() == 2);
    const auto pet = present(zone.find(came[0].actor));
    CHECK((pet.owner() == loaded.id && pet.health() == 50 && pet.team() == 3 &&
           pet.position().x == 9_m));
    std::vector<actor_id> sources;
    pet.for_each_status([&](const status_info& each) { sources.push_back(each.source); });
    CHECK(sources == std::vector{loaded.id});
    CHECK(present(zone.find(came[1].actor)).owner() == came[0].actor);
    const events left = only(event_kind::despawned, zone.step(60_s));
    REQUIRE(left.size() == 2);
    CHECK(left[0].at == at_ms(82'000));

    world other{content_of("\"npcs\": []")};
    CHECK(contains(result<int>{load_actor(other, stored(fight, hero))->dropped}.error(),
                   "NPC with id 1"));
    CHECK(other.actor_count() == 1);
}

TEST_CASE("a delayed effect that the game gave follows its receiver, and lands once") {
    world fight{kennel()};
    const actor_id witch = fight.spawn({.team = 2, .level = 3});
    const actor_id hero = fight.spawn({});
    fight.give(hero, delayed{3_s, {damage{"10 * level"}, game_event{"toll"}}}, witch);
    fight.step(1_s);
    saved_actor saved = stored(fight, hero);
    fight.despawn(hero);
    const bool same_world = GENERATE(true, false);
    const actor_id back = load_actor(fight, saved, {.same_world = same_world})->id;
    const events happened = kept(fight.step(9_s));
    const event blow = only(event_kind::damaged, happened).at(0);
    CHECK((blow.at == at_ms(3'000) && blow.actor == back && blow.amount == 30));
    CHECK(blow.other == (same_world ? witch : actor_id{}));
    CHECK(only(event_kind::game_event, happened).size() == 1);

    const std::uint64_t before = fight.checksum();
    saved.delays.at(0).state.pop_back();
    CHECK(contains(load_actor(fight, saved).error(), "delay"));
    CHECK(fight.checksum() == before);
}

TEST_CASE("logging out between periods loses no fraction") {
    world fight{kennel()};
    actor_id hero = fight.spawn({});
    fight.give(hero, apply_status{"drip"});
    for (int period = 0; period < 40; ++period) {
        fight.step(100_ms);
        const saved_actor saved = stored(fight, hero);
        fight.despawn(hero);
        hero = load_actor(fight, saved)->id;
    }
    CHECK(present(fight.find(hero)).health() == 90);
}

TEST_CASE("the dead keep their passives' maximums, also through a save and a new rank") {
    world fight{kennel()};
    actor_id hero = fight.spawn({});
    fight.teach(hero, skill_id{1});
    fight.give(hero, restore{"mana", 50});
    fight.give(hero, damage{999});
    if (GENERATE(true, false)) {
        hero = load_actor(fight, stored(fight, hero))->id;
    }
    CHECK(present(fight.find(hero)).max_health() == 200);
    fight.teach(hero, skill_id{1}, 2);
    CHECK(present(fight.find(hero)).attribute("max_mana") == fixed{200});
    fight.revive(hero);
    CHECK(present(fight.find(hero)).resource("mana") == 150);
    CHECK(present(fight.find(hero)).health() == 200);
}

TEST_CASE("cooldowns come through a save, onto any clock") {
    const cooldown_spec bolt{
        .id = skill_id{1}, .length = 10_s, .charges = 2, .groups = {{group_id{1}, 1_s}}};
    cooldowns timers;
    timers.set_rate(2, at_ms(0));
    REQUIRE((timers.try_use(bolt, at_ms(50'000)) && timers.try_use(bolt, at_ms(51'000))));
    const bytes saved = to_bytes(timers, at_ms(51'500));
    CHECK(cooldowns_from_bytes(saved, at_ms(7))->ready_in(bolt, at_ms(7)) == 3'500_ms);
    const cooldowns rested = *cooldowns_from_bytes(saved, at_ms(7), 4_s);
    CHECK(
        (rested.charges(bolt, at_ms(7)) == 1 && rested.next_charge_in(bolt, at_ms(7)) == 4'500_ms));

    timers.set_rate(0, at_ms(52'000));
    cooldowns paused = *cooldowns_from_bytes(to_bytes(timers, at_ms(60'000)), at_ms(0), 99_s);
    CHECK_FALSE(paused.ready_in(bolt, at_ms(0)).has_value());
    paused.set_rate(1, at_ms(0));
    CHECK(paused.ready_in(bolt, at_ms(0)) == 6_s);

    CHECK(
        contains(cooldowns_from_bytes({saved.data(), saved.size() - 1}, {}).error(), "cut short"));
    CHECK(
        contains(cast_timer_from_bytes(saved, {}, {}).error(), "is not the save of a cast timer"));
}

TEST_CASE("a cast timer comes through a save, and neither loses nor repeats a hit") {
    const cast_spec channel{.length = 4_s, .hits = {{.at = 1_s, .every = 1_s, .times = 3}}};
    cast_timer timer;
    CHECK_FALSE(cast_timer_from_bytes(to_bytes(timer, at_ms(5)), channel, {})->active());
    timer.start(channel, at_ms(10'000), 2);
    REQUIRE(present(timer.poll(channel, at_ms(10'700))).at == at_ms(10'500));
    timer = *cast_timer_from_bytes(to_bytes(timer, at_ms(10'700)), channel, at_ms(0));
    std::vector<instant> beats;
    while (const auto beat = timer.poll(channel, at_ms(9'000))) {
        beats.push_back(beat->at);
    }
    CHECK(beats == std::vector{at_ms(300), at_ms(800), at_ms(1'300)});
}

} // namespace
} // namespace test::relogs
