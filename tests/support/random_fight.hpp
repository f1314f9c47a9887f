#pragma once

#include "helpers.hpp"
#include "random_parts.hpp"

#include <windup/detail/core/flat.hpp>
#include <windup/detail/space/barrier.hpp>

#include <cmath>
#include <numbers>

namespace test {

/// Random content, actors and commands, around a closed fence of walls.
class random_fight {
public:
    using world = basic_world<grid_space, leech_rules>;

    static constexpr instant end = at_ms(20'000);

    random_fight(int seed, features allowed)
        : roll_{seed}, start{content_for(seed, roll_, allowed),
                             raise_fence(),
                             {.seed = static_cast<std::uint64_t>(seed)}} {
        for (int count = roll_.between(2, 10); count > 0; --count) {
            spawn();
        }
        for (int count = 0; count < 400; ++count) {
            const actor_id who = roll_.pick(actors);
            const command asked = any_command(allowed);
            start.submit(who, asked, at_ms(std::int64_t{50} * roll_.between(0, 400)));
        }
    }

    static content content_for(int seed, dice& roll, features allowed) {
        content made = random_content{roll, allowed}.build();
        if (!random_abilities::are_for(seed)) {
            return made;
        }
        const content_def def =
            random_abilities{
                roll, allowed, {.waits = allowed.retiming && random_abilities::waits_in(seed)}}
                .added_to(made.def());
        return compile_or_throw(random_abilities::parts_in(seed)
                                    ? random_parts{roll, allowed, true}.added_to(def)
                                    : def);
    }

    /// Steps a world to the end. `watch(events)` is called after each step.
    static events play(world& fight, duration step, auto watch) {
        events all;
        while (fight.now() < end) {
            const auto happened = fight.step_to(std::min(fight.now() + step, end));
            all.insert(all.end(), happened.begin(), happened.end());
            watch(happened);
        }
        return all;
    }
    static events play(world fight, duration step) {
        return play(fight, step, [](std::span<const event> /*happened*/) {});
    }

    /// By the angle that the fence sweeps around the spot, which the library never uses.
    [[nodiscard]] bool inside_fence(position at) const {
        double turned = 0;
        for (const wall& side : fence_) {
            const auto angle = [at](position post) {
                return std::atan2((post.z - at.z).metres(), (post.x - at.x).metres());
            };
            turned += std::remainder(angle(side.to) - angle(side.from), 2 * std::numbers::pi);
        }
        return std::abs(turned) > std::numbers::pi;
    }

private:
    [[nodiscard]] bool has_parts() const {
        return start.content().find(random_parts::flask) != nullptr;
    }

    terrain raise_fence() {
        const int posts = roll_.between(3, 12);
        for (int i = 0; i < posts; ++i) {
            const double angle = 2 * std::numbers::pi * i / posts;
            const double metres = roll_.between(2, 7);
            const position post = present(
                position::from_metres(metres * std::cos(angle), 0, metres * std::sin(angle)));
            fence_.push_back({i == 0 ? post : fence_.back().to, post});
        }
        fence_.front().from = fence_.back().to;
        return *terrain::build(
            {.walls = fence_, .obstacles = {{roll_.place_within(3'000), 0.6_m}}});
    }

    void spawn() {
        actor_def def{.team = static_cast<std::uint32_t>(roll_.between(1, 3)),
                      .level = roll_.between(1, 4),
                      .health = roll_.between(20, 600),
                      .radius = roll_.pick(std::array{0_m, 0.3_m, 0.8_m}),
                      .speed = roll_.pick(std::array{0, 4, 300})};
        // Someone on the fence's very line is on neither side of it.
        do {
            def.at = roll_.place_within(4'000);
        } while (std::any_of(fence_.begin(), fence_.end(), [&](const wall& side) {
            using detail::on_ground;
            return detail::nearer_than(on_ground(def.at), on_ground(side.from), on_ground(side.to),
                                       2);
        }));
        actors.push_back(start.spawn(def));
        if (has_parts()) {
            start.equip(actors.back(), random_parts::flask);
            start.set_tag(actors.back(), "hero", roll_.one_in(2));
        }
        if (roll_.one_in(2)) {
            start.teach(actors.back(), roll_.pick(start.content().skills()).id,
                        roll_.between(0, 3));
        }
    }

    command any_command(features allowed) {
        const skill_id chosen =
            roll_.one_in(40) ? skill_id{999} : roll_.pick(start.content().skills()).id;
        const std::array<aim, 4> aims{roll_.pick(actors), roll_.pick(actors),
                                      roll_.place_within(5'000), roll_.heading()};
        switch (roll_.between(0, allowed.walking ? 13 : 8)) {
        case 0:
            return hold{chosen, roll_.pick(aims)};
        case 1:
            return release{chosen};
        case 2:
            return cancel{};
        case 3:
            return turn{roll_.pick(aims)};
        case 4:
            if (start.content().find(chosen) != nullptr &&
                start.content().find(chosen)->has_waits) {
                return proceed{chosen};
            }
            return press{chosen, roll_.pick(aims)};
        case 12:
        case 13:
            return move_to{roll_.place_within(5'000), 1_m, roll_.one_in(2)};
        case 9:
            return move{};
        case 10:
        case 11:
            return move{roll_.heading()};
        default:
            return press{chosen, roll_.pick(aims),
                         has_parts() && allowed.walking && roll_.one_in(3)};
        }
    }

    dice roll_;
    std::vector<wall> fence_;

public:
    /// With every command queued, and no step taken.
    world start;
    std::vector<actor_id> actors;
};

} // namespace test
