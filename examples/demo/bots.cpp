// `windup-bots`: players with no window.

#include "remote.hpp"

#include <windup/net/pacer.hpp>

#include <algorithm>
#include <deque>
#include <set>
#include <thread>

namespace demo {
namespace {

/// Walks to the nearest enemy and uses whatever is ready, or else strolls about its camp.
class bot {
public:
    remote link;
    int casts = 0;
    int withdrawn = 0;
    duration longest_silence;

    bot(const bots_options& options, const content& definitions, const terrain& ground,
        std::size_t number)
        : link{options, fmt::format("Bot {}", number + 1), definitions, ground}, number_{number},
          camp_{1 + number / kits.size() % (camps.size() - 1)} {
        link.log_in(number % kits.size(), camp_);
    }

    void play(duration now) {
        link.receive(now);
        for (const cue& each : link.client.take_cues()) {
            const bool is_cast = each.what.kind == event_kind::cast_started;
            casts += is_cast && each.kind == cue_kind::predicted ? 1 : 0;
            withdrawn += is_cast && each.kind == cue_kind::withdrawn ? 1 : 0;
        }
        if (const auto self = link.client.self()) {
            longest_silence = std::max(longest_silence, link.client.silence());
            if (now >= next_thought_ && self->alive()) {
                const keyed_dice dice{number_ << 32U | ++thoughts_};
                // People do not act in step.
                next_thought_ = now + 150_ms + 1_ms * (dice.roll(2) * 200).rounded();
                think(*self, dice);
            }
        }
        link.send(now);
    }

private:
    void think(const world::actor_view& self, keyed_dice dice) {
        net_client& client = link.client;
        const std::optional<seen_actor> enemy = nearest_enemy(client, 14);
        if (!enemy || metres_between(enemy->at, camps[camp_]) > 11) {
            if (!self.has_route()) {
                const auto stray = [&](std::uint64_t which) {
                    return distance::from_mm((dice.roll(which) * 16'000).rounded() - 8'000);
                };
                client.submit(move_to{{camps[camp_].x + stray(0), {}, camps[camp_].z + stray(1)}});
            }
            return;
        }
        std::vector<skill_id> ready;
        const double gap = metres_between(self.position(), enemy->at);
        for (const skill_id id : self.usable_skills()) {
            if (gap <= std::max(self.reach(id).metres(), 2.0) &&
                self.why_not(id, enemy->id) == refusal::none) {
                ready.push_back(id);
            }
        }
        const bool stands =
            self.cast() || !ready.empty() || gap < 1.3 ||
            (kits[number_ % kits.size()] == "pyromancer" && gap < 9 && self.resource("mana") > 40);
        client.submit(move{stands ? direction{} : direction::between(self.position(), enemy->at)});
        if (!ready.empty() && !self.cast()) {
            client.submit(
                press{ready[static_cast<std::size_t>(dice.roll().millionths()) % ready.size()],
                      enemy->id});
        }
    }

    std::size_t number_;
    std::size_t camp_;
    std::uint64_t thoughts_ = 0;
    duration next_thought_;
};

/// Sends random bytes of random lengths, half of them behind a good greeting.
void vandalise(transport& vandal, std::uint64_t key) {
    vandal.poll([](const ENetEvent& /*event*/, auto /*bytes*/) {});
    for (std::uint64_t packet = 0; packet < 30; ++packet) {
        const keyed_dice dice{key * 64 + packet};
        bytes nonsense(static_cast<std::size_t>(dice.roll().millionths() % 1'300) + 2);
        for (std::size_t i = 0; i < nonsense.size(); ++i) {
            nonsense[i] = static_cast<std::uint8_t>(dice.roll(i + 1).millionths());
        }
        if (packet % 2 == 0) {
            nonsense[0] = 'w';
            nonsense[1] = protocol_version;
        }
        transport::send(vandal.server(), game_channel, nonsense);
    }
    vandal.flush();
}

int summarise(const std::deque<bot>& bots) {
    int playing = 0;
    int casts = 0;
    int withdrawn = 0;
    duration silence;
    for (const bot& each : bots) {
        playing += !each.link.parted() && each.link.client.status() == net_fault::none &&
                           each.link.client.self()
                       ? 1
                       : 0;
        casts += each.casts;
        withdrawn += each.withdrawn;
        silence = std::max(silence, each.longest_silence);
    }
    fmt::print(
        "{} of {} bots are playing: {} casts predicted, {} withdrawn, longest silence {} ms\n",
        playing, bots.size(), casts, withdrawn, silence.us() / 1'000);
    return playing == std::ssize(bots) ? 0 : 1;
}

int run_bots(int argc, char** argv) {
    bots_options options;
    if (const std::optional<int> code = parse(argc, argv, options)) {
        return *code;
    }
    catch_stop_signals();
    const content definitions = content_for(options);
    const terrain ground = *terrain::build(island());
    std::deque<bot> bots;
    std::deque<transport> vandals;
    std::set<parting> reported;

    while (std::ssize(vandals) < options.vandals) {
        vandals.emplace_back(options.host, options.port);
    }
    const duration start = steady_now();
    pacer pace{50_ms, start, 0};
    std::int64_t frames = 0;
    for (std::uint64_t key = 0; !options.is_over(steady_now() - start);) {
        std::this_thread::sleep_for(std::chrono::microseconds{pace.until_next(steady_now()).us()});
        pace.take_step(steady_now());
        // They come a few at a time.
        const std::int64_t due = 4 * (++frames + pace.skipped());
        while (std::ssize(bots) < std::min<std::int64_t>(due, options.count)) {
            bots.emplace_back(options, definitions, ground, bots.size());
        }
        for (bot& each : bots) {
            each.play(steady_now());
            for (const std::string& line : each.link.take_lines()) {
                fmt::print("{}", options.log && &each == &bots.front() ? line + "\n" : "");
            }
            if (const auto cause = each.link.parted(); cause && reported.insert(*cause).second) {
                each.link.report_parting("windup-bots", options);
            }
        }
        for (transport& each : vandals) {
            vandalise(each, ++key);
        }
        if (!bots.empty() && std::ssize(bots) == options.count &&
            std::all_of(bots.begin(), bots.end(),
                        [](const bot& each) { return each.link.parted().has_value(); })) {
            break;
        }
    }
    fmt::print("they ran {} frames, and were too busy for {}\n", frames, pace.skipped());
    return summarise(bots);
}

} // namespace
} // namespace demo

int main(int argc, char** argv) {
    return demo::guarded("windup-bots", demo::run_bots, argc, argv);
}
