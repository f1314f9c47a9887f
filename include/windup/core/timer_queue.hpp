#pragma once

#include <windup/core/ids.hpp>
#include <windup/core/limits.hpp>
#include <windup/core/time.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

namespace windup::detail {

/// The order of things that fall on one instant.
enum class phase : std::uint8_t { period, expiry, hit, finish, start };

/// An instant and a phase as one number, which sorts in the order that things happen.
class moment {
public:
    /// After every other.
    constexpr moment() = default;
    constexpr moment(instant at, phase part)
        : key_{at > limits::world_age ? UINT64_MAX
                                      : static_cast<std::uint64_t>(at.us()) << phase_bits |
                                            static_cast<std::uint64_t>(part)} {}

    [[nodiscard]] constexpr instant at() const {
        return instant::from_us(static_cast<std::int64_t>(key_ >> phase_bits));
    }
    [[nodiscard]] constexpr phase part() const {
        return static_cast<phase>(key_ & ((1U << phase_bits) - 1));
    }
    [[nodiscard]] constexpr std::uint64_t key() const { return key_; }

    friend constexpr bool operator==(moment, moment) = default;
    friend constexpr bool operator<(moment a, moment b) { return a.key_ < b.key_; }

private:
    static constexpr unsigned phase_bits = 3;
    std::uint64_t key_ = UINT64_MAX;
};

/// One timer for each actor, popped in order of moment and then id. It is a hierarchical timing
/// wheel: setting a timer takes constant time, and one that is far off costs nothing meanwhile.
class timer_queue {
public:
    struct timer {
        moment when{};
        actor_id owner{};

        friend bool operator>(const timer& a, const timer& b) {
            return a.when == b.when ? b.owner.value < a.owner.value : b.when < a.when;
        }
    };

    timer_queue() { heads_.fill(no_index); }

    void reserve(std::size_t slots) {
        nodes_.reserve(slots);
        sorted_.reserve(slots / 8 + 64);
        added_.reserve(slots / 8 + 64);
    }

    void resize(std::size_t slots) { nodes_.resize(slots); }

    /// Replaces the owner's timer. A default moment clears it.
    void set(actor_id owner, moment when) {
        node& entry = nodes_[owner.slot()];
        if (entry.due.when == when) {
            return;
        }
        if (entry.previous != unlinked) {
            unlink(entry);
        }
        entry.due = {when, owner};
        if (when == moment{}) {
            return;
        }
        none_before_ = least(none_before_, when.at());
        if (granule(when.at()) > cursor_) {
            link(owner.slot());
        } else {
            added_.push_back(entry.due);
            std::push_heap(added_.begin(), added_.end(), std::greater{});
        }
    }

    /// No timer is due before this. It may be earlier than the first timer.
    [[nodiscard]] instant none_before() const { return none_before_; }

    /// Takes the first timer, if it is due by `limit`.
    std::optional<timer> pop(instant limit) {
        while (none_before_ <= limit) {
            if (sorted_.empty() && added_.empty()) {
                open_next_bucket(limit);
                continue;
            }
            const bool from_added =
                sorted_.empty() || (!added_.empty() && sorted_.back() > added_.front());
            const timer first = from_added ? added_.front() : sorted_.back();
            none_before_ = first.when.at();
            if (none_before_ > limit) {
                break;
            }
            if (from_added) {
                std::pop_heap(added_.begin(), added_.end(), std::greater{});
            }
            (from_added ? added_ : sorted_).pop_back();
            timer& current = nodes_[first.owner.slot()].due;
            if (current.when == first.when && current.owner == first.owner) {
                current.when = {};
                return first;
            }
        }
        return std::nullopt;
    }

private:
    static constexpr unsigned granule_bits = 15;
    static constexpr unsigned level_bits = 6;
    static constexpr unsigned levels = 7;
    static constexpr unsigned per_level = 1U << level_bits;
    static constexpr std::uint32_t unlinked = no_index;
    /// In `previous`, this bit marks the first node of the bucket that the other bits name.
    static constexpr std::uint32_t heads_bucket = 1U << 31U;
    static_assert(limits::world_age.us() >> (granule_bits + levels * level_bits) == 0);

    struct node {
        timer due{};
        std::uint32_t next = no_index;
        std::uint32_t previous = unlinked;
    };

    static std::uint64_t granule(instant at) {
        return static_cast<std::uint64_t>(at.us()) >> granule_bits;
    }

    void link(std::uint32_t slot) {
        node& entry = nodes_[slot];
        const std::uint64_t target = granule(entry.due.when.at());
        const auto level = static_cast<unsigned>(std::bit_width(target ^ cursor_) - 1) / level_bits;
        const auto place = static_cast<unsigned>(target >> level * level_bits) % per_level;
        const std::uint32_t bucket = level * per_level + place;
        entry.previous = heads_bucket | bucket;
        entry.next = std::exchange(heads_[bucket], slot);
        if (entry.next != no_index) {
            nodes_[entry.next].previous = slot;
        }
        used_[level] |= std::uint64_t{1} << place;
    }

    void unlink(node& entry) {
        const bool is_first = (entry.previous & heads_bucket) != 0;
        (is_first ? heads_[entry.previous ^ heads_bucket] : nodes_[entry.previous].next) =
            entry.next;
        if (entry.next != no_index) {
            nodes_[entry.next].previous = entry.previous;
        }
        entry.previous = unlinked;
    }

    /// Sorts the next bucket's timers, or spreads them over finer buckets.
    void open_next_bucket(instant limit) {
        unsigned level = 0;
        while (level < levels && used_[level] == 0) {
            ++level;
        }
        if (level == levels) {
            none_before_ = never;
            return;
        }
        const auto place = static_cast<unsigned>(std::countr_zero(used_[level]));
        const unsigned shift = level * level_bits;
        const std::uint64_t start = (cursor_ >> shift >> level_bits << level_bits | place) << shift;
        none_before_ = instant::from_us(static_cast<std::int64_t>(start << granule_bits));
        if (none_before_ > limit) {
            return;
        }
        cursor_ = start;
        used_[level] &= used_[level] - 1;
        std::uint32_t slot = std::exchange(heads_[level * per_level + place], no_index);
        while (slot != no_index) {
            node& entry = nodes_[slot];
            const std::uint32_t next = entry.next;
            if (granule(entry.due.when.at()) == cursor_) {
                entry.previous = unlinked;
                sorted_.push_back(entry.due);
            } else {
                link(slot);
            }
            slot = next;
        }
        std::sort(sorted_.begin(), sorted_.end(), std::greater{});
    }

    std::vector<node> nodes_;
    // Timers up to the cursor's granule are in these two, where a replaced one is skipped.
    std::vector<timer> sorted_; ///< Latest first.
    std::vector<timer> added_;  ///< A heap of those set after the sort.
    std::uint64_t cursor_ = 0;
    instant none_before_ = never;
    std::array<std::uint64_t, levels> used_{};
    std::array<std::uint32_t, std::size_t{levels} * per_level> heads_{};
};

} // namespace windup::detail
