#pragma once

#include <windup/detail/actor/cooldown_entry.hpp>
#include <windup/detail/core/memory.hpp>

namespace windup {

namespace detail {
struct timer_access;
}

/// One owner's charges and shared timers, as a plain value that needs no world and no tick.
/// The time that you pass must never go back.
class cooldowns {
public:
    [[nodiscard]] bool ready(const cooldown_spec& spec, instant now) const;

    /// Until the charges and groups allow a use, at the present rate. Nothing while paused.
    [[nodiscard]] std::optional<duration> ready_in(const cooldown_spec& spec, instant now) const;
    [[nodiscard]] std::int32_t charges(const cooldown_spec& spec, instant now) const;

    /// 0 with every charge in hand. Nothing while paused.
    [[nodiscard]] std::optional<duration> next_charge_in(const cooldown_spec& spec,
                                                         instant now) const;

    /// Spends a charge and starts the groups, whose times `cast_rate` divides.
    /// If the skill is not ready, it changes nothing and returns false.
    bool try_use(const cooldown_spec& spec, instant now, fixed cast_rate = 1);

    /// Moves the cooldown on by this much of its base length. What is over goes to the next charge.
    void reduce(const cooldown_spec& spec, duration by, instant now);

    /// Brings back every charge. Groups run on.
    void reset(const cooldown_spec& spec, instant now);
    void reset(group_id group, instant now);
    void reset_all();

    /// 2 is twice as fast, and 0 or less pauses. It counts to four decimals.
    void set_rate(fixed rate, instant now);
    void hash_into(hasher& sum) const;

private:
    friend struct detail::timer_access;
    detail::game_vector<detail::cooldown_entry> entries_;
    detail::rate rate_ = detail::rate::normal;
};

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/actor/timer_definitions.hpp>
#endif
