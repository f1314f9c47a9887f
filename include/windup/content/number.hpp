#pragma once

#include <windup/detail/content/any_number.hpp>

#include <concepts>
#include <initializer_list>

namespace windup {

/// A `duration`, a `distance`, a `fixed` or a `std::int32_t` in a definition. Write it as one
/// value, as one for each of a skill's ranks, or as a formula in a file's units: `6_s`, `{6_s,
/// 5_s}` or `"6000 - 500 * rank"`. Compiling the content checks a formula.
template <class T>
class number : public detail::any_number {
public:
    using value_type = T;

    number() = default;

    template <std::convertible_to<T> Value>
    requires(!std::floating_point<Value> || !(std::integral<T> || std::same_as<T, fixed>))
        number(Value plain)
        : any_number{detail::count_of(static_cast<T>(plain))} {}
    /// One that is not finite fails validation.
    template <std::floating_point Value>
    requires std::same_as<T, fixed> number(Value plain)
        : number(fixed::from_double(static_cast<double>(plain))
                     .value_or(fixed::from_millionths(INT64_MAX))) {}

    /// From rank 1. A rank past the end gets the last.
    number(std::initializer_list<T> ranks) : number(std::span<const T>{ranks}) {}
    explicit number(std::span<const T> ranks) : any_number{counts_of(ranks)} {}

    number(const std::string& formula) : any_number{std::string_view{formula}} {}
    template <std::size_t Size>
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a pointer would also match a literal 0.
    number(const char (&formula)[Size]) : any_number{std::string_view{formula}} {}

    /// A formula that reads a fight gives its value at level 1, with nobody there. Any formula
    /// gives 0 until it is compiled.
    [[nodiscard]] T at(std::int32_t rank) const { return detail::from_count<T>(count_at(rank)); }

    /// How many ranks have a value of their own.
    using any_number::size;
    /// The formula. Null if it is none.
    using any_number::text;

    /// Whether they are written alike.
    friend bool operator==(const number& a, const number& b) { return a.is_same(b); }

private:
    static std::vector<std::int64_t> counts_of(std::span<const T> ranks) {
        std::vector<std::int64_t> counts(ranks.size());
        for (std::size_t i = 0; i < ranks.size(); ++i) {
            counts[i] = detail::count_of(ranks[i]);
        }
        return counts;
    }
};

/// An amount, a chance or a condition, such as `20` or `"20 + source.power / 2"`.
using formula = number<fixed>;

} // namespace windup
