#pragma once

// The definitions of all that a world calls. Under WINDUP_COMPILED only one file includes them.

#include <windup/actor/definitions.hpp>
#include <windup/combat/definitions.hpp>
#include <windup/sim/editing.hpp>
#include <windup/sim/executing.hpp>
#include <windup/sim/inspecting.hpp>
#include <windup/sim/population.hpp>
#include <windup/sim/reloading.hpp>
#include <windup/sim/spawning_npcs.hpp>
#include <windup/sim/stepping.hpp>

// These are templates only so that a header-only file that never calls one does not compile it.
#if defined(WINDUP_IMPLEMENTATION)
namespace windup::detail {
template actor_record& actor_table::add<>(const detached_actor&);
template detached_actor actor_table::copy_of<>(const actor_record&) const;
template void actor_table::copy_into<>(detached_actor&, const actor_record&) const;
template void actor_table::hash_into<>(hasher&) const;
template void actor_table::reserve_components<>(const component_room&, const tables&);
template void lasting_table::hash_into<>(hasher&) const;
template void reserve_room<>(world_state&, const capacity&);
template actor_state copy_actor<>(const simulation&, const actor_record&);
template refusal put_actor<>(simulation&, actor_state);
template load_report switch_content<>(simulation&, const content&);
template void finish_reload<>(simulation&, actor_record&, std::span<const npc_def>, std::int32_t);
template void take_back<>(detached_actor&, const tables&, instant);
template void report_set_aside<>(const simulation&, const actor_record&, loss_log&);
template void report_ended_statuses<>(const simulation&, std::size_t, loss_log&);
template void report_removals<>(const content_outline&, const tables&, loss_log&);
template content_outline outline_of<>(const content&);
template bool has_same_names<>(const content_outline&, const tables&);
template void renumber<>(detached_actor&, const content_outline&, const tables&);
template void renumber<>(source_memory&, const content_outline&, const tables&);
template void fit_to_content<>(detached_actor&, const content_outline&, const tables&, instant);
template character_totals totals_of<>(const simulation&, const actor_record&);
template void find_near<>(simulation&, actor_id, distance, std::vector<actor_id>&);
template std::vector<future_command> future_commands<>(const command_queue&);
template hasher checksum_of<>(const world_state&);
} // namespace windup::detail
#endif
