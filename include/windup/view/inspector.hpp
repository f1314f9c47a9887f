#pragma once

#include <windup/sim/world.hpp>
#include <windup/view/combat_log.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace windup {

/// One line of what an `inspector` shows. Control characters are escaped.
struct inspector_row {
    /// A heading has 0. Any other belongs to the nearest row before it whose depth is less.
    std::size_t depth = 0;
    std::string label{};
    std::string text{};

    friend bool operator==(const inspector_row&, const inspector_row&) = default;
};

/// Explains one actor in English, for a debug window or a console. It tells all that the world
/// knows, so it is not for players.
class inspector {
public:
    explicit inspector(actor_namer names = {}) : names_{std::move(names)} {}

    /// Has the world trace that actor in place of the last, and keep breakdowns. Null chooses
    /// nobody.
    void choose(any_world& where, actor_id id);

    [[nodiscard]] actor_id chosen() const { return chosen_; }

    [[nodiscard]] std::string name_of(actor_id id) const;

    /// Call it after each step, with that step's events.
    void update(any_world& where, std::span<const event> happened);

    /// Its numbers, statuses, skills, brain and recent events. Only the last are left once it has
    /// gone.
    [[nodiscard]] std::vector<inspector_row> rows(const any_world& where) const;

private:
    void follow(any_world& where) const;

    actor_namer names_;
    actor_id chosen_;
    /// Whom it last cast at, which its skills are judged against.
    actor_id target_;
    /// Newest first.
    std::vector<inspector_row> recent_;
};

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/view/inspector_definitions.hpp>
#endif
