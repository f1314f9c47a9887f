#pragma once

#include <windup/net/scene.hpp>

namespace windup::detail {

/// Events that only the owner of their actor is told of.
constexpr bool is_private(event_kind kind) {
    using enum event_kind;
    constexpr std::array kinds{refused,           restored,   limit_reached, learned,   improved,
                               gained_experience, threatened, taunted,       forgotten, approaching,
                               passed_waypoint,   arrived,    blocked};
    return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

/// Events of its own actors that a client may work out for itself. They travel with the owner's
/// state, so that each prediction is settled by the same state that corrects it.
constexpr bool is_predictable(event_kind kind) {
    using enum event_kind;
    return kind != damaged && kind != healed && kind != absorbed && kind != evaded &&
           kind != resisted && kind != launched && kind != zone_placed && kind != vanished &&
           kind != game_event;
}

/// What one client may know. It sees through its first actor's eyes.
class viewer {
public:
    /// Some may have just left the world.
    viewer(const simulation& sim, const scene& shown, const owned_actors& owned)
        : sim_{sim}, owned_{owned} {
        for (const actor_id id : owned.ids) {
            if (const std::uint32_t index = shown.actors.index_of(id);
                index != no_index && eyes_ == nullptr) {
                eyes_ = sim.actors.find(id);
                centre_ = shown.actors[index].at;
            }
        }
    }

    [[nodiscard]] position centre() const { return centre_; }
    [[nodiscard]] bool has_left(actor_id id) const { return sim_.actors.find(id) == nullptr; }
    [[nodiscard]] const owned_actors& owned() const { return owned_; }
    [[nodiscard]] bool has_in_view(position at, distance view) const {
        return eyes_ != nullptr && is_within(at, centre_, view);
    }

    /// Someone who has left has nothing to hide.
    [[nodiscard]] bool may_know_of(actor_id id) const {
        const actor_record* other = sim_.actors.find(id);
        return other == nullptr || (eyes_ != nullptr && can_see(*eyes_, *other)) || owned_.has(id);
    }

    /// Replaces `found` with the indices of what it is shown, in order.
    template <class Replica>
    void find_in_view(const scene_layer<Replica>& layer, std::vector<std::uint32_t>& found) const {
        found.clear();
        if (eyes_ != nullptr) {
            layer.find_near(centre_, found);
        }
        std::erase_if(found, [&](std::uint32_t index) {
            return layer.mark(index).is_hidden &&
                   !(may_know_of(layer[index].reveals[0]) && may_know_of(layer[index].reveals[1]));
        });
        std::sort(found.begin(), found.end());
    }

    void censor(event& told) const {
        told.other = may_know_of(told.other) ? told.other : actor_id{};
    }

    /// One who sees the unseen may have aimed at the very spot where someone hides.
    void censor(actor_id id, actor_replica& replica) const {
        if (!replica.cast) {
            return;
        }
        const actor_record* caster = sim_.actors.find(id);
        const bool sees_more = caster != nullptr && caster->has_tag(built_in_tag::sees_unseen) &&
                               !eyes_->has_tag(built_in_tag::sees_unseen);
        if (aim& target = replica.cast->target;
            target.actor() ? !may_know_of(target.actor()) : sees_more) {
            target = {};
            replica.cast->next_hit.reset();
        }
    }

    static void censor(actor_id /*key*/, lasting_replica& /*replica*/) {}

private:
    const simulation& sim_;
    const owned_actors& owned_;
    const actor_record* eyes_ = nullptr;
    position centre_;
};

} // namespace windup::detail
