#pragma once

// What a game's rules and effects read of a fight.

#include <windup/core/config.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/view_access.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup {

WINDUP_HOT_API combatant::combatant(const detail::simulation& sim,
                                    const detail::actor_record& actor)
    : sim_{&sim}, actor_{&actor}, epoch_{sim.actors.views.count()} {}

WINDUP_HOT_API actor_id combatant::id() const {
    return record().id;
}

WINDUP_API std::uint64_t combatant::entity() const {
    return sim_->actors.get<detail::character>(record()).entity;
}

WINDUP_API team_id combatant::team() const {
    return record().team;
}

WINDUP_API std::int32_t combatant::level() const {
    return record().level;
}

WINDUP_API bool combatant::alive() const {
    return record().alive();
}

WINDUP_API std::int32_t combatant::health() const {
    return record().health;
}

WINDUP_API std::int32_t combatant::max_health() const {
    return record().max_health;
}

WINDUP_API distance combatant::radius() const {
    return record().radius;
}

WINDUP_API direction combatant::facing() const {
    return direction::between({}, detail::at_height(record().facing.way(), {}));
}

WINDUP_API fixed combatant::speed() const {
    return fixed::from_millionths(record().speed);
}

WINDUP_API std::optional<std::int32_t> combatant::resource(std::string_view key) const {
    const std::uint32_t index = sim_->tables().names.find<resource_def>(key);
    return index == detail::no_index ? std::nullopt
                                     : std::optional{detail::resource_of(*sim_, record(), index)};
}

WINDUP_API std::optional<fixed> combatant::attribute(std::string_view key, skill_id used) const {
    const std::uint32_t index = sim_->tables().names.find<attribute_name>(key);
    if (index == detail::no_index || detail::is_skills_own(index)) {
        return std::nullopt;
    }
    return detail::attribute_of(*sim_, record(), index, sim_->content.find(used));
}

WINDUP_API std::int32_t combatant::stacks(std::string_view label) const {
    const std::uint32_t index = sim_->tables().names.find<status_label>(label);
    return index == detail::no_index ? 0 : detail::stacks_of(*sim_, record(), index);
}

WINDUP_API bool combatant::is_object() const {
    return record().has_tag(detail::built_in_tag::object);
}

WINDUP_API std::optional<std::int32_t> combatant::count(item_id id) const {
    const item_def* item = sim_->content.find(id);
    return item == nullptr || !detail::is_counted(*item)
               ? std::nullopt
               : std::optional{detail::count_of_item(*sim_, record(), *item)};
}

WINDUP_API std::int32_t combatant::rank(skill_id id) const {
    const skill* found = sim_->content.find(id);
    return found == nullptr ? 0 : detail::rank_of(*sim_, record(), *found);
}

WINDUP_API std::int32_t combatant::proficiency(skill_id id) const {
    const skill* found = sim_->content.find(id);
    return found == nullptr ? 0 : detail::proficiency_of(*sim_, record(), *found);
}

WINDUP_API fixed combatant::scale() const {
    return sim_->actors.get<detail::character>(record()).scale;
}

WINDUP_API actor_id combatant::owner() const {
    return sim_->actors.get<detail::summon_state>(record()).owner;
}

WINDUP_API npc_id combatant::summoned_as() const {
    return sim_->actors.get<detail::summon_state>(record()).kind;
}

WINDUP_API const item_def* combatant::weapon() const {
    return detail::weapon_of(*sim_, record());
}

WINDUP_API const faction_def* combatant::faction() const {
    const std::uint32_t index = sim_->actors.get<detail::character>(record()).faction;
    return index == detail::no_index ? nullptr : &sim_->tables().def.factions[index];
}

WINDUP_API std::optional<std::int32_t> combatant::standing(std::string_view faction_key) const {
    const std::uint32_t index = sim_->tables().names.find<faction_def>(faction_key);
    return index == detail::no_index ? std::nullopt
                                     : std::optional{detail::standing_of(*sim_, record(), index)};
}

WINDUP_HOT_API bool combatant::can_see(const combatant& other) const {
    return detail::can_see(*sim_, record(), other.record());
}

WINDUP_HOT_API const detail::actor_record& combatant::record() const {
    WINDUP_ASSERT(
        epoch_ == sim_->actors.views.count(),
        "a view was kept across a step, a spawn or a despawn: keep the id, and find it again");
    return *actor_;
}

WINDUP_API void
combatant::visit_statuses(detail::function_ref<void(const status_info&)> visit) const {
    for (const detail::status_instance& held : sim_->actors.statuses(record())) {
        const detail::status& kind = sim_->status_of(held);
        visit(status_info{kind.def->id, held.stacks, held.from.source,
                          detail::time_until(held.ends, sim_->now), held.shield,
                          kind.is_marker ? std::optional{held.spot} : std::nullopt});
    }
}

WINDUP_API std::optional<combatant> effect_scene::source() const {
    return find(context_.source);
}

WINDUP_API std::optional<combatant> effect_scene::receiver() const {
    return find(receiver_);
}

WINDUP_API std::optional<combatant> effect_scene::find(actor_id id) const {
    return detail::find_combatant(sim_, id);
}

WINDUP_API std::optional<position> effect_scene::place() const {
    return detail::place_of_effect(sim_, sim_.actors.find(receiver_), context_);
}

WINDUP_API windup::aim effect_scene::aim() const {
    return context_.aimed;
}

WINDUP_API std::vector<actor_id> effect_scene::find_in(const area_def& area) const {
    return detail::find_in_area(sim_, area, sim_.actors.find(receiver_), context_);
}

WINDUP_API std::vector<actor_id> effect_scene::find_in(area_def area, position centre) const {
    area.centre.of = area_centre::here;
    detail::effect_context there = context_;
    there.here = centre;
    return centre.in_world() ? detail::find_in_area(sim_, area, nullptr, there)
                             : std::vector<actor_id>{};
}

WINDUP_API skill_id effect_scene::skill() const {
    return context_.path.skill;
}

WINDUP_API instant effect_scene::now() const {
    return sim_.now;
}

WINDUP_API keyed_dice effect_scene::dice() const {
    return sim_.dice_for(context_.path.branch(UINT64_MAX));
}

WINDUP_API fixed effect_scene::evaluate(const formula& amount) const {
    return detail::evaluate(sim_, amount, context_);
}

WINDUP_API void effect_scene::give(actor_id to, effect given) {
    sim_.asked.emplace_back(to, std::move(given));
}

WINDUP_API void effect_scene::give_at(position at, effect given) {
    sim_.asked.emplace_back(at, std::move(given));
}

} // namespace windup
