#pragma once

#include <windup/core/hash.hpp>
#include <windup/detail/content/any_reference.hpp>
#include <windup/detail/core/algorithms.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace windup::detail {

/// Finds a definition's index from its id, in a flat hash table.
class id_lookup {
public:
    id_lookup() : id_lookup{0} {}

    explicit id_lookup(std::size_t count);

    /// Returns the index stored for the id, which is the first one added. The id must not be 0.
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

/// Adds a key to a list for a `key_lookup`.
void add_key(std::vector<std::string>& keys, std::string_view key);

/// The index of a word in a short list, or `no_index`.
std::uint32_t place_in(std::span<const std::string_view> words, std::string_view word);

/// Finds a definition's index from its key.
class key_lookup {
public:
    key_lookup() = default;
    explicit key_lookup(std::vector<std::string> keys);

    /// The first with that key, or `no_index`.
    [[nodiscard]] std::uint32_t find(std::string_view key) const;

    [[nodiscard]] const std::vector<std::string>& keys() const { return keys_; }

    /// The indices in order of key.
    [[nodiscard]] const std::vector<std::uint32_t>& sorted() const { return sorted_; }

private:
    std::vector<std::string> keys_;
    std::vector<std::uint32_t> sorted_;
};

} // namespace windup::detail
