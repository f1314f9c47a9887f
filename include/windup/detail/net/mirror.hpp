#pragma once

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

    /// Oldest first. There is at least one.
    std::vector<sample> samples{};
    /// Of the datagram that each part last came in.
    std::array<std::uint64_t, part_count<Replica>> numbers{};
    std::optional<instant> gone{};
    smoother smoothing{};

    [[nodiscard]] bool is_shown(instant then) const { return !gone || then < *gone; }

    /// The last sample that passes, or else the oldest.
    template <class Test>
    [[nodiscard]] WINDUP_INLINE const sample* last_where(Test passes) const {
        const sample* found = &samples.back();
        while (found != samples.data() && !passes(*found)) {
            --found;
        }
        return found;
    }

    [[nodiscard]] const sample* sample_at(instant then) const {
        return last_where([then](const sample& each) { return each.at <= then; });
    }

    /// The course that it was on, and the one after that, if there is one.
    struct leg {
        const course* walk = nullptr;
        const course* next = nullptr;
    };

    [[nodiscard]] WINDUP_INLINE leg leg_at(instant then) const {
        const sample* found =
            last_where([then](const sample& each) { return each.replica.course.since <= then; });
        const course& walk = found->replica.course;
        return {&walk,
                found == &samples.back() || then < walk.since ? nullptr : &found[1].replica.course};
    }

    /// A course held until the step before the next began. That step is crossed in a straight line,
    /// unless it was a jump.
    [[nodiscard]] WINDUP_INLINE static position position_on(leg on, instant then, duration tick) {
        const course& walk = *on.walk;
        if (on.next == nullptr || then <= on.next->since - tick || on.next->jumps != walk.jumps) {
            return walk.at(then);
        }
        const instant start = most(on.next->since - tick, walk.since);
        return at_height(part_way(on_ground(walk.at(start)), on_ground(on.next->from), then - start,
                                  on.next->since - start),
                         walk.from.y);
    }

    [[nodiscard]] WINDUP_INLINE position position_at(instant then, duration tick) const {
        return position_on(leg_at(then), then, tick);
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
        return found == tracks_.end() ? nullptr : &found->second;
    }

    /// Whom a datagram with that number meant. Null if the slot has had another since.
    [[nodiscard]] actor_id resolve(actor_id named, std::uint64_t number) const {
        if (named != by_slot(named) || !named) {
            return named;
        }
        const auto found = slots_.find(named.slot());
        return found != slots_.end() && found->second.first <= number ? found->second.key
                                                                      : actor_id{};
    }

    /// Notes who is in the update's slot. Returns the track that is to take it, unless it is a
    /// departure or has been overtaken.
    track* admit(const replica_update<Replica>& update, std::uint64_t number, instant at) {
        occupant& its = slots_[update.slot];
        const auto found = tracks_.find(its.key);
        track* present = found == tracks_.end() || found->second.gone ? nullptr : &found->second;
        const bool is_whole = update.parts == all_parts<Replica>;
        if (present != nullptr && update.parts != 0 && (!is_whole || update.key() == its.key)) {
            its.last = most(its.last, number);
            return present;
        }
        if (number < its.last || (update.parts != 0 && !is_whole)) {
            return nullptr;
        }
        its.last = number;
        if (present != nullptr) {
            present->gone = at;
        }
        if (!is_whole) {
            return nullptr;
        }
        its.first = std::exchange(its.key, update.key()) == update.key() ? its.first : number;
        return &(tracks_[its.key] = {});
    }

    /// Each part counts unless a later datagram has had it. Its course began `step` times its age
    /// before `at`.
    static void apply(track& each, replica_update<Replica>& update, std::uint64_t number,
                      instant at, duration step, const view_point& view) {
        Replica& told = update.replica;
        told.course.begin_at(at - step * static_cast<std::int64_t>(update.age));
        if (each.samples.empty()) {
            each.numbers.fill(number);
            if constexpr (has_facing) {
                face(told, {0, 1});
            }
            each.samples.push_back({at, std::move(told)});
            return;
        }
        const Replica& last = each.samples.back().replica;
        if (told.course.since < last.course.since) {
            told.course.begin_at(last.course.since);
        }
        for_each_part<Replica>([&](std::size_t part, auto member) {
            if (update.has(part) && number > each.numbers[part]) {
                each.numbers[part] = number;
            } else {
                told.*member = last.*member;
            }
        });
        if constexpr (has_facing) {
            face(told, last.facing.way);
        }
        const bool has_jumped = told.course.jumps != last.course.jumps;
        const position before = each.position_at(view.at, view.tick);
        each.samples.push_back({most(at, each.samples.back().at), std::move(told)});
        if (has_jumped) {
            each.smoothing = {};
        } else {
            each.smoothing.correct(before, each.position_at(view.at, view.tick), view.at,
                                   view.smoothing);
        }
    }

    /// Forgets what was over before `then`.
    void trim(instant then) {
        for (auto next = tracks_.begin(); next != tracks_.end();) {
            auto& samples = next->second.samples;
            auto first = samples.begin();
            while (samples.end() - first > 1 &&
                   (first[1].at < then || samples.end() - first > most_samples)) {
                ++first;
            }
            samples.erase(samples.begin(), first);
            const std::optional<instant> gone = next->second.gone;
            next = gone && *gone < then ? tracks_.erase(next) : std::next(next);
        }
    }

private:
    static constexpr std::ptrdiff_t most_samples = 256;
    static constexpr bool has_facing = std::is_same_v<Replica, actor_replica>;

    /// Who has a slot, or last had it, and the first and last datagrams that told of them.
    struct occupant {
        actor_id key{};
        std::uint64_t first = 0;
        std::uint64_t last = 0;
    };

    static void face(actor_replica& told, direction otherwise) {
        const flat way = told.facing.way_with(told.course.moving);
        told.facing.way = way == flat{} ? otherwise : direction::between({}, at_height(way, {}));
    }

    std::map<actor_id, track> tracks_;
    std::map<std::uint32_t, occupant> slots_;
};

} // namespace windup::detail
