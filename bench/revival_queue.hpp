#pragma once

#include "workload.hpp"

namespace bench {

/// The fallen, in the order in which they come back. It never allocates after it is made.
template <class Id>
class revival_queue {
public:
    explicit revival_queue(std::size_t monsters) : ring_(monsters + 1) {}

    [[nodiscard]] std::size_t bytes() const { return ring_.size() * sizeof(entry); }

    void add(Id id) {
        ring_[back_] = {id, tick_ + revival_ticks};
        back_ = next(back_);
    }

    /// Call it once at the start of each tick.
    template <class Revive>
    void tick(Revive revive) {
        for (; front_ != back_ && ring_[front_].due <= tick_; front_ = next(front_)) {
            revive(ring_[front_].id);
        }
        ++tick_;
    }

private:
    struct entry {
        Id id{};
        int due = 0;
    };

    [[nodiscard]] std::size_t next(std::size_t at) const {
        return at + 1 == ring_.size() ? 0 : at + 1;
    }

    std::vector<entry> ring_;
    std::size_t front_ = 0;
    std::size_t back_ = 0;
    int tick_ = 0;
};

} // namespace bench
