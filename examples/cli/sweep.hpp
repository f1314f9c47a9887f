#pragma once

// One constant over a range of values, and the curves that come of it.

#include "numbers.hpp"
#include "scores.hpp"
#include "text_table.hpp"

#include <cmath>

namespace windup::detail::program {

struct sweep {
    static constexpr std::int64_t most_values = 1'000;

    std::string constant{};
    std::vector<fixed> values{};

    /// From `name=from:to:step`. It goes down if `to` is the lower.
    static result<sweep> read(const std::string& written) {
        const auto failure = [&](const std::string& cause) {
            return std::vector<problem>{{.file = "--sweep " + valid_text(written), .cause = cause}};
        };
        const std::size_t sign = written.rfind('=');
        const std::vector<std::string_view> parts =
            split(std::string_view{written}.substr(sign + 1), ':');
        if (sign == std::string::npos || sign == 0 || parts.size() != 3) {
            return failure("must be NAME=FROM:TO:STEP, as jab_damage=10:20:2");
        }
        std::vector<std::int64_t> counts;
        for (const std::string_view part : parts) {
            const std::optional<fixed> number = plain_number(trimmed(part));
            if (!number || *number > limits::amount || *number < -limits::amount) {
                return failure(in_quotes(valid_text(part)) +
                               (number ? " is past the limit of 2000000000" : " is not a number"));
            }
            counts.push_back(number->millionths());
        }
        const std::int64_t span = counts[1] - counts[0];
        if (counts[2] == 0 || (counts[2] < 0 && span > 0)) {
            return failure("its step never gets from the first value to the last");
        }
        const std::int64_t step = span < 0 && counts[2] > 0 ? -counts[2] : counts[2];
        if (span / step >= most_values) {
            return failure(
                fmt::format("has {} values, past the limit of {}", span / step + 1, most_values));
        }
        sweep made{valid_text(trimmed(written.substr(0, sign)))};
        for (std::int64_t i = 0; i <= span / step; ++i) {
            made.values.push_back(fixed::from_millionths(counts[0] + i * step));
        }
        return made;
    }
};

/// One figure of one team, at each value of a sweep.
struct curve {
    struct point {
        std::string label{};
        double value = 0;
        /// Nothing where no run has the figure.
        std::optional<double> mean{};
        double error = 0;

        [[nodiscard]] std::string text() const {
            return mean ? fmt::format("{:.2f} \xc2\xb1 {:.2f}", *mean, error) : "-";
        }
    };

    std::string team{};
    std::string figure{};
    std::vector<point> points{};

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

/// Those that are ever above 0, the most telling figure first. `swept` is the summary's `sweep`.
inline std::vector<curve> curves_of(const nlohmann::json& swept) {
    const std::array<amount_name, 6> figures{{{"won", "runs won, %"},
                                              {"damage_per_s", "damage a second"},
                                              {"healing_per_s", "healing a second"},
                                              {"absorbs_per_s", "absorbs a second"},
                                              {"time_to_kill_s", "time to kill, s"},
                                              {"damage_taken_per_s", "damage taken a second"}}};
    const nlohmann::json& points = swept["points"];
    std::vector<curve> curves;
    for (const auto& [key, words] : figures) {
        for (std::size_t team = 0; team < points[0]["teams"].size(); ++team) {
            curve made{"team " + points[0]["teams"][team]["team"].dump(), std::string{words}};
            for (const nlohmann::json& each : points) {
                const nlohmann::json& side = each["teams"].at(team);
                const bool is_share = key == "won";
                const nlohmann::json& mean =
                    is_share ? side["won"] : side[std::string{key}]["mean"];
                const nlohmann::json& error =
                    is_share ? side["won_error"] : side[std::string{key}]["error"];
                const double scale = is_share ? 100 : 1;
                made.points.push_back(
                    {each["value"].dump(), each["value"].get<double>(),
                     mean.is_null() ? std::nullopt : std::optional{mean.get<double>() * scale},
                     error.is_null() ? 0 : error.get<double>() * scale});
            }
            if (any_is(made.points, [](const curve::point& each) { return each.mean > 0; })) {
                curves.push_back(std::move(made));
            }
        }
    }
    return curves;
}

/// A table for each team, with a row for each value.
inline std::vector<text_table> sweep_tables(const nlohmann::json& swept) {
    std::map<std::string, text_table> by_team;
    for (const curve& each : curves_of(swept)) {
        text_table& rows = by_team[each.team];
        if (rows.empty()) {
            rows.push_back({each.team + ", by " + swept["constant"].get<std::string>()});
            for (const curve::point& at : each.points) {
                rows.push_back({at.label});
            }
        }
        rows[0].push_back(each.figure);
        for (std::size_t i = 0; i < each.points.size(); ++i) {
            rows[i + 1].push_back(each.points[i].text());
        }
    }
    std::vector<text_table> tables;
    tables.reserve(by_team.size());
    for (auto& each : by_team) {
        tables.push_back(std::move(each.second));
    }
    return tables;
}

/// A row for each value, with `o` at the mean and `-` as far as one standard error.
inline text_table text_plot(const curve& shown) {
    constexpr std::size_t width = 60;
    const auto [low, high] = shown.range();
    const auto column = [low = low, high = high](double value) {
        return static_cast<std::size_t>(std::lround((value - low) / (high - low) * width));
    };
    const std::string first = fmt::format("{:.2f}", low);
    text_table rows{
        {shown.team + ": " + shown.figure,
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
