// The hotbar, bars, outlines and the animator.

#include "../support/helpers.hpp"

#include <windup/net/pacer.hpp>
#include <windup/view/actor_animator.hpp>
#include <windup/view/bars.hpp>
#include <windup/view/outline.hpp>

namespace test {
namespace {

content shown_content() {
    return content_of(R"(
        "rules": {"attack": "swing"}, "resources": [{"key": "mana", "max": 50}],
        "statuses": [
            {"id": 1, "key": "stance", "name": "Stance", "look": {"icon": "shield"}},
            {"id": 2, "key": "haste", "duration_ms": 2500, "max_stacks": 2, "stacking": "separate", "modifiers": [{"attribute": "cast_rate", "add": 0.5}]}],
        "items": [{"id": 1, "key": "axe", "slot": "hands", "attack": "swing", "look": {"stance": "Guard", "attacks": ["Chop", "Slash"]}}],
        "skills": [
            {"id": 1, "key": "nova", "level": 4, "cast_ms": 9000, "look": {"clip": "Absent"}},
            {"id": 2, "key": "kick", "name": "Kick", "level": 2, "cooldown_ms": 6000, "cast_ms": 2000, "reach": 1.4, "cost": {"mana": 30}, "groups": {"gcd": 1000},
             "look": {"icon": "boot", "clip": "Kick", "glow": "#ff000080"},
             "hits": [{"effects": [{"do": "push", "distance": 3}, {"do": "damage", "amount": 10, "per_level": 5}]}]},
            {"id": 3, "key": "dart", "level": 1, "cooldown_ms": 4000, "charges": 2, "groups": {"gcd": 0}, "look": {"clip": "Chop"}},
            {"id": 4, "key": "stance", "level": 2, "toggle": "stance"},
            {"id": 6, "key": "draw", "level": 4, "cast_ms": 1000, "charge_up": {"full_ms": 2000}, "look": {"clip": "Slash"}},
            {"id": 5, "key": "swing", "level": 1, "cast_ms": 1000, "moving": "free"}])");
}

TEST_CASE("a hotbar is ordered by level and id, and each slot says how to draw it") {
    world place{shown_content()};
    const actor_id hero = place.spawn({.level = 2});
    hotbar bar = hotbar::for_actor(place, hero);
    CHECK(bar.skills ==
          std::array<skill_id, 9>{skill_id{3}, skill_id{2}, skill_id{4}, skill_id{1}, skill_id{6}});
    const auto slot = [&](std::size_t index) { return bar.slot(index, place, hero); };
    CHECK(slot(1).key == "2");
    CHECK(slot(1).icon == "boot");
    CHECK(slot(1).tooltip ==
          "Kick\n30 mana, 2 s cast, 6 s cooldown, 1.4 m reach\nPushes 3 m\nDeals 15 damage");
    CHECK(slot(3).level_needed == 4);
    CHECK(slot(3).why_not == refusal::level);
    CHECK_FALSE(slot(5).skill);
    CHECK_FALSE(slot(9).skill);

    place.submit(hero, press{skill_id{3}});
    place.submit(hero, press{skill_id{2}});
    place.submit(hero, press{skill_id{4}});
    place.step(750_ms);
    CHECK(slot(0).sweep == 0.25F); // The group holds it back.
    CHECK(slot(1).sweep == 0.875F);
    CHECK(slot(1).seconds == 6);
    CHECK(slot(1).why_not == refusal::cooldown);
    CHECK(slot(2).waiting);

    place.step(1'250_ms);
    CHECK(slot(0).charges == 1);
    CHECK(slot(0).sweep == 0.5F); // Its next charge.
    CHECK(slot(1).seconds == 4);
    CHECK(slot(2).toggled_on);
    CHECK(slot(2).sweep == 0);

    place.set_attribute(hero, "cooldown_rate", 0);
    place.step(10_s);
    CHECK(slot(0).sweep == 0.5F);
    CHECK(slot(0).seconds == 0);
    place.set_attribute(hero, "cooldown_rate", 1);
    place.step(10_s);
    bar.skills[8] = skill_id{2};
    CHECK(slot(8).sweep == 0);
    CHECK(slot(8).why_not == refusal::cost);
}

TEST_CASE("a cast bar, a glow and status icons follow the actor") {
    world place{shown_content()};
    const actor_id hero = place.spawn({.level = 2});
    const auto shown = [&] { return present(see_actor(place, hero)); };
    CHECK_FALSE(cast_bar_of(shown(), place.content()).has_value());
    place.submit(hero, press{skill_id{2}});
    place.step(125_ms);
    CHECK(glow_of(shown(), place.content()).alpha == 0x40);
    place.give(hero, apply_status{"haste"});
    place.give(hero, apply_status{"stance"});
    place.step(875_ms);
    place.give(hero, apply_status{"haste"});
    CHECK(glow_of(shown(), place.content()).alpha == 0x80);
    CHECK(present(cast_bar_of(shown(), place.content())).progress == 0.5F);
    const std::vector<status_icon> icons = status_icons_of(shown(), place.content());
    REQUIRE(icons.size() == 2);
    CHECK(icons[0].stacks == 2);
    CHECK(icons[0].seconds == 3);
    CHECK(icons[1].icon == "shield");
    CHECK_FALSE(icons[1].seconds.has_value());
}

TEST_CASE("an outline runs along its area's edge") {
    const position centre = spot(1'000, 0);
    CHECK(outline_of({.shape = area_shape::line, .length = 4_m, .width = 2_m}, centre, {1, 0}) ==
          outline{
              {spot(1'000, -1'000), spot(5'000, -1'000), spot(5'000, 1'000), spot(1'000, 1'000)}});
    const outline cone =
        outline_of({.shape = area_shape::cone, .radius = 2_m, .angle = 180}, centre, {1, 0});
    CHECK(cone.at(0).front() == spot(1'000, -2'000));
    CHECK(cone.at(0).end()[-2] == spot(1'000, 2'000));
    CHECK(cone.at(0).back() == centre);
    const outline ring =
        outline_of({.shape = area_shape::ring, .radius = 3_m, .inner = 1_m}, centre);
    for (const position corner : ring.at(1)) {
        CHECK(std::abs(std::hypot(corner.x.metres() - 1, corner.z.metres()) - 1) < 0.002);
    }
}

constexpr clip_id walk_clip{1};

clip_set test_clips() {
    return clip_set{{{"Idle", 2_s},
                     {"Walk", 1_s, 5},
                     {"Kick", 1'500_ms},
                     {"Guard", 1_s},
                     {"Chop", 1_s},
                     {"Slash", 1_s},
                     {"Death", 1_s},
                     {"Hit", 300_ms},
                     {"Still", 0_s}}};
}

TEST_CASE("idle loops at its own pace, and walking follows the speed asked for") {
    clip_set clips = test_clips();
    animation state = animate({}, clips, {.walk = walk_clip, .speed = 5}, 100_ms);
    const blend& body = state.pose.body;
    CHECK(body.clip == clip_set::idle);
    CHECK(body.second == walk_clip);
    CHECK(body.fade == 0.5F);
    CHECK(body.time == 100_ms);
    CHECK(body.second_time == 100_ms);

    state = animate(state, clips, {.walk = walk_clip, .speed = 2.5}, 2_s);
    CHECK(body.fade == 1);
    CHECK(body.second_time == 100_ms);
    state = animate(state, clips, {.walk = walk_clip}, 50_ms);
    CHECK(body.clip == walk_clip);
    CHECK(body.time == 100_ms);
    CHECK(body.fade == 0.25F);
    state = animate(state, clips, {.walk = walk_clip, .speed = 5}, 0_ms);
    CHECK(body.second == walk_clip);
    CHECK(body.fade == 0.75F);

    CHECK(animate({}, clips, {.stance = clips.find("Still")}, 1_s).pose.body.second_time == 0_s);
    CHECK(time_between(900_ms, 100_ms, 1_s, 0.25F) == 950_ms);
    CHECK(time_between(900_ms, 100_ms, 1_s, 0.75F) == 50_ms);
    CHECK(time_between(0_s, 0_s, 0_s, 0.5F) == 0_s);
}

struct animated {
    world place{shown_content()};
    actor_id hero = place.spawn({.level = 4});
    clip_set clips = test_clips();
    actor_animator animator{};
    pose last{};

    /// The name of the clip that the body is going to.
    std::string after(duration length) {
        for (const instant end = place.now() + length; place.now() < end;) {
            for (const event& each : place.step(50_ms)) {
                animator.notice(each, each.at);
            }
            last = animator.update(present(see_actor(place, hero)), place.content(), clips, 50_ms);
        }
        return clips[last.body.second].name;
    }
};

TEST_CASE(
    "a skill's clip is scaled by the cast rate, holds its last frame, and blends into the next") {
    animated figure;
    figure.place.set_attribute(figure.hero, "cast_rate", 2);
    figure.place.submit(figure.hero, press{skill_id{2}});
    figure.place.submit(figure.hero, press{skill_id{3}});
    CHECK(figure.after(250_ms) == "Kick");
    CHECK(figure.last.body.second_time == 500_ms);
    CHECK(figure.after(700_ms) == "Kick");
    CHECK(figure.last.body.second_time == 1'500_ms);
    CHECK(figure.after(100_ms) == "Chop");
    CHECK(figure.clips[figure.last.body.clip].name == "Kick");
    CHECK(figure.last.body.fade == 0.5F);
    CHECK(figure.after(1_s) == "Idle");

    figure.place.submit(figure.hero, press{skill_id{1}});
    CHECK(figure.after(200_ms) == "Idle");
    CHECK(figure.clips.take_missing() == std::vector<std::string>{"Absent"});
    figure.after(200_ms);
    CHECK(figure.clips.take_missing().empty());
}

TEST_CASE("a weapon picks the stance and the attacks, which play over a walk") {
    animated figure;
    figure.place.equip(figure.hero, item_id{1});
    CHECK(figure.after(50_ms) == "Guard");
    figure.place.submit(figure.hero, hold{skill_id{5}});
    figure.place.submit(figure.hero, move{{1, 0}});
    animated elsewhere = figure;
    std::set<std::string> swings;
    for (int count = 0; count < 12; ++count) {
        CHECK(figure.after(1_s) == "Walk");
        elsewhere.animator = {};
        elsewhere.after(1_s);
        CHECK(figure.last.upper_weight == 1);
        CHECK(figure.last.upper.second == elsewhere.last.upper.second);
        swings.insert(figure.clips[figure.last.upper.second].name);
    }
    CHECK(swings == std::set<std::string>{"Chop", "Slash"});
}

TEST_CASE(
    "a victim flinches from the instant of the hit, does not walk when pushed, and stays dead") {
    animated figure;
    const actor_id bully = figure.place.spawn({.team = 2, .at = spot(-1'000, 0)});
    figure.place.run_to(at_ms(30));
    figure.place.give(figure.hero, damage{1});
    figure.place.give(figure.hero, push{5_m, 2}, bully);
    CHECK(figure.after(50_ms) == "Idle");
    CHECK(figure.last.flinch_time == 50_ms);
    figure.after(300_ms);
    CHECK_FALSE(figure.last.flinch_time.has_value());
    figure.place.give(figure.hero, damage{1'000});
    CHECK(figure.after(5_s) == "Death");
    CHECK(figure.last.body.second_time == 1_s);
    figure.animator = {};
    figure.after(50_ms);
    CHECK(figure.last.body.second_time == 1_s);
}

TEST_CASE("a charge-up's clip waits for the release, and a withdrawn skill's stops") {
    animated figure;
    figure.place.set_attribute(figure.hero, "cast_rate", 2);
    figure.place.submit(figure.hero, hold{skill_id{6}});
    CHECK(figure.after(800_ms) == "Slash");
    CHECK(figure.last.body.second_time == 0_s);
    figure.place.submit(figure.hero, release{skill_id{6}});
    figure.after(100_ms);
    CHECK(figure.last.body.second_time == 200_ms);

    figure.place.submit(figure.hero, press{skill_id{3}});
    CHECK(figure.after(500_ms) == "Chop");
    figure.animator.withdraw({.skill = skill_id{3}, .kind = event_kind::cast_started});
    CHECK(figure.after(50_ms) == "Idle");
}

TEST_CASE("a pacer does not drift, and catches up only within its bound") {
    pacer pace{50_ms, 7_s};
    const auto steps_by = [&](duration now) {
        int steps = 0;
        for (; pace.take_step(now); ++steps) {
        }
        return steps;
    };
    int steps = 0;
    for (duration now = 7_s; now <= 1'007_s; now = now + 32_ms) {
        steps += steps_by(now);
    }
    CHECK(steps == 20'000);
    CHECK(steps_by(1'007'210_ms) == 4);
    CHECK(steps_by(1'017'210_ms) == 6);
    CHECK(pace.skipped() == 194);
    CHECK(pace.until_next(1'017'210_ms) == 40_ms);
}

} // namespace
} // namespace test
