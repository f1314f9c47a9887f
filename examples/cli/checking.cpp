// `windup check`

#include "advice.hpp"
#include "commands.hpp"
#include "loading.hpp"
#include "output.hpp"

namespace windup::detail::program {

namespace {

/// Returns false if any of it cannot work.
bool print_verdict(const std::string& name, const windup::content& content) {
    const std::vector<finding> findings = advisor{content}.findings;
    const bool is_ok = !any_is(findings, [](const finding& each) { return each.is_error; });
    fmt::print("{}: {}, {} skills, {} statuses, hash {:016x}, client hash {:016x}\n",
               printable(name), is_ok ? "ok" : "loads with errors", content.skills().size(),
               content.def().statuses.size(), content.hash(), content.client_hash());
    for (const finding& each : findings) {
        fmt::print("  {}: {} \"{}\": {}\n", each.is_error ? "error" : "warning", each.noun,
                   printable(each.key), printable(each.text));
    }
    return is_ok;
}

} // namespace

exit_code check_each(const std::vector<std::string>& paths, const loader& files) {
    std::vector<result<windup::content>> results;
    std::vector<windup::content> sound;
    for (const std::string& path : paths) {
        if (results.emplace_back(files.any_content(path))) {
            sound.push_back(*results.back());
        }
    }
    if (sound.size() == paths.size() && complain(files.unused_overrides(sound)) != success) {
        return bad_input;
    }
    bool is_ok = sound.size() == paths.size();
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (results[i]) {
            is_ok = print_verdict(paths[i], *results[i]) && is_ok;
        } else {
            complain(results[i].problems());
        }
    }
    return is_ok ? success : bad_input;
}

exit_code check_together(const std::vector<std::string>& paths, const loader& files) {
    const result<windup::content> read = files.joined_content(paths);
    if (const auto faults = read ? files.unused_overrides({*read}) : read.problems();
        !faults.empty()) {
        return complain(faults);
    }
    return print_verdict("together", *read) ? success : bad_input;
}

} // namespace windup::detail::program
