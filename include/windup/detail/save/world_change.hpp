#pragma once

// What a game has done to a world between two steps of a recording, as only the parts that differ.

#include <windup/detail/save/world_image.hpp>

#include <algorithm>
#include <array>

namespace windup::detail {

/// Calls `visit(list, key_of)` for each list of an image that is recorded entry by entry. The order
/// is stored.
template <class Visit>
void for_each_keyed_list(world_image& image, Visit visit) {
    visit(image.actors, [](const actor_image& each) { return std::uint64_t{each.id().slot()}; });
    visit(image.lasting, [](const lasting_image& each) { return each.key(); });
    visit(image.sources.sides, [](const kept_side& each) { return each.id.value; });
    visit(image.sources.bonuses, [](const kept_bonuses& each) { return each.id; });
    visit(image.sources.reached, [](const reached_once& each) { return each.id; });
    visit(image.counts, [](const tally::entry& each) { return each.id; });
}

inline constexpr std::size_t keyed_lists = 6;

struct world_change {
    /// Its keyed lists have only what is new or changed, and `occupied` only the new slots. It has
    /// no outline, history or commands.
    world_image changed{};
    /// For each keyed list, the keys that have gone.
    std::vector<std::vector<std::uint64_t>> gone{};
    /// Only release 0.2 wrote it.
    bool has_same_jumps = false;
};

constexpr void stored_fields(type_tag<world_change> /*type*/, auto visit) {
    visit(stored{1}, &world_change::changed);
    visit(stored{2}, &world_change::gone);
    visit(stored{3}, &world_change::has_same_jumps);
}

/// A hash of each part of an image, to tell what changes.
struct image_hashes {
    /// Keys and hashes, sorted.
    std::array<std::vector<std::pair<std::uint64_t, std::uint64_t>>, keyed_lists> lists{};
    std::size_t slot_count = 0;
    std::uint64_t rest = 0;

    friend bool operator==(const image_hashes&, const image_hashes&) = default;
};

template <class T>
std::uint64_t state_hash(const T& value) {
    hasher sum;
    hash_stored(sum, value);
    return sum.value();
}

/// The image has no commands. It is left as it was.
inline image_hashes hashes_of(world_image& image) {
    image_hashes made{.slot_count = image.occupied.size()};
    std::size_t place = 0;
    for_each_keyed_list(image, [&](auto& list, auto key_of) {
        auto& hashes = made.lists[place++];
        for (auto& each : list) {
            hashes.emplace_back(key_of(each), state_hash(each));
        }
        std::sort(hashes.begin(), hashes.end());
    });
    // The actors are most of it, and have been hashed.
    std::vector<actor_image> actors = std::exchange(image.actors, {});
    made.rest = state_hash(image);
    image.actors = std::move(actors);
    return made;
}

/// From an image that had the hashes `before`, and no more slots, to this one, which has those
/// `after`.
inline world_change change_between(const image_hashes& before, const image_hashes& after,
                                   world_image image) {
    world_change made{.changed = std::move(image)};
    world_image& changed = made.changed;
    changed.occupied.erase(changed.occupied.begin(),
                           changed.occupied.begin() +
                               static_cast<std::ptrdiff_t>(before.slot_count));
    const auto hash_in = [](const auto& hashes, std::uint64_t key) {
        const auto found =
            std::lower_bound(hashes.begin(), hashes.end(), std::pair{key, std::uint64_t{0}});
        return found != hashes.end() && found->first == key ? std::optional{found->second}
                                                            : std::nullopt;
    };
    for_each_keyed_list(changed, [&](auto& list, auto key_of) {
        const auto& old = before.lists[made.gone.size()];
        const auto& next = after.lists[made.gone.size()];
        std::erase_if(list, [&](const auto& each) {
            return hash_in(old, key_of(each)) == hash_in(next, key_of(each));
        });
        std::vector<std::uint64_t>& gone = made.gone.emplace_back();
        for (const auto& each : old) {
            if (!hash_in(next, each.first)) {
                gone.push_back(each.first);
            }
        }
    });
    return made;
}

/// Adds to a list of what has changed those of the old list that have not, and have not gone.
template <class List, class Key>
void add_unchanged(List& changed, List old, std::vector<std::uint64_t> gone, Key key_of) {
    for (const auto& each : changed) {
        gone.push_back(key_of(each));
    }
    std::sort(gone.begin(), gone.end());
    std::erase_if(old, [&](const auto& each) {
        return std::binary_search(gone.begin(), gone.end(), key_of(each));
    });
    std::move(changed.begin(), changed.end(), std::back_inserter(old));
    changed = std::move(old);
    if constexpr (!std::is_same_v<typename List::value_type, kept_side>) {
        std::stable_sort(changed.begin(), changed.end(),
                         [&](const auto& a, const auto& b) { return key_of(a) < key_of(b); });
    }
}

/// The image after the change, with no outline, history or commands. It may not be sound.
inline world_image changed_by(world_image base, world_change change) {
    world_image& next = change.changed;
    change.gone.resize(keyed_lists);
    std::size_t place = 0;
    for_each_keyed_list(next, [&]<class List>(List& list, auto key_of) {
        // No two of those lists have one type.
        for_each_keyed_list(base, [&]<class Old>(Old& old, auto /*key_of*/) {
            if constexpr (std::is_same_v<Old, List>) {
                add_unchanged(list, std::move(old), std::move(change.gone[place++]), key_of);
            }
        });
    });
    next.occupied.assign(base.occupied.size() + next.occupied.size(), 0);
    for (const actor_image& each : next.actors) {
        if (each.id().slot() < next.occupied.size()) {
            next.occupied[each.id().slot()] = 1;
        }
    }
    return std::move(next);
}

} // namespace windup::detail
