#pragma once

// What one player feels, and what a cheat gains.

#include "session.hpp"
#include "skills.hpp"

#include <windup/detail/net/command_outbox.hpp>
#include <windup/detail/net/snapshot_datagram.hpp>

namespace netsim {

struct tapping_result {
    int casts = 0;
    int mispredicted_casts = 0;
    int repeated_cues = 0;
    /// Presses whose cast the client did not show in that frame.
    int presses_shown_late = 0;
    /// From the press to the end of the server's step that ran it.
    duration median_press{};
    std::size_t largest_datagram = 0;
};

/// A player paces beside a dummy for 60 s, and taps a 0.5 s skill whenever the client shows it
/// ready.
inline tapping_result tap(const link_def& link, duration frame = 16'667_us) {
    session game{world{*compile(skills())}, link};
    game.frame = frame;
    game.fight.spawn({.team = 2, .health = 1'000'000, .at = {.z = 1_m}});
    player& hero = game.join({.speed = 2});
    game.wait_for_players();

    tapping_result result;
    std::vector<std::pair<duration, instant>> presses;
    game.on_frame = [&](player& /*each*/) {
        hero.client.submit(
            move{compass(static_cast<std::uint64_t>(game.now().us() / 700'000 * 4))});
        if (hero.client.self()->ready_in(jab) == 0_s) {
            hero.client.submit(press{jab});
            presses.emplace_back(game.now(), hero.client.now());
            const std::optional<cast_info> cast = hero.client.self()->cast();
            result.presses_shown_late += cast && cast->started == hero.client.now() ? 0 : 1;
        }
    };
    std::vector<duration> waits;
    game.on_step = [&](std::span<const event> happened) {
        for (const event& each : happened) {
            const bool starts = each.kind == event_kind::cast_started;
            if ((starts || each.kind == event_kind::refused) && waits.size() < presses.size()) {
                const auto [pressed, predicted] = presses[waits.size()];
                waits.push_back(game.now() - pressed);
                result.casts += starts ? 1 : 0;
                result.mispredicted_casts +=
                    starts && std::abs((each.dated() - predicted).us()) <= 1'000 ? 0 : 1;
            }
        }
    };
    game.run(60_s);
    game.on_frame = [](player& /*each*/) {};
    game.run(3_s + link.round_trip);

    result.mispredicted_casts += static_cast<int>(presses.size() - waits.size());
    result.repeated_cues = repeated_cues(hero);
    std::sort(waits.begin(), waits.end());
    result.median_press = waits.empty() ? duration{} : waits[waits.size() / 2];
    result.largest_datagram = game.largest_datagram;
    return result;
}

struct stun_result {
    bool was_mispredicted = false;
    /// Frames between the arrival of the first snapshot that had it, and its being shown.
    int frames_late = 0;
    bool was_withdrawn = false;
};

/// The server stuns a player, who presses before any news of it can arrive.
inline stun_result stun(const link_def& link) {
    session game{world{*compile(skills())}, link};
    player& hero = game.join({});
    game.wait_for_players();
    game.run(1_s);
    game.fight.give(hero.actor, apply_status{"stun"});
    hero.client.submit(press{swing});
    stun_result result{.was_mispredicted = hero.client.self()->cast().has_value()};
    game.on_frame = [&](player& /*each*/) {
        const std::optional<seen_actor> told = hero.client.find_newest(hero.actor);
        const auto self = *hero.client.self();
        result.frames_late +=
            told && !told->statuses.empty() && (self.cast() || self.ready_in(swing) != 0_s) ? 1 : 0;
    };
    game.run(2_s + link.round_trip);
    result.was_withdrawn = std::any_of(hero.cues.begin(), hero.cues.end(), [](const cue& each) {
        return each.kind == cue_kind::withdrawn && each.what.kind == event_kind::cast_started;
    });
    return result;
}

struct gains {
    int casts = 0;
    distance walked{};
    client_report report{};

    /// How much further it walked than a minute allows, when each cast holds it for 200 ms.
    [[nodiscard]] distance surplus() const { return walked - 300_m + 1_m * casts; }
};

/// A forged client walks east and presses the 0.5 s skill for a minute. It sends this many commands
/// each tick, and `claim(real)` gives the time of each.
inline gains forge(int commands_per_tick, const std::function<instant(instant)>& claim) {
    session game{world{*compile(skills())}, {}};
    player& cheat = game.join({});
    cheat.speaks = false;
    gains result;
    detail::command_outbox outbox;
    game.on_step = [&](std::span<const event> happened) {
        result.casts +=
            static_cast<int>(std::count_if(happened.begin(), happened.end(), [](const event& each) {
                return each.kind == event_kind::cast_started;
            }));
        cheat.down.receive(game.now(), [&](std::span<const std::uint8_t> datagram) {
            detail::snapshot_datagram heard;
            detail::read_datagram(datagram, heard);
            outbox.note_taken(heard.taken);
        });
        for (int i = 0; i < commands_per_tick; ++i) {
            const instant at = claim(game.fight.now() + 1_us);
            outbox.add(
                {at, cheat.actor, i % 2 == 0 ? command{move{compass(0)}} : command{press{jab}}});
        }
        detail::command_datagram sent{.client_hash = game.fight.content().client_hash()};
        outbox.fill(sent);
        game.server.receive(cheat.id, detail::written(sent));
    };
    game.run(60_s);
    result.walked = game.fight.find(cheat.actor)->position().x;
    result.report = *game.server.report(cheat.id);
    return result;
}

} // namespace netsim
