#pragma once

// Whether state that was read from bytes is state that the rules can run. A checksum does not show
// that of bytes that someone has made up.

#include <windup/detail/actor/detached_actor.hpp>

namespace windup::detail {

template <class Items, class Key>
bool ascends(const Items& items, Key key_of) {
    for (std::size_t i = 1; i < items.size(); ++i) {
        if (!(key_of(items[i - 1]) < key_of(items[i]))) {
            return false;
        }
    }
    return true;
}

/// What a stored field's range is about. It is `otherwise` for a value that has none.
template <class T>
std::int64_t measure_of(const T& value, std::int64_t otherwise) {
    if constexpr (std::is_enum_v<T> ||
                  (std::is_integral_v<T> && !std::is_same_v<T, std::uint64_t>)) {
        return static_cast<std::int64_t>(value);
    } else if constexpr (requires { value.us(); }) {
        return value.us();
    } else if constexpr (std::is_same_v<T, fixed>) {
        return value.millionths();
    } else if constexpr (std::is_same_v<T, distance>) {
        return value.mm();
    } else if constexpr (requires { value.begin(); }) {
        return static_cast<std::int64_t>(value.size());
    } else {
        return otherwise;
    }
}

/// Walks stored fields. It checks their ranges and indices, the order of keyed lists, and any
/// `is_sound(now)` member. `table_size(type_tag<Def>)` gives the size of one of the content's
/// tables.
template <class TableSize>
struct soundness {
    instant now;
    TableSize table_size;

    template <class T>
    [[nodiscard]] bool of(const T& value) const {
        bool sound = true;
        if constexpr (has_stored_fields<T>) {
            stored_fields(type_tag<T>{}, [&](const auto& rule, auto member) {
                sound = sound && this->obeys(rule, field_of(value, member)) &&
                        this->of(field_of(value, member));
            });
        }
        if constexpr (requires { value.is_sound(now); }) {
            sound = sound && value.is_sound(now);
        }
        if constexpr (std::is_same_v<T, detached_actor>) {
            sound = sound && value.resources.size() == table_size(type_tag<resource_def>{});
        }
        return sound;
    }

    template <class Item, class Allocator>
    [[nodiscard]] bool of(const std::vector<Item, Allocator>& items) const {
        if constexpr (keyed_entry<Item>) {
            if (!ascends(items, [](const Item& each) { return each.key(); })) {
                return false;
            }
        }
        return !any_is(items, [this](const Item& each) { return !this->of(each); });
    }

    template <class Def>
    [[nodiscard]] bool obeys(const stored_index<Def>& rule, std::uint32_t index) const {
        return index == no_index ? !rule.required : index < table_size(type_tag<Def>{});
    }

    template <class T>
    [[nodiscard]] bool obeys(const stored& rule, const T& value) const {
        const std::int64_t measure = measure_of(value, rule.low);
        return measure >= rule.low && measure <= rule.high &&
               (!rule.is_past || measure <= now.us());
    }
};

template <class T, class TableSize>
bool is_sound(const T& value, instant now, TableSize table_size) {
    return soundness<TableSize>{now, table_size}.of(value);
}

} // namespace windup::detail
