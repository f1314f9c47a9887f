#pragma once

#include <windup/detail/space/barrier_tree.hpp>

namespace windup::detail {

/// Moves a circle among barriers. Points are in micrometres, so a slide loses next to nothing,
/// and each leg is tested exactly between its ends in millimetres, so it cannot tunnel.
class sweeper {
public:
    static constexpr std::int64_t um_per_mm = 1'000;
    static constexpr std::int64_t whole = std::int64_t{1} << 40U;

    struct leg {
        flat end{};
        /// How much of the way was covered, out of `whole`.
        std::int64_t share = whole;
        const barrier* met = nullptr;
    };

    /// With `flies`, shores are ignored.
    sweeper(const barrier_tree& barriers, distance radius, bool flies = false)
        : barriers_{barriers}, radius_{radius.mm()}, flies_{flies} {}

    /// Between two points in millimetres.
    [[nodiscard]] const barrier* in_the_way(flat from, flat to) const {
        return barriers_.find(box::around(from, to, radius_ + 1), [&](const barrier& shape) {
            return !(flies_ && shape.shore) && stops(shape, from, to, radius_);
        });
    }

    /// Goes straight until something is in the way.
    [[nodiscard]] leg advance(flat from, flat by) const {
        const flat start = in_mm(from);
        flat stopped = in_world(from + by);
        leg clear{from, 0, in_the_way(start, in_mm(stopped))};
        if (clear.met == nullptr) {
            return {stopped};
        }
        for (std::int64_t stride = whole / 2; !close(clear.end, stopped); stride /= 2) {
            const flat tried = in_world(from + share_of(by, clear.share + stride));
            if (const barrier* met = in_the_way(start, in_mm(tried))) {
                stopped = tried;
                clear.met = met;
            } else {
                clear = {tried, clear.share + stride, clear.met};
            }
        }
        return clear;
    }

    /// How far it gets between two points in millimetres. Nothing if it gets all the way.
    [[nodiscard]] std::optional<distance> clear_length(flat from, flat to) const {
        const leg done = advance(from * um_per_mm, (to - from) * um_per_mm);
        if (done.met == nullptr) {
            return std::nullopt;
        }
        return distance::from_mm(square_root(squared(in_mm(done.end) - from)));
    }

    /// Where a move ends, keeping the part of it that runs along whatever it meets.
    [[nodiscard]] flat slide(flat at, flat by) const {
        const barrier* touching = nullptr;
        int stalls = 0;
        for (int legs = 0; legs < most_legs && stalls < 3 && by != flat{}; ++legs) {
            const leg done = touching == nullptr ? advance(at, by) : glide(at, by, *touching);
            const flat used = share_of(by, done.share);
            if (done.met != nullptr && touching != nullptr && close(at, done.end, 4 * lift)) {
                ++stalls; // Wedged in a corner, or pressing straight into a face.
            } else {
                stalls = close(at, done.end, 4 * lift) ? stalls : 0;
                at = done.end;
                by = by - used;
            }
            touching = done.met;
        }
        return at;
    }

private:
    static constexpr int most_legs = 4'096;
    static constexpr std::int64_t unit = std::int64_t{1} << 30U;
    /// More than rounding to the millimetre can bring a point nearer to a slanted face.
    static constexpr std::int64_t lift = 1'500;

    static flat in_mm(flat um) { return rounded_quotient(um, um_per_mm); }
    static flat in_world(flat um) { return kept_in_world(um, um_per_mm); }
    static flat share_of(flat by, std::int64_t share) { return mul_div(by, share, whole); }
    static std::int64_t part_along(flat a, flat axis) {
        return mul_div(a.x, axis.x, unit) + mul_div(a.z, axis.z, unit);
    }
    static bool close(flat a, flat b, std::int64_t um = um_per_mm / 4) {
        return most(magnitude(a.x - b.x), magnitude(a.z - b.z)) <= magnitude(um);
    }

    /// Follows a barrier while its face keeps one direction: to the end of a straight part, or a
    /// short way round a curve.
    [[nodiscard]] leg glide(flat at, flat by, const barrier& shape) const {
        const flat away = outward(shape, in_mm(at));
        const flat normal = with_length(away, unit);
        const flat tangent = left_of(normal);
        const std::int64_t sideways = part_along(by, tangent);
        if (sideways == 0) {
            return {at, 0, &shape};
        }
        const flat onward = sideways > 0 ? tangent : tangent * -1;
        std::int64_t room = most<std::int64_t>((shape.radius + radius_) / 16, 20) * um_per_mm;
        if (beside(shape, in_mm(at))) {
            room += most(part_along(shape.from * um_per_mm - at, onward),
                         part_along(shape.to * um_per_mm - at, onward));
        }
        const auto wanted = static_cast<std::int64_t>(magnitude(sideways));
        const std::int64_t length = least(wanted, room);
        const flat margin = away.x == 0 || away.z == 0 ? flat{} : mul_div(normal, lift, unit);
        const flat start = advance(at, margin).end;
        leg done = advance(start, mul_div(onward, length, unit) + margin);
        done.share = mul_div(done.share, length, wanted);
        return done;
    }

    const barrier_tree& barriers_;
    std::int64_t radius_;
    bool flies_;
};

} // namespace windup::detail
