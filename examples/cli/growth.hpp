#pragma once

// Content that can grow until its budget of work cuts it off.

#include <windup/content/content.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace windup::detail::program {

/// Looks through one skill or status, and through all that it casts and applies.
class growth_check {
public:
    /// What was found, each once.
    std::set<std::string> warnings;

    growth_check(const windup::content& content, const skill_def& skill) : content_{content} {
        for (const hit_def& hit : skill.hits) {
            check_repeats("a hit", hit.every.at(1), hit.times.at(1));
        }
        follow(skill, {});
    }

    growth_check(const windup::content& content, const status_def& status) : content_{content} {
        if (const status_def* given =
                status.aura ? content.find_status(status.aura->status.key()) : nullptr;
            given != nullptr && !status.aura->area.others &&
            status.aura->area.who != side::enemies &&
            std::any_of(given->suppresses.begin(), given->suppresses.end(), [&](const auto& label) {
                return label.key() == status.key ||
                       std::count(status.tags.begin(), status.tags.end(), label.key()) != 0;
            })) {
            warnings.emplace("its aura gives its holder a status that suppresses it");
        }
        check_repeats("its period", status.every.at(1), INT32_MAX);
        follow(status.effects, {});
        for (const trigger_def& trigger : status.triggers) {
            is_hot_ = trigger.chains && trigger.cooldown.at(1) < too_often;
            follow(trigger.effects, {});
            if (is_hot_ && trigger.on == trigger_event::end && status.duration &&
                status.duration->at(1) < too_often) {
                warnings.emplace("it ends almost at once, and its end can set off more");
            }
        }
    }

private:
    static constexpr duration too_often = duration::from_us(10'000);
    /// It stops following after this many lists, so that large content is checked quickly.
    static constexpr int most_lists = 2'000;

    /// What a list of effects lies inside.
    struct nesting {
        /// Each runs the list once for everyone in it.
        int areas = 0;
        int zones = 0;
        int lists = 0;
        /// The summon whose skill it is, if it is one's.
        const npc_def* summon = nullptr;
    };

    void check_repeats(std::string_view what, duration every, std::int32_t times) {
        if (every > duration{} && every < too_often && times > 100) {
            warnings.insert(
                fmt::format("{} repeats every {:g} milliseconds", what, every.seconds() * 1'000));
        }
    }

    nesting enter(const area_def& area, nesting outer) {
        const bool is_written_out = area.most && area.most->text() == nullptr;
        const fixed most = is_written_out ? area.most->at(limits::rank) : 0;
        if (area.shape == area_shape::chain && most > 1'000) {
            warnings.emplace("a chain has more than 1,000 links");
        }
        if (is_written_out && most <= 1) {
            return outer;
        }
        if (is_hot_) {
            warnings.emplace("a trigger that chains has an area and no cooldown, so each one "
                             "struck can set off another");
        }
        if (++outer.areas > 2) {
            warnings.emplace("areas lie three deep, and each is repeated for everyone in the last");
        }
        return outer;
    }

    void follow(const npc_def& summon, nesting outer) {
        if (outer.summon == &summon) {
            warnings.emplace("a summon can summon its own kind");
            return;
        }
        const nesting inner{.lists = outer.lists,
                            .summon = outer.summon == nullptr ? &summon : outer.summon};
        for (const auto& known : summon.skills) {
            const skill_def& skill = *content_.find_skill(known.key())->def;
            follow(skill, inner);
            if (const status_def* passive = content_.find_status(skill.passive.key())) {
                follow(passive->effects, inner);
                for (const trigger_def& trigger : passive->triggers) {
                    follow(trigger.effects, inner);
                }
            }
        }
    }

    void follow(const skill_def& skill, nesting outer) {
        for (const hit_def& hit : skill.hits) {
            follow(hit.effects, hit.area ? enter(*hit.area, outer) : outer);
        }
    }

    void follow(const std::vector<effect>& effects, nesting outer) {
        if (++lists_ > most_lists || ++outer.lists > limits::effect_depth) {
            return;
        }
        for (const effect& item : effects) {
            if (const auto* zone = std::get_if<windup::zone>(&item.what)) {
                check_repeats("a zone", zone->every.at(1), zone->times.at(1));
                if (outer.zones != 0) {
                    warnings.emplace("a zone makes another for each one that it strikes");
                }
                nesting inner = enter(zone->area, outer);
                ++inner.zones;
                follow(zone->effects, inner);
                follow(zone->pulse_effects, outer);
            } else if (const auto* strike = std::get_if<windup::strike>(&item.what)) {
                follow(strike->effects, enter(strike->area, outer));
            } else if (const auto* shot = std::get_if<launch>(&item.what)) {
                follow(shot->effects, outer);
                follow(shot->end_effects, outer);
            } else if (const auto* dash = std::get_if<windup::dash>(&item.what)) {
                follow(dash->effects, outer);
            } else if (const auto* later = std::get_if<delayed>(&item.what)) {
                follow(later->effects, outer);
            } else if (const auto* acts = std::get_if<act_as>(&item.what)) {
                follow(acts->effects, outer);
            } else if (const auto* again = std::get_if<repeat>(&item.what)) {
                follow(again->effects, outer);
            } else if (const auto* summon = std::get_if<summon_npc>(&item.what)) {
                if (!summon->most && !summon->duration && outer.areas != 0) {
                    warnings.emplace(
                        "each one struck makes a summon that has no duration and no most");
                }
                follow(summon->effects, outer);
                follow(*content_.find_npc(summon->npc.key()), outer);
            } else if (const auto* move = std::get_if<force_move>(&item.what)) {
                follow(move->effects, outer);
                follow(move->on_wall, outer);
                if (move->touch) {
                    follow(move->touch->effects, enter({.most = move->touch->most}, outer));
                }
            } else if (const auto* cast = std::get_if<cast_skill>(&item.what)) {
                follow(*content_.find_skill(cast->skill.key())->def, outer);
            } else if (const auto* applied = std::get_if<apply_status>(&item.what)) {
                // An actor renews a status that it has, so only new instances multiply.
                const status_def& status = *content_.find_status(applied->status.key());
                if (status.stacking == stacking_mode::separate) {
                    follow(status.effects, outer);
                }
            }
        }
    }

    const windup::content& content_;
    /// Whether the effects are a trigger's that can fire itself again at once.
    bool is_hot_ = false;
    int lists_ = 0;
};

} // namespace windup::detail::program
