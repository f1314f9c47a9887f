#pragma once

#include <windup/detail/core/buffer.hpp>

#include <algorithm>
#include <cstdint>

namespace windup::detail {

/// Gives items back smallest first, and equal ones in the order added. Those that arrive in
/// order, as nearly all do, go through a plain array. The stragglers go through a heap.
template <class T>
class ordered_queue {
public:
    void reserve(std::size_t items) {
        in_order_.reserve(items);
        stragglers_.reserve(items);
    }

    [[nodiscard]] bool empty() const { return in_order_.empty(); }
    [[nodiscard]] std::size_t size() const {
        return in_order_.size() - taken_ + stragglers_.size();
    }

    /// Takes the members of the new item, in order.
    template <class... Members>
    WINDUP_INLINE void add(const Members&... members) {
        const T& added = in_order_.add(members...);
        if (&added != in_order_.begin() && added < (&added)[-1]) {
            make_last_a_straggler();
        }
    }

    /// The queue is not empty.
    [[nodiscard]] WINDUP_INLINE const T& first() const {
        return straggler_is_first() ? stragglers_[0].item : in_order_[taken_];
    }

    /// An item that is about this many turns off, or null.
    [[nodiscard]] WINDUP_INLINE const T* ahead(std::size_t turns) const {
        return taken_ + turns < in_order_.size() ? &in_order_[taken_ + turns] : nullptr;
    }

    WINDUP_INLINE void drop_first() {
        if (straggler_is_first()) {
            drop_straggler();
        } else if (in_order_.begin() + ++taken_ == in_order_.end()) {
            in_order_.clear();
            taken_ = 0;
        }
    }

    /// Frees the room of items that have gone, once they are half of the array.
    void compact() {
        if (taken_ * 2 > in_order_.size()) {
            in_order_.drop_front(std::exchange(taken_, 0));
        }
    }

private:
    struct straggler {
        T item{};
        std::uint64_t arrival = 0;

        /// Reversed, since a heap keeps its largest on top.
        friend bool operator<(const straggler& a, const straggler& b) {
            return b.item < a.item || (!(a.item < b.item) && a.arrival > b.arrival);
        }
    };

    WINDUP_APART void make_last_a_straggler() {
        stragglers_.add(in_order_.back(), arrivals_++);
        in_order_.pop_back();
        std::push_heap(stragglers_.begin(), stragglers_.end());
    }

    WINDUP_APART void drop_straggler() {
        std::pop_heap(stragglers_.begin(), stragglers_.end());
        stragglers_.pop_back();
    }

    /// A straggler is smaller than the array's last, which is therefore still there. On a tie,
    /// the array's item arrived first.
    [[nodiscard]] WINDUP_INLINE bool straggler_is_first() const {
        return !stragglers_.empty() && stragglers_[0].item < in_order_[taken_];
    }

    buffer<T> in_order_;
    std::size_t taken_ = 0;
    buffer<straggler> stragglers_;
    std::uint64_t arrivals_ = 0;
};

} // namespace windup::detail
