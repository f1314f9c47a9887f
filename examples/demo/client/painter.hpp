#pragma once

// Flat-shaded shapes in perspective, painted from the back to the front.

#include "camera.hpp"

#include <windup/content/look_def.hpp>

#include <SDL.h>

#include <span>
#include <vector>

namespace demo {

using windup::colour;

constexpr colour rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex), alpha};
}

inline colour faded(colour shade, float share) {
    shade.alpha =
        static_cast<std::uint8_t>(static_cast<float>(shade.alpha) * std::clamp(share, 0.0F, 1.0F));
    return shade;
}

/// It keeps the first one's alpha.
inline colour mixed(colour a, colour b, float share) {
    const auto part = [share](float from, float to) {
        return static_cast<std::uint8_t>(std::lerp(from, to, std::clamp(share, 0.0F, 1.0F)));
    };
    return {part(a.red, b.red), part(a.green, b.green), part(a.blue, b.blue), a.alpha};
}

class painter {
public:
    static constexpr colour haze = rgb(0xbfe0ee);

    void begin(const camera& looking) {
        camera_ = looking;
        eye_ = looking.eye();
        corners_.clear();
        faces_.clear();
    }

    [[nodiscard]] const frame& eye() const { return eye_; }

    [[nodiscard]] vec3 seen(vec3 point) const {
        const vec3 way = point - eye_.origin;
        return {dot(way, eye_.right), dot(way, eye_.up), dot(way, eye_.ahead)};
    }

    /// Whether any of a ball there could be on the screen.
    [[nodiscard]] bool may_show(vec3 centre, float radius) const {
        const auto planes = sides();
        return std::all_of(planes.begin(), planes.end(), [&](vec3 side) {
            return dot(seen(centre), side) > -radius * length(side);
        });
    }

    /// Convex, and on the ground. Each covers those before it.
    void decal(std::span<const vec3> outline, colour shade) { add(outline, shade, ground_depth); }

    void disc(vec3 centre, float radius, colour shade, int sides = 16) {
        decal(ring({centre}, radius, sides), shade);
    }

    void stripe(vec3 from, vec3 to, float width, colour shade) {
        const vec3 aside =
            cross(to - from, {0, 1, 0}) * (width / 2 / std::max(length(to - from), 1e-3F));
        decal(std::array{from - aside, to - aside, to + aside, from + aside}, shade);
    }

    /// Along the frame's up, from one radius to another. Four sides make a box.
    void column(const frame& base, float height, float bottom, float top, colour shade,
                int sides = 4) {
        const std::vector<vec3> low = ring(base, bottom, sides);
        const std::vector<vec3> high = ring(base.moved({0, height, 0}), top, sides);
        const vec3 inside = base.at({0, height / 2, 0});
        for (std::size_t i = 0, next = 1; i < low.size(); ++i, next = (i + 1) % low.size()) {
            solid(std::array{low[i], low[next], high[next], high[i]}, inside, shade);
        }
        solid(low, inside, shade);
        solid(high, inside, shade);
    }

    void box(const frame& joint, vec3 centre, vec3 size, colour shade) {
        const frame stretched{joint.at(centre - vec3{0, size.y / 2, 0}), joint.right * size.x,
                              joint.up, joint.ahead * size.z};
        column(stretched, size.y, std::sqrt(0.5F), std::sqrt(0.5F), shade);
    }

    /// A soft ball of light.
    void glow(vec3 centre, float radius, colour shade) {
        for (const float share : {1.0F, 0.75F, 0.5F, 0.28F}) {
            add(ring({centre, eye_.right, eye_.ahead, eye_.up}, radius * share, 14),
                faded(mixed(shade, rgb(0xffffff), 0.8F - share), 0.75F - share * 0.6F),
                seen(centre).z - radius * (1 - share / 10));
        }
    }

    void paint(SDL_Renderer* renderer) {
        std::stable_sort(faces_.begin(), faces_.end(),
                         [](const face& a, const face& b) { return a.depth > b.depth; });
        std::vector<int> triangles;
        for (const face& each : faces_) {
            for (int i = each.first + 2; i < each.end; ++i) {
                triangles.insert(triangles.end(), {each.first, i - 1, i});
            }
        }
        SDL_SetRenderDrawColor(renderer, haze.red, haze.green, haze.blue, 255);
        SDL_RenderClear(renderer);
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
        SDL_RenderGeometry(renderer, nullptr, corners_.data(), static_cast<int>(corners_.size()),
                           triangles.data(), static_cast<int>(triangles.size()));
    }

private:
    static constexpr float ground_depth = 1e9F;

    struct face {
        float depth = 0;
        int first = 0;
        int end = 0;
    };

    static std::vector<vec3> ring(const frame& base, float radius, int sides) {
        std::vector<vec3> corners;
        for (int i = 0; i < sides; ++i) {
            const float angle = (static_cast<float>(i) + 0.5F) * 2 * pi / static_cast<float>(sides);
            corners.push_back(base.at({radius * std::sin(angle), 0, radius * std::cos(angle)}));
        }
        return corners;
    }

    /// The inward normals of the screen's edges, as the eye has them.
    [[nodiscard]] std::array<vec3, 4> sides() const {
        const float high = 0.5F / camera::focal_length;
        const float wide = high * camera_.width / camera_.height;
        return {{{1, 0, wide}, {-1, 0, wide}, {0, 1, high}, {0, -1, high}}};
    }

    /// Lit by the sun, and left out if it faces away.
    void solid(std::span<const vec3> outline, vec3 inside, colour shade) {
        vec3 middle;
        for (const vec3 corner : outline) {
            middle = middle + corner * (1 / static_cast<float>(outline.size()));
        }
        vec3 normal = cross(outline[1] - outline[0], outline[2] - outline[0]);
        normal = normal * (dot(normal, middle - inside) < 0 ? -1.0F : 1.0F);
        if (dot(normal, eye_.origin - middle) > 0) {
            const float light = dot(normal, {-0.5F, 0.75F, -0.43F}) / length(normal);
            add(outline, mixed(shade, rgb(0x141c38), 0.27F - light * 0.3F), seen(middle).z);
        }
    }

    void add(std::span<const vec3> outline, colour shade, float depth) {
        clipped_.clear();
        for (const vec3 corner : outline) {
            clipped_.push_back(seen(corner));
        }
        clip({0, 0, 1}, 0.3F);
        for (const vec3 side : sides()) {
            clip(side, 0);
        }
        const auto first = static_cast<int>(corners_.size());
        for (const vec3 corner : clipped_) {
            const vec3 spot = camera_.on_screen(corner);
            const colour far_off = mixed(shade, haze, (spot.z - 22) / 230);
            corners_.push_back(
                {{spot.x, spot.y}, {far_off.red, far_off.green, far_off.blue, far_off.alpha}, {}});
        }
        faces_.push_back({depth, first, static_cast<int>(corners_.size())});
    }

    /// Keeps the part that is at least this far along a normal.
    void clip(vec3 normal, float least) {
        clipped_.swap(spare_);
        clipped_.clear();
        for (std::size_t i = 0; i < spare_.size(); ++i) {
            const vec3 from = spare_[i];
            const vec3 to = spare_[(i + 1) % spare_.size()];
            const float from_past = dot(from, normal) - least;
            const float to_past = dot(to, normal) - least;
            if (from_past >= 0) {
                clipped_.push_back(from);
            }
            if ((from_past >= 0) != (to_past >= 0)) {
                clipped_.push_back(from + (to - from) * (from_past / (from_past - to_past)));
            }
        }
    }

    camera camera_;
    frame eye_;
    std::vector<SDL_Vertex> corners_;
    std::vector<face> faces_;
    std::vector<vec3> clipped_;
    std::vector<vec3> spare_;
};

} // namespace demo
