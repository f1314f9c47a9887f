#pragma once

#include "random_abilities.hpp"

namespace test {

/// How much of the library a fight uses.
enum class depth : std::uint8_t {
    plain, ///< Simple skills, and actors with no status, rank, class, route or lag.
    mixed, ///< Simple skills beside the others, and some actors of each kind.
    rich,
};

/// Random content of any depth, with characters unless it is plain.
class content_maker : random_effects {
public:
    explicit content_maker(dice& roll) : random_effects{roll, {}} {}

    content build(depth kind, bool with_abilities = false) {
        content_def def{.rules = {.queue_window = time_up_to(400)},
                        .resources = {{"mana", 100, fixed{roll_.between(0, 200)} / 7}},
                        .schools = {{.key = "fire", .miss = 0.1, .critical = 0.3}}};
        if (kind != depth::plain) {
            def = random_content{roll_, {}}.build().def();
            if (with_abilities && kind == depth::rich && !roll_.one_in(3)) {
                def = random_abilities{roll_, {}, {.waits = roll_.one_in(3)}}.added_to(def);
            }
            add_weapons(def);
            add_characters(def);
        }
        for (int count = kind == depth::rich ? 2 : roll_.between(3, 9); count > 0; --count) {
            def.skills.push_back(simple_skill(40 + count));
        }
        for (int number = 1; number <= 3; ++number) {
            def.npcs.push_back(any_npc(number, def));
        }
        return compile_or_throw(std::move(def));
    }

private:
    effect simple_effect() {
        const std::array<effect, 8> each{damage{roll_.between(0, 40), 1.5},
                                         damage{roll_.between(0, 20)},
                                         damage{roll_.between(0, 90)},
                                         effect{heal{roll_.between(0, 30)}, {.to = party::source}},
                                         restore{"mana", roll_.between(-30, 30)},
                                         push{length_up_to(3'000)},
                                         interrupt{},
                                         reduce_cooldown{skill_key(41), time_up_to(900)}};
        return roll_.pick(each);
    }

    hit_def simple_hit(duration cast) {
        hit_def hit{.at = time_up_to(cast.us() / 1'000), .effects = {simple_effect()}};
        if (roll_.one_in(3)) {
            hit.effects.push_back(simple_effect());
        }
        if (hit.at.at(1) + 200_ms <= cast && roll_.one_in(3)) {
            hit.every = 100_ms;
            hit.times = 3;
        }
        if (roll_.one_in(4)) {
            hit.area = roll_.one_in(2) ? any_area() : area_def{.radius = length_up_to(6'000)};
        }
        return hit;
    }

    skill_def simple_skill(int number) {
        skill_def def{.id = skill_id{static_cast<std::uint32_t>(number)},
                      .key = skill_key(number),
                      .level = roll_.one_in(4) ? 2 : 1,
                      .school = roll_.one_in(5) ? "fire" : "",
                      .cooldown = roll_.one_in(4) ? 0_s : time_up_to(3'000),
                      .charges = roll_.one_in(3) ? 2 : 1,
                      .commit = any<commit_point>(),
                      .cast = roll_.one_in(5) ? 0_s : time_up_to(1'200),
                      .moving = any<moving_mode>(),
                      .target = roll_.pick(std::array{target_mode::nearest, target_mode::nearest,
                                                      target_mode::chosen, target_mode::self}),
                      .reach = 1_m + length_up_to(8'000)};
        if (number > 41 && roll_.one_in(6)) {
            def.cooldown_of = skill_key(41);
        }
        if (def.cast == 0_s || roll_.one_in(2)) {
            def.groups = {{"gcd", 100_ms + time_up_to(900)}};
        }
        if (roll_.one_in(3)) {
            def.cost = {{"mana", roll_.between(0, 60)}};
        }
        for (int count = roll_.between(0, 3); count > 0; --count) {
            def.hits.push_back(simple_hit(def.cast.at(1)));
        }
        return def;
    }

    void add_weapons(content_def& def) {
        for (int number = 30; number <= 32; ++number) {
            def.skills.push_back(simple_skill(number));
        }
        def.skills.back().hits.push_back({.effects = any_effects(1)});
        def.rules.attack = skill_key(30);
        def.items = {{.id = item_id{1},
                      .key = "sword",
                      .slot = "hands",
                      .modifiers = {{.attribute = "power", .add = 7}},
                      .attack = skill_key(31)},
                     {.id = item_id{2}, .key = "wand", .slot = "hands", .attack = skill_key(32)},
                     {.id = item_id{3},
                      .key = "ring",
                      .slot = "finger",
                      .skills = {skill_key(8)},
                      .modifiers = {{.attribute = roll_.pick(std::array{
                                         "max_health", "speed", "cast_rate", "cooldown_rate"}),
                                     .percent = roll_.between(-40, 60)}}}};
    }

    std::vector<skill_terms> any_terms() {
        std::vector<skill_terms> offered;
        for (const char* key : {"skill1", "skill2", "skill3", "skill4", "skill5", "skill6",
                                "skill7", "skill41", "skill42", "gift"}) {
            if (!roll_.one_in(3)) {
                offered.push_back({key, roll_.between(1, 4), roll_.between(3, 20),
                                   roll_.between(0, 3), roll_.one_in(5)});
            }
        }
        return offered;
    }

    void add_characters(content_def& def) {
        def.rules.proficiency_chance = 0.6;
        def.classes = {{.key = "knight", .skills = any_terms()},
                       {.key = "mage", .skills = any_terms()}};
        def.races = {{.key = "troll", .skills = any_terms()}};
        def.progression = {.experience = "30 * level",
                           .health = maybe<formula>(2, "150 + 40 * level"),
                           .refill = roll_.one_in(2),
                           .highest = 8};
        def.factions = {
            {.key = "watch", .standing = roll_.pick(std::array{-800, 0, 200}), .per_kill = -500}};
    }

    npc_def any_npc(int number, const content_def& def) {
        npc_def made{.id = npc_id{static_cast<std::uint32_t>(number)},
                     .key = fmt::format("npc{}", number),
                     .team = roll_.between(2, 3),
                     .level = roll_.between(1, 4),
                     .health = roll_.between(30, 400),
                     .radius = length_up_to(900),
                     .speed = roll_.between(0, 6),
                     .skills = {skill_key(41), skill_key(42)},
                     .experience = roll_.between(0, 90),
                     .sight = length_up_to(10'000),
                     .leash = roll_.one_in(2) ? everywhere : length_up_to(12'000),
                     .wander = roll_.one_in(2) ? 0_m : 3_m,
                     .grudge = any<grudge_mode>(),
                     .respawn = maybe(2, time_up_to(3'000))};
        if (!def.classes.empty()) {
            made.scale = roll_.one_in(3) ? fixed{1.5} : 1;
            made.faction = roll_.one_in(3) ? "watch" : "";
            made.gear = {roll_.pick(def.items).key};
            made.skills[0] = any_skill_key();
            if (roll_.one_in(2)) {
                made.character_class = "knight";
                made.skills.clear();
            }
        }
        return made;
    }
};

} // namespace test
