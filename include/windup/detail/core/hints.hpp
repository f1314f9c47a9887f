#pragma once

#include <cstddef>
#include <cstdint>
#include <windup/detail/core/linkage.hpp>

// Hints to the optimiser. They change no result, and are plain C++ where a compiler lacks them.

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define WINDUP_INLINE [[gnu::always_inline]] inline
#define WINDUP_INLINE_LAMBDA __attribute__((always_inline))
#else
#define WINDUP_INLINE inline
#define WINDUP_INLINE_LAMBDA
#endif

#if defined(__GNUC__)
#define WINDUP_RARE [[gnu::noinline, gnu::cold]]
#define WINDUP_APART [[gnu::noinline]]
#else
#define WINDUP_APART
#define WINDUP_RARE
#endif

// <cmath> is slow to compile.
#if defined(__GNUC__)
#define WINDUP_SQRT __builtin_sqrt
#else
#include <cmath>
#define WINDUP_SQRT std::sqrt
#endif

// Before version 17, clang crashes on some consteval calls.
#if defined(__clang__) && __clang_major__ < 17
#define WINDUP_LITERAL constexpr
#else
#define WINDUP_LITERAL consteval
#endif

namespace windup::detail {

/// Asks for `array[index]`, which need not exist.
template <class T>
WINDUP_INLINE void prefetch([[maybe_unused]] const T* array,
                            [[maybe_unused]] std::size_t index = 0) {
#if defined(__GNUC__)
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(array) + index * sizeof(T);
    __builtin_prefetch(reinterpret_cast<const void*>(address)); // NOLINT(performance-no-int-to-ptr)
#endif
}

/// The same for each of the item's cache lines.
template <class T, std::size_t Offset = 0>
WINDUP_INLINE void prefetch_whole(const T* array, std::size_t index = 0) {
    constexpr std::size_t line = 64;
    prefetch(reinterpret_cast<const char*>(array), index * sizeof(T) + Offset);
    if constexpr (Offset + line < sizeof(T)) {
        prefetch_whole<T, Offset + line>(array, index);
    }
}

} // namespace windup::detail
