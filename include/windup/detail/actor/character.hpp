#pragma once

#include <windup/content/content_def.hpp>
#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/content/queries.hpp>

namespace windup::detail {

/// An actor's class, race, faction and experience. Indices are into the content.
struct character {
    static constexpr std::uint32_t tag = 8;

    std::uint32_t character_class = no_index;
    std::uint32_t race = no_index;
    std::uint32_t faction = no_index;
    /// The experience that its killer gets.
    std::int32_t worth = 0;
    /// Towards the next level.
    std::int64_t experience = 0;
    fixed scale = 1;
    /// Whether it knows only the skills that it has been given.
    bool has_book = false;
    /// Whether it needs no trainer and no practice.
    bool fully_trained = false;
    /// The game's own number for it.
    std::uint64_t entity = 0;
    /// For an NPC that has changed team, the one that it respawns on.
    std::optional<team_id> first_team{};
    /// Which of the content's NPCs it is, unless it is a summon.
    npc_id npc{};
    /// Whether the game made it, so that only its skills are that NPC's.
    bool is_adopted = false;
    /// Whether its maximum health is the progression's for its level.
    bool health_follows_level = false;
    /// Derived: a hash of its tags and its NPC, or 0 where the content has no use for those. It is
    /// even.
    std::uint32_t kind_stamp = 0;
};

constexpr void stored_fields(type_tag<character> /*type*/, auto visit) {
    visit(stored_index<class_def>{{1}}, &character::character_class);
    visit(stored_index<race_def>{{2}}, &character::race);
    visit(stored_index<faction_def>{{3}}, &character::faction);
    visit(stored{4, 0}, &character::worth);
    visit(stored{5, 0}, &character::experience);
    visit(stored{6, 1, limits::scale * fixed::scale}, &character::scale);
    visit(stored{7}, &character::has_book);
    visit(stored{8}, &character::fully_trained);
    visit(stored{9}, &character::entity);
    visit(stored{10}, &character::first_team);
    visit(stored{11}, &character::npc);
    visit(stored{12}, &character::is_adopted);
    visit(stored{13}, &character::health_follows_level);
}

/// An actor's own base for an attribute, in place of the content's.
struct base_attribute {
    static constexpr std::uint32_t tag = 9;

    std::uint32_t attribute = no_index;
    fixed value{};

    [[nodiscard]] std::uint64_t key() const { return attribute; }
    static bool is_used_by(const auto& tables) { return tables.sets_attributes; }
};

constexpr void stored_fields(type_tag<base_attribute> /*type*/, auto visit) {
    visit(required_index<attribute_name>(1), &base_attribute::attribute);
    visit(stored{2}, &base_attribute::value);
}

/// What an NPC's base was before an effect set it, for an evade or a respawn to put back.
struct changed_base {
    static constexpr std::uint32_t tag = 47;

    std::uint32_t attribute = no_index;
    /// Nothing if it had the content's.
    std::optional<fixed> was{};

    [[nodiscard]] std::uint64_t key() const { return attribute; }
    static bool is_used_by(const auto& tables) { return tables.sets_attributes; }
};

constexpr void stored_fields(type_tag<changed_base> /*type*/, auto visit) {
    visit(required_index<attribute_name>(1), &changed_base::attribute);
    visit(stored{2}, &changed_base::was);
}

/// A tag that the game has given an actor.
struct given_tag {
    static constexpr std::uint32_t tag = 41;

    std::uint32_t index = no_index;

    [[nodiscard]] std::uint64_t key() const { return index; }
    /// Only the game gives one, between steps.
    static bool is_used_by(const auto& /*tables*/) { return false; }
};

constexpr void stored_fields(type_tag<given_tag> /*type*/, auto visit) {
    visit(required_index<actor_tag>(1), &given_tag::index);
}

/// An actor's standing with a faction, in place of the faction's default.
struct faction_standing {
    static constexpr std::uint32_t tag = 10;

    std::uint32_t faction = no_index;
    std::int32_t value = 0;

    [[nodiscard]] std::uint64_t key() const { return faction; }
    static bool is_used_by(const auto& tables) { return !tables.def.factions.empty(); }
};

constexpr void stored_fields(type_tag<faction_standing> /*type*/, auto visit) {
    visit(required_index<faction_def>(1), &faction_standing::faction);
    visit(stored{2, -limits::amount, limits::amount}, &faction_standing::value);
}

/// Someone who has provoked an NPC, and whom it is fighting although they are at peace.
struct grudge {
    static constexpr std::uint32_t tag = 20;

    actor_id against{};

    [[nodiscard]] std::uint64_t key() const { return against.value; }

    static bool is_used_by(const auto& tables) {
        return !tables.def.factions.empty() && !tables.def.npcs.empty();
    }
};

constexpr void stored_fields(type_tag<grudge> /*type*/, auto visit) {
    visit(stored{1}, &grudge::against);
}

struct equipped_item {
    static constexpr std::uint32_t tag = 11;

    item_id id{};

    [[nodiscard]] std::uint64_t key() const { return id.value; }
    static bool is_used_by(const auto& tables) { return !tables.def.items.empty(); }
};

constexpr void stored_fields(type_tag<equipped_item> /*type*/, auto visit) {
    visit(stored{1}, &equipped_item::id);
}

/// What an actor has left of an item, once that is not what it starts with. Taking the item off
/// leaves it be.
struct item_count {
    static constexpr std::uint32_t tag = 42;

    item_id id{};
    std::int32_t left = 0;

    [[nodiscard]] std::uint64_t key() const { return id.value; }
    static bool is_used_by(const auto& tables) { return any_is(tables.def.items, is_counted); }
};

constexpr void stored_fields(type_tag<item_count> /*type*/, auto visit) {
    visit(stored{1}, &item_count::id);
    visit(stored{2, 0, limits::amount}, &item_count::left);
}

} // namespace windup::detail
