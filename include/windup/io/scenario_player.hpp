#pragma once

#include <windup/io/priority_lists.hpp>
#include <windup/io/scenario.hpp>
#include <windup/io/scenario_log.hpp>
#include <windup/io/scenario_observer.hpp>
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

/// The end of the step that `at` falls in. Step k ends at floor(k * 1,000,000 / hz) microseconds.
constexpr instant end_of_step(instant at, std::int64_t hz) {
    const std::int64_t step = mul_div(at.us(), hz, 1'000'000, rounding::up);
    return instant::from_us(mul_div(step, 1'000'000, hz, rounding::down));
}

template <class World>
class scenario_player {
public:
    /// The reader may be empty, and the observer null.
    scenario_player(const scenario& played, World& world, const log_reader& reader,
                    const scenario_hooks<World>& hooks, scenario_observer* observer)
        : def_{scenario_access::def(played)}, world_{world}, reader_{reader}, hooks_{hooks},
          observer_{observer}, npcs_{hooks.npcs}, log_{played.content}, names_{actor_names(def_)},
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
        sim_.trace.is_on = observer_ != nullptr || !priorities_.empty();
        sim_.keeps_breakdowns = sim_.keeps_breakdowns || observer_ != nullptr;
        do {
            const instant end = least(end_of_next_step(hz, last), last);
            for (instant at = next_pause(); at < end; at = next_pause()) {
                take_those_due(at);
                write(world_.run_to(at));
                choose(false);
            }
            take_those_due(end);
            write(world_.step_to(end));
            watch_all();
            npcs_.update(world_, std::exchange(unheard_, {}));
            write_speech();
            const std::size_t written = written_;
            priorities_.note_end_of_step();
            choose(world_.now() == last);
            if (written_ != written) {
                watch_all();
            }
            if (observer_ != nullptr) {
                observer_->end_step(sim_);
            }
        } while (world_.now() < last);
        sim_.trace = {};
    }

private:
    /// A spawn, if `index` is an actor's, or else a step of the script.
    struct item {
        instant at{};
        std::size_t index = 0;
        std::int32_t times_left = 1;

        friend auto operator<=>(const item&, const item&) = default;
    };

    /// Steps in which nothing happens or moves are run as one, so years pass quickly.
    [[nodiscard]] instant end_of_next_step(std::int64_t hz, instant last) {
        // An NPC that holds its attack counts as acting, or its next thought could be put off.
        const bool is_busy =
            director_access::brains(npcs_).holds_skipped != 0 || priorities_.any_has_target();
        const instant busy = is_busy ? world_.now()
                                     : least(least(world_.quiet_until().value_or(last), last),
                                             least(next_on_agenda(), priorities_.wake_at()));
        const instant end = end_of_step(most(busy, world_.now() + duration::from_us(1)), hz);
        // NPCs think between steps, so no step is longer than a thought.
        return has_npcs_
                   ? least(end, world_.now() + most(hooks_.npcs.thought, duration::from_us(1)))
                   : end;
    }

    [[nodiscard]] instant next_on_agenda() const {
        return agenda_.empty() ? never : agenda_.top().at;
    }

    /// Priority lists and the observer see the world at each instant at which something happens.
    [[nodiscard]] instant next_pause() const {
        if (!sim_.trace.is_on) {
            return never;
        }
        const instant timer = least(least(sim_.timers.none_before(), priorities_.wake_at()),
                                    sim_.commands.first_due(sim_.now));
        const bool is_due = !sim_.commands.prompt.empty();
        return least(next_on_agenda(),
                     is_due ? sim_.now : most(timer, sim_.now + duration::from_us(1)));
    }

    void take_those_due(instant at) {
        while (next_on_agenda() <= at) {
            take_next();
        }
    }

    void choose(bool is_last) {
        priorities_.play(
            is_last, [&] { write(world_.run_to(world_.now())); },
            [&](const priority_list& list, duration length) {
                nlohmann::json entry = scenario_log::entry(world_.now(), "starved", list.name());
                entry["for_ms"] = json_ms(length);
                write(entry);
                if (observer_ != nullptr) {
                    observer_->starved(sim_, list.name(), length);
                }
            });
    }

    void announce(std::size_t index, instant at) {
        log_.name(ids_[index], def_.actors[index].name);
        priorities_.add_actor(index);
        if (observer_ != nullptr && ids_[index]) {
            observer_->arrive(sim_, ids_[index], def_.actors[index].name, at);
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
            write(entry);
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
        if (const actor_id id = id_of(step.actor)) {
            priorities_.note(id);
            if (observer_ != nullptr && !step.is_command()) {
                observer_->change(sim_, id);
            }
        }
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
        write(entry);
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
        announce(index, at);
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
        const std::size_t index = names_.find(step.actor);
        actor_id& id = ids_[index];
        world_.catch_up(id);
        const bytes saved = to_bytes(*save_actor(world_, id));
        world_.despawn(id);
        priorities_.note(id);
        const result<loaded_actor> loaded = load_actor(
            world_, *actor_from_bytes(saved), {.offline = step.relog->offline, .same_world = true});
        if (!loaded) {
            return refusal::no_room;
        }
        id = loaded->id;
        announce(index, world_.now());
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
        write(entry);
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
                if (observer_ != nullptr) {
                    observer_->arrive(sim_, happened.actor, log_.name_of(happened.actor),
                                      happened.at);
                }
            }
            if (reader_) {
                reader_(log_.entry(happened));
            }
        }
        priorities_.note(events);
        if (observer_ != nullptr) {
            observer_->see(sim_, events);
        }
        sim_.trace.areas.clear();
        sim_.trace.enabled.clear();
    }

    void write(const nlohmann::json& entry) const {
        if (reader_) {
            reader_(entry);
        }
    }

    const scenario_def& def_;
    World& world_;
    world_state& sim_ = world_access::state(world_);
    const log_reader& reader_;
    const scenario_hooks<World>& hooks_;
    scenario_observer* observer_;
    basic_npc_director<World> npcs_;
    scenario_log log_;
    key_lookup names_;
    std::vector<actor_id> ids_;
    priority_lists priorities_{def_, sim_, names_, ids_};
    std::size_t written_ = 0;
    bool has_npcs_ = !world_.content().def().npcs.empty();
    /// Events that the NPCs have yet to be told of.
    std::vector<event> unheard_;
    std::priority_queue<item, std::vector<item>, std::greater<>> agenda_;
};

} // namespace detail

} // namespace windup
