#pragma once

// The report's plots: of each actor over time, and of a sweep.

#include "drawing.hpp"
#include "fight_record.hpp"
#include "sweep.hpp"

namespace windup::detail::program {

/// Lines over time, of one run or of two overlaid. An actor has the same colour in both.
class time_plots {
public:
    void add_run(const fight_record& run, const windup::content& content, bool is_second) {
        for (const fighter& actor : run.fighters) {
            if (actor.is_summon) {
                continue;
            }
            const auto [known, is_new] =
                colours_.try_emplace(actor.name, series_colour(colours_.size()));
            const auto add = [&, colour = known->second](const std::string& title, series points) {
                if (points.size() > 1 || title == "Health") {
                    plot_called(title).push_back({actor.name, colour, is_second, std::move(points),
                                                  actor.left.value_or(run.end)});
                }
            };
            legend_ += is_new ? fmt::format(R"(<b style="color: {}">&#9473;</b> {} )",
                                            known->second, escaped(actor.name))
                              : "";
            add("Health", actor.health);
            add("Damage dealt", running_total(actor, actor.hits));
            add("Healing done", running_total(actor, actor.heals));
            add("Shield", actor.shield);
            for (std::size_t i = 0; i < actor.resources.size(); ++i) {
                add("Resource: " + content.def().resources[i].key, actor.resources[i]);
            }
        }
    }

    [[nodiscard]] const std::string& legend() const { return legend_; }

    void draw(drawing& chart) const {
        for (const auto& [title, lines] : plots_) {
            draw_plot(chart, title, lines);
        }
    }

private:
    struct line {
        std::string name;
        std::string_view colour;
        bool is_second;
        series points;
        instant end;
    };

    static series running_total(const fighter& actor, const std::vector<amount_given>& all) {
        series total{{actor.spawned, 0}};
        for (const amount_given& each : all) {
            total.emplace_back(each.at, total.back().second + each.amount);
        }
        return total;
    }

    std::vector<line>& plot_called(const std::string& title) {
        for (auto& [known, lines] : plots_) {
            if (known == title) {
                return lines;
            }
        }
        return plots_.emplace_back(title, std::vector<line>{}).second;
    }

    /// It steps at each change, but by no less than a pixel, so that a long fight stays small.
    template <class Height>
    static std::string path_of(const drawing& chart, const line& drawn, Height y_of) {
        std::string path;
        long last_y = -1;
        for (const auto& [at, value] : drawn.points) {
            if (const long y = std::lround(y_of(static_cast<double>(value)));
                std::exchange(last_y, y) != y) {
                path += fmt::format("{}{:.0f}{}{}", path.empty() ? 'M' : 'H', chart.x(at),
                                    path.empty() ? ' ' : 'V', y);
            }
        }
        return path.empty() ? path : path + fmt::format("H{:.0f}", chart.x(drawn.end));
    }

    static void draw_plot(drawing& chart, std::string_view title, const std::vector<line>& lines) {
        constexpr double height = 170;
        double highest = 1;
        for (const line& each : lines) {
            for (const auto& point : each.points) {
                highest = most(highest, static_cast<double>(point.second));
            }
        }
        const double step = most(round_step(highest / 4), 1.0);
        const double ceiling = std::ceil(highest / step) * step;
        chart.label(chart.add_row(40) + 24, title, "name");
        const double bottom = chart.add_row(height + 4) + height;
        const auto y = [&](double value) { return bottom - value / ceiling * height; };
        for (int mark = 0; mark * step <= ceiling; ++mark) {
            chart.label(y(mark * step) + 4, fmt::format("{:.0f}", mark * step));
            chart.rule(y(mark * step));
        }
        for (const line& each : lines) {
            chart.line(path_of(chart, each, y), each.colour, each.is_second ? " second" : "",
                       each.name);
        }
        chart.add_axis();
    }

    std::vector<std::pair<std::string, std::vector<line>>> plots_;
    std::map<std::string, std::string_view> colours_;
    std::string legend_;
};

/// The means, with a bar of one standard error each way.
inline std::string curve_svg(const curve& shown, const std::string& constant) {
    constexpr double left = 60;
    constexpr double top = 30;
    constexpr double width = 340;
    constexpr double height = 180;
    const auto [low, high] = shown.range();
    const double step = round_step((high - low) / 4);
    const double floor = std::floor(low / step);
    const double steps = std::ceil(high / step) - floor;
    const auto [first, last] = std::minmax(shown.points.front().value, shown.points.back().value);
    const auto x = [first = first, last = last](double value) {
        return left + (value - first) / (last - first) * width;
    };
    const auto y = [&](double value) {
        return top + height - (value / step - floor) / steps * height;
    };
    std::string svg = fmt::format(
        R"(<svg class="curve" width="440" height="260"><text y="16" class="name">{}: {}</text>)"
        R"(<text x="{:.0f}" y="250" text-anchor="middle">{}</text>)",
        shown.team, shown.figure, left + width / 2, escaped(constant));
    for (int mark = 0; mark <= steps; ++mark) {
        const double value = (floor + mark) * step;
        svg += fmt::format(
            R"(<path d="M{0} {1:.0f}h{2}" class="grid"/><text x="{3}" y="{1:.0f}" text-anchor="end">{4:g}</text>)",
            left, y(value), width, left - 8, value);
    }
    std::string path;
    std::string marks;
    for (std::size_t i = 0; i < shown.points.size(); ++i) {
        const curve::point& each = shown.points[i];
        if (i % (shown.points.size() / 8 + 1) == 0) {
            svg += fmt::format(R"(<text x="{:.0f}" y="230" text-anchor="middle">{}</text>)",
                               x(each.value), each.label);
        }
        if (each.mean) {
            path += fmt::format("{}{:.1f} {:.1f}", i == 0 || !shown.points[i - 1].mean ? 'M' : 'L',
                                x(each.value), y(*each.mean));
            marks += fmt::format(
                R"(<path d="M{0:.1f} {1:.1f}V{2:.1f}" class="error"/>)"
                R"(<circle cx="{0:.1f}" cy="{3:.1f}" r="3" class="cast"><title>{4}: {5}</title></circle>)",
                x(each.value), y(*each.mean - each.error), y(*each.mean + each.error),
                y(*each.mean), each.label, each.text());
        }
    }
    return svg + fmt::format(R"(<path d="{}" stroke="{}" class="plot"/>{}</svg>)", path,
                             series_colour(0), marks);
}

} // namespace windup::detail::program
