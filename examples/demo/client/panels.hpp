#pragma once

// The player's own bars, the chat, the tracking list and the settings.

#include "../../imgui_inspector.hpp"
#include "../../marsh/tracking.hpp"
#include "../remote.hpp"
#include "stage.hpp"

#include <deque>

namespace demo {

/// Health, resources, experience, the cast and the statuses, above the hotbar.
inline void draw_own_bars(const net_client& client, std::size_t kit) {
    const auto self = *client.self();
    const content& definitions = client.world().content();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float middle = screen.x / 2;
    const auto meter = [&](float x, float width, std::int64_t has, std::int64_t most, ImU32 shade,
                           std::string_view what) {
        draw_bar(list, {x, screen.y - 104}, {width, 18},
                 static_cast<float>(has) / static_cast<float>(most), shade,
                 fmt::format("{} / {} {}", has, most, what));
    };
    const std::string_view fuel = kit == 0 ? "" : kits[kit] == "greatsword" ? "stamina" : "mana";
    const auto pool =
        std::find_if(definitions.def().resources.begin(), definitions.def().resources.end(),
                     [fuel](const resource_def& each) { return each.key == fuel; });
    const bool has_pool = pool != definitions.def().resources.end();
    meter(has_pool ? middle - 138 : middle, has_pool ? 268 : 544, self.health(), self.max_health(),
          IM_COL32(60, 175, 75, 255), "health");
    if (has_pool) {
        meter(middle + 138, 268, *self.resource(fuel), pool->maximum, IM_COL32(60, 120, 225, 255),
              fuel);
    }
    const character_totals sheet = self.totals();
    draw_bar(list, {middle, screen.y - 87}, {544, 5},
             static_cast<float>(sheet.experience) /
                 static_cast<float>(sheet.experience_needed.value_or(INT32_MAX)),
             IM_COL32(175, 120, 255, 255));
    draw_text(list, {middle - 304, screen.y - 102}, 19, gold, fmt::format("Lv {}", self.level()));

    const std::optional<seen_actor> shown = client.find(self.id());
    if (const std::optional<cast_bar> cast =
            shown ? cast_bar_of(*shown, definitions) : std::nullopt) {
        draw_bar(list, {middle, screen.y - 172}, {280, 20}, cast->progress,
                 IM_COL32(225, 160, 35, 255),
                 fmt::format("{}  {:.1f}", cast->name, cast->left.seconds()));
    }
    float x = middle - 257;
    for (const status_icon& each :
         shown ? status_icons_of(*shown, definitions) : std::vector<status_icon>{}) {
        draw_icon(list, {x, screen.y - 136}, 30, each.icon, each.name);
        draw_text(list, {x, screen.y - 121}, 12, gold,
                  each.seconds ? std::to_string(*each.seconds) : "");
        draw_text(list, {std::exchange(x, x + 34) + 11, screen.y - 147}, 13, white,
                  each.stacks > 1 ? std::to_string(each.stacks) : "");
    }
    if (!self.alive()) {
        draw_text(list, {middle, screen.y / 3}, 40, red, "You have fallen");
    }
}

inline constexpr ImGuiWindowFlags panel_flags = ImGuiWindowFlags_AlwaysAutoResize |
                                                ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                                                ImGuiWindowFlags_NoFocusOnAppearing;

/// It takes its keys straight from SDL, since Dear ImGui would lose those that come before it has
/// moved the focus.
class chat_panel {
public:
    /// While it is, no key, click or button plays.
    [[nodiscard]] bool is_typing() const { return typed_.has_value(); }

    void add(std::string line) {
        lines_.push_back(std::move(line));
        if (lines_.size() > 5) {
            lines_.pop_front();
        }
    }

    /// Returns a line that has been entered.
    std::optional<std::string> handle(const SDL_Event& event) {
        const SDL_Scancode key =
            event.type == SDL_KEYDOWN ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
        if ((key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) && event.key.repeat == 0) {
            return std::exchange(typed_, typed_ ? std::nullopt : std::optional<std::string>{""});
        }
        if (key == SDL_SCANCODE_ESCAPE) {
            typed_.reset();
        } else if (typed_ && event.type == SDL_TEXTINPUT && typed_->size() < 150) {
            *typed_ += event.text.text;
        } else if (typed_ && key == SDL_SCANCODE_BACKSPACE) {
            const auto starts_letter = [](char byte) {
                return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80;
            };
            const auto last = std::find_if(typed_->rbegin(), typed_->rend(), starts_letter);
            typed_->erase(last == typed_->rend() ? typed_->begin() : last.base() - 1,
                          typed_->end());
        }
        return std::nullopt;
    }

    void draw() const {
        ImGui::SetNextWindowPos({10, ImGui::GetIO().DisplaySize.y - 10}, ImGuiCond_Always, {0, 1});
        ImGui::Begin("chat", nullptr, panel_flags | ImGuiWindowFlags_NoTitleBar);
        ImGui::PushTextWrapPos(298);
        for (const std::string& line : lines_) {
            ImGui::TextUnformatted(line.c_str());
        }
        ImGui::Separator();
        if (typed_) {
            ImGui::TextColored({1, 0.82F, 0.3F, 1}, "> %s_", typed_->c_str());
        } else {
            ImGui::TextDisabled("Enter to talk. Try \"hail\" near the guard.");
        }
        ImGui::PopTextWrapPos();
        ImGui::End();
    }

private:
    std::deque<std::string> lines_;
    std::optional<std::string> typed_;
};

class tracking_panel {
public:
    void draw(const net_client& client, duration now) {
        if (now >= next_look_) {
            next_look_ = now + 500_ms;
            world searched = client.world();
            trails_ = marsh::track(searched, client.self()->id(), {.enemies_only = enemies_only_});
        }
        ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - 10, 10}, ImGuiCond_Always, {1, 0});
        if (ImGui::Begin("Tracking", nullptr, panel_flags)) {
            ImGui::Checkbox("Enemies only", &enemies_only_);
            for (const marsh::trail& each :
                 std::span{trails_}.first(std::min<std::size_t>(trails_.size(), 6))) {
                constexpr std::array points{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
                const char* point =
                    points[static_cast<std::size_t>(std::lround(each.bearing_degrees / 45)) %
                           points.size()];
                ImGui::TextUnformatted(
                    fmt::format("{} ({})", name_in(client.find(each.who).value_or(seen_actor{})),
                                each.level)
                        .c_str());
                ImGui::SameLine(135);
                ImGui::TextUnformatted(fmt::format("{:.0f} m {}", each.metres, point).c_str());
            }
        }
        ImGui::End();
    }

private:
    std::vector<marsh::trail> trails_;
    duration next_look_;
    bool enemies_only_ = false;
};

class inspector_panel {
public:
    /// It opens on the nearest enemy, or else on the player.
    void toggle(remote& link) {
        const std::optional<seen_actor> enemy = nearest_enemy(link.client, 10);
        const auto self = link.client.self();
        choose(link, chosen_ || !self ? actor_id{} : enemy ? enemy->id : self->id());
    }

    void draw(remote& link) {
        if (!chosen_) {
            return;
        }
        std::vector<inspector_choice> choices;
        const position here = link.client.self()->position();
        link.client.for_each_actor([&](const seen_actor& each) {
            if (const double gap = metres_between(here, each.at); gap < 25) {
                choices.push_back({each.id, fmt::format("{}, {:.0f} m away", name_in(each), gap)});
            }
        });
        ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - 10, 10}, ImGuiCond_FirstUseEver,
                                {1, 0});
        choose(link, draw_inspector(link.inspection(), choices, chosen_));
    }

    [[nodiscard]] bool is_open() const { return bool{chosen_}; }

private:
    void choose(remote& link, actor_id id) {
        if (std::exchange(chosen_, id) != id) {
            link.client.submit(message{inspect, std::to_string(id.value)});
        }
    }

    actor_id chosen_;
};

class settings_panel {
public:
    explicit settings_panel(int lag_ms) : lag_ms_{lag_ms} {}

    /// Returns whether another kit has been chosen.
    bool draw(remote& link, std::size_t& kit) {
        constexpr std::array names{"Meadows hero", "Pyromancer", "Cinder dancer", "Greatsword",
                                   "Summoner"};
        auto chosen = static_cast<int>(kit);
        ImGui::SetNextWindowPos({10, 10});
        if (ImGui::Begin("Kit and connection", nullptr, panel_flags)) {
            ImGui::PushItemWidth(150);
            ImGui::Combo("Kit", &chosen, names.data(), static_cast<int>(names.size()));
            ImGui::SliderInt("More lag", &lag_ms_, 0, 600, "%d ms", ImGuiSliderFlags_NoInput);
            ImGui::SliderInt("Loss", &loss_percent_, 0, 40, "%d%%", ImGuiSliderFlags_NoInput);
            ImGui::Checkbox("Predict", &predicts_);
            ImGui::SameLine();
            ImGui::TextDisabled("ping %d ms", static_cast<int>(link.round_trip().us() / 1'000));
            ImGui::TextDisabled("WASD walk, Space attack, 1-9 skills\nRight-drag turn, wheel zoom, "
                                "R reset\nI inspector");
            ImGui::PopItemWidth();
        }
        ImGui::End();
        for (simulated_link* way : {&link.up, &link.down}) {
            way->def = {1_ms * lag_ms_, 100_us * lag_ms_, fixed{loss_percent_} / 100, 0,
                        way->def.seed};
        }
        link.client.set_predicting(predicts_);
        return std::exchange(kit, static_cast<std::size_t>(chosen)) !=
               static_cast<std::size_t>(chosen);
    }

private:
    int lag_ms_;
    int loss_percent_ = 0;
    bool predicts_ = true;
};

} // namespace demo
