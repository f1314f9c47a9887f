#pragma once

// What an engine gives windup in place of its defaults.

#include <cstddef>

namespace engine {

void* allocate(std::size_t size, std::size_t alignment);
void release(void* block, std::size_t size);
[[noreturn]] void fail(const char* message);

} // namespace engine

#if !defined(WINDUP_ALLOCATE)
#define WINDUP_ALLOCATE(size, alignment) engine::allocate(size, alignment)
#define WINDUP_FREE(block, size, alignment) engine::release(block, size)
#define WINDUP_ASSERT(condition, message) ((condition) ? void() : engine::fail(message))
#endif
