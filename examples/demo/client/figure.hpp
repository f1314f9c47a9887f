#pragma once

// A jointed figure, made of boxes.

#include "../game.hpp"
#include "painter.hpp"
#include "poses.hpp"

namespace demo {

struct costume {
    colour skin{};
    colour coat{};
    colour legs{};
    /// With no alpha, there is none.
    colour helmet{};
    colour pointed_hat{};
    bool is_bony = false;
};

/// By the first letter of an actor's label.
inline costume costume_for(char figure) {
    constexpr colour flesh = rgb(0xf0c29a);
    constexpr colour bone = rgb(0xf1ecd9);
    switch (figure) {
    case skeleton_figure:
        return {bone, bone, bone, {}, {}, true};
    case mage_figure:
        return {bone, rgb(0x5b3590), rgb(0x452a70), {}, rgb(0x5b3590), true};
    case guard_figure:
        return {flesh, rgb(0xc4cad4), rgb(0x2f4f8f), rgb(0xaab2c0)};
    case dummy_figure:
        return {rgb(0xe3c565), rgb(0xb9873f), rgb(0x7b5434), {}, rgb(0xcfa94a)};
    case '1':
        return {flesh, rgb(0xd23c2a), rgb(0x7c1f18), {}, rgb(0xb52c1e)};
    case '2':
        return {flesh, rgb(0xf08c28), rgb(0x3a2e2e), rgb(0x2b2222)};
    case '4':
        return {flesh, rgb(0x2f7a4a), rgb(0x1d3d2a), {}, rgb(0x245c39)};
    case '3':
        return {flesh, rgb(0x59616e), rgb(0x33363d), rgb(0x7f8896)};
    default:
        return {flesh, rgb(0x2f6fd0), rgb(0x5a4030), rgb(0x6b4020)};
    }
}

class figure_painter {
public:
    figure_painter(painter& paint, const costume& dress, const joints& angles)
        : paint_{paint}, dress_{dress}, angles_{angles}, girth_{dress.is_bony ? 0.075F : 0.15F} {}

    /// Returns where its free hand is.
    vec3 draw(const frame& feet, const item_def* weapon) {
        const frame hips = feet.turned(angle(spin))
                               .bowed(-angle(fall))
                               .moved({0, 0.9F - angles_[drop] / 100, 0})
                               .moved({0, 0, angles_[fall] / 700});
        paint_.box(hips, {0, 0.02F, 0}, {0.34F, 0.14F, 0.2F}, dress_.legs);
        leg(hips.moved({0.1F, -0.03F, 0}), right_leg, right_knee);
        leg(hips.moved({-0.1F, -0.03F, 0}), left_leg, left_knee);
        const frame chest = hips.moved({0, 0.09F, 0}).bowed(angle(bow)).turned(angle(twist));
        torso(chest);
        head(chest.moved({0, 0.53F, 0}).turned(-angle(twist) * 0.7F));
        const frame hand =
            arm(chest.moved({0.28F, 0.44F, 0}).rolled(-angle(right_out)), right_arm, right_elbow);
        if (weapon != nullptr) {
            hold(hand.bowed(90 * degree + angle(wrist)), *weapon);
        }
        return arm(chest.moved({-0.28F, 0.44F, 0}).rolled(angle(left_out)), left_arm, left_elbow)
            .origin;
    }

private:
    [[nodiscard]] float angle(joint which) const { return angles_[which] * degree; }

    /// Hangs from a joint, and returns the next.
    frame limb(const frame& from, float long_by, float girth, colour shade) {
        paint_.box(from, {0, -long_by / 2, 0}, {girth, long_by, girth}, shade);
        return from.moved({0, -long_by, 0});
    }

    void leg(const frame& hip, joint swing, joint bend) {
        const frame knee = limb(hip.bowed(-angle(swing)), 0.42F, girth_ * 1.1F, dress_.legs);
        const frame ankle = limb(knee.bowed(angle(bend)), 0.37F, girth_, dress_.legs);
        paint_.box(ankle, {0, -0.04F, 0.05F}, {girth_ + 0.02F, 0.09F, 0.27F},
                   dress_.is_bony ? dress_.skin : rgb(0x3a2a1e));
    }

    frame arm(const frame& shoulder, joint swing, joint bend) {
        const frame elbow = limb(shoulder.bowed(-angle(swing)).moved({0, 0.04F, 0}), 0.33F,
                                 girth_ * 0.95F, dress_.coat);
        return limb(elbow.bowed(-angle(bend)), 0.3F, girth_ * 0.75F, dress_.skin);
    }

    void torso(const frame& chest) {
        if (dress_.coat != dress_.skin) {
            paint_.box(chest, {0, 0.04F, 0}, {0.38F, 0.08F, 0.24F}, rgb(0x3a2a1e));
            paint_.box(chest, {0, 0.29F, 0}, {0.42F, 0.42F, 0.26F}, dress_.coat);
            return;
        }
        paint_.box(chest, {0, 0.26F, -0.05F}, {0.06F, 0.52F, 0.06F}, dress_.skin);
        for (const float rib : {0.0F, 1.0F, 2.0F, 3.0F}) {
            paint_.box(chest, {0, 0.17F + rib * 0.095F, 0}, {0.26F + rib * 0.065F, 0.045F, 0.2F},
                       dress_.skin);
        }
    }

    void head(const frame& neck) {
        paint_.box(neck, {0, 0.14F, 0}, {0.27F, 0.28F, 0.27F}, dress_.skin);
        // Faces are sorted by their middles, so the eyes stand out from the head to stay in front
        // of it.
        if (dot(neck.ahead, paint_.eye().origin - neck.origin) > 0) {
            for (const float side : {-0.065F, 0.065F}) {
                const float size = dress_.is_bony ? 0.075F : 0.045F;
                paint_.box(neck, {side, 0.16F, 0.165F}, {size, size, 0.02F}, rgb(0x1c1418));
            }
        }
        if (dress_.helmet.alpha != 0) {
            paint_.box(neck, {0, 0.29F, -0.01F}, {0.31F, 0.11F, 0.31F}, dress_.helmet);
            paint_.box(neck, {0, 0.15F, -0.15F}, {0.31F, 0.18F, 0.05F}, dress_.helmet);
        }
        if (dress_.pointed_hat.alpha != 0) {
            paint_.column(neck.moved({0, 0.27F, 0}), 0.07F, 0.33F, 0.18F, dress_.pointed_hat, 8);
            paint_.column(neck.moved({0, 0.34F, 0}), 0.36F, 0.18F, 0, dress_.pointed_hat, 8);
        }
    }

    void hold(const frame& grip, const item_def& weapon) {
        const auto size = static_cast<float>(weapon.look.size.metres());
        if (weapon.id == staff) {
            paint_.box(grip, {0, size * 0.15F, 0}, {0.05F, size, 0.05F}, rgb(0x6b4628));
            paint_.glow(grip.at({0, size * 0.7F, 0}), 0.2F,
                        dress_.is_bony ? rgb(0x70d0ff) : rgb(0xff9030));
        } else {
            paint_.box(grip, {0, 0.1F, 0}, {0.05F, 0.04F, 0.26F}, rgb(0xd9ae3c));
            paint_.column({grip.at({0, 0.12F, 0}), grip.right * 0.4F, grip.up, grip.ahead},
                          size - 0.12F, 0.07F, 0.03F,
                          dress_.is_bony ? rgb(0xa8937c) : rgb(0xeef3f8));
        }
    }

    painter& paint_;
    costume dress_;
    joints angles_;
    float girth_;
};

} // namespace demo
