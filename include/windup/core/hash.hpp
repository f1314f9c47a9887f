#pragma once

#include <windup/core/fixed.hpp>
#include <windup/core/ids.hpp>
#include <windup/core/time.hpp>

#include <string_view>
#include <type_traits>

namespace windup {
namespace detail {

/// A bijection in which each input bit flips about half of the output (SplitMix64's constants).
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31U;
}

} // namespace detail

/// Hashes values, never bytes, so that padding and byte order cannot matter. Not for security.
/// A type of your own takes part through a member `void hash_into(windup::hasher&) const`.
class hasher {
public:
    template <class... Values>
    constexpr hasher& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }

    /// Adds a list's length and its items.
    template <class List>
    constexpr hasher& add_each(const List& items) {
        add_one(items.size());
        for (const auto& item : items) {
            add_one(item);
        }
        return *this;
    }

    [[nodiscard]] constexpr std::uint64_t value() const { return state_; }

private:
    template <class T>
    constexpr void add_one(const T& item) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            state_ = detail::scramble(state_ + 0x9e3779b97f4a7c15U) ^
                     detail::scramble(static_cast<std::uint64_t>(item));
        } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
            const std::string_view text = item;
            add_one(text.size());
            for (const char letter : text) {
                add_one(static_cast<unsigned char>(letter));
            }
        } else if constexpr (requires { item.us(); }) {
            add_one(item.us());
        } else if constexpr (std::is_same_v<T, fixed>) {
            add_one(item.millionths());
        } else if constexpr (requires { item.hash_into(*this); }) {
            item.hash_into(*this);
        } else {
            add_one(item.value);
        }
    }

    std::uint64_t state_ = 0;
};

} // namespace windup
