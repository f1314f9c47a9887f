#pragma once

#include <windup/sim/command.hpp>

#include <map>

namespace windup::detail {

/// Lets through one move and one turn of each actor in each sixtieth of a second, and keeps the
/// latest of the rest. A stick that is read at 240 Hz would otherwise flood the server.
class steering_gate {
public:
    /// Whether it may go now. If not, it is kept.
    bool admits(actor_id actor, const command& asked, instant now) {
        const auto* walk = std::get_if<move>(&asked);
        if (walk == nullptr && !std::holds_alternative<turn>(asked)) {
            return true;
        }
        lane& its = lanes_[{actor, asked.index()}];
        const bool is_open = has_rested(its, now) || (walk != nullptr && !walk->way);
        its = is_open ? lane{now} : lane{its.last, asked};
        return is_open;
    }

    /// The actor is to go on as it is.
    void drop_move(actor_id actor) {
        if (const auto found = lanes_.find({actor, command{move{}}.index()});
            found != lanes_.end()) {
            found->second.kept.reset();
        }
    }

    /// Calls `visit(actor, command)` for those that have waited long enough, or else for all.
    template <class Visit>
    void let_through(instant now, bool all, Visit visit) {
        for (auto& [key, its] : lanes_) {
            if (its.kept && (all || has_rested(its, now))) {
                visit(key.first, *std::exchange(its, lane{now}).kept);
            }
        }
        std::erase_if(lanes_, [now](const auto& each) { return has_rested(each.second, now); });
    }

private:
    struct lane {
        instant last = long_ago;
        std::optional<command> kept{};
    };

    static bool has_rested(const lane& its, instant now) {
        return now < its.last || now - its.last >= 15_ms;
    }

    std::map<std::pair<actor_id, std::size_t>, lane> lanes_;
};

} // namespace windup::detail
