#pragma once

#include <windup/actor/stored_fields.hpp>
#include <windup/core/algorithms.hpp>
#include <windup/core/hash.hpp>

#include <algorithm>
#include <vector>

namespace windup {

/// One enemy on an NPC's threat (aggro) list.
struct threat_entry {
    actor_id who{};
    std::int64_t threat = 0;
    /// Whether they have harmed the NPC, and were not just seen.
    bool provoked = false;

    void hash_into(hasher& sum) const;
};

/// Whom an NPC hates, in the order that they first gave cause, and whom it is after.
struct threat_list {
    std::vector<threat_entry> entries{};
    actor_id target{};

    /// Null if they are not on it.
    threat_entry* find(actor_id who) {
        return detail::first_where(entries,
                                   [who](const threat_entry& each) { return each.who == who; });
    }

    /// Threat never falls below 0.
    void add(actor_id who, std::int64_t amount, bool provoked) {
        threat_entry* known = find(who);
        threat_entry& entry = known != nullptr ? *known : entries.emplace_back(threat_entry{who});
        entry.threat = detail::most<std::int64_t>(detail::saturating_sum(entry.threat, amount), 0);
        entry.provoked = entry.provoked || provoked;
    }

    /// Matches the highest threat, and takes over as the target.
    void taunt(actor_id who) {
        add(who, 0, true);
        threat_entry& taunter = *find(who);
        for (const threat_entry& each : entries) {
            taunter.threat = detail::most(taunter.threat, each.threat);
        }
        target = who;
    }

    /// Drops those who pass `test(threat_entry)`.
    template <class Test>
    WINDUP_INLINE void drop(Test test) {
        auto kept = entries.begin();
        bool has_target = false;
        for (const threat_entry& each : entries) {
            if (!test(each)) {
                has_target = has_target || each.who == target;
                if (&*kept != &each) {
                    *kept = each;
                }
                ++kept;
            }
        }
        entries.erase(kept, entries.end());
        target = has_target ? target : actor_id{};
    }

    /// Turns on the most hated of those who have more than 110% of the target's threat, or more
    /// than 130% if they are not `in_melee(who)`. With no target, it takes the most hated.
    /// Only those who are `eligible(who)` count. It is for the library's own use.
    template <class InMelee, class Eligible>
    void choose(InMelee in_melee, Eligible eligible) {
        const threat_entry* current = target && eligible(target) ? find(target) : nullptr;
        const threat_entry* best = current;
        const auto has_over = [&](const threat_entry& rival, std::int64_t tenths) {
            return detail::saturating_product(rival.threat, 10) >
                   detail::saturating_product(current->threat, tenths);
        };
        for (const threat_entry& each : entries) {
            if ((best == nullptr || each.threat > best->threat) && eligible(each.who) &&
                (current == nullptr || has_over(each, 13) ||
                 (has_over(each, 11) && in_melee(each.who)))) {
                best = &each;
            }
        }
        target = best == nullptr ? actor_id{} : best->who;
    }

    void hash_into(hasher& sum) const;
};

namespace detail {

constexpr void stored_fields(type_tag<threat_entry> /*type*/, auto visit) {
    visit(stored{1}, &threat_entry::who);
    visit(stored{2}, &threat_entry::threat);
    visit(stored{3}, &threat_entry::provoked);
}

constexpr void stored_fields(type_tag<threat_list> /*type*/, auto visit) {
    visit(stored{1}, &threat_list::entries);
    visit(stored{2}, &threat_list::target);
}

} // namespace detail

inline void threat_entry::hash_into(hasher& sum) const {
    detail::hash_stored(sum, *this);
}

inline void threat_list::hash_into(hasher& sum) const {
    detail::hash_stored(sum, *this);
}

} // namespace windup
