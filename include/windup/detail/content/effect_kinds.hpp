#pragma once

#include <windup/detail/content/value_type.hpp>

namespace windup::detail {

/// One kind of effect, built in or the game's own, for whatever reads or writes effects by keyword.
struct effect_kind {
    std::string_view keyword{};
    const value_type* type = nullptr;
    /// Makes the effect one of this kind, at its defaults, and gives that for the caller to fill.
    void* (*reset)(effect&) = nullptr;
    /// The rest is for a game's own.
    shared<void> (*copy)(const void*) = nullptr;
    bool needs_receiver = true;
};

using effect_kinds = std::span<const effect_kind>;

effect_kinds built_in_effects();

/// Null if there is none.
const effect_kind* find_kind(effect_kinds among, std::string_view keyword);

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
constexpr effect_kind kind_of_own() {
    effect_kind made{Own::keyword, type_of<Own>,
                     [](effect& item) {
                         return item.what.emplace<own_effect>(wrap_own_effect(Own{})).data.get();
                     },
                     [](const void* data) -> shared<void> {
                         return shared<void>::make<Own>(*static_cast<const Own*>(data));
                     }};
    if constexpr (requires { Own::needs_receiver; }) {
        made.needs_receiver = Own::needs_receiver;
    }
    return made;
}

template <class... Own>
inline constexpr std::array<effect_kind, sizeof...(Own)> own_kinds{kind_of_own<Own>()...};

template <class Own>
own_effect wrap_own_effect(Own data) {
    return {Own::keyword, own_kinds<Own>.data(), shared<void>::make<Own>(std::move(data))};
}

template <template <class...> class List, class... Own>
constexpr effect_kinds kinds_in(List<Own...> /*listed*/) {
    return own_kinds<Own...>;
}

/// The own effects of those rules.
template <class Rules>
constexpr effect_kinds effects_of() {
    return kinds_in(typename Rules::effects{});
}

} // namespace windup::detail
