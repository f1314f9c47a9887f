#pragma once

#include <windup/core/fixed.hpp>
#include <windup/core/time.hpp>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace windup {

/// What the animator must know of one of an engine's clips.
struct clip_def {
    std::string name{};
    duration length{};
    /// For a walk: the metres a second at which its feet keep to the ground. With 0 it plays at its
    /// own pace while the actor walks.
    fixed ground_speed{};
};

/// A place in a `clip_set`'s list.
enum class clip_id : std::uint32_t {};

/// A character's clips. The first is its idle.
class clip_set {
public:
    static constexpr clip_id idle{};

    /// With none, it has an idle of no length.
    explicit clip_set(std::vector<clip_def> clips) : clips_{std::move(clips)} {
        if (clips_.empty()) {
            clips_.push_back({"Idle"});
        }
    }

    /// An id from another set gives the idle.
    [[nodiscard]] const clip_def& operator[](clip_id id) const {
        const auto index = static_cast<std::size_t>(id);
        return clips_[index < clips_.size() ? index : 0];
    }

    /// A name that is missing gives the idle, and is reported once. So does an empty one, with no
    /// report.
    clip_id find(std::string_view name) {
        const auto found = std::find_if(clips_.begin(), clips_.end(),
                                        [name](const clip_def& each) { return each.name == name; });
        if (found != clips_.end()) {
            return static_cast<clip_id>(found - clips_.begin());
        }
        if (!name.empty() && reported_.emplace(name).second) {
            missing_.emplace_back(name);
        }
        return idle;
    }

    /// The names that have been found missing since the last call.
    std::vector<std::string> take_missing() { return std::exchange(missing_, {}); }

private:
    std::vector<clip_def> clips_;
    std::set<std::string> reported_;
    std::vector<std::string> missing_;
};

} // namespace windup
