#include "handles.hpp"

#include <mutex>

namespace windup::c {
namespace {

std::mutex slots_lock;
std::uintptr_t handles_made = 0;
/// Slot 0 is never used, so 0 ends the list of free ones.
std::uint16_t slots_used = 0;
std::uint16_t first_free = 0;

} // namespace

output& object::room() {
    for (auto& [owner, kept] : outputs_) {
        if (owner == calling) {
            kept.clear();
            return kept;
        }
    }
    return outputs_.emplace_front(calling, output{}).second;
}

void explain_handle(const void* handle, const std::string_view& kind) {
    const object* found = peek(handle);
    if (found == nullptr || found->kind != &kind) {
        fail(WINDUP_BAD_HANDLE, kind,
             handle == nullptr  ? "is null"
             : found == nullptr ? "has been destroyed"
                                : "is a handle of another kind");
    }
    if (found->state == object::use::busy) {
        fail(WINDUP_BUSY, kind, std::string{"is in the middle of "} + found->calling);
    }
    fail(WINDUP_FAILED, kind,
         std::string{"can only be destroyed, since it failed in "} + found->calling);
}

void* add_object(std::unique_ptr<object> made) {
    const std::lock_guard locked{slots_lock};
    if (first_free == 0 && slots_used == UINT16_MAX) {
        fail(WINDUP_BAD_ARGUMENT, "65,535 handles", "are in use, which is the limit");
    }
    const std::uint16_t index = first_free == 0 ? ++slots_used : first_free;
    handle_slot& slot = handle_slots[index];
    first_free = slot.next_free;
    slot.held = made.release();
    const std::uintptr_t number = ++handles_made << 16U | index;
    slot.handle.store(number, std::memory_order_release);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
    return reinterpret_cast<void*>(number);
}

void remove_object(const void* handle, const std::string_view& kind) {
    std::unique_ptr<object> removed;
    const std::lock_guard locked{slots_lock};
    const object* found = peek(handle);
    if (found == nullptr || found->kind != &kind || found->state == object::use::busy) {
        explain_handle(handle, kind);
    }
    const auto index = static_cast<std::uint16_t>(reinterpret_cast<std::uintptr_t>(handle));
    handle_slot& slot = handle_slots[index];
    slot.handle.store(0, std::memory_order_release);
    removed.reset(slot.held.exchange(nullptr));
    slot.next_free = std::exchange(first_free, index);
}

} // namespace windup::c
