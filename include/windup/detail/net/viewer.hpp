#pragma once

#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/net/scene.hpp>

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
           kind != game_event && kind != reset;
}

/// Decides what one client may know. All that it is sent goes through a `censor`. It sees through
/// its first actor's eyes.
class viewer {
public:
    /// An id that no actor ever has.
    static constexpr actor_id nobody{1};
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

    void censor(event& told) const { hide_names(told.other); }

    /// For one of its own actors. It walks the stored fields, so that no new one can be missed.
    void censor(detached_actor& own) const {
        // Only the server checks auras.
        own.list<aura_member>().clear();
        own.list<aura_giver>().clear();
        // Nor does an NPC think on a client.
        own.get<npc_state>() = {};
        own.list<hated_actor>().clear();
        own.list<errand_stop>().clear();
        hide_names(own);
    }

    /// One who sees the unseen may have aimed at the very spot where someone hides.
    void censor(actor_id id, actor_replica& replica) const {
        hide_names(replica.look.owner);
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
    /// Takes out the ids of those whom it may not know of. A list loses an entry that is about one
    /// of them, and a status only its source. Returns whether the value itself named any.
    template <class T>
    bool hide_names(T& value) const {
        bool named = false;
        if constexpr (std::is_same_v<T, actor_id>) {
            named = !may_know_of(value);
            value = named ? actor_id{} : value;
        } else if constexpr (std::is_same_v<T, aim>) {
            named = !may_know_of(value.actor());
            value = named ? nobody : value;
        } else if constexpr (std::is_same_v<T, std::vector<status_instance>>) {
            for (status_instance& held : value) {
                hide_names(held);
            }
        } else if constexpr (is_list<T>) {
            std::erase_if(value,
                          [this](typename T::value_type each) { return this->hide_names(each); });
        } else if constexpr (has_stored_fields<T> && !std::is_same_v<T, set_aside>) {
            stored_fields(type_tag<T>{}, [&](const stored& /*rule*/, auto member) {
                named = this->hide_names(field_of(value, member)) || named;
            });
        }
        return named;
    }
    const simulation& sim_;
    const owned_actors& owned_;
    const actor_record* eyes_ = nullptr;
    position centre_;
};

} // namespace windup::detail
