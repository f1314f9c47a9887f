#pragma once

// Makes the entries of a trace.

#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>
#include <windup/detail/core/text.hpp>

#include <string>
#include <utility>

namespace windup::detail {

inline bool is_traced(const simulation& sim, actor_id actor, actor_id other) {
    return !sim.is_predicting() &&
           (sim.why.has_everyone || any_is(sim.why.actors, [&](actor_id each) {
                return each == actor || each == other || sim.owns(each, actor);
            }));
}

inline void add_skip(simulation& sim, skip made) {
    made.at = sim.now;
    made.place = sim.events.size();
    sim.why.skips.push_back(std::move(made));
}

/// Whether the cause differs from the last that was given for this thing.
inline bool is_news(simulation& sim, std::uint64_t thing, std::uint64_t cause) {
    constexpr std::size_t remembered = 4'096;
    sim.why.said.resize(remembered);
    const std::pair next{thing, cause};
    return std::exchange(sim.why.said[as_size(thing % remembered)], next) != next;
}

/// Its keyword, and the key of what it names.
inline std::string effect_name(const effect& item) {
    std::string name;
    visit_held(item.what, [&](const auto& action) {
        std::string_view key;
        if constexpr (requires { action.status; }) {
            key = action.status.key();
        } else if constexpr (requires { action.skill; }) {
            key = action.skill.key();
        } else if constexpr (requires { action.npc; }) {
            key = action.npc.key();
        }
        name = concat({action.keyword, key.empty() ? "" : " ", key});
    });
    return name;
}

inline std::string terms_cause(const simulation& sim, const std::optional<formula>& when,
                               const std::optional<formula>& chance, effect_context context) {
    context.root = 0; // So that reading them again spends no budget.
    if (!chance || (when && evaluate(sim, *when, context) == 0)) {
        return false_condition_text(sim, *when, context);
    }
    return concat({"its chance is ", decimal_text(evaluate(sim, *chance, context)),
                   ", and the roll was ", decimal_text(proc_roll(sim, context))});
}

inline void add_effect_skip(simulation& sim, const effect& item, actor_id receiver,
                            const effect_context& context, std::string cause) {
    add_skip(sim, {{},
                   skip_kind::effect,
                   context.source,
                   receiver,
                   context.path.skill,
                   context.status,
                   effect_name(item),
                   std::move(cause)});
}

WINDUP_RARE WINDUP_API void note_effect(simulation& sim, const effect_delivery& given,
                                        const char* cause) {
    const actor_id receiver = given.to == nullptr ? actor_id{} : given.to->id;
    if (is_traced(sim, given.context.source, receiver)) {
        const effect_terms& terms = given.item.terms;
        add_effect_skip(
            sim, given.item, receiver, given.context,
            cause != nullptr ? cause : terms_cause(sim, terms.when, terms.chance, given.context));
    }
}

WINDUP_RARE WINDUP_API void trace_dropped(simulation& sim, std::span<const effect> effects,
                                          const effect_context& context) {
    if (!is_traced(sim, context.source, context.struck)) {
        return;
    }
    for (const effect& each : effects.subspan(1)) {
        add_effect_skip(sim, each, id_of(sim, each.terms.to, context), context,
                        concat({"the ", effect_name(effects.front()),
                                " before it did not land, which drops the rest of its list"}));
    }
}

/// An aura, a zone or a projectile looks again and again, so each is told of once for a cast.
template <class Cause>
void add_area_skip(simulation& sim, std::string_view what, actor_id left_out,
                   const effect_context& context, Cause cause) {
    if (is_traced(sim, context.source, left_out) &&
        is_news(
            sim,
            hasher{}
                .add(context.source, left_out, context.path.skill, context.status, number_for(what))
                .value(),
            context.path.cast)) {
        add_skip(sim, {{},
                       skip_kind::area,
                       context.source,
                       left_out,
                       context.path.skill,
                       context.status,
                       std::string{what},
                       cause()});
    }
}

WINDUP_RARE WINDUP_API void note_area(simulation& sim, const area_def& area, actor_id left_out,
                                      const effect_context& context, const char* cause) {
    add_area_skip(sim, to_string(area.shape), left_out, context, [&] {
        return cause != nullptr ? cause
                                : concat({"it found no ",
                                          area.who == side::everyone ? "one" : to_string(area.who),
                                          " to strike"});
    });
}

WINDUP_RARE WINDUP_API void note_passed_by(simulation& sim, std::string_view what,
                                           const formula& condition,
                                           const effect_context& context) {
    add_area_skip(sim, what, context.struck, context,
                  [&] { return false_condition_text(sim, condition, context); });
}

WINDUP_RARE WINDUP_API void note_trigger(simulation& sim, const trigger_def& trigger,
                                         const effect_context& context, std::string_view cause) {
    if (is_traced(sim, context.holder, context.struck)) {
        add_skip(sim, {{},
                       skip_kind::trigger,
                       context.holder,
                       context.struck,
                       context.path.skill,
                       context.status,
                       sim.content.find(context.status)->key,
                       std::string{cause},
                       trigger.on});
    }
}

WINDUP_RARE WINDUP_API void trace_trigger_terms(simulation& sim, const trigger_def& trigger,
                                                instant cooled, const effect_context& context,
                                                const effect_context& fired_by) {
    if (!is_traced(sim, context.holder, context.struck)) {
        return;
    }
    const skill_scope cause = scope_of(sim, fired_by);
    note_trigger(sim, trigger, context,
                 !passes_filter(trigger.skills, cause)
                     ? concat({cause.used == nullptr ? std::string_view{"what caused it"}
                                                     : cause.used->def->key,
                               R"( is not among its "skills")"})
                 : sim.now < cooled
                     ? concat({"its cooldown has ", seconds_text(cooled - sim.now), " left"})
                     : terms_cause(sim, trigger.when, trigger.chance, context));
}

WINDUP_RARE WINDUP_API void trace_deaf_statuses(simulation& sim, const actor_record& holder,
                                                std::uint64_t last_serial, trigger_event on,
                                                actor_id other, const effect_context& fired_by,
                                                bool is_unchained) {
    effect_context context = fired_by;
    context.holder = holder.id;
    context.struck = other;
    for (const status_instance& held : std::as_const(sim).actors.statuses(holder)) {
        const char* cause = held.is_suppressed ? suppressed_cause
                            : is_unchained     ? unchained_cause
                            : held.serial > last_serial
                                ? "its status was gained after the event began"
                                : nullptr;
        const status_def& def = *sim.status_of(held).def;
        context.status = def.id;
        context.path.skill = held.from.path.skill;
        for (const trigger_def& trigger : def.triggers) {
            if (cause != nullptr && trigger.on == on) {
                note_trigger(sim, trigger, context, cause);
            }
        }
    }
}

/// Whether an NPC's verdict on a key is wanted, and has changed since its last thought.
inline bool is_new_verdict(simulation& sim, const skill_use& key, std::uint64_t verdict) {
    return is_traced(sim, key.actor.id, {}) &&
           is_news(sim, hasher{}.add(key.actor.id, key.used.id).value(), verdict);
}

inline void add_choice_skip(simulation& sim, const skill_use& key, std::string cause) {
    add_skip(sim, {{},
                   skip_kind::choice,
                   key.actor.id,
                   key.target,
                   key.used.id,
                   {},
                   key.used.def->key,
                   std::move(cause)});
}

WINDUP_RARE WINDUP_API void explain_refused(simulation& sim, const actor_record& actor,
                                            const skill& used, aim wanted, use_result said) {
    const refusal_info info = explain_use(sim, actor, used, wanted, said);
    if (said.reason == refusal::condition) {
        sim.events.back().name = info.condition;
    }
    if (is_traced(sim, actor.id, {})) {
        const skill_use use{actor, used, wanted.actor()};
        add_choice_skip(sim, use, refusal_text(sim, use, info));
    }
}

WINDUP_RARE WINDUP_API void trace_tactic(simulation& sim, const skill_use& key, use_result said) {
    const skill& used = stage_of(sim, key.actor, key.used);
    if (said.reason == refusal::cooldown) {
        said =
            validate_use(sim, key.actor, used, key.target, true); // Not the pause between two uses.
    }
    if (is_new_verdict(sim, key, static_cast<std::uint64_t>(said.reason)) &&
        said.reason != refusal::none) {
        const bool is_known = validate_press(sim, key.actor, &key.used) == refusal::none;
        add_choice_skip(sim, key,
                        refusal_text(sim, {key.actor, used, key.target},
                                     is_known
                                         ? explain_use(sim, key.actor, used, key.target, said)
                                         : explain_press(sim, key.actor, &key.used, key.target)));
    }
}

WINDUP_RARE WINDUP_API void trace_passed_over(simulation& sim, const skill_use& key,
                                              refusal obstacle, const skill* chosen) {
    if (obstacle != refusal::none) {
        trace_tactic(sim, key, {obstacle});
    } else if (is_new_verdict(sim, key,
                              hasher{}.add(chosen == nullptr ? skill_id{} : chosen->id).value())) {
        add_choice_skip(sim, key,
                        chosen == nullptr ? "its enemy would walk out of it, or is at peace with it"
                                          : concat({chosen->def->key, " comes before it"}));
    }
}

} // namespace windup::detail
