#pragma once

// All that a page draws of one run.

#include "fight_record.hpp"
#include "ground_marks.hpp"

#include <windup/io/scenario.hpp>
#include <windup/view/combat_log.hpp>

namespace windup::detail::program {

struct drawn_actor {
    /// Who summoned it.
    actor_id summoner{};
    /// 1 while that is its owner.
    series is_owned{};
    series team{};
    track way{};
    distance radius{};
    series health{};
    series max_health{};
    series shield{};
    /// When its cast is due to end, in microseconds, or 0.
    series cast_ends{};
    /// In the content's order.
    std::vector<series> resources{};
    /// By the key of a status.
    std::map<std::string, series> stacks{};
    stretches cooldowns{};
};

/// An event that a page lists and marks.
struct moment {
    event happened{};
    std::optional<damage_breakdown> parts{};
};

inline void set_from(series& line, instant now, std::int64_t value) {
    if (line.empty() || line.back().second != value) {
        line.emplace_back(now, value);
    }
}

class drawn_record : public fight_record {
public:
    /// By place among the fighters.
    std::vector<drawn_actor> actors;
    ground_marks marks;
    std::vector<moment> moments;
    const scenario& played;

    drawn_record(const scenario& source, std::int32_t tick_hz)
        : fight_record{source.length()}, played{source}, tick_{duration::from_us(
                                                             1'000'000 / tick_hz + 1)} {}

    /// A fight that is soon over is not drawn to the end of its time.
    [[nodiscard]] instant shown_until() const {
        return least(end, last_change_ + duration::from_us(2'000'000));
    }

    void arrive(const world_state& sim, actor_id id, const std::string& name, instant at) override {
        fight_record::arrive(sim, id, name, at);
        actors.resize(fighters.size());
        last_change_ = most(last_change_, at);
        look_at(sim, id, at);
    }

    void change(const world_state& sim, actor_id id) override {
        last_change_ = sim.now;
        look_again(sim, id);
    }

    void see(const world_state& sim, std::span<const event> events) override {
        fight_record::see(sim, events);
        marks.see(sim, events);
        for (const event& each : events) {
            const std::optional<std::size_t> place = place_of(each.actor);
            if (!place) {
                continue;
            }
            last_change_ = most(last_change_, each.at);
            look_again(sim, each.actor);
            look_again(sim, each.other); // An effect on its cooldowns gives no event.
            if (each.kind == event_kind::summoned) {
                actors[*place].summoner = each.other;
            }
            const std::optional<damage_breakdown> parts = breakdown_of(sim, each);
            // A level-up refills even those who are unhurt.
            if (is_notable(each.kind) &&
                (each.kind != event_kind::healed || parts || each.amount != 0)) {
                moments.push_back({each, parts});
            }
        }
    }

    void end_step(const world_state& sim) override {
        for (const actor_record& actor : sim.actors.records()) {
            look_again(sim, actor.id);
        }
        marks.look_at_things(sim, false);
        last_change_ = sim.movers != 0 || marks.has_things() ? sim.now : last_change_;
    }

    /// Resources regenerate with no event. It looks less and less often, so years pass quickly.
    [[nodiscard]] instant next_look(const world_state& sim) const override {
        const std::int64_t quiet = (sim.now - last_change_).us();
        return sim.content.def().resources.empty()
                   ? never
                   : sim.now + duration::from_us(most<std::int64_t>(quiet / 20, 100'000));
    }

private:
    static bool is_notable(event_kind kind) {
        using enum event_kind;
        constexpr std::array notable{
            damaged,     lost_health,    healed,         absorbed,         missed,    evaded,
            resisted,    immune,         refused,        cast_interrupted, died,      revived,
            levelled_up, status_applied, status_removed, summoned,         despawned, changed_team,
            taunted,     reset,          limit_reached};
        return std::find(notable.begin(), notable.end(), kind) != notable.end();
    }

    void look_again(const world_state& sim, actor_id id) {
        fight_record::change(sim, id);
        look_at(sim, id, sim.now);
    }

    void look_at(const world_state& sim, actor_id id, instant now) {
        marks.look_at_warning(sim, id);
        const actor_record* record = sim.actors.find(id);
        const std::optional<std::size_t> place = place_of(id);
        if (record == nullptr || !place) {
            return;
        }
        const actor_view actor = view_of(sim, *record);
        drawn_actor& known = actors[*place];
        known.way.add(now, actor.position(), actor.velocity(), tick_);
        set_from(known.is_owned, now, actor.owner() ? 1 : 0);
        set_from(known.team, now, actor.team().value);
        known.radius = actor.radius();
        set_from(known.health, now, actor.health());
        set_from(known.max_health, now, actor.max_health());
        set_from(known.cast_ends, now, actor.cast().value_or(cast_info{}).ends.us());
        const std::vector<resource_def>& resources = sim.content.def().resources;
        known.resources.resize(resources.size());
        for (std::size_t i = 0; i < resources.size(); ++i) {
            set_from(known.resources[i], now, *actor.resource(resources[i].key));
        }
        look_at_statuses(sim, known, actor, now);
        look_at_cooldowns(sim, *place, actor, now);
    }

    static void look_at_statuses(const world_state& sim, drawn_actor& known,
                                 const actor_view& actor, instant now) {
        std::int64_t shield = 0;
        std::map<std::string_view, std::int64_t> held;
        actor.for_each_status([&](const status_info& each) {
            const std::string& key = sim.content.find(each.id)->key;
            shield += each.shield;
            held[key] += each.stacks;
            known.stacks.try_emplace(key);
        });
        set_from(known.shield, now, shield);
        for (auto& [key, line] : known.stacks) {
            set_from(line, now, held.contains(key) ? held[key] : 0);
        }
    }

    /// A cooldown's end is as last foreseen, so that one which is cut short is drawn so.
    void look_at_cooldowns(const world_state& sim, std::size_t place, const actor_view& actor,
                           instant now) {
        stretches& all = actors[place].cooldowns;
        for (const auto& each : fighters[place].casts) {
            all.try_emplace(each.first);
        }
        // An effect can start the cooldown of a skill that has not been cast.
        for (const cooldown_entry& timer : sim.actors.cooldowns(sim.actors[actor.id()])) {
            const skill* used = timer.holds_charges() && timer.missing != 0
                                    ? sim.content.find(skill_id{timer.id})
                                    : nullptr;
            if (used != nullptr) {
                all.try_emplace(used->def->key);
            }
        }
        for (auto& [key, waits] : all) {
            const std::optional<duration> left =
                actor.next_charge_in(sim.content.find_skill(key)->id);
            if (waits.empty() || waits.back().to.value_or(end) <= now) {
                if (left == duration{} || now == end) {
                    continue;
                }
                waits.push_back({now});
            }
            waits.back().to = left ? std::optional{now + *left} : std::nullopt;
        }
    }

    duration tick_;
    instant last_change_;
};

} // namespace windup::detail::program
