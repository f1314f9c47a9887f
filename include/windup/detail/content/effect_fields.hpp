#pragma once

#include <windup/content/effects.hpp>
#include <windup/detail/content/fields.hpp>

namespace windup::detail {

inline constexpr field effects_field{.name = "effects", .limit = limits::effects_per_list};
inline constexpr field chance_field{.name = "chance", .limit = 1};
inline constexpr field speed_field{.name = "speed", .limit = limits::speed};
inline constexpr field radius_field{.name = "radius", .limit = limits::radius_mm};
inline constexpr field area_field{.name = "area", .required = true};
inline constexpr field skill_field{.name = "skill", .required = true};
inline constexpr field status_field{.name = "status", .required = true};
inline constexpr field stacks_field{.name = "stacks", .positive = true, .limit = limits::stacks};
inline constexpr field amount_field{.name = "amount", .required = true, .server_only = true};

constexpr field shift_field(std::string_view name) {
    return {.name = name, .may_be_negative = true, .layout = number_layout::value};
}

void describe(type_tag<place_def> /*type*/, auto visit) {
    visit(field{.name = "of", .required = true}, &place_def::of);
    visit(shift_field("ahead"), &place_def::ahead);
    visit(shift_field("aside"), &place_def::aside);
}

void describe(type_tag<area_def> /*type*/, auto visit) {
    visit(field{.name = "shape", .required = true}, &area_def::shape);
    visit(as_value("radius"), &area_def::radius);
    visit(as_value("inner"), &area_def::inner);
    visit(as_value(field{.name = "angle", .limit = 360}), &area_def::angle);
    visit(as_value("length"), &area_def::length);
    visit(as_value("width"), &area_def::width);
    visit(field{"centre"}, &area_def::centre);
    visit(field{"who"}, &area_def::who);
    visit(field{"others"}, &area_def::others);
    visit(field{"if"}, &area_def::when);
    visit(as_value("height"), &area_def::height);
    visit(field{"line_of_sight"}, &area_def::line_of_sight);
    visit(field{"order"}, &area_def::order);
    visit(field{.name = "most", .positive = true}, &area_def::most);
}

void describe(type_tag<effect_terms> /*type*/, auto visit) {
    visit(field{"to"}, &effect_terms::to);
    visit(field{"if"}, &effect_terms::when);
    visit(chance_field, &effect_terms::chance);
    visit(field{"school"}, &effect_terms::school);
    visit(field{.name = "critical", .server_only = true, .limit = 1}, &effect_terms::critical);
    visit(field{"once"}, &effect_terms::once);
    visit(field{"goes_on"}, &effect_terms::goes_on);
    visit(field{.name = "miss", .server_only = true, .limit = 1}, &effect_terms::miss);
    visit(field{.name = "resist", .server_only = true, .limit = 1}, &effect_terms::resist);
    visit(field{.name = "damage_factor", .server_only = true}, &effect_terms::damage_factor);
}

template <class Action>
void describe_amount(auto visit) {
    visit(amount_field, &Action::amount);
    visit(field{.name = "per_level", .server_only = true}, &Action::per_level);
}

void describe(type_tag<damage> /*type*/, auto visit) {
    describe_amount<damage>(visit);
}

void describe(type_tag<heal> /*type*/, auto visit) {
    describe_amount<heal>(visit);
}

void describe(type_tag<restore> /*type*/, auto visit) {
    visit(field{.name = "resource", .required = true}, &restore::resource);
    visit(field{.name = "amount", .required = true, .may_be_negative = true}, &restore::amount);
}

void describe(type_tag<lose_health> /*type*/, auto visit) {
    visit(amount_field, &lose_health::amount);
}

void describe(type_tag<gain_health> /*type*/, auto visit) {
    visit(amount_field, &gain_health::amount);
}

void describe(type_tag<remember> /*type*/, auto visit) {
    visit(field{"at"}, &remember::at);
}

void describe(type_tag<repeat> /*type*/, auto visit) {
    visit(field{.name = "times", .required = true, .limit = limits::effects_per_list},
          &repeat::times);
    visit(standing_in(formula_setting::struck, effects_field), &repeat::effects);
}

void describe(type_tag<add_cooldown> /*type*/, auto visit) {
    visit(field{"skill"}, &add_cooldown::skill);
    visit(as_value(field{.name = "by_ms", .required = true}), &add_cooldown::by);
    visit(list_field("skills"), &add_cooldown::skills);
}

void describe(type_tag<restock> /*type*/, auto visit) {
    visit(field{.name = "item", .required = true}, &restock::item);
    visit(field{.name = "amount", .may_be_negative = true}, &restock::amount);
}

void describe(type_tag<set_value> /*type*/, auto visit) {
    visit(field{"name"}, &set_value::name);
    visit(field{"attribute"}, &set_value::attribute);
    visit(field{"global"}, &set_value::global);
    visit(field{.name = "value", .required = true, .may_be_negative = true}, &set_value::value);
}

void describe(type_tag<kill_target> /*type*/, auto /*visit*/) {}
void describe(type_tag<dismiss_target> /*type*/, auto /*visit*/) {}
void describe(type_tag<disjoint> /*type*/, auto /*visit*/) {}

void describe(type_tag<convert> /*type*/, auto visit) {
    visit(field{"team"}, &convert::team);
}

void describe(type_tag<push> /*type*/, auto visit) {
    visit(as_value(field{.name = "distance", .required = true}), &push::distance);
    visit(as_value(speed_field), &push::speed);
    visit(field{"from"}, &push::from);
}

void describe(type_tag<pull> /*type*/, auto visit) {
    visit(as_value("distance"), &pull::distance);
    visit(as_value(speed_field), &pull::speed);
    visit(field{"towards"}, &pull::towards);
}

void describe(type_tag<interrupt> /*type*/, auto visit) {
    visit(as_value("lockout_ms"), &interrupt::lockout);
}

void describe(type_tag<reduce_cooldown> /*type*/, auto visit) {
    visit(field{"skill"}, &reduce_cooldown::skill);
    visit(as_value(field{.name = "by_ms", .required = true}), &reduce_cooldown::by);
    visit(list_field("skills"), &reduce_cooldown::skills);
}

void describe(type_tag<reset_cooldown> /*type*/, auto visit) {
    visit(field{"skill"}, &reset_cooldown::skill);
    visit(list_field("skills"), &reset_cooldown::skills);
}

void describe(type_tag<apply_status> /*type*/, auto visit) {
    visit(status_field, &apply_status::status);
    visit(stacks_field, &apply_status::stacks);
    visit(as_value("duration_ms"), &apply_status::duration);
}

void describe(type_tag<remove_status> /*type*/, auto visit) {
    visit(status_field, &remove_status::status);
    visit(stacks_field, &remove_status::stacks);
    visit(field{"own"}, &remove_status::own);
}

void describe(type_tag<dispel> /*type*/, auto visit) {
    visit(list_field("tags", true), &dispel::tags);
    visit(field{.name = "most", .positive = true}, &dispel::most);
    visit(field{"onto"}, &dispel::onto);
}

void describe(type_tag<extend> /*type*/, auto visit) {
    visit(list_field("tags", true), &extend::tags);
    visit(as_value(field{.name = "by_ms", .required = true, .may_be_negative = true}), &extend::by);
    visit(field{"own"}, &extend::own);
}

void describe(type_tag<act_as> /*type*/, auto visit) {
    visit(field{"by"}, &act_as::by);
    visit(effects_field, &act_as::effects);
    visit(field{"and_source"}, &act_as::and_source);
}

void describe(type_tag<spread> /*type*/, auto visit) {
    visit(list_field("tags", true), &spread::tags);
    visit(area_field, &spread::area);
}

void describe(type_tag<cast_skill> /*type*/, auto visit) {
    visit(skill_field, &cast_skill::skill);
    visit(field{"by"}, &cast_skill::by);
    visit(field{"own_rank"}, &cast_skill::own_rank);
}

void describe(type_tag<revive_target> /*type*/, auto visit) {
    visit(field{.name = "health", .server_only = true, .positive = true}, &revive_target::health);
}

void describe(type_tag<summon_npc> /*type*/, auto visit) {
    visit(field{.name = "npc", .required = true}, &summon_npc::npc);
    visit(field{"at"}, &summon_npc::at);
    visit(as_value("duration_ms"), &summon_npc::duration);
    visit(field{.name = "most", .positive = true}, &summon_npc::most);
    visit(effects_field, &summon_npc::effects);
    visit(field{"outlives_owner"}, &summon_npc::outlives_owner);
    visit(field{"copy_of"}, &summon_npc::copy_of);
    visit(field{.name = "level", .positive = true, .limit = limits::level}, &summon_npc::level);
}

void describe(type_tag<delayed> /*type*/, auto visit) {
    visit(as_value(field{.name = "by_ms", .required = true}), &delayed::by);
    visit(effects_field, &delayed::effects);
}

void describe(type_tag<add_threat> /*type*/, auto visit) {
    visit(field{.name = "amount", .required = true, .server_only = true, .may_be_negative = true},
          &add_threat::amount);
}

void describe(type_tag<taunt> /*type*/, auto /*visit*/) {}

void describe(type_tag<drop_threat> /*type*/, auto /*visit*/) {}

void describe(type_tag<strike> /*type*/, auto visit) {
    visit(area_field, &strike::area);
    visit(effects_field, &strike::effects);
}

void describe(type_tag<launch> /*type*/, auto visit) {
    visit(as_value(field{.name = "speed",
                         .required = true,
                         .positive = true,
                         .limit = limits::projectile_speed}),
          &launch::speed);
    visit(as_value(field{.name = "range", .required = true}), &launch::range);
    visit(as_value(radius_field), &launch::radius);
    visit(as_value(field{.name = "angle", .may_be_negative = true, .limit = 360}), &launch::angle);
    visit(field{"homing"}, &launch::homing);
    visit(field{"lobbed"}, &launch::lobbed);
    visit(as_value(field{.name = "pierce", .limit = limits::list_entries}), &launch::pierce);
    visit(field{"who"}, &launch::who);
    visit(effects_field, &launch::effects);
    visit(field{.name = "end_effects", .limit = limits::effects_per_list}, &launch::end_effects);
    visit(field{"from"}, &launch::from);
    visit(field{"towards"}, &launch::towards);
    visit(field{"strikes_if"}, &launch::strikes_if);
    visit(field{"on_the_way"}, &launch::on_the_way);
    visit(as_value("height"), &launch::height);
    visit(as_value(field{.name = "grows", .limit = limits::speed}), &launch::grows);
}

void describe(type_tag<zone> /*type*/, auto visit) {
    visit(area_field, &zone::area);
    visit(as_value("at_ms"), &zone::at);
    visit(period_field, &zone::every);
    visit(as_value(times_field), &zone::times);
    visit(effects_field, &zone::effects);
    visit(field{.name = "pulse_effects", .limit = limits::effects_per_list}, &zone::pulse_effects);
    visit(field{"until_struck"}, &zone::until_struck);
    visit(field{.name = "most", .positive = true}, &zone::most);
    visit(as_value(field{.name = "grows", .limit = limits::speed}), &zone::grows);
    visit(field{"status"}, &zone::status);
    visit(as_value("duration_ms"), &zone::duration);
    visit(field{"unseen"}, &zone::unseen);
}

void describe(type_tag<dash> /*type*/, auto visit) {
    visit(as_value(field{.name = "distance", .required = true}), &dash::distance);
    visit(as_value(speed_field), &dash::speed);
    visit(field{"away"}, &dash::away);
    visit(effects_field, &dash::effects);
}

void describe(type_tag<touch_def> /*type*/, auto visit) {
    visit(as_value(radius_field), &touch_def::radius);
    visit(field{"who"}, &touch_def::who);
    visit(field{"if"}, &touch_def::when);
    visit(field{.name = "most", .positive = true}, &touch_def::most);
    visit(field{"stops_if"}, &touch_def::stops_if);
    visit(effects_field, &touch_def::effects);
}

void describe(type_tag<force_move> /*type*/, auto visit) {
    visit(field{.name = "goal", .required = true}, &force_move::goal);
    visit(as_value(speed_field), &force_move::speed);
    visit(as_value("distance"), &force_move::distance);
    visit(field{"follow"}, &force_move::follow);
    visit(field{"through_walls"}, &force_move::through_walls);
    visit(field{"touch"}, &force_move::touch);
    visit(field{.name = "on_wall", .limit = limits::effects_per_list}, &force_move::on_wall);
    visit(effects_field, &force_move::effects);
}

void describe(type_tag<carry> /*type*/, auto visit) {
    visit(field{"by"}, &carry::by);
    visit(as_value("duration_ms"), &carry::duration);
    visit(effects_field, &carry::effects);
    visit(field{"while"}, &carry::as_long_as);
}

void describe(type_tag<game_event> /*type*/, auto visit) {
    visit(field{.name = "name", .required = true}, &game_event::name);
    visit(field{.name = "amount", .server_only = true, .may_be_negative = true},
          &game_event::amount);
    visit(field{"audience"}, &game_event::audience);
}

} // namespace windup::detail
