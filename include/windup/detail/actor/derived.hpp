#pragma once

// What is worked out from an actor's other components, and cached. None of it is stored.

#include <windup/content/names.hpp>
#include <windup/content/status_def.hpp>
#include <windup/detail/content/built_in.hpp>
#include <windup/detail/content/queries.hpp>
#include <windup/detail/core/moment.hpp>

#include <array>

namespace windup::detail {

/// What an actor's statuses and gear add up to.
struct status_summary {
    enum_set<trigger_event> listens{};
    /// A bit for each attribute that has a modifier, by its index modulo 32.
    std::uint32_t modified = 0;
    /// The same, modulo 16, for the modifiers that are only for some skills, or for one cast.
    std::uint16_t picked = 0;
    enum_set<built_in_tag, std::uint16_t> tags{};
    enum_set<break_cause, std::uint8_t> breaks{};
    /// Whether any of them has `absorb`, `blocks` or `immune_to`.
    bool absorbs : 1 = false;
    bool blocks : 1 = false;
    bool gives_immunity : 1 = false;
    bool swaps : 1 = false;
    /// Whether a fear or a charm walks it, and whether a status picks its target.
    bool is_steered : 1 = false;
    bool has_forced_target : 1 = false;
    /// Whether a number that is cached has a modifier that reads its holder, and whether any of its
    /// modifiers reads what time alone changes.
    bool has_live_numbers : 1 = false;
    bool reads_time : 1 = false;
    bool is_converted : 1 = false;

    void add_picked(std::uint32_t attribute) {
        picked |= static_cast<std::uint16_t>(1U << attribute % 16);
        modified |= 1U << attribute % 32;
    }
    [[nodiscard]] bool may_pick(std::uint32_t attribute) const {
        return (std::uint32_t{picked} >> attribute % 16 & 1U) != 0;
    }
};

/// The attributes that each cast and blow reads, with the modifiers that are for every skill.
struct common_attributes {
    /// No stored component can have this tag, which ends a list of fields.
    static constexpr std::uint32_t tag = 0;
    static constexpr std::array<std::uint32_t, 4> which{built_in::cast_rate, built_in::damage_dealt,
                                                        built_in::damage_taken,
                                                        built_in::healing_taken};

    std::array<fixed, which.size()> values{1, 1, 1, 1};

    /// Past the end for any other attribute.
    WINDUP_INLINE static std::size_t place_of(std::uint32_t attribute) {
        return attribute == which[0]   ? 0
               : attribute == which[1] ? 1
               : attribute == which[2] ? 2
               : attribute == which[3] ? 3
                                       : which.size();
    }
};

/// An actor's second timer, which serves its statuses, its forced move, its route and its checks.
struct second_timer {
    static constexpr std::uint32_t tag = 31;

    moment statuses_due{};
    /// The first of them, as it is filed in the timer queue.
    moment due{};
};

} // namespace windup::detail
