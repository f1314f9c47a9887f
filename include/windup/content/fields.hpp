#pragma once

#include <windup/core/algorithms.hpp>
#include <windup/core/arithmetic.hpp>
#include <windup/core/limits.hpp>
#include <windup/core/text.hpp>

#include <array>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// Each definition lists its fields once, in a `describe` overload. Loading, validation and
// hashing all walk that list, so none of them can miss a field.

namespace windup {
namespace detail {

class fingerprint;
class validator;
struct value_access;

template <class T>
struct type_tag {};

/// What a formula may read.
enum class formula_scope : std::uint8_t {
    anything,
    /// Only the variables that a status stores.
    own_status,
    /// Those, and whatever is asked of the `holder`.
    holder,
    /// Nothing that changes with time alone, so that a held skill knows when to try again.
    steady,
};

/// Where a field's formulas stand, which decides what names mean something in them.
enum class formula_setting : std::uint8_t {
    unchanged,
    /// What is worked out as a status is applied.
    status,
    period,
    trigger,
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
    /// `last` and `order`.
    bool effect = false;
    /// It may be run by any effect, and so may read that one's `event`, `stacks`, `last` and the
    /// like.
    bool of_any_effect = false;
};

/// A field's key in a file, and what it accepts.
struct field {
    std::string_view name{};
    bool required = false;
    /// Left out of the client hash.
    bool server_only = false;
    /// A time, a length or a number must be above 0.
    bool positive = false;
    bool may_be_negative = false;
    /// The maximum of a number, a time in us, a length in mm or a list's size. 0 is the usual
    /// limit.
    std::int64_t limit = 0;
    formula_scope reads = formula_scope::anything;
    /// A formula or a list by rank may stand in for the number, or for each number of a map.
    bool varies = false;
    bool is_period = false;
    /// A file has no such key, and gives the value in another way.
    bool is_hidden = false;
    formula_setting setting = formula_setting::unchanged;
    /// An optional member that was released as a plain one. It is stored and hashed as that, or
    /// left out.
    bool was_plain = false;
};

constexpr field varying(field rule) {
    rule.varies = true;
    return rule;
}

constexpr field varying(std::string_view name) {
    return varying(field{name});
}

constexpr field standing_in(formula_setting setting, field rule) {
    rule.setting = setting;
    return rule;
}

inline constexpr field id_field{.name = "id", .required = true};
inline constexpr field key_field{.name = "key", .required = true};
inline constexpr field times_field{.name = "times", .positive = true, .limit = limits::repeats};

inline constexpr field period_field{.name = "every_ms", .varies = true, .is_period = true};

constexpr field list_field(std::string_view name, bool required = false) {
    return {.name = name, .required = required, .limit = limits::list_entries};
}

template <class T>
concept described = requires {
    describe(type_tag<T>{}, [](auto... /*field*/) {});
};

/// A definition with switches that have been taken away. Stored files may still have their keys.
template <class T>
concept has_retired_switches = requires {
    retired_switches(type_tag<T>{});
};

/// An enum whose values have names in files and logs, in order.
template <class T>
concept keyworded = requires {
    keywords(type_tag<T>{});
};

template <class... Words>
constexpr auto word_list(Words... words) {
    return std::array{std::string_view{words}...};
}

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

/// One member of a JSON object that is used as a map. It has a `key` and a `value`.
template <class T>
concept map_entry = requires {
    typename T::is_map_entry;
};

/// How many items a list may hold.
template <class Item>
constexpr std::size_t list_limit(const field& rule) {
    if (map_entry<Item> && rule.limit == 0) {
        return limits::map_entries;
    }
    return rule.limit == 0 ? SIZE_MAX : static_cast<std::size_t>(rule.limit);
}

inline std::string too_many(std::size_t size, std::size_t limit) {
    return concat({"has ", digits_of(size), " entries, past the limit of ", digits_of(limit)});
}

/// What a definition is called in an error, or nothing if it has no key.
template <class T>
constexpr std::string_view noun_of() {
    if constexpr (requires { T::noun; }) {
        return T::noun;
    } else {
        return {};
    }
}

} // namespace detail

/// The word for an enum's value, as files and logs spell it.
template <class Enum>
requires detail::keyworded<Enum>
constexpr std::string_view to_string(Enum value) {
    constexpr auto words = keywords(detail::type_tag<Enum>{});
    const auto index = static_cast<std::size_t>(value);
    return index < words.size() ? words[index] : "?";
}

/// Names another definition by its key. Compiling checks that it exists.
template <class Def>
class reference {
public:
    using referent = Def;

    reference() = default;
    reference(const char* key) : key_{key} {}
    reference(std::string key) : key_{std::move(key)} {}

    [[nodiscard]] const std::string& key() const { return key_; }
    /// Its place in the content's table. Known only in compiled content.
    [[nodiscard]] std::uint32_t index() const { return index_; }

    explicit operator bool() const { return !key_.empty(); }
    friend bool operator==(const reference& a, const reference& b) { return a.key_ == b.key_; }

private:
    friend struct detail::value_access;

    std::string key_;
    std::uint32_t index_ = detail::no_index;
};

namespace detail {

template <class T>
concept is_reference = requires {
    typename T::referent;
};

} // namespace detail
} // namespace windup
