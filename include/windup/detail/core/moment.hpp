#pragma once

#include <windup/core/ids.hpp>
#include <windup/core/limits.hpp>

namespace windup::detail {

/// The order of things that fall on one instant.
enum class phase : std::uint8_t { period, expiry, lasting, hit, finish, start, thought };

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

/// Timers fire in order of moment, and then of owner.
struct timer {
    moment when{};
    actor_id owner{};

    friend constexpr bool operator<(const timer& a, const timer& b) {
        return a.when.key() < b.when.key() + (a.owner.value < b.owner.value ? 1U : 0U);
    }
};

} // namespace windup::detail
