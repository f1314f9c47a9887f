#pragma once

#include <windup/detail/actor/status_instance.hpp>
#include <windup/detail/core/moment.hpp>

#include <span>
#include <utility>

namespace windup::detail {

inline moment next_moment(const status_instance& held, instant now) {
    return least(moment{most(held.next_period, now), phase::period},
                 moment{most(held.ends, now), phase::expiry});
}

/// Orders one actor's statuses by when each is next due, and then by age. It is a heap of their
/// indices, of which each status stores one, so it needs no memory of its own.
class status_agenda {
public:
    status_agenda(std::span<status_instance> statuses, instant now) : all_{statuses}, now_{now} {}

    /// Follows any change to the statuses.
    void rebuild() {
        for (std::size_t i = 0; i < all_.size(); ++i) {
            all_[i].agenda = static_cast<std::uint16_t>(i);
        }
        for (std::size_t place = all_.size() / 2; place-- > 0;) {
            sink(place);
        }
    }

    /// Follows a change that has only made the first one later.
    void put_off_first() { sink(0); }

    /// There is at least one.
    [[nodiscard]] status_instance& first() const { return all_[all_[0].agenda]; }

    [[nodiscard]] moment first_due() const {
        return all_.empty() ? moment{} : next_moment(first(), now_);
    }

private:
    static_assert(limits::statuses_per_actor <= UINT16_MAX);

    [[nodiscard]] std::pair<std::uint64_t, std::uint16_t> key_at(std::size_t place) const {
        return {next_moment(all_[all_[place].agenda], now_).key(), all_[place].agenda};
    }

    WINDUP_APART void sink(std::size_t place) {
        for (std::size_t child = place * 2 + 1; child < all_.size(); child = place * 2 + 1) {
            child += child + 1 < all_.size() && key_at(child + 1) < key_at(child) ? 1U : 0U;
            if (key_at(place) < key_at(child)) {
                return;
            }
            std::swap(all_[place].agenda, all_[child].agenda);
            place = child;
        }
    }

    std::span<status_instance> all_;
    instant now_;
};

} // namespace windup::detail
