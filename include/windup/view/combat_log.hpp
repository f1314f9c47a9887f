#pragma once

#include <windup/combat/event.hpp>
#include <windup/combat/skip.hpp>
#include <windup/content/content.hpp>

#include <cstddef>
#include <functional>
#include <span>
#include <string>

namespace windup {

/// Gives an actor's name. It is also asked about those who have left. With none, they are `#1`,
/// `#2` and so on.
using actor_namer = std::function<std::string(actor_id)>;

/// One line of English, as `windup run` prints it. Control characters are escaped.
std::string log_line(const content& definitions, const event& happened,
                     const actor_namer& names = {});

/// The same for what did not happen.
std::string log_line(const content& definitions, const skip& skipped,
                     const actor_namer& names = {});

/// Calls `visit(event)` and `visit(skip)` for those of one step, in the order that they came.
template <class Visit>
void for_each_in_order(std::span<const event> events, std::span<const skip> skips, Visit visit) {
    for (std::size_t place = 0; place <= events.size(); ++place) {
        for (; !skips.empty() && skips.front().place <= place; skips = skips.subspan(1)) {
            visit(skips.front());
        }
        if (place < events.size()) {
            visit(events[place]);
        }
    }
}

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/view/log_definitions.hpp>
#endif
