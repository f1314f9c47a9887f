#pragma once

#include <windup/content/catalogue.hpp>
#include <windup/core/decimal.hpp>
#include <windup/core/problem_log.hpp>

namespace windup::detail {

/// Compiles a formula's text by recursive descent, and reports its first fault with the column.
class formula_parser {
public:
    formula_parser(std::string_view text, formula_scope scope, const catalogue& names,
                   problem_log& log)
        : text_{text}, scope_{scope}, names_{names}, log_{log} {}

    WINDUP_RARE std::vector<formula_step> parse() {
        if (text_.size() > limits::formula_letters) {
            fail("the formula is longer than the limit of 1000 letters");
        }
        expression();
        if (skip_spaces(); at_ < text_.size()) {
            fail("expected an operator or the end");
        }
        return failed_ ? std::vector<formula_step>{} : std::move(steps_);
    }

private:
    using op = formula_op;

    struct infix {
        std::string_view sign{};
        int binding = 0;
        op does{};
    };
    struct function {
        std::string_view name{};
        int arguments = 0;
        op does{};
    };

    static constexpr int comparing = 2;
    static constexpr int tightest = 5;

    static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
    /// Any byte of a letter outside ASCII counts.
    static bool in_name(char letter) {
        return is_digit(letter) || letter == '_' || (letter & 0x80) != 0 ||
               ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
    }

    WINDUP_RARE void fail(const std::string& cause, const std::string& hint = {}) {
        if (!std::exchange(failed_, true)) {
            const auto continues = [](char letter) { return (letter & 0xc0) == 0x80; };
            const std::string_view before = text_.substr(0, token_);
            const auto extra = std::count_if(before.begin(), before.end(), continues);
            log_.add(cause + ", at column " + std::to_string(token_ + 1 - magnitude(extra)) +
                     " of " + in_quotes(text_) + hint);
        }
        at_ = text_.size();
    }

    WINDUP_RARE void skip_spaces() {
        token_ = at_ = least(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    }

    WINDUP_RARE bool take(std::string_view sign) {
        skip_spaces();
        const std::size_t end = at_ + sign.size();
        const bool found = text_.substr(at_).starts_with(sign) &&
                           !(in_name(sign.back()) && end < text_.size() && in_name(text_[end]));
        at_ = found ? end : at_;
        return found;
    }

    WINDUP_RARE void insist(std::string_view sign) {
        if (!take(sign)) {
            fail("expected " + in_quotes(sign));
        }
    }

    /// A word, or anything between single quotes.
    WINDUP_RARE std::string_view name() {
        if (take("'")) {
            const std::size_t close = text_.find('\'', at_);
            if (close == std::string_view::npos) {
                fail("a quote is not closed");
                return {};
            }
            at_ = close + 1;
            return text_.substr(token_ + 1, close - token_ - 1);
        }
        while (at_ < text_.size() && in_name(text_[at_])) {
            ++at_;
        }
        if (at_ == token_) {
            fail("expected a number or a name");
        }
        return text_.substr(token_, at_ - token_);
    }

    WINDUP_RARE void expression() {
        if (++depth_ > limits::formula_nesting) {
            fail("the formula is nested deeper than the limit of 16");
        } else {
            operands(0);
        }
        --depth_;
    }

    WINDUP_RARE void operands(int binding) {
        static constexpr std::array<infix, 12> operators{{{"or", 0, op::either},
                                                          {"and", 1, op::both},
                                                          {"<=", comparing, op::at_most},
                                                          {"<", comparing, op::below},
                                                          {">=", comparing, op::at_least},
                                                          {">", comparing, op::above},
                                                          {"==", comparing, op::equal},
                                                          {"!=", comparing, op::unequal},
                                                          {"+", 3, op::add},
                                                          {"-", 3, op::subtract},
                                                          {"*", 4, op::multiply},
                                                          {"/", 4, op::divide}}};
        std::size_t prefixes = 0;
        while ((binding == comparing && take("not")) || (binding == tightest && take("-"))) {
            ++prefixes;
        }
        binding == tightest ? operand() : operands(binding + 1);
        for (bool first = true;; first = false) {
            const auto next =
                std::find_if(operators.begin(), operators.end(), [&](const infix& each) {
                    return each.binding == binding && take(each.sign);
                });
            if (next == operators.end()) {
                break;
            }
            if (binding == comparing && !first) {
                fail("comparisons do not chain; join them with \"and\"");
            }
            operands(binding + 1);
            steps_.push_back({next->does});
        }
        steps_.insert(steps_.end(), prefixes, {binding == tightest ? op::negate : op::invert});
    }

    WINDUP_RARE void operand() {
        if (take("(")) {
            expression();
            insist(")");
        } else if (take("[")) {
            expression();
            for (std::uint32_t rank = 2; take(","); ++rank) {
                expression();
                steps_.push_back({.op = op::from_rank, .index = rank});
            }
            insist("]");
        } else if (at_ < text_.size() && is_digit(text_[at_])) {
            number();
        } else {
            word();
        }
    }

    WINDUP_RARE void number() {
        at_ = least(text_.find_first_not_of("0123456789.", at_), text_.size());
        const std::string_view digits = text_.substr(token_, at_ - token_);
        const std::optional<decimal> read = parse_decimal(digits, 6);
        if (digits.find('.') != digits.rfind('.')) {
            fail("a number has two points");
        } else if (!read || read->count > limits::amount * fixed::scale) {
            fail("a number is past the limit of 2000000000");
        } else {
            steps_.push_back({.number = fixed::from_millionths(read->count)});
        }
    }

    WINDUP_RARE void word() {
        static constexpr std::array<function, 5> functions{{{"min", 2, op::smaller},
                                                            {"max", 2, op::larger},
                                                            {"abs", 1, op::absolute},
                                                            {"floor", 1, op::floor},
                                                            {"if", 3, op::choose}}};
        const std::size_t start = token_;
        std::string whole{name()};
        if (whole == "source" || whole == "target") {
            insist(".");
            about(whole == "source" ? party::source : party::target);
            return;
        }
        for (const function& each : functions) {
            if (each.name == whole) {
                for (int i = 0; i < each.arguments; ++i) {
                    insist(i == 0 ? "(" : ",");
                    expression();
                }
                insist(")");
                steps_.push_back({each.does});
                return;
            }
        }
        if (take(".")) {
            whole.append(".").append(name());
        }
        token_ = start;
        const auto found = std::find(formula_variables.begin(), formula_variables.end(), whole);
        if (found != formula_variables.end()) {
            read({static_cast<op>(found - formula_variables.begin())});
            return;
        }
        std::vector<std::string> known{formula_variables.begin(), formula_variables.end()};
        known.insert(known.end(), {"source", "target", "min", "max", "abs", "floor", "if"});
        const bool of_an_actor = whole == "health" ||
                                 names_.find<attribute_name>(whole) != no_index ||
                                 names_.find<resource_def>(whole) != no_index;
        fail(in_quotes(whole) + " is not a known name",
             of_an_actor ? "; write source." + whole + " or target." + whole
                         : log_.suggest(whole, known));
    }

    /// What follows `source.` or `target.`
    WINDUP_RARE void about(party who) {
        const std::string_view key = name();
        const std::uint32_t attribute = names_.find<attribute_name>(key);
        const std::uint32_t resource = names_.find<resource_def>(key);
        if (key == "has" || key == "stacks") {
            label(who, key == "has");
        } else if (attribute != no_index && resource != no_index) {
            fail(in_quotes(key) + " is both an attribute and a resource");
        } else if (attribute != no_index && !is_skills_own(attribute)) {
            read({op::attribute_of, who, attribute});
        } else if (resource != no_index) {
            read({op::resource_of, who, resource});
        } else if (key == "health" || key == "level") {
            read({key == "health" ? op::health_of : op::level_of, who});
        } else {
            std::vector<std::string> known = names_.of<resource_def>().by_key.keys();
            known.insert(known.end(), {"health", "level", "has", "stacks"});
            const std::vector<std::string>& attributes = names_.of<attribute_name>().by_key.keys();
            std::copy_if(attributes.begin(), attributes.end(), std::back_inserter(known),
                         [&](const std::string& each) { return each != key; });
            fail("an actor has no " + in_quotes(key), log_.suggest(key, known));
        }
    }

    WINDUP_RARE void label(party who, bool only_whether) {
        insist("(");
        const std::string_view key = name();
        const key_lookup& labels = names_.of<status_label>().by_key;
        if (labels.find(key) == no_index) {
            fail("there is no " + std::string{status_label::noun} + " " + in_quotes(key),
                 log_.suggest(key, labels.keys()));
        }
        read({op::stacks_of, who, labels.find(key)});
        insist(")");
        steps_.insert(steps_.end(), only_whether ? 2 : 0, {op::invert});
    }

    WINDUP_RARE void read(formula_step variable) {
        if (scope_ == formula_scope::own_status && variable.op > op::value) {
            fail("this formula reads only level, rank, stacks and value",
                 "; for a modifier, work the rest out in its status's \"value\"");
        } else if (scope_ == formula_scope::steady && variable.op == op::resource_of) {
            fail("a skill's condition cannot read a resource", "; give the skill a cost");
        }
        steps_.push_back(variable);
    }

    std::string_view text_;
    formula_scope scope_;
    const catalogue& names_;
    problem_log& log_;
    std::size_t at_ = 0;
    /// Where the token last read begins.
    std::size_t token_ = 0;
    std::size_t depth_ = 0;
    bool failed_ = false;
    std::vector<formula_step> steps_;
};

} // namespace windup::detail
