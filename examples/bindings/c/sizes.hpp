#pragma once

// A program passes each struct's size as it was built, and the library touches only that much. So
// a struct can gain fields at its end. It must end without padding, or an earlier program's padding
// would be read as the new field.

#include "errors.hpp"

#include <windup/windup.h>

#include <cstring>

namespace windup::c {

/// A struct's size in its first release. It never changes.
template <class Struct>
constexpr std::size_t first_size = 0;

#define WINDUP_FIRST_ENDED_WITH(type, last)                                                        \
    template <>                                                                                    \
    inline constexpr std::size_t first_size<type> =                                                \
        offsetof(type, last) + sizeof(decltype(type::last));                                       \
    static_assert(first_size<type> % alignof(type) == 0)

WINDUP_FIRST_ENDED_WITH(windup_actor_def, entity);
WINDUP_FIRST_ENDED_WITH(windup_actor_view, scale);
WINDUP_FIRST_ENDED_WITH(windup_brain, home);
WINDUP_FIRST_ENDED_WITH(windup_character, experience_needed);
WINDUP_FIRST_ENDED_WITH(windup_client_def, smoothing);
WINDUP_FIRST_ENDED_WITH(windup_client_report, events_dropped);
WINDUP_FIRST_ENDED_WITH(windup_client_state, time_scale);
WINDUP_FIRST_ENDED_WITH(windup_command, at);
WINDUP_FIRST_ENDED_WITH(windup_datagram, count);
WINDUP_FIRST_ENDED_WITH(windup_event, cue_number);
WINDUP_FIRST_ENDED_WITH(windup_hit, lands_in);
WINDUP_FIRST_ENDED_WITH(windup_info, data);
WINDUP_FIRST_ENDED_WITH(windup_load_def, offline);
WINDUP_FIRST_ENDED_WITH(windup_message, kind);
WINDUP_FIRST_ENDED_WITH(windup_problem, line);
WINDUP_FIRST_ENDED_WITH(windup_readiness, ready_in);
WINDUP_FIRST_ENDED_WITH(windup_server_def, view);
WINDUP_FIRST_ENDED_WITH(windup_skill_info, reach);
WINDUP_FIRST_ENDED_WITH(windup_slot, seconds);
WINDUP_FIRST_ENDED_WITH(windup_space, is_blocked);
WINDUP_FIRST_ENDED_WITH(windup_status_icon, left);
WINDUP_FIRST_ENDED_WITH(windup_status_info, data);
WINDUP_FIRST_ENDED_WITH(windup_thing, angle);
WINDUP_FIRST_ENDED_WITH(windup_tooltip_part, radius);
WINDUP_FIRST_ENDED_WITH(windup_world_def, seed);

#undef WINDUP_FIRST_ENDED_WITH

[[noreturn]] inline void explain_size(std::size_t size, std::size_t least, std::size_t most) {
    const std::string subject = "a size of " + std::to_string(size);
    if (size < least) {
        fail(WINDUP_SHORT_BUFFER, subject, "is less than the struct's " + std::to_string(least));
    }
    fail(WINDUP_BAD_ARGUMENT, subject,
         "is more than the struct's " + std::to_string(most) +
             ", as if the program were built for a later windup");
}

template <class Struct>
void check_size(const void* pointer, std::size_t size) {
    static_assert(first_size<Struct> != 0, "list it above");
    if (pointer == nullptr) {
        fail(WINDUP_BAD_ARGUMENT, "a struct's pointer", "is null");
    }
    if (size < first_size<Struct> || size > sizeof(Struct)) {
        explain_size(size, first_size<Struct>, sizeof(Struct));
    }
}

/// Copies as much as the program has of it. A size that the compiler knows takes no call.
template <class Struct>
void copy_struct(void* into, const Struct& value, std::size_t size) {
    if (size == sizeof(Struct)) {
        std::memcpy(into, &value, sizeof(Struct));
    } else {
        std::memcpy(into, &value, size);
    }
}

/// Fields that the program lacks keep their defaults.
template <class Struct>
Struct read_struct(const Struct* given, std::size_t size, Struct defaults = {}) {
    check_size<Struct>(given, size);
    std::memcpy(&defaults, given, size);
    return defaults;
}

template <class Struct>
void write_struct(Struct* into, std::size_t size, const Struct& value) {
    check_size<Struct>(into, size);
    copy_struct(into, value, size);
}

} // namespace windup::c
