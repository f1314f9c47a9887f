#pragma once

#include <windup/detail/net/actor_layer.hpp>

namespace windup::detail {

/// What decides who sees a projectile or a zone.
struct thing_notes {
    /// Those who are unseen and whose place it gives away.
    std::array<actor_id, 2> reveals{};
    viewpoint owner{};
    bool is_trap = false;
};

/// The projectiles and zones of a scene. Each has a slot for as long as it lasts.
class thing_layer : public scene_layer<lasting_replica, thing_notes> {
public:
    void publish(const simulation& sim, edition number, const server_def& def) {
        const std::size_t room = sim.lasting.capacity();
        begin(number, def.view);
        grow_to(0, room);
        for (buffer<std::uint32_t>* list : {&in_order_, &earlier_, &free_}) {
            list->reserve(room);
        }
        earlier_.swap(in_order_);
        in_order_.clear();
        traps_.clear();
        passed_ = 0;
        for (const any_lasting& any : sim.lasting.all()) {
            const lasting_effect& each = shared_part(any);
            if (const std::optional<thing_info> info = info_of(each, sim.now)) {
                publish_one(sim, each, *info);
            }
        }
        end_those_before(actor_id{UINT64_MAX});
        finish();
    }

    /// Whether the event tells of a hidden trap's being placed or ended.
    [[nodiscard]] bool tells_of_trap(const event& told) const {
        return (told.kind == event_kind::zone_placed || told.kind == event_kind::vanished) &&
               any_is(traps_, [&](actor_id key) { return number_of(key) == told.amount; });
    }

    [[nodiscard]] sight_target as_sight_target(std::uint32_t slot) const {
        const entry& each = (*this)[slot];
        return {nullptr,
                {spot(slot).at.x, each.replica.course.from.y, spot(slot).at.z},
                each.is_trap,
                each.owner};
    }

private:
    enum part : std::uint8_t { of_look, of_course, of_heading, of_pulses };

    void end_those_before(actor_id next) {
        for (; passed_ < earlier_.size() && key(earlier_[passed_]) < next; ++passed_) {
            const std::uint32_t slot = earlier_[passed_];
            if ((*this)[slot].is_trap) {
                traps_.add(key(slot));
            }
            replace(slot, {});
            free_.add(slot);
        }
    }

    std::uint32_t slot_for(actor_id wanted) {
        end_those_before(wanted);
        if (passed_ < earlier_.size() && key(earlier_[passed_]) == wanted) {
            return earlier_[passed_++];
        }
        if (free_.empty()) {
            free_.add(size());
            grow_to(size() + std::size_t{1}, 0);
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        replace(slot, wanted);
        return slot;
    }

    template <part Part, class Value>
    std::uint32_t renew(entry& each, bool holds, Value value) {
        if (holds && !is_new(each)) {
            return 0;
        }
        each.replica.*std::get<Part>(lasting_replica::parts()) = value;
        share<Part>(each, value);
        return 1U << Part;
    }

    std::uint32_t renew_look(entry& each, thing_look look) {
        if (each.replica.look == look && !is_new(each)) {
            return 0;
        }
        each.replica.look = look;
        each.named = std::exchange(look.source, by_slot(look.source));
        each.naming_parts = each.named ? look_part : 0;
        share<of_look>(each, look);
        return look_part;
    }

    void publish_one(const simulation& sim, const lasting_effect& thing, const thing_info& info) {
        const std::uint32_t slot = slot_for(lasting_table::owner_for(thing));
        in_order_.add(slot);
        entry& each = (*this)[slot];
        lasting_replica& kept = each.replica;
        const lasting_replica now = capture(thing, info, sim.now);
        // That a pulse has landed on time is no news, since a client reads the clock.
        const bool is_on_plan =
            kept.pulses == now.pulses ||
            (kept.pulses.last == now.pulses.last && kept.pulses.after(sim.now) == now.pulses.hit);
        const std::uint32_t parts =
            renew_look(each, now.look) |
            renew<of_course>(each, kept.course.covers(now.course), now.course) |
            renew<of_heading>(each, kept.heading == now.heading, now.heading) |
            renew<of_pulses>(each, is_on_plan, now.pulses);

        each.owner = {thing.context.side(), thing.context.team};
        each.is_trap = info.zone != nullptr && info.zone->unseen;
        each.reveals = {};
        if (each.is_trap) {
            traps_.add(key(slot));
        } else {
            each.reveals = {if_unseen(sim, thing.context.source), if_unseen(sim, thing.target)};
        }
        note(slot, {info.at.x, info.at.z}, info.size.extent(), parts,
             each.is_trap || each.reveals[0] || each.reveals[1]);
    }

    /// The slots in order of key, in this edition and in the last.
    buffer<std::uint32_t> in_order_;
    buffer<std::uint32_t> earlier_;
    std::size_t passed_ = 0;
    buffer<std::uint32_t> free_;
    /// The hidden traps of either edition.
    buffer<actor_id> traps_;
};

} // namespace windup::detail
