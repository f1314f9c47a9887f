#pragma once

#include <windup/detail/npc/host.hpp>
#include <windup/npc/behaviour.hpp>

namespace windup::detail {

constexpr bool is_about_a_route(event_kind kind) {
    using enum event_kind;
    return kind == approaching || kind == passed_waypoint || kind == arrived || kind == blocked;
}

/// Follows an event of a route. One from before the errand began is of an earlier route.
inline void follow_errand(const any_npc& self, const npc_habits& habits, const event& happened) {
    npc_brain& brain = self.brain();
    if (brain.mood != npc_mood::on_errand || brain.errand.empty() || happened.at < brain.set_off ||
        self.world().now() == brain.set_off) {
        return;
    }
    if (happened.kind == event_kind::approaching) {
        brain.notice = {};
        habits.proximity(self);
    } else if (happened.kind == event_kind::passed_waypoint) {
        if (brain.errand.size() > 1 && !brain.legs.empty() && --brain.legs.front() <= 0) {
            brain.errand.erase(brain.errand.begin());
            brain.legs.erase(brain.legs.begin());
        }
    } else if (!self.view().has_route()) {
        end_errand(brain, self.view().position());
        if (happened.kind == event_kind::arrived) {
            habits.destination_reached(self);
        }
    }
}

} // namespace windup::detail
