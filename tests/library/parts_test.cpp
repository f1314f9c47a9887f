// Tags, globals, consumables and the like, where scenarios cannot reach: a game's calls, saves,
// reloads, hotbars, tooltips and clients.

#include "../support/net_helpers.hpp"

#include <windup/io/actor_json.hpp>
#include <windup/io/json.hpp>
#include <windup/save/actor_save.hpp>
#include <windup/save/world_save.hpp>
#include <windup/view/hotbar.hpp>

namespace test::parts {

constexpr skill_id sip{1};
constexpr skill_id smite{2};
constexpr skill_id prowl{3};
constexpr skill_id rally{4};
constexpr item_id flask{1};

content kit(const std::string& tags = R"("undead", "hero")") {
    return content_of(R"("tags": [)" + tags + R"x(], "globals": {"night": 0},
        "resources": [{"key": "mana", "max": 100}],
        "items": [{"id": 1, "key": "flask", "name": "Flask", "slot": "belt", "skills": ["sip"], "count": 2, "charges": 3}],
        "statuses": [{"id": 1, "key": "swift", "duration_ms": 2000}],
        "skills": [
          {"id": 1, "key": "sip", "level": 1, "target": "self", "hits": [{"effects": [{"do": "apply", "status": "swift"}]}]},
          {"id": 2, "key": "smite", "level": 1, "target": "chosen", "reach": 2, "cooldown_ms": 9000, "if": "target.has(hero)"},
          {"id": 3, "key": "prowl", "level": 1, "target": "self", "if": "world.night"},
          {"id": 4, "key": "rally", "level": 1, "target": "self", "cost": {"mana": 30}, "hits": [{"effects": [
            {"do": "set", "name": "bulk", "value": "paid.mana / 2"}, {"do": "lose_health", "amount": "cast.bulk"},
            {"do": "extend", "tags": ["swift"], "by_ms": 9000}, {"do": "reset_cooldown", "skills": ["!rally"]},
            {"do": "as", "effects": [{"do": "disjoint"}]}]}]}])x");
}

TEST_CASE("a game's tags, globals and counts are checked, and a refusal changes nothing") {
    world where{kit()};
    const actor_id hero = where.spawn({.tags = {"hero"}});
    const std::uint64_t checksum = where.checksum();
    CHECK(where.spawn({.tags = {"heroe"}}).reason == refusal::unknown_tag);
    CHECK(where.set_tag(hero, "swift") == refusal::unknown_tag);
    CHECK(where.set_tag({}, "hero") == refusal::unknown_actor);
    CHECK(where.set_global("day", 1) == refusal::unknown_global);
    CHECK(where.set_count(hero, item_id{9}, 1) == refusal::unknown_item);
    CHECK(where.set_count(hero, flask, -1) == refusal::bad_amount);
    CHECK(where.checksum() == checksum);

    where.set_count(hero, flask, 99);
    CHECK(where.find(hero)->count(flask) == 3);
    where.set_tag(hero, "hero", false);
    CHECK(where.find(hero)->stacks("hero") == 0);
    where.set_tag(hero, "immovable");
    where.give(hero, push{1_m}, where.spawn({.team = 2, .at = {.x = 1_m}}));
    CHECK(only(event_kind::immune, where.step(1_ms)).size() == 1);
}

TEST_CASE("a held skill starts in the instant that the game sets the global that it waits for") {
    world where{kit()};
    const actor_id hero = where.spawn({});
    where.submit(hero, hold{prowl});
    CHECK(where.step(1'010_ms).empty());
    where.set_global("night", 1);
    CHECK(only(event_kind::cast_started, where.step(5_ms)).at(0).at == at_ms(1'010));
}

TEST_CASE(
    "tags, globals, counts and an extended status outlast saves, and content that lacks them") {
    world where{kit()};
    const actor_id hero = where.spawn({.tags = {"undead"}});
    where.equip(hero, flask);
    where.set_global("night", 0.5);
    where.submit(hero, press{sip});
    where.submit(hero, press{rally});
    where.step(1_s);
    const auto check = [](const world& other, actor_id id) {
        const actor_view view = present(other.find(id));
        CHECK(view.stacks("undead") == 1);
        CHECK(view.count(flask) == 1);
        CHECK(view.stacks("swift") == 1);
        view.for_each_status([](const status_info& held) { CHECK(held.left == 10_s); });
    };

    world loaded{kit()};
    REQUIRE(load_world(*save_world(where), loaded));
    check(loaded, hero);
    CHECK(loaded.global("night") == fixed{0.5});
    check(loaded, load_actor(loaded, *actor_from_bytes(to_bytes(*save_actor(where, hero))))->id);
    check(loaded, load_actor(loaded, *parse_actor(to_json(*save_actor(where, hero))))->id);

    CHECK(where.switch_content(kit(R"("hero")")).dropped.size() == 1);
    CHECK(where.find(hero)->stacks("undead") == 0);
    where.switch_content(kit(R"("beast", "hero", "undead")"));
    check(where, hero);
    CHECK(where.global("night") == fixed{0.5});
}

TEST_CASE("a hotbar gains and loses an item's skill, shows its count, and moves no other key") {
    world where{kit()};
    const actor_id hero = where.spawn({});
    hotbar bar = hotbar::for_actor(where, hero);
    std::swap(bar.skills[0], bar.skills[7]);
    bar.skills[1] = {}; // The player has taken it off.
    const auto own = bar.skills;
    const auto update = [&] {
        bar.update(where, hero);
        return bar.skills;
    };
    CHECK(update() == own);

    where.equip(hero, flask);
    auto with_flask = own;
    with_flask[0] = sip;
    CHECK(update() == with_flask);
    CHECK(bar.state(0, where, hero).count == 2);
    CHECK_FALSE(bar.state(7, where, hero).count);

    std::swap(bar.skills[0], bar.skills[5]);
    with_flask = bar.skills;
    where.unequip(hero, "belt");
    CHECK(update() == own);
    where.equip(hero, flask);
    CHECK(update() == with_flask);
    where.set_count(hero, flask, 0);
    CHECK(update() == with_flask);
    CHECK(bar.state(5, where, hero).why_not == refusal::cost);
    CHECK(where.find(hero)->explain(sip).resource == "flask");
}

TEST_CASE("a tooltip works out what its cast would pay and remember") {
    world where{kit()};
    const actor_id hero = where.spawn({});
    where.equip(hero, flask);
    CHECK(tooltip_of(where, hero, rally) ==
          "rally\n30 mana, instant\nTakes 15 health\nExtends swift by 9 s\nReset cooldown\nFrom "
          "the summons:\n  Dodges homing projectiles");
    CHECK(tooltip_of(where, hero, sip) == "sip\n1 Flask, instant\nGives swift for 2 s");
}

TEST_CASE(
    "a client predicts consumables, globals, others' tags, an approach and a refusal's condition") {
    session game{world{kit()}, {GENERATE(0_ms, 300_ms)}};
    player& hero = game.join({});
    const actor_id foe = game.fight.spawn({.team = 2, .at = {.x = 9_m}, .tags = {"hero"}});
    game.fight.equip(hero.actor, flask);
    game.wait_for_players();
    game.run(1_s);
    events real;
    listen(game, real);
    hero.cues.clear();
    const auto use = [&](const press& pressed) {
        hero.client.submit(pressed);
        game.run(50_ms);
    };
    for (const skill_id each : {prowl, sip, sip, sip, rally}) {
        use({each});
    }
    CHECK(hero.client.self()->count(flask) == 0);
    use({smite, foe, true});
    game.run(2_s);
    use({rally});
    use({smite, foe});
    game.fight.set_global("night", 1);
    game.run(1_s);
    use({prowl});
    game.run(1_s);

    CHECK(only(event_kind::cast_started, real).size() == 7);
    CHECK(only(event_kind::refused, real).at(0).name == "if world.night");
    for (const event_kind kind : {event_kind::cast_started, event_kind::refused,
                                  event_kind::count_changed, event_kind::status_extended}) {
        CAPTURE(kind);
        CHECK(cued(hero, cue_kind::predicted, kind) == only(kind, real));
        CHECK(cued(hero, cue_kind::withdrawn, kind).empty());
    }
}

TEST_CASE(
    "a client that does not predict is told a refusal's condition, and others' extended statuses") {
    session game{world{kit()}, {100_ms}};
    player& hero = game.join({});
    const actor_id foe = game.fight.spawn({.team = 2, .at = {.x = 3_m}});
    game.fight.give(foe, apply_status{"swift", 1, 20_s});
    game.wait_for_players();
    hero.client.set_predicting(false);
    game.run(1_s);
    hero.client.submit(press{prowl});
    game.fight.give(foe, extend{{"swift"}, 5_s});
    game.run(1_s);
    const auto refused = std::find_if(hero.cues.begin(), hero.cues.end(), [](const cue& each) {
        return each.what.kind == event_kind::refused;
    });
    REQUIRE(refused != hero.cues.end());
    CHECK(refused->what.name == "if world.night");
    CHECK(present(hero.client.find(foe)).statuses.at(0).ends == at_ms(25'000));
}

TEST_CASE("an aura or a zone that would convert its enemies out of itself is refused") {
    const area_def around{.radius = 3_m};
    content_def def{.statuses = {{.id = status_id{1}, .key = "thrall", .converts = true}}};
    def.skills.push_back(
        {.id = sip,
         .key = "a",
         .level = 1,
         .hits = {{.effects = {zone{.area = around, .status = "thrall", .duration = 1_s}}}}});
    def.statuses.push_back({.id = status_id{2}, .key = "sway", .aura = aura_def{around, "thrall"}});
    CHECK(compile(def).problems().size() == 2);
    def.statuses[0].converts = false;
    CHECK(compile(def).problems().empty());
}

TEST_CASE("a constant hides a word that formulas have gained") {
    const content known = content_of(R"x("constants": {"sin": 2, "ahead": 3, "travelled": 4},
        "skills": [{"id": 1, "key": "a", "level": 1, "reach": "sin * ahead + travelled + cos(-420)"}])x");
    CHECK(known.find(sip)->reach == 10.5_m);
}

TEST_CASE("a part that cannot work is refused at load, with its cause") {
    const auto [given, cause] = GENERATE(table<std::string, std::string>({
        {R"({"do": "set", "value": 1})", "needs exactly one of name, attribute and global"},
        {R"({"do": "set", "global": "nigth", "value": 1})", R"(did you mean "night")"},
        {R"({"do": "heal", "amount": "cast.bulk"})", "is never set"},
        {R"({"do": "heal", "amount": "paid.rage"})", "names no resource"},
        {R"({"do": "heal", "amount": 1, "miss": 0.5})", "means nothing for healing"},
        {R"({"do": "kill", "damage_factor": 2})", "is only for damage"},
        {R"x({"do": "kill", "if": "source.summons(swift)"})x", "not by a status"},
        {R"x({"do": "kill", "if": "target.casting(swift)"})x", "there is no skill"},
        {R"({"do": "carry", "to": "source"})", "not the one who gets the effect"},
        {R"({"do": "dispel", "tags": ["swift"], "onto": "target"})",
         "not the one who gets the effect"},
        {R"({"do": "dispel", "tags": ["!slow"]})",
         R"(there is no status, school or status tag "slow")"},
        {R"({"do": "as", "by": "holder"})", "means nothing outside a status"},
        {R"({"do": "reset_cooldown"})", "skill (skill \"a\"): is missing"},
        {R"({"do": "reset_cooldown", "skill": "a", "skills": ["a"]})", R"(cannot go with "skill")"},
    }));
    const auto loaded = parse_content(
        R"({"format": 1, "globals": {"night": 0}, "statuses": [{"id": 1, "key": "swift"}],
        "skills": [{"id": 1, "key": "a", "level": 1, "hits": [{"effects": [)" +
        given + "]}]}]}");
    CAPTURE(given, loaded.error());
    CHECK(loaded.problems().size() == 1);
    CHECK(contains(loaded.error(), cause));
}

} // namespace test::parts
