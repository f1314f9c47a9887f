#include "objects.hpp"

#include <windup/net/pacer.hpp>
#include <windup/net/server.hpp>

namespace windup::c {

struct server_object : object {
    static constexpr std::string_view noun = "the server";

    windup_world world;
    /// So that the server never outlasts what it points at.
    std::shared_ptr<any_world> served;
    basic_net_server<any_world> server;
    local_clock clock;
    std::optional<pacer> pace;

    server_object(windup_world handle, const world_object& owner, const server_def& def)
        : object{noun}, world{handle}, served{owner.sim}, server{owner.authority(), def} {}
};

template <>
struct named_by<windup_server> {
    using type = server_object;
};

namespace {

windup_server_def default_server() {
    const server_def usual;
    return {.bytes_per_s = usual.bytes_per_s,
            .datagrams_per_s = usual.datagrams_per_s,
            .commands_per_s = usual.commands_per_s,
            .sends_movement = usual.sends_movement,
            .tick = usual.tick.seconds(),
            .allowance = usual.allowance.seconds(),
            .regained_per_s = usual.regained_per_s.seconds(),
            .most_lag = usual.most_lag.seconds(),
            .view = usual.view.metres()};
}

server_def to_server_def(const windup_server_def& def) {
    return {.tick = to_duration(def.tick, "tick"),
            .allowance = to_duration(def.allowance, "allowance"),
            .regained_per_s = to_duration(def.regained_per_s, "regained_per_s"),
            .most_lag = to_duration(def.most_lag, "most_lag"),
            .view = to_distance(def.view, "view"),
            .bytes_per_s = def.bytes_per_s,
            .datagrams_per_s = def.datagrams_per_s,
            .commands_per_s = def.commands_per_s,
            .sends_movement = def.sends_movement};
}

/// Runs `body(server_object)`, with its world in use too.
template <class Body>
windup_result serve(const char* name, windup_server server, Body body) {
    return call(name, server, [&](server_object& self) {
        use(name, self.world, [&](world_object& /*served*/) { body(self); });
    });
}

} // namespace

WINDUP_C_API windup_result windup_server_def_init(windup_server_def* def, size_t size) {
    return guard(__func__, [&] { write_struct(def, size, default_server()); });
}

WINDUP_C_API windup_result windup_server_create(windup_world world, const windup_server_def* def,
                                                size_t size, windup_server* made) {
    return guard(__func__, [&] {
        windup_server& handle = cleared(made);
        use("windup_server_create", world, [&](world_object& served) {
            if (peek(served.server) != nullptr) {
                fail(WINDUP_BAD_ARGUMENT, "the world", "has a server already");
            }
            const server_def settings = to_server_def(read_struct(def, size, default_server()));
            handle = static_cast<windup_server>(
                add_object(std::make_unique<server_object>(world, served, settings)));
            served.server = handle;
        });
    });
}

WINDUP_C_API windup_result windup_server_destroy(windup_server server) {
    return destroy(__func__, server);
}

WINDUP_C_API windup_result windup_server_add_client(windup_server server, windup_client_id* made) {
    return serve(__func__, server, [&](server_object& self) {
        windup_client_id& id = cleared(made);
        id = {self.server.connect().value};
    });
}

WINDUP_C_API windup_result windup_server_remove_client(windup_server server,
                                                       windup_client_id client) {
    return serve(__func__, server,
                 [&](server_object& self) { self.server.disconnect(from_c(client)); });
}

WINDUP_C_API windup_result windup_server_control(windup_server server, windup_client_id client,
                                                 windup_actor_id actor) {
    return serve(__func__, server, [&](server_object& self) {
        expect_done(self.server.control(from_c(client), from_c(actor)));
    });
}

WINDUP_C_API windup_result windup_server_owned(windup_server server, windup_client_id client,
                                               const windup_actor_id** actors, size_t* count) {
    return serve(__func__, server, [&](server_object& self) {
        list_writer list{self.room(), actors, count};
        for (const actor_id each : self.server.owned(from_c(client))) {
            list.add({each.value});
        }
    });
}

WINDUP_C_API windup_result windup_server_let_go(windup_server server, windup_actor_id actor) {
    return serve(__func__, server, [&](server_object& self) { self.server.let_go(from_c(actor)); });
}

WINDUP_C_API windup_result windup_server_keep_in_view(windup_server server, windup_client_id client,
                                                      windup_actor_id actor, bool wanted) {
    return serve(__func__, server, [&](server_object& self) {
        const actor_id kept = wanted ? find_actor(*self.served, actor).id() : from_c(actor);
        expect_done(self.server.keep_in_view(from_c(client), kept, wanted));
    });
}

WINDUP_C_API windup_result windup_server_set_label(windup_server server, windup_actor_id actor,
                                                   const char* label) {
    return serve(__func__, server, [&](server_object& self) {
        expect_done(
            self.server.set_label(find_actor(*self.served, actor).id(), to_text(label, "label")));
    });
}

WINDUP_C_API windup_result windup_server_set_time_scale(windup_server server, double scale) {
    return serve(__func__, server, [&](server_object& self) {
        self.server.set_time_scale(to_fixed(scale, "scale"));
    });
}

WINDUP_C_API windup_result windup_server_report(windup_server server, windup_client_id client,
                                                windup_client_report* report, size_t size) {
    return serve(__func__, server, [&](server_object& self) {
        const client_report found =
            or_refuse(self.server.report(from_c(client)), net_fault::not_connected);
        write_struct(report, size,
                     {.playing = found.playing,
                      .fault = to_c(found.fault),
                      .faults = found.faults,
                      .last_heard = found.last_heard.seconds(),
                      .bytes_sent = found.bytes_sent,
                      .events_dropped = found.events_dropped});
    });
}

WINDUP_C_API windup_result windup_server_receive(windup_server server, windup_client_id sender,
                                                 const uint8_t* bytes, size_t count,
                                                 windup_fault* fault) {
    return serve(__func__, server, [&](server_object& self) {
        windup_fault& found = cleared(fault);
        found = to_c(self.server.receive(from_c(sender), to_span(bytes, count, "bytes")));
    });
}

WINDUP_C_API windup_result windup_server_is_due(windup_server server, windup_seconds local,
                                                bool* due) {
    return serve(__func__, server, [&](server_object& self) {
        bool& is_due = cleared(due);
        const duration now = self.clock.advance(local);
        if (!self.pace) {
            self.pace.emplace(self.server.def().tick, now);
        }
        is_due = self.pace->take_step(now);
    });
}

WINDUP_C_API windup_result windup_server_step(windup_server server,
                                              const windup_datagram** datagrams, size_t size,
                                              size_t* count) {
    return call(__func__, server, [&](server_object& self) {
        use(self.calling, self.world, [&](world_object& served) {
            list_writer list{self.room(), datagrams, size, count};
            const std::span<const event> happened = self.server.step();
            served.after_step(happened);
            self.server.send(happened, [&](client_id to, std::span<const std::uint8_t> datagram) {
                list.add({.to = {to.value},
                          .bytes = list.room.keep(datagram),
                          .count = datagram.size()});
            });
        });
    });
}

WINDUP_C_API windup_result windup_server_messages(windup_server server,
                                                  const windup_message** messages, size_t size,
                                                  size_t* count) {
    return serve(__func__, server, [&](server_object& self) {
        list_writer list{self.room(), messages, size, count};
        for (const auto& [from, said] : self.server.messages()) {
            list.add({.bytes = reinterpret_cast<const std::uint8_t*>(list.room.keep(said.body)),
                      .count = said.body.size(),
                      .sender = {from.value},
                      .kind = said.kind});
        }
    });
}

} // namespace windup::c
