#pragma once

#include <windup/content/fingerprint.hpp>
#include <windup/content/outside_effects.hpp>

namespace windup::detail {

WINDUP_RARE inline std::uint64_t hash_pair(std::uint64_t first, std::uint64_t second) {
    return hasher{}.add(first, second).value();
}

WINDUP_RARE inline std::uint64_t hash_named(std::string_view name, std::uint64_t value) {
    return hasher{}.add(name, value).value();
}

/// For a value that holds no others.
WINDUP_RARE inline std::uint64_t hash_single(hasher sum, any_value value) {
    switch (value.type->kind) {
    case value_kind::colour:
        return sum.add(value.as<colour>()).value();
    case value_kind::position:
        return sum.add(value.as<position>()).value();
    case value_kind::direction:
        return sum.add(value.as<direction>()).value();
    case value_kind::text:
        return sum.add(std::string_view{value.as<std::string>()}).value();
    default:
        return sum.add(value.type->number(value.at)).value();
    }
}

WINDUP_RARE WINDUP_API std::uint64_t fingerprint::of_any(any_value value) const {
    switch (value.type->kind) {
    case value_kind::record:
        return of_record(value);
    case value_kind::effect:
        return of_effect(value.as<effect>());
    case value_kind::reference:
        return of_any(value.type->item(value.at, 0).key);
    case value_kind::formula: {
        const auto& amount = value.as<formula>();
        if (amount.text() == nullptr || amount.body_->is_one_constant) {
            return amount.body_ ? of(amount.body_->ranks) : of(amount.number_);
        }
        std::string text; // Spaces mean nothing.
        for (const char letter :
             amount.body_->resolved.empty() ? *amount.text() : amount.body_->resolved) {
            text.append(letter == ' ' ? 0 : 1, letter);
        }
        return of(text);
    }
    default:
        return value.type->item != nullptr ? of_items(value) : hash_single({}, value);
    }
}

WINDUP_RARE WINDUP_API std::uint64_t fingerprint::of_items(any_value list) const {
    // A constant counts where it is used, and one that stands for a plain number counts as that.
    const std::size_t count =
        list.type == type_of<std::vector<constant_def>> ? 0 : list.type->item(list.at, 0).count;
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (list.type == type_of<number_formulas> &&
            list.as<number_formulas>()[i].inner.is_constant) {
            continue;
        }
        const any_item each = list.type->item(list.at, i);
        const std::uint64_t hash = of_any(each.value);
        switch (list.type->kind) {
        case value_kind::optional:
            return hasher{}.add(hash).value();
        case value_kind::ranks:
            total = i == 0 ? hash : hash_single(hasher{}.add(total), each.value);
            break;
        case value_kind::map:
            total += scramble(hash_pair(of_any(each.key), hash));
            break;
        case value_kind::table:
            total += scramble(hash);
            break;
        default:
            total = hash_pair(total, hash);
        }
    }
    return total;
}

WINDUP_RARE WINDUP_API std::uint64_t fingerprint::of_record(any_value record) const {
    std::uint64_t total = 0;
    const auto compare_with = [&](const field& /*rule*/, any_value defaults) {
        const auto add_field = [&](const field& rule, any_value given) {
            const auto offset =
                static_cast<const char*>(given.at) - static_cast<const char*>(record.at);
            const any_value usual{given.type, static_cast<const char*>(defaults.at) + offset};
            if (for_client_ && rule.server_only) {
                return;
            }
            if (const std::uint64_t hash = of_any(given); hash != of_any(usual)) {
                total += hash_named(
                    rule.name, rule.was_plain ? of_any(given.type->item(given.at, 0).value) : hash);
            }
        };
        record.type->fields(record.at, field_visitor{add_field});
    };
    record.type->with_default(field_visitor{compare_with});
    return total;
}

WINDUP_RARE WINDUP_API std::uint64_t fingerprint::of_effect(const effect& item) const {
    const any_action action = action_of(item);
    const auto* own = std::get_if<own_effect>(&item.what);
    return of(item.terms) + hash_named(action.keyword, own != nullptr ? own->body->hash(for_client_)
                                                                      : of_any(action.value));
}

WINDUP_API std::uint64_t hash_of(const effect& given) {
    return fingerprint{false}.of(given);
}

} // namespace windup::detail
