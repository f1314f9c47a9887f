#pragma once

#include <windup/detail/actor/cast_state.hpp>
#include <windup/detail/actor/cooldown_entry.hpp>
#include <windup/detail/actor/derived.hpp>
#include <windup/detail/actor/intents.hpp>
#include <windup/detail/actor/motion.hpp>
#include <windup/detail/actor/vitals.hpp>
#include <windup/detail/core/list_pool.hpp>

namespace windup::detail {

template <class Component>
inline constexpr std::uint64_t bit_of = std::uint64_t{1} << Component::tag;

/// Which features an actor uses.
struct features {
    /// Derived: a bit for each optional component that it has, by tag.
    std::uint64_t components = 0;
    status_summary summary{};
    list_handle cooldowns{};
};

static_assert(sizeof(vitals) + sizeof(features) <= 64,
              "A search reads these of everyone whom it finds, so they stay in one cache line");

/// The components that every actor has. `actor_table` holds the optional ones.
struct alignas(64) actor_record : vitals, features, intents, motion {
    /// The rate that its cooldowns have run at since they were last settled.
    rate cooldown_rate = rate::normal;
    /// Whether it is an NPC or a summon, whose events say what provokes it.
    bool is_npc = false;
    /// Derived: whether it is part of the way through a change, which leaves its health uncut.
    bool is_changing : 1 = false;
    /// Derived: whether what its death sets off is still running.
    bool is_dying : 1 = false;
    /// Whether the skill that it holds was last found out of reach.
    bool awaits_reach = false;
    /// Derived: goes up each time that it is put somewhere else, so that clients draw no slide.
    std::uint8_t jumps = 0;
    cast_state cast{};

    [[nodiscard]] bool busy() const { return cast.skill != no_index; }
    [[nodiscard]] bool has_tag(built_in_tag wanted) const { return summary.tags.has(wanted); }

    template <class Component>
    [[nodiscard]] bool has() const {
        return (components >> Component::tag & 1U) != 0;
    }

    template <class... Component>
    [[nodiscard]] bool has_any() const {
        return (components & (bit_of<Component> | ...)) != 0;
    }

    /// Hides those of the components, which are each checked by themselves.
    [[nodiscard]] bool is_sound(instant /*now*/) const { return busy() || !held_by_cast; }
};

static_assert(sizeof(actor_record) <= 256,
              "A tick reads the record, so it stays in four cache lines");

constexpr void stored_fields(type_tag<actor_record> /*type*/, auto visit) {
    visit(stored{1}, as_base<vitals>{});
    visit(always_written({2}), as_base<motion>{});
    visit(always_written({3}), as_base<intents>{});
    visit(always_written({4}), &actor_record::cast);
    visit(stored_rate(5, rate::paused), &actor_record::cooldown_rate);
    visit(stored{6}, &actor_record::is_npc);
    visit(stored{7}, &actor_record::awaits_reach);
}

} // namespace windup::detail
