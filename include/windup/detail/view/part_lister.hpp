#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/sim/world_access.hpp>
#include <windup/view/tooltip_parts.hpp>

namespace windup {

namespace detail {

/// Lists a skill's parts as they would be for one caster.
class part_lister {
public:
    part_lister(const simulation& sim, const actor_record& caster, const skill& used)
        : sim_{sim}, caster_{caster}, used_{used}, context_{
                                                       context_from(caster, {.skill = used.id})} {
        context_.rank = most(rank_of(sim, caster, used), 1);
        context_.supposed = &values_;
    }

    std::vector<tooltip_part> list() {
        const skill_def& def = *used_.def;
        set_name(add(tooltip_kind::name), def);
        list_terms();
        if (!def.description.empty()) {
            add(tooltip_kind::description).name = def.description;
        }
        for (const hit_def& hit : used_.hits) {
            const std::int32_t times = value(hit.times);
            const bool has_heading = hit.area || times > 1;
            if (has_heading) {
                tooltip_part& heading = add(tooltip_kind::hit);
                heading.times = times;
                if (hit.area) {
                    set_area(heading, *hit.area);
                }
            }
            list(hit.effects, has_heading ? 1 : 0);
        }
        if (def.passive && used_.pressable) {
            set_name(add(tooltip_kind::passive), status_at(def.passive));
        }
        if (def.toggle) {
            set_name(add(tooltip_kind::toggle), status_at(def.toggle));
        }
        return std::move(parts_);
    }

private:
    tooltip_part& add(tooltip_kind kind, std::size_t depth = 0) {
        return parts_.emplace_back(tooltip_part{kind, depth});
    }

    void list_terms() {
        for (const resource_cost& cost : used_.cost) {
            tooltip_part& part = add(tooltip_kind::cost);
            part.key = part.name = cost.key.key();
            part.amount = modified_cost(sim_, {caster_, used_}, cost);
            put_value(values_, {0, value_key("paid", part.key), *part.amount});
        }
        if (const item_def* item = item_spent_by(sim_, caster_, used_)) {
            tooltip_part& part = add(tooltip_kind::cost);
            set_name(part, *item);
            part.amount = 1;
        }
        add(tooltip_kind::cast_time).time = cast_length_of(sim_, caster_, used_);
        if (const duration time = modified_cooldown(sim_, caster_, used_).length;
            time > duration{}) {
            add(tooltip_kind::cooldown).time = time;
        }
        if (const std::int32_t charges = most_charges(sim_, caster_, used_); charges > 1) {
            add(tooltip_kind::charges).amount = charges;
        }
        if (const distance reach = reach_of(sim_, {caster_, used_});
            used_.target != target_mode::self && reach > distance{} && used_.reach != everywhere) {
            add(tooltip_kind::reach).length = reach;
        }
    }

    void list(std::span<const effect> effects, std::size_t depth) {
        for (const effect& item : effects) {
            visit_held(item.what, [&](const auto& action) {
                tooltip_part& part = add(tooltip_kind::effect, depth);
                part.effect = &item;
                part.keyword = action.keyword;
                this->fill_common(part, action);
                this->fill(part, action);
                this->suppose(action);
                this->list_inside(action, depth + 1);
            });
        }
    }

    static void suppose(const auto& /*action*/) {}

    /// So that what reads it shows a number.
    void suppose(const set_value& action) {
        if (!action.name.empty()) {
            put_value(values_, {0, value_key("cast", action.name), value(action.value)});
        }
    }

    template <class Action>
    void list_inside([[maybe_unused]] const Action& action, [[maybe_unused]] std::size_t depth) {
        if constexpr (requires { action.effects; }) {
            list(action.effects, depth);
        }
        if constexpr (requires { action.end_effects; }) {
            list(action.end_effects, depth);
        }
        if constexpr (requires { action.pulse_effects; }) {
            list_under(tooltip_kind::each_pulse, action.pulse_effects, depth);
        }
        if constexpr (requires { action.touch; }) {
            list_under(tooltip_kind::on_touch,
                       action.touch ? action.touch->effects : std::span<const effect>{}, depth);
            list_under(tooltip_kind::on_wall, action.on_wall, depth);
        }
    }

    void list_under(tooltip_kind heading, std::span<const effect> effects, std::size_t depth) {
        if (!effects.empty()) {
            add(heading, depth);
            list(effects, depth + 1);
        }
    }

    template <class T>
    [[nodiscard]] T value(const number<T>& written) const {
        return evaluate(sim_, written, context_);
    }

    [[nodiscard]] const status_def& status_at(const reference<status_def>& link) const {
        return sim_.tables().def.statuses[link.index()];
    }

    [[nodiscard]] effect_context context_for(const tooltip_part& part) const {
        effect_context own = context_;
        own.school = part.effect->terms.school.index();
        return own;
    }

    static void set_name(tooltip_part& part, const auto& def) {
        part.key = def.key;
        part.name = name_of(def);
    }

    void set_area(tooltip_part& part, const area_def& area) const {
        part.area = &area;
        part.size = size_of(sim_, area, context_);
    }

    /// What several effects say in the same words.
    template <class Action>
    void fill_common([[maybe_unused]] tooltip_part& part,
                     [[maybe_unused]] const Action& action) const {
        if constexpr (requires { action.area; }) {
            set_area(part, action.area);
        }
        if constexpr (requires { action.skill; }) {
            if (action.skill) {
                set_name(part, *sim_.skill_at(action.skill.index()).def);
            }
        }
        if constexpr (requires { action.status; }) {
            if (action.status) {
                set_name(part, status_at(action.status));
            }
        }
        if constexpr (requires { action.speed; }) {
            part.speed = value(action.speed);
        }
        if constexpr (requires { action.distance; }) {
            const distance length = value(action.distance);
            part.length = length == everywhere ? std::nullopt : std::optional{length};
        }
        if constexpr (requires { action.by.at(1); }) {
            part.time = value(action.by);
        }
    }

    static void fill(tooltip_part& /*part*/, const auto& /*action*/) {}

    void fill(tooltip_part& part, const damage& action) const {
        part.amount = damage_shown(sim_, action, context_for(part)).rounded();
    }
    void fill(tooltip_part& part, const heal& action) const {
        part.amount = (amount_of(sim_, action.amount, action.per_level, context_) *
                       healing_bonus(sim_, context_for(part)))
                          .rounded();
    }
    void fill(tooltip_part& part, const revive_target& action) const {
        if (action.health && !reads_an_actor(*action.health)) {
            part.amount = evaluate(sim_, *action.health, context_).rounded();
        }
    }
    void fill(tooltip_part& part, const restore& action) const {
        part.key = part.name = action.resource.key();
        part.amount = evaluate(sim_, action.amount, context_).rounded();
    }
    void fill(tooltip_part& part, const lose_health& action) const {
        part.amount = value(action.amount).rounded();
    }

    void fill(tooltip_part& part, const gain_health& action) const {
        part.amount = value(action.amount).rounded();
    }

    void fill(tooltip_part& part, const repeat& action) const {
        part.times = evaluate_count(sim_, action.times, context_, limits::effects_per_list);
    }

    void fill(tooltip_part& part, const restock& action) const {
        set_name(part, sim_.tables().def.items[action.item.index()]);
        part.amount = value(action.amount).rounded();
    }

    void fill(tooltip_part& part, const set_value& action) const {
        part.key = part.name = action.attribute ? action.attribute.key()
                               : action.global  ? action.global.key()
                                                : action.name;
        part.amount = value(action.value).rounded();
    }

    static void fill(tooltip_part& part, const extend& action) {
        part.key = part.name = action.tags.front().key();
    }

    void fill(tooltip_part& part, const carry& action) const {
        if (action.duration) {
            part.time = value(*action.duration);
        }
    }

    void fill(tooltip_part& part, const add_threat& action) const {
        part.amount = evaluate(sim_, action.amount, context_).rounded();
    }
    void fill(tooltip_part& part, const interrupt& action) const {
        part.time = value(action.lockout);
    }
    void fill(tooltip_part& part, const launch& action) const { part.length = value(action.range); }
    static void fill(tooltip_part& part, const game_event& action) {
        part.key = part.name = action.name;
    }
    void fill(tooltip_part& part, const summon_npc& action) const {
        set_name(part, sim_.tables().def.npcs[action.npc.index()]);
        if (action.duration) {
            part.time = value(*action.duration);
        }
    }
    void fill(tooltip_part& part, const apply_status& action) const {
        part.times = evaluate_count(sim_, action.stacks, context_, limits::stacks);
        if (const status_def& def = status_at(action.status); action.duration || def.duration) {
            part.time = action.duration ? value(*action.duration) : value(*def.duration);
        }
    }
    void fill(tooltip_part& part, const zone& action) const {
        if (action.status) {
            part.time = value(action.duration);
        } else {
            part.times = value(action.times);
        }
    }

    const simulation& sim_;
    const actor_record& caster_;
    const skill& used_;
    effect_context context_;
    std::vector<tooltip_part> parts_;
    std::vector<remembered_value> values_;
};

} // namespace detail

WINDUP_API std::vector<tooltip_part> tooltip_parts(const any_world& where, actor_id id,
                                                   skill_id shown) {
    const detail::simulation& sim = detail::state_of(where);
    const detail::actor_record* actor = sim.actors.find(id);
    const skill* used = where.content().find(shown);
    return actor == nullptr || used == nullptr ? std::vector<tooltip_part>{}
                                               : detail::part_lister{sim, *actor, *used}.list();
}

} // namespace windup
