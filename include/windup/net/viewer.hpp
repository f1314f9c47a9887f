#pragma once

#include <windup/net/scene.hpp>

namespace windup::detail {

/// Events that only the owner of their actor is told of.
constexpr bool is_private(event_kind kind) {
    using enum event_kind;
    return kind == refused || kind == restored || (kind >= limit_reached && kind != levelled_up);
}

/// Events of its own actors that a client may work out for itself. They travel with the owner's
/// state, so that each guess is settled by the same state that corrects it.
constexpr bool is_predictable(event_kind kind) {
    using enum event_kind;
    return kind != damaged && kind != healed && kind != absorbed && kind != evaded &&
           kind != resisted && kind != launched && kind != zone_placed && kind != vanished;
}

/// What one client may know. It sees through its first actor's eyes.
class viewer {
public:
    /// Some may have just left the arena.
    viewer(const arena_base& arena, const scene& shown, std::span<const actor_id> owned)
        : arena_{arena}, owned_{owned} {
        for (const actor_id id : owned) {
            if (const std::uint32_t index = shown.actors.index_of(id);
                index != no_index && eyes_ == nullptr) {
                eyes_ = arena.actors.find(id);
                centre_ = shown.actors[index].at;
            }
        }
    }

    [[nodiscard]] position centre() const { return centre_; }
    [[nodiscard]] bool has_left(actor_id id) const { return arena_.actors.find(id) == nullptr; }
    [[nodiscard]] bool owns(actor_id id) const {
        return std::count(owned_.begin(), owned_.end(), id) != 0;
    }

    /// Someone who has left has nothing to hide.
    [[nodiscard]] bool may_know_of(actor_id id) const {
        const actor_record* other = arena_.actors.find(id);
        return other == nullptr || (eyes_ != nullptr && can_see(arena_, *eyes_, *other)) ||
               owns(id);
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
        const actor_record* caster = arena_.actors.find(id);
        const bool sees_more = caster != nullptr &&
                               has_tag(arena_, *caster, built_in_tag::sees_unseen) &&
                               !has_tag(arena_, *eyes_, built_in_tag::sees_unseen);
        if (aim& target = replica.cast->target;
            target.actor() ? !may_know_of(target.actor()) : sees_more) {
            target = {};
        }
    }

    static void censor(actor_id /*key*/, thing_replica& /*replica*/) {}

private:
    const arena_base& arena_;
    std::span<const actor_id> owned_;
    const actor_record* eyes_ = nullptr;
    position centre_;
};

} // namespace windup::detail
