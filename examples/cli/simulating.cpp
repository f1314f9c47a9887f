// `windup sim`

#include "commands.hpp"
#include "progress_bar.hpp"
#include "report.hpp"
#include "report_page.hpp"

namespace windup::detail::program {

namespace {

void print_summary(const study& made, const nlohmann::json& summary) {
    const std::string& about = made.versions[0].about();
    fmt::print("{}{}{}\n", printable(about), about.empty() ? "" : "\n", runs_text(summary));
    for (const text_table& rows :
         made.swept ? sweep_tables(summary["sweep"]) : summary_tables(summary)) {
        print_table(rows);
    }
    if (made.swept) {
        const std::vector<curve> curves = team_curves(summary["sweep"]);
        if (const curve* shown =
                first_where(curves, [](const curve& each) { return each.varies(); })) {
            print_table(text_plot(*shown));
        } else {
            fmt::print("\nNo team's figure changes with {}.\n", printable(made.swept->constant));
        }
    }
}

/// Says which runs the report draws.
std::string caption_of(const study& made, const sim_options& sim) {
    if (made.swept && made.versions.size() == 1) {
        return fmt::format("Below is the first run, with {} at {}.", made.swept->constant,
                           number_text(made.swept->values.front()));
    }
    if (made.swept) {
        return fmt::format("Below is the first run, with {} at {}. The dashed lines are at {}.",
                           made.swept->constant, number_text(made.swept->values.front()),
                           number_text(made.swept->values.back()));
    }
    return sim.compared.empty()
               ? "Below is the first run."
               : fmt::format("Below is the first run. \"After\" and the dashed lines are with {}.",
                             valid_text(sim.compared));
}

} // namespace

exit_code simulate(const game& rules, const play_options& play, const sim_options& sim,
                   const result_options& asked, const loader& files) {
    const study made{play, sim, files};
    if (complain(made.problems) != success) {
        return bad_input;
    }
    const nlohmann::json summary = [&] {
        progress_bar bar;
        return made.run(rules, [&](std::size_t done, std::size_t total) { bar.show(done, total); });
    }();
    if (asked.json) {
        fmt::print("{}\n", printable(summary.dump()));
    } else {
        print_summary(made, summary);
    }
    if (asked.report.path.empty()) {
        return success;
    }
    nlohmann::json record =
        report_of({rules, made.versions[0], play.tick_hz}, play, files, asked.with_replay);
    record["summary"] = summary_json(summary);
    record["caption"] = caption_of(made, sim);
    if (made.versions.size() > 1) {
        record["other"] =
            run_json::plots_of(drawn_run{rules, made.versions.back(), play.tick_hz}.record);
    }
    return asked.report.write(report_html(record));
}

} // namespace windup::detail::program
