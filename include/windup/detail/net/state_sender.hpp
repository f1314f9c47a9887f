#pragma once

#include <windup/detail/net/owner_state.hpp>

namespace windup::detail {

/// Sends one client its own actors' state. A state that fits one piece gives way to a newer one
/// each step. A larger one is sent until the client has all of it, which loss could otherwise keep
/// from ever happening.
class state_sender {
public:
    static constexpr std::size_t most_events = 1'024;

    state_sender() {
        events_.reserve(usual_events);
        waiting_.reserve(usual_waiting);
        spare_.reserve(usual_waiting + 2);
        spare_.resize(usual_bodies);
        for (encoded_words& each : spare_) {
            each.reserve(usual_words);
        }
    }

    void add(const event& told) {
        events_.push_back(told);
        if (events_.size() == 2 * most_events) {
            keep_latest_events();
        }
    }

    /// How many there have ever been.
    [[nodiscard]] std::uint64_t events_added() const { return events_before_ + events_.size(); }

    [[nodiscard]] bool wants_state() const {
        return waiting_.empty() || (pieces_.size() == 1 && waiting_.size() < state_piece::window);
    }

    /// Returns false if it is too large to send.
    bool begin(owner_state& state) {
        keep_latest_events();
        sent_state made{number_ + 1, words_of(state, take_spare()), events_added()};
        // It borrows the events, and the room of the last one's changes.
        state_update update{base_.number, difference(base_.body, made.body, std::move(delta_)),
                            events_before_, state.at, std::move(events_)};
        draft_.clear();
        draft_.reserve(2 * state_piece::most_bytes);
        append(draft_, update);
        delta_ = std::move(update.delta);
        events_ = std::move(update.events);
        const std::size_t count =
            (draft_.size() + state_piece::most_bytes - 1) / state_piece::most_bytes;
        if (count > state_piece::most_pieces) {
            return false;
        }
        if (!pieces_.empty() && !was_sent_) {
            spare_.push_back(std::move(waiting_.back().body));
            waiting_.pop_back();
        }
        payload_.swap(draft_);
        pieces_.reserve(4);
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

    /// It lasts until the next call.
    state_piece& next() {
        const auto found = std::find(pieces_.begin(), pieces_.end(), fate::unsent);
        const auto index = static_cast<std::size_t>(found - pieces_.begin());
        const auto rest = std::span{payload_}.subspan(index * state_piece::most_bytes);
        *found = fate::flying;
        was_sent_ = true;
        piece_.number = number_;
        piece_.index = static_cast<std::uint32_t>(index);
        piece_.last = static_cast<std::uint32_t>(pieces_.size() - 1);
        piece_.part.reserve(state_piece::most_bytes);
        piece_.part.assign(rest.data(), rest.data() + least(rest.size(), state_piece::most_bytes));
        return piece_;
    }

    /// It is given the low bits of the state's number.
    void settle(std::uint32_t number, std::uint32_t index, bool arrived) {
        if (number == static_cast<std::uint32_t>(number_) && index < pieces_.size()) {
            pieces_[index] = arrived ? fate::arrived : fate::unsent;
        }
    }

    /// The client has that state whole.
    void acknowledge(std::uint64_t number) {
        const auto found =
            std::find_if(waiting_.begin(), waiting_.end(),
                         [number](const sent_state& each) { return each.number == number; });
        if (found != waiting_.end()) {
            std::swap(base_, *found);
            for (auto done = waiting_.begin(); done != found + 1; ++done) {
                if (done->body.capacity() != 0) {
                    spare_.push_back(std::move(done->body));
                }
            }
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

    // Room for more than most clients ever need, so that a warm server does not allocate.
    static constexpr std::size_t usual_events = 64;
    static constexpr std::size_t usual_words = 384;
    static constexpr std::size_t usual_waiting = 16;
    static constexpr std::size_t usual_bodies = 7;

    void forget_events_before(std::uint64_t end) {
        if (events_before_ < end) {
            events_.erase(events_.begin(),
                          events_.begin() + static_cast<std::ptrdiff_t>(end - events_before_));
            events_before_ = end;
        }
    }

    void keep_latest_events() {
        forget_events_before(events_added() - least(events_.size(), most_events));
    }

    encoded_words take_spare() {
        encoded_words taken;
        if (!spare_.empty()) {
            taken.swap(spare_.back());
            spare_.pop_back();
        }
        taken.reserve(usual_words);
        return taken;
    }

    sent_state base_;
    std::vector<sent_state> waiting_;
    std::vector<event> events_;
    std::uint64_t events_before_ = 0;
    // The newest state.
    std::uint64_t number_ = 0;
    bytes payload_;
    std::vector<fate> pieces_;
    bool was_sent_ = false;
    // These are kept only for their room.
    std::vector<encoded_words> spare_;
    word_delta delta_;
    bytes draft_;
    state_piece piece_;
};

} // namespace windup::detail
