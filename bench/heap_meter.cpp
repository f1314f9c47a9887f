// Replaces the global operator new and delete, to count. The array forms call these.

#include "heap_meter.hpp"

#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

namespace {

bench::heap_use use;

/// Sits just before each block.
struct label {
    void* start;
    std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) {
    std::size_t room = size + alignment;
    const label made{std::malloc(sizeof(label) + room), size};
    if (made.start == nullptr) {
        throw std::bad_alloc{};
    }
    void* block = static_cast<label*>(made.start) + 1;
    std::align(alignment, size, block, room);
    std::memcpy(static_cast<char*>(block) - sizeof made, &made, sizeof made);
    ++use.allocations;
    use.live_bytes += size;
    return block;
}

void release(void* block) {
    if (block != nullptr) {
        label found{};
        std::memcpy(&found, static_cast<char*>(block) - sizeof found, sizeof found);
        use.live_bytes -= found.size;
        std::free(found.start);
    }
}

} // namespace

bench::heap_use bench::heap_now() {
    return use;
}

void* operator new(std::size_t size) {
    return allocate(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    try {
        return operator new(size);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}
void operator delete(void* block) noexcept {
    release(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    release(block);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    release(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    release(block);
}
