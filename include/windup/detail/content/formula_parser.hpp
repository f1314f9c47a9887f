#pragma once

#include <windup/detail/content/catalogue.hpp>
#include <windup/detail/content/formula_names.hpp>
#include <windup/detail/content/number_body.hpp>
#include <windup/detail/core/decimal.hpp>
#include <windup/detail/core/problem_log.hpp>

namespace windup::detail {

/// Compiles a formula's text by recursive descent, and reports its first fault with the column.
class formula_parser {
public:
    formula_parser(std::string_view text, const field& rule, names_in_reach reach,
                   const catalogue& names, problem_log& log)
        : text_{text}, rule_{rule}, reach_{reach}, names_{names}, log_{log} {}

    /// After parsing: the text with each constant's numbers in place of its name, or nothing if it
    /// names none.
    [[nodiscard]] std::string resolved() const {
        return copied_ == 0 ? "" : concat({resolved_, text_.substr(copied_)});
    }

    /// After parsing: whether the text is only a constant's name.
    [[nodiscard]] bool is_one_constant() const { return is_one_constant_; }

    /// After parsing: each variable as it was written, in the order that they are read.
    std::vector<std::string> take_reads() { return std::move(reads_); }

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

    static const variable_name* find_name(std::span<const variable_name> among,
                                          std::string_view name) {
        return first_where(among, [name](const variable_name& each) { return each.name == name; });
    }

    static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
    /// Any byte of a letter outside ASCII counts.
    static bool in_name(char letter) {
        return is_digit(letter) || letter == '_' || (letter & 0x80) != 0 ||
               ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
    }

    WINDUP_RARE void fail(std::string_view cause, std::string_view hint = {}) {
        if (!std::exchange(failed_, true)) {
            std::size_t column = 1;
            for (const char letter : text_.substr(0, token_)) {
                column += (letter & 0xc0) == 0x80 ? 0 : 1;
            }
            log_.add(
                concat({cause, ", at column ", digits_of(column), " of ", in_quotes(text_), hint}));
        }
        at_ = text_.size();
    }

    WINDUP_RARE void add_step(const formula_step& step) { steps_.push_back(step); }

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

    WINDUP_RARE void expect(std::string_view sign) {
        if (!take(sign)) {
            fail(concat({"expected ", in_quotes(sign)}));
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
        if (binding == tightest) {
            operand();
        } else {
            operands(binding + 1);
        }
        for (bool first = true;; first = false) {
            const infix* next = first_where(operators, [&](const infix& each) {
                return each.binding == binding && take(each.sign);
            });
            if (next == nullptr) {
                break;
            }
            if (binding == comparing && !first) {
                fail("comparisons do not chain; join them with \"and\"");
            }
            operands(binding + 1);
            add_step({next->does});
        }
        for (; prefixes > 0; --prefixes) {
            add_step({binding == tightest ? op::negate : op::invert});
        }
    }

    WINDUP_RARE void operand() {
        if (take("(")) {
            expression();
            expect(")");
        } else if (take("[")) {
            expression();
            for (std::uint32_t rank = 2; take(","); ++rank) {
                expression();
                add_step({.op = op::from_rank, .index = rank});
            }
            expect("]");
        } else if (at_ < text_.size() && is_digit(text_[at_])) {
            number();
        } else {
            const std::size_t start = at_;
            word();
            if (std::exchange(has_read_, false)) {
                reads_.emplace_back(
                    text_.substr(start, text_.find_last_not_of(" \t\r\n", at_ - 1) + 1 - start));
            }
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
            add_step({.number = fixed::from_millionths(read->count)});
        }
    }

    WINDUP_RARE void word() {
        static constexpr std::array<function, 9> functions{{{"sin", 1, op::sine},
                                                            {"cos", 1, op::cosine},
                                                            {"min", 2, op::smaller},
                                                            {"max", 2, op::larger},
                                                            {"abs", 1, op::absolute},
                                                            {"floor", 1, op::floor},
                                                            {"if", 3, op::choose},
                                                            {"pow", 2, op::power},
                                                            {"random", 2, op::between}}};
        const std::size_t start = token_;
        std::string whole{name()};
        const bool has_dot = text_.substr(at_).starts_with('.');
        if (const std::uint32_t who = place_in(formula_subjects, whole);
            who != no_index || (whole == "receiver" && has_dot)) {
            about(who == no_index ? subject::receiver : static_cast<subject>(who));
            return;
        }
        if (const variable_name* scope = has_dot ? find_name(value_scopes, whole) : nullptr) {
            remembered(*scope);
            return;
        }
        if (const function* called =
                first_where(functions, [&](const function& each) { return each.name == whole; });
            called != nullptr && names_.constant(whole) == nullptr) {
            call(*called);
            return;
        }
        if (const formula* numbers = names_.constant(whole)) {
            constant(*numbers, start);
            return;
        }
        if (take(".")) {
            whole.append(".").append(name());
        }
        token_ = start;
        const variable_name* found = find_name(formula_variables, whole);
        if (found = found != nullptr ? found : find_name(unreserved_variables, whole);
            found != nullptr) {
            check_meaning(*found);
            read({found->does});
            return;
        }
        std::vector<std::string> known = formula_words();
        for (const variable_name& each : unreserved_variables) {
            add_key(known, each.name);
        }
        known.insert(known.end(), names_.constants().begin(), names_.constants().end());
        const bool of_an_actor = find_name(actor_words, whole) != nullptr ||
                                 names_.find<attribute_name>(whole) != no_index ||
                                 names_.find<resource_def>(whole) != no_index;
        fail(concat({in_quotes(whole), " is not a known name"}),
             of_an_actor ? concat({"; write source.", whole, " or target.", whole})
                         : log_.suggest(whole, known));
    }

    /// What follows `cast`, `paid` or `world`.
    WINDUP_RARE void remembered(const variable_name& scope) {
        const std::size_t start = token_;
        expect(".");
        const std::string whole = concat({scope.name, ".", name()});
        const key_lookup& keys = names_.of<value_name>().by_key;
        token_ = start;
        if (scope.does != op::global && !reach_.cast && !reach_.effect && !reach_.status &&
            !reach_.of_any_effect) {
            fail(concat(
                {in_quotes(whole), " means nothing before the cast has begun; use it in a hit"}));
        } else if (keys.find(whole) == no_index) {
            fail(concat({in_quotes(whole), scope.does == op::cast_value
                                               ? R"( is never set; give a "set" effect that name)"
                                           : scope.does == op::paid
                                               ? " names no resource"
                                               : R"( is not among the content's "globals")"}),
                 log_.suggest(whole, keys.keys()));
        }
        read({.op = scope.does, .index = keys.find(whole)});
    }

    WINDUP_RARE void call(const function& called) {
        for (int i = 0; i < called.arguments; ++i) {
            expect(i == 0 ? "(" : ",");
            expression();
        }
        expect(")");
        if (called.does == op::between) {
            read({.op = op::roll, .index = number_for(rule_.name) + rolls_++});
        }
        add_step({called.does});
    }

    WINDUP_RARE void constant(const formula& numbers, std::size_t start) {
        constexpr std::string_view spaces = " \t\r\n";
        if (text_.find_first_not_of(spaces) == start &&
            text_.find_first_not_of(spaces, at_) == std::string_view::npos) {
            is_one_constant_ = true;
        }
        resolved_.append(text_.substr(copied_, start - copied_));
        copied_ = at_;
        for (std::int32_t rank = 1; rank <= numbers.size(); ++rank) {
            add_step({.number = numbers.at(rank)});
            if (rank > 1) {
                add_step({.op = op::from_rank, .index = static_cast<std::uint32_t>(rank)});
            }
            resolved_.append(rank > 1             ? ","
                             : numbers.size() > 1 ? "["
                                                  : "")
                .append(decimal_text(numbers.at(rank).millionths(), fixed::scale));
        }
        resolved_.append(numbers.size() > 1 ? "]" : "");
    }

    WINDUP_RARE void check_meaning(const variable_name& variable) {
        const bool of_event = variable.name.starts_with("event.");
        const bool of_status = variable.does == op::stacks || variable.does == op::value;
        const bool of_effect = variable.name.starts_with("last.") || variable.does == op::order ||
                               variable.does == op::travelled;
        const char* outside = of_event && !reach_.event                       ? "a trigger"
                              : of_status && !reach_.status                   ? "a status"
                              : of_effect && !reach_.effect && !reach_.status ? "a list of effects"
                              : variable.does == op::count && !reach_.count
                                  ? "the effects of an area or a repeat"
                                  : nullptr;
        const bool is_inherited = reach_.of_any_effect && variable.does != op::count &&
                                  variable.does != op::event_overkill;
        if (outside != nullptr && !is_inherited) {
            fail(concat(
                {in_quotes(variable.name), " means nothing outside ", outside, "; remove it"}));
        }
    }

    /// What follows `source.` and the like. The content's own names come before the later words.
    WINDUP_RARE void about(subject who) {
        if (who == subject::holder && !reach_.status) {
            fail(R"("holder" means nothing outside a status or a modifier)");
        } else if (who == subject::receiver && !reach_.effect && !reach_.of_any_effect) {
            fail(R"("receiver" means nothing outside an effect; write target)");
        }
        expect(".");
        const std::string_view key = name();
        const std::uint32_t attribute = names_.find<attribute_name>(key);
        const std::uint32_t resource = names_.find<resource_def>(key);
        const variable_name* built = find_name(actor_words, key);
        const std::size_t start = token_;
        const bool is_called = text_.substr(at_).starts_with('(');
        if (built != nullptr && (built->does == op::stacks_of || is_called ||
                                 (attribute == no_index && resource == no_index))) {
            token_ = start;
            about_built_in(who, *built);
        } else if (attribute != no_index && resource != no_index) {
            fail(concat({in_quotes(key), " is both an attribute and a resource"}));
        } else if (attribute != no_index && !is_skills_own(attribute)) {
            read({op::attribute_of, who, attribute});
        } else if (resource != no_index) {
            read({op::resource_of, who, resource});
        } else {
            std::vector<std::string> known = names_.of<resource_def>().by_key.keys();
            for (const variable_name& each : actor_words) {
                add_key(known, each.name);
            }
            for (const std::string& each : names_.of<attribute_name>().by_key.keys()) {
                if (each != key) {
                    add_key(known, each);
                }
            }
            fail(concat({"an actor has no ", in_quotes(key)}), log_.suggest(key, known));
        }
    }

    WINDUP_RARE void about_built_in(subject who, const variable_name& word) {
        const op does = word.does;
        if (does == op::stacks_of || does == op::own_stacks_of || does == op::time_left_of) {
            with_argument<status_label>({does, who});
        } else if (does == op::rank_in || does == op::ready_in || does == op::charges_of) {
            with_argument<skill_def>({does, who});
        } else if (does == op::casting_of && text_.substr(at_).starts_with('(')) {
            with_argument<skill_label>({does, who});
        } else if (does == op::base_of) {
            with_argument<attribute_name>({does, who});
        } else if (does == op::count_of_item) {
            with_argument<item_def>({does, who});
        } else if (is_count(does)) {
            expect("(");
            expression();
            read({does, who, take(",") ? label_of_actors() : no_index});
            expect(")");
        } else if (does == op::summons_of && take("(")) {
            const std::uint32_t label = label_of_actors();
            if (label != no_index && !is_kind(names_.of<status_label>().by_key.keys()[label])) {
                fail("summons are counted by an NPC's key or an actor's tag, and not by a status");
            }
            read({does, who, label});
            expect(")");
        } else {
            read({does, who, no_index});
        }
        if (word.name == "has") {
            add_step({op::invert});
            add_step({op::invert});
        }
    }

    template <class Def>
    void with_argument(formula_step step) {
        expect("(");
        step.index = key_in(names_.of<Def>().by_key, Def::noun);
        if (step.op == op::base_of && is_skills_own(step.index)) {
            fail("that attribute's base is a number of each skill");
        }
        read(step);
        expect(")");
    }

    [[nodiscard]] bool is_kind(std::string_view label) const {
        return label.ends_with(".*") || names_.find<npc_def>(label) != no_index ||
               names_.find<actor_tag>(label) != no_index;
    }

    /// Where actors are counted, an NPC's key comes before any other label of that name.
    WINDUP_RARE std::uint32_t label_of_actors() {
        const key_lookup& labels = names_.of<status_label>().by_key;
        const std::uint32_t label = key_in(labels, "NPC, tag or status");
        const std::uint32_t npc =
            label == no_index ? no_index : names_.find<npc_def>(labels.keys()[label]);
        return npc == no_index ? label : names_.first_npc_label() + npc;
    }

    /// Reads a key, which may have dots and end in `.*`.
    WINDUP_RARE std::uint32_t key_in(const key_lookup& keys, std::string_view noun) {
        std::string key{name()};
        const std::size_t start = token_;
        while (take(".")) {
            key.append(".").append(take("*") ? "*" : name());
        }
        token_ = start;
        const std::uint32_t index = keys.find(key);
        if (index == no_index) {
            fail(concat({"there is no ", noun, " ", in_quotes(key)}),
                 log_.suggest(key, keys.keys()));
        }
        return index;
    }

    WINDUP_RARE void read(formula_step variable) {
        if (rule_.reads == formula_scope::own_status && !is_status_variable(variable.op)) {
            fail("this formula reads only level, rank, stacks and value");
        } else if (rule_.reads == formula_scope::holder && !is_status_variable(variable.op) &&
                   variable.op != op::global &&
                   (variable.who != subject::holder || is_relation(variable.op))) {
            fail(
                "this formula reads only level, rank, stacks and value, and the holder or a global",
                "; for a modifier, work the rest out in its status's \"value\"");
        } else if (rule_.reads == formula_scope::steady && variable.op == op::resource_of) {
            fail("a skill's charges cannot read a resource", "; give the skill a cost");
        } else if (rule_.reads == formula_scope::steady && changes_with_time(variable.op)) {
            fail("this formula cannot read a time, a number of charges, who is near or a random "
                 "number");
        }
        add_step(variable);
        has_read_ = true;
    }

    std::string_view text_;
    const field& rule_;
    names_in_reach reach_;
    const catalogue& names_;
    problem_log& log_;
    /// The text up to `copied_`, with its constants resolved.
    std::string resolved_;
    std::size_t copied_ = 0;
    bool is_one_constant_ = false;
    std::uint32_t rolls_ = 0;
    std::size_t at_ = 0;
    /// Where the token last read begins.
    std::size_t token_ = 0;
    std::size_t depth_ = 0;
    bool failed_ = false;
    std::vector<formula_step> steps_;
    std::vector<std::string> reads_;
    /// Whether the word in hand is a variable.
    bool has_read_ = false;
};

} // namespace windup::detail
