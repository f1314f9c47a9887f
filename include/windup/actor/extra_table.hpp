#pragma once

#include <windup/actor/actor_record.hpp>
#include <windup/actor/extra_record.hpp>
#include <windup/actor/note.hpp>
#include <windup/actor/status_instance.hpp>

namespace windup::detail {

/// One actor's extras, outside any table.
struct loose_extras {
    extra_record record{};
    std::vector<status_instance> statuses{};
    std::vector<note> notes{};
};

/// Actors' extra records, statuses and notes. It stays empty in a game that needs none.
/// Adding or removing a status or a note moves every other.
class extra_table {
public:
    /// The actor has extras.
    extra_record& operator[](const actor_record& actor) { return records_[actor.id.slot()]; }
    const extra_record& operator[](const actor_record& actor) const {
        return records_[actor.id.slot()];
    }

    /// Gives the actor extras, if it has none. The records may move.
    extra_record& make_for(actor_record& actor, std::size_t slots) {
        if (!actor.has_extras) {
            records_.resize(most(records_.size(), slots));
            actor.has_extras = true;
            (*this)[actor] = {.base_speed = actor.speed, .base_max_health = actor.max_health};
        }
        return (*this)[actor];
    }

    [[nodiscard]] std::size_t slots() const { return records_.size(); }

    [[nodiscard]] bool in_use() const { return !records_.empty(); }

    /// Asks for what is read most often, or for the whole record. That slot need not have one.
    WINDUP_INLINE void prefetch_summary(std::uint32_t slot) const {
        prefetch(records_.begin(), slot);
    }
    WINDUP_INLINE void prefetch_record(std::uint32_t slot) const {
        prefetch_whole(records_.begin(), slot);
    }
    WINDUP_INLINE void prefetch_statuses(const actor_record& actor) const {
        for (const status_instance& held :
             statuses(actor).first(least<std::size_t>(statuses(actor).size(), 4))) {
            prefetch_whole(&held);
        }
    }

    [[nodiscard]] WINDUP_INLINE status_summary summary(const actor_record& actor) const {
        return actor.has_extras ? (*this)[actor].summary : status_summary{};
    }

    [[nodiscard]] WINDUP_INLINE bool is_shoved(const actor_record& actor) const {
        return actor.has_extras && (*this)[actor].forced.until != never;
    }

    [[nodiscard]] WINDUP_INLINE duration lag(const actor_record& actor) const {
        return actor.has_extras ? (*this)[actor].lag : duration{};
    }

    /// In the order in which they were first applied.
    std::span<status_instance> statuses(const actor_record& actor) {
        return statuses_[lists(actor).first];
    }
    [[nodiscard]] std::span<const status_instance> statuses(const actor_record& actor) const {
        return statuses_[lists(actor).first];
    }

    /// Those whose serial is this or more.
    WINDUP_APART std::span<status_instance> statuses_from(const actor_record& actor,
                                                          std::uint64_t serial) {
        const std::span<status_instance> all = statuses(actor);
        return {std::partition_point(
                    all.begin(), all.end(),
                    [serial](const status_instance& each) { return each.serial < serial; }),
                all.end()};
    }

    /// Null if it has ended.
    status_instance* find_status(const actor_record& actor, std::uint64_t serial) {
        const std::span<status_instance> rest = statuses_from(actor, serial);
        return !rest.empty() && rest.front().serial == serial ? rest.data() : nullptr;
    }

    /// Calls `visit(copy)` for each status that the actor has now, still has in its turn, and that
    /// then passes `test(status_instance)`.
    template <class Test, class Visit>
    void for_each_status(const actor_record& actor, Test test, Visit visit) {
        const std::uint64_t last = actor.has_extras ? (*this)[actor].last_serial : 0;
        std::span<const status_instance> rest = statuses(actor);
        while (!rest.empty() && rest.front().serial <= last) {
            if (test(rest.front())) {
                const status_instance copy = rest.front();
                visit(copy);
                rest = statuses_from(actor, copy.serial + 1);
            } else {
                rest = rest.subspan(1);
            }
        }
    }

    status_instance& add_status(const actor_record& actor, std::uint32_t status) {
        extra_record& extra = (*this)[actor];
        return statuses_.insert(extra.statuses, extra.statuses.size,
                                {.status = status, .serial = ++extra.last_serial});
    }

    void erase_status(const actor_record& actor, const status_instance& held) {
        statuses_.erase((*this)[actor].statuses,
                        static_cast<std::size_t>(&held - statuses(actor).data()));
    }

    [[nodiscard]] std::span<const note> notes(const actor_record& actor) const {
        return notes_[lists(actor).second];
    }

    [[nodiscard]] std::span<const note> notes(const actor_record& actor, topic about) const {
        return may_have(actor, about) ? part_about(notes(actor), about) : std::span<const note>{};
    }

    [[nodiscard]] WINDUP_INLINE const character& who(const actor_record& actor) const {
        static constexpr character plain{};
        return actor.has_extras ? (*this)[actor].who : plain;
    }

    /// False if it surely has no such note.
    template <class KeyOrTopic>
    [[nodiscard]] bool may_have(const actor_record& actor, KeyOrTopic wanted) const {
        return actor.has_extras && (*this)[actor].noted.passes(wanted);
    }

    /// The actor has that note.
    void erase_note(const actor_record& actor, note_key key) {
        notes_.erase((*this)[actor].notes, place_of(notes(actor), key));
    }

    /// Null if there is none.
    [[nodiscard]] const note* find_note(const actor_record& actor, note_key key) const {
        return may_have(actor, key) ? find_in(notes(actor), key) : nullptr;
    }

    /// Adds or replaces one. The actor has extras.
    WINDUP_APART void write_note(const actor_record& actor, const note& written) {
        (*this)[actor].noted.add(written.key);
        const std::size_t at = place_of(notes(actor), written.key);
        if (find_note(actor, written.key) != nullptr) {
            notes_[(*this)[actor].notes][at] = written;
        } else {
            notes_.insert((*this)[actor].notes, at, written);
        }
    }

    /// The actor has extras.
    void erase_notes(const actor_record& actor, topic about) {
        if (!may_have(actor, about)) {
            return;
        }
        list_handle& handle = (*this)[actor].notes;
        const std::span<note> all = notes_[handle];
        const auto end = std::remove_if(
            all.begin(), all.end(), [about](const note& each) { return each.key.about == about; });
        notes_.resize(handle, static_cast<std::uint32_t>(end - all.begin()));
    }

    [[nodiscard]] loose_extras copy_of(const actor_record& actor) const {
        return {actor.has_extras ? (*this)[actor] : extra_record{},
                {statuses(actor).begin(), statuses(actor).end()},
                {notes(actor).begin(), notes(actor).end()}};
    }

    void put(const actor_record& actor, const loose_extras& loose, std::size_t slots) {
        if (actor.has_extras) {
            records_.resize(most(records_.size(), slots));
            extra_record& extra = (*this)[actor] = loose.record;
            extra.statuses = extra.notes = {};
            extra.due = {};
            statuses_.assign(extra.statuses, loose.statuses);
            notes_.assign(extra.notes, loose.notes);
            for (const note& each : loose.notes) {
                extra.noted.add(each.key);
            }
        }
    }

    void remove(const actor_record& actor) {
        if (actor.has_extras) {
            statuses_.resize((*this)[actor].statuses, 0);
            notes_.resize((*this)[actor].notes, 0);
        }
    }

    void reserve(std::size_t actors, std::size_t statuses, std::size_t notes) {
        records_.reserve(actors);
        statuses_.reserve(statuses);
        notes_.reserve(notes);
    }

    void hash_into(hasher& sum, const actor_record& actor) const {
        if (actor.has_extras) {
            sum.add((*this)[actor]).add_each(statuses(actor)).add_each(notes(actor));
        }
    }

private:
    [[nodiscard]] std::pair<list_handle, list_handle> lists(const actor_record& actor) const {
        if (!actor.has_extras) {
            return {};
        }
        return {(*this)[actor].statuses, (*this)[actor].notes};
    }

    WINDUP_APART static const note* find_in(std::span<const note> all, note_key key) {
        const std::size_t at = place_of(all, key);
        return at < all.size() && all[at].key == key ? &all[at] : nullptr;
    }

    WINDUP_APART static std::span<const note> part_about(std::span<const note> all, topic about) {
        const std::size_t first = place_of(all, {about});
        return all.subspan(first, place_of(all, {static_cast<topic>(static_cast<int>(about) + 1)}) -
                                      first);
    }

    static std::size_t place_of(std::span<const note> all, note_key key) {
        const auto is_before = [key](const note& each) { return each.key < key; };
        return static_cast<std::size_t>(std::partition_point(all.begin(), all.end(), is_before) -
                                        all.begin());
    }

    buffer<extra_record> records_;
    list_pool<status_instance> statuses_;
    list_pool<note> notes_;
};

} // namespace windup::detail
