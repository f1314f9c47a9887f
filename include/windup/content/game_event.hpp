#pragma once

#include <windup/content/number.hpp>
#include <windup/core/text.hpp>
#include <windup/detail/content/any_reference.hpp>

namespace windup {

/// The name of a game event, as a hash that is the same in any content and any release. Compare it
/// with text: `happened.name == "shake"`.
struct event_name {
    /// 0 for none.
    std::uint32_t value = 0;

    constexpr event_name() = default;
    constexpr event_name(std::string_view text) : value{detail::number_for(text)} {}
    constexpr event_name(const char* text) : event_name{std::string_view{text}} {}
    event_name(const std::string& text) : event_name{std::string_view{text}} {}

    constexpr explicit operator bool() const { return value != 0; }
    friend constexpr bool operator==(event_name, event_name) = default;
    friend constexpr auto operator<=>(event_name, event_name) = default;
};

/// Which clients are told of a game event.
enum class audience : std::uint8_t {
    in_view,  ///< Those who are shown its receiver, or with none, whose view covers its place.
    owner,    ///< The one who controls its receiver.
    everyone, ///< All of them. Those who are not shown its receiver get no receiver and no place.
};

/// Gives an event that means nothing to the rules: a sound, a step of a quest, a camera shake. It
/// needs no living receiver.
struct game_event {
    static constexpr std::string_view keyword = "event";
    std::string name{};
    /// Rounded to a whole number.
    formula amount{};
    windup::audience audience = audience::in_view;
};

namespace detail {

constexpr auto keywords(type_tag<audience> /*type*/) {
    return word_list("in_view", "owner", "everyone");
}

} // namespace detail
} // namespace windup
