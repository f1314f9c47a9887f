#pragma once

#include <windup/view/tooltip_parts.hpp>

#include <array>
#include <vector>

namespace windup {

/// All that a button needs in order to be drawn.
template <class Text>
struct basic_slot {
    Text key{};
    /// What to press. It is null in an empty slot, and the rest is then unset.
    skill_id skill{};
    /// What a press gives now, which may be a combo's next stage, and its name and icon.
    skill_id shown{};
    Text name{};
    Text icon{};

    std::int32_t charges = 0;
    std::int32_t most_charges = 0;
    /// From 1 down to 0: what is left of the timer that holds it back, or else of its next charge.
    float sweep = 0;
    /// Of that timer, rounded up. 0 if there is none, or it is paused.
    std::int64_t seconds = 0;

    /// Set while the actor's level is too low.
    std::optional<std::int32_t> level_needed{};
    bool toggled_on = false;
    /// Whether a press of it waits for a cast or a cooldown to end, or for a walk into reach.
    bool waiting = false;
    refusal why_not = refusal::none;
    /// What is left of the item that it spends, if it spends one.
    std::optional<std::int32_t> count{};
};

/// Reading one allocates nothing, and its text lasts as long as the hotbar and the content.
using slot_state = basic_slot<std::string_view>;

/// A slot with its own copy of the text, and the tooltip of what a press gives now.
struct hotbar_slot : basic_slot<std::string> {
    std::string tooltip{};
};

/// Which skill each of nine keys uses. It is a plain value: assign to its members to rebind.
struct hotbar {
    static constexpr std::size_t size = 9;

    std::array<skill_id, size> skills{};
    std::array<std::string, size> keys{"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    /// What `update` keeps: the skills that were last on offer, and what it has taken off each key.
    std::vector<skill_id> offered{};
    std::array<skill_id, size> lost{};

    /// The skills that the actor has or will grow into, by level and then id, but for the basic
    /// attack and those left out.
    static hotbar for_actor(const any_world& where, actor_id id,
                            std::span<const skill_id> left_out = {});

    /// Follows a change of gear, level or content, and moves no other key. A skill that is no
    /// longer on offer leaves its key. A new one takes the key that it last had if that is empty,
    /// or else another empty one.
    void update(const any_world& where, actor_id id, std::span<const skill_id> left_out = {});

    /// `target` is what a press would point at. A slot whose skill or actor is unknown is empty.
    [[nodiscard]] slot_state state(std::size_t index, const any_world& where, actor_id id,
                                   aim target = {}) const;

    /// The same with its tooltip, which takes far longer.
    [[nodiscard]] hotbar_slot slot(std::size_t index, const any_world& where, actor_id id,
                                   aim target = {}) const;
};

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/view/hotbar_definitions.hpp>
#endif
