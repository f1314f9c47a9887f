#pragma once

// What the datagrams of both directions share.

#include <windup/detail/save/codec.hpp>
#include <windup/net/protocol.hpp>

namespace windup::detail {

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
    archive.require(archive.byte(mark) == mark, "it is not this kind of datagram");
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

} // namespace windup::detail
