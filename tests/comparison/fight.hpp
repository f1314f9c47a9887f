#pragma once

#include "../support/content_maker.hpp"
#include "../support/state_text.hpp"

#include <windup/save/world_save.hpp>

namespace test::comparison {

struct fight_options {
    int seed = 0;
    /// Whether commands may be dated in the past.
    bool late = true;
};

/// Plays one random fight through the public API, and prints all that comes of it.
template <class Space, class Rules>
class fight {
public:
    explicit fight(fight_options asked)
        : asked_{asked}, roll_{asked.seed}, depth_{roll_.pick(std::array{depth::plain, depth::plain,
                                                                         depth::mixed, depth::rich,
                                                                         depth::rich})},
          world_{content_maker{roll_}.build(depth_, true),
                 any_space(),
                 {.start = instant{} + 1_s * roll_.between(1, 3),
                  .lateness = 60_ms * roll_.between(0, 3),
                  .seed = static_cast<std::uint64_t>(asked.seed)}} {}

    void play() {
        const duration tick =
            roll_.pick(std::array{10_ms, 16'667_us, 50_ms, 50_ms, 100_ms, 330_ms});
        fmt::print("{} fight, tick {}, content {:x} {:x}\n",
                   std::array{"plain", "mixed", "rich"}[static_cast<std::size_t>(depth_)],
                   state_text::show(tick), world_.content().hash(), world_.content().client_hash());
        populate();
        const instant end = world_.now() + 12_s;
        for (instant next_dump = world_.now(); world_.now() < end;) {
            const auto chances = static_cast<int>(tick.us() / 1'000 * std::ssize(actors_));
            for (int count = (chances + roll_.between(0, 249)) / 250; count > 0; --count) {
                submit_any(tick);
            }
            if (roll_.between(0, 350) < tick.us() / 1'000) {
                change_any();
            }
            step(tick);
            if (world_.now() >= next_dump || world_.now() >= end) {
                fmt::print("{}", state_text::show(world_));
                next_dump = world_.now() + 1'500_ms;
            }
        }
    }

private:
    using world_type = basic_world<Space, Rules>;

    static constexpr bool has_grid = std::is_same_v<Space, grid_space>;

    Space any_space() {
        if constexpr (has_grid) {
            terrain_def ground;
            if (!roll_.one_in(3)) {
                ground = {.walls = {{any_place(), any_place()}},
                          .obstacles = {{any_place(), 0.7_m}},
                          .blocked = {{{spot(-8'000, -7'000), spot(7'500, -8'000),
                                        spot(8'000, 7'000), spot(-7'000, 8'100)},
                                       true}}};
            }
            return grid_space{*terrain::build(ground)};
        } else {
            return {};
        }
    }

    position any_place() { return roll_.place_within(5'000); }
    skill_id any_skill() {
        return roll_.one_in(60) ? skill_id{999} : roll_.pick(world_.content().def().skills).id;
    }
    /// Whether the actor may be given more than a plain one has.
    [[nodiscard]] bool is_rich(actor_id id) const {
        return depth_ == depth::rich || (depth_ == depth::mixed && id.slot() % 2 == 0);
    }
    static void log(std::string_view call, actor_id id, refusal outcome) {
        fmt::print("{} {}: {}\n", call, state_text::show(id), to_string(outcome));
    }

    void populate() {
        world_.set_history(roll_.one_in(2) ? 0 : 12);
        for (int count = roll_.one_in(12) ? 24 : roll_.between(2, 8); count > 0; --count) {
            spawn();
        }
        const bool has_npcs = roll_.one_in(depth_ == depth::plain ? 4 : 2);
        for (int count = has_npcs ? roll_.between(1, 4) : 0; count > 0; --count) {
            const std::string key = roll_.pick(world_.content().def().npcs).key;
            actors_.push_back(npcs_.spawn(world_, key, any_place()));
        }
    }

    void spawn() {
        actor_def def{.team = static_cast<std::uint32_t>(roll_.between(1, 3)),
                      .level = roll_.between(1, 4),
                      .health = roll_.between(20, 600),
                      .at = any_place(),
                      .radius = roll_.pick(std::array{0_m, 0.3_m, 0.8_m}),
                      .speed = roll_.pick(std::array{0, 2, 4, 4, 30})};
        def.at.y = roll_.one_in(8) ? 2_m : 0_m;
        if (depth_ != depth::plain && roll_.one_in(depth_ == depth::rich ? 2 : 4)) {
            def.scale = roll_.one_in(3) ? fixed{1.25} : 1;
            def.character_class = roll_.pick(std::array{"", "knight", "mage"});
            def.race = roll_.one_in(2) ? "troll" : "";
            def.faction = roll_.one_in(4) ? "watch" : "";
            def.worth = roll_.between(0, 120);
            def.fully_trained = roll_.one_in(4);
        }
        const spawned made = world_.spawn(def);
        log("spawn", made, made.reason);
        actors_.push_back(made);
    }

    command any_command(actor_id who) {
        const std::array<aim, 5> aims{aim{}, roll_.pick(actors_), roll_.pick(actors_), any_place(),
                                      roll_.heading()};
        const aim target = roll_.pick(aims);
        const auto view = world_.find(who);
        switch (roll_.between(is_rich(who) ? 0 : 3, 22)) {
        case 0:
            return look_back{37_ms * roll_.between(0, 12)};
        case 1:
        case 2:
            return move_to{any_place(), 1_m * roll_.between(0, 1), roll_.one_in(2)};
        case 3:
            return hold{any_skill(), target};
        case 4:
            return release{view && view->held() ? view->held() : any_skill()};
        case 5:
            return cancel{};
        case 6:
            return turn{target};
        case 7:
        case 8:
            return move{};
        case 9:
        case 10:
            return move{roll_.heading()};
        case 11: // The same again, which continues a combo.
            return press{view && view->casting() ? view->casting() : skill_id{3}, target};
        default:
            return press{any_skill(), target};
        }
    }

    void submit_any(duration tick) {
        const actor_id who = roll_.pick(actors_);
        const command asked = any_command(who);
        const int timing = roll_.between(0, 7);
        const duration stray = 1_us * roll_.between(0, 250'000);
        if (timing == 0 && asked_.late) {
            world_.submit(who, asked, world_.now() - stray);
        } else if (timing == 1 || timing == 2) {
            world_.submit(who, asked, world_.now() + (timing == 1 ? stray : tick));
        } else {
            std::visit([&](const auto& each) { world_.submit(who, each); }, asked);
        }
    }

    void report(std::span<const event> happened) {
        for (const event& each : happened) {
            fmt::print("{}", state_text::show(each));
            unseen_by_npcs_.push_back(each);
        }
    }

    void step(duration tick) {
        const instant end = world_.now() + tick;
        if (roll_.one_in(40)) {
            report(world_.run_to(world_.now() + duration::from_us(tick.us() / 3)));
            const actor_id who = roll_.pick(actors_);
            log("give", who, world_.give(who, damage{9}));
        }
        report(world_.step_to(end));
        npcs_.update(world_, std::exchange(unseen_by_npcs_, {}));
    }

    void change_any() {
        const actor_id who = roll_.pick(actors_);
        if (is_rich(who) && !roll_.one_in(3)) {
            change_character(who);
            return;
        }
        switch (roll_.between(0, 13)) {
        case 0:
            return spawn();
        case 1:
            return log("despawn", who, roll_.one_in(2) ? world_.despawn(who) : world_.revive(who));
        case 2:
            return log("place", who, world_.place(who, any_place()));
        case 3:
            return log("set_level", who, world_.set_level(who, roll_.between(0, 6)));
        case 4:
            return log("give", who, world_.give(who, damage{30}, roll_.pick(actors_)));
        case 5:
            return log("walk", who, npcs_.walk(world_, who, {any_place(), any_place()}, 1_m));
        case 6:
            return reload_world();
        case 7:
            world_.switch_content(content{world_.content()});
            return;
        case 8:
            return depth_ == depth::plain && !roll_.one_in(4) ? reload_world() : relog(who);
        case 12:
            return log("set_max_health", who, world_.set_max_health(who, roll_.between(20, 600)));
        case 13:
            world_.switch_content(content_maker{roll_}.build(depth_, true));
            return;
        default:
            for (const actor_id each : actors_) {
                world_.revive(each);
            }
        }
    }

    void change_character(actor_id who) {
        const skill_id chosen = any_skill();
        switch (roll_.between(0, 10)) {
        case 0:
        case 1:
            return log("teach", who, world_.teach(who, chosen, roll_.between(0, 3)));
        case 2:
            return log("train", who, world_.train(who, chosen));
        case 3:
        case 4:
            return log("equip", who,
                       world_.equip(who, roll_.pick(world_.content().def().items).id));
        case 5:
            return log("unequip", who, world_.unequip(who, roll_.one_in(2) ? "hands" : "finger"));
        case 6:
            return log("set_attribute", who,
                       world_.set_attribute(
                           who, roll_.pick(std::array{"power", "cast_rate", "cooldown_rate"}),
                           fixed{chosen.value % 7} / 3));
        case 7:
            return log("set_standing", who,
                       world_.set_standing(who, "watch", roll_.between(-1'500, 500)));
        case 8:
            return log("experience", who, world_.gain_experience(who, roll_.between(0, 150)));
        default:
            for (const effect& each : random_effects{roll_, {}}.any_effects(3)) {
                log("give", who,
                    world_.give(who, each, roll_.one_in(4) ? actor_id{} : roll_.pick(actors_)));
            }
        }
    }

    /// Saves an actor, despawns it and loads it again.
    void relog(actor_id who) {
        const std::optional<saved_actor> saved = save_actor(world_, who);
        if (!saved || npcs_.find(who) != nullptr) {
            return;
        }
        world_.despawn(who);
        const result<saved_actor> read = actor_from_bytes(to_bytes(*saved));
        const load_options options{.offline = 400_ms * roll_.between(0, 3),
                                   .same_world = roll_.one_in(2)};
        const auto loaded = read ? load_actor(world_, *read, options) : read.problems();
        fmt::print("relog {}: {}\n", state_text::show(who), loaded ? "loaded" : "refused");
        if (loaded) {
            std::replace(actors_.begin(), actors_.end(), who, loaded->id);
        }
    }

    /// Goes on in a copy, or in a world that is loaded from a save.
    void reload_world() {
        if constexpr (has_grid) {
            if (const result<bytes> saved = save_world(world_, &npcs_); saved && !roll_.one_in(4)) {
                world_ = world_type{world_.content(), world_.space().terrain()};
                npcs_ = basic_npc_director<world_type>{};
                fmt::print("load_world: {}\n",
                           load_world(*saved, world_, &npcs_) ? "loaded" : "refused");
                return;
            }
        }
        world_ = world_type{world_};
        fmt::print("copied\n");
    }

    fight_options asked_;
    dice roll_;
    depth depth_;
    world_type world_;
    basic_npc_director<world_type> npcs_;
    /// Stale ids stay in it.
    std::vector<actor_id> actors_;
    std::vector<event> unseen_by_npcs_;
};

} // namespace test::comparison
