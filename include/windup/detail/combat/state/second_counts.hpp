#pragma once

#include <windup/detail/core/tally.hpp>

#include <array>

namespace windup::detail {

/// Counts that start again with each whole second of game time.
class second_counts {
public:
    static constexpr duration length = duration::from_us(1'000'000);

    instant until{};

    /// Returns the new count.
    WINDUP_INLINE std::int64_t add(instant now, std::uint64_t key, std::int64_t amount) {
        keep_up_with(now);
        return counts_.add(most<std::uint64_t>(key, 1), amount);
    }

    /// The same for a count that matters only once it is over `limit`. Until then the result may be
    /// too high, but is never over the limit. A key goes always here or always to `add`.
    WINDUP_INLINE std::int64_t add_towards(std::int64_t limit, instant now, std::uint64_t key,
                                           std::int64_t amount) {
        keep_up_with(now);
        key = most<std::uint64_t>(key, 1);
        std::int64_t& bound = bound_of(key);
        bound = saturating_sum(bound, amount);
        if (bound > limit || put_off_.size() >= most_put_off) [[unlikely]] {
            return add_exactly(key, amount);
        }
        put_off_.add(key, amount);
        return bound;
    }

    /// For one that is being filled from a save.
    void restore(tally::entry saved) {
        counts_.add(saved.id, saved.count);
        bound_of(saved.id) = saturating_sum(bound_of(saved.id), most<std::int64_t>(saved.count, 0));
    }

    [[nodiscard]] tally all() const {
        tally whole;
        counts_.for_each([&](tally::entry each) { whole.add(each.id, each.count); });
        for (const tally::entry& each : put_off_) {
            whole.add(each.id, each.count);
        }
        return whole;
    }

    /// For the keys of `add`, and the calls of `add_towards`, in a second.
    void reserve(std::size_t keys, std::size_t calls) {
        counts_.reserve(keys);
        put_off_.reserve(least(calls, most_put_off));
    }

    void hash_into(hasher& sum) const { sum.add(until, all()); }

private:
    static constexpr std::size_t most_put_off = std::size_t{1} << 20U;

    std::int64_t& bound_of(std::uint64_t key) { return bounds_[key >> 56U]; }

    WINDUP_INLINE void keep_up_with(instant now) {
        if (now >= until) [[unlikely]] {
            start_second(now);
        }
    }

    WINDUP_APART void start_second(instant now) {
        counts_.clear();
        put_off_.clear();
        bounds_.fill(0);
        until = instant::from_us(now.us() - now.us() % length.us()) + length;
    }

    WINDUP_APART std::int64_t add_exactly(std::uint64_t key, std::int64_t amount) {
        for (const tally::entry& each : put_off_) {
            counts_.add(each.id, each.count);
        }
        put_off_.clear();
        return counts_.add(key, amount);
    }

    tally counts_;
    /// Finding a key costs a cache miss, so amounts wait here while no key can be near its limit.
    buffer<tally::entry> put_off_;
    /// The sum for all the keys that share their top byte.
    std::array<std::int64_t, 256> bounds_{};
};

} // namespace windup::detail
