#pragma once

#include "content_maker.hpp"
#include "random_parts.hpp"

namespace test {

/// Random content with every feature, and a status that does nothing.
class twin_content : random_effects {
public:
    static constexpr status_id inert{99};

    explicit twin_content(dice& roll) : random_effects{roll, {}} {}

    /// The arguments are those of a `twist`. `mirrored` negates the angles.
    content build(int seed, bool follows_axes, bool mirrored) {
        content_def def = content_maker{roll_}.build(depth::rich).def();
        const auto aim_off = [&](effect& each) {
            if (auto* shot = std::get_if<launch>(&each.what);
                shot != nullptr && !shot->homing && !shot->lobbed && roll_.one_in(3)) {
                shot->angle = roll_.between(-60, 60) * (mirrored ? -1 : 1);
            }
        };
        for (status_def& status : def.statuses) {
            add_filters(status);
            // A passive's first period would come before its holder has faced anywhere.
            status.immediate =
                status.immediate &&
                (follows_axes || status.key != def.skills[skill_count].passive.key());
            edit_effects(status.effects, aim_off);
        }
        for (skill_def& skill : def.skills) {
            add_limits(skill);
            for (hit_def& hit : skill.hits) {
                edit_effects(hit.effects, aim_off);
            }
        }
        for (npc_def& npc : def.npcs) {
            npc.wander = follows_axes ? npc.wander : 0_m;
            npc.respawn = follows_axes ? npc.respawn : std::nullopt;
            npc.race = roll_.one_in(4) ? "troll" : "";
        }
        def.schools[0].damage_factor = roll_.pick(std::array<formula, 2>{1, "10 / target.level"});
        if (random_abilities::are_for(seed)) {
            // What a summon leaves behind points along z.
            def = random_abilities{roll_,
                                   {},
                                   {.summons = follows_axes,
                                    .sideways = mirrored ? -1 : 1,
                                    .waits = random_abilities::waits_in(seed)}}
                      .added_to(std::move(def));
        }
        if (random_abilities::parts_in(seed)) {
            def = random_parts{roll_, {}, follows_axes}.added_to(std::move(def));
        }
        def.statuses.push_back({.id = inert, .key = "inert"});
        return compile_or_throw(std::move(def));
    }

private:
    skill_labels any_filter() {
        return roll_.one_in(3) ? skill_labels{any_skill_key(), "fire"} : skill_labels{};
    }

    void add_filters(status_def& status) {
        status.school = roll_.one_in(3) ? "fire" : "";
        for (modifier_def& modifier : status.modifiers) {
            const std::string_view key = modifier.attribute.key();
            if (key.starts_with("skill_") || key.starts_with("damage_")) {
                modifier.skills = any_filter();
            }
        }
        for (trigger_def& trigger : status.triggers) {
            trigger.skills = any_filter();
            trigger.when = maybe<formula>(5, "event.amount > 5");
        }
        if (status.absorb && roll_.one_in(3)) {
            status.absorb->schools = {"fire"};
        }
    }

    void add_limits(skill_def& skill) {
        if (skill.passive) {
            return;
        }
        skill.blocked_by = roll_.one_in(12) ? status_labels{any_status_key()} : status_labels{};
        skill.height = roll_.one_in(8) ? 1_m : everywhere;
        if (skill.target == target_mode::chosen && skill.reach.at(1) > 2_m && roll_.one_in(3)) {
            skill.min_reach = 1_m;
        }
        if (skill.charge_up && roll_.one_in(2)) {
            skill.charge_up->longest = 800_ms;
        }
    }
};

} // namespace test
