// What single operations cost.

#include "audience.hpp"
#include "heap_meter.hpp"

#include <windup/net/rollback.hpp>

#include <benchmark/benchmark.h>

#include <cstring>

namespace bench {
namespace {

using namespace windup::literals;

/// A workload that has run until it is warm, with inputs to go on with.
struct warm_fight {
    explicit warm_fight(scene kind = scene::battle, std::uint32_t actors = 1'000)
        : load{kind, actors} {
        for (const tick_inputs& inputs : load.next_ticks(warm_ticks)) {
            running->tick(inputs);
        }
    }

    windup::actor_id next_player() {
        turn = turn + 1 == running->players.size() ? 0 : turn + 1;
        return running->players[turn];
    }

    workload load;
    std::unique_ptr<fight> running = make_fight(load);
    windup::world& world = running->world;
    std::size_t turn = 0;
};

void cooldown_query(benchmark::State& state) {
    warm_fight game;
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(game.world.find(game.next_player())->ready_in(meadows::kick));
    }
}
BENCHMARK(cooldown_query);

/// From the submit to the finish, with its aim, its hit and its events.
void press_to_finish(benchmark::State& state) {
    windup::world world{shared_content()};
    const windup::actor_id hero = world.spawn(meadows::player(player_level, {}));
    world.spawn({.team = 2, .health = windup::limits::amount, .at = {.x = 1_m}});
    while (state.KeepRunning()) {
        world.submit(hero, windup::press{meadows::thrust});
        if (world.step(8_s).size() != 3) {
            state.SkipWithError("the cast did not start, hit and finish");
        }
    }
}
BENCHMARK(press_to_finish);

void area_query(benchmark::State& state) {
    warm_fight game{scene::battle, 10'000};
    std::vector<windup::actor_id> found;
    double total = 0;
    while (state.KeepRunning()) {
        game.world.find_near(game.next_player(), 1_m * static_cast<std::int32_t>(state.range(0)),
                             found);
        total += static_cast<double>(found.size());
    }
    state.counters["found"] = {total, benchmark::Counter::kAvgIterations};
}
BENCHMARK(area_query)->ArgName("metres")->Arg(5)->Arg(20);

/// Into a world that has the room already, as a rollback's frames do.
void world_copy(benchmark::State& state) {
    warm_fight game;
    windup::world copy = game.world;
    while (state.KeepRunning()) {
        copy = game.world;
        benchmark::DoNotOptimize(&copy);
        benchmark::ClobberMemory();
    }
}
BENCHMARK(world_copy);

void memcpy_of_a_world(benchmark::State& state) {
    warm_fight game;
    const std::size_t before = heap_now().live_bytes;
    const auto measured = std::make_unique<windup::world>(game.world);
    const std::vector<char> from(heap_now().live_bytes - before, 1);
    std::vector<char> to = from;
    while (state.KeepRunning()) {
        std::memcpy(to.data(), from.data(), from.size());
        benchmark::DoNotOptimize(to.data());
        benchmark::ClobberMemory();
    }
    state.counters["bytes"] = static_cast<double>(from.size());
}
BENCHMARK(memcpy_of_a_world);

/// Goes back, and plays and saves eight ticks again.
void rollback_of_8_ticks(benchmark::State& state) {
    constexpr std::size_t depth = 8;
    warm_fight game;
    const std::vector<tick_inputs> inputs = game.load.next_ticks(depth);
    windup::rollback<windup::world> frames{depth + 1};
    frames.save(0, game.world);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(frames.restore(0, game.world));
        for (std::size_t frame = 1; frame <= depth; ++frame) {
            game.running->submit_turns(inputs[frame - 1]);
            game.running->press_and_step(inputs[frame - 1], [](windup::actor_id /*fallen*/) {});
            frames.save(frame, game.world);
        }
    }
}
BENCHMARK(rollback_of_8_ticks);

/// It leaves out the publishing, which all clients share.
void snapshot_for_one_client(benchmark::State& state) {
    warm_fight game;
    audience watching{*game.running, 1};
    while (state.KeepRunning()) {
        watching.tick(game.load.next_ticks(1).front());
        watching.publish();
        const auto start = std::chrono::steady_clock::now();
        watching.encode(0);
        state.SetIterationTime(
            std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count());
        watching.deliver();
    }
    state.counters["bytes"] = {static_cast<double>(watching.bytes_sent()),
                               benchmark::Counter::kAvgIterations};
}
BENCHMARK(snapshot_for_one_client)->UseManualTime()->Iterations(1'000);

void loading_10000_skills(benchmark::State& state) {
    std::string json = R"({"format": 1, "skills": [)";
    for (int id = 1; id <= 10'000; ++id) {
        json.append(id == 1 ? "" : ",").append(R"({"id": )").append(std::to_string(id));
        json.append(R"(, "key": "skill_)").append(std::to_string(id));
        json.append(R"(", "level": 1, "cooldown_ms": 6000, "cast_ms": 2000, "reach": 2, "hits": [
            {"at_ms": 900, "effects": [{"do": "damage", "amount": 35}, {"do": "push", "distance": 3}]}]})");
    }
    json += "]}";
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(content_from(json));
    }
}
BENCHMARK(loading_10000_skills)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace bench

BENCHMARK_MAIN();
