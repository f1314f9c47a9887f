#pragma once

#include <windup/core/hash.hpp>
#include <windup/detail/core/tally.hpp>
#include <windup/detail/core/text.hpp>
#include <windup/sim/load_report.hpp>

namespace windup::detail {

/// Fills a `load_report`.
class loss_log {
public:
    /// `origin` stands for the file in each problem.
    explicit loss_log(std::string_view origin) : origin_{origin} {}

    /// As "the class", "witch" in quotes, and what has come of it.
    WINDUP_RARE void add(std::string_view noun, std::string_view name, std::string_view fate) {
        std::string cause = concat({"the ", noun, " ", name, " ", fate});
        if (seen_.add(hasher{}.add(std::string_view{cause}).value() | 1U, 1) == 1) {
            report_.dropped.push_back({.file = std::string{origin_}, .cause = std::move(cause)});
        }
    }

    void add_ended(std::string_view noun, std::string_view name) {
        add(noun, name, "is no longer in the content, and was left out");
    }

    void add_idle(std::string_view noun, std::string_view name) {
        add(noun, name, "is no longer in the content, and is set aside until it returns");
    }

    [[nodiscard]] load_report take() { return std::move(report_); }

private:
    std::string_view origin_;
    tally seen_;
    load_report report_;
};

template <class Id>
std::string with_id(Id id) {
    return concat({"with id ", digits_of(id.value)});
}

} // namespace windup::detail
