#pragma once

#include <windup/detail/content/tables.hpp>
#include <windup/detail/view/rounding.hpp>
#include <windup/view/bars.hpp>

#include <algorithm>

namespace windup {

WINDUP_API std::optional<cast_bar> cast_bar_of(const seen_actor& actor,
                                               const content& definitions) {
    const skill* used = actor.cast ? definitions.find(actor.cast->skill) : nullptr;
    if (used == nullptr) {
        return std::nullopt;
    }
    const seen_cast& cast = *actor.cast;
    const duration whole = cast.charging && used->def->charge_up ? used->def->charge_up->full.at(1)
                                                                 : cast.ends - cast.started;
    return cast_bar{detail::name_of(*used->def),
                    detail::share_of((actor.now - cast.started).us(), whole.us()),
                    detail::most(cast.ends - actor.now, duration{}), cast.charging};
}

WINDUP_API std::vector<status_icon> status_icons_of(const seen_actor& actor,
                                                    const content& definitions) {
    std::vector<status_icon> icons;
    for (const seen_status& held : actor.statuses) {
        const status_def* def = definitions.find(held.id);
        const auto seconds =
            held.ends ? std::optional{detail::seconds_up(*held.ends - actor.now)} : std::nullopt;
        const auto same = std::find_if(icons.begin(), icons.end(),
                                       [&](const status_icon& each) { return each.id == held.id; });
        if (same != icons.end()) {
            same->stacks += held.stacks;
            same->seconds =
                same->seconds && seconds ? detail::most(same->seconds, seconds) : std::nullopt;
        } else if (def != nullptr) {
            icons.push_back({held.id, detail::name_of(*def), def->look.icon, held.stacks, seconds});
        }
    }
    return icons;
}

WINDUP_API colour glow_of(const seen_actor& actor, const content& definitions) {
    const skill* used = actor.cast ? definitions.find(actor.cast->skill) : nullptr;
    if (used == nullptr) {
        return {};
    }
    colour glow = used->def->look.glow;
    glow.alpha = static_cast<std::uint8_t>(
        static_cast<float>(glow.alpha) *
        detail::share_of((actor.now - actor.cast->started).us(), 250'000));
    return glow;
}

} // namespace windup
