#pragma once

#include <windup/detail/core/problem_log.hpp>
#include <windup/detail/io/json_value.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace windup::detail {

/// `a.b` for `a.b[2]`, and nothing for `a`.
WINDUP_RARE inline std::string_view parent_path(std::string_view path) {
    const std::size_t cut = path.find_last_of(".[");
    return path.substr(0, cut == std::string_view::npos ? 0 : cut);
}

/// The path itself or the nearest above it that passes the test. Empty if there is none.
template <class Test>
std::string_view nearest_path(std::string_view path, Test test) {
    while (!path.empty() && !test(path)) {
        path = parent_path(path);
    }
    return path;
}

using line_table = std::map<std::string, std::size_t, std::less<>>;

/// Fills in the line of each path in the table, and goes no deeper than those.
WINDUP_RARE inline void find_lines(const json_value& value, const std::string& path,
                                   line_table& lines) {
    std::size_t index = 0;
    for (const json_value& child : value.items) {
        const std::string inner = value.kind == json_kind::list
                                      ? path + "[" + std::to_string(index++) + "]"
                                      : (path + (path.empty() ? "" : ".")).append(child.key);
        if (const auto found = lines.find(inner); found != lines.end() && found->second == 0) {
            found->second = child.line;
            find_lines(child, inner, lines);
        }
    }
}

/// Joins the faults of reading `root` with those of validating what was read, in order of line.
/// A value that could not be read is not reported again.
WINDUP_RARE inline std::vector<problem> merge_problems(const json_file& file,
                                                       const json_value& root,
                                                       std::vector<problem> read,
                                                       std::vector<problem> invalid) {
    std::set<std::string, std::less<>> unread;
    for (const problem& fault : read) {
        if (fault.cause != given_twice) {
            unread.insert(fault.path);
        }
    }
    line_table lines;
    for (const problem& fault : invalid) {
        nearest_path(fault.path,
                     [&](std::string_view path) { return !lines.emplace(path, 0).second; });
    }
    find_lines(root, {}, lines);

    for (problem& fault : invalid) {
        if (nearest_path(fault.path, [&](auto path) { return unread.contains(path); }).empty()) {
            const auto written =
                nearest_path(fault.path, [&](auto path) { return lines.find(path)->second != 0; });
            fault.line = written.empty() ? root.line : lines.find(written)->second;
            read.push_back(std::move(fault));
        }
    }
    for (problem& fault : read) {
        fault.file = file.name;
    }
    std::stable_sort(read.begin(), read.end(),
                     [](const problem& a, const problem& b) { return a.line < b.line; });
    return read;
}

} // namespace windup::detail
