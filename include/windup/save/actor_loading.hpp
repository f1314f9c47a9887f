#pragma once

#include <windup/combat/effects/effects.hpp>
#include <windup/combat/state/state.hpp>
#include <windup/save/actor_saving.hpp>
#include <windup/save/dropped.hpp>

namespace windup {

/// How `load_actor` brings a saved actor into a world.
struct load_options {
    /// How long the actor has been away. It ages cooldowns, groups and lockouts, and not statuses.
    duration offline{};
    /// With none, where it was.
    std::optional<position> at{};
    /// For the world that it was saved from, where those who gave it statuses have the same ids.
    bool same_world = false;
};

/// What `load_actor` has made.
struct loaded_actor {
    actor_id id{};
    /// What the save names that the content no longer has.
    std::vector<problem> dropped{};
};

namespace detail {

/// Fills in a new actor from a save that has been validated.
class actor_loader {
public:
    actor_loader(simulation& sim, const saved_actor& saved, const load_options& options)
        : sim_{sim}, saved_{saved}, options_{options},
          left_at_{sim.now - clamped(options.offline, duration{}, limits::world_age - instant{})} {}

    result<loaded_actor> load() {
        const spawned made = add_actor(sim_, {.team = static_cast<std::uint32_t>(saved_.team),
                                              .level = saved_.level,
                                              .health = saved_.max_health,
                                              .at = options_.at.value_or(saved_.at),
                                              .radius = saved_.radius,
                                              .speed = saved_.speed,
                                              .entity = saved_.entity});
        if (!made) {
            return std::vector<problem>{
                {.file = "save",
                 .cause = "cannot be spawned: " + std::string{to_string(made.reason)}}};
        }
        actor_record& actor = sim_.actors[made];
        turn_to(actor, in_millionths(saved_.facing));
        sim_.actors.edit<character>(actor) = {index_of<class_def>(saved_.character_class),
                                              index_of<race_def>(saved_.race),
                                              index_of<faction_def>(saved_.faction),
                                              saved_.worth,
                                              saved_.experience,
                                              saved_.scale,
                                              saved_.has_book,
                                              saved_.fully_trained,
                                              saved_.entity};
        actor.health = saved_.health == 0 ? 0 : actor.health;
        load_book(actor);
        load_timers(actor);
        load_statuses(actor);
        grant_skills(sim_, actor, nullptr);
        settle_character(sim_, actor, after_change::keep_bonuses);
        actor.health = least(saved_.health, actor.max_health);
        load_resources(actor);
        load_cooldowns(actor);
        note_live_change(sim_, actor);
        return loaded_actor{made, std::move(dropped_)};
    }

private:
    template <class Def>
    std::uint32_t index_of(const std::string& key) {
        const std::uint32_t index = sim_.tables().names.find<Def>(key);
        if (index == no_index && !key.empty()) {
            dropped_.push_back(gone(Def::noun, in_quotes(key)));
        }
        return index;
    }

    /// Null if it is gone, which is reported once.
    template <class Id>
    auto* lookup(Id id, std::string_view noun) {
        const auto* found = sim_.content.find(id);
        const problem report =
            found == nullptr ? gone(noun, "with id " + std::to_string(id.value)) : problem{};
        if (found == nullptr &&
            std::none_of(dropped_.begin(), dropped_.end(),
                         [&](const problem& each) { return each.cause == report.cause; })) {
            dropped_.push_back(report);
        }
        return found;
    }

    /// Adds an entry that is keyed by an index, unless its definition has gone.
    template <class Entry>
    void put_if_known(const actor_record& actor, const Entry& entry) {
        if (entry.key() != no_index) {
            sim_.actors.put(actor, entry);
        }
    }

    void load_book(actor_record& actor) {
        for (const saved_skill& known : saved_.skills) {
            if (lookup(known.id, skill_def::noun) == nullptr) {
                continue;
            }
            if (known.rank) {
                sim_.actors.put(actor, skill_rank{known.id, *known.rank});
            }
            sim_.actors.put(actor, skill_proficiency{known.id, known.proficiency});
        }
        for (const item_id id : saved_.gear) {
            if (lookup(id, item_def::noun) != nullptr) {
                sim_.actors.put(actor, equipped_item{id});
            }
        }
        for (const saved_number& each : saved_.attributes) {
            put_if_known(actor, base_attribute{index_of<attribute_name>(each.key), each.value});
        }
        for (const saved_number& each : saved_.standings) {
            put_if_known(actor, faction_standing{index_of<faction_def>(each.key),
                                                 static_cast<std::int32_t>(each.value.rounded())});
        }
    }

    void load_timers(const actor_record& actor) {
        for (const saved_timer& each : saved_.lockouts) {
            put_if_known(actor, lockout{index_of<school_def>(each.key),
                                        left_at_ + each.left.value_or(duration{})});
        }
        for (const saved_timer& each : saved_.diminishing) {
            put_if_known(actor, diminishing_count{index_of<diminishing_def>(each.key), each.count,
                                                  from_now(each.left)});
        }
        for (const saved_trigger& each : saved_.triggers) {
            trigger_cooldown made{each.status, static_cast<std::uint16_t>(each.place),
                                  left_at_ + each.left};
            if (each.per_source) {
                const actor_id source = source_here(actor, each.source, each.own);
                made.source = source ? source : trigger_cooldown::nobody;
            }
            // In another world, several sources may have become nobody.
            const auto* same = sim_.actors.entry<trigger_cooldown>(actor, made.key());
            made.until = same == nullptr ? made.until : most(made.until, same->until);
            sim_.actors.put(actor, made);
        }
    }

    [[nodiscard]] instant from_now(std::optional<duration> left) const {
        return left ? sim_.now + *left : never;
    }

    [[nodiscard]] actor_id source_here(const actor_record& actor, actor_id source, bool own) const {
        if (own) {
            return actor.id;
        }
        return options_.same_world ? source : actor_id{};
    }

    /// Keeps the side of a source that is not in this world.
    void load_side(effect_origin& from, const saved_source& saved) {
        kept_side side{.faction = index_of<faction_def>(saved.faction)};
        for (const saved_number& each : saved.standings) {
            if (const std::uint32_t faction = index_of<faction_def>(each.key);
                faction != no_index) {
                put_kept(side.standings,
                         {faction, static_cast<std::int32_t>(each.value.rounded())});
            }
        }
        if (!from.source) {
            // No actor's id has the top bit.
            hasher sum;
            hash_stored(sum.add(sim_.content.hash()), side);
            from.foreign_side = actor_id{sum.value() | std::uint64_t{1} << 63U};
        }
        side.id = from.side();
        add_kept(sim_.sources.sides, std::move(side));
    }

    void load_source(effect_origin& from, const saved_status& status) {
        const saved_source saved = status.source_state.value_or(
            saved_source{.has_side = bool{status.source}, .has_bonuses = false});
        from.as_ally = saved.as_ally;
        if (saved.has_side && sim_.actors.find(from.source) == nullptr) {
            load_side(from, saved);
        }
        if (saved.has_bonuses) {
            sim_.bonuses.clear();
            for (const saved_bonus& each : saved.bonuses) {
                sim_.bonuses.add(each.skill.value_or(skill_id{}), each.dealt, each.added,
                                 each.percent);
            }
            from.bonuses = keep_bonuses(sim_, sim_.bonuses);
        }
    }

    void load_statuses(const actor_record& actor) {
        for (const saved_status& each : saved_.statuses) {
            const status_def* def = lookup(each.id, status_def::noun);
            if (def == nullptr || !actor.alive()) {
                continue;
            }
            status_instance& held = add_instance(sim_, actor, sim_.tables().index_of(each.id));
            held.stacks = each.stacks;
            held.ends = from_now(each.left);
            held.next_period = from_now(each.next_period);
            held.from = {.source = source_here(actor, each.source, each.own),
                         .path = sim_.outside_path(actor.id, each.id,
                                                   each.skill.value_or(skill_id{}), each.source),
                         .team = static_cast<std::uint32_t>(each.team),
                         .level = each.level,
                         .rank = each.rank,
                         .dealt = each.dealt,
                         .charge = each.charge,
                         .value = each.value,
                         .healing = each.healing};
            held.from.path.skill = each.skill.value_or(skill_id{});
            load_source(held.from, each);
            held.spread_id = static_cast<std::uint32_t>(each.spread_id);
            held.applied = sim_.now;
            held.shield = each.shield;
            held.spot = each.spot;
            held.has_point = each.has_point;
            held.every = each.every;
            held.length = each.length;
            held.toggle = each.toggle.value_or(skill_id{});
            held.passive = each.passive;
            fit_status(held, *def, sim_.now);
        }
        for (const diminishing_count& count : sim_.actors.list<diminishing_count>(actor)) {
            if (count.resets == never) {
                start_diminishing_reset(sim_, actor, count.group);
            }
        }
    }

    void load_resources(const actor_record& actor) {
        for (const saved_resource& each : saved_.resources) {
            if (const std::uint32_t index = index_of<resource_def>(each.key); index != no_index) {
                const std::int64_t count = each.amount.millionths();
                const resource_pool pool{
                    count / fixed::scale,
                    magnitude(count % fixed::scale * fixed::scale + each.remainder), sim_.now};
                sim_.actors.resources(actor)[index] =
                    pool.at(limits_of(sim_, actor, index), sim_.now);
            }
        }
    }

    void load_cooldowns(actor_record& actor) {
        const auto entries = [&] { return sim_.actors.edit_cooldowns(actor); };
        for (const saved_cooldown& each : saved_.cooldowns) {
            const skill* used = lookup(each.skill, skill_def::noun);
            if (used == nullptr) {
                continue;
            }
            cooldown_spec spec = modified_cooldown(sim_, actor, *used);
            const skill& owner = sim_.skill_at(used->inner.cooldown_owner);
            spec.length = varying_formula(*owner.def, owner.def->cooldown) != nullptr ||
                                  written_cooldown(sim_, actor, owner) == each.written
                              ? each.length
                              : spec.length;
            cooldown_entry& entry = charges_for(entries(), spec, sim_.now, actor.cooldown_rate);
            entry.length = each.length;
            entry.missing = static_cast<std::uint16_t>(each.missing);
            entry.run(left_at_, work_of(each.left) + each.remainder, to_rate(each.rate));
            entry.retune(spec, left_at_, actor.cooldown_rate);
            entry.settle(sim_.now, actor.cooldown_rate);
        }
        for (const saved_group& each : saved_.groups) {
            extend_timer(entries(), each.id.value, timer_kind::group,
                         left_at_ + each.left - sim_.now, sim_.now, actor.cooldown_rate);
        }
        for (const saved_status& each : saved_.statuses) {
            if (const skill* toggle = each.toggle ? sim_.content.find(*each.toggle) : nullptr;
                toggle != nullptr && actor.alive()) {
                reserve_charge(entries(), modified_cooldown(sim_, actor, *toggle), sim_.now,
                               actor.cooldown_rate);
                if (instance_of_toggle(sim_, actor, *toggle) == nullptr) {
                    release_toggle(sim_, actor, *toggle);
                }
            }
        }
    }

    simulation& sim_;
    const saved_actor& saved_;
    const load_options& options_;
    /// When it left, on this world's clock.
    instant left_at_;
    std::vector<problem> dropped_;
};

} // namespace detail

} // namespace windup
