// Gives GDScript each call of the C API, as a static method of WindupNative. The add-on's scripts
// put the types on them.

#include "space.hpp"

namespace windup::godot {
namespace {

void print_error(const char* text, const char* file = "windup", std::int32_t line = 0) {
    WINDUP_GODOT(PrintError, print_error)(text, "", file, line, 1);
}

/// Prints an error, unless it is one that ordinary play has.
windup_result noted(windup_result result, windup_result ordinary) {
    if (result != WINDUP_OK && result != ordinary) {
        print_error(windup_last_error());
    }
    return result;
}

class arguments {
public:
    bool is_valid = true;

    arguments(const char* method, const GDExtensionConstVariantPtr* given)
        : method_{method}, given_{given} {}

    template <class T>
    T take(std::size_t index) {
        T value = values_.read<T>(variant::copy_of(given_[index]));
        if (is_valid && values_.expected != nullptr) {
            is_valid = false;
            print_error(
                ("windup_" + std::string{method_} + ": expected " + values_.expected).c_str());
        }
        return value;
    }

private:
    const char* method_;
    const GDExtensionConstVariantPtr* given_;
    reader values_;
};

struct method {
    const char* name;
    int count;
    variant (*run)(arguments&);
};

} // namespace

#include "calls.inc"

namespace {

constexpr std::array other_methods{
    method{"last_error", 0, [](arguments& /*now*/) { return to_variant(windup_last_error()); }},
    // So that the editor's output has a content file's own name and line.
    method{"print_error_at", 3, [](arguments& now) {
               print_error(now.take<const char*>(0), now.take<const char*>(1),
                           now.take<std::int32_t>(2));
               return variant{};
           }}};

GDExtensionClassLibraryPtr library = nullptr;

void run_method(void* listed, void* /*instance*/, const GDExtensionConstVariantPtr* given,
                GDExtensionInt count, void* result, GDExtensionCallError* error) {
    const method& called = *static_cast<const method*>(listed);
    if (count != called.count) {
        *error = {count < called.count ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                       : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, called.count};
        return;
    }
    arguments now{called.name, given};
    WINDUP_GODOT(VariantNewCopy, variant_new_copy)(result, called.run(now).get());
}

void add_methods(string_name& owner, std::span<const method> methods) {
    constexpr std::uint32_t nil_is_variant = 1U << 17U;
    string_name none{""};
    void* no_hint = nullptr; // An empty String.
    GDExtensionPropertyInfo anything{
        GDEXTENSION_VARIANT_TYPE_NIL, none.get(), none.get(), 0, &no_hint, nil_is_variant};
    for (const method& each : methods) {
        string_name name{each.name};
        GDExtensionClassMethodInfo info{};
        info.name = name.get();
        info.method_userdata = const_cast<method*>(&each);
        info.call_func = run_method;
        info.method_flags = GDEXTENSION_METHOD_FLAG_STATIC | GDEXTENSION_METHOD_FLAG_VARARG;
        info.has_return_value = 1;
        info.return_value_info = &anything;
        WINDUP_GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)
        (library, owner.get(), &info);
    }
}

void start(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        string_name name{"WindupNative"};
        GDExtensionClassCreationInfo4 info{};
        info.is_abstract = 1;
        info.is_exposed = 1;
        WINDUP_GODOT(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)
        (library, name.get(), string_name{"Object"}.get(), &info);
        add_methods(name, api_methods);
        add_methods(name, other_methods);
    }
}

void stop(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        WINDUP_GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)
        (library, string_name{"WindupNative"}.get());
    }
}

} // namespace
} // namespace windup::godot

#if defined(_WIN32)
#define WINDUP_GODOT_ENTRY __declspec(dllexport)
#else
#define WINDUP_GODOT_ENTRY __attribute__((visibility("default")))
#endif

extern "C" WINDUP_GODOT_ENTRY GDExtensionBool
windup_godot_start(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr loaded,
                   GDExtensionInitialization* setup) {
    windup::godot::find_function = find;
    windup::godot::library = loaded;
    *setup = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, windup::godot::start, windup::godot::stop};
    return 1;
}
