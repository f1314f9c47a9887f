#pragma once

#include <windup/detail/io/priority_lists.hpp>
#include <windup/detail/io/scenario.hpp>
#include <windup/detail/io/scenario_calls.hpp>
#include <windup/detail/io/scenario_log.hpp>
#include <windup/detail/io/scenario_observer.hpp>
#include <windup/detail/npc/director.hpp>
#include <windup/view/combat_log.hpp>

#include <functional>

namespace windup::detail {

/// The state of a scenario's run, and all who must be told of what happens in it.
struct scenario_stage {
    const scenario_def& def;
    any_world& world;
    /// It may be empty.
    const log_reader& reader;
    const bound_hooks& hooks;
    /// It may be null.
    scenario_observer* observer;

    world_state& sim = state_of(world);
    director& npcs = director_access::of(hooks.npcs);
    scenario_log log;
    key_lookup names = actor_names(def);
    /// By actor in the scenario.
    std::vector<actor_id> ids = std::vector<actor_id>(def.actors.size());
    priority_lists priorities{def, sim, names, ids};
    /// How many events there have been.
    std::size_t written = 0;
    bool has_npcs = !world.content().def().npcs.empty();
    /// Events that the NPCs have yet to be told of.
    std::vector<event> unheard{};

    scenario_stage(const scenario& played, any_world& empty, const log_reader& log_to,
                   const bound_hooks& games_own, scenario_observer* follower)
        : def{scenario_access::def(played)}, world{empty}, reader{log_to}, hooks{games_own},
          observer{follower}, log{played.content} {}

    void announce(std::size_t index, instant at) {
        log.name(ids[index], def.actors[index].name);
        priorities.add_actor(index);
        if (observer != nullptr && ids[index]) {
            observer->arrive(sim, ids[index], def.actors[index].name, at);
        }
    }

    void watch(std::size_t index, instant at) const {
        if (const auto actor = world.find(index == no_index ? actor_id{} : ids[index]);
            actor && hooks.watch) {
            hooks.watch(def.actors[index].name, *actor, at);
        }
    }

    void watch_all() const {
        for (std::size_t i = 0; hooks.watch && i < ids.size(); ++i) {
            watch(i, world.now());
        }
    }

    void write_speech() {
        for (const utterance& said : npcs.take_said()) {
            nlohmann::json entry = scenario_log::entry(said.at, "said", log.name_of(said.speaker));
            entry["text"] = said.text;
            write(entry);
        }
    }

    void write_one(const event& happened) {
        if (happened.kind == event_kind::summoned) {
            log.name_summon(happened);
            if (observer != nullptr) {
                observer->arrive(sim, happened.actor, log.name_of(happened.actor), happened.at);
            }
        }
        if (reader) {
            reader(log.entry(happened));
        }
    }

    void write_one(const skip& skipped) const { write(log.entry(skipped)); }

    /// They are those of the world's last step.
    void write(std::span<const event> events) {
        written += events.size();
        if (has_npcs) {
            unheard.insert(unheard.end(), events.begin(), events.end());
        }
        for_each_in_order(events, world.skips(),
                          [this](const auto& each) { this->write_one(each); });
        priorities.note(events);
        if (observer != nullptr) {
            observer->see(sim, events);
        }
        sim.trace.areas.clear();
        sim.trace.enabled.clear();
    }

    void write(const nlohmann::json& entry) const {
        if (reader) {
            reader(entry);
        }
    }
};

} // namespace windup::detail
