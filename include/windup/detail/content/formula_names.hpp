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

/// In the order of `party`.
inline constexpr auto formula_subjects = word_list("target", "source", "holder", "owner");

/// Every word that a formula gives a meaning of its own.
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
