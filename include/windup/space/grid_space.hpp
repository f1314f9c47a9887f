#pragma once

#include <windup/detail/core/function_ref.hpp>
#include <windup/space/space.hpp>
#include <windup/space/terrain.hpp>

namespace windup {

namespace detail {
struct owned_world;
}

/// The built-in space: round actors on flat ground, among the walls and shores of a `terrain`.
class grid_space {
public:
    grid_space();
    grid_space(windup::terrain ground);
    grid_space(const grid_space& other);
    grid_space(grid_space&& other) noexcept;
    grid_space& operator=(const grid_space& other);
    grid_space& operator=(grid_space&& other) noexcept;
    ~grid_space();

    [[nodiscard]] const windup::terrain& terrain() const;
    /// For a door that opens, or a bridge that falls.
    void set_terrain(windup::terrain ground);
    [[nodiscard]] position position_of(actor_id id) const;
    /// Where the actor is at `now`, to the picometre. The team is left unset.
    [[nodiscard]] body body_of(actor_id id, instant now) const;
    /// Walls and obstacles are in the way, and blocked ground is not.
    [[nodiscard]] std::optional<distance> obstruction(position from, position to,
                                                      distance radius) const;

    /// Calls `visit(id)` for exactly those that the search covers.
    template <class Visit>
    void for_each_near(const search& area, Visit visit) {
        visit_near(area, visit);
    }

    // The rest of `actor_space`, which a world calls.

    void push(actor_id id, offset by, instant now);
    void add(actor_id id, const body& added, instant now);
    void remove(actor_id id);
    void place(actor_id id, position at, instant now);
    void set_velocity(actor_id id, velocity moving, instant now);
    void catch_up(actor_id id, instant now);
    void end_step(instant now);
    void reserve(std::size_t actors);
    void hash_into(hasher& sum) const;

private:
    friend struct detail::owned_world;

    /// A world's own, which lives in its state, where the rules call it directly.
    explicit grid_space(detail::actor_grid* borrowed) : grid_{borrowed}, is_borrowed_{true} {}

    void visit_near(const search& area, detail::function_ref<void(actor_id)> visit);

    detail::actor_grid* grid_;
    bool is_borrowed_ = false;
};

} // namespace windup
