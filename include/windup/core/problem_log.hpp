#pragma once

#include <windup/core/limits.hpp>
#include <windup/core/result.hpp>
#include <windup/core/text.hpp>

#include <array>
#include <string_view>

namespace windup::detail {

inline constexpr const char* given_twice = "is given twice";

WINDUP_RARE inline std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::size_t size = least(text.size(), longest);
    while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) {
        --size; // Cut between letters.
    }
    return concat({"\"", text.substr(0, size), size < text.size() ? "...\"" : "\""});
}

/// `count / scale` as a decimal with no trailing zeros. The scale is a power of ten.
WINDUP_RARE inline std::string decimal_text(std::int64_t count, std::int64_t scale) {
    const std::uint64_t unit = magnitude(scale);
    std::string decimals = digits_of(unit + magnitude(count) % unit);
    decimals[0] = '.';
    decimals.erase(decimals.find_last_not_of(".0") + 1);
    return concat({count < 0 ? "-" : "", digits_of(magnitude(count) / unit), decimals});
}

/// A suggestion compares this many bytes of each name.
inline constexpr std::size_t compared_bytes = 64;

/// How many letters must be added, removed or changed, ignoring ASCII case.
WINDUP_RARE inline std::size_t edit_distance(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    b = b.substr(0, compared_bytes);
    std::array<std::size_t, compared_bytes + 1> row{};
    for (std::size_t j = 0; j <= b.size(); ++j) {
        row[j] = j;
    }
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t changed = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
            diagonal = std::exchange(row[j], least(changed, least(row[j], row[j - 1]) + 1));
        }
    }
    return row[b.size()];
}

/// `; did you mean "x"?` for the nearest of the names, or nothing if none is near.
template <class Names>
WINDUP_RARE std::string suggestion(std::string_view typed, const Names& names) {
    typed = typed.substr(0, compared_bytes);
    const std::string plain = plain_spelling(typed);
    for (const std::string_view name : names) {
        if (name.size() <= compared_bytes && name != typed && plain_spelling(name) == plain) {
            return concat({"; did you mean ", in_quotes(name), "? Capitals and spaces count"});
        }
    }
    std::string_view best;
    std::size_t fewest = SIZE_MAX;
    for (const std::string_view name : names) {
        const std::size_t edits = edit_distance(typed, name);
        if (edits < fewest) {
            best = name;
            fewest = edits;
        }
    }
    const bool close = fewest <= most<std::size_t>(2, most(typed.size(), best.size()) / 2);
    return close ? concat({"; did you mean ", in_quotes(best), "?"}) : "";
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
    scope enter(std::string_view name) { return enter(SIZE_MAX, name); }

    /// With a noun and a key, problems inside name that definition as their subject.
    scope enter(std::size_t index, std::string_view noun = {}, std::string_view key = {});

    void add(std::string_view cause, std::size_t line = 0);
    void add_at(std::string_view name, std::string_view cause);

    /// Suggestions stop after a while, since each compares with every name.
    template <class Names>
    [[nodiscard]] std::string suggest(std::string_view typed, const Names& names) const {
        return problems_.size() * names.size() < 2'000'000 ? suggestion(typed, names) : "";
    }

    [[nodiscard]] bool full() const { return problems_.size() > limits::problems; }
    [[nodiscard]] bool empty() const { return problems_.empty(); }
    std::vector<problem> take();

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

#if !defined(WINDUP_COMPILED) || defined(WINDUP_IMPLEMENTATION)
#include <windup/core/problem_log_definitions.hpp>
#endif
