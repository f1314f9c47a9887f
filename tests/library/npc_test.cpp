// NPCs think inside the world: what wakes them, when they sleep, and what an evade resets.

#include "../support/float_space.hpp"
#include "../support/seeds.hpp"

#include <windup/detail/sim/world_access.hpp>
#include <windup/save/recorder.hpp>
#include <windup/save/replay.hpp>

namespace test::npcs {
namespace {

constexpr std::string_view members = R"(
    "rules": {"attack": "maul"},
    "resources": [{"key": "rage", "max": 100}],
    "statuses": [
      {"id": 1, "key": "hidden", "tags": ["unseen"]},
      {"id": 2, "key": "dazed", "duration_ms": 1234, "tags": ["stunned"]},
      {"id": 3, "key": "snared", "duration_ms": 9000, "tags": ["rooted"]},
      {"id": 4, "key": "poison", "duration_ms": 9000, "every_ms": 500,
       "effects": [{"do": "damage", "amount": 1}]},
      {"id": 5, "key": "proud", "triggers": [{"on": "reset", "effects": [{"do": "event", "name": "jeer"}]}]},
      {"id": 6, "key": "mired", "modifiers": [{"attribute": "healing_taken", "percent": -100}]}],
    "skills": [
      {"id": 1, "key": "maul", "level": 1, "cast_ms": 3000, "reach": 2, "target": "chosen",
       "hits": [{"at_ms": 2500, "effects": [{"do": "damage", "amount": 1}]}]},
      {"id": 2, "key": "roar", "level": 1, "cooldown_ms": 1730, "during_cast": true, "reach": 2,
       "hits": [{"effects": [{"do": "damage", "amount": 1}]}]},
      {"id": 3, "key": "pride", "level": 1, "passive": "proud"},
      {"id": 4, "key": "unleash", "level": 1, "cooldown_ms": 600000, "target": "self",
       "cost": {"rage": 60}, "hits": [{"effects": [
         {"do": "summon", "npc": "rat", "outlives_owner": true},
         {"do": "zone", "area": {"shape": "circle", "radius": 3}, "status": "mired", "duration_ms": 60000},
         {"do": "launch", "speed": 0.1, "range": 50, "end_effects": [{"do": "event", "name": "boom"}]},
         {"do": "delay", "by_ms": 9000, "effects": [{"do": "event", "name": "late"}]}]}]},
      {"id": 5, "key": "flick", "level": 1, "reach": 2, "hits": [{"effects": [{"do": "damage", "amount": 0}]}]}],
    "npcs": [
      {"id": 1, "key": "ogre", "sight": 4, "leash": 12},
      {"id": 2, "key": "roarer", "sight": 4, "skills": ["roar"]},
      {"id": 3, "key": "boss", "health": 1000, "sight": 4, "leash": 12, "skills": ["pride", "unleash"]},
      {"id": 4, "key": "rat", "speed": 0},
      {"id": 5, "key": "stray", "sight": 5, "wander": 2, "leash": 9, "respawn_ms": 1500, "health": 2},
      {"id": 6, "key": "flicker", "sight": 4, "skills": ["flick"]}])";

/// An NPC at the origin, and a hero who stands in its reach.
template <class World = world>
struct brawl {
    World fight;
    basic_npc_director<World> director;
    actor_id npc;
    actor_id hero;

    explicit brawl(std::string_view kind, basic_npc_settings<World> settings = {})
        : fight{content_of(members)}, director{std::move(settings)}, npc{director.spawn(fight, kind,
                                                                                        {})},
          hero{fight.spawn({.health = 900, .at = spot(1'500, 0)})} {}

    events play(duration length) {
        events happened = kept(fight.step(length));
        director.update(fight, happened);
        return happened;
    }

    [[nodiscard]] const npc_brain& brain() const { return *present(fight.find(npc)).brain(); }
};

std::vector<instant> times_of(event_kind kind, const events& log, skill_id used = {}) {
    std::vector<instant> times;
    for (const event& each : only(kind, log)) {
        if (!used || each.skill == used) {
            times.push_back(each.at);
        }
    }
    return times;
}

TEST_CASE("an NPC uses each skill the instant that it is ready, in one long step") {
    brawl scene{"roarer"};
    const events log = scene.play(6_s);
    CHECK(times_of(event_kind::cast_started, log, skill_id{1}) ==
          std::vector{at_ms(0), at_ms(3'000), at_ms(6'000)});
    CHECK(times_of(event_kind::cast_started, log, skill_id{2}) ==
          std::vector{at_ms(0), at_ms(1'730), at_ms(3'460), at_ms(5'190)});
}

TEST_CASE("an NPC's instant skill with no cooldown is used once in a thought") {
    brawl scene{"flicker"};
    scene.fight.teach(scene.npc, skill_id{1}, 0);
    CHECK(times_of(event_kind::cast_started, scene.play(950_ms), skill_id{5}).size() == 10);
}

TEST_CASE("an NPC acts the instant that a stun ends") {
    brawl scene{"ogre"};
    scene.play(7_ms);
    scene.fight.give(scene.npc, apply_status{"dazed"}, scene.hero);
    CHECK(times_of(event_kind::cast_started, scene.play(2_s)) == std::vector{at_ms(1'241)});
}

TEST_CASE("in the middle of a cast, an NPC hears at once that its enemy is no longer one") {
    brawl scene{"ogre"};
    scene.play(1'007_ms);
    if (GENERATE(true, false)) {
        const bytes saved = *save_world(scene.fight);
        scene.fight = world{scene.fight.content()};
        REQUIRE(load_world(saved, scene.fight));
    }
    switch (GENERATE(0, 1, 2, 3, 4)) {
    case 0:
        scene.fight.give(scene.hero, apply_status{"hidden"});
        break;
    case 1:
        scene.fight.give(scene.hero, damage{900});
        break;
    case 2:
        scene.fight.despawn(scene.hero);
        break;
    case 3:
        scene.fight.set_team(scene.hero, 2);
        break;
    default:
        scene.fight.set_team(scene.npc, 1);
    }
    const events log = scene.play(3_s);
    CHECK(times_of(event_kind::reset, log) == std::vector{at_ms(1'007)});
    CHECK(times_of(event_kind::cast_interrupted, log) == std::vector{at_ms(1'007)});
    CHECK(scene.brain().mood != npc_mood::fighting);
}

TEST_CASE("an NPC forgets the threat of an enemy's last life, even in the middle of a cast") {
    brawl scene{"ogre"};
    const actor_id other = scene.fight.spawn({.at = spot(0, 5'000)});
    scene.fight.give(scene.npc, damage{20}, scene.hero);
    scene.fight.give(scene.npc, damage{10}, other);
    scene.play(1_s);
    scene.fight.give(other, damage{100});
    scene.fight.revive(other);
    scene.play(3_s);
    CHECK(present(scene.fight.find(scene.npc)).threats().size() == 1);
}

TEST_CASE("an evade resets the whole fight, and fires its trigger") {
    brawl scene{"boss"};
    world& fight = scene.fight;
    fight.give(scene.npc, apply_status{"mired"}, scene.hero);
    fight.give(scene.npc, damage{400}, scene.hero);
    scene.play(1_s);
    REQUIRE(fight.actor_count() == 3);
    REQUIRE(present(fight.find(scene.hero)).stacks("mired") == 1);
    fight.place(scene.hero, spot(0, 50'000));
    const events log = scene.play(20_s);

    const actor_view boss = present(fight.find(scene.npc));
    CHECK(only(event_kind::reset, log).size() == 1);
    CHECK(boss.health() == 1'000);
    CHECK(boss.resource("rage") == 100);
    CHECK(boss.ready_in(skill_id{4}) == 0_s);
    CHECK((boss.stacks("mired") == 0 && boss.stacks("proud") == 1));
    CHECK(present(fight.find(scene.hero)).stacks("mired") == 0);
    CHECK(fight.actor_count() == 2);
    CHECK(only(event_kind::vanished, log).size() == 2);
    const events raised = only(event_kind::game_event, log);
    REQUIRE(raised.size() == 1);
    CHECK(raised[0].name == event_name{"jeer"});
}

TEST_CASE("an evade leaves an NPC what the game has given it for good") {
    brawl scene{"ogre"};
    scene.fight.give(scene.npc, apply_status{"mired"});
    scene.fight.give(scene.npc, apply_status{"snared"});
    scene.play(1_s);
    scene.fight.despawn(scene.hero);
    REQUIRE(only(event_kind::reset, scene.play(1_s)).size() == 1);
    CHECK(present(scene.fight.find(scene.npc)).stacks("mired") == 1);
    CHECK(present(scene.fight.find(scene.npc)).stacks("snared") == 0);
}

TEST_CASE("a blow from beyond its leash ends an NPC's fight, and a poison from there does not") {
    brawl scene{"ogre"};
    const actor_id archer = scene.fight.spawn({.at = spot(9'000, 0)});
    scene.fight.give(scene.npc, apply_status{"poison"}, archer);
    scene.fight.give(scene.npc, damage{20}, scene.hero);
    scene.fight.place(archer, spot(30'000, 0));
    CHECK(only(event_kind::reset, scene.play(4_s)).empty());
    scene.fight.give(scene.npc, damage{1}, archer);
    CHECK(times_of(event_kind::reset, scene.play(1_s)) == std::vector{at_ms(4'000)});
}

terrain long_wall() {
    return *terrain::build({.walls = {{spot(4'000, -90'000), spot(4'000, 90'000)}}});
}

TEST_CASE("an NPC evades after 5 s at a wall, and not for a long walk or a long root") {
    brawl scene{"ogre"};
    scene.fight.place(scene.hero, spot(11'000, 0));
    scene.fight.give(scene.npc, damage{20}, scene.hero);
    switch (GENERATE(0, 1, 2)) {
    case 0:
        scene.fight.space().set_terrain(long_wall());
        // It meets the wall at 0.8 s.
        CHECK(only(event_kind::reset, scene.play(5'750_ms)).empty());
        CHECK(only(event_kind::reset, scene.play(500_ms)).size() == 1);
        return;
    case 1:
        scene.fight.set_attribute(scene.npc, "speed", 1);
        break;
    default:
        scene.fight.give(scene.npc, apply_status{"snared"}, scene.hero);
    }
    const events log = scene.play(14_s);
    CHECK(only(event_kind::reset, log).empty());
    CHECK(!only(event_kind::cast_started, log).empty());
}

TEST_CASE("an NPC that cannot get at its target fights someone whom it can") {
    brawl scene{"ogre"};
    scene.fight.space().set_terrain(long_wall());
    scene.fight.place(scene.hero, spot(-6'000, 0));
    const actor_id archer = scene.fight.spawn({.at = spot(11'000, 0)});
    scene.fight.give(scene.npc, damage{50}, archer);
    scene.fight.give(scene.npc, damage{1}, scene.hero);
    const events log = scene.play(30_s);
    CHECK(only(event_kind::reset, log).empty());
    CHECK(present(scene.fight.find(scene.hero)).health() <= 896);
    CHECK(scene.brain().target == archer);
}

TEST_CASE("a rooted NPC notices a newcomer whom it can strike") {
    brawl scene{"ogre"};
    scene.fight.place(scene.hero, spot(3'500, 0));
    scene.fight.give(scene.npc, apply_status{"snared"}, scene.hero);
    scene.play(1_s);
    const actor_id newcomer = scene.fight.spawn({.at = spot(0, 1'000)});
    CHECK(only(event_kind::cast_started, scene.play(1_s)).at(0).other == newcomer);
}

/// A few NPCs far apart, among whom heroes walk, sprint, jump, die and change sides.
events play_wilds(int seed, bool may_sleep, int& naps) {
    dice roll{seed};
    world fight{content_of(members)};
    npc_director director;
    std::vector<actor_id> npcs;
    for (int i = 0; i < 4; ++i) {
        npcs.push_back(director.spawn(fight, i % 2 == 0 ? "stray" : "ogre",
                                      spot(std::int64_t{120'000} * i, 0)));
        detail::actor_table& actors = detail::state_of(fight).actors;
        actors.edit<detail::npc_state>(actors[npcs.back()]).wakeful_until =
            may_sleep ? instant{} : limits::world_age;
    }
    std::vector<actor_id> heroes;
    events log;
    for (int turn = 0; turn < 60; ++turn) {
        const position lair = spot(std::int64_t{120'000} * roll.between(0, 3), 0);
        const position at{lair.x + 1_m * roll.between(-2, 2), 0_m,
                          1_m * roll.pick(std::array{3, 44, 47, 60, 200})};
        if (heroes.size() < 3) {
            heroes.push_back(fight.spawn({.at = at}));
        }
        const actor_id hero = roll.pick(heroes);
        switch (roll.between(0, 8)) {
        case 0:
            fight.place(hero, at);
            break;
        case 1:
            fight.set_attribute(hero, "speed", roll.pick(std::array{4, 8, 9, 60}));
            break;
        case 2:
            fight.set_team(hero, static_cast<std::uint32_t>(roll.between(1, 2)));
            break;
        case 3:
            fight.give(hero, damage{100});
            break;
        case 4:
            fight.revive(hero);
            break;
        case 5:
            fight.give(roll.pick(npcs), push{2_m}, hero);
            break;
        default:
            fight.submit(hero, move_to{lair}, fight.now() + 1_ms * roll.between(0, 900));
        }
        std::ranges::copy(fight.step(100_ms * roll.between(0, 30)), std::back_inserter(log));
        naps += static_cast<int>(std::ranges::count_if(
            npcs, [&](actor_id id) { return director.find(id)->mood == npc_mood::asleep; }));
        if (may_sleep && turn % 7 == 0) {
            REQUIRE(load_world(*save_world(fight), fight, &director));
        }
    }
    return log;
}

TEST_CASE("NPCs' sleep changes no event") {
    int naps = 0;
    int naps_while_kept_awake = 0;
    for_each_seed(60, {}, [&](int seed) {
        require_same(play_wilds(seed, true, naps), play_wilds(seed, false, naps_while_kept_awake));
    });
    CHECK(naps > 1'000);
    CHECK(naps_while_kept_awake == 0);
}

TEST_CASE("an NPC notices what the game moves unannounced in its own space") {
    brawl<basic_world<float_space>> scene{"ogre"};
    scene.fight.place(scene.hero, spot(500'000, 0));
    scene.play(7_s);
    scene.fight.space().place(scene.hero, spot(1'000, 0), scene.fight.now());
    CHECK(times_of(event_kind::cast_started, scene.play(1_s)) == std::vector{at_ms(7'100)});
}

TEST_CASE("a copy, a save and a checksum have the NPCs, with no director") {
    brawl scene{"ogre"};
    scene.fight.place(scene.hero, spot(9'000, 0));
    world calm = scene.fight;
    calm.give(scene.npc, add_threat{4}, scene.hero);
    scene.fight.give(scene.npc, add_threat{5}, scene.hero);
    CHECK(calm.checksum() != scene.fight.checksum());

    world copy = scene.fight;
    world loaded{copy.content()};
    REQUIRE(load_world(*save_world(copy), loaded));
    const events log = scene.play(9_s);
    CHECK(!only(event_kind::damaged, log).empty());
    CHECK(kept(copy.step(9_s)) == log);
    CHECK(kept(loaded.step(9_s)) == log);
    CHECK(loaded.checksum() == scene.fight.checksum());
}

struct wary : behaviour {
    [[nodiscard]] bool proximity_aggro(const npc& self, actor_id /*enemy*/) const override {
        return ++self.brain().memory == 3;
    }
    void aggro(const npc& self, actor_id /*enemy*/) const override { self.say("Halt!"); }
};

TEST_CASE("a recording replays NPCs that have behaviours and the game's paths") {
    brawl scene{"ogre",
                {.fallback = std::make_shared<wary>(), .find_path = [](position from, position to) {
                     return from.z < 1_m ? std::vector{spot(0, 2'000), to} : std::vector{to};
                 }}};
    scene.fight.place(scene.hero, spot(3'900, 0));
    recorder tape;
    for (int step = 0; step < 100; ++step) {
        scene.director.update(scene.fight, tape.step(scene.fight, 50_ms));
    }
    CHECK(scene.brain().memory == 3);
    CHECK(scene.director.take_said().size() == 1);
    CHECK(present(scene.fight.find(scene.npc)).position().z > 0_m);
    const replay_report report = *replay(*tape.to_bytes());
    CHECK(report.steps == 100);
    CHECK(!report.difference);
}

TEST_CASE("a way of no length does not hold up the step") {
    brawl scene{"ogre",
                {.find_path = [](position from, position /*to*/) { return std::vector{from}; }}};
    scene.fight.place(scene.hero, spot(3'900, 0));
    CHECK(times_of(event_kind::reset, scene.play(5'050_ms)) == std::vector{at_ms(5'000)});
}

TEST_CASE("a director finds nobody once its world has gone, and follows one that is moved") {
    npc_director director;
    std::optional<world> first{std::in_place, content_of(members)};
    const actor_id rat = director.spawn(*first, "rat", {});
    std::optional<world> second{std::move(*first)};
    first.reset();
    CHECK(director.find(rat) == present(second->find(rat)).brain());
    second.reset();
    CHECK(director.find(rat) == nullptr);
}

/// This once crashed g++ 12.
struct game_with_npcs {
    npc_director npcs{{.thought = 250_ms}};
};

TEST_CASE("a director can be a member that is given its settings") {
    world fight{content_of(members)};
    game_with_npcs game;
    game.npcs.spawn(fight, "ogre", {});
    fight.step(10_ms);
    fight.spawn({.at = spot(1'000, 0)});
    CHECK(times_of(event_kind::cast_started, kept(fight.step(1_s))) == std::vector{at_ms(250)});
}

} // namespace
} // namespace test::npcs
