// Formulas, the faults of combat content, and the rules that a game can replace.

#include "../support/helpers.hpp"
#include "../support/random_effects.hpp"

#include <windup/io/json.hpp>

#include <cmath>
#include <numbers>

namespace test {
namespace {

std::string with_amount(std::string_view text) {
    return fmt::format(R"({{"format": 1, "resources": [{{"key": "mana", "max": 70}}],
        "attributes": [{{"key": "power", "base": 12.5}}, {{"key": "силa-2", "base": 3}}],
        "statuses": [{{"id": 1, "key": "burn", "tags": ["hot"], "max_stacks": 9}}],
        "skills": [{{"id": 1, "key": "jab", "level": 1, "reach": 9,
                     "hits": [{{"effects": [{{"do": "damage", "amount": "{}"}}]}}]}}]}})",
                       text);
}

TEST_CASE("a formula gives its value") {
    const auto [text, expected] = GENERATE(table<std::string, int>({
        {"2 + 3 * 4 - 10 / 4", 12},
        {"20 - 5 - 3", 12},
        {"-(2 - 5) * --2", 6},
        {"7 / 0 + 1", 1},
        {"[10, 20, 30] + [1, 2] + [100]", 132},
        {"level * 10 + rank", 43},
        {"source.power * 2 + target.'силa-2'", 28},
        {"target.health / 100 + source.max_health + source.mana + target.level", 181},
        {"target.stacks(hot) + 10 * target.has(burn) + 100 * source.has(burn)", 13},
        {"min(3, 5) + max(3, 5) * 10 + abs(-100) + floor(2.9) - floor(-0.1)", 156},
        {"if(1 < 2 and not 3 <= 2, 5, 6) + (1 > 2 or 2 >= 2) + (1 == 2) + (1 != 2)", 7},
        {"distance * 10", 50},
        {"2000000000 * 2000000000 * 2000000000 * level", 1'000},
        {"1 - level", 0},
    }));
    CAPTURE(text);
    const result<content> loaded = parse_content(with_amount(text));
    INFO(loaded.error());
    REQUIRE(loaded.problems().empty());
    world fight{*loaded};
    const actor_id source = fight.spawn({.level = 4});
    const actor_id target = fight.spawn({.team = 2, .health = 1'000, .at = spot(3'000, 4'000)});
    fight.teach(source, skill_id{1}, 3);
    fight.give(target, apply_status{"burn", 3});
    fight.submit(source, press{skill_id{1}});
    CHECK(only(event_kind::damaged, fight.step({})).at(0).amount == expected);
}

TEST_CASE("a fault in a formula is reported with its line, path and column") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"10 + levle",
         R"("levle" is not a known name, at column 6 of "10 + levle"; did you mean "level"?)"},
        {"source.powr", R"(at column 8 of "source.powr"; did you mean "power"?)"},
        {"power", "write source.power or target.power"},
        {"event.amuont", R"(did you mean "event.amount"?)"},
        {"target.has(brun)", R"(did you mean "burn"?)"},
        {"target.'силa-2' ?", "expected an operator or the end, at column 17"},
        {"(1 + 2", R"x(expected ")", at column 7)x"},
        {"min(1)", R"(expected ",")"},
        {"1 +", "expected a number or a name, at column 4"},
        {"", "expected a number or a name"},
        {"1.2.3", "two points"},
        {"1 < 2 < 3", "do not chain"},
        {"source.'power", "not closed"},
        {"99999999999999999999999", "past the limit"},
        {std::string(17, '(') + "1" + std::string(17, ')'), "limit of 16"},
        {std::string(1'001, '1'), "limit of 1000"},
    }));
    const std::string error = parse_content(with_amount(text)).error();
    CAPTURE(error);
    CHECK(error.starts_with(R"(content:5: skills[0].hits[0].effects[0].amount (skill "jab"): )"));
    CHECK(contains(error, cause));
}

TEST_CASE("the deepest formula fits its stack") {
    std::string text = "1";
    for (std::size_t depth = 1; depth < limits::formula_nesting; ++depth) {
        text = fmt::format("0 or 1 and 1<1+1*if(0,0,{})", text);
    }
    world fight{*parse_content(with_amount("1"))};
    const actor_id target = fight.spawn({});
    REQUIRE(fight.give(target, damage{text}) == refusal::none);
    CHECK(present(fight.find(target)).health() == 99);
}

TEST_CASE("combat content that cannot work is refused with its cause") {
    const auto skill = [](std::string_view members) {
        return fmt::format(R"("skills": [{{"id": 1, "key": "a", "level": 1, {}}}])", members);
    };
    const auto status = [](std::string_view members) {
        return fmt::format(R"("statuses": [{{"id": 1, "key": "s", {}}}])", members);
    };
    const auto does = [&](std::string_view members) {
        return skill(fmt::format(R"("hits": [{{"effects": [{{{}}}]}}])", members));
    };
    const std::vector<std::pair<std::string, std::string>> faults{
        {does(R"("do": "cast", "skill": "a")"), "is circular"},
        {does(
             R"("do": "launch", "speed": 1, "range": 1, "effects": [{"do": "cast", "skill": "a"}])"),
         "is circular"},
        {does(R"("do": "launch", "speed": 0, "range": 1)"), "speed"},
        {does(R"("do": "zone", "times": 2, "area": {"shape": "circle", "radius": 1})"), "every_ms"},
        {does(R"("do": "strike", "area": {"shape": "cone", "radius": 1})"), "is needed for a cone"},
        {does(R"("do": "strike", "area": {"shape": "chain", "radius": 1})"),
         "is needed for a chain"},
        {does(R"("do": "strike", "area": {"shape": "circle", "radius": 1, "width": 1})"),
         "means nothing for a circle"},
        {does(R"("do": "damage", "amount": [1, -1])"), "amount[1]"},
        {does(R"("do": "damage", "amount": [])"), "rank 1"},
        {does(R"("do": "damage", "amount": 1, "chance": 30)"), "past the limit of 1"},
        {does(R"("do": "dispel", "tags": ["stuned"])"), R"(did you mean "stunned"?)"},
        {does(R"("do": "leech")"), "must be one of"},
        {status(R"("every_ms": 0, "effects": [{"do": "interrupt"}])"), "must be above 0"},
        {status(R"("modifiers": [{"attribute": "speed"}])"), "exactly one of"},
        {status(R"("modifiers": [{"attribute": "sped", "add": 1}])"), R"(did you mean "speed"?)"},
        {status(R"("modifiers": [{"attribute": "speed", "add": "source.speed"}])"),
         "reads only level"},
        {status(R"("tags": ["Stunned"])"), "only in case or spaces"},
        {status(R"("diminishing": "stuns")"), "there is no diminishing group"},
        {skill(R"("during_cast": true, "cast_ms": 1)"), "only for an instant skill"},
        {skill(R"("combo": {"stages": ["a"], "window_ms": 1})"), "cannot be a stage"},
        {skill(R"("cancel_into": [{"from_ms": 5, "skills": ["a"]}])"), "falls after"},
        {skill(R"("target": "marker")"), "go together"},
        {R"("attributes": [{"key": "speed", "base": 1}])", "is built in"},
    };
    for (const auto& [members, cause] : faults) {
        const result<content> loaded =
            parse_content(fmt::format(R"({{"format": 1, {}}})", members));
        CAPTURE(members, loaded.error());
        CHECK(loaded.problems().size() == 1);
        CHECK(contains(loaded.error(), cause));
    }
}

TEST_CASE("a game's own effect is validated, hashed, and refused by rules that lack it") {
    const auto load = [](std::string_view members) {
        return parse_content<leech_rules>(
            fmt::format(R"({{"format": 1, "skills": [{{"id": 1, "key": "a",
            "level": 1, "target": "self", "hits": [{{"effects": [{{"do": "leech", {}}}]}}]}}]}})",
                        members));
    };
    CHECK(contains(load(R"("amuont": 1)").error(), R"(did you mean "amount"?)"));
    CHECK(contains(load(R"("amount": "lvl")").error(), "at column 1"));
    CHECK(load(R"("amount": 1)")->hash() != load(R"("amount": 2)")->hash());

    world fight{*load(R"("amount": 1)")};
    fight.submit(fight.spawn({}), press{skill_id{1}});
    CHECK(only(event_kind::refused, fight.step({})).at(0).reason == refusal::bad_effect);
}

struct armour_rules : default_rules {
    static outcome roll(const attempt& tried) {
        return tried.target.stacks("asleep") != 0 ? outcome::critical : outcome::landed;
    }
    static std::int64_t damage_of(const blow& dealt) {
        return (dealt.amount - dealt.target.attribute("armour").value_or(0)).rounded();
    }
};

TEST_CASE("rules can replace the roll and the damage formula") {
    basic_world<grid_space, armour_rules> fight{
        content_of(R"("attributes": [{"key": "armour", "base": 3}],
        "schools": [{"key": "steel", "miss": 1}], "statuses": [{"id": 1, "key": "asleep"}])")};
    const actor_id target = fight.spawn({});
    const effect cut{damage{10}, {.school = "steel"}};
    fight.give(target, cut);
    fight.give(target, apply_status{"asleep"});
    fight.give(target, cut);
    CHECK(present(fight.find(target)).health() == 100 - 7 - 17);
}

TEST_CASE("a roll depends on the seed and its own cast, and on nothing that others do") {
    const content coin =
        content_of(R"("skills": [{"id": 1, "key": "flip", "level": 1, "target": "self",
        "hits": [{"effects": [{"do": "heal", "amount": 0, "chance": 0.5}]}]}])");
    const auto flips = [&](std::uint64_t seed, bool with_company) {
        world fight{coin, {}, {.seed = seed}};
        const actor_id other = fight.spawn({});
        const actor_id flipper = fight.spawn({});
        std::string sides;
        for (int i = 0; i < 64; ++i) {
            fight.submit(with_company ? other : actor_id{}, press{skill_id{1}});
            fight.submit(flipper, press{skill_id{1}});
            const events heals = only(event_kind::healed, fight.step(1_s));
            sides += !heals.empty() && heals.back().actor == flipper ? 'h' : 't';
        }
        return sides;
    };
    CHECK(flips(1, true) == flips(1, false));
    CHECK(flips(1, false) != flips(2, false));
}

TEST_CASE("turning a heading agrees with trigonometry") {
    for (int degrees = -360; degrees <= 360; degrees += 7) {
        const detail::flat way = detail::turned({detail::heading_unit, 0}, degrees);
        const double angle = degrees * std::numbers::pi / 180;
        CHECK(std::abs(static_cast<double>(way.x) - std::cos(angle) * detail::heading_unit) < 8);
        CHECK(std::abs(static_cast<double>(way.z) - std::sin(angle) * detail::heading_unit) < 8);
    }
}

} // namespace
} // namespace test
