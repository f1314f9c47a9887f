#pragma once

#include <windup/detail/net/command_datagram.hpp>

#include <deque>

namespace windup::detail {

/// A client's orders. Each is sent until the server has it, and kept until a state shows its
/// result.
class command_outbox {
public:
    static constexpr std::size_t most_unsent = 256;
    static constexpr std::size_t most_kept = 4'096;

    [[nodiscard]] bool has_room(std::size_t orders) const {
        return first_ + kept_.size() + orders <= taken_ + most_unsent &&
               kept_.size() + orders <= most_kept;
    }

    const order& add(order made) { return kept_.emplace_back(std::move(made)); }

    /// How many there have ever been.
    [[nodiscard]] std::uint64_t count() const { return first_ + kept_.size(); }
    [[nodiscard]] bool all_taken() const { return taken_ == count(); }

    /// Those whose results no state has shown yet.
    [[nodiscard]] const std::deque<order>& kept() const { return kept_; }

    /// The latest move among those, if there is one.
    [[nodiscard]] std::optional<direction> last_walk(actor_id actor) const {
        for (auto each = kept_.rbegin(); each != kept_.rend(); ++each) {
            if (const auto* walk = std::get_if<move>(&each->asked);
                walk != nullptr && each->actor == actor) {
                return walk->way;
            }
        }
        return std::nullopt;
    }

    void note_taken(std::uint16_t low_bits) {
        taken_ = clamped(widened(low_bits, taken_), taken_, count());
    }

    void note_run(std::uint64_t orders) {
        for (; first_ < orders && !kept_.empty(); ++first_) {
            kept_.pop_front();
        }
        taken_ = most(taken_, first_);
    }

    void forget_taken() { note_run(taken_); }

    /// Whether a command that has not run is dated before this.
    [[nodiscard]] bool has_one_before(instant then) const {
        const auto first = std::find_if(kept_.begin(), kept_.end(),
                                        [](const order& each) { return bool{each.actor}; });
        return first != kept_.end() && first->at < then;
    }

    /// The clock has gone back.
    void bring_back_to(instant now) {
        for (order& each : kept_) {
            each.at = least(each.at, now);
        }
    }

    /// Adds as many as fit, from the first that the server lacks.
    void fill(command_datagram& sent) const {
        sent.first = static_cast<std::uint16_t>(taken_);
        std::size_t size = size_of(sent) + 1; // The count may grow by a byte.
        for (auto i = static_cast<std::size_t>(taken_ - first_); i < kept_.size(); ++i) {
            order next = kept_[i];
            size += size_in({sent.now}, next);
            if (size > limits::datagram_bytes) {
                return;
            }
            sent.orders.push_back(std::move(next));
        }
    }

private:
    std::deque<order> kept_;
    std::uint64_t first_ = 0;
    std::uint64_t taken_ = 0;
};

} // namespace windup::detail
