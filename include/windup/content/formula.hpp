#pragma once

#include <windup/content/by_rank.hpp>
#include <windup/content/formula_code.hpp>
#include <windup/core/algorithms.hpp>

#include <memory>

namespace windup {

/// An amount or a condition: a number, a list by rank, or text such as `"20 + source.power / 2"`.
/// Compiling the content checks and compiles the text.
class formula {
public:
    formula() = default;
    // Inlining these at every use would be slow to compile.
    WINDUP_APART formula(const formula&) = default;
    formula(formula&&) noexcept = default;
    WINDUP_APART formula& operator=(const formula&) = default;
    WINDUP_APART formula& operator=(formula&&) noexcept = default;
    WINDUP_APART ~formula() = default;

    formula(fixed number) : number_{number} {}
    template <std::integral Whole>
    formula(Whole number) : number_{number} {}
    /// A number that is not finite fails validation.
    formula(double number)
        : number_{fixed::from_double(number).value_or(fixed::from_millionths(INT64_MAX))} {}
    formula(by_rank<fixed> each);
    formula(std::initializer_list<fixed> each);
    formula(std::string text);
    template <std::size_t Size>
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a pointer would also match a literal 0.
    formula(const char (&text)[Size]) : formula(std::string{text}) {}

    /// Null unless it is text.
    [[nodiscard]] const std::string* text() const {
        return body_ && body_->is_text ? &body_->text : nullptr;
    }
    /// Its numbers, unless it is text.
    [[nodiscard]] by_rank<fixed> ranks() const;

    /// For the library's own use. Empty unless it is text that has been compiled.
    [[nodiscard]] std::span<const detail::formula_step> steps() const {
        return body_ ? std::span<const detail::formula_step>{body_->steps}
                     : std::span<const detail::formula_step>{};
    }

    /// For the library's own use: whether it reads nothing, not even the rank.
    [[nodiscard]] bool is_constant() const { return known_ranks() == 1; }

    /// For the library's own use: the length of its longest list by rank, or 1 with none. It is 0
    /// if it reads anything that is not known at load, or has not been compiled.
    [[nodiscard]] std::int32_t known_ranks() const;

    /// For the library's own use, if it has `known_ranks`.
    [[nodiscard]] fixed known_value(std::int32_t rank) const;

    /// For the library's own use. `read(step)` gives each variable.
    template <class Read>
    [[nodiscard]] WINDUP_INLINE fixed evaluate(std::int32_t rank, Read read) const {
        if (!body_) {
            return number_;
        }
        return body_->is_text
                   ? detail::run_formula({body_->steps.data(), body_->steps.size()}, rank, read)
                   : body_->ranks.at(rank);
    }

private:
    friend class detail::validator;
    friend class detail::fingerprint;

    struct body {
        by_rank<fixed> ranks;
        std::string text;
        bool is_text = false;
        std::vector<detail::formula_step> steps;
        /// The text with each constant's numbers in place of its name. Empty if it names none.
        std::string resolved;
        /// Whether the text is only a constant's name, whose numbers `ranks` then has.
        bool is_one_constant = false;
    };

    /// Replaces the body with an empty one, for the caller to fill.
    body& make_body();

    fixed number_;
    /// Null for a plain number. Copies share it, so it never changes once it is filled.
    std::shared_ptr<body> body_;
};

namespace detail {

inline bool reads_an_actor(const formula& amount) {
    return any_is(amount.steps(),
                  [](const formula_step& step) { return is_about_an_actor(step.op); });
}

} // namespace detail

} // namespace windup

#if !defined(WINDUP_COMPILED) || defined(WINDUP_IMPLEMENTATION)
#include <span>
#include <windup/content/formula_definitions.hpp>
#endif
