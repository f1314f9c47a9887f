// Plays ten minutes of the golden fight, and prints what must be the same on every platform.

#include "support/golden_fight.hpp"

#include <windup/io/json.hpp>
#include <windup/save/world_save.hpp>

#include <iostream>
#include <set>

int main(int argc, char** argv) {
    using namespace windup;
    const result<content> definitions = load_content(argc == 2 ? argv[1] : "");
    if (!definitions) {
        std::cerr << "usage: golden_fight CONTENT\n" << definitions.error();
        return 2;
    }
    const auto kinds = keywords(detail::type_tag<event_kind>{});
    std::set<std::string_view> unseen{kinds.begin(), kinds.end()};
    test::golden_fight fight{*definitions};
    hasher sum;
    std::uint64_t events = 0;
    for (std::uint64_t number = 1; number <= 12'000; ++number) {
        for (const event& each : fight.advance(number)) {
            sum.add(each.at, each.kind, each.actor, each.other, each.skill, each.status,
                    each.amount, each.cast, each.ordinal, each.reason, each.critical);
            unseen.erase(to_string(each.kind));
            ++events;
        }
        if (number % 1'000 == 0) {
            const bytes saved = *save_world(fight, &fight.npcs);
            sum.add(fight.checksum(), load_world(saved, fight, &fight.npcs)->dropped.empty())
                .add_each(saved);
        }
    }
    for (const std::string_view kind : unseen) {
        std::cerr << "no event was " << kind << '\n';
    }
    std::cout << events << " events, checksum " << std::hex << sum.value() << '\n';
    return unseen.empty() ? 0 : 1;
}
