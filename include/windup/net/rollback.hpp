#pragma once

#include <windup/detail/save/digest.hpp>
#include <windup/sim/world.hpp>

namespace windup {

/// The last few frames of a lockstep game. `State` is a world, or anything copyable that holds one.
/// Once it is warm, saving and restoring reuse their memory.
template <class State>
class rollback {
public:
    /// It keeps at least one.
    explicit rollback(std::size_t frames) : kept_(detail::most<std::size_t>(frames, 1)) {}

    /// Replaces the frame that is `frames` older.
    void save(std::uint64_t frame, const State& state) {
        saved& slot = kept_[place_of(frame)];
        slot.frame = frame;
        slot.state = state;
    }

    /// Null if that frame is not kept.
    [[nodiscard]] const State* find(std::uint64_t frame) const {
        const saved& slot = kept_[place_of(frame)];
        return slot.state && slot.frame == frame ? &*slot.state : nullptr;
    }

    /// Returns false, and changes nothing, if that frame is not kept.
    [[nodiscard]] bool restore(std::uint64_t frame, State& into) const {
        const State* found = find(frame);
        if (found != nullptr) {
            into = *found;
        }
        return found != nullptr;
    }

private:
    struct saved {
        std::uint64_t frame = 0;
        std::optional<State> state{};
    };

    [[nodiscard]] std::size_t place_of(std::uint64_t frame) const {
        return static_cast<std::size_t>(frame % kept_.size());
    }

    std::vector<saved> kept_;
};

/// Finds what a game keeps outside its saved state, or does differently the second time, with no
/// peer. `State` is a world, or is derived from one. It may hide `checksum` to cover its own
/// members.
template <class State>
class sync_test {
public:
    /// Each step is run again from this many steps back.
    explicit sync_test(std::size_t depth = 8)
        : depth_{detail::most<std::size_t>(depth, 1)}, starts_{depth_}, results_{depth_} {}

    /// `advance(State&, step)` submits the inputs of that step, which count from 1, steps, and
    /// returns the events. It is called once for the game, and then again on a copy for each step
    /// kept.
    template <class Advance>
    std::optional<divergence> step(State& game, Advance advance) {
        starts_.save(++steps_, game);
        results_.save(steps_, run(game, steps_, advance));
        const std::uint64_t first = steps_ - detail::least<std::uint64_t>(steps_, depth_) + 1;
        State again = *starts_.find(first);
        for (std::uint64_t number = first; number <= steps_; ++number) {
            const step_result& expected = *results_.find(number);
            const step_result found = run(again, number, advance);
            if (const auto difference =
                    detail::first_difference(expected.fields, found.fields, number, again.now())) {
                return difference;
            }
            if (found.checksum != expected.checksum) {
                return divergence{number, again.now(), {}, state_field::other};
            }
        }
        return std::nullopt;
    }

private:
    struct step_result {
        detail::digest fields{};
        std::uint64_t checksum = 0;
    };

    template <class Advance>
    static step_result run(State& game, std::uint64_t number, Advance& advance) {
        const std::span<const event> happened = advance(game, number);
        return {detail::digest_of(game, happened), game.checksum()};
    }

    std::size_t depth_;
    std::uint64_t steps_ = 0;
    rollback<State> starts_;
    rollback<step_result> results_;
};

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/save/digest_definitions.hpp>
#endif
