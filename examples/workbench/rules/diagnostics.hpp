#pragma once

// What the editor shows of a load: each problem at its line, and the names that it can complete.

#include "../../cli/advice.hpp"
#include "../../cli/loading.hpp"

namespace windup::detail::program {

/// As the page names it.
inline std::string page_path(const std::string& file) {
    return valid_text(path_text(std::filesystem::path{file}.lexically_normal()));
}

inline nlohmann::json problem_json(problem fault, std::string_view severity) {
    const std::string file = page_path(std::exchange(fault.file, {}));
    const std::size_t line = std::exchange(fault.line, 0);
    return {{"file", file},
            {"line", line},
            {"severity", severity},
            {"message", valid_text(to_string(fault))}};
}

inline nlohmann::json errors_json(const std::vector<problem>& faults) {
    nlohmann::json made = nlohmann::json::array();
    for (const problem& fault : faults) {
        made.push_back(problem_json(fault, "error"));
    }
    return made;
}

/// Calls `visit(key, definitions)` for each list of the content whose items have keys.
template <class Visit>
void for_each_table(const content& whole, Visit visit) {
    describe(type_tag<content_def>{},
             [&]<class Part>(const field& rule, Part content_def::*member) {
                 if constexpr (kind_of<Part> == value_kind::table) {
                     visit(rule.name, whole.def().*member);
                 }
             });
}

/// What `windup check` finds in the content of that file, each at the start of its definition.
inline nlohmann::json findings_json(const loader& files, const std::string& path,
                                    const content& whole) {
    std::map<std::string_view, std::string_view> table_by_noun;
    for_each_table(whole, [&]<class Def>(std::string_view table, const std::vector<Def>& /*defs*/) {
        table_by_noun[Def::noun] = table;
    });
    nlohmann::json made = nlohmann::json::array();
    files.with_sources(path, [&](const content_sources& sources) {
        for (const finding& each : advisor{whole}.findings) {
            problem placed{.subject = concat({each.noun, " ", in_quotes(each.key)}),
                           .cause = each.text};
            for (const content_sources::part& part : sources.parts) {
                const json_value* table = part.root->find(table_by_noun.at(each.noun));
                const auto is_it = [&](const json_value& def) {
                    return def.text_at("key") == each.key;
                };
                if (const json_value* def =
                        table == nullptr ? nullptr : first_where(table->items, is_it)) {
                    placed.file = part.file->name;
                    placed.line = def->line;
                }
            }
            made.push_back(problem_json(placed, each.is_error ? "error" : "warning"));
        }
    });
    return made;
}

/// The keys of each kind of definition, by the noun that the schema has for it.
inline nlohmann::json names_json(const content& whole) {
    nlohmann::json made = nlohmann::json::object();
    for_each_table(whole, [&]<class Def>(std::string_view /*table*/, const std::vector<Def>& defs) {
        for (const Def& each : defs) {
            made[std::string{Def::noun}].push_back(each.key);
        }
    });
    return made;
}

inline nlohmann::json constants_json(const content& whole) {
    nlohmann::json made = nlohmann::json::object();
    for (const std::string& key : tables_of(whole).names.constants()) {
        made[key] = ranks_text(*tables_of(whole).names.constant(key));
    }
    return made;
}

} // namespace windup::detail::program
