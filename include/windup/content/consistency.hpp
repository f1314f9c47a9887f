#pragma once

#include <windup/content/content_def.hpp>
#include <windup/core/problem_log.hpp>
#include <windup/core/text.hpp>

// Checks that involve several fields. Each skips a field that is out of range, since that is
// reported already.

namespace windup::detail {

WINDUP_RARE inline std::string ms_text(duration time) {
    return concat({decimal_text(time.us(), 1'000), " ms"});
}

constexpr bool in_range(duration time) {
    return time >= duration{} && time <= limits::longest_time;
}

/// A number as it is written for that rank. Nothing if only a fight can tell, and then it is cut
/// to fit.
template <class Def, class T>
std::optional<plain_type<T>> written_at(const Def& def, const T& member, std::int32_t rank) {
    const number_formula* number = formula_for(def, member);
    if (number == nullptr) {
        return plain_at(member, rank);
    }
    if (number->value.known_ranks() == 0) {
        return std::nullopt;
    }
    const fixed value = number->value.known_value(rank);
    return from_count<plain_type<T>>(mul_div(value.millionths(), 1, number->inner.unit));
}

/// Whether `fails(rank)` for some rank that the lists of these definitions have. It stops at that.
template <class Test, class... Defs>
bool at_some_rank(Test fails, const Defs&... defs) {
    std::int32_t ranks = 1;
    for (const number_formulas* part : {&defs.formulas...}) {
        for (const number_formula& each : *part) {
            ranks = most(ranks, each.value.known_ranks());
        }
    }
    for (std::int32_t rank = 1; rank <= ranks; ++rank) {
        if (fails(rank)) {
            return true;
        }
    }
    return false;
}

/// Whether one of a definition's numbers is written as more than another.
template <class Def, class First, class Second>
bool exceeds(const Def& def, const First& first, const Second& second) {
    return at_some_rank(
        [&](std::int32_t rank) {
            const auto bound = written_at(def, second, rank);
            return bound && *bound >= plain_type<Second>{} && written_at(def, first, rank) > bound;
        },
        def);
}

/// Whether a number is written as other than 0, or has a formula.
template <class Def, class T>
bool is_given(const Def& def, const T& member) {
    return member != T{} || formula_for(def, member) != nullptr;
}

/// For anything with `every` and `times`.
template <class Repeating>
void inspect_repeats(const Repeating& item, problem_log& log) {
    const auto lacks_period = [&](std::int32_t rank) {
        return written_at(item, item.times, rank).value_or(2) > 1 &&
               written_at(item, item.every, rank) == duration{};
    };
    if (at_some_rank(lacks_period, item)) {
        log.add_at("every_ms", "must be above 0 when \"times\" is above 1");
    }
}

WINDUP_RARE inline void insist(bool holds, std::string_view key, const char* cause,
                               problem_log& log) {
    if (!holds) {
        log.add_at(key, cause);
    }
}

void inspect(const area_def& area, problem_log& log);
void inspect(const launch& action, problem_log& log);
void inspect(const zone& action, problem_log& log);
void inspect(const force_move& action, problem_log& log);
void inspect(const attribute_def& attribute, problem_log& log);
void inspect(const modifier_def& modifier, problem_log& log);
void inspect(const trigger_def& trigger, problem_log& log);
void inspect(const aura_def& aura, problem_log& log);
void inspect(const resource_def& resource, problem_log& log);
void inspect(const npc_def& npc, problem_log& log);
void inspect(const status_def& status, problem_log& log);
void inspect(const skill_terms& terms, problem_log& log);
void inspect(const content_def& def, problem_log& log);
void inspect(const charge_up_def& charging, problem_log& log);
void inspect(const hit_def& hit, problem_log& log);
void inspect(const skill_def& skill, problem_log& log);

} // namespace windup::detail
