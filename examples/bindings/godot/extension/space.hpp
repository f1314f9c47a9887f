#pragma once

// A space whose callbacks are the methods of a Godot object. The user pointer is its instance id,
// so one that has been freed is never followed.

#include "values.hpp"

#include <cmath>

namespace windup::godot {

static_assert(sizeof(void*) == sizeof(GDObjectInstanceID), "the add-on needs a 64-bit platform");

/// Nil if the object is gone.
inline variant ask(void* user, const char* method, const auto&... arguments) {
    void* object = WINDUP_GODOT(ObjectGetInstanceFromId, object_get_instance_from_id)(
        reinterpret_cast<GDObjectInstanceID>(user));
    return object == nullptr ? variant{}
                             : variant::wrap(GDEXTENSION_VARIANT_TYPE_OBJECT, &object)
                                   .call(method, {to_variant(arguments).get()...});
}

/// An answer of the wrong type becomes one that the library reports.
template <class T>
T answer_or(variant answer, T bad) {
    reader values;
    const T value = values.read<T>(std::move(answer));
    return values.expected == nullptr ? value : bad;
}

inline windup_space space_calls() {
    using id = windup_actor_id;
    using point = const windup_vec3*;
    static const windup_vec3 nowhere{std::nan(""), 0, 0};
    return {
        .user = nullptr,
        .position_of =
            [](void* user, id actor, windup_vec3* at) {
                *at = answer_or(ask(user, "_position_of", actor), nowhere);
            },
        .find_near =
            [](void* user, point centre, double radius, id* found, std::size_t capacity) {
                const auto all =
                    answer_or(ask(user, "_find_near", *centre, radius), std::vector<id>{});
                std::copy_n(all.begin(), std::min(all.size(), capacity), found);
                return all.size();
            },
        .push = [](void* user, id actor, point by,
                   double now) { ask(user, "_push", actor, *by, now); },
        .add = [](void* user, const windup_body* body,
                  double now) { ask(user, "_add", body->actor, body->at, body->radius, now); },
        .remove = [](void* user, id actor) { ask(user, "_remove", actor); },
        .place = [](void* user, id actor, point at,
                    double now) { ask(user, "_place", actor, *at, now); },
        .set_velocity = [](void* user, id actor, point moving,
                           double now) { ask(user, "_set_velocity", actor, *moving, now); },
        .catch_up = [](void* user, id actor, double now) { ask(user, "_catch_up", actor, now); },
        .end_step = [](void* user, double now) { ask(user, "_end_step", now); },
        .reset_clock = [](void* user, double now) { ask(user, "_reset_clock", now); },
        .position_at =
            [](void* user, id actor, double then, windup_vec3* at) {
                *at = answer_or(ask(user, "_position_at", actor, then), nowhere);
            },
        .obstruction =
            [](void* user, point start, point end, double radius) {
                return answer_or(ask(user, "_obstruction", *start, *end, radius), nowhere.x);
            },
        .is_blocked = [](void* user,
                         point at) { return answer_or(ask(user, "_is_blocked", *at), false); }};
}

inline void reader::read_into(variant& given, windup_space& value) {
    value = space_calls();
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    value.user = reinterpret_cast<void*>(
        given.call("get_instance_id").as<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT));
    // Any other method that it lacks gives nil, which does no harm.
    const auto keep_if_it_has = [&](auto& callback, const char* method) {
        callback = given.has_method(method) ? callback : nullptr;
    };
    keep_if_it_has(value.position_of, "_position_of");
    keep_if_it_has(value.find_near, "_find_near");
    keep_if_it_has(value.push, "_push");
    keep_if_it_has(value.position_at, "_position_at");
    keep_if_it_has(value.obstruction, "_obstruction");
}

} // namespace windup::godot
