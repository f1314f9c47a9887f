#pragma once

#include <windup/content/formula_parser.hpp>
#include <windup/content/outside_effects.hpp>
#include <windup/content/tables.hpp>
#include <windup/content/validator.hpp>

namespace windup::detail {

WINDUP_RARE WINDUP_API any_action action_of(const effect& item) {
    any_action found;
    visit_held(item.what, [&]<class Action>(const Action& action) {
        found.keyword = action.keyword;
        if constexpr (!std::is_same_v<Action, own_effect>) {
            found.value = {type_of<Action>, &action};
        }
    });
    return found;
}

/// `validator::review` takes nothing that is const, so it may change what it finds inside.
template <class T>
T& editable(any_value value) {
    return const_cast<T&>(value.as<T>());
}

constexpr names_in_reach reach_within(formula_setting setting, names_in_reach outer) {
    switch (setting) {
    case formula_setting::status:
        return {.status = true, .event = true, .count = true};
    case formula_setting::period:
        return {.status = true};
    case formula_setting::trigger:
        return {.status = true, .event = true};
    case formula_setting::any_effect:
        return {.of_any_effect = true};
    default:
        outer.count = outer.count || setting == formula_setting::struck;
        return outer;
    }
}

WINDUP_RARE WINDUP_API void validator::review_any(any_value value, const field& rule) {
    const names_in_reach outer = std::exchange(reach_, reach_within(rule.setting, reach_));
    review_value(value, rule);
    reach_ = outer;
}

WINDUP_RARE WINDUP_API void validator::review_value(any_value value, const field& rule) {
    const value_type& type = *value.type;
    const auto refuse_if = [&](bool is_wrong, const char* cause) {
        if (is_wrong) {
            log_.add(cause);
        }
    };
    switch (type.kind) {
    case value_kind::plain:
    case value_kind::colour:
    case value_kind::direction:
        return;
    case value_kind::keyword:
        return refuse_if(as_size(type.number(value.at)) >= type.words,
                         "is not one of its enum's values");
    case value_kind::id:
        return refuse_if(rule.required && type.number(value.at) == 0,
                         "is missing or 0; it must be 1 or more");
    case value_kind::position:
        return refuse_if(!value.as<position>().in_world(),
                         "is past the limit of 500 km from the origin");
    case value_kind::text:
        return refuse_if(rule.required && value.as<std::string>().empty(), "is missing or empty");
    case value_kind::whole:
        return review_number(value, rule, number_limit(type.kind, rule), 1);
    case value_kind::long_whole:
        return review_number(value, rule, INT64_MAX, 1);
    case value_kind::time:
        return review_number(value, rule, number_limit(type.kind, rule), 1'000, " ms");
    case value_kind::length:
        return review_number(value, rule, number_limit(type.kind, rule), 1'000, " m");
    case value_kind::number:
        return review_number(value, rule, number_limit(type.kind, rule), fixed::scale);
    case value_kind::reference:
        return review_reference(value, rule);
    case value_kind::formula:
        return review_formula(editable<formula>(value), rule);
    case value_kind::effect:
        return review_effect(editable<effect>(value));
    case value_kind::optional:
    case value_kind::ranks:
        return review_ranks(value, rule);
    case value_kind::list:
    case value_kind::map:
    case value_kind::table:
        return review_list(value, rule);
    case value_kind::record:
        return review_record(value);
    }
}

WINDUP_RARE WINDUP_API void validator::review_record(any_value record) {
    if (record.type->formulas != nullptr && !record.type->formulas(record.at).empty()) {
        review_numbers(record, const_cast<number_formulas&>(record.type->formulas(record.at)));
    }
    const names_in_reach outer = reach_;
    const auto review_field = [&](const field& rule, any_value value) {
        if (value.type != type_of<number_formulas>) {
            const auto inside = log_.enter(rule.name);
            review_any(value, rule);
        }
        if (value.type == type_of<area_def> || (value.type == type_of<std::optional<area_def>> &&
                                                value.as<std::optional<area_def>>())) {
            reach_ = reach_within(formula_setting::struck, outer); // For the effects that follow.
        }
    };
    record.type->fields(record.at, field_visitor{review_field});
    reach_ = outer;
    if (record.type->inspect_record != nullptr) {
        record.type->inspect_record(record.at, log_);
    }
}

WINDUP_RARE WINDUP_API void validator::review_effect(effect& item) {
    const bool was_in_effect = std::exchange(reach_.effect, true);
    if (auto* own = std::get_if<own_effect>(&item.what)) {
        own->body = own->body->reviewed(*this);
    } else {
        review_record(action_of(item).value);
    }
    review(item.terms);
    reach_.effect = was_in_effect;
    has_once_ = has_once_ || item.terms.once;
    const auto* casts = std::get_if<cast_skill>(&item.what);
    constexpr const char* no_holder = R"("holder" means nothing outside a status)";
    insist(item.terms.to != party::holder || reach_.status, "to", no_holder, log_);
    insist(casts == nullptr || casts->by != party::holder || reach_.status, "by", no_holder, log_);
    item.identity = 0;
}

WINDUP_RARE WINDUP_API void validator::review_formula(formula& amount, const field& rule) {
    compile_formula(amount, rule);
    review_known(amount, [&](fixed value) { review(value, rule); });
}

WINDUP_RARE WINDUP_API std::string validator::comes_to(const formula& amount, std::int32_t rank) {
    const bool by_rank = amount.known_ranks() > 1;
    return concat({in_quotes(*amount.text()), " comes to ",
                   decimal_text(amount.known_value(rank).millionths(), fixed::scale),
                   by_rank ? " at rank " : "", by_rank ? digits_of(as_size(rank)) : "",
                   ", which "});
}

WINDUP_RARE WINDUP_API void validator::compile_formula(formula& amount, const field& rule) {
    if (amount.text() != nullptr && names_ != nullptr) {
        formula compiled{*amount.text()};
        formula_parser parser{*amount.text(), rule, reach_, *names_, log_};
        compiled.body_->steps = parser.parse();
        compiled.body_->resolved = parser.resolved();
        reads_history_ = reads_history_ || any_is(compiled.steps(), [](const formula_step& step) {
                             return step.op == formula_op::still_for ||
                                    step.op == formula_op::unhurt_for ||
                                    step.op == formula_op::new_target_of;
                         });
        if (const by_rank<fixed>* numbers = parser.only_constant()) {
            compiled.body_->ranks = *numbers;
            compiled.body_->is_one_constant = true;
        }
        amount = std::move(compiled);
    }
}

WINDUP_RARE WINDUP_API void validator::review_reference(any_value link, const field& rule) {
    const any_item parts = link.type->item(link.at, 0);
    review_any(parts.key, rule);
    if (names_ == nullptr) {
        return;
    }
    const auto& key = parts.key.as<std::string>();
    const key_lookup& keys = names_->at(link.type->place).by_key;
    auto& index = editable<std::uint32_t>(parts.value);
    index = key.empty() ? no_index : keys.find(key);
    if (!key.empty() && index == no_index) {
        log_.add(concat({"there is no ", link.type->noun, " ", in_quotes(key),
                         log_.suggest(key, keys.keys())}));
    }
}

WINDUP_RARE WINDUP_API bool validator::insist_on_ranks(std::size_t count) {
    if (count > as_size(limits::rank)) {
        log_.add(too_many(count, limits::rank));
    }
    return count <= as_size(limits::rank);
}

/// Also for an optional value, which is one item or none.
WINDUP_RARE WINDUP_API void validator::review_ranks(any_value ranks, const field& rule) {
    const any_item first = ranks.type->item(ranks.at, 0);
    if (first.count == 1) {
        review_any(first.value, rule);
    } else if (insist_on_ranks(first.count)) {
        for (std::size_t i = 0; i < first.count; ++i) {
            const auto inside = log_.enter(i);
            review_any(ranks.type->item(ranks.at, i).value, rule);
        }
    }
}

WINDUP_RARE WINDUP_API void validator::review_list(any_value list, const field& rule) {
    const std::size_t count = list.type->item(list.at, 0).count;
    const value_kind kind = list.type->kind;
    if (const std::size_t limit = kind == value_kind::map && rule.limit == 0
                                      ? limits::map_entries
                                      : list_limit<void>(rule);
        count > limit) {
        log_.add(too_many(count, limit));
        return;
    }
    if (count == 0 && rule.required) {
        log_.add("is missing or empty");
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (kind == value_kind::map) {
            review_entry(list, i);
        } else if (kind == value_kind::table) {
            review_keyed(list, i);
        } else {
            const auto inside = log_.enter(i);
            review_any(list.type->item(list.at, i).value, field{.required = true});
        }
    }
}

WINDUP_RARE WINDUP_API void validator::review_entry(any_value map, std::size_t index) {

    const any_item entry = map.type->item(map.at, index);
    const std::string_view key = entry_key(map, index);
    const auto inside = log_.enter(key);
    if (map.type == type_of<std::vector<resource_cost>> && key == "health" && names_ != nullptr &&
        names_->find<resource_def>(key) == no_index) {
        editable<std::uint32_t>(entry.key.type->item(entry.key.at, 0).value) = health_index;
    } else {
        review_any(entry.key, key_field);
    }
    review_any(entry.value, map.type->value_rule);
    if (map.type == type_of<std::vector<constant_def>>) {
        return; // There can be many, and the content as a whole checks their keys.
    }
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
        if (entry_key(map, earlier) == key) {
            log_.add(given_twice);
            return;
        }
    }
}

WINDUP_RARE WINDUP_API void validator::review_keyed(any_value table, std::size_t index) {
    const any_item def = table.type->item(table.at, index);
    const std::string_view key = def.key.as<std::string>();
    const std::string_view noun = table.type->noun;
    const auto inside = log_.enter(index, noun, key);
    const names_in_reach outer = reach_;
    reach_.of_any_effect = outer.of_any_effect || (noun == skill_def::noun &&
                                                   std::binary_search(cast_by_effects_.begin(),
                                                                      cast_by_effects_.end(), key));
    review_record(def.value);
    reach_ = outer;
    const directory& known = names_->at(table.type->place);
    insist(!key.starts_with(' ') && !key.ends_with(' '), "key",
           "starts or ends with a space; remove it", log_);
    if (!key.empty() && known.by_key.find(key) != index) {
        log_.add_at("key", concat({"is repeated: an earlier ", noun, " has it too"}));
    }
    if (const std::uint32_t first = known.by_id.find(def.id); def.id != 0 && first != index) {
        log_.add_at("id", concat({digits_of(def.id), " is repeated: the ", noun, " ",
                                  in_quotes(known.by_key.keys()[first]), " has it too"}));
    }
}

WINDUP_RARE WINDUP_API void validator::review_number(any_value number, const field& rule,
                                                     std::int64_t limit, std::int64_t scale,
                                                     const char* unit) {
    const std::int64_t count = number.type->number(number.at);
    if (count < 0 && !rule.may_be_negative) {
        log_.add(concat({worked_out_, "must not be negative"}));
    } else if (count == 0 && rule.positive) {
        log_.add(
            concat({worked_out_, rule.required && worked_out_.empty() ? "is missing or 0; it " : "",
                    "must be above 0"}));
    } else if (magnitude(count) > magnitude(limit)) {
        log_.add(concat({worked_out_, "is past the limit of ", decimal_text(limit, scale), unit,
                         limit == scale ? "; write 10% as 0.1" : ""}));
    }
}

WINDUP_RARE WINDUP_API bool validate_effect(const tables& known, problem_log& scratch,
                                            effect& given, formula_setting setting) {
    validator{&known.names, scratch}.review(given, {.setting = setting});
    return scratch.empty() || scratch.take().empty();
}

} // namespace windup::detail
