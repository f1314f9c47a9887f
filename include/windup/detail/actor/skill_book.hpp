#pragma once

#include <windup/content/content_def.hpp>
#include <windup/detail/actor/stored_fields.hpp>

namespace windup::detail {

/// The rank that an actor has been taught. At 0 it cannot use the skill.
struct skill_rank {
    static constexpr std::uint32_t tag = 12;

    skill_id skill{};
    std::int32_t rank = 0;

    [[nodiscard]] std::uint64_t key() const { return skill.value; }
};

constexpr void stored_fields(type_tag<skill_rank> /*type*/, auto visit) {
    visit(stored{1}, &skill_rank::skill);
    visit(stored{2, 0, limits::rank}, &skill_rank::rank);
}

struct skill_proficiency {
    static constexpr std::uint32_t tag = 13;

    skill_id skill{};
    std::int32_t points = 0;

    [[nodiscard]] std::uint64_t key() const { return skill.value; }
    static bool is_used_by(const auto& tables) {
        return !tables.def.classes.empty() || !tables.def.races.empty();
    }
};

constexpr void stored_fields(type_tag<skill_proficiency> /*type*/, auto visit) {
    visit(stored{1}, &skill_proficiency::skill);
    visit(stored{2, -limits::amount, limits::amount}, &skill_proficiency::points);
}

} // namespace windup::detail
