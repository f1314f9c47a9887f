#pragma once

// The names that the editor can complete, by the schema's noun for each kind.

#include "../../cli/document.hpp"

#include <windup/detail/content/formula_names.hpp>
#include <windup/detail/io/log_vocabulary.hpp>

namespace windup::detail::program {

/// The key of each list of definitions in a content file, by their noun.
inline std::map<std::string_view, std::string_view> tables_by_noun() {
    std::map<std::string_view, std::string_view> made;
    describe(type_tag<content_def>{},
             [&]<class Part>(const field& rule, Part content_def::* /*member*/) {
                 if constexpr (kind_of<Part> == value_kind::table) {
                     made[Part::value_type::noun] = rule.name;
                 }
             });
    return made;
}

/// Those that every content has.
inline nlohmann::json built_in_names() {
    nlohmann::json made{{"formula word", formula_words()},
                        {"attribute", built_in_attributes},
                        {"status tag", built_in_tags},
                        {"log key", log_vocabulary::entry_keys()},
                        {"event", log_vocabulary::event_words()},
                        {"reason", keywords(type_tag<refusal>{})}};
    for (const variable_name& each : unreserved_variables) {
        made["formula word"].push_back(each.name);
    }
    for (const variable_name& each : actor_words) {
        made["actor word"].push_back(each.name);
    }
    return made;
}

/// Those that a file and its content write, whether or not they load. Null if some JSON is broken.
inline nlohmann::json written_names(const loader& files, const std::string& path) {
    const auto items_of = [](const json_value& holder, std::string_view key) {
        const json_value* found = holder.find(key);
        return found == nullptr ? std::span<const json_value>{} : std::span{found->items};
    };
    nlohmann::json made{{"names", nlohmann::json::object()},
                        {"constants", nlohmann::json::object()}};
    nlohmann::json& names = made["names"];
    const auto add_part = [&](const json_value& root) {
        for (const auto& [noun, table] : tables_by_noun()) {
            for (const json_value& def : items_of(root, table)) {
                names[std::string{noun}].push_back(def.text_at("key"));
                for (const json_value& tag : items_of(def, "tags")) {
                    names[concat({noun, " tag"})].push_back(tag.text);
                }
                for (const json_value& group : items_of(def, "groups")) {
                    names["group"].push_back(group.key);
                }
            }
        }
        for (const json_value& each : items_of(root, "constants")) {
            made["constants"][each.key] = one_line(each);
        }
    };
    return files.with_sources(path, [&](const content_sources& sources) {
        if (!sources.problems.empty()) {
            return nlohmann::json{};
        }
        for (const content_sources::part& part : sources.parts) {
            add_part(*part.root);
        }
        const result<json_file> file = loader::tree_at(path);
        for (const json_value& actor : items_of(file->root, "actors")) {
            names["actor"].push_back(actor.text_at("name"));
        }
        return made;
    });
}

} // namespace windup::detail::program
