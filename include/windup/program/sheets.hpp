#pragma once

// `windup import` and `windup export`

#include <windup/program/document.hpp>
#include <windup/program/output.hpp>
#include <windup/program/sheet_reader.hpp>

namespace windup::detail::program {

/// A constant a line, so that a version control system shows which have changed.
inline std::string constants_file(const std::vector<constant_def>& constants) {
    std::string lines;
    for (const constant_def& each : constants) {
        const std::string numbers = ranks_text(each.value, ", ");
        lines += fmt::format("{}\n    {}: {}", lines.empty() ? "" : ",", json_text(each.key),
                             each.value.size() == 1 ? numbers : "[" + numbers + "]");
    }
    return fmt::format("{{\n  \"format\": {},\n  \"constants\": {{{}\n  }}\n}}\n", content_format,
                       lines);
}

/// Reports a file that holds more than an import would put in its place.
inline std::vector<problem> losses_in(const output_file& output, const loader& files) {
    if (const result<json_tree> old = files.tree_at(output.path)) {
        for (const json_value part : json_value{*old}) {
            if (part.key() != "format" && part.key() != "constants" && part.key() != "$schema") {
                return {{.file = output.path,
                         .cause = "cannot be written: it would lose its " + in_quotes(part.key()) +
                                  "; keep the constants in a file of their own"}};
            }
        }
    }
    return {};
}

inline exit_code import_sheet(const std::string& path, const output_file& output,
                              const loader& files) {
    const result<std::string> raw = read_file(path);
    const auto constants = raw ? sheet_reader::read(to_utf8(*raw), path) : raw.problems();
    if (complain(constants ? output.objections({path}) : constants.problems()) != success ||
        complain(losses_in(output, files)) != success) {
        return bad_input;
    }
    return output.write(constants_file(*constants));
}

inline std::string name_cell(const std::string& name) {
    std::string text = (needs_apostrophe(name) ? "'" : "") + name;
    if (text.find_first_of(",;\" ") == std::string::npos) {
        return text;
    }
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

inline result<std::string> sheet_of(const std::vector<constant_def>& constants) {
    std::int32_t ranks = 1;
    for (const constant_def& each : constants) {
        ranks = most(ranks, each.value.size());
    }
    std::string text = ranks == 1 ? "name,value" : "name,1";
    for (std::int32_t rank = 2; rank <= ranks; ++rank) {
        text += fmt::format(",{}", rank);
    }
    for (const constant_def& each : constants) {
        if (printable(each.key) != each.key) {
            return std::vector<problem>{
                {.path = "constants." + each.key, .cause = "has a control character; rename it"}};
        }
        text += fmt::format("\n{},{}{}", name_cell(each.key), ranks_text(each.value, ","),
                            std::string(as_size(ranks - each.value.size()), ','));
    }
    // Excel reads UTF-8 only after a byte order mark.
    const bool is_ascii = !any_is(text, [](char byte) { return (byte & 0x80) != 0; });
    return (is_ascii ? "" : "\xef\xbb\xbf") + text + "\n";
}

inline exit_code export_sheet(const std::vector<std::string>& paths, const output_file& output,
                              const loader& files) {
    const result<content> read =
        paths.size() == 1 ? files.any_content(paths[0]) : files.joined_content(paths);
    const result<std::string> sheet = read ? sheet_of(read->def().constants) : read.problems();
    const std::vector<problem> faults =
        sheet ? files.objections_to(output, paths) : sheet.problems();
    return faults.empty() ? output.write(*sheet) : complain(faults);
}

} // namespace windup::detail::program
