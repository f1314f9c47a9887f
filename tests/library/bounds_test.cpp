// Recordings and the stack stay in proportion to what is asked of them.

#include "../support/helpers.hpp"

#include <windup/detail/save/envelope.hpp>
#include <windup/detail/save/recording.hpp>
#include <windup/save/recorder.hpp>
#include <windup/save/replay.hpp>

#if __has_include(<pthread.h>) && defined(__linux__)
#include <pthread.h>
#define WINDUP_TEST_HAS_PTHREADS
#endif

namespace test::bounds {
namespace {

TEST_CASE("a spawn adds to a recording only itself") {
    const auto record = [](bool spawns) {
        world fight{content_of(R"("factions": [{"key": "cult"}])")};
        for (int i = 0; i < 1'000; ++i) {
            const actor_id each = fight.spawn({.at = {.x = 1_m * i}, .faction = "cult"});
            fight.give(each, delayed{60_s, {damage{1}}}, each);
            if (i % 2 == 0) {
                fight.despawn(each);
            }
        }
        recorder tape;
        actor_id last;
        for (int step = 0; step < 20; ++step) {
            if (spawns) {
                fight.despawn(std::exchange(last, fight.spawn({})));
            }
            tape.step(fight, 50_ms);
        }
        const bytes recorded = *tape.to_bytes();
        std::uint64_t checksum = 0;
        const auto note = [&](const world& again, std::span<const event> /*happened*/) {
            checksum = again.checksum();
        };
        REQUIRE_FALSE(replay(recorded, {}, default_rules{}, note)->difference.has_value());
        REQUIRE(checksum == fight.checksum());
        return recorded.size();
    };
    CHECK(record(true) - record(false) < std::size_t{20} * 400);
}

/// One step of a second, with a status that has that period, and then stretched.
bytes stretched_recording(std::string_view period, duration length) {
    world fight{content_of(fmt::format(R"("statuses": [{{"id": 1, "key": "tick", {}}}])", period))};
    fight.give(fight.spawn({}), apply_status{"tick"});
    recorder tape;
    tape.step(fight, 1_s);
    detail::recording whole = *detail::decoded<detail::recording>(
        detail::unsealed(detail::recordings, *tape.to_bytes())->contents);
    whole.at(0).steps.at(0).length = length;
    return detail::encoded(detail::recordings, whole);
}

TEST_CASE("a small recording cannot ask for endless work") {
    const duration year = std::chrono::hours{24 * 365};
    CHECK(replay(stretched_recording(R"("duration_ms": 5000)", year))->steps == 1);
    const bytes busy = stretched_recording(R"("every_ms": 1000)", std::chrono::hours{9});
    CHECK(contains(replay(busy).error(), "`longest`"));
    CHECK(replay(busy, {.longest = year})->steps == 1);
}

TEST_CASE("a small recording cannot fill the memory with one step's events", "[long]") {
    const bytes loud =
        stretched_recording(R"("every_ms": 0.1, "effects": [{"do": "heal", "amount": 1}])",
                            std::chrono::hours{24 * 365});
    CHECK(contains(replay(loud).error(), "more events than the limit"));
}

TEST_CASE("those who have left are found again, in whatever order they left") {
    world fight{content_of(R"("factions": [{"key": "cult"}])")};
    std::vector<actor_id> cult;
    const actor_id stranger = fight.spawn({.team = 2});
    for (int i = 0; i < 500; ++i) {
        cult.push_back(fight.spawn({.faction = i % 5 == 0 ? "" : "cult"}));
        fight.give_at({},
                      zone{{.radius = 1_m, .centre = area_centre::point}, 1_s, {}, 1, {damage{0}}},
                      cult.back());
    }
    for (std::size_t i = 0; i < cult.size(); ++i) {
        fight.despawn(cult[i * 137 % cult.size()]);
    }
    fight.step(500_ms);
    // A member is at peace with the stranger.
    const events blows = only(event_kind::damaged, fight.step(1_s));
    REQUIRE(blows.size() == 100);
    CHECK(blows.front().actor == stranger);
}

#if defined(WINDUP_TEST_HAS_PTHREADS)

/// The most bytes of its stack that a thread takes to run it.
template <class Work>
std::size_t stack_taken_by(Work work) {
    constexpr std::uint8_t paint = 0xa5;
    bytes stack(std::size_t{16} << 20U, paint);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack.data(), stack.size());
    pthread_t thread{};
    const auto run = [](void* given) -> void* {
        (*static_cast<Work*>(given))();
        return nullptr;
    };
    REQUIRE(pthread_create(&thread, &attributes, run, &work) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return detail::as_size(
        stack.end() -
        std::find_if(stack.begin(), stack.end(), [](std::uint8_t each) { return each != paint; }));
}

// The sanitizers take more, and leave out what is marked long.
TEST_CASE("the deepest chains of effects fit the stack that the manual states", "[long]") {
    const std::string again = R"({"do": "apply", "status": "deep", "to": "source"})";
    const std::string around =
        R"("area": {"shape": "circle", "radius": 9, "who": "everyone", "most": 1}, )";
    const std::string link = GENERATE_COPY(
        as<std::string>{}, again,
        R"({"do": "strike", )" + around + R"("effects": [)" + again + "]}",
        R"({"do": "cast", "skill": "echo"})",
        R"({"do": "move", "goal": {"of": "source", "ahead": 1}, "effects": [)" + again + "]}",
        R"({"do": "dash", "distance": 1, "effects": [)" + again + "]}",
        R"({"do": "damage", "amount": 0}, )" + again,
        R"({"do": "strike", "area": {"shape": "circle", "radius": 9, "who": "dead_allies", "most": 1}, "effects": [{"do": "revive"}]})");
    CAPTURE(link);
    world fight{content_of(R"(
        "statuses": [{"id": 1, "key": "deep", "stacking": "separate", "max_stacks": 99, "immediate": true,
                      "triggers": [{"on": "incoming", "chains": true, "effects": [)" +
                           again + R"(]}], "effects": [)" + link + R"(]}],
        "skills": [{"id": 1, "key": "deep", "level": 1, "passive": "deep"},
                   {"id": 2, "key": "echo", "level": 1, "hits": [{)" +
                           around + R"("effects": [)" + again + "]}]}]")};
    const actor_id first = fight.spawn({});
    for (int i = 0; i < 500; ++i) {
        const actor_id fallen = fight.spawn({});
        fight.give(fallen, damage{999});
        fight.teach(fallen, skill_id{1});
    }
    fight.step({});
    const std::size_t taken = stack_taken_by([&] { fight.teach(first, skill_id{1}); });
    const events limits_met = only(event_kind::limit_reached, fight.step({}));
    CHECK(std::any_of(limits_met.begin(), limits_met.end(),
                      [](const event& each) { return each.reason == refusal::effect_depth; }));
    CHECK(taken < limits::stack_bytes);
}

#endif

} // namespace
} // namespace test::bounds
