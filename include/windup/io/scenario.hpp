#pragma once

// A fight written as JSON, with what must come of it. It needs nlohmann/json.

#include <windup/io/expectation.hpp>
#include <windup/io/json.hpp>
#include <windup/io/scenario_def.hpp>

namespace windup {

struct scenario {
    std::string file{};
    windup::content content;
    windup::terrain terrain{};
    /// For the library's own use.
    detail::scenario_def def{};
    std::vector<detail::expectation> expectations{};

    [[nodiscard]] std::uint64_t seed() const { return static_cast<std::uint64_t>(def.seed); }
    [[nodiscard]] const std::string& about() const { return def.about; }
};

namespace detail {

/// The content is written in place, or is a path relative to the scenario.
template <class Rules>
result<content> scenario_content(const json_tree& tree, const std::filesystem::path& folder) {
    const json_value root{tree};
    const auto written = root.find("content");
    if (!written) {
        return std::vector<problem>{{tree.file, root.line(), "content", {}, "is missing"}};
    }
    if (written->kind() == json_kind::text) {
        return load_content<Rules>(folder /
                                   std::u8string{written->text().begin(), written->text().end()});
    }
    result<content> read = read_content(tree, *written);
    if (read) {
        return read;
    }
    std::vector<problem> faults = read.problems();
    for (problem& fault : faults) {
        fault.path.insert(0, fault.path.empty() ? "content" : "content.");
    }
    return faults;
}

template <class Rules>
result<scenario> read_scenario(const json_tree& tree, const std::filesystem::path& folder) {
    const json_value root{tree};
    problem_log reading;
    if (!expect(root, json_kind::object, "an object in { }", reading)) {
        return merge_problems(tree, root, reading.take(), {});
    }
    scenario_def def;
    terrain_def ground;
    std::vector<expectation> expectations;
    read_fields(root, reading, {"content", "expect", "$schema"}, def, ground);
    if (const auto written = root.find("expect")) {
        const auto inside = reading.enter("expect");
        read_list(*written, expectations, {}, reading);
    }

    const result<content> definitions = scenario_content<Rules>(tree, folder);
    const result<terrain> built = terrain::build(std::move(ground));
    problem_log judging;
    validator{definitions ? &definitions->tables().names : nullptr, judging}.review(def);

    std::vector<problem> judged = judging.take();
    judged.insert(judged.end(), built.problems().begin(), built.problems().end());
    std::vector<problem> faults = merge_problems(tree, root, reading.take(), std::move(judged));
    faults.insert(faults.begin(), definitions.problems().begin(), definitions.problems().end());
    if (!faults.empty()) {
        return faults;
    }
    return scenario{tree.file, *definitions, *built, std::move(def), std::move(expectations)};
}

} // namespace detail

/// Reads a scenario from JSON text, or reports every fault. Paths in it are relative to `file`.
template <class Rules = default_rules>
result<scenario> parse_scenario(std::string_view text,
                                const std::filesystem::path& file = "scenario") {
    return detail::read_json<Rules>(
        text, detail::path_text(file), [&](const detail::json_tree& tree) {
            return detail::read_scenario<Rules>(tree, file.parent_path());
        });
}

template <class Rules = default_rules>
result<scenario> load_scenario(const std::filesystem::path& path) {
    const result<std::string> raw = detail::read_file(path);
    return raw ? parse_scenario<Rules>(*raw, path) : raw.problems();
}

} // namespace windup
