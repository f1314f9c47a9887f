#pragma once

#include <windup/content/own_effect.hpp>
#include <windup/io/json_dialect.hpp>
#include <windup/io/json_values.hpp>

#include <nlohmann/json.hpp>

#include <map>
#include <set>

// Reads definitions and lists of them, by their descriptions.

namespace windup::detail {

/// Calls `read(member)` for each member of an object, and reports a key that is given twice.
template <class Read>
void for_each_member(json_value object, problem_log& log, Read read) {
    std::set<std::string_view> seen;
    for (const json_value member : object) {
        const auto inside = log.enter(member.key());
        if (seen.insert(member.key()).second) {
            read(member);
        } else {
            log.add(given_twice, member.line());
        }
    }
}

/// Where one key of an object goes.
struct field_reader {
    field rule{};
    void* target = nullptr;
    void (*read)(json_value, const field_reader&, problem_log&) = nullptr;
    /// Those of the definition that has the key.
    number_formulas* formulas = nullptr;
};

/// Reads a plain number into its member. Text, and a list that the member cannot hold, become a
/// formula with that key.
template <class Value>
WINDUP_RARE void read_varying(json_value value, Value& target, std::string key,
                              number_formulas& formulas, problem_log& log) {
    using number = plain_type<Value>;
    constexpr bool holds_a_list =
        is_by_rank<Value> || std::is_same_v<Value, std::optional<by_rank<number>>>;
    if (value.kind() == json_kind::text && !is_a_written_number(value.text())) {
        formulas.push_back({std::move(key), std::string{value.text()}});
    } else if (value.kind() == json_kind::list && !holds_a_list) {
        by_rank<number> written;
        read_value(value, written, log);
        std::vector<fixed> each;
        for (std::int32_t rank = 1; rank <= written.size(); ++rank) {
            const number one = written.at(rank);
            each.push_back(fixed::from_millionths(
                saturating_product(value_access::number<number>(&one), unit_of(kind_of<number>))));
        }
        formulas.push_back({std::move(key), by_rank<fixed>{std::span<const fixed>{each}}});
    } else {
        read_value(value, target, log);
    }
}

template <class Value>
WINDUP_RARE void read_field(json_value member, const field_reader& into, problem_log& log) {
    Value& target = *static_cast<Value*>(into.target);
    if constexpr (is_list<Value>) {
        read_list(member, target, into.rule, log, into.formulas);
    } else if constexpr (is_number<plain_type<Value>>) {
        into.rule.varies
            ? read_varying(member, target, std::string{into.rule.name}, *into.formulas, log)
            : read_value(member, target, log);
    } else {
        read_value(member, target, log);
    }
}

/// A reader with no target is for a key that the caller reads.
WINDUP_RARE inline void read_members(json_value object, const std::vector<field_reader>& readers,
                                     problem_log& log) {
    for_each_member(object, log, [&](json_value member) {
        const field_reader* found = first_where(
            readers, [&](const field_reader& each) { return each.rule.name == member.key(); });
        if (found == nullptr) {
            std::vector<std::string_view> names;
            names.reserve(readers.size());
            for (const field_reader& each : readers) {
                if (!each.rule.is_hidden) {
                    names.push_back(each.rule.name);
                }
            }
            log.add("is not a known key" + log.suggest(member.key(), names), member.line());
        } else if (found->target != nullptr) {
            found->read(member, *found, log);
        }
    });
    for (const field_reader& each : readers) {
        if (each.rule.required && !object.find(each.rule.name)) {
            const auto inside = log.enter(each.rule.name);
            log.add("is missing", object.line());
        }
    }
}

/// Null if it has none.
template <class Def>
number_formulas* formulas_of([[maybe_unused]] Def& def) {
    if constexpr (requires {
                      { def.formulas } -> std::same_as<number_formulas&>;
                  }) {
        return &def.formulas;
    } else {
        return nullptr;
    }
}

/// Reads one object into any number of definitions. The keys in `others` are the caller's to read.
template <class... Defs>
WINDUP_RARE void read_fields(json_value object, problem_log& log,
                             std::initializer_list<std::string_view> others, Defs&... defs) {
    std::vector<field_reader> readers;
    readers.reserve(others.size() + 16);
    for (const std::string_view key : others) {
        readers.push_back({field{key}});
    }
    const auto add = [&]<class Def, class Value>(const field& rule, Def& def, Value& target) {
        if constexpr (!std::is_same_v<Value, number_formulas>) {
            if (!rule.is_hidden) {
                readers.push_back({rule, &target, &read_field<Value>, formulas_of(def)});
            }
        }
    };
    const auto pass_retired = [&]<class Def>(type_tag<Def> type) {
        if constexpr (has_retired_switches<Def>) {
            for (const std::string_view key : retired_switches(type)) {
                readers.push_back({field{.name = key, .is_hidden = true}});
            }
        }
    };
    (pass_retired(type_tag<Defs>{}), ...);
    (describe(type_tag<Defs>{},
              [&](const field& rule, auto member) { add(rule, defs, defs.*member); }),
     ...);
    read_members(object, readers, log);
}

template <described Def>
void read_value(json_value value, Def& def, problem_log& log) {
    if (expect(value, json_kind::object, "an object in { }", log)) {
        read_fields(value, log, {}, def);
    }
}

/// With no spaces, its keys in order, and each number's own digits.
WINDUP_RARE inline std::string strict_text(json_value value, problem_log& log) {
    const auto quoted = [](std::string_view text) { return nlohmann::json(text).dump(); };
    std::string inside;
    if (value.kind() == json_kind::object) {
        std::map<std::string_view, std::string> members;
        for_each_member(value, log,
                        [&](json_value each) { members[each.key()] = strict_text(each, log); });
        for (const auto& [key, text] : members) {
            inside.append(inside.empty() ? "" : ",").append(quoted(key)).append(":").append(text);
        }
        return concat({"{", inside, "}"});
    }
    if (value.kind() == json_kind::list) {
        for (const json_value each : value) {
            inside.append(inside.empty() ? "" : ",").append(strict_text(each, log));
        }
        return concat({"[", inside, "]"});
    }
    if (value.kind() == json_kind::number && is_non_finite(value.text())) {
        log.add("must be a finite number, not " + shown(value), value.line());
    }
    return value.kind() == json_kind::text ? quoted(value.text()) : std::string{value.text()};
}

WINDUP_RARE inline void read_value(json_value value, game_data& data, problem_log& log) {
    data.json = value.kind() == json_kind::null ? "" : strict_text(value, log);
}

WINDUP_RARE inline void read_value(json_value value, place_def& spot, problem_log& log) {
    value.kind() == json_kind::object ? read_fields(value, log, {}, spot)
                                      : read_value(value, spot.of, log);
}

WINDUP_RARE inline void read_value(json_value value, area_def& area, problem_log& log) {
    if (!expect(value, json_kind::object, "an object in { }", log)) {
        return;
    }
    read_fields(value, log, {"centre"}, area);
    if (const auto inside = log.enter("centre"); value.find("centre")) {
        place_def centre;
        read_value(*value.find("centre"), centre, log);
        area.centre = centre.of;
        area.ahead = centre.ahead;
        area.aside = centre.aside;
        for (const number_formula& each : centre.formulas) {
            area.formulas.push_back({"centre." + each.key, each.value});
        }
    }
}

template <class Inner>
void read_value(json_value value, std::optional<Inner>& item, problem_log& log) {
    read_value(value, item.emplace(), log);
}

template <class Value>
WINDUP_RARE void read_value(json_value value, by_rank<Value>& values, problem_log& log) {
    std::vector<Value> each;
    if (value.kind() != json_kind::list) {
        read_value(value, each.emplace_back(), log);
    } else if (value.size() == 0) {
        log.add("must have a value for rank 1", value.line());
    } else {
        read_list(value, each, {.limit = limits::rank}, log);
    }
    values = by_rank<Value>{std::span<const Value>{each}};
}

WINDUP_RARE inline void read_value(json_value value, formula& amount, problem_log& log) {
    if (value.kind() == json_kind::text) {
        amount = std::string{value.text()};
    } else {
        by_rank<fixed> numbers;
        read_value(value, numbers, log);
        amount = numbers;
    }
}

template <class Item>
WINDUP_RARE void read_list(json_value value, std::vector<Item>& items, const field& rule,
                           problem_log& log, [[maybe_unused]] number_formulas* formulas = nullptr) {
    if (!(map_entry<Item> ? expect(value, json_kind::object, "an object in { }", log)
                          : expect(value, json_kind::list, "a list in [ ]", log))) {
        return;
    }
    if (value.size() > list_limit<Item>(rule)) {
        log.add(too_many(value.size(), list_limit<Item>(rule)), value.line());
    } else if constexpr (map_entry<Item>) {
        for_each_member(value, log, [&](json_value member) {
            items.push_back({.key = std::string{member.key()}});
            if constexpr (is_number<plain_type<decltype(Item::value)>>) {
                if (rule.varies) {
                    read_varying(member, items.back().value, concat({rule.name, ".", member.key()}),
                                 *formulas, log);
                    return;
                }
            }
            read_value(member, items.back().value, log);
        });
    } else {
        for (json_value child = value.begin(); child != value.end() && !log.full(); ++child) {
            const auto key = noun_of<Item>().empty() ? std::nullopt : child.find("key");
            const auto inside = log.enter(items.size(), noun_of<Item>(), key ? key->text() : "");
            read_value(child, items.emplace_back(), log);
        }
    }
}

template <class Action>
WINDUP_RARE void read_action(json_value value, effect& item, problem_log& log) {
    Action action;
    effect_terms terms;
    read_fields(value, log, {"do"}, action, terms);
    item = {std::move(action), std::move(terms)};
}

/// How to read each effect, built in or the game's own.
struct effect_readers {
    std::vector<std::string_view> keywords{};
    std::vector<void (*)(json_value, effect&, problem_log&)> readers{};

    template <class Action>
    void add() {
        if constexpr (!std::is_same_v<Action, own_effect>) {
            keywords.push_back(Action::keyword);
            readers.push_back(&read_action<Action>);
        }
    }
};

template <class... Built, class... Own>
effect_readers readers_for(type_tag<std::variant<Built...>> /*built_in*/,
                           own_effects<Own...> /*own*/) {
    effect_readers made;
    // The game's come first, so that an effect added in a later release cannot take one's keyword.
    (made.add<Own>(), ...);
    (made.add<Built>(), ...);
    return made;
}

WINDUP_RARE inline void read_value(json_value value, effect& item, problem_log& log) {
    if (!expect(value, json_kind::object, "an object in { }", log)) {
        return;
    }
    std::optional<std::size_t> chosen;
    if (const auto inside = log.enter("do"); value.find("do")) {
        chosen = read_word(*value.find("do"), value.effects().keywords, log);
    } else {
        log.add("is missing", value.line());
    }
    if (chosen) {
        value.effects().readers[*chosen](value, item, log);
    }
}

} // namespace windup::detail
