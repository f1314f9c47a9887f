#pragma once

#include <windup/detail/content/fingerprint.hpp>
#include <windup/detail/content/number_body.hpp>
#include <windup/detail/content/outside_effects.hpp>

namespace windup::detail {

WINDUP_RARE inline std::uint64_t hash_pair(std::uint64_t first, std::uint64_t second) {
    return hasher{}.add(first, second).value();
}

WINDUP_RARE inline std::uint64_t hash_named(std::string_view name, std::uint64_t value) {
    return hasher{}.add(name, value).value();
}

WINDUP_RARE inline std::uint64_t hash_text(std::string_view text) {
    return hasher{}.add(text).value();
}

/// Each count is multiplied by `unit`.
WINDUP_RARE inline std::uint64_t hash_ranks(const any_number& value, std::int32_t ranks,
                                            std::int64_t unit = 1) {
    hasher sum;
    for (std::int32_t rank = 1; rank <= ranks; ++rank) {
        sum = (rank == 1 ? hasher{} : hasher{}.add(sum.value()))
                  .add(saturating_product(value.count_at(rank), unit));
    }
    return sum.value();
}

/// A constant counts where it is used, and one that stands for plain numbers counts as those.
WINDUP_RARE inline std::uint64_t hash_as_formula(const any_number& value, std::int64_t unit) {
    const number_body* body = number_access::body(value);
    if (value.text() == nullptr || body->is_one_constant) {
        return hash_ranks(value, value.size(), unit);
    }
    std::string text; // Spaces mean nothing.
    for (const char letter : body->resolved.empty() ? body->text : body->resolved) {
        text.append(letter == ' ' ? 0 : 1, letter);
    }
    return hash_text(text);
}

WINDUP_RARE WINDUP_API std::uint64_t fingerprint::of(any_value value, number_layout layout) const {
    switch (value.type->kind) {
    case value_kind::colour:
        return hasher{}.add(value.as<colour>()).value();
    case value_kind::position:
        return hasher{}.add(value.as<position>()).value();
    case value_kind::direction:
        return hasher{}.add(value.as<direction>()).value();
    case value_kind::text:
    case value_kind::reference:
        return hash_text(text_in(value));
    case value_kind::number: {
        const auto& number = value.as<any_number>();
        return layout == number_layout::formula
                   ? hash_as_formula(number, 1)
                   : hash_ranks(number, is_evaluated(number) ? 1 : number.size());
    }
    case value_kind::effect: {
        const any_action action = action_of(value.as<effect>());
        return of(any_of(value.as<effect>().terms)) + hash_named(action.keyword, of(action.value));
    }
    case value_kind::record:
        return of_record(value);
    default:
        return value.type->items != nullptr ? of_items(value, layout)
                                            : hasher{}.add(count_in(value)).value();
    }
}

WINDUP_RARE WINDUP_API std::uint64_t fingerprint::of_items(any_value list,
                                                           number_layout layout) const {
    std::uint64_t total = 0;
    for (std::size_t i = 0; list.type->item != type_of<constant_def> && i < list.size(); ++i) {
        switch (list.type->kind) {
        case value_kind::optional:
            return hasher{}.add(of(list[i], layout)).value();
        case value_kind::map:
            total += scramble(
                hash_pair(of(list[i].key()), of(list[i].value(), value_rule(list[i]).layout)));
            break;
        case value_kind::table:
            total += scramble(of(list[i]));
            break;
        default:
            total = hash_pair(total, of(list[i]));
        }
    }
    return total;
}

WINDUP_RARE WINDUP_API std::uint64_t fingerprint::of_record(any_value record) const {
    std::uint64_t total = 0;
    record.type->with_default([&](const field& /*rule*/, any_value defaults) {
        for_each_stored_field(record, [&](const field& rule, any_value given) {
            const any_value usual = same_field_in(defaults, record, given);
            if (for_client_ && rule.server_only) {
                return;
            }
            if (const std::uint64_t hash = of(given, rule.layout); hash != of(usual, rule.layout)) {
                total += hash_named(rule.name, rule.was_plain ? of(given[0]) : hash);
            }
        });
    });
    std::uint64_t table = 0;
    for_each_tabled_number(record, [&](const field& rule, any_value given) {
        if (const any_number* number = number_in(given);
            number != nullptr && is_evaluated(*number)) {
            table += scramble(hash_pair(hash_text(rule.name),
                                        hash_as_formula(*number, unit_of(counted_kind(given)))));
        }
    });
    return total + (table == 0 ? 0 : hash_named(number_table_key, table));
}

WINDUP_API std::uint64_t hash_of(const effect& given) {
    return fingerprint{false}.of(any_of(given));
}

} // namespace windup::detail
