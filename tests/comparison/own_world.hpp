#pragma once

#include "../support/random_effects.hpp"

#include <map>

namespace test::comparison {

/// A game's own space, with one wall along x = 3 m that blocks only sight and projectiles.
/// A position depends on when the velocity changed, and not on how often it is read.
class own_space : public space_defaults {
public:
    void add(actor_id id, const body& added, instant now) { place(id, added.at, now); }
    void remove(actor_id id) { bodies_.erase(id); }

    [[nodiscard]] position position_of(actor_id id) const { return bodies_.at(id).at; }

    /// Gives everyone, newest first.
    void for_each_near(const search& /*area*/, auto visit) const {
        for (auto each = bodies_.rbegin(); each != bodies_.rend(); ++each) {
            visit(each->first);
        }
    }

    static std::optional<distance> obstruction(position from, position to, distance /*radius*/) {
        if ((from.x < 3_m) == (to.x < 3_m)) {
            return std::nullopt;
        }
        return distance::from_mm(std::abs((3_m - from.x).mm()));
    }

    void place(actor_id id, position at, instant now) {
        mover& placed = bodies_[id];
        placed = {at, at, now, placed.moving};
    }
    void push(actor_id id, offset by, instant now) {
        catch_up(id, now);
        const position at = position_of(id);
        place(id, {at.x + by.x, at.y, at.z + by.z}, now);
    }
    void set_velocity(actor_id id, velocity moving, instant now) {
        if (bodies_.at(id).moving != moving) {
            push(id, {}, now);
            bodies_.at(id).moving = moving;
        }
    }
    void catch_up(actor_id id, instant now) {
        mover& walker = bodies_.at(id);
        const auto along = [&](std::int64_t um_per_s) {
            return distance::from_mm(um_per_s * (now - walker.since).us() / 1'000'000'000);
        };
        walker.at.x = walker.from.x + along(walker.moving.x_um_per_s);
        walker.at.z = walker.from.z + along(walker.moving.z_um_per_s);
    }
    void end_step(instant now) {
        for (const auto& entry : bodies_) {
            catch_up(entry.first, now);
        }
    }

private:
    struct mover {
        position at{};
        position from{};
        instant since{};
        velocity moving{};
    };

    std::map<actor_id, mover> bodies_;
};

/// Replaces every hook.
struct own_rules : leech_rules {
    /// Team 3 leaves team 1 alone, but not the other way round.
    static bool hostile(team_id ours, team_id theirs) {
        return ours != theirs && (ours.value != 3 || theirs.value != 1);
    }
    static outcome roll(const attempt& tried) {
        return tried.target.level() == 3 && tried.dice.roll(3) < fixed{0.5}
                   ? outcome::critical
                   : default_rules::roll(tried);
    }
    static std::int64_t damage_of(const blow& dealt) {
        return (dealt.amount + dealt.base / 4).rounded() +
               (dealt.source ? dealt.source->level() : 0) - dealt.target.level();
    }
};

} // namespace test::comparison
