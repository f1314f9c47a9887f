#pragma once

// `windup diff` and `windup patch`

#include <windup/program/content_diff.hpp>
#include <windup/program/output.hpp>

namespace windup::detail::program {

inline std::string diff_text(const content_diff& found, bool clients_need_it) {
    std::string text;
    for (const std::string& line : found.lines) {
        text += printable(line) + "\n";
    }
    return text + (found.lines.empty() ? "Nothing has changed.\n" : "") +
           (clients_need_it ? "Clients need the update.\n" : "Clients do not need the update.\n");
}

inline exit_code diff_contents(const std::string& old_path, const std::string& new_path,
                               bool as_json, const output_file& output, const loader& files) {
    const result<written_content> before = written_content::at(old_path, files);
    const result<written_content> after = written_content::at(new_path, files);
    if (!before || !after) {
        complain(before.problems());
        complain(after.problems());
        return bad_input;
    }
    if (complain(files.objections_to(output, {old_path, new_path})) != success) {
        return bad_input;
    }
    content_diff found{*before, *after};
    const bool clients_need_it = before->compiled.client_hash() != after->compiled.client_hash();
    return output.write(as_json ? pretty(delta_of(std::move(found.changes), clients_need_it)) + "\n"
                                : diff_text(found, clients_need_it));
}

/// The text of the content with the delta applied, once it is known to be valid.
inline result<std::string> patched_text(const std::string& path, const std::string& delta_path,
                                        const loader& files) {
    const result<written_content> before = written_content::at(path, files);
    const result<json_tree> delta = before ? files.tree_at(delta_path) : before.problems();
    const result<document> patched =
        delta ? patcher::apply(*delta, before->whole) : delta.problems();
    if (!patched) {
        return patched.problems();
    }
    std::string text = pretty(*patched) + "\n";
    std::vector<problem> faults =
        files.content_in(text, delta_path + " would leave a fault").problems();
    for (problem& fault : faults) {
        fault.line = 0; // It is of a text that nobody sees.
    }
    return faults.empty() ? result<std::string>{std::move(text)} : faults;
}

inline exit_code patch_content(const std::string& path, const std::string& delta_path,
                               const output_file& output, const loader& files) {
    const result<std::string> text = patched_text(path, delta_path, files);
    if (!text) {
        complain(text.problems());
        return complain({{.file = delta_path, .cause = "is refused, and nothing is written"}});
    }
    const std::vector<problem> faults = files.objections_to(output, {path, delta_path});
    return faults.empty() ? output.write(*text) : complain(faults);
}

} // namespace windup::detail::program
