#pragma once

// A server and its clients on one simulated clock, joined by simulated links.

#include "players.hpp"

#include <windup/net/client.hpp>
#include <windup/net/server.hpp>
#include <windup/net/simulated_link.hpp>
#include <windup/save/recorder.hpp>

#include <deque>
#include <functional>
#include <set>
#include <stdexcept>
#include <tuple>

namespace netsim {

using namespace windup;

template <class Space>
struct basic_player {
    client_id id{};
    actor_id actor{};
    basic_net_client<Space> client;
    simulated_link up;
    simulated_link down;
    /// Its own clock's reading when the session's is 0, and how fast it runs.
    duration epoch{};
    fixed clock_rate = 1;
    /// False if something other than its client uses its links.
    bool speaks = true;
    std::vector<cue> cues{};
    /// Its datagrams that the client refused.
    int refusals = 0;
};

using player = basic_player<grid_space>;

/// How many events were given to a client more than once.
inline int repeated_cues(const player& shown) {
    std::set<std::tuple<event_id, event_kind, skill_id>> seen;
    return static_cast<int>(
        std::count_if(shown.cues.begin(), shown.cues.end(), [&](const cue& each) {
            return each.kind != cue_kind::withdrawn &&
                   !seen.insert({each.what.id(), each.what.kind, each.what.skill}).second;
        }));
}

template <class Space>
class basic_session {
public:
    using player = basic_player<Space>;

    basic_world<Space> fight;
    basic_net_server<basic_world<Space>> server;
    /// For those who join from now on.
    client_def settings;
    std::deque<player> players;
    std::optional<recorder> tape;
    duration frame = 16'667_us;
    std::size_t largest_datagram = 0;

    /// Each frame, between a client's update and its send.
    std::function<void(player&)> on_frame = [](player& /*each*/) {};
    /// Between a step and its snapshots.
    std::function<void(std::span<const event>)> on_step = [](std::span<const event> /*happened*/) {
    };

    basic_session(basic_world<Space> start, const link_def& link, const server_def& def = {})
        : fight{std::move(start)}, server{fight, def}, link_{link}, next_step_{server.def().tick} {}
    basic_session(const basic_session&) = delete;
    basic_session& operator=(const basic_session&) = delete;

    [[nodiscard]] duration now() const { return now_; }

    player& join(const actor_def& def) { return join(spawn_player(fight, def), fight.content()); }

    player& join(actor_id actor, const content& its_own) {
        const client_id id = server.connect();
        server.control(id, actor);
        const auto link = [&](std::uint64_t way) {
            link_def made = link_;
            made.seed = hasher{}.add(link_.seed, id, way).value();
            return simulated_link{made};
        };
        return players.emplace_back(player{id, actor,
                                           basic_net_client<Space>{its_own, ground(), settings},
                                           link(0), link(1), 1'234'567_ms * id.value});
    }

    void run(duration length) {
        const duration end = now_ + length;
        while (std::min(next_step_, next_frame_) <= end) {
            now_ = std::min(next_step_, next_frame_);
            now_ == next_step_ ? step() : draw();
        }
        now_ = end;
    }

    /// Runs until `done()`, for at most this long. Returns whether it got there.
    bool run_until(duration longest, const std::function<bool()>& done) {
        for (const duration end = now_ + longest; now_ < end && !done();) {
            run(frame);
        }
        return done();
    }

    void wait_for_players() {
        const auto is_playing = [](const player& each) {
            return each.client.status() == net_fault::none;
        };
        if (!run_until(60_s,
                       [&] { return std::all_of(players.begin(), players.end(), is_playing); })) {
            throw std::runtime_error{"a client could not join within a minute"};
        }
    }

private:
    static constexpr bool in_grid = std::is_same_v<Space, grid_space>;

    [[nodiscard]] auto ground() const {
        if constexpr (in_grid) {
            return fight.space().terrain();
        } else {
            return Space{};
        }
    }

    std::span<const event> step_world() {
        if constexpr (in_grid) {
            if (tape) {
                return tape->step(fight, server.step_length());
            }
        }
        return fight.step(server.step_length());
    }

    void step() {
        next_step_ = now_ + server.def().tick;
        for (player& each : players) {
            each.up.receive(now_, [&](auto datagram) { server.receive(each.id, datagram); });
        }
        server.submit_commands();
        const std::span<const event> happened = step_world();
        on_step(happened);
        server.send(happened, [&](client_id to, std::span<const std::uint8_t> datagram) {
            largest_datagram = std::max(largest_datagram, datagram.size());
            std::find_if(players.begin(), players.end(), [to](const player& each) {
                return each.id == to;
            })->down.send(datagram, now_);
        });
    }

    void draw() {
        next_frame_ = now_ + frame;
        for (player& each : players) {
            if (!each.speaks) {
                continue;
            }
            const duration local =
                each.epoch + duration::from_us((each.clock_rate * now_.us()).rounded());
            each.down.receive(now_, [&](auto datagram) {
                each.refusals += each.client.receive(datagram, local) == net_fault::none ? 0 : 1;
            });
            each.client.update(local);
            const auto take_cues = [&] {
                const std::vector<cue> fresh = each.client.take_cues();
                each.cues.insert(each.cues.end(), fresh.begin(), fresh.end());
            };
            take_cues();
            on_frame(each);
            take_cues();
            if (const std::optional<bytes> datagram = each.client.send(local)) {
                largest_datagram = std::max(largest_datagram, datagram->size());
                each.up.send(*datagram, now_);
            }
        }
    }

    link_def link_;
    duration now_;
    duration next_step_;
    duration next_frame_ = 3_ms;
};

using session = basic_session<grid_space>;

} // namespace netsim
