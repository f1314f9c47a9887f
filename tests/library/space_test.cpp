// The grid space by itself: searching, walking, and sliding along terrain.

#include "../support/helpers.hpp"

#include <cmath>
#include <set>

namespace test {
namespace {

constexpr actor_id nth_actor(std::uint64_t slot) {
    return actor_id{(slot + 1) << actor_id::slot_bits | slot};
}
constexpr actor_id mover = nth_actor(0);

grid_space space_with(terrain_def ground, position start, distance radius) {
    grid_space space{*terrain::build(std::move(ground))};
    space.add(mover, {start, radius}, {});
    return space;
}

position pushed(terrain_def ground, position start, distance radius, offset by) {
    grid_space space = space_with(std::move(ground), start, radius);
    space.push(mover, by, {});
    return space.position_of(mover);
}

double mm_between(position a, position b) {
    return std::hypot((a.x - b.x).metres(), (a.z - b.z).metres()) * 1'000;
}

const blocked_ground pond{
    {spot(2'000, -5'000), spot(9'000, -5'000), spot(9'000, 5'000), spot(2'000, 5'000)}};

TEST_CASE("a push keeps the part of it that runs along a slanted wall") {
    const terrain_def ground{.walls = {{spot(-10'000, -12'000), spot(10'000, 8'000)}}};
    const position end = pushed(ground, {}, {}, {.x = 6_m});
    CAPTURE(end);
    CHECK(mm_between(end, spot(4'000, 2'000)) < 6);
}

TEST_CASE("a push into a corner stops at both walls") {
    const terrain_def ground{.walls = {{spot(2'000, -9'000), spot(2'000, 3'000)},
                                       {spot(2'000, 3'000), spot(-9'000, 3'000)}}};
    CHECK(pushed(ground, {}, 0.5_m, {8_m, 8_m}) == spot(1'500, 2'500));
}

TEST_CASE("a push slides off the end of a wall and goes on") {
    const terrain_def ground{.walls = {{spot(1'000, -9'000), spot(1'000, 3'000)}}};
    const position end = pushed(ground, {}, {}, {8_m, 8_m});
    CAPTURE(end);
    CHECK(mm_between(end, spot(6'000, 8'000)) < 40);
}

TEST_CASE("a push stops dead at the middle of a tree, and slides round its side") {
    const terrain_def ground{.obstacles = {{spot(3'000, 0), 1_m}}};
    CHECK(pushed(ground, {}, 0.5_m, {.x = 9_m}) == spot(1'500, 0));
    const position end = pushed(ground, spot(0, 1'000), 0.5_m, {.x = 9_m});
    CAPTURE(end);
    CHECK(end.x > 8_m);
    CHECK((end.z >= 1.5_m && end.z < 1.55_m));
}

TEST_CASE("nobody is pushed into the sea, and someone in it can leave") {
    CHECK(pushed({.blocked = {pond}}, {}, 0.5_m, {4_m, 2_m}) == spot(1'500, 2'000));
    CHECK(pushed({.blocked = {pond}}, spot(4'000, 0), 0.5_m, {.x = -4_m}) == position{});
    CHECK(pushed({.blocked = {{pond.outline, true}}}, spot(4'000, 0), 0.5_m, {.x = -4_m}) ==
          spot(2'500, 0));

    const terrain ground = *terrain::build({.blocked = {pond}});
    CHECK(ground.is_blocked(spot(3'000, 0)));
    CHECK_FALSE(ground.is_blocked(spot(1'000, 0)));
}

TEST_CASE("the longest push neither tunnels nor leaves the world") {
    const terrain_def ground{.walls = {{spot(400'000'000, -1'000), spot(400'000'000, 1'000)}}};
    CHECK(pushed(ground, spot(-500'000'000, 0), 1_m, {.x = everywhere}) == spot(399'999'000, 0));
    CHECK(pushed({}, {}, 1_m, {everywhere, -everywhere}) == spot(500'000'000, -500'000'000));
}

TEST_CASE("a walk along a slanted wall ends in the same place at any tick rate") {
    const int steps = GENERATE(1, 20, 1'000);
    grid_space space =
        space_with({.walls = {{spot(-10'000, -12'000), spot(10'000, 8'000)}}}, {}, {});
    space.set_velocity(mover, {6'000'000, 0}, {});
    for (int step = 1; step <= steps; ++step) {
        space.end_step(at_ms(1'000 * step / steps));
    }
    CAPTURE(steps, space.position_of(mover));
    CHECK(mm_between(space.position_of(mover), spot(4'000, 2'000)) < 8);
}

TEST_CASE("a door that opens lets a walker through from then on") {
    grid_space space = space_with({.walls = {{spot(1'000, -900), spot(1'000, 900)}}}, {}, 0.5_m);
    space.set_velocity(mover, {1'000'000, 0}, {});
    space.end_step(at_ms(5'000));
    space.set_terrain({});
    space.end_step(at_ms(7'000));
    CHECK(space.position_of(mover) == spot(2'500, 0));
}

TEST_CASE("bad terrain is refused with every cause") {
    const auto built = terrain::build({.walls = {{{}, spot(500'000'001, 0)}},
                                       .obstacles = {{}},
                                       .blocked = {{{spot(0, 0), spot(1, 1)}}}});
    CHECK(built.error() ==
          "walls[0]: is past the limit of 500 km from the origin\n"
          "obstacles[0].radius: must be above 0 and within the limit of 10 km\n"
          "blocked[0].outline: needs three or more corners that enclose some ground\n");
}

TEST_CASE("a search finds exactly those that a scan of everyone finds") {
    dice roll{GENERATE(range(0, 24))};
    const int width = roll.pick(std::array{0, 100, 2'000, 9'000, 60'000, 499'000'000});
    grid_space space;
    std::vector<body> bodies;
    for (std::uint64_t slot = 0; slot < 400; ++slot) {
        bodies.push_back({roll.place_within(width),
                          distance::from_mm(roll.between(0, roll.one_in(30) ? 30'000 : 900)),
                          static_cast<std::uint32_t>(roll.between(1, 2))});
        space.add(nth_actor(slot), bodies.back(), {});
    }
    for (int round = 1; round <= 300; ++round) {
        const actor_id moved = nth_actor(static_cast<std::uint64_t>(roll.between(0, 399)));
        space.set_velocity(moved, {roll.between(-9'000'000, 9'000'000), 0}, at_ms(round - 1));
        space.push(moved, {.z = distance::from_mm(roll.between(-9'000, 9'000))}, at_ms(round - 1));
        const auto replaced = static_cast<std::uint64_t>(roll.between(0, 399));
        space.remove(nth_actor(replaced));
        bodies[replaced].at = roll.place_within(width);
        space.add(nth_actor(replaced), bodies[replaced], at_ms(round - 1));
        space.end_step(at_ms(round));

        const distance reach = roll.pick(std::array{0_m, 0.4_m, 3_m, 40_m, 2'000_m, everywhere});
        const search area{space.position_of(roll.one_in(2) ? moved : nth_actor(replaced)), reach,
                          team_filter{2}};
        std::multiset<actor_id> found;
        space.for_each_near(area, [&](actor_id id) { found.insert(id); });
        std::multiset<actor_id> scanned;
        for (std::uint64_t slot = 0; slot < bodies.size(); ++slot) {
            const double apart = mm_between(space.position_of(nth_actor(slot)), area.centre);
            if (bodies[slot].team == 2 &&
                apart <= static_cast<double>(reach.mm() + bodies[slot].radius.mm())) {
                scanned.insert(nth_actor(slot));
            }
        }
        REQUIRE(found == scanned);
    }
}

} // namespace
} // namespace test
