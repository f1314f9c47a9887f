#pragma once

#include <windup/content/area_def.hpp>
#include <windup/content/game_event.hpp>
#include <windup/content/names.hpp>
#include <windup/detail/content/effect_parts.hpp>

#include <optional>
#include <variant>
#include <vector>

namespace windup {

struct effect;

/// Who has a part in an effect.
enum class party : std::uint8_t {
    target, ///< The one struck.
    source,
    holder,  ///< Of the status that gives the effect.
    owner,   ///< Of the source, if that is a summon.
    summons, ///< Each of the source's.
};

/// Takes `amount + per_level * (the source's level - 1)` health.
struct damage {
    static constexpr std::string_view keyword = "damage";
    formula amount{};
    fixed per_level{};
};

/// Gives health, up to the maximum.
struct heal {
    static constexpr std::string_view keyword = "heal";
    formula amount{};
    fixed per_level{};
};

/// Takes health, and is no damage: it meets no multiplier, shield or damage trigger.
struct lose_health {
    static constexpr std::string_view keyword = "lose_health";

    formula amount{};
};

/// Gives health, and is no healing: it meets no multiplier or trigger.
struct gain_health {
    static constexpr std::string_view keyword = "gain_health";
    formula amount{};
};

/// The `kill` effect: the one struck loses all of its health.
struct kill_target {
    static constexpr std::string_view keyword = "kill";
};

/// Gives some of each resource with that label, or takes it if the amount is negative.
struct restore {
    static constexpr std::string_view keyword = "restore";
    reference<resource_label> resource{};
    formula amount{};
};

/// Adds to an item's count or charges, or takes from them if the amount is negative.
struct restock {
    static constexpr std::string_view keyword = "restock";

    reference<item_def> item{};
    formula amount = 1;
};

/// The `set` effect. It has one of `name`, `attribute` and `global`.
struct set_value {
    static constexpr std::string_view keyword = "set";

    /// All that this cast causes reads it as `cast.name`.
    std::string name{};
    /// The receiver's own base for it.
    reference<attribute_name> attribute{};
    reference<global_def> global{};
    formula value{};
};

/// Keeps a spot, which all that this cast causes can name as the place `remembered`.
struct remember {
    static constexpr std::string_view keyword = "remember";
    place_def at{};
};

/// What a push goes away from, or a pull towards.
enum class pivot : std::uint8_t {
    source,
    centre, ///< Of the area or zone that struck.
};

/// Moves the one struck straight away, sliding along what is in the way.
struct push {
    static constexpr std::string_view keyword = "push";
    number<windup::distance> distance{};
    /// In metres a second. With none, it happens at once.
    number<fixed> speed{};
    pivot from = pivot::source;
};

/// Moves the one struck nearer, until their edges meet at most.
struct pull {
    static constexpr std::string_view keyword = "pull";
    number<windup::distance> distance = everywhere;
    number<fixed> speed{};
    pivot towards = pivot::source;
};

/// Ends the cast of the one struck, and locks that skill's school for a while.
struct interrupt {
    static constexpr std::string_view keyword = "interrupt";
    number<duration> lockout{};
};

/// Moves a cooldown on by this much of its base length. What is over goes to the next charge.
struct reduce_cooldown {
    static constexpr std::string_view keyword = "reduce_cooldown";
    reference<skill_def> skill{};
    number<duration> by{};
    /// In place of `skill`: each cooldown whose own skill has one of these labels.
    skill_labels skills{};
};

/// Brings back every charge.
struct reset_cooldown {
    static constexpr std::string_view keyword = "reset_cooldown";
    reference<skill_def> skill{};
    /// In place of `skill`: each cooldown whose own skill has one of these labels.
    skill_labels skills{};
};

/// Adds to the time left of a cooldown, or takes a charge for this long if none is on its way back.
/// With no skill and no labels, it is that of the receiver's skill that fired the trigger, or else
/// that it is casting.
struct add_cooldown {
    static constexpr std::string_view keyword = "add_cooldown";
    reference<skill_def> skill{};
    number<duration> by{};
    skill_labels skills{};
};

/// The `apply` effect: gives a buff or a debuff, or renews it and adds stacks.
struct apply_status {
    static constexpr std::string_view keyword = "apply";
    reference<status_def> status{};
    formula stacks = 1;
    /// In place of the status's own.
    std::optional<number<windup::duration>> duration{};
};

/// The `remove` effect: takes stacks of a status away.
struct remove_status {
    static constexpr std::string_view keyword = "remove";
    reference<status_def> status{};
    /// With none, all of them.
    std::optional<formula> stacks{};
    /// Takes only from the instances that came from the source.
    bool own = false;
};

/// Removes the statuses with any of these labels, newest first.
struct dispel {
    static constexpr std::string_view keyword = "dispel";
    status_labels tags{};
    std::optional<formula> most{};
    /// Who gets them from the source, with their stacks, value and time left.
    std::optional<party> onto{};
};

/// Changes the time left of the statuses with any of these labels, and nothing else about them.
struct extend {
    static constexpr std::string_view keyword = "extend";
    status_labels tags{};
    /// It shortens them if it is negative.
    number<duration> by{};
    /// Changes only the instances that came from the source.
    bool own = false;
};

/// Copies the source's statuses with any of these labels from the one struck to others.
struct spread {
    static constexpr std::string_view keyword = "spread";
    status_labels tags{};
    area_def area{};
};

/// The source lands all of that skill's hits now, with no cast, cost or cooldown.
struct cast_skill {
    static constexpr std::string_view keyword = "cast";
    reference<skill_def> skill{};
    /// Who casts it.
    party by = party::source;
    /// It runs at the caster's rank in that skill, and not at that of what casts it.
    bool own_rank = false;
};

/// Makes the NPC that is struck hate the source more, or less if the amount is negative.
struct add_threat {
    static constexpr std::string_view keyword = "threat";
    formula amount{};
};

/// Puts the source at the top of the threat list of the NPC that is struck.
struct taunt {
    static constexpr std::string_view keyword = "taunt";
};

/// Takes the one struck off every threat list.
struct drop_threat {
    static constexpr std::string_view keyword = "drop_threat";
};

/// Raises the one struck from the dead, where they fell.
struct revive_target {
    static constexpr std::string_view keyword = "revive";

    /// With none, at full health.
    std::optional<formula> health{};
};

/// The `dismiss` effect: a summon or an object leaves, with no death.
struct dismiss_target {
    static constexpr std::string_view keyword = "dismiss";
};

/// The homing projectiles on their way to the one struck are lost.
struct disjoint {
    static constexpr std::string_view keyword = "disjoint";
};

/// The one struck joins the source's team and faction, for good.
struct convert {
    static constexpr std::string_view keyword = "convert";

    /// It joins this team instead, and keeps its faction.
    std::optional<std::int32_t> team{};
};

// Effects that hold effects are templates only because `effect` is not complete yet.

/// Gives effects to those in an area.
template <class Effect>
struct basic_strike {
    static constexpr std::string_view keyword = "strike";
    area_def area{};
    std::vector<Effect> effects{};
};
/// The `strike` effect. See `basic_strike`.
using strike = basic_strike<effect>;

/// A projectile, which leaves the source towards the one struck or what the cast points at.
template <class Effect>
struct basic_launch {
    static constexpr std::string_view keyword = "launch";
    /// In metres a second.
    number<fixed> speed{};
    number<distance> range{};
    number<distance> radius{};
    /// In degrees off its aim, for a fan.
    number<fixed> angle{};
    /// Follows its target, and strikes nobody else.
    bool homing = false;
    /// Falls at what it is aimed at, and strikes nobody on the way.
    bool lobbed = false;
    /// How many it passes through before one stops it.
    number<std::int32_t> pierce = 0;
    side who = side::enemies;
    std::vector<Effect> effects{};
    /// Given at the spot where it stops, for whatever reason.
    std::vector<Effect> end_effects{};
    place_def from{};
    /// In place of the one struck, or of what the cast points at.
    std::optional<place_def> towards{};
    /// It passes by each `target` for whom this is 0.
    std::optional<formula> strikes_if{};
    /// A homing one also strikes those whom it touches on its way.
    bool on_the_way = false;
    /// It passes those who are further above or below it. With none, it has its skill's.
    std::optional<number<distance>> height{};
    /// How fast its radius grows, in metres a second.
    number<fixed> grows{};
};
/// The `launch` effect: a projectile. See `basic_launch`.
using launch = basic_launch<effect>;

/// An area that stays where it is put, and strikes after `at` and then each `every`.
template <class Effect>
struct basic_zone {
    static constexpr std::string_view keyword = "zone";
    area_def area{};
    number<windup::duration> at{};
    number<windup::duration> every{};
    number<std::int32_t> times = 1;
    std::vector<Effect> effects{};
    /// Given at each pulse, to nobody: for a zone that launches or places things.
    std::vector<Effect> pulse_effects{};
    /// It ends at the first pulse that strikes anyone: a trap, or a pickup.
    bool until_struck = false;
    /// One more than this, of this effect from one source, ends the oldest.
    std::optional<formula> most{};
    /// How fast its radius and any hole grow, in metres a second.
    number<fixed> grows{};
    /// In place of pulses: those who are in it have this status, as in an aura, until it ends. An
    /// `every` is then how often it is checked.
    reference<status_def> status{};
    number<windup::duration> duration{};
    /// It is a hidden trap, which only its source's side and those who see the unseen are shown.
    bool unseen = false;
};
/// The `zone` effect: a lasting area on the ground. See `basic_zone`.
using zone = basic_zone<effect>;

/// Moves the source towards the one struck or what the cast points at, and no further than that.
template <class Effect>
struct basic_dash {
    static constexpr std::string_view keyword = "dash";
    number<windup::distance> distance{};
    /// In metres a second. With none, it happens at once.
    number<fixed> speed{};
    /// Goes the whole distance the other way.
    bool away = false;
    /// Given on arrival, unless the dash is cut short.
    std::vector<Effect> effects{};
};
/// The `dash` effect. See `basic_dash`.
using dash = basic_dash<effect>;

/// Gives effects, once each, to those whom a move passes.
template <class Effect>
struct basic_touch_def {
    /// From the mover's centre to their edge.
    number<distance> radius{};
    side who = side::enemies;
    /// Leaves out each `target` for whom this is 0.
    std::optional<formula> when{};
    /// The move stops at this many.
    std::optional<formula> most{};
    /// It stops at the first `target` for whom this is not 0.
    std::optional<formula> stops_if{};
    // With an initializer, clang would need `Effect` complete to put this in an optional.
    std::vector<Effect> effects;
};
/// A move's `touch`. See `basic_touch_def`.
using touch_def = basic_touch_def<effect>;

/// Moves whoever gets it to a place. It is a dash for its own source, and a push for anyone else.
template <class Effect>
struct basic_force_move {
    static constexpr std::string_view keyword = "move";

    /// Going to an actor, it stops where their edges meet.
    place_def goal{};
    /// In metres a second. With none, it happens at once.
    number<fixed> speed{};
    number<windup::distance> distance = everywhere;
    /// The goal is worked out again as it goes.
    bool follow = false;
    /// It still never ends inside a wall or on blocked ground.
    bool through_walls = false;
    std::optional<basic_touch_def<Effect>> touch{};
    /// For the mover. With any, it stops at a wall and does not slide.
    std::vector<Effect> on_wall{};
    /// Given at the end, unless it is cut short. They reach the cast's target only from within 1 m.
    std::vector<Effect> effects{};
};
/// The `move` effect: a teleport, a charge or a throw. See `basic_force_move`.
using force_move = basic_force_move<effect>;

/// Keeps whoever gets it with another actor, at the offset that they have now.
template <class Effect>
struct basic_carry {
    static constexpr std::string_view keyword = "carry";

    party by = party::source;
    /// With none, until the carrier dies or leaves, or another forced move takes over.
    std::optional<number<windup::duration>> duration{};
    /// For the one who was carried, at any end but another forced move.
    std::vector<Effect> effects{};
    /// Its `while`: it ends once this is 0.
    std::optional<formula> as_long_as{};
};

/// The `carry` effect: a grab, or a ride. See `basic_carry`.
using carry = basic_carry<effect>;

/// Makes one of the content's NPCs, which the source owns, on its side and at its level.
template <class Effect>
struct basic_summon_npc {
    static constexpr std::string_view keyword = "summon";

    reference<npc_def> npc{};
    place_def at{};
    /// With none, it stays until it or its owner dies.
    std::optional<number<windup::duration>> duration{};
    /// One more of this kind replaces the oldest.
    std::optional<formula> most{};
    /// For the summon.
    std::vector<Effect> effects{};
    /// It stays when its owner dies or leaves.
    bool outlives_owner = false;
    /// It has that one's level, health, size, speed, gear and base attributes.
    std::optional<party> copy_of{};
    /// In place of the source's, or that of whom it copies.
    std::optional<formula> level{};
};
/// The `summon` effect. See `basic_summon_npc`.
using summon_npc = basic_summon_npc<effect>;

/// Gives effects later, to the same receiver, whatever has become of their source.
template <class Effect>
struct basic_delayed {
    static constexpr std::string_view keyword = "delay";

    number<duration> by{};
    std::vector<Effect> effects{};
};
/// The `delay` effect. See `basic_delayed`.
using delayed = basic_delayed<effect>;

/// Gives effects to the same receiver, from another source.
template <class Effect>
struct basic_act_as {
    static constexpr std::string_view keyword = "as";
    party by = party::summons;
    std::vector<Effect> effects{};
    /// The source gives them too, first.
    bool and_source = false;
};

/// The `as` effect: an order to a pet or a shadow. See `basic_act_as`.
using act_as = basic_act_as<effect>;

/// Gives effects several times at once. They read which time it is as `order`, of `count`.
template <class Effect>
struct basic_repeat {
    static constexpr std::string_view keyword = "repeat";
    formula times{};
    std::vector<Effect> effects{};
};

/// The `repeat` effect: a fan or a ring. See `basic_repeat`.
using repeat = basic_repeat<effect>;

/// What any effect may say about itself.
struct effect_terms {
    party to = party::target;
    /// It is skipped if this is 0.
    std::optional<formula> when{};
    /// From 0 to 1.
    std::optional<formula> chance{};
    /// The school that it is rolled by. Damage and healing default to their skill's or status's.
    reference<school_def> school{};
    /// In place of its school's chance of a critical.
    std::optional<formula> critical{};
    /// It and the rest of its list are skipped for someone whom such an effect of this cast has
    /// reached.
    bool once = false;
    /// The rest of its list is given even if it is evaded or resisted.
    bool goes_on = false;
    /// In place of its school's.
    std::optional<formula> miss{};
    std::optional<formula> resist{};
    std::optional<formula> damage_factor{};
};

/// Something that happens to whoever is struck.
struct effect : detail::effect_identity {
    /// An alternative's index keys the rolls of an effect that the game gives, so new ones go last.
    using action =
        std::variant<damage, heal, restore, push, pull, interrupt, reduce_cooldown, reset_cooldown,
                     apply_status, remove_status, dispel, spread, cast_skill, add_threat, taunt,
                     drop_threat, strike, launch, zone, dash, detail::own_effect, force_move,
                     revive_target, summon_npc, delayed, game_event, lose_health, kill_target,
                     set_value, dismiss_target, disjoint, carry, convert, restock, extend, act_as,
                     gain_health, remember, add_cooldown, repeat>;

    action what;
    effect_terms terms;

    effect() = default;
    effect(const effect& other);
    effect(effect&& other) noexcept;
    effect& operator=(const effect& other);
    effect& operator=(effect&& other) noexcept;
    ~effect();

    template <class Action>
    requires requires { Action::keyword; }
    effect(Action chosen, effect_terms conditions = {})
        : what{std::in_place_type<decltype(as_action(std::move(chosen)))>,
               as_action(std::move(chosen))},
          terms{std::move(conditions)} {}

private:
    void move_from(effect& other) noexcept;

    template <class Action>
    static auto as_action(Action&& chosen) {
        if constexpr (requires { chosen.fields([](auto... /*field*/) {}); }) {
            return detail::wrap_own_effect(std::forward<Action>(chosen));
        } else {
            return std::forward<Action>(chosen);
        }
    }
};

namespace detail {

constexpr auto keywords(type_tag<party> /*type*/) {
    return word_list("target", "source", "holder", "owner", "summons");
}

constexpr auto keywords(type_tag<pivot> /*type*/) {
    return word_list("source", "centre");
}

} // namespace detail
} // namespace windup
