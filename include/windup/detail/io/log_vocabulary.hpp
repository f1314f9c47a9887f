#pragma once

#include <windup/actor/brain.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/io/scenario.hpp>

#include <string>
#include <vector>

namespace windup::detail {

/// Every name that one scenario's log can hold, so that a misspelt expectation cannot pass by
/// matching nothing.
class log_vocabulary {
public:
    using words = std::vector<std::string>;

    explicit log_vocabulary(const scenario& played) {
        const catalogue& names = tables_of(played.content).names;
        const scenario_def& def = scenario_access::def(played);
        skills_ = names.of<skill_def>().by_key.keys();
        statuses_ = names.of<status_def>().by_key.keys();
        resources_ = names.of<resource_def>().by_key.keys();
        npcs_ = names.of<npc_def>().by_key.keys();
        attributes_ = names.of<attribute_name>().by_key.keys();
        items_ = names.of<item_def>().by_key.keys();
        globals_ = names.of<global_def>().by_key.keys();
        for (const scenario_actor& actor : def.actors) {
            actors_.push_back(actor.name);
        }
        const auto add_event = [this](const game_event* raised) {
            if (raised != nullptr) {
                event_names_.push_back(raised->name);
            }
        };
        for (const game_event* each : tables_of(played.content).game_events) {
            add_event(each);
        }
        for (const script_step& step : def.script) {
            if (step.effect) {
                for_each_effect(std::span{&*step.effect, 1}, [&](const effect& item) {
                    add_event(std::get_if<game_event>(&item.what));
                });
            }
            for (const std::optional<std::string>* named :
                 {&step.press, &step.hold, &step.release}) {
                if (*named) {
                    skills_.push_back(**named);
                }
            }
        }
    }

    /// Learns the keys that a game's own hook adds to probes.
    void see(const nlohmann::json& entry) {
        if (entry["event"] == "probe") {
            probed_.update(entry, true);
        }
    }

    /// The first unknown name in an expectation's `match`, with a suggestion. Empty if there is
    /// none.
    [[nodiscard]] WINDUP_RARE std::string fault_in(const nlohmann::json& pattern) const {
        std::string fault = unknown_key(pattern, probed_, "key", entry_keys());
        for (auto part = pattern.begin(); fault.empty() && part != pattern.end(); ++part) {
            fault = part->is_object() ? fault_in_table(part.key(), *part)
                                      : unknown_value(part.key(), *part);
        }
        return fault;
    }

    static words entry_keys() {
        return {"t",         "event",    "actor",      "skill",       "source", "target",
                "status",    "amount",   "level",      "proficiency", "stacks", "number",
                "by_ms",     "critical", "reason",     "text",        "for_ms", "health",
                "at",        "facing",   "experience", "attributes",  "attack", "statuses",
                "resources", "skills",   "mood",       "regards",     "name",   "team",
                "item",      "counts",   "globals",    "condition"};
    }

    static words event_words() {
        return words_of<event_kind>({"probe", "said", "starved", "ignored"});
    }

private:
    template <class Enum>
    static words words_of(words more = {}) {
        for (const std::string_view word : keywords(type_tag<Enum>{})) {
            more.emplace_back(word);
        }
        return more;
    }

    static std::string unknown(std::string_view noun, const std::string& name, const words& known) {
        return std::count(known.begin(), known.end(), name) != 0
                   ? ""
                   : concat({"there is no ", noun, " ", in_quotes(name), suggestion(name, known)});
    }

    /// `seen` is what probes have had in the same place.
    static std::string unknown_key(const nlohmann::json& pattern, const nlohmann::json& seen,
                                   std::string_view noun, const words& known) {
        std::string fault;
        for (auto part = pattern.begin();
             pattern.is_object() && fault.empty() && part != pattern.end(); ++part) {
            fault = seen.contains(part.key()) ? "" : unknown(noun, part.key(), known);
        }
        return fault;
    }

    static const nlohmann::json& part_of(const nlohmann::json& seen, const std::string& key) {
        static const nlohmann::json nothing;
        return seen.contains(key) ? seen[key] : nothing;
    }

    [[nodiscard]] std::string unknown_value(const std::string& key,
                                            const nlohmann::json& value) const {
        const auto among = [&](std::string_view noun, const words& known) {
            return value.is_string() ? unknown(noun, value.get<std::string>(), known) : "";
        };
        if (key == "event") {
            return among(key, event_words());
        }
        if (key == "actor" || key == "source" || key == "target") {
            const std::string name = value.is_string() ? value.get<std::string>() : "";
            const std::string kind{summon_kind(name)};
            const std::string fault = among("actor", actors_);
            return kind.empty() || fault.empty() ? fault : unknown("NPC", kind, npcs_);
        }
        if (key == "skill" || key == "next_stage") {
            return among("skill", skills_);
        }
        if (key == "reason" || key == "mood") {
            return among(key, key == "mood" ? words_of<npc_mood>() : words_of<refusal>());
        }
        if (key == "attack" && value.is_string()) {
            return R"("attack" is an object, such as {"skill": )" + value.dump() + "}";
        }
        if (key == "name" && !probed_.contains(key)) {
            return among("game event", event_names_);
        }
        if (key == "regard") {
            return among(key, words_of<regard>());
        }
        return key == "status" ? among(key, statuses_) : key == "item" ? among(key, items_) : "";
    }

    /// For an object whose keys are fixed, and whose values may be names.
    [[nodiscard]] std::string fault_in_record(const nlohmann::json& record,
                                              const nlohmann::json& seen, const words& keys) const {
        std::string fault = unknown_key(record, seen, "key", keys);
        for (auto part = record.begin();
             record.is_object() && fault.empty() && part != record.end(); ++part) {
            fault = unknown_value(part.key(), *part);
        }
        return fault;
    }

    /// For one of a probe's objects.
    [[nodiscard]] std::string fault_in_table(const std::string& key,
                                             const nlohmann::json& table) const {
        const nlohmann::json& seen = part_of(probed_, key);
        const auto fault_in_rows = [&](std::string_view noun, const words& names,
                                       const words& keys) {
            std::string fault = unknown_key(table, seen, noun, names);
            for (auto row = table.begin(); fault.empty() && row != table.end(); ++row) {
                if (!keys.empty()) {
                    fault = fault_in_record(*row, part_of(seen, row.key()), keys);
                } else if (key == "regards") {
                    fault = unknown_value("regard", *row);
                }
            }
            return fault;
        };
        if (key == "statuses") {
            return fault_in_rows("status", statuses_, {"stacks", "left_ms", "shield", "spots"});
        }
        if (key == "skills") {
            return fault_in_rows("skill", skills_,
                                 {"charges", "rank", "proficiency", "next_stage", "ready_in_ms"});
        }
        if (key == "resources" || key == "attributes") {
            return key == "resources" ? fault_in_rows("resource", resources_, {})
                                      : fault_in_rows("attribute", attributes_, {});
        }
        if (key == "counts" || key == "globals") {
            return key == "counts" ? fault_in_rows("item", items_, {})
                                   : fault_in_rows("global", globals_, {});
        }
        if (key == "regards") {
            return fault_in_rows("actor", actors_, {});
        }
        if (key == "attack") {
            return fault_in_record(
                table, seen,
                {"skill", "reach", "cast_ms", "damage", "projectile", "stance", "size"});
        }
        // Any other is a range, or the game's own.
        const words ours = entry_keys();
        return std::count(ours.begin(), ours.end(), key) == 0
                   ? ""
                   : unknown_key(table, seen, "key", {"min", "max"});
    }

    words actors_;
    words skills_;
    words statuses_;
    words resources_;
    words npcs_;
    words event_names_;
    words attributes_;
    words items_;
    words globals_;
    nlohmann::json probed_ = nlohmann::json::object();
};

} // namespace windup::detail
