#pragma once

// Turns what format 1 held into today's types. The result is checked for soundness as any save is.

#include <windup/save/recording.hpp>
#include <windup/save/v1/world.hpp>

namespace windup::detail {

/// State that format 1 did not have keeps its default.
class migration {
public:
    /// False if a value was one that format 1 could not have held.
    bool is_valid = true;

    template <class Old>
    auto of(std::vector<Old>& items) {
        std::vector<decltype(of(items[0]))> made;
        made.reserve(items.size());
        for (Old& each : items) {
            made.push_back(of(each));
        }
        return made;
    }

    world_image of(v1::world& old) {
        world_image made{.outline = of(old.names),
                         .now = old.now,
                         .lateness = old.lateness,
                         .seed = old.seed,
                         .stray_commands = old.outside_acts,
                         .spawned = old.spawned,
                         .last_lasting = old.last_thing,
                         .occupied = std::move(old.occupied),
                         .actors = of(old.actors),
                         .lasting = of(old.things),
                         .prompt = of(old.prompt),
                         .future = of(old.future),
                         .events = of(old.events),
                         .brains = of(old.brains),
                         .history = {.depth = old.history_depth}};
        for (const v1::frame& frame : old.history) {
            history_frame& kept = made.history.frames.emplace_back(history_frame{.at = frame.at});
            for (const v1::footprint& print : frame.prints) {
                kept.prints.push_back({.id = print.id, .at = {print.at.x, print.at.z}});
            }
        }
        mark_npcs(made);
        return made;
    }

    reel of(v1::reel& old) {
        return {.definitions = std::move(old.definitions),
                .ground = {.walls = of(old.walls),
                           .obstacles = of(old.obstacles),
                           .blocked = of(old.blocked)},
                .start = of(old.start),
                .steps = of(old.steps)};
    }

private:
    /// Format 1 knew an NPC only by its brain, and what provoked one only by the kind of event.
    static void mark_npcs(world_image& image) {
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
        for (const npc_brain& brain : image.brains) {
            if (actor_record* npc = find(brain.id)) {
                npc->is_npc = true;
            }
        }
        for (event& each : image.events) {
            using enum event_kind;
            const actor_record* struck = find(each.actor);
            const actor_record* source = find(each.other);
            each.provokes = struck != nullptr && struck->is_npc && source != nullptr &&
                            source->team != struck->team &&
                            (each.kind == pushed || each.kind == evaded || each.kind == resisted ||
                             each.kind == immune || each.kind == status_applied);
        }
    }

    /// `count` is how many members that enum had.
    template <class Enum>
    Enum member_of(std::uint8_t number, std::uint8_t count) {
        is_valid = is_valid && number < count;
        return static_cast<Enum>(number);
    }

    instant time_of(const v1::note& old) {
        is_valid = is_valid && is_in_range(instant::from_us(old.value));
        return instant::from_us(old.value);
    }

    static wall of(v1::wall& old) { return {old.from, old.to}; }
    static obstacle of(v1::obstacle& old) { return {old.at, old.radius}; }
    static blocked_ground of(v1::blocked_ground& old) {
        return {std::move(old.corners), old.outside};
    }
    static threat_entry of(v1::threat& old) { return {old.who, old.amount, old.provoked}; }
    static outlined_skill of(v1::skill& old) {
        return {.id = old.id, .cooldown = std::move(old.cooldown)};
    }
    static outlined_resource of(resource_def& old) {
        return {.key = old.key, .maximum = old.maximum, .regen_per_s = old.regen_per_s};
    }

    field_hash of(v1::field_hash& old) {
        return {old.actor, member_of<state_field>(old.field, 12), old.value};
    }

    recorded_step of(v1::step& old) {
        return {.edit = of(old.edit),
                .commands = of(old.commands),
                .length = old.length,
                .changed = of(old.changed)};
    }

    content_outline of(v1::outline& old) {
        old.attributes.insert(old.attributes.begin(), v1::built_in_attributes.begin(),
                              v1::built_in_attributes.end());
        return {.hash = old.hash,
                .resources = of(old.resources),
                .skills = of(old.skills),
                .statuses = std::move(old.statuses),
                .attributes = std::move(old.attributes),
                .built_in_attributes = v1::built_in_attributes.size(),
                .schools = std::move(old.schools),
                .diminishing = std::move(old.diminishing),
                .classes = std::move(old.classes),
                .races = std::move(old.races),
                .factions = std::move(old.factions)};
    }

    static future_command of(v1::command& old) {
        return {.at = old.at,
                .what = {.actor = old.actor,
                         .target = old.target,
                         .skill = old.skill,
                         .verb_and_lateness = old.verb_and_lateness}};
    }

    event of(v1::event& old) {
        return {old.at,
                old.actor,
                old.other,
                old.skill,
                old.amount,
                old.cast,
                old.ordinal,
                member_of<event_kind>(old.kind, 35),
                member_of<refusal>(old.reason, 43),
                old.critical,
                old.status};
    }

    npc_brain of(v1::brain& old) {
        return {old.id,
                old.kind,
                member_of<npc_mood>(old.mood, 6),
                old.origin,
                old.home,
                {of(old.hated), old.target},
                std::move(old.errand),
                old.notice,
                old.set_off,
                std::move(old.legs),
                old.next_thought,
                old.rests_until,
                old.memory};
    }

    static effect_origin of(v1::origin& old) {
        return {.source = old.source,
                .path = {.hash = old.path, .cast = old.cast, .skill = old.skill},
                .team = old.team,
                .level = old.level,
                .rank = old.rank,
                .depth = old.depth,
                .trigger_depth = old.trigger_depth,
                .fires_no_triggers = old.quiet,
                .dealt = old.dealt,
                .charge = old.charge,
                .value = old.value};
    }

    static lasting_image of(v1::thing& old) {
        effect_context context{of(old.source)};
        context.struck = old.struck;
        context.aimed = old.aimed;
        context.centre = old.centre;
        context.status = old.status;
        context.stacks = old.stacks;
        context.order = old.order;
        context.event_amount = old.event_amount;
        context.last_amount = old.last_amount;
        context.event_critical = old.event_critical;
        context.event_periodic = old.event_periodic;
        context.event_expired = old.event_expired;
        context.last_critical = old.last_critical;
        context.periodic = old.periodic;
        context.remembered = old.remembered;
        return {.state = {.number = old.number,
                          .context = context,
                          .due = old.due,
                          .from = old.from,
                          .heading = {old.heading_x, old.heading_z},
                          .since = old.since,
                          .flown = old.flown,
                          .range = old.range,
                          .clear = old.clear,
                          .target = old.target,
                          .goal = old.goal,
                          .count = old.count},
                .identity = old.identity,
                .own = std::move(old.own),
                .pierced = std::move(old.pierced),
                .ahead = std::move(old.ahead)};
    }

    static cooldown_entry of(v1::cooldown& old) {
        return {.mark = old.mark,
                .length = old.length,
                .id = old.id,
                .pace = rate{old.pace},
                .slack = old.slack,
                .missing = old.missing,
                .reserved = old.reserved,
                .kind = timer_kind{old.kind}};
    }

    static resource_pool of(v1::resource& old) {
        return {.whole = old.whole,
                .fraction = static_cast<std::uint64_t>(old.fraction),
                .since = old.since};
    }

    static status_instance of(v1::status& old) {
        return {.status = old.index,
                .stacks = old.stacks,
                .ends = old.ends,
                .next_period = old.next_period,
                .serial = old.serial,
                .passive = old.passive,
                .broken = old.broken,
                .acts = old.acts,
                .shield = old.shield,
                .from = of(old.from),
                .applied = old.applied,
                .spot = old.spot,
                .toggle = old.toggle};
    }

    static cast_state cast_of(const v1::actor& old) {
        if (old.casting == no_index) {
            return {};
        }
        const v1::cast_timer& timer = old.timer;
        cast_state made{.skill = old.casting,
                        .committed = old.committed,
                        .timeline = {.next_hit = timer.next_hit,
                                     .pace = rate{timer.pace},
                                     .zero = timer.started,
                                     .next_offset = timer.next_offset},
                        .target = old.cast_aim,
                        .began = timer.started};
        if (const v1::cast_plan& plan = old.extra.plan; old.planned) {
            made.timeline.pace = rate{plan.pace};
            made.timeline.zero = plan.zero;
            made.timeline.modified_length = plan.length;
            made.rank = static_cast<std::int16_t>(clamped(plan.rank, -1, limits::rank + 1));
            made.began = plan.began;
            made.charge = static_cast<std::int32_t>(clamped<fixed>(plan.charge, 0, 1).millionths());
            made.pushbacks = plan.pushbacks;
            made.charging = plan.charging;
        }
        return made;
    }

    void add_note(detached_actor& to, const v1::note& old) {
        switch (old.about) {
        case v1::topic::rank:
            return to.list<skill_rank>().push_back({skill_id{old.subject}, old.count});
        case v1::topic::gear:
            return to.list<equipped_item>().push_back({item_id{old.subject}});
        case v1::topic::proficiency:
            return to.list<skill_proficiency>().push_back({skill_id{old.subject}, old.count});
        case v1::topic::standing:
            return to.list<faction_standing>().push_back({old.subject, old.count});
        case v1::topic::waypoint:
            return to.list<waypoint>().push_back(
                {at_height(kept_in_world({old.value, old.count}), {})});
        case v1::topic::attribute:
            return to.list<base_attribute>().push_back(
                {old.subject, fixed::from_millionths(old.value)});
        case v1::topic::diminishing:
            return to.list<diminishing_count>().push_back({old.subject, old.count, time_of(old)});
        case v1::topic::lockout:
            return to.list<lockout>().push_back({old.subject, time_of(old)});
        case v1::topic::combo:
            return to.list<combo_progress>().push_back(
                {skill_id{old.subject}, old.count, time_of(old)});
        case v1::topic::trigger:
            return to.list<trigger_cooldown>().push_back(
                {status_id{old.subject}, old.part, time_of(old)});
        case v1::topic::struck:
            std::vector<struck_once>& struck = to.list<struck_once>();
            const actor_id id{static_cast<std::uint64_t>(old.value)};
            struck.insert(struck.begin() +
                              static_cast<std::ptrdiff_t>(place_of(std::span{struck}, id.value)),
                          {id});
        }
    }

    void add_extras(detached_actor& to, v1::extras& old) {
        const v1::route& walk = old.walk;
        const v1::character& who = old.who;
        to.record.base_speed = old.base_speed;
        to.record.base_max_health = old.base_max_health;
        to.get<status_counter>() = {.last_serial = old.last_serial};
        to.get<aim_lag>() = {.behind = old.lag};
        to.get<forced_move>() = {.moving = old.forced.moving,
                                 .until = old.forced.until,
                                 .count = old.forced.count,
                                 .is_dash = old.forced.is_dash};
        to.get<route>() = {.goal = walk.goal,
                           .moving = walk.moving,
                           .speed = walk.speed,
                           .gap = walk.gap,
                           .arrives = walk.arrives,
                           .due = walk.due,
                           .notice = walk.notice,
                           .events = walk.events,
                           .active = walk.active};
        to.get<character>() = {.character_class = who.character_class,
                               .race = who.race,
                               .faction = who.faction,
                               .worth = who.worth,
                               .experience = who.experience,
                               .scale = who.scale,
                               .has_book = who.has_book,
                               .fully_trained = who.fully_trained};
        to.list<status_instance>() = of(old.statuses);
        for (const v1::note& each : old.notes) {
            add_note(to, each);
        }
    }

    actor_image of(v1::actor& old) {
        actor_image made{
            .body = {.at = old.at, .fraction_x = old.fraction_x, .fraction_z = old.fraction_z}};
        actor_record& record = made.actor.record;
        static_cast<vitals&>(record) = {.id = old.id,
                                        .health = old.health,
                                        .level = old.level,
                                        .team = old.team,
                                        .radius = old.radius,
                                        .base_max_health = old.max_health};
        static_cast<motion&>(record) = {.still_since = old.still_since,
                                        .walk = old.walk,
                                        .facing = {old.facing_x, old.facing_z},
                                        .base_speed = old.speed,
                                        .held_by_cast = old.planted};
        static_cast<intents&>(record) = {.waiting = old.waiting,
                                         .held = old.held,
                                         .cast_number = old.cast_number,
                                         .side_acts = old.refusals,
                                         .holding = old.holding,
                                         .awaits_target = old.watching,
                                         .wake_at = old.wake_at,
                                         .able_since = old.able_since,
                                         .waiting_aim =
                                             old.waiting_is_aimed ? old.waiting_aim : aim{},
                                         .held_aim = old.held_aim};
        record.cooldown_rate = rate{old.cooldown_rate};
        record.cast = cast_of(old);
        made.actor.cooldowns = of(old.cooldowns);
        made.actor.resources = of(old.resources);
        if (old.has_extras) {
            add_extras(made.actor, old.extra);
        }
        // Format 1 counted a combo's stage from its start, and not from its commit.
        for (combo_progress& combo : made.actor.list<combo_progress>()) {
            if (record.busy() && !record.cast.committed && combo.until == never &&
                combo.stages_done > 0) {
                combo = {combo.skill, combo.stages_done - 1, long_ago};
            }
        }
        return made;
    }
};

/// Reads a save of any format that this release knows. `Old` is what `T` was in format 1.
template <class T, class Old>
result<T> read_save(const save_kind& kind, std::span<const std::uint8_t> whole,
                    own_effect_coder<byte_reader> own = nullptr) {
    const result<save_body> body = unsealed(kind, whole);
    if (!body) {
        return body.problems();
    }
    if (body->format > 1) {
        return decoded<T>(body->contents, own);
    }
    result<v1::file<Old>> read = decoded<v1::file<Old>>(body->contents);
    if (!read) {
        return read.problems();
    }
    Old old = (*std::move(read)).contents;
    migration step;
    T made = step.of(old);
    if (!step.is_valid) {
        return bad_save("is corrupt: a number is out of range");
    }
    return made;
}

} // namespace windup::detail
