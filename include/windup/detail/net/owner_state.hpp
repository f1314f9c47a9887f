#pragma once

#include <windup/detail/net/wire_values.hpp>
#include <windup/detail/net/word_delta.hpp>
#include <windup/detail/save/actor_image.hpp>
#include <windup/detail/save/soundness.hpp>

namespace windup::detail {

/// A status of a client's actor that a zone, a period or a channel is due to apply again before it
/// ends. The client cannot run those, and would otherwise predict its end.
struct renewal {
    actor_id actor{};
    std::uint64_t serial = 0;
    instant applied{};
    duration every{};
    duration length{};
};

template <class Archive>
void code_value(Archive& archive, renewal& sent) {
    code_all(archive, sent.actor, sent.serial, sent.every, sent.length);
    code_clock(archive, sent.applied);
    archive.require(sent.every > duration{} && sent.length <= limits::world_age - instant{},
                    "a renewal is out of range");
}

/// All that a client needs in order to run the rules for its own actors. It holds no seed.
struct owner_state {
    std::uint64_t client_hash = 0;
    duration tick{};
    duration allowance{};
    duration most_lag{};
    /// The end of a step.
    instant at{};
    /// How many of the client's orders it shows the results of.
    std::uint64_t orders_run = 0;
    std::vector<actor_image> actors{};
    std::vector<renewal> renewals{};
    /// Of each of the actors.
    std::vector<std::uint8_t> jumps{};
    /// The globals that have been set, and the values of its actors' casts and statuses.
    std::vector<remembered_value> values{};

    [[nodiscard]] owned_actors owned() const {
        owned_actors all;
        for (const actor_image& each : actors) {
            all.ids.push_back(each.id());
        }
        return all;
    }
};

template <class Archive>
void code_value(Archive& archive, owner_state& state) {
    code_all(archive, state.client_hash, state.tick, state.allowance, state.most_lag,
             state.orders_run);
    archive.require(state.tick >= 1_ms && state.tick <= 1_s &&
                        state.allowance <= limits::lateness && state.most_lag <= limits::lateness,
                    "a setting is out of range");
    code_clock(archive, state.at);
    code_list(archive, state.actors, limits::controlled_actors,
              [&](actor_image& each) { code(archive, each); });
    code_all(archive, state.renewals, state.jumps, state.values);
    archive.require(state.jumps.size() == state.actors.size(), "an actor has no count of jumps");
}

/// Its indices need no renumbering: content with one client hash has its tables in one order.
inline bool is_sound(const owner_state& state, const tables& known) {
    const auto table_size = [&]<class Def>(type_tag<Def> /*type*/) {
        return known.names.of<Def>().by_key.keys().size();
    };
    std::vector<std::uint32_t> used;
    for (const actor_image& each : state.actors) {
        const std::uint32_t slot = each.id().slot();
        if (!is_sound(each, state.at, table_size) ||
            std::count(used.begin(), used.end(), slot) != 0) {
            return false;
        }
        used.push_back(slot);
    }
    return true;
}

/// One state, as its difference from one that the client has acknowledged.
struct state_update {
    /// 0 for none.
    std::uint64_t base = 0;
    word_delta delta{};
    /// The owner's predictable events and the game events since that base, and how many came before
    /// them.
    std::uint64_t events_before = 0;
    instant now{};
    std::vector<event> events{};
};

template <class Archive>
void code_value(Archive& archive, state_update& update) {
    code_all(archive, update.base, update.delta);
    if (up_to(archive, !update.events.empty(), 1)) {
        code(archive, update.events_before);
        code_clock(archive, update.now);
        code_in(archive, wire_frame{update.now}, update.events);
    }
}

/// A `state_update`, or a part of one that fits no datagram.
struct state_piece {
    static constexpr std::size_t most_bytes = 1'000;
    static constexpr std::size_t most_pieces = 4'096;
    /// How many states may wait to be acknowledged.
    static constexpr std::size_t window = 64;

    /// The state's, from 1.
    std::uint64_t number = 0;
    std::uint32_t index = 0;
    std::uint32_t last = 0;
    bytes part{};
};

template <class Archive>
void code_in(Archive& archive, const wire_frame& /*frame*/, state_piece& piece) {
    code(archive, piece.number);
    piece.last = up_to(archive, piece.last, state_piece::most_pieces - 1);
    piece.index = up_to(archive, piece.index, piece.last);
    code_raw(archive, piece.part, state_piece::most_bytes);
}

} // namespace windup::detail
