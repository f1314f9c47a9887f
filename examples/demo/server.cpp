// `windup-server`: the demo's server loop. The game itself is in realm.hpp.

#include "inspections.hpp"
#include "options.hpp"
#include "realm.hpp"
#include "server_log.hpp"
#include "snapshots.hpp"
#include "transport.hpp"

#include <windup/net/pacer.hpp>

#include <future>

namespace demo {
namespace {

class server_loop {
public:
    explicit server_loop(const server_options& options)
        : options_{options}, watch_{options.examples}, game_{content_for(options), options.saves,
                                                             1_s * options.save_every_s},
          socket_{options.host, options.port, options.most_players} {}

    /// However it ends, everyone is saved. Throws if someone could not be.
    void run() {
        try {
            serve();
        } catch (...) {
            stop();
            throw;
        }
        stop();
    }

private:
    void serve() {
        fmt::print("listening on {}:{}\n", options_.host, socket_.port());
        const duration start = steady_now();
        const duration tick = game_.server.def().tick;
        pacer pace{tick, start};
        while (!options_.is_over(steady_now() - start) && !game_.cannot_save()) {
            // Reading between ticks keeps the socket's buffer from filling.
            times_.time_reading([this] {
                socket_.poll(
                    [this](const ENetEvent& event, auto payload) { receive(event, payload); });
            });
            if (!pace.take_step(steady_now())) {
                std::this_thread::sleep_for(
                    std::chrono::microseconds{std::min(pace.until_next(steady_now()), 10_ms).us()});
                continue;
            }
            times_.time_tick([this] { step(); });
            if (tick * static_cast<std::int64_t>(times_.count()) >= 1_s * options_.report_every_s) {
                times_.print_and_clear(peers_.size(), pace.skipped());
            }
        }
        times_.print_and_clear(peers_.size(), pace.skipped());
    }

    void stop() {
        const std::string unsaved = game_.close();
        send_partings();
        if (!unsaved.empty()) {
            throw std::runtime_error{"cannot save in " + options_.saves + ":" + unsaved};
        }
    }

    void receive(const ENetEvent& event, std::span<const std::uint8_t> datagram) {
        const auto known = clients_.find(event.peer);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            const client_id client = game_.connect(transport::is_local(*event.peer));
            clients_[event.peer] = client;
            peers_[client] = event.peer;
        } else if (known != clients_.end() && event.type == ENET_EVENT_TYPE_RECEIVE) {
            game_.server.receive(known->second, datagram);
        } else if (known != clients_.end()) {
            drop(known->second);
        }
    }

    void step() {
        const std::span<const event> happened = game_.server.step();
        if (options_.log) {
            print_fight(game_, happened);
        }
        inspections_.update(game_.fight, game_.server, happened,
                            [this](client_id to, std::string_view line) {
                                transport::send(*peers_.at(to), inspector_channel, line);
                            });
        game_.update(happened);
        std::vector<client_id> clients;
        for (const auto& each : peers_) {
            clients.push_back(each.first);
        }
        send_snapshots(game_.server, happened, clients,
                       [this](client_id to, std::span<const std::uint8_t> datagram) {
                           transport::send(*peers_.at(to), game_channel, datagram);
                       });
        send_lines();
        socket_.flush();

        send_partings();
        if (game_.fight.now() >= next_chores_) {
            next_chores_ = game_.fight.now() + 500_ms;
            drop_the_silent();
            reload_if_changed();
        }
    }

    void send_lines() {
        for (const chat_line& line : game_.take_lines()) {
            fmt::print("{}\n", printable(line.text));
            for (const auto& [client, peer] : peers_) {
                if (!line.to || line.to == client) {
                    transport::send(*peer, text_channel, line.text);
                }
            }
        }
    }

    void send_partings() {
        for (const auto& [client, cause] : game_.take_partings()) {
            drop(client, cause);
        }
    }

    void drop(client_id client, parting cause = parting::dropped) {
        if (const auto leaving = peers_.extract(client)) {
            inspections_.drop(game_.fight, client);
            game_.disconnect(client);
            clients_.erase(leaving.mapped());
            enet_peer_disconnect_now(leaving.mapped(), static_cast<enet_uint32>(cause));
        }
    }

    /// Nonsense does not count as speaking.
    void drop_the_silent() {
        std::vector<client_id> silent;
        for (const auto& [client, peer] : peers_) {
            if (game_.fight.now() - game_.server.report(client)->last_heard > 5_s) {
                silent.push_back(client);
            }
        }
        for (const client_id client : silent) {
            fmt::print("client {} has timed out\n", client.value);
            drop(client);
        }
    }

    /// Loading takes longer than a tick should, so it is done on another thread.
    void reload_if_changed() {
        if (!loading_.valid()) {
            loading_ = watch_.has_changed()
                           ? std::async(std::launch::async, load_game, options_.examples)
                           : decltype(loading_){};
        } else if (loading_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
            if (const result<content> next = loading_.get()) {
                for (const problem& each : game_.fight.switch_content(*next).dropped) {
                    fmt::print("{}\n", to_string(each));
                }
                fmt::print("the content is reloaded\n");
            } else {
                fmt::print("the old content stays, since the new is bad:\n{}", next.error());
            }
        }
    }

    const server_options& options_;
    content_watch watch_;
    std::future<result<content>> loading_;
    realm game_;
    inspections inspections_{options_.inspect, [this](actor_id id) { return game_.name_of(id); }};
    transport socket_;
    std::map<client_id, ENetPeer*> peers_;
    std::map<ENetPeer*, client_id> clients_;
    tick_times times_;
    instant next_chores_;
};

int run_server(int argc, char** argv) {
    server_options options;
    if (const std::optional<int> code = parse(argc, argv, options)) {
        return *code;
    }
    catch_stop_signals();
    server_loop{options}.run();
    fmt::print("stopped\n");
    return 0;
}

} // namespace
} // namespace demo

int main(int argc, char** argv) {
    return demo::guarded("windup-server", demo::run_server, argc, argv);
}
