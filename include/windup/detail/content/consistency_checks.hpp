#pragma once

#include <windup/detail/content/catalogue.hpp>
#include <windup/detail/content/consistency.hpp>
#include <windup/detail/content/formula_names.hpp>
#include <windup/detail/content/number_body.hpp>
#include <windup/detail/content/queries.hpp>
#include <windup/detail/content/spelling_check.hpp>

namespace windup::detail {

WINDUP_RARE inline std::string ms_text(duration time) {
    return concat({decimal_text(time.us(), 1'000), " ms"});
}

constexpr bool in_range(duration time) {
    return time >= duration{} && time <= limits::longest_time;
}

/// A number as it is written for that rank. Nothing if only a fight can tell, and then it is cut
/// to fit.
template <class T>
std::optional<T> written_at(const number<T>& value, std::int32_t rank) {
    const number_body* body = number_access::body(value);
    if (body != nullptr && body->ranks.empty()) {
        return std::nullopt;
    }
    return body == nullptr
               ? value.at(1)
               : from_count<T>(body->ranks[least(as_size(rank), body->ranks.size()) - 1]);
}

/// Whether `fails(rank)` for some rank that these numbers have. It stops at that.
template <class Test, class... Numbers>
bool at_some_rank(Test fails, const Numbers&... numbers) {
    std::int32_t ranks = 1;
    ((ranks = most(ranks, numbers.size())), ...);
    for (std::int32_t rank = 1; rank <= ranks; ++rank) {
        if (fails(rank)) {
            return true;
        }
    }
    return false;
}

/// Whether one number is written as more than another.
template <class T>
bool exceeds(const number<T>& first, const number<T>& second) {
    return at_some_rank(
        [&](std::int32_t rank) {
            const std::optional<T> bound = written_at(second, rank);
            return bound && *bound >= T{} && written_at(first, rank) > bound;
        },
        first, second);
}

WINDUP_RARE inline void inspect_repeats(const number<std::int32_t>& times,
                                        const number<duration>& every, problem_log& log) {
    const auto lacks_period = [&](std::int32_t rank) {
        return written_at(times, rank).value_or(times.text() == nullptr ? 1 : 2) > 1 &&
               written_at(every, rank) == duration{};
    };
    if (at_some_rank(lacks_period, times, every)) {
        log.add_at("every_ms", "must be above 0 when \"times\" is above 1");
    }
}

WINDUP_RARE WINDUP_API void inspect(const area_def& area, problem_log& log) {
    const auto only_for = [&](bool fits, std::string_view key, bool given, bool needed = true) {
        if (given ? !fits : fits && needed) {
            log.add_at(key,
                       concat({given ? "means nothing for a " : "is missing; it is needed for a ",
                               to_string(area.shape)}));
        }
    };
    only_for(area.shape != area_shape::line, "radius", area.radius.has_value());
    only_for(area.shape == area_shape::ring, "inner", !is_zero(area.inner));
    only_for(area.shape == area_shape::cone, "angle", !is_zero(area.angle));
    only_for(area.shape == area_shape::line, "length", !is_zero(area.length));
    only_for(area.shape == area_shape::line, "width", !is_zero(area.width), false);
    only_for(true, "most", area.most.has_value(), area.shape == area_shape::chain);
    require(!area.radius || !exceeds(area.inner, *area.radius), "inner", "is more than the radius",
            log);
}

WINDUP_RARE WINDUP_API void inspect(const launch& action, problem_log& log) {
    require(!action.homing || !action.lobbed, "homing", "cannot go with \"lobbed\"", log);
    require(is_zero(action.pierce) || action.on_the_way || !(action.homing || action.lobbed),
            "pierce", "is only for a straight projectile", log);
    require(!action.on_the_way || action.homing, "on_the_way", "is only for a homing projectile",
            log);
    require(is_zero(action.angle) || !action.homing, "angle",
            "means nothing for a homing projectile", log);
    require(!action.lobbed || action.effects.empty(), "effects",
            "would strike nobody; a lobbed projectile gives \"end_effects\"", log);
}

WINDUP_RARE WINDUP_API void inspect(const zone& action, problem_log& log) {
    inspect_repeats(action.times, action.every, log);
    require(static_cast<bool>(action.status) == !is_zero(action.duration), "status",
            R"(and "duration_ms" go together)", log);
    require(!action.status ||
                (action.effects.empty() && action.pulse_effects.empty() && !action.until_struck &&
                 action.times.at(1) == 1 && is_zero(action.at)),
            "status", "cannot go with pulses; place a second zone for those", log);
    require(is_zero(action.grows) || action.area.radius, "grows", "needs an area with a radius",
            log);
}

WINDUP_RARE WINDUP_API void inspect(const force_move& action, problem_log& log) {
    require(!action.follow || !is_zero(action.speed), "follow", "needs a \"speed\"", log);
    require(!action.through_walls || action.on_wall.empty(), "on_wall",
            "cannot go with \"through_walls\"", log);
}

WINDUP_RARE WINDUP_API void inspect(const set_value& action, problem_log& log) {
    if ((action.name.empty() ? 0 : 1) + (action.attribute ? 1 : 0) + (action.global ? 1 : 0) != 1) {
        log.add("needs exactly one of name, attribute and global");
    }
    require(!is_skills_own(action.attribute.index()), "attribute",
            "has no base to set, since that is a number of each skill", log);
}

WINDUP_RARE inline void inspect_cooldowns_named(bool has_skill, const skill_labels& skills,
                                                problem_log& log) {
    require(has_skill || !skills.empty(), "skill",
            R"(is missing; give that, or labels in "skills")", log);
    require(!has_skill || skills.empty(), "skills", R"(cannot go with "skill")", log);
}

WINDUP_RARE WINDUP_API void inspect(const reduce_cooldown& action, problem_log& log) {
    inspect_cooldowns_named(bool{action.skill}, action.skills, log);
}

WINDUP_RARE WINDUP_API void inspect(const reset_cooldown& action, problem_log& log) {
    inspect_cooldowns_named(bool{action.skill}, action.skills, log);
}

WINDUP_RARE WINDUP_API void inspect(const add_cooldown& action, problem_log& log) {
    if (action.skill) {
        inspect_cooldowns_named(true, action.skills, log);
    }
}

WINDUP_RARE WINDUP_API void inspect(const item_def& item, problem_log& log) {
    require(!item.count || !item.charges || *item.count <= *item.charges, "count",
            "is more than the charges", log);
}

WINDUP_RARE WINDUP_API void inspect(const rules_def& rules, problem_log& log) {
    require(rules.experience_to != experience_share::assists || rules.assist != duration{},
            "experience_to", R"(needs an "assist_ms", or nobody assists)", log);
    require(rules.experience_within == everywhere ||
                rules.experience_to == experience_share::allies,
            "experience_within", R"(goes only with "experience_to": "allies")", log);
}

WINDUP_RARE WINDUP_API void inspect(const attribute_def& attribute, problem_log& log) {
    require(place_in(built_in_attributes, attribute.key) == no_index, "key",
            "is built in, so it needs no definition", log);
}

WINDUP_RARE WINDUP_API void inspect(const modifier_def& modifier, problem_log& log) {
    if ((modifier.add ? 1 : 0) + (modifier.percent ? 1 : 0) + (modifier.multiply ? 1 : 0) != 1) {
        log.add("needs exactly one of add, percent and multiply");
    }
    require(modifier.skills.empty() || !is_actors_own(modifier.attribute.index()), "skills",
            "means nothing for an attribute that is the same for every skill", log);
    require(!modifier.resource || modifier.attribute.index() == built_in::skill_cost, "resource",
            R"(is only for "skill_cost")", log);
}

WINDUP_RARE WINDUP_API void inspect(const trigger_def& trigger, problem_log& log) {
    require(!trigger.amount || trigger.on == trigger_event::incoming ||
                trigger.on == trigger_event::lethal,
            "amount", R"(is only for "on": "incoming" or "lethal")", log);
    require(trigger.statuses.empty() || trigger.on == trigger_event::status, "statuses",
            R"(is only for "on": "status")", log);
    require(!trigger.per_target || !is_zero(trigger.cooldown), "per_target",
            R"(needs a "cooldown_ms")", log);
}

WINDUP_RARE WINDUP_API void inspect(const aura_def& aura, problem_log& log) {
    require(aura.area.centre.of == area_centre::source, "area",
            "is always around the holder, so its centre is \"source\"", log);
    require(aura.area.who != side::dead_allies, "area",
            "cannot be for the dead, who have no statuses", log);
}

WINDUP_RARE WINDUP_API void inspect(const resource_def& resource, problem_log& log) {
    require(resource.start.value_or(0) <= most(resource.maximum, 0), "start",
            "is more than the max", log);
}

WINDUP_RARE WINDUP_API void inspect(const npc_def& npc, problem_log& log) {
    require(!npc.object || (npc.sight == distance{} && npc.wander == distance{}), "object",
            R"(has no brain, so it can have no "sight" and no "wander")", log);
    const auto inside = log.enter("attributes");
    for (const attribute_base& each : npc.attributes) {
        require(!is_actors_own(each.key.index()) && !is_skills_own(each.key.index()),
                each.key.key(), "cannot be set here", log);
    }
}

WINDUP_RARE WINDUP_API void inspect(const status_def& status, problem_log& log) {
    const bool needs_period =
        (!status.effects.empty() && !status.immediate) || !status.upkeep.empty();
    const auto lacks_period = [&](std::int32_t rank) {
        return written_at(status.every, rank) == duration{};
    };
    const auto has_too_many = [&](std::int32_t rank) {
        return written_at(status.max_stacks, rank) >
               static_cast<std::int32_t>(limits::statuses_per_actor);
    };
    require(!needs_period || !at_some_rank(lacks_period, status.every), "every_ms",
            "must be above 0 for effects or upkeep", log);
    require(!status.aura || status.aura->status.key() != status.key || status.aura->area.others,
            "aura", "gives its holder the status that has it, and so would never end", log);
    require(
        !any_is(status.swaps,
                [](const skill_swap& swap) { return swap.skill && swap.skill == swap.becomes; }),
        "swaps", "has a skill that becomes itself", log);
    require(!status.per_source ||
                !any_is(status.triggers, [](const trigger_def& each) { return each.per_target; }),
            "per_source", R"(cannot go with a trigger that is "per_target")", log);
    require(status.unless.empty() || !status.breaks_on.empty(), "unless",
            "goes only with \"breaks_on\"", log);
    require(status.stacking != stacking_mode::separate ||
                !at_some_rank(has_too_many, status.max_stacks),
            "max_stacks", "is past the limit of 1024 for separate stacks", log);
    // With a duration of 0, every stack would expire at one instant, each with an event.
    for (std::int32_t rank = 1; status.duration && rank <= status.duration->size(); ++rank) {
        require(status.stacking != stacking_mode::one_by_one ||
                    written_at(*status.duration, rank) != duration{},
                "duration_ms", "must be above 0 for stacks that fall one by one", log);
    }
}

WINDUP_RARE WINDUP_API void inspect(const skill_terms& terms, problem_log& log) {
    require(terms.cap < 0 || terms.start <= terms.cap, "start", "is more than the cap", log);
}

WINDUP_RARE inline void inspect_constants(const std::vector<constant_def>& constants,
                                          problem_log& log) {
    const auto inside = log.enter("constants");
    const key_lookup keys{keys_of({}, constants)};
    const key_lookup taken{formula_words()};
    for (std::uint32_t i = 0; i < constants.size(); ++i) {
        const std::string& key = constants[i].key;
        require(keys.find(key) == i, key, given_twice, log);
        require(taken.find(key) == no_index && key != "event" && key != "last", key,
                "is a word that formulas have already; rename it", log);
    }
}

/// One who was converted by being in an area for enemies would be out of it at once.
WINDUP_RARE inline void inspect_conversions(const content_def& def, problem_log& log) {
    const auto review = [&](const area_def& area, const reference<status_def>& given) {
        if (area.who == side::enemies && given.index() < def.statuses.size() &&
            def.statuses[given.index()].converts) {
            log.add_at(
                "statuses",
                concat(
                    {in_quotes(given.key()),
                     R"( converts, so an aura or a zone for enemies would drop it at once; use "who": "everyone", or apply it)"}));
        }
    };
    for (const status_def& each : def.statuses) {
        if (each.aura) {
            review(each.aura->area, each.aura->status);
        }
    }
    for_each_effect_in(def, [&](const effect& item) {
        if (const auto* ground = std::get_if<zone>(&item.what)) {
            review(ground->area, ground->status);
        }
    });
}

WINDUP_RARE WINDUP_API void inspect(const content_def& def, problem_log& log) {
    inspect_conversions(def, log);
    if (!def.constants.empty()) {
        inspect_constants(def.constants, log);
    }
    for (const free_name kind :
         {free_name::resource_tag, free_name::status_tag, free_name::skill_tag,
          free_name::timer_group, free_name::modifier_group, free_name::slot}) {
        const spelling_check checked{def, kind, log};
    }
    const bool has_weapons =
        any_is(def.items, [](const item_def& item) { return static_cast<bool>(item.attack); });
    require(!has_weapons || def.rules.attack, "rules",
            R"(needs an "attack", which weapons replace with their own)", log);
}

WINDUP_RARE WINDUP_API void inspect(const charge_up_def& charging, problem_log& log) {
    require(charging.longest ? !exceeds(charging.shortest, *charging.longest)
                             : !exceeds(charging.shortest, charging.full),
            "shortest_ms", "is more than the longest time", log);
}

WINDUP_RARE WINDUP_API void inspect(const hit_def& hit, problem_log& log) {
    inspect_repeats(hit.times, hit.every, log);
    require(!hit.area || hit.to == party::target, "to",
            "cannot go with an area; put it on an effect", log);
    require(hit.to == party::target || hit.to == party::source, "to",
            "must be target or source; put any other on an effect", log);
    require(hit.area || !hit.once, "once", "goes only with an area", log);
    require(hit.area || !hit.until_empty, "until_empty", "goes only with an area", log);
}

WINDUP_RARE inline void inspect_windows(const skill_def& skill, problem_log& log) {
    const auto in_windows = log.enter("cancel_into");
    for (std::size_t i = 0; i < skill.cancel_into.size(); ++i) {
        const auto in_window = log.enter(i);
        const cancel_window& window = skill.cancel_into[i];
        const auto report = [&](std::int32_t rank) {
            const std::optional<duration> cast = written_at(skill.cast, rank);
            const auto until = window.until ? written_at(*window.until, rank) : cast;
            if (!until || !in_range(cast.value_or(duration{}))) {
                return false;
            }
            const bool ends_in_time = !cast || *until <= *cast;
            const bool opens_in_time = !in_range(*until) || written_at(window.from, rank) <= until;
            require(ends_in_time, "until_ms", "falls after the cast ends", log);
            require(opens_in_time, "from_ms", "falls after the window ends", log);
            return !ends_in_time || !opens_in_time;
        };
        at_some_rank(report, skill.cast, window.from, window.until ? *window.until : skill.cast);
    }
}

/// Returns whether it reported the hit as falling after the end of the cast.
WINDUP_RARE inline bool report_late_hit(const skill_def& skill, const hit_def& hit,
                                        std::int32_t rank, problem_log& log) {
    const duration cast = written_at(skill.cast, rank).value_or(duration::from_us(-1));
    const duration at = written_at(hit.at, rank).value_or(duration{});
    const duration every = written_at(hit.every, rank).value_or(duration{});
    const std::int32_t times = written_at(hit.times, rank).value_or(1);
    const duration last =
        duration::from_us(saturating_sum(at.us(), saturating_product(every.us(), times - 1)));
    const bool is_late =
        in_range(cast) && in_range(at) && in_range(every) && times > 0 && last > cast;
    if (is_late) {
        log.add_at(at > cast ? "at_ms" : "times",
                   concat({rank == 1 ? "" : concat({"at rank ", digits_of(as_size(rank)), ", "}),
                           "the hit at ", ms_text(last), " falls after the cast ends, at ",
                           ms_text(cast)}));
    }
    return is_late;
}

WINDUP_RARE WINDUP_API void inspect(const skill_def& skill, problem_log& log) {
    require(!skill.during_cast ||
                (skill.cast.at(1) <= duration{} && !is_evaluated(skill.cast) && !skill.charge_up &&
                 !any_is(skill.hits, [](const hit_def& hit) { return hit.wait.has_value(); })),
            "during_cast", "is only for an instant skill", log);

    require(static_cast<bool>(skill.marker) == (skill.target == target_mode::marker), "marker",
            R"(and "target": "marker" go together)", log);
    require(!exceeds(skill.min_reach, skill.reach), "min_reach", "is more than the reach", log);
    inspect_windows(skill, log);
    const auto in_hits = log.enter("hits");
    for (std::size_t i = 0; i < skill.hits.size(); ++i) {
        const auto in_hit = log.enter(i);
        const wait_def wait = skill.hits[i].wait.value_or(wait_def{});
        require(wait.longest <= duration{} || wait.shortest <= wait.longest, "wait",
                "has a shortest_ms that is more than its longest_ms", log);
        at_some_rank(
            [&](std::int32_t rank) { return report_late_hit(skill, skill.hits[i], rank, log); },
            skill.cast, skill.hits[i].at, skill.hits[i].every, skill.hits[i].times);
    }
}

} // namespace windup::detail
