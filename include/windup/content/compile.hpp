#pragma once

#include <windup/content/content.hpp>
#include <windup/content/own_effect.hpp>
#include <windup/content/skill_links.hpp>
#include <windup/content/table_building.hpp>
#include <windup/core/result.hpp>

namespace windup {
namespace detail {

/// Puts each table in order of id, or of key where there is no id, so that the order in which
/// definitions are written can change nothing.
inline void sort_tables(content_def& def) {
    describe(type_tag<content_def>{},
             [&]<class Part>(const field& /*rule*/, Part content_def::*member) {
                 if constexpr (is_list<Part>) {
                     Part& table = def.*member;
                     std::vector<std::uint32_t> order(table.size());
                     for (std::uint32_t i = 0; i < order.size(); ++i) {
                         order[i] = i;
                     }
                     std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
                         if constexpr (requires { table[a].id; }) {
                             return table[a].id < table[b].id;
                         } else {
                             return table[a].key < table[b].key;
                         }
                     });
                     Part sorted;
                     sorted.reserve(table.size());
                     for (const std::uint32_t index : order) {
                         sorted.push_back(std::move(table[index]));
                     }
                     table = std::move(sorted);
                 }
             });
}

/// Resolves references and reports faults.
inline void link(tables& made, problem_log& log) {
    made.names = catalogue{made.def};
    validator{&made.names, log}.review(made.def);
}

} // namespace detail

/// Validates definitions and builds the tables, or reports every fault.
inline result<content> compile(content_def def) {
    auto made = std::make_shared<detail::tables>();
    made->def = std::move(def);

    // The first pass reports faults at the places where they were written.
    detail::problem_log log;
    const std::vector<skill_def>& skills = made->def.skills;
    detail::link(*made, log);
    detail::inspect_group_numbers(skills, log);
    detail::inspect_casts(skills, log);
    detail::cooldown_owners(skills, log);
    detail::combo_roots(skills, log);
    if (!log.empty()) {
        return log.take();
    }

    detail::sort_tables(made->def);
    detail::link(*made, log);
    detail::build_tables(*made, detail::cooldown_owners(skills, log),
                         detail::combo_roots(skills, log));
    made->hash = detail::fingerprint{false}.of(made->def);
    made->client_hash = detail::fingerprint{true}.of(made->def);
    return content{std::move(made)};
}

} // namespace windup
