#include "json_arguments.hpp"

#include <windup/detail/content/tables.hpp>
#include <windup/detail/content/validator.hpp>
#include <windup/detail/io/json_problems.hpp>
#include <windup/detail/io/json_reader.hpp>
#include <windup/detail/io/terrain_fields.hpp>

namespace windup::c {
namespace {

/// `read(object, reader)` gives the value, or the faults that it has beyond those of reading.
template <class T, class Read>
result<T> parse_object(std::string_view text, const char* name, Read read) {
    const result<detail::json_file> file = detail::parse_json(text, name);
    if (!file) {
        return file.problems();
    }
    detail::problem_log reading;
    if (!detail::expect(file->root, detail::json_kind::object, "an object in { }", reading)) {
        return detail::merge_problems(*file, file->root, reading.take(), {});
    }
    const result<T> made = read(file->root, detail::json_reader{{}, reading});
    std::vector<problem> faults =
        detail::merge_problems(*file, file->root, reading.take(), made.problems());
    return faults.empty() ? made : std::move(faults);
}

} // namespace

result<terrain> parse_terrain(std::string_view text) {
    return parse_object<terrain>(text, "terrain",
                                 [](const detail::json_value& root, detail::json_reader reader) {
                                     terrain_def ground;
                                     reader.read_fields(root, {detail::any_of(ground)});
                                     return terrain::build(std::move(ground));
                                 });
}

result<effect> parse_effect(std::string_view text, const content& definitions) {
    return parse_object<effect>(
        text, "effect", [&](const detail::json_value& root, detail::json_reader reader) {
            effect given;
            reader.read_effect(root, given);
            // The world checks it again, but says only `bad_effect`.
            effect checked = given;
            detail::problem_log validating;
            detail::validator{&detail::tables_of(definitions).names, validating}.review(checked);
            return validating.empty() ? result<effect>{std::move(given)} : validating.take();
        });
}

} // namespace windup::c
