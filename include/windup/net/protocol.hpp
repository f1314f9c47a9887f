#pragma once

#include <windup/save/codec.hpp>

namespace windup {

/// Peers talk only if theirs are equal.
inline constexpr std::uint32_t protocol_version = 1;

/// Names one connection to a server. None is ever used again.
using client_id = basic_id<struct client_kind>;

/// Why a datagram or a command was not taken as it came.
enum class net_fault : std::uint8_t {
    none,
    malformed,
    wrong_protocol,
    wrong_content, ///< The two client hashes differ.
    not_connected, ///< The client is unknown, or has had no state from the server yet.
    not_yours,     ///< The client does not control that actor.
    flooding,      ///< Datagrams or commands came faster than they are taken.
    ahead_of_time, ///< A command was dated past the allowance, and was brought back to it.
    too_large,     ///< Something is past its limit.
};

/// A command of the game's own, such as a line of chat. It arrives once, in order with the rest.
struct message {
    std::uint32_t kind = 0;
    /// Up to `limits::message_bytes`. On a server it may hold anything.
    std::string body{};
};

namespace detail {

constexpr auto keywords(type_tag<net_fault> /*type*/) {
    return word_list("none", "malformed", "wrong_protocol", "wrong_content", "not_connected",
                     "not_yours", "flooding", "ahead_of_time", "too_large");
}

/// Of something that is sent until it is known to have arrived.
enum class fate : std::uint8_t { unsent, flying, arrived };

/// The count nearest to `nearby` whose low bits these are. It is never negative.
constexpr std::uint64_t widened(std::uint16_t low_bits, std::uint64_t nearby) {
    const auto ahead = static_cast<std::int16_t>(low_bits - static_cast<std::uint16_t>(nearby));
    return ahead < 0 && magnitude(ahead) > nearby
               ? low_bits
               : nearby + static_cast<std::uint64_t>(std::int64_t{ahead});
}

/// A datagram of any version starts with its direction and its version. Returns whether that is
/// ours.
template <class Archive>
bool code_greeting(Archive& archive, std::uint8_t mark, std::uint32_t& version) {
    archive.insist(archive.byte(mark) == mark, "it is not this kind of datagram");
    const std::uint32_t read = up_to(archive, version, UINT32_MAX);
    version = archive.failed() ? protocol_version : read;
    return version == protocol_version;
}

template <class Datagram>
net_fault read_datagram(std::span<const std::uint8_t> given, Datagram& read) {
    if (given.size() > limits::datagram_bytes) {
        return net_fault::too_large;
    }
    const bool is_whole = read_whole(given, read).empty();
    if (read.version != protocol_version) {
        return net_fault::wrong_protocol;
    }
    return is_whole ? net_fault::none : net_fault::malformed;
}

} // namespace detail

} // namespace windup
