#pragma once

#include <windup/actor/cooldown_entry.hpp>
#include <windup/actor/extra_table.hpp>
#include <windup/actor/resource_pool.hpp>

namespace windup::detail {

/// One actor's record and lists, outside any table.
struct loose_actor {
    actor_record record{};
    cold_record cold{};
    std::vector<cooldown_entry> cooldowns{};
    std::vector<resource_pool> resources{};
    loose_extras extras{};
};

/// Every actor's state, in flat arrays indexed by slot. Adding an actor moves the records.
class actor_table {
public:
    extra_table extras;

    explicit actor_table(std::size_t resources_each) : resources_each_{resources_each} {}

    [[nodiscard]] WINDUP_INLINE actor_record* find(actor_id id) {
        return holds(id) ? &(*this)[id] : nullptr;
    }
    [[nodiscard]] WINDUP_INLINE const actor_record* find(actor_id id) const {
        return holds(id) ? &records_[id.slot()] : nullptr;
    }
    /// The id must be in the table.
    actor_record& operator[](actor_id id) { return records_[id.slot()]; }
    const actor_record& operator[](actor_id id) const { return records_[id.slot()]; }

    /// Asks for the entry in which that skill's charges are most likely to be.
    WINDUP_INLINE void prefetch_cooldown(const actor_record& actor, skill_id used) const {
        prefetch(cooldowns_.data(),
                 actor.cooldowns.start + home_index(used.value, actor.cooldowns.size));
    }

    cold_record& cold(const actor_record& actor) { return cold_[actor.id.slot()]; }
    [[nodiscard]] const cold_record& cold(const actor_record& actor) const {
        return cold_[actor.id.slot()];
    }

    /// Gives it extras if it has none.
    extra_record& extras_for(actor_record& actor) {
        return extras.make_for(actor, records_.size());
    }

    /// Every slot, free ones included.
    [[nodiscard]] std::span<actor_record> slots() { return {records_.begin(), records_.size()}; }
    [[nodiscard]] std::span<const actor_record> slots() const {
        return {records_.begin(), records_.size()};
    }
    [[nodiscard]] std::size_t size() const { return count_; }

    [[nodiscard]] std::span<const cooldown_entry> cooldowns(const actor_record& actor) const {
        return cooldowns_[actor.cooldowns];
    }
    list_pool<cooldown_entry>::list edit_cooldowns(actor_record& actor) {
        return cooldowns_.edit(actor.cooldowns);
    }

    [[nodiscard]] std::span<resource_pool> resources(const actor_record& actor) {
        return {resources_.begin() + actor.id.slot() * resources_each_, resources_each_};
    }
    [[nodiscard]] std::span<const resource_pool> resources(const actor_record& actor) const {
        return {resources_.begin() + actor.id.slot() * resources_each_, resources_each_};
    }

    /// An id in the lowest free slot that sorts after every earlier one. Null if there is none.
    actor_id next_id() {
        while (!free_.empty() && records_[free_[0]].id) {
            listed_free_[free_[0]] = 0;
            std::pop_heap(free_.begin(), free_.end(), is_higher);
            free_.pop_back();
        }
        const std::uint64_t slot = free_.empty() ? records_.size() : free_[0];
        const bool full = slot >= limits::actors || spawned_ >= UINT64_MAX >> actor_id::slot_bits;
        return actor_id{full ? 0 : (spawned_ + 1) << actor_id::slot_bits | slot};
    }

    /// The id's slot must be free.
    actor_record& add(actor_id id) {
        while (records_.size() <= id.slot()) {
            records_.add();
            listed_free_.add();
            if (records_.size() <= id.slot()) {
                list_as_free(static_cast<std::uint32_t>(records_.size() - 1));
            }
        }
        cold_.resize(records_.size());
        cold_[id.slot()] = {};
        resources_.resize(records_.size() * resources_each_);
        spawned_ = most(spawned_, id.value >> actor_id::slot_bits);
        ++count_;
        return records_[id.slot()] = {.id = id};
    }

    actor_record& add(const loose_actor& loose) {
        actor_record& actor = add(loose.record.id);
        actor = loose.record;
        actor.cooldowns = {};
        cold(actor) = loose.cold;
        extras.put(actor, loose.extras, records_.size());
        cooldowns_.assign(actor.cooldowns, loose.cooldowns);
        std::copy(loose.resources.begin(), loose.resources.end(), resources(actor).begin());
        return actor;
    }

    [[nodiscard]] loose_actor copy_of(const actor_record& actor) const {
        return {actor,
                cold(actor),
                {cooldowns(actor).begin(), cooldowns(actor).end()},
                {resources(actor).begin(), resources(actor).end()},
                extras.copy_of(actor)};
    }

    void remove(actor_record& actor) {
        cooldowns_.resize(actor.cooldowns, 0);
        extras.remove(actor);
        list_as_free(actor.id.slot());
        actor = {};
        --count_;
    }

    [[nodiscard]] std::uint64_t spawned() const { return spawned_; }

    /// For an empty table that is about to be filled from a save.
    void resume(std::size_t slots, std::uint64_t spawned) {
        records_.resize(slots);
        cold_.resize(slots);
        listed_free_.resize(slots);
        for (std::uint32_t slot = 0; slot < slots; ++slot) {
            list_as_free(slot);
        }
        spawned_ = spawned;
    }

    /// For a table with nobody in it.
    void set_resources_each(std::size_t count) { resources_each_ = count; }

    void reserve(std::size_t actors, std::size_t cooldown_entries) {
        records_.reserve(actors);
        cold_.reserve(actors);
        resources_.reserve(actors * resources_each_);
        free_.reserve(actors / 4 + 64); // No step adds to it.
        listed_free_.reserve(actors);
        cooldowns_.reserve(cooldown_entries);
    }

    void hash_into(hasher& sum) const {
        sum.add(spawned_);
        for (const actor_record& actor : records_) {
            if (actor.id) {
                sum.add(actor, cold(actor));
                sum.add_each(cooldowns(actor)).add_each(resources(actor));
                extras.hash_into(sum, actor);
            }
        }
    }

private:
    [[nodiscard]] WINDUP_INLINE bool holds(actor_id id) const {
        return id.slot() < records_.size() && records_[id.slot()].id == id && id;
    }

    static bool is_higher(std::uint32_t a, std::uint32_t b) { return a > b; }

    void list_as_free(std::uint32_t slot) {
        if (std::exchange(listed_free_[slot], 1) == 0) {
            free_.add(slot);
            std::push_heap(free_.begin(), free_.end(), is_higher);
        }
    }

    buffer<actor_record> records_;
    buffer<cold_record> cold_;
    list_pool<cooldown_entry> cooldowns_;
    buffer<resource_pool> resources_;
    std::size_t resources_each_;
    std::uint64_t spawned_ = 0;
    std::size_t count_ = 0;
    /// A heap. A slot that has been taken stays in it until it reaches the top.
    buffer<std::uint32_t> free_;
    buffer<std::uint8_t> listed_free_;
};

} // namespace windup::detail
