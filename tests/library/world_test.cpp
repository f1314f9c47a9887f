// What a game does to a world from C++: ids, late commands, copies, transfers and reloads.

#include "../support/helpers.hpp"

#include <set>

namespace test {
namespace {

constexpr skill_id strike{1};
constexpr skill_id nova{2};

content duel_content(std::string_view strike_cooldown_ms = "5000") {
    return content_of(fmt::format(R"("resources": [{{"key": "mana", "max": 100, "regen_per_s": 1}}],
        "skills": [
        {{"id": 1, "key": "strike", "level": 1, "cooldown_ms": {}, "cast_ms": 1000, "reach": 2,
          "cost": {{"mana": 10}}, "groups": {{"gcd": 1500}},
          "hits": [{{"at_ms": 100, "effects": [{{"do": "damage", "amount": 30}}]}}]}},
        {{"id": 2, "key": "nova", "level": 2, "target": "self", "hits": [
          {{"area": {{"shape": "circle", "radius": 1e9}},
            "effects": [{{"do": "damage", "amount": 1}}, {{"do": "damage", "amount": 1}}]}}]}}])",
                                  strike_cooldown_ms));
}

struct duel {
    world fight{duel_content()};
    actor_id hero = fight.spawn({.team = 1});
    actor_id ogre = fight.spawn({.team = 2, .at = spot(1'000, 0)});

    [[nodiscard]] world::actor_view see(actor_id id) const { return present(fight.find(id)); }
};

TEST_CASE_METHOD(duel, "a view shows the cast, the cost and the cooldown") {
    fight.submit(hero, press{strike});
    fight.submit(hero, press{strike});
    fight.step(500_ms);
    const cast_info cast = present(see(hero).cast());
    CHECK(cast.target.actor() == ogre);
    CHECK(cast.ends == at_ms(1'000));
    CHECK(see(hero).casting() == strike);
    CHECK_FALSE(see(ogre).casting());
    CHECK(see(hero).waiting() == strike);
    CHECK(see(hero).facing() == direction{1, 0});
    CHECK(see(hero).allowed_speed() == 0);
    CHECK(present(see(hero).resource("mana")) == 90);
    CHECK(present(see(hero).ready_in(strike)) == 4500_ms);
    CHECK(see(hero).why_not(strike) == refusal::cooldown);
    CHECK(see(hero).why_not(nova) == refusal::level);
    CHECK(see(ogre).health() == 70);
}

TEST_CASE_METHOD(duel, "a view shows each waypoint in turn") {
    CHECK_FALSE(see(hero).waypoint());
    fight.submit(hero, move_to{.goal = {.y = 3_m, .z = 5_m}});
    fight.submit(hero, move_to{.goal = spot(5'000, 5'000), .afterwards = true});
    fight.step(500_ms);
    CHECK(present(see(hero).waypoint()) == spot(0, 5'000));
    fight.step(1_s);
    CHECK(present(see(hero).waypoint()) == spot(5'000, 5'000));
    fight.step(1_s);
    CHECK_FALSE(see(hero).waypoint());
}

TEST_CASE_METHOD(duel, "a stale id names nobody, even when its slot is used again") {
    fight.submit(ogre, press{strike}, at_ms(10));
    REQUIRE(fight.despawn(ogre) == refusal::none);
    const actor_id heir = fight.spawn({.team = 2});
    REQUIRE(heir.slot() == ogre.slot());

    const actor_id stale =
        GENERATE_COPY(actor_id{2U << actor_id::slot_bits | 1U}, actor_id{}, actor_id{UINT64_MAX});
    CHECK_FALSE(fight.find(stale));
    CHECK(fight.despawn(stale) == refusal::unknown_actor);
    CHECK(fight.revive(stale) == refusal::unknown_actor);
    CHECK(fight.give(stale, damage{1}) == refusal::unknown_actor);
    fight.submit(stale, move{{1, 0}});
    const events happened = kept(fight.step(1_s));
    REQUIRE(happened.size() == 2);
    CHECK(happened[0].reason == refusal::unknown_actor);
    CHECK(happened[1].reason == refusal::unknown_actor);
    CHECK(see(heir).position() == position{});
}

TEST_CASE_METHOD(duel, "nonsense is refused with its reason, and changes nothing") {
    const std::uint64_t before = fight.checksum();
    CHECK(fight.spawn({.level = 0}).reason == refusal::bad_level);
    CHECK(fight.spawn({.health = 0}).reason == refusal::bad_health);
    CHECK(fight.spawn({.at = {.y = everywhere}}).reason == refusal::out_of_world);
    CHECK(fight.spawn({.radius = -1_m}).reason == refusal::bad_radius);
    CHECK(fight.spawn({.speed = -1}).reason == refusal::bad_speed);
    CHECK(fight.place(hero, {.x = everywhere}) == refusal::out_of_world);
    CHECK(fight.set_level(hero, -3) == refusal::bad_level);
    CHECK(fight.revive(hero) == refusal::alive);
    CHECK(fight.give(hero, damage{-5}) == refusal::bad_effect);
    CHECK(fight.give(hero, reset_cooldown{"absent"}) == refusal::bad_effect);
    CHECK(fight.step(-1_s).empty());
    CHECK(fight.checksum() == before);

    fight.submit(hero, press{strike}, instant::from_us(INT64_MAX));
    fight.submit(hero, press{skill_id{}});
    const events happened = kept(fight.step(duration::from_us(INT64_MAX)));
    REQUIRE(happened.size() == 2);
    CHECK(happened[0].reason == refusal::bad_time);
    CHECK(happened[1].reason == refusal::unknown_skill);
    CHECK(fight.now() == limits::world_age);
}

TEST_CASE_METHOD(duel, "a late press is dated back by at most the allowance") {
    const auto [allowance_ms, dated_ms] =
        GENERATE(table<int, int>({{0, 1000}, {50, 950}, {900, 700}}));
    fight.set_lateness(1_ms * allowance_ms);
    fight.step(1_s);
    fight.submit(hero, press{strike}, at_ms(700));
    const events happened = kept(fight.step(500_ms));
    REQUIRE(happened.size() == 2);
    CHECK(happened[0].at == at_ms(1'000));
    CHECK(happened[0].dated() == at_ms(dated_ms));
    CHECK(happened[1].at == std::max(at_ms(1'000), at_ms(dated_ms + 100)));
    CHECK(fight.now() + present(see(hero).ready_in(strike)) == at_ms(dated_ms + 5'000));
}

TEST_CASE_METHOD(duel, "a late press is never dated before the skill could have started") {
    fight.set_lateness(1_s);
    fight.submit(hero, press{strike});
    fight.step(5200_ms);
    fight.submit(hero, press{strike}, at_ms(4'500));
    CHECK(fight.step({}).front().dated() == at_ms(5'000));
}

TEST_CASE_METHOD(duel,
                 "a new maximum health leaves a late press its date, whatever else the actor has") {
    if (GENERATE(false, true)) {
        fight.teach(hero, strike, 2);
    }
    fight.set_lateness(1_s);
    fight.step(1_s);
    fight.set_max_health(hero, 60);
    fight.submit(hero, press{strike}, at_ms(700));
    CHECK(fight.step({}).front().dated() == at_ms(700));
    CHECK(see(hero).health() == 60);
}

TEST_CASE("a cast under way takes its skill's new length, unless a modifier has set it") {
    const auto lasting = [](int ms) {
        return content_of(fmt::format(R"("statuses": [{{"id": 1, "key": "inert"}},
            {{"id": 2, "key": "quick", "modifiers": [{{"attribute": "skill_cast_ms", "add": -200}}]}}],
            "skills": [{{"id": 1, "key": "glow", "level": 1, "cast_ms": {}}}])",
                                      ms));
    };
    const auto [status, ends_ms] =
        GENERATE(table<std::string, int>({{"", 2'000}, {"inert", 2'000}, {"quick", 800}}));
    world fight{lasting(1'000)};
    const actor_id caster = fight.spawn({});
    if (!status.empty()) {
        fight.give(caster, apply_status{status});
    }
    fight.submit(caster, press{skill_id{1}});
    fight.step(500_ms);
    fight.switch_content(lasting(2'000));
    CHECK(only(event_kind::cast_finished, fight.step(5_s)).at(0).at == at_ms(ends_ms));
}

TEST_CASE_METHOD(duel, "a despawn interrupts the cast, and its hit never lands") {
    fight.submit(hero, press{strike});
    fight.step(50_ms);
    fight.despawn(hero);
    const events happened = kept(fight.step(5_s));
    REQUIRE(happened.size() == 1);
    CHECK(happened[0].kind == event_kind::cast_interrupted);
    CHECK_FALSE(fight.quiet_until());
}

TEST_CASE_METHOD(duel, "every event has an id of its own") {
    fight.set_level(hero, 2);
    fight.spawn({.team = 3, .at = spot(-500'000'000, 500'000'000)});
    for (const skill_id pressed : {nova, nova, skill_id{7}, skill_id{7}, strike}) {
        fight.submit(hero, press{pressed});
    }
    std::set<event_id> ids;
    const events happened = kept(fight.step(2_s));
    for (const event& each : happened) {
        ids.insert(each.id());
    }
    CHECK(only(event_kind::damaged, happened).size() == 9);
    CHECK(ids.size() == happened.size());
}

TEST_CASE_METHOD(duel, "the checksum sees each kind of change") {
    std::set<std::uint64_t> seen{fight.checksum()};
    const auto is_new = [&] { return seen.insert(fight.checksum()).second; };
    fight.submit(hero, cancel{}, at_ms(5));
    CHECK(is_new());
    fight.place(ogre, spot(1'001, 0));
    CHECK(is_new());
    fight.set_max_health(ogre, 101);
    CHECK(is_new());
    fight.step(1_us);
    CHECK(is_new());
    fight.switch_content(duel_content("5001"));
    CHECK(is_new());
}

TEST_CASE_METHOD(duel, "an actor put into another world carries on, with the same event ids") {
    fight.submit(hero, hold{strike});
    fight.submit(hero, move{{0.001, 0}});
    fight.step(1234_ms);

    world client{fight.content(), {}, {.start = fight.now()}};
    REQUIRE(client.put_actor(present(fight.copy_actor(ogre))) == refusal::none);
    REQUIRE(client.put_actor(present(fight.copy_actor(hero))) == refusal::none);
    const events ours = kept(fight.step(12_s));
    CHECK(only(event_kind::cast_started, ours).size() == 2);
    CHECK(kept(client.step(12_s)) == ours);
    CHECK(client.checksum() == fight.checksum());
}

TEST_CASE_METHOD(duel, "an actor is not put over another that has its slot") {
    const actor_state old = present(fight.copy_actor(ogre));
    fight.despawn(ogre);
    const actor_id heir = fight.spawn({});
    CHECK(fight.put_actor(old) == refusal::no_room);
    CHECK(fight.find(heir).has_value());
}

TEST_CASE_METHOD(duel, "new content keeps casts, resources and cooldowns, up to their new length") {
    fight.submit(hero, press{strike});
    fight.step(50_ms);
    fight.switch_content(duel_content("9000"));
    CHECK(present(see(hero).ready_in(strike)) == 4950_ms);
    fight.switch_content(duel_content("2000"));
    CHECK(present(see(hero).ready_in(strike)) == 2_s);
    CHECK(present(see(hero).resource("mana")) == 90);
    CHECK(only(event_kind::damaged, fight.step(1_s)).size() == 1);
}

TEST_CASE_METHOD(duel, "new content without the skill being cast interrupts it") {
    fight.submit(hero, hold{strike});
    fight.step(50_ms);
    fight.switch_content(content_of(R"("skills": [{"id": 2, "key": "nova", "level": 1}])"));
    const events happened = kept(fight.step(9_s));
    REQUIRE(happened.size() == 1);
    CHECK(happened[0].kind == event_kind::cast_interrupted);
    CHECK(happened[0].skill == strike);
}

TEST_CASE("a world a hundred years old keeps exact time") {
    const instant century{std::chrono::hours{24 * 36'525}};
    world fight{duel_content(), {}, {.start = century}};
    fight.submit(fight.spawn({}), hold{strike}, century + 1_us);
    const events starts = only(event_kind::cast_started, fight.step(6_s));
    REQUIRE(starts.size() == 2);
    CHECK(starts[1].at == century + 5_s + 1_us);
}

TEST_CASE("a world grows past what was reserved, and loses no event") {
    world fight{duel_content()};
    fight.reserve({.actors = 2});
    const actor_id mage = fight.spawn({.team = 1, .level = 2});
    for (int i = 0; i < 50'000; ++i) {
        fight.spawn({.team = 2, .health = 2, .at = spot(i, 0)});
    }
    fight.submit(mage, press{nova});
    CHECK(only(event_kind::died, fight.step(1_us)).size() == 50'000);
}

TEST_CASE("the room for each actor's statuses changes no result") {
    const auto play = [](std::size_t each) {
        world fight{content_of(R"("statuses": [
            {"id": 1, "key": "cut", "stacking": "separate", "max_stacks": 20, "duration_ms": 700,
             "every_ms": 100, "effects": [{"do": "damage", "amount": 1}]}])")};
        fight.reserve({.actors = 3, .statuses = 9, .statuses_each = each});
        const std::array all{fight.spawn({.health = 900}), fight.spawn({.health = 900})};
        for (std::size_t step = 0; step < 60; ++step) {
            fight.give(all[step % 3 % 2], apply_status{"cut"});
            fight.step(50_ms);
        }
        fight.reserve(
            {.actors = 3, .statuses = 9, .statuses_each = each + 1}); // Too late to count.
        fight.step(300_ms);
        CHECK(fight.find(all[0])->stacks("cut") > 4);
        return fight.checksum();
    };
    CHECK(play(GENERATE(0U, 1U, 3U, 5U, 1'000'000U)) == play(4));
}

struct armoured_truce : default_rules {
    static bool hostile(team_id ours, team_id theirs) { return ours != theirs && theirs != 2; }
    static std::int64_t damage_of(const blow& dealt) { return dealt.amount.rounded() - 10; }
};

TEST_CASE("a game's rules decide who is hostile and what a blow takes") {
    basic_world<grid_space, armoured_truce> fight{duel_content()};
    const actor_id hero = fight.spawn({.team = 1});
    fight.spawn({.team = 2});
    // Team 34 shares its layer of the grid with team 2.
    const actor_id foe = fight.spawn({.team = 34, .at = spot(1'000, 0)});
    fight.submit(hero, press{strike});
    const events blows = only(event_kind::damaged, fight.step(1_s));
    REQUIRE(blows.size() == 1);
    CHECK(blows[0].actor == foe);
    CHECK(blows[0].amount == 20);
}

TEST_CASE("a cast that a reload turns into a toggle ends as one") {
    const auto with = [](std::string_view more) {
        return content_of(
            fmt::format(R"("statuses": [{{"id": 1, "key": "aura"}}], "skills": [{{"id": 1,
            "key": "glow", "level": 1, "cast_ms": 1000, "commit": "hit"{}}}])",
                        more));
    };
    world fight{with("")};
    const actor_id caster = fight.spawn({});
    fight.submit(caster, press{skill_id{1}});
    fight.step(500_ms);
    fight.switch_content(with(R"(, "toggle": "aura")"));
    fight.step(1_s);
    CHECK(present(fight.find(caster)).stacks("aura") == 1);
}

} // namespace
} // namespace test
