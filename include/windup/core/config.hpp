#pragma once

// What a game can replace. Every file must see the same definitions, so put them in a header and
// name it on the command line: -DWINDUP_CONFIG='"windup_config.h"'.

#if defined(WINDUP_CONFIG)
#include WINDUP_CONFIG
#endif

#include <cassert>
#include <new>

/// Checks that the game has kept a contract. The message is a string literal.
#if !defined(WINDUP_ASSERT)
#define WINDUP_ASSERT(condition, message) assert((condition) && (message))
#endif

#if defined(WINDUP_ALLOCATE) != defined(WINDUP_FREE)
#error "Define both WINDUP_ALLOCATE(bytes, alignment) and WINDUP_FREE(block, bytes, alignment)"
#endif

/// The memory of worlds and of `cooldowns`. It never gives null. Both sizes are `std::size_t`.
#if !defined(WINDUP_ALLOCATE)
#define WINDUP_ALLOCATE(bytes, alignment) ::operator new ((bytes), std::align_val_t{alignment})
#define WINDUP_FREE(block, bytes, alignment)                                                       \
    ::operator delete ((block), std::align_val_t{alignment})
#endif
