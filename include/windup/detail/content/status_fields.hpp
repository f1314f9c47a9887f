#pragma once

#include <windup/content/status_def.hpp>
#include <windup/detail/content/effect_fields.hpp>

namespace windup::detail {

void describe(type_tag<look_def> /*type*/, auto visit) {
    visit(field{"icon"}, &look_def::icon);
    visit(field{"clip"}, &look_def::clip);
    visit(field{"glow"}, &look_def::glow);
}

void describe(type_tag<game_data> /*type*/, auto visit) {
    visit(field{"json"}, &game_data::json);
}

/// The fields that are there for the game alone.
template <class Def>
void describe_for_game(auto visit) {
    visit(field{"description"}, &Def::description);
    visit(field{"data"}, &Def::data);
}

constexpr field entry_rule(type_tag<resource_cost> /*type*/) {
    return {.layout = number_layout::list};
}

void describe(type_tag<skill_swap> /*type*/, auto visit) {
    visit(skill_field, &skill_swap::skill);
    visit(field{.name = "becomes", .required = true}, &skill_swap::becomes);
    visit(field{.name = "if", .setting = formula_setting::period}, &skill_swap::when);
}

void describe(type_tag<aura_def> /*type*/, auto visit) {
    visit(area_field, &aura_def::area);
    visit(status_field, &aura_def::status);
    visit(field{.name = "every_ms", .positive = true}, &aura_def::every);
}

void describe(type_tag<modifier_def> /*type*/, auto visit) {
    constexpr auto change = [](std::string_view name) {
        return field{.name = name,
                     .may_be_negative = true,
                     .reads = formula_scope::holder,
                     .setting = formula_setting::period};
    };
    visit(field{.name = "attribute", .required = true}, &modifier_def::attribute);
    visit(change("add"), &modifier_def::add);
    visit(change("percent"), &modifier_def::percent);
    visit(change("multiply"), &modifier_def::multiply);
    visit(field{"group"}, &modifier_def::group);
    visit(list_field("skills"), &modifier_def::skills);
    visit(change("if"), &modifier_def::when);
    visit(field{"against_source"}, &modifier_def::against_source);
    visit(field{"resource"}, &modifier_def::resource);
}

void describe(type_tag<trigger_def> /*type*/, auto visit) {
    visit(field{.name = "on", .required = true}, &trigger_def::on);
    visit(list_field("skills"), &trigger_def::skills);
    visit(field{"if"}, &trigger_def::when);
    visit(chance_field, &trigger_def::chance);
    visit(as_value("cooldown_ms"), &trigger_def::cooldown);
    visit(field{"chains"}, &trigger_def::chains);
    visit(effects_field, &trigger_def::effects);
    visit(field{.name = "amount", .server_only = true}, &trigger_def::amount);
    visit(list_field("statuses"), &trigger_def::statuses);
    visit(field{"as_source"}, &trigger_def::as_source);
    visit(field{"per_target"}, &trigger_def::per_target);
}

void describe(type_tag<absorb_def> /*type*/, auto visit) {
    visit(amount_field, &absorb_def::amount);
    visit(field{.name = "share", .server_only = true, .limit = 1}, &absorb_def::share);
    visit(field{.name = "schools", .may_be_negative = true, .limit = limits::list_entries},
          &absorb_def::schools);
}

void describe(type_tag<status_def> /*type*/, auto visit) {
    visit(id_field, &status_def::id);
    visit(key_field, &status_def::key);
    visit(field{"name"}, &status_def::name);
    visit(list_field("tags"), &status_def::tags);
    visit(field{"school"}, &status_def::school);
    visit(field{.name = "duration_ms", .layout = number_layout::list}, &status_def::duration);
    visit(period_field, &status_def::every);
    visit(standing_in(formula_setting::period, effects_field), &status_def::effects);
    visit(field{"immediate"}, &status_def::immediate);
    visit(field{"upkeep"}, &status_def::upkeep);
    visit(as_value(field{.name = "max_stacks", .positive = true, .limit = limits::stacks}),
          &status_def::max_stacks);
    visit(field{"stacking"}, &status_def::stacking);
    visit(field{"carry"}, &status_def::carry);
    visit(field{"per_source"}, &status_def::per_source);
    visit(field{"diminishing"}, &status_def::diminishing);
    visit(field{.name = "value", .may_be_negative = true}, &status_def::value);
    visit(list_field("modifiers"), &status_def::modifiers);
    visit(field{"absorb"}, &status_def::absorb);
    visit(list_field("immune_to"), &status_def::immune_to);
    visit(list_field("blocks"), &status_def::blocks);
    visit(list_field("breaks_on"), &status_def::breaks_on);
    visit(list_field("unless"), &status_def::unless);
    visit(standing_in(formula_setting::trigger, list_field("triggers")), &status_def::triggers);
    visit(field{"look"}, &status_def::look);
    visit(standing_in(formula_setting::period, field{"aura"}), &status_def::aura);
    visit(list_field("suppresses"), &status_def::suppresses);
    visit(field{"compels"}, &status_def::compels);
    visit(list_field("swaps"), &status_def::swaps);
    visit(field{"untargetable"}, &status_def::untargetable);
    describe_for_game<status_def>(visit);
    visit(field{"converts"}, &status_def::converts);
}

} // namespace windup::detail
