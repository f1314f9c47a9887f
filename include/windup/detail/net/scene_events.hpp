#pragma once

#include <windup/detail/core/fifo.hpp>
#include <windup/detail/net/event_kinds.hpp>
#include <windup/detail/net/thing_layer.hpp>

namespace windup::detail {

/// The events of the last few seconds, each encoded once for all bystanders. Those of the newest
/// edition can be found by place and by actor.
class scene_events {
public:
    /// A mark's flags are its actor's slot, or else this, if not every bystander is told the same.
    static constexpr std::uint32_t needs_review = 1U << 31U;

    struct entry {
        event told{};
        /// Only for one that a bystander may be told of.
        shared_bytes brief{};
        /// Whether only the owner of its actor may be told.
        bool is_private = false;
        /// The one before it that named its actor's slot, and its other's, or else itself.
        std::array<std::uint32_t, 2> earlier{};
    };

    const entry& operator[](std::uint32_t serial) const { return kept_[serial]; }

    /// The first that is still worth sending to someone who had a part in it, or else to anyone.
    [[nodiscard]] std::uint32_t first_worth_sending(bool is_own) const {
        return is_own ? kept_.first() : editions_[fresh_].first;
    }

    [[nodiscard]] const cell_index& places() const { return places_; }
    /// The game events that are for every client.
    [[nodiscard]] std::span<const std::uint32_t> for_everyone() const { return for_everyone_; }

    /// Calls `visit(serial)` for those of the newest edition that name that slot, newest first.
    template <class Visit>
    void for_each_naming(std::uint32_t slot, Visit visit) const {
        std::uint32_t end = kept_.next();
        std::uint32_t serial = slot < latest_.size() ? latest_[slot] : end;
        while (serial - newest_ < end - newest_) {
            const entry& each = kept_[serial];
            visit(serial);
            end = std::exchange(
                serial, each.earlier[each.told.actor && each.told.actor.slot() == slot ? 0 : 1]);
        }
    }

    /// `clock` runs on while the world is paused.
    void publish(const simulation& sim, std::span<const event> happened, instant clock,
                 const actor_layer& actors, const thing_layer& things, distance view) {
        newest_ = kept_.next();
        forget_old(clock);
        latest_.reserve(actors.capacity());
        latest_.resize(actors.size(), newest_ - 1);
        for_everyone_.clear();
        places_.begin(view);
        places_.reserve(actors.capacity() / 4);
        for (const event& told : happened) {
            add(sim, told, actors, is_private(told.kind) || things.tells_of_trap(told));
        }
        places_.finish();
    }

private:
    struct edition_start {
        instant clock{};
        std::uint32_t first = 0;
    };

    void forget_old(instant clock) {
        editions_.push({clock, newest_});
        while (editions_[fresh_].clock + keeps_others_events < clock) {
            ++fresh_;
        }
        while (editions_.front().clock + keeps_own_events < clock) {
            editions_.drop(1);
        }
        kept_.drop(editions_.front().first - kept_.first());
    }

    std::uint32_t link(actor_id id, std::uint32_t serial) {
        return id && id.slot() < latest_.size() ? std::exchange(latest_[id.slot()], serial)
                                                : serial;
    }

    void add(const simulation& sim, const event& told, const actor_layer& actors,
             bool is_for_owner) {
        const std::uint32_t serial = kept_.next();
        const bool has_other = !told.actor || told.other.slot() != told.actor.slot();
        entry& made = kept_.push();
        made.told = told;
        made.is_private = is_for_owner;
        made.earlier = {link(told.actor, serial), has_other ? link(told.other, serial) : serial};
        const bool is_game_event = told.kind == event_kind::game_event;
        if (is_game_event && told.audience == audience::everyone) {
            for_everyone_.add(serial);
        } else if (is_game_event && !told.actor) {
            places_.add({{told.place.x, told.place.z}, {}, serial, needs_review});
        } else if (!is_for_owner) {
            const bool is_there = actors.has(told.actor);
            const bool names_hidden = told.other && (has_fog(sim) || if_unseen(sim, told.other));
            if (const scene_mark* spot =
                    is_there ? &actors.spot(told.actor.slot()) : actors.spot_left_by(told.actor)) {
                places_.add(
                    {spot->at, spot->radius, serial,
                     is_there && !is_game_event && !names_hidden ? spot->which : needs_review});
            }
            event copy = told;
            copy.actor = by_slot(told.actor);
            copy.other = by_slot(told.other);
            made.brief.encode(scratch_, [&](span_writer& to) { code_event(to, {}, copy, true); });
        }
    }

    fifo<entry> kept_{256};
    fifo<edition_start> editions_{128};
    /// The first edition whose events a bystander is still sent, and the newest's first event.
    std::uint32_t fresh_ = 0;
    std::uint32_t newest_ = 0;
    /// By slot: the last that named it.
    buffer<std::uint32_t> latest_;
    buffer<std::uint32_t> for_everyone_;
    cell_index places_;
    item_bytes scratch_{};
};

} // namespace windup::detail
