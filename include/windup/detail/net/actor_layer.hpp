#pragma once

#include <windup/detail/net/capture.hpp>
#include <windup/detail/net/scene_layer.hpp>
#include <windup/net/server_def.hpp>

namespace windup::detail {

/// Null unless it is in the world and unseen.
WINDUP_INLINE actor_id if_unseen(const simulation& sim, actor_id id) {
    const actor_record* actor = sim.actors.find(id);
    return actor != nullptr && actor->has_tag(built_in_tag::unseen) ? id : actor_id{};
}

/// Whether its cast may point at a spot that some viewers may not know of: that of a trap, one in
/// the fog, or that of someone whom only it can see.
inline bool has_secret_aim(const simulation& sim, const actor_record& caster) {
    return sim.skill_at(caster.cast.skill).lays_trap ||
           (has_fog(sim) && caster.cast.target.point()) ||
           (caster.has_tag(built_in_tag::sees_unseen) && !caster.cast.target.actor());
}

/// What an actor's parts were made from, where that is quicker to compare than they are.
struct actor_notes {
    struct status_stamp {
        std::uint32_t status = 0;
        std::int32_t stacks = 0;
        instant ends{};
    };

    std::vector<status_stamp> stamps{};
    std::uint32_t exact_facing = 0;
    std::uint8_t jumps = 0;
    /// When the next beat of its cast is due, if the cast cannot change while that stands.
    instant next_beat = long_ago;
};

/// The actors of a scene. It finds what has changed by comparing, so no rule has to tell it.
class actor_layer : public scene_layer<actor_replica, actor_notes> {
public:
    void publish(const simulation& sim, edition number, const server_def& def) {
        const std::span<const actor_record> records = sim.actors.records();
        const bool is_new_content =
            std::exchange(content_hash_, sim.content.hash()) != sim.content.hash();
        begin(number, def.view);
        grow_to(records.size(), sim.actors.capacity());
        const std::uint32_t followed = def.sends_movement ? UINT32_MAX : ~course_part;
        std::uint32_t slot = 0;
        for (const actor_record& actor : records) {
            if (actor.id != key(slot) || is_new_content) [[unlikely]] {
                start_afresh(slot, actor.id);
            }
            if (actor.id) {
                publish_one(sim, actor, followed);
            }
            ++slot;
        }
        for (; slot < size(); ++slot) {
            start_afresh(slot, {}); // A smaller world has been loaded.
        }
        finish();
    }

private:
    using status_stamp = actor_notes::status_stamp;
    enum part : std::uint8_t { of_look, of_course, of_facing, of_life, of_cast, of_statuses };

    /// What is left of a datagram by its header and the longest of every other part.
    static constexpr std::size_t most_status_bytes = 750;

    /// Leaves what no actor matches, so that each part is made again.
    WINDUP_APART void start_afresh(std::uint32_t slot, actor_id id) {
        entry& each = (*this)[slot];
        if (id != key(slot)) {
            replace(slot, id);
            each.replica.look.level = 0;
            each.replica.course = {.moving = {1, 1}};
            each.replica.life.health = -1;
            each.replica.cast.emplace();
        }
        each.stamps.reserve(4);
        each.stamps.assign(1, {no_index});
        each.next_beat = long_ago;
    }

    WINDUP_INLINE void publish_one(const simulation& sim, const actor_record& actor,
                                   std::uint32_t followed) {
        const std::uint32_t slot = actor.id.slot();
        entry& each = (*this)[slot];
        actor_replica& kept = each.replica;
        std::uint32_t parts = 0;
        const bool has_traits = actor.has<summon_state>() ? marked_traits(sim, actor) == kept.look
                                                          : traits_of(sim, actor) == kept.look;
        if (!has_traits || !has_label(sim, actor, kept.look.label)) {
            parts |= renew_look(sim, actor, each);
        }
        course walk = course_of(sim, actor);
        walk.jumps = kept.course.jumps;
        if (actor.jumps != each.jumps) [[unlikely]] {
            each.jumps = actor.jumps;
            walk.jumps = static_cast<std::uint8_t>((walk.jumps + 1) % 4);
        }
        if (!kept.course.covers(walk)) {
            kept.course = walk;
            share<of_course>(each, kept.course);
            parts |= 1U << of_course;
        }
        if ((parts & course_part) != 0 ||
            same_bits<std::uint32_t>(actor.facing) != each.exact_facing) {
            parts |= renew_facing(actor, each);
        }
        if (actor.health != kept.life.health) {
            kept.life = {actor.health};
            share<of_life>(each, kept.life);
            parts |= 1U << of_life;
        }
        if (actor.busy() ? !is_as_it_was(sim, actor, each) : kept.cast.has_value()) {
            parts |= renew_cast(sim, actor, each);
        }
        if (!has_statuses(sim, actor, each.stamps)) {
            parts |= renew_statuses(sim, actor, each);
        }
        note(slot, {walk.from.x, walk.from.z}, actor.radius, parts & followed,
             actor.has_tag(built_in_tag::unseen));
    }

    WINDUP_APART static actor_traits marked_traits(const simulation& sim,
                                                   const actor_record& actor) {
        actor_traits traits = traits_of(sim, actor);
        traits.stamp |= if_unseen(sim, traits.owner) ? 1U : 0U;
        return traits;
    }

    WINDUP_INLINE static bool has_label(const simulation& sim, const actor_record& actor,
                                        const std::string& label) {
        if (!actor.has<label_byte>()) {
            return label.empty();
        }
        const std::span<const label_byte> own = sim.actors.list<label_byte>(actor);
        return own.size() == label.size() &&
               (own.empty() || std::memcmp(own.data(), label.data(), own.size()) == 0);
    }

    WINDUP_INLINE static bool has_statuses(const simulation& sim, const actor_record& actor,
                                           std::span<const status_stamp> stamps) {
        const std::span<const status_instance> all = sim.actors.statuses(actor);
        if (all.size() != stamps.size()) {
            return false;
        }
        const status_stamp* next = stamps.data();
        for (const status_instance& held : all) {
            if (held.status != next->status || held.stacks != next->stacks ||
                held.ends != next->ends) {
                return false;
            }
            ++next;
        }
        return true;
    }

    /// Whether its cast cannot have changed. One whose next hit has a place of its own always may.
    WINDUP_INLINE static bool is_as_it_was(const simulation& sim, const actor_record& actor,
                                           const entry& each) {
        const std::optional<seen_cast>& cast = each.replica.cast;
        return each.next_beat == actor.cast.timeline.due && cast &&
               cast->number == actor.cast_number &&
               (!cast->target.actor() || sim.actors.find(cast->target.actor()) != nullptr);
    }

    WINDUP_APART std::uint32_t renew_look(const simulation& sim, const actor_record& actor,
                                          entry& each) {
        actor_look& look = each.replica.look;
        static_cast<actor_traits&>(look) = marked_traits(sim, actor);
        copy_label(sim, actor, look.label);
        copy_kind(sim, actor, look);
        share<of_look>(each, look);
        if (look.owner) {
            each.shared[of_look].size = 0;
        }
        return 1U << of_look;
    }

    WINDUP_APART std::uint32_t renew_facing(const actor_record& actor, entry& each) {
        actor_replica& kept = each.replica;
        const bearing way = bearing::of(actor.facing.way(), kept.course.moving);
        each.exact_facing = same_bits<std::uint32_t>(actor.facing);
        if (std::exchange(kept.facing, way) == way && !is_new(each)) {
            return 0;
        }
        share<of_facing>(each, kept.facing);
        return 1U << of_facing;
    }

    /// That a cast has ended on time, or its last hit has landed, is no news: a client reads the
    /// clock.
    WINDUP_APART std::uint32_t renew_cast(const simulation& sim, const actor_record& actor,
                                          entry& each) {
        std::optional<seen_cast>& kept = each.replica.cast;
        std::optional<seen_cast> cast = cast_of(sim, actor);
        const coming_hit* hit = cast && cast->next_hit ? &*cast->next_hit : nullptr;
        const bool is_steady =
            cast && !cast->charging && !sim.skill_at(actor.cast.skill).has_waits &&
            (hit == nullptr ? !actor.cast.timeline.peek().is_hit : hit->on && !hit->shape);
        each.next_beat = is_steady ? actor.cast.timeline.due : long_ago;
        if (hit != nullptr && hit->on) {
            cast->next_hit->centre = {}; // Or it would be news at each stride.
        }
        if (!is_new(each) && cast && kept) {
            if (!cast->next_hit && kept->number == cast->number && kept->next_hit &&
                kept->next_hit->at <= sim.now) {
                cast->next_hit = kept->next_hit;
            }
            if (cast == kept) {
                return 0;
            }
        }
        const bool has_run_out = !cast && kept && kept->ends <= sim.now;
        kept = cast;
        share_cast(sim, actor, cast, each);
        return has_run_out ? 0 : 1U << of_cast;
    }

    void share_cast(const simulation& sim, const actor_record& actor,
                    std::optional<seen_cast>& cast, entry& each) {
        const actor_id target = cast ? cast->target.actor() : actor_id{};
        const actor_id on = cast && cast->next_hit ? cast->next_hit->on : actor_id{};
        each.named = target == actor.id ? actor_id{} : target;
        each.naming_parts = each.named ? 1U << of_cast : 0;
        if (cast && (has_secret_aim(sim, actor) || (on && on != target && on != actor.id))) {
            each.shared[of_cast].size = 0;
            return;
        }
        if (target) {
            cast->target = by_slot(target);
        }
        if (on) {
            cast->next_hit->on = by_slot(on);
        }
        share<of_cast>(each, cast);
    }

    WINDUP_APART std::uint32_t renew_statuses(const simulation& sim, const actor_record& actor,
                                              entry& each) {
        std::vector<status_stamp>& stamps = each.stamps;
        stamps.clear();
        for (const status_instance& held : sim.actors.statuses(actor)) {
            stamps.push_back({held.status, held.stacks, held.ends});
        }
        list_statuses(sim, actor, listed_);
        if (listed_.size() > limits::shown_statuses) {
            std::size_t size = 0;
            std::erase_if(listed_, [&](seen_status held) {
                return (size += size_in({}, held)) > most_status_bytes;
            });
        }
        if (listed_ == each.replica.statuses && !is_new(each)) {
            return 0;
        }
        each.replica.statuses.reserve(4);
        each.replica.statuses = listed_;
        share<of_statuses>(each, listed_);
        return 1U << of_statuses;
    }

    std::uint64_t content_hash_ = 0;
    /// It is kept for its room.
    std::vector<seen_status> listed_;
};

} // namespace windup::detail
