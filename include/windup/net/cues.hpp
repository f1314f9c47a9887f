#pragma once

#include <windup/combat/event.hpp>

namespace windup {

/// Where a client's cue comes from.
enum class cue_kind : std::uint8_t {
    predicted, ///< The client's own prediction. If it is right, nothing more is heard of it.
    reported,  ///< From the server, and not predicted.
    withdrawn, ///< A prediction that was wrong. Stop its sound or its clip.
};

/// An event to show, given once however often it is replayed or sent.
struct cue {
    cue_kind kind{};
    event what{};
    /// Counts up from 1. A withdrawal has the number of its prediction.
    std::uint64_t number = 0;
};

namespace detail {

constexpr auto keywords(type_tag<cue_kind> /*type*/) {
    return word_list("predicted", "reported", "withdrawn");
}

} // namespace detail

} // namespace windup
