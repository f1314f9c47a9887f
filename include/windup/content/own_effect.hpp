#pragma once

#include <windup/content/content.hpp>
#include <windup/content/fingerprint.hpp>
#include <windup/content/validator.hpp>

namespace windup {

/// Lists a game's own effects, as `using effects = windup::own_effects<drain, swap>` in its rules.
///
/// Each has a `keyword` of its own, and `static void fields(auto visit)`, which calls
/// `visit("json_key", &type::member)` for each member. A member may be any type that a definition
/// has. It is skipped unless it has a living receiver, or says
/// `static constexpr bool needs_receiver = false`.
template <class... Effects>
struct own_effects {};

namespace detail {

template <class Own>
requires requires {
    Own::fields([](auto... /*field*/) {});
}
void describe(type_tag<Own> /*type*/, auto visit) {
    Own::fields([&](std::string_view name, auto member) {
        visit(field{.name = name, .may_be_negative = true}, member);
    });
}

template <class Own>
struct own_effect_of final : own_effect_body {
    Own data;

    explicit own_effect_of(Own given) : data{std::move(given)} {}

    std::shared_ptr<const own_effect_body> reviewed(validator& checker) const override {
        auto copy = std::make_shared<own_effect_of>(data);
        checker.review(copy->data);
        return copy;
    }

    [[nodiscard]] std::uint64_t hash(bool for_client) const override {
        return fingerprint{for_client}.of(data);
    }
};

template <class Own>
own_effect wrap_own_effect(Own data) {
    own_effect made{Own::keyword, std::make_shared<const own_effect_of<Own>>(std::move(data))};
    if constexpr (requires { Own::needs_receiver; }) {
        made.needs_receiver = Own::needs_receiver;
    }
    return made;
}

/// Calls `visit(data)` if the effect is one of these. Returns whether it is.
template <class... Effects, class Visit>
bool visit_own_effect(own_effects<Effects...> /*known*/, [[maybe_unused]] const own_effect& item,
                      [[maybe_unused]] Visit visit) {
    return ((item.keyword == Effects::keyword &&
             (visit(static_cast<const own_effect_of<Effects>&>(*item.body).data), true)) ||
            ...);
}

} // namespace detail

} // namespace windup
