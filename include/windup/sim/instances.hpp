#pragma once

// Most of the time that a file takes to compile goes on the rules. With WINDUP_COMPILED defined, a
// file leaves those of `windup::world` to the one file that defines WINDUP_IMPLEMENTATION.

#include <windup/content/compile.hpp>
#include <windup/sim/stepping.hpp>
#include <windup/sim/training.hpp>
#include <windup/sim/transfer.hpp>

#if defined(WINDUP_IMPLEMENTATION)
#define WINDUP_INSTANCE template
#else
#define WINDUP_INSTANCE extern template
#endif

namespace windup {

WINDUP_INSTANCE result<content> compile<>(content_def);

namespace detail {

using usual_arena = arena<grid_space, default_rules>;

WINDUP_INSTANCE void run_until(usual_arena&, command_queue&, instant);
WINDUP_INSTANCE void end_step(usual_arena&);
WINDUP_INSTANCE void give_effects(usual_arena&, std::span<const effect>, actor_record*, cause);
WINDUP_INSTANCE bool apply(usual_arena&, actor_record&, application, const cause&);
WINDUP_INSTANCE void derive(usual_arena&, actor_record&);
WINDUP_INSTANCE void refresh_motion(usual_arena&, actor_record&);
WINDUP_INSTANCE void interrupt_cast(usual_arena&, actor_record&);
WINDUP_INSTANCE void sync_passives(usual_arena&, actor_record&);
WINDUP_INSTANCE void grant_skills(usual_arena&, actor_record&, const lineage*);
WINDUP_INSTANCE spawned spawn(usual_arena&, const actor_def&);
WINDUP_INSTANCE void despawn(usual_arena&, actor_record&);
WINDUP_INSTANCE refusal put_actor(usual_arena&, actor_state);
WINDUP_INSTANCE void switch_content(usual_arena&, const content&);
WINDUP_INSTANCE void validator::review(effect&, const field&);
WINDUP_INSTANCE std::uint64_t fingerprint::of(const effect&) const;

} // namespace detail

} // namespace windup

#undef WINDUP_INSTANCE
