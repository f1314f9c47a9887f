#pragma once

// Reads and writes values through their tables.

#include <windup/detail/content/effect_kinds.hpp>
#include <windup/detail/core/variants.hpp>

#include <cstring>

namespace windup::detail {

WINDUP_RARE WINDUP_API void visit_field(const field_visitor& visit, const field& rule,
                                        const value_type* type, const void* at) {
    visit(rule, {type, at});
}

WINDUP_RARE WINDUP_API std::size_t any_value::size() const {
    return type->items(at).count;
}

WINDUP_RARE WINDUP_API any_value any_value::operator[](std::size_t index) const {
    return {type->item,
            static_cast<const char*>(type->items(at).first) + index * type->item->bytes};
}

WINDUP_RARE WINDUP_API void any_value::refill(std::size_t count) const {
    type->refill(const_cast<void*>(at), count);
}

WINDUP_RARE WINDUP_API any_value any_value::key() const {
    return field_named(*this, "key");
}

WINDUP_RARE WINDUP_API any_value any_value::value() const {
    return field_named(*this, {});
}

WINDUP_RARE WINDUP_API any_value field_named(any_value record, std::string_view name) {
    any_value found;
    record.type->fields(record.at, [&](const field& rule, any_value each) {
        found = rule.name == name ? each : found;
    });
    return found;
}

WINDUP_RARE WINDUP_API std::uint32_t id_in(any_value def) {
    const any_value id = field_named(def, "id");
    return id.type == nullptr ? 0 : static_cast<std::uint32_t>(count_in(id));
}

WINDUP_RARE WINDUP_API field value_rule(any_value entry) {
    field last;
    entry.type->fields(entry.at, [&](const field& rule, any_value /*value*/) { last = rule; });
    return last;
}

template <class Whole>
std::int64_t count_as(any_value value) {
    Whole count{};
    std::memcpy(&count, value.at, sizeof count);
    return count;
}

template <class Whole>
void set_count_as(any_value value, Whole count) {
    std::memcpy(const_cast<void*>(value.at), &count, sizeof count);
}

WINDUP_RARE WINDUP_API std::int64_t count_in(any_value value) {
    if (value.type->kind == value_kind::id) {
        return count_as<std::uint32_t>(value);
    }
    return value.type->bytes == 1   ? count_as<std::uint8_t>(value)
           : value.type->bytes == 4 ? count_as<std::int32_t>(value)
                                    : count_as<std::int64_t>(value);
}

WINDUP_RARE WINDUP_API void set_count(any_value value, std::int64_t count) {
    if (value.type->kind == value_kind::id) {
        set_count_as(value, static_cast<std::uint32_t>(count));
    } else if (value.type->bytes == 1) {
        set_count_as(value, static_cast<std::uint8_t>(count));
    } else if (value.type->bytes == 4) {
        set_count_as(value,
                     static_cast<std::int32_t>(clamped<std::int64_t>(count, INT32_MIN, INT32_MAX)));
    } else {
        set_count_as(value, count);
    }
}

WINDUP_API std::string& text_in(any_value value) {
    return value.type->kind == value_kind::text ? value.edit<std::string>()
                                                : value.edit<any_reference>().written;
}

WINDUP_RARE WINDUP_API any_number* number_in(any_value value) {
    if (value.type->kind == value_kind::optional) {
        return value.size() == 0 ? nullptr : &value[0].edit<any_number>();
    }
    return &value.edit<any_number>();
}

WINDUP_RARE WINDUP_API void for_each_stored_field(any_value record, const field_visitor& visit) {
    record.type->fields(record.at, [&](const field& rule, any_value value) {
        if (value.type != type_of<area_place>) {
            visit_field(visit, rule, value.type, value.at);
            return;
        }
        const auto& centre = value.as<area_place>();
        visit_field(visit, rule, type_of<area_centre>, &centre.of);
        visit_field(visit, shift_field("centre.ahead"), type_of<number<distance>>, &centre.ahead);
        visit_field(visit, shift_field("centre.aside"), type_of<number<distance>>, &centre.aside);
    });
}

WINDUP_RARE WINDUP_API void for_each_tabled_number(any_value record, const field_visitor& visit) {
    for_each_stored_field(record, [&](const field& rule, any_value value) {
        if (rule.layout != number_layout::formula) {
            visit_field(visit, rule, value.type, value.at);
        }
        for (std::size_t i = 0; value.type->kind == value_kind::map && i < value.size(); ++i) {
            field of_entry = value_rule(value[i]);
            if (of_entry.layout == number_layout::formula ||
                of_entry.reads == formula_scope::nothing) {
                return;
            }
            const std::string key = concat({rule.name, ".", text_in(value[i].key())});
            of_entry.name = key;
            visit_field(visit, of_entry, value[i].value().type, value[i].value().at);
        }
    });
}

WINDUP_RARE WINDUP_API bool is_retired(any_value record,
                                       function_ref<bool(std::string_view)> is_its_key) {
    return record.type == type_of<status_def> &&
           (is_its_key("carries_fraction") || is_its_key("immediate_upkeep"));
}

WINDUP_RARE WINDUP_API any_action action_of(const effect& item) {
    any_action found;
    visit_held(item.what, [&]<class Action>(const Action& action) {
        if constexpr (std::is_same_v<Action, own_effect>) {
            found = {action.keyword, {action.kind->type, action.data.get()}};
        } else {
            found = {Action::keyword, any_of(action)};
        }
    });
    return found;
}

template <class Action>
constexpr effect_kind kind_of_built_in() {
    if constexpr (std::is_same_v<Action, own_effect>) {
        return {};
    } else {
        return {Action::keyword, type_of<Action>,
                [](effect& item) -> void* { return &item.what.emplace<Action>(); }};
    }
}

template <class... Actions>
effect_kinds kinds_of_built_in(type_tag<std::variant<Actions...>> /*all*/) {
    static constexpr auto kinds = [] {
        std::array<effect_kind, sizeof...(Actions) - 1> made{};
        std::size_t next = 0;
        for (const effect_kind& each : {kind_of_built_in<Actions>()...}) {
            if (!each.keyword.empty()) {
                made[next++] = each;
            }
        }
        return made;
    }();
    return kinds;
}

WINDUP_API effect_kinds built_in_effects() {
    return kinds_of_built_in(type_tag<effect::action>{});
}

WINDUP_API const effect_kind* find_kind(effect_kinds among, std::string_view keyword) {
    return first_where(among, [&](const effect_kind& each) { return each.keyword == keyword; });
}

} // namespace windup::detail
