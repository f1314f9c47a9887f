#pragma once

// The program's commands.

#include "loading.hpp"
#include "output.hpp"

#include <windup/detail/program/game.hpp>

namespace windup::detail::program {

struct play_options {
    std::string file{};
    std::optional<std::uint64_t> seed{};
    std::int32_t tick_hz = 20;
    /// With no path, there is no report.
    output_file report{};
    bool with_replay = false;
    bool json = false;
    bool why = false;

    [[nodiscard]] std::vector<problem> objections() const;
    [[nodiscard]] result<scenario> load(const loader& files,
                                        const std::optional<content>& instead = {}) const;
};

struct recording_options {
    std::string file{};
    /// Empty for the recording's own.
    std::string content_path{};
    bool prints_events = false;
    bool keep_going = false;
    std::optional<std::uint32_t> longest_s{};
};

struct sim_options {
    std::size_t runs = 1'000;
    unsigned threads = 1;
    /// Other content, or another scenario.
    std::string compared{};
    std::string swept{};
};

// checking.cpp

/// Each path is content or a scenario.
exit_code check_each(const std::vector<std::string>& paths, const loader& files);
exit_code check_together(const std::vector<std::string>& paths, const loader& files);

// playing.cpp

exit_code run_file(const game& rules, const play_options& asked, const loader& files);
exit_code replay_file(const game& rules, const recording_options& asked, const loader& files);

// simulating.cpp

exit_code simulate(const game& rules, const play_options& play, const sim_options& asked,
                   const loader& files);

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
