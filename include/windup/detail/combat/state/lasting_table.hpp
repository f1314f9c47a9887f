#pragma once

#include <windup/detail/combat/state/lasting_effects.hpp>
#include <windup/detail/combat/state/watch_list.hpp>
#include <windup/detail/core/memory.hpp>
#include <windup/detail/core/tally.hpp>
#include <windup/detail/space/shapes.hpp>

#include <span>

namespace windup::detail {

/// A world's lasting effects, in order of number. Adding one moves the rest.
class lasting_table {
public:
    /// Holds the lists of them all.
    list_pool<actor_id> lists;

    [[nodiscard]] std::size_t size() const { return all_.size() - ended_; }
    [[nodiscard]] std::size_t capacity() const { return all_.capacity(); }
    [[nodiscard]] std::uint64_t last_number() const { return last_number_; }
    /// Some may be over, and have a null `what`.
    [[nodiscard]] std::span<any_lasting> all() { return all_; }
    [[nodiscard]] std::span<const any_lasting> all() const { return all_; }

    /// Calls `visit(Kind&)` for each of that kind that is not over. No visit adds one.
    template <class Kind = lasting_effect, class Visit>
    void for_each(Visit visit) {
        for_each_in<Kind>(all_, visit);
    }
    template <class Kind = lasting_effect, class Visit>
    void for_each(Visit visit) const {
        for_each_in<const Kind>(all_, visit);
    }

    /// What its timer has in place of an actor's id. The slot is 0, which exists.
    static actor_id owner_for(const lasting_effect& timed) {
        return actor_id{timed.number << actor_id::slot_bits};
    }

    lasting_effect& add(const effect& what, any_lasting made);
    /// Whether the world, and that root cause, may have one more.
    bool has_room_for(std::uint64_t root);
    /// Null if it is over, or is of another kind.
    template <class Kind = lasting_effect>
    WINDUP_INLINE Kind* find(actor_id owner) {
        const std::size_t place = place_of(owner);
        return place < owners_.size() ? live<Kind>(all_[place]) : nullptr;
    }
    /// A hint that it is about to be found.
    WINDUP_INLINE void prefetch(actor_id owner) const {
        prefetch_whole(all_.data(), places_.empty() ? 0 : hint_for(owner));
    }
    /// Empty for any but a projectile.
    [[nodiscard]] std::span<const actor_id> ahead_of(const any_lasting& any) const {
        const auto* flying = std::get_if<projectile>(&any);
        return flying == nullptr ? std::span<const actor_id>{} : lists[flying->ahead];
    }
    void end(lasting_effect& over);
    /// Calls `visit(projectile)` for each that was sent at that actor, and does not do so again.
    template <class Visit>
    void take_those_sent_at(actor_id target, Visit visit) {
        if (!sent_at_.empty()) {
            sent_at_.take_watchers_of(target, [&](std::uint32_t place) {
                if (auto* each = live<projectile>(all_[place]);
                    each != nullptr && each->target == target) {
                    visit(*each);
                }
            });
        }
    }
    /// For an empty table. They are in order of number.
    void resume(game_vector<any_lasting> saved, std::uint64_t last_number);
    void reserve(std::size_t count);

private:
    template <class Kind, class Any>
    WINDUP_INLINE static Kind* live(Any& any) {
        Kind* found = nullptr;
        if constexpr (std::is_same_v<const Kind, const lasting_effect>) {
            found = &shared_part(any);
        } else {
            found = std::get_if<std::remove_const_t<Kind>>(&any);
        }
        return found != nullptr && found->what ? found : nullptr;
    }

    template <class Kind>
    static void for_each_in(auto& all, auto& visit) {
        for (auto& any : all) {
            if (Kind* each = live<Kind>(any)) {
                visit(*each);
            }
        }
    }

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

    game_vector<any_lasting> all_;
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
