// Every scenario under tests/cases and examples, and the scenario format itself.

#include "../../examples/marsh/marsh.hpp"
#include "../support/float_space.hpp"

#include <windup/io/scenario_run.hpp>

namespace test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> scenario_files() {
    std::vector<std::string> files;
    for (const char* folder : {WINDUP_SOURCE_DIR "/tests/cases", WINDUP_SOURCE_DIR "/examples"}) {
        for (const auto& entry : fs::recursive_directory_iterator{folder}) {
            const fs::path& path = entry.path();
            if (path.extension() == ".json" && path.stem() != "content" &&
                path.parent_path().filename() != "content" &&
                !path.generic_string().starts_with(WINDUP_SOURCE_DIR "/examples/workbench") &&
                !path.generic_string().starts_with(WINDUP_SOURCE_DIR "/examples/bindings")) {
                files.push_back(path.string());
            }
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

scenario loaded(const result<scenario>& read) {
    INFO(read.error());
    REQUIRE(read.problems().empty());
    return *read;
}

std::string text_of(const std::vector<problem>& failures) {
    return result<int>{failures}.error();
}

void check_expectations(const std::string& file, std::initializer_list<int> tick_rates) {
    const scenario played = loaded(load_scenario(file));
    CAPTURE(played.file);
    REQUIRE(played.expectation_count() != 0);
    for (const int tick_hz : tick_rates) {
        CAPTURE(tick_hz);
        CHECK_THAT(
            text_of(run_scenario(played, tick_hz, {}, default_rules{}, marsh::hooks<world>())),
            Catch::Matchers::Equals(""));
    }
}

TEST_CASE("every scenario meets its expectations at 1 and 20 Hz") {
    check_expectations(GENERATE(from_range(scenario_files())), {1, 20});
}

TEST_CASE("every scenario meets its expectations at 60 and 144 Hz") {
    check_expectations(GENERATE(from_range(scenario_files())), {60, 144});
}

template <class Space>
void check_same_log_in(const scenario& played) {
    std::string ours;
    std::string theirs;
    run_scenario(played, 20, [&](const auto& entry) { ours += entry.dump() + "\n"; });
    basic_world<Space> foreign{played.content, {}, {.seed = played.seed}};
    run_scenario_in(foreign, played, 20, [&](const auto& entry) { theirs += entry.dump() + "\n"; });
    const auto differs = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
    const std::size_t line =
        ours.rfind('{', static_cast<std::size_t>(differs.first - ours.begin()));
    CHECK(theirs.substr(line, 200) == ours.substr(line, 200));
}

TEST_CASE("a game's own space gives the same log as the grid, in every scenario on open ground") {
    static_assert(!std::is_copy_constructible_v<basic_world<float_space>>);
    int compared = 0;
    for (const std::string& file : scenario_files()) {
        const scenario played = loaded(load_scenario(file));
        // Doubles round a walk at an angle differently, and NPCs take many.
        if (!played.terrain.is_open() || !played.content.def().npcs.empty()) {
            continue;
        }
        CAPTURE(file);
        check_same_log_in<foreseeing_space>(played);
        // Without `body_of`, these see someone where they were at the last step.
        if (!detail::any_is(std::array{"bubble-stops-a-dash.json", "pickups-strengthen-blows.json",
                                       "shot-refreshed-by-a-kill.json", "oncoming.json",
                                       "shot-meets-a-roll.json", "walker-leaves-a-blast.json"},
                            [&](std::string_view name) { return file.ends_with(name); })) {
            check_same_log_in<float_space>(played);
        }
        ++compared;
    }
    CHECK(compared >= 30);
}

std::string scenario_with(std::string_view members) {
    return fmt::format(
        R"({{"content": {{"format": 1, "skills": [{{"id": 1, "key": "jab", "level": 1}}]}},
        "actors": [{{"name": "ann"}}], "until_ms": 100, {}}})",
        members);
}

TEST_CASE("an expectation fails exactly when the log differs from it") {
    const auto [expected, holds] = GENERATE(table<std::string, bool>({
        {R"("match": {"event": "cast_started"}, "times": [10, 30.5])", true},
        {R"("match": {"event": "cast_started"}, "times": [10, 30.501])", false},
        {R"("match": {"event": "cast_started"}, "times": [10])", false},
        {R"("match": {"event": "cast_started"}, "count": {"min": 2})", true},
        {R"("match": {"event": "cast_started"}, "count": {"max": 1})", false},
        {R"("match": {"event": "cast_started", "target": null}, "count": 2)", true},
        {R"("match": {"event": "cast_started", "skill": null}, "count": 2)", false},
        {R"("match": {"skills": {"jab": {"charges": {"min": 1}}}, "at": [0, 0]}, "count": 1)",
         true},
        {R"("match": {"skills": {"jab": {"charges": 2}}}, "count": 1)", false},
    }));
    const scenario played = loaded(parse_scenario(scenario_with(fmt::format(
        R"("script": [{{"at_ms": 10, "every_ms": 20.5, "times": 2, "actor": "ann", "press": "jab"}},
                      {{"at_ms": 100, "actor": "ann", "probe": true}}], "expect": [{{{}}}])",
        expected))));
    CAPTURE(expected);
    CHECK(run_scenario(played).empty() == holds);
}

TEST_CASE("an expectation that names something unknown fails, with a suggestion") {
    const auto [match, cause] = GENERATE(table<std::string, std::string>({
        {R"("event": "dead")", R"(did you mean "died"?)"},
        {R"("evnt": "died")", R"(did you mean "event"?)"},
        {R"("actor": "anne")", R"(did you mean "ann"?)"},
        {R"("source": "anne")", R"(did you mean "ann"?)"},
        {R"("skill": "jabb")", R"(did you mean "jab"?)"},
        {R"("skills": {"jabb": {}})", R"(did you mean "jab"?)"},
        {R"("status": "burn")", R"(there is no status "burn")"},
        {R"("reason": "cooldwn")", R"(did you mean "cooldown"?)"},
        {R"("attack": "jab")", R"("attack" is an object, such as {"skill": "jab"})"},
        {R"("skill": "uppercut", "event": "died")", ""},
    }));
    const scenario played = loaded(parse_scenario(scenario_with(fmt::format(
        R"("script": [{{"actor": "ann", "press": "uppercut"}}],
           "expect": [{{"match": {{{}}}, "count": 0}}])",
        match))));
    const std::string failures = text_of(run_scenario(played));
    CAPTURE(match, failures);
    CHECK((cause.empty() ? failures.empty() : contains(failures, cause)));
}

TEST_CASE("a bad scenario is refused with its cause") {
    const auto [members, cause] = GENERATE(table<std::string, std::string>({
        {R"("script": [{"actor": "anne", "probe": true}])", R"(did you mean "ann"?)"},
        {R"("script": [{"actor": "ann"}])", "needs exactly one of"},
        {R"("script": [{"actor": "ann", "probe": true, "cancel": true}])", "needs exactly one of"},
        {R"("script": [{"actor": "ann", "move": [1]}])", "script[0].move: must be [x, z]"},
        {R"("script": [{"actor": "ann", "effect": {"do": "reset_cooldown", "skill": "x"}}])",
         "there is no skill"},
        {R"("walls": [[[0, 0], [1e9, 0]]])", "walls[0]: is past the limit of 500 km"},
        {R"("expect": [{"match": {}}])", R"(either "count" or "times")"},
        {R"("expects": [])", R"(did you mean "expect"?)"},
    }));
    const std::string error = parse_scenario(scenario_with(members)).error();
    CAPTURE(error);
    CHECK(contains(error, cause));
}

} // namespace
} // namespace test
