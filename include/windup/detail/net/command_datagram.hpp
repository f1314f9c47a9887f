#pragma once

#include <windup/detail/net/wire_values.hpp>

namespace windup::detail {

/// One entry of a client's stream.
struct order {
    instant at{};
    /// Null for a message.
    actor_id actor{};
    command asked{};
    message said{};
};

/// Whether a press of that date is too late by now to be what the player wants.
constexpr bool is_stale(instant dated, instant now, duration allowance) {
    return dated + allowance + 1_s < now;
}

/// Which of the server's datagrams have arrived.
struct receipt {
    static constexpr std::uint64_t window = 64;

    /// They count from 1.
    std::uint64_t newest = 0;
    /// Bit n is set if the one n before the newest has not come.
    std::uint64_t missing = UINT64_MAX;

    [[nodiscard]] bool has(std::uint64_t number) const {
        return number <= newest && newest - number < window &&
               (missing >> (newest - number) & 1U) == 0;
    }

    [[nodiscard]] bool is_too_old(std::uint64_t number) const { return number + window <= newest; }

    /// It is not too old.
    void add(std::uint64_t number) {
        if (number > newest) {
            const std::uint64_t gap = number - std::exchange(newest, number);
            missing = gap >= window ? UINT64_MAX : ~(~missing << gap);
        }
        missing &= ~(std::uint64_t{1} << (newest - number));
    }
};

/// All that a client sends.
struct command_datagram {
    std::uint32_t version = protocol_version;
    std::uint64_t client_hash = 0;
    /// As the server last gave it, or 0 until the client has a state.
    std::uint32_t session = 0;
    /// The client's own clock, which only ever comes back to it as a measure of delay.
    instant stamp{};
    /// Its `newest` has only the low 16 bits.
    receipt heard{};
    /// The number of the newest owner's state that it has whole.
    std::uint64_t state = 0;
    /// The low bits of the first order's number.
    std::uint16_t first = 0;
    /// What the orders' times are measured from.
    instant now{};
    std::vector<order> orders{};
};

/// Calls `visit` with each of a command's fields.
template <class Asked, class Visit>
void for_each_field(Asked& asked, Visit visit) {
    if constexpr (requires { asked.target; }) {
        visit(asked.skill);
        visit(asked.target);
        if constexpr (std::is_same_v<Asked, press>) {
            visit(asked.approach);
        }
    } else if constexpr (std::is_same_v<Asked, release> || std::is_same_v<Asked, proceed>) {
        visit(asked.skill);
    } else if constexpr (std::is_same_v<Asked, move>) {
        visit(asked.way);
    } else if constexpr (std::is_same_v<Asked, move_to>) {
        visit(asked.goal);
        visit(asked.notice);
        visit(asked.afterwards);
    } else if constexpr (std::is_same_v<Asked, turn>) {
        visit(asked.towards);
    } else if constexpr (std::is_same_v<Asked, look_back>) {
        visit(asked.lag);
    } else {
        static_assert(std::is_same_v<Asked, cancel>);
    }
}

template <class Archive, class... Kinds>
void code_in(Archive& archive, const wire_frame& frame, std::variant<Kinds...>& asked) {
    const std::size_t kind = up_to(archive, asked.index(), sizeof...(Kinds) - 1);
    if constexpr (Archive::reads) {
        asked = std::array{std::variant<Kinds...>{Kinds{}}...}[kind];
    }
    const auto code_field = [&](auto& part) {
        if constexpr (requires { code_in(archive, frame, part); }) {
            code_in(archive, frame, part);
        } else {
            code(archive, part);
        }
    };
    std::visit([&](auto& one) { for_each_field(one, code_field); }, asked);
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, order& sent) {
    code_all_in(archive, frame, sent.at, sent.actor);
    if (sent.actor) {
        code_in(archive, frame, sent.asked);
    } else {
        sent.said.kind = up_to(archive, sent.said.kind, UINT32_MAX);
        code_raw(archive, sent.said.body, limits::message_bytes);
    }
}

template <class Archive>
void code_value(Archive& archive, command_datagram& sent) {
    if (!code_greeting(archive, 'w', sent.version)) {
        return;
    }
    sent.heard.newest = up_to(archive, sent.heard.newest, UINT16_MAX);
    sent.first = up_to(archive, sent.first, UINT16_MAX);
    sent.session = up_to(archive, sent.session, UINT32_MAX);
    code_all(archive, sent.client_hash, sent.heard.missing, sent.state);
    code_clock(archive, sent.stamp);
    code_clock(archive, sent.now);
    code_in(archive, wire_frame{sent.now}, sent.orders);
}

/// The command as the server will read it. Nothing if it has no form on the wire.
inline std::optional<command> as_sent(command asked) {
    byte_writer writer;
    code_in(writer, {}, asked);
    return writer.failed() ? std::nullopt : std::optional{asked};
}

} // namespace windup::detail
