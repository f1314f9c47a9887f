#pragma once

#include <windup/core/fixed.hpp>
#include <windup/core/time.hpp>
#include <windup/detail/core/hints.hpp>
#include <windup/detail/core/shared.hpp>
#include <windup/space/geometry.hpp>

#include <span>
#include <string>
#include <vector>

namespace windup::detail {

struct number_body;
struct number_access;

/// A `number` of any type, in microseconds, millimetres, millionths or ones.
class any_number {
public:
    any_number() = default;
    explicit any_number(std::int64_t plain) : first_{plain} {}
    explicit any_number(std::span<const std::int64_t> ranks);
    explicit any_number(std::string_view text);

    [[nodiscard]] std::int64_t count_at(std::int32_t rank) const {
        return rank <= 1 || !body_ ? first_ : later_count(rank);
    }
    [[nodiscard]] std::int32_t size() const;
    [[nodiscard]] const std::string* text() const;
    [[nodiscard]] bool is_same(const any_number& other) const;

private:
    friend struct number_access;

    [[nodiscard]] std::int64_t later_count(std::int32_t rank) const;

    std::int64_t first_ = 0;
    /// Null for a plain number. Copies share it, so it never changes once they exist.
    shared<number_body> body_;
};

template <class T>
constexpr std::int64_t count_of(T value) {
    if constexpr (std::is_same_v<T, duration>) {
        return value.us();
    } else if constexpr (std::is_same_v<T, distance>) {
        return value.mm();
    } else if constexpr (std::is_same_v<T, fixed>) {
        return value.millionths();
    } else {
        return value;
    }
}

/// The count fits the type.
template <class T>
constexpr T from_count(std::int64_t count) {
    if constexpr (std::is_same_v<T, duration>) {
        return duration::from_us(count);
    } else if constexpr (std::is_same_v<T, fixed>) {
        return fixed::from_millionths(count);
    } else {
        return same_bits<T>(static_cast<std::int32_t>(count));
    }
}

} // namespace windup::detail
