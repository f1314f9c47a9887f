// Reading what only an actor's own player may know.

#include "objects.hpp"

#include <windup/view/tooltip_parts.hpp>

#include <cmath>

namespace windup::c {
namespace {

/// Runs `read(actor_view, world_object)`.
template <class Read>
windup_result read_actor(const char* name, windup_world world, windup_actor_id actor, Read read) {
    return call(name, world, [&](world_object& self) {
        const actor_view view = find_actor(*self.sim, actor);
        if (self.client &&
            std::ranges::count(detail::client_core::owned(*self.sim), view.id()) == 0) {
            refuse(net_fault::not_yours);
        }
        read(view, self);
    });
}

skill_id known_skill(const world_object& self, windup_skill_id skill) {
    if (self.sim->content().find(from_c(skill)) == nullptr) {
        refuse(refusal::unknown_skill);
    }
    return from_c(skill);
}

} // namespace

WINDUP_C_API windup_result windup_world_character(windup_world world, windup_actor_id actor,
                                                  windup_character* character, size_t size) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& self) {
        const character_totals totals = view.totals();
        output& room = self.room();
        write_struct(character, size,
                     {.character_class = room.keep(totals.character_class),
                      .race = room.keep(totals.race),
                      .experience = totals.experience,
                      .experience_needed = totals.experience_needed.value_or(0)});
    });
}

WINDUP_C_API windup_result windup_world_gear(windup_world world, windup_actor_id actor,
                                             const windup_item_id** items, size_t* count) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& self) {
        list_writer list{self.room(), items, count};
        for (const item_id each : view.totals().gear) {
            list.add({each.value});
        }
    });
}

WINDUP_C_API windup_result windup_world_count(windup_world world, windup_actor_id actor,
                                              windup_item_id item, int32_t* left) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& /*self*/) {
        std::int32_t& answer = cleared(left);
        answer = or_refuse(view.count(from_c(item)), refusal::unknown_item);
    });
}

WINDUP_C_API windup_result windup_world_standing(windup_world world, windup_actor_id actor,
                                                 const char* faction, int32_t* standing) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& /*self*/) {
        cleared(standing) = *look_up("faction", faction,
                                     [&](std::string_view text) { return view.standing(text); });
    });
}

WINDUP_C_API windup_result windup_world_resource(windup_world world, windup_actor_id actor,
                                                 const char* key, int32_t* amount) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& /*self*/) {
        cleared(amount) =
            *look_up("resource", key, [&](std::string_view text) { return view.resource(text); });
    });
}

WINDUP_C_API windup_result windup_world_attribute(windup_world world, windup_actor_id actor,
                                                  const char* key, double* value) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& /*self*/) {
        cleared(value) = look_up("attribute", key, [&](std::string_view text) {
                             return view.attribute(text);
                         })->to_double();
    });
}

WINDUP_C_API windup_result windup_world_allowed_speed(windup_world world, windup_actor_id actor,
                                                      double* speed) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& /*self*/) {
        cleared(speed) = view.allowed_speed().to_double();
    });
}

WINDUP_C_API windup_result windup_world_readiness(windup_world world, windup_actor_id actor,
                                                  windup_skill_id skill, windup_aim target,
                                                  windup_readiness* readiness, size_t size) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& self) {
        const skill_id used = from_c(skill);
        const refusal_info why = view.explain(used, to_aim(target));
        const std::optional<duration> wait = view.ready_in(used);
        output& room = self.room();
        write_struct(readiness, size,
                     {.why_not = to_c(why.reason),
                      .rank = view.rank(used),
                      .charges = view.charges(used),
                      .short_by = why.short_by,
                      .status = {why.status.value},
                      .resource = room.keep(why.resource),
                      .condition = room.keep(why.condition),
                      .off_by = why.off_by.metres(),
                      .ready_in = wait ? wait->seconds() : infinity});
    });
}

WINDUP_C_API windup_result windup_world_brain(windup_world world, windup_actor_id actor,
                                              windup_brain* brain, size_t size) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& /*self*/) {
        const npc_brain* found = view.brain();
        if (found == nullptr) {
            refuse(refusal::unknown_npc);
        }
        write_struct(brain, size,
                     {.kind = {found->kind.value},
                      .mood = to_c(found->mood),
                      .target = {found->target.value},
                      .home = to_c(found->home)});
    });
}

WINDUP_C_API windup_result windup_world_tooltip(windup_world world, windup_actor_id actor,
                                                windup_skill_id skill, const char** text) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& self) {
        cleared(text) =
            self.room().keep(tooltip_of(*self.sim, view.id(), known_skill(self, skill)));
    });
}

WINDUP_C_API windup_result windup_world_tooltip_parts(windup_world world, windup_actor_id actor,
                                                      windup_skill_id skill,
                                                      const windup_tooltip_part** parts,
                                                      size_t size, size_t* count) {
    return read_actor(__func__, world, actor, [&](const actor_view& view, world_object& self) {
        list_writer list{self.room(), parts, size, count};
        const double unset = std::nan("");
        for (const tooltip_part& each :
             tooltip_parts(*self.sim, view.id(), known_skill(self, skill))) {
            list.add({.kind = to_c(each.kind),
                      .depth = static_cast<std::int32_t>(each.depth),
                      .times = each.times,
                      .key = list.room.keep(each.key),
                      .name = list.room.keep(each.name),
                      .keyword = list.room.keep(each.keyword),
                      .amount = each.amount ? static_cast<double>(*each.amount) : unset,
                      .time = each.time ? each.time->seconds() : unset,
                      .length = each.length ? each.length->metres() : unset,
                      .radius = each.area != nullptr ? each.size.radius.metres() : unset});
        }
    });
}

} // namespace windup::c
