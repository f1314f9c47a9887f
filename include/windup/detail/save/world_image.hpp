#pragma once

#include <windup/detail/combat/state/lasting_record.hpp>
#include <windup/detail/content/outside_effects.hpp>
#include <windup/detail/save/actor_image.hpp>
#include <windup/detail/save/old_brains.hpp>
#include <windup/detail/save/soundness.hpp>
#include <windup/detail/sim/content_outline.hpp>

namespace windup::detail {

inline std::uint64_t stored_hash(type_tag<effect> /*type*/, const effect& item) {
    return hash_of(item);
}

struct lasting_image {
    lasting_record state{};
    /// Its effect: which of the content's, or else the effect itself.
    std::uint64_t identity = 0;
    std::optional<effect> own{};
    std::vector<actor_id> reached{};
    std::vector<actor_id> ahead{};

    [[nodiscard]] std::uint64_t key() const { return state.number; }
};

constexpr void stored_fields(type_tag<lasting_image> /*type*/, auto visit) {
    visit(stored{1}, &lasting_image::state);
    visit(stored{2}, &lasting_image::identity);
    visit(stored{3}, &lasting_image::own);
    visit(stored{4}, &lasting_image::reached);
    visit(stored{5}, &lasting_image::ahead);
}

constexpr void stored_fields(type_tag<event_name> /*type*/, auto visit) {
    visit(stored{1}, &event_name::value);
}

/// An event's ordinal is stored as two halves.
struct event_image : event {
    std::uint32_t high_half = 0;
    std::uint32_t low_half = 0;

    static event_image of(const event& whole) {
        return {whole, static_cast<std::uint32_t>(whole.ordinal >> 32U),
                static_cast<std::uint32_t>(whole.ordinal)};
    }
    [[nodiscard]] event whole() const {
        event made = *this;
        made.ordinal = std::uint64_t{high_half} << 32U | low_half;
        return made;
    }
};

constexpr void stored_fields(type_tag<event_image> /*type*/, auto visit) {
    visit(stored{1}, &event::at);
    visit(stored{2}, &event::actor);
    visit(stored{3}, &event::other);
    visit(stored{4}, &event::skill);
    visit(stored{5}, &event::amount);
    visit(stored{6}, &event::cast);
    visit(stored{7}, &event_image::high_half);
    visit(stored{8}, &event::kind);
    visit(stored{9}, &event::reason);
    visit(stored{10}, &event::critical);
    visit(stored{11}, &event::status);
    visit(stored{12}, &event_image::low_half);
    visit(stored{13}, &event::provokes);
    visit(stored{14}, &event::audience);
    visit(stored{15}, &event::name);
    visit(stored{16}, &event::place);
}

constexpr void stored_fields(type_tag<footprint> /*type*/, auto visit) {
    visit(stored{1}, &footprint::id);
    visit(stored{2}, &footprint::at);
}

constexpr void stored_fields(type_tag<history_frame> /*type*/, auto visit) {
    visit(always_written({.tag = 1, .low = 0, .is_past = true}), &history_frame::at);
    visit(stored{2}, &history_frame::prints);
}

constexpr void stored_fields(type_tag<position_history> /*type*/, auto visit) {
    visit(stored{1, 0, limits::history}, &position_history::depth);
    visit(stored{2}, &position_history::frames);
    visit(stored{3, 1'000, 1'000'000}, &position_history::every);
    visit(stored{4, 0, 2 * limits::world_age.us()}, &position_history::due);
}

constexpr void stored_fields(type_tag<tally::entry> /*type*/, auto visit) {
    visit(stored{1}, &tally::entry::id);
    visit(stored{2, 0}, &tally::entry::count);
}

/// Who was lately moved in an instant. Only release 0.2 wrote it.
struct old_jumps {
    struct entry {
        actor_id id{};
        instant at{};
    };
    std::vector<entry> entries{};
};

constexpr void stored_fields(type_tag<old_jumps::entry> /*type*/, auto visit) {
    visit(stored{1}, &old_jumps::entry::id);
    visit(stored{2}, &old_jumps::entry::at);
}

constexpr void stored_fields(type_tag<old_jumps> /*type*/, auto visit) {
    visit(stored{1}, &old_jumps::entries);
}

/// All of a world's state but what is derived.
struct world_image {
    content_outline outline{};
    instant now{};
    duration lateness{};
    std::uint64_t seed = 0;
    std::uint64_t stray_commands = 0;
    std::uint64_t spawned = 0;
    std::uint64_t last_lasting = 0;
    /// Whether each slot has an actor.
    std::vector<std::uint8_t> occupied{};
    std::vector<actor_image> actors{};
    std::vector<lasting_image> lasting{};
    std::vector<future_command> prompt{};
    std::vector<future_command> future{};
    /// Those that the next step will report.
    std::vector<event_image> events{};
    std::vector<old_brain> brains{};
    position_history history{};
    source_memory sources{};
    old_jumps jumps{};
    /// The parts of a `second_counts`.
    instant counted_until{};
    std::vector<tally::entry> counts{};
    /// Whether a seed of 0 was chosen.
    bool has_chosen_zero = false;
    npc_rules npcs{};

    /// Whether its parts agree with each other.
    [[nodiscard]] bool is_sound(instant /*now*/) const {
        const auto has_no_slot = [&](const future_command& queued) {
            return queued.what.actor.slot() >= occupied.size();
        };
        return ascends(actors, [](const actor_image& each) { return each.id().slot(); }) &&
               (actors.empty() || actors.back().id().slot() < occupied.size()) &&
               last_lasting <= UINT64_MAX >> (actor_id::slot_bits + 1) &&
               (lasting.empty() || (!occupied.empty() && lasting.back().key() <= last_lasting)) &&
               !any_is(prompt, has_no_slot) && !any_is(future, has_no_slot) &&
               ascends(brains, [](const old_brain& each) { return each.id; }) &&
               counted_until <= now + second_counts::length &&
               (counts.empty() || counts.front().id != 0) &&
               history.frames.size() <= history.depth &&
               ascends(history.frames, [](const history_frame& each) { return each.at; });
    }
};

constexpr void stored_fields(type_tag<world_image> /*type*/, auto visit) {
    visit(stored{1}, &world_image::outline);
    visit(stored{2, 0, limits::world_age.us()}, &world_image::now);
    visit(stored{3}, &world_image::lateness);
    visit(stored{4}, &world_image::seed);
    visit(stored{5}, &world_image::stray_commands);
    visit(stored{6}, &world_image::spawned);
    visit(stored{7}, &world_image::last_lasting);
    visit(stored{8, 0, limits::actors}, &world_image::occupied);
    visit(stored{9}, &world_image::actors);
    visit(stored{10}, &world_image::lasting);
    visit(stored{11}, &world_image::prompt);
    visit(stored{12}, &world_image::future);
    visit(stored{13}, &world_image::events);
    visit(stored{14}, &world_image::brains);
    visit(stored{15}, &world_image::history);
    visit(stored{16}, &world_image::sources);
    visit(stored{17}, &world_image::jumps);
    visit(stored{19}, &world_image::counted_until);
    visit(stored{20}, &world_image::counts);
    visit(stored{21}, &world_image::has_chosen_zero);
    visit(stored{22}, &world_image::npcs);
}

/// For a value whose indices are into the content of that outline.
template <class T>
bool is_sound_under(const content_outline& outline, const T& value, instant now) {
    return is_sound(value, now, [&](auto type) { return outline.table(type).size(); });
}

// world_imaging.hpp

/// With no outline and no history.
world_image partial_image_of(const world_state& sim);
world_image image_of(const world_state& sim);
/// An image that is refused changes nothing.
result<load_report> load_image(world_image& image, world_state& into);

// world_image_coding.hpp

void code_value(byte_reader& archive, world_image& image);
void code_value(byte_writer& archive, world_image& image);

} // namespace windup::detail
