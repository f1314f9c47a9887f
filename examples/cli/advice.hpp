#pragma once

// What loads, but cannot work or is seldom what was meant.

#include "growth.hpp"

#include <windup/content/content.hpp>
#include <windup/detail/content/queries.hpp>
#include <windup/detail/content/tables.hpp>
#include <windup/detail/content/value_type.hpp>

#include <fmt/format.h>

namespace windup::detail::program {

struct finding {
    std::string_view noun{};
    std::string_view key{};
    std::string text{};
    /// Whether it can never do anything.
    bool is_error = false;
};

class advisor {
public:
    std::vector<finding> findings;

    explicit advisor(const content& whole) : known_{tables_of(whole)} {
        for (const skill& each : known_.skills) {
            begin(*each.def);
            review(each);
        }
        for (const status_def& each : known_.def.statuses) {
            begin(each);
            review(each);
        }
        review_actor_tags(known_.def.npcs);
        review_actor_tags(known_.def.classes);
        review_actor_tags(known_.def.races);
        review_growth(whole, known_.def.skills);
        review_growth(whole, known_.def.statuses);
    }

private:
    template <class Def>
    void begin(const Def& def) {
        about_ = {Def::noun, def.key};
    }

    void note(std::string text, bool is_error = false) {
        findings.push_back({about_.noun, about_.key, std::move(text), is_error});
    }

    template <class Def>
    void review_actor_tags(const std::vector<Def>& defs) {
        for (const Def& each : defs) {
            begin(each);
            review_tags(each.tags);
        }
    }

    template <class Def>
    void review_growth(const content& whole, const std::vector<Def>& defs) {
        for (const Def& each : defs) {
            begin(each);
            for (const std::string& warning : growth_check{whole, each}.warnings) {
                note(warning + "; it may reach the limit on work");
            }
        }
    }

    void review_tags(const std::vector<std::string>& tags) {
        constexpr std::size_t shortest_stem = 4;
        for (const std::string_view meant : built_in_tags) {
            const auto is_like = [&](const std::string& tag) {
                const std::size_t shared = as_size(
                    std::mismatch(tag.begin(), tag.end(), meant.begin(), meant.end()).first -
                    tag.begin());
                const bool is_stem =
                    shared >= shortest_stem && (shared == tag.size() || shared + 2 >= meant.size());
                return tag.find_first_of("._") == std::string::npos &&
                       place_in(built_in_tags, tag) == no_index &&
                       (is_stem ||
                        edit_distance(lower_case(tag), meant) <= (meant.size() < 9 ? 1 : 2));
            };
            if (const std::string* like = first_where(tags, is_like);
                like != nullptr && std::count(tags.begin(), tags.end(), meant) == 0) {
                note(fmt::format(R"(the tag "{}" has no rule; did you mean "{}"?)", *like, meant));
            }
        }
    }

    void review(const status_def& status) {
        review_tags(status.tags);
        if (known_.def.rules.assist == duration{} &&
            any_is(status.triggers,
                   [](const trigger_def& each) { return each.on == trigger_event::assist; })) {
            note(R"(its "assist" trigger never fires, since the rules have no "assist_ms")");
        }
        if (!status.untargetable &&
            std::count(status.tags.begin(), status.tags.end(), "untargetable") != 0) {
            note(R"(the tag "untargetable" has no rule; write "untargetable": true)");
        }
        review_all(status.effects, status.school.index());
        for (const trigger_def& trigger : status.triggers) {
            review_all(trigger.effects, status.school.index());
        }
    }

    void review(const skill& used) {
        using namespace literals;
        const skill_def& def = *used.def;
        const bool needs_reach = def.target == target_mode::chosen ||
                                 def.target == target_mode::point ||
                                 def.target == target_mode::object;
        if (needs_reach && is_zero(def.reach) && def.pressable) {
            note("it has no reach, so its target must be on the caster's own spot");
        }
        const auto reads_distance = [](const any_number* each) {
            return any_op(*each, [](formula_op op) { return op == formula_op::distance; });
        };
        if (def.target == target_mode::point &&
            (any_is(used.evaluated, reads_distance) || (def.when && reads_distance(&*def.when)))) {
            note(R"(outside its hits, "distance" is 0 unless the press names an actor)");
        }
        for (const auto& [key, time] :
             {std::pair{"cooldown_ms", def.cooldown.at(1)}, std::pair{"cast_ms", def.cast.at(1)}}) {
            if (time > 0_ms && time < 10_ms) {
                note(fmt::format("its {} is only {:g} milliseconds; were seconds meant?", key,
                                 time.seconds() * 1'000));
            }
        }
        if (def.charges.at(1) > 1 && (def.cooldown_of || is_zero(def.cooldown))) {
            note(def.cooldown_of
                     ? R"(its "charges" do nothing, since "cooldown_of" gives it another skill's)"
                     : R"(its "charges" never run out, since it has no "cooldown_ms")");
        }
        for (const hit_def& hit : def.hits) {
            review(hit, used);
        }
        if (def.target == target_mode::point && !def.hits.empty()) {
            review_use_of_point(def);
        }
    }

    void review(const hit_def& hit, const skill& used) {
        const target_mode mode = used.target;
        const bool strikes_nobody = (mode == target_mode::point || mode == target_mode::direction ||
                                     mode == target_mode::marker) &&
                                    !hit.area && hit.to == party::target &&
                                    !std::binary_search(known_.cast_by_effects.begin(),
                                                        known_.cast_by_effects.end(), used.index);
        if (strikes_nobody) {
            review_unstruck(hit.effects, fmt::format(R"(a "{}" skill's hit)", to_string(mode)),
                            R"(give the hit an "area", or put it in a "launch")");
        }
        if (!is_zero(hit.every) && hit.times == number<std::int32_t>{1}) {
            note(R"(a hit has "every_ms" and no "times", so it lands once)");
        }
        for (const effect& item : hit.effects) {
            const auto* shot = std::get_if<launch>(&item.what);
            if (shot != nullptr && shot->range.at(1) < used.reach && used.reach != everywhere) {
                note("its projectile's range is less than its reach, so it can fall short");
            }
        }
        review_all(hit.effects, used.school);
    }

    /// Notes a round area on the caster, if nothing else of the skill goes to its point.
    void review_use_of_point(const skill_def& def) {
        bool has_round = false;
        bool uses_point = false;
        const auto take = [&](const area_def& area) {
            const bool is_round = area.shape != area_shape::cone &&
                                  area.shape != area_shape::line &&
                                  area.centre.of == area_centre::source &&
                                  is_zero(area.centre.ahead) && is_zero(area.centre.aside);
            (is_round ? has_round : uses_point) = true;
        };
        for (const hit_def& hit : def.hits) {
            if (hit.area) {
                take(*hit.area);
            }
            for (const effect& item : hit.effects) {
                if (const auto* blast = std::get_if<strike>(&item.what)) {
                    take(blast->area);
                } else if (const auto* ground = std::get_if<zone>(&item.what)) {
                    take(ground->area);
                } else if (const auto* applies = std::get_if<apply_status>(&item.what)) {
                    const status& kind = known_.statuses[applies->status.index()];
                    uses_point = uses_point || kind.keeps_point || kind.is_marker;
                } else {
                    uses_point = uses_point || can_last(item) ||
                                 is_one_of<cast_skill, act_as, repeat, remember>(item);
                }
            }
        }
        if (has_round && !uses_point) {
            note(R"(it aims at a point, but its area is around the caster; add "centre": "point")");
        }
    }

    /// For a list that is given with nobody struck.
    void review_unstruck(const std::vector<effect>& effects, std::string_view list,
                         std::string_view fix) {
        for (const effect& item : effects) {
            if (item.terms.to == party::target && !needs_nobody(item) &&
                !is_one_of<own_effect>(item)) {
                note(
                    fmt::format(
                        R"("{}" needs someone struck, and {} strikes nobody; {}, or give it a "to")",
                        action_of(item).keyword, list, fix),
                    true);
            }
        }
    }

    /// `school` is the one that damage and healing inherit.
    void review_all(const std::vector<effect>& effects, std::uint32_t school) {
        for_each_effect(effects, [&](const effect& item) {
            const effect_terms& terms = item.terms;
            if (terms.critical && !terms.school && !terms.miss && !terms.resist &&
                (school == no_index || !is_one_of<damage, heal>(item))) {
                note(R"(an effect with no school is not rolled, so its "critical" does nothing)");
            }
            visit_held(item.what, [this](const auto& action) { this->review_action(action); });
        });
    }

    static void review_action(const auto& /*action*/) {}

    void review_action(const apply_status& action) {
        const status_def& def = known_.def.statuses[action.status.index()];
        if (known_ranks(action.stacks) == 1 && known_ranks(def.max_stacks) == 1 &&
            action.stacks.at(1) > def.max_stacks.at(1)) {
            note(fmt::format(R"(it applies {} stacks of "{}", whose "max_stacks" is {})",
                             action.stacks.at(1).rounded(), def.key, def.max_stacks.at(1)));
        }
    }

    void review_action(const restock& action) {
        if (!is_counted(known_.def.items[action.item.index()])) {
            note(fmt::format(R"(it restocks "{}", which has no "count" and no "charges")",
                             action.item.key()),
                 true);
        }
    }

    void review_action(const zone& action) {
        if (!action.status && !is_zero(action.every) && action.times == number<std::int32_t>{1}) {
            note(R"(a zone has "every_ms" and no "times", so it pulses once)");
        }
        review_unstruck(action.pulse_effects, R"("pulse_effects")", R"(move it to "effects")");
    }

    void review_action(const launch& action) {
        for (const effect& last : action.end_effects) {
            const auto* blast = std::get_if<strike>(&last.what);
            if (blast != nullptr && blast->area.centre.of == area_centre::source) {
                note(
                    R"(its projectile ends in a strike around the caster; add "centre": "here" for one where it lands)");
            }
        }
        review_unstruck(action.end_effects, R"("end_effects")", R"(put it in a "strike")");
    }

    const tables& known_;
    finding about_;
};

} // namespace windup::detail::program
