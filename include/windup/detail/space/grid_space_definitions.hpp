#pragma once

#include <windup/detail/core/memory.hpp>
#include <windup/detail/space/actor_grid.hpp>
#include <windup/space/grid_space.hpp>

namespace windup {

WINDUP_API grid_space::grid_space() : grid_space{windup::terrain{}} {}

WINDUP_API grid_space::grid_space(windup::terrain ground)
    : grid_{::new (detail::game_allocator<detail::actor_grid>::allocate(1))
                detail::actor_grid{std::move(ground)}} {}

WINDUP_API grid_space::grid_space(const grid_space& other) : grid_space{} {
    *this = other;
}

WINDUP_API grid_space::grid_space(grid_space&& other) noexcept : grid_space{} {
    *this = std::move(other);
}

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): the grid handles it.
WINDUP_API grid_space& grid_space::operator=(const grid_space& other) {
    *grid_ = *other.grid_;
    return *this;
}

WINDUP_API grid_space& grid_space::operator=(grid_space&& other) noexcept {
    *grid_ = std::move(*other.grid_);
    return *this;
}

WINDUP_API grid_space::~grid_space() {
    if (!is_borrowed_) {
        grid_->~actor_grid();
        detail::game_allocator<detail::actor_grid>::deallocate(grid_, 1);
    }
}

WINDUP_API void grid_space::visit_near(const search& area,
                                       detail::function_ref<void(actor_id)> visit) {
    grid_->for_each_near(area, visit);
}

WINDUP_API const terrain& grid_space::terrain() const {
    return grid_->terrain();
}

WINDUP_API void grid_space::set_terrain(windup::terrain ground) {
    grid_->set_terrain(std::move(ground));
}

WINDUP_API position grid_space::position_of(actor_id id) const {
    return grid_->position_of(id);
}

WINDUP_API body grid_space::body_of(actor_id id, instant now) const {
    return grid_->body_of(id, now);
}

WINDUP_API std::optional<distance> grid_space::obstruction(position from, position to,
                                                           distance radius) const {
    return grid_->obstruction(from, to, radius);
}

WINDUP_API void grid_space::push(actor_id id, offset by, instant now) {
    grid_->set_clock(now);
    grid_->push(id, by);
}

WINDUP_API void grid_space::add(actor_id id, const body& added, instant now) {
    grid_->set_clock(now);
    grid_->add(id, added);
}

WINDUP_API void grid_space::remove(actor_id id) {
    grid_->remove(id);
}

WINDUP_API void grid_space::place(actor_id id, position at, instant now) {
    grid_->set_clock(now);
    grid_->place(id, at);
}

WINDUP_API void grid_space::set_velocity(actor_id id, velocity moving, instant now) {
    grid_->set_clock(now);
    grid_->set_velocity(id, moving);
}

WINDUP_API void grid_space::catch_up(actor_id /*id*/, instant now) {
    grid_->set_clock(now);
}

WINDUP_API void grid_space::end_step(instant now) {
    grid_->set_clock(now);
    grid_->end_step();
}

WINDUP_API void grid_space::reserve(std::size_t actors) {
    grid_->reserve(actors);
}

WINDUP_API void grid_space::hash_into(hasher& sum) const {
    grid_->hash_into(sum);
}

} // namespace windup
