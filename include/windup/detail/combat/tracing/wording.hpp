#pragma once

// Conditions and refusals, in English.

#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>
#include <windup/detail/core/text.hpp>

#include <algorithm>
#include <string>

namespace windup::detail {

WINDUP_RARE WINDUP_API std::string
false_condition_text(const simulation& sim, const formula& condition, effect_context context) {
    context.root = 0; // So that reading it again spends no budget.
    std::string values;
    std::size_t count = 0;
    evaluate(condition, context.rank, [&](const formula_step& step) {
        const fixed value = read_variable(sim, step, context);
        const std::vector<std::string>& names = number_access::body(condition)->reads;
        const std::string& name = names[count];
        if (std::count(names.data(), &name, name) == 0) {
            const bool is_yes_or_no =
                step.op == formula_op::stacks_of && name.find(".has") == name.find('.');
            values += concat({count == 0 ? " (" : ", ", name,
                              step.op == formula_op::roll ? " rolled " : " is ",
                              decimal_text(is_yes_or_no ? truth(value != 0) : value)});
        }
        ++count;
        return value;
    });
    return concat({"\"", written_text(condition), "\" is false", values, count == 0 ? "" : ")"});
}

WINDUP_RARE WINDUP_API std::string refusal_text(const simulation& sim, const skill_use& use,
                                                const refusal_info& info) {
    std::string reason{to_string(info.reason)};
    std::replace(reason.begin(), reason.end(), '_', ' ');
    std::string details;
    const auto add_if = [&](bool applies, std::initializer_list<std::string_view> words) {
        details += applies ? concat({details.empty() ? ": " : ", ", concat(words)}) : "";
    };
    const bool is_if = info.reason == refusal::condition && info.label.empty();
    const status_def* status = sim.content.find(info.status);
    const std::string short_by = digits_of(as_size(info.short_by));
    if (is_if) {
        add_if(true, {false_condition_text(sim, *use.used.def->when,
                                           press_context(sim, use.actor, use.used, use.target))});
    }
    add_if(!info.label.empty(), {info.condition});
    add_if(info.reason == refusal::cost, {"needs ", short_by, " more ", info.resource});
    add_if(info.reason == refusal::level, {"needs ", short_by, " more"});
    add_if(status != nullptr, {"has ", status == nullptr ? std::string_view{} : status->key});
    add_if(!info.group.empty() || !info.school.empty(), {info.group, info.school});
    add_if(info.off_by != distance{}, {"by ", decimal_text(info.off_by.mm(), 1'000), " m"});
    add_if(info.wait > duration{}, {seconds_text(info.wait.value_or(duration{})), " left"});
    return reason + details;
}

} // namespace windup::detail
