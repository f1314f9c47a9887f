#pragma once

#include <windup/content/skill_def.hpp>
#include <windup/detail/content/status_fields.hpp>

namespace windup::detail {

constexpr field entry_rule(type_tag<group_time> /*type*/) {
    return as_value(field{});
}

void describe(type_tag<wait_def> /*type*/, auto visit) {
    visit(field{.name = "shortest_ms", .required = true}, &wait_def::shortest);
    visit(field{.name = "longest_ms", .required = true, .positive = true}, &wait_def::longest);
}

void describe(type_tag<hit_def> /*type*/, auto visit) {
    visit(as_value("at_ms"), &hit_def::at);
    visit(period_field, &hit_def::every);
    visit(as_value(times_field), &hit_def::times);
    visit(field{"to"}, &hit_def::to);
    visit(standing_in(formula_setting::hit, field{"area"}), &hit_def::area);
    visit(field{"once"}, &hit_def::once);
    visit(field{"until_empty"}, &hit_def::until_empty);
    visit(effects_field, &hit_def::effects);
    visit(field{"wait"}, &hit_def::wait);
}

void describe(type_tag<pushback_def> /*type*/, auto visit) {
    visit(as_value(field{.name = "by_ms", .required = true}), &pushback_def::by);
    visit(as_value(field{.name = "most", .limit = limits::repeats}), &pushback_def::most);
    visit(field{"periodic"}, &pushback_def::periodic);
}

void describe(type_tag<charge_up_def> /*type*/, auto visit) {
    visit(as_value("shortest_ms"), &charge_up_def::shortest);
    visit(as_value(field{.name = "full_ms", .required = true, .positive = true}),
          &charge_up_def::full);
    visit(as_value("longest_ms"), &charge_up_def::longest);
    visit(field{"aims_at_release"}, &charge_up_def::aims_at_release);
}

void describe(type_tag<combo_def> /*type*/, auto visit) {
    visit(list_field("stages", true), &combo_def::stages);
    visit(as_value(field{.name = "window_ms", .required = true}), &combo_def::window);
}

void describe(type_tag<cancel_window> /*type*/, auto visit) {
    visit(as_value("from_ms"), &cancel_window::from);
    visit(as_value("until_ms"), &cancel_window::until);
    visit(list_field("skills", true), &cancel_window::skills);
}

void describe(type_tag<skill_def> /*type*/, auto visit) {
    visit(id_field, &skill_def::id);
    visit(key_field, &skill_def::key);
    visit(field{"name"}, &skill_def::name);
    visit(field{.name = "level", .required = true, .positive = true, .limit = limits::level},
          &skill_def::level);
    visit(list_field("tags"), &skill_def::tags);
    visit(field{"school"}, &skill_def::school);
    visit(field{"passive"}, &skill_def::passive);
    visit(field{"pressable"}, &skill_def::pressable);
    visit(field{.name = "cooldown_ms", .layout = number_layout::list}, &skill_def::cooldown);
    visit(as_value(field{.name = "charges",
                         .positive = true,
                         .limit = limits::charges,
                         .reads = formula_scope::steady}),
          &skill_def::charges);
    visit(field{"cooldown_of"}, &skill_def::cooldown_of);
    visit(field{"groups"}, &skill_def::groups);
    visit(field{"haste"}, &skill_def::haste);
    visit(field{"cost"}, &skill_def::cost);
    visit(field{"commit"}, &skill_def::commit);
    visit(list_field("requires"), &skill_def::needs);
    visit(list_field("blocked_by"), &skill_def::blocked_by);
    visit(field{"if"}, &skill_def::when);
    visit(field{"while_stunned"}, &skill_def::while_stunned);
    visit(field{"during_cast"}, &skill_def::during_cast);
    visit(as_value("cast_ms"), &skill_def::cast);
    visit(field{"moving"}, &skill_def::moving);
    visit(field{"can_cancel"}, &skill_def::can_cancel);
    visit(field{"can_interrupt"}, &skill_def::can_interrupt);
    visit(field{"pushback"}, &skill_def::pushback);
    visit(field{"charge_up"}, &skill_def::charge_up);
    visit(field{"combo"}, &skill_def::combo);
    visit(list_field("cancel_into"), &skill_def::cancel_into);
    visit(field{"toggle"}, &skill_def::toggle);
    visit(field{"target"}, &skill_def::target);
    visit(field{"marker"}, &skill_def::marker);
    visit(as_value("reach"), &skill_def::reach);
    visit(as_value("min_reach"), &skill_def::min_reach);
    visit(as_value("height"), &skill_def::height);
    visit(field{"line_of_sight"}, &skill_def::line_of_sight);
    visit(field{.name = "hits", .limit = limits::hits_per_skill}, &skill_def::hits);
    visit(field{"look"}, &skill_def::look);
    visit(field{"misses_unseen"}, &skill_def::misses_unseen);
    visit(field{"live_cast_rate"}, &skill_def::live_cast_rate);
    describe_for_game<skill_def>(visit);
}

} // namespace windup::detail
