#pragma once

#include <windup/net/cues.hpp>

#include <algorithm>
#include <deque>
#include <span>
#include <vector>

namespace windup::detail {

/// The predictions that have been shown, and that the server has yet to settle.
class cue_ledger {
public:
    void report(const event& told) { fresh_.push_back({cue_kind::reported, told, ++count_}); }

    void predict(const event& made) {
        open_.push_back({fresh_.emplace_back(cue{cue_kind::predicted, made, ++count_}), made});
    }

    /// Takes what the server says happened up to a new state, and what a replay from there gives.
    void review(std::span<const event> confirmed, std::span<const event> replayed) {
        std::vector<event> truth{confirmed.begin(), confirmed.end()};
        truth.insert(truth.end(), replayed.begin(), replayed.end());
        std::vector<std::optional<cue>> shown(truth.size());
        // By time first, since a cast that was refused shifts the ids of all later ones.
        pair_off(truth, shown,
                 [](const event& a, const event& b) { return a.dated() == b.dated(); });
        pair_off(truth, shown, [](const event& a, const event& b) { return a.id() == b.id(); });
        for (const open_guess& wrong : std::exchange(open_, {})) {
            fresh_.push_back({cue_kind::withdrawn, wrong.shown.what, wrong.shown.number});
        }
        for (std::size_t i = 0; i < truth.size(); ++i) {
            if (!shown[i]) {
                i < confirmed.size() ? report(truth[i]) : predict(truth[i]);
            } else if (i >= confirmed.size()) {
                open_.push_back({*shown[i], truth[i]});
            }
        }
    }

    std::vector<cue> take() { return std::exchange(fresh_, {}); }

private:
    struct open_guess {
        cue shown{};
        /// As the last replay had it.
        event latest{};
    };

    template <class Same>
    void pair_off(const std::vector<event>& truth, std::vector<std::optional<cue>>& shown,
                  Same same) {
        for (std::size_t i = 0; i < truth.size(); ++i) {
            const event& real = truth[i];
            const auto found =
                shown[i]
                    ? open_.end()
                    : std::find_if(open_.begin(), open_.end(), [&](const open_guess& each) {
                          const event& predicted = each.latest;
                          return predicted.kind == real.kind && predicted.actor == real.actor &&
                                 predicted.skill == real.skill && predicted.status == real.status &&
                                 predicted.reason == real.reason && same(predicted, real);
                      });
            if (found != open_.end()) {
                shown[i] = found->shown;
                open_.erase(found);
            }
        }
    }

    std::deque<open_guess> open_;
    std::vector<cue> fresh_;
    std::uint64_t count_ = 0;
};

} // namespace windup::detail
