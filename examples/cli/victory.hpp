#pragma once

// Who has won a fight.

#include "fight_record.hpp"
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail::program {

/// As they stand at the end. A neutral counts once it has dealt or taken damage.
inline bool is_opponent(const world_state& sim, const fighter& ours, const fighter& theirs) {
    const actor_record* our_record = sim.actors.find(ours.id);
    const actor_record* their_record = sim.actors.find(theirs.id);
    if (our_record == nullptr && their_record == nullptr) {
        return are_hostile(sim, ours.team, theirs.team);
    }
    const relation found = their_record != nullptr
                               ? relation_to(sim, {ours.id, ours.team}, *their_record)
                               : relation_to(sim, {theirs.id, theirs.team}, *our_record);
    return found == relation::enemy ||
           (found == relation::neutral && !(theirs.hits.empty() && theirs.wounds.empty()));
}

/// A record that also says, at the fight's end, who has won.
class judged_fight : public fight_record {
public:
    using fight_record::fight_record;

    /// By fighter: when the last of its opponents first died. Nothing if it has none, or one never
    /// did.
    std::vector<std::optional<instant>> last_kills;

    void end_step(const world_state& sim) override {
        if (sim.now < end) {
            return;
        }
        std::vector<const fighter*> latest_first;
        for (const fighter& each : fighters) {
            if (!each.is_summon && !each.is_object) {
                latest_first.push_back(&each);
            }
        }
        std::sort(latest_first.begin(), latest_first.end(), [](const fighter* a, const fighter* b) {
            return a->died.value_or(never) > b->died.value_or(never);
        });
        // With no factions, a whole team has the same opponents.
        std::map<std::uint32_t, std::optional<instant>> by_team;
        last_kills.clear();
        for (const fighter& ours : fighters) {
            const auto [known, is_new] = by_team.try_emplace(ours.team.value);
            if (is_new || !sim.tables().def.factions.empty()) {
                const auto* last = first_where(latest_first, [&](const fighter* theirs) {
                    return theirs != &ours && is_opponent(sim, ours, *theirs);
                });
                known->second = last == nullptr ? std::nullopt : (*last)->died;
            }
            last_kills.push_back(known->second);
        }
    }
};

} // namespace windup::detail::program
