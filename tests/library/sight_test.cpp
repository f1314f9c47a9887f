// Fog of war, shared sight and hidden traps, for aim, for NPCs and for clients.

#include "../support/net_helpers.hpp"

#include <windup/npc/director.hpp>
#include <windup/save/world_save.hpp>

namespace test::sight {
namespace {

constexpr skill_id shot{1};

content arena(std::string_view rules = {}) {
    return content_of(fmt::format(R"("rules": {{{}}}, {})", rules, R"(
        "statuses": [{"id": 1, "key": "hide", "tags": ["unseen"]}, {"id": 2, "key": "lamp", "tags": ["sees_unseen"]}],
        "npcs": [{"id": 1, "key": "tower", "speed": 0, "sight": 30, "skills": ["shot"]}, {"id": 2, "key": "mine", "speed": 0}],
        "skills": [
          {"id": 1, "key": "shot", "level": 1, "target": "chosen", "reach": 200, "cooldown_ms": 500, "hits": [{"effects": [{"do": "damage", "amount": 1}]}]},
          {"id": 2, "key": "snare", "level": 1, "target": "point", "reach": 20, "cast_ms": 600, "hits": [{"at_ms": 500, "effects": [
            {"do": "zone", "unseen": true, "every_ms": 100, "times": 50, "area": {"shape": "circle", "radius": 1, "centre": "point"}, "until_struck": true}]}]},
          {"id": 3, "key": "sow", "level": 1, "target": "point", "reach": 20, "cast_ms": 600, "hits": [{"at_ms": 500, "effects": [
            {"do": "summon", "npc": "mine", "at": "point", "effects": [{"do": "apply", "status": "hide"}]}]}]},
          {"id": 5, "key": "rig", "level": 1, "target": "point", "reach": 20, "cast_ms": 600, "hits": [{"at_ms": 500, "effects": [{"do": "cast", "skill": "snare"}]}]},
          {"id": 6, "key": "bomb", "level": 1, "target": "point", "reach": 20, "cast_ms": 900},
          {"id": 4, "key": "arrow", "level": 1, "target": "direction", "hits": [{"effects": [{"do": "launch", "speed": 10, "range": 14}]}]}])"));
}

/// Nobody sees past 10 m, or through a wall.
struct fog : default_rules {
    static bool sees(const sighting& asked) {
        return detail::is_within(asked.from, asked.at, 10_m) && asked.has_line_of_sight();
    }
};

/// A server and one client, which has no rule of sight of its own.
template <class World>
struct watch {
    World fight;
    basic_net_server<World> server{fight};
    net_client client{fight.content()};
    client_id id = server.connect();
    actor_id hero = spawn_player(fight, {});
    std::vector<bytes> sent;
    std::vector<cue> cues;

    explicit watch(const content& known, const terrain& ground = {})
        : fight{known, ground, {.seed = 1}} {
        server.control(id, hero);
    }

    void run(duration length) {
        for (const instant end = fight.now() + length; fight.now() < end;) {
            const std::span<const event> happened = server.step();
            const duration local = fight.now() - instant{};
            server.send(happened, [&](client_id /*to*/, auto datagram) {
                client.receive(sent.emplace_back(datagram.begin(), datagram.end()), local);
            });
            client.update(local);
            const std::vector<cue> fresh = client.take_cues();
            cues.insert(cues.end(), fresh.begin(), fresh.end());
            server.receive(id, present(client.send(local)));
        }
    }

    /// Whether the hero sees them, once the rule, its aim and its client are found to agree.
    bool sees(actor_id other) {
        run(1_s);
        const bool can = fight.find(hero)->can_see(*fight.find(other));
        CHECK(client.find(other).has_value() == can);
        if (fight.find(other)->team() != fight.find(hero)->team()) {
            CHECK((fight.find(hero)->why_not(shot, other) == refusal::none) == can);
            CHECK((client.self()->why_not(shot, other) == refusal::none) == can);
        }
        return can;
    }

    [[nodiscard]] std::vector<thing_info> things() const {
        std::vector<thing_info> all;
        client.for_each_thing([&](const thing_info& each) { all.push_back(each); });
        return all;
    }
};

using foggy_world = basic_world<grid_space, fog>;

TEST_CASE("a game's rule of sight hides from aim and from clients, and cannot undo stealth") {
    watch<foggy_world> game{arena(),
                            *terrain::build({.walls = {{{-3_m, {}, -9_m}, {-3_m, {}, 9_m}}}})};
    const actor_id enemy = game.fight.spawn({.team = 2, .at = {.x = 11_m}});
    CHECK_FALSE(game.sees(enemy));
    game.fight.place(game.hero, {.x = 1_m});
    CHECK(game.sees(enemy));
    game.fight.place(enemy, {.x = -4_m});
    CHECK_FALSE(game.sees(enemy));
    game.fight.space().set_terrain({});
    CHECK(game.sees(enemy));
    game.fight.give(enemy, apply_status{"hide"});
    CHECK_FALSE(game.sees(enemy));
}

TEST_CASE("a shot is shown once it leaves the fog, and does not say who fired it") {
    watch<foggy_world> game{arena()};
    const actor_id archer = game.fight.spawn({.team = 2, .at = {.x = 16_m}});
    game.run(1_s);
    game.fight.submit(archer, press{skill_id{4}, direction{-1, 0}});
    game.run(500_ms);
    CHECK(game.things().empty());
    game.run(500_ms);
    CHECK_FALSE(game.things().at(0).source);
    game.fight.give(game.hero, damage{1}, archer);
    game.run(500_ms);
    CHECK_FALSE(cued(game, cue_kind::reported, event_kind::damaged).at(0).other);
}

TEST_CASE("a cast's point is shown only outside the fog") {
    watch<foggy_world> game{arena()};
    const actor_id mage = game.fight.spawn({.team = 2, .at = {.x = 5_m}});
    const distance aimed = GENERATE(9_m, 22_m);
    game.run(1_s);
    game.fight.submit(mage, press{skill_id{6}, position{.x = aimed}});
    game.run(500_ms);
    CHECK(present(present(game.client.find(mage)).cast).target.point().has_value() ==
          (aimed == 9_m));
}

TEST_CASE("an owner sees its unseen summon, and an ally the trap of someone unseen") {
    watch<world> game{arena()};
    const actor_id rogue = game.fight.spawn({});
    game.fight.give(rogue, apply_status{"hide"});
    game.fight.submit(rogue, press{skill_id{2}, position{.x = 9_m}});
    game.fight.submit(rogue, press{skill_id{3}, position{.x = 5_m}});
    game.fight.submit(game.hero, press{skill_id{3}, position{.z = 5_m}});
    game.run(2_s);
    CHECK_FALSE(game.things().at(0).source);
    std::vector<actor_id> owners;
    game.client.for_each_actor([&](const seen_actor& each) { owners.push_back(each.owner); });
    CHECK(owners == std::vector{actor_id{}, game.hero});
}

TEST_CASE("an NPC notices by the same rule, and through its team's eyes") {
    const bool shares = GENERATE(false, true);
    foggy_world fight{arena(shares ? R"("shared_sight": 10)" : "")};
    basic_npc_director<foggy_world> npcs;
    npcs.spawn(fight, "tower", {});
    const actor_id hero = fight.spawn({.at = {.x = 25_m}});
    fight.step(2_s);
    CHECK(fight.find(hero)->health() == 100);
    fight.spawn({.team = 2, .at = {.x = 20_m}});
    fight.step(2_s);
    CHECK((fight.find(hero)->health() < 100) == shares);
}

TEST_CASE("a team shares what its living members see, at any distance") {
    watch<foggy_world> game{arena(R"("shared_sight": 12)")};
    const actor_id enemy = game.fight.spawn({.team = 2, .at = {.x = 150_m}});
    CHECK_FALSE(game.sees(enemy));
    const actor_id ward = game.fight.spawn({.at = {.x = 145_m}});
    CHECK((game.sees(enemy) && game.sees(ward)));
    game.client.submit(press{shot, enemy});
    game.fight.submit(enemy, press{skill_id{4}, direction{0, 1}});
    game.run(500_ms);
    CHECK(present(game.client.find(enemy)).health == 99);
    CHECK(game.things().size() == 1);

    game.fight.give(enemy, apply_status{"hide"});
    CHECK_FALSE(game.sees(enemy));
    game.fight.give(ward, apply_status{"lamp"});
    CHECK(game.sees(enemy));
    SECTION("until the spotter dies") {
        game.fight.give(ward, damage{100});
    }
    SECTION("or leaves") {
        game.fight.despawn(ward);
    }
    SECTION("or changes team") {
        game.fight.set_team(ward, 2);
    }
    SECTION("or a reload ends the rule") {
        game.fight.switch_content(arena());
        game.client.switch_content(arena());
    }
    CHECK_FALSE(game.sees(enemy));
}

TEST_CASE("allies see their own unseen only under that rule") {
    const bool has_rule = GENERATE(false, true);
    watch<world> game{arena(
        fmt::format(R"("allies_see_unseen": {}, "shared_sight": {})", has_rule, GENERATE(0, 9)))};
    const actor_id rogue = game.fight.spawn({.at = {.x = 3_m}});
    game.fight.give(rogue, apply_status{"hide"});
    CHECK(game.sees(rogue) == has_rule);
    game.fight.set_team(rogue, 2);
    CHECK_FALSE(game.sees(rogue));
    game.fight.set_team(game.hero, 2);
    CHECK(game.sees(rogue) == has_rule);
}

TEST_CASE("where a trap is laid changes no datagram of an enemy") {
    const skill_id used{GENERATE(2U, 3U, 5U)};
    const auto datagrams = [&](distance ahead) {
        watch<world> game{arena()};
        const actor_id hunter = game.fight.spawn({.team = 2, .at = {.x = 4_m}});
        game.run(1_s);
        game.fight.submit(hunter, press{used, position{.x = 4_m, .z = ahead}});
        game.run(7_s);
        CHECK_FALSE(cued(game, cue_kind::reported, event_kind::cast_started).empty());
        CHECK(cued(game, cue_kind::reported, event_kind::zone_placed).empty());
        CHECK(cued(game, cue_kind::reported, event_kind::vanished).empty());
        return game.sent;
    };
    const bool is_same = datagrams(5_m) == datagrams(9_m);
    CHECK(is_same);
}

TEST_CASE("a trap is shown to its side and to who sees the unseen, whatever becomes of its maker") {
    watch<world> game{arena()};
    const actor_id hunter = game.fight.spawn({.team = 2, .at = {.x = 4_m}});
    game.fight.submit(hunter, press{skill_id{2}, position{.x = 9_m}});
    const auto is_shown = [&] {
        game.run(700_ms);
        return !game.things().empty();
    };
    CHECK_FALSE(is_shown());
    game.fight.despawn(hunter);
    REQUIRE(load_world(*save_world(game.fight), game.fight).error().empty());
    CHECK_FALSE(is_shown());
    game.fight.give(game.hero, apply_status{"lamp"});
    CHECK(is_shown());
    game.fight.give(game.hero, remove_status{"lamp"});
    CHECK_FALSE(is_shown());
    game.fight.set_team(game.hero, 2);
    CHECK(is_shown());
}

} // namespace
} // namespace test::sight
