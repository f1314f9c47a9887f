#pragma once

#include <windup/content/catalogue.hpp>
#include <windup/content/content_def.hpp>

#include <windup/core/problem_log.hpp>
#include <windup/core/text.hpp>

// Checks that involve several fields. Each passes over a field that is out of range by itself,
// since that is reported already.

namespace windup::detail {

WINDUP_RARE inline std::string ms_text(duration time) {
    return decimal_text(time.us(), 1'000) + " ms";
}

constexpr bool in_range(duration time) {
    return time >= duration{} && time <= limits::longest_time;
}

/// For anything with `every` and `times`.
template <class Repeating>
void inspect_repeats(const Repeating& item, problem_log& log) {
    if (item.times > 1 && item.every == duration{}) {
        log.add_at("every_ms", "must be above 0 when \"times\" is above 1");
    }
}

template <class Repeating>
constexpr duration last_repeat(const Repeating& item) {
    return duration::from_us(
        saturating_sum(item.at.us(), saturating_product(item.every.us(), item.times - 1)));
}

WINDUP_RARE inline void insist(bool holds, std::string_view key, const char* cause,
                               problem_log& log) {
    if (!holds) {
        log.add_at(key, cause);
    }
}

WINDUP_RARE inline void inspect(const area_def& area, problem_log& log) {
    const auto only_for = [&](bool fits, std::string_view key, bool given, bool needed = true) {
        if (given ? !fits : fits && needed) {
            log.add_at(
                key, std::string{given ? "means nothing for a " : "is missing; it is needed for a "}
                         .append(to_string(area.shape)));
        }
    };
    only_for(area.shape != area_shape::line, "radius", area.radius.has_value());
    only_for(area.shape == area_shape::ring, "inner", area.inner != distance{});
    only_for(area.shape == area_shape::cone, "angle", area.angle != 0);
    only_for(area.shape == area_shape::line, "length", area.length != distance{});
    only_for(area.shape == area_shape::line, "width", area.width != distance{}, false);
    only_for(true, "most", area.most.has_value(), area.shape == area_shape::chain);
    insist(area.inner.mm() <= most<std::int64_t>(area.radius.value_or(everywhere).mm(), 0), "inner",
           "is more than the radius", log);
}

WINDUP_RARE inline void inspect(const launch& action, problem_log& log) {
    insist(!action.homing || !action.lobbed, "homing", "cannot go with \"lobbed\"", log);
    insist(action.pierce == 0 || !(action.homing || action.lobbed), "pierce",
           "is only for a straight projectile", log);
    insist(action.angle == 0 || !action.homing, "angle", "means nothing for a homing projectile",
           log);
    insist(!action.lobbed || action.effects.empty(), "effects",
           "would strike nobody; a lobbed projectile gives \"end_effects\"", log);
}

WINDUP_RARE inline void inspect(const zone& action, problem_log& log) {
    inspect_repeats(action, log);
}

WINDUP_RARE inline void inspect(const attribute_def& attribute, problem_log& log) {
    insist(std::count(built_in_attributes.begin(), built_in_attributes.end(), attribute.key) == 0,
           "key", "is built in, so it needs no definition", log);
}

WINDUP_RARE inline void inspect(const modifier_def& modifier, problem_log& log) {
    if ((modifier.add ? 1 : 0) + (modifier.percent ? 1 : 0) + (modifier.multiply ? 1 : 0) != 1) {
        log.add("needs exactly one of add, percent and multiply");
    }
    insist(modifier.skills.empty() || modifier.attribute.index() >= built_in::cast_rate, "skills",
           "means nothing for an attribute that is the same for every skill", log);
}

WINDUP_RARE inline void inspect(const status_def& status, problem_log& log) {
    const bool needs_period =
        (!status.effects.empty() && !status.immediate) || !status.upkeep.empty();
    insist(!needs_period || status.every != duration{}, "every_ms",
           "must be above 0 for effects or upkeep", log);
    insist(status.unless.empty() || !status.breaks_on.empty(), "unless",
           "goes only with \"breaks_on\"", log);
    insist(status.stacking != stacking_mode::separate ||
               status.max_stacks <= static_cast<std::int32_t>(limits::statuses_per_actor),
           "max_stacks", "is past the limit of 1024 for separate stacks", log);
    // A stack that lasted no time would let the rest fall at one instant, one event each.
    for (std::int32_t rank = 1; status.duration && rank <= status.duration->size(); ++rank) {
        insist(status.stacking != stacking_mode::one_by_one ||
                   status.duration->at(rank) != duration{},
               "duration_ms", "must be above 0 for stacks that fall one by one", log);
    }
}

WINDUP_RARE inline void inspect(const skill_terms& terms, problem_log& log) {
    insist(terms.cap < 0 || terms.start <= terms.cap, "start", "is more than the cap", log);
}

/// A name that is made up where it is used, and the definition that uses it.
struct coined_name {
    std::string_view name{};
    std::string_view table{};
    std::string_view noun{};
    std::size_t index = 0;
    std::string_view owner{};
    std::string_view key{};
};

/// A slip of case or spacing would otherwise make a new tag, group or slot in silence.
WINDUP_RARE inline void inspect_spellings(const std::vector<coined_name>& names, problem_log& log) {
    std::vector<std::string> plain;
    plain.reserve(names.size());
    for (const coined_name& each : names) {
        plain.push_back(plain_spelling(each.name));
    }
    const key_lookup firsts{std::move(plain)};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const coined_name& each = names[i];
        if (const std::string_view first = names[firsts.find(firsts.keys()[i])].name;
            first != each.name) {
            const auto in_table = log.enter(each.table);
            const auto in_def = log.enter(each.index, each.noun, each.owner);
            log.add_at(each.key, in_quotes(each.name) + " differs from " + in_quotes(first) +
                                     " only in case or spaces; spell them alike");
        }
    }
}

WINDUP_RARE inline void inspect_coined_names(const content_def& def, problem_log& log) {
    enum kind : std::uint8_t { status_tag, skill_tag, timer_group, modifier_group, slot, kinds };
    std::array<std::vector<coined_name>, kinds> names;
    const auto for_each_in = [&]<class Def>(std::string_view table, const std::vector<Def>& defs,
                                            auto list) {
        for (std::size_t i = 0; i < defs.size(); ++i) {
            list(defs[i], [&](kind which, std::string_view key, std::string_view name) {
                names[which].push_back({name, table, Def::noun, i, defs[i].key, key});
            });
        }
    };
    for (const std::string_view tag : built_in_tags) {
        names[status_tag].push_back({tag});
    }
    for_each_in("statuses", def.statuses, [](const status_def& each, auto add) {
        for (const std::string& tag : each.tags) {
            add(status_tag, "tags", tag);
        }
        for (const modifier_def& modifier : each.modifiers) {
            add(modifier_group, "modifiers", modifier.group);
        }
    });
    for_each_in("skills", def.skills, [](const skill_def& each, auto add) {
        for (const std::string& tag : each.tags) {
            add(skill_tag, "tags", tag);
        }
        for (const group_time& group : each.groups) {
            add(timer_group, "groups", group.key);
        }
    });
    for_each_in("items", def.items, [](const item_def& each, auto add) {
        add(slot, "slot", each.slot);
        for (const modifier_def& modifier : each.modifiers) {
            add(modifier_group, "modifiers", modifier.group);
        }
    });
    for (const std::vector<coined_name>& of_one_kind : names) {
        inspect_spellings(of_one_kind, log);
    }
}

WINDUP_RARE inline void inspect(const content_def& def, problem_log& log) {
    inspect_coined_names(def, log);
    const bool has_weapons =
        any_is(def.items, [](const item_def& item) { return static_cast<bool>(item.attack); });
    insist(!has_weapons || def.rules.attack, "rules",
           R"(needs an "attack", which weapons replace with their own)", log);
}

WINDUP_RARE inline void inspect(const charge_up_def& charging, problem_log& log) {
    const duration longest = charging.longest.value_or(charging.full);
    insist(!in_range(longest) || charging.shortest <= longest, "shortest_ms",
           "is more than the longest time", log);
}

WINDUP_RARE inline void inspect(const hit_def& hit, problem_log& log) {
    inspect_repeats(hit, log);
    insist(!hit.area || hit.to == party::target, "to",
           "cannot go with an area; put it on an effect", log);
    insist(hit.area || !hit.once, "once", "goes only with an area", log);
    insist(hit.area || !hit.until_empty, "until_empty", "goes only with an area", log);
}

WINDUP_RARE inline void inspect_windows(const skill_def& skill, problem_log& log) {
    const auto in_windows = log.enter("cancel_into");
    for (std::size_t i = 0; i < skill.cancel_into.size() && in_range(skill.cast); ++i) {
        const auto in_window = log.enter(i);
        const cancel_window& window = skill.cancel_into[i];
        const duration until = window.until.value_or(skill.cast);
        insist(until <= skill.cast, "until_ms", "falls after the cast ends", log);
        insist(!in_range(until) || window.from <= until, "from_ms", "falls after the window ends",
               log);
    }
}

WINDUP_RARE inline void inspect(const skill_def& skill, problem_log& log) {
    insist(!skill.during_cast || (skill.cast <= duration{} && !skill.charge_up), "during_cast",
           "is only for an instant skill", log);
    insist(!skill.passive || (skill.hits.empty() && !skill.toggle && !skill.combo), "passive",
           "cannot go with hits, a toggle or a combo", log);
    insist(static_cast<bool>(skill.marker) == (skill.target == target_mode::marker), "marker",
           R"(and "target": "marker" go together)", log);
    insist(skill.min_reach <= most(skill.reach, distance{}), "min_reach", "is more than the reach",
           log);
    inspect_windows(skill, log);
    const auto in_hits = log.enter("hits");
    for (std::size_t i = 0; i < skill.hits.size() && in_range(skill.cast); ++i) {
        const hit_def& hit = skill.hits[i];
        if (in_range(hit.at) && in_range(hit.every) && hit.times > 0 &&
            last_repeat(hit) > skill.cast) {
            const auto in_hit = log.enter(i);
            log.add_at(hit.at > skill.cast ? "at_ms" : "times",
                       "the hit at " + ms_text(last_repeat(hit)) +
                           " falls after the cast ends, at " + ms_text(skill.cast));
        }
    }
}

} // namespace windup::detail
