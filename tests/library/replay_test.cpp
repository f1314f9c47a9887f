// Rollback, recordings, the bytes on the wire, and bad bytes.

#include "../fuzz/targets.hpp"
#include "../support/golden_files.hpp"
#include "../support/golden_result.hpp"

#include <windup/detail/net/word_delta.hpp>
#include <windup/detail/save/envelope.hpp>
#include <windup/net/rollback.hpp>

#include <nlohmann/json.hpp>

namespace test {
namespace {

TEST_CASE("a lockstep game that rolls back for a late input ends as one that had it in time") {
    golden_fight in_time = fuzz::fight_so_far();
    golden_fight late = in_time;
    rollback<golden_fight> frames{8};
    const auto play = [&](golden_fight& fight, std::uint64_t first, bool has_input) {
        for (std::uint64_t frame = first; frame <= 20; ++frame) {
            frames.save(frame, fight);
            if (has_input && frame == 15) {
                fight.submit(fight.heroes[0], move_to{spot(1, 1)});
            }
            fight.advance(frame);
        }
    };
    play(in_time, 1, true);
    play(late, 1, false);
    CHECK(late.checksum() != in_time.checksum());
    CHECK_FALSE(frames.restore(12, late));
    REQUIRE(frames.restore(15, late));
    play(late, 15, true);
    CHECK(late.checksum() == in_time.checksum());
}

TEST_CASE(
    "a sync test passes a sound game, and names what an unsound one keeps outside its state") {
    golden_fight fight = fuzz::fight_so_far();
    const actor_id victim = fight.spawn({.health = 1'000'000, .at = spot(90'000, 0)});
    sync_test<golden_fight> tester{4};
    int outside = 0;
    const auto advance = [&](golden_fight& game, std::uint64_t step) {
        if (step == 60) {
            game.give(victim, damage{++outside});
        }
        return game.advance(step);
    };
    for (int step = 1; step < 60; ++step) {
        REQUIRE_FALSE(tester.step(fight, advance).has_value());
    }
    CHECK(to_string(present(tester.step(fight, advance))) ==
          "step 60, ending at 9 s: health of actor #11");
}

/// Spawns, despawns, revivals, NPCs, late and early commands, and a reload.
bytes record_golden_fight(std::vector<std::uint64_t>& checksums) {
    golden_fight fight = fuzz::fight_so_far();
    recorder tape;
    for (std::uint64_t number = 400; number < 600; ++number) {
        fight.prepare(number);
        if (number == 520) {
            // A command that was queued is taken back.
            const golden_fight without = fight;
            fight.submit(fight.heroes[0], cancel{}, fight.now() + 1_s);
            tape.step(fight, {});
            checksums.push_back(fight.world::checksum());
            fight = without;
        }
        if (number == 550) {
            content_def retuned = fight.content().def();
            retuned.rules.hold_repeat = 30_ms;
            fight.switch_content(*compile(retuned));
        }
        const std::span<const event> happened = tape.step(fight, golden_fight::tick);
        checksums.push_back(fight.world::checksum());
        fight.npcs.update(fight, happened);
    }
    return *tape.to_bytes();
}

TEST_CASE("a recording replays to the same checksum at every step") {
    std::vector<std::uint64_t> recorded;
    std::vector<std::uint64_t> replayed;
    const result<replay_report> report = replay(
        record_golden_fight(recorded), {}, default_rules{},
        [&](const world& fight, auto /*happened*/) { replayed.push_back(fight.checksum()); });
    REQUIRE_THAT(report.error(), Catch::Matchers::Equals(""));
    CHECK_FALSE(report->difference.has_value());
    CHECK(replayed == recorded);
}

bytes record_a_kick() {
    world fight{*load_content(WINDUP_SOURCE_DIR "/examples/meadows/content.json")};
    const actor_id hero = fight.spawn({.level = 2});
    recorder tape;
    for (int step = 0; step < 60; ++step) {
        if (step == 3) {
            fight.spawn({.team = 2, .at = spot(1'000, 0)});
            fight.submit(hero, press{skill_id{2}}, at_ms(225));
        }
        tape.step(fight, 50_ms);
    }
    return *tape.to_bytes();
}

TEST_CASE("a replay names the first step and field that differ, and refuses what it cannot run") {
    const bytes kick = record_a_kick();
    content_def def = load_content(WINDUP_SOURCE_DIR "/examples/meadows/content.json")->def();
    const auto difference = [&] {
        return to_string(present(replay(kick, {*compile(def)})->difference));
    };
    def.skills[1].hits[0].effects[0] = push{2_m};
    CHECK(difference() == "step 29, ending at 1.45 s: position of actor #2");
    def.skills[1].cooldown = 5_s;
    CHECK(difference() == "step 5, ending at 0.25 s: cooldowns of actor #1");

    def.skills.erase(def.skills.begin());
    CHECK(contains(replay(kick, {*compile(def)}).error(), "other things"));
    CHECK(contains(replay(kick, {.longest = 2_s}).error(), "longer"));
    CHECK(contains(replay({kick.data(), kick.size() - 1}).error(), "cut short"));
}

bytes golden_conversation() {
    bytes all;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        for (const bytes& one_way : fuzz::conversation(seed)) {
            all.insert(all.end(), one_way.begin(), one_way.end());
        }
    }
    return all;
}

TEST_CASE("the wire's bytes are those of its protocol version") {
    const bool is_same =
        golden_conversation() == golden(fmt::format("wire-{}.bin", protocol_version));
    CHECK(is_same);
}

TEST_CASE("a fight with every key replays, whatever the game does between its steps") {
    golden_fight fight{*load_content_files(golden_files(golden_path("")))};
    recorder tape;
    std::vector<std::uint64_t> checksums;
    for (std::uint64_t number = 1; number <= 300; ++number) {
        fight.prepare(number);
        const actor_id each = fight.heroes[number % fight.heroes.size()];
        fight.despawn(fight.spawn({.faction = "watch"}));
        fight.give(each, reset_cooldown{number % 2 == 0 ? "bog" : "call_wolf"}, each);
        const std::span<const event> happened = tape.step(fight, golden_fight::tick);
        checksums.push_back(fight.world::checksum());
        fight.npcs.update(fight, happened);
    }
    std::vector<std::uint64_t> replayed;
    const auto note = [&](const world& again, std::span<const event> /*happened*/) {
        replayed.push_back(again.checksum());
    };
    const auto report = replay(*tape.to_bytes(), {}, default_rules{}, note);
    REQUIRE_THAT(report.error(), Catch::Matchers::Equals(""));
    CHECK_FALSE(report->difference.has_value());
    CHECK(replayed == checksums);
}

TEST_CASE("the golden fight reaches its checksum") {
    CHECK(golden_result(*load_content_files(golden_files(golden_path("")))) ==
          *detail::read_file(golden_path("fight.txt")));
}

/// Adds the keys of each object in a JSON file, or with `below`, of those that have that name.
void add_keys(const std::filesystem::path& file, std::set<std::string>& keys,
              std::string_view below = {}) {
    const nlohmann::json leaves =
        nlohmann::json::parse(*detail::read_file(file), nullptr, true, true).flatten();
    for (const auto& leaf : leaves.items()) {
        for (nlohmann::json::json_pointer at{leaf.key()}; !at.empty(); at.pop_back()) {
            if (const auto parent = at.parent_pointer();
                below.empty() || (!parent.empty() && parent.back() == below)) {
                keys.insert(at.back());
            }
        }
    }
}

TEST_CASE("the golden fight uses every key of the content format") {
    std::set<std::string> unused;
    add_keys(WINDUP_SOURCE_DIR "/docs/schema/content.schema.json", unused, "properties");
    REQUIRE(unused.size() > 200);
    std::set<std::string> used{"$schema"};
    for (const std::filesystem::path& file : golden_files(golden_path(""))) {
        add_keys(file, used);
    }
    std::erase_if(unused, [&](const std::string& key) { return used.contains(key); });
    CAPTURE(unused);
    CHECK(unused.empty());
}

TEST_CASE("the golden recordings of format 1 replay, whole") {
    const result<replay_report> kick = replay(golden("kick-1.rec"));
    REQUIRE_THAT(kick.error(), Catch::Matchers::Equals(""));
    CHECK_FALSE(kick->difference.has_value());
    CHECK(kick->steps == 60);

    // When it was made, an `immediate` period paid no upkeep.
    const result<replay_report> fight = replay(golden("fight-1.rec"), {.keep_going = true});
    REQUIRE_THAT(fight.error(), Catch::Matchers::Equals(""));
    CHECK(to_string(present(fight->difference)) ==
          "step 3, ending at 6.15 s: resources of actor #3");
    CHECK(fight->steps == 201);
}

TEST_CASE("write the golden bytes of a new protocol or format", "[.golden]") {
    write_golden(fmt::format("wire-{}.bin", protocol_version), golden_conversation());

    write_golden(fmt::format("format-{}/kick.rec", detail::world_format), record_a_kick());
}

TEST_CASE("a list of words comes through as its difference from any other") {
    using words = std::vector<std::uint64_t>;
    // Returns how many changes it takes.
    const auto send = [](const words& from, const words& to) {
        std::array<detail::encoded_words, 2> both;
        both[0].append(from.data(), from.size());
        both[1].append(to.data(), to.size());
        const detail::word_delta delta = detail::difference(both[0], both[1]);
        const detail::encoded_words made = present(detail::with_difference(both[0], delta));
        CHECK(words(made.begin(), made.end()) == to);
        return delta.changes.size();
    };
    dice roll{1};
    for (int round = 0; round < 500; ++round) {
        words base(static_cast<std::size_t>(roll.between(0, 40)));
        std::generate(base.begin(), base.end(), [&] {
            return detail::scramble(static_cast<std::uint64_t>(roll.between(0, 999)));
        });
        words next = base;
        const auto inserted = static_cast<std::size_t>(roll.between(0, 5));
        next.insert(next.begin() + roll.between(0, static_cast<int>(base.size())), inserted, 0);
        CHECK(send(base, next) == inserted);
        CHECK(send(next, base) == 0);
        std::replace(next.begin(), next.end(), base.empty() ? 1 : roll.pick(base), UINT64_MAX);
        send(base, next);
        send(next, base);
    }
}

void spoil(bytes& given, dice& roll) {
    const auto at = given.begin() + roll.between(0, static_cast<int>(given.size()) - 1);
    const auto any_byte = static_cast<std::uint8_t>(roll.between(0, 255));
    switch (roll.between(0, 4)) {
    case 0:
        given.erase(at + 1, given.end());
        break;
    case 1:
        given.insert(at, static_cast<std::size_t>(roll.between(1, 9)), any_byte | 0x80U);
        break;
    case 2:
        *at = static_cast<std::uint8_t>(*at ^ 1U << any_byte % 8U);
        break;
    default:
        *at = any_byte;
    }
}

TEST_CASE("no spoiled bytes crash a decoder or half-apply") {
    dice roll{7};
    for (const fuzz::target& each : fuzz::targets()) {
        for (int round = 0; round < 100; ++round) {
            CAPTURE(each.name, round);
            bytes given = roll.pick(each.seeds);
            for (int count = round % 3; count > 0; --count) {
                spoil(given, roll);
            }
            REQUIRE_NOTHROW(each.run(given));
        }
    }
}

} // namespace
} // namespace test
