#pragma once

// Saving `cooldowns` and a `cast_timer`, which need no world. A save holds no clock of its own: it
// is read at any instant of any clock, and its times count on from there.

#include <windup/actor/cast_timer.hpp>
#include <windup/actor/cooldowns.hpp>
#include <windup/core/bytes.hpp>
#include <windup/core/result.hpp>

namespace windup {
/// A save of what is still running, which `cooldowns_from_bytes` reads.
bytes to_bytes(const cooldowns& timers, instant now);

/// The timers as they were, less the time `offline`. It refuses bytes that are cut short, corrupt
/// or from a newer release.
result<cooldowns> cooldowns_from_bytes(std::span<const std::uint8_t> whole, instant now,
                                       duration offline = {});

/// A save of a cast's progress, which `cast_timer_from_bytes` reads.
bytes to_bytes(const cast_timer& timer, instant now);

/// The cast goes on from where it was, with the spec's hits that are still to come. It refuses
/// bytes that are cut short, corrupt or from a newer release.
result<cast_timer> cast_timer_from_bytes(std::span<const std::uint8_t> whole, const cast_spec& spec,
                                         instant now);

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/text.hpp>
#include <windup/detail/save/value_save_definitions.hpp>
#endif
