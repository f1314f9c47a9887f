#pragma once

// What the server prints.

#include "realm.hpp"

namespace demo {

/// Refusals for cost and aim are too common to print.
inline bool is_logged(refusal reason) {
    using enum refusal;
    return reason != cost && reason != no_target && reason != out_of_reach && reason != too_close &&
           reason != no_line_of_sight && reason != condition;
}

inline void print_fight(const realm& island, std::span<const event> happened) {
    for (const event& each : happened) {
        const skill* used = island.fight.content().find(each.skill);
        const std::string with = used == nullptr ? "" : " with " + used->def->name;
        const std::string victim = island.name_of(each.actor);
        const std::string source = island.name_of(each.other);
        const auto print = [&](const std::string& text) {
            fmt::print("{:8.3f} s  {}\n", each.at.seconds(), printable(text));
        };
        if (each.kind == event_kind::damaged || each.kind == event_kind::lost_health) {
            print(fmt::format("{} hits {} for {}{}", source, victim, each.amount, with));
        } else if (each.kind == event_kind::pushed) {
            print(fmt::format("{} pushes {}{}", source, victim, with));
        } else if (each.kind == event_kind::died) {
            print(fmt::format("{} kills {}", source, victim));
        } else if (each.kind == event_kind::summoned) {
            print(fmt::format("{} summons help{}", source, with));
        } else if (each.kind == event_kind::levelled_up) {
            print(fmt::format("{} reaches level {}", victim, each.amount));
        } else if (each.kind == event_kind::refused && is_logged(each.reason) && used != nullptr) {
            print(fmt::format("{} is refused {}: {}", victim, used->def->name,
                              to_string(each.reason)));
        }
    }
}

/// How long each tick took, and the reading of datagrams between it and the last.
class tick_times {
public:
    template <class Work>
    void time_reading(Work work) {
        reading_ = reading_ + timed(work);
    }

    template <class Work>
    void time_tick(Work work) {
        ticks_.push_back(timed(work));
        readings_.push_back(std::exchange(reading_, {}));
    }

    [[nodiscard]] std::size_t count() const { return ticks_.size(); }

    void print_and_clear(std::size_t players, std::int64_t skipped) {
        if (ticks_.empty()) {
            return;
        }
        const auto summary = [](std::vector<duration>& times) {
            std::sort(times.begin(), times.end());
            const auto ms_at = [&](std::size_t percent) {
                return times[(times.size() - 1) * percent / 100].seconds() * 1'000;
            };
            return fmt::format("median {:.2f} ms, p99 {:.2f} ms, longest {:.2f} ms", ms_at(50),
                               ms_at(99), ms_at(100));
        };
        fmt::print("{} ticks with {} clients: {}; reading between them: {}; {} skipped so far\n",
                   ticks_.size(), players, summary(ticks_), summary(readings_), skipped);
        ticks_.clear();
        readings_.clear();
    }

private:
    template <class Work>
    static duration timed(Work work) {
        const duration start = steady_now();
        work();
        return steady_now() - start;
    }

    duration reading_;
    std::vector<duration> ticks_;
    std::vector<duration> readings_;
};

} // namespace demo
