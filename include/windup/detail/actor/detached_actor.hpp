#pragma once

#include <windup/detail/actor/actor_record.hpp>
#include <windup/detail/actor/components.hpp>
#include <windup/detail/actor/resource_pool.hpp>
#include <windup/detail/actor/set_aside.hpp>

#include <vector>

namespace windup::detail {

template <class Component>
struct detached {
    Component value{};
};

template <class Entry>
struct detached<list_of<Entry>> {
    std::vector<Entry> value{};
};

template <class List>
struct detached_components;

template <class... Components>
struct detached_components<component_list<Components...>> : detached<Components>... {};

/// One actor's stored state, outside any table: for a save, a datagram, a transfer or a reload.
struct detached_actor : detached_components<stored_components> {
    actor_record record{};
    std::vector<cooldown_entry> cooldowns{};
    std::vector<resource_pool> resources{};
    set_aside idle{};

    template <class Component>
    auto& get() {
        return detached<Component>::value;
    }
    template <class Component>
    [[nodiscard]] const auto& get() const {
        return detached<Component>::value;
    }
    template <class Entry>
    std::vector<Entry>& list() {
        return get<list_of<Entry>>();
    }

    [[nodiscard]] bool is_sound(instant /*now*/) const {
        const std::vector<status_instance>& statuses = get<list_of<status_instance>>();
        return statuses.size() <= limits::statuses_per_actor + 1 &&
               get<list_of<label_byte>>().size() <= limits::label_bytes &&
               (statuses.empty() || statuses.back().serial <= get<status_counter>().last_serial);
    }
};

constexpr void stored_fields(type_tag<detached_actor> /*type*/, auto visit) {
    visit(stored{32}, &detached_actor::record);
    visit(stored{33}, &detached_actor::resources);
    visit(stored{34}, &detached_actor::cooldowns);
    visit(stored{35}, &detached_actor::idle);
    stored_components::for_each([&]<class Component>(type_tag<Component> /*type*/) {
        visit(stored{Component::tag}, &detached<Component>::value);
    });
}

} // namespace windup::detail
