#pragma once

#include <windup/core/bytes.hpp>
#include <windup/net/client_report.hpp>
#include <windup/net/server_def.hpp>
#include <windup/sim/any_world.hpp>

#include <memory>
#include <vector>

namespace windup::detail {

/// One client's datagrams of one step, end to end.
struct datagram_list {
    bytes all{};
    std::vector<std::size_t> ends{};
};

/// The whole of `basic_net_server`, which documents these calls, for any kind of world.
class server_core {
public:
    server_core(any_world& served, const server_def& def);
    server_core(const server_core& other);
    server_core(server_core&& other) noexcept;
    server_core& operator=(const server_core& other);
    server_core& operator=(server_core&& other) noexcept;
    ~server_core();

    [[nodiscard]] const server_def& def() const { return def_; }

    client_id connect();
    void disconnect(client_id client);
    net_fault control(client_id client, actor_id actor);
    void let_go(actor_id actor);
    net_fault keep_in_view(client_id client, actor_id actor, bool wanted);
    net_fault set_label(actor_id actor, std::string_view label);
    [[nodiscard]] std::vector<actor_id> owned(client_id client);
    [[nodiscard]] std::optional<client_report> report(client_id client) const;
    /// In order of id. Null after the last.
    [[nodiscard]] client_id client_after(client_id client) const;

    void set_time_scale(fixed scale);
    [[nodiscard]] fixed time_scale() const;
    [[nodiscard]] duration step_length() const;

    net_fault receive(client_id from, std::span<const std::uint8_t> datagram);
    void submit_commands();
    [[nodiscard]] std::span<const client_message> messages() const;
    void publish(std::span<const event> happened);
    /// The caller owns them while it sends, since that may disconnect the client. Then it gives
    /// them back, for their room.
    datagram_list datagrams_for(client_id client);
    void give_back(client_id client, datagram_list sent);

private:
    struct state;

    server_def def_;
    std::unique_ptr<state> state_;
};

} // namespace windup::detail
