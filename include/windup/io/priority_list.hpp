#pragma once

#include <windup/io/scenario_def.hpp>
#include <windup/sim/world_access.hpp>

namespace windup::detail {

/// Plays one actor of a scenario: it presses the first skill of a list that suits and can start,
/// and otherwise walks up to its enemy.
template <class World>
class priority_list {
public:
    /// `ids` is by actor in the scenario, and follows their spawns.
    priority_list(const scenario_actor& played, const key_lookup& names,
                  const std::vector<actor_id>& ids)
        : played_{&played}, names_{&names}, ids_{&ids}, rests_until_(played.priority.size()) {}

    [[nodiscard]] const std::string& name() const { return played_->name; }

    /// When time alone next changes its choice.
    [[nodiscard]] instant wake_at() const { return wake_at_; }

    /// Whether, when it last chose, it was free and idle, and only a cost kept a skill from
    /// starting.
    [[nodiscard]] bool is_starved() const { return is_starved_; }

    /// Whether it had anyone to fight, so that a walk or a condition may change its choice at any
    /// time.
    [[nodiscard]] bool has_target() const { return has_target_; }

    /// Submits at most one skill. Returns whether it should choose again once that has run.
    bool choose(World& where) {
        auto& sim = world_access::state(where);
        actor_record* actor = sim.actors.find(id_of(played_->name));
        wake_at_ = never;
        is_starved_ = has_target_ = false;
        if (actor == nullptr || !actor->alive()) {
            return false;
        }
        if (charging_ && follow_charge(where, *actor)) {
            return true;
        }
        if (actor->is_waiting()) {
            return false;
        }
        const actor_record* enemy = nearest_enemy(sim, *actor);
        const actor_record* pursued = nullptr;
        for (std::size_t place = 0; place < rests_until_.size(); ++place) {
            const priority_entry& entry = played_->priority[place];
            const actor_record* target =
                entry.target.empty() ? enemy : sim.actors.find(id_of(entry.target));
            has_target_ = has_target_ || (target != nullptr && target->alive());
            const use_result said = validate_entry(sim, *actor, place, target);
            if (said.reason == refusal::none) {
                use(where, *actor, place, *target);
                return true;
            }
            if (said.reason == refusal::moving) {
                where.submit(actor->id, move{});
                return true;
            }
            wake_at_ = least(wake_at_, said.from);
            is_starved_ = is_starved_ || (said.reason == refusal::cost && !actor->busy());
            pursued = pursued == nullptr && said.reason == refusal::out_of_reach ? target : pursued;
        }
        if (!actor->busy()) {
            pursue(where, *actor, pursued);
        }
        return false;
    }

private:
    struct charge {
        skill_id skill{};
        std::uint32_t cast = 0;
        instant until{};
    };

    [[nodiscard]] actor_id id_of(const std::string& actor) const {
        return (*ids_)[names_->find(actor)];
    }

    /// At any distance.
    [[nodiscard]] const actor_record* nearest_enemy(const simulation& sim,
                                                    const actor_record& actor) const {
        nearby_actor nearest;
        for (const actor_record& other : sim.actors.slots()) {
            if (other.id && is_on_side(sim, side::enemies, {actor.id, actor.team}, other) &&
                can_see(actor, other)) {
                const nearby_actor each{&other, offset_between(sim, actor.id, other.id)};
                if (nearest.who == nullptr || is_nearer(each, nearest, measured_to::edge)) {
                    nearest = each;
                }
            }
        }
        return nearest.who;
    }

    /// A skill for an ally goes on the caster, unless the entry names someone.
    static aim aim_for(const priority_entry& entry, const skill& used, const actor_record& target) {
        return used.target == target_mode::ally && entry.target.empty() ? aim{} : aim{target.id};
    }

    use_result validate_entry(const simulation& sim, const actor_record& actor, std::size_t place,
                              const actor_record* target) const {
        const priority_entry& entry = played_->priority[place];
        const skill& used = stage_of(sim, actor, sim.skill_at(entry.skill.index()));
        if (target == nullptr || !target->alive() || (actor.busy() && !used.def->during_cast) ||
            validate_press(sim, actor, &sim.skill_at(entry.skill.index())) != refusal::none) {
            return {refusal::unusable};
        }
        if (sim.now < rests_until_[place]) {
            return {refusal::cooldown, rests_until_[place]};
        }
        effect_context context = context_from(actor, {.skill = used.id});
        context.struck = target->id;
        context.rank = rank_of(sim, actor, used);
        if (entry.when && evaluate(sim, *entry.when, context) == 0) {
            return {refusal::condition};
        }
        // It is validated as if it stood still, so that it stops only for a skill that would then
        // start.
        actor_record standing = actor;
        standing.walk = {};
        const use_result said = validate_use(sim, standing, used, aim_for(entry, used, *target));
        if (said.reason != refusal::none) {
            return said;
        }
        const bool needs_reach = used.reach > distance{} && used.target != target_mode::ally &&
                                 used.target != target_mode::marker;
        if (const refusal reason =
                needs_reach ? validate_start_reach(sim, {actor, used, target->id},
                                                   position_of(sim, actor.id),
                                                   position_of(sim, target->id), target->radius)
                            : refusal::none;
            reason != refusal::none) {
            return {reason};
        }
        return {used.moving == moving_mode::cancels && actor.walking() ? refusal::moving
                                                                       : refusal::none};
    }

    void use(World& where, const actor_record& actor, std::size_t place,
             const actor_record& target) {
        const priority_entry& entry = played_->priority[place];
        const skill& key = where.content().skills()[entry.skill.index()];
        const aim at = aim_for(entry, stage_of(world_access::state(where), actor, key), target);
        rests_until_[place] = where.now() + where.content().def().rules.hold_repeat;
        if (!actor.busy()) {
            pursue(where, actor, nullptr);
        }
        if (entry.charge == duration{} || actor.busy()) {
            where.submit(actor.id, press{key.id, at});
        } else {
            where.submit(actor.id, hold{key.id, at});
            charging_ = {key.id, actor.cast_number + 1, where.now() + entry.charge};
        }
    }

    /// Returns whether it has submitted the release.
    bool follow_charge(World& where, actor_record& actor) {
        actor.holding = false; // The charge goes on, and the skill is not used again when it ends.
        const charge held = *charging_;
        const bool goes_on = actor.busy() && actor.cast_number == held.cast;
        if (goes_on && where.now() < held.until) {
            wake_at_ = held.until;
            return false;
        }
        charging_.reset();
        if (goes_on) {
            where.submit(actor.id, release{held.skill});
        }
        return goes_on;
    }

    /// With nobody, it stops, unless the script set it walking.
    void pursue(World& where, const actor_record& actor, const actor_record* target) {
        if (std::exchange(is_pursuing_, target != nullptr) || is_pursuing_) {
            const position from = where.space().position_of(actor.id);
            where.submit(
                actor.id,
                move{direction::between(
                    from, target == nullptr ? from : where.space().position_of(target->id))});
        }
    }

    const scenario_actor* played_;
    const key_lookup* names_;
    const std::vector<actor_id>* ids_;
    /// By entry. It keeps an instant skill with no cooldown from being used for ever in one
    /// instant.
    std::vector<instant> rests_until_;
    instant wake_at_ = never;
    bool is_starved_ = false;
    bool is_pursuing_ = false;
    bool has_target_ = false;
    std::optional<charge> charging_;
};

/// Runs all of a scenario's priority lists between its steps.
template <class World>
class priority_lists {
public:
    priority_lists(const scenario_def& def, const key_lookup& names,
                   const std::vector<actor_id>& ids) {
        for (const scenario_actor& actor : def.actors) {
            if (!actor.priority.empty()) {
                lists_.emplace_back(actor, names, ids);
            }
        }
        starved_since_.resize(lists_.size(), never);
    }

    [[nodiscard]] bool empty() const { return lists_.empty(); }

    [[nodiscard]] bool any_has_target() const {
        return any_is(lists_, [](const priority_list<World>& each) { return each.has_target(); });
    }

    /// The next instant at which a timer may change someone's choice.
    [[nodiscard]] instant wake_at(const World& where) const {
        instant first = world_access::state(where).timers.none_before();
        for (const priority_list<World>& each : lists_) {
            first = least(first, each.wake_at());
        }
        return first;
    }

    /// Lets each choose until none has more to do in this instant. It calls `write(events)`, and
    /// `starved(name, duration)` when a spell of starving ends, as all do if this is the last time.
    template <class Write, class Starved>
    void play(World& where, bool is_last, Write write, Starved starved) {
        for (bool acted = true; acted;) {
            acted = false;
            for (priority_list<World>& each : lists_) {
                acted = each.choose(where) || acted;
                write(where.run_to(where.now()));
            }
        }
        for (std::size_t i = 0; i < lists_.size(); ++i) {
            if (lists_[i].is_starved() && !is_last) {
                starved_since_[i] = least(starved_since_[i], where.now());
            } else if (const instant since = std::exchange(starved_since_[i], never);
                       since < where.now()) {
                starved(lists_[i].name(), where.now() - since);
            }
        }
    }

private:
    std::vector<priority_list<World>> lists_;
    std::vector<instant> starved_since_;
};

} // namespace windup::detail
