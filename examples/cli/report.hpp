#pragma once

// One page that needs no other file and runs no script.

#include "drawing.hpp"
#include "fight_record.hpp"
#include "summary_table.hpp"

namespace cli {

inline constexpr std::string_view report_head = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 14px system-ui, sans-serif; margin: 24px; color: #222; background: #fff }
table { border-collapse: collapse; display: inline-table; vertical-align: top; margin: 0 32px 16px 0 }
td, th { padding: 2px 16px 2px 0; text-align: left; border-bottom: 1px solid #e4e4e4 }
svg { display: block; font-size: 12px }
.chart { display: flex } .chart > div { overflow-x: auto } .labels { flex: none; text-anchor: end }
.name { font-weight: bold; font-size: 14px; text-anchor: start }
.grid { stroke: #e4e4e4 } .plot { fill: none; stroke-width: 2 }
.cast { fill: #0072b2; color: #0072b2 } .interrupted { fill: #cc79a7; color: #cc79a7 }
.cooldown { fill: #aaa; color: #aaa } .status { fill: #009e73; color: #009e73 }
.hit { fill: #e69f00; color: #e69f00 } .critical { fill: #b00020; color: #b00020 }
.failed { color: #b00020 }
</style>
)";

inline constexpr std::string_view report_legend =
    R"(<p><b class="cast">■</b> cast <b class="interrupted">■</b> interrupted )"
    R"(<b class="cooldown">▬</b> cooldown <b class="hit">●</b> hit <b class="critical">●</b> critical hit )"
    R"(<b class="status">■</b> status. Point at one for its times.</p>)";

/// A skill's or a status's name, or else its key.
inline std::string shown_name(const windup::content& content, const std::string& key,
                              bool is_status) {
    const windup::skill* skill = is_status ? nullptr : content.find_skill(key);
    const windup::status_def* status = content.find_status(key);
    const std::string& name = skill != nullptr    ? skill->def->name
                              : status != nullptr ? status->name
                                                  : key;
    return name.empty() ? key : name;
}

inline void draw_stretches(drawing& chart, const stretches& all, const std::string& key,
                           std::string_view style, double top, double height,
                           const std::string& name, windup::instant end) {
    const auto found = all.find(key);
    if (found == all.end()) {
        return;
    }
    for (const stretch& each : found->second) {
        const windup::instant to = each.to.value_or(end);
        chart.box(chart.x(each.from), chart.x(to), top, height,
                  each.interrupted ? "interrupted" : style,
                  fmt::format("{}: {}, from {:g} s to {:g} s", name, style, each.from.seconds(),
                              to.seconds()));
    }
}

inline void draw_timeline(drawing& chart, const fighter& actor, const windup::content& content) {
    const windup::instant end = actor.seen;
    std::map<std::string, std::vector<const hit_dealt*>> causes;
    for (const auto& each : actor.casts) {
        causes.try_emplace(each.first);
    }
    for (const hit_dealt& hit : actor.hits) {
        causes[hit.cause].push_back(&hit);
    }
    if (causes.empty() && actor.statuses.empty()) {
        return;
    }
    chart.label(chart.add_row(26) + 20, actor.name, "name");
    for (const auto& [key, hits] : causes) {
        const double top = chart.add_row(26);
        const std::string name = shown_name(content, key, false);
        chart.label(top + 16, name);
        draw_stretches(chart, actor.cooldowns, key, "cooldown", top + 20, 3, name, end);
        draw_stretches(chart, actor.casts, key, "cast", top + 7, 12, name, end);
        for (const hit_dealt* hit : hits) {
            chart.dot(chart.x(hit->at), top + 4, hit->critical ? "critical" : "hit",
                      fmt::format("{}: {} to {}, at {:g} s", name, hit->amount, hit->victim,
                                  hit->at.seconds()));
        }
    }
    for (const auto& each : actor.statuses) {
        const double top = chart.add_row(16);
        const std::string name = shown_name(content, each.first, true);
        chart.label(top + 12, name);
        draw_stretches(chart, actor.statuses, each.first, "status", top + 3, 10, name, end);
    }
}

using series = std::vector<std::pair<windup::instant, std::int64_t>>;

/// A line for each fighter, which steps at each change.
inline void draw_plot(drawing& chart, std::string_view title, const fight_record& run,
                      const std::vector<series>& lines) {
    constexpr double height = 170;
    double highest = 1;
    for (const series& line : lines) {
        for (const auto& point : line) {
            highest = std::max(highest, static_cast<double>(point.second));
        }
    }
    const double step = std::max(round_step(highest / 4), 1.0);
    const double ceiling = std::ceil(highest / step) * step;
    chart.label(chart.add_row(40) + 24, title, "name");
    const double bottom = chart.add_row(height + 4) + height;
    const auto y = [&](double value) { return bottom - value / ceiling * height; };
    for (int mark = 0; mark * step <= ceiling; ++mark) {
        chart.label(y(mark * step) + 4, fmt::format("{:.0f}", mark * step));
        chart.rule(y(mark * step));
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        std::string path;
        for (const auto& [at, value] : lines[i]) {
            path += fmt::format("{}{:.1f}{}{:.1f}", path.empty() ? 'M' : 'H', chart.x(at),
                                path.empty() ? ' ' : 'V', y(static_cast<double>(value)));
        }
        chart.line(path + fmt::format("H{:.1f}", chart.x(run.end)), series_colour(i),
                   run.fighters[i].name);
    }
    chart.add_axis();
}

inline std::string chart_html(const fight_record& run, const windup::content& content) {
    using namespace windup::literals;
    // A fight that is soon over is not drawn to the end of its time.
    drawing chart{std::min(run.end, run.last_event + 2_s)};
    chart.add_axis();
    std::vector<series> health;
    std::vector<series> damage;
    std::string lines = "<p>";
    for (const fighter& actor : run.fighters) {
        draw_timeline(chart, actor, content);
        lines += fmt::format(R"(<b style="color: {}">━</b> {} )", series_colour(health.size()),
                             escaped(actor.name));
        health.push_back(actor.health);
        series& dealt = damage.emplace_back(1, std::pair{actor.spawned, 0});
        for (const hit_dealt& hit : actor.hits) {
            dealt.emplace_back(hit.at, dealt.back().second + hit.amount);
        }
    }
    draw_plot(chart, "Health", run, health);
    draw_plot(chart, "Damage dealt", run, damage);
    return std::string{report_legend} + chart.html() + lines + "</p>" +
           (chart.left_out() == 0
                ? ""
                : fmt::format("<p>The timeline is too full: {} marks are left out.</p>",
                              chart.left_out()));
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

/// `summary` is null for a single run.
inline std::string report_html(const windup::scenario& played, const fight_record& run,
                               const nlohmann::json& summary) {
    const std::string title = escaped(played.file.substr(played.file.find_last_of("/\\") + 1));
    std::string html = fmt::format("{0}<title>{1}</title>\n<h1>{1}</h1>\n<p>{2}</p>\n", report_head,
                                   title, escaped(played.about()));
    if (summary.is_null()) {
        for (const windup::problem& fault : run.failures) {
            html += fmt::format(R"(<p class="failed">{}</p>)", escaped(to_string(fault)));
        }
    } else {
        html += fmt::format("<p>{}</p>", escaped(runs_text(summary)));
        for (const text_table& rows : tables_of(summary)) {
            html += table_html(rows);
        }
    }
    return html +
           fmt::format("\n<h2>The run with seed {}{}</h2>\n", played.seed,
                       summary.contains("compared") ? ", before the change" : "") +
           chart_html(run, played.content) + "\n</html>\n";
}

} // namespace cli
