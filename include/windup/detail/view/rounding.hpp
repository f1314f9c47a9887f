#pragma once

#include <windup/core/time.hpp>

namespace windup::detail {

constexpr std::int64_t seconds_up(duration time) {
    return (most(time, duration{}).us() + 999'999) / 1'000'000;
}

/// From 0 to 1. Of nothing, it is 0.
constexpr float share_of(std::int64_t part, std::int64_t whole) {
    return whole <= 0
               ? 0
               : static_cast<float>(static_cast<double>(clamped<std::int64_t>(part, 0, whole)) /
                                    static_cast<double>(whole));
}

} // namespace windup::detail
