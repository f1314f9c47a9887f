// Cooldowns and a cast timer in a game's own struct, with no world.

#include <windup/actor/cast_timer.hpp>
#include <windup/actor/cooldowns.hpp>

#include <iostream>

using namespace windup::literals;

struct player {
    windup::cooldowns cooldowns;
    windup::cast_timer cast;
};

int main() {
    const windup::cooldown_spec bolt{.id = windup::skill_id{1}, .length = 3_s, .charges = 2};
    const windup::cast_spec bolt_cast{.length = 500_ms, .hits = {{.at = 320_ms}}};

    player hero;
    for (windup::instant now; now < windup::instant{4_s}; now += 100_ms) {
        while (const auto beat = hero.cast.poll(bolt_cast, now)) {
            if (beat->is_hit) {
                std::cout << "hit at " << beat->at.seconds() << " s\n";
            }
        }
        if (!hero.cast.active() && hero.cooldowns.try_use(bolt, now)) {
            hero.cast.start(bolt_cast, now);
        }
    }
}
