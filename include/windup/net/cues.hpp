#pragma once

#include <windup/combat/event.hpp>

#include <algorithm>
#include <deque>
#include <span>
#include <vector>

namespace windup {

enum class cue_kind : std::uint8_t {
    predicted, ///< The client's own guess. If it is right, nothing more is heard of it.
    reported,  ///< From the server, and not guessed.
    withdrawn, ///< A guess that was wrong. Stop its sound or its clip.
};

/// An event to show, given once however often it is replayed or sent.
struct cue {
    cue_kind kind{};
    event what{};
    /// Counts up from 1. A withdrawal has the number of its guess.
    std::uint64_t number = 0;
};

namespace detail {

constexpr auto keywords(type_tag<cue_kind> /*type*/) {
    return word_list("predicted", "reported", "withdrawn");
}

/// The guesses that have been shown, and that the server has yet to settle.
class cue_ledger {
public:
    void report(const event& told) { fresh_.push_back({cue_kind::reported, told, ++count_}); }

    void guess(const event& made) {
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
                i < confirmed.size() ? report(truth[i]) : guess(truth[i]);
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
                          const event& guessed = each.latest;
                          return guessed.kind == real.kind && guessed.actor == real.actor &&
                                 guessed.skill == real.skill && guessed.status == real.status &&
                                 guessed.reason == real.reason && same(guessed, real);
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

} // namespace detail

} // namespace windup
