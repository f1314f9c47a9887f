#pragma once

// A sweep's summary as curves and tables.

#include "scores.hpp"
#include "text_table.hpp"

#include <cmath>
#include <set>

namespace windup::detail::program {

/// One figure of one team or actor, at each value of a sweep.
struct curve {
    struct point {
        std::string label{};
        double value = 0;
        /// Nothing where no run has the figure.
        std::optional<double> mean{};
        double error = 0;
        std::string text{};
    };

    std::string whose{};
    std::string figure{};
    std::vector<point> points{};
    /// A team's place among the teams.
    std::optional<std::size_t> place{};

    [[nodiscard]] bool varies() const {
        return any_is(points, [&](const point& each) { return each.mean != points[0].mean; });
    }

    /// The least and the greatest that its errors reach, which are never equal.
    [[nodiscard]] std::pair<double, double> range() const {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        for (const point& each : points) {
            low = each.mean ? least(low, *each.mean - each.error) : low;
            high = each.mean ? most(high, *each.mean + each.error) : high;
        }
        return {low, high > low ? high : low + 1};
    }
};

/// `estimate` has a `mean` and perhaps an `error`.
inline curve::point point_of(const nlohmann::json& value, const nlohmann::json& estimate,
                             double scale) {
    const auto scaled = [&](const char* key) {
        return estimate[key].is_null() ? std::nullopt
                                       : std::optional{estimate[key].get<double>() * scale};
    };
    return {value.dump(), value.get<double>(), scaled("mean"), scaled("error").value_or(0),
            estimate_text(estimate, false, scale)};
}

/// Those that are ever above 0, the most telling figure first. `swept` is the summary's `sweep`.
inline std::vector<curve> team_curves(const nlohmann::json& swept) {
    const std::array<amount_name, 6> figures{{{"won", "runs won, %"},
                                              {"damage_per_s", "damage a second"},
                                              {"healing_per_s", "healing a second"},
                                              {"absorbs_per_s", "absorbs a second"},
                                              {"time_to_kill_s", "time to kill, s"},
                                              {"damage_taken_per_s", "damage taken a second"}}};
    const nlohmann::json none{{"mean", nullptr}, {"error", nullptr}};
    const nlohmann::json& points = swept["points"];
    std::vector<curve> curves;
    for (const auto& [key, words] : figures) {
        for (std::size_t place = 0; place < points[0]["teams"].size(); ++place) {
            const nlohmann::json& team = points[0]["teams"][place];
            curve made{team_text(points[0], team["team"]), std::string{words}, {}, place};
            for (const nlohmann::json& each : points) {
                // At another value, all of it may have changed sides.
                const nlohmann::json* side = first_where(
                    each["teams"].get_ref<const nlohmann::json::array_t&>(),
                    [&](const nlohmann::json& other) { return other["team"] == team["team"]; });
                const bool is_share = key == "won";
                made.points.push_back(point_of(
                    each["value"],
                    side == nullptr ? none
                    : is_share
                        ? nlohmann::json{{"mean", (*side)["won"]}, {"error", (*side)["won_error"]}}
                        : (*side)[std::string{key}],
                    is_share ? 100 : 1));
            }
            if (any_is(made.points, [](const curve::point& each) { return each.mean > 0; })) {
                curves.push_back(std::move(made));
            }
        }
    }
    return curves;
}

/// The percentage of each actor's damage, and then of its healing, that each skill gives.
inline std::vector<curve> skill_curves(const nlohmann::json& swept) {
    const nlohmann::json& points = swept["points"];
    std::map<std::pair<std::string, std::string>, curve> found;
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (const nlohmann::json& actor : points[i]["actors"]) {
            for (const auto& [key, used] : actor["skills"].items()) {
                for (const auto& [part, noun] :
                     {std::pair{"share", "damage"}, {"healing_share", "healing"}}) {
                    if (used[part] == 0) {
                        continue;
                    }
                    const std::string whose =
                        fmt::format("{}: % of {}", actor["name"].get<std::string>(), noun);
                    curve& made = found.try_emplace({whose, key}, curve{whose, key}).first->second;
                    while (made.points.size() < points.size()) {
                        made.points.push_back(point_of(points[made.points.size()]["value"],
                                                       {{"mean", 0}, {"error", nullptr}}, 1));
                    }
                    made.points[i] = point_of(points[i]["value"],
                                              {{"mean", used[part]}, {"error", nullptr}}, 100);
                }
            }
        }
    }
    std::vector<curve> curves;
    curves.reserve(found.size());
    for (auto& each : found) {
        curves.push_back(std::move(each.second));
    }
    return curves;
}

/// A table for each team, and then for each actor's skills, with a row for each value.
inline std::vector<text_table> sweep_tables(const nlohmann::json& swept) {
    std::vector<text_table> tables;
    std::map<std::string, std::size_t> places;
    for (const std::vector<curve>& curves : {team_curves(swept), skill_curves(swept)}) {
        for (const curve& each : curves) {
            const auto [place, is_new] = places.try_emplace(each.whose, tables.size());
            text_table& rows = is_new ? tables.emplace_back() : tables[place->second];
            if (is_new) {
                rows.push_back({each.whose + ", by " + swept["constant"].get<std::string>()});
                for (const curve::point& at : each.points) {
                    rows.push_back({at.label});
                }
            }
            rows[0].push_back(each.figure);
            for (std::size_t i = 0; i < each.points.size(); ++i) {
                rows[i + 1].push_back(each.points[i].text);
            }
        }
    }
    return tables;
}

/// A row for each value, with `o` at the mean and `-` as far as one standard error.
inline text_table text_plot(const curve& shown) {
    constexpr std::size_t width = 60;
    const std::pair<double, double> range = shown.range();
    const double low = range.first;
    const double high = range.second;
    const auto column = [&](double value) {
        return static_cast<std::size_t>(std::lround((value - low) / (high - low) * width));
    };
    const std::string first = fmt::format("{:.2f}", low);
    text_table rows{
        {shown.whose + ": " + shown.figure,
         fmt::format("{}{:>{}.2f}", first, high, width + 3 - least(first.size(), width))}};
    for (const curve::point& each : shown.points) {
        std::string line(width + 1, ' ');
        if (each.mean) {
            const std::size_t from = column(*each.mean - each.error);
            const std::size_t count = column(*each.mean + each.error) + 1 - from;
            line.replace(from, count, count, '-')[column(*each.mean)] = 'o';
        }
        rows.push_back({each.label, "|" + line + "|"});
    }
    return rows;
}

} // namespace windup::detail::program
