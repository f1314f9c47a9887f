#pragma once

// A scenario in which a person plays one actor.

#include "../../cli/run_json.hpp"

#include <windup/detail/io/scenario_player.hpp>
#include <windup/detail/program/game.hpp>
#include <windup/view/hotbar.hpp>

namespace windup::detail::program {

class live_fight {
public:
    using json = nlohmann::json;

    /// `taken` is a place among the scenario's actors.
    live_fight(const game& rules, const scenario& written, std::size_t taken, std::int32_t tick_hz)
        : played_{handed_over(written, taken)}, taken_{taken}, record_{played_, tick_hz},
          arena_{rules.make_arena(played_)}, player_{stage_, tick_hz} {
        player_.play_to(instant{});
    }

    [[nodiscard]] const drawn_record& record() const { return record_; }

    /// Takes a `Step` of page/requests.ts, and gives its `Frame`.
    json step(const json& asked) {
        const std::size_t target_place =
            asked["target"].is_null() ? SIZE_MAX : asked["target"].get<std::size_t>();
        target_ =
            target_place < record_.fighters.size() ? record_.fighters[target_place].id : actor_id{};
        pointer_ = asked["pointer"].is_null() ? std::nullopt
                                              : std::optional{position_in(asked["pointer"])};
        for (const json& each : asked["inputs"]) {
            obey(each);
        }
        const instant end{played_.length()};
        player_.play_to(
            least(world().now() + duration::from_us(asked["us"].get<std::int64_t>()), end));
        return {{"run", run_json::between(record_, world().now() - drawn_past, world().now())},
                {"isOver", world().now() == end},
                {"slots", slots()},
                {"bars", bars()}};
    }

private:
    /// Enough for the numbers that are still fading.
    static constexpr duration drawn_past = duration::from_us(3'000'000);

    /// Its own list and commands are left out, and the fight lasts ten minutes.
    static scenario handed_over(const scenario& written, std::size_t taken) {
        scenario_def def = scenario_access::def(written);
        def.actors.at(taken).priority.clear();
        std::erase_if(def.script, [&](const script_step& step) {
            return step.actor == def.actors[taken].name &&
                   (step.is_command() || !step.move_to.empty());
        });
        def.until = duration::from_us(600'000'000);
        scenario made = scenario_access::make(written.content, {std::move(def), {}});
        made.file = written.file;
        made.terrain = written.terrain;
        made.seed = written.seed;
        return made;
    }

    static position position_in(const json& spot) {
        const auto mm = [](const json& number) {
            const auto limit = static_cast<double>(limits::coordinate_mm);
            return distance::from_mm(std::llround(std::clamp(number.get<double>(), -limit, limit)));
        };
        return {.x = mm(spot[0]), .z = mm(spot[1])};
    }

    [[nodiscard]] any_world& world() const { return stage_.world; }
    [[nodiscard]] actor_id id() const { return stage_.ids[taken_]; }

    /// The pointer for what is aimed at the ground, and else the target, if the skill can have
    /// them.
    [[nodiscard]] aim aim_for(const actor_view& actor, skill_id used) const {
        const target_mode mode = world().content().find(actor.next_stage(used))->target;
        if (pointer_ && (mode == target_mode::point || mode == target_mode::direction)) {
            return *pointer_;
        }
        const auto target = world().find(target_);
        const bool is_enemy = target && are_enemies(actor, *target);
        return mode == target_mode::self || (mode == target_mode::ally && is_enemy) ? aim{}
                                                                                    : aim{target_};
    }

    [[nodiscard]] bool are_enemies(const actor_view& actor, const actor_view& other) const {
        return relation_to(stage_.sim, {actor.id(), actor.team()}, stage_.sim.actors[other.id()]) !=
               relation::ally;
    }

    void obey(const json& input) {
        const auto actor = world().find(id());
        if (!actor) {
            return;
        }
        const std::string kind = input["do"];
        if (kind == "walk") {
            world().submit(id(), move{direction::between({}, position_in(input["way"]))});
        } else if (kind == "go") {
            world().submit(id(), move_to{position_in(input["to"])});
        } else if (kind == "cancel") {
            world().submit(id(), cancel{});
        } else if (const skill* used =
                       world().content().find_skill(input["skill"].get<std::string>())) {
            const skill_def& next = *world().content().find(actor->next_stage(used->id))->def;
            if (kind == "up") {
                world().submit(id(), release{used->id});
            } else if (next.charge_up || (kind == "held" && !next.toggle)) {
                world().submit(id(), hold{used->id, aim_for(*actor, used->id)});
            } else if (kind == "down") {
                world().submit(id(), press{used->id, aim_for(*actor, used->id)});
            }
        }
    }

    /// Each skill on offer, and then the basic attack.
    [[nodiscard]] json slots() const {
        json made = json::array();
        const auto actor = world().find(id());
        if (!actor) {
            return made;
        }
        hotbar bar = hotbar::for_actor(world(), id());
        if (const skill_id attack = actor->totals().attack.skill) {
            bar.offered.push_back(attack);
        }
        for (const skill_id each : bar.offered) {
            bar.skills[0] = each;
            const hotbar_slot slot = bar.slot(0, world(), id(), aim_for(*actor, each));
            made.push_back(
                {{"skill", world().content().find(each)->def->key},
                 {"name", slot.name},
                 {"tooltip", slot.tooltip},
                 {"sweep", slot.sweep},
                 {"seconds", slot.seconds},
                 {"charges", slot.charges},
                 {"mostCharges", slot.most_charges},
                 {"isOn", slot.toggled_on},
                 {"whyNot", slot.why_not == refusal::none ? "" : to_string(slot.why_not)}});
        }
        return made;
    }

    /// The actor's health and resources.
    [[nodiscard]] json bars() const {
        json made = json::array();
        if (const auto actor = world().find(id())) {
            made.push_back(json::array({"health", actor->health()}));
            for (const resource_def& each : world().content().def().resources) {
                made.push_back(json::array({each.key, *actor->resource(each.key)}));
            }
        }
        return made;
    }

    scenario played_;
    std::size_t taken_;
    drawn_record record_;
    std::unique_ptr<arena> arena_;
    log_reader no_log_;
    scenario_stage stage_{played_, arena_->world(), no_log_, arena_->hooks(), &record_};
    scenario_player player_;
    actor_id target_;
    std::optional<position> pointer_;
};

} // namespace windup::detail::program
