#pragma once

// Godot's Variant, through its C interface alone. Nothing here knows the layout of a Godot type.

#include <gdextension_interface.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>

namespace windup::godot {

inline GDExtensionInterfaceGetProcAddress find_function = nullptr;

/// One of the interface's functions, which is looked up once.
#define WINDUP_GODOT(Type, name)                                                                   \
    ([] {                                                                                          \
        static const auto found =                                                                  \
            reinterpret_cast<GDExtensionInterface##Type>(windup::godot::find_function(#name));     \
        return found;                                                                              \
    }())

inline void destroy_value(GDExtensionVariantType type, void* value) {
    WINDUP_GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(type)(value);
}

/// A StringName.
class string_name {
public:
    explicit string_name(const char* text) {
        WINDUP_GODOT(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)
        (&data_, text, 0);
    }
    string_name(const string_name&) = delete;
    string_name& operator=(const string_name&) = delete;
    ~string_name() { destroy_value(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &data_); }

    void* get() { return &data_; }

private:
    void* data_ = nullptr;
};

class variant {
public:
    /// Nil.
    variant() = default;
    variant(variant&& other) noexcept : data_{std::exchange(other.data_, {})} {}
    variant& operator=(variant&& other) noexcept {
        data_.swap(other.data_);
        return *this;
    }
    ~variant() { WINDUP_GODOT(VariantDestroy, variant_destroy)(get()); }

    static variant copy_of(const void* other) {
        variant made;
        WINDUP_GODOT(VariantNewCopy, variant_new_copy)(made.get(), other);
        return made;
    }

    /// From a value that has that type's own layout.
    static variant wrap(GDExtensionVariantType type, void* value) {
        variant made;
        WINDUP_GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)
        (type)(made.get(), value);
        return made;
    }

    static variant construct(GDExtensionVariantType type,
                             std::initializer_list<const void*> arguments = {}) {
        variant made;
        GDExtensionCallError error{};
        WINDUP_GODOT(VariantConstruct, variant_construct)
        (type, made.get(), arguments.begin(), static_cast<std::int32_t>(arguments.size()), &error);
        return made;
    }

    void* get() { return data_.data(); }
    [[nodiscard]] const void* get() const { return data_.data(); }
    [[nodiscard]] GDExtensionVariantType type() const {
        return WINDUP_GODOT(VariantGetType, variant_get_type)(get());
    }

    /// Converted as Godot would, such as from an int to a float.
    template <class T>
    T as(GDExtensionVariantType wanted) {
        T value{};
        WINDUP_GODOT(GetVariantToTypeConstructor, get_variant_to_type_constructor)
        (wanted)(&value, get());
        return value;
    }

    std::string as_text() {
        void* text = as<void*>(GDEXTENSION_VARIANT_TYPE_STRING);
        const auto to_utf8 = WINDUP_GODOT(StringToUtf8Chars, string_to_utf8_chars);
        std::string made(static_cast<std::size_t>(to_utf8(&text, nullptr, 0)), '\0');
        to_utf8(&text, made.data(), static_cast<GDExtensionInt>(made.size()));
        destroy_value(GDEXTENSION_VARIANT_TYPE_STRING, &text);
        return made;
    }

    /// Of a PackedByteArray that is not empty.
    std::uint8_t* bytes() {
        void* array = WINDUP_GODOT(GetVariantGetInternalPtrFunc,
                                   variant_get_ptr_internal_getter)(type())(get());
        return WINDUP_GODOT(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)(array,
                                                                                            0);
    }

    /// Nil if there is no such item.
    [[nodiscard]] variant at(std::size_t index) const {
        variant item;
        GDExtensionBool is_valid = 0;
        GDExtensionBool is_past_the_end = 0;
        WINDUP_GODOT(VariantGetIndexed, variant_get_indexed)
        (get(), static_cast<GDExtensionInt>(index), item.get(), &is_valid, &is_past_the_end);
        return item;
    }

    void set(std::size_t index, const variant& item) {
        GDExtensionBool is_valid = 0;
        GDExtensionBool is_past_the_end = 0;
        WINDUP_GODOT(VariantSetIndexed, variant_set_indexed)
        (get(), static_cast<GDExtensionInt>(index), item.get(), &is_valid, &is_past_the_end);
    }

    /// Nil if it fails.
    variant call(const char* method, std::initializer_list<const void*> arguments = {}) {
        variant result;
        GDExtensionCallError error{};
        WINDUP_GODOT(VariantCall, variant_call)
        (get(), string_name{method}.get(), arguments.begin(),
         static_cast<GDExtensionInt>(arguments.size()), result.get(), &error);
        return result;
    }

    [[nodiscard]] bool has_method(const char* method) const {
        return WINDUP_GODOT(VariantHasMethod, variant_has_method)(get(),
                                                                  string_name{method}.get()) != 0;
    }

private:
    /// As large as one of a build of Godot with doubles. Zeros are nil.
    std::array<std::uint64_t, 5> data_{};
};

} // namespace windup::godot
