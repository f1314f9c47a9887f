#pragma once

// Writes the `Report` of page/record.d.ts.

#include "curves.hpp"
#include "run_json.hpp"
#include "study.hpp"
#include "summary_table.hpp"

namespace windup::detail::program {

/// One run of a scenario, which must outlast it.
struct drawn_run {
    drawn_record record;
    std::vector<problem> failures;

    drawn_run(const game& rules, const scenario& played, std::int32_t tick_hz,
              const log_reader& reader = {})
        : record{played, tick_hz}, failures{rules.play(played, tick_hz, reader, &record)} {}
};

/// Says what `--set` has changed.
inline nlohmann::json settings_json(const play_options& play, const loader& files) {
    nlohmann::json made = nlohmann::json::array();
    if (files.overrides.empty()) {
        return made;
    }
    const result<scenario> unchanged = play.load({files.effects});
    for (const constant_def& each : files.overrides) {
        const formula* was =
            unchanged ? tables_of(unchanged->content).names.constant(each.key) : nullptr;
        made.push_back(fmt::format("{} is set to {}{}.", each.key, ranks_text(each.value),
                                   was == nullptr ? "" : ", from " + ranks_text(*was)));
    }
    return made;
}

inline nlohmann::json report_of(const drawn_run& run, const play_options& play, const loader& files,
                                bool with_replay) {
    const scenario& played = run.record.played;
    nlohmann::json made{
        {"title", valid_text(played.file.substr(played.file.find_last_of("/\\") + 1))},
        {"about", played.about()},
        {"settings", settings_json(play, files)},
        {"caption", ""},
        {"seed", std::to_string(played.seed)},
        {"tickHz", play.tick_hz},
        {"failures", nlohmann::json::array()},
        {"run", run_json::of(run.record, with_replay)}};
    for (const problem& fault : run.failures) {
        made["failures"].push_back(valid_text(to_string(fault)));
    }
    return made;
}

/// A plot for each figure of the teams that changes, and for each actor's shares by skill.
inline nlohmann::json sweep_plots(const nlohmann::json& swept) {
    nlohmann::json plots = nlohmann::json::array();
    const auto add = [&](const std::string& title, const std::string& name, const curve& each) {
        if (plots.empty() || plots.back()["title"] != title) {
            plots.push_back({{"title", title}, {"constant", swept["constant"]}});
        }
        nlohmann::json& lines = plots.back()["lines"];
        nlohmann::json& line = lines.emplace_back(
            nlohmann::json{{"name", name}, {"colour", each.place.value_or(lines.size())}});
        for (const curve::point& at : each.points) {
            line["points"].push_back(
                {at.value, at.mean ? nlohmann::json(*at.mean) : nlohmann::json{}, at.error});
        }
    };
    const std::vector<curve> teams = team_curves(swept);
    for (const curve& each : teams) {
        if (any_is(teams, [&](const curve& other) {
                return other.figure == each.figure && other.varies();
            })) {
            add(each.figure, each.whose, each);
        }
    }
    for (const curve& each : skill_curves(swept)) {
        if (each.varies()) {
            add(each.whose, each.figure, each);
        }
    }
    return plots;
}

/// From what `windup sim --json` prints.
inline nlohmann::json summary_json(const nlohmann::json& summary) {
    const bool is_sweep = summary.contains("sweep");
    nlohmann::json made{{"text", runs_text(summary)}};
    made["tables"] = is_sweep ? sweep_tables(summary["sweep"]) : summary_tables(summary);
    made["plots"] = is_sweep ? sweep_plots(summary["sweep"]) : nlohmann::json::array();
    return made;
}

} // namespace windup::detail::program
