#pragma once

#include "dice.hpp"

#include <fmt/format.h>

namespace test {

/// What a property must leave out in order to hold.
struct features {
    /// And every other move that takes time.
    bool walking = true;
    /// Whatever makes a cooldown or a cast differ from its definition.
    bool retiming = true;
    /// Whatever changes health with no event: a falling maximum, a cost, or a copy's wounds.
    bool silent_health_changes = true;
    bool through_walls = true;
    /// Those of `random_abilities` that depend on an actor's surroundings.
    bool surroundings = true;
};

/// A game's own effect, which heals its source and hurts whom it strikes.
struct leech {
    static constexpr std::string_view keyword = "leech";
    formula amount{};

    static void fields(auto visit) { visit("amount", &leech::amount); }
};

struct leech_rules : default_rules {
    using effects = own_effects<leech>;

    static void perform(const leech& action, auto& scene) {
        scene.give(scene.receiver()->id(), damage{scene.evaluate(action.amount)});
        if (const auto source = scene.source()) {
            scene.give(source->id(), launch{.speed = 9, .range = 4_m, .effects = {heal{1}}});
        }
    }
};

/// Valid effects of every kind. Times are coarse, so that many things share an instant.
class random_effects {
public:
    static constexpr int skill_count = 8;
    static constexpr int status_count = 6;

    random_effects(dice& roll, features allowed) : roll_{roll}, allowed_{allowed} {}

    /// They cast only skills with a lower number than `owner`, so no casts loop.
    std::vector<effect> any_effects(int owner, int depth = 0) {
        std::vector<effect> list;
        for (int count = roll_.between(1, 3 - depth); count > 0; --count) {
            effect& made = list.emplace_back(any_effect(owner, depth));
            made.terms.to = roll_.one_in(5) ? party::source : party::target;
            made.terms.when = maybe<formula>(8, "target.health > 30 or source.has(status1)");
            made.terms.chance = maybe<formula>(8, 0.5);
            made.terms.school = roll_.one_in(8) ? "fire" : "";
        }
        return list;
    }

protected:
    bool in_trigger_ = false;
    static std::string skill_key(int number) { return fmt::format("skill{}", number); }
    static std::string status_key(int number) { return fmt::format("status{}", number); }
    std::string any_skill_key() { return skill_key(roll_.between(1, skill_count)); }
    std::string any_status_key() { return status_key(roll_.between(1, status_count)); }

    duration time_up_to(std::int64_t ms) {
        return 50_ms * roll_.between(0, static_cast<int>(ms / 50));
    }
    distance length_up_to(int mm) { return distance::from_mm(roll_.between(0, mm)); }

    /// Of the values that format 1 was released with, so that earlier commits can be compared.
    template <class Enum>
    Enum any() {
        const int count = std::is_same_v<Enum, area_centre> || std::is_same_v<Enum, side> ? 3
                          : std::is_same_v<Enum, area_order>                              ? 4
                          : std::is_same_v<Enum, trigger_event>                           ? 11
                          : std::is_same_v<Enum, target_mode>
                              ? 7
                              : static_cast<int>(keywords(detail::type_tag<Enum>{}).size());
        return static_cast<Enum>(roll_.between(0, count - 1));
    }

    template <class T>
    std::optional<T> maybe(int one_in, T value) {
        return roll_.one_in(one_in) ? std::optional{std::move(value)} : std::nullopt;
    }

    formula any_amount() {
        const std::array<formula, 4> each{
            roll_.between(0, 40), formula{5, 10, 20}, "source.power + last.amount / 2 - distance",
            in_trigger_ ? formula{"min(event.amount + value, 30) + 9 * charge"}
                        : formula{"3 * order + 9 * charge"}};
        return roll_.pick(each);
    }

    area_def any_area() {
        area_def area{.shape = any<area_shape>(),
                      .centre = any<area_centre>(),
                      .who = any<side>(),
                      .others = roll_.one_in(3),
                      .when = maybe<formula>(6, "target.level > 1"),
                      .line_of_sight = roll_.one_in(4),
                      .order = any<area_order>()};
        area.most = maybe<formula>(area.shape == area_shape::chain ? 1 : 3, roll_.between(1, 4));
        if (area.shape == area_shape::line) {
            area.length = 6_m;
            area.width = length_up_to(3'000);
        } else {
            area.radius = 1_m + length_up_to(5'000);
        }
        area.inner = area.shape == area_shape::ring ? 1_m : 0_m;
        area.angle = area.shape == area_shape::cone ? roll_.between(1, 360) : 0;
        return area;
    }

    dice& roll_;
    features allowed_;

private:
    fixed any_speed() { return allowed_.walking ? roll_.pick(std::array{0, 6, 900}) : 0; }

    launch any_launch(int owner, int depth) {
        launch made{.speed = roll_.pick(std::array{3, 20, 5'000}),
                    .range = length_up_to(12'000),
                    .radius = roll_.pick(std::array{0_m, 0.5_m}),
                    .homing = roll_.one_in(3),
                    .who = any<side>()};
        made.lobbed = !made.homing && roll_.one_in(4);
        made.pierce = made.homing || made.lobbed ? 0 : roll_.between(0, 2);
        (made.lobbed ? made.end_effects : made.effects) = any_effects(owner, depth + 1);
        return made;
    }

    effect any_effect(int owner, int depth) {

        switch (roll_.between(0, depth < 2 ? 21 : 17)) {
        case 0:
            return heal{any_amount()};
        case 1:
            return restore{"mana", roll_.between(-30, 30)};
        case 2:
            return push{length_up_to(9'000), any_speed(), any<pivot>()};
        case 3:
            return pull{length_up_to(9'000), any_speed(), any<pivot>()};
        case 4:
            return interrupt{time_up_to(1'000)};
        case 5:
            return reduce_cooldown{any_skill_key(), time_up_to(allowed_.retiming ? 3'000 : 0)};
        case 6:
            return allowed_.retiming ? effect{reset_cooldown{any_skill_key()}} : interrupt{};
        case 7:
            return remove_status{any_status_key(), maybe<formula>(2, 1)};
        case 8:
            return dispel{{"magic"}, maybe<formula>(2, 1)};
        case 9:
            return spread{{"magic", any_status_key()}, any_area()};
        case 10:
            return owner > 1
                       ? effect{cast_skill{skill_key(roll_.between(1, std::min(owner - 1, 2)))}}
                       : interrupt{};
        case 11:
            return leech{any_amount()};
        case 12:
            return roll_.pick(
                std::array<effect, 3>{add_threat{any_amount()}, taunt{}, drop_threat{}});
        case 13:
        case 14:
            return apply_status{any_status_key(), roll_.between(1, 2)};
        case 18:
            return strike{any_area(), any_effects(owner, depth + 1)};
        case 19:
            return any_launch(owner, depth);
        case 20:
            return zone{any_area(), time_up_to(300), 250_ms, roll_.between(1, 3),
                        any_effects(owner, depth + 1)};
        case 21:
            return dash{length_up_to(9'000), any_speed(), roll_.one_in(3),
                        any_effects(owner, depth + 1)};
        default:
            return damage{any_amount(), 2.5};
        }
    }
};

} // namespace test
