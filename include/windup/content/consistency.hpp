#pragma once

#include <windup/content/content_def.hpp>
#include <windup/content/lookup.hpp>
#include <windup/core/problem_log.hpp>

// Checks that involve several fields. Each passes over a field that is out of range by itself,
// since that is reported already.

namespace windup::detail {

inline std::string ms_text(duration time) {
    return decimal_text(time.us(), 1'000) + " ms";
}

constexpr bool in_range(duration time) {
    return time >= duration{} && time <= limits::longest_time;
}

/// For anything with `every` and `times`.
template <class Repeating>
void inspect_repeats(const Repeating& item, problem_log& log) {
    if (item.times > 1 && item.every == duration{}) {
        log.add_at("every_ms", "must be above 0 when \"times\" is above 1");
    }
}

template <class Repeating>
constexpr duration last_repeat(const Repeating& item) {
    return duration::from_us(
        saturating_sum(item.at.us(), saturating_product(item.every.us(), item.times - 1)));
}

inline void inspect(const hit_def& hit, problem_log& log) {
    inspect_repeats(hit, log);
}

inline void inspect(const skill_def& skill, problem_log& log) {
    const auto in_hits = log.enter("hits");
    for (std::size_t i = 0; i < skill.hits.size() && in_range(skill.cast); ++i) {
        const hit_def& hit = skill.hits[i];
        if (in_range(hit.at) && in_range(hit.every) && hit.times > 0 &&
            last_repeat(hit) > skill.cast) {
            const auto in_hit = log.enter(i);
            log.add_at(hit.at > skill.cast ? "at_ms" : "times",
                       "the hit at " + ms_text(last_repeat(hit)) +
                           " falls after the cast ends, at " + ms_text(skill.cast));
        }
    }
}

/// For each skill, the one whose cooldown it uses in the end. A loop is reported where it closes.
inline std::vector<std::uint32_t> cooldown_owners(const std::vector<skill_def>& skills,
                                                  problem_log& log) {
    constexpr std::uint32_t on_trail = no_index - 1;
    std::vector<std::uint32_t> owners(skills.size(), no_index);
    std::vector<std::uint32_t> trail;
    for (std::uint32_t first = 0; first < skills.size(); ++first) {
        std::uint32_t at = first;
        while (owners[at] == no_index && skills[at].cooldown_of.index() != no_index) {
            owners[at] = on_trail;
            trail.push_back(at);
            at = skills[at].cooldown_of.index();
        }
        if (owners[at] == on_trail) {
            const auto in_skills = log.enter("skills");
            const auto in_skill =
                log.enter(trail.back(), skill_def::noun, skills[trail.back()].key);
            log.add_at("cooldown_of",
                       "is circular: " + in_quotes(skills[at].key) + " leads back to this skill");
        }
        owners[at] = owners[at] >= on_trail ? at : owners[at];
        for (const std::uint32_t passed : std::exchange(trail, {})) {
            owners[passed] = owners[at];
        }
    }
    return owners;
}

/// Groups are known by a hash of their key, so two keys must not share one.
inline void inspect_group_numbers(const std::vector<skill_def>& skills, problem_log& log) {
    std::vector<std::string_view> keys;
    for (const skill_def& skill : skills) {
        for (const group_time& group : skill.groups) {
            keys.push_back(group.key);
        }
    }
    id_lookup seen{keys.size()};
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
        const std::string_view first = keys[seen.add(number_for(keys[i]), i)];
        if (first != keys[i]) {
            log.add_at("skills", "the groups " + in_quotes(first) + " and " + in_quotes(keys[i]) +
                                     " have the same hash; rename one");
        }
    }
}

} // namespace windup::detail
