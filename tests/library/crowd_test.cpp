// The short cuts that large fights take must give what the long way gives.

#include "../support/helpers.hpp"

#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/sim/world_access.hpp>
#include <windup/npc/director.hpp>

namespace test {
namespace {

constexpr skill_id jab{1};
constexpr skill_id snipe{2};
constexpr skill_id lance{3};

content crowd_content() {
    return content_of(R"("skills": [
        {"id": 1, "key": "jab", "level": 1, "reach": 2, "target": "chosen", "cooldown_ms": 60000},
        {"id": 2, "key": "snipe", "level": 1, "reach": 5000},
        {"id": 3, "key": "lance", "level": 1, "reach": 3}],
        "npcs": [{"id": 1, "key": "wolf", "sight": 3},
                 {"id": 2, "key": "bear", "sight": 40, "leash": 100, "skills": ["lance"]}])");
}

/// The lowest id of those whose edge is nearest, if that is in reach.
actor_id nearest_by_scan(const std::vector<std::pair<actor_id, actor_def>>& enemies, position from,
                         distance reach) {
    actor_id nearest;
    double shortest = static_cast<double>(reach.mm()) + 1e-9;
    for (const auto& [id, def] : enemies) {
        const double gap = std::hypot(static_cast<double>((def.at.x - from.x).mm()),
                                      static_cast<double>((def.at.z - from.z).mm())) -
                           static_cast<double>(def.radius.mm());
        if (gap < shortest) {
            nearest = id;
            shortest = gap;
        }
    }
    return nearest;
}

TEST_CASE("the nearest enemy is found in a crowd, from afar, and where it was a moment ago") {
    const int width = GENERATE(0, 300, 4'000, 900'000);
    const bool lags = GENERATE(false, true);
    dice roll{width};
    world fight{crowd_content()};
    fight.set_history(4);
    std::vector<std::pair<actor_id, actor_def>> enemies;
    for (int i = 0; i < 500; ++i) {
        const actor_def def{
            .team = 2, .at = roll.place_within(width), .radius = roll.one_in(10) ? 0.4_m : 0_m};
        enemies.emplace_back(fight.spawn(def), def);
    }
    fight.step(50_ms);
    if (lags) {
        for (const auto& [id, def] : enemies) {
            fight.place(id, roll.place_within(100'000));
        }
    }
    fight.step(50_ms);
    for (int i = 0; i < 60; ++i) {
        const position from = roll.place_within(width + 2'000);
        const skill& used = *fight.content().find(roll.one_in(2) ? snipe : lance);
        const actor_id hero = fight.spawn({.at = from});
        fight.submit(hero, look_back{lags ? 50_ms : 0_ms});
        fight.submit(hero, press{used.id});
        REQUIRE(fight.step({}).front().other == nearest_by_scan(enemies, from, used.reach));
    }
}

content skirmish_content() {
    return content_of(R"("rules": {"queue_window_ms": 300},
        "statuses": [{"id": 1, "key": "stun", "tags": ["stunned"], "duration_ms": 200}],
        "skills": [
        {"id": 1, "key": "slash", "level": 1, "reach": 3, "cast_ms": 400, "cooldown_ms": 900,
         "hits": [{"at_ms": 200, "effects": [{"do": "damage", "amount": 30}]}]},
        {"id": 2, "key": "aim", "level": 2, "cast_ms": 300, "target": "self", "moving": "cancels"},
        {"id": 300, "key": "jog", "level": 1, "cast_ms": 250, "target": "self", "moving": "free"},
        {"id": 4, "key": "shout", "level": 1, "target": "self", "cast_ms": 100,
         "hits": [{"area": {"shape": "circle", "radius": 4}, "effects": [{"do": "interrupt"}]}]},
        {"id": 5, "key": "bash", "level": 1, "reach": 2, "target": "chosen", "cooldown_ms": 700,
         "hits": [{"effects": [{"do": "interrupt"}, {"do": "damage", "amount": 60}]}]},
        {"id": 6, "key": "daze", "level": 1, "reach": 2, "hits": [{"effects": [{"do": "apply", "status": "stun"}]}]}])");
}

/// One time in `rarity`, it is a command that can change others at once.
command any_command(dice& roll, const std::vector<actor_id>& actors, int rarity) {
    const aim target = roll.one_in(2) ? aim{roll.pick(actors)} : aim{};
    if (roll.one_in(rarity)) {
        return roll.pick(std::array<command, 8>{press{skill_id{4}}, press{skill_id{5}, target},
                                                press{skill_id{6}}, hold{skill_id{1}, target},
                                                release{skill_id{1}}, move{}, cancel{},
                                                press{skill_id{77}}});
    }
    if (roll.one_in(3)) {
        return move{roll.heading()};
    }
    return press{roll.pick(std::array{skill_id{1}, skill_id{2}, skill_id{300}}), target};
}

void append(events& log, std::span<const event> happened) {
    log.insert(log.end(), happened.begin(), happened.end());
}

TEST_CASE("commands submitted together do what they do one by one") {
    const int rarity = GENERATE(4, 30, 300);
    const int count = GENERATE(3, 12, 150);
    dice roll{rarity + count + GENERATE(0, 1'000, 2'000)};
    world together{skirmish_content()};
    std::vector<actor_id> actors;
    actors.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        actors.push_back(together.spawn({.team = static_cast<std::uint32_t>(1 + i % 2),
                                         .level = roll.one_in(20) ? 1 : 2,
                                         .at = roll.place_within(1'500 + count * 50)}));
    }
    world singly = together;
    for (int tick = 0; tick < 1'000 / count + 20; ++tick) {
        // The other world gets each for a later time, or runs each by itself.
        const instant due = together.now() + (roll.one_in(2) ? 1_ms : 0_ms);
        events expected;
        events got = due > together.now() ? kept(together.run_to(due)) : events{};
        for (int left = roll.between(0, count * 2); left > 0; --left) {
            const actor_id who = roll.pick(actors);
            const command asked = any_command(roll, actors, rarity);
            together.submit(who, asked);
            singly.submit(who, asked, due);
            if (due == singly.now()) {
                append(expected, singly.run_to(due));
            }
        }
        append(expected, singly.step_to(due + 50_ms));
        append(got, together.step(50_ms));
        REQUIRE(got == expected);
        REQUIRE(together.checksum() == singly.checksum());

        const actor_id lucky = roll.pick(actors);
        const actor_id waiter = roll.pick(actors);
        const position at = roll.place_within(1'500 + count * 50);
        for (world* each : {&together, &singly}) {
            each->revive(lucky);
            each->place(lucky, at);
            each->submit(lucky, move{});
            each->run_to(each->now());
            each->give(waiter, reset_cooldown{"slash"});
        }
    }
}

TEST_CASE("a held skill that a walk lets start goes before the next command") {
    constexpr skill_id slash{1};
    constexpr skill_id draw{2};
    constexpr skill_id zap{3};
    world fight{content_of(R"("rules": {"queue_window_ms": 400}, "skills": [
        {"id": 1, "key": "slash", "level": 1, "target": "self", "cast_ms": 50, "cooldown_ms": 400},
        {"id": 2, "key": "draw", "level": 1, "target": "self", "cast_ms": 300, "moving": "cancels"},
        {"id": 3, "key": "zap", "level": 1, "reach": 5, "cooldown_ms": 5000,
         "hits": [{"effects": [{"do": "damage", "amount": 500}]}]}])")};
    const actor_id hero = fight.spawn({});
    const actor_id ogre = fight.spawn({.team = 2, .at = spot(1'000, 0)});
    fight.submit(hero, press{slash});
    fight.step(100_ms);
    fight.submit(hero, press{slash}); // It waits for the cooldown, and the held skill behind it.
    fight.submit(hero, hold{zap});
    REQUIRE(fight.step(50_ms).empty());

    fight.submit(hero, press{draw});
    fight.submit(hero, move{direction{1, 0}});
    fight.submit(ogre, press{slash});
    const events refused = only(event_kind::refused, fight.step(50_ms));
    REQUIRE(refused.size() == 1);
    CHECK((refused[0].actor == ogre && refused[0].reason == refusal::dead));
}

TEST_CASE("a lagged aim finds someone part of the way through a long jump") {
    world fight{crowd_content()};
    fight.set_history(4);
    const actor_id hero = fight.spawn({.at = spot(50'000, 0)});
    const actor_id jumper = fight.spawn({.team = 2});
    fight.step(50_ms);
    fight.place(jumper, spot(100'000, 0));
    fight.step(50_ms);
    fight.submit(hero, look_back{25_ms});
    fight.submit(hero, press{lance});
    CHECK(fight.step({}).front().other == jumper);
}

TEST_CASE("of many who wait for a target, each starts the instant that its own arrives") {
    world fight{crowd_content()};
    std::vector<std::pair<actor_id, actor_id>> pairs;
    for (int i = 0; i < 300; ++i) {
        pairs.emplace_back(fight.spawn({.at = spot(std::int64_t{i} * 10'000, 0)}),
                           fight.spawn({.team = 2, .at = spot(0, 90'000)}));
        fight.submit(pairs.back().first, hold{jab, pairs.back().second});
    }
    CHECK(fight.step(50_ms).empty());
    for (const auto& [waiter, target] : pairs) {
        const instant placed = fight.now();
        fight.place(target, present(fight.find(waiter)).position());
        const events started = only(event_kind::cast_started, fight.run_to(placed + 1_ms));
        REQUIRE(started.size() == 1);
        REQUIRE(started[0].actor == waiter);
        REQUIRE(started[0].at == placed);
    }
}

TEST_CASE("128 statuses each keep their own period, and the older goes first") {
    content_def def;
    for (std::uint32_t id = 1; id <= 128; ++id) {
        def.statuses.push_back({.id = status_id{id},
                                .key = std::to_string(id),
                                .duration = 100_ms * (1 + id * 7 % 30),
                                .every = 10_ms * (1 + id * 11 % 17),
                                .effects = {damage{1}}});
    }
    world fight{*compile(def)};
    const actor_id holder = fight.spawn({.health = 1'000'000});
    std::vector<std::pair<instant, status_id>> expected;
    for (const status_def& each : def.statuses) {
        fight.give(holder, apply_status{each.key});
        for (duration at = each.every.at(1); at <= present(each.duration).at(1);
             at += each.every.at(1)) {
            expected.emplace_back(instant{at}, each.id);
        }
    }
    std::sort(expected.begin(), expected.end());
    std::vector<std::pair<instant, status_id>> pulses;
    for (const event& each : only(event_kind::damaged, fight.step(4_s))) {
        pulses.emplace_back(each.at, each.status);
    }
    CHECK(pulses == expected);
}

void think_for(int ticks, world& fight, npc_director& npcs) {
    for (int tick = 0; tick < ticks; ++tick) {
        npcs.update(fight, fight.step(50_ms));
    }
}

TEST_CASE("a chasing NPC takes the game's new path at its next thought") {
    bool door_is_shut = false;
    const position detour = spot(0, 9'000);
    world fight{crowd_content()};
    npc_director npcs{{.find_path = [&](position /*from*/, position to) {
        return door_is_shut ? std::vector{detour, to} : std::vector{to};
    }}};
    const actor_id bear = npcs.spawn(fight, "bear", {});
    fight.spawn({.team = 9, .at = spot(30'000, 0)});
    think_for(6, fight, npcs);
    CHECK(present(present(fight.find(bear)).waypoint()).z == 0_m);
    door_is_shut = true;
    think_for(3, fight, npcs);
    CHECK(present(present(fight.find(bear)).waypoint()) == detour);
}

TEST_CASE("a chasing NPC changes course when its target or it has been moved") {
    world fight{crowd_content()};
    npc_director npcs;
    const actor_id bear = npcs.spawn(fight, "bear", {});
    const actor_id prey = fight.spawn({.team = 9, .at = spot(30'000, 0)});
    const auto sideways_soon = [&] {
        think_for(6, fight, npcs);
        return present(fight.find(bear)).velocity().z_um_per_s;
    };
    CHECK(sideways_soon() == 0);
    fight.place(prey, spot(30'000, 5'000));
    CHECK(sideways_soon() > 0);
    fight.place(bear, spot(0, 10'000));
    CHECK(sideways_soon() < 0);
}

struct vengeful : behaviour {
    actor_id culprit;

    [[nodiscard]] bool proximity_aggro(const npc& self, actor_id /*enemy*/) const override {
        self.add_threat(culprit, 5);
        return false;
    }
};

TEST_CASE("a behaviour that picks another enemy than the nearest fights that one") {
    world fight{crowd_content()};
    const auto grudge = std::make_shared<vengeful>();
    npc_director npcs{{.fallback = grudge}};
    const actor_id bear = npcs.spawn(fight, "bear", {});
    fight.spawn({.team = 9, .at = spot(5'000, 0)});
    grudge->culprit = fight.spawn({.team = 9, .at = spot(9'000, 0)});
    think_for(2, fight, npcs);
    CHECK(npcs.find(bear)->mood == npc_mood::fighting);
    CHECK(npcs.find(bear)->target == grudge->culprit);
}

TEST_CASE("timers that are outdated again and again do not pile up") {
    world fight{content_of(R"("skills": [{"id": 1, "key": "vigil", "level": 1, "target": "self",
                                          "cast_ms": 3600000}])")};
    const actor_id monk = fight.spawn({});
    const actor_id patient = fight.spawn({});
    fight.submit(patient, press{skill_id{1}});
    for (int tick = 0; tick < 5'000; ++tick) {
        fight.submit(monk, cancel{});
        fight.submit(monk, press{skill_id{1}});
        fight.step(100_ms);
    }
    CHECK(detail::state_of(fight).timers.rough_size() <= detail::most_timers(2));
    const events ends = kept(fight.step(1_s * 3'600));
    REQUIRE(ends.size() == 2);
    CHECK((ends[0].actor == patient && ends[0].at == at_ms(3'600'000)));
    CHECK((ends[1].actor == monk && ends[1].at == at_ms(4'099'900)));
}

TEST_CASE("short products round as long ones do") {
    using detail::rounding;
    dice roll{1};
    for (int i = 0; i < 20'000; ++i) {
        const int bound = roll.pick(std::array{9, 5'000, INT32_MAX});
        const std::array numbers{roll.between(-bound - 1, bound), roll.between(-bound - 1, bound),
                                 roll.between(1, bound)};
        const rounding mode =
            roll.pick(std::array{rounding::down, rounding::nearest, rounding::up});
        REQUIRE(detail::mul_div(numbers[0], numbers[1], numbers[2], mode) ==
                detail::wide_mul_div(numbers[0], numbers[1], numbers[2], mode));
    }
}

TEST_CASE("travel along a heading rounds as a product does") {
    dice roll{2};
    for (int i = 0; i < 2'000; ++i) {
        const detail::flat heading = detail::heading_of({roll.between(-9, 9), roll.between(1, 9)});
        const std::int64_t mm = roll.between(0, 2'000'000);
        REQUIRE(detail::travel_along(heading, distance::from_mm(mm)) ==
                detail::mul_div(heading, mm, detail::heading_unit));
    }
}

TEST_CASE("the short sort agrees with the standard's") {
    dice roll{2};
    for (const int count : {0, 1, 2, 11, 12, 13, 100, 5'000}) {
        std::vector<int> ours(static_cast<std::size_t>(count));
        std::generate(ours.begin(), ours.end(), [&] { return roll.between(0, count); });
        std::vector<int> theirs = ours;
        detail::sort_range(ours.data(), ours.data() + ours.size());
        std::sort(theirs.begin(), theirs.end());
        REQUIRE(ours == theirs);
    }
}

} // namespace
} // namespace test
