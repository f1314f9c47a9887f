#pragma once

// A scenario in which a person plays one actor.

#include "../../cli/log_text.hpp"
#include "../../cli/run_json.hpp"

#include <windup/detail/io/scenario_player.hpp>
#include <windup/detail/program/game.hpp>
#include <windup/view/hotbar.hpp>

namespace windup::detail::program {

/// Adds each entry to the list, as a `LogLine` of page/requests.ts.
inline log_reader log_into(nlohmann::json& lines, const scenario& played) {
    return [&lines, &played](const nlohmann::json& entry) {
        lines.push_back(nlohmann::json::array(
            {log_text(played.content, entry), entry["t"], entry["event"] == "skipped"}));
    };
}

class live_fight {
public:
    using json = nlohmann::json;

    /// `taken` is a place among the scenario's actors.
    live_fight(const game& rules, const scenario& written, std::size_t taken, std::int32_t tick_hz)
        : played_{handed_over(written, taken)}, taken_{taken}, record_{played_, tick_hz},
          arena_{rules.make_arena(played_)}, player_{stage_, tick_hz} {
        if (written.why) {
            world().trace_all();
        }
        player_.play_to(instant{});
    }

    /// Ends it, and gives all that was played.
    [[nodiscard]] json review() {
        record_.end = world().now();
        return {{"run", run_json::of(record_, true)}, {"log", std::move(log_)}};
    }

    /// Takes a `Step` of page/requests.ts, and gives its `Frame`.
    json step(const json& asked) {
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
                {"slots", slots(actor_at(asked["target"]))},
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

    /// Null for -1.
    [[nodiscard]] actor_id actor_at(std::int64_t place) const {
        return place < 0 ? actor_id{} : record_.fighters.at(as_size(place)).id;
    }

    /// The pointer for what is aimed at the ground, and else the target, if the skill can have
    /// them.
    [[nodiscard]] aim aim_for(const actor_view& actor, skill_id used, actor_id target) const {
        const target_mode mode = world().content().find(actor.next_stage(used))->target;
        if (pointer_ && (mode == target_mode::point || mode == target_mode::direction)) {
            return *pointer_;
        }
        const actor_record* other = stage_.sim.actors.find(target);
        const bool is_ally = other != nullptr && relation_to(stage_.sim, {actor.id(), actor.team()},
                                                             *other) == relation::ally;
        return mode == target_mode::self || (mode == target_mode::ally && !is_ally) ? aim{}
                                                                                    : aim{target};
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
            stage_.sim.actors[id()].holding = false; // Or a held skill would start again.
            world().submit(id(), cancel{});
        } else if (const skill* used =
                       world().content().find_skill(input["skill"].get<std::string>())) {
            const skill_def& next = *world().content().find(actor->next_stage(used->id))->def;
            const aim at = aim_for(*actor, used->id, actor_at(input["target"]));
            // Only a press says why it is refused.
            const bool charges = next.charge_up && actor->why_not(used->id, at) == refusal::none;
            if (kind == "up") {
                world().submit(id(), release{used->id});
            } else if (kind == "held" ? !next.toggle : charges) {
                world().submit(id(), hold{used->id, at});
            } else if (kind == "down") {
                world().submit(id(), press{used->id, at});
            }
        }
    }

    /// Each skill on offer, and then the basic attack.
    [[nodiscard]] json slots(actor_id target) const {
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
            const hotbar_slot slot = bar.slot(0, world(), id(), aim_for(*actor, each, target));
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
    json log_ = json::array();
    log_reader reader_ = log_into(log_, played_);
    scenario_stage stage_{played_, arena_->world(), reader_, arena_->hooks(), &record_};
    scenario_player player_;
    std::optional<position> pointer_;
};

} // namespace windup::detail::program
