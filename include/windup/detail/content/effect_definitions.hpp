#pragma once

#include <windup/content/effects.hpp>
#include <windup/detail/core/variants.hpp>

namespace windup {

// The variant's own copies and moves take much longer to compile, above all when inlined.

WINDUP_APART WINDUP_API effect::effect(const effect& other)
    : effect_identity{other.identity}, terms{other.terms} {
    detail::visit_held(other.what,
                       [this]<class Action>(const Action& held) { what.emplace<Action>(held); });
}

WINDUP_APART WINDUP_API void effect::move_from(effect& other) noexcept {
    detail::visit_held(
        other.what, [this]<class Action>(Action& held) { what.emplace<Action>(std::move(held)); });
    terms = std::move(other.terms);
    identity = other.identity;
}

WINDUP_APART WINDUP_API effect::effect(effect&& other) noexcept {
    move_from(other);
}

WINDUP_API effect& effect::operator=(const effect& other) {
    return *this = effect(other);
}

WINDUP_APART WINDUP_API effect& effect::operator=(effect&& other) noexcept {
    effect held(std::move(other)); // It may be this effect, or inside it.
    move_from(held);
    return *this;
}

// NOLINTNEXTLINE(modernize-use-equals-default): g++ refuses the hint on a defaulted one.
WINDUP_APART WINDUP_API effect::~effect() {}

} // namespace windup
