#pragma once

#include <windup/core/config.hpp>
#include <windup/core/text.hpp>

#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace windup {

/// One fault in a definition or a file. Parts that are unknown are empty or 0.
struct problem {
    std::string file{};
    std::size_t line = 0;
    /// As `skills[2].hits[0].at_ms`.
    std::string path{};
    /// As `skill "kick"`.
    std::string subject{};
    std::string cause{};
};

/// As `skills.json:12: skills[2].level (skill "kick"): is missing`. Control characters are escaped.
std::string to_string(const problem& fault);

/// A value, or every problem that stood in its way. Taking the value of a failure aborts.
template <class T>
class [[nodiscard]] result {
public:
    result(T value) : value_{std::move(value)} {}
    result(std::vector<problem> faults) : problems_{std::move(faults)} {}

    explicit operator bool() const { return value_.has_value(); }

    const T& operator*() const& { return *operator->(); }
    T operator*() && {
        abort_if_failed();
        return std::move(*value_);
    }
    const T* operator->() const {
        abort_if_failed();
        return &*value_;
    }

    [[nodiscard]] const std::vector<problem>& problems() const { return problems_; }

    /// The problems, one a line.
    [[nodiscard]] std::string error() const {
        std::string text;
        for (const problem& fault : problems_) {
            text.append(to_string(fault)).append("\n");
        }
        return text;
    }

private:
    void abort_if_failed() const {
        WINDUP_ASSERT(value_.has_value(), "this result failed: test it, and print its error()");
        if (!value_) {
            std::abort();
        }
    }

    std::optional<T> value_;
    std::vector<problem> problems_;
};

} // namespace windup
