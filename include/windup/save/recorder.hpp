#pragma once

#include <windup/save/world_save.hpp>

namespace windup {

namespace detail {
class recorder_state;
}

/// Records a fight as its start and its commands, with hashes to check a replay against.
/// Whatever else the game does to the world between steps is noticed, and recorded as the change
/// that it made.
class recorder {
public:
    recorder();
    recorder(const recorder& other);
    recorder(recorder&& other) noexcept;
    recorder& operator=(const recorder& other);
    recorder& operator=(recorder&& other) noexcept;
    ~recorder();

    /// Call it in place of the world's own `step`. Each call visits every actor.
    template <class Rules>
    std::span<const event> step(basic_world<grid_space, Rules>& fight, duration length) {
        return record_step(fight, length);
    }

    /// All that has been recorded. It can go on afterwards.
    [[nodiscard]] result<bytes> to_bytes() const;

private:
    std::span<const event> record_step(any_world& fight, duration length);

    detail::hidden<detail::recorder_state> state_;
};

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/codec.hpp>
#include <windup/detail/parts/images.hpp>
#include <windup/detail/save/digest_definitions.hpp>
#include <windup/detail/save/recorder_definitions.hpp>
#endif
