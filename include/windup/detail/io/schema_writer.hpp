#pragma once

// Says what the loader accepts of each type. It leaves out rules that involve several keys.

#include <windup/core/version.hpp>
#include <windup/detail/io/json_reader.hpp>
#include <windup/detail/io/scenario_checks.hpp>
#include <windup/detail/io/scenario_def.hpp>
#include <windup/detail/io/terrain_fields.hpp>

#include <nlohmann/json.hpp>

namespace windup::detail {

WINDUP_RARE inline nlohmann::json parsed(std::string_view text) {
    return nlohmann::json::parse(text);
}

/// The value and the limit are in 1 / `scale` of the file's unit. A limit of 0 is none.
WINDUP_RARE inline nlohmann::json number_schema(std::string_view type, std::string_view unit,
                                                std::int64_t usual, const field& rule,
                                                std::int64_t limit, std::int64_t scale = 1) {
    nlohmann::json made;
    made["type"] = type;
    if (!unit.empty()) {
        made["description"] = unit;
    }
    if (limit != 0) {
        made["maximum"] = parsed(decimal_text(limit, scale));
    }
    if (!rule.may_be_negative) {
        made[rule.positive ? "exclusiveMinimum" : "minimum"] = 0;
    }
    if (usual != 0 && !rule.required) {
        made["default"] = parsed(decimal_text(usual, scale));
    }
    return made;
}

WINDUP_RARE inline nlohmann::json list_schema(nlohmann::json item, std::size_t fewest,
                                              std::size_t most_items) {
    nlohmann::json made;
    made["type"] = "array";
    made["items"] = std::move(item);
    if (fewest != 0) {
        made["minItems"] = fewest;
    }
    if (most_items != SIZE_MAX) {
        made["maxItems"] = most_items;
    }
    return made;
}

/// The keywords of each type apply to that type alone, so one object can hold them all.
WINDUP_RARE inline nlohmann::json or_by_rank(nlohmann::json one) {
    nlohmann::json made = list_schema(one, 1, limits::rank);
    made["items"].erase("default");
    one["type"] = nlohmann::json::array({one["type"], "array"});
    made.update(one);
    return made;
}

inline std::int64_t limit_or(const field& rule, std::int64_t usual) {
    return rule.limit == 0 ? usual : rule.limit;
}

inline nlohmann::json schema_of(any_value usual, const field& rule);

WINDUP_RARE inline nlohmann::json count_schema(value_kind kind, std::int64_t usual,
                                               const field& rule) {
    switch (kind) {
    case value_kind::whole:
        return number_schema("integer", "", usual, rule, limit_or(rule, limits::amount));
    case value_kind::decimal:
        return number_schema("number", "", usual, rule,
                             limit_or(rule, limits::amount) * fixed::scale, fixed::scale);
    case value_kind::time:
        return number_schema("number", "Milliseconds.", usual, rule,
                             limit_or(rule, limits::longest_time.us()), 1'000);
    case value_kind::length:
        return number_schema("number", "Metres.", usual == everywhere.mm() ? 0 : usual, rule,
                             rule.limit, 1'000);
    case value_kind::id:
        return number_schema("integer", "For good: saves and clients know it by this.", 0,
                             {.positive = true}, UINT32_MAX);
    case value_kind::long_whole:
        return number_schema("integer", "", usual, rule, 0);
    default:
        return number_schema("integer", "", 0, {}, 0);
    }
}

/// The records have their defaults.
WINDUP_RARE inline nlohmann::json object_of(std::initializer_list<any_value> records) {
    nlohmann::json made =
        parsed(R"({"type": "object", "properties": {}, "additionalProperties": false})");
    for (const any_value record : records) {
        record.type->fields(record.at, [&](const field& rule, any_value usual) {
            if (rule.required) {
                made["required"].push_back(rule.name);
            }
            made["properties"][std::string{rule.name}] = schema_of(usual, rule);
        });
    }
    return made;
}

WINDUP_RARE inline nlohmann::json record_schema(any_value usual) {
    if (usual.type == type_of<game_data>) {
        return parsed(R"({"description": "Anything. The game reads it, and the rules do not."})");
    }
    if (usual.type == type_of<wall>) {
        return list_schema(schema_of(field_named(usual, "from"), {}), 2, 2);
    }
    if (is_place(usual)) {
        return {{"anyOf", {schema_of(field_named(usual, "of"), key_field), object_of({usual})}}};
    }
    return object_of({usual});
}

WINDUP_RARE inline nlohmann::json items_schema(any_value usual, const field& rule) {
    const std::size_t limit = list_limit(usual.type->kind, rule);
    usual.refill(1);
    if (usual.type->kind == value_kind::optional) {
        nlohmann::json made = schema_of(usual[0], rule);
        made.erase("default"); // Left out, it has no value.
        return made;
    }
    if (usual.type->kind == value_kind::map) {
        return {{"type", "object"},
                {"maxProperties", limit},
                {"additionalProperties", schema_of(usual[0].value(), value_rule(usual[0]))}};
    }
    return list_schema(schema_of(usual[0], {.required = true}), rule.required ? 1 : 0, limit);
}

/// `usual` is the field's default. It is scratch, and a list in it may be given an item.
inline nlohmann::json schema_of(any_value usual, const field& rule) {
    nlohmann::json made;
    switch (usual.type->kind) {
    case value_kind::boolean:
        return parsed(usual.as<bool>() ? R"({"type": "boolean", "default": true})"
                                       : R"({"type": "boolean"})");
    case value_kind::keyword:
        made["enum"] = std::vector(usual.type->words.begin(), usual.type->words.end());
        if (!rule.required) {
            made["default"] = usual.type->words[as_size(count_in(usual))];
        }
        return made;
    case value_kind::colour:
        made = list_schema(count_schema(value_kind::decimal, 0, {.limit = 1}), 3, 4);
        made.update(parsed(
            R"({"type": ["string", "array", "null"], "pattern": "^#([0-9a-fA-F]{2}){3,4}$"})"));
        return made;
    case value_kind::position:
        return list_schema(count_schema(value_kind::length, 0, {.may_be_negative = true}), 2, 3);
    case value_kind::direction:
        return list_schema(parsed(R"({"type": "number"})"), 2, 2);
    case value_kind::text:
        return parsed(rule.required ? R"({"type": "string", "minLength": 1})"
                                    : R"({"type": ["string", "null"]})");
    case value_kind::reference:
        return {{"type", "string"},
                {"minLength", 1},
                {"description", concat({"Names one ", usual.type->noun, "."})}};
    case value_kind::number:
        made = or_by_rank(
            count_schema(usual.type->item->kind, usual.as<any_number>().count_at(1), rule));
        if (rule.reads != formula_scope::nothing) {
            made["type"].push_back("string");
        }
        if (rule.layout == number_layout::formula &&
            usual.type->item->kind == value_kind::decimal) {
            made["description"] = "A number, a list by rank, or a formula in quotes.";
        }
        return made;
    case value_kind::effect:
        return parsed(R"({"$ref": "#/definitions/effect"})");
    case value_kind::record:
        return record_schema(usual);
    default:
        return usual.type->items != nullptr ? items_schema(usual, rule)
                                            : count_schema(usual.type->kind, count_in(usual), rule);
    }
}

WINDUP_RARE inline nlohmann::json effect_schema(effect_kinds own) {
    nlohmann::json made =
        parsed(R"({"type": "object", "required": ["do"], "properties": {"do": {"enum": []}}})");
    const auto add = [&](const effect_kind& kind) {
        effect usual;
        nlohmann::json branch = parsed(R"({"if": {"required": ["do"]}})");
        branch["if"]["properties"]["do"]["const"] = kind.keyword;
        branch["then"] = object_of({{kind.type, kind.reset(usual)}, any_of(usual.terms)});
        branch["then"]["properties"]["do"] = true;
        made["properties"]["do"]["enum"].push_back(kind.keyword);
        made["allOf"].push_back(std::move(branch));
    };
    std::for_each(own.begin(), own.end(), add);
    for (const effect_kind& each : built_in_effects()) {
        if (find_kind(own, each.keyword) == nullptr) {
            add(each);
        }
    }
    return made;
}

WINDUP_RARE inline nlohmann::json content_object() {
    content_def usual;
    nlohmann::json made = object_of({any_of(usual)});
    made["required"].push_back("format");
    made["properties"]["format"]["const"] = content_format;
    made["properties"]["$schema"]["type"] = "string";
    return made;
}

WINDUP_RARE inline nlohmann::json whole_schema(nlohmann::json root, std::string_view title,
                                               effect_kinds own) {
    root["$schema"] = "http://json-schema.org/draft-07/schema#";
    root["title"] = title;
    root["allowComments"] = root["allowTrailingCommas"] = true; // Visual Studio Code reads these.
    root["definitions"]["effect"] = effect_schema(own);
    return root;
}

WINDUP_API nlohmann::json schema_of_content(effect_kinds own) {
    return whole_schema(content_object(), "windup content", own);
}

WINDUP_API nlohmann::json schema_of_scenarios(effect_kinds own) {
    scenario_def usual;
    terrain_def ground;
    nlohmann::json root = object_of({any_of(usual), any_of(ground)});
    root["required"].push_back("content");
    nlohmann::json& keys = root["properties"];
    keys["content"] = content_object();
    keys["content"].update(parsed(
        R"({"type": ["object", "string", "array"], "items": {"type": "string"}, "minItems": 1,
            "description": "Content, or the paths of its files or folders."})"));
    keys["$schema"]["type"] = "string";
    keys["expect"] = parsed(R"({"type": "array", "items": {
        "type": "object", "required": ["match"], "additionalProperties": false,
        "oneOf": [{"required": ["count"]}, {"required": ["times"]}],
        "properties": {"match": {"type": "object"}, "count": {"$ref": "#/definitions/range"},
                       "times": {"type": "array", "items": {"$ref": "#/definitions/range"}}}}})");
    root["definitions"]["range"] = parsed(R"({
        "type": ["number", "object"], "minProperties": 1, "additionalProperties": false,
        "properties": {"min": {"type": "number"}, "max": {"type": "number"}}})");
    return whole_schema(std::move(root), "windup scenario", own);
}

} // namespace windup::detail
