#pragma once

// An inspector's window for Dear ImGui. Copy this file into your game.
//
//     windup::inspector inspector{name_of};           // once
//     inspector.update(world, world.step(tick));      // each step
//     draw_inspector(world, inspector);               // each frame

#include <windup/view/inspector.hpp>

#include <imgui.h>

#include <span>
#include <string>
#include <vector>

/// Someone who can be chosen.
struct inspector_choice {
    windup::actor_id id{};
    std::string name{};
};

inline void draw_inspector_row(const windup::inspector_row& row) {
    const float letter = ImGui::GetFontSize();
    const float indent = letter * static_cast<float>(row.depth);
    ImGui::PushStyleColor(ImGuiCol_Text, row.depth > 1 ? ImVec4{0.65F, 0.72F, 0.82F, 1}
                                                       : ImGui::GetStyle().Colors[ImGuiCol_Text]);
    ImGui::SetCursorPosX(row.label.empty() && row.depth > 1 ? letter * 8 : indent);
    if (!row.label.empty()) {
        ImGui::TextUnformatted(row.label.c_str());
        const float past_label = indent + ImGui::GetItemRectSize().x + letter;
        ImGui::SameLine(past_label > letter * 11 ? past_label : letter * 11);
    }
    ImGui::TextWrapped("%s", row.text.c_str());
    ImGui::PopStyleColor();
}

/// For rows that come from elsewhere, such as a server. Returns whom the user has chosen.
inline windup::actor_id draw_inspector(std::span<const windup::inspector_row> rows,
                                       std::span<const inspector_choice> choices,
                                       windup::actor_id chosen) {
    ImGui::SetNextWindowSize({ImGui::GetFontSize() * 36, ImGui::GetIO().DisplaySize.y * 0.8F},
                             ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Inspector")) {
        if (ImGui::BeginCombo("##actor", "Choose an actor", ImGuiComboFlags_HeightLarge)) {
            for (const inspector_choice& each : choices) {
                // Dear ImGui would read "##" in a label, so names are drawn as plain text.
                ImGui::PushID(static_cast<int>(each.id.slot()));
                chosen = ImGui::Selectable("##choice", each.id == chosen) ? each.id : chosen;
                ImGui::SameLine();
                ImGui::TextUnformatted(each.name.c_str());
                ImGui::PopID();
            }
            ImGui::EndCombo();
        }
        ImGui::BeginChild("rows");
        bool is_open = true;
        for (const windup::inspector_row& row : rows) {
            if (row.depth == 0) {
                is_open = ImGui::TreeNodeEx(row.label.c_str(),
                                            ImGuiTreeNodeFlags_CollapsingHeader |
                                                ImGuiTreeNodeFlags_DefaultOpen,
                                            "%s %s", row.label.c_str(), row.text.c_str());
            } else if (is_open) {
                draw_inspector_row(row);
            }
        }
        ImGui::EndChild();
    }
    ImGui::End();
    return chosen;
}

/// For a world in this program.
inline void draw_inspector(windup::any_world& world, windup::inspector& inspector) {
    std::vector<inspector_choice> choices;
    world.for_each_actor([&](const windup::actor_view& each) {
        choices.push_back({each.id(), inspector.name_of(each.id())});
    });
    inspector.choose(world, draw_inspector(inspector.rows(world), choices, inspector.chosen()));
}
