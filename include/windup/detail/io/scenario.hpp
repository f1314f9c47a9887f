#pragma once

// Reads a scenario.

#include <windup/detail/io/content_sources.hpp>
#include <windup/detail/io/expectation.hpp>
#include <windup/detail/io/scenario_def.hpp>
#include <windup/io/scenario.hpp>

namespace windup::detail {

struct scenario_data {
    scenario_def def;
    std::vector<expectation> expectations;
};

struct scenario_access {
    static scenario make(content definitions, scenario_data data) {
        scenario made{std::move(definitions)};
        made.seed = static_cast<std::uint64_t>(data.def.seed);
        made.data_ = shared<const scenario_data>::make(std::move(data));
        return made;
    }
    static const scenario_def& def(const scenario& played) { return played.data_->def; }
    static const std::vector<expectation>& expectations(const scenario& played) {
        return played.data_->expectations;
    }
};

/// Adds a scenario's content to the sources. It is written in place, or is a path or a list of
/// paths from the scenario's folder. The file must outlast them.
void add_content_of(const json_file& file, const std::filesystem::path& folder,
                    content_sources& sources);

/// `overrides` replace the values of its own content's constants.
result<scenario> read_scenario(const json_file& file, const std::filesystem::path& folder,
                               effect_kinds own, const std::optional<content>& instead,
                               std::span<const constant_def> overrides = {});

} // namespace windup::detail
