#pragma once

// Who is an enemy, who is near, what a cast points at, and whom an area strikes.

#include <windup/combat/combatant.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>

#include <compare>
#include <optional>
#include <span>

namespace windup::detail {

/// The side from which others count as enemies or allies. With a null id, everyone is an enemy.
struct viewpoint {
    actor_id id{};
    team_id team{};
    /// Someone who was picked as a target on purpose. A neutral then counts as an enemy, or with
    /// `helps` as an ally.
    actor_id picked{};
    /// Whether it sees the others where they were, by its actor's lag.
    bool looks_back = false;
    bool helps = false;
    /// For a search that aims nothing. It finds objects too, whatever side it asks for.
    bool finds_untargetable = false;
};

WINDUP_INLINE viewpoint viewpoint_of(const effect_context& context) {
    return {context.side(), context.team, context.aimed.actor(), context.looks_back,
            context.aims_at_ally};
}

WINDUP_INLINE viewpoint viewpoint_of(const actor_record& actor) {
    return {actor.id, actor.team, {}, actor.has<aim_lag>()};
}

/// Asks for those of one side whose edge is in reach.
struct search_request {
    side who{};
    viewpoint ours{};
    position centre{};
    distance reach{};
    /// Anyone whose edge is further off than this along either axis may be left out.
    flat box{reach.mm(), reach.mm()};
};

/// What an effect is directed at, as seen from a spot.
struct focus {
    /// Never zero.
    flat way{};
    /// Nothing for a bare direction.
    std::optional<position> at{};
    const actor_record* actor = nullptr;
};

/// Where an area lies.
struct placement {
    position centre{};
    /// Only for a cone or a line.
    flat heading{};
    /// The actor at the centre, if there is one.
    actor_id middle{};
    area_size size{};
    /// Whether that actor is left out, whatever the area says.
    bool spares_middle = false;
};

/// A spot, and the actor whose spot it is, if there is one.
struct located {
    position at{};
    actor_id actor{};
};

// sight.hpp

/// An actor, a projectile or a zone, as something to be seen.
struct sight_target {
    /// Null for a projectile or a zone.
    const actor_record* who = nullptr;
    position at{};
    bool is_unseen = false;
    /// Whose it is.
    viewpoint owner{};
};

sight_target as_sight_target(const simulation& sim, const actor_record& actor);

/// Whether the game has a rule of sight of its own.
WINDUP_INLINE bool has_fog(const simulation& sim) {
    return sim.own_rules != nullptr && sim.own_rules->sees != nullptr;
}

inline bool shares_sight(const simulation& sim) {
    return sim.tables().def.rules.shared_sight > distance{};
}

bool sees_alone(const simulation& sim, const actor_record& viewer, const sight_target& target);
/// Whether that actor's team sees the target through its eyes.
bool spots(const simulation& sim, const actor_record& spotter, const sight_target& target);
bool can_see_hidden(const simulation& sim, const actor_record& viewer, const actor_record& other);

/// The one rule of sight: the viewer sees the other alone, or one of its team spots them.
WINDUP_INLINE bool can_see(const simulation& sim, const actor_record& viewer,
                           const actor_record& other) {
    return (!other.has_tag(built_in_tag::unseen) && !has_fog(sim)) ||
           can_see_hidden(sim, viewer, other);
}

// relations.hpp

/// A member stands as a friend of its own faction until something changes that.
std::int32_t standing_of(const simulation& sim, const actor_record& actor, std::uint32_t faction);
/// What the member's faction makes of the other's standing. Nothing if it is in none.
std::optional<regard> faction_regard(const simulation& sim, const actor_record& member,
                                     const actor_record& other);
/// The faction, standings and grudges of someone who is in the world, or has left it.
kept_side side_of(const simulation& sim, actor_id id);

/// A neutral is of a hostile team, and at peace by its standing.
enum class relation : std::uint8_t { ally, neutral, enemy };

/// By teams and standing alone.
relation relation_to(const simulation& sim, viewpoint ours, const actor_record& other);

/// By their teams alone.
bool are_hostile(const simulation& sim, team_id ours, team_id theirs);
/// Whether an effect on this receiver is hostile: it would be for a press that named them, and did
/// not reach them as an ally. One from nobody is not.
bool is_hostile_effect(const simulation& sim, const effect_context& context,
                       const actor_record& receiver);
/// Whether it comes of an `incoming` or a `lethal` trigger, and goes to that holder's own side.
bool is_passed_on_to(const simulation& sim, const effect_context& context,
                     const actor_record& receiver);
/// Whether it counts among `enemies`, or else among allies. A neutral who was not picked, and is
/// not being fought, is neither.
bool stands_as(const simulation& sim, side who, viewpoint ours, const actor_record& other);
/// The same, for any side. The dead are on none but `dead_allies`, and objects on none but
/// `objects`.
bool is_on_side(const simulation& sim, side who, viewpoint ours, const actor_record& other);
/// The teams that can have anyone of that side.
team_filter teams_for(const simulation& sim, side who, viewpoint ours);

// searching.hpp

/// Where an actor is, as that viewpoint sees it.
position seen_at(const simulation& sim, viewpoint ours, actor_id id);

/// Whether that viewpoint lags so far that it sees the actor before its latest revival.
bool sees_last_life(const simulation& sim, viewpoint ours, const actor_record& other);
/// `long_ago` for an actor in its first life.
inline instant revived_at(const simulation& sim, const actor_record& actor) {
    return sim.actors.get<revival>(actor).at;
}
/// In no fixed order, and some perhaps twice. They last until the next search.
std::span<const nearby_actor> find_nearby(simulation& sim, const search_request& wanted);
/// Those of that side who may come into the search's box in the time `ahead`, and some others.
/// Their `apart` is unset.
std::span<const nearby_actor> find_oncoming(simulation& sim, const search_request& wanted,
                                            duration ahead);

/// Whether a skill's or an area's `height` and `line_of_sight` let it get from one place to the
/// other.
refusal validate_path(const simulation& sim, distance height, bool line_of_sight, position from,
                      position to);

/// Whether no wall stands between a spot and an actor's centre.
bool has_line_of_sight(const simulation& sim, position from, actor_id id);

enum class measured_to : std::uint8_t { edge, centre };

/// The lower id wins a tie.
bool is_nearer(const nearby_actor& a, const nearby_actor& b, measured_to measure);

/// By the share of their health that is left.
template <class Actor>
std::strong_ordering compare_health(const Actor& a, const Actor& b) {
    return std::int64_t{a.health} * b.max_health <=> std::int64_t{b.health} * a.max_health;
}

/// The nearest who passes `accept(actor_record)`, or null.
template <class Accept>
const nearby_actor* nearest_of(std::span<const nearby_actor> found, measured_to measure,
                               Accept accept) {
    const nearby_actor* nearest = nullptr;
    for (const nearby_actor& each : found) {
        if ((nearest == nullptr || is_nearer(each, *nearest, measure)) && accept(*each.who)) {
            nearest = &each;
        }
    }
    return nearest;
}

// counting.hpp

struct head_count {
    std::int32_t found = 0;
    std::size_t looked_at = 0;
};

/// The others of the step's side and label whose edge is within its radius of the actor's centre.
head_count count_near(const simulation& sim, const actor_record& centre, const formula_step& step);

// aiming.hpp

/// The aim, or nothing if it points at someone whom the actor cannot see, or sees in a past life.
aim as_seen(const simulation& sim, const actor_record& actor, aim asked);
/// The spot of a point or an actor. Nothing for any other aim, a stale id or a point off the world.
std::optional<position> spot_of(const simulation& sim, viewpoint ours, aim asked);
/// The spot that a command points at, as the actor sees it.
std::optional<position> spot_seen(const simulation& sim, const actor_record& actor, aim asked);

/// Along the ground, to the edge of whom the skill is aimed at, who is at `to`, or else to that
/// spot.
distance gap_to(const simulation& sim, const skill& used, aim asked, position from, position to);
/// Where the source is, or else where what it set off came from. Nothing if there is neither.
std::optional<position> source_spot(const simulation& sim, const effect_context& context);
/// What an effect is directed at: the one struck, unless that is the source; or else what the cast
/// points at, or else straight ahead.
focus focus_of(const simulation& sim, position from, const actor_record* struck,
               const effect_context& context);
/// The same for a place.
focus focus_on(const simulation& sim, position from, located goal, const effect_context& context);

/// Whether a skill can start from one spot at a circle on another.
refusal validate_start_reach(const simulation& sim, const skill_use& use, position from,
                             position to, distance radius);
/// Whom a status makes the actor aim at. Null if none does, or its source is dead or gone.
actor_id forced_target(const simulation& sim, const actor_record& actor);

/// The aim that a press has, once any forced target is counted.
WINDUP_INLINE aim as_compelled(const simulation& sim, const actor_record& actor, const skill& used,
                               const aim& asked) {
    if (!actor.summary.has_forced_target) [[likely]] {
        return asked;
    }
    const bool aims_at_an_enemy = used.target == target_mode::nearest ||
                                  used.target == target_mode::chosen ||
                                  used.target == target_mode::any;
    const actor_id forced = aims_at_an_enemy ? forced_target(sim, actor) : actor_id{};
    return forced ? aim{forced} : asked;
}

/// Why the skill cannot start at what the press points at, if it cannot.
refusal validate_aim(const simulation& sim, const actor_record& actor, const skill& used,
                     const aim& asked);
/// For a skill that aims at a marker, that marker's spot. The aim is valid.
aim with_marker(const simulation& sim, const actor_record& actor, const skill& used, aim asked);
/// Settles what a starting cast points at, and turns the caster to it. The aim is valid.
aim take_aim(simulation& sim, actor_record& actor, const skill& used, aim asked);

// places.hpp

/// Nothing if what it names is not there.
std::optional<located> locate(const simulation& sim, area_centre of, const actor_record* struck,
                              const effect_context& context);

inline direction direction_of(flat heading) {
    const flat way = mul_div(heading, fixed::scale, heading_unit);
    return {fixed::from_millionths(way.x), fixed::from_millionths(way.z)};
}

inline position shifted_along(flat heading, position base, distance ahead, distance aside) {
    const flat by = mul_div(heading, ahead.mm(), heading_unit) +
                    mul_div(left_of(heading), aside.mm(), heading_unit);
    return at_height(kept_in_world(on_ground(base) + by), base.y);
}

/// Along the line from the source to what the cast points at. With a radius, it stops where
/// something of that size would meet a wall.
located shifted(const simulation& sim, located base, const place_def& by,
                const effect_context& context, std::optional<distance> radius);

/// The goal, or where something of that size would meet a wall on the way there.
position short_of_walls(const simulation& sim, position from, position goal, distance radius);

/// Nothing if what it is measured from is not there. `radius` is that of what appears there. With
/// none, it is only a goal, and may be past a wall.
WINDUP_INLINE std::optional<located> place_at(const simulation& sim, const place_def& def,
                                              const actor_record* struck,
                                              const effect_context& context,
                                              std::optional<distance> radius) {
    const std::optional<located> base = locate(sim, def.of, struck, context);
    if (!base || (is_zero(def.ahead) && is_zero(def.aside))) {
        return base;
    }
    return shifted(sim, *base, def, context, radius);
}

// areas.hpp

area_size size_of(const simulation& sim, const area_def& area, const effect_context& context);

/// Nothing if what it is centred on is not there.
std::optional<placement> place_area(const simulation& sim, const area_def& area,
                                    const actor_record* struck, const effect_context& context);

/// Whether an area picks targets, and is no blast to get out of.
bool is_search(const area_def& area, std::span<const effect> effects);

inline void trace_area(simulation& sim, const area_def& area, const std::vector<effect>& effects,
                       const placement& placed, const effect_context& context) {
    // A chain traces its links.
    if (sim.trace.is_on && area.shape != area_shape::chain) [[unlikely]] {
        sim.trace.areas.add(sim.now, context.source, area.shape, placed.size, placed.centre,
                            direction_of(placed.heading), is_search(area, effects));
    }
}

/// Adds to the sorted list that runs from `first` to the top of a stack.
inline void add_in_order(buffer<struck_once>& stack, std::size_t first, actor_id id) {
    std::size_t place = stack.size();
    for (stack.add(); place > first && stack[place - 1].id > id; --place) {
        stack[place] = stack[place - 1];
    }
    stack[place] = {id};
}

/// Makes a context that of someone who was found by a search for that side.
WINDUP_INLINE void direct_at(effect_context& context, actor_id found, side who) {
    context.as_ally = who == side::allies || who == side::dead_allies ||
                      (who == side::everyone && context.as_ally && context.struck == found);
    context.struck = found;
}

/// Pushes those whom the area strikes onto `sim.struck`, in the order that it strikes them.
/// `left_out` is sorted.
void gather_struck(simulation& sim, const area_def& area, const placement& start,
                   const effect_context& context, std::span<const struck_once> left_out);

/// Calls `visit(actor, context)` for each one whom the area strikes. Returns how many there were.
template <class Visit>
std::size_t for_each_struck(simulation& sim, const area_def& area, const placement& placed,
                            const effect_context& context, std::span<const struck_once> left_out,
                            Visit visit) {
    const std::size_t first = sim.struck.size();
    gather_struck(sim, area, placed, context, left_out);
    const std::size_t count = sim.struck.size() - first;
    for (std::size_t i = 0; i < count; ++i) {
        effect_context on_each = context;
        on_each.centre = placed.centre;
        on_each.count = static_cast<std::int32_t>(count);
        on_each.touched = area.centre.of == area_centre::target && !context.touched
                              ? placed.middle
                              : context.touched;
        on_each.order = static_cast<std::int32_t>(i);
        direct_at(on_each, sim.struck[first + i], area.who);
        visit(sim.actors[sim.struck[first + i]], on_each);
    }
    sim.struck.resize(first);
    return count;
}

} // namespace windup::detail
