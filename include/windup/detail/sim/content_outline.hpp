#pragma once

#include <windup/content/content.hpp>
#include <windup/detail/actor/detached_actor.hpp>
#include <windup/detail/combat/state/source_memory.hpp>

#include <string>
#include <vector>

namespace windup::detail {

struct outlined_resource {
    std::string key{};
    std::int32_t maximum = 0;
    fixed regen_per_s{};
};

constexpr void stored_fields(type_tag<outlined_resource> /*type*/, auto visit) {
    visit(stored{1}, &outlined_resource::key);
    visit(stored{2, 0, limits::amount}, &outlined_resource::maximum);
    visit(stored{3, 0, limits::amount * fixed::scale}, &outlined_resource::regen_per_s);
}

struct outlined_skill {
    skill_id id{};
    /// By rank.
    std::vector<duration> cooldown{};
    std::vector<hit_time> hits{};

    [[nodiscard]] std::uint64_t key() const { return id.value; }
};

constexpr void stored_fields(type_tag<outlined_skill> /*type*/, auto visit) {
    visit(stored{1}, &outlined_skill::id);
    visit(stored{2}, &outlined_skill::cooldown);
    visit(stored{3, 0, limits::hits_per_skill}, &outlined_skill::hits);
}

/// As much of some content as it takes to make sense of the indices in a state made under it.
struct content_outline {
    std::uint64_t hash = 0;
    std::vector<outlined_resource> resources{};
    std::vector<outlined_skill> skills{};
    std::vector<status_id> statuses{};
    /// The built-in ones come first, and a later release may have more of those.
    std::vector<std::string> attributes{};
    std::uint32_t built_in_attributes = 0;
    std::vector<std::string> schools{};
    std::vector<std::string> diminishing{};
    std::vector<std::string> classes{};
    std::vector<std::string> races{};
    std::vector<std::string> factions{};
    /// Format 1 did not list the skills' hits.
    bool has_hits = false;
    /// Each status's `every`. Format 1 had none.
    std::vector<duration> periods{};
    /// In order of id. A save has only the kinds that are in its world.
    std::vector<npc_def> npcs{};
    /// Empty before release 0.3.
    std::vector<std::string> tags{};

    [[nodiscard]] const auto& table(type_tag<resource_def> /*type*/) const { return resources; }
    [[nodiscard]] const auto& table(type_tag<skill_def> /*type*/) const { return skills; }
    [[nodiscard]] const auto& table(type_tag<status_def> /*type*/) const { return statuses; }
    [[nodiscard]] const auto& table(type_tag<attribute_name> /*type*/) const { return attributes; }
    [[nodiscard]] const auto& table(type_tag<school_def> /*type*/) const { return schools; }
    [[nodiscard]] const auto& table(type_tag<diminishing_def> /*type*/) const {
        return diminishing;
    }
    [[nodiscard]] const auto& table(type_tag<class_def> /*type*/) const { return classes; }
    [[nodiscard]] const auto& table(type_tag<race_def> /*type*/) const { return races; }
    [[nodiscard]] const auto& table(type_tag<faction_def> /*type*/) const { return factions; }
    [[nodiscard]] const auto& table(type_tag<actor_tag> /*type*/) const { return tags; }

    [[nodiscard]] bool is_sound(instant /*now*/) const {
        return built_in_attributes <= attributes.size();
    }
};

constexpr void stored_fields(type_tag<content_outline> /*type*/, auto visit) {
    visit(stored{1}, &content_outline::hash);
    visit(stored{2, 0, limits::resources}, &content_outline::resources);
    visit(stored{3}, &content_outline::skills);
    visit(stored{4}, &content_outline::statuses);
    visit(stored{5}, &content_outline::attributes);
    visit(stored{6}, &content_outline::built_in_attributes);
    visit(stored{7}, &content_outline::schools);
    visit(stored{8}, &content_outline::diminishing);
    visit(stored{9}, &content_outline::classes);
    visit(stored{10}, &content_outline::races);
    visit(stored{11}, &content_outline::factions);
    visit(stored{12}, &content_outline::has_hits);
    visit(stored{13}, &content_outline::periods);
    visit(stored{14}, &content_outline::npcs);
    visit(stored{15}, &content_outline::tags);
}

// reloading.hpp

content_outline outline_of(const content& whole);
/// Whether the content has the outline's definitions, and no others, in the same order.
bool has_same_names(const content_outline& outline, const tables& known);
/// Makes an actor's indices refer to other content, matching by id or else by key. What is not
/// there is dropped.
void renumber(detached_actor& actor, const content_outline& from, const tables& to);

void renumber(source_memory& sources, const content_outline& from, const tables& to);
/// That, but it sets aside what a character has earned, and brings its cast, statuses and
/// resources within the new definitions.
void fit_to_content(detached_actor& actor, const content_outline& from, const tables& to,
                    instant now);

} // namespace windup::detail
