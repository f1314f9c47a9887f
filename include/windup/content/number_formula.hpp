#pragma once

#include <windup/content/fields.hpp>
#include <windup/content/formula.hpp>
#include <windup/space/geometry.hpp>

#include <optional>
#include <string>
#include <vector>

namespace windup {

/// A formula or a list by rank, in place of one of a definition's plain numbers. The key and the
/// unit are those of a file: `.formulas = {{"cast_ms", {1000, 400}}, {"cost.mana", "10 * rank"}}`.
/// Compiling sets the plain member to the value at rank 1.
struct number_formula {
    using is_map_entry = void;

    std::string key{};
    formula value{};

    /// @cond
    /// For the library's own use.
    struct {
        /// Where its member is in the definition, and which entry it is if that member is a map.
        std::uint32_t offset = detail::no_index;
        std::uint32_t item = 0;
        /// How many millionths of a file's unit make one of the member's, and the member's range.
        std::int64_t unit = 1;
        std::int64_t low = 0;
        std::int64_t high = 0;
        /// Names it among all of a skill's numbers.
        std::uint32_t name = 0;
        /// Whether the plain member always holds its value.
        bool is_constant = false;
    } inner{};
    /// @endcond
};

/// The formulas that stand in for one definition's plain numbers.
using number_formulas = std::vector<number_formula>;

namespace detail {

inline constexpr field formulas_field{.name = "formulas", .is_hidden = true};

template <class T>
inline constexpr bool is_by_rank = false;
template <class T>
inline constexpr bool is_by_rank<by_rank<T>> = true;

/// The number inside a member that may be optional or by rank.
template <class T>
struct plain_of {
    using type = T;
};
template <class T>
struct plain_of<std::optional<T>> : plain_of<T> {};
template <class T>
struct plain_of<by_rank<T>> : plain_of<T> {};

template <class T>
using plain_type = typename plain_of<T>::type;

template <class T>
inline constexpr bool is_number = std::is_same_v<T, duration> || std::is_same_v<T, distance> ||
                                  std::is_same_v<T, fixed> || std::is_same_v<T, std::int32_t>;

/// From microseconds, millimetres, millionths or ones.
template <class T>
constexpr T from_count(std::int64_t count) {
    if constexpr (std::is_same_v<T, duration>) {
        return duration::from_us(count);
    } else if constexpr (std::is_same_v<T, distance>) {
        return distance::from_mm(count);
    } else if constexpr (std::is_same_v<T, fixed>) {
        return fixed::from_millionths(count);
    } else {
        return static_cast<T>(clamped<std::int64_t>(count, -INT32_MAX, INT32_MAX));
    }
}

/// An optional member is set.
template <class T>
WINDUP_INLINE plain_type<T> plain_at(const T& member, [[maybe_unused]] std::int32_t rank) {
    if constexpr (is_optional<T>) {
        return plain_at(*member, rank);
    } else if constexpr (is_number<T>) {
        return member;
    } else {
        return member.at(rank);
    }
}

/// A formula's result in its member's unit, cut to its range.
constexpr std::int64_t count_of(const number_formula& number, fixed result) {
    return clamped(mul_div(result.millionths(), 1, number.inner.unit), number.inner.low,
                   number.inner.high);
}

inline std::uint32_t offset_in(const void* def, const void* member) {
    return static_cast<std::uint32_t>(static_cast<const char*>(member) -
                                      static_cast<const char*>(def));
}

/// What stands in for a member of a validated definition, or for one entry of a map. Null if
/// nothing does.
template <class Def, class T>
const number_formula* formula_for(const Def& def, const T& member, std::size_t item = 0) {
    return first_where(def.formulas, [&](const number_formula& each) {
        return each.inner.offset == offset_in(&def, &member) && each.inner.item == item;
    });
}

/// The same, but null too if the plain member always holds its value.
template <class Def, class T>
WINDUP_INLINE const number_formula* varying_formula(const Def& def, const T& member,
                                                    std::size_t item = 0) {
    if (def.formulas.empty()) [[likely]] {
        return nullptr;
    }
    const number_formula* found = formula_for(def, member, item);
    return found == nullptr || found->inner.is_constant ? nullptr : found;
}

/// Whether any of its numbers has to be worked out.
template <class Def>
WINDUP_INLINE bool varies(const Def& def) {
    return any_is(def.formulas, [](const number_formula& each) { return !each.inner.is_constant; });
}

} // namespace detail
} // namespace windup
