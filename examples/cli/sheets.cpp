// `windup import` and `windup export`

#include "commands.hpp"
#include "constants_writer.hpp"
#include "output.hpp"
#include "sheet_writer.hpp"

namespace windup::detail::program {

namespace {

/// A file's text with new numbers in it.
struct updated_file {
    std::string text{};
    /// What it had before: each constant's numbers as `ranks_text` gives them, by name.
    std::map<std::string, std::string> old_numbers{};
};

std::string changes_text(const std::string& path, std::map<std::string, std::string> old_numbers,
                         const std::vector<constant_def>& constants) {
    std::string lines;
    std::size_t added = 0;
    std::size_t changed = 0;
    for (const constant_def& each : constants) {
        const std::string now = ranks_text(each.value);
        if (const auto old = old_numbers.extract(each.key); old.empty()) {
            lines += fmt::format("{}: added, as {}\n", printable(each.key), now);
            ++added;
        } else if (old.mapped() != now) {
            lines += fmt::format("{}: {} to {}\n", printable(each.key), old.mapped(), now);
            ++changed;
        }
    }
    for (const auto& [name, numbers] : old_numbers) {
        lines += fmt::format("{}: kept as {}, since only {} has it\n", printable(name), numbers,
                             printable(path));
    }
    return lines + fmt::format("{}: {} changed, {} added, {} the same\n", printable(path), changed,
                               added, constants.size() - changed - added);
}

/// Writes `update(old text)` in the file's own encoding, and says what has changed.
template <class Update>
exit_code put_constants(const std::vector<constant_def>& constants, const output_file& output,
                        const std::vector<std::string>& inputs, Update update) {
    const result<std::string> old_bytes = output.old_bytes(inputs);
    if (!old_bytes) {
        return complain(old_bytes.problems());
    }
    const result<updated_file> updated = update(to_utf8(*old_bytes));
    if (!updated) {
        complain(updated.problems());
        return old_bytes->empty()
                   ? bad_input
                   : complain(output.refusal("it is left as it was, for the reasons above"));
    }
    const std::optional<std::string> bytes = encoded_like(*old_bytes, updated->text);
    if (!bytes) {
        return complain(output.refusal("its UTF-16 is damaged; save it again"));
    }
    if (*bytes != *old_bytes && output.write(*bytes) != success) {
        return bad_input;
    }
    if (!output.path.empty()) {
        fmt::print("{}", changes_text(output.path, updated->old_numbers, constants));
    }
    return success;
}

/// The faults of a content file that need none of its folder's other files to be found.
std::vector<problem> own_faults(const json_file& tree, effect_kinds effects) {
    const json_value& root = tree.root;
    problem_log log;
    content_def part;
    if (read_format(root, log)) {
        json_reader{effects, log}.read_fields(root, {any_of(part)}, {"format", "$schema"});
    }
    return merge_problems(tree, root, log.take(), faults_in(std::move(part.constants)));
}

result<updated_file> updated_content(std::string text, const std::string& path,
                                     const std::vector<constant_def>& constants,
                                     const loader& files) {
    if (text.empty()) {
        text =
            fmt::format("{{\n  \"format\": {},\n  \"constants\": {{\n  }}\n}}\n", content_format);
    }
    const result<json_file> old = parse_json(text, path);
    if (!old) {
        return old.problems();
    }
    const json_value& root = old->root;
    const json_value* known = root.find("constants");
    if (root.find("format") == nullptr || (known != nullptr && known->kind != json_kind::object)) {
        return std::vector<problem>{
            {.file = path,
             .cause =
                 R"(is not a content file, which has a "format", and any "constants" in { })"}};
    }
    updated_file made{constants_writer::write(text, root, constants)};
    const result<json_file> now = parse_json(made.text, path);
    // A file that is sound by itself must stay so.
    const std::vector<problem> faults = !now ? now.problems()
                                        : files.read_content(*old)
                                            ? files.read_content(*now).problems()
                                            : own_faults(*now, files.effects);
    if (!faults.empty()) {
        return faults;
    }
    for (const json_value& each : known == nullptr ? std::span<const json_value>{} : known->items) {
        made.old_numbers[each.key] = written_ranks_text(each);
    }
    return made;
}

bool is_ascii(std::string_view text) {
    return !any_is(text, [](char byte) { return (byte & 0x80) != 0; });
}

/// Only a header, to which a writer adds any further ranks.
std::string new_sheet(const std::string& path, const std::vector<constant_def>& constants,
                      char decimal_mark) {
    const char separator = lower_case(path).ends_with(".tsv") ? '\t'
                           : decimal_mark == ','              ? ';'
                                                              : ',';
    const bool has_ranks =
        any_is(constants, [](const constant_def& each) { return each.value.size() > 1; });
    return fmt::format("name{}{}\n", separator, has_ranks ? "1" : "value");
}

result<updated_file> updated_sheet(const std::string& old_text, const std::string& path,
                                   const std::vector<constant_def>& constants, char decimal_mark) {
    const std::string text = old_text.empty() ? new_sheet(path, constants, decimal_mark) : old_text;
    const result<sheet> old = sheet_reader::read(text, path, decimal_mark);
    if (!old) {
        return old.problems();
    }
    const bool is_utf8 = valid_text(text) == text;
    for (const constant_def& each : constants) {
        if (each.key.empty() || printable(bare(each.key)) != each.key) {
            return std::vector<problem>{
                {.path = "constants." + each.key,
                 .cause = "has a control character, or a space at one end; rename it"}};
        }
        if (!is_utf8 && !is_ascii(each.key)) {
            return std::vector<problem>{
                {.file = path,
                 .cause = "cannot hold " + in_quotes(each.key) + "; save it as CSV UTF-8"}};
        }
    }
    updated_file made{sheet_writer::write(text, *old, constants, false)};
    if (!sheet_reader::read(made.text, path, 0)) {
        made.text = sheet_writer::write(text, *old, constants, true);
        if (const result<sheet> now = sheet_reader::read(made.text, path, decimal_mark); !now) {
            return now.problems();
        }
    }
    // Excel reads UTF-8 only after a byte-order mark.
    made.text.insert(0, old_text.empty() && !is_ascii(made.text) ? "\xef\xbb\xbf" : "");
    for (const constant_def& each : old->constants) {
        made.old_numbers[each.key] = ranks_text(each.value);
    }
    return made;
}

} // namespace

exit_code import_sheet(const std::string& path, char decimal_mark, const output_file& output,
                       const loader& files) {
    const result<std::string> raw = read_file(path);
    const std::string text = raw ? to_utf8(*raw) : "";
    const result<sheet> read = raw ? sheet_reader::read(text, path, decimal_mark) : raw.problems();
    if (!read) {
        return complain(read.problems());
    }
    complain(read->notes);
    return put_constants(read->constants, output, {path}, [&](const std::string& old_text) {
        return updated_content(old_text, output.path, read->constants, files);
    });
}

exit_code export_sheet(const std::vector<std::string>& paths, char decimal_mark,
                       const output_file& output, const loader& files) {
    const result<content> read =
        paths.size() == 1 ? files.any_content(paths[0]) : files.joined_content(paths);
    if (!read) {
        return complain(read.problems());
    }
    const std::vector<constant_def>& constants = read->def().constants;
    return put_constants(constants, output, files.files_of(paths),
                         [&](const std::string& old_text) {
                             return updated_sheet(old_text, output.path, constants, decimal_mark);
                         });
}

} // namespace windup::detail::program
