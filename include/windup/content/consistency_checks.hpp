#pragma once

#include <windup/content/consistency.hpp>
#include <windup/content/formula_parser.hpp>
#include <windup/content/lookup.hpp>

namespace windup::detail {

WINDUP_RARE WINDUP_API void inspect(const area_def& area, problem_log& log) {
    const auto only_for = [&](bool fits, std::string_view key, bool given, bool needed = true) {
        if (given ? !fits : fits && needed) {
            log.add_at(key,
                       concat({given ? "means nothing for a " : "is missing; it is needed for a ",
                               to_string(area.shape)}));
        }
    };
    only_for(area.shape != area_shape::line, "radius", area.radius.has_value());
    only_for(area.shape == area_shape::ring, "inner", is_given(area, area.inner));
    only_for(area.shape == area_shape::cone, "angle", is_given(area, area.angle));
    only_for(area.shape == area_shape::line, "length", is_given(area, area.length));
    only_for(area.shape == area_shape::line, "width", is_given(area, area.width), false);
    only_for(true, "most", area.most.has_value(), area.shape == area_shape::chain);
    insist(!area.radius || !exceeds(area, area.inner, area.radius), "inner",
           "is more than the radius", log);
}

WINDUP_RARE WINDUP_API void inspect(const launch& action, problem_log& log) {
    insist(!action.homing || !action.lobbed, "homing", "cannot go with \"lobbed\"", log);
    insist(!is_given(action, action.pierce) || action.on_the_way ||
               !(action.homing || action.lobbed),
           "pierce", "is only for a straight projectile", log);
    insist(!action.on_the_way || action.homing, "on_the_way", "is only for a homing projectile",
           log);
    insist(!is_given(action, action.angle) || !action.homing, "angle",
           "means nothing for a homing projectile", log);
    insist(!action.lobbed || action.effects.empty(), "effects",
           "would strike nobody; a lobbed projectile gives \"end_effects\"", log);
}

WINDUP_RARE WINDUP_API void inspect(const zone& action, problem_log& log) {
    inspect_repeats(action, log);
    insist(static_cast<bool>(action.status) == is_given(action, action.duration), "status",
           R"(and "duration_ms" go together)", log);
    insist(!action.status ||
               (action.effects.empty() && action.pulse_effects.empty() && !action.until_struck &&
                action.times == 1 && !is_given(action, action.at)),
           "status", "cannot go with pulses; place a second zone for those", log);
    insist(!is_given(action, action.grows) || action.area.radius, "grows",
           "needs an area with a radius", log);
}

WINDUP_RARE WINDUP_API void inspect(const force_move& action, problem_log& log) {
    insist(!action.follow || is_given(action, action.speed), "follow", "needs a \"speed\"", log);
    insist(!action.through_walls || action.on_wall.empty(), "on_wall",
           "cannot go with \"through_walls\"", log);
}

WINDUP_RARE WINDUP_API void inspect(const attribute_def& attribute, problem_log& log) {
    insist(place_in(built_in_attributes, attribute.key) == no_index, "key",
           "is built in, so it needs no definition", log);
}

WINDUP_RARE WINDUP_API void inspect(const modifier_def& modifier, problem_log& log) {
    if ((modifier.add ? 1 : 0) + (modifier.percent ? 1 : 0) + (modifier.multiply ? 1 : 0) != 1) {
        log.add("needs exactly one of add, percent and multiply");
    }
    insist(modifier.skills.empty() || !is_actors_own(modifier.attribute.index()), "skills",
           "means nothing for an attribute that is the same for every skill", log);
}

WINDUP_RARE WINDUP_API void inspect(const trigger_def& trigger, problem_log& log) {
    insist(!trigger.amount || trigger.on == trigger_event::incoming ||
               trigger.on == trigger_event::lethal,
           "amount", R"(is only for "on": "incoming" or "lethal")", log);
    insist(trigger.statuses.empty() || trigger.on == trigger_event::status, "statuses",
           R"(is only for "on": "status")", log);
}

WINDUP_RARE WINDUP_API void inspect(const aura_def& aura, problem_log& log) {
    insist(aura.area.centre == area_centre::source, "area",
           "is always around the holder, so its centre is \"source\"", log);
    insist(aura.area.who != side::dead_allies, "area",
           "cannot be for the dead, who have no statuses", log);
}

WINDUP_RARE WINDUP_API void inspect(const resource_def& resource, problem_log& log) {
    insist(resource.start.value_or(0) <= most(resource.maximum, 0), "start", "is more than the max",
           log);
}

WINDUP_RARE WINDUP_API void inspect(const npc_def& npc, problem_log& log) {
    const auto inside = log.enter("attributes");
    for (const attribute_base& each : npc.attributes) {
        insist(!is_actors_own(each.key.index()) && !is_skills_own(each.key.index()), each.key.key(),
               "cannot be set here", log);
    }
}

WINDUP_RARE WINDUP_API void inspect(const status_def& status, problem_log& log) {
    const bool needs_period =
        (!status.effects.empty() && !status.immediate) || !status.upkeep.empty();
    const auto lacks_period = [&](std::int32_t rank) {
        return written_at(status, status.every, rank) == duration{};
    };
    const auto has_too_many = [&](std::int32_t rank) {
        return written_at(status, status.max_stacks, rank) >
               static_cast<std::int32_t>(limits::statuses_per_actor);
    };
    insist(!needs_period || !at_some_rank(lacks_period, status), "every_ms",
           "must be above 0 for effects or upkeep", log);
    insist(!status.aura || status.aura->status.key() != status.key || status.aura->area.others,
           "aura", "gives its holder the status that has it, and so would never end", log);
    insist(!any_is(status.swaps,
                   [](const skill_swap& swap) { return swap.skill && swap.skill == swap.becomes; }),
           "swaps", "has a skill that becomes itself", log);
    insist(status.unless.empty() || !status.breaks_on.empty(), "unless",
           "goes only with \"breaks_on\"", log);
    insist(status.stacking != stacking_mode::separate || !at_some_rank(has_too_many, status),
           "max_stacks", "is past the limit of 1024 for separate stacks", log);
    // With a duration of 0, every stack would expire at one instant, each with an event.
    for (std::int32_t rank = 1; status.duration && rank <= status.duration->size(); ++rank) {
        insist(status.stacking != stacking_mode::one_by_one ||
                   written_at(status, status.duration, rank) != duration{},
               "duration_ms", "must be above 0 for stacks that fall one by one", log);
    }
}

WINDUP_RARE WINDUP_API void inspect(const skill_terms& terms, problem_log& log) {
    insist(terms.cap < 0 || terms.start <= terms.cap, "start", "is more than the cap", log);
}

/// The kinds of name that have no definition, and exist by being used.
enum class coined : std::uint8_t { status_tag, skill_tag, timer_group, modifier_group, slot };

/// Reports names of one kind that differ only in case or spaces, which would silently make a new
/// tag, group or slot. It takes every name twice: to learn them, and then to check them.
class spelling_check {
public:
    spelling_check(const content_def& def, coined kind, problem_log& log) : kind_{kind}, log_{log} {
        take_all(def);
        firsts_ = key_lookup{std::move(plain_)};
        is_checking_ = true;
        take_all(def);
    }

private:
    WINDUP_RARE void take_all(const content_def& def) {
        for (const std::string_view tag : built_in_tags) {
            take(coined::status_tag, {}, tag);
        }
        take_table("statuses", def.statuses, [this](const status_def& each) {
            take_tags(coined::status_tag, each.tags);
            take_groups(each.modifiers);
        });
        take_table("skills", def.skills, [this](const skill_def& each) {
            take_tags(coined::skill_tag, each.tags);
            for (const group_time& group : each.groups) {
                take(coined::timer_group, "groups", group.key);
            }
        });
        take_table("items", def.items, [this](const item_def& each) {
            take(coined::slot, "slot", each.slot);
            take_groups(each.modifiers);
        });
    }

    template <class Def, class Take>
    void take_table(std::string_view table, const std::vector<Def>& defs, Take take_def) {
        const auto in_table = log_.enter(table);
        for (std::size_t i = 0; i < defs.size(); ++i) {
            const auto in_def = log_.enter(i, Def::noun, defs[i].key);
            take_def(defs[i]);
        }
    }

    void take_tags(coined kind, const std::vector<std::string>& tags) {
        for (const std::string& tag : tags) {
            take(kind, "tags", tag);
        }
    }

    void take_groups(const std::vector<modifier_def>& modifiers) {
        for (const modifier_def& modifier : modifiers) {
            take(coined::modifier_group, "modifiers", modifier.group);
        }
    }

    WINDUP_RARE void take(coined kind, std::string_view key, std::string_view name) {
        if (kind != kind_) {
            return;
        }
        const std::string plain = plain_spelling(name);
        if (!is_checking_) {
            add_key(written_, name);
            add_key(plain_, plain);
        } else if (const std::string_view first = written_[firsts_.find(plain)]; first != name) {
            log_.add_at(key, concat({in_quotes(name), " differs from ", in_quotes(first),
                                     " only in case or spaces; spell them alike"}));
        }
    }

    coined kind_;
    problem_log& log_;
    std::vector<std::string> written_;
    std::vector<std::string> plain_;
    key_lookup firsts_;
    bool is_checking_ = false;
};

WINDUP_RARE inline void inspect_constants(const std::vector<constant_def>& constants,
                                          problem_log& log) {
    const auto inside = log.enter("constants");
    const key_lookup keys{keys_of({}, constants)};
    const key_lookup taken{formula_words()};
    for (std::uint32_t i = 0; i < constants.size(); ++i) {
        const std::string& key = constants[i].key;
        insist(keys.find(key) == i, key, given_twice, log);
        insist(taken.find(key) == no_index && key != "event" && key != "last", key,
               "is a word that formulas have already; rename it", log);
    }
}

WINDUP_RARE WINDUP_API void inspect(const content_def& def, problem_log& log) {
    if (!def.constants.empty()) {
        inspect_constants(def.constants, log);
    }
    for (const coined kind : {coined::status_tag, coined::skill_tag, coined::timer_group,
                              coined::modifier_group, coined::slot}) {
        const spelling_check checked{def, kind, log};
    }
    const bool has_weapons =
        any_is(def.items, [](const item_def& item) { return static_cast<bool>(item.attack); });
    insist(!has_weapons || def.rules.attack, "rules",
           R"(needs an "attack", which weapons replace with their own)", log);
}

WINDUP_RARE WINDUP_API void inspect(const charge_up_def& charging, problem_log& log) {
    insist(charging.longest ? !exceeds(charging, charging.shortest, charging.longest)
                            : !exceeds(charging, charging.shortest, charging.full),
           "shortest_ms", "is more than the longest time", log);
}

WINDUP_RARE WINDUP_API void inspect(const hit_def& hit, problem_log& log) {
    inspect_repeats(hit, log);
    insist(!hit.area || hit.to == party::target, "to",
           "cannot go with an area; put it on an effect", log);
    insist(hit.to == party::target || hit.to == party::source, "to",
           "must be target or source; put any other on an effect", log);
    insist(hit.area || !hit.once, "once", "goes only with an area", log);
    insist(hit.area || !hit.until_empty, "until_empty", "goes only with an area", log);
}

WINDUP_RARE inline void inspect_windows(const skill_def& skill, problem_log& log) {
    const auto in_windows = log.enter("cancel_into");
    for (std::size_t i = 0; i < skill.cancel_into.size(); ++i) {
        const auto in_window = log.enter(i);
        const cancel_window& window = skill.cancel_into[i];
        const auto report = [&](std::int32_t rank) {
            const std::optional<duration> cast = written_at(skill, skill.cast, rank);
            const auto until = window.until ? written_at(window, window.until, rank) : cast;
            if (!until || !in_range(cast.value_or(duration{}))) {
                return false;
            }
            const bool ends_in_time = !cast || *until <= *cast;
            const bool opens_in_time =
                !in_range(*until) || written_at(window, window.from, rank) <= until;
            insist(ends_in_time, "until_ms", "falls after the cast ends", log);
            insist(opens_in_time, "from_ms", "falls after the window ends", log);
            return !ends_in_time || !opens_in_time;
        };
        at_some_rank(report, skill, window);
    }
}

/// Returns whether it reported the hit as falling after the end of the cast.
WINDUP_RARE inline bool report_late_hit(const skill_def& skill, const hit_def& hit,
                                        std::int32_t rank, problem_log& log) {
    const duration cast = written_at(skill, skill.cast, rank).value_or(duration::from_us(-1));
    const duration at = written_at(hit, hit.at, rank).value_or(duration{});
    const duration every = written_at(hit, hit.every, rank).value_or(duration{});
    const std::int32_t times = written_at(hit, hit.times, rank).value_or(1);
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
    insist(!skill.during_cast ||
               (skill.cast <= duration{} && varying_formula(skill, skill.cast) == nullptr &&
                !skill.charge_up &&
                !any_is(skill.hits, [](const hit_def& hit) { return hit.wait.has_value(); })),
           "during_cast", "is only for an instant skill", log);

    insist(static_cast<bool>(skill.marker) == (skill.target == target_mode::marker), "marker",
           R"(and "target": "marker" go together)", log);
    insist(!exceeds(skill, skill.min_reach, skill.reach), "min_reach", "is more than the reach",
           log);
    inspect_windows(skill, log);
    const auto in_hits = log.enter("hits");
    for (std::size_t i = 0; i < skill.hits.size(); ++i) {
        const auto in_hit = log.enter(i);
        const wait_def wait = skill.hits[i].wait.value_or(wait_def{});
        insist(wait.longest <= duration{} || wait.shortest <= wait.longest, "wait",
               "has a shortest_ms that is more than its longest_ms", log);
        at_some_rank(
            [&](std::int32_t rank) { return report_late_hit(skill, skill.hits[i], rank, log); },
            skill, skill.hits[i]);
    }
}

} // namespace windup::detail
