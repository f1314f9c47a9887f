#pragma once

// One constant over a range of values.

#include "numbers.hpp"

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

} // namespace windup::detail::program
