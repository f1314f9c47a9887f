// Content that changes under a live game.

#include "../support/helpers.hpp"

#include <windup/io/actor_json.hpp>
#include <windup/save/actor_save.hpp>
#include <windup/save/world_save.hpp>

namespace test::reloads {
namespace {

constexpr skill_id hex{1};
constexpr skill_id doom{2};
constexpr item_id wand{1};
constexpr item_id club{2};

content coven() {
    return content_of(R"(
        "resources": [{"key": "shards", "max": 9, "start": 0}], "attributes": [{"key": "wit", "base": 1}],
        "factions": [{"key": "cult"}, {"key": "watch"}], "races": [{"key": "elf"}],
        "progression": {"experience": 100, "health": "500 + 80 * level"},
        "classes": [{"key": "witch", "skills": [{"skill": "hex", "start": 4}, {"skill": "doom", "level": 5}]}],
        "items": [{"id": 1, "key": "wand", "slot": "hand"}, {"id": 2, "key": "club", "slot": "hand"}],
        "skills": [{"id": 1, "key": "hex", "level": 1, "cooldown_ms": 60000}, {"id": 2, "key": "doom", "level": 5}])");
}

content bare() {
    return content_of(R"("items": [{"id": 2, "key": "club", "slot": "hand"}])");
}

actor_id spawn_witch(world& fight) {
    const actor_id made =
        fight.spawn({.character_class = "witch", .race = "elf", .faction = "cult"});
    fight.teach(made, hex, 3);
    fight.equip(made, wand);
    fight.set_standing(made, "watch", -40);
    fight.set_attribute(made, "wit", 12);
    fight.give(made, restore{"shards", 7});
    fight.submit(made, press{hex});
    fight.step(1_s);
    return made;
}

actor_id only_actor(const world& fight) {
    actor_id found;
    fight.for_each_actor([&](const auto& each) { found = each.id(); });
    return found;
}

void require_all_named(const std::vector<problem>& dropped) {
    const std::string text = result<int>{dropped}.error();
    CAPTURE(text);
    for (const char* name :
         {R"(class "witch")", R"(race "elf")", R"(faction "cult")", R"(faction "watch")",
          R"(attribute "wit")", R"(resource "shards")", "item with id 1", "skill with id 1"}) {
        REQUIRE(contains(text, name));
    }
}

enum class way : std::uint8_t { reload, world_save, actor_save, actor_json, transfer };

/// Takes the world's one actor to other content.
world carried(world from, const content& next, way how) {
    world to{next, {}, {.start = from.now()}};
    const saved_actor saved = present(save_actor(from, only_actor(from)));
    std::vector<problem> dropped;
    if (how == way::reload) {
        to = std::move(from);
        dropped = to.switch_content(next).dropped;
    } else if (how == way::world_save) {
        dropped = load_world(*save_world(from), to)->dropped;
    } else if (how == way::transfer) {
        REQUIRE(to.put_actor(present(from.copy_actor(only_actor(from)))) == refusal::none);
        return to;
    } else {
        dropped = load_actor(to, how == way::actor_json ? *parse_actor(to_json(saved))
                                                        : *actor_from_bytes(to_bytes(saved)))
                      ->dropped;
    }
    if (next.skills().empty()) {
        require_all_named(dropped);
    } else {
        CHECK(dropped.empty());
    }
    return to;
}

TEST_CASE("what a character has earned outlasts content that lacks it, whichever way it goes") {
    const way out =
        GENERATE(way::reload, way::world_save, way::actor_save, way::actor_json, way::transfer);
    const way again = GENERATE(way::reload, way::world_save, way::actor_save);
    const way back = GENERATE(way::reload, way::world_save, way::actor_save, way::transfer);
    CAPTURE(out, again, back);
    world start{coven()};
    spawn_witch(start);
    const world idle = carried(carried(start, bare(), out), bare(), again);
    CHECK(present(idle.find(only_actor(idle))).totals().character_class.empty());

    world fight = carried(idle, coven(), back);
    const actor_id hero = only_actor(fight);
    fight.set_level(hero, 5);
    const auto view = present(fight.find(hero));
    CHECK(view.totals().character_class == "witch");
    CHECK(view.totals().race == "elf");
    CHECK(view.faction() == &fight.content().def().factions.front());
    CHECK(view.totals().gear == std::vector{wand});
    CHECK((view.rank(hex) == 3 && view.rank(doom) == 1 && view.proficiency(hex) == 5));
    CHECK(view.ready_in(hex) == 59_s);
    CHECK(view.standing("watch") == -40);
    CHECK(view.attribute("wit") == fixed{12});
    CHECK(view.resource("shards") == 7);
    CHECK((view.max_health() == 900 && view.health() == 900));
}

/// Presses a skill at rank 2 under one version of its keys, and goes on under the other after 100
/// ms.
world retuned_at_rank_two(std::string_view before, std::string_view after, way how) {
    const auto with = [](std::string_view keys) {
        return content_of(fmt::format(
            R"("constants": {{"wait": [9000, 2000]}},
               "skills": [{{"id": 1, "key": "s", "level": 1, "target": "self", {}}}])",
            keys));
    };
    world fight{with(before)};
    const actor_id hero = fight.spawn({});
    fight.teach(hero, skill_id{1}, 2);
    fight.submit(hero, press{skill_id{1}});
    fight.step(100_ms);
    return carried(fight, with(after), how);
}

TEST_CASE("a running cooldown is cut to the new length of its own rank") {
    const way how = GENERATE(way::reload, way::world_save, way::actor_save, way::transfer);
    const auto left = [&](std::string_view before, std::string_view after) {
        const world fight = retuned_at_rank_two(before, after, how);
        return present(fight.find(only_actor(fight))).ready_in(skill_id{1});
    };
    CHECK(left(R"("cooldown_ms": [2000, 6000])", R"("cooldown_ms": [2000, 7000])") == 5900_ms);
    CHECK(left(R"("cooldown_ms": 6000)", R"("cooldown_ms": [9000, 2000])") == 2_s);
    CHECK(left(R"("cooldown_ms": 6000)", R"("cooldown_ms": "wait")") == 2_s);
    CHECK(left(R"("cooldown_ms": "3 * wait")", R"("cooldown_ms": "wait")") == 2_s);
}

TEST_CASE("a running cooldown's new length counts the actor's modifiers") {
    const way how = GENERATE(way::reload, way::world_save, way::actor_save, way::transfer);
    const auto with = [](std::string_view ranks) {
        return content_of(fmt::format(R"(
            "statuses": [{{"id": 1, "key": "weary", "modifiers": [{{"attribute": "skill_cooldown_ms", "percent": 100}}]}}],
            "skills": [{{"id": 1, "key": "s", "level": 1, "target": "self", "cooldown_ms": {}}}])",
                                      ranks));
    };
    world fight{with("[10000, 20000]")};
    const actor_id hero = fight.spawn({});
    fight.teach(hero, skill_id{1}, 2);
    fight.give(hero, apply_status{"weary"});
    fight.submit(hero, press{skill_id{1}});
    fight.step(1_s);
    const auto left = [&](std::string_view ranks) {
        const world next = carried(fight, with(ranks), how);
        return present(next.find(only_actor(next))).ready_in(skill_id{1});
    };
    CHECK(left("[9000, 20000]") == 39_s);
    CHECK(left("[10000, 21000]") == 39_s);
    CHECK(left("[10000, 4000]") == 8_s);
}

TEST_CASE("a cast under way takes the new times of its own rank") {
    const way how = GENERATE(way::reload, way::world_save);
    const std::string length = GENERATE("[3000, 2000]", R"("1000 * rank")");
    world fight = retuned_at_rank_two(
        R"("cast_ms": 1000, "hits": [{"at_ms": 500, "effects": [{"do": "damage", "amount": 1}]}])",
        R"("cast_ms": )" + length +
            R"(, "hits": [{"at_ms": [300, 700], "effects": [{"do": "damage", "amount": 1}]}])",
        how);
    const events happened = kept(fight.step(5_s));
    REQUIRE(only(event_kind::damaged, happened).size() == 1);
    CHECK(only(event_kind::damaged, happened)[0].at == at_ms(700));
    CHECK(only(event_kind::cast_finished, happened).at(0).at == at_ms(2'000));
}

TEST_CASE("an item that comes back to a full slot waits for it") {
    world fight{coven()};
    const actor_id hero = spawn_witch(fight);
    fight.switch_content(bare());
    fight.equip(hero, club);
    CHECK(contains(fight.switch_content(coven()).dropped.at(0).cause, "another has its slot"));
    CHECK(present(fight.find(hero)).totals().gear == std::vector{club});
    fight.unequip(hero, "hand");
    const actor_id back = load_actor(fight, present(save_actor(fight, hero)))->id;
    CHECK(present(fight.find(back)).totals().gear == std::vector{wand});
}

TEST_CASE("a class's health follows the level, until the game gives it its own") {
    world fight{coven()};
    const actor_id plain = fight.spawn({.level = 2, .character_class = "witch"});
    const actor_id own = fight.spawn({.health = 580, .character_class = "witch"});
    CHECK(present(fight.find(plain)).health() == 660);
    fight.set_level(own, 3);
    CHECK(present(fight.find(own)).max_health() == 580);
    fight.set_max_health(plain, 50);
    fight.set_level(plain, 3);
    CHECK(present(fight.find(plain)).max_health() == 50);
}

TEST_CASE("a reload reports what it ends, and one of the same content changes nothing") {
    const auto version = [](std::string_view toggle, std::string_view effect) {
        return content_of(fmt::format(R"("statuses": [{{"id": 1, "key": "glow"}}], "skills": [
            {{"id": 1, "key": "lamp", "level": 1, "target": "self", {} "hits": [{{"effects": [{}]}}]}}])",
                                      toggle, effect));
    };
    const content first = version(R"("toggle": "glow",)", R"({"do": "delay", "by_ms": 9000})");
    world fight{first, {}, {.lateness = 300_ms}};
    fight.submit(fight.spawn({}), press{skill_id{1}});
    fight.step(1_s);
    const bytes before = *save_world(fight);
    const std::uint64_t checksum = fight.checksum();
    CHECK(fight.switch_content(*compile(first.def())).dropped.empty());
    CHECK((fight.checksum() == checksum && *save_world(fight) == before));

    world loaded{version("", "")};
    for (const load_report& report :
         {fight.switch_content(loaded.content()), *load_world(before, loaded)}) {
        REQUIRE(report.dropped.size() == 2);
        CHECK(contains(report.dropped[0].cause, "with number 1"));
        CHECK(contains(report.dropped[1].cause, R"(status "glow")"));
    }
}

content lair(std::string_view boss) {
    return content_of(fmt::format(
        R"(
        "attributes": [{{"key": "armour"}}], "items": [{{"id": 1, "key": "axe", "slot": "hand"}}],
        "statuses": [{{"id": 1, "key": "tough", "modifiers": [{{"attribute": "max_health", "add": 500}}]}}],
        "skills": [{{"id": 1, "key": "bite", "level": 1, "reach": 5, "cooldown_ms": 1000}},
                   {{"id": 2, "key": "slam", "level": 1, "reach": 5, "cooldown_ms": 1000}},
                   {{"id": 3, "key": "tough", "level": 1, "passive": "tough"}}],
        "npcs": [{}])",
        boss.empty()
            ? ""
            : fmt::format(R"({{"id": 1, "key": "boss", "sight": 5, "respawn_ms": 1000, {}}})",
                          boss)));
}

constexpr std::string_view old_boss =
    R"("health": 1000, "skills": ["bite", "tough"], "gear": ["axe"], "attributes": {"armour": 5})";
constexpr std::string_view new_boss =
    R"("health": 3000, "skills": ["slam"], "level": 7, "speed": 2, "radius": 1, "team": 4)";

struct lair_game {
    world fight{lair(old_boss)};
    npc_director npcs;
    actor_id boss = npcs.spawn(fight, "boss", {});

    [[nodiscard]] world::actor_view view() const { return present(fight.find(boss)); }

    /// Returns how often the boss has used that skill.
    std::ptrdiff_t play(duration length, skill_id counted = {}) {
        std::ptrdiff_t count = 0;
        for (const instant end = fight.now() + length; fight.now() < end;) {
            const events happened = kept(fight.step(50_ms));
            npcs.update(fight, happened);
            const events casts = only(event_kind::cast_started, happened);
            count += std::count_if(casts.begin(), casts.end(),
                                   [&](const event& each) { return each.skill == counted; });
        }
        return count;
    }
};

TEST_CASE("a living NPC takes its new numbers and skills, and keeps its share of health") {
    lair_game game;
    game.fight.spawn({.at = {.x = 2_m}});
    REQUIRE(game.view().health() == 1'500);
    game.fight.give(game.boss, damage{750});
    if (GENERATE(true, false)) {
        game.fight.switch_content(lair(new_boss));
    } else {
        const bytes saved = *save_world(game.fight, &game.npcs);
        game.fight = world{lair(new_boss)};
        REQUIRE(load_world(saved, game.fight, &game.npcs)->dropped.size() == 1);
    }
    const auto view = game.view();
    CHECK((view.max_health() == 3'000 && view.health() == 1'500));
    CHECK((view.level() == 7 && view.speed() == 2 && view.radius() == 1_m && view.team() == 4));
    CHECK((view.rank(skill_id{1}) == 0 && view.stacks("tough") == 0 && view.totals().gear.empty()));
    CHECK(view.attribute("armour") == fixed{0});
    CHECK(game.play(2_s, skill_id{2}) == 3);
}

TEST_CASE("an NPC respawns with its new numbers, even if its kind was gone when it died") {
    lair_game game;
    if (GENERATE(true, false)) {
        CHECK(contains(game.fight.switch_content(lair("")).dropped.at(0).cause, "NPC with id 1"));
        game.play(1_s);
    }
    game.fight.give(game.boss, damage{9'999});
    game.play(500_ms);
    game.fight.switch_content(lair(R"("health": 3000, "skills": ["slam", "tough"])"));
    CHECK((game.view().rank(skill_id{1}) == 0 && game.view().totals().gear.empty()));
    game.play(1_s);
    CHECK(game.view().health() == 3'500);
    game.fight.spawn({.at = {.x = 2_m}});
    CHECK(game.play(2_s, skill_id{2}) > 0);
}

TEST_CASE("a reload leaves an NPC the numbers that the game has given it") {
    lair_game game;
    game.fight.set_max_health(game.boss, 77);
    const actor_id tamed = game.fight.spawn({.health = 1'000});
    game.npcs.adopt(game.fight, tamed, "boss");
    game.fight.switch_content(lair(new_boss));
    CHECK((game.view().max_health() == 77 && game.view().level() == 7));
    const auto view = present(game.fight.find(tamed));
    CHECK((view.level() == 1 && view.speed() == 5 && view.rank(skill_id{2}) == 1));
}

TEST_CASE("a summon in an actor save takes the changes that were made while it was away") {
    world fight{lair(old_boss)};
    const actor_id hero = fight.spawn({});
    fight.give(hero, summon_npc{.npc = "boss", .effects = {damage{750}}}, hero);
    fight.step({});
    world later{lair(new_boss)};
    REQUIRE(
        load_actor(later, *parse_actor(to_json(present(save_actor(fight, hero))))).error().empty());
    const auto pet = present(later.find(only(event_kind::summoned, later.step({})).at(0).actor));
    CHECK((pet.max_health() == 3'000 && pet.health() == 1'500 && pet.level() == 1 &&
           pet.team() == 1));
    CHECK((pet.rank(skill_id{1}) == 0 && pet.rank(skill_id{2}) == 1 && pet.totals().gear.empty()));
}

} // namespace
} // namespace test::reloads
