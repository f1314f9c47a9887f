#pragma once

// What happened to each actor in one run of a scenario, for statistics.

#include <windup/detail/io/scenario_observer.hpp>
#include <windup/detail/sim/world_access.hpp>

#include <map>
#include <unordered_map>

namespace windup::detail::program {

struct stretch {
    instant from{};
    /// Nothing while it goes on.
    std::optional<instant> to{};
    bool interrupted = false;
};

/// By the key of a skill or a status.
using stretches = std::map<std::string, std::vector<stretch>>;

/// A value from each instant on.
using series = std::vector<std::pair<instant, std::int64_t>>;

/// Damage, healing, or what a shield took.
struct amount_given {
    instant at{};
    /// The key of its skill, or else of its status.
    std::string cause{};
    /// Empty unless a status gave it.
    std::string status{};
    std::int64_t amount = 0;
    std::int64_t overhealing = 0;
};

struct fighter {
    std::string name{};
    actor_id id{};
    /// The last that it was on.
    team_id team{};
    bool is_summon = false;
    bool is_object = false;
    /// The place of the fighter for whom its deeds count.
    std::size_t credited = 0;
    instant spawned{};
    /// Each is nothing if it has not happened. Only the first death counts.
    std::optional<instant> left{};
    std::optional<instant> died{};

    std::vector<amount_given> hits{};
    std::vector<amount_given> heals{};
    std::vector<amount_given> absorbs{};
    /// The health that each blow took from it.
    series wounds{};
    stretches casts{};
    std::map<std::string, std::vector<instant>> summons_casts{};
    stretches statuses{};
    std::vector<stretch> starved{};
    std::vector<stretch> controlled{};
};

/// Opens or closes the last of them.
inline void set_going(std::vector<stretch>& all, bool is_going, instant now) {
    const bool was_going = !all.empty() && !all.back().to;
    if (is_going && !was_going) {
        all.push_back({now});
    } else if (was_going && !is_going) {
        all.back().to = now;
    }
}

class fight_record : public scenario_observer {
public:
    /// In order of spawning.
    std::vector<fighter> fighters;
    instant end;

    explicit fight_record(duration length) : end{length} {}

    /// Nothing for the null id.
    [[nodiscard]] std::optional<std::size_t> place_of(actor_id id) const {
        const auto found = places_.find(id.value);
        return found == places_.end() ? std::nullopt : std::optional{found->second};
    }

    void arrive(const world_state& sim, actor_id id, const std::string& name, instant at) override {
        const auto [known, is_new] = named_.try_emplace(name, fighters.size());
        if (is_new) {
            fighters.push_back({.name = name, .credited = fighters.size(), .spawned = at});
        }
        places_[id.value] = known->second;
        fighter& actor = fighters[known->second];
        actor.id = id;
        actor.is_object =
            sim.actors.find(id) != nullptr && sim.actors[id].has_tag(built_in_tag::object);
        look_at(sim, actor, at);
    }

    void change(const world_state& sim, actor_id id) override {
        if (const std::optional<std::size_t> place = place_of(id)) {
            look_at(sim, fighters[*place], sim.now);
        }
    }

    void see(const world_state& sim, std::span<const event> events) override {
        for (const event& each : events) {
            if (const std::optional<std::size_t> place = place_of(each.actor)) {
                read(sim, each, *place);
            }
        }
        for (const event& each : events) {
            if (each.status || each.kind == event_kind::despawned) {
                change(sim, each.actor);
            }
        }
    }

    void end_step(const world_state& /*sim*/) override {}

    void starved(const world_state& sim, const std::string& name, duration length) override {
        fighters[named_.at(name)].starved.push_back({sim.now - length, sim.now});
    }

private:
    static std::string cause_of(const world_state& sim, const event& happened) {
        const skill* used = sim.content.find(happened.skill);
        const status_def* status = sim.content.find(happened.status);
        return used != nullptr ? used->def->key : status != nullptr ? status->key : "other";
    }

    /// Null for nobody.
    fighter* credited_for(actor_id id) {
        const std::optional<std::size_t> place = place_of(id);
        return place ? &fighters[fighters[*place].credited] : nullptr;
    }

    void read(const world_state& sim, const event& happened, std::size_t place) {
        fighter& actor = fighters[place];
        switch (happened.kind) {
        case event_kind::damaged:
        case event_kind::lost_health:
        case event_kind::healed:
        case event_kind::absorbed:
            read_amount(sim, happened, place);
            break;
        case event_kind::cast_started:
            actor.casts[cause_of(sim, happened)].push_back({happened.at});
            if (actor.credited != place) {
                fighters[actor.credited].summons_casts[cause_of(sim, happened)].push_back(
                    happened.at);
            }
            break;
        case event_kind::cast_finished:
        case event_kind::cast_interrupted:
            if (auto& casts = actor.casts[cause_of(sim, happened)];
                !casts.empty() && !casts.back().to) {
                casts.back() = {casts.back().from, happened.at,
                                happened.kind == event_kind::cast_interrupted};
            }
            break;
        case event_kind::status_applied:
            set_going(actor.statuses[sim.content.find(happened.status)->key], true, happened.at);
            break;
        case event_kind::died:
            actor.died = actor.died.value_or(happened.at);
            break;
        case event_kind::summoned:
            actor.is_summon = true;
            actor.credited = fighters[place_of(happened.other).value_or(place)].credited;
            break;
        case event_kind::changed_team:
            // A summon that is converted for good leaves its owner.
            if (const actor_record* present = sim.actors.find(happened.actor);
                present != nullptr && !view_of(sim, *present).owner()) {
                actor.credited = place;
            }
            break;
        default:
            break;
        }
    }

    void read_amount(const world_state& sim, const event& happened, std::size_t place) {
        const damage_breakdown parts = breakdown_of(sim, happened).value_or(damage_breakdown{});
        const bool is_shield = happened.kind == event_kind::absorbed;
        fighter* giver = credited_for(is_shield ? parts.shielded_by : happened.other);
        const status_def* status = sim.content.find(happened.status);
        amount_given given{happened.at, cause_of(sim, happened),
                           status == nullptr ? "" : status->key, happened.amount,
                           parts.overhealing};
        if (happened.kind == event_kind::damaged || happened.kind == event_kind::lost_health) {
            fighters[place].wounds.emplace_back(happened.at, happened.amount);
            if (giver != nullptr && giver != credited_for(happened.actor)) {
                giver->hits.push_back(std::move(given));
            }
        } else if (giver != nullptr) {
            (is_shield ? giver->absorbs : giver->heals).push_back(std::move(given));
        }
    }

    /// What it has done to itself, as with a stance, is no control.
    static bool is_controlled(const world_state& sim, const actor_record& actor) {
        const auto controls = [&](const status_instance& held) {
            const status_def& def = *sim.status_of(held).def;
            return !held.is_suppressed && held.from.source != actor.id &&
                   (def.compels != compulsion::none || !def.blocks.empty() ||
                    any_is(def.tags,
                           [](auto& tag) { return tag == "stunned" || tag == "rooted"; }));
        };
        return any_is(sim.actors.statuses(actor), controls);
    }

    static void look_at(const world_state& sim, fighter& actor, instant now) {
        const actor_record* present = sim.actors.find(actor.id);
        actor.left = present == nullptr ? std::optional{actor.left.value_or(now)} : std::nullopt;
        actor.team = present == nullptr ? actor.team : present->team;
        set_going(actor.controlled, present != nullptr && is_controlled(sim, *present), now);
        for (auto& [key, spells] : actor.statuses) {
            const auto is_it = [&sim, &name = key](const status_instance& held) {
                return sim.status_of(held).def->key == name;
            };
            set_going(spells, present != nullptr && any_is(sim.actors.statuses(*present), is_it),
                      now);
        }
    }

    std::map<std::string, std::size_t> named_;
    std::unordered_map<std::uint64_t, std::size_t> places_;
};

} // namespace windup::detail::program
