#pragma once

// The island, its sea and what grows on it.

#include "../game.hpp"
#include "painter.hpp"

#include <windup/core/random.hpp>

namespace demo {

class scenery {
public:
    explicit scenery(const terrain& ground) : def_{ground.def()} {
        for (std::uint64_t key = 0; key < 9'000; ++key) {
            const keyed_dice dice{key + 1'000};
            const auto along = [&](std::uint64_t which) {
                return distance::from_mm((dice.roll(which) * 170'000).rounded() - 85'000);
            };
            const position at{along(0), {}, along(1)};
            const speck made{to_vec(at), static_cast<float>(dice.roll(2).to_double()),
                             static_cast<float>(dice.roll(3).to_double())};
            if (ground.is_blocked(at)) {
                waves_.push_back(made);
            } else if (is_inland(made.at, key % 12 == 0 ? 6.5F : 3.5F)) {
                (key % 12 == 0 ? patches_ : plants_).push_back(made);
            }
        }
    }

    void draw(painter& paint, float seconds) const {
        draw_sea(paint, seconds);
        draw_land(paint, seconds);
        for (const speck& each : plants_) {
            if (paint.seen(each.at).z < 38 && paint.may_show(each.at, 1)) {
                draw_plant(paint, each);
            }
        }
        for (std::size_t i = 0; i < def_.obstacles.size(); ++i) {
            if (const vec3 at = to_vec(def_.obstacles[i].at);
                paint.may_show(at + vec3{0, 2, 0}, 4)) {
                draw_tree(paint, at, static_cast<float>(keyed_dice{i}.roll(9).to_double()));
            }
        }
    }

private:
    struct speck {
        vec3 at{};
        /// Each from 0 to 1.
        float kind = 0;
        float size = 0;
    };

    [[nodiscard]] const std::vector<position>& shore() const {
        return def_.blocked.front().outline;
    }

    [[nodiscard]] bool is_inland(vec3 at, float metres) const {
        for (std::size_t i = 0; i < shore().size(); ++i) {
            const vec3 from = to_vec(shore()[i]);
            const vec3 side = to_vec(shore()[(i + 1) % shore().size()]) - from;
            if (length(from +
                       side * std::clamp(dot(at - from, side) / dot(side, side), 0.0F, 1.0F) - at) <
                metres) {
                return false;
            }
        }
        return true;
    }

    void draw_sea(painter& paint, float seconds) const {
        const vec3 below{paint.eye().origin.x, 0, paint.eye().origin.z};
        // Haze is worked out at corners, so each disc is a little clearer than the last.
        for (const float radius : {4'000.0F, 210.0F, 160.0F, 120.0F, 90.0F, 65.0F, 45.0F}) {
            paint.disc(below, radius, rgb(0x2579b8), 24);
        }
        for (const speck& each : waves_) {
            if (each.kind < 0.3F && paint.may_show(each.at, 2)) {
                const vec3 half{0.4F + each.size, 0, 0.1F};
                paint.stripe(each.at - half, each.at + half, 0.12F,
                             faded(rgb(0xffffff, 130), std::sin(seconds * 1.3F + each.kind * 90)));
            }
        }
    }

    /// A band of this width along the shore, half of it over the sea.
    void draw_band(painter& paint, float width, colour shade) const {
        for (std::size_t i = 0; i < shore().size(); ++i) {
            paint.stripe(to_vec(shore()[i]), to_vec(shore()[(i + 1) % shore().size()]), width,
                         shade);
            paint.disc(to_vec(shore()[i]), width / 2, shade);
        }
    }

    void draw_land(painter& paint, float seconds) const {
        draw_band(paint, 13, rgb(0x3399c9));
        draw_band(paint, 8.5F, rgb(0x57bfd6));
        draw_band(paint, 5.6F + 0.4F * std::sin(seconds), rgb(0xeaf8f8));
        // All of the shore can be seen from the middle, so it is a fan.
        for (std::size_t i = 0; i < shore().size(); ++i) {
            paint.decal(
                std::array{vec3{}, to_vec(shore()[i]), to_vec(shore()[(i + 1) % shore().size()])},
                rgb(0x6fae4b));
        }
        draw_band(paint, 4.8F, rgb(0xe6d49a));
        for (const speck& each : patches_) {
            paint.disc(each.at, 1.2F + each.size * 2.3F,
                       each.kind < 0.5F ? rgb(0x5a9c42, 110) : rgb(0x88bd55, 110), 7);
        }
        for (const auto& [from, to] :
             {std::pair{vec3{}, vec3{8, 0, 0}}, {{8, 0, 0}, {8, 0, 12}}, {{}, to_vec(camps[1])}}) {
            paint.stripe(from, to, 1.5F, rgb(0xb9a26d));
            paint.disc(to, 0.75F, rgb(0xb9a26d));
        }
        for (const position camp : camps) {
            paint.disc(to_vec(camp), camp == position{} ? 3.0F : 4.5F, rgb(0xb9a26d), 11);
        }
        const frame gate{{8, 0, 12}};
        for (const float side : {-1.5F, 1.5F}) {
            paint.box(gate, {side, 1.5F, 0}, {0.7F, 3, 0.7F}, rgb(0xa9adb3));
        }
        paint.box(gate, {0, 3.25F, 0}, {4.2F, 0.5F, 0.9F}, rgb(0x9a9fa8));
    }

    static void draw_plant(painter& paint, const speck& plant) {
        const frame root = frame{plant.at}.turned(plant.size * 9);
        if (plant.kind < 0.07F) {
            paint.column(root, 0.12F + plant.size * 0.2F, 0.2F + plant.size * 0.25F,
                         0.12F + plant.size * 0.12F, rgb(0xa4a8ab), 5);
        } else if (plant.kind < 0.35F) {
            const std::array petals{0xffffffU, 0xffd84aU, 0xf07a9aU, 0xb9a0ffU};
            paint.column(root, 0.26F, 0.02F, 0.01F, rgb(0x3f8a35), 3);
            paint.column(root.moved({0, 0.24F, 0}), 0.05F, 0.04F, 0.09F,
                         rgb(petals.at(static_cast<std::size_t>(plant.size * 3.99F))), 5);
        } else {
            for (const float lean : {-0.45F, 0.0F, 0.5F}) {
                paint.column(root.rolled(lean), 0.25F + plant.size * 0.2F, 0.05F, 0, rgb(0x58a83e),
                             3);
            }
        }
    }

    static void draw_tree(painter& paint, vec3 at, float variety) {
        // One between the eye and the player fades.
        const float solidity =
            std::clamp((paint.seen(at + vec3{0, 2.5F, 0}).z - 4) / 3, 0.2F, 1.0F);
        const frame root = frame{at}.turned(variety * 40).scaled(0.85F + variety * 0.4F);
        const colour leaves =
            faded(mixed(rgb(0x2f7d42), rgb(0x63a83c), std::fmod(variety * 7, 1.0F)), solidity);
        paint.disc(at + vec3{0.6F, 0, 0.5F}, 1.7F, rgb(0x102810, 55), 9);
        paint.column(root, 1.4F, 0.36F, 0.26F, faded(rgb(0x7b5434), solidity), 6);
        if (std::fmod(variety * 13, 1.0F) < 0.6F) {
            for (const float tier : {0.0F, 1.0F, 2.0F}) {
                paint.column(root.moved({0, 1.3F + tier, 0}), tier < 2 ? 1.0F : 1.7F,
                             1.7F - tier * 0.35F, tier < 2 ? 0.85F - tier * 0.25F : 0, leaves, 7);
            }
        } else {
            paint.column(root.moved({0, 1.4F, 0}), 0.9F, 0.9F, 1.7F, leaves, 7);
            paint.column(root.moved({0, 2.3F, 0}), 0.9F, 1.7F, 1.45F, leaves, 7);
            paint.column(root.moved({0, 3.2F, 0}), 0.7F, 1.45F, 0.55F, leaves, 7);
        }
    }

    terrain_def def_;
    std::vector<speck> waves_;
    std::vector<speck> patches_;
    std::vector<speck> plants_;
};

} // namespace demo
