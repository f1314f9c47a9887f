#pragma once

#include <windup/sim/command.hpp>

#include <algorithm>
#include <functional>
#include <vector>

namespace windup::detail {

struct queued_command {
    instant at{};
    actor_id actor{};
    /// How long before `at` it may be dated, in microseconds.
    std::int32_t late_us = 0;
    command what{};

    void hash_into(hasher& sum) const {
        sum.add(at, actor, late_us, what.index());
        std::visit([&](const auto& asked) { sum.add(asked); }, what);
    }
};

/// Commands in order of time, and in the order given at one instant. Those that arrive in order,
/// as nearly all do, go through a plain array.
class command_queue {
public:
    void reserve(std::size_t commands) {
        in_order_.reserve(commands);
        stragglers_.reserve(commands);
    }

    template <class Command>
    void add(instant at, actor_id actor, std::int32_t late_us, const Command& what) {
        if (taken_ == in_order_.size() || at >= in_order_.back().at) {
            queued_command& added = in_order_.emplace_back();
            added.at = at;
            added.actor = actor;
            added.late_us = late_us;
            added.what = what;
        } else {
            stragglers_.push_back({{at, actor, late_us, what}, arrivals_++});
            std::push_heap(stragglers_.begin(), stragglers_.end(), std::greater{});
        }
    }

    /// Null if there is none. It lasts until the queue changes.
    [[nodiscard]] const queued_command* first() const {
        if (straggler_is_first()) {
            return &stragglers_.front().item;
        }
        return taken_ < in_order_.size() ? &in_order_[taken_] : nullptr;
    }

    void drop_first() {
        if (straggler_is_first()) {
            std::pop_heap(stragglers_.begin(), stragglers_.end(), std::greater{});
            stragglers_.pop_back();
        } else {
            ++taken_;
        }
    }

    /// Frees the room of commands that have run, once they are half of the array.
    void compact() {
        if (taken_ * 2 >= in_order_.size()) {
            in_order_.erase(in_order_.begin(),
                            in_order_.begin() + static_cast<std::ptrdiff_t>(taken_));
            taken_ = 0;
        }
    }

    void hash_into(hasher& sum) const {
        for (command_queue rest = *this; rest.first() != nullptr; rest.drop_first()) {
            sum.add(*rest.first());
        }
    }

private:
    struct straggler {
        queued_command item{};
        std::uint64_t arrival = 0;

        friend bool operator>(const straggler& a, const straggler& b) {
            return a.item.at == b.item.at ? a.arrival > b.arrival : a.item.at > b.item.at;
        }
    };

    /// A straggler is earlier than the array's last, which is therefore still there. On a tie,
    /// the array's command arrived first.
    [[nodiscard]] bool straggler_is_first() const {
        return !stragglers_.empty() && stragglers_.front().item.at < in_order_[taken_].at;
    }

    std::vector<queued_command> in_order_;
    std::size_t taken_ = 0;
    std::vector<straggler> stragglers_;
    std::uint64_t arrivals_ = 0;
};

} // namespace windup::detail
