#pragma once

// Each piece of state lists its stored fields once, in a `stored_fields` overload. The checksum,
// saves, the wire, soundness checks and reloads all walk that list. A member that is left off it is
// derived.

#include <windup/core/hash.hpp>
#include <windup/detail/content/fields.hpp>
#include <windup/detail/core/rate.hpp>
#include <windup/detail/space/ground.hpp>

namespace windup::detail {

/// How one field is stored. A save leaves out a field that has its default value, so neither a
/// released tag nor its default may ever change.
struct stored {
    /// From 1, and unique in its list.
    std::uint32_t tag = 0;
    /// The range of a number: in microseconds for a time, millionths for a `fixed`, millimetres for
    /// a distance, and items for a list.
    std::int64_t low = -INT64_MAX;
    std::int64_t high = INT64_MAX;
    /// For an instant: it is never after the present.
    bool is_past = false;
    /// It is written even at its default, so that a field that often changes keeps its place on the
    /// wire, where only differences are sent.
    bool always_written = false;
    /// Another tag that some released files have for it, or 0.
    std::uint32_t old_tag = 0;
};

constexpr stored always_written(stored rule) {
    rule.always_written = true;
    return rule;
}

constexpr stored stored_rate(std::uint32_t tag, rate lowest) {
    return {tag, per_us(lowest), limits::rate * per_us(rate::normal)};
}

/// Whether a fight could have given that instant, and so whether sums of such times fit.
constexpr bool is_in_range(instant at) {
    return at == never || at == long_ago ||
           magnitude(at.us()) <= 4 * magnitude(limits::world_age.us());
}

/// A field that is an index into the content's table of `Def`. A reload renumbers it.
template <class Def>
struct stored_index : stored {
    /// Otherwise it may be `no_index`. A list loses an entry whose required definition has gone.
    bool required = false;
};

template <class Def>
constexpr stored_index<Def> required_index(std::uint32_t tag) {
    return {{tag}, true};
}

/// Takes the place of a member pointer, for a field that is a base class.
template <class Base>
struct as_base {};

template <class T, class Member>
constexpr auto& field_of(T& value, Member member) {
    return value.*member;
}
template <class T, class Base>
constexpr auto& field_of(T& value, as_base<Base> /*base*/) {
    return static_cast<std::conditional_t<std::is_const_v<T>, const Base, Base>&>(value);
}

template <class T>
concept has_stored_fields = requires {
    stored_fields(type_tag<T>{}, [](auto... /*field*/) {});
};

/// An entry of a list that is kept in order of `key()`.
template <class Entry>
concept keyed_entry = requires(const Entry& entry) {
    entry.key();
};

constexpr void stored_fields(type_tag<offset> /*type*/, auto visit) {
    visit(stored{1, -limits::coordinate_mm, limits::coordinate_mm}, &offset::x);
    visit(stored{2, -limits::coordinate_mm, limits::coordinate_mm}, &offset::z);
}

constexpr void stored_fields(type_tag<velocity> /*type*/, auto visit) {
    visit(stored{1}, &velocity::x_um_per_s);
    visit(stored{2}, &velocity::z_um_per_s);
}

template <class T>
constexpr bool has_unique_tags() {
    bool unique = true;
    stored_fields(type_tag<T>{}, [&](const stored& rule, auto /*member*/) {
        int uses = 0;
        stored_fields(type_tag<T>{}, [&](const stored& other, auto /*member*/) {
            uses += other.tag == rule.tag ? 1 : 0;
        });
        unique = unique && uses == 1 && rule.tag != 0;
    });
    return unique;
}

/// Whether a save may leave a value out. By default, a list or an optional is empty.
template <class T>
bool is_default(const T& value, const T& usual) {
    if constexpr (has_stored_fields<T>) {
        bool same = true;
        stored_fields(type_tag<T>{}, [&](const stored& /*rule*/, auto member) {
            same = same && is_default(field_of(value, member), field_of(usual, member));
        });
        return same;
    } else if constexpr (requires { value.empty(); }) {
        return value.empty();
    } else if constexpr (is_optional<T>) {
        return !value;
    } else if constexpr (requires { value == usual; }) {
        return value == usual;
    } else {
        return false;
    }
}

/// A field at its default adds nothing, so a new field changes no checksum until it is used.
template <class T>
void hash_stored(hasher& sum, const T& value) {
    if constexpr (has_stored_fields<T>) {
        const T usual{};
        stored_fields(type_tag<T>{}, [&](const stored& rule, auto member) {
            if (!is_default(field_of(value, member), field_of(usual, member))) {
                hash_stored(sum.add(rule.tag), field_of(value, member));
            }
        });
        sum.add(0);
    } else if constexpr (requires { stored_hash(type_tag<T>{}, value); }) {
        sum.add(stored_hash(type_tag<T>{}, value));
    } else if constexpr (std::is_same_v<T, std::string>) {
        sum.add(std::string_view{value});
    } else if constexpr (requires { value.begin(); }) {
        sum.add(value.size());
        for (const auto& item : value) {
            hash_stored(sum, item);
        }
    } else if constexpr (is_optional<T>) {
        hash_stored(sum, *value);
    } else {
        sum.add(value);
    }
}

} // namespace windup::detail
