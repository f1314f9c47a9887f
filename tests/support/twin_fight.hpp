#pragma once

#include "helpers.hpp"
#include "twin_content.hpp"

#include <map>
#include <windup/detail/sim/world_access.hpp>
#include <windup/save/world_save.hpp>

namespace test {

/// What is different in one run of a fight. Only the first two may change what happens.
struct twist {
    /// Whether the fight has what no mirror can show: wandering, respawning, and effects that point
    /// along z for want of a source.
    bool follows_axes = true;
    bool is_on_open_ground = false;
    /// With none, the seed picks the length of a step.
    std::int64_t tick_hz = 0;
    bool inert_status = false;
    bool bystander = false;
    bool save_and_load = false;
    bool reload = false;
    bool traced = false;
    /// Across the diagonal, which is exact since x and z round alike.
    bool mirrored = false;
    distance shift{};
};

/// A random fight of characters and NPCs. Its script reads the world, so that it often acts at the
/// very instant when a cast, a status or a cooldown ends.
class twin_fight {
public:
    using world = basic_world<grid_space, leech_rules>;

    twin_fight(int seed, twist different)
        : twist_{different}, roll_{seed}, aside_{-seed}, changes_teams_{random_abilities::waits_in(
                                                             seed)},
          world_{twin_content{roll_}.build(seed, twist_.follows_axes, twist_.mirrored),
                 any_ground(),
                 {.seed = static_cast<std::uint64_t>(seed)}} {
        npcs_.update(world_, {}); // So that summons think from the start.
        world_.trace_all(twist_.traced);
        world_.set_history(roll_.one_in(2) ? 0 : 8);
        for (int count = roll_.between(2, 6); count > 0; --count) {
            spawn_character();
        }
        for (int count = roll_.between(0, 3); count > 0; --count) {
            const std::string key = roll_.pick(world_.content().def().npcs).key;
            actors_.push_back(npcs_.spawn(world_, key, any_place()));
        }
        for (const actor_id id : actors_) {
            mirror_facing(id);
        }
        if (twist_.bystander) {
            bystander_ = world_.spawn({.level = 3, .health = 500, .at = far_away});
        }
    }

    /// The events, without what a twist may change: ids, the numbers of projectiles and zones, and
    /// all that is about the inert status or the bystander.
    events play() {
        const duration tick = roll_.pick(std::array{16'667_us, 50_ms, 50_ms, 250_ms});
        const instant end = at_ms(10'000);
        for (std::int64_t step = 1; world_.now() < end; ++step) {
            step_to(std::min(end, twist_.tick_hz == 0
                                      ? world_.now() + tick
                                      : instant::from_us(step * 1'000'000 / twist_.tick_hz)));
            if (aside_.between(0, 3'000'000) < tick.us()) {
                disturb();
            }
        }
        return std::move(log_);
    }

private:
    /// Summons that summon can cover hundreds of metres in a fight.
    static constexpr position far_away{.x = 300'000_m};

    [[nodiscard]] bool has_parts() const {
        return world_.content().find(random_parts::flask) != nullptr;
    }

    position any_place() { return twisted(roll_.place_within(5'000)); }

    [[nodiscard]] position twisted(position at) const {
        if (twist_.mirrored) {
            std::swap(at.x, at.z);
        }
        return {at.x + twist_.shift, at.y, at.z - twist_.shift};
    }

    direction any_heading() { return direction::between(twisted({}), any_place()); }

    terrain any_ground() {
        terrain_def ground;
        if (!roll_.one_in(3)) {
            ground = {.walls = {{any_place(), any_place()}}, .obstacles = {{any_place(), 0.7_m}}};
        }
        return *terrain::build(twist_.is_on_open_ground ? terrain_def{} : ground);
    }

    void spawn_character() {
        actor_def def{.team = static_cast<std::uint32_t>(roll_.between(1, 3)),
                      .level = roll_.between(1, 4),
                      .health = roll_.between(50, 600),
                      .at = any_place(),
                      .radius = roll_.pick(std::array{0_m, 0.3_m, 0.8_m}),
                      .speed = roll_.pick(std::array{0, 2, 4, 30}),
                      .scale = roll_.one_in(4) ? fixed{1.25} : 1,
                      .character_class = roll_.pick(std::array{"", "", "knight", "mage"}),
                      .race = roll_.one_in(3) ? "troll" : "",
                      .faction = roll_.one_in(4) ? "watch" : "",
                      .worth = roll_.between(0, 120),
                      .fully_trained = roll_.one_in(2)};
        def.at.y = roll_.one_in(8) ? 2_m : 0_m;
        actors_.push_back(world_.spawn(def));
        if (has_parts()) {
            world_.equip(actors_.back(), random_parts::flask);
            world_.set_tag(actors_.back(), "hero", roll_.one_in(2));
        }
    }

    void step_to(instant end) {
        keep_inert_status();
        while (next_turn_ <= end) {
            note(world_.run_to(next_turn_));
            if (const actor_id who = std::exchange(to_change_, {})) {
                change(who);
            }
            plan_turn();
        }
        keep_bystander_busy();
        note(world_.step_to(end));
        npcs_.update(world_, {});
    }

    /// Someone is to get a command or a change, as soon as something of theirs ends or else
    /// shortly.
    void plan_turn() {
        const actor_id who = roll_.pick(actors_);
        const instant at = std::min(next_ending(who), world_.now() + 1_ms * roll_.between(0, 600));
        next_turn_ = world_.now() + 1_ms * roll_.between(0, 40);
        if (roll_.one_in(5)) {
            to_change_ = who;
            next_turn_ = std::min(at, world_.now() + 200_ms);
        } else {
            world_.submit(who, any_command(who), at);
        }
    }

    [[nodiscard]] instant next_ending(actor_id who) const {
        duration soonest = 1_s;
        const auto offer = [&](std::optional<duration> left) {
            soonest = left > 0_s ? std::min(soonest, *left) : soonest;
        };
        if (const auto view = world_.find(who)) {
            if (const auto cast = view->cast(); cast && !cast->charging) {
                offer(cast->ends - world_.now());
            }
            view->for_each_status([&](const status_info& held) { offer(held.left); });
            for (const skill& each : world_.content().skills()) {
                offer(view->ready_in(each.id));
            }
        }
        return world_.now() + soonest;
    }

    skill_id any_skill(dice& roll) const { return roll.pick(world_.content().def().skills).id; }

    command any_command(actor_id who) {
        const std::array<aim, 5> aims{aim{}, roll_.pick(actors_), roll_.pick(actors_), any_place(),
                                      any_heading()};
        const aim target = roll_.pick(aims);
        const auto view = world_.find(who);
        if (view && view->cast() && view->cast()->awaits_proceed && roll_.one_in(2)) {
            return proceed{view->casting()};
        }
        switch (roll_.between(0, 22)) {
        case 0:
            return look_back{37_ms * roll_.between(0, 12)};
        case 1:
            return move_to{any_place(), 1_m, roll_.one_in(2)};
        case 2:
            return hold{any_skill(roll_), target};
        case 3:
            return release{view ? view->held() : skill_id{}};
        case 4:
            return cancel{};
        case 5:
            return turn{target};
        case 6:
        case 7:
            return move{};
        case 8:
            return move{any_heading()};
        case 9: // The first stage of the combo.
            return press{skill_id{3}, target};
        default:
            return press{any_skill(roll_), target, has_parts() && roll_.one_in(3)};
        }
    }

    void change(actor_id who) {
        if (changes_teams_ && roll_.one_in(8)) {
            world_.set_team(who, static_cast<std::uint32_t>(roll_.between(1, 3)));
        }
        switch (roll_.between(0, 15)) {
        case 0:
            world_.teach(who, roll_.one_in(2) ? skill_id{20} : any_skill(roll_),
                         static_cast<std::int32_t>(who.slot() % 3));
            break;
        case 1:
            world_.train(who, any_skill(roll_));
            break;
        case 2:
        case 3:
            world_.equip(who, roll_.pick(world_.content().def().items).id);
            break;
        case 4:
            world_.unequip(who, roll_.one_in(2) ? "hands" : "finger");
            break;
        case 5:
            world_.set_standing(who, "watch", roll_.between(-1'500, 500));
            break;
        case 6:
            world_.gain_experience(who, roll_.between(0, 150));
            break;
        case 7:
            world_.set_level(who, roll_.between(1, 6));
            break;
        case 8:
            world_.place(who, any_place());
            break;
        case 9:
            roll_.one_in(6) && twist_.follows_axes ? world_.despawn(who)
                                                   : world_.set_max_health(who, 300);
            break;
        case 10:
        case 11:
            world_.revive(who);
            break;
        default:
            for (const effect& each : random_effects{roll_, {}}.any_effects(3)) {
                world_.give(who, each,
                            roll_.one_in(4) && twist_.follows_axes ? actor_id{}
                                                                   : roll_.pick(actors_));
            }
        }
    }

    /// Everyone spawns facing along z, which the mirror shows as x.
    void mirror_facing(actor_id id) {
        if (twist_.mirrored) {
            detail::state_of(world_).actors[id].facing = {1, 0};
        }
    }

    /// It is often renewed, and comes back after a death.
    void keep_inert_status() {
        for (const actor_id id : actors_) {
            if (const auto view = world_.find(id);
                twist_.inert_status && view && (view->stacks("inert") == 0 || aside_.one_in(8))) {
                world_.give(id, apply_status{"inert"});
            }
        }
    }

    void keep_bystander_busy() {
        if (bystander_) {
            world_.revive(bystander_);
            world_.place(bystander_, far_away);
            world_.submit(bystander_, press{any_skill(aside_), aside_.heading()});
            world_.give(bystander_, random_effects{aside_, {}}.any_effects(3).front(), bystander_);
        }
    }

    void disturb() {
        if (twist_.reload) {
            world_.switch_content(reworded(world_.content()));
        }
        if (twist_.save_and_load) {
            const result<bytes> saved = save_world(world_, &npcs_);
            REQUIRE_THAT(saved.error(), Catch::Matchers::Equals(""));
            world_ = world{world_.content(), world_.space().terrain()};
            npcs_ = basic_npc_director<world>{};
            REQUIRE_THAT(load_world(*saved, world_, &npcs_).error(), Catch::Matchers::Equals(""));
        }
    }

    /// A summon's id depends on who else has spawned.
    [[nodiscard]] actor_id known_as(actor_id id) const {
        const auto found = summons_.find(id);
        return found == summons_.end() ? id : found->second;
    }

    [[nodiscard]] bool is_aside(actor_id id) const {
        return bystander_ && known_as(id) == bystander_;
    }

    void note(std::span<const event> happened) {
        for (event each : happened) {
            if (each.kind == event_kind::launched || each.kind == event_kind::zone_placed ||
                each.kind == event_kind::vanished) {
                each.amount = 0;
            }
            each.ordinal = 0;
            each.place = {};
            if (each.kind == event_kind::summoned) {
                summons_[each.actor] =
                    is_aside(each.other) ? bystander_ : actor_id{++summon_count_};
            }
            each.actor = known_as(each.actor);
            each.other = known_as(each.other);
            if (each.status != twin_content::inert &&
                !is_aside(each.actor ? each.actor : each.other)) {
                log_.push_back(each);
            }
        }
    }

    twist twist_;
    dice roll_;
    /// For the twist, so that the script draws the same numbers.
    dice aside_;
    bool changes_teams_;
    world world_;
    basic_npc_director<world> npcs_;
    /// Stale ids stay in it.
    std::vector<actor_id> actors_;

    std::map<actor_id, actor_id> summons_;
    std::uint64_t summon_count_ = 0;
    actor_id bystander_;
    instant next_turn_;
    actor_id to_change_;
    events log_;
};

} // namespace test
