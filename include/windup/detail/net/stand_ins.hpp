#pragma once

#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/net/client_bodies.hpp>
#include <windup/detail/net/mirror.hpp>
#include <windup/detail/sim/operations.hpp>

namespace windup::detail {

/// The others in a client's world, who are there to be aimed at and to whom nothing happens. Each
/// is made again only when its look or its statuses change.
class stand_ins {
public:
    using track = replica_track<actor_replica>;

    /// For a new session or new content, which their numbers say nothing of.
    void outdate() {
        for (entry& each : all_) {
            each.made_from = 0;
        }
    }

    /// Takes out those who have left, or have changed, or are in the way of the client's own.
    void remove_outdated(simulation& sim, const mirror<actor_replica>& others,
                         const owned_actors& owned, client_bodies& bodies) {
        std::size_t kept = 0;
        for_each_track(others, [&](const entry& each, const track* told) {
            const bool stays = told != nullptr && !told->gone && !has_slot_of(owned, each.id);
            actor_record& actor = sim.actors[each.id];
            if (stays && newest_change(*told) == each.made_from) {
                actor.health = least(told->samples.back().replica.life.health, actor.max_health);
                all_[kept++] = each;
                return;
            }
            unregister_actor(sim, actor);
            if (!stays) {
                bodies.drop(sim, each.id);
            }
        });
        all_.resize(kept);
    }

    /// Follows that, once the client's own are in the world.
    void add_missing(simulation& sim, const mirror<actor_replica>& others, client_bodies& bodies) {
        const auto kept = static_cast<std::ptrdiff_t>(all_.size());
        for (const auto& [id, told] : others.tracks()) {
            if (!told.gone && (id.slot() >= sim.actors.records().size() || !sim.actors[id].id)) {
                bodies.put(sim, id, add_record(sim, id, told.samples.back().replica));
                all_.push_back({id, newest_change(told)});
            }
        }
        std::inplace_merge(all_.begin(), all_.begin() + kept, all_.end(),
                           [](const entry& a, const entry& b) { return a.id < b.id; });
        placed_ = never;
    }

    /// The time that they were last placed for, or `never` if they have changed since.
    [[nodiscard]] instant placed() const { return placed_; }

    void place(simulation& sim, const mirror<actor_replica>& others, instant seen, duration tick) {
        if (std::exchange(placed_, seen) == seen) {
            return;
        }
        for_each_track(others, [&](entry& each, const track* told) WINDUP_INLINE_LAMBDA {
            const std::optional<position> at =
                told == nullptr ? each.at : told->position_at(seen, tick);
            // A game's own space may have moved it.
            if (at && (std::exchange(each.at, at) != at || sim.own_space != nullptr)) {
                place_body(sim, each.id, *at);
            }
        });
    }

private:
    struct entry {
        actor_id id{};
        /// Its track's `newest_change` when it was made.
        std::uint64_t made_from = 0;
        std::optional<position> at{};
    };

    /// It goes up with each change to its look or its statuses.
    static std::uint64_t newest_change(const track& told) {
        return told.numbers.front() + told.numbers.back();
    }

    static bool has_slot_of(const owned_actors& owned, actor_id id) {
        return any_is(owned.ids, [id](actor_id each) { return each.slot() == id.slot(); });
    }

    /// Calls `visit(entry, track)` for each. The track is null if there is none.
    template <class Visit>
    WINDUP_INLINE void for_each_track(const mirror<actor_replica>& others, Visit visit) {
        auto next = others.tracks().begin();
        const auto end = others.tracks().end();
        for (entry& each : all_) {
            while (next != end && next->first < each.id) {
                ++next;
            }
            visit(each, next != end && next->first == each.id ? &next->second : nullptr);
        }
    }

    static body add_record(simulation& sim, actor_id id, const actor_replica& replica) {
        const actor_look& look = replica.look;
        actor_record& actor = sim.actors.add(id);
        actor.team = look.team;
        actor.level = look.level;
        actor.radius = look.radius;
        if (look.entity != 0) {
            sim.actors.edit<character>(actor).entity = look.entity;
        }
        if (look.faction < sim.tables().def.factions.size()) {
            sim.actors.edit<character>(actor).faction = look.faction;
        }
        if (look.npc) {
            sim.actors.edit<character>(actor).npc = look.npc;
        }
        if (look.summoned_as) {
            sim.actors.edit<summon_state>(actor) = {
                .owner = look.owner, .kind = look.summoned_as, .roll_id = id};
        }
        for (const std::uint32_t tag : look.tags) {
            if (tag < sim.tables().tags.size()) {
                sim.actors.put(actor, given_tag{tag});
            }
        }
        for (const seen_status& held : replica.statuses) {
            if (const std::uint32_t index = sim.tables().index_of(held.id); index != no_index) {
                add_instance(sim, actor, index).stacks = held.stacks;
            }
        }
        derive_summary(sim, actor);
        actor.max_health = actor.base_max_health = look.max_health;
        actor.health = least(replica.life.health, look.max_health);
        sim.teams.add(actor.team);
        return body_at(sim, actor, {.at = replica.course.from, .is_stand_in = true});
    }

    /// In order of id.
    std::vector<entry> all_;
    instant placed_ = never;
};

} // namespace windup::detail
