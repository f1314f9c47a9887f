#include "snapshots.hpp"

#include "audience.hpp"
#include "heap_meter.hpp"

#include <chrono>
#include <memory>

namespace bench {

snapshot_cost measure_snapshots(workload load, std::size_t clients, int ticks) {
    using clock = std::chrono::steady_clock;
    using microseconds = std::chrono::duration<double, std::micro>;
    const std::unique_ptr<fight> shown = make_fight(load);
    audience watching{*shown, clients};
    snapshot_cost sum;
    for (int tick = -warm_ticks; tick < ticks; ++tick) {
        const std::vector<tick_inputs> inputs = load.next_ticks(1);
        const std::size_t bytes_before = watching.bytes_sent();
        const clock::time_point start = clock::now();
        watching.tick(inputs.front());
        const clock::time_point stepped = clock::now();
        const std::size_t allocations_before = heap_now().allocations;
        watching.publish();
        for (std::size_t client = 0; client < clients; ++client) {
            watching.encode(client);
        }
        const clock::time_point sent = clock::now();
        const std::size_t allocations = heap_now().allocations - allocations_before;
        watching.deliver();
        if (tick >= 0) {
            sum.tick_us += microseconds{stepped - start}.count();
            sum.snapshots_us += microseconds{sent - stepped}.count();
            sum.bytes += static_cast<double>(watching.bytes_sent() - bytes_before);
            sum.allocations += static_cast<double>(allocations);
        }
    }
    return {sum.tick_us / ticks, sum.snapshots_us / ticks, sum.bytes / ticks,
            sum.allocations / ticks};
}

} // namespace bench
