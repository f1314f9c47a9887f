#pragma once

// Whether an actor that was read from bytes is one that the rules can run.

#include <windup/save/state_codec.hpp>

namespace windup::detail {

template <class Items, class Before>
bool ascends(const Items& items, Before before) {
    return std::adjacent_find(items.begin(), items.end(), [&](const auto& a, const auto& b) {
               return !before(a, b);
           }) == items.end();
}

constexpr bool is_finite(instant at) {
    return at != never && at != long_ago;
}

inline bool is_sound(const loose_extras& extras, const tables& known) {
    const auto fits = [](std::uint32_t index, const auto& defs) {
        return index == no_index || index < defs.size();
    };
    const extra_record& extra = extras.record;
    const auto is_known = [&](const note& each) {
        const topic about = each.key.about;
        const std::size_t at = each.key.subject;
        const bool is_timer = about >= topic::diminishing && about <= topic::trigger;
        return (!is_timer || is_sound(each.until())) && magnitude(each.count) <= limits::amount &&
               (about != topic::attribute || each.value != INT64_MIN) &&
               (about != topic::rank || (each.count >= 0 && each.count <= limits::rank)) &&
               (about != topic::standing || at < known.def.factions.size()) &&
               (about != topic::lockout || at < known.def.schools.size()) &&
               (about != topic::diminishing || at < known.def.diminishing.size()) &&
               (about != topic::attribute ||
                at < known.def.attributes.size() + built_in::attribute_count);
    };
    return fits(extra.who.character_class, known.def.classes) &&
           fits(extra.who.race, known.def.races) && fits(extra.who.faction, known.def.factions) &&
           extra.who.scale > 0 && extra.who.scale <= limits::scale && extra.who.worth >= 0 &&
           extra.who.experience >= 0 && extra.lag <= limits::lateness && extra.plan.rank >= 0 &&
           extra.plan.rank <= limits::rank && extra.plan.pace != rate::paused &&
           extra.plan.length <= limits::longest_time && is_finite(extra.plan.zero) &&
           is_finite(extra.plan.began) && (extra.route.active || extra.route.due == never) &&
           extras.statuses.size() <= limits::statuses_per_actor + 1 &&
           std::all_of(extras.notes.begin(), extras.notes.end(), is_known) &&
           ascends(extras.notes, [](const note& a, const note& b) { return a.key < b.key; }) &&
           ascends(extras.statuses, [](const status_instance& a,
                                       const status_instance& b) { return a.serial < b.serial; }) &&
           std::all_of(extras.statuses.begin(), extras.statuses.end(),
                       [&](const status_instance& held) {
                           return held.status < known.def.statuses.size() &&
                                  held.serial <= extra.last_serial;
                       });
}

inline bool is_sound(const loose_actor& loose, const tables& known, instant now) {
    const actor_record& actor = loose.record;
    const auto is_skill = [&](std::uint32_t index) {
        return index == no_index || index < known.skills.size();
    };
    const auto is_in_range = [&](const cooldown_entry& entry) {
        const std::int64_t work =
            entry.pace == rate::paused
                ? entry.mark
                : saturating_product(saturating_sum(entry.mark, -now.us()), per_us(entry.pace));
        const bool mark_fits = entry.pace == rate::paused
                                   ? entry.mark >= 0
                                   : is_sound(entry.due()) && entry.due() != never;
        return mark_fits && entry.slack >= 0 && entry.slack <= per_us(entry.pace) &&
               entry.length <= limits::longest_time &&
               (entry.missing == 0 || !entry.holds_charges() || work <= INT64_MAX / 2);
    };
    const auto is_past = [now](instant at) { return at <= now; };
    return is_past(actor.able_since) && is_past(loose.cold.still_since) &&
           is_finite(actor.timer.started()) &&
           std::all_of(loose.resources.begin(), loose.resources.end(),
                       [&](const resource_pool& pool) { return is_past(pool.since); }) &&
           actor.id && is_skill(actor.casting) && is_skill(actor.waiting) &&
           is_skill(loose.cold.held.skill) &&
           (!actor.holding || loose.cold.held.skill != no_index) &&
           actor.busy() == actor.timer.active() &&
           (!actor.planned || (actor.busy() && actor.has_extras)) && actor.health >= 0 &&
           actor.health <= actor.max_health &&
           actor.cast_aim.point().value_or(position{}).in_world() &&
           judge_actor({.level = actor.level,
                        .health = actor.max_health,
                        .radius = actor.radius,
                        .speed = fixed::from_millionths(actor.speed)}) == refusal::none &&
           loose.resources.size() == known.def.resources.size() &&
           std::all_of(loose.cooldowns.begin(), loose.cooldowns.end(), is_in_range) &&
           is_sound(loose.extras, known);
}

} // namespace windup::detail
