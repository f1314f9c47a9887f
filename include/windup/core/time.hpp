#pragma once

#include <windup/detail/core/arithmetic.hpp>

#include <chrono>
#include <concepts>

namespace windup {

/// A length of time, in whole microseconds.
class duration {
public:
    constexpr duration() = default;

    /// From any whole-number std::chrono duration. A finer one is cut to the microsecond.
    template <std::integral Count, class Period>
    constexpr duration(std::chrono::duration<Count, Period> time)
        : us_{detail::mul_div(static_cast<std::int64_t>(time.count()),
                              std::ratio_divide<Period, std::micro>::num,
                              std::ratio_divide<Period, std::micro>::den, detail::rounding::down)} {
    }

    /// Does not compile. It is here to say what to write.
    template <class Number>
    requires std::is_arithmetic_v<Number>
    constexpr duration(Number /*no_unit*/) {
        static_assert(sizeof(Number) == 0,
                      "a time needs a unit: write 6_s or 250_ms, from windup::literals, or "
                      "*windup::duration::from_seconds(x)");
    }
    /// Does not compile either.
    template <std::floating_point Count, class Period>
    constexpr duration(std::chrono::duration<Count, Period> /*time*/) {
        static_assert(sizeof(Count) == 0, "a time in floats may be a NaN: write "
                                          "*windup::duration::from_seconds(x), with x in seconds");
    }

    static constexpr duration from_us(std::int64_t count) {
        duration made;
        made.us_ = count;
        return made;
    }

    /// Nothing for a NaN, an infinity or an overflow.
    static constexpr std::optional<duration> from_seconds(double seconds) {
        const auto count = detail::quantise(seconds, 1'000'000, INT64_MAX / 2);
        return count ? std::optional{from_us(*count)} : std::nullopt;
    }

    [[nodiscard]] constexpr std::int64_t us() const { return us_; }
    /// For display.
    [[nodiscard]] constexpr double seconds() const { return static_cast<double>(us_) / 1e6; }

    friend constexpr auto operator<=>(duration, duration) = default;
    friend constexpr duration operator+(duration a, duration b) { return from_us(a.us_ + b.us_); }
    friend constexpr duration operator-(duration a, duration b) { return from_us(a.us_ - b.us_); }
    friend constexpr duration operator-(duration a) { return from_us(-a.us_); }
    friend constexpr duration operator*(duration a, std::int64_t n) { return from_us(a.us_ * n); }
    /// The factor is rounded to six decimals, and a NaN counts as 0.
    template <std::floating_point Factor>
    friend constexpr duration operator*(duration a, Factor factor) {
        return from_us(detail::scaled_by(a.us_, static_cast<double>(factor)));
    }
    constexpr duration& operator+=(duration by) { return *this = *this + by; }
    constexpr duration& operator-=(duration by) { return *this = *this - by; }
    template <class Factor>
    constexpr duration& operator*=(Factor factor) {
        return *this = *this * factor;
    }

private:
    std::int64_t us_ = 0;
};

/// A point on the game's clock, which starts at 0. The library never reads a clock of its own.
class instant {
public:
    constexpr instant() = default;
    constexpr explicit instant(duration since_start) : us_{since_start.us()} {}

    static constexpr instant from_us(std::int64_t count) {
        return instant{duration::from_us(count)};
    }

    [[nodiscard]] constexpr std::int64_t us() const { return us_; }
    /// For display.
    [[nodiscard]] constexpr double seconds() const { return duration::from_us(us_).seconds(); }

    friend constexpr auto operator<=>(instant, instant) = default;
    friend constexpr instant operator+(instant a, duration b) { return from_us(a.us_ + b.us()); }
    friend constexpr instant operator-(instant a, duration b) { return from_us(a.us_ - b.us()); }
    friend constexpr duration operator-(instant a, instant b) {
        return duration::from_us(a.us_ - b.us_);
    }
    constexpr instant& operator+=(duration by) { return *this = *this + by; }
    constexpr instant& operator-=(duration by) { return *this = *this - by; }

private:
    std::int64_t us_ = 0;
};

namespace detail {

inline constexpr instant never = instant::from_us(INT64_MAX);
inline constexpr instant long_ago = instant::from_us(INT64_MIN / 2);

/// How long from `now` until `then`: 0 once it has passed, and nothing if it never comes.
constexpr std::optional<duration> time_until(instant then, instant now) {
    return then == never ? std::nullopt : std::optional{most(then, now) - now};
}

} // namespace detail

inline namespace literals {

/// Microseconds.
WINDUP_LITERAL duration operator""_us(unsigned long long count) {
    return duration::from_us(static_cast<std::int64_t>(count));
}
/// Milliseconds.
WINDUP_LITERAL duration operator""_ms(unsigned long long count) {
    return operator""_us(count)*1'000;
}
/// Seconds.
WINDUP_LITERAL duration operator""_s(unsigned long long count) {
    return operator""_us(count)*1'000'000;
}
/// Milliseconds.
WINDUP_LITERAL duration operator""_ms(long double count) {
    return duration::from_seconds(static_cast<double>(count / 1'000)).value();
}
/// Seconds.
WINDUP_LITERAL duration operator""_s(long double count) {
    return duration::from_seconds(static_cast<double>(count)).value();
}

} // namespace literals
} // namespace windup
