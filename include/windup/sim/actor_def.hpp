#pragma once

#include <windup/combat/event.hpp>
#include <windup/content/content.hpp>
#include <windup/detail/core/shared.hpp>
#include <windup/space/space.hpp>

#include <string_view>

namespace windup {

/// What an actor spawns with.
struct actor_def {
    team_id team = 1;
    std::int32_t level = 1;
    /// Its maximum, before modifiers. With none, an actor with a class has the progression's for
    /// its level, and any other has 100.
    std::optional<std::int32_t> health{};
    position at{};
    distance radius{};
    /// In metres a second.
    fixed speed = 5;
    /// Multiplies its radius, speed and reach, and its weapon's size.
    fixed scale = 1;
    /// Keys. With a class or a race it has a skill book, and knows only what that holds.
    std::string_view character_class{};
    std::string_view race{};
    std::string_view faction{};
    /// The experience that its killer gets.
    std::int32_t worth = 0;
    /// It has a skill book with all that its class and race allow, at full proficiency.
    bool fully_trained = false;
    /// It has a skill book even with no class or race, and so knows only what it is taught, its
    /// gear's skills and the basic attack. A client can control only an actor that has a book.
    bool taught_only = false;
    /// A number of the game's own, such as its entity. It is saved, and shown to clients.
    std::uint64_t entity = 0;
    /// Each is built in, or is somewhere among the content's tags for actors.
    std::vector<std::string_view> tags{};
};

/// The new actor's id. It is null if the spawn was refused, and then `reason` says why.
struct spawned : actor_id {
    refusal reason = refusal::none;
};

namespace detail {
struct actor_copy;
}

/// One actor, whole, outside any world. Its times are on the clock of the world that it came from.
class actor_state {
public:
    /// The content that it was under.
    windup::content content;
    windup::body body{};

    [[nodiscard]] actor_id id() const { return id_; }

private:
    friend class any_world;

    explicit actor_state(windup::content under) : content{std::move(under)} {}

    actor_id id_;
    detail::shared<const detail::actor_copy> copy_;
};

} // namespace windup
