#pragma once

#include <windup/core/limits.hpp>
#include <windup/view/clips.hpp>

namespace windup {

/// Two clips, each at a time, and how far the first has faded into the second, from 0 to 1.
struct blend {
    clip_id clip{};
    duration time{};
    clip_id second{};
    duration second_time{};
    float fade = 0;
};

/// What an engine should sample.
struct pose {
    blend body{};
    /// Over the upper body, by this weight from 0 to 1.
    blend upper{};
    float upper_weight = 0;
    /// To add on top, while there is a time.
    clip_id flinch{};
    std::optional<duration> flinch_time{};
};

/// A clip that plays once and holds its last frame.
struct one_shot {
    clip_id clip{};
    /// Tells it from the one before, so that a skill can blend into itself.
    std::uint64_t number = 0;
    /// Where it is now. With none, it starts from 0 and runs on by the steps.
    std::optional<duration> time{};
    /// Whether it goes to the upper body while the legs walk.
    bool allows_walking = false;
};

/// What an actor is doing.
struct animation_input {
    clip_id stance{};
    clip_id walk{};
    /// In metres a second, as asked for. It is 0 for someone who is only being pushed.
    fixed speed{};
    std::optional<one_shot> action{};
    clip_id flinch{};
    std::optional<duration> since_hurt{};
};

inline constexpr duration fade_time = duration::from_us(200'000);

namespace detail {

/// Of a clip of no length, it is 0.
constexpr duration wrapped(duration time, duration length) {
    return length <= duration{}
               ? duration{}
               : duration::from_us((time.us() % length.us() + length.us()) % length.us());
}

enum class playback : std::uint8_t { loops, walks, once };

struct clip_track {
    clip_id clip{};
    playback how = playback::loops;
    std::uint64_t number = 0;
    duration time{};

    [[nodiscard]] bool is(const clip_track& other) const {
        return clip == other.clip && how == other.how && number == other.number;
    }

    void advance(const clip_def& def, fixed speed, duration step) {
        if (how == playback::walks && (def.ground_speed > 0 || speed <= 0)) {
            step = speed <= 0 ? duration{}
                              : duration::from_us(mul_div(step.us(), speed.millionths(),
                                                          def.ground_speed.millionths()));
        }
        time = how == playback::once
                   ? clamped(time + step, duration{}, most(def.length, duration{}))
                   : wrapped(time + wrapped(step, def.length), def.length);
    }
};

/// One clip fading into another.
struct cross_fade {
    clip_track from{};
    clip_track to{};
    duration faded = fade_time;

    void go_to(const clip_track& wanted) {
        if (to.is(wanted)) {
            return;
        }
        if (from.is(wanted) && faded < fade_time) {
            std::swap(from, to);
            faded = fade_time - faded;
        } else {
            *this = {faded * 2 >= fade_time ? to : from, wanted, {}};
        }
    }

    void advance(const clip_set& clips, const animation_input& input, duration step) {
        from.advance(clips[from.clip], input.speed, step);
        to.advance(clips[to.clip], input.speed, step);
        if (to.how == playback::once && input.action && input.action->time) {
            to.time = {};
            to.advance(clips[to.clip], {}, *input.action->time);
        }
        faded = least(faded + step, fade_time);
    }

    [[nodiscard]] blend shown() const {
        return {from.clip, from.time, to.clip, to.time, share(faded)};
    }

    static float share(duration of_fade) {
        return static_cast<float>(of_fade.us()) / static_cast<float>(fade_time.us());
    }
};

} // namespace detail

/// One figure's animation. A new one stands in its idle.
struct animation {
    windup::pose pose{};

    /// @cond
    /// For the library's own use.
    struct {
        detail::cross_fade body{};
        detail::cross_fade upper{};
        duration upper_faded{};
    } inner{};
    /// @endcond
};

/// The animation one step later.
[[nodiscard]] inline animation animate(animation state, const clip_set& clips,
                                       const animation_input& input, duration step) {
    using detail::playback;
    auto& [body, upper, upper_faded] = state.inner;
    step = detail::clamped(step, duration{}, limits::longest_time);
    const bool walks = input.speed > 0;
    const bool is_layered = input.action && input.action->allows_walking && walks;
    const detail::clip_track action =
        input.action ? detail::clip_track{input.action->clip, playback::once, input.action->number}
                     : detail::clip_track{};
    if (input.action && !is_layered) {
        body.go_to(action);
    } else {
        body.go_to(walks ? detail::clip_track{input.walk, playback::walks}
                         : detail::clip_track{input.stance});
    }
    if (is_layered) {
        upper = upper_faded == duration{} ? detail::cross_fade{action, action} : upper;
        upper.go_to(action);
    }
    body.advance(clips, input, step);
    upper.advance(clips, is_layered ? input : animation_input{}, step);
    upper_faded = detail::clamped(is_layered ? upper_faded + step : upper_faded - step, duration{},
                                  fade_time);
    const bool flinches = input.since_hurt >= duration{} &&
                          input.since_hurt < clips[input.flinch].length &&
                          input.flinch != clip_set::idle;
    state.pose = {body.shown(), upper.shown(), detail::cross_fade::share(upper_faded), input.flinch,
                  flinches ? input.since_hurt : std::nullopt};
    return state;
}

/// A clip's time between two steps, at a share from 0 to 1. Across a wrap it runs on through the
/// end, and never backwards.
inline duration time_between(duration earlier, duration later, duration length, float share) {
    const duration gap = later >= earlier ? later - earlier : later + length - earlier;
    const duration time =
        earlier + duration::from_us(static_cast<std::int64_t>(static_cast<double>(gap.us()) *
                                                              static_cast<double>(share)));
    return later >= earlier ? time : detail::wrapped(time, length);
}

} // namespace windup
