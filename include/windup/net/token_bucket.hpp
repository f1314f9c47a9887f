#pragma once

#include <windup/core/time.hpp>

namespace windup {

/// An amount that time refills, up to a burst. It starts full. It limits how often a client may do
/// something, such as chat.
class token_bucket {
public:
    /// Neither is negative or above a million million.
    token_bucket(std::int64_t per_s, std::int64_t burst)
        : per_s_{per_s}, burst_{burst * scale}, level_{burst_} {}

    void refill(duration passed) {
        level_ = detail::least(
            detail::saturating_sum(level_, detail::saturating_product(per_s_, passed.us())),
            burst_);
    }

    [[nodiscard]] std::int64_t left() const { return level_ / scale; }

    /// It may go into debt.
    void spend(std::int64_t amount) { level_ -= amount * scale; }

    /// Spends nothing, and returns false, if there is too little.
    bool try_spend(std::int64_t amount) {
        const bool has_enough = left() >= amount;
        spend(has_enough ? amount : 0);
        return has_enough;
    }

private:
    static constexpr std::int64_t scale = 1'000'000;

    std::int64_t per_s_;
    std::int64_t burst_;
    std::int64_t level_;
};

} // namespace windup
