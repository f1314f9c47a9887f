#pragma once

#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/core/memory.hpp>

#include <algorithm>
#include <span>

namespace windup::detail {

/// What a cast has set or paid, or a global that has been set.
struct remembered_value {
    /// In place of a cast, for a global.
    static constexpr std::uint64_t world = 1;

    /// An `effect_origin::values_key`, and a `value_key`.
    std::uint64_t cast = 0;
    std::uint64_t name = 0;
    fixed value{};
};

constexpr void stored_fields(type_tag<remembered_value> /*type*/, auto visit) {
    visit(stored{1}, &remembered_value::cast);
    visit(stored{2}, &remembered_value::name);
    visit(stored{3}, &remembered_value::value);
}

/// Those of one cast, in a list that is in order of cast.
template <class List>
auto values_of(List& all, std::uint64_t cast) {
    const auto first = std::partition_point(
        all.begin(), all.end(), [cast](const remembered_value& each) { return each.cast < cast; });
    return std::span{first,
                     std::partition_point(first, all.end(), [cast](const remembered_value& each) {
                         return each.cast == cast;
                     })};
}

/// Replaces any of that cast and name.
template <class List>
void put_value(List& all, const remembered_value& next) {
    const auto place =
        std::partition_point(all.begin(), all.end(), [&](const remembered_value& each) {
            return std::pair{each.cast, each.name} < std::pair{next.cast, next.name};
        });
    if (place != all.end() && place->cast == next.cast && place->name == next.name) {
        *place = next;
    } else {
        all.insert(place, next);
    }
}

/// Copies those of one cast to another list.
template <class From, class To>
void copy_values(const From& from, std::uint64_t cast, To& to) {
    for (const remembered_value& each : values_of(from, cast)) {
        put_value(to, each);
    }
}

} // namespace windup::detail
