#pragma once

#include <windup/net/connection.hpp>
#include <windup/sim/world_access.hpp>

namespace windup {

struct client_message {
    client_id from{};
    message said{};
};

/// Serves one world to clients that it does not trust. It opens no socket: the game hands it each
/// datagram that comes, and sends those that it gives back. They may be lost, repeated or
/// reordered.
template <class World>
class basic_net_server {
public:
    /// Sets the world's lateness and history. The world must outlast the server, and stay where it
    /// is.
    explicit basic_net_server(World& served, const server_def& def = {})
        : world_{&served}, def_{detail::in_range(def)} {
        served.set_lateness(def_.allowance);
        served.set_history(def_.history);
    }

    [[nodiscard]] const server_def& def() const { return def_; }

    // Clients

    /// It is sent nothing until it has spoken, and sees nothing until it controls an actor.
    client_id connect() {
        const client_id made{++connected_};
        clients_.try_emplace(made, def_, world_->now(), ++sessions_);
        return made;
    }

    /// Lets go of its actors, which stay in the world.
    void disconnect(client_id client) {
        for (const detail::connection* found = find(client);
             found != nullptr && !found->owned.empty();) {
            let_go(found->owned.back());
        }
        clients_.erase(client);
    }

    /// Lets the client command an actor, in place of whoever did. It sees through its first.
    net_fault control(client_id client, actor_id actor) {
        detail::connection* found = find(client);
        if (found == nullptr || !world_->find(actor)) {
            return found == nullptr ? net_fault::not_connected : net_fault::not_yours;
        }
        if (owns(*found, actor)) {
            return net_fault::none;
        }
        std::erase_if(found->owned, [&](actor_id id) { return !world_->find(id); });
        if (found->owned.size() >= limits::controlled_actors) {
            return net_fault::too_large;
        }
        let_go(actor);
        found->owned.push_back(actor);
        return net_fault::none;
    }

    /// Takes an actor from its client. It stops walking and holding a skill in the next step.
    void let_go(actor_id actor) {
        for (auto& [id, each] : clients_) {
            if (const auto view = world_->find(actor); std::erase(each.owned, actor) != 0 && view) {
                world_->submit(actor, release{view->held()});
                world_->submit(actor, move{});
                world_->submit(actor, look_back{});
            }
        }
    }

    /// Shows clients something of the game's own with an actor, such as its name and model.
    net_fault set_label(actor_id actor, std::string_view label) {
        if (label.size() > limits::label_bytes) {
            return net_fault::too_large;
        }
        scene_.labels[actor] = label;
        return net_fault::none;
    }

    /// Nothing for an unknown client.
    [[nodiscard]] std::optional<client_report> report(client_id client) const {
        const auto found = clients_.find(client);
        return found == clients_.end() ? std::nullopt : std::optional{found->second.report};
    }

    // Each tick

    /// Bytes that cannot be read change nothing.
    net_fault receive(client_id from, std::span<const std::uint8_t> datagram) {
        detail::connection* found = find(from);
        return found == nullptr
                   ? net_fault::not_connected
                   : found->blame(
                         found->receive(datagram, world_->content().client_hash(), world_->now()),
                         world_->now());
    }

    /// Runs the clients' commands in one step of the world.
    std::span<const event> step() {
        submit_commands();
        return world_->step(def_.tick);
    }

    /// The game's own commands that fell in the last step, in each client's order.
    [[nodiscard]] std::span<const client_message> messages() const { return messages_; }

    /// Call it once after each step. It calls `out(client_id, std::span<const std::uint8_t>)` for
    /// each datagram.
    template <class Out>
    void send(std::span<const event> happened, Out out) {
        publish(happened);
        for (const auto& each : clients_) {
            send_to(each.first,
                    [&](std::span<const std::uint8_t> datagram) { out(each.first, datagram); });
        }
    }

    // The parts of `step` and `send`

    /// For a game that steps the world itself, by exactly `def().tick`.
    void submit_commands() {
        messages_.clear();
        const bool went_back = world_->now() < published_;
        if (went_back) {
            scene_.actors = {};
            scene_.things = {};
        }
        for (auto& each : clients_) {
            if (went_back || each.second.has_been_replaced()) {
                each.second.start_afresh(def_, world_->now(), ++sessions_);
            }
            review_actors(each.second);
            each.second.datagrams.refill(def_.tick);
            each.second.inbox.drain(world_->now(), def_.tick,
                                    [&](detail::order& due) { run(each.first, each.second, due); });
        }
    }

    /// The world must not change between this and the last `send_to`.
    void publish(std::span<const event> happened) {
        published_ = world_->now();
        scene_.publish(arena(), happened, def_.view);
    }

    /// Call it once for each client after `publish`. Different clients may be on different threads.
    template <class Out>
    void send_to(client_id client, Out out) {
        if (detail::connection* found = find(client)) {
            for (const bytes& datagram : found->send(arena(), scene_, def_)) {
                found->report.bytes_sent += datagram.size();
                out(std::span<const std::uint8_t>{datagram});
            }
        }
    }

private:
    [[nodiscard]] const auto& arena() const {
        return detail::world_access::arena(std::as_const(*world_));
    }

    detail::connection* find(client_id client) {
        const auto found = clients_.find(client);
        return found == clients_.end() ? nullptr : &found->second;
    }

    static bool owns(const detail::connection& client, actor_id actor) {
        return std::count(client.owned.begin(), client.owned.end(), actor) != 0;
    }

    /// An id that no actor ever has.
    static constexpr aim nobody = actor_id{1};

    /// Its actor would turn to face someone out of view, and so give away where they are.
    static bool is_fair(const detail::connection& client, aim target) {
        return !target.actor() || target == nobody || client.knows_of(target.actor());
    }

    void review_actors(detail::connection& client) {
        std::erase_if(client.owned, [&](actor_id id) { return !world_->find(id); });
        for (const actor_id id : client.owned) {
            const detail::actor_record& actor = *arena().actors.find(id);
            // A hold on someone unseen does nothing, and goes on when they are seen again.
            if (const aim target = arena().actors.cold(actor).held.target;
                actor.holding && !is_fair(client, target) &&
                detail::as_seen(arena(), actor, target)) {
                world_->submit(id, hold{world_->find(id)->held(), nobody});
            }
        }
    }

    void run(client_id id, detail::connection& client, detail::order& due) {
        if (!due.actor) {
            messages_.push_back({id, std::move(due.said)});
        } else if (!owns(client, due.actor)) {
            client.blame(net_fault::not_yours, world_->now());
        } else {
            const auto censor = [&](auto& part) {
                if constexpr (std::is_same_v<decltype(part), aim&>) {
                    part = is_fair(client, part) ? part : nobody;
                }
            };
            std::visit([&](auto& asked) { detail::for_each_field(asked, censor); }, due.asked);
            world_->submit(due.actor, due.asked, due.at);
        }
    }

    World* world_;
    server_def def_;
    std::map<client_id, detail::connection> clients_;
    std::uint32_t connected_ = 0;
    std::uint32_t sessions_ = 0;
    /// The world's time when it was last published.
    instant published_;
    detail::scene scene_;
    std::vector<client_message> messages_;
};

using net_server = basic_net_server<world>;

} // namespace windup
