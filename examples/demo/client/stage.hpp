#pragma once

// Everyone and everything in view: figures, name plates, projectiles, areas and damage numbers.

#include "figure.hpp"
#include "widgets.hpp"

#include <windup/net/client.hpp>
#include <windup/view/actor_animator.hpp>
#include <windup/view/bars.hpp>
#include <windup/view/outline.hpp>

#include <fmt/format.h>

namespace demo {

inline std::string name_in(const seen_actor& actor) {
    return actor.label.empty() ? std::string{} : actor.label.substr(1);
}

inline void draw_outline(painter& paint, const outline& loops, colour shade) {
    for (const std::vector<position>& loop : loops) {
        std::vector<vec3> corners;
        std::transform(loop.begin(), loop.end(), std::back_inserter(corners), to_vec);
        if (loops.size() == 1) {
            std::reverse(corners.begin(), corners.end()); // A cone's fan starts at its point.
            paint.decal(corners, faded(shade, 0.28F));
        }
        for (std::size_t i = 0; i < corners.size(); ++i) {
            paint.stripe(corners[i], corners[(i + 1) % corners.size()], 0.08F, shade);
        }
    }
}

class stage {
public:
    void notice(const cue& told, const net_client& client) {
        const event& what = told.what;
        const std::optional<seen_actor> actor = client.find(what.actor);
        if (!actor) {
            return;
        }
        if (told.kind == cue_kind::withdrawn) {
            puppets_[what.actor].animator.withdraw(what);
            return;
        }
        // News of its own actors is older than they are shown.
        puppets_[what.actor].animator.notice(what, actor->own ? actor->now : what.dated());
        const bool is_mine =
            std::count(client.owned().begin(), client.owned().end(), what.other) != 0;
        const auto rise = [&](std::string text, ImU32 shade, float size) {
            const float above_plate = 2.5F * static_cast<float>(actor->scale.to_double());
            risers_.push_back(
                {to_vec(actor->at) + vec3{0, above_plate, 0}, std::move(text), shade, size});
        };
        if (what.kind == event_kind::damaged || what.kind == event_kind::lost_health) {
            rise(std::to_string(what.amount) + (what.critical ? "!" : ""),
                 actor->own ? red
                 : is_mine  ? gold
                            : white,
                 actor->own || is_mine ? 32 : 20);
        } else if (what.kind == event_kind::healed && what.amount > 0) {
            rise("+" + std::to_string(what.amount), IM_COL32(110, 255, 130, 255), 26);
        } else if (what.kind == event_kind::levelled_up) {
            rise(fmt::format("Level {}!", what.amount), gold, 36);
        } else if (what.kind == event_kind::gained_experience) {
            rise(fmt::format("+{} xp", what.amount), IM_COL32(205, 160, 255, 255), 22);
        } else if (actor->own &&
                   (what.kind == event_kind::missed || what.kind == event_kind::refused)) {
            rise(what.kind == event_kind::missed ? "miss" : words_for(what.reason),
                 IM_COL32(225, 225, 225, 255), 19);
        }
    }

    void draw(painter& paint, const camera& looking, const net_client& client, duration step) {
        const content& definitions = client.world().content();
        client.for_each_thing(
            [&](const thing_info& each) { draw_thing(paint, each, definitions); });
        std::vector<seen_actor> shown;
        client.for_each_actor([&](seen_actor each) { shown.push_back(std::move(each)); });
        std::sort(shown.begin(), shown.end(), [&](const seen_actor& a, const seen_actor& b) {
            return paint.seen(to_vec(a.at)).z > paint.seen(to_vec(b.at)).z;
        });
        for (const seen_actor& each : shown) {
            draw_actor(paint, each, definitions, step);
            draw_plate(paint, looking, each, client);
        }
        std::erase_if(puppets_, [&](const auto& each) { return !client.find(each.first); });
        draw_risers(paint, looking, step);
        for (const std::string& name : clips_.take_missing()) {
            fmt::print(stderr, "there is no clip called {}\n", name);
        }
    }

private:
    struct puppet {
        actor_animator animator{};
        float yaw = 0;
    };

    struct riser {
        vec3 at{};
        std::string text{};
        ImU32 shade = 0;
        float size = 0;
        float age = 0;
    };

    /// The newest are placed first, and each older one is lifted clear of those.
    void draw_risers(const painter& paint, const camera& looking, duration step) {
        struct taken {
            ImVec2 centre;
            ImVec2 extent;
        };
        std::vector<taken> placed;
        for (auto each = risers_.rbegin(); each != risers_.rend(); ++each) {
            each->age += static_cast<float>(step.seconds());
            const vec3 spot =
                looking.on_screen(paint.seen(each->at + vec3{0, std::sqrt(each->age) * 1.3F, 0}));
            if (spot.z <= 1) {
                continue;
            }
            taken box{{spot.x, spot.y}, extent_of(each->text, each->size)};
            // `placed` runs up the screen, so one pass clears them all.
            for (const taken& other : placed) {
                const float apart = (box.extent.y + other.extent.y) / 2;
                if (std::abs(box.centre.x - other.centre.x) <
                        (box.extent.x + other.extent.x) / 2 + 4 &&
                    std::abs(box.centre.y - other.centre.y) < apart) {
                    box.centre.y = other.centre.y - apart;
                }
            }
            placed.insert(
                std::find_if(placed.begin(), placed.end(),
                             [&](const taken& other) { return other.centre.y < box.centre.y; }),
                box);
            const auto alpha =
                static_cast<ImU32>(255 * std::clamp((1.3F - each->age) * 3, 0.0F, 1.0F));
            draw_text(*ImGui::GetBackgroundDrawList(), box.centre, each->size,
                      (each->shade & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT, each->text);
        }
        std::erase_if(risers_, [](const riser& each) { return each.age > 1.3F; });
    }

    static char figure_in(const seen_actor& actor) {
        return actor.label.empty() ? '0' : actor.label.front();
    }

    static void draw_thing(painter& paint, const thing_info& thing, const content& definitions) {
        const skill* used = definitions.find(thing.skill);
        colour shade = used == nullptr || used->def->look.glow.alpha == 0 ? rgb(0xffffff)
                                                                          : used->def->look.glow;
        shade.alpha = 255;
        if (thing.zone != nullptr) {
            draw_outline(paint, outline_of(thing), shade);
            return;
        }
        const vec3 way{static_cast<float>(thing.heading.x().to_double()), 0,
                       static_cast<float>(thing.heading.z().to_double())};
        for (const float behind : {0.0F, 0.35F, 0.65F, 0.9F}) {
            paint.glow(to_vec(thing.at) + vec3{0, 1.25F, 0} - way * behind, 0.5F - behind * 0.35F,
                       faded(shade, 1 - behind * 0.7F));
        }
        paint.disc(to_vec(thing.at), 0.5F, faded(shade, 0.25F));
    }

    void draw_actor(painter& paint, const seen_actor& actor, const content& definitions,
                    duration step) {
        puppet& own = puppets_[actor.id];
        const pose& now = own.animator.update(actor, definitions, clips_, step);
        const auto wanted = static_cast<float>(
            std::atan2(actor.facing.x().to_double(), actor.facing.z().to_double()));
        own.yaw += std::remainder(wanted - own.yaw, 2 * pi) *
                   std::min(static_cast<float>(step.seconds()) * 14, 1.0F);
        const vec3 at = to_vec(actor.at);
        if (!paint.may_show(at, 4)) {
            return;
        }
        const auto scale = static_cast<float>(actor.scale.to_double());
        paint.disc(at, 0.5F * scale, rgb(0x102010, 70));
        if (actor.cast && actor.cast->next_hit) {
            draw_outline(paint, outline_of(*actor.cast->next_hit), rgb(0xffe9a0, 190));
        }
        const vec3 hand = figure_painter{paint, costume_for(figure_in(actor)), sampled(now)}.draw(
            frame{at}.turned(own.yaw).scaled(scale), definitions.find(actor.weapon));
        if (const colour glow = glow_of(actor, definitions); glow.alpha != 0) {
            const float grown =
                static_cast<float>(glow.alpha) /
                static_cast<float>(definitions.find(actor.cast->skill)->def->look.glow.alpha);
            paint.disc(at, 1.1F * grown, faded(glow, 0.5F), 20);
            paint.glow(hand, 0.6F * grown, glow);
        }
    }

    static void draw_plate(const painter& paint, const camera& looking, const seen_actor& actor,
                           const net_client& client) {
        const vec3 spot = looking.on_screen(paint.seen(
            to_vec(actor.at) + vec3{0, 2.15F * static_cast<float>(actor.scale.to_double()), 0}));
        if (spot.z < 1 || spot.z > looking.distance + 22 || actor.health == 0) {
            return;
        }
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        const char figure = figure_in(actor);
        const bool is_monster = figure > '9' && figure != guard_figure &&
                                !(actor.owner && actor.team == actor_def{}.team);
        const float size = std::clamp(190 / spot.z, 12.0F, 17.0F);
        draw_text(list, {spot.x, spot.y - 4 - size / 2}, size,
                  actor.own    ? gold
                  : is_monster ? red
                               : white,
                  name_in(actor));
        draw_bar(list, {spot.x, spot.y}, {size * 4, 5},
                 static_cast<float>(actor.health) / static_cast<float>(actor.max_health),
                 is_monster ? IM_COL32(215, 60, 50, 255) : IM_COL32(70, 190, 80, 255));
        if (const std::optional<cast_bar> cast = cast_bar_of(actor, client.world().content());
            cast && !actor.own) {
            draw_bar(list, {spot.x, spot.y + 7}, {size * 4, 3}, cast->progress, gold);
        }
        float x = spot.x - size * 2 + 8;
        for (const status_icon& each : actor.own
                                           ? std::vector<status_icon>{}
                                           : status_icons_of(actor, client.world().content())) {
            draw_icon(list, {std::exchange(x, x + 18), spot.y - size - 14}, 16, each.icon,
                      each.name);
        }
    }

    clip_set clips_ = make_clip_set();
    std::map<actor_id, puppet> puppets_;
    std::vector<riser> risers_;
};

} // namespace demo
