#pragma once

#include <windup/detail/actor/cooldown_entry.hpp>
#include <windup/detail/core/algorithms.hpp>

#include <span>
#include <utility>

// The cooldown rules, over any list of entries: a vector in `cooldowns`, or a world's pool.

namespace windup::detail {

/// Lists grow by this many entries.
inline constexpr std::size_t entry_block = 4;

/// The list is not empty.
template <class Entries>
WINDUP_INLINE auto& home_of(Entries&& entries, std::uint32_t id) {
    return *(&*entries.begin() + home_index(id, entries.size()));
}

template <class Entry>
WINDUP_APART Entry* search_timers(std::span<Entry> entries, std::uint32_t id, timer_kind kind) {
    return first_where(entries, [&](const cooldown_entry& entry) { return entry.is(id, kind); });
}

/// Null if there is none.
template <class Entries>
WINDUP_INLINE auto find_timer(Entries&& entries, std::uint32_t id,
                              timer_kind kind = timer_kind::live) -> decltype(&*entries.begin()) {
    if (entries.size() == 0) {
        return nullptr;
    }
    auto& home = home_of(entries, id);
    return home.is(id, kind)
               ? &home
               : search_timers(std::span{&*entries.begin(), entries.size()}, id, kind);
}

/// Takes an unused entry, or one that has run out, or else adds some.
template <class Entries>
cooldown_entry& spare_timer(Entries&& entries, instant now, rate owner_rate) {
    cooldown_entry* spare = nullptr;
    for (cooldown_entry& entry : entries) {
        if (entry.kind == timer_kind::unused) {
            return entry;
        }
        spare = entry.reserved == 0 && entry.settled(now, owner_rate).missing == 0 ? &entry : spare;
    }
    if (spare != nullptr) {
        return *spare;
    }
    entries.resize(entries.size() + entry_block);
    return *(entries.end() - entry_block);
}

/// Adds the timer if it is not there, and changes places with whichever is in its home.
template <class Entries>
WINDUP_APART void bring_home(Entries&& entries, std::uint32_t id, timer_kind kind, instant now,
                             rate owner_rate) {
    cooldown_entry* found = find_timer(entries, id, kind);
    if (found == nullptr) {
        found = &(spare_timer(entries, now, owner_rate) = {.id = id, .kind = kind});
    }
    std::swap(*found, home_of(entries, id));
}

template <class Entries>
WINDUP_INLINE cooldown_entry& timer_for(Entries&& entries, std::uint32_t id, timer_kind kind,
                                        instant now, rate owner_rate) {
    if (entries.size() == 0 || !home_of(entries, id).is(id, kind)) [[unlikely]] {
        bring_home(entries, id, kind, now, owner_rate);
    }
    return home_of(entries, id);
}

/// The entry of a skill's charges, made or fitted to the spec. A charge under way is left as it is.
template <class Entries>
WINDUP_INLINE cooldown_entry& charges_for(Entries&& entries, const cooldown_spec& spec, instant now,
                                          rate owner_rate) {
    cooldown_entry& entry =
        timer_for(entries, spec.id.value, kind_for(spec.haste), now, owner_rate);
    if (entry.kind != kind_for(spec.haste)) {
        entry.retune(spec, now, owner_rate);
    } else if (entry.length != spec.length && spec.length > duration{}) {
        entry.set_length(spec.length, now, owner_rate);
    }
    return entry;
}

template <class Entries>
instant timer_end(const Entries& entries, std::uint32_t id, timer_kind kind) {
    const cooldown_entry* entry = find_timer(entries, id, kind);
    return entry == nullptr ? long_ago : entry->due();
}

/// When a charge is back, for an entry that lacks more than a skill now has.
WINDUP_RARE inline instant first_charge_at(cooldown_entry entry, std::int32_t charges,
                                           rate owner_rate) {
    while (entry.missing + entry.reserved > charges && entry.missing > 1 && entry.due() != never) {
        entry.settle(entry.due(), owner_rate);
    }
    return entry.missing == 0 || entry.reserved >= charges ? never : entry.due();
}

/// When the charges and groups allow a use. That may be in the past, or `never` while unknown.
/// `charges` stands in for the spec's.
template <class Entries>
WINDUP_INLINE instant ready_at(const Entries& entries, const cooldown_spec& spec,
                               std::int32_t charges, rate owner_rate) {
    instant ready = long_ago;
    if (const cooldown_entry* entry = find_timer(entries, spec.id.value);
        entry != nullptr && entry->missing + entry->reserved >= charges) {
        ready = entry->missing == 0         ? never
                : entry->missing <= charges ? entry->due()
                                            : first_charge_at(*entry, charges, owner_rate);
    }
    for (const group_timer& group : spec.groups) {
        ready = most(ready, timer_end(entries, group.id.value, timer_kind::group));
    }
    return ready;
}

template <class Entries>
WINDUP_INLINE std::int32_t charges_left(const Entries& entries, skill_id id, std::int32_t charges,
                                        instant now, rate owner_rate) {
    const cooldown_entry* entry = find_timer(entries, id.value);
    if (entry == nullptr) {
        return charges;
    }
    return most(charges - entry->settled(now, owner_rate).missing - entry->reserved, 0);
}

/// How long until the next spent charge is back: 0 if none is on its way, nothing while paused.
template <class Entries>
std::optional<duration> next_charge_in(const Entries& entries, const cooldown_spec& spec,
                                       instant now, rate owner_rate) {
    const cooldown_entry* entry = find_timer(entries, spec.id.value);
    return time_until(entry == nullptr ? now : entry->settled(now, owner_rate).due(), now);
}

/// The caller has checked that a charge is there.
template <class Entries>
WINDUP_INLINE void spend_charge(Entries&& entries, const cooldown_spec& spec, instant now,
                                rate owner_rate) {
    if (spec.length > duration{}) {
        charges_for(entries, spec, now, owner_rate).spend(now, owner_rate);
    }
}

/// Takes a charge whose cooldown is not to start yet.
template <class Entries>
void reserve_charge(Entries&& entries, const cooldown_spec& spec, instant now, rate owner_rate) {
    cooldown_entry& entry =
        timer_for(entries, spec.id.value, kind_for(spec.haste), now, owner_rate);
    entry.settle(now, owner_rate);
    if (entry.missing == 0) {
        entry.retune(spec, now, owner_rate);
    }
    entry.reserved = static_cast<std::uint8_t>(least(entry.reserved + 1, UINT8_MAX));
}

/// Starts the cooldown of a reserved charge.
template <class Entries>
void release_charge(Entries&& entries, const cooldown_spec& spec, instant now, rate owner_rate) {
    if (cooldown_entry* entry = find_timer(entries, spec.id.value);
        entry != nullptr && entry->reserved != 0) {
        --entry->reserved;
        spend_charge(entries, spec, now, owner_rate);
    }
}

/// Never shortens a running timer.
template <class Entries>
WINDUP_APART void extend_timer(Entries&& entries, std::uint32_t id, timer_kind kind,
                               duration length, instant now, rate owner_rate) {
    if (length <= duration{}) {
        return;
    }
    cooldown_entry& entry = timer_for(entries, id, kind, now, owner_rate);
    if (now + length > entry.due()) {
        entry = {
            .mark = (now + length).us(), .length = length, .id = id, .missing = 1, .kind = kind};
    }
}

template <class Entries>
WINDUP_INLINE void start_group(Entries&& entries, group_timer group, instant now, rate owner_rate,
                               rate cast_rate) {
    extend_timer(entries, group.id.value, timer_kind::group,
                 time_for(work_of(group.length), cast_rate), now, owner_rate);
}

template <class Entries>
void reduce_charges(Entries&& entries, const cooldown_spec& spec, duration by, instant now,
                    rate owner_rate) {
    if (cooldown_entry* entry = find_timer(entries, spec.id.value)) {
        entry->reduce(by, now, owner_rate);
    }
}

template <class Entries>
void reset_timer(Entries&& entries, std::uint32_t id, timer_kind kind, instant now) {
    if (cooldown_entry* entry = find_timer(entries, id, kind)) {
        entry->restore(now);
    }
}

template <class Entries>
void change_rate(Entries&& entries, instant now, rate old_rate, rate new_rate) {
    for (cooldown_entry& entry : entries) {
        entry.change_rate(now, old_rate, new_rate);
    }
}

} // namespace windup::detail
