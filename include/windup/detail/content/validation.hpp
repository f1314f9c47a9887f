#pragma once

#include <windup/detail/content/effect_kinds.hpp>
#include <windup/detail/content/outside_effects.hpp>
#include <windup/detail/content/tables.hpp>
#include <windup/detail/content/validator.hpp>

namespace windup::detail {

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
        outer.cast = outer.cast || setting == formula_setting::hit;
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
    case value_kind::boolean:
    case value_kind::actor:
    case value_kind::unsigned_whole:
    case value_kind::colour:
    case value_kind::direction:
        return;
    case value_kind::keyword:
        return refuse_if(as_size(count_in(value)) >= type.words.size(),
                         "is not one of its enum's values");
    case value_kind::id:
        return refuse_if(rule.required && count_in(value) == 0,
                         "is missing or 0; it must be 1 or more");
    case value_kind::position:
        return refuse_if(!value.as<position>().in_world(),
                         "is past the limit of 500 km from the origin");
    case value_kind::text:
        return refuse_if(rule.required && value.as<std::string>().empty(), "is missing or empty");
    case value_kind::whole:
    case value_kind::long_whole:
    case value_kind::time:
    case value_kind::length:
    case value_kind::decimal:
        return review_count(count_in(value), type.kind, rule);
    case value_kind::reference:
        return review_reference(value, rule);
    case value_kind::number:
        return review_number(value.edit<any_number>(), type.item->kind, rule);
    case value_kind::effect:
        return review_effect(value.edit<effect>());
    case value_kind::optional:
        if (value.size() != 0) {
            review_any(value[0], rule);
        }
        return;
    case value_kind::list:
    case value_kind::map:
    case value_kind::table:
        return review_list(value, rule);
    case value_kind::record:
        return review_record(value);
    }
}

WINDUP_RARE WINDUP_API void validator::review_record(any_value record) {
    const names_in_reach outer = reach_;
    bool has_area = false;
    for_each_stored_field(record, [&](const field& rule, any_value value) {
        // What follows an area is for those whom it strikes, but for the record's own times and
        // sizes.
        const bool is_for_struck = has_area && rule.layout == number_layout::formula;
        reach_ = is_for_struck ? reach_within(formula_setting::struck, outer) : outer;
        const auto inside = log_.enter(rule.name);
        review_any(value, rule);
        has_area = has_area || value.type == type_of<area_def> ||
                   (value.type->item == type_of<area_def> && value.size() != 0);
    });
    reach_ = outer;
    if (record.type->inspect_record != nullptr) {
        record.type->inspect_record(record.at, log_);
    }
}

WINDUP_RARE WINDUP_API void validator::review_effect(effect& item) {
    const bool was_in_effect = std::exchange(reach_.effect, true);
    if (auto* own = std::get_if<own_effect>(&item.what)) {
        own->data = own->kind->copy(own->data.get());
    }
    review_record(action_of(item).value);
    review(item.terms);
    reach_.effect = was_in_effect;
    has_once_ = has_once_ || item.terms.once;
    const auto check_party = [&](std::string_view key, party who, bool is_another) {
        require(who != party::holder || reach_.status, key,
                R"("holder" means nothing outside a status)", log_);
        require(!is_another || (who != party::summons && who != item.terms.to), key,
                "must be one actor, and not the one who gets the effect", log_);
    };
    check_party("to", item.terms.to, false);
    if (const auto* casts = std::get_if<cast_skill>(&item.what)) {
        check_party("by", casts->by, false);
    } else if (const auto* acts = std::get_if<act_as>(&item.what)) {
        check_party("by", acts->by, false);
    } else if (const auto* carries = std::get_if<carry>(&item.what)) {
        check_party("by", carries->by, true);
    } else if (const auto* takes = std::get_if<dispel>(&item.what);
               takes != nullptr && takes->onto) {
        check_party("onto", *takes->onto, true);
    }
    require(!item.terms.damage_factor || is_one_of<damage>(item), "damage_factor",
            "is only for damage", log_);
    require((!item.terms.miss && !item.terms.resist) || !is_one_of<heal>(item),
            item.terms.miss ? "miss" : "resist", "means nothing for healing, which always lands",
            log_);
    const auto* restores = std::get_if<restore>(&item.what);
    require(restores == nullptr || names_ == nullptr || restores->resource.key() != "health" ||
                restores->resource.index() + 1 != names_->of<resource_label>().written,
            "resource", R"(there is no resource "health"; use "heal" or "lose_health")", log_);
    item.identity = 0;
}

WINDUP_RARE WINDUP_API void validator::review_reference(any_value link, const field& rule) {
    auto& [key, index, is_negated] = link.edit<any_reference>();
    review(key, rule);
    if (names_ == nullptr) {
        return;
    }
    const key_lookup& keys = names_->at(link.type->place).by_key;
    const bool is_label = link.type->place == catalogue_place<status_label> ||
                          link.type->place == catalogue_place<skill_label>;
    is_negated =
        (is_label || rule.may_be_negative) && key.starts_with('!') && keys.find(key) == no_index;
    const std::string_view name = std::string_view{key}.substr(is_negated ? 1 : 0);
    index = key.empty() ? no_index : keys.find(name);
    if (!key.empty() && index == no_index) {
        log_.add(concat({"there is no ", link.type->noun, " ", in_quotes(name),
                         log_.suggest(name, keys.keys())}));
    } else if (link.type->place == catalogue_place<status_label>) {
        note_label(index);
    }
}

WINDUP_RARE WINDUP_API void validator::note_label(std::uint32_t label) {
    names_npcs_ = names_npcs_ ||
                  label - names_->first_npc_label() < names_->of<npc_def>().by_key.keys().size();
}

WINDUP_RARE WINDUP_API void validator::review_list(any_value list, const field& rule) {
    const std::size_t count = list.size();
    const value_kind kind = list.type->kind;
    if (count > list_limit(kind, rule)) {
        log_.add(too_many(count, list_limit(kind, rule)));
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
            review_any(list[i], field{.required = true, .may_be_negative = rule.may_be_negative});
        }
    }
}

WINDUP_RARE WINDUP_API void validator::review_entry(any_value map, std::size_t index) {
    const any_value entry = map[index];
    const std::string_view key = text_in(entry.key());
    const auto inside = log_.enter(key);
    if (entry.type == type_of<resource_cost> && key == "health" && names_ != nullptr &&
        names_->find<resource_def>(key) == no_index) {
        entry.key().edit<any_reference>().found = health_index;
    } else {
        review_any(entry.key(), key_field);
    }
    review_any(entry.value(), value_rule(entry));
    if (entry.type == type_of<constant_def>) {
        return; // There can be many, and the content as a whole checks their keys.
    }
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
        if (text_in(map[earlier].key()) == key) {
            log_.add(given_twice);
            return;
        }
    }
}

WINDUP_RARE WINDUP_API void validator::review_keyed(any_value table, std::size_t index) {
    const any_value def = table[index];
    const std::string_view key = text_in(def.key());
    const std::string_view noun = table.type->noun;
    const auto inside = log_.enter(index, noun, key);
    const names_in_reach outer = reach_;
    reach_.of_any_effect = outer.of_any_effect || (noun == skill_def::noun &&
                                                   std::binary_search(cast_by_effects_.begin(),
                                                                      cast_by_effects_.end(), key));
    review_record(def);
    reach_ = outer;
    const directory& known = names_->at(table.type->place);
    require(!key.starts_with(' ') && !key.ends_with(' '), "key",
            "starts or ends with a space; remove it", log_);
    if (!key.empty() && known.by_key.find(key) != index) {
        log_.add_at("key", concat({"is repeated: an earlier ", noun, " has it too"}));
    }
    const std::uint32_t id = id_in(def);
    if (const std::uint32_t first = known.by_id.find(id); id != 0 && first != index) {
        log_.add_at("id", concat({digits_of(id), " is repeated: the ", noun, " ",
                                  in_quotes(known.by_key.keys()[first]), " has it too"}));
    }
}

WINDUP_RARE WINDUP_API bool validate_effect(const tables& known, problem_log& scratch,
                                            effect& given, formula_setting setting) {
    validator{&known.names, scratch}.review(given, {.setting = setting});
    return scratch.empty() || scratch.take().empty();
}

} // namespace windup::detail
