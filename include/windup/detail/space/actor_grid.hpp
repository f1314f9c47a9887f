#pragma once

#include <windup/detail/space/barrier_tree.hpp>
#include <windup/detail/space/cell_grid.hpp>
#include <windup/detail/space/mover_list.hpp>
#include <windup/detail/space/walker.hpp>
#include <windup/space/space.hpp>
#include <windup/space/terrain.hpp>

namespace windup::detail {

/// What a `grid_space` is made of.
///
/// A position is worked out when it is asked for, as of the grid's clock. The cells only say who
/// may be near: a team enters them the first time that something searches for it, and movers are
/// filed again once they may have drifted some way.
class actor_grid {
public:
    actor_grid() = default;
    actor_grid(windup::terrain ground) : terrain_{std::move(ground)} {}

    [[nodiscard]] const windup::terrain& terrain() const { return terrain_; }

    /// For a door that opens, or a bridge that falls.
    void set_terrain(windup::terrain ground) {
        for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
            walk_on(slot);
        }
        terrain_ = std::move(ground);
        rebuild();
    }

    WINDUP_INLINE void set_clock(instant now) { now_ = now; }

    void reserve(std::size_t actors) {
        walkers_.reserve(actors);
        layers_.reserve(actors);
        shapes_.reserve(actors);
        walking_.members.reserve(actors);
        sprinting_.members.reserve(actors);
        listed_at_.reserve(actors);
        found_.reserve(256);
        if (actors > grid_.capacity()) {
            rebuild();
        }
    }

    void add(actor_id id, const body& added) {
        const std::uint32_t slot = id.slot();
        if (slot >= shapes_.size()) {
            walkers_.resize(slot + 1);
            layers_.resize(slot + 1, no_layer);
            shapes_.resize(slot + 1);
            listed_at_.resize(slot + 1, no_index);
        }
        if (shapes_.size() > grid_.capacity()) {
            rebuild();
        }
        const flat fraction{added.fraction_x, added.fraction_z};
        walkers_[slot] = {.since = now_};
        walkers_[slot].put_at(on_ground(added.at) * pm_per_mm + fraction);
        layers_[slot] = static_cast<layer>(added.team.value % team_filter::layers);
        shapes_[slot] = {id, added.radius, added.at.y};
        has_heights_ = has_heights_ || added.at.y != distance{};
        enter_grid(slot);
    }

    void remove(actor_id id) {
        const std::uint32_t slot = id.slot();
        unlist(slot);
        if (in_grid(slot)) {
            grid_.remove(slot);
        }
        layers_[slot] = no_layer;
        walkers_[slot] = {};
        shapes_[slot] = {};
    }

    [[nodiscard]] WINDUP_INLINE position position_of(actor_id id) const {
        return at_height(ground_of(id.slot()), has_heights_ ? shapes_[id.slot()].y : distance{});
    }

    /// Where the actor is by then if it keeps its velocity, to the picometre. The team is left
    /// unset.
    [[nodiscard]] body body_of(actor_id id, instant then) const {
        const walker walk = walked_to(id.slot(), then);
        return {.at = at_height(walk.mm(), shapes_[id.slot()].y),
                .radius = shapes_[id.slot()].radius,
                .fraction_x = walk.fraction_x,
                .fraction_z = walk.fraction_z};
    }

    /// Calls `visit(id)` for exactly those that the search covers.
    template <class Visit>
    void for_each_near(const search& area, Visit visit) {
        const flat centre = on_ground(area.centre);
        const std::size_t first = found_.size();
        gather(centre, {area.radius.mm(), area.radius.mm()}, area.teams, {}, found_);
        for (std::size_t i = first; i != found_.size(); ++i) {
            if (const shape each = shapes_[found_[i]];
                within(ground_of(found_[i]) - centre, area.radius, each.radius)) {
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

    WINDUP_APART void push(actor_id id, offset by) {
        walk_on(id.slot());
        walkers_[id.slot()].shift(flat{by.x.mm(), by.z.mm()} * pm_per_mm, barriers(),
                                  shapes_[id.slot()].radius);
        follow(id.slot());
    }

    void place(actor_id id, position at) {
        walkers_[id.slot()].put_at(on_ground(at) * pm_per_mm);
        walkers_[id.slot()].since = now_;
        shapes_[id.slot()].y = at.y;
        has_heights_ = has_heights_ || at.y != distance{};
        follow(id.slot());
    }

    /// Returns whether that is a change.
    WINDUP_INLINE bool set_velocity(actor_id id, velocity moving) {
        const std::uint32_t slot = id.slot();
        walker& walk = walkers_[slot];
        if (walk.moving == moving) {
            return false;
        }
        if (is_listed_if_moving(slot)) {
            redirect_listed(slot, moving);
        } else {
            walk.walk_to(now_, nullptr, {});
            walk.moving = moving;
        }
        return true;
    }

    /// Among walls a position is a slide from where the walker last was, so this keeps slides
    /// short.
    void end_step() {
        if (barriers() != nullptr) {
            for (const mover_list* list : {&walking_, &sprinting_}) {
                for (const std::uint32_t slot : list->members) {
                    walk_on(slot);
                }
            }
        }
    }

    void hash_into(hasher& sum) const {
        sum.add(terrain_);
        for (const shape& each : shapes_) {
            if (each.id) {
                const walker walk = walked_to(each.id.slot(), now_);
                sum.add(each.id, walk.pm().x, walk.pm().z, each.y, walk.moving);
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

    /// As `cell_grid::gather`, for those who are there now or will be in the time `ahead`. If that
    /// is above 0, it may add some twice.
    WINDUP_INLINE void gather(flat centre, flat reach, team_filter teams, duration ahead,
                              buffer<std::uint32_t>& found) {
        if ((teams.bits() & ~gridded_.bits()) != 0) {
            add_to_grid(teams);
        }
        if (teams == team_filter{}) {
            return;
        }
        std::int64_t margin = drift_of(walking_, ahead);
        if (!sprinting_.members.empty()) [[unlikely]] {
            margin = most(margin, allow_for_sprinters(ahead, found));
        }
        grid_.gather(centre, reach + flat{margin, margin}, teams, found);
    }

    WINDUP_INLINE std::int64_t drift_of(mover_list& list, duration ahead) {
        constexpr std::int64_t most_drift_mm = 700;
        const std::int64_t drift = list.drift_by(now_);
        if (drift > most_drift_mm) [[unlikely]] {
            refile(list);
        } else if (ahead == duration{}) {
            return drift;
        }
        return list.drift_by(now_ + ahead);
    }

    /// It is quicker to look at a few sprinters than to widen a search by all that they may cover.
    WINDUP_APART std::int64_t allow_for_sprinters(duration ahead, buffer<std::uint32_t>& found) {
        constexpr std::size_t few = 32;
        if (ahead == duration{} || sprinting_.members.size() > few) {
            return drift_of(sprinting_, ahead);
        }
        found.append(sprinting_.members.begin(), sprinting_.members.size());
        return 0;
    }

    WINDUP_APART void refile(mover_list& list) {
        constexpr std::ptrdiff_t ahead = 8;
        std::int64_t fastest = 0;
        const std::uint32_t* const end = list.members.end();
        for (const std::uint32_t* next = list.members.begin(); next != end; ++next) {
            if (end - next > ahead) {
                prefetch(next[ahead]);
            }
            if (in_grid(*next)) {
                grid_.move(*next, ground_of_any(*next));
            }
            fastest = most(fastest, speed_in(*next));
        }
        list.filed = now_;
        list.fastest = fastest;
    }

    WINDUP_RARE void add_to_grid(team_filter teams) {
        gridded_ |= teams;
        rebuild();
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
    [[nodiscard]] bool is_listed_if_moving(std::uint32_t slot) const {
        return barriers() != nullptr || in_grid(slot);
    }
    [[nodiscard]] std::int64_t speed_in(std::uint32_t slot) const {
        return rough_length(in_um_per_s(walkers_[slot].moving));
    }

    [[nodiscard]] WINDUP_INLINE flat ground_of(std::uint32_t slot) const {
        return walkers_[slot].moving == velocity{} ? walkers_[slot].mm() : ground_of_mover(slot);
    }

    [[nodiscard]] WINDUP_APART flat ground_of_mover(std::uint32_t slot) const {
        return ground_of_any(slot);
    }

    /// With no branch on whether it moves, for a loop in which that is as good as random.
    [[nodiscard]] WINDUP_INLINE flat ground_of_any(std::uint32_t slot) const {
        return barriers() == nullptr ? walkers_[slot].mm_at(now_) : walked_to(slot, now_).mm();
    }

    [[nodiscard]] WINDUP_APART walker walked_to(std::uint32_t slot, instant then) const {
        walker walk = walkers_[slot];
        walk.walk_to(then, barriers(), shapes_[slot].radius);
        return walk;
    }

    WINDUP_INLINE void walk_on(std::uint32_t slot) {
        walkers_[slot].walk_to(now_, barriers(), shapes_[slot].radius);
    }

    void enter_grid(std::uint32_t slot) {
        if (in_grid(slot)) {
            grid_.add(slot, ground_of(slot), shapes_[slot].radius,
                      static_cast<std::uint32_t>(layers_[slot]));
        }
    }

    /// For one who has just been moved up to now.
    WINDUP_INLINE void follow(std::uint32_t slot) {
        if (in_grid(slot)) {
            grid_.move(slot, walkers_[slot].mm());
        }
    }

    WINDUP_APART void redirect_listed(std::uint32_t slot, velocity moving) {
        walk_on(slot);
        if (listed_at_[slot] != no_index) {
            if (stays_on(list_for(speed_in(slot)), moving)) {
                walkers_[slot].moving = moving;
                return;
            }
            unlist(slot);
            follow(slot);
        }
        walkers_[slot].moving = moving;
        enlist(slot);
    }

    mover_list& list_for(std::int64_t speed) {
        return speed > walking_pace ? sprinting_ : walking_;
    }

    /// Whether one of that list can turn, and drift no faster than the list allows for.
    bool stays_on(const mover_list& list, velocity moving) {
        const std::int64_t speed = rough_length(in_um_per_s(moving));
        return speed != 0 && speed <= list.fastest && &list_for(speed) == &list;
    }

    /// For one who is filed where it is.
    WINDUP_INLINE void enlist(std::uint32_t slot) {
        if (const std::int64_t speed = speed_in(slot); speed != 0 && is_listed_if_moving(slot)) {
            mover_list& list = list_for(speed);
            list.filed = list.members.empty() ? now_ : list.filed;
            list.fastest = list.members.empty() ? speed : most(list.fastest, speed);
            listed_at_[slot] = static_cast<std::uint32_t>(list.members.size());
            list.members.add(slot);
        }
    }

    WINDUP_INLINE void unlist(std::uint32_t slot) {
        if (const std::uint32_t at = listed_at_[slot]; at != no_index) {
            buffer<std::uint32_t>& members = list_for(speed_in(slot)).members;
            listed_at_[members.back()] = at;
            members[at] = members.back();
            members.pop_back();
            listed_at_[slot] = no_index;
        }
    }

    WINDUP_RARE void rebuild() {
        grid_.reset(walkers_.capacity());
        walking_.members.clear();
        sprinting_.members.clear();
        for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
            listed_at_[slot] = no_index;
            enter_grid(slot);
            enlist(slot);
        }
    }

    windup::terrain terrain_;
    // By slot, from the most often read to the least.
    buffer<walker> walkers_;
    buffer<layer> layers_;
    buffer<shape> shapes_;
    instant now_;
    // The rest is derived, and stays out of the checksum.
    cell_grid grid_;
    mover_list walking_;
    mover_list sprinting_;
    /// By slot: where it is in one of those lists.
    buffer<std::uint32_t> listed_at_;
    /// The results of the searches under way, as a stack, since searches can nest.
    buffer<std::uint32_t> found_;
    team_filter gridded_;
    /// Whether anyone has been off the ground. Until then, a position costs one cache miss less.
    bool has_heights_ = false;
};

} // namespace windup::detail
