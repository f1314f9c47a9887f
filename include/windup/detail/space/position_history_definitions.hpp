#pragma once

#include <windup/detail/space/position_history.hpp>

namespace windup::detail {

WINDUP_API void position_history::keep(std::size_t count, duration apart, instant now) {
    depth = static_cast<std::uint32_t>(least(count, limits::history));
    every = clamped(apart, duration::from_us(1'000), duration::from_us(1'000'000));
    due = depth == 0 ? instant{} : now + every;
    frames.erase(frames.begin(), frames.end() - static_cast<std::ptrdiff_t>(
                                                    least<std::size_t>(depth, frames.size())));
}

WINDUP_API history_frame& position_history::frame_for(instant now) {
    if (frames.empty() || frames.back().at != now) {
        if (frames.size() < depth) {
            frames.emplace_back();
        } else {
            std::rotate(frames.begin(), frames.begin() + 1, frames.end());
        }
        frames.back().at = now;
    }
    frames.back().is_indexed = false;
    return frames.back();
}

WINDUP_API void position_history::drop_indices() {
    for (history_frame& frame : frames) {
        frame.is_indexed = false;
    }
}

WINDUP_API past_ground position_history::as_of(instant then) const {
    const auto after = std::partition_point(
        frames.begin(), frames.end(), [then](const history_frame& each) { return each.at < then; });
    if (after == frames.end()) {
        return {};
    }
    return {after == frames.begin() ? nullptr : &after[-1], &*after, then};
}

} // namespace windup::detail
