#pragma once

#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/io/scenario_def.hpp>
#include <windup/detail/io/target_index.hpp>

namespace windup::detail {

/// What all of a scenario's priority lists share.
struct priority_scene {
    world_state& sim;
    const key_lookup& names;
    /// By actor in the scenario. It follows their spawns.
    const std::vector<actor_id>& ids;
    target_index targets{sim};
};

/// What may change a list's choice, apart from a change to its own actor.
struct list_wait {
    /// When time alone does.
    instant until = never;
    /// Targets that block this line, and those whom a condition reads.
    std::vector<actor_id> targets{};
    std::vector<actor_id> read{};
    /// The longest reach that fell short of a target.
    std::optional<distance> reach{};
    bool lacks_target = false;
    /// Whether it is free and idle, and only a cost keeps a skill from starting.
    bool is_starved = false;

    void clear() {
        targets.clear();
        read.clear();
        *this = {never, std::move(targets), std::move(read)};
    }
};

/// Plays one actor of a scenario: it presses the first skill of a list that suits and can start,
/// and otherwise walks up to its target.
class priority_list {
public:
    priority_list(const scenario_actor& played, priority_scene& scene)
        : played_{&played}, scene_{&scene}, place_{scene.names.find(played.name)},
          rests_until_(played.priority.size()) {}

    [[nodiscard]] const std::string& name() const { return played_->name; }
    [[nodiscard]] actor_id id() const { return scene_->ids[place_]; }

    /// As of its last choice.
    [[nodiscard]] const list_wait& wait() const { return wait_; }

    /// Submits at most one skill. Returns whether it should choose again once that has run.
    bool choose() {
        actor_record* actor = sim().actors.find(id());
        wait_.clear();
        nearest_enemy_.reset();
        if (actor == nullptr || !actor->alive()) {
            return false;
        }
        if (charging_ && follow_charge(*actor)) {
            return true;
        }
        if (actor->is_waiting()) {
            return false;
        }
        const actor_record* pursued = nullptr;
        for (std::size_t line = 0; line < rests_until_.size(); ++line) {
            const actor_record* target = is_ready(*actor, line) ? target_of(*actor, line) : nullptr;
            if (target == nullptr) {
                continue;
            }
            const use_result said = validate_line(*actor, line, *target);
            if (said.reason == refusal::none) {
                use(*actor, line, *target);
                return true;
            }
            if (said.reason == refusal::moving) {
                submit(move{});
                return true;
            }
            note_refusal(*actor, line, *target, said);
            pursued = pursued == nullptr && said.reason == refusal::out_of_reach ? target : pursued;
        }
        if (!actor->busy()) {
            pursue(pursued);
        }
        return false;
    }

private:
    struct charge {
        skill_id skill{};
        std::uint32_t cast = 0;
        instant until{};
    };

    [[nodiscard]] world_state& sim() const { return scene_->sim; }

    void submit(const command& asked) const { detail::submit(sim(), id(), asked, sim().now); }

    [[nodiscard]] const skill& key_of(std::size_t line) const {
        return sim().skill_at(played_->priority[line].skill.index());
    }

    /// Whether all that does not depend on a target allows it.
    bool is_ready(const actor_record& actor, std::size_t line) {
        const skill& used = stage_of(sim(), actor, key_of(line));
        if ((actor.busy() && !used.def->during_cast) ||
            validate_press(sim(), actor, &key_of(line)) != refusal::none) {
            return false;
        }
        const instant ready = most(rests_until_[line], ready_time(sim(), actor, used));
        if (ready > sim().now) {
            wait_.until = least(wait_.until, ready);
        }
        return ready <= sim().now;
    }

    /// A roll is the same until the actor's next cast or the next whole second, however often the
    /// list is tried.
    [[nodiscard]] fixed value_of(const formula& asked, const actor_record& actor, std::size_t line,
                                 const actor_record& target) const {
        const skill& used = stage_of(sim(), actor, key_of(line));
        const std::uint64_t which =
            hasher{}
                .add(std::uint64_t{line}, sim().now.us() / 1'000'000, std::string_view{"priority"})
                .value();
        effect_context context = context_from(
            actor, causal_path::of_cast(actor.id, actor.cast_number, used.id).branch(which));
        context.struck = target.id;
        context.aimed = target.id;
        context.rank = rank_of(sim(), actor, used);
        return evaluate(sim(), asked, context);
    }

    [[nodiscard]] const actor_record* chosen(const actor_record& actor, std::size_t line) const {
        const target_choice& choice = *played_->priority[line].choice;
        const target_index::query asked{actor, choice.who, choice.within};
        const auto accept = [&](const actor_record& other) {
            return !(choice.others && other.id == actor.id) &&
                   (!choice.when || value_of(*choice.when, actor, line, other) != 0);
        };
        if (!choice.least) {
            return choice.order == choice_order::weakest ? scene_->targets.weakest(asked, accept)
                                                         : scene_->targets.nearest(asked, accept);
        }
        std::optional<std::pair<fixed, actor_id>> best;
        scene_->targets.for_each(asked, [&](const actor_record& other) {
            if (accept(other)) {
                const std::pair each{value_of(*choice.least, actor, line, other), other.id};
                best = least(best.value_or(each), each);
            }
        });
        return best ? &sim().actors[best->second] : nullptr;
    }

    /// Null if there is nobody.
    const actor_record* target_of(const actor_record& actor, std::size_t line) {
        const priority_entry& entry = played_->priority[line];
        const actor_record* found = nullptr;
        if (entry.choice) {
            found = chosen(actor, line);
        } else if (!entry.target.empty()) {
            found = sim().actors.find(scene_->ids[scene_->names.find(entry.target)]);
            const bool wants_dead = key_of(line).target == target_mode::dead_ally;
            found = found != nullptr && found->alive() != wants_dead ? found : nullptr;
        } else {
            if (!nearest_enemy_) {
                nearest_enemy_ =
                    scene_->targets.nearest({actor}, [](const actor_record&) { return true; });
            }
            found = *nearest_enemy_;
        }
        wait_.lacks_target = wait_.lacks_target || found == nullptr;
        return found;
    }

    /// A skill for an ally goes on the caster, unless the line names or chooses someone.
    static aim aim_for(const priority_entry& entry, const skill& used, const actor_record& target) {
        return used.target == target_mode::ally && entry.target.empty() && !entry.choice
                   ? aim{}
                   : aim{target.id};
    }

    [[nodiscard]] use_result validate_line(const actor_record& actor, std::size_t line,
                                           const actor_record& target) const {
        const priority_entry& entry = played_->priority[line];
        const skill& used = stage_of(sim(), actor, key_of(line));
        if (entry.when && value_of(*entry.when, actor, line, target) == 0) {
            return {refusal::condition};
        }
        // It is validated as if it stood still, so that it stops only for a skill that would then
        // start.
        const use_result said =
            validate_use(sim(), actor, used, aim_for(entry, used, target), true);
        if (said.reason != refusal::none) {
            return said;
        }
        const bool needs_reach = used.reach > distance{} && used.target != target_mode::ally &&
                                 used.target != target_mode::marker;
        if (const refusal reason =
                needs_reach ? validate_start_reach(sim(), {actor, used, target.id},
                                                   position_of(sim(), actor.id),
                                                   position_of(sim(), target.id), target.radius)
                            : refusal::none;
            reason != refusal::none) {
            return {reason};
        }
        return {is_refused_for_walking(sim(), {actor, used, target.id}) ? refusal::moving
                                                                        : refusal::none};
    }

    void note_refusal(const actor_record& actor, std::size_t line, const actor_record& target,
                      const use_result& said) {
        const skill& used = stage_of(sim(), actor, key_of(line));
        const auto reads_target = [](const std::optional<formula>& condition) {
            return condition && any_is(steps_of(*condition), [](const formula_step& step) {
                       return is_about_an_actor(step.op) && step.who == subject::target;
                   });
        };
        const bool is_read = reads_target(played_->priority[line].when) ||
                             (said.reason == refusal::condition && reads_target(used.def->when));
        (is_read ? wait_.read : wait_.targets).push_back(target.id);
        wait_.until = least(wait_.until, said.from);
        wait_.is_starved = wait_.is_starved || (said.reason == refusal::cost && !actor.busy());
        if (said.reason == refusal::out_of_reach) {
            wait_.reach =
                most(wait_.reach.value_or(distance{}), reach_of(sim(), {actor, used, target.id}));
        }
    }

    void use(const actor_record& actor, std::size_t line, const actor_record& target) {
        const priority_entry& entry = played_->priority[line];
        const skill& key = key_of(line);
        const aim at = aim_for(entry, stage_of(sim(), actor, key), target);
        rests_until_[line] = sim().now + sim().tables().def.rules.hold_repeat;
        if (!actor.busy()) {
            pursue(nullptr);
        }
        if (entry.charge == duration{} || actor.busy()) {
            submit(press{key.id, at});
        } else {
            submit(hold{key.id, at});
            charging_ = {key.id, actor.cast_number + 1, sim().now + entry.charge};
        }
    }

    /// Returns whether it has submitted the release.
    bool follow_charge(actor_record& actor) {
        actor.holding = false; // The charge goes on, and the skill is not used again when it ends.
        const charge held = *charging_;
        const bool goes_on = actor.busy() && actor.cast_number == held.cast;
        if (goes_on && sim().now < held.until) {
            wait_.until = held.until;
            return false;
        }
        charging_.reset();
        if (goes_on) {
            submit(release{held.skill});
        }
        return goes_on;
    }

    /// With nobody, it stops, unless the script set it walking.
    void pursue(const actor_record* target) {
        if (std::exchange(is_pursuing_, target != nullptr) || is_pursuing_) {
            const position from = position_of(sim(), id());
            submit(move{direction::between(
                from, target == nullptr ? from : position_of(sim(), target->id))});
        }
    }

    const scenario_actor* played_;
    priority_scene* scene_;
    std::uint32_t place_;
    /// By line. It keeps an instant skill with no cooldown from being used for ever in one instant.
    std::vector<instant> rests_until_;
    list_wait wait_;
    /// Found at most once in a choice.
    std::optional<const actor_record*> nearest_enemy_;
    bool is_pursuing_ = false;
    std::optional<charge> charging_;
};

} // namespace windup::detail
