// The short cuts that large fights take must give what the long way gives.

#include "support/helpers.hpp"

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
        "npcs": [{"id": 1, "key": "wolf", "sight": 3}])");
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
        for (duration at = each.every; at <= present(each.duration).at(1); at = at + each.every) {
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

TEST_CASE("an NPC stays awake while anyone is near, whoever it noticed first") {
    world fight{crowd_content()};
    npc_director npcs;
    const actor_id wolf = npcs.spawn(fight, "wolf", {});
    const actor_id first = fight.spawn({.at = spot(8'000, 0)});
    const actor_id second = fight.spawn({.at = spot(40'000, 0)});
    const auto mood_soon = [&] {
        npcs.update(fight, fight.step(1_s));
        return npcs.find(wolf)->mood;
    };
    CHECK(mood_soon() == npc_mood::idle);
    fight.give(first, damage{100});
    CHECK(mood_soon() == npc_mood::idle);
    fight.place(second, spot(40'001, 0));
    CHECK(mood_soon() == npc_mood::asleep);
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
