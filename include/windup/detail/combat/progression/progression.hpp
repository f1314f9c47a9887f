#pragma once

// How characters grow: skill books, gear, levels and standing.

#include <windup/detail/combat/state/simulation.hpp>

#include <optional>
#include <string_view>

namespace windup::detail {

// changes.hpp

enum class after_change : std::uint8_t {
    retake_bonuses,
    /// For a load or a reload, which changes no passive unless the content calls for that.
    keep_bonuses,
};

/// Ends the passives and toggles whose skills are lost, gives the passives that are missing, and
/// changes the rest in place. Health is cut only to the maximum that holds afterwards.
void settle_character(simulation& sim, actor_record& actor,
                      after_change passives = after_change::retake_bonuses);

/// Whether that skill, which may be null, is one of the actor's and a toggle of that status.
bool can_hold_toggle(const simulation& sim, const actor_record& actor, const skill* toggle,
                     std::uint32_t status);

// skill_book.hpp

/// An actor with no skill book has rank 1 in each active skill that is not an item's, until taught
/// otherwise. A stage of a combo has the rank of the combo's first skill.
std::int32_t rank_of(const simulation& sim, const actor_record& actor, const skill& used);
std::int32_t proficiency_of(const simulation& sim, const actor_record& actor, const skill& used);

/// The numbers of a `skill_terms`.
struct learning_terms {
    std::int32_t level = 1;
    std::int32_t cap = 0;
    std::int32_t start = 0;
    bool trained = false;
};

/// The better of the terms on which the actor's class and race give a skill, if either does.
std::optional<learning_terms> terms_for(const simulation& sim, const actor_record& actor,
                                        const skill& offered);
/// Gives the actor what its class and race give at its level without a trainer. With a path, it
/// says so in events. The caller settles the character.
void grant_skills(simulation& sim, actor_record& actor, const causal_path* path);
/// False if no skill's use can raise the actor's proficiency.
bool can_practise(const simulation& sim, const actor_record& actor);
/// Rolls for a point of proficiency, after a finished cast.
void practise(simulation& sim, const actor_record& actor, const skill& used,
              const effect_context& context);
refusal teach(simulation& sim, actor_record& actor, skill_id id, std::int32_t rank);
refusal train(simulation& sim, actor_record& actor, skill_id id);

// gear.hpp

/// Calls `visit(item_def)` for each item that the actor has equipped, in order of id.
template <class Visit>
void for_each_item(const simulation& sim, const actor_record& actor, Visit visit) {
    for (const equipped_item& worn : sim.actors.list<equipped_item>(actor)) {
        if (const item_def* item = sim.content.find(worn.id)) {
            visit(*item);
        }
    }
}

/// Of its items with an attack, the one with the lowest id. Null if it is unarmed.
const item_def* weapon_of(const simulation& sim, const actor_record& actor);
/// Empties a slot, and puts the item there if there is one. Cooldowns are left alone, and a cast
/// that depended on the old item is interrupted.
void equip(simulation& sim, actor_record& actor, std::string_view slot, const item_def* item);

/// 0 for an item that is not counted.
std::int32_t count_of_item(const simulation& sim, const actor_record& actor, const item_def& item);
/// It is cut to what the item can have. A change gives an event.
void set_count(simulation& sim, actor_record& actor, const item_def& item, std::int64_t count,
               const causal_path& path);
/// Of the worn items that give the skill, the first that has any left, or else the last. Null if
/// none does, or if one that is not counted does.
const item_def* item_spent_by(const simulation& sim, const actor_record& actor, const skill& used);

// tags.hpp

/// Calls `visit(index)` for each `actor_tag` that the actor has. One may come twice.
template <class Visit>
void for_each_tag(const simulation& sim, const actor_record& actor, Visit visit) {
    for (const given_tag each : sim.actors.list<given_tag>(actor)) {
        visit(each.index);
    }
    const tables& known = sim.tables();
    const character& who = sim.actors.get<character>(actor);
    const auto visit_all = [&](const std::vector<tag_list>& lists, std::uint32_t index) {
        for (std::size_t i = 0; index != no_index && i < lists[index].size(); ++i) {
            visit(lists[index][i]);
        }
    };
    if (known.has_kinds) {
        visit_all(known.class_tags, who.character_class);
        visit_all(known.race_tags, who.race);
        visit_all(known.npc_tags, known.names.of<npc_def>().by_id.find(sim.npc_of(actor).value));
    }
}

/// Whether a `status_label` is one of the actor's tags, or its NPC's key.
bool has_label(const simulation& sim, const actor_record& actor, std::uint32_t label);
/// The same for any NPC of that kind.
bool has_label(const tables& known, npc_id kind, std::uint32_t label);
/// Adds its built-in tags to its summary, and works out its `kind_stamp`.
void derive_tags(simulation& sim, actor_record& actor);
void set_tag(simulation& sim, actor_record& actor, std::uint32_t tag, bool has);

// kills.hpp

/// Follows a loss of health, in content that has assists.
void note_attacker(simulation& sim, const actor_record& victim, const effect_context& context);
/// Settles who has assisted in a death, and gives an event for each.
void name_assists(simulation& sim, const actor_record& victim, const effect_context& context);
/// Shares out the experience, and changes the killer's standing if it is still in the world. One's
/// own side is worth no experience.
void reward_kill(simulation& sim, const actor_record& victim, const effect_context& context);

// levels.hpp

/// Nothing at the highest level, or in content with no progression.
std::optional<std::int32_t> experience_needed(const simulation& sim, const actor_record& actor);
/// The progression's for that level. Nothing if it gives none.
std::optional<std::int32_t> health_for_level(const tables& known, std::int32_t level);
void gain_experience(simulation& sim, actor_record& actor, std::int32_t amount, actor_id victim,
                     const causal_path& path);
/// A cast under way keeps the level at which it began. The caller settles the character.
void change_level(actor_record& actor, std::int32_t level);
void set_level(simulation& sim, actor_record& actor, std::int32_t level);
void set_standing(simulation& sim, actor_record& actor, std::uint32_t faction,
                  std::int64_t standing);

} // namespace windup::detail
