#pragma once

// Between C's values and the library's. `name` is what an error calls the argument.

#include "errors.hpp"

#include <windup/sim/command.hpp>
#include <windup/windup.h>

#include <limits>

namespace windup::c {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline actor_id from_c(windup_actor_id id) {
    return actor_id{id.value};
}
inline skill_id from_c(windup_skill_id id) {
    return skill_id{id.value};
}
inline status_id from_c(windup_status_id id) {
    return status_id{id.value};
}
inline item_id from_c(windup_item_id id) {
    return item_id{id.value};
}
inline npc_id from_c(windup_npc_id id) {
    return npc_id{id.value};
}
inline client_id from_c(windup_client_id id) {
    return client_id{id.value};
}

template <class T>
T in_range(std::optional<T> value, const char* name) {
    if (!value) {
        fail(WINDUP_BAD_ARGUMENT, name, "is a NaN, or out of range");
    }
    return *value;
}

/// A clock's reading, which may be negative.
inline duration to_reading(windup_seconds time, const char* name) {
    const std::optional<duration> made = duration::from_seconds(time);
    const bool fits = made && detail::magnitude(made->us()) <= limits::world_age.us();
    return in_range(fits ? made : std::nullopt, name);
}

inline duration to_duration(windup_seconds time, const char* name) {
    if (time < 0) {
        fail(WINDUP_BAD_ARGUMENT, name, "is negative");
    }
    return to_reading(time, name);
}

/// The game's steady clock. If it went back, a server or a client would wait for it in silence.
class local_clock {
public:
    duration advance(windup_seconds local) {
        const duration now = to_reading(local, "local");
        if (latest_ && now < *latest_) {
            fail(WINDUP_BAD_ARGUMENT, "local",
                 "is earlier than it was, so it is from no steady clock");
        }
        latest_ = now;
        return now;
    }

private:
    std::optional<duration> latest_;
};

inline distance to_distance(windup_metres length, const char* name) {
    return in_range(distance::from_metres(length), name);
}

inline fixed to_fixed(double number, const char* name) {
    return in_range(fixed::from_double(number), name);
}

inline position to_position(const windup_vec3& at, const char* name) {
    return in_range(position::from_metres(at.x, at.y, at.z), name);
}

inline direction to_direction(const windup_vec3& way, const char* name) {
    return in_range(direction::from_doubles(way.x, way.z), name);
}

inline std::string_view to_text(const char* text, const char* name) {
    if (text == nullptr) {
        fail(WINDUP_BAD_ARGUMENT, name, "is null");
    }
    return text;
}

template <class Item>
std::span<const Item> to_span(const Item* items, std::size_t count, const char* name) {
    if (items == nullptr && count != 0) {
        fail(WINDUP_BAD_ARGUMENT, name, "is null");
    }
    if (count > PTRDIFF_MAX / sizeof(Item)) {
        fail(WINDUP_BAD_ARGUMENT, name, "has a count that is negative, or too large");
    }
    return {items, count};
}

inline std::string_view as_text(std::span<const std::uint8_t> data) {
    return {reinterpret_cast<const char*>(data.data()), data.size()};
}

inline aim to_aim(const windup_aim& target) {
    switch (target.kind) {
    case WINDUP_AIM_ACTOR:
        return from_c(target.actor);
    case WINDUP_AIM_POINT:
        return to_position(target.vector, "the aim's point");
    case WINDUP_AIM_DIRECTION:
        return to_direction(target.vector, "the aim's direction");
    default:
        if (target.kind != WINDUP_AIM_NOTHING || target.actor.value != 0 || target.vector.x != 0 ||
            target.vector.z != 0) {
            fail(WINDUP_BAD_ARGUMENT, "the aim's kind",
                 "must say whether it is an actor, a point or a direction");
        }
        return {};
    }
}

/// Calls `visit` with the command in its own type, which a world queues faster than a variant.
template <class Visit>
void visit_command(const windup_command& asked, Visit visit) {
    const skill_id used = from_c(asked.skill);
    switch (asked.kind) {
    case WINDUP_COMMAND_PRESS:
        return visit(press{used, to_aim(asked.target), asked.approach});
    case WINDUP_COMMAND_HOLD:
        return visit(hold{used, to_aim(asked.target)});
    case WINDUP_COMMAND_RELEASE:
        return visit(release{used});
    case WINDUP_COMMAND_CANCEL:
        return visit(cancel{});
    case WINDUP_COMMAND_MOVE:
        return visit(move{to_direction(asked.vector, "vector")});
    case WINDUP_COMMAND_MOVE_TO:
        return visit(move_to{to_position(asked.vector, "vector"),
                             to_distance(asked.notice, "notice"), asked.afterwards});
    case WINDUP_COMMAND_TURN:
        return visit(turn{to_aim(asked.target)});
    case WINDUP_COMMAND_LOOK_BACK:
        return visit(look_back{to_duration(asked.lag, "lag")});
    case WINDUP_COMMAND_PROCEED:
        return visit(proceed{used});
    default:
        fail(WINDUP_BAD_ARGUMENT, "the command's kind", "is unknown");
    }
}

inline windup_vec3 to_c(position at) {
    return {at.x.metres(), at.y.metres(), at.z.metres()};
}
inline windup_vec3 to_c(direction way) {
    return {way.x().to_double(), 0, way.z().to_double()};
}
inline windup_vec3 to_c(velocity moving) {
    return {moving.x_um_per_s / 1e6, 0, moving.z_um_per_s / 1e6};
}

template <class Enum>
requires std::is_enum_v<Enum> std::int32_t to_c(Enum value) {
    return static_cast<std::int32_t>(value);
}

inline windup_event to_c(const event& happened) {
    return {.kind = to_c(happened.kind),
            .reason = to_c(happened.reason),
            .at = happened.at.seconds(),
            .actor = {happened.actor.value},
            .other = {happened.other.value},
            .skill = {happened.skill.value},
            .status = {happened.status.value},
            .amount = happened.amount,
            .cast = happened.cast,
            .ordinal = happened.ordinal,
            .place = to_c(happened.place),
            .name = happened.name.value,
            .critical = happened.critical,
            .provokes = happened.provokes,
            .cue = WINDUP_CUE_REPORTED,
            .cue_number = 0};
}

inline event to_event(const windup_event& happened) {
    event made{.at = instant{to_reading(happened.at, "at")},
               .actor = from_c(happened.actor),
               .other = from_c(happened.other),
               .skill = from_c(happened.skill),
               .amount = happened.amount,
               .kind = static_cast<event_kind>(happened.kind),
               .reason = static_cast<refusal>(happened.reason),
               .critical = happened.critical,
               .status = from_c(happened.status),
               .place = to_position(happened.place, "place")};
    made.name.value = happened.name;
    return made;
}

} // namespace windup::c
