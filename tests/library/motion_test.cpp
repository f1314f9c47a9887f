// Projectiles and moves meet movers exactly, wherever the positions are kept.

#include "../support/float_space.hpp"
#include "../support/seeds.hpp"

#include <windup/save/world_save.hpp>

#include <cmath>

namespace test::motion {
namespace {

constexpr skill_id shot{1};
constexpr skill_id seeker{2};
constexpr skill_id charge{3};
constexpr skill_id low_shot{4};
constexpr skill_id stab{5};

content range_with(int shot_speed) {
    return content_of(fmt::format(R"(
        "statuses": [{{"id": 1, "key": "phased", "duration_ms": 430, "tags": ["untargetable"]}},
                     {{"id": 2, "key": "inert"}}],
        "skills": [
          {{"id": 1, "key": "shot", "level": 1, "target": "direction", "height": 1,
            "hits": [{{"effects": [{{"do": "launch", "speed": {0}, "range": 40, "radius": 0.1,
                                     "effects": [{{"do": "damage", "amount": 1}}]}}]}}]}},
          {{"id": 2, "key": "seeker", "level": 1, "target": "chosen", "reach": 99,
            "hits": [{{"effects": [{{"do": "launch", "speed": {0}, "range": 99, "homing": true,
                                     "effects": [{{"do": "damage", "amount": 1}}]}}]}}]}},
          {{"id": 3, "key": "charge", "level": 1, "target": "point", "reach": 99,
            "hits": [{{"to": "source", "effects": [{{"do": "move", "goal": "point", "speed": {0},
              "touch": {{"radius": 0.1, "effects": [{{"do": "damage", "amount": 1}}]}}}}]}}]}},
          {{"id": 4, "key": "low_shot", "level": 1, "target": "direction", "height": 9,
            "hits": [{{"effects": [{{"do": "launch", "speed": {0}, "range": 40, "height": 0.5,
                                     "effects": [{{"do": "damage", "amount": 1}}]}}]}}]}},
          {{"id": 5, "key": "stab", "level": 1, "target": "chosen", "reach": 2,
            "cooldown_ms": 9000}}])",
                                  shot_speed));
}

events blows_until(any_world& fight, instant end, duration step) {
    events all;
    while (fight.now() < end) {
        std::ranges::copy(only(event_kind::damaged, fight.step(step)), std::back_inserter(all));
    }
    return all;
}

/// Someone who changes course every few milliseconds, near where a shot along x will pass.
struct dodger {
    struct turn {
        instant at;
        direction way;
    };

    double speed;
    position start;
    std::vector<turn> turns;

    dodger(dice& roll, int pace, int shot_speed) : speed{static_cast<double>(pace)} {
        start = spot(roll.between(3'000, 9'000), roll.between(-900, 900));
        const std::int64_t flight_us = 10'000'000 / shot_speed;
        for (std::int64_t us = 0; us < flight_us;
             us += roll.between(1, static_cast<int>(flight_us / 3))) {
            turns.push_back({instant::from_us(us), roll.one_in(5) ? direction{} : roll.heading()});
        }
    }

    /// By small steps in doubles: when the gap between the centres first falls to `touch`.
    [[nodiscard]] std::optional<double> meets(int shot_speed, double touch) const {
        const double tick = 0.000'5 / (shot_speed + speed);
        for (double time = 0; time * shot_speed < 40; time += tick) {
            double x = start.x.metres();
            double z = start.z.metres();
            for (std::size_t i = 0; i < turns.size(); ++i) {
                const double from = (turns[i].at - instant{}).seconds();
                const double to =
                    i + 1 < turns.size() ? (turns[i + 1].at - instant{}).seconds() : 9;
                const double walked = std::max(std::min(time, to) - from, 0.0) * speed / 1e6;
                x += walked * static_cast<double>(turns[i].way.x().millionths());
                z += walked * static_cast<double>(turns[i].way.z().millionths());
            }
            const double gap = std::hypot(x - time * shot_speed, z) - touch;
            if (gap <= 0) {
                return time;
            }
            time += gap / (shot_speed + speed) * 0.9;
        }
        return std::nullopt;
    }
};

template <class World>
void check_against_geometry(skill_id used) {
    int struck = 0;
    int missed = 0;
    for (const int shot_speed : {8, 20, 300}) {
        const content known = range_with(shot_speed);
        for_each_seed(60, {}, [&](int seed) {
            dice roll{seed};
            const int pace = roll.pick(std::array{2, 5, 12, 30});
            const dodger plan{roll, pace, shot_speed};
            World fight{known};
            const actor_id archer = fight.spawn({});
            const actor_id target =
                fight.spawn({.team = 2, .at = plan.start, .radius = 0.4_m, .speed = pace});
            fight.submit(archer, press{used, spot(40'000, 0)});
            for (const dodger::turn& each : plan.turns) {
                fight.submit(target, move{each.way}, each.at);
            }
            const events blows =
                blows_until(fight, at_ms(6'000), roll.pick(std::array{1_s, 50_ms, 6'944_us}));
            // Within 4 mm of a graze, either is right.
            const std::optional<double> surely = plan.meets(shot_speed, 0.496);
            const std::optional<double> perhaps = plan.meets(shot_speed, 0.504);
            REQUIRE(blows.size() >= (surely ? 1U : 0U));
            REQUIRE(blows.size() <= (perhaps ? 1U : 0U));
            if (surely) {
                const double time = (blows[0].at - instant{}).seconds();
                REQUIRE(time >= *perhaps - 0.000'1);
                REQUIRE(time <= *surely + 0.000'1);
            }
            ++(blows.empty() ? missed : struck);
        });
    }
    CHECK(struck >= 20);
    CHECK(missed >= 20);
}

TEST_CASE("a shot and a charge strike a mover if and only if their circles meet, as they do") {
    check_against_geometry<world>(GENERATE(shot, charge));
}

TEST_CASE("so they do in a game's own space that has body_of") {
    check_against_geometry<basic_world<foreseeing_space>>(GENERATE(shot, charge));
}

/// A shot of 20 m/s sets out along x at 0 s.
template <class World>
struct shooting {
    World fight{range_with(20)};
    actor_id archer = fight.spawn({});

    explicit shooting(skill_id used = shot) { fight.submit(archer, press{used, direction{1, 0}}); }

    actor_id enemy_at(position at) { return fight.spawn({.team = 2, .at = at, .radius = 0.4_m}); }

    std::vector<instant> blows() {
        std::vector<instant> times;
        for (const event& each : blows_until(fight, at_ms(3'000), 50_ms)) {
            times.push_back(each.at);
        }
        return times;
    }
};

TEMPLATE_TEST_CASE("a shot misses one who is put past it, and strikes one who is put in its way",
                   "", world, basic_world<float_space>, basic_world<foreseeing_space>) {
    shooting<TestType> range;
    const actor_id ahead = range.enemy_at(spot(10'000, 0));
    const actor_id aside = range.enemy_at(spot(10'000, 30'000));
    range.fight.step(410_ms);
    range.fight.place(ahead, spot(7'000, 0));
    range.fight.place(aside, spot(9'000, 0));
    CHECK(range.blows() == std::vector{at_ms(425)});
    CHECK(present(range.fight.find(ahead)).health() == 100);
}

TEST_CASE("a shot strikes one who becomes an enemy just ahead of it") {
    shooting<world> range;
    world& fight = range.fight;
    const position at = spot(9'500, 0);
    const int change = GENERATE(0, 1, 2, 3);
    const actor_id other = change == 0 ? actor_id{} : range.enemy_at(at);
    if (change == 1) {
        fight.give(other, damage{100});
    } else if (change == 2) {
        fight.set_team(other, 1);
    } else if (change == 3) {
        fight.give(other, apply_status{"phased"});
    }
    fight.step(420_ms);
    if (change == 0) {
        range.enemy_at(at);
    }
    fight.revive(other);
    fight.set_team(other, 2);
    CHECK(range.blows() == std::vector{at_ms(450)});
}

TEST_CASE("a shot that has been saved and loaded hears of one who steps into its way") {
    shooting<world> range;
    const actor_id walker = range.enemy_at(spot(3'500, 520));
    range.fight.step(100_ms);
    const bytes saved = *save_world(range.fight);
    range.fight = world{range.fight.content()};
    REQUIRE(load_world(saved, range.fight));
    range.fight.submit(walker, move{direction{0, -1}});
    CHECK(range.blows().size() == 1);
}

TEST_CASE("a shot strikes one who walks on the spot against a wall") {
    shooting<world> range;
    range.fight.space().set_terrain(
        *terrain::build({.walls = {{spot(9'000, 600), spot(20'000, 600)}}}));
    range.fight.submit(range.enemy_at(spot(10'000, -1'000)), move{direction{0, 1}});
    // It stands 0.2 m off the line, so the chord is 0.458 m each way.
    const std::vector<instant> blows = range.blows();
    REQUIRE(blows.size() == 1);
    CHECK((blows[0] > at_ms(476) && blows[0] < at_ms(478)));
}

TEST_CASE("a projectile has its own height, or else its skill's") {
    const auto [used, up_mm, strikes] =
        GENERATE(table<skill_id, int, bool>({{shot, 1'000, true},
                                             {shot, 1'001, false},
                                             {shot, -1'001, false},
                                             {low_shot, 500, true},
                                             {low_shot, 501, false}}));
    shooting<world> range{used};
    range.enemy_at({9_m, 1_mm * up_mm, 0_m});
    CHECK(range.blows().size() == (strikes ? 1U : 0U));
}

TEST_CASE("a homing shot strikes a point that runs and turns, at one instant for any step") {
    const content known = range_with(GENERATE(9, 40, 300));
    for_each_seed(40, {}, [&](int seed) {
        const auto blows_with = [&](duration step) {
            dice roll{seed};
            world fight{known};
            const actor_id mage = fight.spawn({});
            const actor_id runner = fight.spawn({.team = 2, .at = roll.place_within(12'000)});
            fight.submit(mage, press{seeker, runner});
            for (int ms = 0; ms < 5'000; ms += roll.between(1, 300)) {
                fight.submit(runner, move{roll.heading()}, at_ms(ms));
            }
            return blows_until(fight, at_ms(6'000), step);
        };
        const events blows = blows_with(1_s);
        REQUIRE(blows.size() == 1);
        REQUIRE(blows == blows_with(6'944_us));
    });
}

TEST_CASE("a held skill finds a walker in reach at the next poll, whatever else wakes it") {
    world fight{range_with(20)};
    const actor_id rogue = fight.spawn({});
    const actor_id victim = fight.spawn({.team = 2, .at = spot(3'010, 0), .speed = 1});
    fight.submit(rogue, hold{stab, victim});
    fight.submit(victim, move{direction{-1, 0}});
    CHECK(only(event_kind::cast_started, fight.step(1'020_ms)).empty());
    fight.give(GENERATE(true, false) ? rogue : victim, apply_status{"inert"});
    CHECK(only(event_kind::cast_started, fight.step(1_s)).at(0).at == at_ms(1'050));
}

TEST_CASE("a held skill that waits while nobody moves leaves the world quiet") {
    world fight{range_with(20)};
    const actor_id rogue = fight.spawn({});
    fight.submit(rogue, hold{stab, fight.spawn({.team = 2, .at = spot(9'000, 0)})});
    fight.step(std::chrono::hours{24 * 365});
    CHECK(!fight.quiet_until());
}

TEST_CASE("a search finds walkers and sprinters where they are, however long the step") {
    for_each_seed(20, {}, [](int seed) {
        dice roll{seed};
        world fight{range_with(20)};
        const actor_id centre = fight.spawn({});
        std::vector<actor_id> all;
        all.reserve(120);
        for (int i = 0; i < 120; ++i) {
            all.push_back(fight.spawn({.team = 2,
                                       .at = roll.place_within(30'000),
                                       .speed = roll.pick(std::array{1, 7, 9, 60})}));
        }
        std::vector<actor_id> found;
        for (int turn = 0; turn < 60; ++turn) {
            for (int i = 0; i < 20; ++i) {
                const actor_id id = roll.pick(all);
                fight.submit(id, move{direction::between(present(fight.find(id)).position(),
                                                         roll.place_within(5'000))});
            }
            fight.run_to(fight.now() + 1_ms * roll.between(0, 200));
            fight.find_near(centre, 8_m, found);
            std::vector<actor_id> expected = all;
            std::erase_if(expected, [&](actor_id id) {
                const position at = present(fight.find(id)).position();
                return at.x.mm() * at.x.mm() + at.z.mm() * at.z.mm() > 64'000'000;
            });
            REQUIRE(found == expected);
        }
    });
}

} // namespace
} // namespace test::motion
