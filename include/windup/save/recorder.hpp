#pragma once

#include <windup/save/recording.hpp>
#include <windup/save/world_save.hpp>

namespace windup {

/// Records a fight as its start and its commands, with hashes to check a replay against.
/// Whatever else the game does to the world between steps is noticed, and recorded as the change
/// that it made.
class recorder {
public:
    /// Call it in place of the world's own `step`. Each call visits every actor.
    template <class Rules>
    std::span<const event> step(basic_world<grid_space, Rules>& fight, duration length) {
        const detail::world_state& sim = detail::world_access::state(fight);
        code_own_ = detail::code_own_effect<Rules>;
        detail::world_image before = detail::partial_image_of(sim);
        detail::recorded_step made;
        auto commands = commands_since_last_step(before);
        if (reels_.empty() || setting_of(sim) != setting_ || !commands ||
            before.occupied.size() < hashes_.slot_count) {
            start_reel(sim);
        } else {
            made.commands = std::move(*commands);
            made.change = change_since_last_step(std::move(before));
        }
        const instant start = fight.now();
        const std::span<const event> happened = fight.step(length);
        made.length = fight.now() - start;
        detail::digest fields = detail::digest_of(sim, happened);
        made.changed = detail::changes(fields_, fields);
        reels_.back().steps.push_back(std::move(made));

        fields_ = std::move(fields);
        setting_ = setting_of(sim);
        detail::world_image after = detail::partial_image_of(sim);
        queued_ = after.future;
        hashes_ = hashes_without_commands(after);
        return happened;
    }

    /// All that has been recorded. It can go on afterwards.
    [[nodiscard]] result<bytes> to_bytes() const {
        detail::recording copy = reels_;
        return detail::sealed_if_possible(detail::recordings, copy, code_own_);
    }

private:
    /// Whatever a `world_change` cannot carry.
    static std::uint64_t setting_of(const detail::world_state& sim) {
        return hasher{}.add(sim.content.hash(), sim.grid.terrain(), sim.now, sim.history).value();
    }

    void start_reel(const detail::world_state& sim) {
        content_def definitions = sim.content.def();
        detail::byte_writer trial;
        detail::code(trial, definitions);
        reels_.push_back({trial.failed() ? std::nullopt : std::optional{std::move(definitions)},
                          sim.grid.terrain().def(), detail::image_of(sim)});
    }

    /// It takes the commands out of the image.
    static detail::image_hashes hashes_without_commands(detail::world_image& image) {
        image.prompt.clear();
        image.future.clear();
        return detail::hashes_of(image);
    }

    /// Nothing if one that was queued has gone.
    [[nodiscard]] std::optional<std::vector<detail::future_command>>
    commands_since_last_step(const detail::world_image& image) const {
        std::vector<detail::future_command> added = image.prompt;
        auto old = queued_.begin();
        for (const detail::future_command& each : image.future) {
            // A new one goes behind every old one of its instant.
            if (old != queued_.end() && old->at == each.at && old->what == each.what) {
                ++old;
            } else {
                added.push_back(each);
            }
        }
        return old == queued_.end() ? std::optional{std::move(added)} : std::nullopt;
    }

    [[nodiscard]] std::vector<detail::world_change>
    change_since_last_step(detail::world_image image) const {
        const detail::image_hashes now = hashes_without_commands(image);
        if (now == hashes_) {
            return {};
        }
        return {detail::change_between(hashes_, now, std::move(image))};
    }

    detail::recording reels_;
    detail::own_effect_coder<detail::byte_writer> code_own_ = nullptr;
    // The world as the last step left it.
    std::uint64_t setting_ = 0;
    detail::image_hashes hashes_;
    std::vector<detail::future_command> queued_;
    detail::digest fields_;
};

} // namespace windup
