#pragma once

#include <windup/detail/actor/cast_progress.hpp>

namespace windup {

namespace detail {
struct timer_access;
}

/// One cast's progress, as a plain value that needs no world and no tick.
/// Pass the same spec to every call for one cast.
class cast_timer {
public:
    /// `rate` divides the length and the hits' times. A rate of 0 or less counts as 1.
    void start(const cast_spec& spec, instant now, fixed rate = 1) {
        progress_.start(spec, now, detail::or_normal(detail::to_rate(rate)));
    }

    /// Makes all that is still to come later by this much, as pushback does. `started` moves too.
    void delay(duration by) { progress_.delay(by); }

    void stop() { progress_ = {}; }

    [[nodiscard]] bool active() const { return progress_.active(); }
    [[nodiscard]] instant started() const { return progress_.zero; }
    [[nodiscard]] instant ends(const cast_spec& spec) const { return progress_.ends(spec); }

    /// Takes the next beat if it is due. Call it until it gives nothing, and no hit is ever lost.
    std::optional<cast_beat> poll(const cast_spec& spec, instant now) {
        const cast_beat beat = progress_.peek();
        if (!active() || beat.at > now) {
            return std::nullopt;
        }
        progress_.advance(spec);
        return beat;
    }

    void hash_into(hasher& sum) const {
        detail::hash_stored(sum, active() ? progress_ : detail::cast_progress{});
    }

private:
    friend struct detail::timer_access;
    detail::cast_progress progress_;
};

} // namespace windup
