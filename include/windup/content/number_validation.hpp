#pragma once

// Validates the formulas that stand in for a definition's plain numbers.

#include <windup/content/number_formula.hpp>
#include <windup/content/validator.hpp>
#include <windup/content/value_type.hpp>

#include <string>
#include <vector>

namespace windup::detail {

/// A plain number that a formula may stand in for.
struct number_member {
    std::string key{};
    field rule{};
    any_value value{};
    std::uint32_t offset = 0;
    std::uint32_t item = 0;
};

WINDUP_RARE inline std::vector<number_member> number_members(any_value record) {
    std::vector<number_member> found;
    const auto add = [&](const field& rule, any_value member) {
        const std::uint32_t offset = offset_in(record.at, member.at);
        if (rule.varies && member.type->kind != value_kind::map) {
            found.push_back({std::string{rule.name}, rule, member, offset});
        }
        for (std::uint32_t i = 0; rule.varies && member.type->kind == value_kind::map &&
                                  i < member.type->item(member.at, 0).count;
             ++i) {
            found.push_back({concat({rule.name, ".", entry_key(member, i)}), field{},
                             member.type->item(member.at, i).value, offset, i});
        }
    };
    record.type->fields(record.at, field_visitor{add});
    return found;
}

/// Notes a member's place, unit and range in its formula.
WINDUP_RARE inline void bind_number(number_formula& number, const number_member& member) {
    const value_kind kind = member.value.type->plain_kind;
    const field& rule = member.rule;
    const std::int64_t high = number_limit(kind, rule);
    const bool is_worked_out_period = rule.is_period && number.value.known_ranks() == 0;
    number.inner = {.offset = member.offset,
                    .item = member.item,
                    .unit = unit_of(kind),
                    .low = rule.may_be_negative   ? -high
                           : is_worked_out_period ? limits::shortest_formula_period.us()
                           : rule.positive        ? 1
                                                  : 0,
                    .high = high};
}

/// What a formula gives at rank 1 and level 1, with nobody there.
inline fixed first_value(const formula& amount) {
    return amount.evaluate(1, [](const formula_step& step) {
        return truth(is_level_or_rank(step.op) || step.op == formula_op::stacks);
    });
}

WINDUP_RARE WINDUP_API void validator::review_numbers(any_value record, number_formulas& numbers) {
    const std::vector<number_member> members = number_members(record);
    for (number_formula& number : numbers) {
        const auto inside = log_.enter(number.key);
        const auto has_its_key = [&](const auto& each) { return each.key == number.key; };
        const number_member* member = first_where(members, has_its_key);
        number.inner = {};
        if (member == nullptr || first_where(numbers, has_its_key) != &number) {
            std::vector<std::string> keys;
            for (const number_member& each : members) {
                add_key(keys, each.key);
            }
            log_.add(member != nullptr ? given_twice
                                       : "is not a number that a formula can stand in for" +
                                             log_.suggest(number.key, keys));
            continue;
        }
        compile_formula(number.value, member->rule);
        bind_number(number, *member);
        const auto assign = [&](std::int64_t count) {
            member->value.type->assign(const_cast<void*>(member->value.at), count);
        };
        review_known(number.value, [&](fixed value) {
            assign(mul_div(value.millionths(), 1, number.inner.unit));
            review_any(member->value, member->rule);
        });
        assign(count_of(number, first_value(number.value)));
        number.inner.is_constant = number.value.is_constant();
    }
}

} // namespace windup::detail
