// Saves, and the parts of characters and NPCs that scenarios cannot reach.

#include "../../examples/marsh/behaviours.hpp"
#include "../../examples/marsh/tracking.hpp"
#include "../support/golden_files.hpp"

#include <windup/detail/save/envelope.hpp>
#include <windup/io/actor_json.hpp>
#include <windup/save/world_save.hpp>

namespace test {
namespace {

constexpr skill_id kick{10};
constexpr skill_id harm_touch{14};

/// The Marsh as it was when the golden saves were made.
content marsh_content() {
    return *load_content(golden_path("content-1.json"));
}

struct marsh_fight {
    world place{marsh_content(), {}, {.seed = 5}};
    npc_director npcs{marsh::npc_settings<world>()};
    actor_id knight{};

    void begin() {
        knight = place.spawn(
            {.level = 30, .health = 750, .character_class = "shadow_knight", .race = "troll"});
        place.equip(knight, place.content().find_item("crossbow")->id);
        place.set_standing(knight, "watch", 250);
        const actor_id lurker = npcs.spawn(place, "bog_lurker", spot(1'500, 0));
        npcs.spawn(place, "ghoul", spot(-7'000, 0));
        npcs.spawn(place, "rat", spot(0, 20'000));
        npcs.tell(place, npcs.spawn(place, "guard", spot(0, 35'000)), knight, "go to the gate");
        place.give(knight, apply_status{"see_invisible"});
        place.submit(knight, press{harm_touch, lurker});
        place.submit(knight, press{kick});
        place.submit(knight, hold{place.content().attack()->id});
        place.submit(knight, move_to{spot(0, -9'000)}, at_ms(9'000));
        run(4'210_ms, 10_ms);
    }

    void run(duration length, duration step = 50_ms) {
        for (const instant end = place.now() + length; place.now() < end;) {
            npcs.update(place, place.step(step));
        }
    }
};

TEST_CASE("a world with NPCs, saved mid-fight, reaches the same checksum as one never stopped") {
    marsh_fight original;
    original.begin();
    marsh_fight loaded;
    REQUIRE(load_world(*save_world(original.place, &original.npcs), loaded.place, &loaded.npcs)
                ->dropped.empty());
    const auto at_first = original.place.checksum();
    CHECK(loaded.place.checksum() == at_first);
    original.run(60_s);
    loaded.run(60_s);
    CHECK(loaded.place.checksum() == original.place.checksum());
    CHECK(loaded.place.checksum() != at_first);
}

void require_golden_knight(const world::actor_view& knight) {
    CHECK(knight.level() == 30);
    CHECK(knight.health() == 744);
    CHECK(knight.resource("endurance") == 94);
    CHECK(knight.ready_in(harm_touch) == 4'315'790_ms);
    CHECK(knight.ready_in(kick) == 3'790_ms);
    CHECK(knight.proficiency(kick) == 2);
    CHECK(knight.weapon()->key == "crossbow");
    CHECK(knight.standing("watch") == 250);
    CHECK(knight.stacks("sees_unseen") + knight.stacks("regenerating") == 2);
}

TEST_CASE("the golden saves of format 1 load, whole") {
    marsh_fight loaded;
    REQUIRE(load_world(golden("world-1.sav"), loaded.place, &loaded.npcs)->dropped.empty());
    CHECK(loaded.place.actor_count() == 5);
    const actor_id knight{std::uint64_t{1} << actor_id::slot_bits};
    require_golden_knight(present(loaded.place.find(knight)));
    int projectiles = 0;
    loaded.place.for_each_thing([&](const thing_info& /*each*/) { ++projectiles; });
    CHECK(projectiles == 1);
    loaded.run(20_s);
    CHECK(present(loaded.place.find(knight)).has_route());

    const bytes text = golden("actor-1.json");
    for (const saved_actor& saved : {*actor_from_bytes(golden("actor-1.sav")),
                                     *parse_actor(std::string{text.begin(), text.end()})}) {
        world zone{marsh_content(), {}, {.start = at_ms(77)}};
        require_golden_knight(present(zone.find(load_actor(zone, saved)->id)));
    }
}

TEST_CASE("write the golden world of a new format", "[.golden]") {
    world stage{*load_content(golden_path("format-1/rich.json"))};
    npc_director npcs;
    REQUIRE(load_world(golden("format-1/stage.sav"), stage, &npcs).error().empty());
    write_golden(fmt::format("format-{}/stage.sav", detail::world_format),
                 *save_world(stage, &npcs));
}

TEST_CASE("a cut, corrupt or newer save is refused, and changes nothing") {
    marsh_fight target;
    target.begin();
    target.run(1_s);
    const auto before = target.place.checksum();
    const auto error_of = [&](bool whole_world, const bytes& given) {
        return whole_world ? load_world(given, target.place, &target.npcs).error()
                           : actor_from_bytes(given).error();
    };
    const bool whole_world = GENERATE(true, false);
    const bytes good = golden(whole_world ? "world-1.sav" : "actor-1.sav");
    for (std::size_t i = 0; i < good.size(); ++i) {
        bytes flipped = good;
        flipped[i] ^= 0x10U;
        REQUIRE_FALSE(error_of(whole_world, flipped).empty());
        REQUIRE(contains(error_of(whole_world, {good.data(), good.data() + i}), "cut short"));
    }
    bytes newer = good;
    newer[4] = (whole_world ? detail::world_format : detail::actor_format) + 1;
    CHECK(contains(error_of(whole_world, newer), "newer release"));
    CHECK(contains(error_of(!whole_world, good), "is not the save of"));
    CHECK(contains(load_actor(target.place, {.level = 0}).error(), "level"));
    CHECK(target.place.checksum() == before);
}

TEST_CASE("a save loads after skills are added, reordered, retuned and removed") {
    content_def def = marsh_content().def();
    std::reverse(def.skills.begin(), def.skills.end());
    std::erase_if(def.skills, [](const skill_def& each) { return each.id == skill_id{13}; });
    for (class_def& each : def.classes) {
        std::erase_if(each.skills,
                      [](const skill_terms& terms) { return terms.skill.key() == "taunt"; });
    }
    for (skill_def& each : def.skills) {
        each.cooldown = each.id == harm_touch ? number<duration>{60_s} : each.cooldown;
    }
    def.skills.push_back({.id = skill_id{4}, .key = "new", .level = 1});
    def.resources.push_back({"anger", 10});
    marsh_fight changed{world{*compile(def)}};

    const result<load_report> whole =
        load_world(golden("world-1.sav"), changed.place, &changed.npcs);
    const result<loaded_actor> one =
        load_actor(changed.place, *actor_from_bytes(golden("actor-1.sav")));
    for (const std::vector<problem>& dropped : {whole->dropped, one->dropped}) {
        REQUIRE(dropped.size() == 1);
        CHECK(contains(dropped[0].cause, "skill with id 13"));
    }
    for (const actor_id id : {actor_id{std::uint64_t{1} << actor_id::slot_bits}, one->id}) {
        const auto knight = present(changed.place.find(id));
        CHECK(knight.ready_in(harm_touch) == 60_s);
        CHECK(knight.ready_in(kick) == 3'790_ms);
        CHECK(knight.resource("endurance") == 94);
        CHECK(knight.resource("anger") == 10);
    }
}

TEST_CASE("a book lists what is usable and not on the hotbar, and skills are found by name") {
    world place{marsh_content()};
    const auto knight =
        present(place.find(place.spawn({.character_class = "shadow_knight", .race = "troll"})));
    const std::array hotbar{skill_id{1}, kick};
    CHECK(knight.usable_skills(hotbar) == std::vector{skill_id{12}, skill_id{13}, harm_touch});
    CHECK(place.content().search_skills("hARM t") == std::vector{harm_touch});
    CHECK(contains_ignoring_case("Удар Éclair", "дар ÉCLAIR"));
    CHECK(place.spawn({.character_class = "bard"}).reason == refusal::unknown_class);
    CHECK(place.spawn({.scale = 0}).reason == refusal::bad_scale);
}

TEST_CASE("tracking applies its filter") {
    world place{marsh_content()};
    const actor_id ranger = place.spawn({.character_class = "ranger"});
    place.spawn({.level = 9});
    place.spawn({.team = 2, .level = 2});
    const actor_id wanted = place.spawn({.team = 2, .level = 9});
    const std::vector<marsh::trail> trails =
        marsh::track(place, ranger, {.lowest_level = 5, .enemies_only = true});
    REQUIRE(trails.size() == 1);
    CHECK(trails[0].who == wanted);
}

struct timid : behaviour {
    [[nodiscard]] bool proximity_aggro(const npc& /*self*/, actor_id /*enemy*/) const override {
        return false;
    }
    void hurt(const npc& self, actor_id /*attacker*/, std::int32_t amount) const override {
        self.brain().memory += amount;
    }
    void destination_reached(const npc& self) const override { self.say("here"); }
};

TEST_CASE("an NPC follows the game's path and arrives once, at any tick rate") {
    const duration step = GENERATE(1_s, 50_ms, 6'944_us);
    world place{marsh_content(),
                *terrain::build({.walls = {{spot(3'000, -9'000), spot(3'000, 2'000)}}})};
    npc_director npcs{
        {.behaviours = {{"bog_lurker", std::make_shared<timid>()}},
         .find_path = [](position from, position to) {
             return from.x < 3_m ? std::vector{spot(3'000, 4'000), to} : std::vector{to};
         }}};
    place.spawn({.at = spot(-1'000, 0)});
    const actor_id lurker = npcs.spawn(place, "bog_lurker", {});
    place.give(lurker, damage{7});
    REQUIRE(npcs.walk(place, lurker, {spot(6'000, 0)}) == refusal::none);
    events arrivals;
    while (place.now() < at_ms(9'000)) {
        const events happened = kept(place.step(step));
        npcs.update(place, happened);
        std::copy_if(happened.begin(), happened.end(), std::back_inserter(arrivals),
                     [](const event& each) { return each.kind == event_kind::arrived; });
    }
    REQUIRE(arrivals.size() == 1);
    CHECK(arrivals[0].at == at_ms(2'500));
    CHECK(present(place.find(lurker)).position() == spot(6'000, 0));
    CHECK(npcs.take_said().size() == 1);
    CHECK(npcs.find(lurker)->memory == 7);
}

} // namespace
} // namespace test
