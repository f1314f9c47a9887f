#pragma once

// Content from JSON. It needs nlohmann/json.

#include <windup/content/compile.hpp>
#include <windup/io/json_objects.hpp>
#include <windup/io/json_parser.hpp>
#include <windup/io/json_problems.hpp>

namespace windup {

/// The newest content format that this release reads.
inline constexpr std::int32_t content_format = 1;

namespace detail {

/// Returns whether the rest is worth reading.
inline bool read_format(json_value root, problem_log& log) {
    const auto inside = log.enter("format");
    const auto written = root.find("format");
    std::int32_t format = content_format;
    if (written) {
        read_value(*written, format, log);
    } else {
        log.add("is missing; add \"format\": 1", root.line());
    }
    if (format != content_format) {
        log.add("is " + shown(*written) + ", but this release reads format 1", written->line());
    }
    return format <= content_format;
}

inline result<content> read_content(const json_tree& tree, json_value root) {
    problem_log log;
    content_def def;
    if (expect(root, json_kind::object, "an object in { }", log) && read_format(root, log)) {
        read_fields(root, log, {"format", "$schema"}, def);
    }
    result<content> compiled = compile(std::move(def));
    if (log.empty() && compiled) {
        return compiled;
    }
    return merge_problems(tree, root, log.take(), compiled.problems());
}

} // namespace detail

/// Compiles content from JSON text, or reports every fault. `file` names it in the reports.
inline result<content> parse_content(std::string_view text, std::string file = "content") {
    const result<detail::json_tree> tree = detail::parse_json(text, std::move(file));
    return tree ? detail::read_content(*tree, detail::json_value{*tree}) : tree.problems();
}

inline result<content> load_content(const std::filesystem::path& path) {
    const result<std::string> bytes = detail::read_file(path);
    return bytes ? parse_content(*bytes, detail::path_text(path)) : bytes.problems();
}

} // namespace windup
