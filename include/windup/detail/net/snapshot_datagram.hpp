#pragma once

#include <windup/detail/net/owner_state.hpp>
#include <windup/detail/net/replicas.hpp>

namespace windup::detail {

/// How far a world's clock goes in one of the server's ticks.
constexpr duration step_at(fixed time_scale, duration tick) {
    return duration::from_us((time_scale * tick.us()).rounded());
}

/// How each of a server's datagrams starts.
struct snapshot_header {
    /// What the origin is rounded to.
    static constexpr std::int64_t origin_step = 1'024;

    std::uint32_t version = protocol_version;
    wire_frame frame{};
    /// How far pauses have put the world's clock behind the server's, and how fast it now runs.
    duration held_back{};
    fixed time_scale = 1;
    /// Changes when the server starts afresh with this client. All else that is counted is counted
    /// within it.
    std::uint32_t session = 0;
    /// Whether the client has yet to speak as part of that session. Only such a datagram starts
    /// one.
    bool is_greeting = false;
    /// The stamp of one of the client's latest datagrams. If that is news, it is the slowest since
    /// the last time, and this is how long ago it came, in whole milliseconds.
    instant stamp{};
    std::optional<duration> waited{};
    /// The low bits of how many of the client's orders the server has taken.
    std::uint16_t taken = 0;
    /// The server's, if the client's differs. Then there is nothing more.
    std::optional<std::uint64_t> wanted_hash{};
    /// The low bits of its own number.
    std::uint16_t number = 0;
    /// What the client has lately done wrong.
    net_fault fault = net_fault::none;

    /// The server's own clock.
    [[nodiscard]] instant clock() const { return frame.now + held_back; }
};

/// Returns whether sections may follow.
template <class Archive>
bool code_header(Archive& archive, snapshot_header& sent) {
    if (!code_greeting(archive, 'W', sent.version)) {
        return false;
    }
    constexpr auto longest = static_cast<std::uint64_t>(limits::world_age.us());
    bool is_off_pace = sent.held_back != duration{} || sent.time_scale != 1;
    bool has_waited = sent.waited.has_value();
    bool has_fault = sent.fault != net_fault::none;
    bool is_notice = sent.wanted_hash.has_value();
    code_flags(archive, is_off_pace, sent.is_greeting, has_waited, has_fault, is_notice);
    code_clock(archive, sent.frame.now);
    code_clock(archive, sent.stamp);
    sent.session = static_cast<std::uint32_t>(low_bytes<4>(archive, sent.session));
    sent.taken = up_to(archive, sent.taken, UINT16_MAX);
    if (is_notice) {
        sent.wanted_hash = low_bytes<8>(archive, sent.wanted_hash.value_or(0));
        return false;
    }
    sent.number = static_cast<std::uint16_t>(low_bytes<2>(archive, sent.number));
    if (is_off_pace) {
        sent.held_back = duration::from_us(up_to(archive, sent.held_back.us(), longest));
        sent.time_scale =
            fixed::from_millionths(up_to(archive, sent.time_scale.millionths(), fixed::scale));
    }
    if (has_waited) {
        const std::int64_t ms = sent.waited.value_or(duration{}).us() / 1'000;
        sent.waited = duration::from_us(up_to(archive, ms, longest / 1'000) * 1'000);
    }
    if (has_fault) {
        code(archive, sent.fault);
    }
    for (std::int64_t* axis : {&sent.frame.origin.x, &sent.frame.origin.z}) {
        constexpr std::int64_t edge = limits::coordinate_mm / snapshot_header::origin_step;
        *axis = bounded(archive, *axis / sent.origin_step, -edge, edge) * sent.origin_step;
    }
    return true;
}

/// After the header come sections, in any order. Each has its kind and how many items follow, in a
/// byte each. One of events then has the number of the first, from which the rest count up.
enum class section : std::uint8_t { state, actors, things, own_events, others_events };

constexpr bool is_of_events(section kind) {
    return kind >= section::own_events;
}

struct numbered_event {
    /// It keeps this if it is sent again.
    std::uint32_t number = 0;
    event told{};
};

/// All that a server sends, as a client reads it. Each can be read without any other.
struct snapshot_datagram : snapshot_header {
    std::optional<state_piece> piece{};
    std::vector<replica_update<actor_replica>> actors{};
    std::vector<replica_update<lasting_replica>> things{};
    std::vector<numbered_event> events{};
};

inline void read_item(byte_reader& archive, snapshot_datagram& sent, section kind,
                      std::uint32_t number) {
    if (kind == section::state) {
        archive.require(!sent.piece, "it has two pieces of state");
        code_in(archive, sent.frame, sent.piece.emplace());
    } else if (kind == section::actors) {
        code_in(archive, sent.frame, sent.actors.emplace_back());
    } else if (kind == section::things) {
        code_in(archive, sent.frame, sent.things.emplace_back());
    } else {
        event& told = sent.events.emplace_back(numbered_event{number, {.ordinal = number}}).told;
        code_event(archive, sent.frame, told, kind == section::others_events);
    }
}

inline void code_value(byte_reader& archive, snapshot_datagram& sent) {
    if (!code_header(archive, sent)) {
        return;
    }
    while (!archive.at_end()) {
        const auto kind = up_to(archive, section{}, static_cast<unsigned>(section::others_events));
        const std::uint32_t count = archive.byte(0);
        const std::uint32_t first = is_of_events(kind) ? up_to(archive, 0U, UINT32_MAX) : 0;
        for (std::uint32_t i = 0; i < count && !archive.failed(); ++i) {
            read_item(archive, sent, kind, first + i);
        }
    }
}

} // namespace windup::detail
