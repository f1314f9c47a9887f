#pragma once

#include <windup/core/buffer.hpp>
#include <windup/npc/brain.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace windup::detail {

/// A director's brains, in order of id, and found by slot.
class brain_table {
public:
    /// Set whenever the game or a hook acts on a brain, which may then be due to think.
    bool was_reached = false;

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

    /// The last one who was found to keep this NPC awake. It is only a hint, and no part of the
    /// state.
    actor_id& witness_of(const npc_brain& brain) {
        return witnesses_[as_size(&brain - brains_.data())];
    }

    /// In place of any with its id.
    void add(npc_brain brain) {
        if (npc_brain* same = find(brain.id)) {
            *same = std::move(brain);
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
        for (std::size_t place = 0; place < brains_.size(); ++place) {
            enter(place);
        }
    }

    /// Drops those that pass `test(npc_brain)`.
    template <class Test>
    void drop(Test test) {
        std::erase_if(brains_, test);
        replace(std::exchange(brains_, {}));
    }

private:
    /// Of two brains with one slot, the later has the newer id.
    void enter(std::size_t place) {
        constexpr std::size_t usual_enemies = 8;
        const std::size_t slot = brains_[place].id.slot();
        places_.resize(most(places_.size(), slot + 1), no_index);
        places_[slot] = static_cast<std::uint32_t>(place);
        witnesses_.add();
        brains_[place].hated.entries.reserve(usual_enemies); // So that a fight rarely allocates.
    }

    std::vector<npc_brain> brains_;
    buffer<std::uint32_t> places_;
    buffer<actor_id> witnesses_;
};

} // namespace windup::detail
