#pragma once

#include <windup/windup.hpp>

namespace netsim {

/// An actor that a client may control. Unless the definition gives it a skill book, it is taught
/// every skill that is neither passive nor an item's.
template <class World>
windup::actor_id spawn_player(World& fight, windup::actor_def def) {
    const bool has_book = def.taught_only || !def.character_class.empty() || !def.race.empty();
    def.taught_only = true;
    const windup::actor_id made = fight.spawn(def);
    for (const windup::skill& each : fight.content().skills()) {
        if (!has_book && each.is_common && each.root == &each) {
            fight.teach(made, each.id);
        }
    }
    return made;
}

} // namespace netsim
