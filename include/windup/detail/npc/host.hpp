#pragma once

// What a director asks of NPCs' thinking, and what that asks in return.

#include <windup/detail/npc/brain_table.hpp>
#include <windup/detail/npc/hooks.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace windup::detail {

/// One NPC during a thought.
struct thinker {
    const actor_record& actor;
    npc_brain& brain;
    const npc_def& def;
};

/// Turns on the most hated of those who have more than 110% of the target's threat, or more
/// than 130% if they are not `in_melee(who)`. With no target, it takes the most hated.
/// Only those who are `eligible(who)` count.
template <class InMelee, class Eligible>
void choose_target(threat_list& hated, InMelee in_melee, Eligible eligible) {
    const threat_entry* current =
        hated.target && eligible(hated.target) ? hated.find(hated.target) : nullptr;
    const threat_entry* best = current;
    const auto has_over = [&](const threat_entry& rival, std::int64_t tenths) {
        return saturating_product(rival.threat, 10) > saturating_product(current->threat, tenths);
    };
    for (const threat_entry& each : hated.entries) {
        if ((best == nullptr || each.threat > best->threat) && eligible(each.who) &&
            (current == nullptr || has_over(each, 13) ||
             (has_over(each, 11) && in_melee(each.who)))) {
            best = &each;
        }
    }
    hated.target = best == nullptr ? actor_id{} : best->who;
}

class director;

/// A director and its world, for the length of one call.
struct npc_host {
    director& owner;
    any_world& world;
    world_state& sim;
    brain_table& brains;
    const npc_habits& habits;

    void submit(actor_id id, const command& asked) const { world.submit(id, asked); }

    // The behaviour's hooks.
    [[nodiscard]] bool proximity_aggro(const thinker& self, actor_id enemy) const;
    void aggro(const thinker& self, actor_id enemy) const;
};

/// Runs every thought that is due. Returns whether one was for an actor or a kind that has gone.
bool run_thoughts(npc_host& host);

/// Takes up its errand, or else walks home.
void go_on(npc_host& host, const thinker& self);

/// That place becomes its home.
inline void end_errand(npc_brain& brain, position at) {
    brain.errand.clear();
    brain.legs.clear();
    brain.home = at;
    brain.mood = npc_mood::idle;
}

} // namespace windup::detail
