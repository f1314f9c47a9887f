#pragma once

// Where something is going and which way it faces, and their forms on the wire.

#include <windup/detail/net/wire_values.hpp>

namespace windup::detail {

/// A straight walk. It is sent again only when it stops being true, so walking costs nothing.
struct course {
    static constexpr std::int32_t speed_step = 1'000;
    /// Within this of a datagram's origin along each axis, the low bits of a position are enough.
    static constexpr std::int64_t near_mm = 128'000;

    instant since{};
    position from{};
    /// In whole millimetres a second.
    velocity moving{};
    bool forced = false;
    /// The low two bits of how often it has jumped.
    std::uint8_t jumps = 0;

    /// On its line, which may leave the world.
    [[nodiscard]] WINDUP_INLINE flat ground_at(instant then) const {
        const std::int64_t us = (then - since).us();
        const flat speed = in_um_per_s(moving);
        return on_ground(from) + (fits_32_bits(us) ? rounded_quotient(speed * us, 1'000'000'000)
                                                   : mul_div(speed, us, 1'000'000'000));
    }

    [[nodiscard]] WINDUP_INLINE position at(instant then) const {
        return then <= since ? from : at_height(kept_in_world(ground_at(then)), from.y);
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
        return moving == velocity{}
                   ? from == now.from
                   : from.y == now.from.y &&
                         within(kept_in_world(ground_at(now.since), 2) - on_ground(now.from), slack,
                                {});
    }

    friend bool operator==(const course&, const course&) = default;
};

/// Cut to what a `course` holds.
WINDUP_INLINE velocity in_speed_steps(flat um_per_s) {
    const auto cut = [](std::int64_t speed) {
        return static_cast<std::int32_t>(clamped<std::int64_t>(speed, -INT32_MAX, INT32_MAX)) /
               course::speed_step * course::speed_step;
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

/// How far that velocity would have gone since time 0, in millimetres.
inline flat travel_by(flat mm_per_s, instant then) {
    return mm_per_s * (then.us() / 1'000'000) +
           rounded_quotient(mm_per_s * (then.us() % 1'000'000), 1'000'000);
}

/// Four bytes, and more only past 16 m/s.
template <class Archive>
void code_speed(Archive& archive, flat& mm_per_s, bool& forced) {
    constexpr unsigned width = 15;
    constexpr std::int64_t fastest = INT32_MAX / course::speed_step;
    const bool is_fast = (magnitude(mm_per_s.x) | magnitude(mm_per_s.z)) >> (width - 1) != 0;
    const std::uint64_t packed = low_bytes<4>(
        archive, low_bits(mm_per_s.x, width) | low_bits(mm_per_s.z, width) << width |
                     (forced ? 1U : 0U) << 2 * width | (is_fast ? 2U : 0U) << 2 * width);
    forced = (packed >> 2 * width & 1U) != 0;
    if ((packed >> 2 * width & 2U) == 0) {
        mm_per_s = {signed_bits(packed, width), signed_bits(packed >> width, width)};
    } else {
        mm_per_s.x = bounded(archive, mm_per_s.x, -fastest, fastest);
        mm_per_s.z = bounded(archive, mm_per_s.z, -fastest, fastest);
    }
}

/// It goes as the low bits of where its line was at time 0. So the same bytes serve every viewer at
/// any time, and do not say where it began, which may have been out of sight. It is read as of the
/// datagram's time.
template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, course& walk) {
    constexpr unsigned near_width = 18;
    constexpr unsigned far_width = 32;
    constexpr unsigned flags_at = 2 * near_width;
    flat speed{walk.moving.x_um_per_s / course::speed_step,
               walk.moving.z_um_per_s / course::speed_step};
    flat line = on_ground(walk.from) - travel_by(speed, walk.since);
    const std::uint64_t flags = walk.jumps | (speed != flat{} || walk.forced ? 4U : 0U) |
                                (frame.is_far || walk.from.y != distance{} ? 8U : 0U);
    const std::uint64_t packed =
        low_bytes<5>(archive, low_bits(line.x, near_width) |
                                  low_bits(line.z, near_width) << near_width | flags << flags_at);
    if ((packed >> flags_at & 4U) != 0) {
        code_speed(archive, speed, walk.forced);
    }
    std::int64_t height = 0;
    if ((packed >> flags_at & 8U) != 0) {
        constexpr std::int64_t edge = 2LL * limits::coordinate_mm;
        height = bounded(archive, 2 * walk.from.y.mm() + (frame.is_far ? 1 : 0), -edge, edge + 1);
    }
    const bool is_far = height % 2 != 0;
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
        walk.from = at_height(kept_in_world(frame.origin + apart), distance::from_mm(height >> 1));
        walk.moving = in_speed_steps(speed * course::speed_step);
        walk.jumps = static_cast<std::uint8_t>(packed >> flags_at & 3U);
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
