#pragma once

// A fight that uses every feature. It needs no test framework, so that any platform can build it.

#include <windup/npc/director.hpp>
#include <windup/windup.hpp>

namespace test {

using namespace windup;

/// A world and its NPCs. Each step's inputs follow from its number alone.
class golden_fight : public world {
public:
    static constexpr duration tick = 50_ms;

    npc_director npcs;
    std::vector<actor_id> heroes;

    explicit golden_fight(const windup::content& definitions, std::uint32_t hero_count = 12)
        : world{definitions, arena_ground(), {.lateness = 120_ms, .seed = 0xfeed'f00d'1234'5678}} {
        set_history(hero_count / 2);
        for (std::uint32_t i = 0; i < hero_count; ++i) {
            heroes.push_back(spawn_hero(i));
        }
        std::uint64_t number = 0;
        for (const npc_def& kind : content().def().npcs) {
            npcs.spawn(*this, kind.key, spot(++number));
        }
    }

    static terrain arena_ground() {
        const auto at = [](double x, double z) { return *position::from_metres(x, 0, z); };
        return *terrain::build(
            {.walls = {{at(-3.3, 1.7), at(2.9, 4.1)}},
             .obstacles = {{at(3.5, -2.25), 0.8_m}},
             .blocked = {{{at(-11, -9), at(10, -11.5), at(12.25, 8), at(-8, 10.1)}, true}}});
    }

    /// What the game does before a step.
    void prepare(std::uint64_t number) {
        for (std::uint32_t i = 0; i < heroes.size(); ++i) {
            const std::uint64_t key = hasher{}.add(number, i).value();
            if (key % 4 == 0) {
                const auto stray = static_cast<std::int64_t>(pick(key, 0, 250'000)) - 150'000;
                submit(heroes[i], command_for(key),
                       detail::most(now() + duration::from_us(stray), instant{}));
            }
            if (number % 100 == i) {
                revive(heroes[i]);
            }
        }
        if (number % 500 == 0) {
            const auto replaced = static_cast<std::uint32_t>(number / 500 % heroes.size());
            despawn(heroes[replaced]);
            heroes[replaced] = spawn_hero(replaced);
        }
    }

    std::span<const event> advance(std::uint64_t number) {
        prepare(number);
        const std::span<const event> happened = step(tick);
        npcs.update(*this, happened);
        return happened;
    }

    [[nodiscard]] command command_for(std::uint64_t key) const {
        const skill_id chosen = content().skills()[pick(key, 1, content().skills().size())].id;
        const direction way =
            *direction::from_doubles(static_cast<double>(pick(key, 2, 257)) / 128 - 1,
                                     static_cast<double>(pick(key, 3, 257)) / 128 - 1);
        const std::array<aim, 4> aims{heroes[pick(key, 4, heroes.size())],
                                      heroes[pick(key, 4, heroes.size())], spot(key), way};
        const aim target = aims[pick(key, 5, aims.size())];
        const std::array<command, 9> others{
            hold{chosen, target},
            release{chosen},
            cancel{},
            move{way},
            move{},
            move{},
            move_to{spot(key), 1_m, pick(key, 6, 2) == 0},
            turn{target},
            look_back{37_ms * static_cast<std::int64_t>(pick(key, 7, 8))}};
        const std::size_t kind = pick(key, 8, 32);
        if (content().find(chosen)->has_waits && kind % 2 == 0) {
            return proceed{chosen};
        }
        return kind < others.size()
                   ? others[kind]
                   : press{chosen, target, kind == 31 && !content().def().globals.empty()};
    }

private:
    static std::size_t pick(std::uint64_t key, int which, std::size_t choices) {
        return static_cast<std::size_t>(hasher{}.add(key, which).value() % choices);
    }

    static position spot(std::uint64_t key) {
        const auto along = [key](int which) {
            return distance::from_mm(static_cast<std::int64_t>(pick(key, which, 14'000)) - 7'000);
        };
        return {along(20), {}, along(21)};
    }

    actor_id spawn_hero(std::uint32_t number) {
        const bool is_knight = number % 4 == 3;
        const actor_id made = spawn({.team = 1 + number % 2,
                                     .level = is_knight ? 4 : 30,
                                     .health = 500,
                                     .at = spot(100 + number),
                                     .radius = 0.35_m,
                                     .speed = 4.5,
                                     .scale = number % 5 == 0 ? fixed{1.25} : 1,
                                     .character_class = is_knight ? "shadow_knight" : "",
                                     .race = is_knight ? "troll" : "",
                                     .worth = 150});
        equip(made, content().def().items[number % content().def().items.size()].id);
        teach(made, content().find_skill("kindling")->id);
        teach(made, content().find_skill("flurry")->id, 1 + static_cast<std::int32_t>(number % 4));
        set_attribute(made, "disease_resist", 80);
        return made;
    }
};

} // namespace test
