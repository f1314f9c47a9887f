#pragma once

// Events and views as text. The expectations in tests/golden/format-* are written in it, so what it
// prints is frozen. Print new state with new functions.

#include <windup/detail/sim/world_access.hpp>
#include <windup/save/actor_save.hpp>
#include <windup/windup.hpp>

#include <fmt/format.h>

namespace test::state_text {

using namespace windup;

/// The spawn number and the slot.
inline std::string show(actor_id id) {
    return id ? fmt::format("#{}.{}", id.value >> actor_id::slot_bits, id.slot()) : "-";
}
inline std::string show(duration time) {
    return fmt::format("{}us", time.us());
}
inline std::string show(instant at) {
    return show(at - instant{});
}
inline std::string show(fixed number) {
    const std::int64_t whole = number.millionths() / fixed::scale;
    const std::int64_t part = std::abs(number.millionths() % fixed::scale);
    return part == 0 ? std::to_string(whole)
                     : fmt::format("{}{}.{:06}", number < 0 ? "-" : "", std::abs(whole), part);
}
/// In millimetres.
inline std::string show(position at) {
    return fmt::format("({},{},{})", at.x.mm(), at.y.mm(), at.z.mm());
}
inline std::string show(direction way) {
    return fmt::format("<{},{}>", show(way.x()), show(way.z()));
}
inline std::string show(aim target) {
    if (target.point()) {
        return show(*target.point());
    }
    return target.heading() ? show(target.heading()) : show(target.actor());
}
template <class Value>
std::string show(const std::optional<Value>& maybe) {
    return maybe ? show(*maybe) : "-";
}

/// One line, with every field that is not 0.
inline std::string show(const event& each) {
    std::string text = fmt::format("{} {} {} cast={} ordinal={:x}", show(each.at), show(each.actor),
                                   to_string(each.kind), each.cast, each.ordinal >> 32U);
    text += each.other ? " other=" + show(each.other) : "";
    text += each.skill ? fmt::format(" skill={}", each.skill.value) : "";
    text += each.status ? fmt::format(" status={}", each.status.value) : "";
    text += each.amount != 0 ? fmt::format(" amount={}", each.amount) : "";
    text += each.reason != refusal::none ? fmt::format(" reason={}", to_string(each.reason)) : "";
    return text + (each.critical ? " critical\n" : "\n");
}

inline std::string show(const thing_info& each) {
    return fmt::format("{} {} source={} skill={} at={} heading={}\n",
                       each.zone != nullptr ? "zone" : "projectile", each.number, show(each.source),
                       each.skill.value, show(each.at), show(each.heading));
}

inline std::string brain_of(const any_world& fight, actor_id id) {
    const detail::actor_table& actors = detail::state_of(fight).actors;
    const auto& brain = actors.get<detail::npc_state>(actors[id]);
    std::string text = fmt::format(
        "  npc {} {} origin={} home={} target={} next_thought={} rests_until={} memory={}\n",
        brain.kind.value, to_string(brain.mood), show(brain.origin), show(brain.home),
        show(brain.target),
        brain.next_thought > limits::world_age ? "never" : show(brain.next_thought),
        show(brain.rests_until), brain.memory);
    for (const threat_entry& each : fight.find(id)->threats()) {
        text +=
            fmt::format("  threat {} {} provoked={}\n", show(each.who), each.threat, each.provoked);
    }
    for (const detail::errand_stop& stop : actors.list<detail::errand_stop>(actors[id])) {
        text += fmt::format("  errand {} notice={}\n", show(stop.at), brain.notice.mm());
    }
    return text;
}

/// The state that no view shows.
inline std::string hidden_state(const saved_actor& saved) {
    std::string text;
    for (const saved_number& each : saved.attributes) {
        text += fmt::format("  base {}={}\n", each.key, show(each.value));
    }
    for (const saved_group& each : saved.groups) {
        text += fmt::format("  group {} left={}\n", each.id.value, show(each.left));
    }
    for (const saved_timer& each : saved.lockouts) {
        text += fmt::format("  lockout {} left={}\n", each.key, show(each.left));
    }
    for (const saved_timer& each : saved.diminishing) {
        text += fmt::format("  diminishing {} count={} left={}\n", each.key, each.count,
                            show(each.left));
    }
    for (const saved_trigger& each : saved.triggers) {
        text += fmt::format("  trigger {}.{} left={}\n", each.status.value, each.place,
                            show(each.left));
    }
    for (const saved_status& each : saved.statuses) {
        text += fmt::format("  applied {} next_period={} skill={} level={} rank={} dealt={} "
                            "charge={} value={} toggle={} passive={}\n",
                            each.id.value, show(each.next_period),
                            each.skill.value_or(skill_id{}).value, each.level, each.rank,
                            show(each.dealt), show(each.charge), show(each.value),
                            each.toggle.value_or(skill_id{}).value, each.passive);
    }
    return text;
}

/// Its place, cast and statuses.
template <class View>
std::string activity(const View& actor) {
    std::string text = fmt::format(
        "actor {} team={} level={} health={}/{} at={} facing={}\n"
        "  walk={} velocity=({},{}) speed={} allowed={} waypoint={} waiting={} held={}\n",
        show(actor.id()), actor.team().value, actor.level(), actor.health(), actor.max_health(),
        show(actor.position()), show(actor.facing()), show(actor.walk()),
        actor.velocity().x_um_per_s, actor.velocity().z_um_per_s, show(actor.speed()),
        show(actor.allowed_speed()), show(actor.waypoint()), actor.waiting().value,
        actor.held().value);
    if (const std::optional<cast_info> cast = actor.cast()) {
        text += fmt::format("  cast {} target={} started={} ends={} committed={} charging={}\n",
                            cast->skill.value, show(cast->target), show(cast->started),
                            show(cast->ends), cast->committed, cast->charging);
    }
    actor.for_each_status([&](const status_info& each) {
        text += fmt::format("  status {} stacks={} source={} left={} shield={} spot={}\n",
                            each.id.value, each.stacks, show(each.source), show(each.left),
                            each.shield, show(each.spot));
    });
    return text;
}

template <class View>
std::string character(const View& actor, const content& definitions) {
    const character_totals sum = actor.totals();
    std::string text = fmt::format(
        "  class={} race={} faction={} experience={}/{} radius={} scale={}\n"
        "  attack={} reach={} cast={} cooldown={} damage={}\n ",
        sum.character_class, sum.race, actor.faction() != nullptr ? actor.faction()->key : "",
        sum.experience, sum.experience_needed.value_or(0), actor.radius().mm(), show(actor.scale()),
        sum.attack.skill.value, sum.attack.reach.mm(), show(sum.attack.cast),
        show(sum.attack.cooldown), show(sum.attack.damage));
    // Built-in attributes are named here, so that a new one changes nothing.
    for (const char* key :
         {"cooldown_rate", "cast_rate", "damage_dealt", "damage_taken", "healing_taken"}) {
        text += fmt::format(" {}={}", key, show(actor.attribute(key)));
    }
    text += "\n ";
    for (const attribute_def& each : definitions.def().attributes) {
        text += fmt::format(" {}={}", each.key, show(actor.attribute(each.key)));
    }
    for (const resource_def& each : definitions.def().resources) {
        text += fmt::format(" {}={}", each.key, *actor.resource(each.key));
    }
    for (const faction_def& each : definitions.def().factions) {
        text += fmt::format(" {}={}", each.key, *actor.standing(each.key));
    }
    for (const item_id worn : sum.gear) {
        text += fmt::format(" item={}", worn.value);
    }
    return text + "\n";
}

/// A line for each skill that is in use or improved, and one that lists the others that it knows.
template <class View>
std::string skills(const View& actor, const content& definitions) {
    std::string text;
    std::string idle;
    for (const skill_def& each : definitions.def().skills) {
        const skill_id id = each.id;
        if (actor.rank(id) > 1 || actor.proficiency(id) != 0 || actor.next_stage(id) != id ||
            actor.ready_in(id) != duration{} || actor.next_charge_in(id) != duration{}) {
            text += fmt::format("  skill {} rank={} proficiency={} charges={} ready_in={} "
                                "next_charge={} stage={} reach={} why_not={}\n",
                                id.value, actor.rank(id), actor.proficiency(id), actor.charges(id),
                                show(actor.ready_in(id)), show(actor.next_charge_in(id)),
                                actor.next_stage(id).value, actor.reach(id).mm(),
                                to_string(actor.why_not(id)));
        } else if (actor.rank(id) == 1) {
            idle += fmt::format(" {}", id.value);
        }
    }
    return text + "  ready" + idle + "\n";
}

/// Every actor, projectile and zone.
inline std::string show(const any_world& fight) {
    std::string text = fmt::format("now={} seed={:x} actors={}\n", show(fight.now()), fight.seed(),
                                   fight.actor_count());
    fight.for_each_actor([&](const auto& actor) {
        text += activity(actor);
        text += character(actor, fight.content());
        text += skills(actor, fight.content());
        text += hidden_state(*save_actor(fight, actor.id()));
        if (actor.brain() != nullptr) {
            text += brain_of(fight, actor.id());
        }
    });
    fight.for_each_thing([&](const thing_info& each) { text += show(each); });
    return text;
}

} // namespace test::state_text
