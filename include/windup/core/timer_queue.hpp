#pragma once

#include <windup/core/ordered_queue.hpp>
#include <windup/core/timing_wheel.hpp>

namespace windup::detail {

/// One timer for each actor, popped in order. A replaced timer stays filed, and is skipped.
class timer_queue {
public:
    void reserve(std::size_t slots) {
        current_.reserve(slots);
        wheel_.reserve(slots + most_replaced(slots));
        opened_.reserve(slots / 8 + 64);
        added_.reserve(slots / 16 + 64);
    }

    void resize(std::size_t slots) { current_.resize(slots); }

    /// Replaces the owner's timer. A default moment clears it.
    WINDUP_INLINE void set(actor_id owner, moment when) {
        timer& current = current_[owner.slot()];
        if (current.when == when) {
            return;
        }
        const bool replaces = current.when != moment{};
        current = {when, owner};
        file({when, owner});
        if (replaces && ++replaced_ > most_replaced(current_.size())) {
            file_afresh();
        }
    }

    /// No timer is due before this. It may be earlier than the first timer.
    [[nodiscard]] instant none_before() const { return none_before_; }

    /// Takes the first timer, if it is due by `limit`.
    WINDUP_INLINE std::optional<timer> pop(instant limit) {
        while (none_before_ <= limit) {
            if (opened_.empty() && added_.empty()) {
                open_next(limit);
                continue;
            }
            const bool from_added = opened_.empty() || (!added_.empty() && added_.first() < opened_.back());
            const timer first = from_added ? added_.first() : opened_.back();
            none_before_ = first.when.at();
            if (none_before_ > limit) {
                break;
            }
            if (from_added) {
                added_.drop_first();
            } else {
                opened_.pop_back();
            }
            if (timer& current = current_[first.owner.slot()]; current == first) {
                current.when = {};
                return first;
            }
        }
        return std::nullopt;
    }

    /// The slot of an actor whose timer is about this many places from the front, or `no_index`.
    [[nodiscard]] WINDUP_INLINE std::uint32_t coming(std::size_t places) const {
        if (places >= opened_.size()) {
            return no_index;
        }
        const std::uint32_t slot = (opened_.end() - 1 - places)[0].owner.slot();
        prefetch(&current_[slot]);
        return slot;
    }

private:
    static std::size_t most_replaced(std::size_t slots) { return slots / 4 + 64; }

    WINDUP_INLINE void file(timer item) {
        if (item.when == moment{}) {
            return;
        }
        none_before_ = least(none_before_, item.when.at());
        if (wheel_.has_passed(item.when.at())) {
            added_.add(item.when, item.owner);
        } else {
            wheel_.add(item);
        }
    }

    /// Drops replaced timers, which would otherwise pile up until they fell due.
    WINDUP_RARE void file_afresh() {
        replaced_ = 0;
        wheel_.clear();
        added_.compact();
        for (const timer& each : current_) {
            if (!wheel_.has_passed(each.when.at())) {
                file(each);
            }
        }
    }

    void open_next(instant limit) {
        none_before_ = wheel_.next_opening();
        if (none_before_ <= limit) {
            wheel_.open_next(opened_);
            std::sort(opened_.begin(), opened_.end(), [](timer a, timer b) { return b < a; });
        }
    }

    std::vector<timer> current_;
    timing_wheel wheel_;
    /// The bucket that is open, latest first.
    buffer<timer> opened_;
    /// Timers that were set for that bucket after it was opened.
    ordered_queue<timer> added_;
    instant none_before_ = never;
    std::size_t replaced_ = 0;
};

} // namespace windup::detail
