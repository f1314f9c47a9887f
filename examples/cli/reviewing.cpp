// `windup diff` and `windup patch`

#include "commands.hpp"
#include "content_diff.hpp"
#include "output.hpp"

namespace windup::detail::program {

namespace {

const char* verdict_text(bool clients_need_it) {
    return clients_need_it ? "Clients need the update.\n" : "Clients do not need the update.\n";
}

std::string diff_text(const content_diff& found, bool clients_need_it) {
    std::string text;
    for (const std::string& line : found.lines) {
        text += printable(line) + "\n";
    }
    return text + (found.lines.empty() ? "Nothing has changed.\n" : "") +
           verdict_text(clients_need_it);
}

/// A scenario without its content. Nothing for any other path.
std::optional<json_value> fight_at(const std::string& path, const loader& files) {
    const result<json_file> tree =
        files.is_scenario_at(path) ? loader::tree_at(path) : std::vector<problem>{};
    if (!tree) {
        return std::nullopt;
    }
    json_value fight = tree->root;
    std::erase_if(fight.items, [](const json_value& each) {
        return each.key == "content" || each.key == "$schema";
    });
    return fight;
}

/// Whether `diff` wrote this, in words or as a delta.
bool is_diff(const std::string& bytes) {
    const result<json_file> tree = parse_json(bytes, {});
    return tree ? tree->root.find("delta") && tree->root.find("changes")
                : bytes.ends_with(verdict_text(true)) || bytes.ends_with(verdict_text(false));
}

/// The text of the content with the delta applied, once it is known to be valid.
result<std::string> patched_text(const std::string& path, const std::string& delta_path,
                                 const loader& files) {
    const result<written_content> before = written_content::at(path, files);
    const result<json_file> delta = before ? loader::tree_at(delta_path) : before.problems();
    const result<json_value> patched =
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

} // namespace

exit_code diff_contents(const std::string& old_path, const std::string& new_path, bool as_json,
                        const output_file& output, const loader& files) {
    const result<written_content> before = written_content::at(old_path, files);
    const result<written_content> after = written_content::at(new_path, files);
    if (!before || !after) {
        complain(before.problems());
        complain(after.problems());
        return bad_input;
    }
    const result<std::string> old = output.old_bytes(files.files_of({old_path, new_path}));
    if (!old || (!old->empty() && !is_diff(*old))) {
        return complain(old ? output.refusal("it exists, and is not a diff; choose another name")
                            : old.problems());
    }
    content_diff found{*before, *after};
    const std::optional<json_value> old_fight = fight_at(old_path, files);
    const std::optional<json_value> new_fight = fight_at(new_path, files);
    if (old_fight && new_fight && found.add_fights(*old_fight, *new_fight) && as_json) {
        complain({{.file = new_path,
                   .cause = "has changes outside its content, which a delta cannot hold; see them "
                            "without --json"}});
        if (found.changes.empty()) {
            return bad_input;
        }
    }
    const bool clients_need_it = before->compiled.client_hash() != after->compiled.client_hash();
    return output.write(as_json ? pretty(delta_of(std::move(found.changes), clients_need_it)) + "\n"
                                : diff_text(found, clients_need_it));
}

exit_code patch_content(const std::string& path, const std::string& delta_path,
                        const output_file& output, const loader& files) {
    const result<std::string> text = patched_text(path, delta_path, files);
    if (!text) {
        complain(text.problems());
        return complain({{.file = delta_path, .cause = "is refused, and nothing is written"}});
    }
    // An earlier result is content like any other, and someone may have worked on it since.
    const result<std::string> old = output.old_bytes(files.files_of({path, delta_path}));
    if (!old || (!old->empty() && *old != *text)) {
        return complain(old ? output.refusal("it exists; remove it, or choose another name")
                            : old.problems());
    }
    return output.write(*text);
}

} // namespace windup::detail::program
