#pragma once

#include <windup/content/fields.hpp>
#include <windup/core/fixed.hpp>

#include <span>

namespace windup {

/// The two sides of an effect.
enum class party : std::uint8_t {
    target, ///< The one struck.
    source,
};

namespace detail {

constexpr auto keywords(type_tag<party> /*type*/) {
    return word_list("target", "source");
}

enum class formula_op : std::uint8_t {
    // These push what the caller reads. A status remembers the first four.
    level,
    rank,
    stacks,
    value,
    charge,
    order,
    distance,
    event_amount,
    event_critical,
    event_periodic,
    event_expired,
    last_amount,
    last_critical,
    proficiency,
    health_of,
    level_of,
    attribute_of,
    resource_of,
    stacks_of,

    number,

    // These replace the top value.
    negate,
    invert,
    absolute,
    floor,

    // These replace the top two.
    add,
    subtract,
    multiply,
    divide,
    smaller,
    larger,
    below,
    at_most,
    above,
    at_least,
    equal,
    unequal,
    both,
    either,
    from_rank,

    choose,
};

/// The names of the first ops, in order.
inline constexpr auto formula_variables =
    word_list("level", "rank", "stacks", "value", "charge", "order", "distance", "event.amount",
              "event.critical", "event.periodic", "event.expired", "last.amount", "last.critical",
              "proficiency");

struct formula_step {
    formula_op op = formula_op::number;
    party who = party::target;
    /// Of an attribute, a resource or a label. For `from_rank`, the rank.
    std::uint32_t index = 0;
    fixed number{};
};

constexpr fixed truth(bool holds) {
    return holds ? 1 : 0;
}

constexpr fixed changed(formula_op op, fixed a) {
    const std::int64_t fraction = (a.millionths() % fixed::scale + fixed::scale) % fixed::scale;
    switch (op) {
    case formula_op::negate:
        return -a;
    case formula_op::invert:
        return truth(a == 0);
    case formula_op::absolute:
        return most(a, -a);
    default:
        return a - fixed::from_millionths(fraction);
    }
}

constexpr fixed combined(formula_op op, fixed a, fixed b) {
    switch (op) {
    case formula_op::add:
        return a + b;
    case formula_op::subtract:
        return a - b;
    case formula_op::multiply:
        return a * b;
    case formula_op::divide:
        return a / b;
    case formula_op::smaller:
        return least(a, b);
    case formula_op::larger:
        return most(a, b);
    case formula_op::below:
        return truth(a < b);
    case formula_op::at_most:
        return truth(a <= b);
    case formula_op::above:
        return truth(a > b);
    case formula_op::at_least:
        return truth(a >= b);
    case formula_op::equal:
        return truth(a == b);
    case formula_op::unequal:
        return truth(a != b);
    case formula_op::both:
        return truth(a != 0 && b != 0);
    default:
        return truth(a != 0 || b != 0);
    }
}

/// Runs compiled steps, which are in postfix order. `read(step)` gives each variable.
template <class Read>
fixed run_formula(std::span<const formula_step> steps, std::int32_t rank, Read read) {
    // At each depth, five operators and two arguments can be waiting.
    std::array<fixed, 7 * (limits::formula_nesting + 1)> stack;
    std::size_t size = 0;
    for (const formula_step& step : steps) {
        if (step.op <= formula_op::number) {
            stack[size++] = step.op == formula_op::number ? step.number : read(step);
        } else if (step.op <= formula_op::floor) {
            stack[size - 1] = changed(step.op, stack[size - 1]);
        } else if (step.op == formula_op::choose) {
            size -= 2;
            stack[size - 1] = stack[size - 1] != 0 ? stack[size] : stack[size + 1];
        } else if (--size; step.op != formula_op::from_rank) {
            stack[size - 1] = combined(step.op, stack[size - 1], stack[size]);
        } else if (rank >= static_cast<std::int32_t>(step.index)) {
            stack[size - 1] = stack[size];
        }
    }
    return stack[0];
}

} // namespace detail

} // namespace windup
