#pragma once

// The demo's clips, as key frames. An engine would have its own, and sample them by the same
// `pose`.

#include <windup/view/animator.hpp>

#include <array>
#include <cmath>

namespace demo {

/// In degrees, but for `drop`, which is in centimetres. The upper body's come first.
enum joint : std::size_t {
    bow,
    twist,
    right_arm,
    right_out,
    right_elbow,
    wrist,
    left_arm,
    left_out,
    left_elbow,
    right_leg,
    right_knee,
    left_leg,
    left_knee,
    drop,
    fall,
    spin,
    joint_count
};

using joints = std::array<float, joint_count>;

struct key_frame {
    int ms = 0;
    joints angles{};
};

struct keyed_clip {
    const char* name = "";
    std::vector<key_frame> keys{};
    int ground_speed = 0;
};

inline const std::vector<keyed_clip>& keyed_clips() {
    constexpr joints rest{2, 0, 8, 8, 45, 10, 0, 8, 15};
    constexpr joints guard{6, 10, 20, 14, 60, 20, 15, 16, 50, -12, 14, 18, 22, 3};
    constexpr joints stride{8, -8, -25, 8, 55, 15, 38, 8, 50, 38, 12, -32, 35, 4};
    constexpr joints stride_back{8, 8, 32, 8, 55, 15, -35, 8, 35, -32, 35, 38, 12, 4};
    constexpr joints wide_back{0, 65, 70, 70, 45, 30, 30, 30, 50, -20, 15, 25, 25, 5};
    constexpr joints wide_through{14, -65, 85, -15, 5, 75, -25, 25, 30, 30, 30, -25, 10, 8};
    constexpr joints raised{-12, 15, 165, 12, 50, 10, 50, 20, 50, -15, 10, 20, 15, 1};
    constexpr joints brought_down{32, -15, 70, 0, 5, 55, -20, 20, 30, 38, 42, -28, 12, 13};
    constexpr joints drawn{0, 55, -30, 20, 110, 80, 60, 15, 30, -22, 25, 28, 32, 8};
    constexpr joints lunged{22, -35, 108, 0, 0, 88, -45, 25, 10, 60, 62, -42, 5, 20};
    constexpr joints gathering{-4, 25, 35, 20, 75, 10, 45, -5, 95, -12, 12, 15, 18, 2};
    constexpr joints loosing{14, 25, 30, 25, 45, 10, 100, 5, 5, -22, 10, 28, 28, 6};
    constexpr joints reaching{-14, 0, 150, 28, 10, 60, 160, 28, 10};
    // clang-format off
    static const std::vector<keyed_clip> clips{
        {"Idle", {{0, rest}, {1000, {4, 0, 11, 10, 48, 10, 3, 11, 20, 4, 8, 4, 8, 1}}, {2000, rest}}},
        {"Guard", {{0, guard}, {900, {9, 12, 24, 15, 62, 20, 18, 18, 54, -8, 22, 22, 30, 5}}, {1800, guard}}},
        {"Walk", {{0, stride}, {175, {8, 0, 5, 8, 55, 15, 0, 8, 40, 0, 8, 15, 75, -2}}, {350, stride_back},
                  {525, {8, 0, 5, 8, 55, 15, 0, 8, 40, 15, 75, 0, 8, -2}}, {700, stride}}, 4},
        {"Attack", {{0, guard}, {720, wide_back}, {980, wide_through}, {1300, wide_through}, {2000, guard}}},
        {"Chop", {{0, guard}, {720, raised}, {930, brought_down}, {1300, brought_down}, {2000, guard}}},
        {"Thrust", {{0, guard}, {720, drawn}, {900, lunged}, {1900, lunged}, {3000, guard}}},
        {"Kick", {{0, guard}, {600, {10, 10, 10, 30, 60, 10, 30, 30, 60, -35, 60, 10, 15, 3}},
                  {1050, {-8, 0, -20, 40, 50, 10, 40, 40, 60, 85, 115, -5, 12, 1}},
                  {1200, {-26, 0, -40, 50, 30, 10, 30, 55, 40, 100, 0, -12, 10, 3}},
                  {1500, {-20, 0, -30, 45, 30, 10, 30, 50, 40, 85, 20, -10, 10, 3}}, {2150, guard}}},
        {"Whirlwind", {{0, guard}, {500, wide_back}, {700, {8, 0, 10, 85, 0, 85, 0, 70, 10, 12, 20, 0, 20, 4, 0, -90}},
                       {1700, {8, 0, 10, 85, 0, 85, 0, 70, 10, 12, 20, 0, 20, 4, 0, -720}},
                       {2500, {6, 10, 20, 14, 60, 20, 15, 16, 50, -12, 14, 18, 22, 3, 0, -720}}}},
        {"Cast", {{0, rest}, {400, gathering}, {800, gathering}, {1000, loosing}, {2000, loosing}}},
        {"Summon", {{0, rest}, {800, reaching}, {3700, reaching}, {4000, loosing}}},
        {"Flick", {{0, gathering}, {180, loosing}, {450, loosing}}},
        {"Slash", {{0, guard}, {260, wide_back}, {440, wide_through}, {700, wide_through}}},
        {"Backswing", {{0, wide_through}, {170, wide_through}, {340, wide_back}, {600, wide_back}}},
        {"Lunge", {{0, guard}, {280, drawn}, {400, lunged}, {700, lunged}}},
        {"Crash", {{0, guard}, {560, raised}, {700, brought_down}, {1200, brought_down}}},
        {"Dodge", {{0, guard}, {120, {55, 0, -40, 20, 30, 10, -40, 20, 30, 65, 90, -20, 70, 28}}, {500, guard}}},
        {"Hit", {{0, {}}, {60, {-22, 12, -12, 16, 0, 0, -12, 20}}, {320, {}}}},
        {"Death", {{0, guard}, {300, {-15, 0, 40, 40, 20, 0, 40, 40, 20, 30, 60, 25, 55, 14, 15}},
                   {650, {0, 0, 5, 70, 10, 80, 5, 60, 10, 8, 15, 0, 5, -4, 88}}}}};
    // clang-format on
    return clips;
}

inline windup::clip_set make_clip_set() {
    std::vector<windup::clip_def> defs;
    for (const keyed_clip& each : keyed_clips()) {
        defs.push_back(
            {each.name, std::chrono::milliseconds{each.keys.back().ms}, each.ground_speed});
    }
    return windup::clip_set{std::move(defs)};
}

/// The first `count` joints go this far towards the other's.
inline joints blended(joints from, const joints& to, float share, std::size_t count = joint_count) {
    for (std::size_t i = 0; i < count; ++i) {
        from[i] = std::lerp(from[i], to[i], share);
    }
    return from;
}

inline joints sampled(windup::clip_id clip, windup::duration time) {
    const std::vector<key_frame>& keys = keyed_clips().at(static_cast<std::size_t>(clip)).keys;
    const auto ms = static_cast<float>(time.seconds() * 1'000);
    const auto next = std::find_if(keys.begin() + 1, keys.end() - 1, [ms](const key_frame& each) {
        return static_cast<float>(each.ms) > ms;
    });
    const float share =
        (ms - static_cast<float>(next[-1].ms)) / static_cast<float>(next->ms - next[-1].ms);
    joints angles = blended(next[-1].angles, next->angles, share * share * (3 - 2 * share));
    angles[spin] = std::remainder(angles[spin], 360.0F); // So that a fade does not unwind it.
    return angles;
}

inline joints sampled(const windup::pose& pose) {
    const auto of = [](const windup::blend& layer) {
        return blended(sampled(layer.clip, layer.time), sampled(layer.second, layer.second_time),
                       layer.fade);
    };
    joints angles = blended(of(pose.body), of(pose.upper), pose.upper_weight, right_leg);
    if (pose.flinch_time) {
        const joints flinch = sampled(pose.flinch, *pose.flinch_time);
        std::transform(angles.begin(), angles.end(), flinch.begin(), angles.begin(), std::plus{});
    }
    return angles;
}

} // namespace demo
