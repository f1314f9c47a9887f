#pragma once

#include <windup/detail/space/ground.hpp>
#include <windup/detail/space/position_history.hpp>

namespace windup::detail {

/// Hides a correction by drawing what is left of it for a moment. A long jump is shown as one.
class smoother {
public:
    static constexpr distance longest = 4_m;

    /// Something that was at `from` has turned out to be at `to`.
    void correct(position from, position to, instant now, duration length) {
        if (on_ground(from) != on_ground(to)) {
            const flat error = on_ground(shown(from, now)) - on_ground(to);
            error_ = within(error, longest, {}) ? error : flat{};
            since_ = now;
            length_ = length;
        }
    }

    [[nodiscard]] position shown(position exact, instant now) const {
        if (now < since_ || now - since_ >= length_) {
            return exact;
        }
        return at_height(
            kept_in_world(on_ground(exact) + part_way(error_, {}, now - since_, length_)), exact.y);
    }

private:
    flat error_;
    instant since_;
    duration length_;
};

} // namespace windup::detail
