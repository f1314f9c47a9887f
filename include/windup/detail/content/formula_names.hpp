#pragma once

#include <windup/detail/content/formula_code.hpp>
#include <windup/detail/content/lookup.hpp>

namespace windup::detail {

/// The names that a formula can read by themselves.
struct variable_name {
    std::string_view name{};
    formula_op does{};
};

inline constexpr auto formula_variables =
    std::to_array<variable_name>({{"level", formula_op::level},
                                  {"rank", formula_op::rank},
                                  {"stacks", formula_op::stacks},
                                  {"value", formula_op::value},
                                  {"charge", formula_op::charge},
                                  {"order", formula_op::order},
                                  {"distance", formula_op::distance},
                                  {"event.amount", formula_op::event_amount},
                                  {"event.critical", formula_op::event_critical},
                                  {"event.periodic", formula_op::event_periodic},
                                  {"event.expired", formula_op::event_expired},
                                  {"event.overkill", formula_op::event_overkill},
                                  {"last.amount", formula_op::last_amount},
                                  {"last.critical", formula_op::last_critical},
                                  {"last.overkill", formula_op::last_overkill},
                                  {"proficiency", formula_op::proficiency},
                                  {"count", formula_op::count},
                                  {"behind", formula_op::behind},
                                  {"beside", formula_op::beside},
                                  {"on_self", formula_op::on_self},
                                  {"aimed", formula_op::aimed},
                                  {"aside", formula_op::aside},
                                  {"reached", formula_op::reached},
                                  {"last.evaded", formula_op::last_evaded},
                                  {"last.resisted", formula_op::last_resisted}});

/// More of those, which a constant of the same name hides.
inline constexpr auto unreserved_variables = std::to_array<variable_name>(
    {{"travelled", formula_op::travelled}, {"ahead", formula_op::ahead}});

/// What follows `source.` and the like.
inline constexpr auto actor_words =
    std::to_array<variable_name>({{"health", formula_op::health_of},
                                  {"level", formula_op::level_of},
                                  {"has", formula_op::stacks_of},
                                  {"stacks", formula_op::stacks_of},
                                  {"own_stacks", formula_op::own_stacks_of},
                                  {"left_ms", formula_op::time_left_of},
                                  {"moving", formula_op::moving_of},
                                  {"casting", formula_op::casting_of},
                                  {"rank", formula_op::rank_in},
                                  {"ready_in_ms", formula_op::ready_in},
                                  {"charges", formula_op::charges_of},
                                  {"still_ms", formula_op::still_for},
                                  {"unhurt_ms", formula_op::unhurt_for},
                                  {"dashing", formula_op::dashing_of},
                                  {"new_target", formula_op::new_target_of},
                                  {"enemy", formula_op::is_enemy},
                                  {"ally", formula_op::is_ally},
                                  {"owned", formula_op::is_owned},
                                  {"summoned", formula_op::is_summon},
                                  {"summons", formula_op::summons_of},
                                  {"base", formula_op::base_of},
                                  {"count", formula_op::count_of_item},
                                  {"enemies_within", formula_op::enemies_within},
                                  {"allies_within", formula_op::allies_within},
                                  {"objects_within", formula_op::objects_within}});

/// What comes before the dot of a `value_name`.
inline constexpr auto value_scopes = std::to_array<variable_name>(
    {{"cast", formula_op::cast_value}, {"paid", formula_op::paid}, {"world", formula_op::global}});

/// In the order of `subject`. A constant may have the name of the one that follows, `receiver`.
inline constexpr auto formula_subjects = word_list("target", "source", "holder", "owner");

/// The words of formulas that no constant may have.
WINDUP_RARE inline std::vector<std::string> formula_words() {
    std::vector<std::string> words{formula_subjects.begin(), formula_subjects.end()};
    for (const variable_name& each : formula_variables) {
        add_key(words, each.name);
    }
    for (const char* each :
         {"min", "max", "abs", "floor", "if", "pow", "random", "and", "or", "not"}) {
        add_key(words, each);
    }
    return words;
}

} // namespace windup::detail
