#pragma once

// Reads format 1's worlds and recordings into today's types. The order of the fields is frozen.

#include <windup/detail/save/envelope.hpp>
#include <windup/detail/save/first_format_actor.hpp>
#include <windup/detail/save/recording.hpp>

namespace windup::detail {

inline void read_state(v1_reader& in, outlined_resource& made) {
    const auto def = in.next<resource_def>();
    made = {def.key, def.maximum, def.regen_per_s};
}

inline void read_state(v1_reader& in, outlined_skill& made) {
    in(made.id, made.cooldown);
}

inline void read_state(v1_reader& in, content_outline& made) {
    in(made.hash, made.resources, made.skills, made.statuses, made.attributes, made.schools,
       made.diminishing, made.classes, made.races, made.factions);
    // The built-in attributes of format 1, which it did not list.
    made.built_in_attributes = built_in::skill_damage + 1;
    made.attributes.insert(made.attributes.begin(), built_in_attributes.begin(),
                           built_in_attributes.begin() + made.built_in_attributes);
}

inline void read_state(v1_reader& in, lasting_image& made) {
    lasting_record& state = made.state;
    effect_context& context = state.context;
    in(made.identity, made.own, made.reached, made.ahead, state.number, state.due, state.from,
       state.since, state.flown, state.range, state.clear, state.target, state.goal, state.count);
    state.heading = {in.next<std::int32_t>(), in.next<std::int32_t>()};
    in(static_cast<effect_origin&>(context), context.struck, context.aimed, context.centre,
       context.status, context.stacks, context.order, context.event_amount, context.last_amount,
       context.event_critical, context.event_periodic, context.event_expired, context.last_critical,
       context.periodic, context.remembered);
}

inline void read_state(v1_reader& in, future_command& made) {
    in(made.at, made.what.actor, made.what.target, made.what.skill, made.what.verb_and_lateness);
}

inline void read_state(v1_reader& in, event_image& made) {
    in(made.at, made.actor, made.other, made.skill, made.amount, made.cast, made.high_half);
    made.kind = in.member<event_kind>(35);
    made.reason = in.member<refusal>(43);
    in(made.critical, made.status);
}

inline void read_state(v1_reader& in, threat_entry& made) {
    in(made.who, made.threat, made.provoked);
}

inline void read_state(v1_reader& in, old_brain& made) {
    in(made.id, made.kind);
    made.mood = in.member<npc_mood>(6);
    in(made.origin, made.home, made.hated.entries, made.hated.target, made.errand, made.notice,
       made.set_off, made.legs, made.next_thought, made.rests_until, made.memory);
}

inline void read_state(v1_reader& in, footprint& made) {
    in(made.id);
    const auto at = in.next<position>();
    made.at = {at.x, at.z};
}

inline void read_state(v1_reader& in, history_frame& made) {
    in(made.at, made.prints);
}

/// Format 1 knew an NPC only by its brain, and what provoked one only by the kind of event.
inline void mark_npcs(world_image& image) {
    std::vector<actor_record*> by_slot(image.occupied.size());
    for (actor_image& each : image.actors) {
        if (each.id().slot() < by_slot.size()) {
            by_slot[each.id().slot()] = &each.actor.record;
        }
    }
    const auto find = [&](actor_id id) {
        actor_record* found = id.slot() < by_slot.size() ? by_slot[id.slot()] : nullptr;
        return found != nullptr && found->id == id ? found : nullptr;
    };
    for (const old_brain& brain : image.brains) {
        if (actor_record* npc = find(brain.id)) {
            npc->is_npc = true;
        }
    }
    for (event_image& each : image.events) {
        using enum event_kind;
        const actor_record* struck = find(each.actor);
        const actor_record* source = find(each.other);
        each.provokes = struck != nullptr && struck->is_npc && source != nullptr &&
                        source->team != struck->team &&
                        (each.kind == pushed || each.kind == evaded || each.kind == resisted ||
                         each.kind == immune || each.kind == status_applied);
    }
}

inline void read_state(v1_reader& in, world_image& made) {
    in(made.outline, made.now, made.lateness, made.seed, made.stray_commands, made.spawned,
       made.last_lasting, made.occupied, made.actors, made.lasting, made.prompt, made.future,
       made.events, made.brains);
    made.history.depth = in.next<std::uint32_t>();
    in(made.history.frames);
    mark_npcs(made);
}

inline void read_state(v1_reader& in, wall& made) {
    in(made.from, made.to);
}

inline void read_state(v1_reader& in, obstacle& made) {
    in(made.at, made.radius);
}

inline void read_state(v1_reader& in, blocked_ground& made) {
    in(made.outline, made.outside);
}

inline void read_state(v1_reader& in, recorded_step& made) {
    in(made.edit, made.commands, made.length, made.changed);
}

inline void read_state(v1_reader& in, recorded_segment& made) {
    in(made.definitions, made.ground.walls, made.ground.obstacles, made.ground.blocked, made.start,
       made.steps);
}

template <class T>
struct in_first_format {
    T contents{};
};

template <class T>
void code_value(byte_reader& source, in_first_format<T>& whole) {
    v1_reader{source}(whole.contents);
}

/// Reads a world or a recording of any format that this release knows.
template <class T>
result<T> read_save(const save_kind& kind, std::span<const std::uint8_t> whole, effect_kinds own) {
    const result<save_body> body = unsealed(kind, whole);
    if (!body) {
        return body.problems();
    }
    if (body->format > 1) {
        return decoded<T>(body->contents, own);
    }
    result<in_first_format<T>> read = decoded<in_first_format<T>>(body->contents);
    return read ? result<T>{(*std::move(read)).contents} : read.problems();
}

} // namespace windup::detail
