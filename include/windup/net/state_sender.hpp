#pragma once

#include <windup/net/owner_state.hpp>

#include <deque>

namespace windup::detail {

/// Sends one client its own actors' state. A state that fits one piece gives way to a newer one
/// each step. A larger one is sent until the client has all of it, which loss could otherwise keep
/// from ever happening.
class state_sender {
public:
    static constexpr std::size_t most_events = 1'024;

    void add(const event& told) {
        events_.push_back(told);
        if (events_.size() > most_events) {
            forget_events_before(events_before_ + 1);
        }
    }

    /// How many there have ever been.
    [[nodiscard]] std::uint64_t events_added() const { return events_before_ + events_.size(); }

    [[nodiscard]] bool wants_state() const {
        return waiting_.empty() || (pieces_.size() == 1 && waiting_.size() < state_piece::window);
    }

    /// Returns false if it is too large to send.
    bool begin(owner_state& state) {
        sent_state made{number_ + 1, words_of(state, base_.body.size()), events_added()};
        state_update update{base_.number,
                            difference(base_.body, made.body),
                            events_before_,
                            state.at,
                            {events_.begin(), events_.end()}};
        bytes payload = written(update);
        const std::size_t count =
            (payload.size() + state_piece::most_bytes - 1) / state_piece::most_bytes;
        if (count > state_piece::most_pieces) {
            return false;
        }
        if (!pieces_.empty() && !was_sent_) {
            waiting_.pop_back();
        }
        payload_ = std::move(payload);
        pieces_.assign(count, fate::unsent);
        was_sent_ = false;
        number_ = made.number;
        waiting_.push_back(std::move(made));
        return true;
    }

    /// Gives up the states under way, whose content the client will no longer take.
    void restart() {
        base_ = {};
        waiting_.clear();
        pieces_.clear();
    }

    [[nodiscard]] bool has_more() const {
        return std::count(pieces_.begin(), pieces_.end(), fate::unsent) != 0;
    }

    state_piece next() {
        const auto found = std::find(pieces_.begin(), pieces_.end(), fate::unsent);
        const auto index = static_cast<std::size_t>(found - pieces_.begin());
        const auto rest = std::span{payload_}.subspan(index * state_piece::most_bytes);
        *found = fate::flying;
        was_sent_ = true;
        return {number_,
                static_cast<std::uint32_t>(index),
                static_cast<std::uint32_t>(pieces_.size() - 1),
                {rest.data(), rest.data() + least(rest.size(), state_piece::most_bytes)}};
    }

    void settle(std::uint64_t number, std::uint32_t index, bool arrived) {
        if (number == number_ && index < pieces_.size()) {
            pieces_[index] = arrived ? fate::arrived : fate::unsent;
        }
    }

    /// The client has that state whole.
    void acknowledge(std::uint64_t number) {
        const auto found =
            std::find_if(waiting_.begin(), waiting_.end(),
                         [number](const sent_state& each) { return each.number == number; });
        if (found != waiting_.end()) {
            base_ = std::move(*found);
            waiting_.erase(waiting_.begin(), found + 1);
            forget_events_before(base_.events_end);
            pieces_.resize(waiting_.empty() ? 0 : pieces_.size());
        }
    }

private:
    struct sent_state {
        std::uint64_t number = 0;
        encoded_words body{};
        std::uint64_t events_end = 0;
    };

    void forget_events_before(std::uint64_t end) {
        for (; events_before_ < end; ++events_before_) {
            events_.pop_front();
        }
    }

    sent_state base_;
    std::deque<sent_state> waiting_;
    std::deque<event> events_;
    std::uint64_t events_before_ = 0;
    // The newest state.
    std::uint64_t number_ = 0;
    bytes payload_;
    std::vector<fate> pieces_;
    bool was_sent_ = false;
};

} // namespace windup::detail
