#pragma once

#include <windup/detail/sim/world_access.hpp>
#include <windup/detail/view/actor_describer.hpp>
#include <windup/view/inspector.hpp>

#include <string>
#include <type_traits>

namespace windup {
namespace detail {

/// It leaves out the parts that changed nothing, and is empty if none did.
inline std::string breakdown_text(const damage_breakdown& parts) {
    std::string text = decimal_text(parts.base);
    const auto times = [&](fixed factor, std::string_view name) {
        text += factor == 1 ? "" : concat({" x ", decimal_text(factor), " ", name});
    };
    const auto less = [&](std::int64_t amount, std::string_view name) {
        text += amount == 0 ? "" : concat({", ", std::to_string(amount), " ", name});
    };
    text += parts.with_bonuses == parts.base
                ? ""
                : concat({", with bonuses ", decimal_text(parts.with_bonuses)});
    times(parts.stacks, "stacks");
    times(parts.critical, "critical");
    times(parts.school, "school");
    times(parts.dealt, "dealt");
    times(parts.taken, "taken");
    text += text == std::to_string(parts.total) ? "" : " = " + std::to_string(parts.total);
    less(parts.prevented, "prevented");
    less(parts.absorbed, "absorbed");
    less(parts.overkill, "overkill");
    less(parts.overhealing, "overhealing");
    return text == std::to_string(parts.total) ? "" : text;
}

} // namespace detail

WINDUP_API void inspector::follow(any_world& where) const {
    if (chosen_) {
        where.trace(chosen_);
        where.keep_breakdowns();
    }
}

WINDUP_API void inspector::choose(any_world& where, actor_id id) {
    if (id != chosen_) {
        where.trace(std::exchange(chosen_, id), false);
        target_ = {};
        recent_.clear();
        follow(where);
    }
}

WINDUP_API std::string inspector::name_of(actor_id id) const {
    return printable(detail::name_by(names_, id));
}

WINDUP_API void inspector::update(any_world& where, std::span<const event> happened) {
    constexpr std::size_t most_rows = 40;
    follow(where); // Another inspector may have let go of the same actor.
    for_each_in_order(happened, where.skips(), [&]<class Told>(const Told& each) {
        if (!chosen_ || (each.actor != chosen_ && each.other != chosen_)) {
            return;
        }
        if constexpr (std::is_same_v<Told, event>) {
            const auto parts =
                each.kind == event_kind::absorbed ? std::nullopt : where.breakdown(each);
            if (const std::string text = parts ? detail::breakdown_text(*parts) : "";
                !text.empty()) {
                recent_.insert(recent_.begin(), {2, {}, text});
            }
            if (each.kind == event_kind::cast_started && each.other && each.other != chosen_) {
                target_ = each.other;
            }
        }
        recent_.insert(recent_.begin(), {1, {}, log_line(where.content(), each, names_)});
        recent_.resize(detail::least(recent_.size(), most_rows));
    });
}

WINDUP_API std::vector<inspector_row> inspector::rows(const any_world& where) const {
    const detail::simulation& sim = detail::state_of(where);
    std::vector<inspector_row> all;
    if (const detail::actor_record* actor = sim.actors.find(chosen_)) {
        all = detail::actor_describer{sim, *actor, names_}.describe(target_);
    }
    if (chosen_) {
        all.push_back({0, "Recent events"});
        all.insert(all.end(), recent_.begin(), recent_.end());
    }
    return all;
}

} // namespace windup
