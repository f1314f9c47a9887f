#pragma once

#include <windup/detail/net/command_datagram.hpp>
#include <windup/detail/net/replicas.hpp>
#include <windup/detail/net/smoother.hpp>

#include <map>

namespace windup::detail {

/// What a client has been told of one actor or lasting effect, over the last few seconds.
template <class Replica>
struct replica_track {
    struct sample {
        instant at{};
        Replica replica{};
    };

    /// Oldest first. Empty for one that was gone before it was ever known.
    std::vector<sample> samples{};
    /// Of the datagram that last changed it.
    std::uint64_t number = 0;
    std::optional<instant> gone{};
    smoother smoothing{};

    [[nodiscard]] bool is_shown(instant then) const {
        return !samples.empty() && (!gone || then < *gone);
    }

    /// The last sample that passes, or else the oldest.
    template <class Test>
    [[nodiscard]] const sample* last_where(Test passes) const {
        const auto found = std::find_if(samples.rbegin(), samples.rend(), passes);
        return found == samples.rend() ? samples.data() : &*found;
    }

    [[nodiscard]] const sample* sample_at(instant then) const {
        return last_where([then](const sample& each) { return each.at <= then; });
    }

    [[nodiscard]] const sample* sample_of_course(instant then) const {
        return last_where([then](const sample& each) { return each.replica.course.since <= then; });
    }

    /// A course held until the step before the next began. That step is crossed in a straight line.
    [[nodiscard]] position position_at(instant then, duration tick) const {
        const sample* current = sample_of_course(then);
        const course& walk = current->replica.course;
        const sample* const end = samples.data() + samples.size();
        const sample* next = std::find_if(current, end, [&](const sample& each) {
            return each.replica.course.since > walk.since;
        });
        if (next == end || then <= next->replica.course.since - tick) {
            return walk.at(then);
        }
        const course& later = next->replica.course;
        const instant start = later.since - tick;
        return at_height(part_way(on_ground(walk.at(start)), on_ground(later.from),
                                  least(then - start, tick), tick),
                         walk.from.y);
    }
};

/// How a client is looking at the past.
struct view_point {
    instant at{};
    duration tick = 50_ms;
    duration smoothing{};
};

/// A client's copy of one layer of the scene.
template <class Replica>
class mirror {
public:
    using track = replica_track<Replica>;

    [[nodiscard]] const std::map<actor_id, track>& tracks() const { return tracks_; }

    /// Null if there is none.
    [[nodiscard]] const track* find(actor_id key) const {
        const auto found = tracks_.find(key);
        return found == tracks_.end() || found->second.samples.empty() ? nullptr : &found->second;
    }

    /// One that a later datagram has overtaken changes nothing, since that held all of its news.
    void apply(replica_update<Replica>& update, std::uint64_t number, instant at,
               const view_point& view) {
        track& each = tracks_[update.key];
        const bool is_present = !each.samples.empty() && !each.gone;
        if (number <= each.number) {
            return;
        }
        each.number = number;
        if (update.parts == 0 || (!is_present && update.parts != update.whole)) {
            each.gone = each.gone.value_or(at);
        } else if (!is_present) {
            each = {{{at, std::move(update.replica)}}, number};
        } else {
            for_each_part<Replica>([&](std::size_t part, auto member) {
                if (!update.has(part)) {
                    update.replica.*member = each.samples.back().replica.*member;
                }
            });
            const position before = each.position_at(view.at, view.tick);
            each.samples.push_back({at, std::move(update.replica)});
            each.smoothing.correct(before, each.position_at(view.at, view.tick), view.at,
                                   view.smoothing);
        }
    }

    /// Forgets what was over before `then`. One that has gone is remembered while an older datagram
    /// could bring it back.
    void trim(instant then, const receipt& heard) {
        for (auto next = tracks_.begin(); next != tracks_.end();) {
            track& each = next->second;
            while (each.samples.size() > most_samples ||
                   (each.samples.size() > 1 && each.samples[1].at < then)) {
                each.samples.erase(each.samples.begin());
            }
            next = each.gone && *each.gone < then && heard.is_too_old(each.number)
                       ? tracks_.erase(next)
                       : std::next(next);
        }
    }

private:
    static constexpr std::size_t most_samples = 256;

    std::map<actor_id, track> tracks_;
};

} // namespace windup::detail
