#pragma once

// A fight written as JSON, with what must come of it. It needs nlohmann/json.

#include <windup/io/expectation.hpp>
#include <windup/io/json.hpp>
#include <windup/io/scenario_def.hpp>

namespace windup {

namespace detail {
struct scenario_access;
}

/// A validated scenario, from `load_scenario`, for `run_scenario` to play.
class scenario {
public:
    std::string file{};
    windup::content content;
    windup::terrain terrain{};
    /// Change it to play the same fight with other rolls.
    std::uint64_t seed = 0;

    [[nodiscard]] const std::string& about() const { return def_.about; }
    [[nodiscard]] duration length() const { return def_.until; }
    [[nodiscard]] std::size_t expectation_count() const { return expectations_.size(); }

private:
    friend struct detail::scenario_access;

    explicit scenario(windup::content definitions) : content{std::move(definitions)} {}

    detail::scenario_def def_;
    std::vector<detail::expectation> expectations_;
};

namespace detail {

struct scenario_access {
    static scenario make(content definitions, scenario_def def,
                         std::vector<expectation> expectations) {
        scenario made{std::move(definitions)};
        made.seed = static_cast<std::uint64_t>(def.seed);
        made.def_ = std::move(def);
        made.expectations_ = std::move(expectations);
        return made;
    }
    static const scenario_def& def(const scenario& played) { return played.def_; }
    static const std::vector<expectation>& expectations(const scenario& played) {
        return played.expectations_;
    }
};

/// A press may name an unknown skill on purpose, but not a known one with a slip of case or
/// spacing.
WINDUP_RARE inline void inspect_pressed(const scenario_def& def, const content& known,
                                        problem_log& log) {
    const key_lookup& keys = known.tables().names.of<skill_def>().by_key;
    const auto in_script = log.enter("script");
    for (std::size_t i = 0; i < def.script.size(); ++i) {
        const script_step& step = def.script[i];
        const std::optional<std::string>& named = step.press  ? step.press
                                                  : step.hold ? step.hold
                                                              : step.release;
        if (!named || keys.find(*named) != no_index) {
            continue;
        }
        const std::string plain = plain_spelling(*named);
        if (const std::string* meant = first_where(keys.keys(), [&](const std::string& key) {
                return plain_spelling(key) == plain;
            })) {
            const auto in_step = log.enter(i);
            log.add_at(step.press  ? "press"
                       : step.hold ? "hold"
                                   : "release",
                       "there is no skill " + in_quotes(*named) +
                           suggestion(*named, std::span{meant, 1}));
        }
    }
}

/// Reports a choice among those at whom the skill can never aim.
WINDUP_RARE inline void inspect_side(side who, target_mode aims_at, problem_log& log) {
    const side needed = aims_at == target_mode::chosen      ? side::enemies
                        : aims_at == target_mode::ally      ? side::allies
                        : aims_at == target_mode::dead_ally ? side::dead_allies
                                                            : who;
    const auto inside = log.enter("choose");
    if (who != needed) {
        log.add_at("who", concat({"must be ", in_quotes(to_string(needed)),
                                  " for a skill whose target is ", in_quotes(to_string(aims_at))}));
    }
}

WINDUP_RARE inline void inspect_priorities(const scenario_def& def, const content& known,
                                           problem_log& log) {
    const auto in_actors = log.enter("actors");
    for (std::size_t i = 0; i < def.actors.size(); ++i) {
        const auto in_actor = log.enter(i);
        const auto in_priority = log.enter("priority");
        for (std::size_t place = 0; place < def.actors[i].priority.size(); ++place) {
            const auto in_entry = log.enter(place);
            const priority_entry& entry = def.actors[i].priority[place];
            const skill* named = known.find_skill(entry.skill.key());
            if (named == nullptr) {
                continue;
            }
            insist(entry.charge == duration{} || named->def->charge_up, "charge_ms",
                   "is only for a skill that charges up", log);
            insist((entry.target.empty() && !entry.choice) || named->target != target_mode::nearest,
                   entry.choice ? "choose" : "target",
                   "means nothing for a skill that aims at the nearest enemy", log);
            if (entry.choice) {
                inspect_side(entry.choice->who, named->target, log);
            }
            insist(named->pressable, "skill",
                   "cannot be pressed; give a passive skill in \"ranks\", and name a combo by its "
                   "first skill",
                   log);
        }
    }
}

/// Adds a scenario's content to the sources. It is written in place, or is a path or a list of
/// paths from the scenario's folder. The tree must outlast them.
WINDUP_RARE inline void add_content_of(const json_tree& tree, const std::filesystem::path& folder,
                                       content_sources& sources) {
    const json_value root{tree};
    const auto written = root.find("content");
    if (!written) {
        sources.problems.push_back({tree.file, root.line(), "content", {}, "is missing"});
        return;
    }
    if (written->kind() != json_kind::text && written->kind() != json_kind::list) {
        sources.parts.push_back({&tree, *written, "content"});
        return;
    }
    std::vector<std::filesystem::path> paths;
    const bool is_one = written->kind() == json_kind::text;
    for (json_value each = is_one ? *written : written->begin(); each != written->end(); ++each) {
        if (each.kind() != json_kind::text || each.text().empty()) {
            sources.problems.push_back({tree.file,
                                        each.line(),
                                        "content",
                                        {},
                                        "must have paths in quotes, not " + shown(each)});
            return;
        }
        paths.push_back(folder / std::u8string{each.text().begin(), each.text().end()});
    }
    sources.add_files(paths, *tree.effects);
}

/// `overrides` replace the values of its own content's constants.
WINDUP_RARE inline result<scenario> read_scenario(const json_tree& tree,
                                                  const std::filesystem::path& folder,
                                                  const std::optional<content>& instead,
                                                  std::span<const constant_def> overrides = {}) {
    const json_value root{tree};
    problem_log reading;
    if (!expect(root, json_kind::object, "an object in { }", reading)) {
        return merge_problems(tree, root, reading.take(), {});
    }
    if (root.find("format") && !root.find("content")) {
        return std::vector<problem>{{.file = tree.file, .cause = "is content, not a scenario"}};
    }
    scenario_def def;
    terrain_def ground;
    std::vector<expectation> expectations;
    read_fields(root, reading, {"content", "expect", "$schema"}, def, ground);
    if (const auto written = root.find("expect")) {
        const auto inside = reading.enter("expect");
        read_list(*written, expectations, {}, reading);
    }

    content_sources sources;
    if (!instead) {
        add_content_of(tree, folder, sources);
    }
    result<content> definitions = instead ? *instead : sources.compile(overrides);
    const result<terrain> built = terrain::build(std::move(ground));
    problem_log validating;
    validator checker{definitions ? &definitions->tables().names : nullptr, validating};
    checker.review(def);
    if (checker.reads_history() && !definitions->tables().reads_history) {
        definitions = compile_content(content_def{definitions->def()}, true);
    }
    if (definitions) {
        inspect_pressed(def, *definitions, validating);
        inspect_summons(def, *definitions, validating);
        inspect_priorities(def, *definitions, validating);
    }
    std::vector<problem> invalid = validating.take();
    invalid.insert(invalid.end(), built.problems().begin(), built.problems().end());
    std::vector<problem> faults = merge_problems(tree, root, reading.take(), std::move(invalid));
    faults.insert(faults.begin(), definitions.problems().begin(), definitions.problems().end());
    if (!faults.empty()) {
        return faults;
    }
    scenario made = scenario_access::make(*definitions, std::move(def), std::move(expectations));
    made.file = tree.file;
    made.terrain = *built;
    return made;
}

} // namespace detail

/// Reads a scenario from JSON text, or reports every fault. Paths in it are relative to `file`.
/// With `instead`, it is played with that content in place of its own.
template <class Rules = default_rules>
result<scenario> parse_scenario(std::string_view text,
                                const std::filesystem::path& file = "scenario",
                                const std::optional<content>& instead = {}) {
    return detail::read_json<Rules>(
        text, detail::path_text(file), [&](const detail::json_tree& tree) {
            return detail::read_scenario(tree, file.parent_path(), instead);
        });
}

/// As `parse_scenario`, from a file.
template <class Rules = default_rules>
result<scenario> load_scenario(const std::filesystem::path& path,
                               const std::optional<content>& instead = {}) {
    const result<std::string> raw = detail::read_file(path);
    return raw ? parse_scenario<Rules>(*raw, path, instead) : raw.problems();
}

} // namespace windup
