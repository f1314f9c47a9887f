#pragma once

#include <windup/detail/core/hidden_definitions.hpp>
#include <windup/detail/save/envelope.hpp>
#include <windup/detail/save/recording.hpp>
#include <windup/detail/save/world_image.hpp>
#include <windup/save/recorder.hpp>

namespace windup {

namespace detail {

/// The whole of `recorder`.
class recorder_state {
public:
    std::span<const event> step(any_world& fight, duration length) {
        world_state& sim = state_of(fight);
        own_ = own_effects_of(sim);
        world_image before = partial_image_of(sim);
        recorded_step made;
        auto commands = commands_since_last_step(before);
        if (segments_.empty() || setting_of(sim) != setting_ || !commands ||
            before.occupied.size() < hashes_.slot_count) {
            start_segment(sim);
        } else {
            made.commands = std::move(*commands);
            made.change = change_since_last_step(std::move(before));
        }
        const instant start = fight.now();
        const std::shared_ptr<const path_finder> games_own = sim.npcs.find_path;
        if (games_own) {
            made.finds_paths = true;
            sim.npcs.find_path =
                std::make_shared<const path_finder>([&](position from, position to) {
                    std::vector<position>& found = made.paths.emplace_back((*games_own)(from, to));
                    std::erase_if(found, [](position at) { return !at.in_world(); });
                    return found;
                });
        }
        const std::span<const event> happened = fight.step(length);
        sim.npcs.find_path = games_own;
        made.length = fight.now() - start;
        digest fields = digest_of(fight, happened);
        made.changed = changes(fields_, fields);
        segments_.back().steps.push_back(std::move(made));

        fields_ = std::move(fields);
        setting_ = setting_of(sim);
        world_image after = partial_image_of(sim);
        queued_ = after.future;
        hashes_ = hashes_without_commands(after);
        return happened;
    }

    [[nodiscard]] result<bytes> to_bytes() const {
        recording copy = segments_;
        return sealed_if_possible(recordings, copy, own_);
    }

private:
    /// Whatever a `world_change` cannot carry.
    static std::uint64_t setting_of(const world_state& sim) {
        return hasher{}.add(sim.content.hash(), sim.grid.terrain(), sim.now, sim.history).value();
    }

    void start_segment(const world_state& sim) {
        content_def definitions = sim.content.def();
        byte_writer trial;
        code(trial, definitions);
        segments_.push_back({trial.failed() ? std::nullopt : std::optional{std::move(definitions)},
                             sim.grid.terrain().def(), image_of(sim)});
    }

    /// It takes the commands out of the image.
    static image_hashes hashes_without_commands(world_image& image) {
        image.prompt.clear();
        image.future.clear();
        return hashes_of(image);
    }

    /// Nothing if one that was queued has gone.
    [[nodiscard]] std::optional<std::vector<future_command>>
    commands_since_last_step(const world_image& image) const {
        std::vector<future_command> added = image.prompt;
        auto old = queued_.begin();
        for (const future_command& each : image.future) {
            // A new one goes behind every old one of its instant.
            if (old != queued_.end() && old->at == each.at && old->what == each.what) {
                ++old;
            } else {
                added.push_back(each);
            }
        }
        return old == queued_.end() ? std::optional{std::move(added)} : std::nullopt;
    }

    [[nodiscard]] std::vector<world_change> change_since_last_step(world_image image) const {
        const image_hashes now = hashes_without_commands(image);
        if (now == hashes_) {
            return {};
        }
        return {change_between(hashes_, now, std::move(image))};
    }

    recording segments_;
    effect_kinds own_;
    // The world as the last step left it.
    std::uint64_t setting_ = 0;
    image_hashes hashes_;
    std::vector<future_command> queued_;
    digest fields_;
};

} // namespace detail

WINDUP_API recorder::recorder() : state_{std::in_place} {}
WINDUP_API recorder::recorder(const recorder& other) = default;
WINDUP_API recorder::recorder(recorder&& other) noexcept = default;
WINDUP_API recorder& recorder::operator=(const recorder& other) {
    return *this = recorder{other};
}
WINDUP_API recorder& recorder::operator=(recorder&& other) noexcept = default;
WINDUP_API recorder::~recorder() = default;

WINDUP_API std::span<const event> recorder::record_step(any_world& fight, duration length) {
    return state_->step(fight, length);
}

WINDUP_API result<bytes> recorder::to_bytes() const {
    return state_->to_bytes();
}

} // namespace windup
