#pragma once

#include <windup/combat/formulas.hpp>
#include <windup/combat/rules.hpp>

namespace windup {

/// What a game's own effect may read and ask for. It lasts for that one call of `perform`.
template <class Arena>
class basic_effect_scene {
public:
    basic_effect_scene(Arena& arena, actor_id receiver, const detail::cause& why)
        : arena_{arena}, receiver_{receiver}, why_{why} {}

    /// Nothing for an effect from nobody, or from someone who has left.
    [[nodiscard]] std::optional<combatant> source() const {
        return detail::find_combatant(arena_, why_.source);
    }
    /// The living actor that the effect is given to.
    [[nodiscard]] combatant target() const { return *detail::find_combatant(arena_, receiver_); }
    [[nodiscard]] skill_id skill() const { return why_.line.skill; }
    [[nodiscard]] instant now() const { return arena_.now; }
    [[nodiscard]] const auto& space() const { return std::as_const(arena_.space); }
    [[nodiscard]] keyed_dice dice() const { return arena_.dice_for(why_.line.branch(UINT64_MAX)); }
    [[nodiscard]] fixed evaluate(const formula& amount) const {
        return detail::evaluate(arena_, amount, why_);
    }

    /// Queues an effect from the same source. It is given when `perform` returns.
    void give(actor_id to, effect given) { arena_.asked.emplace_back(to, std::move(given)); }

private:
    Arena& arena_;
    actor_id receiver_;
    const detail::cause& why_;
};

namespace detail {

/// Validates an effect that is not part of the content, and resolves its references.
template <std::same_as<effect> Effect>
WINDUP_RARE bool admit(arena_base& arena, Effect& given) {
    validator{&arena.tables().names, arena.faults}.review(given);
    return arena.faults.empty() || arena.faults.take().empty();
}

template <class Arena>
void perform_own(Arena& arena, const own_effect& action, const actor_record& struck,
                 const cause& why) {
    using known = typename decltype(arena.rules)::effects;
    bool is_known = false;
    if constexpr (!std::is_same_v<known, own_effects<>>) {
        const std::size_t first = arena.asked.size();
        basic_effect_scene<Arena> scene{arena, struck.id, why};
        is_known = visit_own_effect(known{}, action, [&](const auto& data) {
            constexpr bool can_perform = requires {
                arena.rules.perform(data, scene);
            };
            static_assert(can_perform, "for each of their effects, Rules need: void perform(const "
                                       "the_effect&, auto& scene)");
            if constexpr (can_perform) {
                arena.rules.perform(data, scene);
            }
        });
        for (std::size_t i = first; i < arena.asked.size(); ++i) {
            auto [to, given] = std::move(arena.asked[i]);
            if (!admit(arena, given)) {
                arena.emit(event_kind::refused, struck.id, why.branch(i - first)).reason =
                    refusal::bad_effect;
            } else if (actor_record* receiver = arena.actors.find(to)) {
                give_effects(arena, {&given, 1}, receiver, why.branch(i - first));
            }
        }
        arena.asked.resize(first);
    }
    if (!is_known) {
        arena.emit(event_kind::refused, struck.id, why).reason = refusal::bad_effect;
    }
}

} // namespace detail

} // namespace windup
