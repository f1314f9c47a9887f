// Runs each contender in turn, in blocks of ticks, on inputs that are made beforehand.

#include "contenders.hpp"
#include "fight.hpp"
#include "heap_meter.hpp"
#include "snapshots.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>

namespace bench {
namespace {

constexpr int block_ticks = 200;
constexpr std::uint32_t most_for_maps = 10'000;

const std::map<std::string, scene> scenes{
    {"battle", scene::battle},       {"ranked", scene::ranked}, {"geared", scene::geared},
    {"summoners", scene::summoners}, {"idle", scene::idle},     {"raid", scene::raid},
    {"crowd", scene::crowd}};

struct options {
    std::string workload = "battle";
    std::uint32_t actors = 10'000;
    int ticks = 2'000;
    std::vector<std::string> only;
    audience_def audience;
    std::uint32_t far_actors = 0;
    bool points = false;
    bool json = false;
};

struct entrant {
    std::string name;
    std::unique_ptr<contender> runs;
    std::vector<double> tick_ns{};
    std::size_t bytes = 0;
    std::size_t warm_allocations = 0;

    [[nodiscard]] double mean() const {
        return std::accumulate(tick_ns.begin(), tick_ns.end(), 0.0) /
               static_cast<double>(tick_ns.size());
    }

    [[nodiscard]] double quantile(double share) const {
        std::vector<double> sorted = tick_ns;
        std::sort(sorted.begin(), sorted.end());
        return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
    }
};

std::vector<entrant> enter(const options& asked, const workload& load) {
    std::vector<entrant> field;
    const auto add = [&](const std::string& name, auto make) {
        if (asked.only.empty() || std::count(asked.only.begin(), asked.only.end(), name) != 0) {
            const std::size_t before = heap_now().live_bytes;
            std::unique_ptr<contender> made = make(load);
            const std::size_t bytes = heap_now().live_bytes - before;
            field.push_back({.name = name, .runs = std::move(made), .bytes = bytes});
        }
    };
    // Worlds share their content, so it counts towards none.
    shared_content();
    content_for(load);
    add("windup", make_fight);
    if (load.kind == scene::raid) {
        add("hand", make_hand);
        add("c", make_c_raid);
    }
    if (load.kind == scene::geared) {
        add("plain", [](workload bare) {
            bare.kind = scene::battle;
            return make_fight(bare);
        });
    }
    if (load.kind != scene::battle && load.kind != scene::idle) {
        return field;
    }
    if (asked.actors <= most_for_maps) {
        add("maps", make_maps);
    }
#ifdef WINDUP_BENCH_ENTT
    add("entt", make_entt_in_place);
    add("entt", make_entt_rebuilt);
#else
    std::fputs("EnTT was not found, so entt is left out. bench/run installs it.\n", stderr);
#endif
    add("floor", make_floor);
    return field;
}

void run_block(entrant& each, const std::vector<tick_inputs>& block, bool timed) {
    each.tick_ns.reserve(each.tick_ns.size() + block.size());
    const heap_use before = heap_now();
    for (const tick_inputs& inputs : block) {
        const auto start = std::chrono::steady_clock::now();
        each.runs->tick(inputs);
        const std::chrono::duration<double, std::nano> took =
            std::chrono::steady_clock::now() - start;
        if (timed) {
            each.tick_ns.push_back(took.count());
        }
    }
    each.bytes += heap_now().live_bytes - before.live_bytes;
    each.warm_allocations += timed ? heap_now().allocations - before.allocations : 0;
}

/// Whether the peers fought the same fight as the library, to within that percentage.
bool totals_agree(const std::vector<entrant>& field, std::uint64_t percent) {
    const totals ours = field.front().runs->done;
    const auto close = [percent](std::uint64_t a, std::uint64_t b) {
        return (a > b ? a - b : b - a) * 100 <= a * percent;
    };
    bool agree = true;
    for (const entrant& each : field) {
        const totals theirs = each.runs->done;
        if (each.name != "floor" &&
            !(close(ours.casts, theirs.casts) && close(ours.hits, theirs.hits) &&
              close(ours.kills, theirs.kills))) {
            fmt::print(
                stderr,
                "{} had {} casts, {} hits and {} kills, but {} had {}, {} and {}, which is over "
                "{}% off. Small fights drift apart: use more actors, or --only windup.\n",
                each.name, theirs.casts, theirs.hits, theirs.kills, field.front().name, ours.casts,
                ours.hits, ours.kills, percent);
            agree = false;
        }
    }
    return agree;
}

/// Where two entrants share a name, the faster counts.
nlohmann::ordered_json summarise(const options& asked, const std::vector<entrant>& field) {
    nlohmann::ordered_json summary{{"workload", asked.workload}, {"actors", asked.actors}};
    for (const entrant& each : field) {
        const double mean = each.mean() / asked.actors;
        if (summary["mean_ns_per_actor"].contains(each.name) &&
            summary["mean_ns_per_actor"][each.name] < mean) {
            continue;
        }
        const totals& done = each.runs->done;
        summary["mean_ns_per_actor"][each.name] = mean;
        summary["ns_per_actor"][each.name] = each.quantile(0.5) / asked.actors;
        summary["p99_tick_us"][each.name] = each.quantile(0.99) / 1'000;
        summary["totals"][each.name] = {
            {"casts", done.casts}, {"hits", done.hits}, {"kills", done.kills}};
        const double bytes =
            static_cast<double>(each.bytes - each.runs->harness_bytes()) / asked.actors;
        if (each.name == "hand") {
            summary["hand_bytes_per_actor"] = bytes;
        }
        if (each.name == "windup") {
            summary["bytes_per_actor"] = bytes;
            summary["allocations_per_tick"] =
                static_cast<double>(each.warm_allocations) / asked.ticks;
        }
    }
    return summary;
}

void print_table(const options& asked, const nlohmann::ordered_json& summary) {
    fmt::print("{}, {} actors, {} ticks\n\n", asked.workload, asked.actors, asked.ticks);
    fmt::print("{:8}{:>14}{:>14}{:>11}{:>11}{:>11}\n", "", "mean ns/actor", "p99 tick us", "casts",
               "hits", "kills");
    for (const auto& row : summary["totals"].items()) {
        fmt::print("{:8}{:14.3f}{:14.1f}{:11}{:11}{:11}\n", row.key(),
                   summary["mean_ns_per_actor"][row.key()].get<double>(),
                   summary["p99_tick_us"][row.key()].get<double>(), row.value().value("casts", 0LL),
                   row.value().value("hits", 0LL), row.value().value("kills", 0LL));
    }
    if (summary.contains("bytes_per_actor")) {
        fmt::print("\nwindup: {:.0f} bytes an actor, {:.3g} allocations a tick\n",
                   summary["bytes_per_actor"].get<double>(),
                   summary["allocations_per_tick"].get<double>());
    }
}

workload workload_for(const options& asked) {
    workload load{scenes.at(asked.workload), asked.actors};
    load.radius = asked.points ? 0 : load.radius;
    load.add_far_fight(asked.far_actors);
    return load;
}

int measure_with_clients(const options& asked) {
    if (asked.audience.clients > asked.actors / 2) {
        std::fputs("each client needs a player, and half of the actors are players\n", stderr);
        return 2;
    }
    const nlohmann::ordered_json measured =
        measure_server(workload_for(asked), asked.audience, asked.ticks);
    if (asked.json) {
        fmt::print("{}\n", measured.dump());
    } else {
        print_server(measured);
    }
    return 0;
}

int measure(const options& asked) {
    workload load = workload_for(asked);
    std::vector<entrant> field = enter(asked, load);
    if (field.empty()) {
        std::fputs("none of those contenders can run this workload\n", stderr);
        return 2;
    }
    for (int tick = -warm_ticks; tick < asked.ticks; tick += block_ticks) {
        const std::vector<tick_inputs> block =
            load.next_ticks(std::min(block_ticks, asked.ticks - tick));
        for (entrant& each : field) {
            run_block(each, block, tick >= 0);
        }
    }
    if (!totals_agree(field, load.kind == scene::raid ? 3 : 2)) {
        return 1;
    }
    const nlohmann::ordered_json summary = summarise(asked, field);
    if (asked.json) {
        fmt::print("{}\n", summary.dump());
    } else {
        print_table(asked, summary);
    }
    return 0;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    try {
        bench::options asked;
        CLI::App app{"Measures the cost of a tick beside hand-written peers.", "windup-bench"};
        app.option_defaults()->always_capture_default();
        app.add_option("--workload", asked.workload)->check(CLI::IsMember(bench::scenes));
        app.add_option("--actors", asked.actors)->check(CLI::Range(2, 4'000'000));
        app.add_option("--ticks", asked.ticks, "Timed ticks, after 600 to warm up")
            ->check(CLI::Range(1, 70'000));
        app.add_option("--only", asked.only, "Run just these")
            ->check(CLI::IsMember({"windup", "c", "hand", "plain", "maps", "entt", "floor"}));
        CLI::Option* clients = app.add_option("--clients", asked.audience.clients,
                                              "Measure a whole server with this many, and no peer");
        app.add_option("--loss", asked.audience.loss, "The share of their datagrams that is lost")
            ->check(CLI::Range(0.0, 0.9))
            ->needs(clients);
        app.add_option("--far", asked.far_actors, "This many more actors fight 100 km away")
            ->check(CLI::Range(0, 4'000'000))
            ->needs(clients);
        app.add_flag("--points", asked.points, "Give actors no radius, so that projectiles miss");
        app.add_flag("--json", asked.json, "Print one JSON object");
        CLI11_PARSE(app, argc, argv);
        return asked.audience.clients == 0 ? bench::measure(asked)
                                           : bench::measure_with_clients(asked);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "windup-bench: %s\n", error.what());
        return 2;
    }
}
