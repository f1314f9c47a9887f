#pragma once

// Carrying a cast over to content in which its hits have moved.

#include <windup/detail/actor/detached_actor.hpp>
#include <windup/detail/sim/content_outline.hpp>

#include <algorithm>
#include <vector>

namespace windup::detail {

constexpr bool are_timed_alike(const hit_time& a, const hit_time& b) {
    return a.at == b.at && a.every == b.every && a.times == b.times;
}

/// For each new hit, the index of the old one that it is, or `no_index`. If there are as many as
/// before, each keeps its index. Otherwise those with the same time are the same, and the rest pair
/// off from the last.
inline std::vector<std::uint32_t> match_hits(const std::vector<hit_time>& old,
                                             const std::vector<hit_time>& next) {
    std::vector<std::uint32_t> was(next.size(), no_index);
    std::vector<std::uint32_t> unmatched;
    for (std::uint32_t i = 0; i < old.size(); ++i) {
        std::size_t same = old.size() == next.size() ? i : 0;
        while (old.size() != next.size() && same < next.size() &&
               (was[same] != no_index || next[same].at != old[i].at)) {
            ++same;
        }
        (same < next.size() ? was[same] : unmatched.emplace_back()) = i;
    }
    for (std::size_t i = was.size(); i-- > 0 && !unmatched.empty();) {
        if (was[i] == no_index) {
            was[i] = unmatched.back();
            unmatched.pop_back();
        }
    }
    return was;
}

/// The hits as they were. Of a format 1 save, only the time of the coming one is known.
inline std::vector<hit_time> old_hits(const content_outline& from, const skill& used,
                                      const cast_progress& timeline) {
    const outlined_skill* old = with_key(std::span{from.skills}, used.id.value);
    if (from.has_hits && old != nullptr) {
        return old->hits;
    }
    std::vector<hit_time> hits = used.cast.hits;
    if (timeline.next_hit < hits.size() && hits[timeline.next_hit].times == 1) {
        hits[timeline.next_hit].at = timeline.next_offset;
    }
    return hits;
}

/// The rank by which an actor outside a world reads a skill's numbers.
inline std::int32_t rank_in(detached_actor& actor, const skill& used) {
    const skill_rank* taught =
        with_key(std::span{actor.list<skill_rank>()}, used.ranked_as->id.value);
    return taught == nullptr ? 1 : most(taught->rank, 1);
}

/// Carries a cast on under new content, so that each of its hits lands as often as it should. One
/// that has moved into the past is overdue, and a new one in the past is passed over.
WINDUP_RARE inline void fit_hits(detached_actor& actor, const content_outline& from,
                                 const skill& used, instant now) {
    cast_progress& timeline = actor.record.cast.timeline;
    std::vector<own_hit_time>& own = actor.list<own_hit_time>();
    if (const cast_times times{used.cast, own}; times.is_own()) {
        timeline.retune(times); // The times that were worked out for it stand.
        return;
    }
    const std::vector<hit_time> old = own.empty()
                                          ? old_hits(from, used, timeline)
                                          : std::vector<hit_time>(own.begin(), own.end() - 1);
    own.clear();
    std::vector<hit_time> next = used.cast.hits;
    if (used.has_own_times) {
        const std::int32_t rank = rank_in(actor, used);
        for (std::size_t i = 0; i < next.size(); ++i) {
            const hit_def& hit = used.hits[i];
            next[i] = {hit.at.at(rank), hit.every.at(rank), hit.times.at(rank)};
            own.push_back({next[i]});
        }
        own.push_back({{used.def->cast.at(rank)}});
    }
    const cast_times timed{used.cast, own};
    if (std::equal(old.begin(), old.end(), next.begin(), next.end(), are_timed_alike)) {
        // The finish may have moved, and no hit follows it.
        timeline.next_offset = timeline.peek().is_hit ? timeline.next_offset : timed.length();
        timeline.retune(timed);
        return;
    }
    const std::vector<std::uint32_t> was = match_hits(old, next);
    const std::vector<landed_hit> passed_over = std::exchange(actor.list<landed_hit>(), {});
    for (std::uint32_t i = 0; i < next.size(); ++i) {
        std::int32_t times = 0;
        if (was[i] != no_index) {
            const landed_hit* owed = with_key(std::span{passed_over}, was[i]);
            times = timeline.times_taken(old[was[i]], was[i]) + (owed == nullptr ? 0 : owed->times);
        } else {
            while (times < next[i].times &&
                   timeline.time_of(timed, next[i].at + next[i].every * times) < now) {
                ++times;
            }
        }
        actor.list<landed_hit>().push_back({i, least(times, limits::repeats)});
    }
    timeline.rewind(timed);
}

} // namespace windup::detail
