#pragma once

#include "helpers.hpp"

#include <map>

namespace test {

/// A game's own space, as awkward as the concept allows. It cannot be copied, keeps floats, moves
/// its own actors, and answers with everyone who ever was, twice over and shuffled.
class float_space : public space_defaults {
public:
    float_space() = default;
    float_space(const float_space&) = delete;
    float_space(float_space&&) = default;

    /// Every body that it has been given.
    std::vector<std::pair<actor_id, body>> added_bodies;

    [[nodiscard]] std::size_t size() const { return bodies_.size(); }

    void add(actor_id id, const body& added, instant now) {
        added_bodies.emplace_back(id, added);
        bodies_[id] = {.since = now};
        place(id, added.at, now);
        answer_.insert(answer_.end(), 2, id);
    }
    void remove(actor_id id) { bodies_.erase(id); }

    [[nodiscard]] position position_of(actor_id id) const {
        const mover& found = bodies_.at(id);
        return position::from_metres(found.x, found.y, found.z).value();
    }

    void for_each_near(const search& /*area*/, auto visit) {
        std::shuffle(answer_.begin(), answer_.end(), shuffler_);
        std::for_each(answer_.begin(), answer_.end(), visit);
    }

    void place(actor_id id, position at, instant now) {
        mover& placed = bodies_.at(id);
        placed = {at.x.metres(), at.y.metres(), at.z.metres(), placed.moving, now};
    }
    void push(actor_id id, offset by, instant now) {
        catch_up(id, now);
        bodies_.at(id).x += by.x.metres();
        bodies_.at(id).z += by.z.metres();
    }
    void set_velocity(actor_id id, velocity moving, instant now) {
        if (bodies_.at(id).moving != moving) {
            catch_up(id, now);
            bodies_.at(id).moving = moving;
        }
    }
    void catch_up(actor_id id, instant now) {
        mover& walker = bodies_.at(id);
        const double seconds = (now - std::exchange(walker.since, now)).seconds();
        walker.x += walker.moving.x_um_per_s * seconds / 1e6;
        walker.z += walker.moving.z_um_per_s * seconds / 1e6;
    }
    void end_step(instant now) {
        for (const auto& entry : bodies_) {
            catch_up(entry.first, now);
        }
    }

protected:
    /// Where it would be if it were moved up to that instant.
    [[nodiscard]] position position_at(actor_id id, instant now) const {
        const mover& found = bodies_.at(id);
        const double seconds = (now - found.since).seconds();
        return position::from_metres(found.x + found.moving.x_um_per_s * seconds / 1e6, found.y,
                                     found.z + found.moving.z_um_per_s * seconds / 1e6)
            .value();
    }

private:
    struct mover {
        double x = 0;
        double y = 0;
        double z = 0;
        velocity moving{};
        instant since{};
    };

    std::map<actor_id, mover> bodies_;
    std::vector<actor_id> answer_;
    std::mt19937 shuffler_{1};
};

/// One that can also say where a walker is between steps. Its actors have no radius.
class foreseeing_space : public float_space {
public:
    [[nodiscard]] body body_of(actor_id id, instant now) const { return {position_at(id, now)}; }
};

} // namespace test
