#pragma once

#include <windup/core/result.hpp>
#include <windup/detail/core/shared.hpp>
#include <windup/space/geometry.hpp>

#include <vector>

namespace windup {

/// A segment that stops walks, pushes and projectiles.
struct wall {
    position from{};
    position to{};
};

/// Something round, such as a tree.
struct obstacle {
    position at{};
    distance radius{};
};

/// Ground that nobody can walk or be pushed onto, such as a sea. Someone already there can leave.
struct blocked_ground {
    /// The corners of a polygon that does not cross itself, either way round.
    std::vector<position> outline{};
    /// Blocks everything but the polygon, which makes it an island.
    bool outside = false;
};

/// What `terrain::build` takes.
struct terrain_def {
    std::vector<wall> walls{};
    std::vector<obstacle> obstacles{};
    std::vector<blocked_ground> blocked{};
};

namespace detail {
class actor_grid;
struct terrain_tables;
} // namespace detail

/// What stands still in a grid space. It is read-only, and copies share it. The default is open.
class terrain {
public:
    terrain() = default;

    static result<terrain> build(terrain_def def);

    /// What it was built from.
    [[nodiscard]] terrain_def def() const;

    /// Whether there is nothing in it.
    [[nodiscard]] bool is_open() const { return !tables_; }

    /// Whether this spot is blocked ground, for a game that is choosing where to spawn.
    [[nodiscard]] bool is_blocked(position at) const;

    void hash_into(hasher& sum) const;

private:
    friend class detail::actor_grid;

    /// Null for open ground.
    detail::shared<const detail::terrain_tables> tables_;
};

} // namespace windup
