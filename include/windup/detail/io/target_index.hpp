#pragma once

#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/sim/world_access.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace windup::detail {

/// Finds the nearest or the weakest actor of a side at any distance, which a space's search cannot
/// do without looking at everyone. It is a k-d tree for the living of each team, and one for its
/// dead.
class target_index {
public:
    struct query {
        const actor_record& from;
        side who = side::enemies;
        /// From the centre of the one to the edge of the other.
        distance within = everywhere;
    };

    explicit target_index(const simulation& sim) : sim_{sim} {}

    /// For an actor that may have spawned, jumped, died, left or changed its team, health or speed.
    void update(actor_id id) {
        if (is_outdated()) {
            return;
        }
        if (const actor_record* actor = sim_.actors.find(id)) {
            note_speed(*actor);
        }
        places_.resize(sim_.actors.records().size());
        place& known = places_[id.slot()];
        if (known.index != no_index) {
            refit(trees_[known.tree], whole(trees_[known.tree]), known.index);
        }
        if (const actor_record* actor = sim_.actors.find(id);
            actor != nullptr && (known.id != id || known.tree != tree_of(*actor))) {
            known = {id, tree_of(*actor)};
            trees_[known.tree].newcomers.push_back(id);
        }
    }

    /// Null if nobody passes `accept(actor_record)`. The lower id wins a tie.
    template <class Accept>
    const actor_record* nearest(const query& asked, Accept accept) {
        const auto rank = [](const bounds& part, const edge_gap& gap) {
            return std::pair{gap, part.first};
        };
        return best(asked, accept, [&](const candidate& a, const candidate& b) {
            return rank(a.part, a.gap) < rank(b.part, b.gap);
        });
    }

    template <class Accept>
    const actor_record* weakest(const query& asked, Accept accept) {
        return best(asked, accept, [&](const candidate& a, const candidate& b) {
            return is_weaker(a.part.weakest, b.part.weakest);
        });
    }

    /// Calls `visit(actor_record)` for each that the query covers, in no fixed order.
    template <class Visit>
    void for_each(const query& asked, Visit visit) {
        const auto pass_over = [&](const actor_record& each) {
            visit(each);
            return false;
        };
        nearest(asked, pass_over);
    }

private:
    static constexpr std::uint32_t leaf_size = 8;

    struct health_of {
        std::int32_t health = 0;
        std::int32_t max_health = 1;
        actor_id id{};
    };

    /// The best that anyone in a part of a tree can be. `first` is null if there is nobody.
    struct bounds {
        flat low{};
        flat high{};
        distance widest{};
        actor_id first{};
        health_of weakest{};
    };

    struct candidate {
        bounds part{};
        edge_gap gap{};
    };

    struct member {
        actor_id id{};
        flat at{};
    };

    struct tree {
        std::vector<member> members;
        /// The children of node `i` are `2i + 1` and `2i + 2`.
        std::vector<bounds> nodes;
        /// Those who have joined it since it was built.
        std::vector<actor_id> newcomers;
    };

    struct branch {
        std::size_t node = 0;
        std::uint32_t from = 0;
        std::uint32_t to = 0;

        [[nodiscard]] bool is_leaf() const { return to - from <= leaf_size; }
        [[nodiscard]] branch left() const { return {2 * node + 1, from, from + (to - from) / 2}; }
        [[nodiscard]] branch right() const { return {2 * node + 2, left().to, to}; }
    };

    struct place {
        actor_id id{};
        std::uint32_t tree = 0;
        /// Among the tree's members. A newcomer has none.
        std::uint32_t index = no_index;
    };

    [[nodiscard]] bool is_outdated() const { return sim_.now >= built_ + poll_period; }

    void note_speed(const actor_record& actor) {
        fastest_ = most(most<std::int64_t>(fastest_, actor.speed),
                        rough_length(in_um_per_s(velocity_of(sim_, actor))));
    }

    /// A node, with room for where its members may have gone since it was built.
    [[nodiscard]] bounds node_of(const tree& all, branch part) const {
        const std::int64_t drift =
            sim_.now == built_ ? 0 : furthest_travel(fastest_, sim_.now - built_);
        bounds wider = all.nodes[part.node];
        wider.low = wider.low - flat{drift, drift};
        wider.high = wider.high + flat{drift, drift};
        return wider;
    }

    static std::uint32_t tree_of(const actor_record& actor) {
        return actor.team.value % team_filter::layers + (actor.alive() ? 0 : team_filter::layers);
    }

    static branch whole(const tree& all) {
        return {0, 0, static_cast<std::uint32_t>(all.members.size())};
    }

    static bool is_weaker(const health_of& a, const health_of& b) {
        const std::strong_ordering order = compare_health(a, b);
        return order == 0 ? a.id < b.id : std::is_lt(order);
    }

    static bounds joined(const bounds& a, const bounds& b) {
        if (!a.first || !b.first) {
            return a.first ? a : b;
        }
        return {{least(a.low.x, b.low.x), least(a.low.z, b.low.z)},
                {most(a.high.x, b.high.x), most(a.high.z, b.high.z)},
                most(a.widest, b.widest),
                least(a.first, b.first),
                is_weaker(a.weakest, b.weakest) ? a.weakest : b.weakest};
    }

    /// Empty if it has left that tree.
    [[nodiscard]] bounds bounds_of(const tree& all, actor_id id) const {
        const actor_record* actor = sim_.actors.find(id);
        if (actor == nullptr || &trees_[tree_of(*actor)] != &all) {
            return {};
        }
        const flat at = on_ground(position_of(sim_, id));
        return {at, at, actor->radius, id, {actor->health, actor->max_health, id}};
    }

    void fit(tree& all, branch part) const {
        bounds made;
        if (!part.is_leaf()) {
            made = joined(all.nodes[part.left().node], all.nodes[part.right().node]);
        }
        for (std::uint32_t i = part.from; part.is_leaf() && i < part.to; ++i) {
            made = joined(made, bounds_of(all, all.members[i].id));
        }
        all.nodes[part.node] = made;
    }

    void refit(tree& all, branch part, std::uint32_t index) const {
        if (!part.is_leaf()) {
            refit(all, index < part.left().to ? part.left() : part.right(), index);
        }
        fit(all, part);
    }

    void split(tree& all, branch part) const {
        if (!part.is_leaf()) {
            auto* const first = all.members.data() + part.from;
            auto* const last = all.members.data() + part.to;
            const auto width = [&](std::int64_t flat::*axis) {
                const auto [low, high] = std::minmax_element(
                    first, last, [=](auto& a, auto& b) { return a.at.*axis < b.at.*axis; });
                return high->at.*axis - low->at.*axis;
            };
            const auto axis = width(&flat::x) < width(&flat::z) ? &flat::z : &flat::x;
            std::nth_element(first, all.members.data() + part.left().to, last,
                             [=](const member& a, const member& b) {
                                 return std::pair{a.at.*axis, a.id} < std::pair{b.at.*axis, b.id};
                             });
            split(all, part.left());
            split(all, part.right());
        }
        fit(all, part);
    }

    void rebuild() {
        built_ = sim_.now;
        fastest_ = 0;
        for (tree& each : trees_) {
            each.members.clear();
            each.newcomers.clear();
        }
        places_.assign(sim_.actors.records().size(), {});
        for (const actor_record& actor : sim_.actors.records()) {
            if (actor.id) {
                note_speed(actor);
                trees_[tree_of(actor)].members.push_back(
                    {actor.id, on_ground(position_of(sim_, actor.id))});
            }
        }
        for (std::uint32_t i = 0; i < trees_.size(); ++i) {
            tree& each = trees_[i];
            if (!each.members.empty()) {
                each.nodes.resize(each.members.size());
                split(each, whole(each));
            }
            for (std::uint32_t index = 0; index < each.members.size(); ++index) {
                places_[each.members[index].id.slot()] = {each.members[index].id, i, index};
            }
        }
    }

    /// One search. `is_before(a, b)` orders actors, and the best that parts of a tree can hold.
    template <class Accept, class Before>
    struct search {
        const target_index& index;
        const query& asked;
        Accept accept;
        Before is_before;
        flat from = on_ground(position_of(index.sim_, asked.from.id));
        std::optional<candidate> found{};

        /// Nothing if it holds nobody who could be better than the one found.
        [[nodiscard]] std::optional<candidate> weigh(const bounds& part) const {
            const flat apart{clamped(from.x, part.low.x, part.high.x) - from.x,
                             clamped(from.z, part.low.z, part.high.z) - from.z};
            const candidate made{part, {squared(apart), part.widest}};
            return part.first && within(apart, asked.within, part.widest) &&
                           (!found || is_before(made, *found))
                       ? std::optional{made}
                       : std::nullopt;
        }

        void look_at(const tree& all, actor_id id) {
            if (const std::optional<candidate> better = weigh(index.bounds_of(all, id))) {
                const actor_record& other = index.sim_.actors[id];
                if (is_on_side(index.sim_, asked.who, {asked.from.id, asked.from.team}, other) &&
                    can_see(index.sim_, asked.from, other) && accept(other)) {
                    found = better;
                }
            }
        }

        void look_in(const tree& all, branch part) {
            if (part.is_leaf()) {
                for (std::uint32_t i = part.from; i < part.to; ++i) {
                    look_at(all, all.members[i].id);
                }
                return;
            }
            const std::optional<candidate> left = weigh(index.node_of(all, part.left()));
            const std::optional<candidate> right = weigh(index.node_of(all, part.right()));
            const bool goes_right = !left || (right && is_before(*right, *left));
            for (const branch next : goes_right ? std::array{part.right(), part.left()}
                                                : std::array{part.left(), part.right()}) {
                if (weigh(index.node_of(all, next))) {
                    look_in(all, next);
                }
            }
        }
    };

    template <class Accept, class Before>
    const actor_record* best(const query& asked, Accept accept, Before is_before) {
        if (is_outdated()) {
            rebuild();
        }
        search<Accept, Before> seeking{*this, asked, accept, is_before};
        const team_filter teams = teams_for(sim_, asked.who, {asked.from.id, asked.from.team});
        for (std::uint32_t layer = 0; layer < team_filter::layers; ++layer) {
            if (teams.overlaps(team_filter{team_id{layer}})) {
                const tree& all =
                    trees_[layer + (asked.who == side::dead_allies ? team_filter::layers : 0)];
                seeking.look_in(all, whole(all));
                for (const actor_id id : all.newcomers) {
                    seeking.look_at(all, id);
                }
            }
        }
        return seeking.found ? &sim_.actors[seeking.found->part.first] : nullptr;
    }

    const simulation& sim_;
    std::array<tree, std::size_t{2} * team_filter::layers> trees_;
    /// By slot.
    std::vector<place> places_;
    instant built_ = long_ago;
    /// Nobody has been faster since then, in micrometres a second.
    std::int64_t fastest_ = 0;
};

} // namespace windup::detail
