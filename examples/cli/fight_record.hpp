#pragma once

// What happened to each actor in one run of a scenario, for statistics and for drawing.

#include "../marsh/marsh.hpp"

#include <cmath>
#include <map>

namespace cli {

struct stretch {
    windup::instant from{};
    /// Nothing while it goes on.
    std::optional<windup::instant> to{};
    bool interrupted = false;
};

/// By the key of a skill or a status.
using stretches = std::map<std::string, std::vector<stretch>>;

struct hit_dealt {
    windup::instant at{};
    std::string cause{};
    std::string victim{};
    std::int64_t amount = 0;
    bool critical = false;
};

struct fighter {
    std::string name{};
    windup::team_id team{};
    windup::instant spawned{};
    /// When it was last in the world, which is the end unless it left.
    windup::instant seen{};
    /// The first time. Nothing if it never has.
    std::optional<windup::instant> died{};
    std::vector<std::pair<windup::instant, std::int64_t>> health{};
    std::vector<hit_dealt> hits{};
    stretches casts{};
    stretches cooldowns{};
    stretches statuses{};
    /// When an instance of each status last ended, until it is known whether any is left.
    std::map<std::string, windup::instant> removals{};
    std::vector<stretch> starved{};
};

class fight_record {
public:
    /// In order of spawning.
    std::vector<fighter> fighters;
    std::vector<windup::problem> failures;
    windup::instant end;
    windup::instant last_event;

    /// Plays the scenario. Cooldowns are followed only if they are to be drawn.
    fight_record(const windup::scenario& played, int tick_hz, bool with_cooldowns,
                 const windup::log_reader& also = {})
        : end{played.length()}, content_{played.content} {
        windup::scenario_hooks<windup::world> hooks = marsh::hooks<windup::world>();
        hooks.watch = [&](const std::string& name, const windup::world::actor_view& actor,
                          windup::instant now) {
            watch(name, actor, now);
            if (with_cooldowns) {
                watch_cooldowns(*find(name), actor, now);
            }
            find(name)->seen = now;
        };
        const auto read_entry = [&](const nlohmann::json& entry) {
            read(entry);
            if (also) {
                also(entry);
            }
        };
        failures =
            windup::run_scenario(played, tick_hz, read_entry, windup::default_rules{}, hooks);
    }

private:
    static windup::duration from_ms(const nlohmann::json& count) {
        return windup::duration::from_us(std::llround(count.get<double>() * 1'000));
    }

    fighter* find(const std::string& name) {
        const auto found = places_.find(name);
        return found == places_.end() ? nullptr : &fighters[found->second];
    }

    /// A summon's damage counts as its owner's.
    [[nodiscard]] std::string credited(const std::string& name) const {
        const auto owner = owners_.find(name);
        return owner == owners_.end() ? name : owner->second;
    }

    static bool is_open(const std::vector<stretch>& all) { return !all.empty() && !all.back().to; }

    void read(const nlohmann::json& entry) {
        if (entry["event"] == "summoned" && entry.contains("source")) {
            owners_[entry["actor"]] = credited(entry["source"]);
        }
        fighter* actor = find(entry["actor"]);
        if (actor == nullptr) {
            return;
        }
        const windup::instant at{from_ms(entry["t"])};
        last_event = at;
        const auto& kind = entry["event"].get_ref<const std::string&>();
        if (kind == "damaged" || kind == "healed") {
            read_blow(*actor, entry, at, kind == "damaged");
        } else if (kind == "cast_started") {
            actor->casts[entry["skill"]].push_back({at});
        } else if (kind == "cast_finished" || kind == "cast_interrupted") {
            if (std::vector<stretch>& casts = actor->casts[entry["skill"]]; is_open(casts)) {
                casts.back() = {casts.back().from, at, kind == "cast_interrupted"};
            }
        } else if (kind == "status_applied") {
            read_application(*actor, entry["status"], at);
        } else if (kind == "status_removed") {
            actor->removals[entry["status"]] = at;
        } else if (kind == "died" && !actor->died) {
            actor->died = at;
        } else if (kind == "starved") {
            actor->starved.push_back({at - from_ms(entry["for_ms"]), at});
        }
    }

    void read_application(fighter& holder, const std::string& key, windup::instant at) const {
        const windup::status_def& def = *content_.find_status(key);
        const bool is_one_instance =
            !def.per_source && def.stacking != windup::stacking_mode::separate;
        std::vector<stretch>& spells = holder.statuses[key];
        if (const auto removal = holder.removals.find(key);
            removal != holder.removals.end() && is_one_instance && is_open(spells)) {
            spells.back().to = removal->second;
            holder.removals.erase(removal);
        }
        if (!is_open(spells)) {
            spells.push_back({at});
        }
    }

    void read_blow(fighter& struck, const nlohmann::json& entry, windup::instant at, bool hurts) {
        const auto amount = entry["amount"].get<std::int64_t>();
        struck.health.emplace_back(at, struck.health.back().second + (hurts ? -amount : amount));
        fighter* source = entry.contains("source") ? find(credited(entry["source"])) : nullptr;
        if (hurts && source != nullptr && source != &struck) {
            source->hits.push_back({at, entry.value("skill", entry.value("status", "other")),
                                    struck.name, amount, entry.contains("critical")});
        }
    }

    void watch(const std::string& name, const windup::world::actor_view& actor,
               windup::instant now) {
        if (places_.try_emplace(name, fighters.size()).second) {
            fighters.push_back({.name = name, .team = actor.team(), .spawned = now});
        }
        fighter& known = *find(name);
        if (known.health.empty() || known.health.back().second != actor.health()) {
            known.health.emplace_back(now, actor.health());
        }
        for (const auto& [key, at] : std::exchange(known.removals, {})) {
            const windup::status_id id = content_.find_status(key)->id;
            bool is_left = false;
            actor.for_each_status(
                [&](const windup::status_info& held) { is_left = is_left || held.id == id; });
            if (!is_left && is_open(known.statuses[key])) {
                known.statuses[key].back().to = at;
            }
        }
    }

    /// A cooldown's end is as last foreseen, so that one which is cut short is drawn so.
    void watch_cooldowns(fighter& known, const windup::world::actor_view& actor,
                         windup::instant now) {
        for (const auto& [key, casts] : known.casts) {
            const std::optional<windup::duration> left =
                actor.next_charge_in(content_.find_skill(key)->id);
            std::vector<stretch>& waits = known.cooldowns[key];
            const bool was_running = !waits.empty() && waits.back().to.value_or(end) > now;
            if (!was_running && left != windup::duration{} && !casts.empty()) {
                const bool just_cast = casts.back().from >= known.seen;
                waits.push_back({just_cast ? casts.back().from : now});
            } else if (!was_running) {
                continue;
            }
            waits.back().to = left ? std::optional{now + *left} : std::nullopt;
        }
    }

    windup::content content_;
    std::map<std::string, std::size_t> places_;
    std::map<std::string, std::string> owners_;
};

} // namespace cli
