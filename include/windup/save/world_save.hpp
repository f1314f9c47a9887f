#pragma once

#include <windup/core/bytes.hpp>
#include <windup/npc/director.hpp>

namespace windup {
/// Saves a world, NPCs and all, so their director may be left out. Call it between steps.
/// The content, the terrain and the rules are not part of it, and of a space, only where each actor
/// is.
result<bytes> save_world(const any_world& from, const any_director* npcs = nullptr);

/// Replaces a world's state, and keeps its content, terrain and rules. The content may differ from
/// the save's. A game's own space has each old actor removed, and each saved one added. A save that
/// is refused changes nothing. A director gives the world its `find_path` at once.
result<load_report> load_world(std::span<const std::uint8_t> whole, any_world& into,
                               any_director* npcs = nullptr);

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/codec.hpp>
#include <windup/detail/parts/images.hpp>
#include <windup/detail/save/world_save_definitions.hpp>
#endif
