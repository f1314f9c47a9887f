#pragma once

// SVG with a time axis, beside a column of labels that stays put while it scrolls.

#include <windup/core/time.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <utility>

namespace windup::detail::program {

/// Safe as text or in a quoted attribute.
inline std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : text) {
        if (std::string_view{"<>&\"'"}.find(letter) != std::string_view::npos) {
            safe += fmt::format("&#{};", int{letter});
        } else {
            safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return safe;
}

/// Okabe and Ito's colours, which people with colour blindness can tell apart.
inline std::string_view series_colour(std::size_t number) {
    constexpr std::array<std::string_view, 6> colours{"#0072b2", "#d55e00", "#009e73",
                                                      "#cc79a7", "#e69f00", "#56b4e9"};
    return colours[number % colours.size()];
}

/// The smallest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least this.
inline double round_step(double least) {
    const double tens = std::pow(10.0, std::floor(std::log10(least)));
    const double digits = least / tens;
    return tens * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
}

/// Rows are added from the top down. All text is escaped here.
class drawing {
public:
    explicit drawing(instant end)
        : seconds_{(std::max)(end.seconds(), 0.001)}, width_{std::clamp(seconds_ * 14, 900.0,
                                                                        20'000.0)} {}

    [[nodiscard]] double x(instant at) const {
        return margin + (std::min)(at.seconds() / seconds_, 1.0) * width_;
    }

    /// Returns its top.
    double add_row(double height) { return std::exchange(height_, height_ + height); }

    /// Whether it has too many marks for each to have a tooltip.
    [[nodiscard]] bool is_crowded() const { return marks_ > most_marks; }

    void label(double y, std::string_view text, std::string_view style = "",
               std::string_view colour = "currentColor") {
        labels_ += fmt::format(
            R"(<text x="{}" y="{:.0f}" class="{}" fill="{}">{}<title>{}</title></text>)",
            style == "name" ? 0 : label_width - 8, y, style, colour, escaped(text), escaped(text));
    }

    void box(double left, double right, double top, double height, std::string_view style,
             std::string_view tip) {
        const double width = (std::max)(right - left - 0.5, 2.0);
        if (add_mark(style, left, top, width, height)) {
            tipped_ += fmt::format(
                R"(<rect x="{:.1f}" y="{:.0f}" width="{:.1f}" height="{:.0f}" class="{}"><title>{}</title></rect>)",
                left, top, width, height, style, escaped(tip));
        }
    }

    void dot(double at_x, double at_y, std::string_view style, std::string_view tip) {
        if (add_mark(style, at_x - 2, at_y - 2, 4, 4)) {
            tipped_ += fmt::format(
                R"(<circle cx="{:.1f}" cy="{:.0f}" r="3" class="{}"><title>{}</title></circle>)",
                at_x, at_y, style, escaped(tip));
        }
    }

    void rule(double y) {
        grid_ += fmt::format(R"(<path d="M{} {:.0f}h{:.0f}"/>)", margin, y, width_);
    }

    void line(std::string_view path, std::string_view colour, std::string_view style,
              std::string_view tip) {
        body_ += fmt::format(R"(<path d="{}" stroke="{}" class="plot{}"><title>{}</title></path>)",
                             path, colour, style, escaped(tip));
    }

    void add_axis() {
        const double top = add_row(20);
        for_each_tick([&](double seconds, double at_x) {
            body_ += fmt::format(R"(<text x="{:.0f}" y="{:.0f}">{:g} s</text>)", at_x + 3, top + 14,
                                 seconds);
        });
    }

    [[nodiscard]] std::string html() const {
        std::string grid = grid_;
        for_each_tick([&](double /*seconds*/, double at_x) {
            grid += fmt::format(R"(<path d="M{:.0f} 0v{:.0f}"/>)", at_x, height_);
        });
        std::string marks = is_crowded() ? "" : tipped_;
        for (auto each = merged_.begin(); is_crowded() && each != merged_.end(); ++each) {
            marks +=
                fmt::format(R"(<path d="{}" class="{}"/>)", each->second.path, each->first.second);
        }
        return fmt::format(
            R"(<div class="chart"><svg class="labels" width="{0}" height="{1:.0f}">{2}</svg>)"
            R"(<div><svg width="{3:.0f}" height="{1:.0f}"><g class="grid">{4}</g>{5}</svg></div></div>)",
            label_width, height_, labels_, width_ + margin + 50, grid, marks + body_);
    }

private:
    static constexpr int margin = 4;
    static constexpr int label_width = 190;
    static constexpr std::size_t most_marks = 10'000;

    /// The marks of one style in one row, as one shape.
    struct merged_marks {
        std::string path;
        double right = 0;
    };

    /// Returns whether it may still have a tooltip.
    bool add_mark(std::string_view style, double left, double top, double width, double height) {
        merged_marks& row = merged_[{top, std::string{style}}];
        if (left + width >= row.right + 1) {
            row.path += fmt::format("M{:.1f} {:.0f}h{:.1f}v{:.0f}h-{:.1f}z", left, top, width,
                                    height, width);
            row.right = left + width;
        }
        return ++marks_ <= most_marks;
    }

    template <class Visit>
    void for_each_tick(Visit visit) const {
        const double step = round_step(seconds_ * 65 / width_);
        for (int tick = 0; tick * step <= seconds_; ++tick) {
            visit(tick * step, margin + tick * step / seconds_ * width_);
        }
    }

    double seconds_;
    double width_;
    double height_ = 0;
    std::size_t marks_ = 0;
    std::string labels_;
    std::string grid_;
    std::string body_;
    std::string tipped_;
    std::map<std::pair<double, std::string>, merged_marks> merged_;
};

} // namespace windup::detail::program
