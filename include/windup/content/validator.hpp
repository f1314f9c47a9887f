#pragma once

#include <windup/content/consistency.hpp>
#include <windup/content/formula_parser.hpp>

namespace windup::detail {

/// Checks every field of a definition against its description, and resolves its references.
class validator {
public:
    /// With no names, references are not checked.
    validator(const catalogue* names, problem_log& log) : names_{names}, log_{log} {}

    template <described Def>
    WINDUP_RARE void review(Def& def, const field& /*rule*/ = {}) {
        describe(type_tag<Def>{},
                 [&](const field& rule, auto member) { review_field(def.*member, rule); });
        if constexpr (requires { inspect(def, log_); }) {
            inspect(def, log_);
        }
    }

    template <std::same_as<effect> Effect>
    WINDUP_RARE void review(Effect& item, const field& /*rule*/ = {}) {
        visit_held(item.what, [this](auto& action) { this->review(action); });
        review(item.terms);
        item.identity = 0;
    }

private:
    template <class Value>
    WINDUP_RARE void review_field(Value& value, const field& rule) {
        const auto inside = log_.enter(rule.name);
        review(value, rule);
    }

    void review(own_effect& action) { action.body = action.body->reviewed(*this); }

    WINDUP_RARE void review(formula& amount, const field& rule) {
        if (amount.text() == nullptr) {
            by_rank<fixed> numbers = amount.ranks();
            review(numbers, rule);
        } else if (names_ != nullptr) {
            amount.set_steps(formula_parser{*amount.text(), rule.reads, *names_, log_}.parse());
        }
    }

    template <class Value>
    WINDUP_RARE void review(by_rank<Value>& values, const field& rule) {
        if (values.size() == 1) {
            review(values.at(1), rule);
        } else if (values.size() > limits::rank) {
            log_.add(too_many(as_size(values.size()), limits::rank));
        } else {
            for (std::int32_t rank = 1; rank <= values.size(); ++rank) {
                const auto inside = log_.enter(as_size(rank - 1));
                review(values.at(rank), rule);
            }
        }
    }

    template <class Item>
    WINDUP_RARE void review(std::vector<Item>& items, const field& rule) {
        if (items.size() > list_limit<Item>(rule)) {
            log_.add(too_many(items.size(), list_limit<Item>(rule)));
            return;
        }
        if (items.empty() && rule.required) {
            log_.add("is missing or empty");
        }
        for (std::uint32_t i = 0; i < items.size(); ++i) {
            review_item(items, i);
        }
    }

    template <map_entry Entry>
    WINDUP_RARE void review_item(std::vector<Entry>& entries, std::uint32_t index) {
        Entry& entry = entries[index];
        const auto inside = log_.enter(key_text(entry.key));
        review(entry.key, key_field);
        if constexpr (requires { Entry::value_field; }) {
            review(entry.value, Entry::value_field);
        } else {
            review(entry.value, field{});
        }
        if (any_is(std::span{entries.data(), index},
                   [&](const Entry& earlier) { return earlier.key == entry.key; })) {
            log_.add(given_twice);
        }
    }

    template <class Item>
    WINDUP_RARE void review_item(std::vector<Item>& items, std::uint32_t index) {
        if constexpr (noun_of<Item>().empty()) {
            const auto inside = log_.enter(index);
            review(items[index], field{.required = true});
        } else {
            const auto inside = log_.enter(index, Item::noun, items[index].key);
            review(items[index]);
            refuse_repeats(items, index);
        }
    }

    template <class Def>
    WINDUP_RARE void refuse_repeats(const std::vector<Def>& defs, std::uint32_t index) {
        const Def& def = defs[index];
        const directory& known = names_->of<Def>();
        const std::string noun{Def::noun};
        if (def.key.starts_with(' ') || def.key.ends_with(' ')) {
            log_.add_at("key", "starts or ends with a space; remove it");
        }
        if (!def.key.empty() && known.by_key.find(def.key) != index) {
            log_.add_at("key", "is repeated: an earlier " + noun + " has it too");
        }
        if constexpr (requires { def.id; }) {
            if (const auto first = known.by_id.find(def.id.value); def.id && first != index) {
                log_.add_at("id", std::to_string(def.id.value) + " is repeated: the " + noun + " " +
                                      in_quotes(defs[first].key) + " has it too");
            }
        }
    }

    template <class Def>
    WINDUP_RARE void review(reference<Def>& link, const field& rule) {
        review(link.key_, rule);
        if (names_ == nullptr) {
            return;
        }
        const key_lookup& keys = names_->of<Def>().by_key;
        link.index_ = link ? keys.find(link.key_) : no_index;
        if (link && link.index_ == no_index) {
            log_.add("there is no " + std::string{Def::noun} + " " + in_quotes(link.key_) +
                     log_.suggest(link.key_, keys.keys()));
        }
    }

    template <class Inner>
    void review(std::optional<Inner>& item, const field& rule) {
        if (item) {
            review(*item, rule);
        }
    }

    template <keyworded Enum>
    void review(Enum value, const field& /*rule*/) {
        if (static_cast<std::size_t>(value) >= keywords(type_tag<Enum>{}).size()) {
            log_.add("is not one of its enum's values");
        }
    }

    template <class Kind>
    void review(basic_id<Kind> id, const field& rule) {
        if (rule.required && !id) {
            log_.add("is missing or 0; it must be 1 or more");
        }
    }

    WINDUP_RARE void review(const std::string& text, const field& rule) {
        if (rule.required && text.empty()) {
            log_.add("is missing or empty");
        }
    }

    void review(duration time, const field& rule) {
        review_number(time.us(), rule, rule.limit == 0 ? limits::longest_time.us() : rule.limit,
                      1'000, " ms");
    }
    void review(distance length, const field& rule) {
        review_number(length.mm(), rule, rule.limit == 0 ? INT32_MAX : rule.limit, 1'000, " m");
    }
    void review(fixed number, const field& rule) {
        review_number(number.millionths(), rule, limit_of(rule) * fixed::scale, fixed::scale);
    }
    void review(std::int32_t whole, const field& rule) {
        review_number(whole, rule, limit_of(rule), 1);
    }
    void review(position at, const field& /*rule*/) {
        if (!at.in_world()) {
            log_.add("is past the limit of 500 km from the origin");
        }
    }
    static void review(colour /*any*/, const field& /*rule*/) {}
    void review(std::int64_t whole, const field& rule) { review_number(whole, rule, INT64_MAX, 1); }
    static void review(actor_id /*any*/, const field& /*rule*/) {}
    static void review(bool /*any*/, const field& /*rule*/) {}
    static void review(direction /*any*/, const field& /*rule*/) {}

    static std::int64_t limit_of(const field& rule) {
        return rule.limit == 0 ? limits::amount : rule.limit;
    }

    void review_number(std::int64_t count, const field& rule, std::int64_t limit,
                       std::int64_t scale, const char* unit = "") {
        if (count < 0 && !rule.may_be_negative) {
            log_.add("must not be negative");
        } else if (count == 0 && rule.positive) {
            log_.add(rule.required ? "is missing or 0; it must be above 0" : "must be above 0");
        } else if (magnitude(count) > magnitude(limit)) {
            log_.add("is past the limit of " + decimal_text(limit, scale) + unit +
                     (limit == scale ? "; write 10% as 0.1" : ""));
        }
    }

    const catalogue* names_;
    problem_log& log_;
};

} // namespace windup::detail
