#pragma once

#include <windup/content/value_type.hpp>

namespace windup::detail {

/// Checks every field of a definition against its description, and resolves its references.
class validator {
public:
    /// With no names, references are not checked.
    validator(const catalogue* names, problem_log& log, problem_log* warnings = nullptr)
        : names_{names}, log_{log}, warnings_{warnings} {}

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
    void review_reference(any_value link, const field& rule);
    void review_ranks(any_value ranks, const field& rule);
    void review_list(any_value list, const field& rule);
    void review_entry(any_value map, std::size_t index);
    void review_keyed(any_value table, std::size_t index);
    void review_number(any_value number, const field& rule, std::int64_t limit, std::int64_t scale,
                       const char* unit = "");

    const catalogue* names_;
    problem_log& log_;
    problem_log* warnings_;
    names_in_reach reach_;
    bool reads_history_ = false;
    bool has_once_ = false;
};

} // namespace windup::detail
