#pragma once

#include <windup/net/client_def.hpp>
#include <windup/net/cues.hpp>
#include <windup/net/protocol.hpp>
#include <windup/net/seen.hpp>
#include <windup/sim/world_state.hpp>

#include <memory>

namespace windup::detail {

class client_session;

/// The whole of `basic_net_client`, which documents these calls, for any kind of world. `sim` is
/// the same world in every call.
class client_core {
public:
    /// Where it stands with the server.
    struct standing {
        net_fault status{};
        net_fault complaint{};
        duration silence{};
        instant now{};
        instant view_time{};
    };

    explicit client_core(const client_def& def);
    client_core(const client_core& other);
    client_core(client_core&& other) noexcept;
    client_core& operator=(const client_core& other);
    client_core& operator=(client_core&& other) noexcept;
    ~client_core();

    net_fault receive(const world_state& sim, std::span<const std::uint8_t> datagram,
                      duration local);
    void update(world_state& sim, duration local);
    net_fault submit(world_state& sim, actor_id actor, const command& asked);
    net_fault submit(world_state& sim, const message& said);
    std::vector<cue> take_cues();
    std::optional<bytes> send(const world_state& sim, duration local);

    [[nodiscard]] standing stands() const;
    [[nodiscard]] std::optional<seen_actor> find(const world_state& sim, actor_id id) const;
    [[nodiscard]] std::optional<seen_actor> find_newest(actor_id id) const;
    /// In order of id, and null after the last. `find` gives nothing for some of them.
    [[nodiscard]] actor_id actor_after(actor_id id) const;
    /// The next that is shown after that key, which it moves on.
    [[nodiscard]] std::optional<thing_info> thing_after(const world_state& sim,
                                                        actor_id& key) const;

    void switch_content(world_state& sim, const content& next);
    void set_predicting(bool wanted);

private:
    std::unique_ptr<client_session> session_;
};

} // namespace windup::detail
