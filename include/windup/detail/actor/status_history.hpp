#pragma once

// What an actor keeps of statuses that it has had.

#include <windup/content/content_def.hpp>
#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/content/number_body.hpp>
#include <windup/detail/content/queries.hpp>

namespace windup::detail {

/// Numbers an actor's statuses.
struct status_counter {
    static constexpr std::uint32_t tag = 15;

    std::uint64_t last_serial = 0;
    /// Derived: counts applications, renewals included, so that an event can tell its own.
    std::uint64_t applications = 0;
    /// What rounding has left over, or added, in millionths: from pulses, repeated hits and the
    /// periods of others' statuses.
    std::int32_t damage_carried = 0;
    std::int32_t healing_carried = 0;
};

constexpr void stored_fields(type_tag<status_counter> /*type*/, auto visit) {
    visit(stored{1}, &status_counter::last_serial);
    visit(stored{2, -fixed::scale / 2, fixed::scale}, &status_counter::damage_carried);
    visit(stored{3, -fixed::scale / 2, fixed::scale}, &status_counter::healing_carried);
}

/// A passive that death has taken off. It still counts towards its holder's maximums.
struct dormant_passive {
    static constexpr std::uint32_t tag = 30;

    std::uint32_t status = no_index;
    std::int32_t rank = 1;
    fixed value{};

    static bool is_used_by(const auto& tables) {
        const auto has_maximum = [](const auto& def) {
            return any_is(def.modifiers, [](const modifier_def& each) {
                return each.attribute.key().starts_with("max_") || is_live(each);
            });
        };
        return any_is(tables.def.statuses, has_maximum) || any_is(tables.def.items, has_maximum);
    }
};

constexpr void stored_fields(type_tag<dormant_passive> /*type*/, auto visit) {
    visit(required_index<status_def>(1), &dormant_passive::status);
    visit(stored{2, 0, limits::rank}, &dormant_passive::rank);
    visit(stored{3}, &dormant_passive::value);
}

/// How often statuses of a diminishing group have been applied.
struct diminishing_count {
    static constexpr std::uint32_t tag = 16;

    std::uint32_t group = no_index;
    std::int32_t applications = 0;
    /// `never` while the actor has a status of the group.
    instant resets{};

    [[nodiscard]] std::uint64_t key() const { return group; }
    static bool is_used_by(const auto& tables) { return !tables.def.diminishing.empty(); }
};

constexpr void stored_fields(type_tag<diminishing_count> /*type*/, auto visit) {
    visit(required_index<diminishing_def>(1), &diminishing_count::group);
    visit(stored{2, 0, limits::amount}, &diminishing_count::applications);
    visit(stored{3}, &diminishing_count::resets);
}

/// A trigger's cooldown, which outlasts its status.
struct trigger_cooldown {
    static constexpr std::uint32_t tag = 17;

    status_id status{};
    /// Among that status's triggers.
    std::uint16_t place = 0;
    instant until{};
    /// For a `per_source` status, whose instance it is for, and for a `per_target` trigger, the
    /// other party. Null if it is for everyone.
    actor_id source{};

    /// Stands for the source of an instance that has none.
    static constexpr actor_id nobody{1};

    [[nodiscard]] std::uint64_t key() const {
        const std::uint64_t trigger = std::uint64_t{place} << 32U | status.value;
        return source ? hasher{}.add(trigger, source).value() : trigger;
    }
    static bool is_used_by(const auto& tables) {
        return any_is(tables.def.statuses, [](const status_def& each) {
            return any_is(each.triggers,
                          [](const trigger_def& one) { return !is_zero(one.cooldown); });
        });
    }
};

constexpr void stored_fields(type_tag<trigger_cooldown> /*type*/, auto visit) {
    visit(stored{1}, &trigger_cooldown::status);
    visit(stored{2}, &trigger_cooldown::place);
    visit(stored{3}, &trigger_cooldown::until);
    visit(stored{4}, &trigger_cooldown::source);
}

} // namespace windup::detail
