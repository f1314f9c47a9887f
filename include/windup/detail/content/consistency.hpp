#pragma once

#include <windup/content/content_def.hpp>

// Checks that involve several fields. Each skips a field that is out of range, since that is
// reported already.

namespace windup::detail {

class problem_log;

void inspect(const area_def& area, problem_log& log);
void inspect(const launch& action, problem_log& log);
void inspect(const zone& action, problem_log& log);
void inspect(const force_move& action, problem_log& log);
void inspect(const set_value& action, problem_log& log);
void inspect(const reduce_cooldown& action, problem_log& log);
void inspect(const reset_cooldown& action, problem_log& log);
void inspect(const add_cooldown& action, problem_log& log);
void inspect(const item_def& item, problem_log& log);
void inspect(const rules_def& rules, problem_log& log);
void inspect(const attribute_def& attribute, problem_log& log);
void inspect(const modifier_def& modifier, problem_log& log);
void inspect(const trigger_def& trigger, problem_log& log);
void inspect(const aura_def& aura, problem_log& log);
void inspect(const resource_def& resource, problem_log& log);
void inspect(const npc_def& npc, problem_log& log);
void inspect(const status_def& status, problem_log& log);
void inspect(const skill_terms& terms, problem_log& log);
void inspect(const content_def& def, problem_log& log);
void inspect(const charge_up_def& charging, problem_log& log);
void inspect(const hit_def& hit, problem_log& log);
void inspect(const skill_def& skill, problem_log& log);

} // namespace windup::detail
