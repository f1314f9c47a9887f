// Worlds that strain one part of the library. Each runs at two sizes, ten times apart.

#include "contents.hpp"
#include "heap_meter.hpp"

#include <windup/npc/director.hpp>

#include <benchmark/benchmark.h>

namespace bench {
namespace {

using namespace windup::literals;

/// Times `play(world)` on a world that `make(size)` has just made, and counts events and memory.
template <class Make, class Play>
void strain(benchmark::State& state, Make make, Play play) {
    while (state.KeepRunning()) {
        const std::size_t before = heap_now().live_bytes;
        windup::world world = make(state.range(0));
        const auto start = std::chrono::steady_clock::now();
        const std::size_t events = play(world);
        state.SetIterationTime(
            std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count());
        state.counters["events"] = static_cast<double>(events);
        state.counters["bytes"] = static_cast<double>(heap_now().live_bytes - before);
    }
}

template <std::int64_t Size>
void and_a_tenth(benchmark::internal::Benchmark* cliff) {
    cliff->Arg(Size / 10)->Arg(Size)->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(5);
}

/// Players and monsters in turn. `place(number)` says where, and each player is given `order`.
template <class Place>
windup::world pairs(std::int64_t actors, const windup::command& order, Place place) {
    windup::world world{shared_content()};
    for (std::int64_t i = 0; i < actors; ++i) {
        const windup::actor_id made = world.spawn({.team = i % 2 == 0 ? 1U : 2U,
                                                   .level = 4,
                                                   .health = windup::limits::amount,
                                                   .at = place(i)});
        if (i % 2 == 0) {
            world.submit(made, order);
        }
    }
    return world;
}

/// The same for the same key, in a square of this width around the origin.
windup::position scattered(std::int64_t key, windup::distance width) {
    const windup::keyed_dice dice{static_cast<std::uint64_t>(key)};
    const auto along = [&](std::uint64_t axis) {
        return windup::distance::from_mm(((dice.roll(axis) - 0.5) * width.mm()).rounded());
    };
    return {along(0), {}, along(1)};
}

/// Each pair is within reach of one another, and of nobody else.
windup::position in_rows(std::int64_t number) {
    return {windup::distance::from_mm(number / 2 % 300 * 8'000 + number % 2 * 1'000),
            {},
            windup::distance::from_mm(number / 600 * 8'000)};
}

std::size_t play_3_s(windup::world& world) {
    return world.step(3_s).size();
}

/// Half of them thrust at the nearest of the rest.
void everyone_in_one_cell(benchmark::State& state) {
    const auto make = [](std::int64_t actors) {
        return pairs(actors, windup::press{meadows::thrust}, [](std::int64_t number) {
            const windup::position off = scattered(number, 8_m);
            return windup::position{off.x + 4_m, {}, off.z + 4_m};
        });
    };
    strain(state, make, play_3_s);
}
BENCHMARK(everyone_in_one_cell)->Apply(and_a_tenth<10'000>);

void actors_500_km_apart(benchmark::State& state) {
    const auto make = [](std::int64_t actors) {
        return pairs(actors, windup::press{meadows::thrust},
                     [](std::int64_t number) { return scattered(number / 2, 1'000'000_m); });
    };
    strain(state, make, play_3_s);
}
BENCHMARK(actors_500_km_apart)->Apply(and_a_tenth<100'000>);

void timers_at_one_instant(benchmark::State& state) {
    const auto make = [](std::int64_t timers) {
        windup::world world = pairs(timers * 2, windup::press{meadows::second_wind}, in_rows);
        world.step({});
        return world;
    };
    strain(state, make, play_3_s);
}
BENCHMARK(timers_at_one_instant)->Apply(and_a_tenth<100'000>);

/// A hundred players hold their swords down.
void one_step_of_minutes(benchmark::State& state) {
    strain(
        state,
        [](std::int64_t /*minutes*/) { return pairs(200, windup::hold{meadows::sword}, in_rows); },
        [&](windup::world& world) { return world.step(60_s * state.range(0)).size(); });
}
BENCHMARK(one_step_of_minutes)->Apply(and_a_tenth<60>);

/// One actor with that many copies of a status, each with a period of its own.
windup::world holder_of(std::int64_t count, windup::status_def each) {
    windup::content_def def;
    each.effects = {windup::damage{1}};
    for (std::uint32_t id = 1; id <= count; ++id) {
        each.id = windup::status_id{id};
        each.key = std::to_string(id);
        each.every = 1_s + 1_us * id;
        def.statuses.push_back(each);
    }
    windup::world world{*windup::compile(def)};
    const windup::actor_id holder = world.spawn({.health = windup::limits::amount});
    for (const windup::status_def& given : def.statuses) {
        world.give(holder, windup::apply_status{given.key}, holder);
    }
    return world;
}

/// Each has a modifier, and runs for ten minutes.
void statuses_on_one_actor(benchmark::State& state) {
    const auto make = [](std::int64_t count) {
        return holder_of(count, {.modifiers = {{.attribute = "damage_taken", .percent = 1}}});
    };
    strain(state, make, [](windup::world& world) { return world.step(600_s).size(); });
}
BENCHMARK(statuses_on_one_actor)->Apply(and_a_tenth<130>);

/// Each status's period fires every status's trigger, so the work grows with their square.
void triggers_on_one_actor(benchmark::State& state) {
    const auto make = [](std::int64_t count) {
        return holder_of(count, {.triggers = {{.effects = {windup::heal{1}}}}});
    };
    // A short step for each period, so that this does not measure a million events' memory.
    strain(state, make, [&](windup::world& world) {
        std::size_t events = world.step(1_s).size();
        for (std::int64_t period = 0; period < state.range(0); ++period) {
            events += world.step(1_us).size();
        }
        return events;
    });
}
BENCHMARK(triggers_on_one_actor)->Apply(and_a_tenth<1'000>);

/// Each holds down a shot at one boss, from an instant of its own, for a minute.
void attackers_on_one_npc(benchmark::State& state) {
    const auto make = [](std::int64_t attackers) {
        constexpr windup::skill_id shot{1};
        windup::world world{
            *windup::compile({.skills = {{.id = shot,
                                          .key = "shot",
                                          .level = 1,
                                          .cooldown = 1_s,
                                          .target = windup::target_mode::chosen,
                                          .reach = 40_m,
                                          .hits = {{.effects = {windup::damage{"random(1, 9)"}}}}}},
                              .npcs = {{.id = windup::npc_id{1},
                                        .key = "boss",
                                        .health = windup::limits::amount,
                                        .skills = {"shot"},
                                        .leash = 60_m}}})};
        const windup::actor_id boss = windup::npc_director{}.spawn(world, "boss", {});
        for (std::int64_t i = 0; i < attackers; ++i) {
            world.submit(world.spawn({.health = windup::limits::amount, .at = scattered(i, 40_m)}),
                         windup::hold{shot, boss}, windup::instant::from_us(i * 997 % 1'000'000));
        }
        return world;
    };
    strain(state, make, [](windup::world& world) {
        std::size_t events = 0;
        for (int tick = 0; tick < 1'200; ++tick) {
            events += world.step(50_ms).size();
        }
        return events;
    });
}
BENCHMARK(attackers_on_one_npc)->Apply(and_a_tenth<3'000>);

/// One of the statuses is renewed in each of a hundred steps. Their modifiers are in groups of two.
void grouped_modifiers_on_one_actor(benchmark::State& state) {
    const auto make = [](std::int64_t statuses) {
        windup::content_def def;
        for (std::uint32_t id = 1; id <= statuses; ++id) {
            def.statuses.push_back({.id = windup::status_id{id},
                                    .key = "s" + std::to_string(id),
                                    .modifiers = {{.attribute = "damage_taken",
                                                   .percent = windup::fixed{id} / 100,
                                                   .group = "g" + std::to_string(id / 2)}}});
        }
        windup::world world{*windup::compile(def)};
        const windup::actor_id holder = world.spawn({});
        for (const windup::status_def& each : def.statuses) {
            world.give(holder, windup::apply_status{each.key});
        }
        world.step({});
        return world;
    };
    strain(state, make, [](windup::world& world) {
        windup::actor_id holder;
        world.for_each_actor([&](const auto& actor) { holder = actor.id(); });
        std::size_t events = 0;
        for (int step = 0; step < 100; ++step) {
            world.give(holder, windup::apply_status{"s1"});
            events += world.step(50_ms).size();
        }
        return events;
    });
}
BENCHMARK(grouped_modifiers_on_one_actor)->Apply(and_a_tenth<1'000>);

/// In each of 20 ticks, every actor is replaced by a new one, who starts a cast.
void spawning_and_despawning(benchmark::State& state) {
    const auto play = [&](windup::world& world) {
        std::vector<windup::actor_id> present(static_cast<std::size_t>(state.range(0)));
        std::size_t events = 0;
        for (int tick = 0; tick < 20; ++tick) {
            std::int64_t number = 0;
            for (windup::actor_id& each : present) {
                world.despawn(each);
                each = world.spawn({.team = number % 2 == 0 ? 1U : 2U, .at = in_rows(number)});
                world.submit(each, windup::press{meadows::thrust});
                ++number;
            }
            events += world.step(50_ms).size();
        }
        return events;
    };
    strain(
        state, [](std::int64_t /*actors*/) { return windup::world{shared_content()}; }, play);
}
BENCHMARK(spawning_and_despawning)->Apply(and_a_tenth<100'000>);

std::size_t play_60_ticks(windup::world& world) {
    std::size_t events = 0;
    for (int tick = 0; tick < 60; ++tick) {
        events += world.step(50_ms).size();
    }
    return events;
}

/// Each player holds down a skill whose target is out of reach, and walks.
void waiting_for_a_target(benchmark::State& state) {
    const auto make = [](std::int64_t actors) {
        constexpr windup::skill_id jab{1};
        windup::world world{*windup::compile(
            {.skills = {
                 {.id = jab, .key = "jab", .level = 1, .target = windup::target_mode::chosen}}})};
        for (std::int64_t i = 0; i < actors; i += 2) {
            const windup::actor_id player = world.spawn({.at = in_rows(i)});
            world.submit(player, windup::hold{jab, world.spawn({.team = 2, .at = in_rows(i + 1)})});
            world.submit(player, windup::move{{0, 1}});
        }
        return world;
    };
    strain(state, make, play_60_ticks);
}
BENCHMARK(waiting_for_a_target)->Apply(and_a_tenth<20'000>);

/// Each player aims at where the others were 100 ms ago.
void aiming_with_a_lag(benchmark::State& state) {
    const auto make = [](std::int64_t actors) {
        windup::world world = pairs(actors, windup::look_back{100_ms}, in_rows);
        world.set_history(8);
        world.for_each_actor([&](const windup::world::actor_view& each) {
            world.submit(each.id(), windup::press{meadows::thrust}, windup::instant{500_ms});
        });
        return world;
    };
    strain(state, make, play_60_ticks);
}
BENCHMARK(aiming_with_a_lag)->Apply(and_a_tenth<20'000>);

} // namespace
} // namespace bench
