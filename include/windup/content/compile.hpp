#pragma once

#include <windup/content/content.hpp>
#include <windup/content/own_effect.hpp>
#include <windup/content/skill_links.hpp>
#include <windup/content/table_building.hpp>
#include <windup/core/result.hpp>

namespace windup {
namespace detail {

/// Puts a table in order of id, or of key where there is no id, so that the order in which
/// definitions are written can change nothing.
template <class Def>
WINDUP_RARE void sort_table(std::vector<Def>& table, const catalogue& names) {
    std::vector<std::uint32_t> order = names.of<Def>().by_key.sorted();
    if constexpr (requires { table[0].id; }) {
        sort_range(order.data(), order.data() + order.size(),
                   [&](std::uint32_t a, std::uint32_t b) { return table[a].id < table[b].id; });
    }
    // Each cycle of the permutation is followed round once.
    for (std::uint32_t first = 0; first < order.size(); ++first) {
        std::uint32_t at = first;
        for (; order[at] != first; at = std::exchange(order[at], at)) {
            std::swap(table[at], table[order[at]]);
        }
        order[at] = at;
    }
}

/// Resolves references and reports faults.
template <std::same_as<tables> Tables>
WINDUP_RARE void link(Tables& made, problem_log& log) {
    made.names = catalogue{made.def};
    validator{&made.names, log}.review(made.def);
}

} // namespace detail

/// Validates definitions and builds the tables, or reports every fault.
/// It is a template only so that a file that never calls it does not compile it.
template <std::same_as<detail::tables> Tables = detail::tables>
WINDUP_RARE result<content> compile(content_def def) {
    auto made = std::make_shared<Tables>();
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

    describe(detail::type_tag<content_def>{},
             [&]<class Part>(const detail::field& /*rule*/, Part content_def::*member) {
                 if constexpr (detail::is_list<Part>) {
                     detail::sort_table(made->def.*member, made->names);
                 }
             });
    detail::link(*made, log);
    detail::build_tables(*made, detail::cooldown_owners(skills, log),
                         detail::combo_roots(skills, log));
    made->hash = detail::fingerprint{false}.of(made->def);
    made->client_hash = detail::fingerprint{true}.of(made->def);
    return content{std::move(made)};
}

} // namespace windup
