#pragma once

// Checks numbers against their ranges, and compiles their formulas.

#include <windup/detail/content/formula_parser.hpp>
#include <windup/detail/content/validator.hpp>

namespace windup::detail {

WINDUP_RARE WINDUP_API void validator::review_count(std::int64_t count, value_kind kind,
                                                    const field& rule, std::string_view origin) {
    const std::int64_t limit =
        kind == value_kind::long_whole ? INT64_MAX : number_limit(kind, rule);
    const std::int64_t scale = fixed::scale / unit_of(kind);
    if (count < 0 && !rule.may_be_negative) {
        log_.add(concat({origin, "must not be negative"}));
    } else if (count == 0 && rule.positive) {
        log_.add(concat({origin, rule.required && origin.empty() ? "is missing or 0; it " : "",
                         "must be above 0"}));
    } else if (magnitude(count) > magnitude(limit)) {
        log_.add(concat({origin, "is past the limit of ", decimal_text(limit, scale),
                         kind == value_kind::time     ? " ms"
                         : kind == value_kind::length ? " m"
                                                      : "",
                         limit == scale ? "; write 10% as 0.1" : ""}));
    }
}

/// The length of the longest list by rank, or 1 with none. It is 0 if they read anything else.
inline std::int32_t ranks_known_in(std::span<const formula_step> steps) {
    std::uint32_t count = steps.empty() ? 0 : 1;
    for (const formula_step& step : steps) {
        if (step.op == formula_op::from_rank) {
            count = most(count, step.index);
        } else if ((operand_count(step.op) == 0 && step.op != formula_op::number) ||
                   is_count(step.op)) {
            return 0;
        }
    }
    return static_cast<std::int32_t>(count);
}

inline void set_range(number_body& body, value_kind kind, const field& rule) {
    body.high = number_limit(kind, rule);
    body.low = rule.may_be_negative ? -body.high : rule.positive ? 1 : 0;
}

WINDUP_RARE WINDUP_API void validator::compile_text(any_number& value, value_kind kind,
                                                    const field& rule) {
    value = any_number{*value.text()};
    number_body& body = number_access::edit(value);
    formula_parser parser{body.text, rule, reach_, *names_, log_};
    body.steps = parser.parse();
    body.resolved = parser.resolved();
    body.reads = parser.take_reads();
    body.is_one_constant = parser.is_one_constant();
    body.unit = unit_of(kind);
    for (const formula_step& step : body.steps) {
        ops_[static_cast<std::size_t>(step.op)] = true;
        if (step.op == formula_op::stacks_of || step.op == formula_op::summons_of ||
            is_count(step.op)) {
            note_label(step.index);
        }
    }

    // What is known at load is refused where the same plain numbers would be.
    const std::int32_t ranks = ranks_known_in(body.steps);
    std::vector<std::int64_t> known(as_size(ranks));
    for (std::int32_t rank = 1; rank <= ranks; ++rank) {
        const std::int64_t count = known[as_size(rank - 1)] = count_at_load(body, rank);
        review_count(
            count, kind, rule,
            concat({in_quotes(body.text), " comes to ",
                    decimal_text(count, fixed::scale / body.unit), ranks > 1 ? " at rank " : "",
                    ranks > 1 ? digits_of(as_size(rank)) : "", ", which "}));
    }
    body.ranks = std::move(known);
    if (rule.layout != number_layout::formula || kind != value_kind::decimal) {
        set_range(body, kind, rule);
        body.low = rule.is_period && ranks == 0 ? limits::shortest_formula_period.us() : body.low;
    }
    body.is_evaluated = ranks != 1;
    number_access::set_first(value, clamped(count_at_load(body, 1), body.low, body.high));
}

WINDUP_RARE WINDUP_API void validator::review_number(any_number& value, value_kind kind,
                                                     const field& rule) {
    const std::size_t ranks = as_size(value.size());
    if (value.text() != nullptr && rule.reads == formula_scope::nothing) {
        log_.add("must be a number or a list of numbers, and not a formula");
    } else if (value.text() != nullptr) {
        if (names_ != nullptr) {
            compile_text(value, kind, rule);
        }
    } else if (known_ranks(value) == 0) {
        log_.add("must have a value for rank 1");
    } else if (ranks == 1) {
        review_count(value.count_at(1), kind, rule);
    } else if (ranks > as_size(limits::rank)) {
        log_.add(too_many(ranks, limits::rank));
    } else {
        for (std::int32_t rank = 1; rank <= value.size(); ++rank) {
            const auto inside = log_.enter(as_size(rank - 1));
            review_count(value.count_at(rank), kind, rule);
        }
        if (rule.layout != number_layout::formula) {
            number_body& body = number_access::edit(value);
            body.is_evaluated = rule.layout == number_layout::value;
            set_range(body, kind, rule);
        }
    }
}

} // namespace windup::detail
