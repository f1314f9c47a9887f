#pragma once

// How the Marsh's people answer players.

#include <windup/npc/director.hpp>

#include <memory>

namespace marsh {

using namespace windup::literals;

/// What anyone does: turns to face whoever hails it, unless it cannot stand them.
template <class World>
class villager : public windup::basic_behaviour<World> {
public:
    using npc = windup::basic_npc<World>;

    [[nodiscard]] bool attacks_on_sight() const override { return true; }

    void hailed(const npc& self, windup::actor_id by) const override {
        if (will_listen(self, by)) {
            self.submit(windup::turn{by});
        }
    }

protected:
    static bool will_listen(const npc& self, windup::actor_id to) {
        constexpr int lowest_standing = -700;
        const auto speaker = self.world().find(to);
        return speaker && self.view().can_see(*speaker) &&
               speaker->standing(self.def().faction.key()).value_or(0) >= lowest_standing;
    }
};

inline constexpr windup::position bridge{.x = 8_m};
inline constexpr windup::position gate{.x = 8_m, .z = 12_m};

template <class World>
class gate_guard : public villager<World> {
public:
    using npc = windup::basic_npc<World>;

    void hailed(const npc& self, windup::actor_id by) const override {
        villager<World>::hailed(self, by);
        if (this->will_listen(self, by)) {
            self.say("Well met. Shall I go to the gate?");
        }
    }

    void said_to(const npc& self, windup::actor_id speaker, std::string_view text) const override {
        if (this->will_listen(self, speaker) &&
            windup::contains_ignoring_case(text, "go to the gate")) {
            self.say("On my way.");
            self.walk({bridge, gate}, 3_m);
        }
    }

    void proximity(const npc& self) const override { self.say("Nearly there."); }
    void destination_reached(const npc& self) const override { self.say("I am at the gate."); }

    void aggro(const npc& self, windup::actor_id enemy) const override {
        self.say("Guards! Help!");
        self.call_for_help(enemy, 20_m);
    }

    void died(const npc& self, windup::actor_id /*killer*/) const override {
        self.say("The gate...");
    }
};

template <class World>
windup::basic_npc_settings<World> npc_settings() {
    return {.behaviours = {{"guard", std::make_shared<const gate_guard<World>>()}},
            .fallback = std::make_shared<const villager<World>>()};
}

} // namespace marsh
