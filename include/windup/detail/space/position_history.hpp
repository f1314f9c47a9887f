#pragma once

#include <windup/detail/space/cell_grid.hpp>

#include <algorithm>
#include <vector>

namespace windup::detail {

/// A point between two others. `done` is from 0 to `whole`, which is above 0.
constexpr flat part_way(flat from, flat to, duration done, duration whole) {
    return from + mul_div(to - from, done.us(), whole.us());
}

struct footprint {
    /// Null in a free slot.
    actor_id id{};
    offset at{};

    void hash_into(hasher& sum) const { sum.add(id, at.x, at.z); }
};

/// Where everyone stood at one instant, by slot.
struct history_frame {
    instant at{};
    game_vector<footprint> prints{};
    /// A grid of everyone's path since the frame before. It is derived, and built on first search.
    cell_grid index{};
    bool is_indexed = false;

    void hash_into(hasher& sum) const { sum.add(at).add_each(prints); }
};

/// Everyone's position at a past instant. It is valid until the history changes.
struct past_ground {
    /// Both are null if the instant is not past.
    const history_frame* before = nullptr;
    const history_frame* after = nullptr;
    instant at{};

    explicit operator bool() const { return after != nullptr; }

    /// Nothing for someone who was not there yet.
    [[nodiscard]] std::optional<flat> spot_of(actor_id id) const {
        const auto in = [id](const history_frame* frame) -> std::optional<flat> {
            if (frame == nullptr || id.slot() >= frame->prints.size() ||
                frame->prints[id.slot()].id != id) {
                return std::nullopt;
            }
            const offset spot = frame->prints[id.slot()].at;
            return flat{spot.x.mm(), spot.z.mm()};
        };
        const std::optional<flat> from = in(before);
        const std::optional<flat> to = in(after);
        return from && to && from != to
                   ? part_way(*from, *to, at - before->at, after->at - before->at)
                   : to;
    }
};

/// Everyone's latest positions, for lag compensation.
struct position_history {
    /// How many frames it keeps. At 0 it costs nothing.
    std::uint32_t depth = 0;
    /// Oldest first.
    game_vector<history_frame> frames{};
    /// How far apart they are, and when the next is due.
    duration every = duration::from_us(50'000);
    instant due{};

    void keep(std::size_t count, duration apart, instant now);

    /// The frame for the caller to fill. The depth is above 0.
    history_frame& frame_for(instant now);

    /// For when an actor's radius may have changed.
    void drop_indices();

    /// An instant before the oldest frame gives that frame.
    [[nodiscard]] past_ground as_of(instant then) const;

    void hash_into(hasher& sum) const { sum.add(depth, every, due).add_each(frames); }
};

} // namespace windup::detail
