#pragma once

// An SDL window with Dear ImGui in it.

#include <SDL.h>
#include <imgui.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#elif __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <array>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace demo {

class window {
public:
    window() {
        if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
            SDL_CreateWindowAndRenderer(1'280, 720, SDL_WINDOW_RESIZABLE, &window_, &renderer_) !=
                0) {
            throw std::runtime_error{std::string{"cannot open a window: "} + SDL_GetError()};
        }
        SDL_SetWindowTitle(window_, "windup: the Meadows");
        SDL_RenderSetVSync(renderer_, 1);
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui_ImplSDL2_InitForMetal(
            window_); // The one that asks nothing of a renderer in every version.
        ImGuiStyle& style = ImGui::GetStyle();
        style.WindowRounding = 8;
        style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
        style.WindowBorderSize = 0;
        style.Colors[ImGuiCol_WindowBg] = style.Colors[ImGuiCol_TitleBg] =
            style.Colors[ImGuiCol_TitleBgActive] = {0.05F, 0.07F, 0.11F, 0.88F};
        style.Colors[ImGuiCol_TextDisabled] = {0.8F, 0.84F, 0.9F, 1};
        load_fonts();
    }
    window(const window&) = delete;
    window& operator=(const window&) = delete;

    ~window() {
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }

    static void begin_frame() {
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();
    }

    /// Debian's Dear ImGui has no back end for SDL's renderer.
    void end_frame() {
        ImGui::Render();
        const ImDrawData& all = *ImGui::GetDrawData();
        for (int i = 0; i < all.CmdListsCount; ++i) {
            const ImDrawList& list = *all.CmdLists[i];
            const ImDrawVert* first = list.VtxBuffer.Data;
            for (const ImDrawCmd& part : list.CmdBuffer) {
                const ImVec4 edge = part.ClipRect;
                const SDL_Rect clip{static_cast<int>(edge.x), static_cast<int>(edge.y),
                                    static_cast<int>(edge.z - edge.x),
                                    static_cast<int>(edge.w - edge.y)};
                SDL_RenderSetClipRect(renderer_, &clip);
                SDL_RenderGeometryRaw(renderer_, letters_, &first->pos.x, sizeof *first,
                                      reinterpret_cast<const SDL_Color*>(&first->col),
                                      sizeof *first, &first->uv.x, sizeof *first,
                                      list.VtxBuffer.Size, list.IdxBuffer.Data + part.IdxOffset,
                                      static_cast<int>(part.ElemCount), sizeof(ImDrawIdx));
            }
        }
        SDL_RenderSetClipRect(renderer_, nullptr);
        SDL_RenderPresent(renderer_);
    }

private:
    /// The first is for panels, and the second is large and bold. Both have Font Awesome's icons,
    /// if it is installed.
    void load_fonts() {
        static constexpr std::array<ImWchar, 3> letters{0x20, 0x52f, 0};
        static constexpr std::array<ImWchar, 3> icons{0xf000, 0xf2e0, 0};
        const std::string folder = "/usr/share/fonts/truetype/";
        ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
        for (const auto& [name, size] :
             {std::pair{"DejaVuSans.ttf", 15.0F}, {"DejaVuSans-Bold.ttf", 28.0F}}) {
            const std::string file = folder + "dejavu/" + name;
            std::filesystem::exists(file)
                ? atlas.AddFontFromFileTTF(file.c_str(), size, nullptr, letters.data())
                : atlas.AddFontDefault();
            ImFontConfig merged;
            merged.MergeMode = true;
            if (const std::string awesome = folder + "font-awesome/fontawesome-webfont.ttf";
                std::filesystem::exists(awesome)) {
                atlas.AddFontFromFileTTF(awesome.c_str(), size, &merged, icons.data());
            }
        }
        unsigned char* pixels = nullptr;
        int width = 0;
        int height = 0;
        atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
        letters_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                     width, height);
        SDL_UpdateTexture(letters_, nullptr, pixels, width * 4);
        SDL_SetTextureBlendMode(letters_, SDL_BLENDMODE_BLEND);
    }

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* letters_ = nullptr;
};

} // namespace demo
