#pragma once

// Between Variants and the C API's values. A handle or an id is an int, and a struct is an Array of
// its fields. An aim is null, an actor's id, a Vector3 for a point or a Vector2 for a direction.

#include "variant.hpp"

#include <windup/windup.h>

#include <algorithm>
#include <forward_list>
#include <span>
#include <vector>

namespace windup::godot {

/// Specialised for each struct, with `fields(value, visit)`.
template <class Struct>
struct record;

template <class T>
concept is_id = requires(T id) {
    id.value;
};

template <class T>
variant to_variant(const T& value);

inline variant sized(GDExtensionVariantType type, std::size_t size) {
    variant made = variant::construct(type);
    made.call("resize", {to_variant(size).get()});
    return made;
}

template <class Item>
variant list_variant(std::span<const Item> items) {
    constexpr bool is_bytes = std::is_same_v<Item, std::uint8_t>;
    variant made = sized(is_bytes      ? GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY
                         : is_id<Item> ? GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY
                                       : GDEXTENSION_VARIANT_TYPE_ARRAY,
                         items.size());
    if constexpr (is_bytes) {
        std::copy(items.begin(), items.end(), items.empty() ? nullptr : made.bytes());
    } else {
        for (std::size_t i = 0; i < items.size(); ++i) {
            made.set(i, to_variant(items[i]));
        }
    }
    return made;
}

inline variant text_variant(const char* letters) {
    void* text = nullptr;
    WINDUP_GODOT(StringNewWithUtf8Chars, string_new_with_utf8_chars)
    (&text, letters == nullptr ? "" : letters);
    variant made = variant::wrap(GDEXTENSION_VARIANT_TYPE_STRING, &text);
    destroy_value(GDEXTENSION_VARIANT_TYPE_STRING, &text);
    return made;
}

template <class T>
variant to_variant(const T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, double>) {
        T copy = value;
        return variant::wrap(std::is_same_v<T, bool> ? GDEXTENSION_VARIANT_TYPE_BOOL
                                                     : GDEXTENSION_VARIANT_TYPE_FLOAT,
                             &copy);
    } else if constexpr (std::is_integral_v<T>) {
        auto whole = static_cast<std::int64_t>(value);
        return variant::wrap(GDEXTENSION_VARIANT_TYPE_INT, &whole);
    } else if constexpr (std::is_same_v<T, const char*>) {
        return text_variant(value);
    } else if constexpr (std::is_pointer_v<T>) {
        return to_variant(reinterpret_cast<std::uintptr_t>(value));
    } else if constexpr (is_id<T>) {
        return to_variant(value.value);
    } else if constexpr (std::is_same_v<T, windup_vec3>) {
        return variant::construct(
            GDEXTENSION_VARIANT_TYPE_VECTOR3,
            {to_variant(value.x).get(), to_variant(value.y).get(), to_variant(value.z).get()});
    } else if constexpr (requires { value.subspan(0); }) {
        return list_variant(value);
    } else {
        variant made;
        record<T>::fields(value, [&](const auto&... fields) {
            made = sized(GDEXTENSION_VARIANT_TYPE_ARRAY, sizeof...(fields));
            std::size_t index = 0;
            (made.set(index++, to_variant(fields)), ...);
        });
        return made;
    }
}

inline std::size_t size_of(variant& list) {
    return static_cast<std::size_t>(
        list.call("size").as<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT));
}

/// Reads C values, and keeps their text for as long as it lasts.
class reader {
public:
    /// What it last expected and did not find, or null.
    const char* expected = nullptr;

    template <class T>
    T read(variant given) {
        T value{};
        read_into(given, value);
        return value;
    }

private:
    bool check(bool holds, const char* what) {
        expected = holds ? expected : what;
        return holds;
    }

    static void read_into(variant& given, bool& value) {
        value = given.as<bool>(GDEXTENSION_VARIANT_TYPE_BOOL);
    }

    void read_into(variant& given, double& value) {
        check(given.type() == GDEXTENSION_VARIANT_TYPE_FLOAT ||
                  given.type() == GDEXTENSION_VARIANT_TYPE_INT,
              "a number");
        value = given.as<double>(GDEXTENSION_VARIANT_TYPE_FLOAT);
    }

    void read_into(variant& given, const char*& value) {
        value = texts_.emplace_front(given.as_text()).c_str();
    }

    void read_into(variant& given, windup_vec3& value) {
        if (check(given.type() == GDEXTENSION_VARIANT_TYPE_VECTOR3, "a Vector3")) {
            value = {read<double>(given.at(0)), read<double>(given.at(1)),
                     read<double>(given.at(2))};
        }
    }

    void read_into(variant& given, windup_aim& value) {
        if (given.type() == GDEXTENSION_VARIANT_TYPE_INT) {
            value.kind = WINDUP_AIM_ACTOR;
            read_into(given, value.actor);
        } else if (given.type() == GDEXTENSION_VARIANT_TYPE_VECTOR3) {
            value.kind = WINDUP_AIM_POINT;
            read_into(given, value.vector);
        } else if (given.type() == GDEXTENSION_VARIANT_TYPE_VECTOR2) {
            value.kind = WINDUP_AIM_DIRECTION;
            value.vector = {read<double>(given.at(0)), 0, read<double>(given.at(1))};
        } else {
            check(given.type() == GDEXTENSION_VARIANT_TYPE_NIL,
                  "a target: null, an actor, a Vector3 or a Vector2");
        }
    }

    static void read_into(variant& given, windup_space& value);

    void read_into(variant& given, std::vector<std::uint8_t>& value) {
        if (check(given.type() == GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
                  "a PackedByteArray")) {
            value.resize(size_of(given));
            std::copy_n(value.empty() ? nullptr : given.bytes(), value.size(), value.begin());
        }
    }

    template <class Item>
    void read_into(variant& given, std::vector<Item>& value) {
        value.resize(size_of(given));
        for (std::size_t i = 0; i < value.size(); ++i) {
            value[i] = read<Item>(given.at(i));
        }
    }

    template <class T>
    void read_into(variant& given, T& value) {
        if constexpr (std::is_integral_v<T>) {
            const auto whole = given.as<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT);
            value = static_cast<T>(whole);
            check(given.type() == GDEXTENSION_VARIANT_TYPE_INT &&
                      static_cast<std::int64_t>(value) == whole,
                  "an int that is in range");
        } else if constexpr (std::is_pointer_v<T>) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is never followed.
            value = reinterpret_cast<T>(given.as<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT));
        } else if constexpr (is_id<T>) {
            read_into(given, value.value);
        } else {
            record<T>::fields(value, [&](auto&... fields) {
                std::size_t index = 0;
                ((fields = read<std::remove_reference_t<decltype(fields)>>(given.at(index++))),
                 ...);
            });
        }
    }

    std::forward_list<std::string> texts_;
};

} // namespace windup::godot
