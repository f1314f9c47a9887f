#pragma once

#include <windup/content/content_def.hpp>
#include <windup/detail/content/lookup.hpp>
#include <windup/detail/content/queries.hpp>
#include <windup/detail/core/problem_log.hpp>

// Checks that involve several skills.

namespace windup::detail {

WINDUP_RARE inline void report_skill(const std::vector<skill_def>& skills, std::uint32_t index,
                                     std::string_view key, std::string_view cause,
                                     problem_log& log) {
    const auto in_skills = log.enter("skills");
    const auto in_skill = log.enter(index, skill_def::noun, skills[index].key);
    log.add_at(key, cause);
}

WINDUP_RARE inline std::string circular(const skill_def& other) {
    return concat({"is circular: ", in_quotes(other.key), " leads back to this skill"});
}

/// For each skill, the last in its chain of `cooldown_of`. A loop is reported where it closes.
WINDUP_RARE inline std::vector<std::uint32_t> cooldown_owners(const std::vector<skill_def>& skills,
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
            report_skill(skills, trail.back(), "cooldown_of", circular(skills[at]), log);
        }
        owners[at] = owners[at] >= on_trail ? at : owners[at];
        for (const std::uint32_t passed : trail) {
            owners[passed] = owners[at];
        }
        trail.clear();
    }
    return owners;
}

/// Groups are known by a hash of their key, so two keys must not share one.
WINDUP_RARE inline void inspect_group_numbers(const std::vector<skill_def>& skills,
                                              problem_log& log) {
    std::vector<std::string> keys;
    for (const skill_def& skill : skills) {
        for (const group_time& group : skill.groups) {
            add_key(keys, group.key);
        }
    }
    id_lookup seen{keys.size()};
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
        const std::string_view first = keys[seen.add(number_for(keys[i]), i)];
        if (first != keys[i]) {
            log.add_at("skills", concat({"the groups ", in_quotes(first), " and ",
                                         in_quotes(keys[i]), " have the same hash; rename one"}));
        }
    }
}

/// For each skill, the first skill of its combo, or itself if it is not a later stage of one.
WINDUP_RARE inline std::vector<std::uint32_t> combo_roots(const std::vector<skill_def>& skills,
                                                          problem_log& log) {
    std::vector<std::uint32_t> roots(skills.size());
    for (std::uint32_t i = 0; i < roots.size(); ++i) {
        roots[i] = i;
    }
    for (std::uint32_t root = 0; root < skills.size(); ++root) {
        if (!skills[root].combo) {
            continue;
        }
        for (const reference<skill_def>& stage : skills[root].combo->stages) {
            const std::uint32_t at = stage.index();
            if (at == no_index) {
                continue;
            }
            if (skills[at].combo || skills[at].passive || (roots[at] != at && roots[at] != root)) {
                report_skill(
                    skills, root, "combo",
                    concat(
                        {in_quotes(stage.key()),
                         " cannot be a stage: it is passive, or begins a combo, or is in another"}),
                    log);
            }
            roots[at] = root;
        }
    }
    return roots;
}

/// Skills that cast each other would never stop. A loop is reported where it closes.
WINDUP_RARE inline void inspect_casts(const std::vector<skill_def>& skills, problem_log& log) {
    enum mark : std::uint32_t { unseen, on_trail, done };
    std::vector<std::uint32_t> marks(skills.size());
    std::vector<std::uint32_t> pending;
    for (std::uint32_t first = 0; first < skills.size(); ++first) {
        for (pending.push_back(first); !pending.empty();) {
            const std::uint32_t at = pending.back();
            if (marks[at] != mark::unseen) {
                marks[at] = mark::done;
                pending.pop_back();
                continue;
            }
            marks[at] = mark::on_trail;
            for (const hit_def& hit : skills[at].hits) {
                for_each_effect(hit.effects, [&](const effect& item) {
                    const auto* casts = std::get_if<cast_skill>(&item.what);
                    const std::uint32_t next = casts == nullptr ? no_index : casts->skill.index();
                    if (next != no_index && marks[next] == mark::on_trail) {
                        report_skill(skills, at, "hits", circular(skills[next]), log);
                    } else if (next != no_index && marks[next] == mark::unseen) {
                        pending.push_back(next);
                    }
                });
            }
        }
    }
}

} // namespace windup::detail
