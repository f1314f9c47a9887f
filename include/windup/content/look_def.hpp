#pragma once

#include <windup/core/hash.hpp>

#include <string>

namespace windup {

/// Each part is from 0 to 255.
struct colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    constexpr void hash_into(hasher& sum) const { sum.add(red, green, blue, alpha); }
    friend constexpr bool operator==(colour, colour) = default;
};

/// For display. The rules never read it.
struct look_def {
    std::string icon{};
    std::string clip{};
    colour glow{};
};

/// Whatever the game keeps with a definition. The rules never read it.
struct game_data {
    /// From a file, the value of `data` as strict JSON, with no spaces and its keys in order. Empty
    /// if there is none.
    std::string json{};
};

} // namespace windup
