#pragma once

#include "random_effects.hpp"

#include <stdexcept>

namespace test {

inline content compile_or_throw(content_def def) {
    const result<content> made = compile(std::move(def));
    if (!made) {
        throw std::runtime_error{made.error()};
    }
    return *made;
}

/// The same but for a word that no rule reads, so that a reload cannot pass over it.
inline content reworded(const content& old) {
    content_def def = old.def();
    def.skills.front().description = def.skills.front().description.empty() ? "New." : "";
    return compile_or_throw(std::move(def));
}

/// Valid content that uses every part of the format.
class random_content : random_effects {
public:
    using random_effects::random_effects;

    content build() {
        content_def def{.rules = {.queue_window = time_up_to(400)},
                        .resources = {{"mana", 100, fixed{roll_.between(0, 90)} / 7}},
                        .attributes = {{"power", 10}},
                        .schools = {{.key = "fire", .miss = 0.1, .resist = 0.1, .critical = 0.3}},
                        .diminishing = {{"control", {1, 0.5}, 2_s}}};
        const std::int64_t sight = def.rules.queue_window.us() / 1'000 % 7;
        def.rules.allies_see_unseen = sight % 2 == 1;
        def.rules.shared_sight = sight > 3 ? 5_m : 0_m;
        for (int number = 1; number <= status_count; ++number) {
            def.statuses.push_back(any_status(number));
        }
        for (int number = 1; number <= skill_count; ++number) {
            def.skills.push_back(any_skill(number));
        }
        def.skills[2].combo =
            maybe<combo_def>(2, {{skill_key(1), skill_key(2)}, time_up_to(1'500)});
        def.skills.push_back(
            {.id = skill_id{20}, .key = "gift", .level = 1, .passive = any_status_key()});
        return compile_or_throw(std::move(def));
    }

private:
    modifier_def any_modifier() {
        std::vector<std::string> attributes{"speed",        "power",         "damage_dealt",
                                            "damage_taken", "healing_taken", "skill_cost",
                                            "skill_damage"};
        if (allowed_.retiming) {
            attributes.insert(attributes.end(),
                              {"cooldown_rate", "cast_rate", "skill_cast_ms", "skill_cooldown_ms"});
        }
        if (allowed_.silent_health_changes) {
            attributes.emplace_back("max_health");
        }
        modifier_def made{.attribute = roll_.pick(attributes),
                          .group = roll_.one_in(3) ? "best" : ""};
        if (roll_.one_in(2)) {
            made.percent = roll_.between(-60, 60);
        } else {
            (roll_.one_in(2) ? made.add : made.multiply) =
                roll_.pick(std::array<formula, 3>{0, 0.7, "rank"});
        }
        return made;
    }

    status_def any_status(int number) {
        status_def def{.id = status_id{static_cast<std::uint32_t>(number)},
                       .key = status_key(number),
                       .tags = {number == 1
                                    ? "magic"
                                    : roll_.pick(std::array{"magic", "magic", "stunned", "rooted",
                                                            "invulnerable", "immovable", "unseen",
                                                            "sees_unseen"})},
                       .max_stacks = roll_.between(1, 3),
                       .stacking = any<stacking_mode>(),
                       .carry = roll_.one_in(2) ? fixed{0.3} : 0,
                       .per_source = roll_.one_in(3),
                       .diminishing = roll_.one_in(4) ? "control" : "",
                       .value = any_amount(),
                       .modifiers = {any_modifier(), any_modifier()},
                       .absorb = maybe<absorb_def>(5, {any_amount(), 0.7})};
        if (!roll_.one_in(6)) {
            def.duration =
                time_up_to(2'000) + (def.stacking == stacking_mode::one_by_one ? 50_ms : 0_ms);
        }
        if (roll_.one_in(2)) {
            def.every = 300_ms + time_up_to(500);
            def.effects = any_effects(2, 1);
            def.immediate = roll_.one_in(6);
            def.upkeep = {{"mana", roll_.between(0, 1) * 20}};
        }
        if (roll_.one_in(6)) {
            def.immune_to = {"fire", any_status_key()};
            def.blocks = {any_skill_key()};
        }
        if (roll_.one_in(3)) {
            def.breaks_on = {any<break_cause>()};
            def.unless = {any_status_key()};
        }
        in_trigger_ = true;
        for (int count = roll_.between(0, 2); count > 0; --count) {
            def.triggers.push_back({.on = any<trigger_event>(),
                                    .chance = maybe<formula>(3, 0.5),
                                    .cooldown = time_up_to(100),
                                    .chains = roll_.one_in(5),
                                    .effects = any_effects(1, 1)});
        }
        in_trigger_ = false;
        return def;
    }

    hit_def any_hit(int owner, duration cast) {
        hit_def hit{.at = time_up_to(cast.us() / 1'000), .effects = any_effects(owner)};
        if (hit.at.at(1) + 200_ms <= cast && roll_.one_in(2)) {
            hit.every = 100_ms;
            hit.times = 3;
        }
        if (roll_.one_in(3)) {
            hit.area = any_area();
            hit.once = roll_.one_in(3);
            hit.until_empty = roll_.one_in(4);
        } else if (roll_.one_in(5)) {
            hit.to = party::source;
        }
        return hit;
    }

    void add_casting_features(skill_def& def) {
        def.needs = roll_.one_in(12) ? status_labels{any_status_key()} : status_labels{};
        def.when = maybe<formula>(12, "source.health < source.max_health");
        def.while_stunned = roll_.one_in(8);
        def.can_cancel = !roll_.one_in(6);
        def.can_interrupt = !roll_.one_in(6);
        def.line_of_sight = roll_.one_in(6);
        if (roll_.one_in(3)) {
            def.cancel_into = {{.from = time_up_to(def.cast.at(1).us() / 1'000),
                                .skills = {any_skill_key(), "fire"}}};
        }
        if (allowed_.retiming) {
            def.cooldown = {def.cooldown.at(1), time_up_to(2'000)};
            def.pushback = maybe<pushback_def>(4, {100_ms, 2});
            def.charge_up = maybe<charge_up_def>(6, {time_up_to(100), 500_ms});
            def.during_cast = def.cast == 0_s && !def.charge_up && roll_.one_in(2);
            def.toggle = roll_.one_in(5) ? any_status_key() : "";
        }
    }

    skill_def any_skill(int number) {
        skill_def def{.id = skill_id{static_cast<std::uint32_t>(number)},
                      .key = skill_key(number),
                      .level = roll_.between(1, 2),
                      .school = roll_.one_in(2) ? "fire" : "",
                      .cooldown = roll_.one_in(5) ? 0_s : time_up_to(4'000) + 7_us,
                      .charges = roll_.between(1, 3),
                      .haste = any<haste_mode>(),
                      .commit = any<commit_point>(),
                      .cast = roll_.one_in(4) ? 0_s : time_up_to(1'200),
                      .moving = any<moving_mode>(),
                      .target = roll_.one_in(3) ? target_mode::nearest : any<target_mode>(),
                      .reach = length_up_to(8'000)};
        def.marker = def.target == target_mode::marker ? any_status_key() : "";
        if (number > 1 && roll_.one_in(5)) {
            def.cooldown_of = skill_key(number - 1);
        }
        if (def.cast == 0_s || roll_.one_in(2)) {
            def.groups = {{"gcd", 100_ms + time_up_to(900)}};
        }
        if (roll_.one_in(3)) {
            def.cost = {{"mana", roll_.between(0, 60)}};
        }
        if (!roll_.one_in(3)) {
            add_casting_features(def);
        }
        for (int count = roll_.between(0, 2); count > 0; --count) {
            def.hits.push_back(any_hit(number, def.cast.at(1)));
        }
        return def;
    }
};

} // namespace test
