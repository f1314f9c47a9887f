#pragma once

#include <windup/sim/world_access.hpp>

#include <string>

namespace windup {

namespace detail {

template <class Def>
const std::string& name_of(const Def& def) {
    return def.name.empty() ? def.key : def.name;
}

inline std::string seconds_text(duration time) {
    return decimal_text(rounded_quotient(time.us(), 10'000), 100) + " s";
}

inline std::string metres_text(distance length) {
    return decimal_text(length.mm(), 1'000) + " m";
}

inline std::string area_text(const area_def& area) {
    const std::string who = area.who == side::enemies  ? "Enemies"
                            : area.who == side::allies ? "Allies"
                                                       : "Everyone";
    return who + " in a " + metres_text(area.radius.value_or(area.length)) + " " +
           std::string{to_string(area.shape)};
}

/// Writes a skill's effects as they would be for one caster, against a target with no defences.
template <class Arena>
class effect_writer {
public:
    std::string text;

    effect_writer(const Arena& arena, const actor_record& caster, const skill& used)
        : arena_{arena}, caster_{caster}, used_{used}, why_{
                                                           cause_from(caster, {.skill = used.id})} {
        why_.rank = most(rank_of(arena, caster, used), 1);
    }

    void write(std::span<const effect> effects, std::size_t depth) {
        for (const effect& item : effects) {
            const std::string terms = std::string{item.terms.to == party::source ? " (you)" : ""} +
                                      (item.terms.when || item.terms.chance ? ", sometimes" : "");
            std::visit(
                [&](const auto& action) {
                    line(words_for(action), depth, terms);
                    if constexpr (requires { action.effects; }) {
                        write(action.effects, depth + 1);
                    }
                    if constexpr (requires { action.end_effects; }) {
                        write(action.end_effects, depth + 1);
                    }
                },
                item.what);
        }
    }

    void line(const std::string& words, std::size_t depth, const std::string& terms = {}) {
        text += "\n" + std::string(depth * 2, ' ') + words + terms;
    }

private:
    static std::string whole(fixed amount) { return std::to_string(amount.rounded()); }

    [[nodiscard]] std::string status_text(const reference<status_def>& link) const {
        return name_of(arena_.tables().def.statuses[link.index()]);
    }

    [[nodiscard]] std::string words_for(const damage& action) const {
        return "Deals " + whole(damage_shown(arena_, caster_, used_, action, why_)) + " damage";
    }
    [[nodiscard]] std::string words_for(const heal& action) const {
        return "Heals " + whole(amount_of(arena_, action, why_));
    }
    [[nodiscard]] std::string words_for(const restore& action) const {
        return "Changes " + action.resource.key() + " by " +
               whole(evaluate(arena_, action.amount, why_));
    }
    [[nodiscard]] std::string words_for(const apply_status& action) const {
        const auto& length = arena_.tables().def.statuses[action.status.index()].duration;
        return "Gives " + status_text(action.status) +
               (length ? " for " + seconds_text(length->at(why_.rank)) : "");
    }
    [[nodiscard]] std::string words_for(const remove_status& action) const {
        return "Removes " + status_text(action.status);
    }
    static std::string words_for(const push& action) {
        return "Pushes " + metres_text(action.distance);
    }
    static std::string words_for(const strike& action) { return area_text(action.area) + ":"; }
    static std::string words_for(const zone& action) {
        return area_text(action.area) + ", " + std::to_string(action.times) + " times:";
    }
    static std::string words_for(const launch& /*action*/) { return "Launches a projectile:"; }
    static std::string words_for(const dash& action) {
        return action.effects.empty() ? "Dashes" : "Dashes, and then:";
    }

    /// Its keyword as a phrase, and the skill that it names.
    template <class Action>
    [[nodiscard]] std::string words_for(const Action& action) const {
        std::string words{action.keyword};
        std::replace(words.begin(), words.end(), '_', ' ');
        words[0] =
            words[0] >= 'a' && words[0] <= 'z' ? static_cast<char>(words[0] - 'a' + 'A') : words[0];
        if constexpr (requires { action.skill; }) {
            words += ": " + name_of(*arena_.skill_at(action.skill.index()).def);
        }
        return words;
    }

    const Arena& arena_;
    const actor_record& caster_;
    const skill& used_;
    cause why_;
};

/// Its cost, cast, cooldown and reach, with the actor's rank and modifiers.
inline std::string terms_text(const arena_base& arena, const actor_record& actor,
                              const skill& used) {
    std::string text;
    for (const resource_cost& cost : used.cost) {
        text += std::to_string(tuned_cost(arena, actor, used, cost)) + " " + cost.key.key() + ", ";
    }
    const duration cast = cast_length_of(arena, actor, used);
    text += cast == duration{} ? "instant" : seconds_text(cast) + " cast";
    if (const duration cooldown = tuned_cooldown(arena, actor, used).length;
        cooldown > duration{}) {
        text += ", " + seconds_text(cooldown) + " cooldown";
    }
    text +=
        used.cooldown.charges > 1 ? ", " + std::to_string(used.cooldown.charges) + " charges" : "";
    const bool reaches =
        used.target != target_mode::self && used.reach > distance{} && used.reach != everywhere;
    return text + (reaches ? ", " + metres_text(reach_of(arena, actor, used)) + " reach" : "");
}

} // namespace detail

/// A skill's name, terms and effects in English, a line each, with that actor's numbers.
/// Empty for an unknown actor or skill.
template <class World>
std::string tooltip_of(const World& where, actor_id id, skill_id shown) {
    const auto& arena = detail::world_access::arena(where);
    const detail::actor_record* actor = arena.actors.find(id);
    const skill* used = where.content().find(shown);
    if (actor == nullptr || used == nullptr) {
        return {};
    }
    detail::effect_writer writer{arena, *actor, *used};
    for (const hit_def& hit : used->hits) {
        const std::string times = hit.times > 1 ? std::to_string(hit.times) + " times" : "";
        const bool has_heading = hit.area || !times.empty();
        if (has_heading) {
            writer.line(hit.area
                            ? detail::area_text(*hit.area) + (times.empty() ? "" : ", " + times)
                            : times,
                        0, ":");
        }
        writer.write(hit.effects, has_heading ? 1 : 0);
    }
    if (used->def->toggle) {
        writer.line("Toggles " +
                        detail::name_of(where.content().def().statuses[used->def->toggle.index()]),
                    0);
    }
    return detail::name_of(*used->def) + "\n" + detail::terms_text(arena, *actor, *used) +
           writer.text;
}

} // namespace windup
