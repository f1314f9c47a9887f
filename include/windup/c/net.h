#pragma once

// The server and the predicting client. The game carries their datagrams, which may be lost,
// repeated or reordered. `local` is the time since any fixed moment, by a steady clock.

#include <windup/c/command.h>

/// A server's settings, which docs/networking.md explains. A number past its range is cut to it.
typedef struct windup_server_def {
    int32_t bytes_per_s;
    int32_t datagrams_per_s;
    int32_t commands_per_s;
    bool sends_movement;
    windup_seconds tick;
    windup_seconds allowance;
    windup_seconds regained_per_s;
    windup_seconds most_lag;
    windup_metres view;
} windup_server_def;

/// A client's settings, which docs/networking.md explains. A number past its range is cut to it.
typedef struct windup_client_def {
    uint32_t most_actors;
    bool predicts_movement;
    windup_seconds margin;
    windup_seconds delay;
    windup_seconds smoothing;
} windup_client_def;

/// Bytes for the game to send to a client.
typedef struct windup_datagram {
    windup_client_id to;
    const uint8_t* bytes;
    size_t count;
} windup_datagram;

/// A command of the game's own, such as a line of chat. Its bytes may be anything.
typedef struct windup_message {
    const uint8_t* bytes;
    size_t count;
    windup_client_id sender;
    uint32_t kind;
} windup_message;

/// How one client is doing, as its server sees it. Its times are the world's.
typedef struct windup_client_report {
    /// Whether it has the server's protocol and content, and so is being sent the fight.
    bool playing;
    /// The latest thing that it did wrong, and how many there have been.
    windup_fault fault;
    uint64_t faults;
    windup_seconds last_heard;
    uint64_t bytes_sent;
    uint64_t events_dropped;
} windup_client_report;

/// Where a client stands with its server.
typedef struct windup_client_state {
    /// `none` while it is playing, or else why it is not.
    windup_fault status;
    /// What the server says that it has done wrong in the last second.
    windup_fault complaint;
    windup_seconds silence;
    /// The server's time at which its own actors are shown, and that at which the others are.
    windup_seconds now;
    windup_seconds view_time;
    double time_scale;
} windup_client_state;

/// Fills in the defaults.
WINDUP_C_API windup_result windup_server_def_init(windup_server_def* def, size_t size);

/// Fills in the defaults.
WINDUP_C_API windup_result windup_client_def_init(windup_client_def* def, size_t size);

/// Serves a world, which can have one server at a time.
WINDUP_C_API windup_result windup_server_create(windup_world world, const windup_server_def* def,
                                                size_t size, windup_server* made);

/// The world and its actors stay.
WINDUP_C_API windup_result windup_server_destroy(windup_server server);

/// It is sent nothing until it has spoken, and sees nothing until it controls an actor.
WINDUP_C_API windup_result windup_server_add_client(windup_server server, windup_client_id* made);

/// Lets go of its actors, which stay in the world.
WINDUP_C_API windup_result windup_server_remove_client(windup_server server,
                                                       windup_client_id client);

/// Lets the client command an actor, which needs a skill book. It sees through its first.
WINDUP_C_API windup_result windup_server_control(windup_server server, windup_client_id client,
                                                 windup_actor_id actor);

/// The actors that it controls now. An id that the game has kept may name another after a load.
WINDUP_C_API windup_result windup_server_owned(windup_server server, windup_client_id client,
                                               const windup_actor_id** actors, size_t* count);

/// Takes an actor from its client.
WINDUP_C_API windup_result windup_server_let_go(windup_server server, windup_actor_id actor);

/// Shows the client that actor at any distance, as for a party.
WINDUP_C_API windup_result windup_server_keep_in_view(windup_server server, windup_client_id client,
                                                      windup_actor_id actor, bool wanted);

/// Shows clients up to 64 bytes with an actor, such as its name or its model.
WINDUP_C_API windup_result windup_server_set_label(windup_server server, windup_actor_id actor,
                                                   const char* label);

/// How fast the world runs, from 0 for a pause to 1. Any other is cut to that.
WINDUP_C_API windup_result windup_server_set_time_scale(windup_server server, double scale);

/// Time-outs and kicks are the game's decision.
WINDUP_C_API windup_result windup_server_report(windup_server server, windup_client_id client,
                                                windup_client_report* report, size_t size);

/// Bad bytes are no error. They change nothing, and give a fault.
WINDUP_C_API windup_result windup_server_receive(windup_server server, windup_client_id sender,
                                                 const uint8_t* bytes, size_t count,
                                                 windup_fault* fault);

/// Whether it is time for a step, which then counts as taken. The first call starts the count.
WINDUP_C_API windup_result windup_server_is_due(windup_server server, windup_seconds local,
                                                bool* due);

/// Runs the clients' commands in one tick, and gives what to send. The world has its events.
WINDUP_C_API windup_result windup_server_step(windup_server server,
                                              const windup_datagram** datagrams, size_t size,
                                              size_t* count);

/// The game's own commands that fell in the last step.
WINDUP_C_API windup_result windup_server_messages(windup_server server,
                                                  const windup_message** messages, size_t size,
                                                  size_t* count);

/// Makes a new world, at time 0, into a client's view, for good. Draw from that world, and submit
/// commands to it. Its content and its terrain or space must be as the server's.
WINDUP_C_API windup_result windup_client_create(windup_world world, const windup_client_def* def,
                                                size_t size, windup_client* made);

/// Its world stands still from then on, and refuses commands.
WINDUP_C_API windup_result windup_client_destroy(windup_client client);

/// Bad bytes are no error. They change nothing, and give a fault.
WINDUP_C_API windup_result windup_client_receive(windup_client client, const uint8_t* bytes,
                                                 size_t count, windup_seconds local,
                                                 windup_fault* fault);

/// Moves the clocks on, corrects by the newest state, and predicts. Call it once a frame.
WINDUP_C_API windup_result windup_client_update(windup_client client, windup_seconds local);

/// What to show since the last call, in order. Each event is given once.
WINDUP_C_API windup_result windup_client_cues(windup_client client, const windup_event** cues,
                                              size_t size, size_t* count);

/// The datagram to send. It has no bytes unless it is time for one.
WINDUP_C_API windup_result windup_client_send(windup_client client, windup_seconds local,
                                              const uint8_t** bytes, size_t* count);

/// Sends a command of the game's own, of up to 512 bytes. It arrives once, and in order.
WINDUP_C_API windup_result windup_client_say(windup_client client, uint32_t kind,
                                             const uint8_t* bytes, size_t count);

/// Whether it is playing, and its clocks.
WINDUP_C_API windup_result windup_client_get_state(windup_client client, windup_client_state* state,
                                                   size_t size);

/// The actors that it controls.
WINDUP_C_API windup_result windup_client_owned(windup_client client, const windup_actor_id** actors,
                                               size_t* count);

/// With it off, its own actors are shown as the server last had them.
WINDUP_C_API windup_result windup_client_set_predicting(windup_client client, bool wanted);
