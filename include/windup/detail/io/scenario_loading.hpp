#pragma once

#include <windup/detail/content/validator.hpp>
#include <windup/detail/io/scenario.hpp>
#include <windup/detail/io/scenario_calls.hpp>
#include <windup/detail/io/scenario_checks.hpp>
#include <windup/detail/io/terrain_fields.hpp>

namespace windup {

WINDUP_API const std::string& scenario::about() const {
    return data_->def.about;
}

WINDUP_API duration scenario::length() const {
    return data_->def.until;
}

WINDUP_API std::size_t scenario::expectation_count() const {
    return data_->expectations.size();
}

namespace detail {

WINDUP_API void add_content_of(const json_file& file, const std::filesystem::path& folder,
                               content_sources& sources) {
    const json_value& root = file.root;
    const json_value* written = root.find("content");
    if (written == nullptr) {
        sources.problems.push_back({file.name, root.line, "content", {}, "is missing"});
        return;
    }
    if (written->kind != json_kind::text && written->kind != json_kind::list) {
        sources.parts.push_back({&file, written, "content"});
        return;
    }
    std::vector<std::filesystem::path> paths;
    const bool is_one = written->kind == json_kind::text;
    for (const json_value& each : is_one ? std::span{written, 1} : std::span{written->items}) {
        if (each.kind != json_kind::text || each.text.empty()) {
            sources.problems.push_back({file.name,
                                        each.line,
                                        "content",
                                        {},
                                        "must have paths in quotes, not " + shown(each)});
            return;
        }
        paths.push_back(folder / std::u8string{each.text.begin(), each.text.end()});
    }
    sources.add_files(paths);
}

WINDUP_API result<scenario> read_scenario(const json_file& file,
                                          const std::filesystem::path& folder, effect_kinds own,
                                          const std::optional<content>& instead,
                                          std::span<const constant_def> overrides) {
    const json_value& root = file.root;
    problem_log reading;
    if (!expect(root, json_kind::object, "an object in { }", reading)) {
        return merge_problems(file, root, reading.take(), {});
    }
    if (root.find("format") != nullptr && root.find("content") == nullptr) {
        return std::vector<problem>{{.file = file.name, .cause = "is content, not a scenario"}};
    }
    scenario_def def;
    terrain_def ground;
    std::vector<expectation> expectations;
    json_reader{own, reading}.read_fields(root, {any_of(def), any_of(ground)},
                                          {"content", "expect", "$schema"});
    if (const json_value* written = root.find("expect")) {
        const auto inside = reading.enter("expect");
        const bool is_list = expect(*written, json_kind::list, "a list in [ ]", reading);
        for (std::size_t i = 0; is_list && i < written->items.size() && !reading.full(); ++i) {
            const auto in_item = reading.enter(i);
            read_expectation(written->items[i], expectations.emplace_back(), reading);
        }
    }

    content_sources sources{own};
    if (!instead) {
        add_content_of(file, folder, sources);
    }
    result<content> definitions = instead ? *instead : sources.compile(overrides);
    const result<terrain> built = terrain::build(std::move(ground));
    problem_log validating;
    validator checker{definitions ? &tables_of(*definitions).names : nullptr, validating};
    checker.review(def);
    if (checker.reads_history() && !tables_of(*definitions).reads_history) {
        definitions = compile_content(content_def{definitions->def()}, true);
    }
    if (definitions) {
        inspect_pressed(def, *definitions, validating);
        inspect_summons(def, *definitions, validating);
        inspect_priorities(def, *definitions, validating);
    }
    std::vector<problem> invalid = validating.take();
    invalid.insert(invalid.end(), built.problems().begin(), built.problems().end());
    std::vector<problem> faults = merge_problems(file, root, reading.take(), std::move(invalid));
    faults.insert(faults.begin(), definitions.problems().begin(), definitions.problems().end());
    if (!faults.empty()) {
        return faults;
    }
    scenario made = scenario_access::make(*definitions, {std::move(def), std::move(expectations)});
    made.file = file.name;
    made.terrain = *built;
    return made;
}

WINDUP_API result<scenario> scenario_in_text(std::string_view text,
                                             const std::filesystem::path& file, effect_kinds own,
                                             const std::optional<content>& instead) {
    const result<json_file> parsed = parse_json(text, path_text(file));
    return parsed ? read_scenario(*parsed, file.parent_path(), own, instead) : parsed.problems();
}

WINDUP_API result<scenario> scenario_in_file(const std::filesystem::path& path, effect_kinds own,
                                             const std::optional<content>& instead) {
    const result<std::string> raw = read_file(path);
    return raw ? scenario_in_text(*raw, path, own, instead) : raw.problems();
}

} // namespace detail

} // namespace windup
