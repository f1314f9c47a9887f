#pragma once

#include <windup/content/compile.hpp>
#include <windup/save/actor_soundness.hpp>

namespace windup::detail {

struct outlined_skill {
    skill_id id{};
    by_rank<duration> cooldown{};
};

/// As much of the content as it takes to make sense of a saved state's indices.
struct content_outline {
    std::uint64_t hash = 0;
    std::vector<resource_def> resources{};
    std::vector<outlined_skill> skills{};
    std::vector<status_id> statuses{};
    std::vector<std::string> attributes{};
    std::vector<std::string> schools{};
    std::vector<std::string> diminishing{};
    std::vector<std::string> classes{};
    std::vector<std::string> races{};
    std::vector<std::string> factions{};
};

inline content_outline outline_of(const content& whole) {
    const content_def& def = whole.def();
    content_outline made{whole.hash(),
                         def.resources,
                         {},
                         {},
                         keys_of({}, def.attributes),
                         keys_of({}, def.schools),
                         keys_of({}, def.diminishing),
                         keys_of({}, def.classes),
                         keys_of({}, def.races),
                         keys_of({}, def.factions)};
    for (const skill_def& each : def.skills) {
        made.skills.push_back({each.id, each.cooldown});
    }
    for (const status_def& each : def.statuses) {
        made.statuses.push_back(each.id);
    }
    return made;
}

/// Content with the same names in the same places, and nothing else.
WINDUP_RARE inline result<content> stand_in_for(const content_outline& outline) {
    content_def def;
    def.resources = outline.resources;
    const auto fill = [](auto& defs, const std::vector<std::string>& keys) {
        for (const std::string& key : keys) {
            defs.emplace_back().key = key;
        }
    };
    fill(def.attributes, outline.attributes);
    fill(def.schools, outline.schools);
    fill(def.diminishing, outline.diminishing);
    fill(def.classes, outline.classes);
    fill(def.races, outline.races);
    fill(def.factions, outline.factions);
    for (diminishing_def& group : def.diminishing) {
        group.factors = {1};
    }
    for (const outlined_skill& each : outline.skills) {
        def.skills.push_back({.id = each.id,
                              .key = std::to_string(each.id.value),
                              .level = 1,
                              .cooldown = each.cooldown});
    }
    for (const status_id id : outline.statuses) {
        def.statuses.push_back({.id = id, .key = std::to_string(id.value)});
    }
    return compile(std::move(def));
}

/// All of a world's state but what is derived.
struct world_image {
    content_outline outline{};
    instant now{};
    duration lateness{};
    std::uint64_t seed = 0;
    std::uint64_t outside_acts = 0;
    std::uint64_t spawned = 0;
    std::uint64_t last_thing = 0;
    /// Whether each slot has an actor.
    std::vector<std::uint8_t> slots{};
    std::vector<actor_image> actors{};
    std::vector<thing_image> things{};
    std::vector<future_command> prompt{};
    std::vector<future_command> future{};
    /// Those that the next step will report.
    std::vector<event> events{};
    std::vector<npc_brain> brains{};
    position_history history{};
};

template <class Archive>
void code_value(Archive& archive, outlined_skill& each) {
    code_all(archive, each.id, each.cooldown);
}

template <class Archive>
void code_value(Archive& archive, world_image& image) {
    content_outline& outline = image.outline;
    code_all(archive, outline.hash, outline.resources, outline.skills, outline.statuses,
             outline.attributes, outline.schools, outline.diminishing, outline.classes,
             outline.races, outline.factions);
    code_all(archive, image.now, image.lateness, image.seed, image.outside_acts, image.spawned,
             image.last_thing, image.slots, image.actors, image.things, image.prompt, image.future,
             image.events, image.brains, image.history.depth, image.history.frames);
}

inline bool is_sound(const future_command& queued, std::size_t slots, instant now) {
    return queued.what.actor && queued.what.actor.slot() < slots && queued.at >= now &&
           queued.at <= limits::world_age && queued.what.what() <= verb::look_back &&
           queued.what.late() <= limits::lateness;
}

inline bool is_sound(const position_history& history, instant now) {
    return history.depth <= limits::history && history.frames.size() <= history.depth &&
           (history.frames.empty() ||
            (history.frames.front().at >= instant{} && history.frames.back().at <= now)) &&
           ascends(history.frames,
                   [](const history_frame& a, const history_frame& b) { return a.at < b.at; });
}

/// Whether its parts agree, which a checksum does not show of bytes that someone has made up.
inline bool is_sound(const world_image& image, const tables& known) {
    const auto has_slot = [&](actor_id id) { return id && id.slot() < image.slots.size(); };
    const auto is_addressed = [&](const future_command& queued) {
        return is_sound(queued, image.slots.size(), image.now);
    };
    return is_sound(image.history, image.now) && image.now >= instant{} &&
           image.now <= limits::world_age && image.slots.size() <= limits::actors &&
           image.last_thing <= UINT64_MAX >> (actor_id::slot_bits + 1) &&
           (image.things.empty() || !image.slots.empty()) &&
           std::all_of(image.actors.begin(), image.actors.end(),
                       [&](const actor_image& each) {
                           return has_slot(each.loose.record.id) &&
                                  is_sound(each.loose, known, image.now);
                       }) &&
           ascends(image.actors,
                   [](const actor_image& a, const actor_image& b) {
                       return a.loose.record.id.slot() < b.loose.record.id.slot();
                   }) &&
           std::all_of(image.things.begin(), image.things.end(),
                       [&](const thing_image& each) {
                           const thing& state = each.state;
                           return state.why.aimed.point().value_or(position{}).in_world() &&
                                  squared(state.heading) <= 2 * heading_unit * heading_unit &&
                                  state.due != never && state.number <= image.last_thing &&
                                  state.due >= image.now && state.since >= instant{} &&
                                  state.since <= image.now && state.flown >= distance{} &&
                                  state.flown <= least(state.range, state.clear);
                       }) &&
           ascends(image.things,
                   [](const thing_image& a, const thing_image& b) {
                       return a.state.number < b.state.number;
                   }) &&
           ascends(image.brains,
                   [](const npc_brain& a, const npc_brain& b) { return a.id < b.id; }) &&
           std::all_of(image.prompt.begin(), image.prompt.end(), is_addressed) &&
           std::all_of(image.future.begin(), image.future.end(), is_addressed);
}

} // namespace windup::detail
