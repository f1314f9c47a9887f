#pragma once

// Hints to the optimiser. They change no result, and are plain C++ where a compiler lacks them.

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define WINDUP_INLINE [[gnu::always_inline]] inline
#else
#define WINDUP_INLINE inline
#endif

#if defined(__GNUC__)
#define WINDUP_RARE [[gnu::noinline, gnu::cold]]
#else
#define WINDUP_RARE
#endif

namespace windup::detail {

WINDUP_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

} // namespace windup::detail
