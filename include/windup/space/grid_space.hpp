#pragma once

#include <windup/space/cell_table.hpp>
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
        if (actors > cells_.capacity()) {
            rebuild([] {}, actors);
        }
    }

    void add(actor_id id, const body& shape, instant now) {
        if (id.slot() >= entries_.size()) {
            entries_.resize(id.slot() + 1);
        }
        if (entries_.size() > cells_.capacity()) {
            rebuild([] {}, entries_.size());
        }
        entry& added = entries_[id.slot()];
        added = {.id = id, .y = shape.at.y, .radius = shape.radius, .team = team_filter{shape.team}};
        added.walk.set_pm(detail::on_ground(shape.at) * detail::walker::pm_per_mm +
                          detail::flat{shape.fraction_x, shape.fraction_z});
        added.walk.since = now;
        link(added);
    }

    void remove(actor_id id) {
        entry& gone = entries_[id.slot()];
        unlink(gone, bucket_of(gone));
        gone.walk.moving = {};
        enlist(gone);
        gone = {};
    }

    [[nodiscard]] position position_of(actor_id id) const {
        const entry& found = entries_[id.slot()];
        return detail::at_height(walked_to(found, step_end_).mm(), found.y);
    }

    /// Where the actor is at `now`, to the picometre. The team is left unset.
    [[nodiscard]] body body_of(actor_id id, instant now) const {
        const entry& found = entries_[id.slot()];
        const detail::walker walk = walked_to(found, now);
        return {.at = detail::at_height(walk.mm(), found.y),
                .radius = found.radius,
                .fraction_x = walk.fraction_x,
                .fraction_z = walk.fraction_z};
    }

    template <class Visit>
    void for_each_near(const search& area, Visit visit) {
        if (team_filter wanted = gridded_; (wanted |= area.teams) != gridded_) {
            rebuild([&] { gridded_ = wanted; });
        }
        const detail::flat centre = detail::on_ground(area.centre);
        cells_.for_each_head(centre, area.radius, [&](std::uint32_t slot) {
            for (; slot != detail::no_index; slot = entries_[slot].next) {
                const entry& other = entries_[slot];
                if (detail::within(other.walk.mm() - centre, area.radius, other.radius) &&
                    other.team.overlaps(area.teams)) {
                    visit(other.id);
                }
            }
        });
    }

    void push(actor_id id, offset by, instant now) {
        catch_up(id, now);
        const detail::flat pm = detail::flat{by.x.mm(), by.z.mm()} * detail::walker::pm_per_mm;
        relocate(entries_[id.slot()],
                 [&](entry& pushed) { pushed.walk.shift(pm, barriers(), pushed.radius); });
    }

    void place(actor_id id, position at, instant now) {
        relocate(entries_[id.slot()], [&](entry& placed) {
            placed.walk.set_pm(detail::on_ground(at) * detail::walker::pm_per_mm);
            placed.walk.since = now;
            placed.y = at.y;
        });
    }

    void set_velocity(actor_id id, velocity moving, instant now) {
        entry& found = entries_[id.slot()];
        if (found.walk.moving != moving) {
            catch_up(found, now);
            found.walk.moving = moving;
            found.walk.since = now;
            enlist(found);
        }
    }

    void catch_up(actor_id id, instant now) { catch_up(entries_[id.slot()], now); }

    void end_step(instant now) {
        step_end_ = now;
        for (const std::uint32_t slot : stepped_) {
            catch_up(entries_[slot], now);
        }
    }

    void hash_into(hasher& sum) const {
        sum.add(terrain_);
        for (const entry& each : entries_) {
            if (each.id) {
                const detail::walker walk = walked_to(each, step_end_);
                sum.add(each.id, walk.pm().x, walk.pm().z, each.y, walk.moving,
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
        std::uint32_t next = detail::no_index;
        std::uint32_t previous = detail::no_index;
        std::uint32_t stepped_at = detail::no_index;
    };

    [[nodiscard]] const detail::barrier_tree* barriers() const {
        return terrain_.tables_ ? &terrain_.tables_->barriers : nullptr;
    }

    [[nodiscard]] std::uint32_t bucket_of(const entry& item) const {
        return item.team.overlaps(gridded_) ? cells_.bucket_of(item.walk.mm(), item.radius)
                                            : detail::no_index;
    }

    void walk_on(detail::walker& walk, distance radius, instant now) const {
        walk.shift(walk.travel_until(now), barriers(), radius);
        walk.since = now;
    }

    [[nodiscard]] detail::walker walked_to(const entry& item, instant now) const {
        detail::walker walk = item.walk;
        if (walk.is_behind(now)) {
            walk_on(walk, item.radius, now);
        }
        return walk;
    }

    void catch_up(entry& item, instant now) {
        if (item.walk.is_behind(now)) {
            relocate(item, [&](entry& moved) { walk_on(moved.walk, moved.radius, now); });
        }
    }

    template <class Move>
    void relocate(entry& item, Move move) {
        const std::uint32_t before = bucket_of(item);
        move(item);
        if (bucket_of(item) != before) {
            unlink(item, before);
            link(item);
        }
    }

    void link(entry& item) {
        const std::uint32_t bucket = bucket_of(item);
        if (bucket == detail::no_index) {
            return;
        }
        cells_.note_radius(item.radius);
        item.previous = detail::no_index;
        item.next = std::exchange(cells_.heads[bucket], item.id.slot());
        if (item.next != detail::no_index) {
            entries_[item.next].previous = item.id.slot();
        }
    }

    void unlink(const entry& item, std::uint32_t bucket) {
        if (bucket == detail::no_index) {
            return;
        }
        (item.previous == detail::no_index ? cells_.heads[bucket] : entries_[item.previous].next) =
            item.next;
        if (item.next != detail::no_index) {
            entries_[item.next].previous = item.previous;
        }
    }

    /// Puts a body on the list of those moved each step, or takes it off.
    void enlist(entry& item) {
        const bool wanted = (barriers() != nullptr || item.team.overlaps(gridded_)) &&
                            item.walk.moving != velocity{};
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
    void rebuild(Change change, std::size_t bodies = 0) {
        for (entry& each : entries_) {
            each.walk = walked_to(each, step_end_);
        }
        change();
        cells_.reset(detail::most(bodies, cells_.capacity()));
        for (entry& each : entries_) {
            link(each);
            enlist(each);
        }
    }

    windup::terrain terrain_;
    std::vector<entry> entries_;
    instant step_end_;
    // The rest is derived, and stays out of the checksum.
    detail::cell_table cells_;
    std::vector<std::uint32_t> stepped_;
    team_filter gridded_;
};

} // namespace windup
