#pragma once

// Marks a definition that WINDUP_COMPILED leaves to one file. A hot one is also inlined into the
// rest of that file.

#if defined(WINDUP_IMPLEMENTATION) && !defined(WINDUP_COMPILED)
#define WINDUP_COMPILED
#endif

#if !defined(WINDUP_COMPILED)
#define WINDUP_API inline
#define WINDUP_HOT_API WINDUP_INLINE
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#define WINDUP_API
#define WINDUP_HOT_API [[gnu::used]] WINDUP_INLINE
#else
#define WINDUP_API
#define WINDUP_HOT_API
#endif
