#pragma once

// The program's commands.

#include "output.hpp"
#include "study.hpp"

#include <windup/detail/program/game.hpp>

namespace windup::detail::program {

/// How `run` and `sim` give their results.
struct result_options {
    /// With no path, there is no report.
    output_file report{};
    bool with_replay = true;
    bool json = false;

    [[nodiscard]] std::vector<problem> objections(const std::string& scenario_file) const;
};

struct recording_options {
    std::string file{};
    /// Empty for the recording's own.
    std::string content_path{};
    bool prints_events = false;
    bool keep_going = false;
    std::optional<std::uint32_t> longest_s{};
};

// checking.cpp

/// Each path is content or a scenario.
exit_code check_each(const std::vector<std::string>& paths, const loader& files);
exit_code check_together(const std::vector<std::string>& paths, const loader& files);

// playing.cpp

exit_code run_file(const game& rules, const play_options& play, const result_options& asked,
                   const loader& files);
exit_code replay_file(const game& rules, const recording_options& asked, const loader& files);

// simulating.cpp

exit_code simulate(const game& rules, const play_options& play, const sim_options& sim,
                   const result_options& asked, const loader& files);

// sheets.cpp

exit_code import_sheet(const std::string& path, char decimal_mark, const output_file& output,
                       const loader& files);
exit_code export_sheet(const std::vector<std::string>& paths, char decimal_mark,
                       const output_file& output, const loader& files);

// reviewing.cpp

exit_code diff_contents(const std::string& old_path, const std::string& new_path, bool as_json,
                        const output_file& output, const loader& files);
exit_code patch_content(const std::string& path, const std::string& delta_path,
                        const output_file& output, const loader& files);

} // namespace windup::detail::program
