#pragma once

#include <windup/core/bytes.hpp>
#include <windup/net/client_def.hpp>
#include <windup/net/cues.hpp>
#include <windup/net/protocol.hpp>
#include <windup/net/seen_actor.hpp>
#include <windup/sim/any_world.hpp>

#include <memory>

namespace windup::detail {

class client_session;

/// The whole of `basic_net_client`, which documents these calls, for any kind of world. `world` is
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
        fixed time_scale{};
    };

    client_core(any_world& world, const client_def& def);
    client_core(const client_core& other);
    client_core(client_core&& other) noexcept;
    client_core& operator=(const client_core& other);
    client_core& operator=(client_core&& other) noexcept;
    ~client_core();

    net_fault receive(const any_world& world, std::span<const std::uint8_t> datagram,
                      duration local);
    void update(any_world& world, duration local);
    net_fault submit(any_world& world, actor_id actor, const command& asked);
    net_fault submit(any_world& world, const message& said);
    std::vector<cue> take_cues();
    std::optional<bytes> send(const any_world& world, duration local);

    [[nodiscard]] standing stands() const;
    [[nodiscard]] static std::span<const actor_id> owned(const any_world& world);
    /// Null if it has none.
    [[nodiscard]] static actor_id first(const any_world& world);
    [[nodiscard]] std::optional<seen_actor> find(const any_world& world, actor_id id) const;
    [[nodiscard]] std::optional<seen_actor> find_newest(actor_id id) const;
    /// The visitor may move from what it is given.
    void visit_actors(const any_world& world, function_ref<void(seen_actor&)> visit) const;
    /// The next that is shown after that key, which it moves on.
    [[nodiscard]] std::optional<thing_info> thing_after(const any_world& world,
                                                        actor_id& key) const;

    void switch_content(any_world& world, const content& next);
    void set_predicting(bool wanted);

private:
    std::unique_ptr<client_session> session_;
};

} // namespace windup::detail
