#pragma once

#include "convert.hpp"

#include <windup/space/space.hpp>

#include <vector>

namespace windup::c {

/// An `actor_space` over a game's table. It throws nothing, since it runs in the middle of a step.
class callback_space : public space_defaults {
public:
    /// The callback that has given a bad answer during this call, or null.
    mutable const char* at_fault = nullptr;

    explicit callback_space(const windup_space& table) : game_{table} {}

    [[nodiscard]] position position_of(actor_id id) const {
        windup_vec3 at{};
        game_.position_of(game_.user, {id.value}, &at);
        return checked(at, "position_of");
    }

    void for_each_near(const search& area, auto visit) {
        std::vector<windup_actor_id> found = std::move(found_); // A visitor may search too.
        const windup_vec3 centre = to_c(area.centre);
        const auto ask = [&] {
            return game_.find_near(game_.user, &centre, area.radius.metres(), found.data(),
                                   found.size());
        };
        std::size_t count = ask();
        if (count > limits::actors) {
            at_fault = "find_near";
            count = 0;
        } else if (count > found.size()) {
            found.resize(count * 2);
            count = std::min(ask(), found.size());
        }
        for (std::size_t i = 0; i < count; ++i) {
            visit(from_c(found[i]));
        }
        found_ = std::move(found);
    }

    void push(actor_id id, offset by, instant now) const {
        const windup_vec3 moved{by.x.metres(), 0, by.z.metres()};
        game_.push(game_.user, {id.value}, &moved, now.seconds());
    }

    void add(actor_id id, const body& added, instant now) const {
        const windup_body told{.actor = {id.value},
                               .entity = added.entity,
                               .team = added.team.value,
                               .is_stand_in = added.is_stand_in,
                               .at = to_c(added.at),
                               .radius = added.radius.metres()};
        tell(game_.add, &told, now.seconds());
    }

    void remove(actor_id id) const { tell(game_.remove, windup_actor_id{id.value}); }

    void place(actor_id id, position at, instant now) const {
        const windup_vec3 told = to_c(at);
        tell(game_.place, windup_actor_id{id.value}, &told, now.seconds());
    }

    void set_velocity(actor_id id, velocity moving, instant now) const {
        const windup_vec3 told = to_c(moving);
        tell(game_.set_velocity, windup_actor_id{id.value}, &told, now.seconds());
    }

    void catch_up(actor_id id, instant now) const {
        tell(game_.catch_up, windup_actor_id{id.value}, now.seconds());
    }
    void end_step(instant now) const { tell(game_.end_step, now.seconds()); }
    void reset_clock(instant now) const { tell(game_.reset_clock, now.seconds()); }

    [[nodiscard]] std::optional<distance> obstruction(position from, position to,
                                                      distance radius) const {
        const windup_vec3 start = to_c(from);
        const windup_vec3 end = to_c(to);
        const windup_metres clear =
            game_.obstruction == nullptr
                ? infinity
                : game_.obstruction(game_.user, &start, &end, radius.metres());
        if (!(clear >= 0)) {
            at_fault = "obstruction";
            return std::nullopt;
        }
        return distance::from_metres(clear);
    }

    [[nodiscard]] bool is_blocked(position at) const {
        const windup_vec3 told = to_c(at);
        return game_.is_blocked != nullptr && game_.is_blocked(game_.user, &told);
    }

protected:
    position checked(const windup_vec3& at, const char* callback) const {
        const std::optional<position> made = position::from_metres(at.x, at.y, at.z);
        at_fault = made ? at_fault : callback;
        return made.value_or(position{});
    }

    windup_space game_;

private:
    template <class Callback, class... Arguments>
    void tell(Callback callback, Arguments... arguments) const {
        if (callback != nullptr) {
            callback(game_.user, arguments...);
        }
    }

    std::vector<windup_actor_id> found_;
};

/// For a table that has `position_at`. The rules go by whether the type has `body_of`.
class exact_callback_space : public callback_space {
public:
    using callback_space::callback_space;

    void add(actor_id id, const body& added, instant now) {
        radii_.resize(std::max<std::size_t>(radii_.size(), id.slot() + 1));
        radii_[id.slot()] = added.radius;
        callback_space::add(id, added, now);
    }

    [[nodiscard]] body body_of(actor_id id, instant then) const {
        windup_vec3 at{};
        game_.position_at(game_.user, {id.value}, then.seconds(), &at);
        return {checked(at, "position_at"),
                id.slot() < radii_.size() ? radii_[id.slot()] : distance{}};
    }

private:
    std::vector<distance> radii_;
};

} // namespace windup::c
