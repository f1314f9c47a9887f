#pragma once

#include <cstdint>

namespace windup::detail {

/// Changes whenever a world's views stop being valid, so that a debug build can catch the use of
/// one. It is no part of the state: a copy starts afresh, and a move or an assignment changes it.
class view_epoch {
public:
    view_epoch() = default;
    view_epoch(const view_epoch& /*other*/) {}
    view_epoch(view_epoch&& other) noexcept { other.advance(); }
    ~view_epoch() = default;

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it copies nothing.
    view_epoch& operator=(const view_epoch& /*other*/) {
        advance();
        return *this;
    }
    view_epoch& operator=(view_epoch&& other) noexcept {
        advance();
        other.advance();
        return *this;
    }

    void advance() { ++count_; }
    [[nodiscard]] std::uint32_t count() const { return count_; }

private:
    std::uint32_t count_ = 0;
};

} // namespace windup::detail
