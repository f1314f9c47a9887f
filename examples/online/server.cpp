// online_server CONTENT PORT: serves one fight on loopback, for a minute.

#include <windup/io/json.hpp>
#include <windup/net/pacer.hpp>
#include <windup/net/server.hpp>

#include <enet/enet.h>

#include <chrono>
#include <iostream>
#include <map>

int main(int argc, char** argv) {
    using namespace windup::literals;
    const auto content = windup::load_content(argc == 3 ? argv[1] : "content.json");
    ENetAddress address{0, static_cast<enet_uint16>(argc == 3 ? std::atoi(argv[2]) : 7777)};
    const bool ready = enet_initialize() == 0 && enet_address_set_host(&address, "127.0.0.1") == 0;
    ENetHost* host = ready ? enet_host_create(&address, 32, 1, 0, 0) : nullptr;
    if (!content || host == nullptr) {
        std::cerr << (content ? "cannot listen on that port\n" : content.error());
        return 1;
    }
    std::cout << "listening on port " << host->address.port << '\n' << std::flush;

    windup::world world{*content};
    windup::net_server server{world};
    world.spawn({.team = 2, .at = {.x = 6_m}});
    // By each client's place among ENet's peers.
    std::vector<std::pair<windup::client_id, windup::actor_id>> players(host->peerCount);
    std::map<windup::client_id, ENetPeer*> peers;

    // ENet's own clock is the wall clock, which can jump.
    const auto clock = [] {
        return windup::duration{std::chrono::steady_clock::now().time_since_epoch()};
    };
    for (windup::pacer pace{server.def().tick, clock()}; world.now() < windup::instant{60_s};) {
        if (ENetEvent event; enet_host_service(host, &event, 1) > 0) {
            auto& [client, hero] = players[event.peer->incomingPeerID];
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                // Or ENet drops packets whenever the ping rises.
                enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                             ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
                hero = world.spawn({.taught_only = true}); // Or it could cast the meteor.
                world.teach(hero, content->find_skill("kick")->id);
                client = server.connect();
                server.control(client, hero);
                peers[client] = event.peer;
            } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                server.receive(client, {event.packet->data, event.packet->dataLength});
                enet_packet_destroy(event.packet);
            } else {
                server.disconnect(client);
                world.despawn(hero);
                peers.erase(client);
            }
        }
        if (pace.take_step(clock())) {
            server.send(server.step(), [&](windup::client_id to, auto bytes) {
                ENetPacket* packet =
                    enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED);
                if (enet_peer_send(peers.at(to), 0, packet) != 0) {
                    enet_packet_destroy(packet);
                }
            });
        }
    }
    enet_host_destroy(host);
}
