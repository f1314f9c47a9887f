#pragma once

// The parts of a `saved_actor` that it holds as text, since they have no plain form.

#include <windup/detail/combat/state/effect_context.hpp>
#include <windup/detail/save/envelope.hpp>
#include <windup/detail/save/soundness.hpp>

#include <charconv>

namespace windup::detail {

struct delay_image {
    effect_context context{};
    /// Its effect: which of the content's, or else the effect itself.
    std::uint64_t identity = 0;
    std::optional<effect> own{};

    [[nodiscard]] bool is_sound(instant /*now*/) const {
        return context.aimed.point().value_or(position{}).in_world();
    }
};

constexpr void stored_fields(type_tag<delay_image> /*type*/, auto visit) {
    visit(stored{1}, &delay_image::context);
    visit(stored{2}, &delay_image::identity);
    visit(stored{3}, &delay_image::own);
}

/// In hexadecimal.
template <class Part>
std::string to_text(Part image, effect_kinds own) {
    constexpr std::string_view digits = "0123456789abcdef";
    byte_writer writer;
    writer.own_effects = own;
    code(writer, image);
    std::string text;
    for (const std::uint8_t each : writer.written) {
        text.append({digits[each / 16U], digits[each % 16U]});
    }
    return text;
}

/// Nothing unless the text is a sound one.
template <class Part>
std::optional<Part> from_text(std::string_view text, effect_kinds own) {
    bytes given(text.size() / 2);
    for (std::size_t i = 0; i < given.size(); ++i) {
        const char* pair = text.data() + 2 * i;
        if (std::from_chars(pair, pair + 2, given[i], 16).ptr != pair + 2) {
            return std::nullopt;
        }
    }
    Part image;
    const bool is_whole = text.size() % 2 == 0 && read_whole(given, image, own).empty() &&
                          is_sound(image, {}, nullptr);
    return is_whole ? std::optional{std::move(image)} : std::nullopt;
}

} // namespace windup::detail
