#pragma once

#include <windup/detail/net/viewer.hpp>

namespace windup::detail {

/// The events that one client is still to be told of. Its own go first, and then the nearest.
/// One that is too old to be worth showing is given up.
class event_feed {
public:
    static constexpr duration keeps_own = 5_s;
    static constexpr duration keeps_others = 1_s;
    static constexpr std::size_t most_kept = 2'048;

    /// `gap` is how far off it happened, or nothing for one that the client's actor had a part in.
    void add(const event& told, std::optional<distance> gap) {
        // It is filled and emptied by turns, so it takes all of its room at once.
        kept_.reserve(most_kept);
        due_.reserve(kept_.capacity());
        kept_.push_back({told, ++count_, gap});
    }

    void refresh(instant now) {
        const auto sweep = [&](auto is_given_up) {
            std::erase_if(kept_, [&](const entry& each) {
                const bool goes = each.state == fate::arrived || is_given_up(each);
                dropped_ += goes && each.state == fate::unsent ? 1U : 0U;
                return goes;
            });
        };
        sweep([&](const entry& each) {
            return now - each.told.at > (each.gap ? keeps_others : keeps_own);
        });
        if (kept_.size() > most_kept) {
            due_.clear();
            for (const entry& each : kept_) {
                due_.emplace_back(each.gap, each.number);
            }
            std::nth_element(due_.begin(), due_.begin() + most_kept, due_.end());
            sweep([&](const entry& each) {
                return rank{each.gap, each.number} >= due_[most_kept];
            });
        }
        due_.clear();
        for (const entry& each : kept_) {
            if (each.state == fate::unsent) {
                due_.emplace_back(each.gap, each.number);
            }
        }
        std::make_heap(due_.begin(), due_.end(), std::greater<>{});
    }

    [[nodiscard]] bool has_more() const { return !due_.empty(); }

    /// The most urgent and its number. It then counts as sent.
    std::pair<event, std::uint64_t> next() {
        std::pop_heap(due_.begin(), due_.end(), std::greater<>{});
        entry& each = *find(due_.back().second);
        due_.pop_back();
        each.state = fate::flying;
        return {each.told, each.number};
    }

    void settle(std::uint64_t number, bool arrived) {
        if (entry* each = find(number)) {
            each->state = arrived ? fate::arrived : fate::unsent;
        }
    }

    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }

private:
    using rank = std::pair<std::optional<distance>, std::uint64_t>;

    struct entry {
        event told{};
        std::uint64_t number = 0;
        std::optional<distance> gap{};
        fate state = fate::unsent;
    };

    entry* find(std::uint64_t number) {
        const auto found =
            std::partition_point(kept_.begin(), kept_.end(),
                                 [number](const entry& each) { return each.number < number; });
        return found != kept_.end() && found->number == number ? &*found : nullptr;
    }

    std::vector<entry> kept_;
    /// A heap, with the most urgent on top.
    std::vector<rank> due_;
    std::uint64_t count_ = 0;
    std::uint64_t dropped_ = 0;
};

} // namespace windup::detail
