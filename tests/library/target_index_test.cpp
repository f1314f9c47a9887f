// The index with which priority lists find targets.

#include "../support/helpers.hpp"

#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/io/target_index.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace test {
namespace {

/// The nearest and the weakest, by looking at everyone.
std::pair<actor_id, actor_id> best_of_all(const detail::simulation& sim,
                                          const detail::target_index::query& asked) {
    detail::nearby_actor nearest;
    const detail::actor_record* weakest = nullptr;
    for (const detail::actor_record& other : sim.actors.records()) {
        if (!other.id || !is_on_side(sim, asked.who, {asked.from.id, asked.from.team}, other)) {
            continue;
        }
        const detail::nearby_actor each{&other,
                                        ground_of(sim, other.id) - ground_of(sim, asked.from.id)};
        if (!within(each.apart, asked.within, other.radius)) {
            continue;
        }
        if (nearest.who == nullptr || is_nearer(each, nearest, detail::measured_to::edge)) {
            nearest = each;
        }
        if (weakest == nullptr || std::is_lt(compare_health(other, *weakest)) ||
            (std::is_eq(compare_health(other, *weakest)) && other.id < weakest->id)) {
            weakest = &other;
        }
    }
    return weakest == nullptr ? std::pair<actor_id, actor_id>{}
                              : std::pair{nearest.who->id, weakest->id};
}

TEST_CASE("the target index finds whom a look at everyone does, through any change") {
    dice roll{GENERATE(range(0, 6))};
    world where{content_of(R"("skills": [])")};
    const detail::simulation& sim = detail::state_of(where);
    detail::target_index index{sim};
    // Few places and sizes, so that there are ties.
    const auto anywhere = [&] {
        return position{1_m * roll.between(-9, 9), {}, 1_m * roll.between(-9, 9)};
    };
    const auto any_team = [&] { return team_id{roll.pick(std::array{1U, 2U, 3U, 33U})}; };
    const auto spawn = [&]() -> actor_id {
        return where.spawn(
            {.team = any_team(), .at = anywhere(), .radius = 1_m * roll.between(0, 1)});
    };
    std::vector<actor_id> ids(150);
    std::generate(ids.begin(), ids.end(), spawn);
    for (int turn = 0; turn < 400; ++turn) {
        actor_id& id = ids[static_cast<std::size_t>(roll.between(0, 149))];
        switch (roll.between(0, 6)) {
        case 0:
            where.place(id, anywhere());
            break;
        case 1:
            where.set_team(id, any_team());
            break;
        case 2:
            where.revive(id);
            break;
        case 3:
            where.despawn(id);
            index.update(std::exchange(id, spawn()));
            break;
        default:
            where.give(id, damage{roll.between(1, 4) * 25});
        }
        index.update(id);
        if (roll.one_in(10)) {
            where.submit(id, move{roll.heading()});
            where.step(20_ms);
        }

        const detail::target_index::query asked{sim.actors[roll.pick(ids)],
                                                static_cast<side>(roll.between(0, 3)),
                                                roll.one_in(2) ? everywhere : 3_m};
        const auto anyone = [](const detail::actor_record& /*other*/) { return true; };
        const auto id_of = [](const detail::actor_record* found) {
            return found == nullptr ? actor_id{} : found->id;
        };
        REQUIRE(std::pair{id_of(index.nearest(asked, anyone)),
                          id_of(index.weakest(asked, anyone))} == best_of_all(sim, asked));
    }
}

} // namespace
} // namespace test
