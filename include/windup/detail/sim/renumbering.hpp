#pragma once

#include <windup/detail/content/tables.hpp>
#include <windup/detail/sim/content_outline.hpp>

#include <vector>

namespace windup::detail {

/// Where the content has a definition of an outline's, or `no_index`.
template <class Def, class Outlined>
std::uint32_t index_in(const tables& known, type_tag<Def> /*type*/, const Outlined& outlined) {
    if constexpr (std::is_same_v<Def, skill_def>) {
        return known.index_of(outlined.id);
    } else if constexpr (std::is_same_v<Def, status_def>) {
        return known.index_of(outlined);
    } else if constexpr (std::is_same_v<Def, resource_def>) {
        return known.names.find<Def>(outlined.key);
    } else {
        return known.names.find<Def>(outlined);
    }
}

/// Whether a value has a `stored_index`, at any depth.
template <class T>
constexpr bool has_indices() {
    bool found = false;
    if constexpr (is_list<T>) {
        found = has_indices<typename T::value_type>();
    } else if constexpr (has_stored_fields<T>) {
        stored_fields(
            type_tag<T>{}, [&]<class Rule, class Member>(Rule /*rule*/, Member /*member*/) {
                using field_type =
                    std::remove_cvref_t<decltype(field_of(std::declval<T&>(), Member{}))>;
                found = found || !std::is_same_v<Rule, stored> || has_indices<field_type>();
            });
    }
    return found;
}

/// Walks stored fields, and makes each index refer to other content.
struct renumbering {
    const content_outline& from;
    const tables& to;

    /// Returns false if a definition that the value requires has gone.
    template <class T>
    WINDUP_RARE bool apply(T& value) const {
        bool is_whole = true;
        stored_fields(type_tag<T>{}, [&](const auto& rule, auto member) {
            is_whole = this->apply_to_field(rule, field_of(value, member)) && is_whole;
        });
        return is_whole;
    }

    template <class Entry, class Allocator>
    WINDUP_RARE bool apply(std::vector<Entry, Allocator>& entries) const {
        std::size_t kept = 0;
        for (Entry& each : entries) {
            if (apply(each)) {
                entries[kept++] = each;
            }
        }
        entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(kept), entries.end());
        if constexpr (keyed_entry<Entry>) {
            sort_range(entries.data(), entries.data() + kept,
                       [](const Entry& a, const Entry& b) { return a.key() < b.key(); });
        }
        return true;
    }

private:
    template <class Def>
    bool apply_to_field(const stored_index<Def>& rule, std::uint32_t& index) const {
        const auto& table = from.table(type_tag<Def>{});
        index = index < table.size() ? index_in(to, type_tag<Def>{}, table[index]) : no_index;
        return index != no_index || !rule.required;
    }

    template <class T>
    bool apply_to_field(const stored& /*rule*/, T& value) const {
        if constexpr (has_indices<T>()) {
            return apply(value);
        } else {
            return true;
        }
    }
};

} // namespace windup::detail
