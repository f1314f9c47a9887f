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

    void add(actor_id id, const body& added, instant now) {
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

} // namespace test
