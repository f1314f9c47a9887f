#pragma once

#include "helpers.hpp"

namespace test {

/// What a property must leave out in order to hold.
struct features {
    bool walking = true;
    bool cooldown_changes = true;
};

/// Valid content that uses every effect. Times are coarse, so that many things share an instant.
class random_content {
public:
    random_content(dice& roll, features allowed) : roll_{roll}, allowed_{allowed} {}

    content build() {
        content_def def{.rules = {.queue_window = time_up_to(400)},
                        .resources = {{"mana", 100, fixed{roll_.between(0, 90)} / 7}}};
        for (int number = 1; number <= skill_count; ++number) {
            def.skills.push_back(any_skill(number));
        }
        const result<content> made = compile(std::move(def));
        INFO(made.error());
        REQUIRE(made.problems().empty());
        return *made;
    }

private:
    static constexpr int skill_count = 6;

    static std::string skill_key(int number) { return fmt::format("skill{}", number); }

    duration time_up_to(std::int64_t ms) {
        return 50_ms * roll_.between(0, static_cast<int>(ms / 50));
    }
    distance length_up_to(int mm) { return distance::from_mm(roll_.between(0, mm)); }
    template <class Enum>
    Enum any() {
        const auto count = static_cast<int>(keywords(detail::type_tag<Enum>{}).size());
        return static_cast<Enum>(roll_.between(0, count - 1));
    }

    effect any_effect() {
        const std::string skill = skill_key(roll_.between(1, skill_count));
        const std::array<effect, std::variant_size_v<effect::action>> each{
            damage{roll_.between(0, 40), 2.5},
            heal{roll_.between(0, 40)},
            push{length_up_to(9'000)},
            interrupt{},
            reduce_cooldown{skill, time_up_to(3'000)},
            reset_cooldown{skill}};
        return each.at(
            static_cast<std::size_t>(roll_.between(0, allowed_.cooldown_changes ? 5 : 3)));
    }

    hit_def any_hit(duration cast) {
        hit_def hit{.at = time_up_to(cast.us() / 1'000)};
        if (hit.at + 200_ms <= cast && roll_.one_in(2)) {
            hit.every = 100_ms;
            hit.times = 3;
        }
        if (roll_.one_in(3)) {
            hit.area = {.radius = length_up_to(6'000)};
        }
        for (int count = roll_.between(1, 3); count > 0; --count) {
            hit.effects.push_back(any_effect());
        }
        return hit;
    }

    skill_def any_skill(int number) {
        skill_def def{.id = skill_id{static_cast<std::uint32_t>(number)},
                      .key = skill_key(number),
                      .level = roll_.between(1, 2),
                      .cooldown = roll_.one_in(5) ? 0_s : time_up_to(4'000) + 7_us,
                      .charges = roll_.between(1, 3),
                      .haste = any<haste_mode>(),
                      .commit = any<commit_point>(),
                      .cast = roll_.one_in(4) ? 0_s : time_up_to(1'200),
                      .moving = any<moving_mode>(),
                      .target = any<target_mode>(),
                      .reach = length_up_to(8'000)};
        if (number > 1 && roll_.one_in(5)) {
            def.cooldown_of = skill_key(number - 1);
        }
        if (roll_.one_in(2)) {
            def.groups = {{"gcd", time_up_to(1'000)}};
        }
        if (roll_.one_in(3)) {
            def.cost = {{"mana", roll_.between(0, 60)}};
        }
        for (int count = roll_.between(0, 2); count > 0; --count) {
            def.hits.push_back(any_hit(def.cast));
        }
        return def;
    }

    dice& roll_;
    features allowed_;
};

} // namespace test
