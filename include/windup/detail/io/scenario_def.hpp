#pragma once

#include <windup/detail/content/content_fields.hpp>
#include <windup/detail/content/tables.hpp>
#include <windup/detail/core/problem_log.hpp>
#include <windup/detail/sim/ranges.hpp>

#include <algorithm>

namespace windup::detail {

template <class Def, class Value>
struct keyed {
    reference<Def> key{};
    Value value{};
};

template <class Def, class Value>
constexpr field entry_rule(type_tag<keyed<Def, Value>> /*type*/) {
    return std::is_same_v<Value, fixed> ? field{.may_be_negative = true}
                                        : field{.limit = limits::rank};
}

enum class choice_order : std::uint8_t { nearest, weakest };

constexpr auto keywords(type_tag<choice_order> /*type*/) {
    return word_list("nearest", "weakest");
}

/// How a line of a priority list picks its target.
struct target_choice {
    side who = side::enemies;
    choice_order order = choice_order::nearest;
    /// In place of the order, it takes the one for whom this is least.
    std::optional<formula> least{};
    std::optional<formula> when{};
    distance within = everywhere;
    /// Leaves out the actor itself.
    bool others = false;
};

/// One line of a priority list.
struct priority_entry {
    reference<skill_def> skill{};
    std::optional<formula> when{};
    std::string target{};
    /// How long it is held down, for a skill that charges up.
    duration charge{};
    std::optional<target_choice> choice{};
};

struct scenario_actor {
    std::string name{};
    std::int32_t team = 1;
    std::int32_t level = 1;
    std::optional<std::int32_t> health{};
    position at{};
    distance radius{};
    fixed speed = 5;
    duration spawn{};
    std::vector<keyed<skill_def, std::int32_t>> ranks{};
    std::vector<keyed<attribute_name, fixed>> attributes{};
    fixed scale = 1;
    reference<class_def> character_class{};
    reference<race_def> race{};
    reference<faction_def> faction{};
    std::vector<reference<item_def>> gear{};
    std::vector<keyed<faction_def, fixed>> standings{};
    /// Then that kind of NPC's definition takes the place of the numbers above.
    reference<npc_def> npc{};
    std::vector<priority_entry> priority{};
    bool taught_only = false;
    std::vector<reference<actor_tag>> tags{};
    /// In place of what it would start with.
    std::vector<keyed<item_def, fixed>> counts{};
};

struct relog_step {
    duration offline{};
};

struct script_step {
    duration at{};
    duration every{};
    std::int32_t times = 1;
    std::string actor{};
    std::string target{};
    std::optional<position> point{};
    std::optional<windup::direction> direction{};
    std::string source{};

    std::optional<std::string> press{};
    std::optional<std::string> hold{};
    std::optional<std::string> release{};
    std::optional<windup::direction> move{};
    bool cancel = false;
    std::optional<windup::effect> effect{};
    bool revive = false;
    bool despawn = false;
    bool probe = false;
    std::optional<relog_step> relog{};
    std::vector<position> move_to{};
    distance notice{};
    reference<item_def> equip{};
    std::optional<std::string> unequip{};
    reference<skill_def> train{};
    std::optional<std::int32_t> experience{};
    std::optional<std::string> say{};
    bool hail = false;
    reference<skill_def> proceed{};
    std::optional<std::int32_t> team{};
    /// The skill that `effect` is credited to.
    reference<skill_def> skill{};
    bool approach = false;

    [[nodiscard]] bool is_command() const {
        return press || hold || release || move || cancel || proceed;
    }
};

struct scenario_def {
    std::string about{};
    std::vector<scenario_actor> actors{};
    std::vector<script_step> script{};
    duration until{};
    std::int32_t seed = 0;
};

void describe(type_tag<target_choice> /*type*/, auto visit) {
    visit(field{"who"}, &target_choice::who);
    visit(field{"order"}, &target_choice::order);
    visit(field{.name = "least", .may_be_negative = true}, &target_choice::least);
    visit(field{"if"}, &target_choice::when);
    visit(field{"within"}, &target_choice::within);
    visit(field{"others"}, &target_choice::others);
}

void describe(type_tag<priority_entry> /*type*/, auto visit) {
    visit(skill_field, &priority_entry::skill);
    visit(field{"if"}, &priority_entry::when);
    visit(field{"target"}, &priority_entry::target);
    visit(field{"charge_ms"}, &priority_entry::charge);
    visit(field{"choose"}, &priority_entry::choice);
}

void describe(type_tag<scenario_actor> /*type*/, auto visit) {
    visit(field{.name = "name", .required = true}, &scenario_actor::name);
    visit(field{"team"}, &scenario_actor::team);
    visit(field{.name = "level", .positive = true, .limit = limits::level}, &scenario_actor::level);
    visit(field{.name = "health", .positive = true}, &scenario_actor::health);
    visit(field{"at"}, &scenario_actor::at);
    visit(field{.name = "radius", .limit = limits::radius_mm}, &scenario_actor::radius);
    visit(field{.name = "speed", .limit = limits::speed}, &scenario_actor::speed);
    visit(field{.name = "spawn_ms", .limit = limits::world_age.us()}, &scenario_actor::spawn);
    visit(field{"ranks"}, &scenario_actor::ranks);
    visit(field{"attributes"}, &scenario_actor::attributes);
    visit(scale_field, &scenario_actor::scale);
    visit(field{"class"}, &scenario_actor::character_class);
    visit(field{"race"}, &scenario_actor::race);
    visit(field{"faction"}, &scenario_actor::faction);
    visit(field{"gear"}, &scenario_actor::gear);
    visit(field{"standings"}, &scenario_actor::standings);
    visit(field{"npc"}, &scenario_actor::npc);
    visit(list_field("priority"), &scenario_actor::priority);
    visit(field{"taught_only"}, &scenario_actor::taught_only);
    visit(list_field("tags"), &scenario_actor::tags);
    visit(field{"counts"}, &scenario_actor::counts);
}

void describe(type_tag<relog_step> /*type*/, auto visit) {
    visit(field{.name = "offline_ms", .limit = limits::world_age.us()}, &relog_step::offline);
}

void describe(type_tag<script_step> /*type*/, auto visit) {
    visit(field{.name = "at_ms", .limit = limits::world_age.us()}, &script_step::at);
    visit(field{"every_ms"}, &script_step::every);
    visit(times_field, &script_step::times);
    visit(field{.name = "actor", .required = true}, &script_step::actor);
    visit(field{"target"}, &script_step::target);
    visit(field{"point"}, &script_step::point);
    visit(field{"direction"}, &script_step::direction);
    visit(field{"source"}, &script_step::source);
    visit(field{"press"}, &script_step::press);
    visit(field{"hold"}, &script_step::hold);
    visit(field{"release"}, &script_step::release);
    visit(field{"move"}, &script_step::move);
    visit(field{"cancel"}, &script_step::cancel);
    visit(field{"effect"}, &script_step::effect);
    visit(field{"revive"}, &script_step::revive);
    visit(field{"despawn"}, &script_step::despawn);
    visit(field{"probe"}, &script_step::probe);
    visit(field{"relog"}, &script_step::relog);
    visit(list_field("move_to"), &script_step::move_to);
    visit(field{"notice"}, &script_step::notice);
    visit(field{"equip"}, &script_step::equip);
    visit(field{"unequip"}, &script_step::unequip);
    visit(field{"train"}, &script_step::train);
    visit(field{"experience"}, &script_step::experience);
    visit(field{"say"}, &script_step::say);
    visit(field{"hail"}, &script_step::hail);
    visit(field{"proceed"}, &script_step::proceed);
    visit(field{"team"}, &script_step::team);
    visit(field{"skill"}, &script_step::skill);
    visit(field{"approach"}, &script_step::approach);
}

void describe(type_tag<scenario_def> /*type*/, auto visit) {
    visit(field{"about"}, &scenario_def::about);
    visit(field{"seed"}, &scenario_def::seed);
    visit(field{.name = "actors", .limit = limits::actors}, &scenario_def::actors);
    visit(field{"script"}, &scenario_def::script);
    visit(field{.name = "until_ms", .required = true, .limit = limits::world_age.us()},
          &scenario_def::until);
}

WINDUP_RARE inline key_lookup actor_names(const scenario_def& def) {
    std::vector<std::string> names;
    names.reserve(def.actors.size());
    for (const scenario_actor& actor : def.actors) {
        names.push_back(actor.name);
    }
    return key_lookup{std::move(names)};
}

/// The NPC's key in a summon's name, such as `wolf#2`. Empty for any other name.
inline std::string_view summon_kind(std::string_view name) {
    const std::size_t sign = name.rfind('#');
    const bool has_number =
        sign != std::string_view::npos && sign + 1 < name.size() && name[sign + 1] != '0' &&
        name.find_first_not_of("0123456789", sign + 1) == std::string_view::npos;
    return name.substr(0, has_number ? sign : 0);
}

} // namespace windup::detail
