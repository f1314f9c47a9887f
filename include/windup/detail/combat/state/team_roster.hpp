#pragma once

#include <windup/detail/core/algorithms.hpp>
#include <windup/detail/core/buffer.hpp>
#include <windup/space/space.hpp>

namespace windup::detail {

/// The teams that a world has seen, so that a search can leave out those that it cannot strike.
class team_roster {
public:
    void add(team_id team) {
        const team_filter layer{team};
        const entry* found =
            first_where(layers_, [&](const entry& each) { return each.layer == layer; });
        if (found == nullptr) {
            layers_.add(layer, team);
            all_ |= layer;
        } else if (found->team != team) {
            shared_ |= layer;
        }
    }

    /// For a team under which a space may still file someone who has left it.
    void always_search(team_id team) { shared_ |= team_filter{team}; }

    [[nodiscard]] team_filter all() const { return all_; }

    [[nodiscard]] team_filter shared() const { return shared_; }

    template <class Test>
    [[nodiscard]] WINDUP_INLINE team_filter those(Test wanted) const {
        team_filter chosen = shared_;
        for (const entry& each : layers_) {
            if (wanted(each.team)) {
                chosen |= each.layer;
            }
        }
        return chosen;
    }

private:
    struct entry {
        team_filter layer{};
        team_id team{};
    };

    buffer<entry> layers_;
    team_filter all_;
    /// Layers that more than one team falls into are always searched.
    team_filter shared_;
};

} // namespace windup::detail
