#pragma once

// A table for each type that a definition can hold. Validation, hashing, JSON, the schemas and
// saves all read these, so each of those is compiled once, and not once for every type.

#include <windup/detail/content/consistency.hpp>
#include <windup/detail/content/content_fields.hpp>
#include <windup/detail/core/function_ref.hpp>

#include <span>
#include <type_traits>

namespace windup::detail {

enum class value_kind : std::uint8_t {
    // These are read and written as a count.
    boolean,
    keyword,
    id,
    actor,
    whole,
    long_whole,
    unsigned_whole,
    time,
    length,
    decimal,

    colour,
    position,
    direction,
    text,
    reference,
    number,
    effect,
    optional,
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
    /// For a walk that began at something which is not const.
    template <class T>
    [[nodiscard]] T& edit() const {
        return const_cast<T&>(as<T>());
    }

    /// For an optional or a list of any kind.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] any_value operator[](std::size_t index) const;
    /// Replaces its items with that many defaults.
    void refill(std::size_t count) const;

    /// For an item of a map or a table.
    [[nodiscard]] any_value key() const;
    /// For an item of a map.
    [[nodiscard]] any_value value() const;
};

/// The field of another record of the same type that is where `value` is in `record`.
inline any_value same_field_in(any_value other, any_value record, any_value value) {
    const auto offset = static_cast<const char*>(value.at) - static_cast<const char*>(record.at);
    return {value.type, static_cast<const char*>(other.at) + offset};
}

using field_visitor = function_ref<void(const field& rule, any_value value)>;

struct item_range {
    const void* first = nullptr;
    std::size_t count = 0;
};

/// A member is null or empty unless it suits the kind.
struct value_type {
    value_kind kind{};
    std::size_t bytes = 0;
    /// Of an optional or a list, or what a number counts.
    const value_type* item = nullptr;
    /// For a table or a reference: its place in the catalogue, and what its definitions are called.
    std::size_t place = 0;
    std::string_view noun{};
    /// An enum's.
    std::span<const std::string_view> words{};
    item_range (*items)(const void*) = nullptr;
    void (*refill)(void*, std::size_t count) = nullptr;
    /// A map's item has the fields `key` and `value`.
    void (*fields)(const void*, const field_visitor&) = nullptr;
    /// Makes a default record, and visits it as one value.
    void (*with_default)(const field_visitor&) = nullptr;
    /// The checks across a record's fields, if it has any.
    void (*inspect_record)(const void*, problem_log&) = nullptr;
};

/// How many millionths of a file's unit make one microsecond, millimetre, millionth or one.
constexpr std::int64_t unit_of(value_kind kind) {
    return kind == value_kind::time || kind == value_kind::length ? 1'000
           : kind == value_kind::decimal                          ? 1
                                                                  : fixed::scale;
}

/// The largest value of a field, in microseconds, millimetres, millionths or ones.
constexpr std::int64_t number_limit(value_kind kind, const field& rule) {
    const std::int64_t usual = kind == value_kind::time     ? limits::longest_time.us()
                               : kind == value_kind::length ? INT32_MAX
                                                            : limits::amount;
    return (rule.limit == 0 ? usual : rule.limit) *
           (kind == value_kind::decimal ? fixed::scale : 1);
}

/// How many items a list may hold.
constexpr std::size_t list_limit(value_kind kind, const field& rule) {
    return rule.limit != 0           ? as_size(rule.limit)
           : kind == value_kind::map ? limits::map_entries
                                     : SIZE_MAX;
}

// value_access.hpp

std::int64_t count_in(any_value value);
/// A count that does not fit is cut to the type.
void set_count(any_value value, std::int64_t count);
/// Of a text or a reference.
std::string& text_in(any_value value);
/// The field with that name. Its type is null if there is none.
any_value field_named(any_value record, std::string_view name);
/// Of a table's item. It is 0 if that kind has none.
std::uint32_t id_in(any_value def);
/// The rule for the value of a map's item.
field value_rule(any_value entry);

/// Visits a record's fields as hashes and saves have them, where an area's centre is three.
void for_each_stored_field(any_value record, const field_visitor& visit);
/// Visits each number of a record, or of its maps, whose layout is not `formula`. The rule's name
/// is its key in the table beside the fields, such as `cost.mana`. It may be an empty optional.
void for_each_tabled_number(any_value record, const field_visitor& visit);
inline constexpr std::string_view number_table_key = "formulas";

/// What a number counts, or the kind of any other value, which may be optional.
inline value_kind counted_kind(any_value value) {
    const value_type* type =
        value.type->kind == value_kind::optional ? value.type->item : value.type;
    return (type->kind == value_kind::number ? type->item : type)->kind;
}

/// Null for an empty optional.
any_number* number_in(any_value value);

/// Whether the record once had a switch whose key passes the test. Stored files may still have it.
bool is_retired(any_value record, function_ref<bool(std::string_view)> is_its_key);

/// What an effect does.
struct any_action {
    std::string_view keyword{};
    any_value value{};
};

any_action action_of(const effect& item);

template <class T>
struct type_table {
    static const value_type type;
};

template <class T>
inline constexpr const value_type* type_of = &type_table<std::remove_cv_t<T>>::type;

template <class T>
any_value any_of(const T& value) {
    return {type_of<T>, &value};
}

void visit_field(const field_visitor& visit, const field& rule, const value_type* type,
                 const void* at);

template <map_entry Entry>
void describe(type_tag<Entry> type, auto visit) {
    visit(key_field, &Entry::key);
    visit(entry_rule(type), &Entry::value);
}

void describe(type_tag<area_place> /*type*/, auto visit) {
    describe(type_tag<place_def>{}, visit);
}

template <class Def>
WINDUP_RARE void visit_fields(const void* at, const field_visitor& visit) {
    describe(type_tag<Def>{}, [at, &visit](const field& rule, auto member) {
        const auto* value = &(static_cast<const Def*>(at)->*member);
        visit_field(visit, rule, type_of<std::remove_pointer_t<decltype(value)>>, value);
    });
}

template <class Def>
WINDUP_RARE void visit_default(const field_visitor& visit) {
    Def made{};
    visit_field(visit, key_field, type_of<Def>, &made);
}

template <class T>
item_range items_of(const void* at) {
    const T& all = *static_cast<const T*>(at);
    if constexpr (is_optional<T>) {
        return all ? item_range{&*all, 1} : item_range{};
    } else {
        return {all.data(), all.size()};
    }
}

template <class T>
WINDUP_RARE void refill_items(void* at, std::size_t count) {
    static_cast<T*>(at)->~T();
    if constexpr (is_optional<T>) {
        ::new (at) T(count == 0 ? T{} : T{std::in_place});
    } else {
        ::new (at) T(count);
    }
}

template <class T>
inline constexpr value_kind kind_of = std::is_enum_v<T> ? value_kind::keyword : value_kind::record;
// clang-format off
template <> inline constexpr value_kind kind_of<bool> = value_kind::boolean;
template <> inline constexpr value_kind kind_of<actor_id> = value_kind::actor;
template <> inline constexpr value_kind kind_of<std::int32_t> = value_kind::whole;
template <> inline constexpr value_kind kind_of<std::int64_t> = value_kind::long_whole;
template <> inline constexpr value_kind kind_of<std::uint64_t> = value_kind::unsigned_whole;
template <> inline constexpr value_kind kind_of<duration> = value_kind::time;
template <> inline constexpr value_kind kind_of<distance> = value_kind::length;
template <> inline constexpr value_kind kind_of<fixed> = value_kind::decimal;
template <> inline constexpr value_kind kind_of<colour> = value_kind::colour;
template <> inline constexpr value_kind kind_of<position> = value_kind::position;
template <> inline constexpr value_kind kind_of<direction> = value_kind::direction;
template <> inline constexpr value_kind kind_of<std::string> = value_kind::text;
template <> inline constexpr value_kind kind_of<effect> = value_kind::effect;
template <class T> inline constexpr value_kind kind_of<basic_id<T>> = value_kind::id;
template <class T> inline constexpr value_kind kind_of<reference<T>> = value_kind::reference;
template <class T> inline constexpr value_kind kind_of<number<T>> = value_kind::number;
template <class T> inline constexpr value_kind kind_of<std::optional<T>> = value_kind::optional;
// clang-format on
template <class T>
inline constexpr value_kind kind_of<std::vector<T>> = map_entry<T>           ? value_kind::map
                                                      : noun_of<T>().empty() ? value_kind::list
                                                                             : value_kind::table;
template <class T>
inline constexpr value_kind kind_of<def_list<T>> = kind_of<std::vector<T>>;

template <class Enum>
inline constexpr auto keywords_of = keywords(type_tag<Enum>{});

template <class T>
constexpr value_type make_value_type() {
    constexpr value_kind kind = kind_of<T>;
    value_type made{kind, sizeof(T)};
    if constexpr (kind == value_kind::record) {
        made.fields = visit_fields<T>;
        made.with_default = visit_default<T>;
        if constexpr (requires(const T& def, problem_log& log) { inspect(def, log); }) {
            made.inspect_record = [](const void* at, problem_log& log) {
                inspect(*static_cast<const T*>(at), log);
            };
        }
    } else if constexpr (is_list<T> || is_optional<T>) {
        made.item = type_of<typename T::value_type>;
        made.items = items_of<T>;
        made.refill = refill_items<T>;
    } else if constexpr (kind == value_kind::number) {
        made.item = type_of<typename T::value_type>;
    } else if constexpr (kind == value_kind::keyword) {
        static_assert(sizeof(T) == 1);
        made.words = keywords_of<T>;
    } else if constexpr (kind == value_kind::reference) {
        made.place = catalogue_place<typename T::referent>;
        made.noun = T::referent::noun;
    }
    if constexpr (kind == value_kind::table) {
        made.place = catalogue_place<typename T::value_type>;
        made.noun = T::value_type::noun;
    }
    return made;
}

template <class T>
constinit const value_type type_table<T>::type = make_value_type<T>();

} // namespace windup::detail
