#pragma once

#include <windup/content/number.hpp>
#include <windup/detail/content/formula_code.hpp>
#include <windup/detail/core/text.hpp>

namespace windup::detail {

/// What a `number` has unless it is one plain value.
struct number_body {
    /// Its value at each rank. Empty for text that only a fight can work out.
    std::vector<std::int64_t> ranks;
    bool is_text = false;
    /// Whether the rules treat it as a formula: a cast keeps its result, and a reload leaves it be.
    bool is_evaluated = false;
    std::string text;

    // The rest is set when text is compiled.
    std::vector<formula_step> steps;
    /// How many millionths of a file's unit make one of the number's own, and its range.
    std::int64_t unit = 1;
    std::int64_t low = -INT64_MAX;
    std::int64_t high = INT64_MAX;
    /// The text with each constant's numbers in place of its name. Empty if it names none.
    std::string resolved;
    bool is_one_constant = false;
    /// Tells it from the other numbers of its skill, for a cast that keeps it.
    std::uint32_t name = 0;
    /// Each variable as it was written, in the order that they are read.
    std::vector<std::string> reads;
};

struct number_access {
    /// Null for a plain number.
    WINDUP_INLINE static const number_body* body(const any_number& value) {
        return value.body_.get();
    }

    /// Gives the number a body of its own, for the caller to change.
    static number_body& edit(any_number& value);
    static void set_first(any_number& value, std::int64_t count) { value.first_ = count; }
};

/// Empty unless it is text that has been compiled.
inline std::span<const formula_step> steps_of(const any_number& value) {
    const number_body* body = number_access::body(value);
    return body == nullptr ? std::span<const formula_step>{} : body->steps;
}

/// Its formula, or else its value at rank 1.
inline std::string written_text(const formula& amount) {
    return amount.text() != nullptr ? *amount.text() : decimal_text(amount.at(1));
}

/// How many ranks have a value that is known at load. It is 0 if only a fight can tell.
inline std::int32_t known_ranks(const any_number& value) {
    const number_body* body = number_access::body(value);
    return body == nullptr ? 1 : static_cast<std::int32_t>(body->ranks.size());
}

/// Whether it is a plain 0, as when it is left out.
WINDUP_INLINE bool is_zero(const any_number& value) {
    return value.count_at(1) == 0 && number_access::body(value) == nullptr;
}

WINDUP_INLINE bool is_evaluated(const any_number& value) {
    const number_body* body = number_access::body(value);
    return body != nullptr && body->is_evaluated;
}

template <class... Numbers>
WINDUP_INLINE bool is_any_evaluated(const Numbers&... values) {
    return (is_evaluated(values) || ...);
}

/// Whether any of its steps passes `test(formula_op)`.
template <class Test>
bool any_op(const any_number& value, Test test) {
    return any_is(steps_of(value), [&](const formula_step& step) { return test(step.op); });
}

inline bool reads_an_actor(const any_number& value) {
    return any_op(value, is_about_an_actor);
}

inline bool reads_the_world(const any_number& value) {
    return any_op(value,
                  [](formula_op op) { return is_about_an_actor(op) || op == formula_op::global; });
}

inline bool reads_time(const any_number& value) {
    return any_op(value, changes_with_time);
}

/// Its value at that rank, in its own unit. If only a fight can tell, it runs the compiled text
/// with `read(step)` for each variable, and cuts the result to its range.
template <class Read>
std::int64_t count_of_body(const number_body& body, std::int32_t rank, Read read) {
    if (!body.ranks.empty()) {
        return body.ranks[least(as_size(most(rank, 1)), body.ranks.size()) - 1];
    }
    const std::int64_t result = run_formula(body.steps, rank, read).millionths();
    return clamped(body.unit == 1 ? result : mul_div(result, 1, body.unit), body.low, body.high);
}

/// At level 1, with one stack, and with nobody there.
WINDUP_RARE inline std::int64_t count_at_load(const number_body& body, std::int32_t rank) {
    return count_of_body(body, rank, [rank](const formula_step& step) -> fixed {
        return step.op == formula_op::rank
                   ? rank
                   : truth(step.op == formula_op::level || step.op == formula_op::stacks);
    });
}

/// `read(step)` gives each variable, if only a fight can tell.
template <class Read>
WINDUP_INLINE fixed evaluate(const formula& amount, std::int32_t rank, Read read) {
    const number_body* body = number_access::body(amount);
    return body == nullptr ? amount.at(rank)
                           : fixed::from_millionths(count_of_body(*body, rank, read));
}

} // namespace windup::detail
