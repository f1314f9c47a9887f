#include <windup/actor/cooldowns.hpp>

#include <iostream>

using namespace windup::literals;

int main() {
    const windup::cooldown_spec blink{.id = windup::skill_id{1}, .length = 3_s, .charges = 2};
    windup::cooldowns hero; // Keep one in any struct or component. It needs no tick.

    for (windup::instant now; now < windup::instant{4_s}; now += 1_s) {
        if (hero.try_use(blink, now)) {
            std::cout << "blink\n";
        } else if (const auto wait = hero.ready_in(blink, now)) {
            std::cout << "ready in " << wait->seconds() << " s\n";
        }
    }
}
