#pragma once

#include <windup/detail/combat/state/game_hooks.hpp>

#include <map>

namespace windup::detail {

/// The bodies in a client's space. A game's own space keeps each for as long as its actor stays in
/// view, however often the client goes back.
class client_bodies {
public:
    /// Leaves it there, at rest.
    void put(simulation& sim, actor_id id, const body& shape) {
        const auto found = present_.find(id);
        if (found != present_.end() && can_stay(sim, found->second, shape)) {
            set_velocity(sim, id, {});
            place_body(sim, id, shape.at);
            return;
        }
        if (found != present_.end()) {
            remove_body(sim, id);
        }
        add_body(sim, id, shape);
        present_[id] = shape;
    }

    void drop(simulation& sim, actor_id id) {
        if (present_.erase(id) != 0) {
            remove_body(sim, id);
        }
    }

private:
    /// The grid's bodies are made afresh, since placing one drops what is finer than a millimetre.
    static bool can_stay(const simulation& sim, const body& old, const body& wanted) {
        return sim.own_space != nullptr && old.radius == wanted.radius && old.team == wanted.team &&
               old.entity == wanted.entity && old.is_stand_in == wanted.is_stand_in;
    }

    std::map<actor_id, body> present_;
};

} // namespace windup::detail
