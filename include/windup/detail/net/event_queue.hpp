#pragma once

#include <windup/detail/actor/owned_actors.hpp>
#include <windup/detail/net/cue_ledger.hpp>
#include <windup/detail/net/event_kinds.hpp>

#include <map>
#include <set>
#include <utility>

namespace windup::detail {

/// Reported events on a client. Each is shown once: at once if one of its own actors had a part in
/// it, and otherwise when the others are drawn at its time.
class event_queue {
public:
    /// They may come in any order, and again with the same number. The server's newest time is
    /// `now`.
    void add(const event& told, std::uint32_t number, instant now) {
        const instant oldest = now - keeps_own_events * 2;
        seen_.erase(seen_.begin(), seen_.lower_bound({oldest, 0}));
        if (told.at >= oldest && told.at <= now && seen_.insert({told.at, number}).second) {
            fresh_.push_back(told);
        }
    }

    /// For game events, which come once and in order, and are shown in that order.
    void add_in_order(const event& told) { in_order_.push_back(told); }

    void show_until(instant view, const owned_actors& owned, cue_ledger& cues) {
        const auto due = [&](const event& told) {
            return owned.has(told.actor) || owned.has(told.other) ? long_ago : told.at;
        };
        for (const event& told : std::exchange(fresh_, {})) {
            waiting_.emplace(due(told), told);
        }
        for (; !waiting_.empty() && waiting_.begin()->first <= view;
             waiting_.erase(waiting_.begin())) {
            cues.report(waiting_.begin()->second);
        }
        for (; !in_order_.empty() && due(in_order_.front()) <= view; in_order_.pop_front()) {
            cues.report(in_order_.front());
        }
    }

private:
    std::set<std::pair<instant, std::uint32_t>> seen_;
    std::vector<event> fresh_;
    std::multimap<instant, event> waiting_;
    std::deque<event> in_order_;
};

} // namespace windup::detail
