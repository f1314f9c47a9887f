#pragma once

// Effects of the game's own, with their own JSON, added without touching the library.

#include <windup/windup.hpp>

using namespace windup::literals;

/// Moves a share of the gap in health from the one struck to the source.
struct even_out {
    static constexpr std::string_view keyword = "even_out";
    windup::formula share = 1;

    static void fields(auto visit) { visit("share", &even_out::share); }
};

struct burst_corpses {
    static constexpr std::string_view keyword = "burst_corpses";
    static constexpr bool needs_receiver = false;
    windup::distance radius = 5_m;

    static void fields(auto visit) { visit("radius", &burst_corpses::radius); }
};

struct game_rules : windup::default_rules {
    using effects = windup::own_effects<even_out, burst_corpses>;

    static void perform(const even_out& effect, auto& scene) {
        if (const auto source = scene.source()) {
            const int gap = scene.receiver()->health() - source->health();
            const windup::fixed moved = scene.evaluate(effect.share) * std::max(gap, 0) / 2;
            scene.give(scene.receiver()->id(), windup::damage{moved});
            scene.give(source->id(), windup::heal{moved});
        }
    }

    static void perform(const burst_corpses& effect, auto& scene) {
        const windup::area_def corpses{.radius = effect.radius, .who = windup::side::dead_allies};
        const windup::strike blast{{.radius = 2_m, .centre = windup::area_centre::point},
                                   {windup::damage{30}}};
        for (const windup::actor_id id : scene.find_in(corpses, scene.place().value())) {
            scene.give_at(scene.space().position_of(id),
                          windup::delayed{500_ms, {blast, windup::game_event{"burst"}}});
        }
    }
};
