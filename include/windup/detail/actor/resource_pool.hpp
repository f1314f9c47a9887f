#pragma once

#include <windup/content/content_def.hpp>
#include <windup/detail/actor/stored_fields.hpp>

namespace windup::detail {

/// How much of a resource an actor can have, and how fast it comes back.
struct pool_limits {
    std::int32_t maximum = 0;
    fixed regen_per_s{};

    static pool_limits of(const resource_def& def) { return {def.maximum, def.regen_per_s}; }
    friend bool operator==(const pool_limits&, const pool_limits&) = default;
};

/// An actor's limits for a resource whose attributes are not the content's. They are stored, since
/// its pool has run under them since it last changed.
struct resource_limit {
    static constexpr std::uint32_t tag = 29;

    std::uint32_t resource = no_index;
    std::int32_t maximum = 0;
    fixed regen_per_s{};

    [[nodiscard]] std::uint64_t key() const { return resource; }
    static bool is_used_by(const auto& tables) { return !tables.def.resources.empty(); }
};

constexpr void stored_fields(type_tag<resource_limit> /*type*/, auto visit) {
    visit(required_index<resource_def>(1), &resource_limit::resource);
    visit(stored{2, 0, limits::amount}, &resource_limit::maximum);
    visit(stored{3, 0, limits::amount * fixed::scale}, &resource_limit::regen_per_s);
}

/// One actor's store of one resource, as it was at an instant. Regeneration is worked out when
/// asked, in trillionths (millionths a second * microseconds), so no fraction is lost.
struct resource_pool {
    static constexpr std::uint64_t per_whole = 1'000'000'000'000;

    std::int64_t whole = 0;
    std::uint64_t fraction = 0;
    instant since{};

    [[nodiscard]] resource_pool at(const pool_limits& def, instant now) const {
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
    [[nodiscard]] instant affords_at(const pool_limits& def, std::int64_t cost) const {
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

    /// Adds part of one unit, or takes it. Returns the units that the caller must add for that.
    [[nodiscard]] std::int64_t add_millionths(std::int64_t millionths) {
        constexpr auto one = static_cast<std::int64_t>(per_whole);
        const std::int64_t parts =
            one + static_cast<std::int64_t>(fraction) + millionths * fixed::scale;
        fraction = magnitude(parts % one);
        return parts / one - 1;
    }

    /// Stays between 0 and the maximum.
    void change(const pool_limits& def, std::int64_t by, instant now) {
        *this = at(def, now);
        whole = clamped<std::int64_t>(whole + by, -1, def.maximum);
        if (whole < 0 || whole == def.maximum) {
            *this = {most<std::int64_t>(whole, 0), 0, now};
        }
    }
};

constexpr void stored_fields(type_tag<resource_pool> /*type*/, auto visit) {
    visit(always_written({1, 0, limits::amount}), &resource_pool::whole);
    visit(always_written({2, 0, resource_pool::per_whole - 1}), &resource_pool::fraction);
    visit(stored{.tag = 3, .is_past = true}, &resource_pool::since);
}

} // namespace windup::detail
