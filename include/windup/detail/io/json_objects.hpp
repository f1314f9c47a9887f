#pragma once

#include <windup/core/version.hpp>
#include <windup/detail/io/json_dialect.hpp>
#include <windup/detail/io/json_reader.hpp>
#include <windup/detail/io/json_values.hpp>
#include <windup/detail/io/terrain_fields.hpp>

#include <map>
#include <nlohmann/json.hpp>

namespace windup::detail {

/// With no spaces, its keys in order, and each number's own digits.
WINDUP_RARE inline std::string strict_text(const json_value& value, problem_log& log) {
    const auto quoted = [](std::string_view text) { return nlohmann::json(text).dump(); };
    std::string inside;
    if (value.kind == json_kind::object) {
        std::map<std::string_view, std::string> members;
        for_each_member(value, log, [&](const json_value& each) {
            members[each.key] = strict_text(each, log);
        });
        for (const auto& [key, text] : members) {
            inside.append(inside.empty() ? "" : ",").append(quoted(key)).append(":").append(text);
        }
        return concat({"{", inside, "}"});
    }
    if (value.kind == json_kind::list) {
        for (const json_value& each : value.items) {
            inside.append(inside.empty() ? "" : ",").append(strict_text(each, log));
        }
        return concat({"[", inside, "]"});
    }
    if (value.kind == json_kind::number && is_non_finite(value.text)) {
        log.add("must be a finite number, not " + shown(value), value.line);
    }
    return value.kind == json_kind::text ? quoted(value.text) : std::string{value.text};
}

WINDUP_RARE WINDUP_API bool read_format(const json_value& root, problem_log& log) {
    const auto inside = log.enter("format");
    const json_value* written = root.find("format");
    std::int32_t format = content_format;
    if (written != nullptr) {
        format = static_cast<std::int32_t>(
            read_count(*written, value_kind::whole, log).value_or(format));
    } else {
        log.add("is missing; add \"format\": 1", root.line);
    }
    if (format != content_format) {
        log.add("is " + shown(*written) + ", but this release reads format 1", written->line);
    }
    return format <= content_format;
}

WINDUP_RARE WINDUP_API void json_reader::read(const json_value& value, any_value into,
                                              const field& rule) {
    switch (into.type->kind) {
    case value_kind::keyword:
        if (const auto index = read_word(value, into.type->words, log_)) {
            set_count(into, static_cast<std::int64_t>(*index));
        }
        return;
    case value_kind::colour:
        return read_colour(value, into.edit<colour>(), log_);
    case value_kind::position:
        return read_position(value, into.edit<position>(), log_);
    case value_kind::direction:
        if (const auto parts = read_parts<fixed, 2>(value, 2, "[x, z]", log_)) {
            into.edit<direction>() = {(*parts)[0], (*parts)[1]};
        }
        return;
    case value_kind::text:
        if (value.kind != json_kind::null &&
            expect(value, json_kind::text, "text in quotes", log_)) {
            text_in(into) = value.text;
        }
        return;
    case value_kind::reference:
        if (expect(value, json_kind::text, "a key in quotes", log_) &&
            (text_in(into) = value.text).empty()) {
            log_.add("is empty", value.line);
        }
        return;
    case value_kind::number:
        return read_ranks(value, into.edit<any_number>(), into.type->item->kind, rule);
    case value_kind::effect:
        return read_effect(value, into.edit<effect>());
    case value_kind::optional:
        into.refill(1);
        return read(value, into[0], rule);
    case value_kind::list:
    case value_kind::map:
    case value_kind::table:
        return read_list(value, into, rule);
    case value_kind::record:
        return read_record(value, into);
    default:
        if (const std::optional<std::int64_t> count = read_count(value, into.type->kind, log_)) {
            set_count(into, *count);
        }
    }
}

WINDUP_RARE WINDUP_API void json_reader::read_record(const json_value& value, any_value into) {
    if (into.type == type_of<game_data>) {
        into.edit<game_data>().json = value.kind == json_kind::null ? "" : strict_text(value, log_);
    } else if (into.type == type_of<wall>) {
        const bool is_pair = expect_parts(value, 2, 2, "[[x, z], [x, z]]", log_);
        for (std::size_t i = 0; is_pair && i < 2; ++i) {
            const auto inside = log_.enter(i);
            read_position(value.items[i], i == 0 ? into.edit<wall>().from : into.edit<wall>().to,
                          log_);
        }
    } else if (is_place(into) && value.kind != json_kind::object) {
        read(value, field_named(into, "of"));
    } else if (expect(value, json_kind::object, "an object in { }", log_)) {
        read_fields(value, {into});
    }
}

WINDUP_RARE WINDUP_API void json_reader::read_ranks(const json_value& value, any_number& into,
                                                    value_kind kind, const field& rule) {
    // Text such as "6 s" gets the advice for a number, and not that for a formula.
    if (value.kind == json_kind::text && rule.reads != formula_scope::nothing &&
        (rule.layout == number_layout::formula || !is_a_written_number(value.text))) {
        into = any_number{value.text};
    } else if (value.kind != json_kind::list) {
        into = any_number{read_count(value, kind, log_).value_or(into.count_at(1))};
    } else if (value.items.size() > as_size(limits::rank)) {
        log_.add(too_many(value.items.size(), limits::rank), value.line);
    } else {
        std::vector<std::int64_t> counts;
        for (const json_value& each : value.items) {
            const auto inside = log_.enter(counts.size());
            counts.push_back(read_count(each, kind, log_).value_or(0));
        }
        into = any_number{counts};
    }
}

/// How many of a list's items to read: so many that are not objects would fill the log.
inline std::size_t worth_reading(const json_value& list, const value_type& item) {
    std::size_t count = 0;
    for (std::size_t faulty = 0; count < list.items.size() && faulty <= limits::problems; ++count) {
        faulty += item.kind == value_kind::record && list.items[count].items.empty() ? 1U : 0U;
    }
    return count;
}

WINDUP_RARE WINDUP_API void json_reader::read_list(const json_value& value, any_value into,
                                                   const field& rule) {
    const bool is_map = into.type->kind == value_kind::map;
    if (!(is_map ? expect(value, json_kind::object, "an object in { }", log_)
                 : expect(value, json_kind::list, "a list in [ ]", log_))) {
        return;
    }
    if (const std::size_t limit = list_limit(into.type->kind, rule); value.items.size() > limit) {
        log_.add(too_many(value.items.size(), limit), value.line);
    } else if (is_map) {
        std::set<std::string_view> keys;
        for (const json_value& member : value.items) {
            keys.insert(member.key);
        }
        into.refill(keys.size());
        std::size_t next = 0;
        for_each_member(value, log_, [&](const json_value& member) {
            const any_value entry = into[next++];
            text_in(entry.key()) = member.key;
            read(member, entry.value(), value_rule(entry));
        });
    } else {
        into.refill(worth_reading(value, *into.type->item));
        for (std::size_t i = 0; i < into.size() && !log_.full(); ++i) {
            const auto inside = log_.enter(i, into.type->noun, value.items[i].text_at("key"));
            read(value.items[i], into[i]);
        }
    }
}

WINDUP_RARE WINDUP_API void json_reader::read_effect(const json_value& value, effect& into) {
    if (!expect(value, json_kind::object, "an object in { }", log_)) {
        return;
    }
    const effect_kind* kind = nullptr;
    if (const auto inside = log_.enter("do"); value.find("do") == nullptr) {
        log_.add("is missing", value.line);
    } else {
        // The game's come first, so that an effect added in a later release cannot take one's
        // keyword.
        std::vector<std::string_view> keywords;
        for (const effect_kinds kinds : {own_, built_in_effects()}) {
            for (const effect_kind& each : kinds) {
                keywords.push_back(each.keyword);
            }
        }
        if (const std::optional<std::size_t> chosen =
                read_word(*value.find("do"), keywords, log_)) {
            kind =
                *chosen < own_.size() ? &own_[*chosen] : &built_in_effects()[*chosen - own_.size()];
        }
    }
    if (kind != nullptr) {
        read_fields(value, {{kind->type, kind->reset(into)}, any_of(into.terms)}, {"do"});
    }
}

WINDUP_RARE WINDUP_API void
json_reader::read_fields(const json_value& object, std::initializer_list<any_value> records,
                         std::initializer_list<std::string_view> others) {
    std::vector<std::pair<field, any_value>> fields;
    for (const any_value record : records) {
        record.type->fields(record.at, [&](const field& rule, any_value value) {
            fields.emplace_back(rule, value);
        });
    }
    for_each_member(object, log_, [&](const json_value& member) {
        const auto is_its_key = [&](std::string_view key) { return key == member.key; };
        if (any_is(others, is_its_key) || is_retired(*records.begin(), is_its_key)) {
            return;
        }
        if (const auto* found = first_where(
                fields, [&](const auto& each) { return is_its_key(each.first.name); })) {
            read(member, found->second, found->first);
            return;
        }
        std::vector<std::string_view> names{others};
        for (const auto& each : fields) {
            names.push_back(each.first.name);
        }
        log_.add("is not a known key" + log_.suggest(member.key, names), member.line);
    });
    for (const auto& [rule, value] : fields) {
        if (rule.required && object.find(rule.name) == nullptr) {
            const auto inside = log_.enter(rule.name);
            log_.add("is missing", object.line);
        }
    }
}

} // namespace windup::detail
