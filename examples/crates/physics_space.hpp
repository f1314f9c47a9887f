#pragma once

// A Space on Box2D 2.4. The server and each client have one.

#include <windup/windup.hpp>

#include <box2d/b2_time_of_impact.h>
#include <box2d/box2d.h>

#include <map>
#include <memory>

namespace crates {

/// The entity of a crate. A hero has any other.
inline constexpr std::uint64_t crate_entity = 1;

struct fixed_box {
    b2Vec2 centre;
    b2Vec2 half_size;
};

inline b2Vec2 to_box2d(windup::position at) {
    return {static_cast<float>(at.x.metres()), static_cast<float>(at.z.metres())};
}

inline windup::position from_box2d(b2Vec2 at) {
    return windup::position::from_metres(at.x, 0, at.y).value_or(windup::position{});
}

class physics_space : public windup::space_defaults {
public:
    explicit physics_space(std::span<const fixed_box> walls) {
        const b2BodyDef fixed;
        ground_ = physics_->CreateBody(&fixed);
        for (const fixed_box& each : walls) {
            b2PolygonShape shape;
            shape.SetAsBox(each.half_size.x, each.half_size.y, each.centre, 0);
            ground_->CreateFixture(&shape, 0);
        }
    }

    void add(windup::actor_id id, const windup::body& shape, windup::instant now) {
        const bool is_crate = shape.entity == crate_entity;
        const auto radius = static_cast<float>(shape.radius.metres());
        b2BodyDef def;
        def.type = shape.is_stand_in ? b2_kinematicBody : b2_dynamicBody;
        def.position = to_box2d(shape.at);
        def.fixedRotation = true;
        def.linearDamping = is_crate ? 10 : 0;
        b2CircleShape round;
        round.m_radius = radius;
        b2PolygonShape square;
        square.SetAsBox(radius, radius);
        b2FixtureDef fixture;
        fixture.shape = is_crate ? static_cast<b2Shape*>(&square) : &round;
        fixture.density = is_crate ? 0.1F : 1;
        fixture.friction = 0;
        // A stand-in is where someone was a while ago, so a hero must not bump into it.
        fixture.isSensor = shape.is_stand_in;
        mover& made = movers_[id] = {physics_->CreateBody(&def), radius, is_crate, now};
        made.body->CreateFixture(&fixture);
    }

    void remove(windup::actor_id id) {
        physics_->DestroyBody(movers_.at(id).body);
        movers_.erase(id);
    }

    [[nodiscard]] windup::position position_of(windup::actor_id id) const {
        return from_box2d(movers_.at(id).body->GetPosition());
    }

    /// Where the next step will have taken it by now, so that a hero is drawn smoothly.
    [[nodiscard]] windup::body body_of(windup::actor_id id, windup::instant now) const {
        const mover& each = movers_.at(id);
        return {from_box2d(moved_by(each, each.walked_by(now)))};
    }

    // With many bodies, ask `b2World::QueryAABB`.
    void for_each_near(const windup::search& /*area*/, auto visit) const {
        for (const auto& each : movers_) {
            visit(each.first);
        }
    }

    [[nodiscard]] std::optional<windup::distance>
    obstruction(windup::position from, windup::position to, windup::distance radius) const {
        const b2Vec2 way = to_box2d(to) - to_box2d(from);
        const float share = clear_share(to_box2d(from), way, static_cast<float>(radius.metres()));
        return share < 1 ? windup::distance::from_metres(share * way.Length()) : std::nullopt;
    }

    void place(windup::actor_id id, windup::position at, windup::instant now) {
        mover& each = movers_.at(id);
        each.body->SetTransform(to_box2d(at), 0);
        each.walked.SetZero();
        each.since = now;
    }

    void push(windup::actor_id id, windup::offset by, windup::instant /*now*/) {
        const mover& each = movers_.at(id);
        each.body->SetTransform(moved_by(each, to_box2d({.x = by.x, .z = by.z})), 0);
    }

    void set_velocity(windup::actor_id id, windup::velocity moving, windup::instant now) {
        mover& each = movers_.at(id);
        each.walked = each.walked_by(now);
        each.since = now;
        each.wanted = {static_cast<float>(moving.x_um_per_s) / 1e6F,
                       static_cast<float>(moving.z_um_per_s) / 1e6F};
    }

    /// Each body gets its mean velocity over the step, so a command counts from its own instant.
    void end_step(windup::instant now) {
        const auto seconds = static_cast<float>((now - std::exchange(stepped_, now)).seconds());
        if (seconds <= 0) {
            return;
        }
        for (auto& [id, each] : movers_) {
            const b2Vec2 walked = each.walked_by(now);
            if (!each.is_crate || walked != b2Vec2_zero) {
                each.body->SetLinearVelocity(1 / seconds * walked);
            }
            each.walked.SetZero();
            each.since = now;
        }
        for (int part = 0; part < 3; ++part) {
            physics_->Step(seconds / 3, 8, 3);
        }
    }

    void reset_clock(windup::instant now) { stepped_ = now; }

private:
    struct mover {
        b2Body* body = nullptr;
        float radius = 0;
        bool is_crate = false;
        /// How far the rules would have had it go in this step, up to `since`.
        windup::instant since{};
        b2Vec2 walked{0, 0};
        b2Vec2 wanted{0, 0};

        [[nodiscard]] b2Vec2 walked_by(windup::instant now) const {
            return walked + static_cast<float>((now - since).seconds()) * wanted;
        }
    };

    /// How much of its way a circle gets before a fixed body stops it, from 0 to 1.
    [[nodiscard]] float clear_share(b2Vec2 from, b2Vec2 way, float radius) const {
        b2CircleShape round;
        round.m_radius = radius;
        b2TOIInput sweep;
        sweep.proxyB.Set(&round, 0);
        sweep.sweepA = {b2Vec2_zero, b2Vec2_zero, b2Vec2_zero, 0, 0, 0};
        sweep.sweepB = {b2Vec2_zero, from, from + way, 0, 0, 0};
        sweep.tMax = 1;
        for (const b2Fixture* wall = ground_->GetFixtureList(); wall != nullptr;
             wall = wall->GetNext()) {
            sweep.proxyA.Set(wall->GetShape(), 0);
            b2TOIOutput found{};
            b2TimeOfImpact(&found, &sweep);
            sweep.tMax = found.state == b2TOIOutput::e_touching ? found.t : sweep.tMax;
        }
        return sweep.tMax;
    }

    [[nodiscard]] b2Vec2 moved_by(const mover& each, b2Vec2 way) const {
        const b2Vec2 from = each.body->GetPosition();
        return from + clear_share(from, way, each.radius - 4 * b2_linearSlop) * way;
    }

    std::unique_ptr<b2World> physics_ = std::make_unique<b2World>(b2Vec2_zero);
    b2Body* ground_ = nullptr;
    std::map<windup::actor_id, mover> movers_;
    windup::instant stepped_;
};

} // namespace crates
