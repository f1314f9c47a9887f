#pragma once

#include <windup/core/hash.hpp>

namespace windup {

/// Random numbers that depend on a key alone, so that one roll more or less shifts no other.
class keyed_dice {
public:
    constexpr explicit keyed_dice(std::uint64_t key) : key_{key} {}

    /// From 0 up to, but not including, 1. The same `which` always gives the same number.
    [[nodiscard]] constexpr fixed roll(std::uint64_t which = 0) const {
        return fixed::from_millionths(
            static_cast<std::int64_t>(hasher{}.add(key_, which).value() % fixed::scale));
    }

private:
    std::uint64_t key_;
};

} // namespace windup
