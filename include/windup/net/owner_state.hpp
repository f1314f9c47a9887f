#pragma once

#include <windup/net/wire_values.hpp>
#include <windup/net/word_delta.hpp>
#include <windup/save/actor_soundness.hpp>

namespace windup::detail {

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
};

template <class Archive>
void code_value(Archive& archive, owner_state& state) {
    code_all(archive, state.client_hash, state.tick, state.allowance, state.most_lag,
             state.orders_run);
    archive.insist(state.tick >= 1_ms && state.tick <= 1_s && state.allowance <= limits::lateness &&
                       state.most_lag <= limits::lateness,
                   "a setting is out of range");
    code_clock(archive, state.at);
    code_list(archive, state.actors, limits::controlled_actors,
              [&](actor_image& each) { code(archive, each); });
}

/// Two peers may list the same content in different orders. So on the wire, an index is the place
/// of its key among that table's keys when they are sorted.
enum class renumbering : std::uint8_t { to_wire, from_wire };

/// An index that is out of range stays so.
inline void renumber(loose_actor& loose, const catalogue& names, renumbering way) {
    const auto turn = [&]<class Def>(type_tag<Def> /*type*/, std::uint32_t& index) {
        const key_lookup& table = names.of<Def>().by_key;
        if (index < table.sorted().size()) {
            index = (way == renumbering::to_wire ? table.places() : table.sorted())[index];
        }
    };
    for (std::uint32_t* index :
         {&loose.record.casting, &loose.record.waiting, &loose.cold.held.skill}) {
        turn(type_tag<skill_def>{}, *index);
    }
    for (status_instance& held : loose.extras.statuses) {
        turn(type_tag<status_def>{}, held.status);
    }
    for_each_keyed_index(loose.extras, turn);
    sort_notes(loose.extras.notes);
    if (loose.resources.size() == names.of<resource_def>().by_key.keys().size()) {
        const std::vector<resource_pool> pools = loose.resources;
        for (std::uint32_t i = 0; i < pools.size(); ++i) {
            std::uint32_t place = i;
            turn(type_tag<resource_def>{}, place);
            loose.resources[place] = pools[i];
        }
    }
}

/// Makes a state that has been read fit this content. Returns whether its parts agree.
inline bool admit(owner_state& state, const tables& known) {
    std::vector<std::uint32_t> slots;
    for (actor_image& each : state.actors) {
        renumber(each.loose, known.names, renumbering::from_wire);
        const std::uint32_t slot = each.loose.record.id.slot();
        if (!is_sound(each.loose, known, state.at) ||
            std::count(slots.begin(), slots.end(), slot) != 0) {
            return false;
        }
        slots.push_back(slot);
    }
    return true;
}

/// One state, as its difference from one that the client has acknowledged.
struct state_update {
    /// 0 for none.
    std::uint64_t base = 0;
    word_delta delta{};
    /// The owner's predictable events since that base, and how many came before them.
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
