#pragma once

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/content/outside_effects.hpp>
#include <windup/detail/save/actor_saving.hpp>
#include <windup/save/actor_save.hpp>

namespace windup::detail {

/// What the loaders of an actor and of its summons share.
struct load_job {
    simulation& sim;
    const load_options& options;
    loss_log log{"save"};
    /// By the id that each had, the id that it has now.
    tally new_ids{};
    /// The first of those, which keeps their casts apart from any other in this world.
    actor_id first{};

    /// Null for someone who is not in this world.
    [[nodiscard]] actor_id id_here(actor_id old) const {
        const auto loaded = static_cast<std::uint64_t>(new_ids.count_of(old.value));
        return loaded != 0 ? actor_id{loaded} : options.same_world ? old : actor_id{};
    }
};

/// Fills in a new actor from a save that has been validated.
class actor_loader {
public:
    actor_loader(load_job& job, const saved_actor& saved)
        : job_{job}, sim_{job.sim}, saved_{saved}, left_at_{
                                                       sim_.now -
                                                       clamped(job.options.offline, duration{},
                                                               limits::world_age - instant{})} {}

    /// `delays` are those of the save, read.
    void fill(actor_record& actor, std::span<delay_image> delays) {
        turn_to(actor, in_millionths(saved_.facing));
        actor.health = saved_.health == 0 ? 0 : actor.health;
        load_character(actor);
        load_timers(actor);
        load_statuses(actor);
        finish_reload(sim_, actor, {}, actor.max_health);
        load_cooldowns(actor);
        for (std::size_t i = 0; i < delays.size(); ++i) {
            load_delay(actor, saved_.delays[i], delays[i]);
        }
    }

    /// Follows that, once its maximums are settled.
    void fill_bars(actor_record& actor) {
        actor.health = actor.alive() ? least(saved_.health, actor.max_health) : 0;
        load_resources(actor);
        note_live_change(sim_, actor);
    }

private:
    template <class Def>
    std::uint32_t index_of(const std::string& key,
                           decltype(&loss_log::add_ended) report = &loss_log::add_ended) {
        const std::uint32_t index = sim_.tables().names.find<Def>(key);
        if (index == no_index && !key.empty()) {
            (job_.log.*report)(Def::noun, in_quotes(key));
        }
        return index;
    }

    /// Adds an entry that is keyed by an index, unless its definition has gone.
    template <class Entry>
    void put_if_known(const actor_record& actor, const Entry& entry) {
        if (entry.key() != no_index) {
            sim_.actors.put(actor, entry);
        }
    }

    /// All that goes by name is set aside, and then taken back as far as the content has it.
    void load_character(actor_record& actor) {
        for (const saved_skill& known : saved_.skills) {
            if (known.rank) {
                sim_.actors.put(actor, skill_rank{known.id, *known.rank});
            }
            if (known.proficiency != 0 || !known.rank) {
                sim_.actors.put(actor, skill_proficiency{known.id, known.proficiency});
            }
        }
        detached_actor named;
        named.get<character>() = {.worth = saved_.worth,
                                  .experience = saved_.experience,
                                  .scale = saved_.scale,
                                  .has_book = saved_.has_book,
                                  .fully_trained = saved_.fully_trained,
                                  .entity = saved_.entity,
                                  .health_follows_level = saved_.health_follows_level};
        named.idle = {.character_class = saved_.character_class,
                      .race = saved_.race,
                      .faction = saved_.faction,
                      .gear = saved_.gear,
                      .tags = saved_.tags};
        for (const saved_number& each : saved_.attributes) {
            named.idle.attributes.push_back({each.key, each.value});
        }
        for (const saved_number& each : saved_.standings) {
            named.idle.standings.push_back({each.key, each.value});
        }
        take_back(named, sim_.tables(), sim_.now);
        sim_.actors.edit<character>(actor) = named.get<character>();
        const auto put_each = [&](const auto& entries) {
            for (const auto& each : entries) {
                sim_.actors.put(actor, each);
            }
        };
        put_each(named.list<equipped_item>());
        put_each(named.list<base_attribute>());
        put_each(named.list<given_tag>());
        for (const saved_count& each : saved_.counts) {
            sim_.actors.put(actor, item_count{each.item, each.left});
        }
        put_each(named.list<faction_standing>());
        if (!is_default(named.idle, {})) {
            sim_.actors.edit_set_aside(actor) = std::move(named.idle);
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
        return own ? actor.id : job_.id_here(source);
    }

    /// Keeps the side of a source that is not in this world.
    void load_side(effect_origin& from, const saved_source& saved) {
        kept_side side{.faction = index_of<faction_def>(saved.faction, &loss_log::add_idle)};
        for (const saved_number& each : saved.standings) {
            if (const std::uint32_t faction = index_of<faction_def>(each.key, &loss_log::add_idle);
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
        sim_.sources.add_side(std::move(side));
    }

    void load_source(effect_origin& from, const saved_source& saved) {
        from.as_ally = saved.as_ally;
        from.value_root =
            saved.cast == 0 ? 0 : hasher{}.add(saved.cast, job_.first, sim_.now).value();
        for (const saved_number& each : saved.values) {
            const catalogue& names = sim_.tables().names;
            if (const std::uint32_t name = names.find<value_name>(each.key);
                name != no_index && saved.cast != 0) {
                put_value(sim_.sources.values,
                          {from.value_root, names.value_at(name).first, each.value});
            }
        }
        if (saved.has_side && sim_.actors.find(from.source) == nullptr) {
            load_side(from, saved);
        }
        if (saved.has_bonuses) {
            sim_.bonuses.clear();
            for (const saved_bonus& each : saved.bonuses) {
                sim_.bonuses.add(each.skill.value_or(skill_id{}), each.dealt, each.added,
                                 each.percent, each.school.empty() ? 0 : number_for(each.school),
                                 each.healing);
            }
            from.bonuses = keep_bonuses(sim_, sim_.bonuses);
        }
    }

    void load_delay(const actor_record& actor, const saved_delay& saved, delay_image& image) {
        const effect* what = sim_.tables().find_lasting(image.identity);
        if (what == nullptr && image.own &&
            validate_effect(sim_.tables(), sim_.faults, *image.own)) {
            what = &*image.own;
        }
        if (what == nullptr || !is_one_of<delayed>(*what)) {
            job_.log.add_ended(
                "delayed effect",
                concat({"that was due in ", decimal_text(saved.left.us(), 1'000), " ms"}));
            return;
        }
        effect_context& context = image.context;
        end_original(context.path);
        for (actor_id* each : {&context.struck, &context.holder, &context.attacker}) {
            *each = job_.id_here(*each);
        }
        if (context.aimed.actor()) {
            context.aimed = job_.id_here(context.aimed.actor());
        }
        if (job_.options.at) {
            context.aimed = context.aimed.point() ? aim{actor.id} : context.aimed;
            context.centre = context.here = context.kept_point = std::nullopt;
        }
        context.source = source_here(actor, saved.source, saved.own);
        context.foreign_side = {};
        context.set_off = never;
        context.bonuses = effect_origin::bonuses_not_taken;
        load_source(context, saved.source_state);
        add_lasting(
            sim_, *what,
            pending_delay{{.context = context, .due = sim_.now + saved.left, .target = actor.id}});
    }

    /// In the world that the actor left, what a delay does beside it would otherwise happen twice.
    void end_original(const causal_path& path) {
        for (any_lasting& any : sim_.lasting.all()) {
            lasting_effect& each = shared_part(any);
            if (each.what && is_one_of<delayed>(*each.what) && each.target == saved_.id &&
                each.context.path.hash == path.hash && sim_.actors.find(saved_.id) == nullptr) {
                end_lasting(sim_, each);
                return;
            }
        }
    }

    static std::int32_t carried(fixed part, fixed lowest = 0) {
        return static_cast<std::int32_t>(most(part, lowest).millionths());
    }

    void load_statuses(const actor_record& actor) {
        if (saved_.damage_carried != 0 || saved_.healing_carried != 0) {
            sim_.actors.edit<status_counter>(actor) = {
                .damage_carried = carried(saved_.damage_carried, -0.5),
                .healing_carried = carried(saved_.healing_carried, -0.5)};
        }
        for (const saved_status& each : saved_.statuses) {
            const status_def* def = sim_.content.find(each.id);
            if (def == nullptr) {
                job_.log.add_ended(status_def::noun, with_id(each.id));
            }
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
            held.from.passes_on = each.passes_on;
            held.from.attacker = job_.id_here(each.attacker);
            load_source(held.from, each.source_state.value_or(saved_source{
                                       .has_side = bool{each.source}, .has_bonuses = false}));
            held.damage_carried = carried(each.damage_carried);
            held.healing_carried = carried(each.healing_carried);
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
            if (const std::uint32_t index = sim_.tables().names.find<resource_def>(each.key);
                index == no_index) {
                sim_.actors.edit_set_aside(actor).resources.push_back(
                    {each.key, each.amount.millionths() / fixed::scale});
            } else {
                const std::int64_t count = each.amount.millionths();
                const resource_pool pool{
                    count / fixed::scale,
                    magnitude(count % fixed::scale * fixed::scale + each.remainder), sim_.now};
                sim_.actors.resources(actor)[index] =
                    pool.at(limits_of(sim_, actor, index), sim_.now);
            }
        }
    }

    /// What a saved cooldown is to run under. One whose skill the content lacks runs on as it was.
    [[nodiscard]] cooldown_spec spec_for(const actor_record& actor,
                                         const saved_cooldown& saved) const {
        const skill* used = sim_.content.find(saved.skill);
        if (used == nullptr) {
            return {saved.skill, saved.length, saved.missing, haste_mode::snapshot};
        }
        return refitted_cooldown(sim_, actor, *used, saved.written, saved.length);
    }

    void load_cooldowns(actor_record& actor) {
        const auto entries = [&] { return sim_.actors.edit_cooldowns(actor); };
        for (const saved_cooldown& each : saved_.cooldowns) {
            const cooldown_spec spec = spec_for(actor, each);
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

    load_job& job_;
    simulation& sim_;
    const saved_actor& saved_;
    /// When it left, on this world's clock.
    instant left_at_;
};

} // namespace windup::detail
