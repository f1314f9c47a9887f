#pragma once

#include <windup/detail/core/problem_log.hpp>

namespace windup::detail {

WINDUP_RARE WINDUP_API problem_log::scope
problem_log::enter(std::size_t index, std::string_view noun, std::string_view key) {
    places_.push_back({.name = noun, .key = key, .index = index});
    return scope{*this};
}

WINDUP_RARE WINDUP_API void problem_log::add(std::string_view cause, std::size_t line) {
    if (full()) {
        return;
    }
    problem& fault = problems_.emplace_back();
    fault.line = line;
    fault.cause = cause;
    for (const place& step : places_) {
        if (step.index == SIZE_MAX) {
            fault.path.append(fault.path.empty() ? "" : ".").append(step.name);
            continue;
        }
        fault.path.append("[").append(digits_of(step.index)).append("]");
        if (!step.key.empty() && !step.name.empty()) {
            fault.subject = concat({step.name, " ", in_quotes(step.key)});
        }
    }
    if (problems_.size() == limits::problems) {
        problems_.emplace_back().cause = "stopped at the limit of 100,000 problems";
    }
}

WINDUP_RARE WINDUP_API void problem_log::add_at(std::string_view name, std::string_view cause) {
    const scope inside = enter(name);
    add(cause);
}

WINDUP_API std::vector<problem> problem_log::take() {
    return std::move(problems_);
}

} // namespace windup::detail
