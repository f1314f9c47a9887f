// Two players, each with a world of their own. Each guesses the other's input, and when the real
// one arrives, goes back and plays the frames again.

#include <windup/net/rollback.hpp>
#include <windup/windup.hpp>

#include <iostream>

using namespace windup::literals;

constexpr windup::skill_id punch{1};
constexpr std::uint64_t latency_frames = 5;
constexpr std::uint64_t last_frame = 600;

struct pad_input {
    int stick = 0;
    bool punches = false;
    friend bool operator==(pad_input, pad_input) = default;
};

class peer {
public:
    int rollbacks = 0;

    peer(const windup::content& content, std::size_t seat) : world_{content}, seat_{seat} {
        fighters_ = {world_.spawn({.team = 1, .health = 1'000}),
                     world_.spawn({.team = 2, .health = 1'000, .at = {.x = 1_m}})};
    }

    [[nodiscard]] const windup::world& state() const { return world_; }

    void advance(pad_input ours) {
        inputs_[seat_].push_back(ours);
        play(frame_++);
    }

    /// The other player's inputs arrive in order.
    void receive(pad_input theirs) {
        const std::uint64_t frame = inputs_[1 - seat_].size();
        const pad_input guessed = input_of(1 - seat_, frame);
        inputs_[1 - seat_].push_back(theirs);
        if (theirs != guessed && frames_.restore(frame, world_)) {
            ++rollbacks;
            for (std::uint64_t again = frame; again < frame_; ++again) {
                play(again);
            }
        }
    }

private:
    /// One that has not arrived is taken to be the same as the last that has.
    [[nodiscard]] pad_input input_of(std::size_t seat, std::uint64_t frame) const {
        const std::vector<pad_input>& known = inputs_[seat];
        return frame < known.size() ? known[frame] : known.empty() ? pad_input{} : known.back();
    }

    void play(std::uint64_t frame) {
        frames_.save(frame, world_);
        for (std::size_t seat = 0; seat < 2; ++seat) {
            const pad_input input = input_of(seat, frame);
            world_.submit(fighters_[seat], windup::move{{input.stick, 0}});
            if (input.punches) {
                world_.submit(fighters_[seat], windup::press{punch});
            }
        }
        // A frame that is played again repeats events. Their `id()` tells which have been shown.
        world_.step(16'667_us);
    }

    windup::world world_;
    windup::rollback<windup::world> frames_{latency_frames + 1};
    std::array<windup::actor_id, 2> fighters_;
    std::array<std::vector<pad_input>, 2> inputs_;
    std::size_t seat_;
    std::uint64_t frame_ = 0;
};

/// In place of a gamepad: each player presses forward in bursts, and punches now and then.
pad_input read_pad(std::size_t seat, std::uint64_t frame) {
    const windup::keyed_dice dice{frame / 7 * 2 + seat};
    const int forward = seat == 0 ? 1 : -1;
    return {dice.roll(0) < 0.1 ? forward : 0, dice.roll(1) < 0.4};
}

int main() {
    const auto content =
        windup::compile({.skills = {{.id = punch,
                                     .key = "punch",
                                     .level = 1,
                                     .cast = 300_ms,
                                     .reach = 1.5_m,
                                     .hits = {{.at = 100_ms,
                                               .effects = {windup::damage{10}, windup::interrupt{},
                                                           windup::push{0.1_m}}}}}}});
    std::array<peer, 2> peers{peer{*content, 0}, peer{*content, 1}};

    for (std::uint64_t frame = 0; frame < last_frame + latency_frames; ++frame) {
        for (std::size_t seat = 0; seat < 2; ++seat) {
            if (frame >= latency_frames) {
                peers[seat].receive(read_pad(1 - seat, frame - latency_frames));
            }
            if (frame < last_frame) {
                peers[seat].advance(read_pad(seat, frame));
            }
        }
    }

    const bool agree = peers[0].state().checksum() == peers[1].state().checksum();
    std::cout << peers[0].rollbacks + peers[1].rollbacks << " rollbacks, and the worlds "
              << (agree ? "agree" : "differ") << '\n';
    peers[0].state().for_each_actor([](const windup::world::actor_view& fighter) {
        std::cout << "health " << fighter.health() << '\n';
    });
    return agree ? 0 : 1;
}
