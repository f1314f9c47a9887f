// Marks a definition that is behind the compile boundary. A hot one is also inlined into the rules.
// There is no include guard: a file may define WINDUP_IMPLEMENTATION after a precompiled header.

#undef WINDUP_API
#undef WINDUP_HOT_API

#if !defined(WINDUP_IMPLEMENTATION)
#define WINDUP_API inline
#define WINDUP_HOT_API WINDUP_INLINE
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#define WINDUP_API
#define WINDUP_HOT_API [[gnu::used]] WINDUP_INLINE
#else
#define WINDUP_API
#define WINDUP_HOT_API
#endif
