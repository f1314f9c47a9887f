#pragma once

#include <windup/detail/combat/npcs/tactics.hpp>
#include <windup/detail/combat/stats/modifier_total.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>
#include <windup/detail/sim/operations.hpp>
#include <windup/detail/view/log_fields.hpp>
#include <windup/view/inspector.hpp>

#include <initializer_list>
#include <string>
#include <vector>

namespace windup::detail {

/// Makes an inspector's rows for one actor as it is now.
class actor_describer {
public:
    actor_describer(const simulation& sim, const actor_record& actor, const actor_namer& names)
        : sim_{sim}, actor_{actor}, names_{names} {}

    /// Its skills are judged against its enemy if it is an NPC that has one, and else `target`.
    std::vector<inspector_row> describe(actor_id target) {
        const actor_id enemy = sim_.actors.get<npc_state>(actor_).enemy;
        add_vitals();
        add_brain();
        add_statuses();
        add_skills(enemy ? enemy : sim_.actors.find(target) == nullptr ? actor_id{} : target);
        add_attributes();
        return std::move(rows_);
    }

private:
    /// It leaves out the parts that are empty.
    void add(std::size_t depth, std::string_view label,
             std::initializer_list<std::string> parts = {}) {
        std::string text;
        for (const std::string& each : parts) {
            text += text.empty() || each.empty() ? each : ", " + each;
        }
        rows_.push_back({depth, printable(label), printable(text)});
    }

    [[nodiscard]] std::string name(actor_id id) const {
        return id ? name_by(names_, id) : "nobody";
    }

    static std::string out_of(std::int64_t has, std::int64_t most) {
        return concat({std::to_string(has), " / ", std::to_string(most)});
    }

    void add_vitals() {
        const actor_view view = view_of(sim_, actor_);
        add(0, name(actor_.id));
        add(1, "level",
            {std::to_string(actor_.level), "team " + std::to_string(actor_.team.value),
             view.owner() ? "summoned by " + name(view.owner()) : ""});
        add(1, "health", {out_of(actor_.health, actor_.max_health), actor_.alive() ? "" : "dead"});
        for (std::uint32_t i = 0; i < sim_.tables().def.resources.size(); ++i) {
            add(1, sim_.tables().def.resources[i].key,
                {out_of(resource_of(sim_, actor_, i), limits_of(sim_, actor_, i).maximum)});
        }
        const std::optional<cast_info> cast = view.cast();
        add(1, "casting",
            {cast ? sim_.skill_at(actor_.cast.skill).def->key : "nothing",
             cast ? seconds_text(cast->ends - sim_.now) + " left" : ""});
    }

    [[nodiscard]] std::string idleness(const npc_def& def) const {
        return actor_.has_tag(built_in_tag::object) ? "it is an object, and never thinks"
               : def.sight == distance{}
                   ? R"(nobody has harmed it, and it has no "sight")"
                   : concat({"it sees no enemy within ", decimal_text(def.sight.mm(), 1'000), " m",
                             def.leash == everywhere ? "" : " and inside its leash"});
    }

    void add_brain() {
        const npc_def* def = sim_.content.find(sim_.npc_of(actor_));
        if (def == nullptr && !actor_.has<npc_state>()) {
            return;
        }
        add(0, "Brain");
        const npc_state& brain = sim_.actors.get<npc_state>(actor_);
        def = sim_.content.find(brain.kind);
        if (def == nullptr) {
            add(1, "idle",
                {actor_.has<npc_state>() ? "the content lacks its NPC"
                                         : "no director has given it a brain"});
            return;
        }
        const bool is_idle = brain.mood == npc_mood::idle || brain.mood == npc_mood::asleep;
        add(1, to_string(brain.mood),
            {is_idle       ? idleness(*def)
             : brain.enemy ? name(brain.enemy)
                           : "",
             brain.mood == npc_mood::dead && def->respawn
                 ? "respawns in " + seconds_text(brain.next_thought - sim_.now)
                 : ""});
        for (const threat_entry& each : view_of(sim_, actor_).threats()) {
            add(2, name(each.who),
                {"threat " + std::to_string(each.threat), each.provoked ? "" : "only seen"});
        }
    }

    void add_statuses() {
        add(0, "Statuses");
        for (const status_instance& held : sim_.actors.statuses(actor_)) {
            const std::optional<duration> left = time_until(held.ends, sim_.now);
            add(1, sim_.status_of(held).def->key,
                {held.stacks > 1 ? std::to_string(held.stacks) + " stacks" : "",
                 held.passive
                     ? "passive"
                     : concat({held.from_aura ? "aura of " : "from ", name(held.from.source)}),
                 left ? seconds_text(*left) + " left" : "",
                 held.shield != 0 ? "shield " + std::to_string(held.shield) : "",
                 held.is_suppressed ? "suppressed" : ""});
        }
    }

    void add_skills(actor_id target) {
        const actor_view view = view_of(sim_, actor_);
        add(0, "Skills", {target ? "against " + name(target) : ""});
        for (const skill_id id : view.usable_skills()) {
            const skill& key = *sim_.content.find(id);
            const skill& used = stage_of(sim_, actor_, key);
            refusal_info info = view.explain(id, target);
            // A skill that aims at the nearest starts with nobody in reach, but an NPC does not use
            // it.
            if (const actor_record* enemy =
                    actor_.has<npc_state>() ? sim_.actors.find(target) : nullptr;
                enemy != nullptr && info.reason == refusal::none && !needs_no_enemy(used)) {
                info = explain_use(sim_, actor_, used, target,
                                   {validate_strike(sim_, actor_, used, *enemy)});
            }
            const std::int32_t charges = most_charges(sim_, actor_, used);
            const std::optional<duration> next = view.next_charge_in(used.id);
            add(1, key.def->key,
                {&used == &key ? "" : "as " + used.def->key,
                 info.reason == refusal::none ? "ready"
                                              : refusal_text(sim_, {actor_, used, target}, info),
                 charges > 1 ? out_of(view.charges(used.id), charges) + " charges" : "",
                 next > duration{} && info.reason != refusal::cooldown
                     ? "a charge in " + seconds_text(*next)
                     : ""});
        }
    }

    /// The key of the status or the item that has it.
    [[nodiscard]] std::string_view owner_of(const modifier_def& modifier) const {
        const auto has_it = [&](const auto& def) {
            return any_is(def.modifiers,
                          [&](const modifier_def& each) { return &each == &modifier; });
        };
        const status_def* status = first_where(sim_.tables().def.statuses, has_it);
        return status != nullptr ? status->key : first_where(sim_.tables().def.items, has_it)->key;
    }

    static std::string limits_on(const modifier_def& modifier) {
        std::string text = "only for";
        for (const reference<skill_label>& label : modifier.skills) {
            text += " " + label.key();
        }
        return concat({text, modifier.resource ? " " : "", modifier.resource.key(),
                       modifier.against_source ? " its source" : ""});
    }

    void add_modifier(const judged_modifier& judged, const modifier_holder& holder) {
        const modifier_def& def = *judged.def;
        const fixed amount = evaluate(def.add       ? *def.add
                                      : def.percent ? *def.percent
                                                    : *def.multiply,
                                      judged.scale, holder);
        add(2, owner_of(def),
            {concat({def.multiply ? "x "
                     : amount < 0 ? ""
                                  : "+",
                     decimal_text(amount), def.percent ? "%" : ""}),
             judged.scale.stacks > 1
                 ? "for each of " + std::to_string(judged.scale.stacks) + " stacks"
                 : "",
             judged.verdict == modifier_verdict::for_others ? limits_on(def)
             : judged.verdict == modifier_verdict::is_false
                 ? concat({"but \"", written_text(*def.when), "\" is false"})
             : judged.verdict == modifier_verdict::outdone ? "but outdone in its group " + def.group
                                                           : ""});
    }

    /// Of the built-in multipliers and a resource's own, only those that have been changed.
    void add_attributes() {
        add(0, "Attributes");
        const std::vector<std::string>& keys =
            sim_.tables().names.of<attribute_name>().by_key.keys();
        const modifier_holder holder{sim_, actor_, {}, sim_.now};
        for (std::uint32_t i = 0; i < keys.size(); ++i) {
            const fixed base = is_skills_own(i) ? 1 : base_of(sim_, actor_, i);
            const std::vector<judged_modifier> all = judge_modifiers(holder, i, base);
            const bool is_declared =
                i - built_in::attribute_count < sim_.tables().def.attributes.size();
            if (is_declared || is_actors_own(i) || !all.empty() ||
                sim_.actors.entry<base_attribute>(actor_, i) != nullptr) {
                add(1, keys[i],
                    {is_skills_own(i) ? "each skill's own"
                                      : decimal_text(attribute_of(sim_, actor_, i)),
                     all.empty() || is_skills_own(i) ? ""
                                                     : "from a base of " + decimal_text(base)});
            }
            for (const judged_modifier& each : all) {
                add_modifier(each, holder);
            }
        }
    }

    const simulation& sim_;
    const actor_record& actor_;
    const actor_namer& names_;
    std::vector<inspector_row> rows_;
};

} // namespace windup::detail
