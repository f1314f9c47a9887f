#pragma once

#include <windup/core/limits.hpp>
#include <windup/core/result.hpp>
#include <windup/detail/core/text.hpp>

#include <array>
#include <string_view>

namespace windup::detail {

inline constexpr const char* given_twice = "is given twice";

inline std::string too_many(std::size_t size, std::size_t limit) {
    return concat({"has ", digits_of(size), " entries, past the limit of ", digits_of(limit)});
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

/// Reports the cause at that key unless the condition holds.
WINDUP_RARE inline void require(bool holds, std::string_view key, const char* cause,
                                problem_log& log) {
    if (!holds) {
        log.add_at(key, cause);
    }
}

} // namespace windup::detail
