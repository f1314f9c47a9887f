// Formulas for any number, constants, moves, auras and summons, where only C++ shows them.

#include "../support/float_space.hpp"
#include "../support/net_helpers.hpp"
#include "../support/seeds.hpp"

#include <windup/detail/core/power.hpp>
#include <windup/io/json.hpp>
#include <windup/save/actor_save.hpp>
#include <windup/save/world_save.hpp>
#include <windup/view/hotbar.hpp>
#include <windup/view/outline.hpp>

#include <cmath>

namespace test {
namespace {

constexpr skill_id first_skill{1};

std::string skill_with(std::string_view keys, std::string_view more = "") {
    return fmt::format(R"({}"skills": [{{"id": 1, "key": "s", "level": 1, {}}}])", more, keys);
}

std::string fault_of(std::string_view members) {
    return parse_content(fmt::format(R"({{"format": 1, {}}})", members)).error();
}

TEST_CASE("numbers in C++ are the same content as in JSON") {
    const result<content> built = compile(
        {.resources = {{"mana", 50}},
         .skills = {{.id = first_skill,
                     .key = "s",
                     .level = 1,
                     .cost = {{"mana", "10 * rank"}},
                     .cast = {1_s, 400_ms},
                     .hits = {{.area = area_def{.radius = number<distance>{1_m, 3_m},
                                                .centre = place_def{.ahead = "2 * rank"}}}}}}});
    REQUIRE_THAT(built.error(), Catch::Matchers::Equals(""));
    const content read = content_of(skill_with(
        R"("cost": {"mana": "10*rank"}, "cast_ms": [1000, 400], "hits": [{"area": {"shape": "circle",
           "radius": [1, 3], "centre": {"of": "source", "ahead": "2 * rank"}}}])",
        R"("resources": [{"key": "mana", "max": 50}],)"));
    CHECK(built->hash() == read.hash());
    CHECK(compile(read.def())->hash() == read.hash());
    const skill& used = *read.find(first_skill);
    CHECK(used.cast.length == 1_s);
    CHECK(used.cost[0].value.at(1) == 10);
    CHECK(used.hits[0].area.value().centre.ahead.at(2) == 4_m);
    CHECK(used.def->cast.at(9) == 400_ms);
    CHECK(used.def->cast.size() == 2);
}

TEST_CASE("an edit to a number replaces its ranks or its formula") {
    const std::string written = GENERATE("[1000, 400]", R"("500 * rank")", R"("source.level")");
    content_def def = content_of(skill_with(R"("cast_ms": )" + written)).def();
    def.skills[0].cast = 3_s;
    world fight{*compile(def)};
    const actor_id hero = fight.spawn({});
    fight.submit(hero, press{first_skill});
    fight.step(1_ms);
    CHECK(present(fight.find(hero)->cast()).ends == instant{3_s});
    CHECK(fight.content().hash() == content_of(skill_with(R"("cast_ms": 3000)")).hash());
}

TEST_CASE("constants are hashed where they are used") {
    const auto with = [](std::string_view constants, std::string_view hurt, std::string_view wait) {
        return content_of(skill_with(
            fmt::format(
                R"("cooldown_ms": {}, "hits": [{{"effects": [{{"do": "damage", "amount": {}}}]}}])",
                wait, hurt),
            fmt::format(R"("constants": {{{}}},)", constants)));
    };
    const content named = with(R"("hurt": [1, 2], "wait": 500)", R"("hurt * 2")", R"("wait")");
    CHECK(named.hash() == with("", R"("[1, 2] * 2")", "500").hash());
    const content harder = with(R"("hurt": [1, 3], "wait": 500)", R"("hurt * 2")", R"("wait")");
    CHECK(harder.hash() != named.hash());
    CHECK(harder.client_hash() == named.client_hash());
    CHECK(with(R"("hurt": [1, 2], "wait": 501)", R"("hurt * 2")", R"("wait")").client_hash() !=
          named.client_hash());
}

TEST_CASE("a slip in a formula, a list or a modifier names its cause") {
    const auto [members, cause] = GENERATE(table<std::string, std::string>({
        {skill_with(R"("reach": "holder.level")"), "means nothing outside a status"},
        {skill_with(R"("reach": "count")"), "means nothing outside the effects of an area"},
        {skill_with(R"("reach": "140cm")"), "write 1.4, with no quotes or unit"},
        {skill_with(R"("reach": [1, -1])"), "reach[1] (skill \"s\"): must not be negative"},
        {skill_with(R"("cast_ms": [900, 400], "hits": [{"at_ms": 500}])"),
         "at rank 2, the hit at 500 ms falls after"},
        {skill_with(R"j("charges": "source.charges(s)")j"),
         "cannot read a time, a number of charges"},
        {skill_with(R"("hits": [{"effects": [{"do": "heal", "amount": 1, "to": "holder"}]}])"),
         "outside a status"},
        {R"("constants": {"rank": 2})", "is a word that formulas have already"},
        {R"("attributes": [{"key": "a"}, {"key": "b"}], "statuses": [{"id": 1, "key": "x", "modifiers": [
            {"attribute": "a", "add": "holder.b"}, {"attribute": "b", "add": 1, "if": "holder.a"}]}])",
         "a reads b reads a"},
        {R"("statuses": [{"id": 1, "key": "x", "modifiers": [{"attribute": "speed", "add": "holder.moving"}]}])",
         "in a circle"},
        {R"("statuses": [{"id": 1, "key": "x", "aura": {"area": {"shape": "circle", "radius": 1}, "status": "x"}}])",
         "would never end"},
    }));
    CAPTURE(members, fault_of(members));
    CHECK(contains(fault_of(members), cause));
}

TEST_CASE("a name that means nothing where it stands is refused") {
    const auto [members, cause] = GENERATE(table<std::string, std::string>({
        {skill_with(R"("hits": [{"effects": [{"do": "heal", "amount": "stacks"}]}])"),
         R"("stacks" means nothing outside a status; remove it)"},
        {skill_with(R"("cooldown_ms": "last.amount")"), "means nothing outside a list of effects"},
        {skill_with(R"("reach": "order")"), "means nothing outside a list of effects"},
        {R"("statuses": [{"id": 1, "key": "x", "every_ms": 5, "effects": [{"do": "heal", "amount": "event.amount"}]}])",
         "means nothing outside a trigger"},
        {R"("progression": {"experience": "100 * stacks"})", "means nothing outside a status"},
    }));
    CAPTURE(members, fault_of(members));
    CHECK(contains(fault_of(members), cause));
}

TEST_CASE("a school, and a skill that an effect casts, can read what that effect can") {
    world fight{content_of(R"(
        "schools": [{"key": "fire", "damage_factor": "1 + order"}],
        "statuses": [{"id": 1, "key": "x", "value": "event.amount",
                      "triggers": [{"on": "damaged", "effects": [{"do": "cast", "skill": "proc", "to": "source"}]}]}],
        "skills": [{"id": 2, "key": "proc", "level": 1, "hits": [{"effects": [{"do": "heal", "amount": "event.amount / 2"}]}]}])")};
    const actor_id hero = fight.spawn({});
    fight.give(hero, apply_status{"x"});
    fight.give(hero, damage{40});
    CHECK(present(fight.find(hero)).health() == 80);
    CHECK(fight.give(hero, heal{"event.amount"}) == refusal::bad_effect);
}

TEST_CASE("a number that is known at load is refused outside its range, however it is written") {
    const auto [members, cause] = GENERATE(table<std::string, std::string>({
        {R"("cooldown_ms": "slip")", R"("slip" comes to -6, which must not be negative)"},
        {R"("reach": "steps - 2")", "comes to -1 at rank 2, which must not be negative"},
        {R"("charges": "slip + 6")", "comes to 0, which must be above 0"},
        {R"("cast_ms": 5, "hits": [{"at_ms": "-slip"}])", "falls after"},
        {R"("hits": [{"effects": [{"do": "damage", "amount": "10 - 20"}]}])",
         "must not be negative"},
        {R"("hits": [{"effects": [{"do": "heal", "amount": 1, "chance": "steps * 10"}]}])",
         "write 10% as 0.1"},
    }));
    const std::string fault =
        fault_of(R"("constants": {"slip": -6, "steps": [3, 1]},)" + skill_with(members));
    CAPTURE(members, fault);
    CHECK(contains(fault, cause));
}

TEST_CASE("the content's own names win over the later words") {
    world fight{content_of(R"(
        "resources": [{"key": "mana", "max": 10}, {"key": "health", "max": 7}],
        "attributes": [{"key": "moving", "base": 3}, {"key": "max_mana", "base": 99}],
        "statuses": [{"id": 1, "key": "a", "tags": ["x.*"]}, {"id": 2, "key": "b", "tags": ["x.y"]}],
        "skills": [{"id": 1, "key": "s", "level": 1, "target": "self", "cost": {"health": 2},
                    "hits": [{"effects": [{"do": "apply", "status": "b"}, {"do": "damage", "amount": "source.moving"}]}]}])")};
    const actor_id hero = fight.spawn({});
    fight.submit(hero, press{first_skill});
    fight.step(1_ms);
    const auto view = present(fight.find(hero));
    CHECK(view.health() == 97);
    CHECK(view.resource("health") == 5);
    CHECK(view.resource("mana") == 10);
    CHECK(view.stacks("x.*") == 0);
}

TEST_CASE("pow is exact for small whole numbers, and close for the rest") {
    CHECK(detail::power_of(3, 2) == 9);
    CHECK(detail::power_of(-2, 15) == -32'768);
    CHECK(detail::power_of(0.5, -3) == 8);
    CHECK(detail::power_of(-2, 0.5) == 0);
    CHECK(detail::power_of(0, 0) == 1);
    CHECK(detail::power_of(10, 400).millionths() == INT64_MAX);
    for (const fixed base : {fixed{0.013}, fixed{0.85}, fixed{7}, fixed{1234.5}}) {
        for (const fixed exponent : {fixed{-1.5}, fixed{0.333}, fixed{2.75}}) {
            CHECK(detail::power_of(base, exponent).to_double() ==
                  Approx(std::pow(base.to_double(), exponent.to_double()))
                      .epsilon(1e-12)
                      .margin(6e-7));
        }
    }
}

content conjurer() {
    return content_of(R"(
        "statuses": [{"id": 1, "key": "valour", "modifiers": [{"attribute": "max_health", "add": 50}]},
                     {"id": 2, "key": "banner", "aura": {"area": {"shape": "circle", "radius": 9, "who": "allies"}, "status": "valour"}}],
        "npcs": [{"id": 7, "key": "wolf", "name": "Wolf", "skills": ["bite"]}],
        "skills": [
          {"id": 1, "key": "call", "level": 1, "target": "self", "hits": [{"effects": [
            {"do": "summon", "npc": "wolf", "at": {"of": "source", "ahead": 2}, "duration_ms": "3000 * rank",
             "effects": [{"do": "apply", "status": "banner"}]}]}]},
          {"id": 2, "key": "blink", "level": 1, "target": "direction", "cooldown_ms": "1000 * rank", "charges": [1, 2],
           "hits": [{"to": "source", "effects": [{"do": "move", "goal": {"of": "source", "ahead": "3 * rank"}, "through_walls": true}]}]},
          {"id": 3, "key": "bite", "level": 1, "cooldown_ms": 1000, "reach": 2, "hits": [{"effects": [{"do": "damage", "amount": 9}]}]},
          {"id": 4, "key": "ring", "level": 1, "target": "direction", "reach": [5, 8], "hits": [{"effects": [
            {"do": "zone", "times": [2, 9], "every_ms": 500, "area": {"shape": "circle", "radius": [1, 4], "centre": {"of": "source", "ahead": 5}}}]}]}])");
}

TEST_CASE("tooltips, hotbars and previews have the actor's numbers") {
    world fight{conjurer()};
    const actor_id hero = fight.spawn({});
    for (std::uint32_t id = 1; id <= 4; ++id) {
        fight.teach(hero, skill_id{id}, 2);
    }
    CHECK(contains(tooltip_of(fight, hero, first_skill), "Summons Wolf for 6 s\n  Gives banner"));
    CHECK(contains(tooltip_of(fight, hero, skill_id{2}), "2 s cooldown, 2 charges\nTeleports"));
    CHECK(contains(tooltip_of(fight, hero, skill_id{4}),
                   "8 m reach\nEnemies in a 4 m circle, 9 times"));
    CHECK(hotbar{{skill_id{2}}}.slot(0, fight, hero).most_charges == 2);
    const outline preview = outline_of(fight, hero, skill_id{4}, {}, {.x = 1_m});
    CHECK(preview == outline_of({.radius = 4_m}, {.x = 5_m}, direction{1, 0}));
}

TEST_CASE("a summon and its aura outlast a world save and an actor save, and not a transfer") {
    world fight{conjurer()};
    npc_director npcs;
    const actor_id hero = fight.spawn({});
    const actor_id foe = fight.spawn({.team = 2, .health = 500, .at = {.x = 4_m}});
    fight.submit(hero, press{first_skill});
    npcs.update(fight, fight.step(100_ms));
    CHECK(present(fight.find(hero)).max_health() == 150);

    world elsewhere{conjurer()};
    const actor_id traveller = load_actor(elsewhere, present(save_actor(fight, hero)))->id;
    CHECK(present(elsewhere.find(traveller)).max_health() == 150);
    world next_zone{conjurer()};
    next_zone.put_actor(present(fight.copy_actor(hero)));
    next_zone.step(1_s);
    CHECK(present(next_zone.find(hero)).max_health() == 100);

    world loaded{conjurer()};
    npc_director loaded_npcs;
    REQUIRE(load_world(*save_world(fight, &npcs), loaded, &loaded_npcs));
    loaded.give(foe, damage{1}, hero);
    events all;
    while (loaded.now() < at_ms(4'000)) {
        const events happened = kept(loaded.step(100_ms));
        loaded_npcs.update(loaded, happened);
        all.insert(all.end(), happened.begin(), happened.end());
    }
    const events gone = only(event_kind::despawned, all);
    REQUIRE(gone.size() == 1);
    CHECK(gone[0].at == at_ms(3'000));
    CHECK(only(event_kind::damaged, all).back().other == gone[0].actor);
    CHECK(loaded_npcs.find(gone[0].actor) == nullptr);
    CHECK(present(loaded.find(hero)).max_health() == 100);
}

TEST_CASE("summons, auras and teleports work over a game's own space") {
    basic_world<float_space> fight{conjurer()};
    const actor_id hero = fight.spawn({});
    fight.submit(hero, press{first_skill});
    const actor_id wolf = only(event_kind::summoned, fight.step(1_s)).at(0).actor;
    CHECK(present(fight.find(wolf)).position() == position{.z = 2_m});
    CHECK(present(fight.find(hero)).stacks("valour") == 1);
    fight.teach(hero, skill_id{2}, 4);
    fight.submit(hero, press{skill_id{2}, direction{1, 0}});
    fight.step(1_s);
    CHECK(present(fight.find(hero)).position() == position{.x = 12_m});
    CHECK(present(fight.find(hero)).stacks("valour") == 0);
    CHECK(only(event_kind::despawned, fight.step(1_s)).size() == 1);
    CHECK_FALSE(fight.find(wolf));
}

TEST_CASE("a summon and a zone's size show on every client, and a teleport is predicted") {
    session game{world{conjurer()}, {150_ms, 10_ms, 0, 0, 1}};
    player& caster = game.join(spawn_player(game.fight, {}), conjurer());
    player& watcher = game.join(spawn_player(game.fight, {.at = {.x = 3_m}}), conjurer());
    game.fight.teach(caster.actor, skill_id{2}, 2);
    game.fight.teach(caster.actor, skill_id{4}, 2);
    game.wait_for_players();
    game.run(1_s);
    caster.client.submit(press{first_skill});
    caster.client.submit(press{skill_id{4}, direction{1, 0}});
    game.run(1_s);
    for (const player* each : {&caster, &watcher}) {
        const events summoned = cued(*each, cue_kind::reported, event_kind::summoned);
        REQUIRE(summoned.size() == 1);
        const seen_actor wolf = present(each->client.find(summoned[0].actor));
        CHECK(wolf.summoned_as == npc_id{7});
        CHECK(wolf.owner == caster.actor);
        CHECK(present(each->client.self()).max_health() == 150);
        std::vector<distance> radii;
        each->client.for_each_thing(
            [&](const thing_info& zone) { radii.push_back(zone.size.radius); });
        CHECK(radii == std::vector{4_m});
    }

    caster.client.submit(press{skill_id{2}, direction{-1, 0}});
    game.run(20_ms);
    CHECK(present(caster.client.self()).position() == position{.x = -6_m});
    CHECK(present(caster.client.self()).charges(skill_id{2}) == 1);
    CHECK(present(game.fight.find(caster.actor)).position() == position{});
    game.run(3_s);
    CHECK(present(game.fight.find(caster.actor)).position() == position{.x = -6_m});
    CHECK(cued(caster, cue_kind::withdrawn, event_kind::dashed).empty());
    for (const player* each : {&caster, &watcher}) {
        CHECK(cued(*each, cue_kind::reported, event_kind::despawned).size() == 1);
    }
}

TEST_CASE("summons that summon are cut off, whether they stay or replace each other") {
    const std::string_view keys = GENERATE(as<std::string_view>{}, "", R"(, "duration_ms": 0)");
    world fight{content_of(fmt::format(R"(
        "statuses": [{{"id": 1, "key": "split", "immediate": true, "effects": [
          {{"do": "summon", "npc": "ooze", "outlives_owner": true{0}}}, {{"do": "summon", "npc": "ooze", "outlives_owner": true{0}}}]}}],
        "skills": [{{"id": 1, "key": "splits", "level": 1, "passive": "split"}}],
        "npcs": [{{"id": 1, "key": "ooze", "skills": ["splits"]}}])",
                                       keys))};
    fight.teach(fight.spawn({}), first_skill);
    const events happened = kept(fight.step(500_ms));
    // Each costs the family 100 units, and its passive a few more.
    const std::size_t made = only(event_kind::summoned, happened).size();
    CHECK((made > 750 && made <= 1'000));
    CHECK(only(event_kind::limit_reached, happened).size() == 1);
}

} // namespace
} // namespace test
