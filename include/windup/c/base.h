#pragma once

// Handles, ids, units and errors.

#include <windup/c/names.h>

#include <stdbool.h>
#include <stddef.h>

#if defined(__cplusplus)
#define WINDUP_C_LINKAGE extern "C"
#else
#define WINDUP_C_LINKAGE
#endif

#if !defined(WINDUP_C_EXPORTS)
#define WINDUP_C_API WINDUP_C_LINKAGE
#elif defined(_WIN32)
#define WINDUP_C_API WINDUP_C_LINKAGE __declspec(dllexport)
#else
#define WINDUP_C_API WINDUP_C_LINKAGE __attribute__((visibility("default")))
#endif

// A handle is a number that looks like a pointer. One that has been destroyed gives an error.

/// Files that are to become one content.
typedef struct windup_files_tag* windup_files;
/// Validated, read-only definitions.
typedef struct windup_content_tag* windup_content;
/// Actors, NPCs and their fight, or a client's view of a server's.
typedef struct windup_world_tag* windup_world;
/// Which skill each of nine keys uses.
typedef struct windup_hotbar_tag* windup_hotbar;
/// Serves a world to clients that it does not trust. It opens no socket.
typedef struct windup_server_tag* windup_server;
/// Plays on a server, and predicts its own actors. It opens no socket, and reads no clock.
typedef struct windup_client_tag* windup_client;

/// Names one actor, and nobody once that actor has left. 0 names nobody.
typedef struct windup_actor_id {
    uint64_t value;
} windup_actor_id;

/// A skill's `id`. 0 names none.
typedef struct windup_skill_id {
    uint32_t value;
} windup_skill_id;

/// A status's `id`. 0 names none.
typedef struct windup_status_id {
    uint32_t value;
} windup_status_id;

/// An item's `id`. 0 names none.
typedef struct windup_item_id {
    uint32_t value;
} windup_item_id;

/// The `id` of a kind of NPC. 0 names none.
typedef struct windup_npc_id {
    uint32_t value;
} windup_npc_id;

/// Names one connection to a server. None is ever used again.
typedef struct windup_client_id {
    uint32_t value;
} windup_client_id;

/// It is rounded to a microsecond. One that never comes is infinite.
typedef double windup_seconds;
/// It is rounded to a millimetre.
typedef double windup_metres;

/// A place, a direction or a velocity. The ground is x and z, and y is up.
typedef struct windup_vec3 {
    windup_metres x;
    windup_metres y;
    windup_metres z;
} windup_vec3;

/// How a call went. `windup_last_error` gives the cause of any but the first.
typedef int32_t windup_result;
enum {
    WINDUP_OK,
    /// A null pointer, a NaN, a number out of range, or a call that this handle does not take.
    WINDUP_BAD_ARGUMENT,
    /// A handle is null, destroyed or of another kind.
    WINDUP_BAD_HANDLE,
    /// A size is less than that struct's.
    WINDUP_SHORT_BUFFER,
    /// JSON or a save is wrong.
    WINDUP_BAD_DATA,
    /// The content has no such key or id.
    WINDUP_NOT_FOUND,
    /// The rules or the network said no. See `windup_last_refusal` and `windup_last_fault`.
    WINDUP_REFUSED,
    /// The call came from one of that world's own callbacks.
    WINDUP_BUSY,
    /// The call was done, but a callback gave a NaN or a place outside the world.
    WINDUP_BAD_SPACE,
    /// It stopped part way, as for lack of memory. That handle can now only be destroyed.
    WINDUP_FAILED,
};

/// The cause of this thread's latest error, after the name of the call. Never null.
WINDUP_C_API const char* windup_last_error(void);

/// The rules' reason for this thread's latest error, if they had one.
WINDUP_C_API windup_refusal windup_last_refusal(void);

/// The network's reason for this thread's latest error, if it had one.
WINDUP_C_API windup_fault windup_last_fault(void);

/// The library's release, as "0.3.0".
WINDUP_C_API const char* windup_version(void);

/// As logs spell it. "?" for an unknown value.
WINDUP_C_API const char* windup_refusal_name(windup_refusal reason);

/// As logs spell it. "?" for an unknown value.
WINDUP_C_API const char* windup_event_kind_name(windup_event_kind kind);

/// As logs spell it. "?" for an unknown value.
WINDUP_C_API const char* windup_fault_name(windup_fault fault);
