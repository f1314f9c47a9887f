#pragma once

#include <windup/core/bytes.hpp>
#include <windup/core/ids.hpp>
#include <windup/core/text.hpp>
#include <windup/core/time.hpp>

#include <string>

namespace windup {

/// Peers talk only if theirs are equal.
inline constexpr std::uint32_t protocol_version = 3;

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
    no_skill_book, ///< The actor knows every skill, so no client may control it. Spawn it
                   ///< `taught_only`, or with a class.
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
                     "not_yours", "flooding", "ahead_of_time", "too_large", "no_skill_book");
}

} // namespace detail

} // namespace windup
