// A server and a client over a game's own Space and Rules, in a file that compiles none of the
// three.

#include "own_content.hpp"

#include <windup/net/client.hpp>
#include <windup/net/server.hpp>
#include <windup/windup.hpp>

#include <cstdio>

namespace own_world {

using namespace windup::literals;

/// Everyone stands on one line.
struct corridor : windup::space_defaults {
    std::vector<std::pair<windup::actor_id, windup::distance>> along{};

    void add(windup::actor_id id, const windup::body& shape, windup::instant /*now*/) {
        along.resize(std::max<std::size_t>(along.size(), id.slot() + 1));
        along[id.slot()] = {id, shape.at.x};
    }
    void place(windup::actor_id id, windup::position at, windup::instant /*now*/) {
        along[id.slot()].second = at.x;
    }
    [[nodiscard]] windup::position position_of(windup::actor_id id) const {
        return {.x = along[id.slot()].second};
    }
    void for_each_near(const windup::search& /*area*/, auto visit) const {
        for (const auto& each : along) {
            visit(each.first);
        }
    }
    void push(windup::actor_id id, windup::offset by, windup::instant /*now*/) {
        along[id.slot()].second = along[id.slot()].second + by.x;
    }
};

struct doubled_damage : windup::default_rules {
    static std::int64_t damage_of(const windup::blow& dealt) { return 2 * dealt.amount.rounded(); }
};

} // namespace own_world

int main() {
    using namespace own_world;
    constexpr windup::skill_id kick{1};
    const windup::content content = own_content();
    windup::basic_world<corridor, doubled_damage> fight{content};
    const windup::actor_id hero = fight.spawn({.taught_only = true});
    fight.teach(hero, kick);
    const windup::actor_id ogre = fight.spawn({.team = 2, .at = {.x = 1_m}});

    windup::basic_net_server server{fight};
    windup::basic_net_client<corridor, doubled_damage> client{content};
    const windup::client_id player = server.connect();
    server.control(player, hero);
    for (windup::duration now; now < 2_s; now = now + 50_ms) {
        client.update(now);
        if (now == 500_ms) {
            client.submit(windup::press{kick});
        }
        if (const auto datagram = client.send(now)) {
            server.receive(player, *datagram);
        }
        server.send(server.step(), [&](windup::client_id /*to*/, auto datagram) {
            client.receive(datagram, now);
        });
    }
    std::printf("%d health, %g m along\n", client.find(ogre)->health,
                client.find(ogre)->at.x.metres());
}
