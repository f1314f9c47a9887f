#pragma once

#include <windup/save/actor_saving.hpp>
#include <windup/save/dropped.hpp>

namespace windup {

struct load_options {
    /// How long the actor has been away. It ages cooldowns, groups and lockouts, and not statuses.
    duration offline{};
    /// With none, where it was.
    std::optional<position> at{};
    /// For the world that it was saved from, where those who gave it statuses have the same ids.
    bool same_world = false;
};

struct loaded_actor {
    actor_id id{};
    /// What the save names that the content no longer has.
    std::vector<problem> dropped{};
};

namespace detail {

/// Fills in a new actor from a save that has been validated.
template <class Arena>
class actor_loader {
public:
    actor_loader(Arena& arena, const saved_actor& saved, const load_options& options)
        : arena_{arena}, saved_{saved}, options_{options},
          left_at_{arena.now -
                   clamped(options.offline, duration{}, limits::world_age - instant{})} {}

    result<loaded_actor> load() {
        const spawned made = add_actor(arena_, {.team = static_cast<std::uint32_t>(saved_.team),
                                                .level = saved_.level,
                                                .health = saved_.max_health,
                                                .at = options_.at.value_or(saved_.at),
                                                .radius = saved_.radius,
                                                .speed = saved_.speed});
        if (!made) {
            return std::vector<problem>{
                {.file = "save",
                 .cause = "cannot be spawned: " + std::string{to_string(made.reason)}}};
        }
        actor_record& actor = arena_.actors[made];
        face(actor, in_millionths(saved_.facing));
        arena_.actors.extras_for(actor).who = {index_of<class_def>(saved_.character_class),
                                               index_of<race_def>(saved_.race),
                                               index_of<faction_def>(saved_.faction),
                                               saved_.worth,
                                               saved_.experience,
                                               saved_.scale,
                                               saved_.has_book,
                                               saved_.fully_trained};
        actor.health = saved_.health == 0 ? 0 : actor.health;
        load_book(actor);
        load_timers(actor);
        load_statuses(actor);
        grant_skills(arena_, actor, nullptr);
        actor.health = least(saved_.health, actor.max_health);
        load_resources(actor);
        load_cooldowns(actor);
        return loaded_actor{made, std::move(dropped_)};
    }

private:
    template <class Def>
    std::uint32_t index_of(const std::string& key) {
        const std::uint32_t index = arena_.tables().names.template find<Def>(key);
        if (index == no_index && !key.empty()) {
            dropped_.push_back(gone(Def::noun, in_quotes(key)));
        }
        return index;
    }

    /// Null if it is gone, which is reported once.
    template <class Id>
    auto* lookup(Id id, std::string_view noun) {
        const auto* found = arena_.content.find(id);
        const problem report =
            found == nullptr ? gone(noun, "with id " + std::to_string(id.value)) : problem{};
        if (found == nullptr &&
            std::none_of(dropped_.begin(), dropped_.end(),
                         [&](const problem& each) { return each.cause == report.cause; })) {
            dropped_.push_back(report);
        }
        return found;
    }

    void write(const actor_record& actor, const note& written) {
        if (written.key.subject != no_index || written.key.about <= topic::proficiency ||
            written.key.about == topic::trigger) {
            arena_.actors.extras.write_note(actor, written);
        }
    }

    void load_book(actor_record& actor) {
        for (const saved_skill& known : saved_.skills) {
            if (lookup(known.id, skill_def::noun) == nullptr) {
                continue;
            }
            if (known.rank) {
                write(actor, {{topic::rank, 0, known.id.value}, 0, *known.rank});
            }
            write(actor, {{topic::proficiency, 0, known.id.value}, 0, known.proficiency});
        }
        for (const item_id id : saved_.gear) {
            if (lookup(id, item_def::noun) != nullptr) {
                write(actor, {{topic::gear, 0, id.value}});
            }
        }
        for (const saved_number& each : saved_.attributes) {
            write(actor, {{topic::attribute, 0, index_of<attribute_name>(each.key)},
                          each.value.millionths()});
        }
        for (const saved_number& each : saved_.standings) {
            write(actor, {{topic::standing, 0, index_of<faction_def>(each.key)},
                          0,
                          static_cast<std::int32_t>(each.value.rounded())});
        }
    }

    void load_timers(const actor_record& actor) {
        for (const saved_timer& each : saved_.lockouts) {
            write(actor, {{topic::lockout, 0, index_of<school_def>(each.key)},
                          (left_at_ + each.left.value_or(duration{})).us()});
        }
        for (const saved_timer& each : saved_.diminishing) {
            write(actor, {{topic::diminishing, 0, index_of<diminishing_def>(each.key)},
                          from_now(each.left).us(),
                          each.count});
        }
        for (const saved_trigger& each : saved_.triggers) {
            write(actor,
                  {{topic::trigger, static_cast<std::uint16_t>(each.place), each.status.value},
                   (left_at_ + each.left).us()});
        }
    }

    [[nodiscard]] instant from_now(std::optional<duration> left) const {
        return left ? arena_.now + *left : never;
    }

    void load_statuses(const actor_record& actor) {
        for (const saved_status& each : saved_.statuses) {
            const status_def* def = lookup(each.id, status_def::noun);
            if (def == nullptr || !actor.alive()) {
                continue;
            }
            status_instance& held =
                arena_.actors.extras.add_status(actor, arena_.tables().index_of(each.id));
            held.stacks = each.stacks;
            held.ends = from_now(each.left);
            held.next_period = from_now(each.next_period);
            held.from = {.source = each.own              ? actor.id
                                   : options_.same_world ? each.source
                                                         : actor_id{},
                         .line = arena_.next_outside_line(),
                         .team = static_cast<std::uint32_t>(each.team),
                         .level = each.level,
                         .rank = each.rank,
                         .dealt = each.dealt,
                         .charge = each.charge,
                         .value = each.value};
            held.from.line.skill = each.skill.value_or(skill_id{});
            held.applied = arena_.now;
            held.shield = each.shield;
            held.spot = each.spot;
            held.toggle = each.toggle.value_or(skill_id{});
            held.passive = each.passive;
            fit_status(held, *def, arena_.now);
        }
        for (std::uint32_t group = 0; group < arena_.tables().def.diminishing.size(); ++group) {
            if (const note* count =
                    arena_.actors.extras.find_note(actor, {topic::diminishing, 0, group});
                count != nullptr && count->until() == never) {
                rest_diminishing(arena_, actor, group);
            }
        }
    }

    void load_resources(const actor_record& actor) {
        for (const saved_resource& each : saved_.resources) {
            if (const std::uint32_t index = index_of<resource_def>(each.key); index != no_index) {
                const std::int64_t count = each.amount.millionths();
                const resource_pool pool{
                    count / fixed::scale,
                    magnitude(count % fixed::scale * fixed::scale + each.remainder), arena_.now};
                arena_.actors.resources(actor)[index] =
                    pool.at(arena_.tables().def.resources[index], arena_.now);
            }
        }
    }

    void load_cooldowns(actor_record& actor) {
        const auto entries = [&] { return arena_.actors.edit_cooldowns(actor); };
        for (const saved_cooldown& each : saved_.cooldowns) {
            const skill* used = lookup(each.skill, skill_def::noun);
            if (used == nullptr) {
                continue;
            }
            cooldown_spec spec = tuned_cooldown(arena_, actor, *used);
            spec.length =
                written_cooldown(arena_, actor, arena_.skill_at(used->inner.cooldown_owner)) ==
                        each.written
                    ? each.length
                    : spec.length;
            cooldown_entry& entry = charges_for(entries(), spec, arena_.now, actor.cooldown_rate);
            entry.missing = static_cast<std::uint16_t>(each.missing);
            entry.run(left_at_, work_of(each.left) + each.remainder, to_rate(each.rate));
            entry.retune(spec, left_at_, actor.cooldown_rate);
            entry.settle(arena_.now, actor.cooldown_rate);
        }
        for (const saved_group& each : saved_.groups) {
            extend_timer(entries(), each.id.value, timer_kind::group,
                         left_at_ + each.left - arena_.now, arena_.now, actor.cooldown_rate);
        }
        for (const saved_status& each : saved_.statuses) {
            if (const skill* toggle = each.toggle ? arena_.content.find(*each.toggle) : nullptr;
                toggle != nullptr && actor.alive()) {
                reserve_charge(entries(), tuned_cooldown(arena_, actor, *toggle), arena_.now,
                               actor.cooldown_rate);
                if (arena_.content.find(each.id) == nullptr) {
                    release_toggle(arena_, actor, *toggle);
                }
            }
        }
    }

    Arena& arena_;
    const saved_actor& saved_;
    const load_options& options_;
    /// When it left, on this world's clock.
    instant left_at_;
    std::vector<problem> dropped_;
};

} // namespace detail

} // namespace windup
