#pragma once

#include <windup/content/area_def.hpp>
#include <windup/content/names.hpp>
#include <windup/core/variants.hpp>

namespace windup {

struct effect;

/// Takes `amount + per_level × (the source's level − 1)` health.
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

/// Gives some of a resource, or takes it if the amount is negative.
struct restore {
    static constexpr std::string_view keyword = "restore";
    reference<resource_def> resource{};
    formula amount{};
};

/// What a push goes away from, or a pull towards.
enum class pivot : std::uint8_t {
    source,
    centre, ///< Of the area or zone that struck.
};

/// Moves the one struck straight away, sliding along what is in the way.
struct push {
    static constexpr std::string_view keyword = "push";
    windup::distance distance{};
    /// In metres a second. With none, it happens at once.
    fixed speed{};
    pivot from = pivot::source;
};

/// Moves the one struck nearer, until their edges meet at most.
struct pull {
    static constexpr std::string_view keyword = "pull";
    windup::distance distance = everywhere;
    fixed speed{};
    pivot towards = pivot::source;
};

/// Ends the cast of the one struck, and locks that skill's school for a while.
struct interrupt {
    static constexpr std::string_view keyword = "interrupt";
    duration lockout{};
};

/// Moves a cooldown on by this much of its base length. What is over goes to the next charge.
struct reduce_cooldown {
    static constexpr std::string_view keyword = "reduce_cooldown";
    reference<skill_def> skill{};
    duration by{};
};

/// Brings back every charge.
struct reset_cooldown {
    static constexpr std::string_view keyword = "reset_cooldown";
    reference<skill_def> skill{};
};

struct apply_status {
    static constexpr std::string_view keyword = "apply";
    reference<status_def> status{};
    formula stacks = 1;
};

struct remove_status {
    static constexpr std::string_view keyword = "remove";
    reference<status_def> status{};
    /// With none, all of them.
    std::optional<formula> stacks{};
};

/// Removes the statuses with any of these labels, newest first.
struct dispel {
    static constexpr std::string_view keyword = "dispel";
    status_labels tags{};
    std::optional<formula> most{};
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

// Effects that hold effects are templates only because `effect` is not complete yet.

/// Gives effects to those in an area.
template <class Effect>
struct basic_strike {
    static constexpr std::string_view keyword = "strike";
    area_def area{};
    std::vector<Effect> effects{};
};
using strike = basic_strike<effect>;

/// A projectile, which leaves the source towards the one struck or what the cast points at.
template <class Effect>
struct basic_launch {
    static constexpr std::string_view keyword = "launch";
    /// In metres a second.
    fixed speed{};
    distance range{};
    distance radius{};
    /// In degrees off its aim, for a fan.
    fixed angle{};
    /// Follows its target, and strikes nobody else.
    bool homing = false;
    /// Falls at what it is aimed at, and strikes nobody on the way.
    bool lobbed = false;
    /// How many it passes through before one stops it.
    std::int32_t pierce = 0;
    side who = side::enemies;
    std::vector<Effect> effects{};
    /// Given at the spot where it stops, for whatever reason.
    std::vector<Effect> end_effects{};
};
using launch = basic_launch<effect>;

/// An area that stays where it is put, and strikes after `at` and then each `every`.
template <class Effect>
struct basic_zone {
    static constexpr std::string_view keyword = "zone";
    area_def area{};
    duration at{};
    duration every{};
    std::int32_t times = 1;
    std::vector<Effect> effects{};
};
using zone = basic_zone<effect>;

/// Moves the source towards the one struck or what the cast points at, and no further than that.
template <class Effect>
struct basic_dash {
    static constexpr std::string_view keyword = "dash";
    windup::distance distance{};
    /// In metres a second. With none, it happens at once.
    fixed speed{};
    /// Goes the whole distance the other way.
    bool away = false;
    /// Given on arrival, unless the dash is cut short.
    std::vector<Effect> effects{};
};
using dash = basic_dash<effect>;

namespace detail {

class own_effect_body;

/// An effect of the game's own, whatever its type.
struct own_effect {
    std::string_view keyword{};
    std::shared_ptr<const own_effect_body> body{};
};

template <class Own>
own_effect wrap_own_effect(Own data);

} // namespace detail

/// What any effect may say about itself.
struct effect_terms {
    party to = party::target;
    /// It is skipped if this is 0.
    std::optional<formula> when{};
    /// From 0 to 1.
    std::optional<formula> chance{};
    /// The school that it is rolled by. Damage and healing default to their skill's or status's.
    reference<school_def> school{};
};

/// Something that happens to whoever is struck.
struct effect {
    using action =
        std::variant<damage, heal, restore, push, pull, interrupt, reduce_cooldown, reset_cooldown,
                     apply_status, remove_status, dispel, spread, cast_skill, add_threat, taunt,
                     drop_threat, strike, launch, zone, dash, detail::own_effect>;

    action what{};
    effect_terms terms{};
    /// For the library's own use: names a projectile, zone or dash across reloads.
    std::uint64_t identity = 0;

    effect() = default;
    // Inlining these at every use would be slow to compile.
    WINDUP_APART effect(const effect&) = default;
    WINDUP_APART effect(effect&&) noexcept = default;
    WINDUP_APART effect& operator=(const effect&) = default;
    WINDUP_APART effect& operator=(effect&&) noexcept = default;
    WINDUP_APART ~effect() = default;
    template <class Action>
    requires requires { Action::keyword; }
    effect(Action chosen, effect_terms conditions = {}) : terms{std::move(conditions)} {
        if constexpr (requires { chosen.fields([](auto... /*field*/) {}); }) {
            what = detail::wrap_own_effect(std::move(chosen));
        } else {
            what = std::move(chosen);
        }
    }
};

} // namespace windup
