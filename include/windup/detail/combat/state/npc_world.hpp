#pragma once

#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/combat/state/watch_list.hpp>
#include <windup/detail/space/lookouts.hpp>

#include <functional>
#include <memory>

namespace windup::detail {

/// What an NPC has to do with its behaviour.
enum class reporting : std::uint8_t {
    none,
    tells,
    /// It also asks before it attacks on sight.
    asks,
};

constexpr auto keywords(type_tag<reporting> /*type*/) {
    return word_list("none", "tells", "asks");
}

struct kind_reporting {
    npc_id kind{};
    reporting how = reporting::none;
};

constexpr void stored_fields(type_tag<kind_reporting> /*type*/, auto visit) {
    visit(stored{1}, &kind_reporting::kind);
    visit(stored{2}, &kind_reporting::how);
}

/// What a director has told the world of its settings.
struct npc_rules {
    /// Until it has, summons do not think.
    bool is_directed = false;
    duration thought = duration::from_us(100'000);
    distance melee_range = distance::from_mm(3'000);
    /// For the kinds that are not listed.
    reporting usual = reporting::none;
    game_vector<kind_reporting> kinds{};

    [[nodiscard]] reporting reporting_of(npc_id kind) const {
        const kind_reporting* own =
            first_where(kinds, [kind](const kind_reporting& each) { return each.kind == kind; });
        return own == nullptr ? usual : own->how;
    }
};

inline constexpr duration shortest_thought = duration::from_us(1'000);

constexpr void stored_fields(type_tag<npc_rules> /*type*/, auto visit) {
    visit(stored{1}, &npc_rules::is_directed);
    visit(stored{2, shortest_thought.us(), limits::longest_time.us()}, &npc_rules::thought);
    visit(stored{3}, &npc_rules::melee_range);
    visit(stored{4}, &npc_rules::usual);
    visit(stored{5}, &npc_rules::kinds);
}

using path_finder = std::function<std::vector<position>(position from, position to)>;

/// What a world keeps for its NPCs, beside their components. Only the rules are state.
struct npc_world {
    npc_rules rules;
    /// The game's. It may be null.
    std::shared_ptr<const path_finder> find_path;
    /// The director's settings that the rules came from, and the hash of the content then.
    std::shared_ptr<const void> settings;
    std::uint64_t content_hash = 0;
    /// NPCs, filed by their enemy.
    watch_list hunters;
    /// The sight of each NPC that sleeps.
    lookouts sleepers{distance::from_mm(40'000)};
    /// Those with news for their behaviour.
    buffer<actor_id> with_news;
    /// The latest thought. Every thought of that instant has been had if the id is the highest.
    instant thought_at = long_ago;
    actor_id thinker;
};

} // namespace windup::detail
