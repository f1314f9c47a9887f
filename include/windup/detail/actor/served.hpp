#pragma once

// What a server keeps with an actor, so that it outlasts a restart from a save.

#include <windup/detail/actor/stored_fields.hpp>

namespace windup::detail {

/// Whether a client commands it. A server that finds no such client stops it.
struct remote_control {
    static constexpr std::uint32_t tag = 39;

    bool is_on = false;

    static bool is_used_by(const auto& /*tables*/) { return false; }
};

constexpr void stored_fields(type_tag<remote_control> /*type*/, auto visit) {
    visit(stored{1}, &remote_control::is_on);
}

/// One byte of its label.
struct label_byte {
    static constexpr std::uint32_t tag = 40;

    std::uint8_t value = 0;

    static bool is_used_by(const auto& /*tables*/) { return false; }
};

constexpr void stored_fields(type_tag<label_byte> /*type*/, auto visit) {
    visit(stored{1}, &label_byte::value);
}

} // namespace windup::detail
