#pragma once

#include <windup/core/ids.hpp>
#include <windup/core/time.hpp>
#include <windup/space/geometry.hpp>

#include <concepts>

namespace windup {

/// A set of teams. It may match teams that were not added, but never misses one that was.
class team_filter {
public:
    static constexpr std::uint32_t layers = 32;

    constexpr team_filter() = default;
    constexpr explicit team_filter(team_id team) : bits_{1U << team.value % layers} {}

    [[nodiscard]] constexpr bool overlaps(team_filter other) const {
        return (bits_ & other.bits_) != 0;
    }
    [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
    constexpr team_filter& operator|=(team_filter other) {
        bits_ |= other.bits_;
        return *this;
    }
    friend constexpr bool operator==(team_filter, team_filter) = default;

private:
    std::uint32_t bits_ = 0;
};

/// Asks for every actor of these teams whose edge is within `radius` of `centre`, on the ground.
struct search {
    position centre{};
    distance radius{};
    team_filter teams{};
};

/// An actor as a space sees it.
struct body {
    position at{};
    distance radius{};
    team_id team{};
    /// The part of a walk that is finer than `at`, in picometres. Only the grid space uses it.
    std::int32_t fraction_x = 0;
    std::int32_t fraction_z = 0;
    /// The actor's own, as it was given to `spawn` or saved.
    std::uint64_t entity = 0;
    /// On a client: whether it is someone else's, who is only ever placed where the server had
    /// them.
    bool is_stand_in = false;
};

namespace detail {

/// Stands for a lambda with captures, so it does not convert to a function pointer.
struct any_visitor {
    void operator()(actor_id /*id*/) const {}
};

template <class Space>
concept has_optional_parts = requires(Space& space, const Space& seen, actor_id id, instant now) {
    std::optional<distance>{seen.obstruction(position{}, position{}, distance{})};
    space.add(id, body{}, now);
    space.remove(id);
    space.place(id, position{}, now);
    space.set_velocity(id, velocity{}, now);
    space.catch_up(id, now);
    space.end_step(now);
    space.reserve(std::size_t{});
};

} // namespace detail

/// What a world needs from whoever keeps the positions. The three that a game must write:
///
/// - `position_of(id)`: where the actor is, inside the world's limits.
/// - `for_each_near(search, visit)`: calls `visit(id)` for each actor that the search covers, in
///   any order. Extra, repeated and stale ids are fine, since the world filters and sorts them.
/// - `push(id, by, now)`: moves the actor at once, as far as the game's collision allows.
///
/// Derive from `space_defaults` for the rest.
template <class Space>
concept actor_space = detail::has_optional_parts<Space> &&
    requires(Space& space, const Space& seen) {
    position{seen.position_of(actor_id{})};
    space.for_each_near(search{}, detail::any_visitor{});
    space.push(actor_id{}, offset{}, instant{});
};

/// The parts of `actor_space` that a game may leave out.
struct space_defaults {
    /// How far a circle flies along this line before a wall stops it. Nothing if the way is clear.
    static std::optional<distance> obstruction(position /*from*/, position /*to*/,
                                               distance /*radius*/) {
        return std::nullopt;
    }
    /// An actor has spawned, been loaded, or come into a client's view.
    static void add(actor_id /*id*/, const body& /*shape*/, instant /*now*/) {}
    static void remove(actor_id /*id*/) {}
    /// The game has asked the world to put an actor somewhere.
    static void place(actor_id /*id*/, position /*at*/, instant /*now*/) {}
    /// The velocity that the rules want the actor to have from now on.
    static void set_velocity(actor_id /*id*/, velocity /*moving*/, instant /*now*/) {}
    /// One actor's position is wanted as of this instant, which may be inside a step.
    static void catch_up(actor_id /*id*/, instant /*now*/) {}
    static void end_step(instant /*now*/) {}
    static void reserve(std::size_t /*actors*/) {}
};

} // namespace windup
