#pragma once

// How much of a crowd a client draws wrongly.

#include <windup/net/client.hpp>

#include <array>
#include <cmath>
#include <deque>

namespace bench {

class freshness {
public:
    /// Where each band ends, in metres from the client's own actor.
    static constexpr std::array<double, 3> bands{10, 30, 55};

    /// Call it after each step.
    void note_truth(const windup::world& world) {
        frame& made = frames_.emplace_back(frame{world.now()});
        world.for_each_actor([&](const windup::actor_view& each) {
            made.actors.resize(each.id().slot() + 1);
            made.actors.back() = {each.id(), each.position()};
        });
        if (frames_.size() > 40) {
            frames_.pop_front();
        }
    }

    /// Compares what it draws with where everyone was at its `view_time()`.
    void judge(const windup::net_client& client) {
        const auto after = std::find_if(frames_.begin(), frames_.end(), [&](const frame& each) {
            return each.at > client.view_time();
        });
        if (after == frames_.begin() || after == frames_.end() || client.owned().empty()) {
            return;
        }
        const frame& before = after[-1];
        const double done =
            (client.view_time() - before.at).seconds() / (after->at - before.at).seconds();
        const windup::position eyes = before.actors.at(client.owned().front().slot()).at;
        for (std::size_t slot = 0; slot < std::min(before.actors.size(), after->actors.size());
             ++slot) {
            const print from = before.actors[slot];
            const print to = after->actors[slot];
            const auto band = static_cast<std::size_t>(
                std::upper_bound(bands.begin(), bands.end(), apart(from.at, eyes)) - bands.begin());
            // The truth does not say when in the step someone jumped.
            if (band == bands.size() || !from.id || from.id != to.id ||
                from.id == client.owned().front() || apart(from.at, to.at) > 1) {
                continue;
            }
            const auto part_way = [&](windup::distance a, windup::distance b) {
                return a + (b - a) * done;
            };
            const windup::position truth{.x = part_way(from.at.x, to.at.x),
                                         .z = part_way(from.at.z, to.at.z)};
            const std::optional<windup::seen_actor> drawn = client.find(from.id);
            ++judged_[band];
            wrong_[band] += !drawn || apart(drawn->at, truth) > 0.25 ? 1 : 0;
        }
    }

    /// In each band, the percentage who were missing or over 25 cm off.
    [[nodiscard]] std::array<double, bands.size()> percent_wrong() const {
        std::array<double, bands.size()> shares{};
        for (std::size_t band = 0; band < bands.size(); ++band) {
            shares[band] = 100 * wrong_[band] / std::max(judged_[band], 1.0);
        }
        return shares;
    }

private:
    struct print {
        windup::actor_id id{};
        windup::position at{};
    };

    struct frame {
        windup::instant at{};
        /// By slot.
        std::vector<print> actors{};
    };

    static double apart(windup::position a, windup::position b) {
        return std::hypot((a.x - b.x).metres(), (a.z - b.z).metres());
    }

    std::deque<frame> frames_;
    std::array<double, bands.size()> wrong_{};
    std::array<double, bands.size()> judged_{};
};

} // namespace bench
