#pragma once

// The budget of work that each root cause has for each second, and the events that tell of limits.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/simulation.hpp>

namespace windup::detail {

/// The flag in a root cause that says that it is a status's periods.
inline constexpr std::uint64_t from_periods = 1;

WINDUP_HOT_API std::uint64_t root_of(const causal_path& cause) {
    return cause.hash & ~from_periods;
}

WINDUP_API std::uint64_t root_of_periods(const effect_context& applied_by, status_id status) {
    return (applied_by.root & from_periods) != 0
               ? applied_by.root
               : hasher{}.add(applied_by.root == 0 ? applied_by.path.hash : applied_by.root, status)
                         .value() |
                     from_periods;
}

/// What comes from a format 1 save has no root, and stands for itself.
WINDUP_INLINE std::uint64_t root_of(const effect_context& context) {
    return context.root == 0 ? root_of(context.path) : context.root;
}

WINDUP_RARE WINDUP_API void report_limit(simulation& sim, refusal which, actor_id actor,
                                         const effect_context& context) {
    const actor_id about = which == refusal::too_many_statuses ? actor : actor_id{};
    if (sim.this_second.add(sim.now, hasher{}.add(root_of(context), which, about).value(), 1) ==
        1) {
        event& made = sim.add_event(event_kind::limit_reached, actor, context);
        made.reason = which;
        made.provokes = false;
    }
}

WINDUP_APART WINDUP_API bool spend_work(simulation& sim, std::size_t work,
                                        const effect_context& context) {
    const std::int64_t cost = static_cast<std::int64_t>(work) * (1 + context.trigger_depth);
    const std::int64_t spent =
        sim.this_second.add_towards(limits::effect_work, sim.now, root_of(context), cost);
    if (spent > limits::effect_work && spent - cost <= limits::effect_work) {
        report_limit(sim, refusal::effect_work, context.struck ? context.struck : context.source,
                     context);
    }
    return spent <= limits::effect_work;
}

} // namespace windup::detail
