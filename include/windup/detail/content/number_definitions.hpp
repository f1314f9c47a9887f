#pragma once

#include <windup/detail/content/number_body.hpp>

namespace windup::detail {

WINDUP_RARE WINDUP_API number_body& number_access::edit(any_number& value) {
    value.body_ = shared<number_body>::make(value.body_ ? *value.body_ : number_body{});
    return *value.body_;
}

WINDUP_RARE WINDUP_API any_number::any_number(std::span<const std::int64_t> ranks)
    : first_{ranks.empty() ? 0 : ranks.front()} {
    if (ranks.size() != 1) {
        number_access::edit(*this).ranks = std::vector<std::int64_t>(ranks.begin(), ranks.end());
    }
}

WINDUP_RARE WINDUP_API any_number::any_number(std::string_view text) {
    number_body& made = number_access::edit(*this);
    made.text = text;
    made.is_text = made.is_evaluated = true;
}

WINDUP_APART WINDUP_API std::int64_t any_number::later_count(std::int32_t rank) const {
    const bool is_uncompiled = body_->ranks.empty() && body_->steps.empty();
    return is_uncompiled ? first_ : count_at_load(*body_, rank);
}

WINDUP_API std::int32_t any_number::size() const {
    return most(known_ranks(*this), 1);
}

WINDUP_API const std::string* any_number::text() const {
    return body_ && body_->is_text ? &body_->text : nullptr;
}

WINDUP_API bool any_number::is_same(const any_number& other) const {
    if (text() != nullptr || other.text() != nullptr) {
        return text() != nullptr && other.text() != nullptr && *text() == *other.text();
    }
    return body_ && other.body_ ? body_->ranks == other.body_->ranks
                                : !body_ && !other.body_ && first_ == other.first_;
}

} // namespace windup::detail
