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
    void start(const cast_spec& spec, instant now, fixed rate = 1);

    /// Makes all that is still to come later by this much, as pushback does. `started` moves too.
    void delay(duration by);
    void stop();
    [[nodiscard]] bool active() const;
    [[nodiscard]] instant started() const;
    [[nodiscard]] instant ends(const cast_spec& spec) const;

    /// Takes the next beat if it is due. Call it until it gives nothing, and no hit is ever lost.
    std::optional<cast_beat> poll(const cast_spec& spec, instant now);
    void hash_into(hasher& sum) const;

private:
    friend struct detail::timer_access;
    detail::cast_progress progress_;
};

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/actor/timer_definitions.hpp>
#endif
