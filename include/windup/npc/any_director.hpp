#pragma once

#include <windup/detail/core/hidden.hpp>
#include <windup/npc/behaviour.hpp>

#include <memory>

namespace windup {

namespace detail {
class npc_habits;
struct director_access;
} // namespace detail

/// What a director offers whatever its world. Make one as an `npc_director` or a
/// `basic_npc_director`.
class any_director {
public:
    /// Has the world make room for that many NPCs, at the next call that is given it.
    void reserve(std::size_t npcs);

    /// What NPCs have said since the last call.
    std::vector<utterance> take_said();

    /// The `brain()` of that actor in the world that it was last given. Null if there is none.
    [[nodiscard]] const npc_brain* find(actor_id id) const;

protected:
    explicit any_director(std::shared_ptr<const detail::npc_habits> habits);
    any_director(const any_director& other);
    any_director(any_director&& other) noexcept;
    any_director& operator=(const any_director& other);
    any_director& operator=(any_director&& other) noexcept;
    ~any_director();

    spawned spawn_in(any_world& where, std::string_view key, position at);
    refusal adopt_in(any_world& where, actor_id id, std::string_view key);
    void update_in(any_world& where, std::span<const event> events);
    refusal walk_in(any_world& where, actor_id id, const std::vector<position>& waypoints,
                    distance notice);
    refusal tell_in(any_world& where, actor_id id, actor_id speaker, std::string_view text);
    refusal hail_in(any_world& where, actor_id id, actor_id by);

private:
    friend struct detail::director_access;

    detail::hidden<detail::director> director_;
};

} // namespace windup
