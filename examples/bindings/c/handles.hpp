#pragma once

// A handle is a slot's index under a number that counts up, so a stale one matches nothing.

#include "errors.hpp"
#include "outputs.hpp"

#include <array>
#include <atomic>
#include <forward_list>
#include <memory>

namespace windup::c {

/// What a handle names.
class object {
public:
    enum class use : std::uint8_t { idle, busy, broken };

    /// What messages call it. Its address tells the kinds apart.
    const std::string_view* const kind;
    use state = use::idle;
    /// The name of the call that it is in.
    const char* calling = nullptr;

    explicit object(const std::string_view& noun) : kind{&noun} {}
    object(const object&) = delete;
    object& operator=(const object&) = delete;
    virtual ~object() = default;

    /// Emptied room for what the present call gives back. Each call has its own, so that a game can
    /// make others while it walks a list.
    output& room();

private:
    std::forward_list<std::pair<const char*, output>> outputs_;
};

/// Specialised with the `type` that each kind of handle names.
template <class Handle>
struct named_by;

template <class Handle>
using object_for = typename named_by<Handle>::type;

struct handle_slot {
    std::atomic<std::uintptr_t> handle;
    std::atomic<object*> held;
    std::uint16_t next_free;
};

inline std::array<handle_slot, UINT16_MAX + 1> handle_slots;

/// Null if it is stale.
inline object* peek(const void* handle) {
    const auto number = reinterpret_cast<std::uintptr_t>(handle);
    const handle_slot& slot = handle_slots[static_cast<std::uint16_t>(number)];
    return number != 0 && slot.handle.load(std::memory_order_acquire) == number ? slot.held.load()
                                                                                : nullptr;
}

[[noreturn]] void explain_handle(const void* handle, const std::string_view& kind);
void* add_object(std::unique_ptr<object> made);
void remove_object(const void* handle, const std::string_view& kind);

/// Fails unless it is live and idle.
template <class Handle>
object_for<Handle>& open(Handle handle) {
    object* found = peek(handle);
    if (found == nullptr || found->kind != &object_for<Handle>::noun ||
        found->state != object::use::idle) {
        explain_handle(handle, object_for<Handle>::noun);
    }
    return static_cast<object_for<Handle>&>(*found);
}

/// Runs `body(object)`, and keeps other calls out meanwhile.
template <class Handle, class Body>
void use(const char* name, Handle handle, Body body) {
    object_for<Handle>& self = open(handle);
    self.state = object::use::busy;
    self.calling = name;
    try {
        body(self);
        if constexpr (requires { self.finish_call(); }) {
            self.finish_call();
        }
    } catch (const error&) {
        self.state = object::use::idle;
        throw;
    } catch (...) {
        self.state = object::use::broken;
        throw;
    }
    self.state = object::use::idle;
}

/// The whole of a C function on that handle.
template <class Handle, class Body>
windup_result call(const char* name, Handle handle, Body body) noexcept {
    return guard(name, [&] { use(name, handle, body); });
}

/// `make()` gives the object. The handle is null unless it succeeds.
template <class Handle, class Make>
windup_result create(const char* name, Handle* made, Make make) noexcept {
    return guard(name, [&] {
        Handle& handle = cleared(made);
        handle = static_cast<Handle>(add_object(make()));
    });
}

template <class Handle>
windup_result destroy(const char* name, Handle handle) noexcept {
    return guard(name, [&] { remove_object(handle, object_for<Handle>::noun); });
}

} // namespace windup::c
