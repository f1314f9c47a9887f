#pragma once

// Lets fmt print windup's values. Each takes a string's format, such as `{:>8}`.

#include <windup/combat/event.hpp>
#include <windup/core/result.hpp>
#include <windup/detail/core/text.hpp>
#include <windup/space/geometry.hpp>

#include <fmt/format.h>

namespace windup::detail {

inline std::string text_of(duration time) {
    return decimal_text(time.us(), 1'000'000) + " s";
}
inline std::string text_of(instant at) {
    return text_of(at - instant{});
}
inline std::string text_of(fixed number) {
    return decimal_text(number.millionths(), fixed::scale);
}
inline std::string text_of(distance length) {
    return decimal_text(length.mm(), 1'000) + " m";
}
inline std::string text_of(position at) {
    return fmt::format("({}, {}, {})", decimal_text(at.x.mm(), 1'000),
                       decimal_text(at.y.mm(), 1'000), decimal_text(at.z.mm(), 1'000));
}
inline std::string text_of(actor_id id) {
    return id ? fmt::format("#{}", id.value >> actor_id::slot_bits) : "nobody";
}
template <class Kind>
std::string text_of(basic_id<Kind> id) {
    return std::to_string(id.value);
}
inline std::string text_of(const problem& fault) {
    return to_string(fault);
}
template <keyworded Enum>
std::string text_of(Enum value) {
    return std::string{to_string(value)};
}

inline std::string text_of(const event& happened) {
    std::string text = fmt::format("{} {} {}", text_of(happened.at), text_of(happened.actor),
                                   to_string(happened.kind));
    text += happened.skill ? " skill " + text_of(happened.skill) : "";
    text += happened.status ? " status " + text_of(happened.status) : "";
    text += happened.critical ? " critical" : "";
    text += happened.other ? " other " + text_of(happened.other) : "";
    text += happened.amount != 0 ? fmt::format(" amount {}", happened.amount) : "";
    text += happened.reason != refusal::none ? " reason " + text_of(happened.reason) : "";
    return text;
}

template <class T>
struct text_formatter : fmt::formatter<fmt::string_view> {
    auto format(const T& value, fmt::format_context& context) const {
        return fmt::formatter<fmt::string_view>::format(text_of(value), context);
    }
};

} // namespace windup::detail

/// @cond
// clang-format off
template <> struct fmt::formatter<windup::duration> : windup::detail::text_formatter<windup::duration> {};
template <> struct fmt::formatter<windup::instant> : windup::detail::text_formatter<windup::instant> {};
template <> struct fmt::formatter<windup::fixed> : windup::detail::text_formatter<windup::fixed> {};
template <> struct fmt::formatter<windup::distance> : windup::detail::text_formatter<windup::distance> {};
template <> struct fmt::formatter<windup::position> : windup::detail::text_formatter<windup::position> {};
template <> struct fmt::formatter<windup::actor_id> : windup::detail::text_formatter<windup::actor_id> {};
template <> struct fmt::formatter<windup::problem> : windup::detail::text_formatter<windup::problem> {};
template <> struct fmt::formatter<windup::refusal> : windup::detail::text_formatter<windup::refusal> {};
template <> struct fmt::formatter<windup::event_kind> : windup::detail::text_formatter<windup::event_kind> {};
template <> struct fmt::formatter<windup::event> : windup::detail::text_formatter<windup::event> {};
// clang-format on
template <class Kind>
struct fmt::formatter<windup::basic_id<Kind>>
    : windup::detail::text_formatter<windup::basic_id<Kind>> {};
/// @endcond

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/text.hpp>
#endif
