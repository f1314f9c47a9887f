// Two players push crates around a walled yard. Box2D moves everyone, on the server and on each
// predicting client, over a simulated link of 300 ms that loses one datagram in ten.

#include "physics_space.hpp"

#include <windup/net/client.hpp>
#include <windup/net/server.hpp>
#include <windup/net/simulated_link.hpp>

#include <deque>
#include <iostream>

namespace crates {

using namespace windup::literals;

constexpr windup::skill_id shove{1};
constexpr windup::distance hero_radius = 0.4_m;

/// Four walls and two pillars.
const std::array<fixed_box, 6> yard{{{{0, 7}, {8, 1}},
                                     {{0, -7}, {8, 1}},
                                     {{7, 0}, {1, 8}},
                                     {{-7, 0}, {1, 8}},
                                     {{3, 0}, {0.8F, 1.5F}},
                                     {{-2, -3}, {1.5F, 0.3F}}}};

windup::content skills() {
    return *windup::compile(
        {.skills = {{.id = shove,
                     .key = "shove",
                     .level = 1,
                     .cooldown = 1_s,
                     .cast = 300_ms,
                     .moving = windup::moving_mode::free,
                     .target = windup::target_mode::self,
                     .hits = {{.at = 150_ms,
                               .area = windup::area_def{.radius = 2_m},
                               .effects = {windup::push{.distance = 2_m, .speed = 10}}}}}}});
}

/// How far a hero who is drawn there is inside a fixed body, in metres.
float depth_of(windup::position drawn) {
    float deepest = 0;
    for (const fixed_box& each : yard) {
        const b2Vec2 outside = b2Abs(to_box2d(drawn) - each.centre) - each.half_size;
        const float gap =
            b2Max(outside, b2Vec2_zero).Length() + std::min(std::max(outside.x, outside.y), 0.0F);
        deepest = std::max(deepest, static_cast<float>(hero_radius.metres()) - gap);
    }
    return deepest;
}

struct tally {
    int pressed = 0;
    int cast = 0;
    int withdrawn = 0;
    int crates_pushed = 0;
    float deepest = 0;
};

struct player {
    windup::client_id id;
    windup::simulated_link up;
    windup::simulated_link down;
    windup::basic_net_client<physics_space> client{skills(), physics_space{yard}};

    /// It turns every two seconds, whatever is in the way, and shoves whenever it can.
    void play(windup::duration now, tally& seen) {
        const windup::keyed_dice dice{
            windup::hasher{}.add(up.def.seed, now.us() / 2'000'000).value()};
        client.submit(windup::move{{dice.roll(0) * 4 - 2, dice.roll(1) * 4 - 2}});
        if (client.self()->ready_in(shove) == 0_s) {
            client.submit(windup::press{shove});
            ++seen.pressed;
        }
    }

    void frame(windup::duration now, bool is_playing, tally& seen) {
        down.receive(now, [&](auto datagram) { client.receive(datagram, now); });
        client.update(now);
        if (is_playing && client.self()) {
            play(now, seen);
        }
        for (const windup::cue& each : client.take_cues()) {
            seen.withdrawn += each.kind == windup::cue_kind::withdrawn ? 1 : 0;
        }
        client.for_each_actor([&](const windup::seen_actor& drawn) {
            if (drawn.entity != crate_entity) {
                seen.deepest = std::max(seen.deepest, depth_of(drawn.at));
            }
        });
        if (const auto datagram = client.send(now)) {
            up.send(*datagram, now);
        }
    }
};

/// A minute of play, and two seconds for the last commands to arrive.
void play_match(std::uint64_t seed, tally& seen) {
    windup::basic_world<physics_space> world{skills(), physics_space{yard}};
    windup::basic_net_server server{world};
    for (const windup::distance x : {-4_m, -2_m, 0_m, 5_m}) {
        world.spawn({.team = 2, .at = {.x = x, .z = 2_m}, .radius = 0.5_m, .entity = crate_entity});
    }
    std::deque<player> players;
    for (const windup::distance x : {-1_m, 1_m}) {
        const auto link = [&](int way) {
            return windup::simulated_link{
                {300_ms, 30_ms, 0.1, 0, windup::hasher{}.add(seed, players.size(), way).value()}};
        };
        const windup::actor_id hero =
            world.spawn({.at = {.x = x}, .radius = hero_radius, .taught_only = true});
        world.teach(hero, shove);
        server.control(players.emplace_back(player{server.connect(), link(0), link(1)}).id, hero);
    }
    for (windup::duration now; now < 62_s; now = now + 10_ms) {
        for (player& each : players) {
            each.frame(now, now < 60_s, seen);
            each.up.receive(now, [&](auto datagram) { server.receive(each.id, datagram); });
        }
        if (now.us() % server.def().tick.us() != 0) {
            continue;
        }
        const std::span<const windup::event> events = server.step();
        for (const windup::event& each : events) {
            seen.cast += each.kind == windup::event_kind::cast_started ? 1 : 0;
            seen.crates_pushed += each.kind == windup::event_kind::pushed ? 1 : 0;
        }
        server.send(events, [&](windup::client_id to, auto datagram) {
            players[to == players[0].id ? 0 : 1].down.send(datagram, now);
        });
    }
}

} // namespace crates

int main() {
    crates::tally seen;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        crates::play_match(seed, seen);
    }
    std::cout << seen.pressed << " presses, " << seen.pressed - seen.cast << " lost, "
              << seen.withdrawn << " cues withdrawn\n"
              << seen.crates_pushed << " pushes of a crate\n"
              << "a hero was drawn at most " << std::lround(std::ceil(seen.deepest * 100))
              << " cm inside a fixed body\n";
}
