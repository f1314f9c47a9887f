#pragma once

// What ties one actor to others: auras, summons, and the timers that keep them up.

#include <windup/content/content_def.hpp>
#include <windup/detail/actor/stored_fields.hpp>

namespace windup::detail {

/// One end of the tie between the holder of an aura and someone who is in it.
struct aura_tie {
    /// The status that has the aura, and the one that it gives. For a zone, the first is null, and
    /// `other` is what its timer has in place of an id.
    status_id aura{};
    status_id given{};
    actor_id other{};

    [[nodiscard]] bool is_same(const aura_tie& next) const {
        return aura == next.aura && given == next.given && other == next.other;
    }
    static bool is_used_by(const auto& tables) {
        return any_is(tables.def.statuses,
                      [](const status_def& each) { return each.aura.has_value(); });
    }
};

constexpr void stored_fields(type_tag<aura_tie> /*type*/, auto visit) {
    visit(stored{1}, &aura_tie::aura);
    visit(stored{2}, &aura_tie::given);
    visit(stored{3}, &aura_tie::other);
}

/// Someone who is in one of the actor's auras.
struct aura_member : aura_tie {
    static constexpr std::uint32_t tag = 24;
};

/// Someone in whose aura the actor is.
struct aura_giver : aura_tie {
    static constexpr std::uint32_t tag = 25;

    /// Whether the actor's instance has its source, level and rank from this one.
    bool is_source = false;
};

constexpr void stored_fields(type_tag<aura_member> /*type*/, auto visit) {
    visit(always_written({1}), as_base<aura_tie>{});
}

constexpr void stored_fields(type_tag<aura_giver> /*type*/, auto visit) {
    visit(always_written({1}), as_base<aura_tie>{});
    visit(stored{2}, &aura_giver::is_source);
}

/// An actor that a `summon` has made.
struct summon_state {
    static constexpr std::uint32_t tag = 26;

    /// Null if its summoner was dead or gone.
    actor_id owner{};
    npc_id kind{};
    /// Stands for its id in its rolls, since that depends on who else has spawned.
    actor_id roll_id{};
    /// Whom it was last told that its owner fights, and when.
    actor_id foe{};
    instant told{};
    bool outlives_owner = false;
    /// Shared by all that one summoner has made, and that those have made. It is their root cause.
    std::uint64_t family = 0;
    /// The rank of the skill that summoned it.
    std::int32_t rank = 1;

    static bool is_used_by(const auto& tables) { return tables.has_summons; }
};

constexpr void stored_fields(type_tag<summon_state> /*type*/, auto visit) {
    visit(stored{1}, &summon_state::owner);
    visit(stored{2}, &summon_state::kind);
    visit(stored{3}, &summon_state::roll_id);
    visit(stored{4}, &summon_state::foe);
    visit(stored{5}, &summon_state::told);
    visit(stored{6}, &summon_state::outlives_owner);
    visit(stored{7}, &summon_state::family);
    visit(stored{8, 1, limits::rank}, &summon_state::rank);
}

/// One of an actor's summons. They are in order of age.
struct owned_summon {
    static constexpr std::uint32_t tag = 27;

    actor_id id{};
    /// For a client that does not have it in view.
    npc_id kind{};

    [[nodiscard]] std::uint64_t key() const { return id.value; }
    static bool is_used_by(const auto& tables) { return tables.has_summons; }
};

constexpr void stored_fields(type_tag<owned_summon> /*type*/, auto visit) {
    visit(stored{1}, &owned_summon::id);
    visit(stored{2}, &owned_summon::kind);
}

/// When the rules next look at what changes around an actor with no event of its own.
struct check_timers {
    static constexpr std::uint32_t tag = 28;
    /// How often they look.
    static constexpr duration every = duration::from_us(250'000);

    /// Who is in its auras.
    instant auras = never;
    /// Which way a fear or a charm takes it.
    instant steering = never;
    /// The numbers that live modifiers change.
    instant numbers = never;
    /// When a summon leaves.
    instant leaves = never;
    /// Which team it is on.
    instant team = never;
    /// Whether it has walked into reach.
    instant approach = never;
    /// A hash of the auras that it has, to tell when those change.
    std::uint64_t which_auras = 0;
    direction steered{};
    /// When it last stopped moving and last lost health, if the content reads those.
    instant stopped = long_ago;
    instant hurt = long_ago;
    /// Whom it last cast at, besides itself, and whether the one before was someone else.
    actor_id last_target{};
    bool has_new_target = false;

    [[nodiscard]] instant due() const {
        return least(least(least(auras, steering), least(numbers, leaves)), least(team, approach));
    }
    static bool is_used_by(const auto& tables) {
        return tables.has_checks || tables.reads_history || tables.has_summons;
    }
};

constexpr void stored_fields(type_tag<check_timers> /*type*/, auto visit) {
    visit(stored{1}, &check_timers::auras);
    visit(stored{2}, &check_timers::steering);
    visit(stored{3}, &check_timers::numbers);
    visit(stored{4}, &check_timers::leaves);
    visit(stored{5}, &check_timers::which_auras);
    visit(stored{6}, &check_timers::steered);
    visit(stored{.tag = 7, .is_past = true}, &check_timers::stopped);
    visit(stored{.tag = 8, .is_past = true}, &check_timers::hurt);
    visit(stored{9}, &check_timers::last_target);
    visit(stored{10}, &check_timers::has_new_target);
    visit(stored{11}, &check_timers::team);
    visit(stored{12}, &check_timers::approach);
}

} // namespace windup::detail
