#pragma once

#include <windup/detail/actor/cast_state.hpp>
#include <windup/detail/actor/character.hpp>
#include <windup/detail/actor/derived.hpp>
#include <windup/detail/actor/intents.hpp>
#include <windup/detail/actor/motion.hpp>
#include <windup/detail/actor/npc_state.hpp>
#include <windup/detail/actor/resource_pool.hpp>
#include <windup/detail/actor/route.hpp>
#include <windup/detail/actor/served.hpp>
#include <windup/detail/actor/skill_book.hpp>
#include <windup/detail/actor/status_history.hpp>
#include <windup/detail/actor/status_instance.hpp>
#include <windup/detail/actor/ties.hpp>
#include <windup/detail/actor/vitals.hpp>

namespace windup::detail {

/// A component that is a list of these entries.
template <class Entry>
struct list_of {
    using entry = Entry;
    static constexpr std::uint32_t tag = Entry::tag;
};

template <class... Components>
struct component_list {
    static constexpr std::uint64_t bits = (... | (std::uint64_t{1} << Components::tag));
    static_assert(bits == (... + (std::uint64_t{1} << Components::tag)) &&
                      (bits >> 32U & 0xfU) == 0,
                  "each component needs a tag of its own, up to 63; `detached_actor` has 32 to 35");

    /// Calls `visit(type_tag<Component>)` for each.
    static constexpr void for_each(auto visit) { (visit(type_tag<Components>{}), ...); }

    template <class... More>
    using with = component_list<Components..., More...>;
};

/// The components that an actor has only once it needs them. One that it lacks reads as its
/// default, or as an empty list. A `tag` names one in saves, so it never changes.
using stored_components = component_list<
    forced_move, route, list_of<waypoint>, aim_lag, list_of<struck_once>, list_of<combo_progress>,
    list_of<lockout>, character, list_of<base_attribute>, list_of<faction_standing>,
    list_of<equipped_item>, list_of<skill_rank>, list_of<skill_proficiency>, status_counter,
    list_of<diminishing_count>, list_of<trigger_cooldown>, list_of<status_instance>,
    list_of<used_up_status>, list_of<landed_hit>, list_of<grudge>, revival, list_of<own_hit_time>,
    list_of<kept_number>, list_of<aura_member>, list_of<aura_giver>, summon_state,
    list_of<owned_summon>, check_timers, list_of<resource_limit>, list_of<dormant_passive>,
    npc_state, list_of<hated_actor>, list_of<errand_stop>, remote_control, list_of<label_byte>,
    list_of<given_tag>, list_of<item_count>, list_of<recent_attacker>, list_of<approach>,
    list_of<passenger>, list_of<own_team>, list_of<changed_base>>;

using optional_components = stored_components::with<common_attributes, second_timer>;

} // namespace windup::detail
