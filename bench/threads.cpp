// Does the same work on one thread and on two, in turn. It fails unless the results are the same.

#include "audience.hpp"

#include <windup/save/actor_save.hpp>

#include <atomic>
#include <barrier>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <thread>

namespace bench {
namespace {

using job = std::function<void(std::size_t half)>;

/// This thread and one more.
class two_threads {
public:
    two_threads() = default;
    two_threads(const two_threads&) = delete;
    two_threads& operator=(const two_threads&) = delete;

    ~two_threads() {
        job_ = nullptr;
        meeting_.arrive_and_wait();
        helper_.join();
    }

    /// Returns when both halves are done.
    void run(const job& work) {
        job_ = &work;
        meeting_.arrive_and_wait();
        work(0);
        meeting_.arrive_and_wait();
    }

private:
    void help() {
        for (meeting_.arrive_and_wait(); job_ != nullptr; meeting_.arrive_and_wait()) {
            (*job_)(1);
            meeting_.arrive_and_wait();
        }
    }

    const job* job_ = nullptr;
    std::barrier<> meeting_{2};
    std::thread helper_{[this] { help(); }};
};

/// Runs both halves of each job, and notes how long that takes.
struct runner {
    /// Null to use one thread.
    two_threads* threads = nullptr;
    std::vector<double> seconds{};

    void run(const job& work) {
        const auto start = std::chrono::steady_clock::now();
        if (threads != nullptr) {
            threads->run(work);
        } else {
            work(0);
            work(1);
        }
        seconds.push_back(
            std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count());
    }
};

/// Two raids, which share only their content, and a traveller who crosses between them.
class zones {
public:
    explicit zones(std::uint32_t actors)
        : loads_{workload{scene::raid, actors, 1}, workload{scene::raid, actors, 2}},
          fights_{make_fight(loads_[0]), make_fight(loads_[1])},
          traveller_{fights_[0]->world.spawn({.health = windup::limits::amount})},
          ready_{fights_[0]->world.now() + std::chrono::hours{1}} {
        fights_[0]->world.submit(traveller_, windup::press{slow_skills[0]});
    }

    /// Returns a hash of the outcome.
    std::uint64_t play_a_second(runner& workers) {
        const std::array inputs{loads_[0].next_ticks(ticks_per_second),
                                loads_[1].next_ticks(ticks_per_second)};
        for (std::size_t tick = 0; tick < ticks_per_second; ++tick) {
            workers.run([&](std::size_t zone) { fights_[zone]->tick(inputs[zone][tick]); });
        }
        cross();
        return windup::hasher{}
            .add(fights_[0]->world.checksum(), fights_[1]->world.checksum())
            .value();
    }

private:
    /// It happens between steps, while no other thread is in either world.
    void cross() {
        windup::world& from = fights_[zone_]->world;
        windup::world& to = fights_[1 - zone_]->world;
        const auto saved = windup::save_actor(from, traveller_);
        from.despawn(traveller_);
        traveller_ = windup::load_actor(to, *saved)->id;
        zone_ = 1 - zone_;
        if (to.find(traveller_)->ready_in(slow_skills[0]) != ready_ - to.now()) {
            throw std::runtime_error{"the traveller's cooldown did not cross with it"};
        }
    }

    std::array<workload, 2> loads_;
    std::array<std::unique_ptr<fight>, 2> fights_;
    windup::actor_id traveller_;
    /// When the traveller's cooldown ends.
    windup::instant ready_;
    std::size_t zone_ = 0;
};

/// One battle, which both threads read at once. It has a client for every 20 actors.
class snapshots {
public:
    explicit snapshots(std::uint32_t actors)
        : clients_{actors / 20}, load_{scene::battle, actors}, fight_{make_fight(load_)},
          watching_{*fight_, clients_} {}

    std::uint64_t play_a_second(runner& workers) {
        windup::hasher sum;
        for (const tick_inputs& inputs : load_.next_ticks(ticks_per_second)) {
            watching_.tick(inputs);
            watching_.publish();
            std::atomic<std::size_t> taken = 0;
            workers.run([&](std::size_t /*half*/) {
                for (std::size_t i = taken++; i < clients_; i = taken++) {
                    watching_.encode(i);
                }
            });
            sum.add(watching_.deliver());
        }
        if (watching_.bytes_sent() == 0) {
            throw std::runtime_error{"no snapshot was sent"};
        }
        return sum.value();
    }

private:
    std::size_t clients_;
    workload load_;
    std::unique_ptr<fight> fight_;
    audience watching_;
};

double median_ms(std::vector<double> seconds) {
    std::sort(seconds.begin(), seconds.end());
    return seconds[seconds.size() / 2] * 1'000;
}

template <class Trial>
void compare(const char* name, std::uint32_t actors, int seconds) {
    two_threads threads;
    runner alone;
    runner together{&threads};
    Trial on_one{actors};
    Trial on_two{actors};
    for (int second = 0; second < seconds; ++second) {
        if (on_one.play_a_second(alone) != on_two.play_a_second(together)) {
            throw std::runtime_error{std::string{name} + " differ on two threads"};
        }
    }
    const double one = median_ms(alone.seconds);
    const double two = median_ms(together.seconds);
    std::printf("%s: the same result; the median tick takes %.2f ms on one thread and %.2f ms on "
                "two, %.2f times as fast\n",
                name, one, two, one / two);
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    const bool is_quick = argc == 2 && std::string_view{argv[1]} == "--quick";
    if (argc > 1 && !is_quick) {
        std::fputs("usage: windup-threads [--quick]\n", stderr);
        return 2;
    }
    try {
        bench::compare<bench::zones>("zones", is_quick ? 100 : 10'000, is_quick ? 3 : 20);
        bench::compare<bench::snapshots>("snapshots", is_quick ? 80 : 2'000, is_quick ? 2 : 10);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "windup-threads: %s\n", error.what());
        return 1;
    }
}
