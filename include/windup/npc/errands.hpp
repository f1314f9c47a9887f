#pragma once

#include <windup/npc/tactics.hpp>

namespace windup::detail {

/// Takes up its errand, or else walks home.
template <class World>
void go_on(const basic_npc<World>& self, const basic_npc_settings<World>& settings) {
    npc_brain& brain = self.brain();
    stop_attacking(self);
    brain.mood = brain.errand.empty() ? npc_mood::returning : npc_mood::on_errand;
    brain.set_off = self.world().now();
    brain.legs.clear();
    if (brain.errand.empty()) {
        steer_through(self, settings, {&brain.home, 1});
    } else {
        steer_through(self, settings, brain.errand, brain.notice, &brain.legs);
    }
    brain.next_thought = self.world().now() + settings.thought;
}

/// Wherever it stands becomes its home.
template <class World>
void end_errand(const basic_npc<World>& self) {
    npc_brain& brain = self.brain();
    brain.errand.clear();
    brain.legs.clear();
    brain.home = self.view().position();
    brain.mood = npc_mood::idle;
}

constexpr bool is_about_a_route(event_kind kind) {
    using enum event_kind;
    return kind == approaching || kind == passed_waypoint || kind == arrived || kind == blocked;
}

/// Follows an event of a route. One from before the errand began is of an earlier route.
template <class World>
void follow_errand(const basic_npc<World>& self, const basic_behaviour<World>& habits,
                   const event& happened) {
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
        end_errand(self);
        if (happened.kind == event_kind::arrived) {
            habits.destination_reached(self);
        }
    }
}

} // namespace windup::detail
