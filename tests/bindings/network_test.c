// A server and a client, over a link with 200 ms of ping, jitter, 10% loss and some repeats.

#include "stage.h"

#include <math.h>

typedef struct packet {
    double arrives;
    size_t count;
    uint8_t bytes[1200];
} packet;

typedef struct lossy_link {
    packet flying[64];
    size_t count;
} lossy_link;

typedef struct session {
    windup_world world;
    windup_world shown;
    windup_server server;
    windup_client client;
    windup_client_id id;
    lossy_link up;
    lossy_link down;
    uint64_t dice;
    double local;
    int lost;
    int casts;
    int messages;
    int cues[3];
} session;

static uint64_t roll(session* self, uint64_t sides) {
    self->dice = self->dice * 48271 % 2147483647;
    return self->dice % sides;
}

static void transmit(session* self, lossy_link* link, const uint8_t* bytes, size_t count) {
    const uint64_t luck = roll(self, 100);
    self->lost += luck < 10;
    for (int copies = luck < 10 ? 0 : luck < 13 ? 2 : 1; copies != 0; --copies) {
        REQUIRE(link->count < 64 && count <= 1200);
        packet* sent = &link->flying[link->count++];
        sent->arrives = self->local + 0.07 + (double)roll(self, 60) / 1000;
        sent->count = count;
        memcpy(sent->bytes, bytes, count);
    }
}

static bool take_arrival(lossy_link* link, double now, packet* arrived) {
    for (size_t i = 0; i < link->count; ++i) {
        if (link->flying[i].arrives <= now) {
            *arrived = link->flying[i];
            link->flying[i] = link->flying[--link->count];
            return true;
        }
    }
    return false;
}

static void run_server(session* self) {
    packet arrived;
    windup_fault fault = 0;
    while (take_arrival(&self->up, self->local, &arrived)) {
        OK(windup_server_receive(self->server, self->id, arrived.bytes, arrived.count, &fault));
        REQUIRE(fault == WINDUP_FAULT_NONE || fault == WINDUP_FAULT_WRONG_CONTENT);
    }
    bool is_due = false;
    OK(windup_server_is_due(self->server, self->local, &is_due));
    if (!is_due) {
        return;
    }
    const windup_datagram* datagrams = NULL;
    const windup_event* events = NULL;
    const windup_message* messages = NULL;
    size_t count = 0;
    OK(windup_server_step(self->server, &datagrams, sizeof *datagrams, &count));
    for (size_t i = 0; i < count; ++i) {
        REQUIRE(datagrams[i].to.value == self->id.value);
        transmit(self, &self->down, datagrams[i].bytes, datagrams[i].count);
    }
    OK(windup_world_events(self->world, &events, sizeof *events, &count));
    for (size_t i = 0; i < count; ++i) {
        self->casts += events[i].kind == WINDUP_EVENT_CAST_STARTED;
    }
    OK(windup_server_messages(self->server, &messages, sizeof *messages, &count));
    for (size_t i = 0; i < count; ++i) {
        self->messages += messages[i].kind == 7 && messages[i].count == 3 &&
                          memcmp(messages[i].bytes, "a\0b", 3) == 0;
    }
}

static void run_frames(session* self, int frames) {
    for (; frames != 0; --frames) {
        packet arrived;
        windup_fault fault = 0;
        const windup_event* cues = NULL;
        const uint8_t* bytes = NULL;
        size_t count = 0;
        self->local += 1.0 / 60;
        run_server(self);
        while (take_arrival(&self->down, self->local, &arrived)) {
            OK(windup_client_receive(self->client, arrived.bytes, arrived.count, self->local,
                                     &fault));
        }
        OK(windup_client_update(self->client, self->local));
        OK(windup_client_cues(self->client, &cues, sizeof *cues, &count));
        for (size_t i = 0; i < count; ++i) {
            self->cues[cues[i].cue] += cues[i].kind == WINDUP_EVENT_CAST_STARTED;
        }
        OK(windup_client_send(self->client, self->local, &bytes, &count));
        if (count != 0) {
            transmit(self, &self->up, bytes, count);
        }
    }
}

static windup_fault status_of(const session* self) {
    windup_client_state state;
    OK(windup_client_get_state(self->client, &state, sizeof state));
    return state.status;
}

static void start(session* self, windup_content content) {
    windup_server_def served;
    windup_client_def played;
    windup_server second = NULL;
    self->dice = 1;
    self->world = new_world(content);
    self->shown = new_world(content);
    OK(windup_server_def_init(&served, sizeof served));
    OK(windup_client_def_init(&played, sizeof played));
    OK(windup_server_create(self->world, &served, sizeof served, &self->server));
    FAILS(windup_server_create(self->world, &served, sizeof served, &second), WINDUP_BAD_ARGUMENT,
          "has a server");
    FAILS(windup_client_create(self->world, &played, sizeof played, &self->client),
          WINDUP_BAD_ARGUMENT, "a new world");
    OK(windup_client_create(self->shown, &played, sizeof played, &self->client));
    FAILS(windup_server_create(self->shown, &served, sizeof served, &second), WINDUP_BAD_ARGUMENT,
          "a client's");
    FAILS(windup_world_step(self->world, 1), WINDUP_BAD_ARGUMENT, "windup_server_step");
    FAILS(windup_world_step(self->shown, 1), WINDUP_BAD_ARGUMENT, "a client's");
    OK(windup_server_add_client(self->server, &self->id));
}

/// Taps a skill whenever it shows ready, for twenty seconds.
static void no_cast_is_lost(session* self, windup_actor_id hero, windup_actor_id enemy) {
    OK(windup_client_say(self->client, 7, (const uint8_t*)"a\0b", 3));
    for (int frame = 0; frame < 1200; ++frame) {
        if (readiness_of(self->shown, hero, kick).why_not == WINDUP_REFUSAL_NONE) {
            OK(press(self->shown, hero, kick, nothing));
            REQUIRE(view_of(self->shown, hero).casting.value == kick.value);
        }
        run_frames(self, 1);
    }
    run_frames(self, 120);
    REQUIRE(self->lost > 50 && self->casts >= 39 && self->messages == 1);
    REQUIRE(self->cues[WINDUP_CUE_PREDICTED] == self->casts);
    REQUIRE(self->cues[WINDUP_CUE_REPORTED] == 0 && self->cues[WINDUP_CUE_WITHDRAWN] == 0);
    const windup_actor_view dead = view_of(self->shown, enemy);
    REQUIRE(dead.health == 0 && !dead.own && strcmp(dead.label, "goblin") == 0);
}

static void it_knows_only_its_own_numbers(session* self, windup_actor_id hero,
                                          windup_actor_id enemy) {
    const windup_aim at_enemy = {.kind = WINDUP_AIM_ACTOR, .actor = enemy};
    int32_t amount = 0;
    OK(windup_world_give(self->world, at_enemy, "{\"do\": \"apply\", \"status\": \"burning\"}",
                         hero, kick));
    run_frames(self, 60);
    OK(windup_world_resource(self->shown, hero, "mana", &amount));
    REQUIRE(amount == 50);
    FAILS(windup_world_resource(self->shown, enemy, "mana", &amount), WINDUP_REFUSED, "not_yours");
    OK(windup_world_stacks(self->shown, enemy, "burning", &amount));
    REQUIRE(amount == 1);
}

static void a_reload_and_a_despawn(session* self, windup_content content, windup_actor_id enemy) {
    windup_content other = compile_text("{\"format\": 1}", WINDUP_OK);
    OK(windup_world_switch_content(self->world, other));
    run_frames(self, 60);
    REQUIRE(status_of(self) == WINDUP_FAULT_WRONG_CONTENT);
    OK(windup_world_switch_content(self->shown, other));
    OK(windup_world_despawn(self->world, enemy));
    run_frames(self, 120);
    const windup_actor_view* actors = NULL;
    size_t count = 0;
    OK(windup_world_actors(self->shown, &actors, sizeof *actors, &count));
    REQUIRE(status_of(self) == WINDUP_FAULT_NONE && count == 1 && actors->own);
    OK(windup_world_switch_content(self->world, content));
    OK(windup_content_destroy(other));
}

void test_network(windup_content content) {
    static session self;
    start(&self, content);
    const windup_actor_id hero = spawn_at(self.world, 1, 0);
    const windup_actor_id enemy = spawn_at(self.world, 2, 1.5);
    OK(windup_server_control(self.server, self.id, hero));
    OK(windup_server_set_label(self.server, enemy, "goblin"));
    FAILS(press(self.shown, hero, kick, nothing), WINDUP_REFUSED, "not_connected");
    run_frames(&self, 120);
    REQUIRE(status_of(&self) == WINDUP_FAULT_NONE);
    FAILS(press(self.shown, enemy, kick, nothing), WINDUP_REFUSED, "not_yours");
    REQUIRE(windup_last_fault() == WINDUP_FAULT_NOT_YOURS);
    FAILS(windup_world_despawn(self.shown, enemy), WINDUP_BAD_ARGUMENT, "a client's");

    it_knows_only_its_own_numbers(&self, hero, enemy);
    FAILS(windup_client_update(self.client, self.local - 1), WINDUP_BAD_ARGUMENT,
          "no steady clock");
    bool is_due = false;
    FAILS(windup_server_is_due(self.server, self.local - 1, &is_due), WINDUP_BAD_ARGUMENT,
          "no steady clock");

    no_cast_is_lost(&self, hero, enemy);

    const windup_command walk = {.kind = WINDUP_COMMAND_MOVE_TO, .vector = {-3, 0, 1}};
    OK(windup_world_submit(self.shown, hero, &walk, sizeof walk));
    run_frames(&self, 120);
    REQUIRE(view_of(self.world, hero).at.x == -3 &&
            fabs(view_of(self.shown, hero).at.x + 3) < 0.001);

    windup_fault fault = 0;
    windup_client_report report;
    OK(windup_server_receive(self.server, self.id, NULL, 0, &fault));
    OK(windup_server_report(self.server, self.id, &report, sizeof report));
    REQUIRE(fault == WINDUP_FAULT_MALFORMED && report.playing && report.faults == 1);

    a_reload_and_a_despawn(&self, content, enemy);
    FAILS(windup_server_set_label(self.server, enemy, "gone"), WINDUP_REFUSED, "unknown_actor");
    FAILS(windup_server_keep_in_view(self.server, self.id, enemy, true), WINDUP_REFUSED,
          "unknown_actor");
    OK(windup_server_keep_in_view(self.server, self.id, enemy, false));
    OK(press(self.shown, hero, kick, nothing));
    OK(windup_client_destroy(self.client));
    FAILS(press(self.shown, hero, kick, nothing), WINDUP_REFUSED, "not_connected");
    OK(windup_server_destroy(self.server));
    OK(windup_world_step(self.world, 1));
    OK(windup_world_destroy(self.world));
    OK(windup_world_destroy(self.shown));
}
