#pragma once

#include <windup/core/fixed.hpp>

namespace windup::detail {

/// A product of many numbers, kept to 18 significant digits so that it can be rounded just once.
class long_product {
public:
    constexpr explicit long_product(fixed first, int tens = 0)
        : long_product{first.millionths(), std::int64_t{tens} - 6} {}

    friend constexpr long_product operator*(long_product a, long_product b) {
        const int dropped = most(length_of(a.digits_) + length_of(b.digits_) - kept, 0);
        return {mul_div(a.digits_, b.digits_, ten_to(dropped), rounding::down),
                a.tens_ + b.tens_ + dropped};
    }

    /// The power is from 0 to `limits::stacks`.
    [[nodiscard]] constexpr long_product to_the(std::int32_t power) const {
        long_product total{fixed{1}};
        for (long_product square = *this; power != 0; power /= 2, square = square * square) {
            total = power % 2 == 0 ? total : total * square;
        }
        return total;
    }

    /// Rounds halves up, and saturates at +/-10^12.
    [[nodiscard]] constexpr fixed to_four_decimals() const {
        constexpr std::int64_t largest = 10'000'000'000'000'000;
        const std::int64_t shift = clamped<std::int64_t>(tens_ + 4, -kept - 1, kept);
        std::int64_t count = 0;
        if (shift >= 0) {
            count = saturating_product(digits_, ten_to(shift));
        } else if (shift >= -kept) {
            count = rounded_quotient(digits_, ten_to(-shift));
        }
        return fixed::from_millionths(clamped(count, -largest, largest) * 100);
    }

private:
    static constexpr int kept = 18;

    constexpr long_product(std::int64_t digits, std::int64_t tens) : digits_{digits}, tens_{tens} {
        while (digits_ != 0 && (digits_ % 10 == 0 || length_of(digits_) > kept)) {
            digits_ /= 10;
            ++tens_;
        }
    }

    static constexpr std::int64_t ten_to(std::int64_t power) {
        std::int64_t value = 1;
        while (power-- > 0) {
            value *= 10;
        }
        return value;
    }

    static constexpr int length_of(std::int64_t digits) {
        int length = 0;
        for (; digits != 0; digits /= 10) {
            ++length;
        }
        return length;
    }

    // The value is digits * 10^tens.
    std::int64_t digits_;
    std::int64_t tens_;
};

} // namespace windup::detail
