#pragma once

#include <windup/io/priority_list.hpp>
#include <windup/io/scenario.hpp>
#include <windup/io/scenario_log.hpp>
#include <windup/npc/director.hpp>
#include <windup/save/actor_save.hpp>

#include <functional>
#include <queue>

namespace windup {

/// Is given each entry of a scenario's log, in order.
using log_reader = std::function<void(const nlohmann::json&)>;

/// What a game adds to a scenario's run.
template <class World>
struct scenario_hooks {
    basic_npc_settings<World> npcs{};
    /// Adds keys to a probe's entry.
    std::function<void(World&, actor_id, nlohmann::json&)> probe{};
    /// Is given each actor in the world, with its name, when it spawns, after each step, and before
    /// it despawns.
    std::function<void(const std::string&, const typename World::actor_view&, instant)> watch{};
};

namespace detail {

/// The end of the step that `at` falls in. Step k ends at floor(k × 1,000,000 / hz) microseconds.
constexpr instant end_of_step(instant at, std::int64_t hz) {
    const std::int64_t step = mul_div(at.us(), hz, 1'000'000, rounding::up);
    return instant::from_us(mul_div(step, 1'000'000, hz, rounding::down));
}

template <class World>
class scenario_player {
public:
    scenario_player(const scenario& played, World& world, const log_reader& reader,
                    const scenario_hooks<World>& hooks)
        : def_{scenario_access::def(played)}, world_{world}, reader_{reader}, hooks_{hooks},
          npcs_{hooks.npcs}, log_{played.content}, names_{actor_names(def_)},
          ids_(def_.actors.size()) {
        for (std::size_t i = 0; i < def_.actors.size(); ++i) {
            agenda_.push({instant{def_.actors[i].spawn}, i, 1});
        }
        for (std::size_t i = 0; i < def_.script.size(); ++i) {
            agenda_.push({instant{def_.script[i].at}, ids_.size() + i, def_.script[i].times});
        }
    }

    void play(std::int64_t hz) {
        const instant last{def_.until};
        do {
            // Steps in which nothing happens or moves are run as one, so years pass quickly.
            instant busy = least(world_.quiet_until().value_or(last), last);
            busy = agenda_.empty() ? busy : least(busy, agenda_.top().at);
            // An NPC that holds its attack counts as acting, or its next thought could be put off.
            busy = director_access::brains(npcs_).holds_skipped != 0 ? world_.now() : busy;
            instant end =
                least(end_of_step(most(busy, world_.now() + duration::from_us(1)), hz), last);
            if (!priorities_.empty()) {
                end = least(end, next_choice(hz));
            }
            if (has_npcs_) {
                // They think between steps, so no step is longer than a thought.
                end = least(end, world_.now() + most(hooks_.npcs.thought, duration::from_us(1)));
            }
            while (!agenda_.empty() && agenda_.top().at <= end) {
                take_next();
            }

            write(world_.step_to(end));
            watch_all();
            npcs_.update(world_, std::exchange(unheard_, {}));
            write_speech();
            choose(world_.now() == last);
        } while (world_.now() < last);
    }

private:
    /// A spawn, if `index` is an actor's, or else a step of the script.
    struct item {
        instant at{};
        std::size_t index = 0;
        std::int32_t times_left = 1;

        friend auto operator<=>(const item&, const item&) = default;
    };

    /// Priority lists choose after each timer and each step of the script, and each tick while they
    /// fight.
    [[nodiscard]] instant next_choice(std::int64_t hz) const {
        const instant soonest = world_.now() + duration::from_us(1);
        return least(least(priorities_.any_has_target() ? end_of_step(soonest, hz) : never,
                           most(priorities_.wake_at(world_), soonest)),
                     agenda_.empty() ? never : agenda_.top().at);
    }

    void choose(bool is_last) {
        const std::size_t before = written_;
        priorities_.play(
            world_, is_last, [&](std::span<const event> events) { write(events); },
            [&](const std::string& actor, duration length) {
                nlohmann::json entry = scenario_log::entry(world_.now(), "starved", actor);
                entry["for_ms"] = json_ms(length);
                reader_(entry);
            });
        if (written_ != before) {
            watch_all();
        }
    }

    void watch(std::size_t index, instant at) const {
        if (const auto actor = world_.find(index == no_index ? actor_id{} : ids_[index]);
            actor && hooks_.watch) {
            hooks_.watch(def_.actors[index].name, *actor, at);
        }
    }

    void watch_all() const {
        for (std::size_t i = 0; hooks_.watch && i < ids_.size(); ++i) {
            watch(i, world_.now());
        }
    }

    void write_speech() {
        for (const utterance& said : npcs_.take_said()) {
            nlohmann::json entry = scenario_log::entry(said.at, "said", log_.name_of(said.speaker));
            entry["text"] = said.text;
            reader_(entry);
        }
    }

    void take_next() {
        const item next = agenda_.top();
        agenda_.pop();
        if (next.index < ids_.size()) {
            spawn(next.index, next.at);
            return;
        }
        const script_step& step = def_.script[next.index - ids_.size()];
        if (next.times_left > 1) {
            agenda_.push({next.at + step.every, next.index, next.times_left - 1});
        }
        if (any_is(std::array{&step.actor, &step.target},
                   [&](const std::string* name) { return is_summon(*name); })) {
            write(world_.run_to(next.at)); // It may not have been summoned yet.
        }
        const refusal reason = step.is_command() ? submit(step, next.at) : act(step, next.at);
        if (reason != refusal::none) {
            write(world_.run_to(next.at));
            report(next.at, step.actor, reason, step.press ? &*step.press : nullptr);
        }
    }

    void report(instant at, const std::string& actor, refusal reason, const std::string* pressed) {
        auto entry = scenario_log::entry(at, pressed != nullptr ? "refused" : "ignored", actor);
        entry["reason"] = to_string(reason);
        if (pressed != nullptr) {
            entry["skill"] = *pressed;
        }
        reader_(entry);
    }

    /// Just before its instant, so that it comes before everything else there.
    void spawn(std::size_t index, instant at) {
        write(world_.run_to(at - duration::from_us(1)));
        const scenario_actor& actor = def_.actors[index];
        const spawned made = actor.npc
                                 ? npcs_.spawn(world_, actor.npc.key(), actor.at)
                                 : world_.spawn({.team = static_cast<std::uint32_t>(actor.team),
                                                 .level = actor.level,
                                                 .health = actor.health,
                                                 .at = actor.at,
                                                 .radius = actor.radius,
                                                 .speed = actor.speed,
                                                 .scale = actor.scale,
                                                 .character_class = actor.character_class.key(),
                                                 .race = actor.race.key(),
                                                 .faction = actor.faction.key(),
                                                 .taught_only = actor.taught_only});
        if (!made) {
            report(at, actor.name, made.reason, nullptr);
        }
        ids_[index] = made;
        log_.name(made, actor.name);
        for (const auto& worn : actor.gear) {
            world_.equip(made, world_.content().find_item(worn.key())->id);
        }
        for (const auto& given : actor.standings) {
            world_.set_standing(made, given.key.key(),
                                static_cast<std::int32_t>(given.value.rounded()));
        }
        for (const auto& given : actor.attributes) {
            world_.set_attribute(ids_[index], given.key.key(), given.value);
        }
        for (const auto& given : actor.ranks) {
            world_.teach(ids_[index], log_.skill_named(given.key.key()), given.value);
        }
        watch(index, at);
    }

    [[nodiscard]] aim aim_of(const script_step& step) const {
        if (step.point) {
            return *step.point;
        }
        return step.direction ? aim{*step.direction} : aim{id_of(step.target)};
    }

    refusal submit(const script_step& step, instant at) {
        command asked = cancel{};
        if (step.press) {
            asked = press{log_.skill_named(*step.press), aim_of(step)};
        } else if (step.hold) {
            asked = hold{log_.skill_named(*step.hold), aim_of(step)};
        } else if (step.release) {
            asked = release{log_.skill_named(*step.release)};
        } else if (step.move) {
            asked = move{*step.move};
        } else if (step.proceed) {
            asked = proceed{log_.skill_named(step.proceed.key())};
        }
        if (!world_.find(id_of(step.actor))) {
            return refusal::unknown_actor;
        }
        world_.submit(id_of(step.actor), asked, at);
        return refusal::none;
    }

    refusal act(const script_step& step, instant at) {
        write(world_.run_to(at));
        const actor_id id = id_of(step.actor);
        if (step.effect) {
            for_each_effect(std::span{&*step.effect, 1}, [this](const effect& each) {
                if (const auto* raised = std::get_if<game_event>(&each.what)) {
                    log_.name(*raised);
                }
            });
            return world_.give(id, *step.effect, id_of(step.source),
                               step.skill ? log_.skill_named(step.skill.key()) : skill_id{});
        }
        if (step.team) {
            return world_.set_team(id, static_cast<std::uint32_t>(*step.team));
        }
        if (step.equip || step.unequip) {
            return step.equip ? world_.equip(id, world_.content().find_item(step.equip.key())->id)
                              : world_.unequip(id, *step.unequip);
        }
        if (step.train || step.experience) {
            return step.train ? world_.train(id, log_.skill_named(step.train.key()))
                              : world_.gain_experience(id, *step.experience);
        }
        if (step.revive || step.despawn) {
            watch(names_.find(step.actor), at);
            return step.revive ? world_.revive(id) : world_.despawn(id);
        }
        if (!world_.find(id)) {
            return refusal::unknown_actor;
        }
        if (step.say || step.hail) {
            const refusal reason = step.say ? npcs_.tell(world_, id_of(step.target), id, *step.say)
                                            : npcs_.hail(world_, id_of(step.target), id);
            write_speech();
            return reason;
        }
        if (step.relog) {
            return relog(step);
        }
        return step.probe ? probe(id, at) : walk(step, id);
    }

    refusal walk(const script_step& step, actor_id id) {
        if (npcs_.find(id) != nullptr) {
            return npcs_.walk(world_, id, step.move_to, step.notice);
        }
        for (const position& goal : step.move_to) {
            world_.submit(id,
                          move_to{goal, &goal == &step.move_to.back() ? step.notice : distance{},
                                  &goal != step.move_to.data()});
        }
        return refusal::none;
    }

    refusal relog(const script_step& step) {
        actor_id& id = ids_[names_.find(step.actor)];
        world_.catch_up(id);
        const bytes saved = to_bytes(*save_actor(world_, id));
        world_.despawn(id);
        const result<loaded_actor> loaded = load_actor(
            world_, *actor_from_bytes(saved), {.offline = step.relog->offline, .same_world = true});
        if (!loaded) {
            return refusal::no_room;
        }
        id = loaded->id;
        log_.name(id, step.actor);
        return refusal::none;
    }

    refusal probe(actor_id id, instant at) {
        world_.catch_up(id);
        const auto actor = *world_.find(id);
        nlohmann::json entry = log_.probe(at, actor);
        if (const npc_brain* brain = npcs_.find(id)) {
            entry["mood"] = to_string(brain->mood);
            if (brain->hated.target) {
                entry["target"] = log_.name_of(brain->hated.target);
            }
            world_.for_each_actor([&](const auto& other) {
                if (npcs_.find(other.id()) == nullptr) {
                    entry["regards"][log_.name_of(other.id())] = to_string(actor.regard_for(other));
                }
            });
        }
        if (hooks_.probe) {
            hooks_.probe(world_, id, entry);
        }
        reader_(entry);
        return refusal::none;
    }

    [[nodiscard]] actor_id id_of(const std::string& name) const {
        if (is_summon(name)) {
            return log_.summon_named(name);
        }
        return name.empty() ? actor_id{} : ids_[names_.find(name)];
    }

    [[nodiscard]] bool is_summon(const std::string& name) const {
        return !summon_kind(name).empty() && names_.find(name) == no_index;
    }

    void write(std::span<const event> events) {
        written_ += events.size();
        if (has_npcs_) {
            unheard_.insert(unheard_.end(), events.begin(), events.end());
        }
        for (const event& happened : events) {
            if (happened.kind == event_kind::summoned) {
                log_.name_summon(happened);
            }
            reader_(log_.entry(happened));
        }
    }

    const scenario_def& def_;
    World& world_;
    const log_reader& reader_;
    const scenario_hooks<World>& hooks_;
    basic_npc_director<World> npcs_;
    scenario_log log_;
    key_lookup names_;
    std::vector<actor_id> ids_;
    priority_lists<World> priorities_{def_, names_, ids_};
    std::size_t written_ = 0;
    bool has_npcs_ = !world_.content().def().npcs.empty();
    /// Events that the NPCs have yet to be told of.
    std::vector<event> unheard_;
    std::priority_queue<item, std::vector<item>, std::greater<>> agenda_;
};

} // namespace detail

} // namespace windup
