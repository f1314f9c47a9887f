#pragma once

#include <windup/core/limits.hpp>
#include <windup/core/result.hpp>
#include <windup/core/text.hpp>

#include <string_view>

namespace windup::detail {

inline constexpr const char* given_twice = "is given twice";

WINDUP_RARE inline std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::size_t size = least(text.size(), longest);
    while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) {
        --size; // Cut between letters.
    }
    return std::string{"\""}
        .append(text.substr(0, size))
        .append(size < text.size() ? "...\"" : "\"");
}

/// `count / scale` as a decimal with no trailing zeros. The scale is a power of ten.
WINDUP_RARE inline std::string decimal_text(std::int64_t count, std::int64_t scale) {
    const std::uint64_t unit = magnitude(scale);
    std::string decimals = std::to_string(unit + magnitude(count) % unit);
    decimals[0] = '.';
    decimals.erase(decimals.find_last_not_of(".0") + 1);
    return std::string{count < 0 ? "-" : ""} + std::to_string(magnitude(count) / unit) + decimals;
}

/// How many letters must be added, removed or changed, ignoring ASCII case.
WINDUP_RARE inline std::size_t edit_distance(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    std::vector<std::size_t> row(b.size() + 1);
    for (std::size_t j = 0; j < row.size(); ++j) {
        row[j] = j;
    }
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t changed = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
            diagonal = std::exchange(row[j], least(changed, least(row[j], row[j - 1]) + 1));
        }
    }
    return row.back();
}

/// `; did you mean "x"?` for the nearest of the names, or nothing if none is near.
template <class Names>
WINDUP_RARE std::string suggestion(std::string_view typed, const Names& names) {
    constexpr std::size_t compared = 64;
    typed = typed.substr(0, compared);
    const std::string plain = plain_spelling(typed);
    for (const std::string_view name : names) {
        if (name.size() <= compared && name != typed && plain_spelling(name) == plain) {
            return "; did you mean " + in_quotes(name) + "? Capitals and spaces count";
        }
    }
    std::string_view best;
    std::size_t fewest = SIZE_MAX;
    for (const std::string_view name : names) {
        const std::size_t edits = edit_distance(typed, name.substr(0, compared));
        if (edits < fewest) {
            best = name;
            fewest = edits;
        }
    }
    const bool close = fewest <= most<std::size_t>(2, most(typed.size(), best.size()) / 2);
    return close ? "; did you mean " + in_quotes(best) + "?" : "";
}

/// Collects problems while something walks a tree of definitions, and knows where the walk is.
class problem_log {
public:
    /// Leaves its place when it is destroyed.
    class [[nodiscard]] scope {
    public:
        explicit scope(problem_log& log) : log_{log} {}
        scope(const scope&) = delete;
        scope& operator=(const scope&) = delete;
        ~scope() { log_.places_.pop_back(); }

    private:
        problem_log& log_;
    };

    /// The name must outlive the scope.
    WINDUP_RARE scope enter(std::string_view name) {
        places_.push_back({.name = name});
        return scope{*this};
    }

    /// With a noun and a key, problems inside name that definition as their subject.
    WINDUP_RARE scope enter(std::size_t index, std::string_view noun = {},
                            std::string_view key = {}) {
        places_.push_back({.name = noun, .key = key, .index = index});
        return scope{*this};
    }

    WINDUP_RARE void add(std::string cause, std::size_t line = 0) {
        if (full()) {
            return;
        }
        problem fault{.line = line, .cause = std::move(cause)};
        for (const place& step : places_) {
            if (step.index == SIZE_MAX) {
                fault.path.append(fault.path.empty() ? "" : ".").append(step.name);
                continue;
            }
            fault.path.append("[").append(std::to_string(step.index)).append("]");
            if (!step.key.empty() && !step.name.empty()) {
                fault.subject = std::string{step.name} + " " + in_quotes(step.key);
            }
        }
        problems_.push_back(std::move(fault));
        if (problems_.size() == limits::problems) {
            problems_.push_back({.cause = "stopped at the limit of 100,000 problems"});
        }
    }

    WINDUP_RARE void add_at(std::string_view name, std::string cause) {
        const scope inside = enter(name);
        add(std::move(cause));
    }

    /// Suggestions stop after a while, since each compares with every name.
    template <class Names>
    [[nodiscard]] std::string suggest(std::string_view typed, const Names& names) const {
        return problems_.size() * names.size() < 2'000'000 ? suggestion(typed, names) : "";
    }

    [[nodiscard]] bool full() const { return problems_.size() > limits::problems; }
    [[nodiscard]] bool empty() const { return problems_.empty(); }
    std::vector<problem> take() { return std::exchange(problems_, {}); }

private:
    struct place {
        std::string_view name{};
        std::string_view key{};
        std::size_t index = SIZE_MAX;
    };

    std::vector<place> places_;
    std::vector<problem> problems_;
};

} // namespace windup::detail
