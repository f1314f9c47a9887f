#pragma once

#include <windup/detail/io/scenario_def.hpp>

namespace windup::detail {

WINDUP_RARE inline void inspect(const target_choice& choice, problem_log& log) {
    require(!choice.least || choice.order == choice_order::nearest, "least",
            "takes the place of order; keep one", log);
}

WINDUP_RARE inline void inspect(const priority_entry& entry, problem_log& log) {
    require(!entry.choice || entry.target.empty(), "choose", "takes the place of target; keep one",
            log);
}

WINDUP_RARE inline void inspect(const scenario_actor& actor, problem_log& log) {
    const scenario_actor plain;
    require(!actor.npc || (actor.team == plain.team && actor.level == plain.level &&
                           actor.health.value_or(usual_health) == usual_health &&
                           actor.radius == plain.radius && actor.speed == plain.speed &&
                           actor.scale == plain.scale && !actor.character_class && !actor.race &&
                           !actor.faction),
            "npc",
            "takes its team, level, health, size, speed, class, race and faction from the content",
            log);
    require(!actor.npc || actor.priority.empty(), "priority",
            "is not for an NPC, which has a brain of its own", log);
    const auto inside = log.enter("attributes");
    for (const auto& given : actor.attributes) {
        const std::uint32_t index = given.key.index();
        if (index == built_in::speed || index == built_in::max_health || is_skills_own(index)) {
            log.add_at(given.key.key(), "cannot be set here");
        }
    }
}

WINDUP_RARE inline void inspect(const script_step& step, problem_log& log) {
    const std::array actions{step.press.has_value(),
                             step.hold.has_value(),
                             step.release.has_value(),
                             step.move.has_value(),
                             step.cancel,
                             step.effect.has_value(),
                             step.revive,
                             step.despawn,
                             step.probe,
                             step.relog.has_value(),
                             !step.move_to.empty(),
                             static_cast<bool>(step.equip),
                             step.unequip.has_value(),
                             static_cast<bool>(step.train),
                             step.experience.has_value(),
                             step.say.has_value(),
                             step.hail,
                             static_cast<bool>(step.proceed),
                             step.team.has_value()};
    if (std::count(actions.begin(), actions.end(), true) != 1) {
        log.add("needs exactly one of press, hold, release, move, cancel, effect, revive, despawn, "
                "probe, relog, move_to, equip, unequip, train, experience, say, hail, proceed and "
                "team");
    }
    const std::array aims{!step.target.empty(), step.point.has_value(), step.direction.has_value()};
    if (step.say || step.hail) {
        require(!step.target.empty(), "target", "is missing; it is needed to say or hail", log);
    } else if (std::count(aims.begin(), aims.end(), true) > (step.press || step.hold ? 1 : 0)) {
        log.add("can have one of target, point and direction, and only with press or hold");
    }
    require(step.notice == distance{} || !step.move_to.empty(), "notice", "goes only with move_to",
            log);
    if (!step.source.empty() && !step.effect) {
        log.add_at("source", "goes only with effect");
    }
    require(!step.skill || step.effect, "skill", "goes only with effect", log);
    require(!step.approach || step.press, "approach", "goes only with press", log);
}

/// Reports the script's names of summons whose NPC does not exist.
WINDUP_RARE inline void inspect_summons(const scenario_def& def, const content& known,
                                        problem_log& log) {
    const key_lookup names = actor_names(def);
    const key_lookup& npcs = tables_of(known).names.of<npc_def>().by_key;
    const auto in_script = log.enter("script");
    for (std::size_t i = 0; i < def.script.size(); ++i) {
        const auto in_step = log.enter(i);
        const script_step& step = def.script[i];
        for (const auto& [key, name] : {std::pair{"actor", &step.actor},
                                        {"target", &step.target},
                                        {"source", &step.source}}) {
            const std::string_view kind = summon_kind(*name);
            if (!kind.empty() && names.find(*name) == no_index && npcs.find(kind) == no_index) {
                log.add_at(key,
                           "there is no NPC " + in_quotes(kind) + log.suggest(kind, npcs.keys()));
            }
        }
    }
}

WINDUP_RARE inline void inspect(const scenario_def& def, problem_log& log) {
    const key_lookup names = actor_names(def);
    const auto find_actor = [&](std::string_view key, const std::string& name) {
        if (!name.empty() && names.find(name) == no_index) {
            log.add_at(key,
                       "there is no actor " + in_quotes(name) + log.suggest(name, names.keys()));
        }
    };
    for (std::size_t i = 0; i < def.actors.size(); ++i) {
        const auto in_actors = log.enter("actors");
        const auto in_actor = log.enter(i);
        if (names.find(def.actors[i].name) != i) {
            log.add_at("name", in_quotes(def.actors[i].name) + " is repeated");
        }
        const auto in_priority = log.enter("priority");
        for (std::size_t place = 0; place < def.actors[i].priority.size(); ++place) {
            const auto in_entry = log.enter(place);
            find_actor("target", def.actors[i].priority[place].target);
        }
    }
    const auto in_script = log.enter("script");
    for (std::size_t i = 0; i < def.script.size(); ++i) {
        const auto in_step = log.enter(i);
        const script_step& step = def.script[i];
        for (const auto& [key, name] : {std::pair{"actor", &step.actor},
                                        {"target", &step.target},
                                        {"source", &step.source}}) {
            if (summon_kind(*name).empty()) {
                find_actor(key, *name);
            }
        }
        const std::uint32_t doer = names.find(def.script[i].actor);
        require(!def.script[i].relog ||
                    (doer == no_index ? summon_kind(step.actor).empty() : !def.actors[doer].npc),
                "relog", "is not for an NPC, whose brain it would lose", log);
    }
}

/// A press may name an unknown skill on purpose, but not a known one with a slip of case or
/// spacing.
WINDUP_RARE inline void inspect_pressed(const scenario_def& def, const content& known,
                                        problem_log& log) {
    const key_lookup& keys = tables_of(known).names.of<skill_def>().by_key;
    const auto in_script = log.enter("script");
    for (std::size_t i = 0; i < def.script.size(); ++i) {
        const script_step& step = def.script[i];
        const std::optional<std::string>& named = step.press  ? step.press
                                                  : step.hold ? step.hold
                                                              : step.release;
        if (!named || keys.find(*named) != no_index) {
            continue;
        }
        const std::string plain = plain_spelling(*named);
        if (const std::string* meant = first_where(keys.keys(), [&](const std::string& key) {
                return plain_spelling(key) == plain;
            })) {
            const auto in_step = log.enter(i);
            log.add_at(step.press  ? "press"
                       : step.hold ? "hold"
                                   : "release",
                       "there is no skill " + in_quotes(*named) +
                           suggestion(*named, std::span{meant, 1}));
        }
    }
}

/// Reports a choice among those at whom the skill can never aim.
WINDUP_RARE inline void inspect_side(side who, target_mode aims_at, problem_log& log) {
    const side needed = aims_at == target_mode::chosen      ? side::enemies
                        : aims_at == target_mode::ally      ? side::allies
                        : aims_at == target_mode::dead_ally ? side::dead_allies
                        : aims_at == target_mode::object    ? side::objects
                                                            : who;
    const auto inside = log.enter("choose");
    if (who != needed) {
        log.add_at("who", concat({"must be ", in_quotes(to_string(needed)),
                                  " for a skill whose target is ", in_quotes(to_string(aims_at))}));
    }
}

WINDUP_RARE inline void inspect_priorities(const scenario_def& def, const content& known,
                                           problem_log& log) {
    const auto in_actors = log.enter("actors");
    for (std::size_t i = 0; i < def.actors.size(); ++i) {
        const auto in_actor = log.enter(i);
        const auto in_priority = log.enter("priority");
        for (std::size_t place = 0; place < def.actors[i].priority.size(); ++place) {
            const auto in_entry = log.enter(place);
            const priority_entry& entry = def.actors[i].priority[place];
            const skill* named = known.find_skill(entry.skill.key());
            if (named == nullptr) {
                continue;
            }
            require(entry.charge == duration{} || named->def->charge_up, "charge_ms",
                    "is only for a skill that charges up", log);
            require((entry.target.empty() && !entry.choice) ||
                        named->target != target_mode::nearest,
                    entry.choice ? "choose" : "target",
                    "means nothing for a skill that aims at the nearest enemy", log);
            if (entry.choice) {
                inspect_side(entry.choice->who, named->target, log);
            }
            require(named->pressable, "skill",
                    "cannot be pressed; give a passive skill in \"ranks\", and name a combo by its "
                    "first skill",
                    log);
        }
    }
}

} // namespace windup::detail
