#pragma once

// One page that needs no other file. It has a script only if it has a replay.

#include "plots.hpp"
#include "replay_page.hpp"
#include "summary_table.hpp"
#include "timeline.hpp"

#include <windup/detail/program/game.hpp>

namespace windup::detail::program {

/// One run of a scenario, with all that a report shows of it.
struct drawn_run {
    const scenario& played;
    fight_record fight;
    std::optional<replay_record> replay{};
    std::vector<problem> failures{};

    drawn_run(const game& rules, const scenario& source, std::int32_t tick_hz, bool with_replay,
              const log_reader& reader = {})
        : played{source}, fight{source.length(), true} {
        scenario_observer* observer = &fight;
        if (with_replay) {
            observer = &replay.emplace(fight, tick_hz);
        }
        failures = rules.play(played, tick_hz, reader, observer);
    }
    drawn_run(const drawn_run&) = delete;
    drawn_run& operator=(const drawn_run&) = delete;

    /// A fight that is soon over is not drawn to the end of its time.
    [[nodiscard]] instant shown_until() const {
        return least(fight.end, fight.last_event + duration::from_us(2'000'000));
    }
};

inline constexpr std::string_view report_style = R"(<style>
body { font: 14px system-ui, sans-serif; margin: 24px; color: #222; background: #fff }
table { border-collapse: collapse; display: inline-table; vertical-align: top; margin: 0 32px 16px 0 }
td, th { padding: 2px 16px 2px 0; text-align: left; border-bottom: 1px solid #e4e4e4 }
svg { display: block; font-size: 12px } .curve { display: inline-block }
.chart { display: flex } .chart > div { overflow-x: auto } .labels { flex: none; text-anchor: end }
.name { font-weight: bold; font-size: 14px; text-anchor: start }
.grid { stroke: #e4e4e4 } .plot { fill: none; stroke-width: 2 } .second { stroke-dasharray: 5 4 }
.cast { fill: #0072b2; color: #0072b2 } .interrupted { fill: #cc79a7; color: #cc79a7 }
.cooldown { fill: #aaa; color: #aaa } .status { fill: #009e73; color: #009e73 }
.hit { fill: #e69f00; color: #e69f00 } .critical { fill: #b00020; color: #b00020 }
.heal { fill: #00a040; color: #00a040 } .absorb { fill: #56b4e9; color: #56b4e9 }
.error { stroke: #222 } .failed { color: #b00020 }
</style>
)";

/// The timeline is of the first run. The plots have the second too, dashed.
inline std::string chart_html(const drawn_run& run, const drawn_run* second) {
    drawing chart{most(run.shown_until(), (second == nullptr ? run : *second).shown_until())};
    chart.add_axis();
    for (const fighter& actor : run.fight.fighters) {
        if (!actor.is_summon) {
            draw_timeline(chart, run.fight, actor, run.played.content);
        }
    }
    time_plots plots;
    plots.add_run(run.fight, run.played.content, false);
    if (second != nullptr) {
        plots.add_run(second->fight, second->played.content, true);
    }
    plots.draw(chart);
    return fmt::format("{0}{1}</p><p>{3}</p>{2}<p>{3}</p>", timeline_legend,
                       chart.is_crowded() ? "There are too many to point at."
                                          : "Point at one for its times.",
                       chart.html(), plots.legend());
}

inline std::string table_html(const text_table& rows) {
    std::string html = "<table>";
    for (const std::vector<std::string>& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row) {
            html += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", escaped(cell));
        }
        html += "</tr>";
    }
    return html + "</table>";
}

inline std::string summary_html(const nlohmann::json& summary) {
    std::string html = fmt::format("<p>{}</p>", escaped(runs_text(summary)));
    const bool is_sweep = summary.contains("sweep");
    for (const text_table& rows : is_sweep ? sweep_tables(summary["sweep"]) : tables_of(summary)) {
        html += table_html(rows);
    }
    html += "<div>";
    for (const curve& each : is_sweep ? curves_of(summary["sweep"]) : std::vector<curve>{}) {
        html += each.varies() ? curve_svg(each, summary["sweep"]["constant"]) : "";
    }
    return html + "</div>";
}

/// Says which runs are drawn.
inline std::string caption_of(const nlohmann::json& summary) {
    if (summary.contains("sweep")) {
        const nlohmann::json& points = summary["sweep"]["points"];
        return fmt::format(", with {} at {}, and dashed at {}",
                           summary["sweep"]["constant"].get<std::string>(),
                           points.front()["value"].dump(), points.back()["value"].dump());
    }
    return summary.contains("compared") ? ", before the change, and dashed after it" : "";
}

inline constexpr std::string_view report_opening = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline')";

/// `second` may be null, and `summary` is for a single run.
inline std::string report_html(const drawn_run& run, const drawn_run* second,
                               const nlohmann::json& summary) {
    const scenario& played = run.played;
    std::string html = fmt::format(
        R"({0}{1}">
{2}<title>{3}</title>
<h1>{3}</h1>
<p>{4}</p>
)",
        report_opening, run.replay ? "; script-src 'unsafe-inline'" : "", report_style,
        escaped(played.file.substr(played.file.find_last_of("/\\") + 1)), escaped(played.about()));
    if (summary.is_null()) {
        for (const problem& fault : run.failures) {
            html += fmt::format(R"(<p class="failed">{}</p>)", escaped(to_string(fault)));
        }
    } else {
        html += summary_html(summary);
    }
    html += fmt::format("\n<h2>The run with seed {}{}</h2>\n", played.seed,
                        escaped(caption_of(summary)));
    if (run.replay) {
        html += replay_html(*run.replay, played, run.shown_until());
    }
    return html + chart_html(run, second) + "\n</html>\n";
}

} // namespace windup::detail::program
