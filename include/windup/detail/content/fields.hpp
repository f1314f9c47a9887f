#pragma once

#include <windup/content/def_list.hpp>
#include <windup/content/names.hpp>
#include <windup/core/limits.hpp>
#include <windup/detail/core/algorithms.hpp>
#include <windup/detail/core/text.hpp>

#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

// Each definition lists its fields once, in a `describe` overload. Loading, validation, hashing,
// saving and the schemas all walk that list, so none of them can miss a field.

namespace windup::detail {

/// What a formula may read.
enum class formula_scope : std::uint8_t {
    anything,
    /// It may not be a formula at all.
    nothing,
    /// Only the variables that a status stores.
    own_status,
    /// Those, the globals, and what is asked of the `holder` alone.
    holder,
    /// Nothing that changes with time alone.
    steady,
};

/// Where a field's formulas stand, which decides what names mean something in them.
enum class formula_setting : std::uint8_t {
    unchanged,
    /// What is worked out as a status is applied.
    status,
    period,
    trigger,
    /// The area of a cast's hit.
    hit,
    /// The effects of an area.
    struck,
    /// What is worked out for whichever effect is being given.
    any_effect,
};

/// The names that mean something where a formula stands.
struct names_in_reach {
    /// `holder`, `stacks` and `value`.
    bool status = false;
    bool event = false;
    bool count = false;
    /// `last`, `order`, `travelled` and `receiver`.
    bool effect = false;
    /// `cast` and `paid`, which a status and an effect have too.
    bool cast = false;
    /// It may be run by any effect, and so may read that one's `event`, `stacks`, `last` and the
    /// like.
    bool of_any_effect = false;
};

/// How a number is hashed and stored, which no release may change. Under the last two it is a value
/// in its own unit, and anything else that was written is in a table beside its definition's
/// fields.
enum class number_layout : std::uint8_t {
    formula, ///< Any text, and a list. A result is not cut to the field's range.
    value,
    list, ///< The rules read a list as plain, at the rank of the moment.
};

/// A field's key in a file, and what it accepts.
struct field {
    std::string_view name{};
    bool required = false;
    /// Left out of the client hash.
    bool server_only = false;
    /// A time, a length or a number must be above 0.
    bool positive = false;
    /// For a list of schools: one may be written `!key`.
    bool may_be_negative = false;
    /// The maximum of a number, a time in us, a length in mm or a list's size. 0 is the usual
    /// limit.
    std::int64_t limit = 0;
    formula_scope reads = formula_scope::anything;
    number_layout layout = number_layout::formula;
    bool is_period = false;
    formula_setting setting = formula_setting::unchanged;
    /// An optional member that was released as a plain one. It is stored and hashed as that, or
    /// left out.
    bool was_plain = false;
};

constexpr field as_value(field rule) {
    rule.layout = number_layout::value;
    return rule;
}

constexpr field as_value(std::string_view name) {
    return as_value(field{name});
}

constexpr field standing_in(formula_setting setting, field rule) {
    rule.setting = setting;
    return rule;
}

inline constexpr field id_field{.name = "id", .required = true};
inline constexpr field key_field{.name = "key", .required = true};
inline constexpr field times_field{.name = "times", .positive = true, .limit = limits::repeats};

inline constexpr field period_field{
    .name = "every_ms", .layout = number_layout::value, .is_period = true};

constexpr field list_field(std::string_view name, bool required = false) {
    return {.name = name, .required = required, .limit = limits::list_entries};
}

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;
template <class T>
inline constexpr bool is_list<def_list<T>> = true;

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

/// One member of a JSON object that is used as a map. It has a `key` and a `value`, and
/// `entry_rule` says what that accepts.
template <class T>
concept map_entry = requires {
    entry_rule(type_tag<T>{});
};

template <class Wanted, class First, class... Rest>
constexpr std::size_t place_among() {
    if constexpr (std::is_same_v<Wanted, First>) {
        return 0;
    } else {
        return 1 + place_among<Wanted, Rest...>();
    }
}

/// What `cast.x`, `paid.x` and `world.x` read, by that whole name.
struct value_name {};

/// The place of a kind of name in a `catalogue`.
template <class Def>
inline constexpr std::size_t catalogue_place =
    place_among<Def, resource_def, attribute_def, school_def, diminishing_def, status_def,
                skill_def, class_def, race_def, item_def, faction_def, npc_def, attribute_name,
                status_label, resource_label, actor_tag, global_def, value_name, skill_label>();

/// What a definition is called in an error, or nothing if it has no key.
template <class T>
constexpr std::string_view noun_of() {
    if constexpr (requires { T::noun; }) {
        return T::noun;
    } else {
        return {};
    }
}

} // namespace windup::detail
