#pragma once

#include <windup/content/by_rank.hpp>
#include <windup/content/formula_code.hpp>

#include <memory>

namespace windup {

/// An amount or a condition: a number, a list by rank, or text such as `"20 + source.power / 2"`.
/// Compiling the content checks and compiles the text.
class formula {
public:
    formula() = default;
    formula(fixed number) : number_{number} {}
    template <std::integral Whole>
    formula(Whole number) : number_{number} {}
    /// A number that is not finite fails validation.
    formula(double number)
        : number_{fixed::from_double(number).value_or(fixed::from_millionths(INT64_MAX))} {}
    formula(by_rank<fixed> each) : number_{each.at(1)} {
        if (each.size() > 1) {
            body_ = std::make_shared<const body>(body{.ranks = std::move(each)});
        }
    }
    formula(std::initializer_list<fixed> each) : formula(by_rank<fixed>(each)) {}
    formula(std::string text)
        : body_{std::make_shared<const body>(body{.text = std::move(text), .is_text = true})} {}
    template <std::size_t Size>
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a pointer would also match a literal 0.
    formula(const char (&text)[Size]) : formula(std::string{text}) {}

    /// Null unless it is text.
    [[nodiscard]] const std::string* text() const {
        return body_ && body_->is_text ? &body_->text : nullptr;
    }
    /// Its numbers, unless it is text.
    [[nodiscard]] by_rank<fixed> ranks() const {
        return body_ ? body_->ranks : by_rank<fixed>(number_);
    }

    /// For the library's own use. `read(step)` gives each variable.
    template <class Read>
    [[nodiscard]] WINDUP_INLINE fixed evaluate(std::int32_t rank, Read read) const {
        if (!body_) {
            return number_;
        }
        return body_->is_text ? detail::run_formula(body_->steps, rank, read)
                              : body_->ranks.at(rank);
    }

private:
    friend class detail::validator;

    struct body {
        by_rank<fixed> ranks{};
        std::string text{};
        bool is_text = false;
        std::vector<detail::formula_step> steps{};
    };

    void set_steps(std::vector<detail::formula_step> steps) {
        body_ = std::make_shared<const body>(body{{}, body_->text, true, std::move(steps)});
    }

    fixed number_;
    /// Null for a plain number.
    std::shared_ptr<const body> body_;
};

} // namespace windup
