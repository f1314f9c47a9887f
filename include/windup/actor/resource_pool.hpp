#pragma once

#include <windup/content/content_def.hpp>

namespace windup::detail {

/// One actor's store of one resource, as it was at an instant. Regeneration is worked out when
/// asked, in trillionths (millionths a second × microseconds), so no fraction is lost.
struct resource_pool {
    static constexpr std::uint64_t per_whole = 1'000'000'000'000;

    std::int64_t whole = 0;
    std::uint64_t fraction = 0;
    instant since{};

    [[nodiscard]] resource_pool at(const resource_def& def, instant now) const {
        const division gained = divide(wide_product(magnitude(def.regen_per_s.millionths()),
                                                    magnitude((most(now, since) - since).us())),
                                       per_whole);
        const std::uint64_t parts = fraction + gained.remainder;
        const std::int64_t total =
            whole + static_cast<std::int64_t>(least<std::uint64_t>(gained.quotient, INT32_MAX) +
                                              parts / per_whole);
        return total >= def.maximum ? resource_pool{def.maximum, 0, now}
                                    : resource_pool{total, parts % per_whole, now};
    }

    /// The first instant, from `since` on, at which it holds this much. It may be `never`.
    [[nodiscard]] instant affords_at(const resource_def& def, std::int64_t cost) const {
        if (whole >= cost) {
            return since;
        }
        const std::uint64_t regen = magnitude(def.regen_per_s.millionths());
        if (cost > def.maximum || regen == 0) {
            return never;
        }
        wide lacking = wide_product(magnitude(cost - whole), per_whole);
        lacking = {lacking.high - (lacking.low < fraction ? 1U : 0U), lacking.low - fraction};
        const division wait = divide(lacking, regen);
        if (wait.quotient > magnitude(limits::world_age.us())) {
            return never;
        }
        return since + duration::from_us(static_cast<std::int64_t>(wait.quotient) +
                                         (wait.remainder == 0 ? 0 : 1));
    }

    /// Stays between 0 and the maximum.
    void change(const resource_def& def, std::int64_t by, instant now) {
        *this = at(def, now);
        whole = clamped<std::int64_t>(whole + by, -1, def.maximum);
        if (whole < 0 || whole == def.maximum) {
            *this = {most<std::int64_t>(whole, 0), 0, now};
        }
    }

    void hash_into(hasher& sum) const { sum.add(whole, fraction, since); }
};

} // namespace windup::detail
