#include "objects.hpp"

namespace windup::c {

/// Its state lives in its world, so that destroying either touches nothing of the other.
struct client_object : object {
    static constexpr std::string_view noun = "the client";

    windup_world world;
    local_clock clock;

    explicit client_object(windup_world handle) : object{noun}, world{handle} {}
};

template <>
struct named_by<windup_client> {
    using type = client_object;
};

namespace {

windup_client_def default_client() {
    const client_def usual;
    return {.most_actors = static_cast<std::uint32_t>(usual.most_actors),
            .predicts_movement = usual.predicts_movement,
            .margin = usual.margin.seconds(),
            .delay = usual.delay.seconds(),
            .smoothing = usual.smoothing.seconds()};
}

client_def to_client_def(const windup_client_def& def) {
    return {.margin = to_duration(def.margin, "margin"),
            .delay = to_duration(def.delay, "delay"),
            .smoothing = to_duration(def.smoothing, "smoothing"),
            .most_actors = def.most_actors,
            .predicts_movement = def.predicts_movement};
}

/// Runs `body(client_core, any_world, client_object)`.
template <class Body>
windup_result play(const char* name, windup_client client, Body body) {
    return call(name, client, [&](client_object& self) {
        use(name, self.world, [&](world_object& shown) { body(*shown.client, *shown.sim, self); });
    });
}

} // namespace

using detail::client_core;

WINDUP_C_API windup_result windup_client_def_init(windup_client_def* def, size_t size) {
    return guard(__func__, [&] { write_struct(def, size, default_client()); });
}

WINDUP_C_API windup_result windup_client_create(windup_world world, const windup_client_def* def,
                                                size_t size, windup_client* made) {
    return guard(__func__, [&] {
        windup_client& handle = cleared(made);
        world_object& shown = open(world);
        if (shown.client || peek(shown.server) != nullptr || shown.sim->actor_count() != 0 ||
            shown.sim->now() != instant{}) {
            fail(WINDUP_BAD_ARGUMENT, "a client",
                 "needs a new world: at time 0, with no actor, server or client");
        }
        const client_def settings = to_client_def(read_struct(def, size, default_client()));
        handle = static_cast<windup_client>(add_object(std::make_unique<client_object>(world)));
        shown.client.emplace(*shown.sim, settings);
        shown.client_handle = handle;
    });
}

WINDUP_C_API windup_result windup_client_destroy(windup_client client) {
    return destroy(__func__, client);
}

WINDUP_C_API windup_result windup_client_receive(windup_client client, const uint8_t* bytes,
                                                 size_t count, windup_seconds local,
                                                 windup_fault* fault) {
    return play(__func__, client, [&](client_core& core, any_world& sim, object& /*self*/) {
        windup_fault& found = cleared(fault);
        found = to_c(core.receive(sim, to_span(bytes, count, "bytes"), to_reading(local, "local")));
    });
}

WINDUP_C_API windup_result windup_client_update(windup_client client, windup_seconds local) {
    return play(__func__, client, [&](client_core& core, any_world& sim, client_object& self) {
        core.update(sim, self.clock.advance(local));
    });
}

WINDUP_C_API windup_result windup_client_cues(windup_client client, const windup_event** cues,
                                              size_t size, size_t* count) {
    return play(__func__, client, [&](client_core& core, any_world& /*sim*/, object& self) {
        list_writer list{self.room(), cues, size, count};
        for (const cue& each : core.take_cues()) {
            windup_event made = to_c(each.what);
            made.cue = to_c(each.kind);
            made.cue_number = each.number;
            list.add(made);
        }
    });
}

WINDUP_C_API windup_result windup_client_send(windup_client client, windup_seconds local,
                                              const uint8_t** bytes, size_t* count) {
    return play(__func__, client, [&](client_core& core, any_world& sim, object& self) {
        list_writer list{self.room(), bytes, count};
        list.add_bytes(core.send(sim, to_reading(local, "local")).value_or(windup::bytes{}));
    });
}

WINDUP_C_API windup_result windup_client_say(windup_client client, uint32_t kind,
                                             const uint8_t* bytes, size_t count) {
    return play(__func__, client, [&](client_core& core, any_world& sim, object& /*self*/) {
        expect_done(
            core.submit(sim, message{kind, std::string{as_text(to_span(bytes, count, "bytes"))}}));
    });
}

WINDUP_C_API windup_result windup_client_get_state(windup_client client, windup_client_state* state,
                                                   size_t size) {
    return play(__func__, client, [&](client_core& core, any_world& /*sim*/, object& /*self*/) {
        const client_core::standing now = core.stands();
        write_struct(state, size,
                     {.status = to_c(now.status),
                      .complaint = to_c(now.complaint),
                      .silence = now.silence.seconds(),
                      .now = now.now.seconds(),
                      .view_time = now.view_time.seconds(),
                      .time_scale = now.time_scale.to_double()});
    });
}

WINDUP_C_API windup_result windup_client_owned(windup_client client, const windup_actor_id** actors,
                                               size_t* count) {
    return play(__func__, client, [&](client_core& /*core*/, any_world& sim, object& self) {
        list_writer list{self.room(), actors, count};
        for (const actor_id each : client_core::owned(sim)) {
            list.add({each.value});
        }
    });
}

WINDUP_C_API windup_result windup_client_set_predicting(windup_client client, bool wanted) {
    return play(__func__, client, [&](client_core& core, any_world& /*sim*/, object& /*self*/) {
        core.set_predicting(wanted);
    });
}

} // namespace windup::c
