#pragma once

// No rule adds or removes an actor while another may hold a reference to one. So a summon waits, as
// a lasting effect that is due at once, for the step to make it, and leaves by a timer.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

WINDUP_API void ask_for_summon(simulation& sim, const effect& what, const summon_npc& action,
                               const actor_record* struck, effect_context context) {
    context.looks_back = false;
    const npc_def& def = sim.tables().def.npcs[action.npc.index()];
    const actor_record* model =
        action.copy_of ? sim.actors.find(id_of(sim, *action.copy_of, context)) : nullptr;
    const distance radius = model != nullptr ? model->radius : scaled(def.radius, def.scale);
    std::optional<located> spot = place_at(sim, action.at, struck, context, radius);
    if (!spot && sim.actors.find(context.source) == nullptr && context.side()) {
        // It may outlive a source who has left, and so can no longer give it a place.
        spot = locate(sim, context.here ? area_centre::here : area_centre::target, struck, context);
    }
    if (!spot) {
        return;
    }
    const bool is_free = is_free_spot(sim, spot->at, radius);
    const std::optional<duration> length = evaluate(sim, action.duration, context);
    add_lasting(
        sim, what,
        pending_summon{{.context = context,
                        .due = sim.now,
                        .target = model != nullptr ? model->id : actor_id{}},
                       is_free ? spot->at : source_spot(sim, context).value_or(spot->at),
                       length.has_value(),
                       length.value_or(duration{}),
                       action.most ? evaluate_count(sim, *action.most, context) : limits::amount,
                       static_cast<std::uint32_t>(
                           action.level
                               ? most(evaluate_count(sim, *action.level, context, limits::level), 1)
                               : 0)});
}

WINDUP_API void dismiss(simulation& sim, const actor_record& summon) {
    sim.actors.edit<check_timers>(summon).leaves = sim.now;
    reschedule_motion(sim, summon);
    note_summon_changed(sim, summon);
}

WINDUP_API std::int32_t count_summons(const simulation& sim, const actor_record& owner,
                                      std::uint32_t label) {
    std::int32_t count = 0;
    for (const owned_summon& listed : sim.actors.list<owned_summon>(owner)) {
        const actor_record* each = sim.actors.find(listed.id);
        // A client takes it that one which is out of its view is still there.
        const bool counts =
            each == nullptr
                ? sim.is_predicting() &&
                      (label == no_index || has_label(sim.tables(), listed.kind, label))
                : each->alive() && sim.actors.get<check_timers>(*each).leaves > sim.now &&
                      (label == no_index || has_label(sim, *each, label));
        count += counts ? 1 : 0;
    }
    return count;
}

WINDUP_API void note_summon_changed(simulation& sim, const actor_record& summon) {
    if (actor_record* owner = sim.actors.find(sim.actors.get<summon_state>(summon).owner);
        owner != nullptr && sim.tables().counts_summons) {
        note_live_change(sim, *owner);
        mark_able_now(sim, *owner);
        wake_watchers(sim, owner->id);
    }
}

WINDUP_API void dismiss_summons(simulation& sim, const actor_record& owner) {
    for_each_summon(sim, owner, [&](const actor_record& each) {
        if (!sim.actors.get<summon_state>(each).outlives_owner) {
            dismiss(sim, each);
        }
    });
}

WINDUP_APART WINDUP_API void rouse_summons(simulation& sim, const actor_record& receiver,
                                           const effect_context& context) {
    const actor_record* source = sim.actors.find(context.source);
    const actor_record* owner_of_receiver =
        sim.actors.find(sim.actors.get<summon_state>(receiver).owner);
    const bool is_an_add = owner_of_receiver != nullptr &&
                           sim.actors.get<npc_state>(*owner_of_receiver).mood == npc_mood::fighting;
    if (source == nullptr || receiver.has_tag(built_in_tag::object) ||
        !(is_an_add || source->has<owned_summon>() || receiver.has<owned_summon>()) ||
        !is_hostile_effect(sim, context, receiver)) {
        return;
    }
    if (is_an_add) {
        provoke(sim, *owner_of_receiver, source->id, 0, provocation::word);
    }
    const auto rouse = [&](const actor_record& owner, actor_id foe) {
        for_each_summon(sim, owner, [&](const actor_record& each) {
            summon_state& state = sim.actors.edit<summon_state>(each);
            if (each.id != foe && !each.has_tag(built_in_tag::object) &&
                !each.summary.is_converted && (state.foe != foe || state.told != sim.now)) {
                state.foe = foe;
                state.told = sim.now;
                sim.add_event(event_kind::threatened, each.id, context.path.branch(UINT64_MAX), foe)
                    .provokes = true;
                if (each.has<npc_state>()) {
                    provoke(sim, each, foe, 0, provocation::word);
                }
            }
        });
    };
    rouse(*source, receiver.id);
    rouse(receiver, source->id);
}

} // namespace windup::detail
