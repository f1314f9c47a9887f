#pragma once

#include <windup/detail/core/hints.hpp>
#include <windup/detail/space/sweep.hpp>

namespace windup::detail {

/// A point that moves at a steady velocity. It counts picometres, which are um/s * us, so the
/// result is exact and the same however the time is cut into steps.
struct walker {
    static constexpr std::int64_t pm_per_mm = 1'000'000'000;
    static constexpr std::int64_t pm_per_um = 1'000'000;

    /// The nearest millimetre, which is read far more often than it changes, and the rest.
    offset spot{};
    std::int32_t fraction_x = 0;
    std::int32_t fraction_z = 0;
    velocity moving{};
    instant since{};

    [[nodiscard]] WINDUP_INLINE flat mm() const { return {spot.x.mm(), spot.z.mm()}; }
    [[nodiscard]] WINDUP_INLINE flat pm() const {
        return mm() * pm_per_mm + flat{fraction_x, fraction_z};
    }

    void put_at(flat picometres) { put_at({}, picometres); }

    /// Where it is by then on open ground, in millimetres.
    [[nodiscard]] WINDUP_INLINE flat mm_at(instant then) const {
        const flat beyond = flat{fraction_x, fraction_z} + travel_in((then - since).us());
        const flat end = mm() + rounded_quotient(beyond, pm_per_mm);
        return is_in_world(end, 1) ? end : kept_in_world(end);
    }

    /// Walks on to `now`, unless it is there already.
    WINDUP_INLINE void walk_to(instant now, const barrier_tree* barriers, const distance& radius) {
        const std::int64_t us = (now - since).us();
        if (us <= 0) {
            return;
        }
        since = now;
        if (moving != velocity{}) {
            shift(travel_in(us), barriers, radius);
        }
    }

    /// Moves by picometres, sliding along the barriers, if there are any.
    WINDUP_INLINE void shift(flat by, const barrier_tree* barriers, const distance& radius) {
        const flat beyond = flat{fraction_x, fraction_z} + by;
        const flat end = mm() + rounded_quotient(beyond, pm_per_mm);
        // A millimetre inside the edge, no fraction can be over it.
        constexpr auto edge = static_cast<std::uint64_t>(limits::coordinate_mm - 1);
        if (barriers == nullptr && static_cast<std::uint64_t>(end.x) + edge <= 2 * edge &&
            static_cast<std::uint64_t>(end.z) + edge <= 2 * edge) {
            put_at(mm(), beyond);
        } else {
            put_at(swept(pm(), by, barriers, radius));
        }
    }

private:
    WINDUP_INLINE void put_at(flat millimetres, flat picometres) {
        const flat carried = rounded_quotient(picometres, pm_per_mm);
        spot = to_offset(millimetres + carried);
        fraction_x = static_cast<std::int32_t>(picometres.x - carried.x * pm_per_mm);
        fraction_z = static_cast<std::int32_t>(picometres.z - carried.z * pm_per_mm);
    }

    [[nodiscard]] WINDUP_INLINE flat travel_in(std::int64_t us) const {
        return us <= INT32_MAX ? in_um_per_s(moving) * us : long_travel(in_um_per_s(moving), us);
    }

    /// Speed * time, clamped to the width of the world.
    WINDUP_RARE static flat long_travel(flat speed, std::int64_t us) {
        return kept_in_world({saturating_product(speed.x, us), saturating_product(speed.z, us)},
                             2 * pm_per_mm);
    }

    WINDUP_APART static flat swept(flat from, flat by, const barrier_tree* barriers,
                                   distance radius) {
        const flat end = kept_in_world(from + by, pm_per_mm);
        if (barriers == nullptr) {
            return end;
        }
        const sweeper mover{*barriers, radius};
        if (by == flat{} || mover.in_the_way(rounded_quotient(from, pm_per_mm),
                                             rounded_quotient(end, pm_per_mm)) == nullptr) {
            return end;
        }
        // Rounding down keeps the start in the same millimetre.
        const flat start = rounded_quotient(from - flat{pm_per_um / 2, pm_per_um / 2}, pm_per_um);
        return mover.slide(start, rounded_quotient(by, pm_per_um)) * pm_per_um;
    }
};

} // namespace windup::detail
