#pragma once

// A hotbar to copy. windup::hotbar says what each slot shows, and this draws it with Dear ImGui.

#include "widgets.hpp"

#include <windup/view/hotbar.hpp>

#include <cmath>
#include <numbers>

namespace demo {

class hotbar_widget {
public:
    static constexpr float slot_size = 54;

    windup::hotbar bar;
    /// As last drawn.
    std::array<windup::slot_state, windup::hotbar::size> slots;
    std::optional<std::size_t> hovered;

    /// Returns the slot that was clicked. Dragging one onto another with Shift swaps them.
    template <class World>
    std::optional<std::size_t> draw(const World& where, windup::actor_id actor,
                                    windup::aim target) {
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        ImGui::SetNextWindowPos({screen.x / 2, screen.y - 10}, ImGuiCond_Always, {0.5F, 1});
        ImGui::Begin("hotbar", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
        std::optional<std::size_t> clicked;
        hovered.reset();
        for (std::size_t i = 0; i < slots.size(); ++i) {
            slots[i] = bar.state(i, where, actor, target);
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            ImGui::PushID(static_cast<int>(i));
            ImGui::InvisibleButton("slot", {slot_size, slot_size});
            // A slot that looks locked or cooling is pressed all the same: the server decides.
            clicked = ImGui::IsItemClicked() && !ImGui::GetIO().KeyShift ? i : clicked;
            if (ImGui::IsItemHovered() && slots[i].skill) {
                hovered = i;
                ImGui::SetNextWindowPos({corner.x, corner.y - 50}, ImGuiCond_Always, {0, 1});
                draw_tooltip(bar.slot(i, where, actor, target));
            }
            rebind_by_dragging(i);
            ImGui::PopID();
            draw_slot(*ImGui::GetWindowDrawList(), corner, slots[i]);
            ImGui::SameLine(0, 6);
        }
        ImGui::End();
        return clicked;
    }

private:
    void rebind_by_dragging(std::size_t index) {
        if (ImGui::GetIO().KeyShift && ImGui::BeginDragDropSource()) {
            ImGui::SetDragDropPayload("slot", &index, sizeof index);
            ImGui::TextUnformatted(std::string{slots[index].name}.c_str());
            ImGui::EndDragDropSource();
        }
        if (ImGui::BeginDragDropTarget()) {
            if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload("slot")) {
                std::swap(bar.skills[index],
                          bar.skills[*static_cast<const std::size_t*>(dropped->Data)]);
            }
            ImGui::EndDragDropTarget();
        }
    }

    static void draw_tooltip(const windup::hotbar_slot& slot) {
        const auto line = [](ImU32 shade, const std::string& text) {
            ImGui::PushStyleColor(ImGuiCol_Text, shade);
            ImGui::TextUnformatted(text.c_str());
            ImGui::PopStyleColor();
        };
        ImGui::BeginTooltip();
        line(gold, std::string{slot.name});
        line(white, slot.tooltip.substr(slot.tooltip.find('\n') + 1));
        if (slot.level_needed) {
            line(red, "Needs level " + std::to_string(*slot.level_needed));
        } else if (slot.why_not != windup::refusal::none) {
            line(red, "Not now: " + words_for(slot.why_not));
        }
        ImGui::EndTooltip();
    }

    static void draw_slot(ImDrawList& list, ImVec2 corner, const windup::slot_state& slot) {
        const ImVec2 end{corner.x + slot_size, corner.y + slot_size};
        const ImVec2 centre{corner.x + slot_size / 2, corner.y + slot_size / 2};
        list.AddRectFilled(corner, end, IM_COL32(0, 0, 0, 110), 6);
        if (slot.skill) {
            draw_icon(list, centre, slot_size, std::string{slot.icon}, std::string{slot.name},
                      slot.level_needed.has_value());
            if (slot.why_not == windup::refusal::cost) {
                list.AddRectFilled(corner, end, IM_COL32(20, 30, 120, 150), 6);
            }
            draw_sweep(list, corner, slot.sweep);
        }
        if (slot.level_needed) {
            draw_text(list, {centre.x, end.y - 10}, 14, red,
                      "Lv " + std::to_string(*slot.level_needed));
        } else if (slot.seconds != 0) {
            draw_text(list, centre, 27, gold, seconds_text(slot.seconds));
        }
        if (slot.most_charges > 1) {
            draw_text(list, {end.x - 9, end.y - 10}, 16, white, std::to_string(slot.charges));
        }
        const bool stands_out = slot.toggled_on || slot.waiting;
        list.AddRect(corner, end,
                     slot.toggled_on ? gold
                     : slot.waiting  ? white
                                     : IM_COL32(255, 255, 255, 50),
                     6, 0, stands_out ? 3.0F : 1.0F);
        draw_text(list, {corner.x + 8, corner.y + 9}, 14,
                  slot.why_not == windup::refusal::out_of_reach ? red : white,
                  std::string{slot.key});
    }

    /// Darkens what is left. Its edge goes round clockwise from the top, as a clock's hand does.
    static void draw_sweep(ImDrawList& list, ImVec2 corner, float left) {
        const ImVec2 centre{corner.x + slot_size / 2, corner.y + slot_size / 2};
        const auto rim = [centre](float turns) {
            const float angle = 2 * std::numbers::pi_v<float> * turns;
            return ImVec2{centre.x + slot_size * std::sin(angle),
                          centre.y - slot_size * std::cos(angle)};
        };
        // Smoothed edges would show between the wedges.
        const ImDrawListFlags flags = std::exchange(list.Flags, ImDrawListFlags_None);
        list.PushClipRect(corner, {corner.x + slot_size, corner.y + slot_size}, true);
        for (int wedge = 8; wedge > 0 && static_cast<float>(wedge) / 8 > 1 - left; --wedge) {
            const float to = static_cast<float>(wedge) / 8;
            list.AddTriangleFilled(centre, rim(std::max(to - 0.125F, 1 - left)), rim(to),
                                   IM_COL32(0, 0, 0, 170));
        }
        list.PopClipRect();
        list.Flags = flags;
    }

    static std::string seconds_text(std::int64_t seconds) {
        return seconds < 100 ? std::to_string(seconds) : std::to_string((seconds + 59) / 60) + "m";
    }
};

} // namespace demo
