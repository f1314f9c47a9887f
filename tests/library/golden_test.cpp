// Released saves and recordings must open and play on as they did. See support/golden_cases.hpp.

#include "../support/catch.hpp"
#include "../support/golden_stage.hpp"

#include <windup/detail/sim/world_access.hpp>
#include <windup/io/actor_json.hpp>

#include <fstream>

namespace test::golden_cases {
namespace {

constexpr const char* root = WINDUP_SOURCE_DIR "/tests/golden";
constexpr const char* format_1 = WINDUP_SOURCE_DIR "/tests/golden/format-1";
constexpr instant saved_at = instant{} + 3_s;

/// Reports only the first line that differs.
void check_same_lines(const std::string& got, const std::string& expected) {
    std::istringstream got_lines{got + "(the end)"};
    std::istringstream expected_lines{expected + "(the end)"};
    std::string got_line;
    std::string expected_line;
    while (got_line == expected_line && std::getline(got_lines, got_line) &&
           std::getline(expected_lines, expected_line)) {
    }
    CHECK(got_line == expected_line);
}

void for_each_case(std::string_view kind, void (*check_case)(const golden_case&)) {
    int count = 0;
    for (const golden_case& each : cases_below(root)) {
        if (kind.empty() || each.kind == kind) {
            INFO(each.file.string());
            check_case(each);
            ++count;
        }
    }
    CHECK(count >= 3);
}

TEST_CASE("every golden case comes out as it did on release") {
    for_each_case("",
                  [](const golden_case& each) { check_same_lines(each.outcome(), each.expected); });
}

TEST_CASE("a golden world loses nothing when it is saved again") {
    for_each_case("world", [](const golden_case& each) {
        const loaded_world first{bytes_in(each.subject), each.definitions()};
        const loaded_world second{or_throw(save_world(first.fight, &first.npcs)),
                                  first.fight.content()};
        check_same_lines(world_outcome(second), each.expected.substr(each.expected.find('\n') + 1));
    });
}

TEST_CASE("a golden actor is the same from JSON, and when it is written again") {
    for_each_case("actor", [](const golden_case& each) {
        const content definitions = each.definitions();
        const saved_actor saved =
            or_throw(parse_actor(text_in(path{each.subject}.replace_extension(".json"))));
        for (const saved_actor& same : {saved, or_throw(actor_from_bytes(to_bytes(saved))),
                                        or_throw(parse_actor(to_json(saved)))}) {
            check_same_lines(actor_outcome(same, definitions), each.expected);
        }
    });
}

TEST_CASE("the golden stage holds casts of every kind") {
    const stage game{format_1};
    REQUIRE(game.fight.now() == saved_at);
    const auto cast_of = [&](role part) { return game.view(part).cast().value(); };
    const auto length_of = [&](role part) { return cast_of(part).ends - cast_of(part).started; };

    const saved_actor plain = game.saved(role::plain_caster);
    CHECK((plain.statuses.empty() && plain.skills.empty() && !plain.has_book));
    CHECK(cast_of(role::plain_caster).committed);
    CHECK(length_of(role::plain_caster) == 1'500_ms);
    CHECK(game.view(role::plain_caster).waiting() == game.skill("jab"));
    CHECK(game.view(role::plain_holder).held() == game.skill("jab"));

    CHECK(cast_of(role::charger).charging);
    CHECK(!cast_of(role::pushed_back).committed);
    CHECK(length_of(role::pushed_back) == 2_s + 500_ms);
    CHECK(cast_of(role::focused).skill == game.skill("smite"));
    CHECK(length_of(role::focused) == 1'125_ms);
    CHECK(game.view(role::veteran).casting() == game.skill("mace_swing"));

    // It has struck two of the four around it.
    const std::vector<event> flurry = game.coming(role::flurrier, event_kind::damaged);
    CHECK(flurry.size() == 2);
    for (const event& each : flurry) {
        CHECK(game.fight.find(each.actor)->health() == game.fight.find(each.actor)->max_health());
    }

    CHECK(game.view(role::comboist).next_stage(game.skill("rend")) == game.skill("rend_again"));
}

TEST_CASE("the golden stage holds commands, events and a history") {
    stage game{format_1};
    CHECK(game.coming(role::comboist, event_kind::cast_started).at(0).at == saved_at + 512_ms);
    CHECK(game.coming(role::late_presser, event_kind::cast_started).at(0).dated() ==
          saved_at - 80_ms);

    // Its target has run out of reach, but not where it sees them.
    CHECK(game.coming(role::lagger, event_kind::damaged).size() == 1);
    game.fight.submit(game.id(role::lagger), look_back{});
    CHECK(game.coming(role::lagger, event_kind::refused).at(0).reason == refusal::out_of_reach);

    const event pending = game.play(tick).at(0);
    CHECK(pending.kind == event_kind::healed);
    CHECK(pending.at == saved_at);
}

TEST_CASE("the golden stage holds projectiles, zones and moves") {
    const stage game{format_1};
    // It has passed through one of the four in its way, and the third will stop it.
    CHECK(game.lasting_effects(role::piercer).at(0).projectile->pierce == 2);
    CHECK(game.coming(role::piercer, event_kind::damaged).size() == 2);
    CHECK(game.lasting_effects(role::seeker).at(0).projectile->homing);
    CHECK(game.coming(role::seeker, event_kind::damaged).size() == 1);
    CHECK(game.lasting_effects(role::zoner).at(0).zone->times == 6);
    CHECK(game.coming(role::zoner, event_kind::damaged).size() == 4);

    const std::vector<thing_info> given = game.lasting_effects(role::outsider);
    CHECK((given.at(0).zone != nullptr && !given.at(0).skill));
    CHECK((given.at(1).projectile != nullptr && !given.at(1).skill));

    for (const role part : {role::dasher, role::pushed}) {
        CHECK(game.view(part).allowed_speed() == 0);
        CHECK(game.view(part).velocity() != velocity{});
    }
    CHECK(game.coming(role::dasher, event_kind::damaged).size() == 1);
    CHECK(game.view(role::walker).has_route());
    CHECK(game.coming(role::walker, event_kind::passed_waypoint).size() == 2);
    CHECK(game.coming(role::walker, event_kind::approaching).size() == 1);
}

TEST_CASE("the golden stage holds statuses, characters and NPCs") {
    const stage game{format_1};
    const saved_actor warded = game.saved(role::warded);
    CHECK(warded.statuses.at(0).toggle == game.skill("bulwark"));
    CHECK((warded.statuses.at(1).shield > 0 && warded.statuses.at(1).shield < 75));
    CHECK(warded.triggers.size() == 1);
    CHECK(game.saved(role::locked_out).lockouts.at(0).key == "fire");
    CHECK(game.saved(role::locked_out).diminishing.at(0).count == 2);

    const world::actor_view veteran = game.view(role::veteran);
    CHECK(veteran.totals().character_class == "shadow_knight");
    CHECK(veteran.totals().experience > 0);
    CHECK(veteran.stacks("regenerating") == 1);
    CHECK(veteran.rank(game.skill("flurry")) == 3);
    CHECK(veteran.proficiency(game.skill("taunt")) > 1);
    CHECK(veteran.weapon() == game.fight.content().find_item("mace"));
    CHECK(veteran.standing("watch") == -600);
    CHECK(game.saved(role::veteran).attributes.at(0).value == 90);

    CHECK(game.view(role::errand_npc).brain()->mood == npc_mood::on_errand);
    CHECK(game.view(role::angry_npc).brain()->mood == npc_mood::fighting);
    CHECK(game.view(role::angry_npc).threats().at(1).threat > 0);
}

TEST_CASE("the golden stage opens under content whose indices have shifted") {
    const stage game{format_1, "changed.json"};
    CHECK(game.dropped > 0);
    CHECK(!game.view(role::flurrier).casting());
    CHECK(game.lasting_effects(role::seeker).empty());
    CHECK(game.saved(role::warded).statuses.size() == 1);
    CHECK(game.saved(role::locked_out).lockouts.at(0).key == "fire");
    CHECK(game.saved(role::locked_out).diminishing.at(0).key == "control");
    CHECK(game.saved(role::veteran).attributes.at(0).key == "strength");
    CHECK(game.view(role::veteran).standing("watch") == -600);
}

TEST_CASE("the golden worlds of format 2 hold auras, summons, moves, delays and formulas") {
    const path folder = path{root} / "format-2";
    const loaded_world game{
        bytes_in(folder / GENERATE("abilities-early.sav", "abilities-late.sav")),
        or_throw(load_content(folder / "abilities.json"))};
    const detail::simulation& sim = detail::state_of(game.fight);
    const auto someone_has = [&]<class Entry>(detail::type_tag<Entry> /*type*/) {
        return std::any_of(sim.actors.records().begin(), sim.actors.records().end(),
                           [&](const detail::actor_record& each) {
                               return !sim.actors.list<Entry>(each).empty();
                           });
    };
    const auto is_under_way = [&]<class Action>(detail::type_tag<Action> /*type*/) {
        return std::any_of(sim.lasting.all().begin(), sim.lasting.all().end(),
                           [](const detail::any_lasting& each) {
                               return detail::is_one_of<Action>(*detail::shared_part(each).what);
                           });
    };
    CHECK(someone_has(detail::type_tag<detail::aura_member>{}));
    CHECK(someone_has(detail::type_tag<detail::owned_summon>{}));
    CHECK(someone_has(detail::type_tag<detail::own_hit_time>{}));
    CHECK(is_under_way(detail::type_tag<force_move>{}));
    CHECK(is_under_way(detail::type_tag<delayed>{}));
}

TEST_CASE("write what comes of each golden case that has only its first line", "[.golden]") {
    for (const golden_case& each : cases_below(root)) {
        if (each.expected.empty()) {
            const std::string text = each.heading + "\n" + each.outcome();
            REQUIRE((std::ofstream{each.file, std::ios::binary} << text).good());
        }
    }
}

} // namespace
} // namespace test::golden_cases
