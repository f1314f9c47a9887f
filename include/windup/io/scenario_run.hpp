#pragma once

// Runs a scenario through the public interface of a world.

#include <windup/io/scenario.hpp>
#include <windup/io/scenario_log.hpp>
#include <windup/sim/world.hpp>

#include <functional>
#include <queue>

namespace windup {

/// Is given each entry of a scenario's log, in order.
using log_reader = std::function<void(const nlohmann::json&)>;

namespace detail {

/// The end of the step that `at` falls in. Step k ends at floor(k × 1,000,000 / hz) microseconds.
constexpr instant end_of_step(instant at, std::int64_t hz) {
    const std::int64_t step = mul_div(at.us(), hz, 1'000'000, rounding::up);
    return instant::from_us(mul_div(step, 1'000'000, hz, rounding::down));
}

template <class World>
class scenario_player {
public:
    scenario_player(const scenario& played, World& world, const log_reader& reader)
        : def_{played.def}, world_{world}, reader_{reader}, log_{played.content},
          names_{actor_names(def_)}, ids_(def_.actors.size()) {
        for (std::size_t i = 0; i < def_.actors.size(); ++i) {
            agenda_.push({instant{def_.actors[i].spawn}, i, 1});
        }
        for (std::size_t i = 0; i < def_.script.size(); ++i) {
            agenda_.push({instant{def_.script[i].at}, ids_.size() + i, def_.script[i].times});
        }
    }

    void play(std::int64_t hz) {
        const instant last{def_.until};
        do {
            // Steps in which nothing happens or moves are run as one, so years pass quickly.
            instant busy = least(world_.quiet_until().value_or(last), last);
            busy = agenda_.empty() ? busy : least(busy, agenda_.top().at);
            const instant end =
                least(end_of_step(most(busy, world_.now() + duration::from_us(1)), hz), last);
            while (!agenda_.empty() && agenda_.top().at <= end) {
                take_next();
            }
            write(world_.step_to(end));
        } while (world_.now() < last);
    }

private:
    /// A spawn, if `index` is an actor's, or else a step of the script.
    struct item {
        instant at{};
        std::size_t index = 0;
        std::int32_t times_left = 1;

        friend auto operator<=>(const item&, const item&) = default;
    };

    void take_next() {
        const item next = agenda_.top();
        agenda_.pop();
        if (next.index < ids_.size()) {
            spawn(next.index, next.at);
            return;
        }
        const script_step& step = def_.script[next.index - ids_.size()];
        if (next.times_left > 1) {
            agenda_.push({next.at + step.every, next.index, next.times_left - 1});
        }
        const refusal reason = step.is_command() ? submit(step, next.at) : act(step, next.at);
        if (reason != refusal::none) {
            write(world_.run_to(next.at));
            auto entry =
                scenario_log::entry(next.at, step.press ? "refused" : "ignored", step.actor);
            entry["reason"] = to_string(reason);
            if (step.press) {
                entry["skill"] = *step.press;
            }
            reader_(entry);
        }
    }

    /// Just before its instant, so that it comes before everything else there.
    void spawn(std::size_t index, instant at) {
        write(world_.run_to(at - duration::from_us(1)));
        const scenario_actor& actor = def_.actors[index];
        ids_[index] = world_.spawn({.team = static_cast<std::uint32_t>(actor.team),
                                    .level = actor.level,
                                    .health = actor.health,
                                    .at = actor.at,
                                    .radius = actor.radius,
                                    .speed = actor.speed});
        log_.name(ids_[index], actor.name);
        for (const auto& given : actor.attributes) {
            world_.set_attribute(ids_[index], given.key.key(), given.value);
        }
        for (const auto& given : actor.ranks) {
            world_.teach(ids_[index], log_.skill_named(given.key.key()), given.value);
        }
    }

    [[nodiscard]] aim aim_of(const script_step& step) const {
        if (step.point) {
            return *step.point;
        }
        return step.direction ? aim{*step.direction} : aim{id_of(step.target)};
    }

    refusal submit(const script_step& step, instant at) {
        command asked = cancel{};
        if (step.press) {
            asked = press{log_.skill_named(*step.press), aim_of(step)};
        } else if (step.hold) {
            asked = hold{log_.skill_named(*step.hold), aim_of(step)};
        } else if (step.release) {
            asked = release{log_.skill_named(*step.release)};
        } else if (step.move) {
            asked = move{*step.move};
        }
        if (!world_.find(id_of(step.actor))) {
            return refusal::unknown_actor;
        }
        world_.submit(id_of(step.actor), asked, at);
        return refusal::none;
    }

    refusal act(const script_step& step, instant at) {
        write(world_.run_to(at));
        const actor_id id = id_of(step.actor);
        if (step.effect) {
            return world_.give(id, *step.effect, id_of(step.source));
        }
        if (!step.probe) {
            return step.revive ? world_.revive(id) : world_.despawn(id);
        }
        const refusal reason = world_.catch_up(id);
        if (const auto actor = world_.find(id)) {
            reader_(log_.probe(at, *actor));
        }
        return reason;
    }

    [[nodiscard]] actor_id id_of(const std::string& name) const {
        return name.empty() ? actor_id{} : ids_[names_.find(name)];
    }

    void write(std::span<const event> events) {
        for (const event& happened : events) {
            reader_(log_.entry(happened));
        }
    }

    const scenario_def& def_;
    World& world_;
    const log_reader& reader_;
    scenario_log log_;
    key_lookup names_;
    std::vector<actor_id> ids_;
    std::priority_queue<item, std::vector<item>, std::greater<>> agenda_;
};

} // namespace detail

/// Plays a scenario in a new, empty world of your own, at 1 to 1,000,000 steps a second.
/// Give the world the scenario's seed. Returns the expectations that failed.
template <class World>
std::vector<problem> run_scenario_in(World& empty, const scenario& played, std::int32_t tick_hz,
                                     const log_reader& reader = {}) {
    if (tick_hz < 1 || tick_hz > 1'000'000) {
        return {{.file = played.file, .cause = "the tick rate must be from 1 to 1000000"}};
    }
    std::vector<detail::expectation_tally> tallies(played.expectations.begin(),
                                                   played.expectations.end());
    const log_reader everyone = [&](const nlohmann::json& entry) {
        for (detail::expectation_tally& tally : tallies) {
            tally.see(entry);
        }
        if (reader) {
            reader(entry);
        }
    };
    detail::scenario_player<World>{played, empty, everyone}.play(tick_hz);

    std::vector<problem> failures;
    for (const detail::expectation_tally& tally : tallies) {
        if (std::optional<problem> failure = tally.failure()) {
            failure->file = played.file;
            failures.push_back(std::move(*failure));
        }
    }
    return failures;
}

/// Plays a scenario in the grid space. Returns the expectations that failed.
template <class Rules = default_rules>
std::vector<problem> run_scenario(const scenario& played, std::int32_t tick_hz = 20,
                                  const log_reader& reader = {}, Rules rules = {}) {
    basic_world<grid_space, Rules> fight{
        played.content, played.terrain, {.seed = played.seed()}, std::move(rules)};
    return run_scenario_in(fight, played, tick_hz, reader);
}

} // namespace windup
