#pragma once

// Content from JSON. It needs nlohmann/json.

#include <windup/combat/rules.hpp>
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

/// Parses a text, and calls `read(tree)` with the effects of those rules known.
template <class Rules, class Read>
auto read_json(std::string_view text, std::string file, Read read) -> decltype(read(json_tree{})) {
    result<json_tree> parsed = parse_json(text, std::move(file));
    if (!parsed) {
        return parsed.problems();
    }
    const effect_readers effects =
        readers_for(type_tag<effect::action>{}, typename Rules::effects{});
    json_tree tree = *std::move(parsed);
    tree.effects = &effects;
    return read(tree);
}

} // namespace detail

/// Compiles content from JSON text, or reports every fault. `file` names it in the reports.
/// `Rules` adds the game's own effects.
template <class Rules = default_rules>
result<content> parse_content(std::string_view text, std::string file = "content") {
    return detail::read_json<Rules>(text, std::move(file), [](const detail::json_tree& tree) {
        return detail::read_content(tree, detail::json_value{tree});
    });
}

template <class Rules = default_rules>
result<content> load_content(const std::filesystem::path& path) {
    const result<std::string> raw = detail::read_file(path);
    return raw ? parse_content<Rules>(*raw, detail::path_text(path)) : raw.problems();
}

} // namespace windup
