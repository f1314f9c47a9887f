#pragma once

#include <windup/content/skill_def.hpp>

namespace windup {

struct rules_def {
    /// A press waits for a cooldown that ends within this time, and is otherwise refused.
    duration queue_window{};
    /// The least time between two starts of a held skill.
    duration hold_repeat = duration::from_us(10'000);
};

/// Something that skills cost, such as mana. Every actor has each, and starts full.
struct resource_def {
    static constexpr std::string_view noun = "resource";

    std::string key{};
    std::int32_t maximum = 0;
    fixed regen_per_s{};
};

/// Everything that designers write. `compile` turns it into `content`.
struct content_def {
    rules_def rules{};
    std::vector<resource_def> resources{};
    std::vector<skill_def> skills{};
};

namespace detail {

void describe(type_tag<rules_def> /*type*/, auto visit) {
    visit(field{"queue_window_ms"}, &rules_def::queue_window);
    visit(field{.name = "hold_repeat_ms", .positive = true}, &rules_def::hold_repeat);
}

void describe(type_tag<resource_def> /*type*/, auto visit) {
    visit(key_field, &resource_def::key);
    visit(field{.name = "max", .required = true}, &resource_def::maximum);
    visit(field{"regen_per_s"}, &resource_def::regen_per_s);
}

void describe(type_tag<content_def> /*type*/, auto visit) {
    visit(field{"rules"}, &content_def::rules);
    visit(field{.name = "resources", .limit = limits::resources}, &content_def::resources);
    visit(field{.name = "skills", .limit = limits::skills}, &content_def::skills);
}

} // namespace detail
} // namespace windup
