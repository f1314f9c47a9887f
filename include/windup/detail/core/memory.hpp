#pragma once

#include <windup/core/config.hpp>
#include <windup/detail/core/hints.hpp>

#include <cstddef>
#include <vector>

namespace windup::detail {

inline void* allocate_block(std::size_t size, std::size_t alignment) {
    return WINDUP_ALLOCATE(size, alignment);
}

/// The block may be null.
WINDUP_APART inline void free_block(void* block, [[maybe_unused]] std::size_t size,
                                    [[maybe_unused]] std::size_t alignment) {
    if (block != nullptr) {
        WINDUP_FREE(block, size, alignment);
    }
}

/// Gives a standard container the game's memory.
template <class T>
struct game_allocator {
    using value_type = T;

    game_allocator() = default;
    template <class Other>
    game_allocator(game_allocator<Other> /*other*/) {}

    static T* allocate(std::size_t count) {
        return static_cast<T*>(allocate_block(count * sizeof(T), alignof(T)));
    }
    static void deallocate(T* items, std::size_t count) {
        free_block(items, count * sizeof(T), alignof(T));
    }

    friend bool operator==(game_allocator, game_allocator) = default;
};

/// For a part of a world that is not plain data, and so cannot be in a `buffer`.
template <class T>
using game_vector = std::vector<T, game_allocator<T>>;

} // namespace windup::detail
