#pragma once

#include <windup/detail/space/barrier_tree.hpp>
#include <windup/detail/space/cell_grid.hpp>
#include <windup/detail/space/walker.hpp>
#include <windup/space/space.hpp>
#include <windup/space/terrain.hpp>

namespace windup::detail {

/// What a `grid_space` is made of.
///
/// A team enters the grid the first time that something searches for it. A walker is stepped
/// only if it is in the grid or there is terrain; any other's position is worked out when asked.
class actor_grid {
public:
    actor_grid() = default;
    actor_grid(windup::terrain ground) : terrain_{std::move(ground)} {}

    [[nodiscard]] const windup::terrain& terrain() const { return terrain_; }

    /// For a door that opens, or a bridge that falls.
    void set_terrain(windup::terrain ground) {
        rebuild([&] { terrain_ = std::move(ground); });
    }

    void reserve(std::size_t actors) {
        walkers_.reserve(actors);
        layers_.reserve(actors);
        shapes_.reserve(actors);
        stepped_.reserve(actors);
        stepped_at_.reserve(actors);
        found_.reserve(256);
        if (actors > grid_.capacity()) {
            rebuild([] {});
        }
    }

    void add(actor_id id, const body& added, instant now) {
        const std::uint32_t slot = id.slot();
        if (slot >= shapes_.size()) {
            walkers_.resize(slot + 1);
            layers_.resize(slot + 1, no_layer);
            shapes_.resize(slot + 1);
            stepped_at_.resize(slot + 1, no_index);
        }
        if (shapes_.size() > grid_.capacity()) {
            rebuild([] {});
        }
        const flat fraction{added.fraction_x, added.fraction_z};
        walkers_[slot] = {.since = now};
        walkers_[slot].put_at(on_ground(added.at) * pm_per_mm + fraction);
        layers_[slot] = static_cast<layer>(added.team.value % team_filter::layers);
        shapes_[slot] = {id, added.radius, added.at.y};
        has_heights_ = has_heights_ || added.at.y != distance{};
        enter_grid(slot);
    }

    void remove(actor_id id) {
        const std::uint32_t slot = id.slot();
        if (in_grid(slot)) {
            grid_.remove(slot);
        }
        layers_[slot] = no_layer;
        walkers_[slot] = {};
        enlist(slot);
        shapes_[slot] = {};
    }

    [[nodiscard]] WINDUP_INLINE position position_of(actor_id id) const {
        return at_height(ground_of(id.slot()), has_heights_ ? shapes_[id.slot()].y : distance{});
    }

    /// Where the actor is at `now`, to the picometre. The team is left unset.
    [[nodiscard]] body body_of(actor_id id, instant now) const {
        const walker walk = walked_to(id.slot(), now);
        return {.at = at_height(walk.mm(), shapes_[id.slot()].y),
                .radius = shapes_[id.slot()].radius,
                .fraction_x = walk.fraction_x,
                .fraction_z = walk.fraction_z};
    }

    /// Calls `visit(id)` for exactly those that the search covers, as they were last moved.
    template <class Visit>
    void for_each_near(const search& area, Visit visit) {
        const flat centre = on_ground(area.centre);
        const std::size_t first = found_.size();
        gather(centre, {area.radius.mm(), area.radius.mm()}, area.teams, found_);
        for (std::size_t i = first; i != found_.size(); ++i) {
            if (const shape each = shapes_[found_[i]];
                within(walkers_[found_[i]].mm() - centre, area.radius, each.radius)) {
                visit(each.id);
            }
        }
        found_.resize(first);
    }

    /// Walls and obstacles are in the way, and blocked ground is not.
    [[nodiscard]] std::optional<distance> obstruction(position from, position to,
                                                      distance radius) const {
        if (barriers() == nullptr) {
            return std::nullopt;
        }
        return sweeper{*barriers(), radius, true}.clear_length(on_ground(from), on_ground(to));
    }

    WINDUP_APART void push(actor_id id, offset by, instant now) {
        walker& walk = walkers_[id.slot()];
        const distance& radius = shapes_[id.slot()].radius;
        walk.walk_to(now, barriers(), radius);
        walk.shift(flat{by.x.mm(), by.z.mm()} * pm_per_mm, barriers(), radius);
        follow(id.slot());
    }

    void place(actor_id id, position at, instant now) {
        walkers_[id.slot()].put_at(on_ground(at) * pm_per_mm);
        walkers_[id.slot()].since = now;
        shapes_[id.slot()].y = at.y;
        has_heights_ = has_heights_ || at.y != distance{};
        follow(id.slot());
    }

    WINDUP_INLINE void set_velocity(actor_id id, velocity moving, instant now) {
        const std::uint32_t slot = id.slot();
        if (walker& walk = walkers_[slot]; walk.moving != moving) {
            if (is_stepped(slot)) {
                redirect_stepped(slot, moving, now);
            } else {
                walk.walk_to(now, nullptr, {});
                walk.moving = moving;
            }
        }
    }

    WINDUP_INLINE void catch_up(actor_id id, instant now) {
        if (walkers_[id.slot()].since < now) {
            walk_one_on(id.slot(), now);
        }
    }

    WINDUP_APART void end_step(instant now) {
        step_end_ = now;
        constexpr std::ptrdiff_t ahead = 8;
        const std::uint32_t* const end = stepped_.end();
        for (const std::uint32_t* next = stepped_.begin(); next != end; ++next) {
            if (end - next > ahead) {
                prefetch(next[ahead]);
            }
            walk_on(*next, now);
        }
    }

    void hash_into(hasher& sum) const {
        sum.add(terrain_);
        for (const shape& each : shapes_) {
            if (each.id) {
                const walker walk = walked_to(each.id.slot(), step_end_);
                sum.add(each.id, walk.pm().x, walk.pm().z, each.y, walk.moving,
                        walk.moving == velocity{} ? instant{} : walk.since);
            }
        }
    }

private:
    friend struct grid_access;

    static constexpr std::int64_t pm_per_mm = walker::pm_per_mm;

    /// Which bit of a `team_filter` an actor has.
    enum class layer : std::uint8_t {};
    static constexpr layer no_layer{team_filter::layers};

    struct shape {
        actor_id id{};
        distance radius{};
        distance y{};
    };

    /// As `cell_grid::gather`.
    WINDUP_INLINE void gather(flat centre, flat reach, team_filter teams,
                              buffer<std::uint32_t>& found) {
        if ((teams.bits() & ~gridded_.bits()) != 0) {
            add_to_grid(teams);
        }
        if (teams != team_filter{}) {
            grid_.gather(centre, reach, teams, found);
        }
    }

    WINDUP_RARE void add_to_grid(team_filter teams) {
        rebuild([&] { gridded_ |= teams; });
    }

    /// A hint that the actor in this slot, if there is one, is about to be asked about.
    WINDUP_INLINE void prefetch(std::uint32_t slot) const {
        detail::prefetch(walkers_.begin(), slot);
    }

    /// A hint that the actor in this slot, which exists, is about to search around itself.
    WINDUP_INLINE void prefetch_around(std::uint32_t slot) const {
        constexpr std::size_t fit_in_the_cache = 16'384;
        if (grid_.capacity() > fit_in_the_cache) {
            grid_.prefetch_around(walkers_[slot].mm());
        }
    }

    [[nodiscard]] const barrier_tree* barriers() const {
        return terrain_.tables_ ? &terrain_.tables_->barriers : nullptr;
    }

    [[nodiscard]] bool in_grid(std::uint32_t slot) const {
        return (std::uint64_t{gridded_.bits()} >> static_cast<unsigned>(layers_[slot]) & 1U) != 0;
    }
    [[nodiscard]] bool is_stepped(std::uint32_t slot) const {
        return barriers() != nullptr || in_grid(slot);
    }

    [[nodiscard]] WINDUP_INLINE flat ground_of(std::uint32_t slot) const {
        const walker& walk = walkers_[slot];
        // One test, since either half alone is as good as random.
        const bool is_behind = (same_bits<std::uint64_t>(walk.moving) &
                                (walk.since < step_end_ ? UINT64_MAX : 0)) != 0;
        return is_behind ? mm_at_step_end(slot) : walk.mm();
    }

    [[nodiscard]] WINDUP_APART flat mm_at_step_end(std::uint32_t slot) const {
        return walked_to(slot, step_end_).mm();
    }

    [[nodiscard]] walker walked_to(std::uint32_t slot, instant now) const {
        walker walk = walkers_[slot];
        walk.walk_to(now, barriers(), shapes_[slot].radius);
        return walk;
    }

    WINDUP_INLINE void walk_on(std::uint32_t slot, instant now) {
        walkers_[slot].walk_to(now, barriers(), shapes_[slot].radius);
        follow(slot);
    }

    WINDUP_APART void walk_one_on(std::uint32_t slot, instant now) { walk_on(slot, now); }

    void enter_grid(std::uint32_t slot) {
        if (in_grid(slot)) {
            grid_.add(slot, walkers_[slot].mm(), shapes_[slot].radius,
                      static_cast<std::uint32_t>(layers_[slot]));
        }
    }

    WINDUP_INLINE void follow(std::uint32_t slot) {
        if (in_grid(slot)) {
            grid_.move(slot, walkers_[slot].mm());
        }
    }

    WINDUP_APART void redirect_stepped(std::uint32_t slot, velocity moving, instant now) {
        walker& walk = walkers_[slot];
        const bool was_still = walk.moving == velocity{};
        if (walk.since < now) {
            was_still ? void(walk.since = now) : walk_one_on(slot, now);
        }
        walk.moving = moving;
        if (was_still || moving == velocity{}) {
            enlist(slot);
        }
    }

    /// After a change of velocity, adds the actor to the list of those stepped, or removes it.
    WINDUP_INLINE void enlist(std::uint32_t slot) {
        std::uint32_t& at = stepped_at_[slot];
        const bool wanted = is_stepped(slot) && walkers_[slot].moving != velocity{};
        if (wanted && at == no_index) {
            at = static_cast<std::uint32_t>(stepped_.size());
            stepped_.add(slot);
        } else if (!wanted && at != no_index) {
            stepped_at_[stepped_.back()] = at;
            stepped_[at] = stepped_.back();
            stepped_.pop_back();
            at = no_index;
        }
    }

    /// Brings every walker to the last step's end, makes a change, and refills the grid.
    template <class Change>
    WINDUP_RARE void rebuild(Change change) {
        for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
            walkers_[slot] = walked_to(slot, step_end_);
        }
        change();
        grid_.reset(walkers_.capacity());
        for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
            enter_grid(slot);
            enlist(slot);
        }
    }

    windup::terrain terrain_;
    // By slot, from the most often read to the least.
    buffer<walker> walkers_;
    buffer<layer> layers_;
    buffer<shape> shapes_;
    instant step_end_;
    // The rest is derived, and stays out of the checksum.
    cell_grid grid_;
    buffer<std::uint32_t> stepped_;
    /// By slot: where it is in that list.
    buffer<std::uint32_t> stepped_at_;
    /// The results of the searches under way, as a stack, since searches can nest.
    buffer<std::uint32_t> found_;
    team_filter gridded_;
    /// Whether anyone has been off the ground. Until then, a position costs one cache miss less.
    bool has_heights_ = false;
};

/// The short cuts that the rules take in the grid space.
struct grid_access {
    WINDUP_INLINE static void gather(actor_grid& space, flat centre, flat reach, team_filter teams,
                                     buffer<std::uint32_t>& found) {
        space.gather(centre, reach, teams, found);
    }
    /// The position, in millimetres, of an actor that `gather` has found.
    WINDUP_INLINE static flat spot_of(const actor_grid& space, std::uint32_t slot) {
        return space.walkers_[slot].mm();
    }
    WINDUP_INLINE static flat ground_of(const actor_grid& space, std::uint32_t slot) {
        return space.ground_of(slot);
    }
    /// No actor in the grid has a larger radius.
    WINDUP_INLINE static distance widest(const actor_grid& space) { return space.grid_.widest(); }
    WINDUP_INLINE static bool has_barriers(const actor_grid& space) {
        return space.barriers() != nullptr;
    }
    WINDUP_INLINE static distance elbow_room(const actor_grid& space, position at) {
        return space.grid_.elbow_room(on_ground(at));
    }
    WINDUP_INLINE static void prefetch(const actor_grid& space, std::uint32_t slot) {
        space.prefetch(slot);
    }
    WINDUP_INLINE static void prefetch_around(const actor_grid& space, std::uint32_t slot) {
        space.prefetch_around(slot);
    }
};

} // namespace windup::detail
