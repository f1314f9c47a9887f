#pragma once

#include <cstddef>
#include <cstdint>

// Hints to the optimiser. They change no result, and are plain C++ where a compiler lacks them.

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define WINDUP_INLINE [[gnu::always_inline]] inline
#else
#define WINDUP_INLINE inline
#endif

#if defined(__GNUC__)
#define WINDUP_RARE [[gnu::noinline, gnu::cold]]
#define WINDUP_APART [[gnu::noinline]]
#else
#define WINDUP_APART
#define WINDUP_RARE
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

} // namespace windup::detail
