#pragma once

// JSON Schemas for editors, from the descriptions that the loader reads. It needs nlohmann/json.

#include <windup/io/scenario.hpp>

namespace windup {

namespace detail {

/// Says what the loader accepts of each type. It leaves out rules that involve several keys.
class schema_writer {
public:
    using json = nlohmann::json;

    template <class... Defs>
    WINDUP_RARE static json object_of() {
        json made =
            parsed(R"({"type": "object", "properties": {}, "additionalProperties": false})");
        (add_fields<Defs>(made), ...);
        return made;
    }

    template <class... Built, class... Own>
    WINDUP_RARE static json effect_of(type_tag<std::variant<Built...>> /*built_in*/,
                                      own_effects<Own...> /*own*/) {
        json made =
            parsed(R"({"type": "object", "required": ["do"], "properties": {"do": {"enum": []}}})");
        (add_action<Own>(made), ...);
        (add_action<Built>(made), ...);
        return made;
    }

    WINDUP_RARE static json parsed(std::string_view text) { return json::parse(text); }

private:
    template <class Def>
    WINDUP_RARE static void add_fields(json& object) {
        const Def usual{};
        describe(type_tag<Def>{}, [&](const field& rule, auto member) {
            if constexpr (!std::is_same_v<decltype(usual.*member), const number_formulas&>) {
                if (!rule.is_hidden) {
                    add_field(object, rule, of(usual.*member, rule));
                }
            }
        });
    }

    WINDUP_RARE static void add_field(json& object, const field& rule, json shape) {
        if (rule.varies) {
            json& number =
                shape.contains("additionalProperties") ? shape["additionalProperties"] : shape;
            number = number.contains("items") ? number : or_by_rank(number);
            number["type"].push_back("string");
        }
        if (rule.required) {
            object["required"].push_back(rule.name);
        }
        object["properties"][std::string{rule.name}] = std::move(shape);
    }

    template <class Action>
    static void add_action(json& any) {
        if constexpr (!std::is_same_v<Action, own_effect>) {
            add_action(any, Action::keyword, object_of<Action, effect_terms>());
        }
    }

    WINDUP_RARE static void add_action(json& any, std::string_view keyword, json shape) {
        json& keywords = any["properties"]["do"]["enum"];
        if (std::count(keywords.begin(), keywords.end(), json(keyword)) == 0) {
            keywords.push_back(keyword);
            json branch = parsed(R"({"if": {"required": ["do"]}})");
            branch["if"]["properties"]["do"]["const"] = keyword;
            shape["properties"]["do"] = true;
            branch["then"] = std::move(shape);
            any["allOf"].push_back(std::move(branch));
        }
    }

    /// The value and the limit are in 1 / `scale` of the file's unit. A limit of 0 is none.
    WINDUP_RARE static json number(std::string_view type, std::string_view unit, std::int64_t usual,
                                   const field& rule, std::int64_t limit, std::int64_t scale = 1) {
        json made;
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

    WINDUP_RARE static json list_of(json item, std::size_t fewest, std::size_t most_items) {
        json made;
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
    WINDUP_RARE static json or_by_rank(json one) {
        json made = list_of(one, 1, limits::rank);
        made["items"].erase("default");
        one["type"] = json::array({one["type"], "array"});
        made.update(one);
        return made;
    }

    static std::int64_t limit_or(const field& rule, std::int64_t usual) {
        return rule.limit == 0 ? usual : rule.limit;
    }

    static json of(std::int32_t usual, const field& rule) {
        return number("integer", "", usual, rule, limit_or(rule, limits::amount));
    }
    static json of(std::int64_t usual, const field& rule) {
        return number("integer", "", usual, rule, 0);
    }
    static json of(std::uint64_t /*usual*/, const field& /*rule*/) {
        return number("integer", "", 0, {}, 0);
    }
    static json of(const game_data& /*usual*/, const field& /*rule*/) {
        return parsed(R"({"description": "Anything. The game reads it, and the rules do not."})");
    }
    static json of(actor_id /*usual*/, const field& rule) {
        return number("integer", "", 0, rule, 0);
    }

    static json of(fixed usual, const field& rule) {
        return number("number", "", usual.millionths(), rule,
                      limit_or(rule, limits::amount) * fixed::scale, fixed::scale);
    }

    static json of(duration usual, const field& rule) {
        return number("number", "Milliseconds.", usual.us(), rule,
                      limit_or(rule, limits::longest_time.us()), 1'000);
    }

    static json of(distance usual, const field& rule) {
        return number("number", "Metres.", usual == everywhere ? 0 : usual.mm(), rule, rule.limit,
                      1'000);
    }

    template <class Kind>
    static json of(basic_id<Kind> /*usual*/, const field& /*rule*/) {
        return number("integer", "For good: saves and clients know it by this.", 0,
                      {.positive = true}, UINT32_MAX);
    }

    static json of(bool usual, const field& /*rule*/) {
        return parsed(usual ? R"({"type": "boolean", "default": true})" : R"({"type": "boolean"})");
    }

    static json of(const std::string& /*usual*/, const field& rule) {
        return parsed(rule.required ? R"({"type": "string", "minLength": 1})"
                                    : R"({"type": ["string", "null"]})");
    }

    template <class Def>
    WINDUP_RARE static json of(const reference<Def>& /*usual*/, const field& /*rule*/) {
        json made = of(std::string{}, key_field);
        made["description"] = std::string{"Names one "}.append(Def::noun) + ".";
        return made;
    }

    WINDUP_RARE static json of(const formula& usual, const field& rule) {
        json made = or_by_rank(of(usual.ranks().at(1), rule));
        made["type"].push_back("string");
        made["description"] = "A number, a list by rank, or a formula in quotes.";
        return made;
    }

    static json of(position /*usual*/, const field& /*rule*/) {
        return list_of(of(distance{}, {.may_be_negative = true}), 2, 3);
    }
    static json of(direction /*usual*/, const field& /*rule*/) {
        return list_of(parsed(R"({"type": "number"})"), 2, 2);
    }
    static json of(const wall& /*usual*/, const field& rule) {
        return list_of(of(position{}, rule), 2, 2);
    }

    static json of(colour /*usual*/, const field& /*rule*/) {
        json made = list_of(of(fixed{}, {.limit = 1}), 3, 4);
        made.update(parsed(
            R"({"type": ["string", "array", "null"], "pattern": "^#([0-9a-fA-F]{2}){3,4}$"})"));
        return made;
    }

    static json of(const effect& /*usual*/, const field& /*rule*/) {
        return parsed(R"({"$ref": "#/definitions/effect"})");
    }

    template <keyworded Enum>
    WINDUP_RARE static json of(Enum usual, const field& rule) {
        json made;
        for (const std::string_view word : keywords(type_tag<Enum>{})) {
            made["enum"].push_back(word);
        }
        if (!rule.required) {
            made["default"] = to_string(usual);
        }
        return made;
    }

    WINDUP_RARE static json of(const place_def& /*usual*/, const field& /*rule*/) {
        json made;
        made["anyOf"] = {of(area_centre{}, key_field), object_of<place_def>()};
        return made;
    }
    WINDUP_RARE static json of(const area_def& /*usual*/, const field& rule) {
        json made = object_of<area_def>();
        made["properties"]["centre"] = of(place_def{}, rule);
        return made;
    }
    template <described Def>
    static json of(const Def& /*usual*/, const field& /*rule*/) {
        return object_of<Def>();
    }

    template <class Inner>
    WINDUP_RARE static json of(const std::optional<Inner>& /*usual*/, const field& rule) {
        return of(Inner{}, rule);
    }

    template <class Value>
    WINDUP_RARE static json of(const by_rank<Value>& usual, const field& rule) {
        return or_by_rank(of(usual.at(1), rule));
    }

    template <class Item>
    WINDUP_RARE static json of(const std::vector<Item>& /*usual*/, const field& rule) {
        if constexpr (map_entry<Item>) {
            json made = parsed(R"({"type": "object"})");
            made["maxProperties"] = list_limit<Item>(rule);
            if constexpr (requires { Item::value_field; }) {
                made["additionalProperties"] = of(Item{}.value, Item::value_field);
            } else {
                made["additionalProperties"] = of(Item{}.value, {});
            }
            return made;
        } else {
            return list_of(of(Item{}, {.required = true}), rule.required ? 1 : 0,
                           list_limit<Item>(rule));
        }
    }
};

WINDUP_RARE inline nlohmann::json content_object() {
    nlohmann::json made = schema_writer::object_of<content_def>();
    made["required"].push_back("format");
    made["properties"]["format"]["const"] = content_format;
    made["properties"]["$schema"]["type"] = "string";
    return made;
}

template <class Rules>
nlohmann::json whole_schema(nlohmann::json root, std::string_view title) {
    root["$schema"] = "http://json-schema.org/draft-07/schema#";
    root["title"] = title;
    root["allowComments"] = root["allowTrailingCommas"] = true; // Visual Studio Code reads these.
    root["definitions"]["effect"] =
        schema_writer::effect_of(type_tag<effect::action>{}, typename Rules::effects{});
    return root;
}

} // namespace detail

/// `Rules` adds the game's own effects.
template <class Rules = default_rules>
nlohmann::json content_schema() {
    return detail::whole_schema<Rules>(detail::content_object(), "windup content");
}

/// The JSON Schema of a scenario. `Rules` adds the game's own effects.
template <class Rules = default_rules>
nlohmann::json scenario_schema() {
    nlohmann::json root = detail::schema_writer::object_of<detail::scenario_def, terrain_def>();
    root["required"].push_back("content");
    nlohmann::json& keys = root["properties"];
    keys["content"] = detail::content_object();
    keys["content"].update(detail::schema_writer::parsed(
        R"({"type": ["object", "string", "array"], "items": {"type": "string"}, "minItems": 1,
            "description": "Content, or the paths of its files or folders."})"));
    keys["$schema"]["type"] = "string";
    keys["expect"] = detail::schema_writer::parsed(R"({"type": "array", "items": {
        "type": "object", "required": ["match"], "additionalProperties": false,
        "oneOf": [{"required": ["count"]}, {"required": ["times"]}],
        "properties": {"match": {"type": "object"}, "count": {"$ref": "#/definitions/range"},
                       "times": {"type": "array", "items": {"$ref": "#/definitions/range"}}}}})");
    root["definitions"]["range"] = detail::schema_writer::parsed(R"({
        "type": ["number", "object"], "minProperties": 1, "additionalProperties": false,
        "properties": {"min": {"type": "number"}, "max": {"type": "number"}}})");
    return detail::whole_schema<Rules>(std::move(root), "windup scenario");
}

} // namespace windup
