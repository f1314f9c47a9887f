#pragma once

#include <windup/content/formula.hpp>

namespace windup {

WINDUP_RARE WINDUP_API formula::body& formula::make_body() {
    body_ = std::make_shared<body>();
    return *body_;
}

WINDUP_API formula::formula(by_rank<fixed> each) : number_{each.at(1)} {
    if (each.size() > 1) {
        make_body().ranks = std::move(each);
    }
}

WINDUP_API formula::formula(std::initializer_list<fixed> each) : formula(by_rank<fixed>(each)) {}

WINDUP_API formula::formula(std::string text) {
    body& made = make_body();
    made.text = std::move(text);
    made.is_text = true;
}

WINDUP_API by_rank<fixed> formula::ranks() const {
    return body_ && !body_->is_text ? body_->ranks : by_rank<fixed>(number_);
}

WINDUP_API std::int32_t formula::known_ranks() const {
    if (text() == nullptr) {
        return body_ ? body_->ranks.size() : 1;
    }
    std::uint32_t count = steps().empty() ? 0 : 1;
    for (const detail::formula_step& step : steps()) {
        if (step.op == detail::formula_op::from_rank) {
            count = detail::most(count, step.index);
        } else if (detail::operand_count(step.op) == 0 && step.op != detail::formula_op::number) {
            return 0;
        }
    }
    return static_cast<std::int32_t>(count);
}

WINDUP_RARE WINDUP_API fixed formula::known_value(std::int32_t rank) const {
    return evaluate(rank, [](const detail::formula_step& /*step*/) { return fixed{}; });
}

} // namespace windup
