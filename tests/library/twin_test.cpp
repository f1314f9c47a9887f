// A random fight is run twice, with a difference that must not matter. A failure prints its seed.

#include "../support/seeds.hpp"
#include "../support/twin_fight.hpp"

#include <set>

namespace test {
namespace {

/// A world that is full of projectiles and zones has no room for anyone's, so from then on a
/// bystander's count.
void cut_where_full(events& ours, events& theirs) {
    instant full = limits::world_age;
    for (const events* log : {&ours, &theirs}) {
        for (const event& each : *log) {
            full = each.reason == refusal::too_many_things ? std::min(full, each.at) : full;
        }
    }
    for (events* log : {&ours, &theirs}) {
        std::erase_if(*log, [full](const event& each) { return each.at >= full; });
    }
}

void require_no_difference(twist different) {
    for_each_seed(60, {302, 419, 610, 620, 1689, 1884, 1916, 3345, 5903, 16514}, [&](int seed) {
        events ours = twin_fight{seed, different}.play();
        events theirs = twin_fight{seed, {.follows_axes = different.follows_axes}}.play();
        if (different.bystander) {
            cut_where_full(ours, theirs);
        }
        require_same(ours, theirs);
    });
}

TEST_CASE("twin fights reach every kind of event") {
    const auto kinds = keywords(detail::type_tag<event_kind>{});
    std::set<std::string_view> unseen{kinds.begin(), kinds.end()};
    unseen.erase("limit_reached");
    for (int seed = 0; seed < 60; ++seed) {
        for (const event& each : twin_fight{seed, {}}.play()) {
            unseen.erase(to_string(each.kind));
        }
    }
    CAPTURE(unseen);
    CHECK(unseen.empty());
}

TEST_CASE("an inert status on everyone changes no event") {
    require_no_difference({.inert_status = true});
}

TEST_CASE("a busy bystander far away changes no event") {
    require_no_difference({.bystander = true});
}

TEST_CASE("saving and loading the world changes no event") {
    require_no_difference({.save_and_load = true});
}

TEST_CASE("reloading the same content changes no event") {
    require_no_difference({.reload = true});
}

TEST_CASE("tracing everyone changes no event") {
    require_no_difference({.traced = true});
}

TEST_CASE("a fight on open ground is the same at 1, 20, 60 and 144 Hz") {
    for_each_seed(60, {}, [](int seed) {
        const events ours = twin_fight{seed, {.is_on_open_ground = true, .tick_hz = 20}}.play();
        for (const std::int64_t hz : {1, 60, 144}) {
            CAPTURE(hz);
            require_same(ours, twin_fight{seed, {.is_on_open_ground = true, .tick_hz = hz}}.play());
        }
    });
}

TEST_CASE("a fight is the same 100 km away") {
    require_no_difference({.shift = 100'000_m});
}

TEST_CASE("a fight is the same in a mirror") {
    require_no_difference({.follows_axes = false, .mirrored = true});
}

} // namespace
} // namespace test
