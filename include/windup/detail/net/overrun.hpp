#pragma once

#include <windup/detail/core/arithmetic.hpp>

#include <utility>

namespace windup::detail {

/// Tells a client that keeps passing a limit from the backlog of a server's stall, which ends.
class overrun {
public:
    /// It is a flood once it has lasted for that many steps.
    explicit overrun(std::int64_t patience) : patience_{patience} {}

    /// The limit has been passed in this step.
    void note() { is_over_ = true; }
    [[nodiscard]] bool is_flood() const { return is_over_ && steps_ == patience_; }

    void end_step() {
        steps_ =
            clamped<std::int64_t>(steps_ + (std::exchange(is_over_, false) ? 1 : -1), 0, patience_);
    }

private:
    std::int64_t patience_;
    std::int64_t steps_ = 0;
    bool is_over_ = false;
};

} // namespace windup::detail
