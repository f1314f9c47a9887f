// Content that grows without bound is cut, and the rest of the fight goes on.

#include "../support/seeds.hpp"

#include <windup/detail/sim/world_access.hpp>
#include <windup/save/world_save.hpp>

namespace test {
namespace {

constexpr skill_id runaway{1};
constexpr skill_id poke{2};

/// The `runaway` skill gives these effects to whoever is nearest.
content runaway_content(std::string_view effects) {
    return content_of(fmt::format(R"("statuses": [
        {{"id": 1, "key": "buzz", "every_ms": 0.001, "effects": [{{"do": "damage", "amount": 1}}]}},
        {{"id": 3, "key": "prod", "every_ms": 300, "effects": [{{"do": "damage", "amount": 1}}]}},
        {{"id": 2, "key": "spite", "triggers": [{{"on": "damaged", "chains": true, "effects": [
          {{"do": "strike", "area": {{"shape": "circle", "radius": 9}},
            "effects": [{{"do": "damage", "amount": 1}}]}}]}}]}}],
        "skills": [
        {{"id": 1, "key": "runaway", "level": 1, "reach": 9, "hits": [{{"effects": [{}]}}]}},
        {{"id": 2, "key": "poke", "level": 1, "reach": 9, "cooldown_ms": 300,
          "hits": [{{"effects": [{{"do": "damage", "amount": 1}}]}}]}}])",
                                  effects));
}

std::string zones_in_zones(int depth) {
    return depth == 0 ? R"({"do": "damage", "amount": 1})"
                      : fmt::format(R"({{"do": "zone", "at_ms": 10, "every_ms": 10, "times": 4,
                            "area": {{"shape": "circle", "radius": 9}}, "effects": [{}]}})",
                                    zones_in_zones(depth - 1));
}

constexpr std::string_view tiny_periods = R"({"do": "apply", "status": "buzz"})";
constexpr std::string_view chained_triggers =
    R"({"do": "strike", "area": {"shape": "circle", "radius": 9, "who": "everyone"},
        "effects": [{"do": "apply", "status": "spite"}]}, {"do": "damage", "amount": 1})";

TEST_CASE("a summoner's summons share one budget, which is not another summoner's") {
    const std::string_view skill = GENERATE(as<std::string_view>{}, "puddle", "seep");
    world fight{content_of(R"(
        "statuses": [{"id": 1, "key": "seep", "every_ms": 20, "effects": [
          {"do": "strike", "area": {"shape": "circle", "radius": 5, "who": "everyone"}, "effects": [{"do": "heal", "amount": 1}]}]}],
        "skills": [{"id": 1, "key": "puddle", "level": 1, "target": "self", "hits": [{"effects": [
            {"do": "zone", "area": {"shape": "circle", "radius": 5, "who": "everyone"}, "every_ms": 20, "times": 50, "effects": [{"do": "heal", "amount": 1}]}]}]},
          {"id": 2, "key": "seep", "level": 1, "passive": "seep"}],
        "npcs": [{"id": 1, "key": "ooze", "skills": ["puddle"]}])")};
    const actor_id many = fight.spawn({});
    const actor_id few = fight.spawn({.at = {.x = 99_m}});
    for (int i = 0; i <= 100; ++i) {
        fight.give(i == 0 ? few : many, summon_npc{.npc = "ooze"}, i == 0 ? few : many);
    }
    for (const event& each : only(event_kind::summoned, fight.step(1_s))) {
        const skill_id used = fight.content().find_skill(skill)->id;
        fight.teach(each.actor, used);
        fight.submit(each.actor, press{used});
    }
    const events happened = kept(fight.step(999_ms));
    const events heals = only(event_kind::healed, happened);
    CHECK(heals.size() < detail::as_size(limits::effect_work));
    CHECK(only(event_kind::limit_reached, happened).size() == 1);
    CHECK(std::count_if(heals.begin(), heals.end(),
                        [&](const event& each) { return each.actor == few; }) >= 49);
}

/// Twenty actors of two teams. The first presses `runaway`.
world mob_with(std::string_view effects) {
    world fight{runaway_content(effects)};
    for (std::uint32_t i = 0; i < 20; ++i) {
        const actor_id made = fight.spawn(
            {.team = 1 + i % 2, .health = limits::amount, .at = spot(std::int64_t{100} * i, 0)});
        if (i == 0) {
            fight.submit(made, press{runaway});
        }
    }
    return fight;
}

events played_in_steps(world& fight, duration step, instant end) {
    events all;
    while (fight.now() < end) {
        const std::span<const event> happened = fight.step_to(std::min(fight.now() + step, end));
        all.insert(all.end(), happened.begin(), happened.end());
    }
    return all;
}

events cuts_in(const events& happened) {
    events cuts = only(event_kind::limit_reached, happened);
    std::erase_if(cuts, [](const event& each) { return each.reason != refusal::effect_work; });
    return cuts;
}

TEST_CASE("a runaway is cut once, in the same place at any tick rate and after a save") {
    const std::string effects =
        GENERATE(as<std::string>{}, tiny_periods, chained_triggers, zones_in_zones(5));
    CAPTURE(effects);
    const instant end = at_ms(900);
    world fight = mob_with(effects);
    const events expected = played_in_steps(fight, 1_s, end);
    CHECK(std::ssize(expected) <= std::int64_t{2} * limits::effect_work);
    REQUIRE(cuts_in(expected).size() == 1);
    CHECK((cuts_in(expected)[0].skill == runaway || cuts_in(expected)[0].status));

    fight = mob_with(effects);
    events happened = played_in_steps(fight, 7_ms, at_ms(25));
    world loaded{fight.content()};
    REQUIRE(load_world(*save_world(fight), loaded).problems().empty());
    for (const event& each : played_in_steps(loaded, 7_ms, end)) {
        happened.push_back(each);
    }
    require_same(happened, expected);
}

TEST_CASE("a runaway takes nothing from others, and has a new budget each second") {
    world alone = mob_with(tiny_periods);
    world fight = mob_with(tiny_periods);
    const actor_id boxer = fight.spawn({.at = spot(500'000, 0)});
    const actor_id bag = fight.spawn({.team = 2, .at = spot(501'000, 0)});
    fight.submit(boxer, hold{poke});
    events happened = played_in_steps(fight, 50_ms, at_ms(1'950));
    CHECK(present(fight.find(bag)).health() == 93);
    REQUIRE(cuts_in(happened).size() == 2);
    CHECK(cuts_in(happened)[1].status == status_id{1});

    std::erase_if(happened, [](const event& each) { return each.skill == poke; });
    require_same(happened, played_in_steps(alone, 50_ms, at_ms(1'950)));
}

TEST_CASE("a runaway's zones leave room for others', and for its own once they end", "[long]") {
    const auto zone_lasting = [](int ms) {
        return fmt::format(
            R"({{"do": "zone", "at_ms": {}, "area": {{"shape": "circle", "radius": 1}},
                 "effects": [{{"do": "heal", "amount": 1}}]}})",
            ms);
    };
    world fight{content_of(fmt::format(R"(
        "statuses": [{{"id": 1, "key": "litter", "every_ms": 0.2, "effects": [{}]}}],
        "skills": [{{"id": 2, "key": "poke", "level": 1, "target": "self",
                     "hits": [{{"effects": [{}]}}]}}])",
                                       zone_lasting(6'000), zone_lasting(100)))};
    const actor_id careless = fight.spawn({});
    const actor_id bystander = fight.spawn({.at = spot(100'000, 0)});
    fight.give(careless, apply_status{"litter"}, careless);
    const events filling = played_in_steps(fight, 1_s, at_ms(5'500));
    CHECK(only(event_kind::zone_placed, filling).size() == limits::things_per_cause);
    const events cuts = only(event_kind::limit_reached, filling);
    REQUIRE(cuts.size() == 1);
    CHECK(cuts.front().reason == refusal::too_many_things);

    if (GENERATE(false, true)) {
        const result<bytes> saved = save_world(fight);
        fight = world{fight.content()};
        REQUIRE(load_world(*saved, fight));
    }
    fight.submit(bystander, press{poke});
    const events placed = only(event_kind::zone_placed, played_in_steps(fight, 1_s, at_ms(5'900)));
    REQUIRE(placed.size() == 1);
    CHECK(placed.front().actor == bystander);
    CHECK(only(event_kind::zone_placed, played_in_steps(fight, 1_s, at_ms(6'100))).size() == 499);
}

TEST_CASE("a reload does not bring forward periods that the budget has put off") {
    const std::string effects =
        fmt::format(R"({{"do": "apply", "status": "prod"}}, {})", chained_triggers);
    world plain = mob_with(effects);
    REQUIRE(cuts_in(played_in_steps(plain, 100_ms, at_ms(700))).size() == 2);
    world reloaded = plain;
    reloaded.switch_content(runaway_content(effects));
    const events later = played_in_steps(plain, 100_ms, at_ms(1'300));
    REQUIRE_FALSE(later.empty());
    CHECK(later.front().at == at_ms(1'200));
    require_same(played_in_steps(reloaded, 100_ms, at_ms(1'300)), later);
}

TEST_CASE("causes that are each within budget are not cut, however much they do together") {
    detail::second_counts counts;
    // These keys share their top byte, and so their bound.
    for (std::uint64_t key = 1; key <= 5; ++key) {
        CHECK(counts.add_towards(100, at_ms(0), key, 60) <= 100);
    }
    CHECK(counts.add_towards(100, at_ms(999), 1, 41) == 101);
    CHECK(counts.add_towards(100, at_ms(999), 5, 40) == 100);
    CHECK(counts.add_towards(100, at_ms(1'000), 1, 41) == 41);
}

TEST_CASE("a chain goes past 1,000 links") {
    world fight{runaway_content(R"({"do": "strike", "effects": [{"do": "damage", "amount": 1}],
        "area": {"shape": "chain", "centre": "target", "radius": 2, "most": 5000}})")};
    fight.submit(fight.spawn({}), press{runaway});
    for (int i = 1; i <= 1'500; ++i) {
        fight.spawn({.team = 2, .at = spot(std::int64_t{1'500} * i, 0)});
    }
    const events happened = kept(fight.step(1_s));
    CHECK(only(event_kind::damaged, happened).size() == 1'500);
    CHECK(cuts_in(happened).empty());
}

TEST_CASE("one in a crowd of auras keeps track of a few, and of the strongest") {
    world fight{content_of(R"("statuses": [{"id": 1, "key": "cheer"}, {"id": 2, "key": "banner",
        "aura": {"area": {"shape": "circle", "radius": 5, "who": "allies"}, "status": "cheer"}}],
        "skills": [{"id": 1, "key": "raise", "level": 1, "passive": "banner"}])")};
    const actor_id member = fight.spawn({});
    std::vector<actor_id> holders(100);
    for (actor_id& holder : holders) {
        holder = fight.spawn({});
        fight.teach(holder, skill_id{1}, &holder == &holders.back() ? 2 : 1);
    }
    const auto sources = [&] {
        std::vector<actor_id> found;
        fight.find(member)->for_each_status(
            [&](const status_info& held) { found.push_back(held.source); });
        return found;
    };
    fight.step(1_s);
    const auto& actors = detail::state_of(fight).actors;
    CHECK(actors.list<detail::aura_giver>(actors[member]).size() == limits::aura_givers + 1);
    CHECK(sources() == std::vector{holders.back()});

    const actor_id untracked = holders[50];
    for (const actor_id holder : holders) {
        if (holder != untracked) {
            fight.despawn(holder);
        }
    }
    fight.step(250_ms);
    CHECK(sources() == std::vector{untracked});
    fight.despawn(untracked);
    CHECK(sources().empty());
}

} // namespace
} // namespace test
