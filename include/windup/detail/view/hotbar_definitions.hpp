#pragma once

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/sim/world_access.hpp>
#include <windup/detail/view/rounding.hpp>
#include <windup/view/hotbar.hpp>

#include <algorithm>

namespace windup {

namespace detail {

/// The level from which the actor may use it. Nothing if it neither knows it nor is offered it.
inline std::optional<std::int32_t> level_for(const simulation& sim, const actor_record& actor,
                                             const skill& used) {
    if (rank_of(sim, actor, used) != 0) {
        return used.level;
    }
    const std::optional<learning_terms> terms = terms_for(sim, actor, used);
    return terms ? std::optional{terms->level} : std::nullopt;
}

template <class Text>
void fill_sweep(basic_slot<Text>& slot, const simulation& sim, const actor_record& actor,
                const skill& used) {
    const auto running = [&](std::uint32_t id, timer_kind kind) {
        const cooldown_entry* entry = find_timer(sim.actors.cooldowns(actor), id, kind);
        const cooldown_entry settled =
            entry == nullptr ? cooldown_entry{} : entry->settled(sim.now, actor.cooldown_rate);
        return settled.missing == 0 ? std::nullopt : std::optional{settled};
    };
    const std::optional<cooldown_entry> own = running(used.cooldown.id.value, timer_kind::live);
    std::optional<cooldown_entry> shown = slot.charges == 0 ? own : std::nullopt;
    for (const group_timer& group : used.cooldown.groups) {
        const std::optional<cooldown_entry> shared = running(group.id.value, timer_kind::group);
        shown = shared && (!shown || shared->due() > shown->due()) ? shared : shown;
    }
    if (shown = shown ? shown : own; shown) {
        slot.sweep =
            share_of(shown->work_left(sim.now), most<std::int64_t>(work_of(shown->length), 1));
        slot.seconds = seconds_up(time_until(shown->due(), sim.now).value_or(duration{}));
    }
}

template <class Text>
basic_slot<Text> read_slot(const hotbar& bar, std::size_t index, const any_world& where,
                           actor_id id, aim target) {
    const auto view = where.find(id);
    const skill* bound = index < hotbar::size ? where.content().find(bar.skills[index]) : nullptr;
    basic_slot<Text> made{index < hotbar::size ? Text{bar.keys[index]} : Text{}};
    if (!view || bound == nullptr) {
        return made;
    }
    const simulation& sim = state_of(where);
    const actor_record& actor = *sim.actors.find(id);
    const skill& used = *where.content().find(view->next_stage(bound->id));
    made.skill = bound->id;
    made.name = name_of(*used.def);
    made.icon = (used.def->look.icon.empty() ? *bound : used).def->look.icon;
    made.shown = used.id;
    made.charges = view->charges(used.id);
    made.most_charges = most_charges(sim, actor, used);
    fill_sweep(made, sim, actor, used);
    const std::int32_t level = level_for(sim, actor, *bound).value_or(bound->level);
    made.level_needed = actor.level < level ? std::optional{level} : std::nullopt;
    made.toggled_on = instance_of_toggle(sim, actor, used) != nullptr;
    made.waiting = view->waiting() == bound->id || view->approaching() == bound->id;
    if (const item_def* item = used.may_spend_item ? item_spent_by(sim, actor, used) : nullptr) {
        made.count = count_of_item(sim, actor, *item);
    }
    made.why_not = made.toggled_on                      ? refusal::none
                   : made.level_needed && actor.alive() ? refusal::level
                                                        : view->why_not(bound->id, target);
    return made;
}

/// By level, and then id.
inline std::vector<skill_id> skills_on_offer(const simulation& sim, const actor_record& actor,
                                             std::span<const skill_id> left_out) {
    std::vector<std::pair<std::int32_t, skill_id>> offered;
    for (const skill& each : sim.tables().skills) {
        const auto level = level_for(sim, actor, each);
        if (level && each.pressable && !each.is_attack &&
            std::count(left_out.begin(), left_out.end(), each.id) == 0) {
            offered.emplace_back(*level, each.id);
        }
    }
    sort_range(offered.data(), offered.data() + offered.size());
    std::vector<skill_id> ids(offered.size());
    std::transform(offered.begin(), offered.end(), ids.begin(),
                   [](const auto& each) { return each.second; });
    return ids;
}

} // namespace detail

WINDUP_API hotbar hotbar::for_actor(const any_world& where, actor_id id,
                                    std::span<const skill_id> left_out) {
    hotbar made;
    made.update(where, id, left_out);
    return made;
}

WINDUP_API void hotbar::update(const any_world& where, actor_id id,
                               std::span<const skill_id> left_out) {
    const detail::simulation& sim = detail::state_of(where);
    const detail::actor_record* actor = sim.actors.find(id);
    if (actor == nullptr) {
        return;
    }
    const std::vector<skill_id> before =
        std::exchange(offered, detail::skills_on_offer(sim, *actor, left_out));
    const auto has = [](const auto& all, skill_id one) {
        return std::count(all.begin(), all.end(), one) != 0;
    };
    for (std::size_t i = 0; i < size; ++i) {
        if (has(before, skills[i]) && !has(offered, skills[i])) {
            lost[i] = std::exchange(skills[i], {});
        }
    }
    const auto bind_where = [&](auto suits) {
        for (const skill_id each : offered) {
            for (std::size_t i = 0; i < size && !has(before, each) && !has(skills, each); ++i) {
                if (!skills[i] && suits(lost[i], each)) {
                    skills[i] = each;
                    lost[i] = {};
                }
            }
        }
    };
    bind_where([](skill_id was, skill_id next) { return was == next; });
    bind_where([](skill_id /*was*/, skill_id /*next*/) { return true; });
}

WINDUP_API slot_state hotbar::state(std::size_t index, const any_world& where, actor_id id,
                                    aim target) const {
    return detail::read_slot<std::string_view>(*this, index, where, id, target);
}

WINDUP_API hotbar_slot hotbar::slot(std::size_t index, const any_world& where, actor_id id,
                                    aim target) const {
    hotbar_slot made{detail::read_slot<std::string>(*this, index, where, id, target)};
    made.tooltip = tooltip_of(where, id, made.shown);
    return made;
}

} // namespace windup
