#pragma once

// The report's rows of casts, hits, heals, cooldowns and statuses.

#include "drawing.hpp"
#include "fight_record.hpp"

namespace windup::detail::program {

inline constexpr std::string_view timeline_legend =
    R"(<p><b class="cast">&#9632;</b> cast <b class="interrupted">&#9632;</b> interrupted )"
    R"(<b class="cooldown">&#9644;</b> cooldown <b class="hit">&#9679;</b> hit <b class="critical">&#9679;</b> critical hit )"
    R"(<b class="heal">&#9679;</b> heal <b class="absorb">&#9679;</b> absorb <b class="status">&#9632;</b> status. )";

/// A skill's or a status's name, or else its key.
inline std::string shown_name(const windup::content& content, const std::string& key,
                              bool is_status) {
    const windup::skill* skill = is_status ? nullptr : content.find_skill(key);
    const status_def* status = content.find_status(key);
    const std::string& name = skill != nullptr    ? skill->def->name
                              : status != nullptr ? status->name
                                                  : key;
    return name.empty() ? key : name;
}

inline void draw_stretches(drawing& chart, const stretches& all, const std::string& key,
                           std::string_view style, double top, double height,
                           const std::string& name, instant end) {
    const auto found = all.find(key);
    if (found == all.end()) {
        return;
    }
    for (const stretch& each : found->second) {
        const instant to = each.to.value_or(end);
        chart.box(chart.x(each.from), chart.x(to), top, height,
                  each.interrupted ? "interrupted" : style,
                  fmt::format("{}: {}, from {:g} s to {:g} s", name, style, each.from.seconds(),
                              to.seconds()));
    }
}

inline void draw_timeline(drawing& chart, const fight_record& run, const fighter& actor,
                          const windup::content& content) {
    struct mark {
        const amount_given* given;
        std::string_view style;
    };
    std::map<std::string, std::vector<mark>> causes;
    for (const auto& each : actor.casts) {
        causes.try_emplace(each.first);
    }
    for (const amount_given& hit : actor.hits) {
        causes[hit.cause].push_back({&hit, hit.critical ? "critical" : "hit"});
    }
    for (const auto& [all, style] : {std::pair{&actor.heals, "heal"}, {&actor.absorbs, "absorb"}}) {
        for (const amount_given& each : *all) {
            causes[each.cause].push_back({&each, style});
        }
    }
    if (causes.empty() && actor.statuses.empty()) {
        return;
    }
    const instant end = actor.left.value_or(run.end);
    chart.label(chart.add_row(26) + 20, actor.name, "name");
    for (const auto& [key, marks] : causes) {
        const double top = chart.add_row(26);
        const std::string name = shown_name(content, key, false);
        chart.label(top + 16, name);
        draw_stretches(chart, actor.cooldowns, key, "cooldown", top + 20, 3, name, end);
        draw_stretches(chart, actor.casts, key, "cast", top + 7, 12, name, end);
        for (const auto& [given, style] : marks) {
            const std::string_view verb = style == "heal"     ? "heals "
                                          : style == "absorb" ? "absorbs "
                                                              : "";
            chart.dot(chart.x(given->at), top + 4, style,
                      fmt::format("{}: {}{} {} {}, at {:g} s", name, verb, given->amount,
                                  verb.empty() ? "to" : "for", run.fighters[given->receiver].name,
                                  given->at.seconds()));
        }
    }
    for (const auto& each : actor.statuses) {
        const double top = chart.add_row(16);
        const std::string name = shown_name(content, each.first, true);
        chart.label(top + 12, name);
        draw_stretches(chart, actor.statuses, each.first, "status", top + 3, 10, name, end);
    }
}

} // namespace windup::detail::program
