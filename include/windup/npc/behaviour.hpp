#pragma once

#include <windup/sim/world.hpp>

#include <functional>
#include <map>
#include <memory>

namespace windup {

namespace detail {
class director;
}

/// Something that an NPC has said.
struct utterance {
    instant at{};
    actor_id speaker{};
    std::string text{};
};

/// One NPC, as its behaviour sees it. It lasts for one call of a hook.
class any_npc {
public:
    [[nodiscard]] actor_id id() const { return id_; }
    [[nodiscard]] const npc_def& def() const { return def_; }
    [[nodiscard]] const any_world& world() const { return world_; }
    [[nodiscard]] actor_view view() const;
    [[nodiscard]] npc_brain& brain() const { return brain_; }

    void submit(const command& asked) const { world_.submit(id(), asked); }
    void say(std::string text) const;
    void walk(const std::vector<position>& waypoints, distance notice = {}) const;
    /// Puts an enemy on its threat list, or adds to their threat, as if they had attacked it.
    void add_threat(actor_id enemy, std::int64_t threat) const;
    /// The NPCs of its team and faction within range that are not fighting turn on that enemy.
    void call_for_help(actor_id enemy, distance range) const;

private:
    friend class detail::director;

    any_npc(detail::director& owner, any_world& where, actor_id id, npc_brain& brain,
            const npc_def& def)
        : director_{owner}, world_{where}, id_{id}, brain_{brain}, def_{def} {}

    detail::director& director_;
    any_world& world_;
    actor_id id_;
    npc_brain& brain_;
    const npc_def& def_;
};

/// An `any_npc` that knows its kind of world.
template <class World>
class basic_npc : public any_npc {
public:
    explicit basic_npc(const any_npc& self) : any_npc{self} {}

    [[nodiscard]] const World& world() const { return static_cast<const World&>(any_npc::world()); }
};

/// What a kind of NPC does beyond fighting and walking. Override the hooks that you need.
/// One object serves every NPC of its kind, so keep state in the brain's `memory`.
template <class World>
class basic_behaviour {
public:
    using npc = basic_npc<World>;

    virtual ~basic_behaviour() = default;

    virtual void said_to(const npc& /*self*/, actor_id /*speaker*/,
                         std::string_view /*text*/) const {}
    virtual void hailed(const npc& /*self*/, actor_id /*by*/) const {}
    /// Return true if it has no `proximity_aggro` of its own. Its NPCs then attack the instant that
    /// they notice an enemy, and do not wait for the step's end to ask.
    [[nodiscard]] virtual bool attacks_on_sight() const { return false; }
    /// An enemy has come into sight. Returns whether to attack.
    [[nodiscard]] virtual bool proximity_aggro(const npc& /*self*/, actor_id /*enemy*/) const {
        return true;
    }
    /// A fight has begun.
    virtual void aggro(const npc& /*self*/, actor_id /*enemy*/) const {}
    /// It is near the end of its errand, and still walking.
    virtual void proximity(const npc& /*self*/) const {}
    virtual void destination_reached(const npc& /*self*/) const {}
    virtual void hurt(const npc& /*self*/, actor_id /*attacker*/, std::int32_t /*amount*/) const {}
    virtual void died(const npc& /*self*/, actor_id /*killer*/) const {}
};

/// How a director's NPCs think, and their behaviours.
template <class World>
struct basic_npc_settings {
    /// By NPC key. The rest get `fallback`, if there is one.
    std::map<std::string, std::shared_ptr<const basic_behaviour<World>>, std::less<>> behaviours{};
    std::shared_ptr<const basic_behaviour<World>> fallback{};
    /// The waypoints from one place to another, ending at the second. With none, NPCs walk
    /// straight. It is called during a step, and must not change the world.
    std::function<std::vector<position>(position from, position to)> find_path{};
    /// How often an NPC looks around, or looks where its enemy has gone. At least 1 ms.
    duration thought = duration::from_us(100'000);
    /// How near an attacker counts as in melee, for taking over as the target.
    distance melee_range = distance::from_mm(3'000);
};

/// An NPC's behaviour in a `world`.
using behaviour = basic_behaviour<world>;
/// A director's settings for a `world`.
using npc_settings = basic_npc_settings<world>;

} // namespace windup
