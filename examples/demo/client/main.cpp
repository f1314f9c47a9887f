// `windup-client`: the demo in a window.

#include "hotbar.hpp"
#include "panels.hpp"
#include "scenery.hpp"
#include "window.hpp"

#include <windup/net/pacer.hpp>

namespace demo {
namespace {

class game_client {
public:
    explicit game_client(const client_options& options)
        : options_{options}, kit_{static_cast<std::size_t>(
                                 std::find(kits.begin(), kits.end(), options.kit) - kits.begin())},
          link_{options, options.name, content_for(options), ground_} {
        link_.log_in(kit_, options.camp);
    }

    /// Returns the exit code.
    int run() {
        const duration start = steady_now();
        pacer pace{8_ms, start, 0};
        for (duration last = start;
             !closed_ && !link_.parted() && !options_.is_over(last - start);) {
            SDL_Delay(static_cast<Uint32>(pace.until_next(steady_now()).us() / 1'000));
            const duration now = steady_now();
            pace.take_step(now);
            link_.receive(now);
            for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
                handle(event);
            }
            steer();
            link_.send(now);
            draw(now - start, now - std::exchange(last, now));
        }
        if (link_.parted()) {
            link_.report_parting("windup-client", options_);
        }
        return link_.parted().value_or(parting::shut_down) == parting::shut_down ? 0 : 1;
    }

private:
    net_client& client() { return link_.client; }

    void handle(const SDL_Event& event) {
        if (const std::optional<std::string> said = chat_.handle(event)) {
            client().submit(message{chat, *said});
        }
        const bool is_new_key =
            event.type == SDL_KEYDOWN && event.key.repeat == 0 && !chat_.is_typing();
        const SDL_Scancode key = is_new_key ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
        ImGui_ImplSDL2_ProcessEvent(&event);
        closed_ = closed_ || event.type == SDL_QUIT;
        if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) {
            use(static_cast<std::size_t>(key - SDL_SCANCODE_1));
        } else if (key == SDL_SCANCODE_SPACE) {
            attack(true);
        } else if (key == SDL_SCANCODE_R) {
            camera_.reset();
        } else if (key == SDL_SCANCODE_I) {
            inspector_.toggle(link_);
        } else if (event.type == SDL_KEYUP && event.key.keysym.scancode == SDL_SCANCODE_SPACE) {
            attack(false);
        } else if (event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_RMASK) != 0) {
            camera_.drag(static_cast<float>(event.motion.xrel),
                         static_cast<float>(event.motion.yrel));
        } else if (event.type == SDL_MOUSEWHEEL && !ImGui::GetIO().WantCaptureMouse) {
            camera_.zoom(static_cast<float>(event.wheel.y));
        } else {
            handle_pad(event);
        }
    }

    /// A attacks, and B, X, Y and the left shoulder are the first four slots.
    void handle_pad(const SDL_Event& event) {
        constexpr std::array buttons{SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_X,
                                     SDL_CONTROLLER_BUTTON_Y, SDL_CONTROLLER_BUTTON_LEFTSHOULDER};
        const bool is_down = event.type == SDL_CONTROLLERBUTTONDOWN;
        if (event.type == SDL_CONTROLLERDEVICEADDED) {
            pad_ = SDL_GameControllerOpen(event.cdevice.which);
        } else if ((is_down || event.type == SDL_CONTROLLERBUTTONUP) &&
                   event.cbutton.button == SDL_CONTROLLER_BUTTON_A) {
            attack(is_down);
        } else if (const auto* button =
                       std::find(buttons.begin(), buttons.end(), event.cbutton.button);
                   is_down && button != buttons.end()) {
            use(static_cast<std::size_t>(button - buttons.begin()));
        }
    }

    void steer() {
        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        const auto axis = [&](SDL_Scancode more, SDL_Scancode less, SDL_GameControllerAxis stick,
                              float sign) {
            const float tilt =
                pad_ == nullptr
                    ? 0
                    : sign * static_cast<float>(SDL_GameControllerGetAxis(pad_, stick)) / 32'767;
            // In sixteenths, so that a trembling stick sends few commands.
            return static_cast<float>(keys[more] - keys[less]) +
                   (std::abs(tilt) < 0.2F ? 0 : std::round(tilt * 16) / 16);
        };
        stick_ = camera_.heading_for(
            axis(SDL_SCANCODE_D, SDL_SCANCODE_A, SDL_CONTROLLER_AXIS_LEFTX, 1),
            axis(SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_CONTROLLER_AXIS_LEFTY, -1));
        stick_ = chat_.is_typing() ? direction{} : stick_;
        client().submit(move{stick_});
    }

    void attack(bool is_down) {
        if (const skill* swing = client().world().content().attack();
            swing != nullptr && !(is_down && chat_.is_typing())) {
            is_down ? client().submit(hold{swing->id})
                    : client().submit(windup::release{swing->id});
        }
    }

    /// A point is under the mouse, and a direction is the way that it walks. Failing that, it is
    /// the nearest enemy.
    [[nodiscard]] aim aim_for(const skill& used) const {
        const ImGuiIO& input = ImGui::GetIO();
        const bool wants_point =
            used.target == target_mode::point || used.target == target_mode::marker;
        if (wants_point && !input.WantCaptureMouse && ImGui::IsMousePosValid()) {
            if (const std::optional<position> spot =
                    camera_.ground_under(input.MousePos.x, input.MousePos.y)) {
                return *spot;
            }
        }
        if (used.target == target_mode::direction && stick_) {
            return stick_;
        }
        const std::optional<seen_actor> enemy = nearest_enemy(link_.client, 30);
        return enemy && used.target != target_mode::ally ? aim{enemy->id} : aim{};
    }

    void use(std::size_t slot) {
        if (const skill* used = client().world().content().find(hotbar_.bar.skills[slot]);
            used != nullptr && !chat_.is_typing()) {
            steer(); // A key that was let go in this frame must not count as walking.
            client().submit(press{used->id, aim_for(*used)});
        }
    }

    void draw(duration now, duration step) {
        window::begin_frame();
        camera_.width = std::max(ImGui::GetIO().DisplaySize.x, 1.0F);
        camera_.height = std::max(ImGui::GetIO().DisplaySize.y, 1.0F);
        const auto self = client().self();
        if (const std::optional<seen_actor> shown = client().find(self ? self->id() : actor_id{})) {
            camera_.focus = to_vec(shown->at) + vec3{0, 1.3F, 0};
            // The server may have refused a change of kit.
            kit_ = shown->label.empty()
                       ? kit_
                       : static_cast<std::size_t>(shown->label.front() - '0') % kits.size();
        }
        painter_.begin(camera_);
        scenery_.draw(painter_, static_cast<float>(now.seconds()));
        for (const cue& each : client().take_cues()) {
            stage_.notice(each, client());
        }
        stage_.draw(painter_, camera_, client(), step);
        if (self) {
            draw_hotbar(*self);
            draw_own_bars(client(), kit_);
            inspector_.is_open() ? inspector_.draw(link_) : tracking_.draw(client(), now);
        }
        if (client().status() != net_fault::none) {
            const std::string text =
                client().status() == net_fault::not_connected
                    ? "Connecting..."
                    : "The server says: " + std::string{to_string(client().status())};
            draw_text(*ImGui::GetBackgroundDrawList(), {camera_.width / 2, camera_.height / 3}, 30,
                      white, text);
        }
        draw_chat();
        if (options_.log && std::exchange(logged_rows_, link_.inspection()) != link_.inspection()) {
            for (const inspector_row& row : logged_rows_) {
                fmt::print("inspector: {} {}\n", row.label, row.text);
            }
        }
        if (std::size_t chosen = kit_; settings_.draw(link_, chosen)) {
            link_.log_in(chosen, options_.camp);
        }
        painter_.paint(window_.renderer());
        window_.end_frame();
    }

    void draw_hotbar(const world::actor_view& self) {
        const world& predicted = client().world();
        if (std::exchange(hotbar_for_, self.id()) != self.id()) {
            hotbar_.bar = {};
        }
        const skill* tracking = predicted.content().find_skill("tracking");
        hotbar_.bar.update(predicted, self.id(),
                           std::array{tracking == nullptr ? skill_id{} : tracking->id});
        const std::array before = hotbar_.slots;
        const std::optional<seen_actor> enemy = nearest_enemy(client(), 30);
        if (const std::optional<std::size_t> clicked =
                hotbar_.draw(predicted, self.id(), enemy ? aim{enemy->id} : aim{})) {
            use(*clicked);
        }
        draw_aims(self);
        for (std::size_t i = 0; options_.log && i < before.size(); ++i) {
            if (const slot_state& slot = hotbar_.slots[i];
                slot.shown != before[i].shown || slot.seconds != before[i].seconds) {
                fmt::print("slot {}, {}: {} s\n", slot.key, slot.name, slot.seconds);
            }
        }
    }

    /// Where a press of the slot under the mouse would land, and that of each that is ready to be
    /// aimed at the ground.
    void draw_aims(const world::actor_view& self) {
        for (std::size_t i = 0; i < hotbar_.slots.size(); ++i) {
            const skill* used =
                client().world().content().find(self.next_stage(hotbar_.slots[i].skill));
            if (used == nullptr || (hotbar_.hovered != i && (used->target != target_mode::point ||
                                                             hotbar_.slots[i].charges == 0))) {
                continue;
            }
            const aim target = aim_for(*used);
            if (hotbar_.hovered != i && !target.point()) {
                continue;
            }
            const direction way = target.heading() ? target.heading() : self.facing();
            const position from = self.position();
            const position ahead{from.x + distance::from_mm(way.x().millionths() / 1'000),
                                 {},
                                 from.z + distance::from_mm(way.z().millionths() / 1'000)};
            const std::optional<seen_actor> enemy = client().find(target.actor());
            const position spot = target.point().value_or(enemy ? enemy->at : ahead);
            outline area = outline_of(client().world(), self.id(), used->id, from, spot);
            if (area.empty()) {
                area = target.point()
                           ? outline_of({.radius = 0.4_m}, spot)
                           : outline_of({.radius = std::min(self.reach(used->id), 40_m)}, from);
            }
            draw_outline(painter_, area,
                         self.why_not(used->id, target) == refusal::out_of_reach
                             ? rgb(0xff7060, 160)
                             : rgb(0x9fe0ff, 220));
        }
    }

    void draw_chat() {
        for (std::string& line : link_.take_lines()) {
            fmt::print("{}", options_.log ? line + "\n" : "");
            chat_.add(std::move(line));
        }
        chat_.draw();
    }

    const client_options& options_;
    std::size_t kit_;
    terrain ground_ = *terrain::build(island());
    scenery scenery_{ground_};
    window window_;
    remote link_;
    camera camera_;
    painter painter_;
    stage stage_;
    hotbar_widget hotbar_;
    actor_id hotbar_for_;
    chat_panel chat_;
    tracking_panel tracking_;
    inspector_panel inspector_;
    std::vector<inspector_row> logged_rows_;
    settings_panel settings_{options_.lag_ms};
    SDL_GameController* pad_ = nullptr;
    direction stick_;
    bool closed_ = false;
};

int run_client(int argc, char** argv) {
    client_options options;
    if (const std::optional<int> code = parse(argc, argv, options)) {
        return *code;
    }
    catch_stop_signals();
    return game_client{options}.run();
}

} // namespace
} // namespace demo

int main(int argc, char** argv) {
    return demo::guarded("windup-client", demo::run_client, argc, argv);
}
