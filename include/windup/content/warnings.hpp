#pragma once

#include <windup/content/content.hpp>
#include <windup/content/validator.hpp>

#include <algorithm>
#include <vector>

namespace windup {

/// The formulas that load, but read a name which means nothing where they stand, such as
/// `event.amount` outside a trigger, or are constant and outside their key's range. A problem's
/// path starts inside its subject.
inline std::vector<problem> formula_warnings(const content& whole) {
    const detail::tables& known = whole.tables();
    std::vector<problem> found;
    const auto review = [&](auto def, detail::formula_setting setting) {
        detail::problem_log faults;
        detail::problem_log warnings;
        detail::validator{&known.names, faults, &warnings}.review(def, {.setting = setting});
        for (problem& each : warnings.take()) {
            each.subject = detail::concat({def.noun, " ", detail::in_quotes(def.key)});
            found.push_back(std::move(each));
        }
    };
    for (const skill& each : whole.skills()) {
        // A skill that an effect casts can read what that effect can.
        if (!std::binary_search(known.cast_by_effects.begin(), known.cast_by_effects.end(),
                                each.inner.index)) {
            review(*each.def, detail::formula_setting::unchanged);
        }
    }
    for (const status_def& each : whole.def().statuses) {
        review(each, detail::formula_setting::status);
    }
    return found;
}

} // namespace windup
