#pragma once

#include <windup/view/tooltip.hpp>

#include <array>

namespace windup {

/// All that a button needs in order to be drawn.
struct hotbar_slot {
    std::string key{};
    /// What to press. It is null in an empty slot, and the rest is then unset.
    skill_id skill{};
    /// These are of what a press gives now, which may be a combo's next stage.
    std::string name{};
    std::string icon{};
    std::string tooltip{};

    std::int32_t charges = 0;
    std::int32_t most_charges = 0;
    /// From 1 down to 0: what is left of the timer that holds it back, or else of its next charge.
    float sweep = 0;
    /// Of that timer, rounded up. 0 if there is none, or it is paused.
    std::int64_t seconds = 0;

    /// Set while the actor's level is too low.
    std::optional<std::int32_t> level_needed{};
    bool toggled_on = false;
    /// Whether a press of it waits for a cast or a cooldown to end.
    bool waiting = false;
    refusal why_not = refusal::none;
};

/// A `hotbar_slot`, which documents these, with no text to build. Reading one allocates nothing.
/// Its views last as long as the hotbar and the content.
struct slot_state {
    std::string_view key{};
    skill_id skill{};
    /// What a press gives now. Ask for the tooltip of this one.
    skill_id shown{};
    std::string_view name{};
    std::string_view icon{};
    std::int32_t charges = 0;
    std::int32_t most_charges = 0;
    float sweep = 0;
    std::int64_t seconds = 0;
    std::optional<std::int32_t> level_needed{};
    bool toggled_on = false;
    bool waiting = false;
    refusal why_not = refusal::none;
};

namespace detail {

constexpr std::int64_t seconds_up(duration time) {
    return (most(time, duration{}).us() + 999'999) / 1'000'000;
}

/// From 0 to 1. Of nothing, it is 0.
constexpr float share_of(std::int64_t part, std::int64_t whole) {
    return whole <= 0
               ? 0
               : static_cast<float>(static_cast<double>(clamped<std::int64_t>(part, 0, whole)) /
                                    static_cast<double>(whole));
}

/// The level from which the actor may use it. Nothing if it neither knows it nor is offered it.
inline std::optional<std::int32_t> level_for(const simulation& sim, const actor_record& actor,
                                             const skill& used) {
    if (rank_of(sim, actor, used) != 0) {
        return used.level;
    }
    const std::optional<learning_terms> terms = terms_for(sim, actor, used);
    return terms ? std::optional{terms->level} : std::nullopt;
}

inline void fill_sweep(slot_state& slot, const simulation& sim, const actor_record& actor,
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
        slot.sweep = share_of(shown->work_left(sim.now), work_of(shown->length));
        slot.seconds = seconds_up(time_until(shown->due(), sim.now).value_or(duration{}));
    }
}

} // namespace detail

/// Which skill each of nine keys uses. It is a plain value: assign to its members to rebind.
struct hotbar {
    static constexpr std::size_t size = 9;

    std::array<skill_id, size> skills{};
    std::array<std::string, size> keys{"1", "2", "3", "4", "5", "6", "7", "8", "9"};

    /// The skills that the actor has or will grow into, by level and then id, but for the basic
    /// attack and those left out.
    template <class World>
    static hotbar for_actor(const World& where, actor_id id,
                            std::span<const skill_id> left_out = {}) {
        const detail::simulation& sim = detail::world_access::state(where);
        const detail::actor_record* actor = sim.actors.find(id);
        std::vector<std::pair<std::int32_t, skill_id>> offered;
        for (const skill& each : where.content().skills()) {
            const auto level =
                actor == nullptr ? std::nullopt : detail::level_for(sim, *actor, each);
            if (level && each.pressable && !each.inner.is_attack &&
                std::count(left_out.begin(), left_out.end(), each.id) == 0) {
                offered.emplace_back(*level, each.id);
            }
        }
        std::sort(offered.begin(), offered.end());
        hotbar made;
        for (std::size_t i = 0; i < size && i < offered.size(); ++i) {
            made.skills[i] = offered[i].second;
        }
        return made;
    }

    /// `target` is what a press would point at. A slot whose skill or actor is unknown is empty.
    template <class World>
    [[nodiscard]] slot_state state(std::size_t index, const World& where, actor_id id,
                                   aim target = {}) const {
        const auto view = where.find(id);
        const skill* bound = index < size ? where.content().find(skills[index]) : nullptr;
        slot_state made{index < size ? keys[index] : std::string_view{}};
        if (!view || bound == nullptr) {
            return made;
        }
        const detail::simulation& sim = detail::world_access::state(where);
        const detail::actor_record& actor = *sim.actors.find(id);
        const skill& used = *where.content().find(view->next_stage(bound->id));
        made.skill = bound->id;
        made.name = detail::name_of(*used.def);
        made.icon = (used.def->look.icon.empty() ? *bound : used).def->look.icon;
        made.shown = used.id;
        made.charges = view->charges(used.id);
        made.most_charges = detail::most_charges(sim, actor, used);
        detail::fill_sweep(made, sim, actor, used);
        const std::int32_t level = detail::level_for(sim, actor, *bound).value_or(bound->level);
        made.level_needed = actor.level < level ? std::optional{level} : std::nullopt;
        made.toggled_on = detail::instance_of_toggle(sim, actor, used) != nullptr;
        made.waiting = view->waiting() == bound->id;
        made.why_not = made.toggled_on                      ? refusal::none
                       : made.level_needed && actor.alive() ? refusal::level
                                                            : view->why_not(bound->id, target);
        return made;
    }

    /// The same with its tooltip, which takes far longer.
    template <class World>
    [[nodiscard]] hotbar_slot slot(std::size_t index, const World& where, actor_id id,
                                   aim target = {}) const {
        const slot_state read = state(index, where, id, target);
        return {std::string{read.key},
                read.skill,
                std::string{read.name},
                std::string{read.icon},
                tooltip_of(where, id, read.shown),
                read.charges,
                read.most_charges,
                read.sweep,
                read.seconds,
                read.level_needed,
                read.toggled_on,
                read.waiting,
                read.why_not};
    }
};

} // namespace windup
