#pragma once

#include <windup/detail/core/buffer.hpp>
#include <windup/detail/core/moment.hpp>

#include <array>
#include <utility>
#include <vector>

namespace windup::detail {

/// Files timers by time, in buckets of about 33 ms, and in coarser ones the further off they are.
/// Adding one takes constant time, and one that is far off costs nothing meanwhile.
class timing_wheel {
public:
    timing_wheel() { clear(); }

    void reserve(std::size_t timers) {
        chunks_.reserve(timers / per_chunk + least(timers, per_level));
    }

    void clear() {
        chunks_.clear();
        rough_size_ = 0;
        first_free_ = no_index;
        used_.fill(0);
        heads_.fill({});
    }

    /// It counts each bucket's newest chunk as one timer, so that it bounds the chunks in use.
    [[nodiscard]] std::size_t rough_size() const { return rough_size_; }

    /// Whether that instant's bucket has been opened already, so that it takes no more timers.
    [[nodiscard]] bool has_passed(instant at) const { return granule(at) <= cursor_; }

    WINDUP_INLINE void add(timer item) {
        const std::uint64_t target = granule(item.when.at());
        const auto level = static_cast<unsigned>(std::bit_width(target ^ cursor_) - 1) / level_bits;
        const std::size_t bucket = level * per_level + (target >> level * level_bits) % per_level;
        link& head = heads_[bucket];
        if (head.size == per_chunk) {
            add_chunk(bucket);
        }
        chunks_[head.chunk].items[head.size++] = item;
    }

    /// When the first bucket with a timer in it begins, or `never`.
    [[nodiscard]] instant next_opening() const {
        const std::size_t bucket = first_used();
        return bucket == buckets
                   ? never
                   : instant::from_us(static_cast<std::int64_t>(start_of(bucket) << granule_bits));
    }

    /// Opens that bucket. Its timers are appended to `due`, or else go into finer buckets.
    void open_next(buffer<timer>& due) {
        const std::size_t bucket = first_used();
        cursor_ = start_of(bucket);
        used_[bucket / 64] &= used_[bucket / 64] - 1;
        for (link at = std::exchange(heads_[bucket], {}); at.chunk != no_index;) {
            const std::uint32_t next = chunks_[at.chunk].next;
            prefetch(chunks_.begin(), next);
            if (bucket < per_level) {
                due.append(chunks_[at.chunk].items.data(), at.size);
            } else {
                refile(at, due);
            }
            chunks_[at.chunk].next = std::exchange(first_free_, at.chunk);
            rough_size_ -= next == no_index ? 1 : per_chunk;
            at = {next};
        }
    }

private:
    static constexpr unsigned granule_bits = 15;
    static constexpr unsigned level_bits = 8;
    static constexpr unsigned levels = 5;
    static constexpr std::size_t per_level = std::size_t{1} << level_bits;
    static constexpr std::size_t buckets = levels * per_level;
    static constexpr std::uint32_t per_chunk = 15;
    static_assert(limits::world_age.us() >> (granule_bits + levels * level_bits) == 0);

    struct chunk {
        std::uint32_t next = no_index;
        std::array<timer, per_chunk> items{};
    };

    /// Only a bucket's first chunk can be part full. Its size is here, so adding never reads it.
    struct link {
        std::uint32_t chunk = no_index;
        std::uint32_t size = per_chunk;
    };

    static std::uint64_t granule(instant at) {
        return static_cast<std::uint64_t>(at.us()) >> granule_bits;
    }

    [[nodiscard]] std::size_t first_used() const {
        for (std::size_t word = 0; word < used_.size(); ++word) {
            if (used_[word] != 0) {
                return word * 64 + static_cast<std::size_t>(std::countr_zero(used_[word]));
            }
        }
        return buckets;
    }

    [[nodiscard]] std::uint64_t start_of(std::size_t bucket) const {
        const std::size_t shift = bucket / per_level * level_bits;
        return (cursor_ >> shift >> level_bits << level_bits | bucket % per_level) << shift;
    }

    void refile(link from, buffer<timer>& due) {
        for (std::uint32_t i = 0; i < from.size; ++i) {
            if (const timer item = chunks_[from.chunk].items[i]; has_passed(item.when.at())) {
                due.add(item);
            } else {
                add(item);
            }
        }
    }

    WINDUP_APART void add_chunk(std::size_t bucket) {
        if (first_free_ == no_index) {
            first_free_ = static_cast<std::uint32_t>(chunks_.size());
            chunks_.add();
        }
        const std::uint32_t taken = std::exchange(first_free_, chunks_[first_free_].next);
        chunks_[taken].next = std::exchange(heads_[bucket], {taken, 0}).chunk;
        rough_size_ += chunks_[taken].next == no_index ? 1 : per_chunk;
        used_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
    }

    buffer<chunk> chunks_;
    std::uint32_t first_free_ = no_index;
    std::size_t rough_size_ = 0;
    std::uint64_t cursor_ = 0;
    std::array<std::uint64_t, buckets / 64> used_{};
    std::array<link, buckets> heads_{};
};

} // namespace windup::detail
