// Numbers, timers, cooldowns and casts, with no world.

#include "../support/helpers.hpp"

#include <windup/detail/core/timer_queue.hpp>

#include <limits>
#include <set>

namespace test {
namespace {

TEST_CASE("fixed-point numbers round once and saturate") {
    CHECK(fixed{0.1} + fixed{0.2} == fixed{0.3});
    CHECK(fixed{2} / 3 == fixed{0.666667});
    CHECK(fixed{-2} / 3 == fixed{-0.666667});
    CHECK(fixed{2'000'000'000} * fixed{1.5} == fixed{3'000'000'000});
    CHECK(fixed{7} / 0 == 0);
    CHECK(fixed{2.5}.rounded() == 3);
    CHECK(fixed{2.499999}.rounded() == 2);

    const fixed largest = fixed::from_millionths(INT64_MAX);
    CHECK(largest + 1 == largest);
    CHECK(largest * -2 == -largest);
}

TEST_CASE("times, distances and numbers add and subtract in place") {
    duration time = 1_s;
    (time += 500_ms) -= 100_ms;
    CHECK(time == 1400_ms);
    distance length = 1_m;
    (length += 50_mm) -= 2_m;
    CHECK(length.mm() == -950);
    fixed amount = 1;
    (amount += 0.5) -= 2;
    CHECK(amount == fixed{-0.5});
}

TEST_CASE("floats that are not finite or do not fit are refused at the edge") {
    using number = std::numeric_limits<double>;
    const double bad =
        GENERATE(number::quiet_NaN(), number::infinity(), -number::infinity(), 1e300);
    CHECK_FALSE(fixed::from_double(bad));
    CHECK_FALSE(duration::from_seconds(bad));
    CHECK_FALSE(position::from_metres(0, 0, bad));
    CHECK_FALSE(direction::from_doubles(bad, 0));
}

TEST_CASE("floats and chrono durations convert exactly") {
    CHECK(present(position::from_metres(1.4, 0, -500'000)) == spot(1'400, -500'000'000));
    CHECK_FALSE(position::from_metres(500'000.001, 0, 0));
    CHECK(present(duration::from_seconds(2.15)) == 2150_ms);
    CHECK(duration{std::chrono::minutes{2}} == 120_s);
    CHECK(duration{std::chrono::nanoseconds{1'999}} == 1_us);
}

TEST_CASE("a time or a distance is scaled by a float, and bare numbers in braces are a direction") {
    CHECK(6_s * 0.8 == 4'800_ms);
    CHECK(16_ms * 0.5F == 8_ms);
    CHECK(2_m * 1.5 == 3_m);
    CHECK(press{skill_id{1}, {{1, 0}}}.target.heading() == direction{1, 0});
    CHECK(aim{{1_m, 0_m, 2_m}}.point() == position{1_m, 0_m, 2_m});
}

TEST_CASE("square roots are exact beside every square") {
    const auto root = GENERATE(as<std::int64_t>{}, 1, 2, 94'906'267, 1'414'213'562, 3'037'000'499);
    CHECK(detail::square_root(root * root) == root);
    CHECK(detail::square_root(root * root - 1) == root - 1);
}

TEST_CASE("the timer queue gives timers back in the order of a sorted set") {
    dice roll{GENERATE(range(0, 8))};
    detail::timer_queue queue;
    std::multiset<detail::timer> sorted;
    instant now;
    for (int round = 0; round < 60; ++round) {
        const std::int64_t unit = std::int64_t{1} << roll.between(0, 36);
        for (int count = roll.between(0, 200); count > 0; --count) {
            const instant due = now + duration::from_us(roll.between(0, 100) * unit);
            const auto serial = static_cast<std::uint64_t>(roll.between(1, 5'000));
            const detail::timer added{{due, static_cast<detail::phase>(roll.between(0, 4))},
                                      actor_id{serial << actor_id::slot_bits}};
            queue.add(added.when, added.owner);
            sorted.insert(added);
        }
        now += duration::from_us(roll.between(0, 100) * unit);
        for (detail::timer first; queue.pop(now, first, [](auto... /*warning*/) {});
             sorted.erase(sorted.begin())) {
            REQUIRE((first.when == sorted.begin()->when && first.owner == sorted.begin()->owner));
        }
        REQUIRE((sorted.empty() || sorted.begin()->when.at() > now));
    }
}

const cooldown_spec blink{.id = skill_id{1}, .length = 10_s, .charges = 2};

cooldowns with_all_spent(const cooldown_spec& spec) {
    cooldowns timers;
    for (std::int32_t i = 0; i < spec.charges; ++i) {
        REQUIRE(timers.try_use(spec, {}));
    }
    return timers;
}

TEST_CASE("charges come back one after another") {
    cooldowns timers;
    REQUIRE(timers.try_use(blink, at_ms(0)));
    REQUIRE(timers.try_use(blink, at_ms(4'000)));
    CHECK_FALSE(timers.try_use(blink, at_ms(10'000) - 1_us));
    CHECK(timers.charges(blink, at_ms(10'000)) == 1);
    CHECK(present(timers.next_charge_in(blink, at_ms(12'000))) == 8_s);
    CHECK(timers.charges(blink, at_ms(20'000)) == 2);
    CHECK(present(timers.next_charge_in(blink, at_ms(20'000))) == 0_s);
}

TEST_CASE("a reduction spills into the next charge, and a reset brings back all") {
    cooldowns timers = with_all_spent(blink);
    timers.reduce(blink, 12_s, at_ms(1'000));
    CHECK(timers.charges(blink, at_ms(1'000)) == 1);
    CHECK(present(timers.next_charge_in(blink, at_ms(1'000))) == 7_s);
    timers.reset(blink, at_ms(1'000));
    CHECK(timers.charges(blink, at_ms(1'000)) == 2);
}

TEST_CASE("a group is waited for, hastened by the cast rate, and never shortened") {
    constexpr group_id global{1};
    const cooldown_spec slow{.id = skill_id{1}, .groups = {{global, 1500_ms}}};
    const cooldown_spec waits{.id = skill_id{2}, .groups = {{global, 0_ms}}};
    cooldowns timers;
    REQUIRE(timers.try_use(slow, {}, 1.5));
    CHECK(present(timers.ready_in(waits, {})) == 1_s);
    REQUIRE(timers.try_use(waits, at_ms(1'000)));
    REQUIRE(timers.try_use(slow, at_ms(1'000)));
    CHECK_FALSE(timers.ready(waits, at_ms(1'001)));
    timers.reset(global, at_ms(1'001));
    CHECK(timers.ready(waits, at_ms(1'001)));
}

TEST_CASE("a change of rate follows each haste mode") {
    const auto wait_after = [](haste_mode haste, fixed rate) {
        const cooldown_spec spec{.id = skill_id{1}, .length = 10_s, .haste = haste};
        cooldowns timers = with_all_spent(spec);
        timers.set_rate(rate, at_ms(4'000));
        return timers.ready_in(spec, at_ms(5'000));
    };
    CHECK(present(wait_after(haste_mode::live, 2)) == 2_s);
    CHECK(present(wait_after(haste_mode::snapshot, 2)) == 5_s);
    CHECK(present(wait_after(haste_mode::none, 0)) == 5_s);
    CHECK_FALSE(wait_after(haste_mode::live, -1));
}

TEST_CASE("pausing and changing the rate many times loses no time") {
    cooldowns timers = with_all_spent(blink);
    instant now;
    for (int i = 0; i < 1'000; ++i) {
        timers.set_rate(0, now);
        timers.set_rate(0.7, now += 5_ms);
        timers.set_rate(1.3, now += 7_us);
        timers.set_rate(1, now += 7_us);
    }
    CHECK(present(timers.ready_in(blink, now)) == 10_s - 14_ms);
}

TEST_CASE("a thousand charges, a thousand cooldowns and 400 days all fit") {
    const duration long_time = std::chrono::hours{24 * 400};
    const cooldown_spec stock{.id = skill_id{UINT32_MAX}, .length = long_time, .charges = 1'000};
    cooldowns timers = with_all_spent(stock);
    for (std::uint32_t id = 1; id <= 1'000; ++id) {
        REQUIRE(timers.try_use({.id = skill_id{id}, .length = 1_s}, {}));
    }
    for (std::uint32_t id = 1; id <= 1'000; ++id) {
        REQUIRE_FALSE(timers.ready({.id = skill_id{id}, .length = 1_s}, at_ms(999)));
    }
    CHECK_FALSE(timers.ready(stock, instant{long_time} - 1_us));
    CHECK(timers.charges(stock, instant{long_time * 91}) == 91);
}

TEST_CASE("cooldowns whose ids share their low bits keep their own times") {
    dice roll{3};
    cooldowns timers;
    std::array<instant, 11> ready_at{};
    for (instant now; now < at_ms(20'000); now += 10_ms) {
        const int chosen = roll.between(0, 10);
        const cooldown_spec spec{.id = skill_id{static_cast<std::uint32_t>(1 + chosen * 64)},
                                 .length = 70_ms * (1 + chosen)};
        instant& expected = ready_at.at(static_cast<std::size_t>(chosen));
        REQUIRE(timers.try_use(spec, now) == (now >= expected));
        expected = now >= expected ? now + spec.length : expected;
    }
}

TEST_CASE("one late poll gives every beat of a channel, each at its own time") {
    const cast_spec channel{.length = 3_s,
                            .hits = {{.at = 1_s, .every = 1_s, .times = 3}, {.at = 2_s}}};
    cast_timer cast;
    cast.start(channel, at_ms(100), 2);
    CHECK(cast.ends(channel) == at_ms(1'600));
    CHECK_FALSE(cast.poll(channel, at_ms(599)));

    std::string beats;
    while (const auto beat = cast.poll(channel, at_ms(60'000))) {
        beats += fmt::format("{}@{} ", beat->is_hit ? std::to_string(beat->hit) : "end",
                             beat->at.us() / 1'000);
    }
    CHECK(beats == "0@600 0@1100 1@1100 0@1600 end@1600 ");
    CHECK_FALSE(cast.active());
}

TEST_CASE("a hastened time rounds up to the microsecond, and a rate of 0 counts as 1") {
    const cast_spec spell{.length = 1_s};
    cast_timer cast;
    cast.start(spell, {}, 3);
    CHECK(cast.ends(spell) == instant{333'334_us});
    cast.start(spell, {}, 0);
    CHECK(cast.ends(spell) == at_ms(1'000));
}

TEST_CASE("fmt prints times, places and events") {
    CHECK(fmt::format("{} {} {:>7}", 2150_ms, spot(1'400, -50), fixed{-0.5}) ==
          "2.15 s (1.4, 0, -0.05)    -0.5");
    const event hurt{.at = at_ms(900), .amount = 35, .kind = event_kind::damaged};
    CHECK(fmt::format("{}", hurt) == "0.9 s nobody damaged amount 35");
}

} // namespace
} // namespace test
