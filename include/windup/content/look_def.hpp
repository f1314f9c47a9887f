#pragma once

#include <windup/content/fields.hpp>
#include <windup/core/hash.hpp>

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

namespace detail {

void describe(type_tag<look_def> /*type*/, auto visit) {
    visit(field{"icon"}, &look_def::icon);
    visit(field{"clip"}, &look_def::clip);
    visit(field{"glow"}, &look_def::glow);
}

} // namespace detail

} // namespace windup
