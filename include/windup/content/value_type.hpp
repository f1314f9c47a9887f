#pragma once

#include <windup/content/catalogue.hpp>
#include <windup/content/consistency.hpp>
#include <windup/content/number_formula.hpp>

#include <type_traits>

// A table for each type that a definition can hold. Validation and hashing read these, so each is
// compiled once and not once for every type.

namespace windup::detail {

enum class value_kind : std::uint8_t {
    plain, ///< Any value is valid.
    keyword,
    id,
    whole,
    long_whole,
    time,
    length,
    number,
    colour,
    position,
    direction,
    text,
    reference,
    formula,
    effect,
    optional,
    ranks,
    list,
    map,
    table, ///< A list of definitions that have keys.
    record,
};

struct value_type;

/// A pointer to a value of any of those types.
struct any_value {
    const value_type* type = nullptr;
    const void* at = nullptr;

    template <class T>
    [[nodiscard]] const T& as() const {
        return *static_cast<const T*>(at);
    }
};

/// One item of a container. Past the end of a vector, only `count` is set.
struct any_item {
    std::size_t count = 0;
    any_value value{};
    any_value key{};
    std::uint32_t id = 0;
};

/// Refers to a callable that takes a field's rule and its value.
struct field_visitor {
    const void* callable;
    void (*call)(const void*, const field&, any_value);

    template <class Visit>
    explicit field_visitor(const Visit& visit)
        : callable{&visit}, call{[](const void* self, const field& rule, any_value value) {
              (*static_cast<const Visit*>(self))(rule, value);
          }} {}
};

/// A function is null unless it suits the kind.
struct value_type {
    value_kind kind{};
    /// For a table or a reference: its place in the catalogue, and what its definitions are called.
    std::size_t place = 0;
    std::string_view noun{};
    /// How many values an enum has.
    std::size_t words = 0;
    /// The rule for a map's values.
    field value_rule{};
    std::int64_t (*number)(const void*) = nullptr;
    /// A reference is one item: its key, and its index as the value.
    any_item (*item)(const void*, std::size_t index) = nullptr;
    void (*fields)(const void*, const field_visitor&) = nullptr;
    /// Makes a default record, and visits it as one value.
    void (*with_default)(const field_visitor&) = nullptr;
    /// Null if a record has no checks across its fields.
    void (*inspect_record)(const void*, problem_log&) = nullptr;
    /// Null if a record has no `formulas`.
    const number_formulas& (*formulas)(const void*) = nullptr;
    /// For a number, which may be optional or by rank: its kind, and how to set it.
    value_kind plain_kind{};
    void (*assign)(void*, std::int64_t count) = nullptr;
};

/// How many millionths of a file's unit make one microsecond, millimetre, millionth or one.
constexpr std::int64_t unit_of(value_kind kind) {
    return kind == value_kind::whole ? fixed::scale : kind == value_kind::number ? 1 : 1'000;
}

/// The largest value of a field, in microseconds, millimetres, millionths or ones.
constexpr std::int64_t number_limit(value_kind kind, const field& rule) {
    const std::int64_t usual = kind == value_kind::time     ? limits::longest_time.us()
                               : kind == value_kind::length ? INT32_MAX
                                                            : limits::amount;
    return (rule.limit == 0 ? usual : rule.limit) * (kind == value_kind::number ? fixed::scale : 1);
}

inline std::string_view entry_key(any_value map, std::size_t index) {
    const any_value key = map.type->item(map.at, index).key;
    return (key.type->kind == value_kind::text ? key : key.type->item(key.at, 0).key)
        .as<std::string>();
}

template <class T>
struct type_table {
    static const value_type type;
};

template <class T>
inline constexpr const value_type* type_of = &type_table<std::remove_cv_t<T>>::type;

/// What an effect does. The value is null for a game's own effect.
struct any_action {
    std::string_view keyword{};
    any_value value{};
};

any_action action_of(const effect& item);

/// The functions that the tables point to.
struct value_access {
    template <class T>
    static std::int64_t number(const void* at) {
        const T& value = *static_cast<const T*>(at);
        if constexpr (std::is_same_v<T, duration>) {
            return value.us();
        } else if constexpr (std::is_same_v<T, distance>) {
            return value.mm();
        } else if constexpr (std::is_same_v<T, fixed>) {
            return value.millionths();
        } else if constexpr (std::is_class_v<T>) {
            return static_cast<std::int64_t>(value.value);
        } else {
            return static_cast<std::int64_t>(value);
        }
    }

    template <class T>
    static any_item item(const void* at, [[maybe_unused]] std::size_t index) {
        const T& all = *static_cast<const T*>(at);
        if constexpr (is_reference<T>) {
            return {1, {nullptr, &all.index_}, {type_of<std::string>, &all.key_}};
        } else if constexpr (is_optional<T>) {
            return all ? any_item{1, {type_of<typename T::value_type>, &*all}} : any_item{};
        } else if constexpr (is_by_rank<T>) {
            return {
                all.later_.size() + 1,
                {type_of<decltype(all.first_)>, index == 0 ? &all.first_ : &all.later_[index - 1]}};
        } else if (index >= all.size()) {
            return {all.size()};
        } else if constexpr (map_entry<typename T::value_type>) {
            return {all.size(),
                    {type_of<decltype(all[index].value)>, &all[index].value},
                    {type_of<decltype(all[index].key)>, &all[index].key}};
        } else {
            using Item = typename T::value_type;
            any_item found{all.size(), {type_of<Item>, &all[index]}};
            if constexpr (!noun_of<Item>().empty()) {
                found.key = {type_of<std::string>, &all[index].key};
                if constexpr (requires { Item::id; }) {
                    found.id = all[index].id.value;
                }
            }
            return found;
        }
    }

    WINDUP_APART static void visit_field(const field_visitor& visit, const field& rule,
                                         const value_type* type, const void* at) {
        visit.call(visit.callable, rule, {type, at});
    }

    template <class Def>
    WINDUP_RARE static void fields(const void* at, const field_visitor& visit) {
        describe(type_tag<Def>{}, [at, &visit](const field& rule, auto member) {
            const auto* value = &(static_cast<const Def*>(at)->*member);
            visit_field(visit, rule, type_of<std::remove_pointer_t<decltype(value)>>, value);
        });
    }

    template <class Def>
    WINDUP_RARE static void with_default(const field_visitor& visit) {
        const Def made{};
        visit_field(visit, key_field, type_of<Def>, &made);
    }

    template <class Def>
    static void inspect_record(const void* at, problem_log& log) {
        inspect(*static_cast<const Def*>(at), log);
    }
};

template <class T>
inline constexpr value_kind
    kind_of = std::is_same_v<T, bool> || std::is_same_v<T, actor_id> ||
                      std::is_same_v<T, std::uint64_t>
                  ? value_kind::plain
              : std::is_integral_v<T> ? (sizeof(T) < 8 ? value_kind::whole : value_kind::long_whole)
              : std::is_enum_v<T>     ? value_kind::keyword
              : std::is_same_v<T, duration>    ? value_kind::time
              : std::is_same_v<T, distance>    ? value_kind::length
              : std::is_same_v<T, fixed>       ? value_kind::number
              : std::is_same_v<T, colour>      ? value_kind::colour
              : std::is_same_v<T, position>    ? value_kind::position
              : std::is_same_v<T, direction>   ? value_kind::direction
              : std::is_same_v<T, std::string> ? value_kind::text
              : std::is_same_v<T, formula>     ? value_kind::formula
              : std::is_same_v<T, effect>      ? value_kind::effect
              : is_reference<T>                ? value_kind::reference
              : is_optional<T>                 ? value_kind::optional
                                               : value_kind::record;
template <class Kind>
inline constexpr value_kind kind_of<basic_id<Kind>> = value_kind::id;
template <class T>
inline constexpr value_kind kind_of<by_rank<T>> = value_kind::ranks;
template <class T>
inline constexpr value_kind kind_of<std::vector<T>> = map_entry<T>           ? value_kind::map
                                                      : noun_of<T>().empty() ? value_kind::list
                                                                             : value_kind::table;

template <class T>
constexpr value_type make_value_type() {
    constexpr value_kind kind = kind_of<T>;
    value_type made{kind};
    if constexpr (is_number<plain_type<T>>) {
        made.plain_kind = kind_of<plain_type<T>>;
        made.assign = [](void* at, std::int64_t count) {
            *static_cast<T*>(at) = T(from_count<plain_type<T>>(count));
        };
    }
    if constexpr (requires(const T& def) {
                      { def.formulas } -> std::same_as<const number_formulas&>;
                  }) {
        made.formulas = [](const void* at) -> const number_formulas& {
            return static_cast<const T*>(at)->formulas;
        };
    }
    if constexpr (kind == value_kind::record) {
        made.fields = value_access::fields<T>;
        made.with_default = value_access::with_default<T>;
        if constexpr (requires(const T& def, problem_log& log) { inspect(def, log); }) {
            made.inspect_record = value_access::inspect_record<T>;
        }
    } else if constexpr (is_list<T> || is_optional<T> || is_by_rank<T> || is_reference<T>) {
        made.item = value_access::item<T>;
    } else if constexpr (!std::is_class_v<T> || kind == value_kind::plain ||
                         kind == value_kind::id || kind == value_kind::time ||
                         kind == value_kind::length || kind == value_kind::number) {
        made.number = value_access::number<T>;
    }
    if constexpr (kind == value_kind::keyword) {
        made.words = keywords(type_tag<T>{}).size();
    } else if constexpr (kind == value_kind::reference) {
        made.place = catalogue::place_of<typename T::referent>;
        made.noun = T::referent::noun;
    } else if constexpr (kind == value_kind::table) {
        made.place = catalogue::place_of<typename T::value_type>;
        made.noun = T::value_type::noun;
    } else if constexpr (requires { T::value_type::value_field; }) {
        made.value_rule = T::value_type::value_field;
    }
    return made;
}

template <class T>
constinit const value_type type_table<T>::type = make_value_type<T>();

} // namespace windup::detail
