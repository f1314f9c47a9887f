#pragma once

#include "golden_fight.hpp"

#include <windup/save/world_save.hpp>

#include <filesystem>
#include <set>
#include <sstream>

namespace test {

/// The files, in tests/golden, that between them use every key of the content format.
inline std::vector<std::filesystem::path> golden_files(const std::filesystem::path& folder) {
    return {folder / "format-2/abilities.json", folder / "since-0.2.json"};
}

/// Plays ten minutes of the golden fight. The text must be the same on every platform.
inline std::string golden_result(const content& definitions) {
    const auto kinds = keywords(detail::type_tag<event_kind>{});
    std::set<std::string_view> unseen{kinds.begin(), kinds.end()};
    golden_fight fight{definitions};
    hasher sum;
    std::uint64_t count = 0;
    for (std::uint64_t number = 1; number <= 12'000; ++number) {
        for (const event& each : fight.advance(number)) {
            sum.add(each.at, each.kind, each.actor, each.other, each.skill, each.status,
                    each.amount, each.cast, static_cast<std::uint32_t>(each.ordinal >> 32U),
                    each.reason, each.critical);
            unseen.erase(to_string(each.kind));
            ++count;
        }
        if (number % 1'000 == 0) {
            const bytes saved = *save_world(fight, &fight.npcs);
            sum.add(fight.checksum(), load_world(saved, fight, &fight.npcs)->dropped.empty())
                .add_each(saved);
        }
    }
    std::ostringstream text;
    text << count << " events, checksum " << std::hex << sum.value() << '\n';
    for (const std::string_view kind : unseen) {
        text << "no event was " << kind << '\n';
    }
    return text.str();
}

} // namespace test
