#pragma once

#include <windup/space/space.hpp>
#include <windup/space/sweep.hpp>

namespace windup::detail {

/// A point that moves at a steady velocity. It counts picometres, which are µm/s × µs, so the
/// result is exact and the same however the time is cut into steps.
struct walker {
    static constexpr std::int64_t pm_per_mm = 1'000'000'000;
    static constexpr std::int64_t pm_per_um = 1'000'000;

    std::int32_t x = 0;
    std::int32_t z = 0;
    std::int32_t fraction_x = 0;
    std::int32_t fraction_z = 0;
    velocity moving{};
    instant since{};

    [[nodiscard]] flat mm() const { return {x, z}; }
    [[nodiscard]] flat pm() const { return mm() * pm_per_mm + flat{fraction_x, fraction_z}; }

    void set_pm(flat at) {
        const flat whole = rounded_quotient(at, pm_per_mm);
        x = static_cast<std::int32_t>(whole.x);
        z = static_cast<std::int32_t>(whole.z);
        fraction_x = static_cast<std::int32_t>(at.x - whole.x * pm_per_mm);
        fraction_z = static_cast<std::int32_t>(at.z - whole.z * pm_per_mm);
    }

    [[nodiscard]] bool is_behind(instant now) const { return moving != velocity{} && since < now; }

    /// In picometres, cut to what could cross the whole world.
    [[nodiscard]] flat travel_until(instant now) const {
        const std::int64_t us = (now - since).us();
        const flat speed{moving.x_um_per_s, moving.z_um_per_s};
        if (us <= INT32_MAX) {
            return speed * us;
        }
        const flat travel{saturating_product(speed.x, us), saturating_product(speed.z, us)};
        return kept_in_world(travel, 2 * pm_per_mm);
    }

    /// Moves by picometres, sliding along the barriers, if there are any.
    void shift(flat by, const barrier_tree* barriers, distance radius) {
        const flat end = kept_in_world(pm() + by, pm_per_mm);
        if (barriers == nullptr) {
            set_pm(end);
            return;
        }
        const sweeper mover{*barriers, radius};
        if (mover.in_the_way(mm(), rounded_quotient(end, pm_per_mm)) == nullptr) {
            set_pm(end);
            return;
        }
        // Cutting towards zero keeps the start in the same millimetre.
        const flat start{pm().x / pm_per_um, pm().z / pm_per_um};
        set_pm(mover.slide(start, rounded_quotient(by, pm_per_um)) * pm_per_um);
    }
};

} // namespace windup::detail
