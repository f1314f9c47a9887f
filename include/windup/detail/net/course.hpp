#pragma once

// Where something is going and which way it faces, and their forms on the wire.

#include <windup/detail/net/wire_values.hpp>

namespace windup::detail {

/// A straight walk. It is sent again only when it stops being true, so walking costs nothing.
struct course {
    static constexpr std::int32_t speed_step = 4'000;
    /// Within this of a datagram's origin along each axis, the low bits of a position are enough.
    static constexpr std::int64_t near_mm = 128'000;

    instant since{};
    position from{};
    /// In whole steps.
    velocity moving{};
    bool forced = false;
    /// The low two bits of the number of steps in which it has jumped.
    std::uint8_t jumps = 0;

    /// On its line, which may leave the world.
    [[nodiscard]] WINDUP_INLINE flat ground_at(instant then) const {
        const std::int64_t us = (then - since).us();
        const flat speed = in_um_per_s(moving);
        return on_ground(from) + (fits_32_bits(us) ? rounded_quotient(speed * us, 1'000'000'000)
                                                   : mul_div(speed, us, 1'000'000'000));
    }

    [[nodiscard]] WINDUP_INLINE position at(instant then) const {
        return moving == velocity{} || then <= since
                   ? from
                   : at_height(kept_in_world(ground_at(then)), from.y);
    }

    /// The same line, from another time.
    void begin_at(instant then) {
        from = at_height(kept_in_world(ground_at(then)), from.y);
        since = then;
    }

    /// Whether it will do for one that starts now. Whoever stands still is placed exactly.
    [[nodiscard]] WINDUP_INLINE bool covers(const course& now) const {
        constexpr distance slack = 20_mm;
        if (moving != now.moving || forced != now.forced || jumps != now.jumps) {
            return false;
        }
        // A line that has run past the world's edge must not seem to end on it.
        constexpr std::int64_t beyond_the_edge = 2;
        return moving == velocity{}
                   ? from == now.from
                   : from.y == now.from.y &&
                         within(kept_in_world(ground_at(now.since), beyond_the_edge) -
                                    on_ground(now.from),
                                slack, {});
    }
};

/// Cut to what a `course` holds.
WINDUP_INLINE velocity in_speed_steps(flat um_per_s) {
    const auto cut = [](std::int64_t speed) {
        constexpr std::int64_t fastest = INT32_MAX - course::speed_step;
        return static_cast<std::int32_t>(
            rounded_quotient(clamped(speed, -fastest, fastest), course::speed_step) *
            course::speed_step);
    };
    return {cut(um_per_s.x), cut(um_per_s.z)};
}

/// The number with those low bits that is nearest to 0.
constexpr std::int64_t signed_bits(std::uint64_t value, unsigned count) {
    return static_cast<std::int64_t>(value << (64 - count)) >> (64 - count);
}

constexpr std::uint64_t low_bits(std::int64_t value, unsigned count) {
    return static_cast<std::uint64_t>(value) & ((std::uint64_t{1} << count) - 1);
}

/// How far a velocity, in steps, would have gone since time 0, in millimetres.
WINDUP_INLINE flat travel_by(flat speed, instant then) {
    const flat mm_per_s = speed * (course::speed_step / 1'000);
    return mm_per_s * (then.us() / 1'000'000) +
           rounded_quotient(mm_per_s * (then.us() % 1'000'000), 1'000'000);
}

/// It goes as the low bits of where its line was at time 0. So the same bytes serve every viewer at
/// any time, and do not say where it began, which may have been out of sight. It is read as of the
/// datagram's time.
///
/// One who stands takes five bytes, and one who walks at up to 8 m/s takes eight.
template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, course& walk) {
    constexpr unsigned near_width = 18;
    constexpr unsigned far_width = 32;
    constexpr unsigned speed_width = 12;
    constexpr std::int64_t fastest = INT32_MAX / course::speed_step;
    flat speed{walk.moving.x_um_per_s / course::speed_step,
               walk.moving.z_um_per_s / course::speed_step};
    const flat line = on_ground(walk.from) - travel_by(speed, walk.since);
    bool is_fast = (magnitude(speed.x) | magnitude(speed.z)) >> (speed_width - 1) != 0;
    bool is_far = frame.is_far;
    bool is_raised = walk.from.y != distance{};
    const std::uint64_t flags = walk.jumps | (speed != flat{} && !is_fast ? 4U : 0U) |
                                (is_fast || is_far || is_raised || walk.forced ? 8U : 0U);
    const std::uint64_t packed = low_bytes<5>(
        archive, low_bits(line.x, near_width) | low_bits(line.z, near_width) << near_width |
                     flags << 2 * near_width);
    if ((packed >> 2 * near_width & 4U) != 0) {
        const std::uint64_t both =
            low_bytes<3>(archive, low_bits(speed.x, speed_width) | low_bits(speed.z, speed_width)
                                                                       << speed_width);
        speed = {signed_bits(both, speed_width), signed_bits(both >> speed_width, speed_width)};
    }
    if ((packed >> 2 * near_width & 8U) != 0) {
        code_flags(archive, is_fast, is_far, is_raised, walk.forced);
    }
    if (is_fast) {
        speed.x = bounded(archive, speed.x, -fastest, fastest);
        speed.z = bounded(archive, speed.z, -fastest, fastest);
    }
    if (is_raised) {
        walk.from.y = distance::from_mm(
            bounded(archive, walk.from.y.mm(), -limits::coordinate_mm, limits::coordinate_mm));
    }
    std::array<std::uint64_t, 2> read{packed, packed >> near_width};
    if (is_far) {
        read[0] = low_bytes<4>(archive, low_bits(line.x, far_width));
        read[1] = low_bytes<4>(archive, low_bits(line.z, far_width));
    }
    if constexpr (Archive::reads) {
        const unsigned width = is_far ? far_width : near_width;
        const flat shift = travel_by(speed, frame.now) - frame.origin;
        const flat apart{signed_bits(read[0] + low_bits(shift.x, width), width),
                         signed_bits(read[1] + low_bits(shift.z, width), width)};
        walk.since = frame.now;
        walk.from = at_height(kept_in_world(frame.origin + apart), walk.from.y);
        walk.moving = in_speed_steps(speed * course::speed_step);
        walk.jumps = static_cast<std::uint8_t>(packed >> 2 * near_width & 3U);
    }
}

/// Which way someone faces, to about a degree, as steps along the sides of a diamond.
struct bearing {
    static constexpr std::int64_t quarter = 62;
    /// The way that it walks, so that a turn is one piece of news.
    static constexpr std::uint8_t ahead = 4 * quarter;

    std::uint8_t steps = quarter;
    /// What a client makes of that. It is not sent.
    direction way{};

    static std::int64_t steps_of(flat way) {
        const auto size = static_cast<std::int64_t>(magnitude(way.x) + magnitude(way.z));
        const std::int64_t along = mul_div(way.z, quarter, most<std::int64_t>(size, 1));
        return way.x < 0 ? 2 * quarter - along : (along + 4 * quarter) % (4 * quarter);
    }

    static bearing of(flat facing, velocity moving) {
        const std::int64_t steps = steps_of(facing);
        const bool is_ahead =
            moving != velocity{} && magnitude(steps - steps_of(in_um_per_s(moving))) <= 1;
        return {is_ahead ? ahead : static_cast<std::uint8_t>(steps)};
    }

    /// Zero for one who faces ahead and stands still.
    [[nodiscard]] flat way_with(velocity moving) const {
        if (steps == ahead) {
            return in_um_per_s(moving);
        }
        const bool is_west = steps > quarter && steps < 3 * quarter;
        const std::int64_t z = is_west           ? 2 * quarter - steps
                               : steps > quarter ? steps - ahead
                                                 : steps;
        const std::int64_t x = quarter - most(z, -z);
        return {is_west ? -x : x, z};
    }

    friend bool operator==(bearing, bearing) = default;
};

template <class Archive>
void code_in(Archive& archive, const wire_frame& /*frame*/, bearing& facing) {
    facing.steps = archive.byte(facing.steps);
    archive.require(facing.steps <= bearing::ahead, "a bearing is out of range");
}

} // namespace windup::detail
