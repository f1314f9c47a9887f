#pragma once

#include <windup/detail/io/content_sources.hpp>

namespace windup::detail {

WINDUP_API result<content> content_in_text(std::string_view text, std::string file,
                                           effect_kinds own) {
    const result<json_file> parsed = parse_json(text, std::move(file));
    if (!parsed) {
        return parsed.problems();
    }
    content_sources sources{own};
    sources.add(*parsed);
    return sources.compile();
}

WINDUP_API result<content> content_in_files(std::span<const std::filesystem::path> paths,
                                            effect_kinds own) {
    content_sources sources{own};
    sources.add_files(paths);
    return sources.compile();
}

} // namespace windup::detail
