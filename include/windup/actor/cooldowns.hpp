#pragma once

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/core/memory.hpp>

#include <utility>

namespace windup {

namespace detail {
struct timer_access;
}

/// One owner's charges and shared timers, as a plain value that needs no world and no tick.
/// The time that you pass must never go back.
class cooldowns {
public:
    [[nodiscard]] bool ready(const cooldown_spec& spec, instant now) const {
        return detail::ready_at(entries_, spec, spec.charges, rate_) <= now;
    }

    /// Until the charges and groups allow a use, at the present rate. Nothing while paused.
    [[nodiscard]] std::optional<duration> ready_in(const cooldown_spec& spec, instant now) const {
        return detail::time_until(detail::ready_at(entries_, spec, spec.charges, rate_), now);
    }

    [[nodiscard]] std::int32_t charges(const cooldown_spec& spec, instant now) const {
        return detail::charges_left(entries_, spec.id, spec.charges, now, rate_);
    }

    /// 0 with every charge in hand. Nothing while paused.
    [[nodiscard]] std::optional<duration> next_charge_in(const cooldown_spec& spec,
                                                         instant now) const {
        return detail::next_charge_in(entries_, spec, now, rate_);
    }

    /// Spends a charge and starts the groups, whose times `cast_rate` divides.
    /// If the skill is not ready, it changes nothing and returns false.
    bool try_use(const cooldown_spec& spec, instant now, fixed cast_rate = 1) {
        if (!ready(spec, now) ||
            charges(spec, now) <= detail::most(spec.charges - limits::charges, 0)) {
            return false;
        }
        detail::spend_charge(entries_, spec, now, rate_);
        for (const group_timer& group : spec.groups) {
            detail::start_group(entries_, group, now, rate_,
                                detail::or_normal(detail::to_rate(cast_rate)));
        }
        return true;
    }

    /// Moves the cooldown on by this much of its base length. What is over goes to the next charge.
    void reduce(const cooldown_spec& spec, duration by, instant now) {
        detail::reduce_charges(entries_, spec, by, now, rate_);
    }

    /// Brings back every charge. Groups run on.
    void reset(const cooldown_spec& spec, instant now) {
        detail::reset_timer(entries_, spec.id.value, detail::timer_kind::live, now);
    }
    void reset(group_id group, instant now) {
        detail::reset_timer(entries_, group.value, detail::timer_kind::group, now);
    }
    void reset_all() { entries_.clear(); }

    /// 2 is twice as fast, and 0 or less pauses. It counts to four decimals.
    void set_rate(fixed rate, instant now) {
        const detail::rate old_rate = std::exchange(rate_, detail::to_rate(rate));
        detail::change_rate(entries_, now, old_rate, rate_);
    }

    void hash_into(hasher& sum) const { detail::hash_stored(sum.add(rate_), entries_); }

private:
    friend struct detail::timer_access;
    detail::game_vector<detail::cooldown_entry> entries_;
    detail::rate rate_ = detail::rate::normal;
};

} // namespace windup
