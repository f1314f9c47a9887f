#pragma once

#include <windup/detail/io/scenario_stage.hpp>
#include <windup/save/actor_save.hpp>

#include <queue>

namespace windup::detail {

/// Spawns a scenario's actors and takes its script's steps, in order of time.
class scenario_script {
public:
    explicit scenario_script(scenario_stage& stage) : stage_{stage} {
        for (std::size_t i = 0; i < stage_.def.actors.size(); ++i) {
            agenda_.push({instant{stage_.def.actors[i].spawn}, i, 1});
        }
        for (std::size_t i = 0; i < stage_.def.script.size(); ++i) {
            agenda_.push({instant{stage_.def.script[i].at}, stage_.ids.size() + i,
                          stage_.def.script[i].times});
        }
    }

    /// `never` once all have been taken.
    [[nodiscard]] instant next_due() const { return agenda_.empty() ? never : agenda_.top().at; }

    void take_those_due(instant at) {
        while (next_due() <= at) {
            take_next();
        }
    }

private:
    /// By `index`: the actors' spawns, the script's steps, and then the NPCs' first thoughts.
    struct item {
        instant at{};
        std::size_t index = 0;
        std::int32_t times_left = 1;

        friend auto operator<=>(const item&, const item&) = default;
    };

    [[nodiscard]] std::size_t first_thoughts() const {
        return stage_.ids.size() + stage_.def.script.size();
    }

    /// A new NPC sees the scene as the script has set it in that instant.
    void start_thinking(actor_id id, instant at) {
        stage_.write(stage_.world.run_to(at));
        if (const actor_record* npc = stage_.sim.actors.find(id); npc != nullptr && npc->alive()) {
            think_by(stage_.sim, *npc, at);
        }
    }

    void take_next() {
        const item next = agenda_.top();
        agenda_.pop();
        if (next.index < stage_.ids.size()) {
            spawn(next.index, next.at);
            return;
        }
        if (next.index >= first_thoughts()) {
            start_thinking(stage_.ids[next.index - first_thoughts()], next.at);
            return;
        }
        const script_step& step = stage_.def.script[next.index - stage_.ids.size()];
        if (next.times_left > 1) {
            agenda_.push({next.at + step.every, next.index, next.times_left - 1});
        }
        if (any_is(std::array{&step.actor, &step.target},
                   [&](const std::string* name) { return is_summon(*name); })) {
            stage_.write(stage_.world.run_to(next.at)); // It may not have been summoned yet.
        }
        const refusal reason = step.is_command() ? submit(step, next.at) : act(step, next.at);
        if (const actor_id id = id_of(step.actor)) {
            stage_.priorities.note(id);
            if (stage_.observer != nullptr && !step.is_command()) {
                stage_.observer->change(stage_.sim, id);
            }
        }
        if (reason != refusal::none) {
            stage_.write(stage_.world.run_to(next.at));
            report(next.at, step.actor, reason, step.press ? &*step.press : nullptr);
        }
    }

    void report(instant at, const std::string& actor, refusal reason, const std::string* pressed) {
        auto entry = scenario_log::entry(at, pressed != nullptr ? "refused" : "ignored", actor);
        entry["reason"] = to_string(reason);
        if (pressed != nullptr) {
            entry["skill"] = *pressed;
        }
        stage_.write(entry);
    }

    /// Just before its instant, so that it comes before everything else there.
    void spawn(std::size_t index, instant at) {
        if (stage_.world.now() < at) {
            stage_.write(stage_.world.run_to(at - duration::from_us(1)));
        }
        const scenario_actor& actor = stage_.def.actors[index];
        const spawned made =
            actor.npc ? stage_.npcs.spawn(stage_.world, actor.npc.key(), actor.at)
                      : stage_.world.spawn({.team = static_cast<std::uint32_t>(actor.team),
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
        stage_.ids[index] = made;
        for (const auto& tag : actor.tags) {
            stage_.world.set_tag(made, tag.key());
        }
        for (const auto& given : actor.counts) {
            const auto count = static_cast<std::int32_t>(given.value.rounded());
            if (const refusal reason = stage_.world.set_count(
                    made, stage_.world.content().find_item(given.key.key())->id, count);
                made && reason != refusal::none) {
                report(at, actor.name, reason, nullptr);
            }
        }
        for (const auto& worn : actor.gear) {
            stage_.world.equip(made, stage_.world.content().find_item(worn.key())->id);
        }
        for (const auto& given : actor.standings) {
            stage_.world.set_standing(made, given.key.key(),
                                      static_cast<std::int32_t>(given.value.rounded()));
        }
        for (const auto& given : actor.attributes) {
            stage_.world.set_attribute(stage_.ids[index], given.key.key(), given.value);
        }
        for (const auto& given : actor.ranks) {
            stage_.world.teach(stage_.ids[index], stage_.log.skill_named(given.key.key()),
                               given.value);
        }
        if (actor_record* ready = stage_.sim.actors.find(made)) {
            fill_up(stage_.sim, *ready);
            if (ready->has<npc_state>()) {
                stage_.sim.actors.edit<npc_state>(*ready).next_thought = never;
                agenda_.push({at, first_thoughts() + index});
            }
        }
        stage_.announce(index, at);
        stage_.watch(index, at);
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
            asked = press{stage_.log.skill_named(*step.press), aim_of(step), step.approach};
        } else if (step.hold) {
            asked = hold{stage_.log.skill_named(*step.hold), aim_of(step)};
        } else if (step.release) {
            asked = release{stage_.log.skill_named(*step.release)};
        } else if (step.move) {
            asked = move{*step.move};
        } else if (step.proceed) {
            asked = proceed{stage_.log.skill_named(step.proceed.key())};
        }
        if (!stage_.world.find(id_of(step.actor))) {
            return refusal::unknown_actor;
        }
        stage_.world.submit(id_of(step.actor), asked, at);
        return refusal::none;
    }

    refusal act(const script_step& step, instant at) {
        stage_.write(stage_.world.run_to(at));
        const actor_id id = id_of(step.actor);
        if (step.effect) {
            for_each_effect(std::span{&*step.effect, 1}, [this](const effect& each) {
                if (const auto* raised = std::get_if<game_event>(&each.what)) {
                    stage_.log.name(*raised);
                }
            });
            return stage_.world.give(id, *step.effect, id_of(step.source),
                                     step.skill ? stage_.log.skill_named(step.skill.key())
                                                : skill_id{});
        }
        if (step.team) {
            return stage_.world.set_team(id, static_cast<std::uint32_t>(*step.team));
        }
        if (step.equip || step.unequip) {
            return step.equip ? stage_.world.equip(
                                    id, stage_.world.content().find_item(step.equip.key())->id)
                              : stage_.world.unequip(id, *step.unequip);
        }
        if (step.train || step.experience) {
            return step.train ? stage_.world.train(id, stage_.log.skill_named(step.train.key()))
                              : stage_.world.gain_experience(id, *step.experience);
        }
        if (step.revive || step.despawn) {
            stage_.watch(stage_.names.find(step.actor), at);
            return step.revive ? stage_.world.revive(id) : stage_.world.despawn(id);
        }
        if (!stage_.world.find(id)) {
            return refusal::unknown_actor;
        }
        if (step.say || step.hail) {
            const refusal reason =
                step.say ? stage_.npcs.tell(stage_.world, id_of(step.target), id, *step.say)
                         : stage_.npcs.hail(stage_.world, id_of(step.target), id);
            stage_.write_speech();
            return reason;
        }
        if (step.relog) {
            return relog(step);
        }
        return step.probe ? probe(id, at) : walk(step, id);
    }

    refusal walk(const script_step& step, actor_id id) {
        if (stage_.npcs.find(id) != nullptr) {
            return stage_.npcs.walk(stage_.world, id, step.move_to, step.notice);
        }
        for (const position& goal : step.move_to) {
            stage_.world.submit(
                id, move_to{goal, &goal == &step.move_to.back() ? step.notice : distance{},
                            &goal != step.move_to.data()});
        }
        return refusal::none;
    }

    refusal relog(const script_step& step) {
        const std::size_t index = stage_.names.find(step.actor);
        actor_id& id = stage_.ids[index];
        stage_.world.catch_up(id);
        const bytes saved = to_bytes(*save_actor(stage_.world, id));
        stage_.world.despawn(id);
        stage_.priorities.note(id);
        const result<loaded_actor> loaded =
            load_actor(stage_.world, *actor_from_bytes(saved),
                       {.offline = step.relog->offline, .same_world = true});
        if (!loaded) {
            return refusal::no_room;
        }
        id = loaded->id;
        stage_.announce(index, stage_.world.now());
        return refusal::none;
    }

    refusal probe(actor_id id, instant at) {
        stage_.world.catch_up(id);
        const auto actor = *stage_.world.find(id);
        nlohmann::json entry = stage_.log.probe(at, actor);
        for (const global_def& each : stage_.world.content().def().globals) {
            entry["globals"][each.key] = json_fixed(*stage_.world.global(each.key));
        }
        if (const npc_brain* brain = stage_.npcs.find(id); brain != nullptr && !actor.is_object()) {
            entry["mood"] = to_string(brain->mood);
            if (brain->target) {
                entry["target"] = stage_.log.name_of(brain->target);
            }
            stage_.world.for_each_actor([&](const auto& other) {
                if (stage_.npcs.find(other.id()) == nullptr) {
                    entry["regards"][stage_.log.name_of(other.id())] =
                        to_string(actor.regard_for(other));
                }
            });
        }
        if (stage_.hooks.probe) {
            stage_.hooks.probe(id, entry);
        }
        stage_.write(entry);
        return refusal::none;
    }

    [[nodiscard]] actor_id id_of(const std::string& name) const {
        if (is_summon(name)) {
            return stage_.log.summon_named(name);
        }
        return name.empty() ? actor_id{} : stage_.ids[stage_.names.find(name)];
    }

    [[nodiscard]] bool is_summon(const std::string& name) const {
        return !summon_kind(name).empty() && stage_.names.find(name) == no_index;
    }

    scenario_stage& stage_;
    std::priority_queue<item, std::vector<item>, std::greater<>> agenda_;
};

} // namespace windup::detail
