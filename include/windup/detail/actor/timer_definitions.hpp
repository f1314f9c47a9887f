#pragma once

#include <windup/actor/cast_timer.hpp>
#include <windup/actor/cooldowns.hpp>
#include <windup/detail/actor/cooldown_rules.hpp>

#include <utility>

namespace windup {

WINDUP_API bool cooldowns::ready(const cooldown_spec& spec, instant now) const {
    return detail::ready_at(entries_, spec, spec.charges, rate_) <= now;
}

WINDUP_API std::optional<duration> cooldowns::ready_in(const cooldown_spec& spec,
                                                       instant now) const {
    return detail::time_until(detail::ready_at(entries_, spec, spec.charges, rate_), now);
}

WINDUP_API std::int32_t cooldowns::charges(const cooldown_spec& spec, instant now) const {
    return detail::charges_left(entries_, spec.id, spec.charges, now, rate_);
}

WINDUP_API std::optional<duration> cooldowns::next_charge_in(const cooldown_spec& spec,
                                                             instant now) const {
    return detail::next_charge_in(entries_, spec, now, rate_);
}

WINDUP_API bool cooldowns::try_use(const cooldown_spec& spec, instant now, fixed cast_rate) {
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

WINDUP_API void cooldowns::reduce(const cooldown_spec& spec, duration by, instant now) {
    detail::reduce_charges(entries_, spec, by, now, rate_);
}

WINDUP_API void cooldowns::reset(const cooldown_spec& spec, instant now) {
    detail::reset_timer(entries_, spec.id.value, detail::timer_kind::live, now);
}

WINDUP_API void cooldowns::reset(group_id group, instant now) {
    detail::reset_timer(entries_, group.value, detail::timer_kind::group, now);
}

WINDUP_API void cooldowns::reset_all() {
    entries_.clear();
}

WINDUP_API void cooldowns::set_rate(fixed rate, instant now) {
    const detail::rate old_rate = std::exchange(rate_, detail::to_rate(rate));
    detail::change_rate(entries_, now, old_rate, rate_);
}

WINDUP_API void cooldowns::hash_into(hasher& sum) const {
    detail::hash_stored(sum.add(rate_), entries_);
}

WINDUP_API void cast_timer::start(const cast_spec& spec, instant now, fixed rate) {
    progress_.start(spec, now, detail::or_normal(detail::to_rate(rate)));
}

WINDUP_API void cast_timer::delay(duration by) {
    progress_.delay(by);
}

WINDUP_API void cast_timer::stop() {
    progress_ = {};
}

WINDUP_API bool cast_timer::active() const {
    return progress_.active();
}

WINDUP_API instant cast_timer::started() const {
    return progress_.zero;
}

WINDUP_API instant cast_timer::ends(const cast_spec& spec) const {
    return progress_.ends(spec);
}

WINDUP_API std::optional<cast_beat> cast_timer::poll(const cast_spec& spec, instant now) {
    const cast_beat beat = progress_.peek();
    if (!active() || beat.at > now) {
        return std::nullopt;
    }
    progress_.advance(spec);
    return beat;
}

WINDUP_API void cast_timer::hash_into(hasher& sum) const {
    detail::hash_stored(sum, active() ? progress_ : detail::cast_progress{});
}

} // namespace windup
