#pragma once

#include <windup/content/effects.hpp>
#include <windup/core/fixed.hpp>
#include <windup/detail/content/fields.hpp>
#include <windup/detail/core/power.hpp>
#include <windup/detail/space/shapes.hpp>

#include <span>

namespace windup::detail {

enum class formula_op : std::uint8_t {
    // These push what the caller reads.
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
    count,
    event_overkill,
    last_overkill,
    behind,
    beside,
    on_self,
    aimed,
    aside,
    reached,
    last_evaded,
    last_resisted,
    roll,
    travelled,
    ahead,
    cast_value,
    paid,
    global,
    health_of,
    level_of,
    attribute_of,
    resource_of,
    stacks_of,
    own_stacks_of,
    time_left_of,
    moving_of,
    casting_of,
    rank_in,
    ready_in,
    charges_of,
    still_for,
    unhurt_for,
    dashing_of,
    new_target_of,
    is_enemy,
    is_ally,
    is_owned,
    is_summon,
    summons_of,
    base_of,
    count_of_item,
    number,
    // These replace a radius with what the caller reads.
    enemies_within,
    allies_within,
    objects_within,
    // These replace the top value.
    negate,
    invert,
    absolute,
    floor,
    sine,
    cosine,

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
    power,
    from_rank,
    // These replace the top three.
    choose,
    between,
};

inline constexpr std::size_t formula_op_count = static_cast<std::size_t>(formula_op::between) + 1;

/// Whether it counts those around an actor.
constexpr bool is_count(formula_op op) {
    return op == formula_op::enemies_within || op == formula_op::allies_within ||
           op == formula_op::objects_within;
}

/// Whether it asks what an actor is to the source.
constexpr bool is_relation(formula_op op) {
    return op == formula_op::is_enemy || op == formula_op::is_ally || op == formula_op::is_owned;
}

/// How many values an op takes from the stack. Each leaves one.
constexpr std::size_t operand_count(formula_op op) {
    switch (op) {
    case formula_op::enemies_within:
    case formula_op::allies_within:
    case formula_op::objects_within:
    case formula_op::negate:
    case formula_op::invert:
    case formula_op::absolute:
    case formula_op::floor:
    case formula_op::sine:
    case formula_op::cosine:
        return 1;
    case formula_op::add:
    case formula_op::subtract:
    case formula_op::multiply:
    case formula_op::divide:
    case formula_op::smaller:
    case formula_op::larger:
    case formula_op::below:
    case formula_op::at_most:
    case formula_op::above:
    case formula_op::at_least:
    case formula_op::equal:
    case formula_op::unequal:
    case formula_op::both:
    case formula_op::either:
    case formula_op::power:
    case formula_op::from_rank:
        return 2;
    case formula_op::choose:
    case formula_op::between:
        return 3;
    default:
        return 0;
    }
}

constexpr bool is_level_or_rank(formula_op op) {
    return op == formula_op::level || op == formula_op::rank;
}

/// Whether it is one of the variables that a status stores.
constexpr bool is_status_variable(formula_op op) {
    return is_level_or_rank(op) || op == formula_op::stacks || op == formula_op::value;
}

/// Whether it asks about the step's `who`.
constexpr bool is_about_an_actor(formula_op op) {
    switch (op) {
    case formula_op::health_of:
    case formula_op::level_of:
    case formula_op::attribute_of:
    case formula_op::resource_of:
    case formula_op::stacks_of:
    case formula_op::own_stacks_of:
    case formula_op::time_left_of:
    case formula_op::moving_of:
    case formula_op::casting_of:
    case formula_op::rank_in:
    case formula_op::ready_in:
    case formula_op::charges_of:
    case formula_op::still_for:
    case formula_op::unhurt_for:
    case formula_op::dashing_of:
    case formula_op::new_target_of:
    case formula_op::is_summon:
    case formula_op::summons_of:
    case formula_op::base_of:
    case formula_op::count_of_item:
        return true;
    default:
        return is_count(op) || is_relation(op);
    }
}

/// Whether time alone can change what it reads.
constexpr bool changes_with_time(formula_op op) {
    return op == formula_op::resource_of || op == formula_op::time_left_of ||
           op == formula_op::ready_in || op == formula_op::charges_of || op == formula_op::roll ||
           op == formula_op::still_for || op == formula_op::unhurt_for || is_count(op);
}

/// Whom a formula asks about. The first four are those of `party`.
enum class subject : std::uint8_t { target, source, holder, owner, receiver };

struct formula_step {
    formula_op op = formula_op::number;
    subject who = subject::target;
    /// Of an attribute, a resource, a label, a skill, an item or a `value_name`. For `from_rank` it
    /// is the rank, and for `roll` what tells it from other rolls. A count with no label has
    /// `no_index`.
    std::uint32_t index = 0;
    /// A count is read with its radius here.
    fixed number{};
};

constexpr fixed truth(bool holds) {
    return holds ? 1 : 0;
}

WINDUP_RARE constexpr fixed on_unit_circle(bool is_sine, fixed degrees) {
    const flat way = turned({heading_unit, 0},
                            fixed::from_millionths(degrees.millionths() % (360 * fixed::scale)));
    return fixed::from_millionths(mul_div(is_sine ? way.z : way.x, fixed::scale, heading_unit));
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
    case formula_op::sine:
    case formula_op::cosine:
        return on_unit_circle(op == formula_op::sine, a);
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
    case formula_op::power:
        return power_of(a, b);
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
        const std::size_t operands = operand_count(step.op);
        if (operands == 0) {
            stack[size++] = step.op == formula_op::number ? step.number : read(step);
        } else if (operands == 1) {
            fixed& top = stack[size - 1];
            top = is_count(step.op) ? read(formula_step{step.op, step.who, step.index, top})
                                    : changed(step.op, top);
        } else if (operands == 3) {
            size -= 2;
            fixed& first = stack[size - 1];
            first = step.op == formula_op::between ? first + (stack[size] - first) * stack[size + 1]
                    : first != 0                   ? stack[size]
                                                   : stack[size + 1];
        } else if (--size; step.op != formula_op::from_rank) {
            stack[size - 1] = combined(step.op, stack[size - 1], stack[size]);
        } else if (rank >= static_cast<std::int32_t>(step.index)) {
            stack[size - 1] = stack[size];
        }
    }
    return stack[0];
}

} // namespace windup::detail
