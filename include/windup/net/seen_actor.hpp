#pragma once

#include <windup/actor/aim.hpp>
#include <windup/combat/coming_hit.hpp>

#include <optional>
#include <string>
#include <vector>

namespace windup {

/// Someone's cast, with enough to play its clip from the right frame.
struct seen_cast {
    skill_id skill{};
    /// Nothing if it would give away someone unseen.
    aim target{};
    instant started{};
    instant ends{};
    /// As in its events.
    std::uint32_t number = 0;
    bool charging = false;
    /// Whether a hit waits for `proceed`.
    bool awaits_proceed = false;
    /// Nothing if no hit is to come, or if it would give away someone unseen.
    std::optional<coming_hit> next_hit{};

    friend bool operator==(const seen_cast&, const seen_cast&) = default;
};

/// A status as a client sees it.
struct seen_status {
    status_id id{};
    std::int32_t stacks = 1;
    /// Nothing if it lasts until removed.
    std::optional<instant> ends{};

    friend bool operator==(const seen_status&, const seen_status&) = default;
};

/// An actor as a client should draw it.
struct seen_actor {
    actor_id id{};
    /// Whether the client controls it, and so predicts it.
    bool own = false;
    /// The server's time at which it is shown. Its cast and statuses run on this clock.
    instant now{};

    position at{};
    velocity moving{};
    /// Whether it moves because of a push, a pull or a dash.
    bool shoved = false;
    direction facing{};

    team_id team{};
    std::int32_t level = 1;
    std::int32_t health = 0;
    std::int32_t max_health = 0;
    distance radius{};
    fixed scale = 1;
    item_id weapon{};
    /// What the server gave to `set_label`.
    std::string label{};

    std::optional<seen_cast> cast{};
    /// The oldest, up to `limits::shown_statuses`, and then one of each other kind.
    std::vector<seen_status> statuses{};
    /// For a summon: which of the content's NPCs it is, and whose.
    npc_id summoned_as{};
    actor_id owner{};
    /// The game's own number for it, or 0.
    std::uint64_t entity = 0;
};

} // namespace windup
