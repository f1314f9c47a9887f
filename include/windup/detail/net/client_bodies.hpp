#pragma once

#include <windup/detail/combat/state/game_hooks.hpp>

#include <algorithm>
#include <vector>

namespace windup::detail {

/// The bodies in a client's space. A game's own space keeps each for as long as its actor stays in
/// view, however often the client goes back.
class client_bodies {
public:
    struct entry {
        actor_id id{};
        body shape{};

        friend bool operator<(const entry& a, const entry& b) { return a.id < b.id; }
    };

    /// Leaves the space with just these, at rest, and its clock at the world's.
    void reset(simulation& sim, std::vector<entry> wanted) {
        std::sort(wanted.begin(), wanted.end());
        for (const entry& each : present_) {
            if (!stays(sim, each, wanted)) {
                remove_body(sim, each.id);
            }
        }
        reset_clock(sim);
        for (const entry& each : wanted) {
            if (stays(sim, each, present_)) {
                set_velocity(sim, each.id, {});
                place_body(sim, each.id, each.shape.at);
            } else {
                add_body(sim, each.id, each.shape);
            }
        }
        present_ = std::move(wanted);
    }

private:
    /// The grid's bodies are made afresh, since placing one drops what is finer than a millimetre.
    static bool stays(const simulation& sim, const entry& one, const std::vector<entry>& others) {
        if (sim.own_space == nullptr) {
            return false;
        }
        const auto same = std::lower_bound(others.begin(), others.end(), one);
        return same != others.end() && same->id == one.id &&
               same->shape.radius == one.shape.radius && same->shape.team == one.shape.team &&
               same->shape.entity == one.shape.entity &&
               same->shape.is_stand_in == one.shape.is_stand_in;
    }

    /// In order of id.
    std::vector<entry> present_;
};

} // namespace windup::detail
