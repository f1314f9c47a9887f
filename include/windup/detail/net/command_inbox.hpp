#pragma once

#include <windup/detail/net/command_datagram.hpp>
#include <windup/detail/net/overrun.hpp>
#include <windup/net/server_def.hpp>
#include <windup/net/token_bucket.hpp>

#include <algorithm>
#include <deque>

namespace windup::detail {

/// One client's orders on the server, each taken once and in order.
///
/// A time is only ever a claim. One too far ahead is brought back, and dating back is paid for from
/// a budget, since a cast that is dated back also holds its caster still for less time.
class command_inbox {
public:
    explicit command_inbox(const server_def& def)
        : tick_{def.tick}, allowance_{def.allowance}, lead_{most(def.allowance, def.tick + 250_ms)},
          most_lag_{def.most_lag}, intake_{def.commands_per_s, def.commands_per_s / 3},
          backlog_{5'000'000 / def.tick.us()}, lateness_{def.regained_per_s.us(),
                                                         def.allowance.us()},
          lag_changes_{200'000, def.most_lag.us()} {}

    [[nodiscard]] bool is_flooded() const { return backlog_.is_flood(); }
    [[nodiscard]] std::uint64_t taken() const { return taken_; }
    [[nodiscard]] std::uint64_t run() const { return taken_ - queue_.size(); }

    /// A client repeats all that is not acknowledged, so it never leaves a gap.
    [[nodiscard]] bool follows_on(const command_datagram& sent) const {
        return widened(sent.first, taken_) <= taken_;
    }

    /// What it has no room for is not acknowledged, and so comes again.
    net_fault take(command_datagram& sent, instant now) {
        // A client aims for its slowest datagrams to be on time, so a faster one is that much
        // earlier. So is every one after the world has stalled or paused.
        slowest_ = most(slowest_.value_or(now - sent.stamp), now - sent.stamp);
        const duration early = *slowest_ - (now - sent.stamp);
        const instant furthest = now + lead_ + least(early, most_jitter);
        net_fault fault = net_fault::none;
        for (std::uint64_t i = taken_ - widened(sent.first, taken_); i < sent.orders.size(); ++i) {
            order& next = sent.orders[static_cast<std::size_t>(i)];
            if (queue_.size() == most_waiting ||
                !intake_.try_spend(1 + static_cast<std::int64_t>(next.said.body.size() / 32))) {
                backlog_.note();
                fault = net_fault::flooding;
                break;
            }
            fault = next.at > now + lead_ + early ? net_fault::ahead_of_time : fault;
            const instant claimed = next.at;
            latest_ = next.at = most(least(next.at, furthest), latest_);
            queue_.push_back({std::move(next), claimed});
            ++taken_;
        }
        // In a stall, only the client's clock says how long they have waited.
        fresh_from_ = most(fresh_from_, run());
        while (fresh_from_ < taken_ &&
               is_stale(numbered(fresh_from_).claimed, sent.now, allowance_)) {
            ++fresh_from_;
        }
        return fault;
    }

    /// Calls `visit(order)` for each that is due in this step, dated as it is granted. While the
    /// world is slowed or paused, messages do not wait for it.
    template <class Visit>
    void drain(instant now, duration step, Visit visit) {
        const instant earliest = now - duration::from_us(lateness_.left());
        duration claimed;
        for (; !queue_.empty() && queue_.front().at <= now + step; queue_.pop_front()) {
            order& due = queue_.front();
            if (due.actor ? is_withdrawn(now) : run() < messages_from_) {
                continue;
            }
            due.at = most(due.at, earliest);
            claimed = most(claimed, dates_a_cast(due) ? now - due.at : duration{});
            if (auto* looking = std::get_if<look_back>(&due.asked)) {
                looking->lag = granted(looking->lag);
            }
            visit(due);
        }
        messages_from_ = most(messages_from_, run());
        for (; step < tick_ && messages_from_ < taken_; ++messages_from_) {
            if (order& early = numbered(messages_from_); !early.actor) {
                visit(early);
            }
        }
        lateness_.spend(claimed.us());
        lateness_.refill(step);
        intake_.refill(tick_);
        backlog_.end_step();
        lag_changes_.refill(tick_);
        if (slowest_) {
            *slowest_ = *slowest_ - duration::from_us(step.us() / 50);
        }
    }

private:
    struct taken_order : order {
        /// The date that the client gave it.
        instant claimed{};
    };

    taken_order& numbered(std::uint64_t number) {
        return queue_[static_cast<std::size_t>(number - run())];
    }

    /// Whether the first is a press that has come too late, or such a hold that is over already.
    [[nodiscard]] bool is_withdrawn(instant now) const {
        const taken_order& first = queue_.front();
        if (run() >= fresh_from_ && !is_stale(first.claimed, now, allowance_)) {
            return false;
        }
        const auto* held = std::get_if<hold>(&first.asked);
        const auto ends_hold = [&](const order& later) {
            const auto* released = std::get_if<release>(&later.asked);
            return later.actor == first.actor &&
                   (std::holds_alternative<hold>(later.asked) ||
                    (released != nullptr && released->skill == held->skill));
        };
        return held == nullptr ? std::holds_alternative<press>(first.asked)
                               : std::any_of(queue_.begin() + 1, queue_.end(), ends_hold);
    }

    /// A lag changes slowly, or else a cheat could pick the best moment of the past for each shot.
    duration granted(duration lag) {
        const duration most_change = duration::from_us(lag_changes_.left());
        const duration change = clamped(least(lag, most_lag_) - lag_, -most_change, most_change);
        lag_changes_.spend(most(change, -change).us());
        return lag_ = lag_ + change;
    }

    static bool dates_a_cast(const order& due) {
        return due.actor && (std::holds_alternative<press>(due.asked) ||
                             std::holds_alternative<hold>(due.asked) ||
                             std::holds_alternative<release>(due.asked));
    }

    static constexpr duration most_jitter = 1_s;
    static constexpr std::size_t most_waiting = 4'096;

    duration tick_;
    duration allowance_;
    /// An honest client's slowest datagram is ahead by a step and its margin.
    duration lead_;
    /// The most by which the clock has lately been ahead of a datagram's stamp.
    std::optional<duration> slowest_;
    duration most_lag_;
    token_bucket intake_;
    overrun backlog_;
    // In microseconds.
    token_bucket lateness_;
    token_bucket lag_changes_;
    duration lag_;
    std::deque<taken_order> queue_;
    std::uint64_t taken_ = 0;
    /// The numbers of the first that is not known to be stale, and of the first whose message, if
    /// it is one, has yet to be given.
    std::uint64_t fresh_from_ = 0;
    std::uint64_t messages_from_ = 0;
    instant latest_;
};

} // namespace windup::detail
