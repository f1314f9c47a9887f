#pragma once

#include <windup/detail/core/arithmetic.hpp>

#include <concepts>

namespace windup {

/// A number with six exact decimals, the same on every machine. Arithmetic saturates at about
/// +/-9.2 * 10^12 and rounds halves away from zero. Dividing by 0 gives 0.
class fixed {
public:
    static constexpr std::int64_t scale = 1'000'000;

    constexpr fixed() = default;

    template <std::integral Whole>
    constexpr fixed(Whole whole)
        : millionths_{detail::saturating_product(static_cast<std::int64_t>(whole), scale)} {}

    /// From a literal such as 1.25. For a value known only at run time, use `from_double`.
    WINDUP_LITERAL fixed(double literal)
        : millionths_{detail::quantise(literal, scale, INT64_MAX).value()} {}

    static constexpr fixed from_millionths(std::int64_t count) {
        fixed made;
        made.millionths_ = count;
        return made;
    }

    /// Nothing for a NaN, an infinity or an overflow.
    static constexpr std::optional<fixed> from_double(double value) {
        const auto count = detail::quantise(value, scale, INT64_MAX);
        return count ? std::optional{from_millionths(*count)} : std::nullopt;
    }

    [[nodiscard]] constexpr std::int64_t millionths() const { return millionths_; }
    [[nodiscard]] constexpr std::int64_t rounded() const {
        return millionths_ / scale + millionths_ % scale * 2 / scale;
    }
    /// For display.
    [[nodiscard]] constexpr double to_double() const {
        return static_cast<double>(millionths_) / scale;
    }

    friend constexpr auto operator<=>(fixed, fixed) = default;
    friend constexpr fixed operator-(fixed a) { return from_millionths(-a.millionths_); }
    friend constexpr fixed operator+(fixed a, fixed b) {
        return from_millionths(detail::saturating_sum(a.millionths_, b.millionths_));
    }
    friend constexpr fixed operator-(fixed a, fixed b) { return a + -b; }
    friend constexpr fixed operator*(fixed a, fixed b) {
        // Most factors in a fight are 1.
        return b.millionths_ == scale
                   ? a
                   : from_millionths(detail::mul_div(a.millionths_, b.millionths_, scale));
    }
    friend constexpr fixed operator/(fixed a, fixed b) {
        return from_millionths(
            b.millionths_ == 0 ? 0 : detail::mul_div(a.millionths_, scale, b.millionths_));
    }
    constexpr fixed& operator+=(fixed by) { return *this = *this + by; }
    constexpr fixed& operator-=(fixed by) { return *this = *this - by; }
    constexpr fixed& operator*=(fixed by) { return *this = *this * by; }
    constexpr fixed& operator/=(fixed by) { return *this = *this / by; }

private:
    std::int64_t millionths_ = 0;
};

} // namespace windup
