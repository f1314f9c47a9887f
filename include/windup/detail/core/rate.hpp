#pragma once

#include <windup/core/fixed.hpp>
#include <windup/core/limits.hpp>
#include <windup/core/time.hpp>

namespace windup::detail {

/// How fast a timer runs, in ten-thousandths: 10,000 is normal and 0 is paused.
/// A timer's work is its base length in microseconds * 10,000, so changing rates loses nothing.
enum class rate : std::int32_t { paused = 0, normal = 10'000 };

constexpr std::int64_t per_us(rate pace) {
    return static_cast<std::int64_t>(pace);
}

constexpr rate to_rate(fixed value) {
    const fixed bounded = clamped(value, fixed{}, fixed{limits::rate});
    return static_cast<rate>(rounded_quotient(bounded.millionths(), 100));
}

/// For timers that cannot pause.
constexpr rate or_normal(rate pace) {
    return pace == rate::paused ? rate::normal : pace;
}

constexpr std::int64_t work_of(duration length) {
    return clamped(length, duration{}, limits::longest_time).us() * per_us(rate::normal);
}

/// Rounds up to the microsecond. The rate is not paused.
constexpr duration time_for(std::int64_t work, rate pace) {
    constexpr std::int64_t usual = per_us(rate::normal);
    // A constant divisor compiles to a multiplication.
    return duration::from_us(pace == rate::normal ? (work + usual - 1) / usual
                                                  : (work + per_us(pace) - 1) / per_us(pace));
}

WINDUP_INLINE constexpr duration hastened(duration length, rate pace) {
    return pace == rate::normal ? length : time_for(work_of(length), pace);
}

} // namespace windup::detail
