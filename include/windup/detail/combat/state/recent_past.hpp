#pragma once

#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/core/memory.hpp>

namespace windup::detail {

/// When something last happened to an actor.
struct dated_actor {
    actor_id id{};
    instant at{};
};

constexpr void stored_fields(type_tag<dated_actor> /*type*/, auto visit) {
    visit(stored{1}, &dated_actor::id);
    visit(stored{.tag = 2, .low = 0, .is_past = true}, &dated_actor::at);
}

/// When each of a few actors last did one thing, oldest first.
struct recent_list {
    game_vector<dated_actor> entries{};

    /// `long_ago` if the actor is not on it.
    [[nodiscard]] instant last(actor_id id) const {
        for (std::size_t i = entries.size(); i-- > 0;) {
            if (entries[i].id == id) {
                return entries[i].at;
            }
        }
        return long_ago;
    }

    void drop_before(instant oldest) {
        auto kept = entries.begin();
        while (kept != entries.end() && kept->at < oldest) {
            ++kept;
        }
        entries.erase(entries.begin(), kept);
    }
};

constexpr void stored_fields(type_tag<recent_list> /*type*/, auto visit) {
    visit(stored{1}, &recent_list::entries);
}

} // namespace windup::detail
