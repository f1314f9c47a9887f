#pragma once

#include <windup/content/value_type.hpp>

namespace windup::detail {

/// Checks every field of a definition against its description, and resolves its references.
class validator {
public:
    /// With no names, references are not checked.
    validator(const catalogue* names, problem_log& log) : names_{names}, log_{log} {}

    /// Names, in order, the skills that an effect casts. They can read what that effect can.
    void set_cast_by_effects(std::span<const std::string_view> keys) { cast_by_effects_ = keys; }

    template <class Def>
    requires(!std::is_const_v<Def>) void review(Def& def, const field& rule = {}) {
        review_any({type_of<Def>, &def}, rule);
    }

    /// Whether any formula so far reads `still_ms`, `unhurt_ms` or `new_target`.
    [[nodiscard]] bool reads_history() const { return reads_history_; }

    [[nodiscard]] bool has_once() const { return has_once_; }

private:
    void review_any(any_value value, const field& rule);
    void review_value(any_value value, const field& rule);
    void review_record(any_value record);
    void review_numbers(any_value record, number_formulas& numbers);
    /// Returns whether that many are within the limit.
    bool insist_on_ranks(std::size_t count);
    void review_effect(effect& item);
    void review_formula(formula& amount, const field& rule);
    /// Does nothing unless it is text.
    void compile_formula(formula& amount, const field& rule);

    /// Calls `review_one(value)` for each rank of a formula that is known at load, so that it is
    /// refused where the same plain numbers would be.
    template <class Review>
    void review_known(const formula& amount, Review review_one) {
        const std::int32_t ranks = amount.known_ranks();
        const bool is_list = amount.text() == nullptr && ranks > 1;
        for (std::int32_t rank = 1; rank <= ranks && insist_on_ranks(as_size(ranks)); ++rank) {
            if (is_list) {
                const auto inside = log_.enter(as_size(rank - 1));
                review_one(amount.known_value(rank));
            } else {
                worked_out_ = amount.text() == nullptr ? "" : comes_to(amount, rank);
                review_one(amount.known_value(rank));
            }
        }
        worked_out_.clear();
    }

    /// The start of a message about a formula's value.
    static std::string comes_to(const formula& amount, std::int32_t rank);
    void review_reference(any_value link, const field& rule);
    void review_ranks(any_value ranks, const field& rule);
    void review_list(any_value list, const field& rule);
    void review_entry(any_value map, std::size_t index);
    void review_keyed(any_value table, std::size_t index);
    void review_number(any_value number, const field& rule, std::int64_t limit, std::int64_t scale,
                       const char* unit = "");

    const catalogue* names_;
    problem_log& log_;
    std::span<const std::string_view> cast_by_effects_;
    /// What the number under review came from, if it was not written plainly.
    std::string worked_out_;
    names_in_reach reach_;
    bool reads_history_ = false;
    bool has_once_ = false;
};

} // namespace windup::detail
