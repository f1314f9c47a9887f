#pragma once

#include <windup/content/content.hpp>
#include <windup/content/fingerprint.hpp>
#include <windup/content/validator.hpp>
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

/// Resolves references and reports faults. Returns the owner of each skill's cooldown.
inline std::vector<std::uint32_t> link(tables& made, problem_log& log) {
    made.names = catalogue{made.def};
    validator{&made.names, log}.review(made.def);
    inspect_group_numbers(made.def.skills, log);
    return cooldown_owners(made.def.skills, log);
}

} // namespace detail

/// Validates definitions and builds the tables, or reports every fault.
inline result<content> compile(content_def def) {
    auto made = std::make_shared<detail::tables>();
    made->def = std::move(def);

    // The first pass reports faults at the places where they were written.
    detail::problem_log log;
    detail::link(*made, log);
    if (!log.empty()) {
        return log.take();
    }
    detail::sort_tables(made->def);
    const std::vector<std::uint32_t> owners = detail::link(*made, log);

    const std::vector<skill_def>& skills = made->def.skills;
    made->skills.reserve(skills.size());
    for (std::size_t i = 0; i < skills.size(); ++i) {
        made->skills.push_back(detail::compile_skill(skills[i], skills[owners[i]]));
    }
    made->hash = detail::fingerprint{false}.of(made->def);
    made->client_hash = detail::fingerprint{true}.of(made->def);
    return content{std::move(made)};
}

} // namespace windup
