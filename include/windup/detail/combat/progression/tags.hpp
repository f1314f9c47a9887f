#pragma once

// An actor's tags: its own, and those of its class, its race and its NPC.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/stats/stats.hpp>

namespace windup::detail {

inline bool is_key_of(const tables& known, npc_id kind, std::uint32_t label) {
    const std::uint32_t npc = label - known.names.first_npc_label();
    return npc < known.def.npcs.size() && known.def.npcs[npc].id == kind;
}

WINDUP_API bool has_label(const simulation& sim, const actor_record& actor, std::uint32_t label) {
    bool found = is_key_of(sim.tables(), sim.npc_of(actor), label);
    for_each_tag(sim, actor, [&](std::uint32_t tag) {
        found = found || sim.tables().tags[tag].labels.has(label);
    });
    return found;
}

WINDUP_API bool has_label(const tables& known, npc_id kind, std::uint32_t label) {
    const std::uint32_t npc = known.names.of<npc_def>().by_id.find(kind.value);
    return is_key_of(known, kind, label) ||
           (npc != no_index && any_is(known.npc_tags[npc], [&](std::uint32_t tag) {
                return known.tags[tag].labels.has(label);
            }));
}

WINDUP_API void derive_tags(simulation& sim, actor_record& actor) {
    std::uint64_t sum = sim.tables().has_kinds ? sim.npc_of(actor).value : 0;
    for_each_tag(sim, actor, [&](std::uint32_t tag) {
        actor.summary.tags.add(sim.tables().tags[tag].built_in);
        sum = scramble(sum + tag + 1);
    });
    const std::uint32_t stamp =
        sum == 0 ? 0 : (static_cast<std::uint32_t>(scramble(sum)) | 2U) & ~1U;
    if (stamp != sim.actors.get<character>(actor).kind_stamp) {
        sim.actors.edit<character>(actor).kind_stamp = stamp;
    }
}

WINDUP_API void set_tag(simulation& sim, actor_record& actor, std::uint32_t tag, bool has) {
    if (const given_tag& entry = sim.actors.put(actor, given_tag{tag}); !has) {
        sim.actors.erase(actor, entry);
    }
    settle_actor(sim, actor);
    note_summon_changed(sim, actor);
}

} // namespace windup::detail
