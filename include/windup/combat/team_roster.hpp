#pragma once

#include <windup/space/space.hpp>

#include <algorithm>
#include <vector>

namespace windup::detail {

/// The teams that a world has seen, so that a search can leave out those that it cannot strike.
class team_roster {
public:
    void add(team_id team) {
        const team_filter layer{team};
        const auto found = std::find_if(layers_.begin(), layers_.end(),
                                        [&](const entry& each) { return each.layer == layer; });
        if (found == layers_.end()) {
            layers_.push_back({layer, team});
        } else if (found->team != team) {
            shared_ |= layer;
        }
    }

    template <class Test>
    [[nodiscard]] team_filter those(Test wanted) const {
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

    std::vector<entry> layers_;
    /// Layers that more than one team falls into are always searched.
    team_filter shared_;
};

} // namespace windup::detail
