#pragma once

#include <windup/core/hash.hpp>
#include <windup/detail/core/buffer.hpp>

namespace windup::detail {

/// A count for each of many keys. A key is any number but 0.
class tally {
public:
    struct entry {
        std::uint64_t id = 0;
        std::int64_t count = 0;

        [[nodiscard]] std::uint64_t key() const { return id; }
    };

    /// Returns the new count.
    WINDUP_INLINE std::int64_t add(std::uint64_t key, std::int64_t amount) {
        if (used_.size() * 2 >= entries_.size()) [[unlikely]] {
            reserve(used_.size() * 2 + 8);
        }
        entry& found = entry_for(key);
        return found.count = saturating_sum(found.count, amount);
    }

    /// 0 for a key that has none.
    [[nodiscard]] std::int64_t count_of(std::uint64_t key) const {
        return entries_.empty() ? 0 : entries_[place_for(key)].count;
    }

    [[nodiscard]] std::size_t size() const { return used_.size(); }

    /// Takes time for the keys that there are, and not for the room.
    void clear() {
        for (const std::size_t place : used_) {
            entries_[place] = {};
        }
        used_.clear();
    }

    WINDUP_RARE void reserve(std::size_t keys) {
        std::size_t size = 1;
        while (size < keys * 2) {
            size *= 2;
        }
        if (size > entries_.size()) {
            tally larger;
            larger.entries_.resize(size);
            larger.used_.reserve(size / 2);
            for_each([&](entry each) { larger.entry_for(each.id) = each; });
            entries_.swap(larger.entries_);
            used_.swap(larger.used_);
        }
    }

    /// Calls `visit(entry)` for each key, in no fixed order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const std::size_t place : used_) {
            visit(entries_[place]);
        }
    }

    void hash_into(hasher& sum) const {
        std::uint64_t in_any_order = 0;
        for_each([&](entry each) { in_any_order += hasher{}.add(each.id, each.count).value(); });
        sum.add(in_any_order);
    }

private:
    /// Where it is, or else where it would go.
    [[nodiscard]] WINDUP_INLINE std::size_t place_for(std::uint64_t key) const {
        for (std::uint64_t probe = scramble(key);; ++probe) {
            const auto place = static_cast<std::size_t>(probe & (entries_.size() - 1));
            if (entries_[place].id == key || entries_[place].id == 0) {
                return place;
            }
        }
    }

    /// Adds it if it is new.
    WINDUP_INLINE entry& entry_for(std::uint64_t key) {
        const std::size_t place = place_for(key);
        if (entries_[place].id == 0) {
            used_.add(place);
            entries_[place].id = key;
        }
        return entries_[place];
    }

    /// A power of two, and at most half full.
    buffer<entry> entries_;
    /// The places in `entries_` that hold a key.
    buffer<std::size_t> used_;
};

} // namespace windup::detail
