#pragma once

#include <windup/net/cues.hpp>
#include <windup/net/event_feed.hpp>

#include <set>

namespace windup::detail {

/// Reported events on a client. Each is shown once, when the others are drawn at its time.
class event_queue {
public:
    /// The server's newest time is `now`.
    void add(const event& told, bool is_urgent, instant now) {
        const instant oldest = now - event_feed::keeps_own * 2;
        seen_.erase(seen_.begin(), seen_.lower_bound({oldest, {}, {}}));
        if (told.at >= oldest && told.at <= now &&
            seen_.insert({told.at, told.id(), told.kind}).second) {
            waiting_.emplace(is_urgent ? long_ago : told.at, told);
        }
    }

    void show_until(instant view, cue_ledger& cues) {
        for (; !waiting_.empty() && waiting_.begin()->first <= view;
             waiting_.erase(waiting_.begin())) {
            cues.report(waiting_.begin()->second);
        }
    }

private:
    std::set<std::tuple<instant, event_id, event_kind>> seen_;
    std::multimap<instant, event> waiting_;
};

} // namespace windup::detail
