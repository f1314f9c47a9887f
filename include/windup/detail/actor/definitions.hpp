#pragma once

// The parts of `actor_table` that are behind the compile boundary.

#include <windup/detail/actor/actor_table.hpp>
#include <windup/detail/actor/detached_actor.hpp>
#include <windup/detail/content/tables.hpp>

#include <algorithm>

namespace windup::detail {

template <class Component>
inline constexpr bool is_list_component = false;
template <class Entry>
inline constexpr bool is_list_component<list_of<Entry>> = true;

template <class Component>
struct item_of : std::type_identity<Component> {};
template <class Entry>
struct item_of<list_of<Entry>> : std::type_identity<Entry> {};

inline bool is_higher_slot(std::uint32_t a, std::uint32_t b) {
    return a > b;
}

WINDUP_API void actor_table::list_as_free(std::uint32_t slot) {
    if (std::exchange(listed_free_[slot], 1) == 0) {
        free_.add(slot);
        std::push_heap(free_.begin(), free_.end(), is_higher_slot);
    }
}

WINDUP_API actor_id actor_table::next_id() {
    while (!free_.empty() && records_[free_[0]].id) {
        listed_free_[free_[0]] = 0;
        std::pop_heap(free_.begin(), free_.end(), is_higher_slot);
        free_.pop_back();
    }
    const std::uint64_t slot = free_.empty() ? records_.size() : free_[0];
    const bool full = slot >= limits::actors || spawned_ >= UINT64_MAX >> actor_id::slot_bits;
    return actor_id{full ? 0 : (spawned_ + 1) << actor_id::slot_bits | slot};
}

WINDUP_API actor_record& actor_table::add(actor_id id) {
    views.advance();
    while (records_.size() <= id.slot()) {
        records_.add();
        listed_free_.add();
        if (records_.size() <= id.slot()) {
            list_as_free(static_cast<std::uint32_t>(records_.size() - 1));
        }
    }
    resources_.resize(records_.size() * resources_each_);
    spawned_ = most(spawned_, id.value >> actor_id::slot_bits);
    ++count_;
    records_[id.slot()].id = id;
    return records_[id.slot()];
}

WINDUP_API actor_record& actor_table::add(const detached_actor& actor) {
    actor_record& added = add(actor.record.id);
    added = actor.record;
    added.cooldowns = {};
    added.components = 0;
    cooldowns_.assign(added.cooldowns, actor.cooldowns);
    std::copy(actor.resources.begin(), actor.resources.end(), resources(added).begin());
    if (!is_default(actor.idle, nothing_aside_)) {
        edit_set_aside(added) = actor.idle;
    }
    stored_components::for_each([&]<class Component>(type_tag<Component> /*type*/) {
        if (const auto& value = actor.get<Component>(); !is_default(value, {})) {
            if constexpr (is_list_component<Component>) {
                assign(added, std::span{value});
            } else {
                edit<Component>(added) = value;
            }
        }
    });
    return added;
}

WINDUP_API detached_actor actor_table::copy_of(const actor_record& actor) const {
    detached_actor copy;
    copy_into(copy, actor);
    return copy;
}

WINDUP_API void actor_table::copy_into(detached_actor& copy, const actor_record& actor) const {
    copy.record = actor;
    copy.idle = set_aside_of(actor);
    copy.cooldowns.assign(cooldowns(actor).begin(), cooldowns(actor).end());
    copy.resources.assign(resources(actor).begin(), resources(actor).end());
    stored_components::for_each([&]<class Component>(type_tag<Component> /*type*/) {
        if constexpr (is_list_component<Component>) {
            const auto entries = list<typename Component::entry>(actor);
            copy.get<Component>().assign(entries.begin(), entries.end());
        } else {
            copy.get<Component>() = get<Component>(actor);
        }
    });
}

WINDUP_API void actor_table::remove(actor_record& actor) {
    views.advance();
    cooldowns_.resize(actor.cooldowns, 0);
    optional_components::for_each([&]<class Component>(type_tag<Component> /*type*/) {
        if constexpr (is_list_component<Component>) {
            clear<typename Component::entry>(actor);
        }
    });
    if (actor.id.slot() < set_aside_.size()) {
        set_aside_[actor.id.slot()] = {};
    }
    list_as_free(actor.id.slot());
    actor = {};
    --count_;
}

WINDUP_API void actor_table::resume(std::size_t slot_count, std::uint64_t spawned) {
    records_.resize(slot_count);
    listed_free_.resize(slot_count);
    for (std::uint32_t slot = 0; slot < slot_count; ++slot) {
        list_as_free(slot);
    }
    spawned_ = spawned;
}

WINDUP_API void actor_table::reserve(std::size_t actors, std::size_t cooldown_entries) {
    views.advance();
    records_.reserve(actors);
    resources_.reserve(actors * resources_each_);
    free_.reserve(actors / 4 + 64); // No step adds to it.
    listed_free_.reserve(actors);
    cooldowns_.reserve(cooldown_entries);
}

WINDUP_API void actor_table::reserve_components(const component_room& room, const tables& content) {
    const auto each = clamped<std::size_t>(room.statuses_each, 1, limits::statuses_per_actor);
    pool_of<status_instance>().set_smallest(static_cast<std::uint32_t>(each));
    optional_components::for_each([&]<class Component>(type_tag<Component> /*type*/) {
        using item = typename item_of<Component>::type;
        if constexpr (requires { item::is_used_by(content); }) {
            if (!item::is_used_by(content)) {
                return;
            }
        }
        if constexpr (is_list_component<Component>) {
            pool_of<item>().reserve(std::is_same_v<item, waypoint> ? room.waypoints
                                    : std::is_same_v<item, status_instance>
                                        ? room.entries
                                        : most(room.entries, room.entries / each * 4));
        }
        column_of<Component>().values.reserve(room.actors);
    });
}

WINDUP_API void actor_table::reserve_npcs(std::size_t count) {
    const std::size_t room = most(records_.capacity(), count);
    column_of<npc_state>().values.reserve(room);
    column_of<list_of<hated_actor>>().values.reserve(room);
    pool_of<hated_actor>().set_smallest(2);
    pool_of<hated_actor>().reserve(count * 3 + 64);
}

WINDUP_API void actor_table::hash_into(hasher& sum) const {
    sum.add(spawned_);
    for (const actor_record& actor : records_) {
        if (!actor.id) {
            continue;
        }
        hash_stored(sum, actor);
        hash_stored(sum, cooldowns(actor));
        hash_stored(sum, resources(actor));
        if (!is_default(set_aside_of(actor), nothing_aside_)) {
            hash_stored(sum, set_aside_of(actor));
        }
        stored_components::for_each([&]<class Component>(type_tag<Component> /*type*/) {
            const auto add_unless_default = [&](const auto& value) {
                if (!is_default(value, {})) {
                    hash_stored(sum.add(Component::tag), value);
                }
            };
            if constexpr (is_list_component<Component>) {
                add_unless_default(list<typename Component::entry>(actor));
            } else {
                add_unless_default(get<Component>(actor));
            }
        });
    }
}

} // namespace windup::detail
