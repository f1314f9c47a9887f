#pragma once

// Puts a record into the report's page, which then needs no other file.

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace windup::detail::program {

/// The files of page/ as one text. page/embed.cmake writes its definition.
std::string_view report_page();

/// Every release's report starts in the same way.
inline bool is_report(std::string_view text) {
    return text.starts_with(report_page().substr(0, report_page().find("; script-src")));
}

inline std::string report_html(const nlohmann::json& record) {
    std::string data;
    // With no `<` in it, no name can end the element.
    for (const char letter : record.dump()) {
        data += letter == '<' ? std::string_view{"\\u003c"} : std::string_view{&letter, 1};
    }
    const std::string_view gap = "\"RECORD\"";
    std::string page{report_page()};
    return page.replace(page.find(gap), gap.size(), data);
}

} // namespace windup::detail::program
