#pragma once

#include <windup/core/ids.hpp>
#include <windup/detail/core/buffer.hpp>

#include <algorithm>

namespace windup::detail {

/// A few ids, for asking about a great many others.
class id_set {
public:
    [[nodiscard]] bool empty() const { return sorted_.empty(); }

    [[nodiscard]] WINDUP_INLINE bool has(actor_id id) const {
        return (some_bits_ & bit_of(id)) != 0 &&
               std::binary_search(sorted_.begin(), sorted_.end(), id);
    }

    void add(actor_id id) {
        some_bits_ |= bit_of(id);
        sorted_.add(id);
        std::rotate(std::upper_bound(sorted_.begin(), &sorted_.back(), id), &sorted_.back(),
                    sorted_.end());
    }

    void clear() {
        sorted_.clear();
        some_bits_ = 0;
    }

    static std::uint64_t bit_of(actor_id id) { return std::uint64_t{1} << id.slot() % 64; }
    /// False if it has none of those whose bits these are.
    [[nodiscard]] bool may_have(std::uint64_t bits) const { return (some_bits_ & bits) != 0; }

private:
    buffer<actor_id> sorted_;
    /// Has the bit of each, so that most others need no search.
    std::uint64_t some_bits_ = 0;
};

} // namespace windup::detail
