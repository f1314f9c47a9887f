#pragma once

#include <windup/space/cell_grid.hpp>
#include <windup/space/space.hpp>
#include <windup/space/terrain.hpp>
#include <windup/space/walker.hpp>

namespace windup {

/// The built-in space: round actors on flat ground, among the walls and shores of a `terrain`.
///
/// A team enters the grid the first time that something searches for it. A walker is stepped
/// only if it is in the grid or there is terrain; any other's position is worked out when asked.
class grid_space {
public:
    grid_space() = default;
    grid_space(windup::terrain ground) : terrain_{std::move(ground)} {}

    [[nodiscard]] const windup::terrain& terrain() const { return terrain_; }

    /// For a door that opens, or a bridge that falls.
    void set_terrain(windup::terrain ground) {
        rebuild([&] { terrain_ = std::move(ground); });
    }

    void reserve(std::size_t actors) {
        entries_.reserve(actors);
        stepped_.reserve(actors);
        if (actors > grid_.capacity()) {
            rebuild([] {});
        }
    }

    void add(actor_id id, const body& shape, instant now) {
        if (id.slot() >= entries_.size()) {
            entries_.resize(id.slot() + 1);
        }
        if (entries_.size() > grid_.capacity()) {
            rebuild([] {});
        }
        const detail::flat pm = detail::on_ground(shape.at) * detail::walker::pm_per_mm +
                                detail::flat{shape.fraction_x, shape.fraction_z};
        enter_grid(entries_[id.slot()] = {.walk = {.pm = pm, .since = now},
                                          .id = id,
                                          .y = shape.at.y,
                                          .radius = shape.radius,
                                          .team = team_filter{shape.team}});
    }

    void remove(actor_id id) {
        entry& gone = entries_[id.slot()];
        if (in_grid(gone)) {
            grid_.remove(id.slot());
        }
        gone.walk.moving = {};
        enlist(gone);
        gone = {};
    }

    [[nodiscard]] WINDUP_INLINE position position_of(actor_id id) const {
        const entry& found = entries_[id.slot()];
        const detail::flat mm = (found.walk.moving == velocity{} ? found.walk : walked_to(found, step_end_)).mm();
        return detail::at_height(mm, found.y);
    }

    /// Where the actor is at `now`, to the picometre. The team is left unset.
    [[nodiscard]] body body_of(actor_id id, instant now) const {
        const entry& found = entries_[id.slot()];
        const detail::walker walk = walked_to(found, now);
        const detail::flat fraction = walk.pm - walk.mm() * detail::walker::pm_per_mm;
        return {.at = detail::at_height(walk.mm(), found.y),
                .radius = found.radius,
                .fraction_x = static_cast<std::int32_t>(fraction.x),
                .fraction_z = static_cast<std::int32_t>(fraction.z)};
    }

    template <class Visit>
    void for_each_near(const search& area, Visit visit) {
        if (team_filter wanted = gridded_; (wanted |= area.teams) != gridded_) {
            rebuild([&] { gridded_ = wanted; });
        }
        grid_.for_each_near(detail::on_ground(area.centre), area.radius, [&](std::uint32_t slot) {
            if (entries_[slot].team.overlaps(area.teams)) {
                visit(entries_[slot].id);
            }
        });
    }

    void push(actor_id id, offset by, instant now) {
        entry& pushed = entries_[id.slot()];
        pushed.walk.walk_to(now, barriers(), pushed.radius);
        pushed.walk.shift(detail::flat{by.x.mm(), by.z.mm()} * detail::walker::pm_per_mm, barriers(),
                          pushed.radius);
        follow(pushed);
    }

    void place(actor_id id, position at, instant now) {
        entry& placed = entries_[id.slot()];
        placed.walk.pm = detail::on_ground(at) * detail::walker::pm_per_mm;
        placed.walk.since = now;
        placed.y = at.y;
        follow(placed);
    }

    WINDUP_INLINE void set_velocity(actor_id id, velocity moving, instant now) {
        entry& found = entries_[id.slot()];
        if (found.walk.moving != moving) {
            found.walk.walk_to(now, barriers(), found.radius);
            found.walk.moving = moving;
            if (is_stepped(found)) {
                follow(found);
                enlist(found);
            }
        }
    }

    void catch_up(actor_id id, instant now) { catch_up(entries_[id.slot()], now); }

    void end_step(instant now) {
        step_end_ = now;
        for (const std::uint32_t slot : stepped_) {
            catch_up(entries_[slot], now);
        }
    }

    WINDUP_INLINE void prefetch(std::uint32_t slot) const { detail::prefetch(&entries_[slot]); }

    void hash_into(hasher& sum) const {
        sum.add(terrain_);
        for (const entry& each : entries_) {
            if (each.id) {
                const detail::walker walk = walked_to(each, step_end_);
                sum.add(each.id, walk.pm.x, walk.pm.z, each.y, walk.moving,
                        walk.moving == velocity{} ? instant{} : walk.since);
            }
        }
    }

private:
    struct alignas(64) entry {
        detail::walker walk{};
        actor_id id{};
        distance y{};
        distance radius{};
        team_filter team{};
        std::uint32_t stepped_at = detail::no_index;
    };

    [[nodiscard]] const detail::barrier_tree* barriers() const {
        return terrain_.tables_ ? &terrain_.tables_->barriers : nullptr;
    }

    [[nodiscard]] bool in_grid(const entry& item) const { return item.team.overlaps(gridded_); }
    [[nodiscard]] bool is_stepped(const entry& item) const { return barriers() != nullptr || in_grid(item); }

    [[nodiscard]] detail::walker walked_to(const entry& item, instant now) const {
        detail::walker walk = item.walk;
        walk.walk_to(now, barriers(), item.radius);
        return walk;
    }

    void catch_up(entry& item, instant now) {
        item.walk.walk_to(now, barriers(), item.radius);
        follow(item);
    }

    void enter_grid(const entry& item) {
        if (in_grid(item)) {
            grid_.add(item.id.slot(), item.walk.mm(), item.radius);
        }
    }

    void follow(const entry& moved) {
        if (in_grid(moved)) {
            grid_.move(moved.id.slot(), moved.walk.mm());
        }
    }

    /// Puts a body on the list of those moved each step, or takes it off.
    void enlist(entry& item) {
        const bool wanted = is_stepped(item) && item.walk.moving != velocity{};
        if (wanted && item.stepped_at == detail::no_index) {
            item.stepped_at = static_cast<std::uint32_t>(stepped_.size());
            stepped_.push_back(item.id.slot());
        } else if (!wanted && item.stepped_at != detail::no_index) {
            entries_[stepped_.back()].stepped_at = item.stepped_at;
            stepped_[item.stepped_at] = stepped_.back();
            stepped_.pop_back();
            item.stepped_at = detail::no_index;
        }
    }

    /// Brings every walker to the last step's end, makes a change, and files everyone again.
    template <class Change>
    WINDUP_RARE void rebuild(Change change) {
        for (entry& each : entries_) {
            each.walk = walked_to(each, step_end_);
        }
        change();
        grid_.reset(entries_.capacity());
        for (entry& each : entries_) {
            enter_grid(each);
            enlist(each);
        }
    }

    windup::terrain terrain_;
    std::vector<entry> entries_;
    instant step_end_;
    // The rest is derived, and stays out of the checksum.
    detail::cell_grid grid_;
    std::vector<std::uint32_t> stepped_;
    team_filter gridded_;
};

} // namespace windup
