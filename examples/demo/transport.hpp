#pragma once

// ENet, as windup needs it.

#include "game.hpp"

#include <enet/enet.h>

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

namespace demo {

/// windup's datagrams go unreliably and in no order, since it mends losses itself. The server's
/// lines of text, and an inspector's rows, go reliably.
enum channel : enet_uint8 { game_channel, text_channel, inspector_channel, channel_count };

class transport {
public:
    /// A server's.
    transport(const std::string& host, std::uint16_t port, int most_peers) : transport{} {
        const ENetAddress address = address_of(host, port);
        adopt(enet_host_create(&address, static_cast<std::size_t>(most_peers), channel_count, 0, 0),
              "cannot listen on " + host + ":" + std::to_string(port) + "; is that port in use?");
    }

    /// A client's, which starts to connect.
    transport(const std::string& host, std::uint16_t port) : transport{} {
        const ENetAddress address = address_of(host, port);
        adopt(enet_host_create(nullptr, 1, channel_count, 0, 0), "cannot open a socket");
        limit_waiting(*enet_host_connect(host_.get(), &address, channel_count, 0));
    }

    [[nodiscard]] std::uint16_t port() const { return host_->address.port; }

    /// A client's server.
    [[nodiscard]] ENetPeer& server() const { return host_->peers[0]; }

    /// Whether it is at 127.0.0.1.
    static bool is_local(const ENetPeer& peer) {
        return peer.address.host == ENET_HOST_TO_NET_32(0x7f00'0001);
    }

    /// Calls `visit(ENetEvent, bytes)` for what has arrived, and never waits. A flood cannot keep
    /// it from returning.
    template <class Visit>
    void poll(Visit visit) {
        ENetEvent event;
        for (int round = 0; round < 16 && enet_host_service(host_.get(), &event, 0) != 0; ++round) {
            for (bool more = event.type != ENET_EVENT_TYPE_NONE; more;
                 more = enet_host_check_events(host_.get(), &event) > 0) {
                if (event.type == ENET_EVENT_TYPE_CONNECT) {
                    tune(*event.peer);
                }
                const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet{
                    event.packet, enet_packet_destroy};
                visit(event, packet
                                 ? std::span<const std::uint8_t>{packet->data, packet->dataLength}
                                 : std::span<const std::uint8_t>{});
            }
        }
    }

    template <class Bytes>
    static void send(ENetPeer& peer, channel way, const Bytes& payload) {
        ENetPacket* packet = enet_packet_create(payload.data(), payload.size(),
                                                way == game_channel ? ENET_PACKET_FLAG_UNSEQUENCED
                                                                    : ENET_PACKET_FLAG_RELIABLE);
        if (enet_peer_send(&peer, way, packet) != 0) {
            enet_packet_destroy(packet);
        }
    }

    void flush() { enet_host_flush(host_.get()); }

private:
    /// Tells each peer, so that none has to time out.
    static void close(ENetHost* host) {
        enet_host_flush(host);
        for (ENetPeer& peer : std::span{host->peers, host->peerCount}) {
            enet_peer_disconnect_now(&peer, static_cast<enet_uint32>(parting::shut_down));
        }
        enet_host_destroy(host);
    }

    transport() {
        if (static const int failure = enet_initialize(); failure != 0) {
            throw std::runtime_error{"ENet cannot start"};
        }
    }

    static ENetAddress address_of(const std::string& host, std::uint16_t port) {
        ENetAddress address{0, port};
        if (enet_address_set_host(&address, host.c_str()) != 0) {
            throw std::runtime_error{"there is no IPv4 address for " + host};
        }
        return address;
    }

    void adopt(ENetHost* made, const std::string& otherwise) {
        if (made == nullptr) {
            throw std::runtime_error{otherwise};
        }
        host_.reset(made);
        // By default, one peer could make it hold 32 MB.
        made->maximumPacketSize = 2'048;
        made->maximumWaitingData = 65'536;
    }

    static void limit_waiting(ENetPeer& peer) { enet_peer_timeout(&peer, 0, 4'000, 6'000); }

    /// Only once it is connected, since the handshake compares the throttles.
    static void tune(ENetPeer& peer) {
        limit_waiting(peer);
        // ENet would drop unreliable packets whenever the round trip wavers.
        enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    }

    std::unique_ptr<ENetHost, decltype(&close)> host_{nullptr, close};
};

} // namespace demo
