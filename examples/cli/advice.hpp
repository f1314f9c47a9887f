#pragma once

// What is valid in content, but is seldom what was meant.

#include <windup/content/content.hpp>

#include <fmt/format.h>

namespace windup::detail::program {

inline void advise_on_launch(const launch& shot, const skill_def& skill,
                             std::vector<std::string>& advice) {
    if (shot.range.at(1) < skill.reach.at(1) && skill.reach.at(1) != everywhere) {
        advice.emplace_back("its projectile's range is less than its reach, so it can fall short");
    }
    for (const effect& last : shot.end_effects) {
        const auto* blast = std::get_if<windup::strike>(&last.what);
        if (blast != nullptr && blast->area.centre.of == area_centre::source) {
            advice.emplace_back(
                R"(its projectile ends in a strike around the caster; add "centre": "point" for one where it lands)");
        }
    }
}

inline std::vector<std::string> advice_on(const skill_def& skill) {
    using namespace literals;
    std::vector<std::string> advice;
    const bool needs_reach =
        skill.target == target_mode::chosen || skill.target == target_mode::point;
    if (needs_reach && skill.reach.at(1) == 0_m && skill.pressable) {
        advice.emplace_back("it has no reach, so its target must be on the caster's own spot");
    }
    for (const auto& [key, time] :
         {std::pair{"cooldown_ms", skill.cooldown.at(1)}, std::pair{"cast_ms", skill.cast.at(1)}}) {
        if (time > 0_ms && time < 10_ms) {
            advice.push_back(fmt::format("its {} is only {:g} milliseconds; were seconds meant?",
                                         key, time.seconds() * 1'000));
        }
    }
    for (const hit_def& hit : skill.hits) {
        for (const effect& item : hit.effects) {
            if (const auto* shot = std::get_if<launch>(&item.what)) {
                advise_on_launch(*shot, skill, advice);
            }
        }
    }
    return advice;
}

} // namespace windup::detail::program
