#pragma once

#include <windup/detail/io/scenario_script.hpp>

namespace windup::detail {

/// The end of the step that `at` falls in. Step k ends at floor(k * 1,000,000 / hz) microseconds.
constexpr instant end_of_step(instant at, std::int64_t hz) {
    const std::int64_t step = mul_div(at.us(), hz, 1'000'000, rounding::up);
    return instant::from_us(mul_div(step, 1'000'000, hz, rounding::down));
}

/// Steps a scenario's world.
class scenario_player {
public:
    scenario_player(scenario_stage& stage, std::int64_t hz) : stage_{stage}, hz_{hz} {
        stage_.sim.trace.is_on = stage_.observer != nullptr || !stage_.priorities.empty();
        stage_.sim.keeps_breakdowns = stage_.sim.keeps_breakdowns || stage_.observer != nullptr;
        if (stage_.has_npcs) {
            stage_.npcs.direct(stage_.world);
        }
    }
    scenario_player(const scenario_player&) = delete;
    scenario_player& operator=(const scenario_player&) = delete;
    ~scenario_player() { stage_.sim.trace = {}; }

    void play_to(instant last) {
        do {
            const instant end = least(end_of_next_step(last), last);
            for (instant at = next_pause(); at < end; at = next_pause()) {
                script_.take_those_due(at);
                stage_.write(stage_.world.run_to(at));
                choose(false);
            }
            script_.take_those_due(end);
            stage_.write(stage_.world.step_to(end));
            stage_.watch_all();
            if (stage_.has_npcs) {
                stage_.npcs.update(stage_.world, std::exchange(stage_.unheard, {}));
            }
            stage_.write_speech();
            const std::size_t written = stage_.written;
            choose(stage_.world.now() == instant{stage_.def.until});
            if (stage_.written != written) {
                stage_.watch_all();
            }
            if (stage_.observer != nullptr) {
                stage_.observer->end_step(stage_.sim);
            }
        } while (stage_.world.now() < last);
    }

private:
    /// Steps in which nothing happens or moves are run as one, so years pass quickly.
    [[nodiscard]] instant end_of_next_step(instant last) {
        const instant look =
            stage_.observer == nullptr ? last : least(stage_.observer->next_look(stage_.sim), last);
        const instant busy = least(least(stage_.world.quiet_until().value_or(last), look),
                                   least(script_.next_due(), next_choice()));
        const instant soon = most(busy, stage_.world.now() + duration::from_us(1));
        // Behaviours run between steps, so with NPCs no step that is busy is longer than a thought.
        return least(end_of_step(soon, hz_),
                     stage_.has_npcs
                         ? most(soon, stage_.world.now() + stage_.sim.npcs.rules.thought)
                         : never);
    }

    /// Priority lists and the observer see the world at each instant at which something happens.
    [[nodiscard]] instant next_pause() const {
        if (!stage_.sim.trace.is_on) {
            return never;
        }
        const instant timer = least(next_due(stage_.sim), next_choice());
        const bool is_due = !stage_.sim.commands.prompt.empty();
        return least(script_.next_due(),
                     is_due ? stage_.sim.now : most(timer, stage_.sim.now + duration::from_us(1)));
    }

    /// When a priority list may next choose with no event to wake it.
    [[nodiscard]] instant next_choice() const {
        const bool polls =
            !stage_.priorities.empty() &&
            (!are_lists_settled_ || stage_.sim.movers != 0 || stage_.priorities.any_has_target());
        return least(stage_.priorities.wake_at(),
                     polls ? first_poll_from(stage_.sim.now + duration::from_us(1)) : never);
    }

    void choose(bool is_last) {
        const instant now = stage_.sim.now;
        const std::size_t written = stage_.written;
        const bool is_poll = first_poll_from(now) == now && std::exchange(polled_, now) != now;
        if (is_poll) {
            stage_.priorities.poll();
        }
        stage_.priorities.play(
            is_last, [&] { stage_.write(stage_.world.run_to(stage_.world.now())); },
            [&](const priority_list& list, duration length) {
                nlohmann::json entry =
                    scenario_log::entry(stage_.world.now(), "starved", list.name());
                entry["for_ms"] = json_ms(length);
                stage_.write(entry);
                if (stage_.observer != nullptr) {
                    stage_.observer->starved(stage_.sim, list.name(), length);
                }
            });
        are_lists_settled_ = is_poll && stage_.written == written;
    }

    scenario_stage& stage_;
    std::int64_t hz_;
    scenario_script script_{stage_};
    instant polled_ = long_ago;
    /// Whether nothing has happened since the lists were last polled, in vain.
    bool are_lists_settled_ = false;
};

} // namespace windup::detail
