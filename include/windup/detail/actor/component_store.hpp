#pragma once

#include <windup/detail/actor/actor_record.hpp>
#include <windup/detail/actor/components.hpp>
#include <windup/detail/core/buffer.hpp>
#include <windup/detail/core/list_pool.hpp>

#include <span>

namespace windup::detail {

/// One component of every actor, by slot. It stays empty until someone has that component.
template <class Component>
struct column {
    buffer<Component> values;
};

template <class Entry>
struct column<list_of<Entry>> {
    buffer<list_handle> values;
    list_pool<Entry> entries;
};

template <class List>
struct columns;

template <class... Components>
struct columns<component_list<Components...>> : column<Components>... {};

/// The place of the first entry whose key is this or more.
template <class Entry>
WINDUP_INLINE std::size_t place_of(std::span<Entry> sorted, std::uint64_t key) {
    std::size_t first = 0;
    for (std::size_t end = sorted.size(); first != end;) {
        const std::size_t middle = (first + end) / 2;
        if (sorted[middle].key() < key) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

/// Null if no entry has that key.
template <class Entry>
WINDUP_INLINE Entry* with_key(std::span<Entry> sorted, std::uint64_t key) {
    const std::size_t place = place_of(sorted, key);
    return place < sorted.size() && sorted[place].key() == key ? &sorted[place] : nullptr;
}

/// Actors' records and their optional components. A reference to a component lasts until an actor
/// is added. Changing the size of a list moves every actor's entries of that type.
class component_store {
public:
    template <class Component>
    [[nodiscard]] WINDUP_INLINE const Component& get(const actor_record& actor) const {
        static constexpr Component absent{};
        return actor.has<Component>() ? column_of<Component>().values[actor.id.slot()] : absent;
    }

    /// Gives the actor that component, if it lacks it.
    template <class Component>
    WINDUP_INLINE auto& edit(const actor_record& actor) {
        if (!actor.has<Component>()) {
            attach<Component>(actor.id.slot());
        }
        return column_of<Component>().values[actor.id.slot()];
    }

    template <class Entry>
    [[nodiscard]] WINDUP_INLINE std::span<const Entry> list(const actor_record& actor) const {
        const auto& lists = column_of<list_of<Entry>>();
        return actor.has<Entry>() ? lists.entries[lists.values[actor.id.slot()]]
                                  : std::span<const Entry>{};
    }
    template <class Entry>
    [[nodiscard]] WINDUP_INLINE std::span<Entry> list(const actor_record& actor) {
        auto& lists = column_of<list_of<Entry>>();
        return actor.has<Entry>() ? lists.entries[lists.values[actor.id.slot()]]
                                  : std::span<Entry>{};
    }

    /// Null if there is none with that key.
    template <keyed_entry Entry>
    [[nodiscard]] WINDUP_INLINE const Entry* entry(const actor_record& actor,
                                                   std::uint64_t key) const {
        return actor.has<Entry>() ? with_key(list<Entry>(actor), key) : nullptr;
    }
    template <keyed_entry Entry>
    [[nodiscard]] WINDUP_INLINE Entry* entry(const actor_record& actor, std::uint64_t key) {
        return actor.has<Entry>() ? with_key(list<Entry>(actor), key) : nullptr;
    }

    /// Replaces the entry with the same key, or else adds it in order. With no key, it goes last.
    template <class Entry>
    WINDUP_APART Entry& put(const actor_record& actor, Entry written) {
        const std::span<Entry> all = list<Entry>(actor);
        std::size_t place = all.size();
        if constexpr (keyed_entry<Entry>) {
            place = place_of(all, written.key());
            if (place < all.size() && all[place].key() == written.key()) {
                return all[place] = written;
            }
        }
        return pool_of<Entry>().insert(edit<list_of<Entry>>(actor), place, written);
    }

    /// The entry is in that actor's list.
    template <class Entry>
    void erase(const actor_record& actor, const Entry& gone) {
        pool_of<Entry>().erase(edit<list_of<Entry>>(actor),
                               as_size(&gone - list<Entry>(actor).data()));
    }

    /// Drops the entries that pass `test(entry)`, which changes no list.
    template <class Entry, class Test>
    WINDUP_INLINE void erase_if(const actor_record& actor, Test test) {
        const std::span<Entry> all = list<Entry>(actor);
        std::uint32_t kept = 0;
        for (const Entry& each : all) {
            if (!test(each)) {
                all[kept++] = each;
            }
        }
        if (kept != all.size()) {
            pool_of<Entry>().resize(edit<list_of<Entry>>(actor), kept);
        }
    }

    /// The entries come from outside the store.
    template <class Entry>
    void assign(const actor_record& actor, std::span<const Entry> entries) {
        pool_of<Entry>().assign(edit<list_of<Entry>>(actor), entries);
    }

    template <class Entry>
    WINDUP_INLINE void clear(const actor_record& actor) {
        if (actor.has<Entry>()) {
            pool_of<Entry>().resize(edit<list_of<Entry>>(actor), 0);
            records_[actor.id.slot()].components &= ~bit_of<Entry>;
        }
    }

    /// A hint that that actor's component, if it has one, is about to be read.
    template <class Component>
    WINDUP_INLINE void prefetch_component(actor_id id) const {
        prefetch_whole(column_of<Component>().values.data(), id.slot());
    }

    /// How many slots that component has room for, which is 0 until someone has it.
    template <class Component>
    [[nodiscard]] std::size_t slots_with() const {
        return column_of<Component>().values.size();
    }

protected:
    template <class Component>
    column<Component>& column_of() {
        return columns_;
    }
    template <class Component>
    [[nodiscard]] const column<Component>& column_of() const {
        return columns_;
    }
    template <class Entry>
    list_pool<Entry>& pool_of() {
        return column_of<list_of<Entry>>().entries;
    }

    buffer<actor_record> records_;

private:
    template <class Component>
    WINDUP_APART void attach(std::uint32_t slot) {
        auto& values = column_of<Component>().values;
        values.resize(records_.size());
        values[slot] = {};
        records_[slot].components |= bit_of<Component>;
    }

    columns<optional_components> columns_;
};

} // namespace windup::detail
