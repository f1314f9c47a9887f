// What must hold for any content and any commands. A failure prints its seed.

#include "../support/random_fight.hpp"
#include "../support/seeds.hpp"

#include <windup/io/actor_json.hpp>
#include <windup/save/world_save.hpp>

#include <map>
#include <set>

namespace test {
namespace {

using fight_world = random_fight::world;

void for_each_fight(features allowed, auto examine) {
    for_each_seed(150,
                  {250, 679, 1'208, 1'497, 2'194, 2'326, 10'198, 17'430, 20'107, 20'451, 20'535},
                  [&](int seed) {
                      random_fight fight{seed, allowed};
                      examine(fight);
                  });
}

TEST_CASE("random fights reach every kind of event") {
    std::set<std::string_view> unseen;
    for (const std::string_view kind : keywords(detail::type_tag<event_kind>{})) {
        unseen.insert(kind);
    }
    // Random content has no classes, levels or NPCs, and seldom has an assist or meets a limit.
    // Twin fights and scenarios cover these.
    for (const std::string_view kind : {"learned", "improved", "gained_experience", "levelled_up",
                                        "limit_reached", "reset", "assisted"}) {
        unseen.erase(kind);
    }
    for_each_fight({}, [&](random_fight& fight) {
        random_fight::play(fight.start, 1_s, [&](std::span<const event> happened) {
            for (const event& each : happened) {
                unseen.erase(to_string(each.kind));
            }
            fight.start.revive(fight.actors[0]);
        });
    });
    CAPTURE(unseen);
    CHECK(unseen.empty());
}

TEST_CASE("health stays within bounds, and the events account for all of it") {
    for_each_fight({.silent_health_changes = false}, [](random_fight& fight) {
        std::map<actor_id, int> health;
        std::map<actor_id, int> deaths;
        fight.start.for_each_actor([&](auto actor) { health[actor.id()] = actor.max_health(); });
        random_fight::play(fight.start, 400_ms, [&](std::span<const event> happened) {
            for (const event& each : happened) {
                if (each.kind == event_kind::summoned) {
                    health[each.actor] =
                        present(fight.start.content()
                                    .find(npc_id{static_cast<std::uint32_t>(each.amount)})
                                    ->health);
                }
                if (each.kind == event_kind::revived) {
                    health[each.actor] = each.amount;
                    --deaths[each.actor];
                }
                health[each.actor] -=
                    each.kind == event_kind::damaged || each.kind == event_kind::lost_health
                        ? each.amount
                        : 0;
                health[each.actor] += each.kind == event_kind::healed ? each.amount : 0;
                deaths[each.actor] += each.kind == event_kind::died ? 1 : 0;
            }
            fight.start.for_each_actor([&](auto actor) {
                REQUIRE((actor.health() >= 0 && actor.health() <= actor.max_health()));
                REQUIRE(actor.health() == health[actor.id()]);
                REQUIRE(deaths[actor.id()] == (actor.alive() ? 0 : 1));
            });
        });
    });
}

/// When a cast that started then, and was not interrupted, spent its charge.
instant commit_time(const skill& used, instant started) {
    duration first = used.commit == commit_point::start ? 0_s : used.cast.length;
    for (const hit_time& hit : used.cast.hits) {
        first = std::min(first, hit.at);
    }
    return started + first;
}

TEST_CASE("no skill starts more often than its cooldown and groups allow") {
    for_each_fight({.retiming = false}, [](random_fight& fight) {
        // When every charge is back, if each use adds one length to what is owed.
        std::map<std::pair<actor_id, skill_id>, instant> full_at;
        std::map<actor_id, instant> group_ends;
        std::map<actor_id, instant> started;
        for (const event& each : random_fight::play(fight.start, 50_ms)) {
            const bool starts = each.kind == event_kind::cast_started;
            if (!starts && each.kind != event_kind::cast_finished) {
                continue;
            }
            const skill& used = *fight.start.content().find(each.skill);
            const cooldown_spec& spec = used.cooldown;
            instant& full = full_at[{each.actor, spec.id}];
            if (starts) {
                REQUIRE(full - each.at <= spec.length * (spec.charges - 1));
                for (const group_timer& group : spec.groups) {
                    REQUIRE(each.at >=
                            std::exchange(group_ends[each.actor], each.at + group.length));
                }
                started[each.actor] = each.at;
            }
            if (starts == (used.commit == commit_point::start)) {
                full = std::max(full, commit_time(used, started[each.actor])) + spec.length;
            }
        }
    });
}

TEST_CASE("nobody crosses a wall") {
    const duration step = GENERATE(16_ms, 700_ms);
    for_each_fight({.through_walls = false}, [&](random_fight& fight) {
        std::map<actor_id, bool> began_inside;
        const auto require_same_sides = [&](std::span<const event> /*happened*/) {
            fight.start.for_each_actor([&](auto actor) {
                const bool inside = fight.inside_fence(actor.position());
                if (began_inside.try_emplace(actor.id(), inside).first->second != inside) {
                    FAIL("slot " << actor.id().slot() << " crossed by " << fight.start.now().us());
                }
            });
        };
        require_same_sides({});
        random_fight::play(fight.start, step, require_same_sides);
        REQUIRE(began_inside.size() >= fight.actors.size());
    });
}

TEST_CASE("a copied world continues identically") {
    for_each_fight({}, [](random_fight& fight) {
        fight_world& original = fight.start;
        original.step(7321_ms);
        fight_world copy = original;
        fight_world assigned{original.content()};
        assigned.spawn({});
        assigned = original;

        const auto ignore = [](auto /*happened*/) {};
        const events expected = random_fight::play(original, 50_ms, ignore);
        for (fight_world* other : {&copy, &assigned}) {
            REQUIRE(other->checksum() != original.checksum());
            require_same(random_fight::play(*other, 50_ms, ignore), expected);
            REQUIRE(other->checksum() == original.checksum());
        }
    });
}

TEST_CASE("with nobody walking, the tick rate changes no event") {
    for_each_fight({.walking = false}, [](random_fight& fight) {
        const events expected = random_fight::play(fight.start, 20_s);
        for (const duration step : {1_s, 50_ms, 6'944_us}) {
            CAPTURE(step);
            require_same(random_fight::play(fight.start, step), expected);
        }
    });
}

TEST_CASE("every cast, projectile and zone ends once, and nobody casts while stunned or dead") {
    for_each_fight({}, [](random_fight& fight) {
        std::map<actor_id, int> casts;
        std::set<int> things;
        random_fight::play(fight.start, 250_ms, [&](std::span<const event> happened) {
            for (const event& each : happened) {
                const event_kind kind = each.kind;
                casts[each.actor] += kind == event_kind::cast_started ? 1 : 0;
                casts[each.actor] -=
                    kind == event_kind::cast_finished || kind == event_kind::cast_interrupted ? 1
                                                                                              : 0;
                if (kind == event_kind::launched || kind == event_kind::zone_placed) {
                    things.insert(each.amount);
                } else if (kind == event_kind::vanished) {
                    REQUIRE(things.erase(each.amount) == 1);
                }
            }
            std::set<int> seen;
            fight.start.for_each_thing([&](const thing_info& each) { seen.insert(each.number); });
            REQUIRE(seen == things);
            fight.start.for_each_actor([&](auto actor) {
                REQUIRE(casts[actor.id()] == (actor.cast() ? 1 : 0));
                if (actor.cast()) {
                    REQUIRE(actor.alive());
                    REQUIRE(actor.cast()->ends > fight.start.now());
                    REQUIRE((actor.stacks("stunned") == 0 ||
                             fight.start.content().find(actor.cast()->skill)->def->while_stunned));
                }
            });
        });
    });
}

/// What must be true of an actor between any two steps.
void require_sound(const fight_world::actor_view& actor, const content& definitions) {
    REQUIRE((actor.health() >= 0 && actor.health() <= actor.max_health()));
    int statuses = 0;
    actor.for_each_status([&](const status_info& held) {
        ++statuses;
        REQUIRE((held.stacks >= 1 && held.stacks <= definitions.find(held.id)->max_stacks.at(1)));
        REQUIRE(held.left != 0_s);
    });
    REQUIRE((actor.alive() || statuses == 0));
    if (statuses == 0 && !actor.cast()) {
        REQUIRE(actor.attribute("damage_taken") == fixed{1});
        for (const skill& each : definitions.skills()) {
            REQUIRE(actor.ready_in(each.id).has_value());
        }
    }
}

TEST_CASE("statuses keep their bounds and leave nothing behind, even across a reload") {
    for_each_fight({}, [](random_fight& fight) {
        dice roll{static_cast<int>(fight.start.checksum() % 100'000)};
        random_fight::play(fight.start, 500_ms, [&](auto /*happened*/) {
            fight.start.for_each_actor(
                [&](auto actor) { require_sound(actor, fight.start.content()); });
            if (roll.one_in(16)) {
                fight.start.switch_content(random_fight::content_for(roll.between(0, 9), roll, {}));
            }
        });
    });
}

TEST_CASE("reloading the same content, or taking everyone out and back, changes no event") {
    for_each_fight({.walking = false}, [](random_fight& fight) {
        const events expected = random_fight::play(fight.start, 730_ms);
        const auto disturb = [&](auto /*happened*/) {
            fight.start.switch_content(reworded(fight.start.content()));
            for (const actor_id id : fight.actors) {
                fight.start.put_actor(present(fight.start.copy_actor(id)));
            }
        };
        require_same(random_fight::play(fight.start, 4_s, disturb), expected);
    });
}

TEST_CASE("a world saved mid-fight continues identically, and loads under other content") {

    for_each_fight({}, [&](random_fight& fight) {
        fight_world& original = fight.start;
        original.step(7321_ms);
        const result<bytes> saved = save_world(original);
        INFO(saved.error());
        REQUIRE(saved.problems().empty());

        fight_world loaded{original.content(), original.space().terrain()};
        REQUIRE_THAT(load_world(*saved, loaded).error(), Catch::Matchers::Equals(""));
        REQUIRE(loaded.checksum() == original.checksum());
        const auto ignore = [](auto /*happened*/) {};
        require_same(random_fight::play(loaded, 50_ms, ignore),
                     random_fight::play(original, 50_ms, ignore));
        REQUIRE(loaded.checksum() == original.checksum());

        dice roll{static_cast<int>(saved->size())};
        fight_world other{random_fight::content_for(static_cast<int>(saved->size()), roll, {})};
        REQUIRE_THAT(load_world(*saved, other).error(), Catch::Matchers::Equals(""));
        random_fight::play(other, 2_s, [&](auto /*happened*/) {
            other.for_each_actor([&](auto actor) { require_sound(actor, other.content()); });
        });
    });
}

TEST_CASE("an actor comes through bytes, JSON and a world with another clock unchanged") {
    for_each_fight({.surroundings = false}, [](random_fight& fight) {
        fight.start.step(7321_ms);
        for (const actor_id id : fight.actors) {
            const saved_actor saved = present(save_actor(fight.start, id));
            const result<saved_actor> read =
                parse_actor(to_json(*actor_from_bytes(to_bytes(saved))));
            INFO(read.error() << to_json(saved));
            REQUIRE(to_bytes(*read) == to_bytes(saved));

            fight_world zone{fight.start.content(), {}, {.start = at_ms(3)}};
            zone.set_global("night", fight.start.global("night").value_or(0));
            const auto there = present(zone.find(load_actor(zone, *read)->id));
            const auto here = present(fight.start.find(id));
            REQUIRE(there.health() == here.health());
            REQUIRE(there.resource("mana") == here.resource("mana"));
            REQUIRE(there.totals().attributes == here.totals().attributes);
            for (const skill& each : zone.content().skills()) {
                // A dropped cast may let go of a toggle's charge.
                REQUIRE((here.cast() || there.charges(each.id) == here.charges(each.id)));
                REQUIRE((here.cast() || there.ready_in(each.id) == here.ready_in(each.id)));
            }
        }
    });
}

TEST_CASE("no two events of a fight share an id") {
    for_each_fight({}, [](random_fight& fight) {
        std::set<event_id> ids;
        for (const event& each : random_fight::play(fight.start, 1_s)) {
            if (!ids.insert(each.id()).second) {
                FAIL(fmt::format("{} repeats an id", each));
            }
        }
        REQUIRE_FALSE(ids.empty());
    });
}

} // namespace
} // namespace test
