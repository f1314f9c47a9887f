// Reading a world or a client's view of one.

#include "objects.hpp"

#include <windup/view/bars.hpp>

namespace windup::c {

struct hotbar_object : object {
    static constexpr std::string_view noun = "the hotbar";

    hotbar bar;

    hotbar_object() : object{noun} {}
};

template <>
struct named_by<windup_hotbar> {
    using type = hotbar_object;
};

namespace {

seen_actor seen_in(const world_object& self, windup_actor_id actor) {
    return or_refuse(self.client ? self.client->find(*self.sim, from_c(actor))
                                 : see_actor(*self.sim, from_c(actor)),
                     refusal::unknown_actor);
}

windup_actor_view view_for(const seen_actor& actor, const content& definitions, output& room) {
    const seen_cast cast = actor.cast.value_or(seen_cast{.started = actor.now});
    const cast_bar bar = cast_bar_of(actor, definitions).value_or(cast_bar{});
    return {.id = {actor.id.value},
            .summoner = {actor.owner.value},
            .entity = actor.entity,
            .label = room.keep(actor.label),
            .own = actor.own,
            .shoved = actor.shoved,
            .charging = cast.charging,
            .awaits_proceed = cast.awaits_proceed,
            .team = actor.team.value,
            .level = actor.level,
            .health = actor.health,
            .max_health = actor.max_health,
            .weapon = {actor.weapon.value},
            .summoned_as = {actor.summoned_as.value},
            .casting = {cast.skill.value},
            .cast_progress = bar.progress,
            .cast_elapsed = (actor.now - cast.started).seconds(),
            .cast_left = bar.left.seconds(),
            .at = to_c(actor.at),
            .velocity = to_c(actor.moving),
            .facing = to_c(actor.facing),
            .radius = actor.radius.metres(),
            .scale = actor.scale.to_double()};
}

template <class Struct>
Struct measured(Struct made, const area_size& size) {
    made.radius = size.radius.metres();
    made.inner = size.inner.metres();
    made.length = size.length.metres();
    made.width = size.width.metres();
    made.angle = size.angle.to_double();
    return made;
}

windup_thing thing_for(const thing_info& thing) {
    windup_thing made{};
    made.number = thing.number;
    made.skill = {thing.skill.value};
    made.source = {thing.source.value};
    made.is_zone = thing.zone != nullptr;
    made.shape = to_c(made.is_zone ? thing.zone->area.shape : area_shape::circle);
    made.at = to_c(thing.at);
    made.heading = to_c(thing.heading);
    return measured(made, thing.size);
}

windup_hit hit_for(const seen_actor& actor) {
    windup_hit made{};
    if (!actor.cast || !actor.cast->next_hit) {
        made.lands_in = infinity;
        return made;
    }
    const coming_hit& hit = *actor.cast->next_hit;
    made.on = {hit.on.value};
    made.has_area = hit.shape.has_value();
    made.shape = to_c(hit.shape.value_or(area_shape{}));
    made.centre = to_c(hit.centre);
    made.heading = to_c(hit.heading);
    made.lands_in = detail::most(hit.at - actor.now, duration{}).seconds();
    return measured(made, hit.size);
}

} // namespace

WINDUP_C_API windup_result windup_world_now(windup_world world, windup_seconds* now) {
    return call(__func__, world, [&](world_object& self) {
        cleared(now) = (self.client ? self.client->stands().now : self.sim->now()).seconds();
    });
}

WINDUP_C_API windup_result windup_world_checksum(windup_world world, uint64_t* checksum) {
    return call(__func__, world, [&](world_object& self) {
        if (self.in_grid == nullptr) {
            fail(WINDUP_BAD_ARGUMENT, "a checksum", "is only for the built-in space");
        }
        cleared(checksum) = self.in_grid->checksum();
    });
}

WINDUP_C_API windup_result windup_world_global(windup_world world, const char* key, double* value) {
    return call(__func__, world, [&](world_object& self) {
        cleared(value) = look_up("global", key, [&](std::string_view text) {
                             return self.sim->global(text);
                         })->to_double();
    });
}

WINDUP_C_API windup_result windup_world_actors(windup_world world, const windup_actor_view** actors,
                                               size_t size, size_t* count) {
    return call(__func__, world, [&](world_object& self) {
        list_writer list{self.room(), actors, size, count};
        auto add = [&](const seen_actor& each) {
            list.add(view_for(each, self.sim->content(), list.room));
        };
        if (self.client) {
            self.client->visit_actors(*self.sim, add);
        } else {
            self.sim->for_each_actor(
                [&](const actor_view& each) { add(*see_actor(*self.sim, each.id())); });
        }
    });
}

WINDUP_C_API windup_result windup_world_actor(windup_world world, windup_actor_id actor,
                                              windup_actor_view* view, size_t size) {
    return call(__func__, world, [&](world_object& self) {
        write_struct(view, size, view_for(seen_in(self, actor), self.sim->content(), self.room()));
    });
}

WINDUP_C_API windup_result windup_world_statuses(windup_world world, windup_actor_id actor,
                                                 const windup_status_icon** icons, size_t size,
                                                 size_t* count) {
    return call(__func__, world, [&](world_object& self) {
        list_writer list{self.room(), icons, size, count};
        for (const status_icon& each : status_icons_of(seen_in(self, actor), self.sim->content())) {
            list.add({.status = {each.id.value},
                      .stacks = each.stacks,
                      .name = list.room.keep(each.name),
                      .icon = list.room.keep(each.icon),
                      .left = each.seconds ? static_cast<double>(*each.seconds) : infinity});
        }
    });
}

WINDUP_C_API windup_result windup_world_stacks(windup_world world, windup_actor_id actor,
                                               const char* label, int32_t* stacks) {
    return call(__func__, world, [&](world_object& self) {
        cleared(stacks) = find_actor(*self.sim, actor).stacks(to_text(label, "label"));
    });
}

WINDUP_C_API windup_result windup_world_next_hit(windup_world world, windup_actor_id actor,
                                                 windup_hit* hit, size_t size) {
    return call(__func__, world, [&](world_object& self) {
        write_struct(hit, size, hit_for(seen_in(self, actor)));
    });
}

WINDUP_C_API windup_result windup_world_things(windup_world world, const windup_thing** things,
                                               size_t size, size_t* count) {
    return call(__func__, world, [&](world_object& self) {
        list_writer list{self.room(), things, size, count};
        if (!self.client) {
            self.sim->for_each_thing([&](const thing_info& each) { list.add(thing_for(each)); });
            return;
        }
        actor_id key;
        while (const std::optional<thing_info> next = self.client->thing_after(*self.sim, key)) {
            list.add(thing_for(*next));
        }
    });
}

WINDUP_C_API windup_result windup_hotbar_create(windup_hotbar* made) {
    return create(__func__, made, [] { return std::make_unique<hotbar_object>(); });
}

WINDUP_C_API windup_result windup_hotbar_destroy(windup_hotbar hotbar) {
    return destroy(__func__, hotbar);
}

WINDUP_C_API windup_result windup_hotbar_update(windup_hotbar hotbar, windup_world world,
                                                windup_actor_id actor) {
    return call(__func__, hotbar,
                [&](hotbar_object& self) { self.bar.update(*open(world).sim, from_c(actor)); });
}

WINDUP_C_API windup_result windup_hotbar_bind(windup_hotbar hotbar, uint32_t slot,
                                              windup_skill_id skill) {
    return call(__func__, hotbar, [&](hotbar_object& self) {
        if (slot >= hotbar::size) {
            fail(WINDUP_BAD_ARGUMENT, "slot", "must be from 0 to 8");
        }
        self.bar.skills[slot] = from_c(skill);
    });
}

WINDUP_C_API windup_result windup_hotbar_slots(windup_hotbar hotbar, windup_world world,
                                               windup_actor_id actor, windup_aim target,
                                               const windup_slot** slots, size_t size,
                                               size_t* count) {
    return call(__func__, hotbar, [&](hotbar_object& self) {
        use(self.calling, world, [&](const world_object& shown) {
            list_writer list{self.room(), slots, size, count};
            const aim pointed = to_aim(target);
            for (std::size_t index = 0; index < hotbar::size; ++index) {
                const slot_state slot = self.bar.state(index, *shown.sim, from_c(actor), pointed);
                list.add({.skill = {slot.skill.value},
                          .shown = {slot.shown.value},
                          .name = list.room.keep(slot.name),
                          .icon = list.room.keep(slot.icon),
                          .charges = slot.charges,
                          .most_charges = slot.most_charges,
                          .level_needed = slot.level_needed.value_or(0),
                          .count = slot.count.value_or(-1),
                          .why_not = to_c(slot.why_not),
                          .toggled_on = slot.toggled_on,
                          .waiting = slot.waiting,
                          .sweep = slot.sweep,
                          .seconds = slot.seconds});
            }
        });
    });
}

} // namespace windup::c
