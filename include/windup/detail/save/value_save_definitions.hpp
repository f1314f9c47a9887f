#pragma once

#include <windup/actor/cast_timer.hpp>
#include <windup/actor/cooldowns.hpp>
#include <windup/detail/save/envelope.hpp>
#include <windup/detail/save/soundness.hpp>

namespace windup {

namespace detail {

inline constexpr save_kind cooldown_saves{"WUPC", "cooldowns", 1};
inline constexpr save_kind cast_timer_saves{"WUPT", "a cast timer", 1};

/// As of instant 0.
struct cooldowns_image {
    rate pace = rate::normal;
    std::vector<cooldown_entry> entries{};
};

constexpr void stored_fields(type_tag<cooldowns_image> /*type*/, auto visit) {
    visit(stored_rate(1, rate::paused), &cooldowns_image::pace);
    visit(stored{2}, &cooldowns_image::entries);
}

/// Moves a timer to a clock that reads that much more.
inline cooldown_entry shifted_by(cooldown_entry entry, duration by) {
    entry.mark += entry.pace == rate::paused ? 0 : by.us();
    return entry;
}

struct timer_access {
    static cooldowns_image image_of(const cooldowns& timers, instant now) {
        cooldowns_image image{timers.rate_};
        for (cooldown_entry entry : timers.entries_) {
            if (entry.settle(now, timers.rate_); entry.missing != 0) {
                image.entries.push_back(shifted_by(entry, instant{} - now));
            }
        }
        return image;
    }

    static cooldowns from_image(const cooldowns_image& image, instant saved_at) {
        cooldowns timers;
        timers.rate_ = image.pace;
        for (const cooldown_entry& entry : image.entries) {
            timers.entries_.push_back(shifted_by(entry, saved_at - instant{}));
        }
        return timers;
    }

    template <class Timer>
    static auto& progress_of(Timer& timer) {
        return timer.progress_;
    }
};

template <class Image>
result<Image> read_value_save(const save_kind& kind, std::span<const std::uint8_t> whole) {
    const result<save_body> body = unsealed(kind, whole);
    result<Image> image = body ? decoded<Image>(body->contents) : body.problems();
    if (image && !is_sound(*image, instant{}, nullptr)) {
        return bad_save("is corrupt: its parts do not agree");
    }
    return image;
}

} // namespace detail

WINDUP_API bytes to_bytes(const cooldowns& timers, instant now) {
    return detail::encoded(detail::cooldown_saves, detail::timer_access::image_of(timers, now));
}

WINDUP_API result<cooldowns> cooldowns_from_bytes(std::span<const std::uint8_t> whole, instant now,
                                                  duration offline) {
    const auto image =
        detail::read_value_save<detail::cooldowns_image>(detail::cooldown_saves, whole);
    if (!image) {
        return image.problems();
    }
    return detail::timer_access::from_image(
        *image, now - detail::clamped(offline, duration{}, limits::world_age - instant{}));
}

WINDUP_API bytes to_bytes(const cast_timer& timer, instant now) {
    detail::cast_progress progress;
    if (timer.active()) {
        progress = detail::timer_access::progress_of(timer);
        progress.delay(instant{} - now);
    }
    return detail::encoded(detail::cast_timer_saves, progress);
}

WINDUP_API result<cast_timer> cast_timer_from_bytes(std::span<const std::uint8_t> whole,
                                                    const cast_spec& spec, instant now) {
    const auto image =
        detail::read_value_save<detail::cast_progress>(detail::cast_timer_saves, whole);
    if (!image) {
        return image.problems();
    }
    cast_timer timer;
    if (image->active()) {
        detail::cast_progress& progress = detail::timer_access::progress_of(timer) = *image;
        progress.delay(now - instant{});
        progress.retune(spec);
    }
    return timer;
}

} // namespace windup
