// An NPC skips the thoughts that would do nothing, and no others.

#include "../support/float_space.hpp"

#include <windup/detail/npc/director.hpp>
#include <windup/detail/sim/world_access.hpp>
#include <windup/save/world_save.hpp>

namespace test {
namespace {

constexpr std::string_view brawl_members = R"(
    "rules": {"attack": "maul"},
    "statuses": [{"id": 1, "key": "hidden", "tags": ["unseen"]},
                 {"id": 2, "key": "dazed", "duration_ms": 30, "tags": ["stunned"]}],
    "items": [{"id": 1, "key": "dagger", "slot": "hand", "attack": "prick"}],
    "skills": [
      {"id": 1, "key": "maul", "level": 1, "cast_ms": 3000, "reach": 2,
       "hits": [{"at_ms": 2500, "effects": [{"do": "damage", "amount": 1}]}]},
      {"id": 2, "key": "roar", "level": 1, "cooldown_ms": 1730, "during_cast": true, "reach": 2,
       "hits": [{"effects": [{"do": "damage", "amount": 1}]}]},
      {"id": 3, "key": "prick", "level": 1, "cast_ms": 400, "reach": 0.5,
       "hits": [{"effects": [{"do": "damage", "amount": 1}]}]}],
    "npcs": [{"id": 1, "key": "ogre", "sight": 4, "leash": 6, "skills": ["roar"]}])";

/// Everyone is at peace once the game says so, and it does not tell the world.
struct truce_rules : default_rules {
    const bool* is_at_peace = nullptr;

    [[nodiscard]] bool hostile(team_id ours, team_id theirs) const {
        return ours != theirs && (is_at_peace == nullptr || !*is_at_peace);
    }
};

/// An ogre has noticed a hero, who stands in its reach.
template <class World>
struct brawl {
    World fight{content_of(brawl_members)};
    basic_npc_director<World> npcs = basic_npc_director<World>();
    actor_id ogre = npcs.spawn(fight, "ogre", {});
    actor_id hero = fight.spawn({.at = spot(1'500, 0)});
    bool may_nap = true;
    events log{};

    void play(int steps) {
        for (; steps > 0; --steps) {
            const std::span<const event> happened = fight.step(50_ms);
            log.insert(log.end(), happened.begin(), happened.end());
            if (!may_nap) {
                detail::brains_of(npcs).wake_all();
            }
            npcs.update(fight, happened);
        }
    }

    bool is_napping() { return fight.now() < detail::brains_of(npcs).nap_at(0).until; }
};

/// `disturb(brawl)` comes during a nap, and must change the fight just as it would with none.
template <class World>
void require_wake_up(auto disturb) {
    brawl<World> napping;
    brawl<World> awake{.may_nap = false};
    brawl<World> undisturbed;
    for (brawl<World>* each : {&napping, &awake, &undisturbed}) {
        each->play(20);
    }
    REQUIRE(napping.is_napping());
    disturb(napping);
    disturb(awake);
    bool has_mattered = false;
    for (int step = 0; step < 100; ++step) {
        for (brawl<World>* each : {&napping, &awake, &undisturbed}) {
            each->play(1);
        }
        REQUIRE(napping.npcs.checksum() == awake.npcs.checksum());
        REQUIRE(napping.fight.find(napping.ogre)->waypoint() ==
                awake.fight.find(awake.ogre)->waypoint());
        REQUIRE(napping.fight.find(napping.ogre)->held() == awake.fight.find(awake.ogre)->held());
        has_mattered = has_mattered || awake.log != undisturbed.log;
    }
    CHECK(napping.log == awake.log);
    CHECK(has_mattered);
}

TEST_CASE("a napping NPC notices whatever a thought would") {
    using scene = brawl<world>;
    const std::vector<void (*)(scene&)> disturbances{
        [](scene& at) {
            at.fight.submit(at.hero, move{{1, 0}});
        },
        [](scene& at) { at.fight.place(at.hero, spot(4'000, 0)); },
        [](scene& at) { at.fight.place(at.hero, spot(40'000, 0)); },
        [](scene& at) { at.fight.give(at.hero, push{3_m}, at.ogre); },
        [](scene& at) { at.fight.place(at.ogre, spot(-3'000, 0)); },
        [](scene& at) { at.fight.give(at.hero, apply_status{"hidden"}); },
        [](scene& at) { at.fight.give(at.hero, damage{1'000}); },
        [](scene& at) { at.fight.despawn(at.hero); },
        [](scene& at) { at.fight.set_team(at.hero, 2); },
        [](scene& at) { at.fight.give(at.ogre, apply_status{"dazed"}); },
        [](scene& at) {
            at.fight.give(at.ogre, reduce_cooldown{"roar", 1_s});
        },
        [](scene& at) { at.fight.equip(at.ogre, item_id{1}); },
        [](scene& at) {
            at.fight.submit(at.ogre, hold{skill_id{2}});
            at.fight.submit(at.ogre, cancel{});
        },
        [](scene& at) {
            at.fight.submit(at.ogre, move{{0, 1}});
            at.fight.submit(at.ogre, cancel{});
        },
        [](scene& at) {
            content_def def = at.fight.content().def();
            def.npcs.front().leash = 1_m;
            at.fight.switch_content(*compile(def));
        }};
    const std::size_t which = GENERATE_COPY(range(std::size_t{0}, disturbances.size()));
    CAPTURE(which);
    require_wake_up<world>(disturbances[which]);
}

TEST_CASE("a napping NPC notices what the game's own space and rules change unannounced") {
    SECTION("a move") {
        using own_world = basic_world<float_space>;
        require_wake_up<own_world>([](brawl<own_world>& at) {
            at.fight.space().place(at.hero, spot(4'000, 0), at.fight.now());
        });
    }
    SECTION("a truce") {
        using own_world = basic_world<grid_space, truce_rules>;
        static constexpr bool truce = true;
        require_wake_up<own_world>(
            [](brawl<own_world>& at) { at.fight.rules().is_at_peace = &truce; });
    }
}

TEST_CASE("an NPC holds its attack once, and again if the game lets go of it") {
    brawl<world> scene;
    scene.play(20);
    const auto& waiting = detail::state_of(scene.fight).commands.prompt;
    for (int step = 0; step < 4; ++step) {
        scene.play(1);
        CHECK(waiting.empty());
    }
    // Of two steps, it thinks after one.
    int holds = 0;
    for (int step = 0; step < 2; ++step) {
        const std::span<const event> happened = scene.fight.step(50_ms);
        scene.fight.submit(scene.ogre, release{skill_id{1}});
        scene.npcs.update(scene.fight, happened);
        scene.fight.step({});
        holds += scene.fight.find(scene.ogre)->held() ? 1 : 0;
    }
    CHECK(holds == 1);
}

TEST_CASE("an NPC that waits out its casts thinks just before one ends, or once it is cut short") {
    brawl<world> scene{.npcs = npc_director{{.waits_out_casts = true}}};
    scene.play(20);
    const instant ends = present(scene.fight.find(scene.ogre)->cast()).ends;
    CHECK(scene.npcs.find(scene.ogre)->next_thought == ends - 100_ms);
    scene.fight.place(scene.hero, spot(40'000, 0));
    SECTION("left alone") {
        scene.play(20);
        CHECK(scene.npcs.find(scene.ogre)->mood == npc_mood::fighting);
        scene.play(22);
    }
    SECTION("interrupted") {
        scene.fight.give(scene.ogre, apply_status{"dazed"});
        scene.play(3);
    }
    CHECK(scene.npcs.find(scene.ogre)->mood != npc_mood::fighting);
}

TEST_CASE("an NPC keeps every enemy, whether or not a longer list is there to borrow") {
    brawl<world> scene;
    scene.npcs.reserve(GENERATE(0U, 1U));
    scene.play(3); // It notices the hero.
    for (int i = 1; i <= 40; ++i) {
        scene.fight.give(scene.ogre, damage{1}, scene.fight.spawn({.at = spot(0, 1'000 + i)}));
        scene.play(1);
    }
    CHECK(scene.npcs.find(scene.ogre)->hated.entries.size() == 41);
    scene.fight.give(scene.ogre, damage{1'000});
    scene.play(1);
    CHECK(scene.npcs.find(scene.ogre)->hated.entries.empty());
}

/// This once crashed g++ 12.
struct game_with_npcs {
    npc_director npcs{{.thought = 250_ms}};
};

TEST_CASE("a director can be a member that is given its settings") {
    world fight{content_of(R"("npcs": [{"id": 1, "key": "rat"}])")};
    game_with_npcs game;
    const actor_id rat = game.npcs.spawn(fight, "rat", {});
    game.npcs.update(fight, fight.step(1_s));
    CHECK(fight.find(rat).has_value());
}

} // namespace
} // namespace test
