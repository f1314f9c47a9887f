#pragma once

#include <windup/core/algorithms.hpp>
#include <windup/core/hash.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace windup::detail {

/// A number that stands for a key in any content and any release. Never 0.
constexpr std::uint32_t number_for(std::string_view key) {
    return most(static_cast<std::uint32_t>(hasher{}.add(key).value()), 1U);
}

/// Finds a definition's index from its id, in a flat hash table.
class id_lookup {
public:
    id_lookup() : id_lookup{0} {}

    WINDUP_RARE explicit id_lookup(std::size_t count)
        : slots_(std::bit_ceil(count * 2 + 2)), shift_{65 - static_cast<unsigned>(
                                                                std::bit_width(slots_.size()))} {}

    /// Returns the index that the id has now: an earlier one wins. The id is not 0.
    std::uint32_t add(std::uint32_t id, std::uint32_t index) {
        slot& found = slots_[place_of(id)];
        if (found.id == 0) {
            found = {id, index};
        }
        return found.index;
    }

    [[nodiscard]] std::uint32_t find(std::uint32_t id) const { return slots_[place_of(id)].index; }

private:
    struct slot {
        std::uint32_t id = 0;
        std::uint32_t index = no_index;
    };

    [[nodiscard]] std::size_t place_of(std::uint32_t id) const {
        auto place = static_cast<std::size_t>(id * std::uint64_t{0x9e3779b97f4a7c15U} >> shift_);
        while (slots_[place].id != id && slots_[place].id != 0) {
            place = (place + 1) & (slots_.size() - 1);
        }
        return place;
    }

    std::vector<slot> slots_;
    unsigned shift_;
};

/// Finds a definition's index from its key.
class key_lookup {
public:
    key_lookup() = default;
    WINDUP_RARE explicit key_lookup(std::vector<std::string> keys) : keys_{std::move(keys)} {
        for (std::uint32_t i = 0; i < keys_.size(); ++i) {
            sorted_.push_back(i);
        }
        sort_range(sorted_.data(), sorted_.data() + sorted_.size(),
                   [this](std::uint32_t a, std::uint32_t b) {
                       const int order = keys_[a].compare(keys_[b]);
                       return order == 0 ? a < b : order < 0;
                   });
        places_.resize(sorted_.size());
        for (std::uint32_t place = 0; place < sorted_.size(); ++place) {
            places_[sorted_[place]] = place;
        }
    }

    /// The first with that key, or `no_index`.
    [[nodiscard]] WINDUP_APART std::uint32_t find(std::string_view key) const {
        const auto found = std::partition_point(sorted_.begin(), sorted_.end(),
                                                [&](std::uint32_t i) { return keys_[i] < key; });
        return found != sorted_.end() && keys_[*found] == key ? *found : no_index;
    }

    [[nodiscard]] const std::vector<std::string>& keys() const { return keys_; }

    /// The indices in order of key, and each index's place among them.
    [[nodiscard]] const std::vector<std::uint32_t>& sorted() const { return sorted_; }
    [[nodiscard]] const std::vector<std::uint32_t>& places() const { return places_; }

private:
    std::vector<std::string> keys_;
    std::vector<std::uint32_t> sorted_;
    std::vector<std::uint32_t> places_;
};

} // namespace windup::detail
