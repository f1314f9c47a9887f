#pragma once

// `windup check`

#include <windup/content/warnings.hpp>
#include <windup/program/advice.hpp>
#include <windup/program/growth.hpp>
#include <windup/program/loading.hpp>
#include <windup/program/output.hpp>

namespace windup::detail::program {

template <class Def>
void warn_of_growth(const windup::content& content, const Def& def) {
    for (const std::string& warning : growth_check{content, def}.warnings) {
        fmt::print("  warning: {} \"{}\": {}; it may reach the limit on work\n", Def::noun,
                   printable(def.key), warning);
    }
}

inline void print_verdict(const std::string& name, const windup::content& content) {
    fmt::print("{}: ok, {} skills, {} statuses, hash {:016x}, client hash {:016x}\n",
               printable(name), content.skills().size(), content.def().statuses.size(),
               content.hash(), content.client_hash());
    for (const skill_def& skill : content.def().skills) {
        for (const std::string& advice : advice_on(skill)) {
            fmt::print("  note: skill \"{}\": {}\n", printable(skill.key), advice);
        }
        warn_of_growth(content, skill);
    }
    for (const status_def& status : content.def().statuses) {
        warn_of_growth(content, status);
    }
    for (const problem& each : formula_warnings(content)) {
        fmt::print("  warning: {}: {}: {}\n", printable(each.subject), printable(each.path),
                   printable(each.cause));
    }
}

/// Each path is content or a scenario.
inline exit_code check_each(const std::vector<std::string>& paths, const loader& files) {
    exit_code code = success;
    std::vector<windup::content> loaded;
    for (const std::string& path : paths) {
        const result<windup::content> read = files.any_content(path);
        if (read) {
            print_verdict(path, loaded.emplace_back(*read));
        } else {
            code = complain(read.problems());
        }
    }
    return code == success ? complain(files.unused_overrides(loaded)) : code;
}

inline exit_code check_together(const std::vector<std::string>& paths, const loader& files) {
    const result<windup::content> read = files.joined_content(paths);
    if (const auto faults = read ? files.unused_overrides({*read}) : read.problems();
        !faults.empty()) {
        return complain(faults);
    }
    print_verdict("together", *read);
    return success;
}

} // namespace windup::detail::program
