#pragma once

// How the director, which is compiled once, calls the behaviours of a game's own kind of world.

#include <windup/npc/behaviour.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace windup::detail {

/// The settings that are the same for every kind of world, and the hooks of an NPC's behaviour.
class npc_habits {
public:
    std::function<std::vector<position>(position, position)> find_path;
    duration thought;
    distance melee_range;
    /// By NPC key, whether its behaviour attacks on sight. The same for the fallback, if there is
    /// one.
    std::vector<std::pair<std::string, bool>> own_behaviours;
    std::optional<bool> fallback_behaviour;

    virtual ~npc_habits() = default;

    virtual void said_to(const any_npc& self, actor_id speaker, std::string_view text) const = 0;
    virtual void hailed(const any_npc& self, actor_id by) const = 0;
    [[nodiscard]] virtual bool proximity_aggro(const any_npc& self, actor_id enemy) const = 0;
    virtual void aggro(const any_npc& self, actor_id enemy) const = 0;
    virtual void proximity(const any_npc& self) const = 0;
    virtual void destination_reached(const any_npc& self) const = 0;
    virtual void hurt(const any_npc& self, actor_id attacker, std::int32_t amount) const = 0;
    virtual void died(const any_npc& self, actor_id killer) const = 0;
};

template <class World>
class habits_for final : public npc_habits {
public:
    explicit habits_for(basic_npc_settings<World>&& settings)
        : behaviours_{std::move(settings.behaviours)}, fallback_{std::move(settings.fallback)} {
        find_path = std::move(settings.find_path);
        thought = settings.thought;
        melee_range = settings.melee_range;
        for (const auto& [key, own] : behaviours_) {
            own_behaviours.emplace_back(key, own->attacks_on_sight());
        }
        if (fallback_) {
            fallback_behaviour = fallback_->attacks_on_sight();
        }
    }

    void said_to(const any_npc& self, actor_id speaker, std::string_view text) const override {
        of(self).said_to(npc{self}, speaker, text);
    }
    void hailed(const any_npc& self, actor_id by) const override { of(self).hailed(npc{self}, by); }
    [[nodiscard]] bool proximity_aggro(const any_npc& self, actor_id enemy) const override {
        return of(self).proximity_aggro(npc{self}, enemy);
    }
    void aggro(const any_npc& self, actor_id enemy) const override {
        of(self).aggro(npc{self}, enemy);
    }
    void proximity(const any_npc& self) const override { of(self).proximity(npc{self}); }
    void destination_reached(const any_npc& self) const override {
        of(self).destination_reached(npc{self});
    }
    void hurt(const any_npc& self, actor_id attacker, std::int32_t amount) const override {
        of(self).hurt(npc{self}, attacker, amount);
    }
    void died(const any_npc& self, actor_id killer) const override {
        of(self).died(npc{self}, killer);
    }

private:
    using npc = basic_npc<World>;

    [[nodiscard]] const basic_behaviour<World>& of(const any_npc& self) const {
        const auto own = behaviours_.find(self.def().key);
        return own != behaviours_.end() ? *own->second : fallback_ ? *fallback_ : plain_;
    }

    decltype(basic_npc_settings<World>::behaviours) behaviours_;
    std::shared_ptr<const basic_behaviour<World>> fallback_;
    basic_behaviour<World> plain_;
};

} // namespace windup::detail
