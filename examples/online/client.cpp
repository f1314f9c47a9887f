// online_client CONTENT PORT: walks up to an enemy on loopback, and kicks it until it dies.

#include <windup/io/json.hpp>
#include <windup/net/client.hpp>

#include <enet/enet.h>

#include <chrono>
#include <iostream>

int main(int argc, char** argv) {
    using namespace windup::literals;
    const auto content = windup::load_content(argc == 3 ? argv[1] : "content.json");
    ENetAddress address{0, static_cast<enet_uint16>(argc == 3 ? std::atoi(argv[2]) : 7777)};
    const bool ready = enet_initialize() == 0 && enet_address_set_host(&address, "127.0.0.1") == 0;
    ENetHost* host = ready ? enet_host_create(nullptr, 1, 1, 0, 0) : nullptr;
    if (!content || host == nullptr) {
        std::cerr << (content ? "cannot open a socket\n" : content.error());
        return 1;
    }
    ENetPeer* server = enet_host_connect(host, &address, 1, 0);
    windup::net_client client{*content};
    const windup::skill_id kick = content->find_skill("kick")->id;

    // ENet's own clock is the wall clock, which can jump.
    const auto clock = [] {
        return windup::duration{std::chrono::steady_clock::now().time_since_epoch()};
    };
    bool has_won = false;
    for (const windup::duration end = clock() + 20_s; !has_won && clock() < end;) {
        for (ENetEvent event; enet_host_service(host, &event, 10) > 0;) {
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                // Or ENet drops packets whenever the ping rises.
                enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                             ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
            } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                client.receive({event.packet->data, event.packet->dataLength}, clock());
                enet_packet_destroy(event.packet);
            }
        }
        client.update(clock());

        client.for_each_actor([&](const windup::seen_actor& actor) { // A game draws them here.
            if (const auto self = client.self(); self && actor.team != self->team()) {
                const bool is_close = actor.at.x - self->position().x < 1.5_m;
                client.submit(
                    windup::move{is_close ? windup::direction{} : windup::direction{1, 0}});
                if (is_close && self->why_not(kick) == windup::refusal::none) {
                    client.submit(windup::press{kick});
                }
            }
        });
        for (const auto& [kind, what, number] : client.take_cues()) {
            std::cout << to_string(kind) << ' ' << to_string(what.kind) << '\n';
            has_won = has_won || what.kind == windup::event_kind::died;
        }

        if (const auto bytes = client.send(clock())) {
            ENetPacket* packet =
                enet_packet_create(bytes->data(), bytes->size(), ENET_PACKET_FLAG_UNSEQUENCED);
            if (enet_peer_send(server, 0, packet) != 0) {
                enet_packet_destroy(packet);
            }
        }
    }
    std::cout << (has_won ? "won" : to_string(client.status())) << '\n';
    enet_peer_disconnect_now(server, 0);
    enet_host_destroy(host);
    return has_won ? 0 : 1;
}
