#pragma once

#include <windup/detail/core/shared.hpp>

#include <cstdint>
#include <string_view>

namespace windup::detail {

struct effect_kind;

struct effect_identity {
    /// Names an effect that can last, across reloads. It is 0 for one that is not the content's.
    std::uint64_t identity = 0;
};

/// An effect of the game's own, whatever its type.
struct own_effect {
    std::string_view keyword{};
    const effect_kind* kind = nullptr;
    /// Copies share it, so it never changes once they exist.
    shared<void> data{};
};

template <class Own>
own_effect wrap_own_effect(Own data);

} // namespace windup::detail
