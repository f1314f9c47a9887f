#pragma once

#include <windup/detail/net/owner_state.hpp>

#include <map>

namespace windup::detail {

/// Puts an owner's states together. Nothing comes of one until it is whole and sound.
class state_receiver {
public:
    /// A state that one piece has completed.
    struct arrival {
        owner_state state{};
        encoded_words body{};
        state_update update{};
    };

    /// The number of the newest that is whole, or 0.
    [[nodiscard]] std::uint64_t newest() const {
        return whole_.empty() ? 0 : whole_.rbegin()->first;
    }

    /// Changes nothing. If the piece completes a state, that is put in `made`.
    net_fault examine(const state_piece& piece, const content& ours,
                      std::optional<arrival>& made) const {
        if (!is_wanted(piece)) {
            return net_fault::none;
        }
        const bool continues = piece.number == number_;
        if (continues && piece.last != last_) {
            return net_fault::malformed;
        }
        if ((continues ? parts_.size() : 0) != piece.last) {
            return net_fault::none;
        }
        bytes payload;
        for (std::uint32_t i = 0; i <= piece.last; ++i) {
            const bytes& part = i == piece.index ? piece.part : parts_.find(i)->second;
            payload.insert(payload.end(), part.begin(), part.end());
        }
        return unpack(payload, ours, made.emplace());
    }

    /// The piece has been examined. New events of the owner's are added to `events`.
    void accept(state_piece piece, std::optional<arrival>& made, std::vector<event>& events) {
        if (made) {
            const state_update& update = made->update;
            for (std::size_t i = 0; i < update.events.size(); ++i) {
                if (update.events_before + i >= events_seen_) {
                    events.push_back(update.events[i]);
                    events_seen_ = update.events_before + i + 1;
                }
            }
            whole_.erase(whole_.begin(), whole_.lower_bound(update.base));
            whole_.emplace(piece.number, std::move(made->body));
            if (whole_.size() > 2 * state_piece::window) {
                whole_.erase(whole_.begin());
            }
        } else if (is_wanted(piece)) {
            if (std::exchange(number_, piece.number) != piece.number) {
                parts_.clear();
            }
            last_ = piece.last;
            parts_.emplace(piece.index, std::move(piece.part));
        }
    }

private:
    [[nodiscard]] bool is_wanted(const state_piece& piece) const {
        return piece.number > newest() &&
               (piece.number == number_ ? !parts_.contains(piece.index) : piece.number > number_);
    }

    net_fault unpack(const bytes& payload, const content& ours, arrival& made) const {
        if (!read_whole(payload, made.update).empty()) {
            return net_fault::malformed;
        }
        const encoded_words nothing;
        const auto base = whole_.find(made.update.base);
        std::optional<encoded_words> body =
            with_difference(base == whole_.end() ? nothing : base->second, made.update.delta);
        if (!body || (base == whole_.end() && made.update.base != 0) ||
            !read_whole(bytes_of(*body), made.state).empty()) {
            return net_fault::malformed;
        }
        made.body = std::move(*body);
        if (made.state.client_hash != ours.client_hash()) {
            return net_fault::wrong_content;
        }
        return is_sound(made.state, tables_of(ours)) ? net_fault::none : net_fault::malformed;
    }

    /// Those that the server may yet use as a base, by number.
    std::map<std::uint64_t, encoded_words> whole_;
    std::uint64_t events_seen_ = 0;
    // The state whose pieces are coming.
    std::uint64_t number_ = 0;
    std::uint32_t last_ = 0;
    std::map<std::uint32_t, bytes> parts_;
};

} // namespace windup::detail
