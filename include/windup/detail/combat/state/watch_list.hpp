#pragma once

#include <windup/core/ids.hpp>
#include <windup/detail/core/buffer.hpp>

#include <bit>
#include <utility>

namespace windup::detail {

/// Watchers, filed by the actor whom they watch: actors whose next skill waits for a target to come
/// into range, or projectiles that are sent at someone. Nobody is taken off when they stop
/// watching, so whoever reads an entry checks that it is still wanted.
class watch_list {
public:
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t room() const { return heads_.size() - entries_.size(); }
    [[nodiscard]] std::size_t capacity() const { return heads_.size(); }

    /// Empties it, and makes room for at least that many.
    void reset(std::size_t entries) {
        entries_.clear();
        entries_.reserve(std::bit_ceil(most(entries, capacity())));
        heads_.clear();
        heads_.resize(entries_.capacity(), no_index);
    }

    /// It has room. A watcher is given by its slot, or its place in a table.
    void add(std::uint32_t watcher, actor_id watched) {
        const auto place = static_cast<std::uint32_t>(entries_.size());
        entries_.add(watcher, watched.slot(), std::exchange(head_of(watched.slot()), place));
    }

    /// Takes off those who watch this one, and calls `visit(slot)` for each. It is not empty.
    template <class Visit>
    void take_watchers_of(actor_id watched, Visit visit) {
        for (std::uint32_t* link = &head_of(watched.slot()); *link != no_index;) {
            entry& each = entries_[*link];
            if (each.watched == watched.slot()) {
                *link = each.next;
                visit(each.watcher);
            } else {
                link = &each.next;
            }
        }
    }

    template <class Visit>
    void take_all(Visit visit) {
        for (const entry& each : entries_) {
            head_of(each.watched) = no_index;
            visit(each.watcher);
        }
        entries_.clear();
    }

private:
    struct entry {
        std::uint32_t watcher = 0;
        std::uint32_t watched = 0;
        std::uint32_t next = no_index;
    };

    std::uint32_t& head_of(std::uint32_t slot) { return heads_[slot & (heads_.size() - 1)]; }

    buffer<entry> entries_;
    buffer<std::uint32_t> heads_;
};

} // namespace windup::detail
