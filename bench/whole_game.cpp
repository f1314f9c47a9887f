// A file that uses each part of the library, for bench/compile_time.

#include <windup/io/json.hpp>
#include <windup/net/client.hpp>
#include <windup/net/server.hpp>
#include <windup/npc/director.hpp>
#include <windup/save/world_save.hpp>
#include <windup/view/hotbar.hpp>
#include <windup/windup.hpp>

std::size_t play(const char* path, windup::duration clock) {
    const windup::result<windup::content> content = windup::load_content(path);
    windup::world world{*content};
    windup::npc_director npcs;
    npcs.spawn(world, "wolf", {});
    const windup::actor_id hero = world.spawn({.taught_only = true});

    windup::net_server server{world};
    windup::net_client client{*content};
    const windup::client_id player = server.connect();
    server.control(player, hero);
    client.submit(windup::press{windup::skill_id{1}});
    if (const auto bytes = client.send(clock)) {
        server.receive(player, *bytes);
    }
    const auto events = server.step();
    npcs.update(world, events);
    server.send(events,
                [&](windup::client_id /*to*/, auto bytes) { client.receive(bytes, clock); });
    client.update(clock);

    const windup::result<windup::bytes> saved = windup::save_world(world, &npcs);
    return windup::load_world(*saved, world, &npcs)->dropped.size() +
           windup::hotbar::for_actor(world, hero).slot(0, world, hero).tooltip.size();
}
