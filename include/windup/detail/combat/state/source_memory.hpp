#pragma once

#include <windup/detail/actor/character.hpp>
#include <windup/detail/actor/component_store.hpp>
#include <windup/detail/actor/status_instance.hpp>
#include <windup/detail/combat/state/remembered_values.hpp>
#include <windup/detail/core/memory.hpp>
#include <windup/detail/core/tally.hpp>

namespace windup::detail {

/// What decided who was an enemy of a source that is no longer in the world.
struct kept_side {
    actor_id id{};
    std::uint32_t faction = no_index;
    game_vector<faction_standing> standings{};
    game_vector<grudge> grudges{};
    /// If it was a summon.
    actor_id owner{};
    std::uint64_t family = 0;
    actor_id roll_id{};
};

constexpr void stored_fields(type_tag<kept_side> /*type*/, auto visit) {
    visit(stored{1}, &kept_side::id);
    visit(stored_index<faction_def>{{2}}, &kept_side::faction);
    visit(stored{3}, &kept_side::standings);
    visit(stored{4}, &kept_side::grudges);
    visit(stored{5}, &kept_side::owner);
    visit(stored{6}, &kept_side::family);
    visit(stored{7}, &kept_side::roll_id);
}

/// What a source adds to the damage of one skill: its `damage_dealt`, and its modifiers of
/// `skill_damage`, gathered up.
struct damage_bonus {
    /// Null for every skill that has none of its own.
    skill_id skill{};
    fixed dealt = 1;
    fixed added{};
    fixed percent = 100;
    /// Unless it is 0, it is only for effects of the school whose key has this `number_for`, and
    /// has their `healing_dealt` too.
    std::uint32_t school = 0;
    fixed healing = 1;

    friend bool operator==(const damage_bonus&, const damage_bonus&) = default;
};

constexpr void stored_fields(type_tag<damage_bonus> /*type*/, auto visit) {
    visit(stored{1}, &damage_bonus::skill);
    visit(stored{2}, &damage_bonus::dealt);
    visit(stored{3}, &damage_bonus::added);
    visit(stored{4}, &damage_bonus::percent);
    visit(stored{5}, &damage_bonus::school);
    visit(stored{6}, &damage_bonus::healing);
}

/// A source's bonuses at some time, shared by all that took the same ones.
struct kept_bonuses {
    /// A hash of the list.
    std::uint64_t id = 0;
    game_vector<damage_bonus> by_skill{};

    [[nodiscard]] std::uint64_t key() const { return id; }
};

constexpr void stored_fields(type_tag<kept_bonuses> /*type*/, auto visit) {
    visit(stored{1}, &kept_bonuses::id);
    visit(stored{2}, &kept_bonuses::by_skill);
}

/// Someone whom an effect with `once` has reached.
struct reached_once {
    /// A hash of the cast and the actor, and one of the cast alone.
    std::uint64_t id = 0;
    std::uint64_t cast = 0;

    static reached_once of(const effect_origin& from, actor_id who) {
        return {hasher{}.add(from.cast_key(), who).value(), from.cast_key()};
    }

    [[nodiscard]] std::uint64_t key() const { return id; }
};

constexpr void stored_fields(type_tag<reached_once> /*type*/, auto visit) {
    visit(stored{1}, &reached_once::id);
    visit(stored{2}, &reached_once::cast);
}

/// Null if the sorted list has no entry with that key.
template <class Entry>
const Entry* find_kept(const game_vector<Entry>& all, std::uint64_t key) {
    return with_key(std::span{all}, key);
}

/// Does nothing if the sorted list has that key already.
template <class Entry, class Allocator>
void add_kept(std::vector<Entry, Allocator>& all, Entry added) {
    if (with_key(std::span{all}, added.key()) == nullptr) {
        const auto place = static_cast<std::ptrdiff_t>(place_of(std::span{all}, added.key()));
        all.insert(all.begin() + place, std::move(added));
    }
}

/// Replaces the entry with that key, if there is one.
template <class Entry, class Allocator>
void put_kept(std::vector<Entry, Allocator>& all, Entry added) {
    if (Entry* old = with_key(std::span{all}, added.key())) {
        *old = std::move(added);
    } else {
        add_kept(all, std::move(added));
    }
}

/// What statuses, projectiles and zones know of their sources that does not fit in an
/// `effect_origin`.
struct source_memory {
    /// Oldest first. A crowd may leave in any order, so they are found by a hash.
    game_vector<kept_side> sides{};
    game_vector<kept_bonuses> bonuses{};
    /// How many entries were in use when they were last counted.
    std::uint64_t in_use = 0;
    game_vector<reached_once> reached{};
    game_vector<remembered_value> values{};
    /// Derived: by id, each side's place, counted from 1.
    tally side_places{};

    /// Null if there is none.
    [[nodiscard]] const kept_side* find_side(actor_id id) const {
        const std::int64_t place = side_places.count_of(id.value);
        return place == 0 ? nullptr : &sides[as_size(place - 1)];
    }

    /// In place of any with its id, which is not null.
    WINDUP_APART void put_side(kept_side side) {
        if (const std::int64_t place = side_places.count_of(side.id.value); place != 0) {
            sides[as_size(place - 1)] = std::move(side);
        } else {
            side_places.add(side.id.value, std::ssize(sides) + 1);
            sides.push_back(std::move(side));
        }
    }

    /// Does nothing if there is one with its id.
    void add_side(kept_side side) {
        if (side.id && find_side(side.id) == nullptr) {
            put_side(std::move(side));
        }
    }

    /// Follows a change to `sides` by any other means.
    WINDUP_RARE void index_sides() {
        side_places.clear();
        for (std::int64_t place = 1; const kept_side& each : sides) {
            if (each.id && find_side(each.id) == nullptr) {
                side_places.add(each.id.value, place);
            }
            ++place;
        }
    }

    [[nodiscard]] std::size_t size() const {
        return sides.size() + bonuses.size() + reached.size() + values.size();
    }
};

constexpr void stored_fields(type_tag<source_memory> /*type*/, auto visit) {
    visit(stored{1}, &source_memory::sides);
    visit(stored{2}, &source_memory::bonuses);
    visit(stored{3}, &source_memory::in_use);
    visit(stored{4}, &source_memory::reached);
    visit(stored{5}, &source_memory::values);
}

} // namespace windup::detail
