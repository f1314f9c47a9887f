#pragma once

#include <windup/detail/io/priority_list.hpp>

#include <algorithm>
#include <functional>
#include <queue>

namespace windup::detail {

/// Runs all of a scenario's priority lists. Each chooses at each poll. In between, only
/// those choose whom a change concerns, so that the work grows in line with their number.
class priority_lists {
public:
    priority_lists(const scenario_def& def, world_state& sim, const key_lookup& names,
                   const std::vector<actor_id>& ids)
        : scene_{sim, names, ids} {
        for (const scenario_actor& actor : def.actors) {
            list_of_actor_.push_back(actor.priority.empty() ? no_index : size());
            if (!actor.priority.empty()) {
                lists_.push_back({{actor, scene_}});
            }
        }
    }
    priority_lists(const priority_lists&) = delete;
    priority_lists& operator=(const priority_lists&) = delete;

    [[nodiscard]] bool empty() const { return lists_.empty(); }

    /// Whether a walk, or a condition that time changes, may change a choice at any time.
    [[nodiscard]] bool any_has_target() const {
        const bool sight_changes = shares_sight(scene_.sim) || has_fog(scene_.sim);
        return any_is(lists_, [&](const entry& each) {
            return sight_changes || !each.list.wait().targets.empty() ||
                   !each.list.wait().read.empty();
        });
    }

    /// When time alone may next change a choice.
    [[nodiscard]] instant wake_at() const { return alarms_.empty() ? never : alarms_.top().first; }

    /// The scenario's actor at that place has come into the world.
    void add_actor(std::size_t place) {
        if (const actor_id id = scene_.ids[place]; id && !empty()) {
            watchers_of(id).own = list_of_actor_[place];
            note(id, true);
        }
    }

    /// The actor has changed, or left.
    void note(actor_id id, bool has_moved = false) {
        if (!id || empty()) {
            return;
        }
        scene_.targets.update(id);
        watchers& of = watchers_of(id);
        if (of.own != no_index && lists_[of.own].list.id() == id) {
            wake(of.own);
        }
        wake_each(of.reading);
        const standing present = standing_of(id);
        const bool has_changed = std::exchange(of.last, present) != present;
        if (has_changed || has_moved) {
            wake_each(of.aiming);
            wake_those_in_reach(id);
        }
        if (has_changed) {
            wake_each(lacking_target_);
        }
    }

    void note(std::span<const event> events) {
        for (const event& each : events) {
            note(each.actor, each.kind == event_kind::pushed || each.kind == event_kind::dashed);
        }
        for (const actor_id id : scene_.sim.trace.enabled) {
            note(id);
        }
    }

    void poll() {
        for (watchers& each : watchers_) {
            each.aiming.clear();
            each.reading.clear();
        }
        lacking_target_.clear();
        longest_reach_.reset();
        for (std::uint32_t i = 0; i < size(); ++i) {
            wake(i);
        }
    }

    /// Lets those who are awake choose, in rounds, until none has more to do in this instant. It
    /// calls `run_commands()` after each, which must `note` what comes of them. It calls
    /// `starved(list, duration)` when a spell of starving ends, as all do if this is the last time.
    template <class Run, class Starved>
    void play(bool is_last, Run run_commands, Starved starved) {
        const instant now = scene_.sim.now;
        for (; wake_at() <= now; alarms_.pop()) {
            if (entry& due = lists_[alarms_.top().second]; due.alarm == alarms_.top().first) {
                due.alarm = never;
                wake(alarms_.top().second);
            }
        }
        chosen_.clear();
        while (!awake_.empty()) {
            turn_ = awake_.top();
            awake_.pop();
            const std::uint32_t i = turn_->second;
            chosen_.push_back(i);
            lists_[i].is_awake = false;
            if (lists_[i].list.choose()) {
                wake(i);
            } else {
                file_wait(i);
            }
            if (!scene_.sim.commands.prompt.empty()) {
                run_commands();
            }
        }
        turn_.reset();
        std::sort(chosen_.begin(), chosen_.end());
        for (const std::uint32_t i : chosen_) {
            entry& each = lists_[i];
            if (each.list.wait().is_starved && !is_last) {
                each.starved_since = least(each.starved_since, now);
            } else if (const instant since = std::exchange(each.starved_since, never);
                       since < now) {
                starved(each.list, now - since);
            }
        }
    }

private:
    struct entry {
        priority_list list;
        bool is_awake = false;
        /// The time of its latest alarm.
        instant alarm = never;
        instant starved_since = never;
    };

    /// What decides who can have an actor as a target.
    struct standing {
        actor_id id{};
        team_id team{};
        bool is_alive = false;
        bool is_unseen = false;
        bool is_untargetable = false;

        friend bool operator==(const standing&, const standing&) = default;
    };

    /// The lists that wait on the actor in one slot.
    struct watchers {
        std::uint32_t own = no_index;
        standing last{};
        std::vector<std::uint32_t> aiming{};
        std::vector<std::uint32_t> reading{};
    };

    template <class First>
    using queue_of_lists =
        std::priority_queue<std::pair<First, std::uint32_t>,
                            std::vector<std::pair<First, std::uint32_t>>, std::greater<>>;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(lists_.size()); }

    watchers& watchers_of(actor_id id) {
        watchers_.resize(most<std::size_t>(watchers_.size(), id.slot() + 1));
        return watchers_[id.slot()];
    }

    [[nodiscard]] standing standing_of(actor_id id) const {
        const actor_record* actor = scene_.sim.actors.find(id);
        return actor == nullptr
                   ? standing{}
                   : standing{id, actor->team, actor->alive(), actor->has_tag(built_in_tag::unseen),
                              actor->has_tag(built_in_tag::untargetable)};
    }

    /// A list that has had its turn in this round waits for the next.
    void wake(std::uint32_t list) {
        if (!std::exchange(lists_[list].is_awake, true)) {
            awake_.emplace(turn_ ? turn_->first + (list <= turn_->second ? 1 : 0) : 0, list);
        }
    }

    void wake_each(std::vector<std::uint32_t>& lists) {
        for (const std::uint32_t list : lists) {
            wake(list);
        }
        lists.clear();
    }

    void wake_those_in_reach(actor_id id) {
        const actor_record* actor = scene_.sim.actors.find(id);
        if (actor == nullptr || !longest_reach_) {
            return;
        }
        find_near(scene_.sim, id, least(*longest_reach_ + actor->radius, everywhere), near_);
        for (const actor_id other : near_) {
            if (const std::uint32_t list = watchers_of(other).own;
                list != no_index && lists_[list].list.wait().reach) {
                wake(list);
            }
        }
    }

    void file_wait(std::uint32_t list) {
        const list_wait& wait = lists_[list].list.wait();
        if (std::exchange(lists_[list].alarm, wait.until) != wait.until && wait.until != never) {
            alarms_.emplace(wait.until, list);
        }
        for (const actor_id id : wait.targets) {
            watchers_of(id).aiming.push_back(list);
        }
        for (const actor_id id : wait.read) {
            watchers_of(id).reading.push_back(list);
        }
        if (wait.lacks_target) {
            lacking_target_.push_back(list);
        }
        longest_reach_ = most(longest_reach_, wait.reach);
    }

    priority_scene scene_;
    std::vector<entry> lists_;
    /// By actor in the scenario.
    std::vector<std::uint32_t> list_of_actor_;
    std::vector<watchers> watchers_;
    std::vector<std::uint32_t> lacking_target_;
    std::optional<distance> longest_reach_;
    queue_of_lists<instant> alarms_;
    /// By round.
    queue_of_lists<std::uint32_t> awake_;
    std::optional<std::pair<std::uint32_t, std::uint32_t>> turn_;
    std::vector<std::uint32_t> chosen_;
    std::vector<actor_id> near_;
};

} // namespace windup::detail
