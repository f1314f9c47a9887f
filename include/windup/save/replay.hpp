#pragma once

#include <windup/save/migration.hpp>
#include <windup/save/world_save.hpp>

namespace windup {

/// How `replay` runs a recording.
struct replay_options {
    /// In place of the recording's. It may be retuned, but must have the same things in the same
    /// order. A recording whose content holds the game's own effects needs it.
    std::optional<windup::content> content{};
    /// A recording of more game time than this is refused, which bounds the work that a stranger's
    /// file can ask for.
    duration longest = limits::world_age - instant{};
    /// Plays on to the end after a step that differs, as for a recording from before a rule was
    /// corrected. The report still names the first difference.
    bool keep_going = false;
};

/// What came of a `replay`.
struct replay_report {
    /// How many were run. It stops at the first that differs, unless it is to `keep_going`.
    std::uint64_t steps = 0;
    std::optional<divergence> difference{};
};

namespace detail {

inline result<content> content_for(reel& part, const replay_options& options) {
    if (!options.content && !part.definitions) {
        return bad_save("uses effects of the game's own, so it must be given its content");
    }
    result<content> chosen =
        options.content ? *options.content : compile(std::move(*part.definitions));
    if (!part.start.outline.is_sound({})) {
        return bad_save("is corrupt: its parts do not agree");
    }
    if (chosen && !has_same_names(part.start.outline, chosen->tables())) {
        return bad_save(
            "was made with content that has other things, or has them in another order");
    }
    return chosen;
}

/// The world's image with an edit laid over it. The edit's indices are into `names`.
inline world_image edited(const world_state& sim, world_image edit, const content_outline& names) {
    for (actor_image& each : edit.actors) {
        renumber(each.actor, names, sim.tables());
    }
    world_image image = image_of(sim);
    std::vector<actor_image> actors;
    auto changed = edit.actors.begin();
    for (actor_image& each : image.actors) {
        const std::uint32_t slot = each.id().slot();
        bool is_replaced = false;
        for (; changed != edit.actors.end() && changed->id().slot() <= slot; ++changed) {
            is_replaced = changed->id().slot() == slot;
            actors.push_back(std::move(*changed));
        }
        if (!is_replaced && slot < edit.occupied.size() && edit.occupied[slot] != 0) {
            actors.push_back(std::move(each));
        }
    }
    std::move(changed, edit.actors.end(), std::back_inserter(actors));
    edit.actors = std::move(actors);
    edit.outline = std::move(image.outline);
    edit.history = std::move(image.history);
    edit.future = std::move(image.future);
    return edit;
}

/// Makes the world what it was when that step began. Returns what stood in the way.
template <class World>
std::vector<problem> prepare(World& fight, recorded_step& step, const content_outline& names) {
    world_state& sim = world_access::state(fight);
    for (world_image& edit : step.edit) {
        world_image image = edited(sim, std::move(edit), names);
        if (const result<load_report> loaded = load_image(image, sim); !loaded) {
            return loaded.problems();
        }
    }
    for (const future_command& each : step.commands) {
        if (!is_sound_under(names, each, sim.now) || !sim.is_addressed(each.what.actor)) {
            return bad_save("is corrupt: a command has no actor or no time");
        }
        if (each.at == fight.now()) {
            sim.commands.prompt.add(each.what);
        } else {
            sim.commands.future.add(each.at, each.what);
        }
    }
    return {};
}

inline duration length_of(const recording& whole) {
    std::int64_t us = 0;
    for (const reel& part : whole) {
        for (const recorded_step& step : part.steps) {
            us = saturating_sum(us, step.length.us());
        }
    }
    return duration::from_us(us);
}

template <class Rules, class Watch>
result<replay_report> replay_reels(recording whole, const replay_options& options, const Rules& how,
                                   Watch& watch) {
    if (length_of(whole) > options.longest) {
        return bad_save("is longer than the replay was allowed to be");
    }
    replay_report report;
    digest fields;
    for (reel& part : whole) {
        const result<content> definitions = content_for(part, options);
        const result<terrain> ground = terrain::build(std::move(part.ground));
        if (!definitions || !ground) {
            return definitions ? ground.problems() : definitions.problems();
        }
        basic_world<grid_space, Rules> fight{*definitions, *ground, {}, how};
        part.start.outline.hash = definitions->hash();
        if (const result<load_report> loaded = load_image(part.start, world_access::state(fight));
            !loaded) {
            return loaded.problems();
        }
        for (recorded_step& step : part.steps) {
            if (std::vector<problem> faults = prepare(fight, step, part.start.outline);
                !faults.empty()) {
                return faults;
            }
            const std::span<const event> happened = fight.step(step.length);
            watch(std::as_const(fight), happened);
            ++report.steps;
            if (!report.difference) {
                const digest before =
                    std::exchange(fields, digest_of(world_access::state(fight), happened));
                report.difference = first_difference(step.changed, changes(before, fields),
                                                     report.steps, fight.now());
            }
            if (report.difference && !options.keep_going) {
                return report;
            }
        }
    }
    return report;
}

struct watch_nothing {
    void operator()(const auto& /*fight*/, std::span<const event> /*happened*/) const {}
};

} // namespace detail

/// Runs a recording again, up to the first step that differs, or to the end with `keep_going`. It
/// calls `watch(world, events)` after each step.
template <class Rules = default_rules, class Watch = detail::watch_nothing>
result<replay_report> replay(std::span<const std::uint8_t> whole,
                             const replay_options& options = {}, const Rules& how = {},
                             Watch watch = {}) {
    result<detail::recording> read =
        detail::read_save<detail::recording, std::vector<detail::v1::reel>>(
            detail::recordings, whole, detail::code_own_effect<Rules>);
    return read ? detail::replay_reels(*std::move(read), options, how, watch) : read.problems();
}

} // namespace windup
