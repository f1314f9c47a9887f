#pragma once

#include <windup/space/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace demo {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float degree = pi / 180;

/// In metres: x is east, y is up and z is north.
struct vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend vec3 operator+(vec3 a, vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend vec3 operator-(vec3 a, vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend vec3 operator*(vec3 a, float n) { return {a.x * n, a.y * n, a.z * n}; }
    friend float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend vec3 cross(vec3 a, vec3 b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    friend float length(vec3 a) { return std::sqrt(dot(a, a)); }
};

inline vec3 to_vec(windup::position at) {
    return {static_cast<float>(at.x.metres()), static_cast<float>(at.y.metres()),
            static_cast<float>(at.z.metres())};
}

/// A place and three axes. Each step gives a joint further along.
struct frame {
    vec3 origin{};
    vec3 right{1, 0, 0};
    vec3 up{0, 1, 0};
    vec3 ahead{0, 0, 1};

    [[nodiscard]] vec3 at(vec3 local) const {
        return origin + right * local.x + up * local.y + ahead * local.z;
    }
    [[nodiscard]] frame moved(vec3 local) const { return {at(local), right, up, ahead}; }
    [[nodiscard]] frame scaled(float by) const { return {origin, right * by, up * by, ahead * by}; }

    /// To the right, forwards, and to the left side up.
    [[nodiscard]] frame turned(float angle) const {
        return {origin, mix(right, ahead, -angle), up, mix(ahead, right, angle)};
    }
    [[nodiscard]] frame bowed(float angle) const {
        return {origin, right, mix(up, ahead, angle), mix(ahead, up, -angle)};
    }
    [[nodiscard]] frame rolled(float angle) const {
        return {origin, mix(right, up, -angle), mix(up, right, angle), ahead};
    }

private:
    static vec3 mix(vec3 from, vec3 towards, float angle) {
        return from * std::cos(angle) + towards * std::sin(angle);
    }
};

/// Follows a point from behind and above.
struct camera {
    static constexpr float focal_length = 0.95F;

    vec3 focus{};
    float yaw = 0;
    float tilt = 30 * degree;
    float distance = 9.5F;
    /// Of the window, in pixels.
    float width = 1;
    float height = 1;

    void drag(float right_px, float down_px) {
        yaw += right_px * 0.3F * degree;
        tilt = std::clamp(tilt + down_px * 0.3F * degree, 5 * degree, 80 * degree);
    }

    void zoom(float notches) {
        distance = std::clamp(distance * std::pow(0.9F, notches), 3.0F, 28.0F);
    }
    void reset() { *this = {.focus = focus, .width = width, .height = height}; }

    [[nodiscard]] frame eye() const {
        return frame{focus}.turned(yaw).bowed(tilt).moved({0, 0, -distance});
    }

    /// From a point as the eye has it. z stays the depth.
    [[nodiscard]] vec3 on_screen(vec3 seen) const {
        const float scale = focal_length * height / seen.z;
        return {width / 2 + seen.x * scale, height / 2 - seen.y * scale, seen.z};
    }

    /// Nothing above the horizon.
    [[nodiscard]] std::optional<windup::position> ground_under(float x_px, float y_px) const {
        const frame from = eye();
        const vec3 ray =
            from.at({x_px - width / 2, height / 2 - y_px, focal_length * height}) - from.origin;
        const vec3 spot = from.origin - ray * (from.origin.y / ray.y);
        return ray.y < 0 ? windup::position::from_metres(spot.x, 0, spot.z) : std::nullopt;
    }

    /// A stick, with up as away from the eye.
    [[nodiscard]] windup::direction heading_for(float right, float ahead) const {
        const vec3 way = frame{}.turned(yaw).at({right, 0, ahead});
        return windup::direction::from_doubles(way.x, way.z).value_or(windup::direction{});
    }
};

} // namespace demo
