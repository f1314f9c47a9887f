// Answers the page's requests, which page/requests.ts describes. The page has put the files in the
// working folder.

#include "../../cli/report.hpp"
#include "diagnostics.hpp"
#include "live_fight.hpp"

#include <windup/io/schema.hpp>

namespace windup::detail::program {

using progress_callback = void (*)(std::size_t done, std::size_t total);

namespace {

class workbench {
public:
    using json = nlohmann::json;

    explicit workbench(game rules) : rules_{std::move(rules)}, files_{rules_.effects} {}

    json answer(const json& asked, progress_callback progress) {
        const std::string kind = asked.at("do");
        if (kind == "schemas") {
            return {{"content", schema_of_content(rules_.effects)},
                    {"scenario", schema_of_scenarios(rules_.effects)},
                    {"builtIn", built_in_names()}};
        }
        if (kind == "scenarios") {
            return scenarios_among(asked.at("paths"));
        }
        if (kind == "check") {
            const result<content> read = files_.any_content(asked.at("file"));
            return checked(asked["file"], read ? findings_json(files_, asked["file"], *read)
                                               : errors_json(read.problems()));
        }
        if (kind == "step") {
            return live_.value().step(asked);
        }
        if (kind == "leave") {
            return live_.value().review();
        }
        play_options play{.file = asked.at("file"), .why = asked.value("why", false)};
        if (asked.contains("seed")) {
            play.seed = asked["seed"].get<std::uint64_t>();
        }
        if (kind == "trials") {
            return trials(
                play,
                {.runs = std::clamp<std::size_t>(asked.at("runs"), 1, sim_options::most_runs),
                 .swept = asked.at("sweep")},
                progress);
        }
        const result<scenario> played = play.load(files_);
        if (!played) {
            return checked(play.file, errors_json(played.problems()));
        }
        if (kind == "take") {
            live_.emplace(rules_, *played,
                          actor_names(scenario_access::def(*played))
                              .find(asked.at("actor").get<std::string>()),
                          play.tick_hz);
            return {{"problems", json::array()}};
        }
        return run(play, *played);
    }

private:
    /// One whose JSON is broken is known by the key that every scenario has.
    static bool is_meant_as_scenario(const std::string& path) {
        const result<std::string> raw = read_file(path);
        const result<json_file> tree = raw ? parse_json(*raw, path) : raw.problems();
        return tree ? is_scenario(tree->root)
                    : raw && to_utf8(*raw).find("until_ms\"") != std::string::npos;
    }

    /// The files that each scenario reads, with those that it cannot.
    [[nodiscard]] json scenarios_among(const std::vector<std::string>& paths) const {
        json made = json::array();
        for (const std::string& path : paths) {
            if (!is_meant_as_scenario(path)) {
                continue;
            }
            json read = json::array({path});
            files_.with_sources(path, [&](const content_sources& sources) {
                for (const content_sources::part& each : sources.parts) {
                    read.push_back(page_path(each.file->name));
                }
                for (const problem& each : sources.problems) {
                    read.push_back(page_path(each.file));
                }
            });
            made.push_back({{"path", path}, {"reads", std::move(read)}});
        }
        return made;
    }

    [[nodiscard]] json checked(const std::string& path, json problems) const {
        return {{"problems", std::move(problems)}, {"written", written_names(files_, path)}};
    }

    [[nodiscard]] json run(const play_options& play, const scenario& played) const {
        json made = checked(play.file, findings_json(files_, play.file, played.content));
        json log = json::array();
        const drawn_run drawn{rules_, played, play.tick_hz, log_into(log, played)};
        for (const problem& each : drawn.failures) {
            made["problems"].push_back(problem_json(each, "unmet"));
        }
        json playable = json::array();
        for (const scenario_actor& each : scenario_access::def(played).actors) {
            if (!each.npc) {
                playable.push_back(each.name);
            }
        }
        made["played"] = {{"about", played.about()},
                          {"seed", played.seed},
                          {"expectations", played.expectation_count()},
                          {"playable", std::move(playable)},
                          {"log", std::move(log)},
                          {"run", run_json::of(drawn.record, true)}};
        return made;
    }

    [[nodiscard]] json trials(const play_options& play, const sim_options& sim,
                              progress_callback progress) const {
        const study asked{play, sim, files_};
        json made{{"problems", errors_json(asked.problems)}};
        if (asked.problems.empty()) {
            made["summary"] = summary_json(asked.run(rules_, progress));
        }
        return made;
    }

    game rules_;
    loader files_;
    std::optional<live_fight> live_;
};

std::optional<workbench> the_workbench;

} // namespace

int run_front_end(int /*argc*/, char** /*argv*/, game rules) {
    the_workbench.emplace(std::move(rules));
    return 0;
}

/// The answer lasts until the next call.
extern "C" const char* windup_answer(const char* request, progress_callback progress) {
    static std::string text;
    try {
        text = the_workbench.value().answer(nlohmann::json::parse(request), progress).dump();
    } catch (const std::bad_alloc& /*error*/) {
        text = R"({"failure": "the fight needs more memory than a page can have"})";
    } catch (const std::exception& error) {
        text = nlohmann::json{{"failure", valid_text(error.what())}}.dump();
    }
    return text.c_str();
}

} // namespace windup::detail::program
