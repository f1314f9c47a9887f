#pragma once

#include <windup/detail/actor/component_store.hpp>
#include <windup/detail/actor/resource_pool.hpp>
#include <windup/detail/actor/set_aside.hpp>
#include <windup/detail/actor/view_epoch.hpp>
#include <windup/detail/core/memory.hpp>

namespace windup::detail {

struct detached_actor;
struct tables;

struct component_room {
    std::size_t actors = 0;
    /// In each kind of list but that of waypoints.
    std::size_t entries = 0;
    std::size_t waypoints = 0;
    std::size_t statuses_each = 0;
};

/// Every actor's state, in flat arrays indexed by slot. Adding an actor moves the records.
class actor_table : public component_store {
public:
    view_epoch views;

    explicit actor_table(std::size_t resources_each) : resources_each_{resources_each} {}

    [[nodiscard]] WINDUP_INLINE actor_record* find(actor_id id) {
        return holds(id) ? &records_[id.slot()] : nullptr;
    }
    [[nodiscard]] WINDUP_INLINE const actor_record* find(actor_id id) const {
        return holds(id) ? &records_[id.slot()] : nullptr;
    }

    /// The record in that id's slot, which must exist.
    actor_record& operator[](actor_id id) { return records_[id.slot()]; }
    const actor_record& operator[](actor_id id) const { return records_[id.slot()]; }

    /// Every slot, free ones included.
    [[nodiscard]] std::span<actor_record> records() { return {records_.begin(), records_.size()}; }
    [[nodiscard]] std::span<const actor_record> records() const {
        return {records_.begin(), records_.size()};
    }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] std::size_t capacity() const { return records_.capacity(); }
    [[nodiscard]] std::uint64_t spawned() const { return spawned_; }

    [[nodiscard]] std::span<status_instance> statuses(const actor_record& actor) {
        return list<status_instance>(actor);
    }
    [[nodiscard]] std::span<const status_instance> statuses(const actor_record& actor) const {
        return list<status_instance>(actor);
    }

    [[nodiscard]] std::span<const cooldown_entry> cooldowns(const actor_record& actor) const {
        return cooldowns_[actor.cooldowns];
    }
    list_pool<cooldown_entry>::list edit_cooldowns(actor_record& actor) {
        return cooldowns_.edit(actor.cooldowns);
    }

    /// A hint that that skill's charges are about to be read.
    WINDUP_INLINE void prefetch_cooldown(const actor_record& actor, skill_id used) const {
        prefetch(cooldowns_.data(),
                 actor.cooldowns.start + home_index(used.value, actor.cooldowns.size));
    }

    [[nodiscard]] std::span<resource_pool> resources(const actor_record& actor) {
        return {resources_.begin() + actor.id.slot() * resources_each_, resources_each_};
    }
    [[nodiscard]] std::span<const resource_pool> resources(const actor_record& actor) const {
        return {resources_.begin() + actor.id.slot() * resources_each_, resources_each_};
    }

    [[nodiscard]] const set_aside& set_aside_of(const actor_record& actor) const {
        return actor.id.slot() < set_aside_.size() ? set_aside_[actor.id.slot()] : nothing_aside_;
    }

    set_aside& edit_set_aside(const actor_record& actor) {
        set_aside_.resize(most<std::size_t>(set_aside_.size(), actor.id.slot() + 1));
        return set_aside_[actor.id.slot()];
    }

    /// An id in the lowest free slot that sorts after every earlier one. Null if there is none.
    actor_id next_id();
    /// The id's slot must be free.
    actor_record& add(actor_id id);
    /// The caller derives what is not stored.
    actor_record& add(const detached_actor& actor);
    [[nodiscard]] detached_actor copy_of(const actor_record& actor) const;
    /// The same, in the room that an earlier copy has.
    void copy_into(detached_actor& copy, const actor_record& actor) const;
    void remove(actor_record& actor);

    /// For an empty table that is about to be filled from a save.
    void resume(std::size_t slot_count, std::uint64_t spawned);
    /// Makes sure of slot 0, which the timers of lasting effects name.
    void have_a_slot() {
        if (records_.empty()) {
            resume(1, spawned_);
        }
    }
    /// For a table with nobody in it.
    void set_resources_each(std::size_t count) { resources_each_ = count; }

    void reserve(std::size_t actors, std::size_t cooldown_entries);
    /// Makes room for the optional components that the content can use.
    void reserve_components(const component_room& room, const tables& content);

    void reserve_npcs(std::size_t count);

    void hash_into(hasher& sum) const;

private:
    [[nodiscard]] WINDUP_INLINE bool holds(actor_id id) const {
        return id.slot() < records_.size() && records_[id.slot()].id == id && id;
    }

    void list_as_free(std::uint32_t slot);

    list_pool<cooldown_entry> cooldowns_;
    buffer<resource_pool> resources_;
    /// By slot, up to the last actor who has had any.
    game_vector<set_aside> set_aside_;
    set_aside nothing_aside_;
    std::size_t resources_each_;
    std::uint64_t spawned_ = 0;
    std::size_t count_ = 0;
    /// A heap, lowest first. A slot that has been taken stays in it until it reaches the top.
    buffer<std::uint32_t> free_;
    buffer<std::uint8_t> listed_free_;
};

} // namespace windup::detail
