#pragma once

// Text, icons and bars, drawn straight onto a Dear ImGui list.

#include <windup/combat/event.hpp>

#include <imgui.h>

#include <algorithm>
#include <map>
#include <string>

namespace demo {

inline constexpr ImU32 gold = IM_COL32(255, 210, 74, 255);
inline constexpr ImU32 white = IM_COL32_WHITE;
inline constexpr ImU32 red = IM_COL32(255, 92, 80, 255);

inline std::string words_for(windup::refusal reason) {
    std::string words{to_string(reason)};
    std::replace(words.begin(), words.end(), '_', ' ');
    return words;
}

inline ImVec2 extent_of(const std::string& text, float size) {
    return ImGui::GetIO().Fonts->Fonts[1]->CalcTextSizeA(size, 1e6F, 0, text.c_str());
}

/// Centred, with a dark edge.
inline void draw_text(ImDrawList& list, ImVec2 centre, float size, ImU32 shade,
                      const std::string& text) {
    ImFont* font = ImGui::GetIO().Fonts->Fonts[1];
    const ImVec2 extent = extent_of(text, size);
    const ImVec2 corner{centre.x - extent.x / 2, centre.y - extent.y / 2};
    for (const ImVec2 shift : {ImVec2{-1, 0}, {1, 0}, {0, -1}, {1, 1.5F}}) {
        list.AddText(font, size, {corner.x + shift.x, corner.y + shift.y},
                     IM_COL32(0, 0, 0, (shade >> IM_COL32_A_SHIFT) * 3 / 4), text.c_str());
    }
    list.AddText(font, size, corner, shade, text.c_str());
}

inline void draw_bar(ImDrawList& list, ImVec2 centre, ImVec2 size, float share, ImU32 shade,
                     const std::string& text = {}) {
    const ImVec2 from{centre.x - size.x / 2, centre.y - size.y / 2};
    const float rounding = size.y / 4;
    list.AddRectFilled({from.x - 1.5F, from.y - 1.5F},
                       {from.x + size.x + 1.5F, from.y + size.y + 1.5F}, IM_COL32(10, 12, 18, 215),
                       rounding);
    if (const float filled = size.x * std::clamp(share, 0.0F, 1.0F); filled >= 1) {
        list.AddRectFilled(from, {from.x + filled, from.y + size.y}, shade, rounding);
        list.AddRectFilled(from, {from.x + filled, from.y + size.y * 0.45F},
                           IM_COL32(255, 255, 255, 45), rounding);
    }
    draw_text(list, centre, size.y * 0.8F, white, text);
}

struct icon_look {
    /// Of Font Awesome 4.
    ImWchar letter = 0;
    ImU32 shade = IM_COL32(90, 100, 125, 255);
};

inline icon_look look_of_icon(const std::string& name) {
    constexpr ImU32 fire = IM_COL32(205, 80, 30, 255);
    constexpr ImU32 steel = IM_COL32(70, 110, 165, 255);
    constexpr ImU32 amber = IM_COL32(200, 140, 30, 255);
    constexpr ImU32 violet = IM_COL32(125, 80, 190, 255);
    static const std::map<std::string, icon_look> looks{
        {"bullseye", {0xf140, IM_COL32(185, 50, 55, 255)}},
        {"shoe-prints", {0xf1b0, amber}},
        {"heartbeat", {0xf21e, IM_COL32(45, 155, 80, 255)}},
        {"tornado", {0xf021, steel}},
        {"fire", {0xf06d, fire}},
        {"sun", {0xf185, amber}},
        {"bolt", {0xf0e7, fire}},
        {"refresh", {0xf1da, violet}},
        {"asterisk", {0xf069, fire}},
        {"link", {0xf0c1, violet}},
        {"shield", {0xf132, steel}},
        {"forward", {0xf04e, violet}},
        {"sword", {0xf124, steel}},
        {"reply", {0xf112, steel}},
        {"arrow-right", {0xf061, steel}},
        {"gavel", {0xf0e3, amber}},
        {"scissors", {0xf0c4, fire}},
        {"star", {0xf005, amber}}};
    const auto found = looks.find(name);
    return found == looks.end() ? icon_look{} : found->second;
}

inline bool has_glyph(ImFont& font, ImWchar letter) {
#if IMGUI_VERSION_NUM >= 19200
    return font.IsGlyphInFont(letter);
#else
    return font.FindGlyphNoFallback(letter) != nullptr;
#endif
}

/// A square tile. With no such icon, it shows the name's first letter.
inline void draw_icon(ImDrawList& list, ImVec2 centre, float size, const std::string& icon,
                      const std::string& name, bool greyed = false) {
    const icon_look look = look_of_icon(icon);
    const ImVec2 from{centre.x - size / 2, centre.y - size / 2};
    list.AddRectFilled(from, {from.x + size, from.y + size},
                       greyed ? IM_COL32(62, 64, 70, 255) : look.shade, size / 9);
    list.AddRectFilled(from, {from.x + size, centre.y}, IM_COL32(255, 255, 255, 26), size / 9);
    const auto byte = [&](unsigned lead, unsigned shift) {
        return static_cast<char>(lead | (look.letter >> shift & 0x3fU));
    };
    const bool has_letter =
        look.letter != 0 && has_glyph(*ImGui::GetIO().Fonts->Fonts[1], look.letter);
    draw_text(list, centre, size * 0.56F, greyed ? IM_COL32(125, 127, 133, 255) : white,
              has_letter ? std::string{byte(0xe0, 12), byte(0x80, 6), byte(0x80, 0)}
                         : name.substr(0, 1));
}

} // namespace demo
