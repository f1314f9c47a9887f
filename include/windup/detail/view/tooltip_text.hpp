#pragma once

// A tooltip's parts, in English.

#include <algorithm>
#include <windup/detail/content/queries.hpp>
#include <windup/detail/core/text.hpp>
#include <windup/view/tooltip_parts.hpp>

#include <string>

namespace windup {

namespace detail {

inline std::string metres_text(distance length) {
    return decimal_text(length.mm(), 1'000) + " m";
}

inline std::string area_text(const tooltip_part& part) {
    const area_def& area = *part.area;
    const std::string who = area.who == side::enemies       ? "Enemies"
                            : area.who == side::allies      ? "Allies"
                            : area.who == side::dead_allies ? "Dead allies"
                            : area.who == side::objects     ? "Objects"
                                                            : "Everyone";
    return who + " in a " + metres_text(area.radius ? part.size.radius : part.size.length) + " " +
           std::string{to_string(area.shape)};
}

/// An effect's keyword as a phrase, and the skill that it names.
inline std::string keyword_text(const tooltip_part& part) {
    std::string words{part.keyword};
    std::replace(words.begin(), words.end(), '_', ' ');
    if (words[0] >= 'a' && words[0] <= 'z') {
        words[0] = static_cast<char>(words[0] - 'a' + 'A');
    }
    return part.name.empty() ? words : concat({words, ": ", part.name});
}

inline std::string effect_text(const tooltip_part& part) {
    const effect& item = *part.effect;
    const std::string amount = std::to_string(part.amount.value_or(0));
    const std::string name{part.name};
    const std::string time = seconds_text(part.time.value_or(duration{}));
    const std::string length = metres_text(part.length.value_or(everywhere));
    const std::string lasting = part.time ? " for " + time : "";
    if (is_one_of<damage, heal>(item)) {
        return is_one_of<heal>(item) ? "Heals " + amount : "Deals " + amount + " damage";
    }
    if (is_one_of<lose_health, kill_target>(item)) {
        return is_one_of<kill_target>(item) ? "Kills" : "Takes " + amount + " health";
    }
    if (is_one_of<extend>(item)) {
        return part.time < duration{}
                   ? "Shortens " + name + " by " + seconds_text(duration{} - *part.time)
                   : "Extends " + name + " by " + time;
    }
    if (const auto* acts = std::get_if<act_as>(&item.what)) {
        return concat(
            {acts->and_source ? "From you and the " : "From the ", to_string(acts->by), ":"});
    }
    if (is_one_of<gain_health, repeat>(item)) {
        return is_one_of<repeat>(item) ? std::to_string(part.times) + " times:"
                                       : "Gives " + amount + " health";
    }
    if (const auto* carries = std::get_if<carry>(&item.what)) {
        return "Carries" + lasting + (carries->effects.empty() ? "" : ", and then:");
    }
    if (is_one_of<revive_target>(item)) {
        return part.amount ? "Revives with " + amount + " health" : "Revives";
    }
    if (is_one_of<summon_npc, apply_status>(item)) {
        return (is_one_of<summon_npc>(item) ? "Summons " : "Gives ") + name + lasting;
    }
    if (is_one_of<strike, zone>(item)) {
        return area_text(part) + (is_one_of<strike>(item) ? ":"
                                  : part.time             ? " have " + name + "," + lasting
                                              : ", " + std::to_string(part.times) + " times:");
    }
    if (const auto* going = std::get_if<force_move>(&item.what)) {
        return std::string{going->through_walls && part.speed == 0 ? "Teleports" : "Moves"} +
               (part.length ? " up to " + length : "") +
               (going->effects.empty() ? "" : ", and then:");
    }
    if (const auto* rush = std::get_if<dash>(&item.what)) {
        return rush->effects.empty() ? "Dashes" : "Dashes, and then:";
    }
    return is_one_of<set_value>(item)          ? "Sets " + name + " to " + amount
           : is_one_of<dismiss_target>(item)   ? "Dismisses"
           : is_one_of<disjoint>(item)         ? "Dodges homing projectiles"
           : is_one_of<convert>(item)          ? "Converts"
           : is_one_of<restore, restock>(item) ? "Changes " + name + " by " + amount
           : is_one_of<remove_status>(item)    ? "Removes " + name
           : is_one_of<push>(item)             ? "Pushes " + length
           : is_one_of<launch>(item)           ? "Launches a projectile:"
           : is_one_of<delayed>(item)          ? "After " + time + ":"
                                               : keyword_text(part);
}

inline std::string terms_text(const effect_terms& terms) {
    const std::string whom = terms.to == party::target   ? std::string{}
                             : terms.to == party::source ? " (you)"
                                                         : concat({" (", to_string(terms.to), ")"});
    return whom + (terms.when || terms.chance ? ", sometimes" : "");
}

/// Whether it means nothing to a player.
inline bool is_bookkeeping(const effect& item) {
    const auto* sets = std::get_if<set_value>(&item.what);
    return is_one_of<game_event, remember>(item) || (sets != nullptr && !sets->name.empty());
}

/// With what joins it to the parts before. The cost, cast, cooldown and reach share a line.
inline std::string part_text(const tooltip_part& part) {
    const std::string line = "\n" + std::string(part.depth * 2, ' ');
    const std::string times = std::to_string(part.times) + " times";
    switch (part.kind) {
    case tooltip_kind::name:
        return concat({part.name, "\n"});
    case tooltip_kind::description:
        return concat({line, part.name});
    case tooltip_kind::cost:
        return concat({std::to_string(*part.amount), " ", part.name, ", "});
    case tooltip_kind::cast_time:
        return part.time == duration{} ? "instant" : seconds_text(*part.time) + " cast";
    case tooltip_kind::cooldown:
        return ", " + seconds_text(*part.time) + " cooldown";
    case tooltip_kind::charges:
        return ", " + std::to_string(*part.amount) + " charges";
    case tooltip_kind::reach:
        return ", " + metres_text(*part.length) + " reach";
    case tooltip_kind::hit:
        return line +
               (part.area == nullptr ? times
                                     : area_text(part) + (part.times > 1 ? ", " + times : "")) +
               ":";
    case tooltip_kind::effect:
        return is_bookkeeping(*part.effect)
                   ? ""
                   : line + effect_text(part) + terms_text(part.effect->terms);
    case tooltip_kind::each_pulse:
        return line + "At each pulse:";
    case tooltip_kind::on_touch:
        return line + "Those whom it touches:";
    case tooltip_kind::on_wall:
        return line + "At a wall:";
    default:
        return concat(
            {line, part.kind == tooltip_kind::passive ? "Passive: " : "Toggles ", part.name});
    }
}

} // namespace detail

WINDUP_API std::string tooltip_of(const any_world& where, actor_id id, skill_id shown) {
    std::string text;
    for (const tooltip_part& part : tooltip_parts(where, id, shown)) {
        text += detail::part_text(part);
    }
    return text;
}

} // namespace windup
