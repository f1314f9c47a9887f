#pragma once

// What the editor shows of a load: each problem, at its line.

#include "../../cli/advice.hpp"
#include "vocabulary.hpp"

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

/// What `windup check` finds in the content of that file, each at the start of its definition.
inline nlohmann::json findings_json(const loader& files, const std::string& path,
                                    const content& whole) {
    nlohmann::json made = nlohmann::json::array();
    const std::vector<finding> findings = advisor{whole}.findings;
    if (findings.empty()) {
        return made; // The files are read again only to find lines.
    }
    const auto tables = tables_by_noun();
    files.with_sources(path, [&](const content_sources& sources) {
        for (const finding& each : findings) {
            problem placed{.cause = concat({each.noun, " ", in_quotes(each.key), ": ", each.text})};
            for (const content_sources::part& part : sources.parts) {
                const json_value* table = part.root->find(tables.at(each.noun));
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

} // namespace windup::detail::program
