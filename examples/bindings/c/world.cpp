// A world as a whole: making it, stepping it, and saving it.

#include "json_arguments.hpp"
#include "objects.hpp"

#include <windup/save/actor_save.hpp>
#include <windup/save/world_save.hpp>
#include <windup/view/combat_log.hpp>

namespace windup::c {
namespace {

template <class Space>
std::unique_ptr<world_object> make_world(windup_content content, const windup_world_def& def,
                                         Space space) {
    const world_def settings{.start = instant{to_reading(def.start, "start")},
                             .lateness = to_duration(def.lateness, "lateness"),
                             .seed = def.seed == 0 ? std::nullopt : std::optional{def.seed}};
    auto made = std::make_unique<world_object>();
    const auto sim = std::make_shared<basic_world<Space, default_rules>>(
        open(content).content, std::move(space), settings);
    made->sim = sim;
    if constexpr (std::is_same_v<Space, grid_space>) {
        made->in_grid = sim.get();
    } else {
        made->own_space = &sim->space();
    }
    return made;
}

} // namespace

void world_object::after_step(std::span<const event> happened) {
    events = happened;
    skips.clear();
    for (const skip& each : sim->skips()) {
        skips.append(log_line(sim->content(), each)).append("\n");
    }
    npcs.update(*sim, happened);
}

WINDUP_C_API windup_result windup_world_def_init(windup_world_def* def, size_t size) {
    return guard(__func__, [&] { write_struct(def, size, {}); });
}

WINDUP_C_API windup_result windup_world_create(windup_content content, const windup_world_def* def,
                                               size_t size, windup_world* made) {
    return create(__func__, made,
                  [&] { return make_world(content, read_struct(def, size), grid_space{}); });
}

WINDUP_C_API windup_result windup_world_create_in(windup_content content,
                                                  const windup_world_def* def, size_t size,
                                                  const windup_space* space, size_t space_size,
                                                  windup_world* made) {
    return create(__func__, made, [&] {
        const windup_space table = read_struct(space, space_size);
        if (table.position_of == nullptr || table.find_near == nullptr || table.push == nullptr) {
            fail(WINDUP_BAD_ARGUMENT, "a space", "needs position_of, find_near and push");
        }
        return table.position_at == nullptr
                   ? make_world(content, read_struct(def, size), callback_space{table})
                   : make_world(content, read_struct(def, size), exact_callback_space{table});
    });
}

WINDUP_C_API windup_result windup_world_destroy(windup_world world) {
    return destroy(__func__, world);
}

WINDUP_C_API windup_result windup_world_set_terrain(windup_world world, const char* json) {
    return call(__func__, world, [&](world_object& self) {
        if (self.in_grid == nullptr) {
            fail(WINDUP_BAD_ARGUMENT, "terrain", "is only for the built-in space");
        }
        self.in_grid->space().set_terrain(self.accept(parse_terrain(to_text(json, "json"))));
    });
}

WINDUP_C_API windup_result windup_world_switch_content(windup_world world, windup_content content) {
    return call(__func__, world, [&](world_object& self) {
        const windup::content& next = open(content).content;
        if (self.client) {
            self.client->switch_content(*self.sim, next);
        } else {
            self.problems = self.sim->switch_content(next).dropped;
        }
    });
}

WINDUP_C_API windup_result windup_world_problems(windup_world world,
                                                 const windup_problem** problems, size_t size,
                                                 size_t* count) {
    return call(__func__, world, [&](world_object& self) {
        list_problems({self.room(), problems, size, count}, self.problems);
    });
}

WINDUP_C_API windup_result windup_world_set_history(windup_world world, uint32_t frames,
                                                    windup_seconds every) {
    return call(__func__, world, [&](world_object& self) {
        self.authority().set_history(frames, to_duration(every, "every"));
    });
}

WINDUP_C_API windup_result windup_world_set_global(windup_world world, const char* key,
                                                   double value) {
    return call(__func__, world, [&](world_object& self) {
        expect_done(self.authority().set_global(to_text(key, "key"), to_fixed(value, "value")));
    });
}

WINDUP_C_API windup_result windup_world_submit(windup_world world, windup_actor_id actor,
                                               const windup_command* command, size_t size) {
    return call(__func__, world, [&](world_object& self) {
        const windup_command asked = read_struct(command, size);
        visit_command(asked, [&](const auto& made) {
            if (asked.at != 0) {
                self.authority().submit(from_c(actor), made, instant{to_reading(asked.at, "at")});
            } else if (self.client) {
                expect_done(peek(self.client_handle) == nullptr
                                ? net_fault::not_connected
                                : self.client->submit(*self.sim, from_c(actor), made));
            } else {
                self.sim->submit(from_c(actor), made);
            }
        });
    });
}

WINDUP_C_API windup_result windup_world_step(windup_world world, windup_seconds length) {
    return call(__func__, world, [&](world_object& self) {
        if (peek(self.server) != nullptr) {
            fail(WINDUP_BAD_ARGUMENT, "the world", "has a server, so windup_server_step steps it");
        }
        self.after_step(self.authority().step(to_duration(length, "length")));
    });
}

WINDUP_C_API windup_result windup_world_events(windup_world world, const windup_event** events,
                                               size_t size, size_t* count) {
    return call(__func__, world, [&](world_object& self) {
        list_writer{self.room(), events, size, count}.add_all(
            self.events, [](const event& each) { return to_c(each); });
    });
}

WINDUP_C_API windup_result windup_world_describe(windup_world world, const windup_event* happened,
                                                 size_t size, const char** text) {
    return call(__func__, world, [&](world_object& self) {
        cleared(text) =
            self.room().keep(log_line(self.sim->content(), to_event(read_struct(happened, size))));
    });
}

WINDUP_C_API windup_result windup_world_trace(windup_world world, windup_actor_id actor,
                                              bool wanted) {
    return call(__func__, world, [&](world_object& self) {
        if (actor.value == 0) {
            self.authority().trace_all(wanted);
        } else {
            self.authority().trace(wanted ? find_actor(*self.sim, actor).id() : from_c(actor),
                                   wanted);
        }
    });
}

WINDUP_C_API windup_result windup_world_skips(windup_world world, const char** text) {
    return call(__func__, world,
                [&](world_object& self) { cleared(text) = self.room().keep(self.skips); });
}

WINDUP_C_API windup_result windup_load_def_init(windup_load_def* def, size_t size) {
    return guard(__func__, [&] { write_struct(def, size, {}); });
}

WINDUP_C_API windup_result windup_world_save(windup_world world, const uint8_t** bytes,
                                             size_t* count) {
    return call(__func__, world, [&](world_object& self) {
        list_writer{self.room(), bytes, count}.add_bytes(self.accept(save_world(self.authority())));
    });
}

WINDUP_C_API windup_result windup_world_load(windup_world world, const uint8_t* bytes,
                                             size_t count) {
    return call(__func__, world, [&](world_object& self) {
        self.problems =
            self.accept(load_world(to_span(bytes, count, "bytes"), self.authority(), &self.npcs))
                .dropped;
        self.events = {};
    });
}

WINDUP_C_API windup_result windup_world_save_actor(windup_world world, windup_actor_id actor,
                                                   const uint8_t** bytes, size_t* count) {
    return call(__func__, world, [&](world_object& self) {
        list_writer list{self.room(), bytes, count};
        list.add_bytes(to_bytes(
            or_refuse(save_actor(self.authority(), from_c(actor)), refusal::unknown_actor)));
    });
}

WINDUP_C_API windup_result windup_world_load_actor(windup_world world, const uint8_t* bytes,
                                                   size_t count, const windup_load_def* def,
                                                   size_t size, windup_actor_id* made) {
    return call(__func__, world, [&](world_object& self) {
        windup_actor_id& id = cleared(made);
        const windup_load_def asked = read_struct(def, size);
        const load_options options{.offline = to_duration(asked.offline, "offline"),
                                   .at = asked.moves ? std::optional{to_position(asked.at, "at")}
                                                     : std::nullopt,
                                   .same_world = asked.same_world};
        saved_actor saved = self.accept(actor_from_bytes(to_span(bytes, count, "bytes")));
        loaded_actor loaded = self.accept(load_actor(self.authority(), std::move(saved), options));
        id = {loaded.id.value};
        self.problems = std::move(loaded.dropped);
    });
}

} // namespace windup::c
