#include "snapshots.hpp"

#include "audience.hpp"
#include "freshness.hpp"
#include "heap_meter.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <memory>

namespace bench {

/// `bench/guard` counts from this call on. Returns the bytes sent so far.
[[gnu::noinline]] std::size_t start_counting(const audience& warm) {
    return warm.bytes_sent();
}

nlohmann::ordered_json measure_server(workload load, const audience_def& def, int ticks) {
    using clock = std::chrono::steady_clock;
    using microseconds = std::chrono::duration<double, std::micro>;
    const std::size_t players = std::min<std::size_t>(def.clients, 10);
    const std::unique_ptr<fight> shown = make_fight(load);
    audience watching{*shown,
                      def.clients,
                      players,
                      {.round_trip = std::chrono::milliseconds{100},
                       .loss = windup::fixed::from_double(def.loss).value_or(0)}};
    freshness view;
    microseconds stepping{};
    microseconds publishing{};
    microseconds encoding{};
    std::size_t bytes_before = 0;
    std::size_t allocations = 0;
    for (int tick = -warm_ticks; tick < ticks; ++tick) {
        const std::vector<tick_inputs> inputs = load.next_ticks(1);
        const clock::time_point start = clock::now();
        watching.tick(inputs.front());
        const clock::time_point stepped = clock::now();
        const std::size_t allocations_before = heap_now().allocations;
        watching.publish();
        const clock::time_point published = clock::now();
        for (std::size_t client = 0; client < def.clients; ++client) {
            watching.encode(client);
        }
        if (tick >= 0) {
            encoding += clock::now() - published;
            publishing += published - stepped;
            stepping += stepped - start;
            allocations += heap_now().allocations - allocations_before;
        }
        view.note_truth(shown->world);
        watching.deliver();
        bytes_before = tick == -1 ? start_counting(watching) : bytes_before;
        for (std::size_t client = 0; tick >= 0 && tick % 5 == 0 && client < players; ++client) {
            view.judge(watching.client(client));
        }
    }
    const std::size_t with_clients = heap_now().live_bytes;
    watching.disconnect_all();
    const std::size_t client_bytes = with_clients - heap_now().live_bytes;
    return {{"clients", def.clients},
            {"tick_us", (stepping + publishing + encoding).count() / ticks},
            {"step_us", stepping.count() / ticks},
            {"publish_us", publishing.count() / ticks},
            {"encode_us", encoding.count() / ticks},
            {"bytes_per_tick", static_cast<double>(watching.bytes_sent() - bytes_before) / ticks},
            {"snapshot_allocations_per_tick", static_cast<double>(allocations) / ticks},
            {"memory_per_client", client_bytes / def.clients},
            {"percent_wrong", view.percent_wrong()}};
}

void print_server(const nlohmann::ordered_json& measured) {
    const auto of = [&](const char* key) { return measured[key].get<double>(); };
    const auto wrong = measured["percent_wrong"].get<std::vector<double>>();
    fmt::print("a tick with {:.0f} clients takes {:.0f} us: {:.0f} to receive and step, {:.0f} to "
               "publish and {:.0f} to encode\n",
               of("clients"), of("tick_us"), of("step_us"), of("publish_us"), of("encode_us"));
    fmt::print("it sends {:.0f} bytes, with {:.3g} allocations, and keeps {:.0f} bytes a client\n",
               of("bytes_per_tick"), of("snapshot_allocations_per_tick"), of("memory_per_client"));
    fmt::print("missing or over 25 cm off: {:.1f}% within 10 m, {:.1f}% to 30 m, {:.1f}% to 55 m\n",
               wrong[0], wrong[1], wrong[2]);
}

} // namespace bench
