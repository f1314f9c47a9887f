#pragma once

#include <windup/detail/net/scene_events.hpp>

namespace windup::detail {

/// Some slots of a layer.
class slot_set {
public:
    [[nodiscard]] bool has(std::uint32_t slot) const {
        return slot < is_in_.size() && is_in_[slot];
    }
    [[nodiscard]] std::span<const std::uint32_t> all() const { return all_; }

    void clear(std::size_t room) {
        is_in_.clear();
        is_in_.resize(room);
        all_.clear();
        all_.reserve(room);
    }

    void add(std::uint32_t slot) {
        is_in_[slot] = true;
        all_.add(slot);
    }

private:
    buffer<bool> is_in_;
    buffer<std::uint32_t> all_;
};

/// All that the members of one team spot for it, where sight is shared.
struct team_sight {
    team_id team{};
    /// It is up to date only in this one.
    edition number = 0;
    slot_set actors{};
    slot_set things{};
};

/// One step as clients may be shown it, worked out once for all of them.
struct scene {
    edition number = 0;
    /// The server's own clock, which runs on while the world is paused.
    instant clock{};
    actor_layer actors{};
    thing_layer things{};
    scene_events events{};
    std::vector<team_sight> teams{};

    void publish(const simulation& sim, std::span<const event> happened, instant now,
                 const server_def& def) {
        ++number;
        clock = now;
        actors.publish(sim, number, def);
        things.publish(sim, number, def);
        events.publish(sim, happened, clock, actors, things, def.view);
    }

    /// Null unless it has been worked out for this edition.
    [[nodiscard]] const team_sight* sight_of(team_id team) const {
        const auto found = std::find_if(teams.begin(), teams.end(), [&](const team_sight& each) {
            return each.team == team && each.number == number;
        });
        return found == teams.end() ? nullptr : &*found;
    }

    void share_sight(const simulation& sim, team_id team) {
        if (sight_of(team) != nullptr) {
            return;
        }
        const auto spare = std::find_if(teams.begin(), teams.end(), [&](const team_sight& each) {
            return each.number != number;
        });
        team_sight& made = spare == teams.end() ? teams.emplace_back() : *spare;
        made.team = team;
        made.number = number;
        made.actors.clear(actors.capacity());
        made.things.clear(things.capacity());
        for (const actor_record& spotter : sim.actors.records()) {
            if (spotter.id && spotter.team == team) {
                add_spotted(sim, spotter, actors, made.actors, [&](std::uint32_t slot) {
                    return as_sight_target(sim, sim.actors.records()[slot]);
                });
                add_spotted(sim, spotter, things, made.things,
                            [&](std::uint32_t slot) { return things.as_sight_target(slot); });
            }
        }
    }

private:
    template <class Layer, class TargetOf>
    static void add_spotted(const simulation& sim, const actor_record& spotter, const Layer& layer,
                            slot_set& spotted, TargetOf target_of) {
        layer.for_each_near(ground_of(sim, spotter.id), sim.tables().def.rules.shared_sight,
                            [&](std::uint32_t slot) {
                                if (layer.key(slot) && !spotted.has(slot) &&
                                    spots(sim, spotter, target_of(slot))) {
                                    spotted.add(slot);
                                }
                            });
    }
};

} // namespace windup::detail
