#pragma once

#include <windup/detail/content/catalogue.hpp>
#include <windup/detail/content/formula_code.hpp>
#include <windup/detail/content/value_type.hpp>
#include <windup/detail/core/problem_log.hpp>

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
        review_any(any_of(def), rule);
    }

    // What it has seen so far.
    [[nodiscard]] bool reads(formula_op op) const { return ops_[static_cast<std::size_t>(op)]; }
    [[nodiscard]] bool reads_history() const {
        return reads(formula_op::still_for) || reads(formula_op::unhurt_for) ||
               reads(formula_op::new_target_of);
    }
    [[nodiscard]] bool has_once() const { return has_once_; }
    /// Whether an NPC's key is used as a label.
    [[nodiscard]] bool names_npcs() const { return names_npcs_; }

private:
    void review_any(any_value value, const field& rule);
    void review_value(any_value value, const field& rule);
    void review_record(any_value record);
    void review_effect(effect& item);
    void review_reference(any_value link, const field& rule);
    void note_label(std::uint32_t label);
    void review_list(any_value list, const field& rule);
    void review_entry(any_value map, std::size_t index);
    void review_keyed(any_value table, std::size_t index);

    // number_validation.hpp

    void review_number(any_number& value, value_kind kind, const field& rule);
    void compile_text(any_number& value, value_kind kind, const field& rule);
    /// `origin` starts the message, for a count that was not written plainly.
    void review_count(std::int64_t count, value_kind kind, const field& rule,
                      std::string_view origin = {});

    const catalogue* names_;
    problem_log& log_;
    std::span<const std::string_view> cast_by_effects_;
    names_in_reach reach_;
    std::array<bool, formula_op_count> ops_{};
    bool names_npcs_ = false;
    bool has_once_ = false;
};

} // namespace windup::detail
