#pragma once

#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/net/scene.hpp>

namespace windup::detail {

/// Decides what one client may know. It sees through its first actor's eyes. Whatever it is sent
/// names only those who are in its view, or else has gone through a `censor`.
class viewer {
public:
    /// An id that no actor ever has.
    static constexpr actor_id nobody{1};

    /// Some of those whom it owns, or keeps in view at any distance, may have just left the world.
    viewer(const simulation& sim, const scene& shown, const owned_actors& owned,
           std::span<const actor_id> kept, distance view)
        : sim_{sim}, shown_{shown}, owned_{owned}, kept_{kept}, view_{view} {
        for (const actor_id id : owned.ids) {
            if (eyes_ == nullptr && shown.actors.has(id)) {
                eyes_ = sim.actors.find(id);
                const offset at = shown.actors.spot(id.slot()).at;
                centre_ = {at.x.mm(), at.z.mm()};
            }
        }
        team_ = eyes_ == nullptr ? nullptr : shown.sight_of(eyes_->team);
    }

    [[nodiscard]] const scene& shown() const { return shown_; }
    [[nodiscard]] flat centre() const { return centre_; }
    [[nodiscard]] distance view() const { return view_; }
    [[nodiscard]] const owned_actors& owned() const { return owned_; }

    [[nodiscard]] bool is_blind() const { return eyes_ == nullptr; }

    /// Whether anything may come into its view or leave it at any step, with no change of its own.
    [[nodiscard]] bool is_fickle() const {
        return eyes_ == nullptr || team_ != nullptr || has_fog(sim_);
    }

    /// Whether its edge is within the view, given the square of the distance to its centre.
    [[nodiscard]] WINDUP_INLINE bool is_in_range(std::int64_t gap_squared, distance radius) const {
        const std::int64_t span = view_.mm() + radius.mm();
        return gap_squared <= span * span;
    }

    /// Someone who has left has nothing to hide.
    [[nodiscard]] bool may_know_of(actor_id id) const {
        const actor_record* other = sim_.actors.find(id);
        if (other == nullptr || eyes_ == nullptr) {
            return other == nullptr || owned_.has(id);
        }
        // The team's part of `can_see` has been worked out already.
        return (team_ == nullptr ? can_see(sim_, *eyes_, *other)
                                 : team_->actors.has(id.slot()) ||
                                       sees_alone(sim_, *eyes_, as_sight_target(sim_, *other))) ||
               owned_.has(id);
    }

    [[nodiscard]] bool shows(const actor_layer& layer, std::uint32_t slot) const {
        const actor_id id = layer.key(slot);
        const auto is_it = [id](actor_id each) { return each == id; };
        return id && eyes_ != nullptr &&
               (has_in_range(layer.spot(slot)) || (team_ != nullptr && team_->actors.has(slot)) ||
                owned_.has(id) || any_is(kept_, is_it)) &&
               may_know_of(id);
    }

    [[nodiscard]] bool shows(const thing_layer& layer, std::uint32_t slot) const {
        const std::array<actor_id, 2>& reveals = layer[slot].reveals;
        return layer.key(slot) && eyes_ != nullptr &&
               ((team_ != nullptr && team_->things.has(slot)) ||
                (has_in_range(layer.spot(slot)) &&
                 sees_alone(sim_, *eyes_, layer.as_sight_target(slot)))) &&
               may_know_of(reveals[0]) && may_know_of(reveals[1]);
    }

    [[nodiscard]] bool shows(position at) const {
        return eyes_ != nullptr && has_in_range({{at.x, at.z}}) &&
               sees_alone(sim_, *eyes_, {.at = at});
    }

    /// Calls `visit(slot)` for each that it may be shown at any distance.
    template <class Visit>
    void for_each_afar(const actor_layer& layer, Visit visit) const {
        for (const std::span<const actor_id> ids : {std::span<const actor_id>{owned_.ids}, kept_}) {
            for (const actor_id id : ids) {
                if (id.slot() < layer.size()) {
                    visit(id.slot());
                }
            }
        }
        for (const std::uint32_t slot : spotted(&team_sight::actors)) {
            visit(slot);
        }
    }

    template <class Visit>
    void for_each_afar(const thing_layer& /*layer*/, Visit visit) const {
        for (const std::uint32_t slot : spotted(&team_sight::things)) {
            visit(slot);
        }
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
        own.list<label_byte>().clear();
        hide_names(own);
    }

    // These are for a copy of one part of the replica with that key.

    void censor(actor_id /*key*/, actor_look& look) const { hide_names(look.owner); }
    void censor(actor_id /*key*/, thing_look& look) const { hide_names(look.source); }
    static void censor(actor_id /*key*/, const auto& /*part*/) {}

    void censor(actor_id id, std::optional<seen_cast>& cast) const {
        if (cast && (!may_know_of(cast->target.actor()) ||
                     (cast->next_hit && !may_know_of(cast->next_hit->on)) || hides_aim(id))) {
            cast->target = {};
            cast->next_hit.reset();
        }
    }

private:
    [[nodiscard]] bool has_in_range(const scene_mark& spot) const {
        return is_in_range(spot.gap_squared(centre_), spot.radius);
    }

    [[nodiscard]] std::span<const std::uint32_t> spotted(slot_set team_sight::*which) const {
        return team_ == nullptr ? std::span<const std::uint32_t>{} : (team_->*which).all();
    }

    /// A trap's aim is shown to those who would see the trap.
    [[nodiscard]] bool hides_aim(actor_id id) const {
        const actor_record* caster = sim_.actors.find(id);
        if (caster == nullptr || !caster->busy() || !has_secret_aim(sim_, *caster)) {
            return false;
        }
        const aim aimed = caster->cast.target;
        const bool lays_trap = sim_.skill_at(caster->cast.skill).lays_trap;
        if (!lays_trap && !aimed.actor() && caster->has_tag(built_in_tag::sees_unseen) &&
            !eyes_->has_tag(built_in_tag::sees_unseen)) {
            return true;
        }
        return !sees_alone(sim_, *eyes_,
                           {nullptr,
                            aimed.point().value_or(position_of(sim_, id)),
                            lays_trap,
                            {id, caster->team}});
    }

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
    const scene& shown_;
    const owned_actors& owned_;
    std::span<const actor_id> kept_;
    distance view_;
    const actor_record* eyes_ = nullptr;
    /// Null unless sight is shared.
    const team_sight* team_ = nullptr;
    flat centre_;
};

} // namespace windup::detail
