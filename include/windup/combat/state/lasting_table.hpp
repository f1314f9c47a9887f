#pragma once

#include <windup/combat/state/effect_context.hpp>
#include <windup/combat/state/watch_list.hpp>
#include <windup/core/tally.hpp>
#include <windup/space/shapes.hpp>

#include <memory>
#include <span>

namespace windup::detail {

/// A projectile, a zone, a move, or the effects that wait for a dash to arrive.
struct lasting_effect {
    /// Counts up from 1.
    std::uint64_t number = 0;
    /// Null once it is over. It owns only an effect that is not part of the content.
    std::shared_ptr<const effect> what{};
    effect_context context{};
    instant due{};
    /// A zone's centre, where a projectile last took its heading, or where a delay's `mover` stood.
    position from{};
    flat heading{};
    instant since{};
    /// Along the heading: how far it has been checked, may fly, and is clear of walls.
    distance flown{};
    distance range{};
    distance clear = everywhere;
    /// Whom it follows, was placed on or dashes at, and where they were. A move's `goal` is where
    /// its mover was when it last woke.
    actor_id target{};
    position goal{};
    /// The pulses that are done, or the `forced_move::count` of its dash.
    std::uint32_t count = 0;
    /// Whether it is to end at once: it has lost the one whom it homes on, or a newer zone replaces
    /// it.
    bool must_end = false;
    /// The speed at which it has flown since `since`. It is 0 if it comes from a format 1 save.
    fixed speed{};
    /// Whom a move carries, whom a projectile sets out from and does not strike, or a delay's
    /// source.
    actor_id mover{};
    /// Whether a move's leg ends at a wall, and whether it got nowhere since it woke before.
    bool meets_wall = false;
    bool is_held_up = false;
    /// Whether the numbers below stand in for its effect's. A move's always do.
    bool has_own_numbers = false;
    /// A zone's area, or the `radius` of a projectile or a touch.
    area_size size{};
    duration every{};
    /// How long a summon, or a zone that gives a status, lasts.
    duration length{};
    /// A zone's pulses, a projectile's `pierce` or a touch's `most`.
    std::int32_t times = 0;
    /// Those whom it has struck, and those who were ahead of it when it last woke.
    list_handle pierced{};
    list_handle ahead{};

    [[nodiscard]] bool is_sound(instant now) const {
        return context.aimed.point().value_or(position{}).in_world() &&
               squared(heading) <= 2 * heading_unit * heading_unit && due != never && due >= now &&
               flown <= least(range, clear);
    }
};

constexpr void stored_fields(type_tag<flat> /*type*/, auto visit) {
    visit(stored{1, -INT32_MAX, INT32_MAX}, &flat::x);
    visit(stored{2, -INT32_MAX, INT32_MAX}, &flat::z);
}

constexpr void stored_fields(type_tag<area_size> /*type*/, auto visit) {
    visit(stored{1, 0}, &area_size::radius);
    visit(stored{2, 0}, &area_size::inner);
    visit(stored{3, 0}, &area_size::length);
    visit(stored{4, 0}, &area_size::width);
    visit(stored{5, 0}, &area_size::height);
    visit(stored{6, 0, 360 * fixed::scale}, &area_size::angle);
}

/// Its effect and its two lists are stored beside it.
constexpr void stored_fields(type_tag<lasting_effect> /*type*/, auto visit) {
    visit(stored{1}, &lasting_effect::number);
    visit(stored{2}, &lasting_effect::context);
    visit(stored{3}, &lasting_effect::due);
    visit(stored{4}, &lasting_effect::from);
    visit(stored{5}, &lasting_effect::heading);
    visit(stored{.tag = 6, .low = 0, .is_past = true}, &lasting_effect::since);
    visit(stored{7, 0}, &lasting_effect::flown);
    visit(stored{8}, &lasting_effect::range);
    visit(stored{9}, &lasting_effect::clear);
    visit(stored{10}, &lasting_effect::target);
    visit(stored{11}, &lasting_effect::goal);
    visit(stored{12}, &lasting_effect::count);
    visit(stored{13}, &lasting_effect::must_end);
    visit(stored{14, 0, limits::projectile_speed * fixed::scale}, &lasting_effect::speed);
    visit(stored{15}, &lasting_effect::mover);
    visit(stored{16}, &lasting_effect::meets_wall);
    visit(stored{17}, &lasting_effect::is_held_up);
    visit(stored{18}, &lasting_effect::has_own_numbers);
    visit(stored{19}, &lasting_effect::size);
    visit(stored{20, 0, limits::longest_time.us()}, &lasting_effect::every);
    visit(stored{21, 0, limits::amount}, &lasting_effect::times);
    visit(stored{22, 0, limits::longest_time.us()}, &lasting_effect::length);
}

/// A world's lasting effects, in order of number. Adding one moves the rest.
class lasting_table {
public:
    list_pool<actor_id> pierced;

    [[nodiscard]] std::size_t size() const { return all_.size() - ended_; }
    [[nodiscard]] std::uint64_t last_number() const { return last_number_; }
    /// Some may be over, and have a null `what`.
    [[nodiscard]] std::span<lasting_effect> all() { return all_; }
    [[nodiscard]] std::span<const lasting_effect> all() const { return all_; }

    static std::shared_ptr<const effect> borrowed(const effect& in_content) {
        return {std::shared_ptr<const effect>{}, &in_content};
    }

    /// What its timer has in place of an actor's id. The slot is 0, which exists.
    static actor_id owner_for(const lasting_effect& timed) {
        return actor_id{timed.number << actor_id::slot_bits};
    }

    lasting_effect& add(const effect& what, lasting_effect made);
    /// Whether the world, and that root cause, may have one more.
    bool has_room_for(std::uint64_t root);
    /// Null if it is over.
    WINDUP_INLINE lasting_effect* find(actor_id owner) {
        const std::size_t place = place_of(owner);
        return place < owners_.size() && all_[place].what ? &all_[place] : nullptr;
    }
    /// A hint that it is about to be found.
    WINDUP_INLINE void prefetch(actor_id owner) const {
        prefetch_whole(all_.data(), places_.empty() ? 0 : hint_for(owner));
    }
    void end(lasting_effect& over);
    /// Calls `visit(projectile)` for each that was sent at that actor, and does not do so again.
    template <class Visit>
    void take_those_sent_at(actor_id target, Visit visit) {
        if (!sent_at_.empty()) {
            sent_at_.take_watchers_of(target, [&](std::uint32_t place) {
                if (all_[place].what && all_[place].target == target) {
                    visit(all_[place]);
                }
            });
        }
    }
    /// For an empty table. They are in order of number.
    void resume(game_vector<lasting_effect> saved, std::uint64_t last_number);
    void reserve(std::size_t count);
    template <class = void>
    void hash_into(hasher& sum) const;

private:
    [[nodiscard]] WINDUP_INLINE std::uint32_t hint_for(actor_id owner) const {
        return places_[(owner.value >> actor_id::slot_bits) & (places_.size() - 1)];
    }
    /// Past the end if there is none.
    [[nodiscard]] WINDUP_INLINE std::size_t place_of(actor_id owner) const {
        const std::size_t hint = places_.empty() ? 0 : hint_for(owner);
        return hint < owners_.size() && owners_[hint] == owner ? hint : search_for(owner);
    }
    [[nodiscard]] std::size_t search_for(actor_id owner) const;
    void list_owners();
    void file(std::size_t place);
    std::int64_t count_for(std::uint64_t root, std::int64_t change);

    game_vector<lasting_effect> all_;
    /// Of each of those, packed for searching.
    buffer<actor_id> owners_;
    /// By the low bits of a number, the place of the newest that has them.
    buffer<std::uint32_t> places_;
    watch_list sent_at_;
    /// How many each root cause has. It is counted only once one could be at its limit.
    tally by_root_;
    bool is_counted_ = false;
    std::size_t ended_ = 0;
    std::uint64_t last_number_ = 0;
};

} // namespace windup::detail
