#pragma once

#include <windup/detail/core/buffer.hpp>
#include <windup/detail/npc/brain_fields.hpp>
#include <windup/detail/npc/id_set.hpp>
#include <windup/npc/brain.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace windup::detail {

/// What an NPC's last thought read, if that did nothing.
struct nap {
    /// `long_ago` for one who is awake.
    instant until = long_ago;
    std::uint64_t surroundings = 0;
    /// Its own, and then those of the others whom it depends on. The rest are its own again.
    std::array<std::uint32_t, 4> watched{};
    std::uint16_t count = 0;
    /// Whether that thought left out a hold that would change nothing.
    bool skips_hold = false;
    /// The sum of their counts of changes.
    std::uint32_t changes = 0;
};

/// A director's brains, in order of id, and found by slot. Beside them it keeps, packed, what the
/// loops over all of them read. None of that is part of the state.
class brain_table {
public:
    /// Set by `wake`, since that brain may now be due to think.
    bool was_reached = false;
    /// During an update, those for whom the game or a hook has submitted a hold or a release.
    id_set commanded;
    /// How many holds the last update left out, since they would change nothing.
    std::uint32_t holds_skipped = 0;
    /// How many slots the world had at the last update.
    std::size_t slots_seen = 0;

    [[nodiscard]] std::span<npc_brain> all() { return brains_; }
    [[nodiscard]] const std::vector<npc_brain>& all() const { return brains_; }

    /// Null if there is none.
    [[nodiscard]] const npc_brain* find(actor_id id) const {
        const std::uint32_t place = id.slot() < places_.size() ? places_[id.slot()] : no_index;
        return place != no_index && brains_[place].id == id ? &brains_[place] : nullptr;
    }

    [[nodiscard]] npc_brain* find(actor_id id) {
        return std::as_const(*this).find(id) == nullptr ? nullptr : &brains_[places_[id.slot()]];
    }

    [[nodiscard]] std::size_t place_of(const npc_brain& brain) const {
        return as_size(&brain - brains_.data());
    }

    /// The last one who was found to keep this NPC awake.
    actor_id& witness_of(const npc_brain& brain) { return witnesses_[place_of(brain)]; }
    nap& nap_at(std::size_t place) { return naps_[place]; }
    /// Each is no later than that brain's next thought.
    [[nodiscard]] std::span<const instant> due() const { return due_; }
    /// Each has the `id_set::bit_of` all whom that brain hates.
    [[nodiscard]] std::span<const std::uint64_t> hated_bits() const { return hated_bits_; }

    /// Comes before any change to a brain but by its own thought.
    void wake(const npc_brain& brain) {
        const std::size_t place = place_of(brain);
        naps_[place].until = due_[place] = long_ago;
        hated_bits_[place] = UINT64_MAX;
        was_reached = true;
    }

    void wake_all() {
        for (const npc_brain& brain : brains_) {
            wake(brain);
            naps_[place_of(brain)] = {};
        }
    }

    /// Brings what is packed up to date.
    WINDUP_INLINE void refresh(std::size_t place) {
        std::uint64_t bits = 0;
        for (const threat_entry& entry : brains_[place].hated.entries) {
            bits |= id_set::bit_of(entry.who);
        }
        hated_bits_[place] = bits;
        due_[place] = brains_[place].next_thought;
    }

    WINDUP_INLINE void skip_thought(std::size_t place, instant next) {
        brains_[place].next_thought = due_[place] = next;
        holds_skipped += naps_[place].skips_hold ? 1U : 0U;
    }

    void reserve(std::size_t count) {
        brains_.reserve(count);
        witnesses_.reserve(count);
        naps_.reserve(count);
        due_.reserve(count);
        hated_bits_.reserve(count);
        long_lists_.reserve(count / 32 + 4);
        while (long_lists_.size() < count / 32 + 4) {
            long_lists_.emplace_back().reserve(4 * usual_enemies);
        }
    }

    /// Comes before adding an enemy. A full list borrows a longer one, if there is one.
    void make_room(npc_brain& brain) {
        std::vector<threat_entry>& list = brain.hated.entries;
        if (list.size() == list.capacity()) {
            swap_for(list, [&](std::size_t room) { return room > list.size(); });
        }
    }

    /// At the end of a fight, it gives back any list that it has borrowed.
    void give_back_room(npc_brain& brain) {
        if (std::vector<threat_entry>& list = brain.hated.entries;
            list.capacity() > usual_enemies) {
            swap_for(list, [](std::size_t room) { return room <= usual_enemies; });
        }
    }

    /// In place of any with its id.
    void add(npc_brain brain) {
        if (npc_brain* same = find(brain.id)) {
            *same = std::move(brain);
            wake(*same);
            return;
        }
        if (!brains_.empty() && brain.id < brains_.back().id) {
            const auto place =
                std::partition_point(brains_.begin(), brains_.end(),
                                     [&](const npc_brain& each) { return each.id < brain.id; });
            brains_.insert(place, std::move(brain));
            replace(std::exchange(brains_, {}));
            return;
        }
        brains_.push_back(std::move(brain));
        enter(brains_.size() - 1);
    }

    void replace(std::vector<npc_brain> brains) {
        brains_ = std::move(brains);
        places_.clear();
        witnesses_.clear();
        naps_.clear();
        due_.clear();
        hated_bits_.clear();
        for (std::size_t place = 0; place < brains_.size(); ++place) {
            enter(place);
        }
    }

    /// Drops those that pass `test(npc_brain)`.
    template <class Test>
    void drop(Test test) {
        std::size_t kept = 0;
        for (std::size_t place = 0; place < brains_.size(); ++place) {
            std::uint32_t& filed = places_[brains_[place].id.slot()];
            if (test(brains_[place])) {
                filed = filed == place ? no_index : filed;
                continue;
            }
            if (kept != place) {
                filed = filed == place ? static_cast<std::uint32_t>(kept) : filed;
                std::swap(brains_[kept], brains_[place]);
                witnesses_[kept] = witnesses_[place];
                naps_[kept] = naps_[place];
                due_[kept] = due_[place];
                hated_bits_[kept] = hated_bits_[place];
            }
            ++kept;
        }
        brains_.resize(kept);
        witnesses_.resize(kept);
        naps_.resize(kept);
        due_.resize(kept);
        hated_bits_.resize(kept);
    }

private:
    static constexpr std::size_t usual_enemies = 8;

    template <class Test>
    WINDUP_RARE void swap_for(std::vector<threat_entry>& list, Test fits) {
        if (auto* spare = first_where(long_lists_, [&](const std::vector<threat_entry>& each) {
                return fits(each.capacity());
            })) {
            spare->assign(list.begin(), list.end());
            spare->swap(list);
        }
    }

    /// Of two brains with one slot, the later has the newer id.
    void enter(std::size_t place) {
        const std::size_t slot = brains_[place].id.slot();
        places_.resize(most(places_.size(), slot + 1), no_index);
        places_[slot] = static_cast<std::uint32_t>(place);
        witnesses_.add();
        naps_.add();
        due_.add(long_ago);
        hated_bits_.add(UINT64_MAX);
        brains_[place].hated.entries.reserve(usual_enemies); // So that a fight rarely allocates.
    }

    std::vector<npc_brain> brains_;
    buffer<std::uint32_t> places_;
    buffer<actor_id> witnesses_;
    /// Spare lists of enemies, and in place of each that is lent, the short one that it replaced.
    std::vector<std::vector<threat_entry>> long_lists_;
    buffer<nap> naps_;
    buffer<instant> due_;
    buffer<std::uint64_t> hated_bits_;
};

} // namespace windup::detail
