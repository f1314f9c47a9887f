#pragma once

#include <windup/detail/save/first_format.hpp>
#include <windup/detail/save/world_image.hpp>
#include <windup/save/replay.hpp>

namespace windup::detail {

inline result<content> content_for(recorded_segment& part, const replay_options& options) {
    if (!options.content && !part.definitions) {
        return bad_save("uses effects of the game's own, so it must be given its content");
    }
    result<content> chosen =
        options.content ? *options.content : compile(std::move(*part.definitions));
    if (!part.start.outline.is_sound({})) {
        return bad_save("is corrupt: its parts do not agree");
    }
    if (chosen && !has_same_names(part.start.outline, tables_of(*chosen))) {
        return bad_save(
            "was made with content that has other things, or has them in another order");
    }
    return chosen;
}

/// The same edit as a change to that image.
inline world_change as_change(world_image edit, world_image base) {
    std::vector<std::vector<std::uint64_t>> gone;
    for_each_keyed_list(base, [&](const auto& list, auto key_of) {
        const bool are_actors = gone.empty();
        std::vector<std::uint64_t>& keys = gone.emplace_back();
        for (const auto& each : list) {
            if (const std::uint64_t key = key_of(each);
                !are_actors || key >= edit.occupied.size() ||
                edit.occupied[static_cast<std::size_t>(key)] == 0) {
                keys.push_back(key);
            }
        }
    });
    edit.occupied.resize(edit.occupied.size() - least(edit.occupied.size(), base.occupied.size()));
    return {std::move(edit), std::move(gone)};
}

/// The change's indices are into `names`. Returns what stood in the way.
inline std::vector<problem> make_change(world_state& sim, world_change change,
                                        const content_outline& names) {
    for (actor_image& each : change.changed.actors) {
        renumber(each.actor, names, sim.tables());
    }
    world_image image = changed_by(partial_image_of(sim), std::move(change));
    image.outline = outline_of(sim.content);
    image.history = sim.history;
    image.future = future_commands(sim.commands);
    return load_image(image, sim).problems();
}

/// Answers as the game did in that step. Once the replay has parted from it, NPCs walk straight.
inline std::shared_ptr<const path_finder> paths_of(recorded_step& step) {
    return std::make_shared<const path_finder>(
        [paths = std::move(step.paths), next = std::size_t{0}](position /*from*/,
                                                               position to) mutable {
            return next < paths.size() ? paths[next++] : std::vector<position>{to};
        });
}

/// Makes the world what it was when that step began. Returns what stood in the way.
inline std::vector<problem> prepare(any_world& fight, recorded_step& step,
                                    const content_outline& names) {
    world_state& sim = state_of(fight);
    sim.npcs.find_path = step.finds_paths ? paths_of(step) : nullptr;
    for (world_image& edit : step.edit) {
        step.change.push_back(as_change(std::move(edit), partial_image_of(sim)));
    }
    for (world_change& change : step.change) {
        if (std::vector<problem> faults = make_change(sim, std::move(change), names);
            !faults.empty()) {
            return faults;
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
    for (const recorded_segment& part : whole) {
        for (const recorded_step& step : part.steps) {
            us = saturating_sum(us, step.length.us());
        }
    }
    return duration::from_us(us);
}

/// How many busy seconds the long steps may have, if no limit was asked for.
inline std::int64_t usual_allowance(const recording& whole) {
    std::int64_t seconds = 3'600;
    for (const recorded_segment& part : whole) {
        seconds += 10 * std::ssize(part.steps);
    }
    return seconds;
}

/// Runs all but the last second of a step, and spends the seconds in which anything is due. Returns
/// what stood in the way.
inline std::vector<problem> run_long_step(world_state& sim, instant end, std::int64_t& allowance) {
    constexpr duration second = duration::from_us(1'000'000);
    while (true) {
        const instant next =
            most(least(sim.timers.none_before(), sim.commands.first_due(sim.now)), sim.now);
        if (next >= end - second) {
            return {};
        }
        if (--allowance < 0) {
            return bad_save("asks for hours of play in a few steps; to run it, say how long it may "
                            "be with `longest`");
        }
        run_until(sim, next + second);
        if (sim.events.size() > limits::replayed_events) {
            return bad_save("has a step with more events than the limit of " +
                            std::to_string(limits::replayed_events));
        }
    }
}

WINDUP_API result<replay_report> replay_in(std::span<const std::uint8_t> file,
                                           const replay_options& options, effect_kinds own,
                                           world_maker make_world, step_watcher watch) {
    result<recording> read = read_save<recording>(recordings, file, own);
    if (!read) {
        return read.problems();
    }
    recording whole = *std::move(read);
    if (options.longest && length_of(whole) > *options.longest) {
        return bad_save("is longer than the replay was allowed to be");
    }
    replay_report report;
    digest fields;
    std::int64_t allowance = options.longest ? INT64_MAX : usual_allowance(whole);
    for (recorded_segment& part : whole) {
        const result<content> definitions = content_for(part, options);
        const result<terrain> ground = terrain::build(std::move(part.ground));
        if (!definitions || !ground) {
            return definitions ? ground.problems() : definitions.problems();
        }
        any_world& fight = make_world(*definitions, *ground);
        part.start.outline.hash = definitions->hash();
        if (const result<load_report> loaded = load_image(part.start, state_of(fight)); !loaded) {
            return loaded.problems();
        }
        for (recorded_step& step : part.steps) {
            std::vector<problem> faults = prepare(fight, step, part.start.outline);
            const instant end = fight.now() + least(step.length, limits::world_age - fight.now());
            if (faults.empty()) {
                faults = run_long_step(state_of(fight), end, allowance);
            }
            if (!faults.empty()) {
                return faults;
            }
            const std::span<const event> happened = fight.step_to(end);
            watch(happened);
            ++report.steps;
            if (!report.difference) {
                const digest before = std::exchange(fields, digest_of(fight, happened));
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

} // namespace windup::detail
