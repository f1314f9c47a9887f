#pragma once

#include <windup/detail/sim/world_access.hpp>
#include <windup/detail/view/log_fields.hpp>

#include <nlohmann/json.hpp>

#include <map>

namespace windup::detail {

/// A whole number where it can be, so that 1200 is not printed as 1200.0.
inline nlohmann::json json_number(std::int64_t count, std::int64_t scale) {
    if (count % scale == 0) {
        return count / scale;
    }
    return static_cast<double>(count) / static_cast<double>(scale);
}

inline nlohmann::json json_ms(duration time) {
    return json_number(time.us(), 1'000);
}

inline nlohmann::json json_fixed(fixed number) {
    return json_number(number.millionths(), fixed::scale);
}

inline nlohmann::json json_place(position at) {
    return {json_number(at.x.mm(), 1'000), json_number(at.z.mm(), 1'000)};
}

/// Turns events into log entries, with names in place of ids.
class scenario_log {
public:
    explicit scenario_log(windup::content definitions) : content_{std::move(definitions)} {}

    void name(actor_id id, std::string text) { actors_[id] = std::move(text); }

    [[nodiscard]] const std::string& name_of(actor_id id) const { return actors_.at(id); }

    /// As `wolf#1`, `wolf#2` and so on.
    void name_summon(const event& summoned) {
        const std::string& key =
            content_.find(npc_id{static_cast<std::uint32_t>(summoned.amount)})->key;
        const std::string text = key + "#" + std::to_string(++summon_counts_[key]);
        summons_[text] = summoned.actor;
        name(summoned.actor, text);
    }

    /// For a game event that is not from the content.
    void name(const game_event& raised) { event_names_[event_name{raised.name}] = raised.name; }

    /// Null if there has been none.
    [[nodiscard]] actor_id summon_named(const std::string& text) const {
        const auto found = summons_.find(text);
        return found == summons_.end() ? actor_id{} : found->second;
    }

    /// A key that the content lacks gets an id that it lacks too, so the world can refuse it.
    skill_id skill_named(const std::string& key) {
        if (const skill* found = content_.find_skill(key)) {
            return found->id;
        }
        auto [entry, added] = invented_ids_.try_emplace(key);
        if (added) {
            do {
                ++last_invented_.value;
            } while (content_.find(last_invented_) != nullptr);
            entry->second = last_invented_;
            invented_keys_[last_invented_] = key;
        }
        return entry->second;
    }

    static nlohmann::json entry(instant at, std::string_view kind, const std::string& actor) {
        return {{"t", json_ms(at - instant{})}, {"event", kind}, {"actor", actor}};
    }

    [[nodiscard]] nlohmann::json entry(const event& happened) const {
        nlohmann::json made = entry_for(happened, to_string(happened.kind));
        if (invented_keys_.contains(happened.skill)) {
            made["skill"] = invented_keys_.at(happened.skill);
        }
        if (happened.kind == event_kind::game_event) {
            made["at"] = json_place(happened.place);
            if (event_names_.contains(happened.name)) {
                made["name"] = event_names_.at(happened.name);
            }
        }
        return made;
    }

    [[nodiscard]] nlohmann::json entry(const skip& skipped) const {
        return entry_for(skipped, "skipped");
    }

    template <class View>
    [[nodiscard]] nlohmann::json probe(instant at, const View& actor) const {
        nlohmann::json made = entry(at, "probe", actors_.at(actor.id()));
        made["health"] = actor.health();
        made["at"] = json_place(actor.position());
        made["facing"] = {json_fixed(actor.facing().x()), json_fixed(actor.facing().z())};
        add_totals(made, actor.totals());
        for (const std::string& key :
             tables_of(content_).names.of<attribute_name>().by_key.keys()) {
            if (const std::optional<fixed> value = actor.attribute(key)) {
                made["attributes"][key] = json_fixed(*value);
            }
        }
        made["statuses"] = made["resources"] = made["skills"] = nlohmann::json::object();
        actor.for_each_status([&](const status_info& held) {
            add_status(made["statuses"][content_.find(held.id)->key], held);
        });
        for (const resource_def& resource : content_.def().resources) {
            made["resources"][resource.key] = actor.resource(resource.key).value_or(0);
        }
        for (const item_def& item : content_.def().items) {
            if (const std::optional<std::int32_t> count = actor.count(item.id)) {
                made["counts"][item.key] = *count;
            }
        }
        for (const skill& each : content_.skills()) {
            nlohmann::json& state = made["skills"][each.def->key];
            state["charges"] = actor.charges(each.id);
            state["rank"] = actor.rank(each.id);
            if (const std::int32_t points = actor.proficiency(each.id); points != 0) {
                state["proficiency"] = points;
            }
            if (each.def->combo || (!each.is_attack && actor.next_stage(each.id) != each.id)) {
                state["next_stage"] = content_.find(actor.next_stage(each.id))->def->key;
            }
            if (const auto wait = actor.ready_in(each.id)) {
                state["ready_in_ms"] = json_ms(*wait);
            }
        }
        return made;
    }

private:
    template <class Told>
    [[nodiscard]] nlohmann::json entry_for(const Told& told, std::string_view kind) const {
        nlohmann::json made = entry(told.at, kind, told.actor ? actors_.at(told.actor) : "");
        for_each_log_field(
            content_, told, [this](actor_id id) { return actors_.at(id); },
            [&]<class Value>(std::string_view key, const Value& value) {
                if constexpr (std::is_same_v<Value, duration>) {
                    made[std::string{key}] = json_ms(value);
                } else {
                    made[std::string{key}] = value;
                }
            });
        return made;
    }

    void add_totals(nlohmann::json& made, const character_totals& totals) const {
        made["level"] = totals.level;
        made["experience"] = totals.experience;

        if (const skill* attack = content_.find(totals.attack.skill)) {
            made["attack"] = {{"skill", attack->def->key},
                              {"reach", json_number(totals.attack.reach.mm(), 1'000)},
                              {"cast_ms", json_ms(totals.attack.cast)},
                              {"damage", json_fixed(totals.attack.damage)},
                              {"projectile", totals.attack.has_projectile},
                              {"stance", totals.attack.look.stance},
                              {"size", json_number(totals.attack.look.size.mm(), 1'000)}};
        }
    }

    /// Instances of one status add up, and the longest gives the time.
    static void add_status(nlohmann::json& state, const status_info& held) {
        if (state.is_null()) {
            state["stacks"] = 0;
        }
        state["stacks"] = state["stacks"].get<std::int64_t>() + held.stacks;
        if (held.left && (!state.contains("left_ms") || state["left_ms"] < json_ms(*held.left))) {
            state["left_ms"] = json_ms(*held.left);
        }
        if (held.shield != 0) {
            state["shield"] = state.value("shield", std::int64_t{0}) + held.shield;
        }
        if (held.spot) {
            state["spots"].push_back(json_place(*held.spot));
        }
    }

    windup::content content_;
    std::map<actor_id, std::string> actors_;
    std::map<std::string, actor_id> summons_;
    std::map<std::string, std::uint64_t> summon_counts_;
    std::map<std::string, skill_id> invented_ids_;
    std::map<skill_id, std::string> invented_keys_;
    skill_id last_invented_;
    std::map<event_name, std::string> event_names_;
};

} // namespace windup::detail
