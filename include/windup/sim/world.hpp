#pragma once

#include <windup/detail/sim/game_binding.hpp>
#include <windup/detail/sim/requirements.hpp>
#include <windup/sim/any_world.hpp>

namespace windup {

/// Runs skills for the actors in a `Space`, with the game's `Rules`. A copy is independent, and
/// continues identically. `any_world` has the rest of its calls.
template <class Space, class Rules>
class basic_world : public any_world {
    static_assert(detail::explain_space<Space>() && detail::explain_rules<Rules>());
    static constexpr bool is_in_grid = std::is_same_v<Space, grid_space>;

public:
    explicit basic_world(windup::content definitions, Space where = {}, const world_def& def = {},
                         Rules how = {})
        : any_world{std::move(definitions), def, detail::hooks_of_space<basic_world, Space>(),
                    detail::hooks_of_rules<basic_world, Rules>()},
          space_(keep(std::move(where))), rules_(std::move(how)) {
        detail::reset_clock_of(space_, now());
    }

    [[nodiscard]] Space& space() { return space_of(*this); }
    [[nodiscard]] const Space& space() const { return space_of(*this); }
    [[nodiscard]] Rules& rules() { return rules_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }

    /// Equal for two worlds that will continue identically, on any machine.
    [[nodiscard]] std::uint64_t checksum() const requires detail::hashable<Space> {
        hasher sum = state_hash();
        sum.add(space());
        if constexpr (detail::hashable<Rules>) {
            sum.add(rules());
        }
        return sum.value();
    }

private:
    struct in_the_base {};

    static auto& space_of(auto& self) {
        if constexpr (is_in_grid) {
            return self.grid();
        } else {
            return self.space_;
        }
    }

    auto keep(Space where) {
        if constexpr (is_in_grid) {
            grid() = std::move(where);
            return in_the_base{};
        } else {
            return where;
        }
    }

    std::conditional_t<is_in_grid, in_the_base, Space> space_;
    Rules rules_;
};

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/lasting_rules.hpp>
#include <windup/detail/parts/npc_rules.hpp>
#include <windup/detail/parts/rare_rules.hpp>
#include <windup/detail/parts/rules.hpp>
#include <windup/detail/parts/storage.hpp>
#include <windup/detail/parts/world.hpp>
#endif
