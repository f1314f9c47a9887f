#pragma once

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/content/outside_effects.hpp>
#include <windup/detail/core/hidden_definitions.hpp>
#include <windup/detail/sim/operations.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace windup {

namespace detail {

/// Makes the change unless the actor is unknown, or there is an objection.
template <class Change>
refusal change_actor(simulation& sim, actor_id id, refusal objection, Change make) {
    actor_record* actor = sim.actors.find(id);
    if (actor == nullptr) {
        return refusal::unknown_actor;
    }
    if (objection == refusal::none) {
        make(*actor);
    }
    return objection;
}

inline refusal give_to(simulation& sim, aim to, effect& given, actor_id source, skill_id credited) {
    const skill* used = sim.tables().find(credited);
    if (credited && used == nullptr) {
        return refusal::unknown_skill;
    }
    if (!validate_effect(sim.tables(), sim.faults, given, formula_setting::unchanged)) {
        return refusal::bad_effect;
    }
    apply_from_outside(sim, to, given, source, used);
    return refusal::none;
}

/// It is apart so that `submit_now` needs no stack frame.
template <class Command>
WINDUP_RARE void submit_rarely(world_state& sim, actor_id id, const Command& asked) {
    submit(sim, id, asked, sim.now);
}

template <class Command>
WINDUP_INLINE void submit_now(world_state& sim, actor_id id, const Command& asked) {
    if (sim.is_addressed(id) && !sim.commands.prompt.is_full()) {
        ::new (sim.commands.prompt.extend()) packed_command{pack(id, asked, {})};
    } else {
        submit_rarely(sim, id, asked);
    }
}

} // namespace detail

WINDUP_API any_world::any_world(windup::content definitions, const world_def& def,
                                const detail::space_hooks* own_space,
                                const detail::rules_hooks* own_rules)
    : state_{std::in_place, std::move(definitions)} {
    state_->whole = this;
    state_->own_space = own_space;
    state_->own_rules = own_rules;
    state_->now = state_->own_space_stepped =
        detail::clamped(def.start, instant{}, limits::world_age);
    state_->seed = def.seed.value_or(0);
    state_->is_seeded = def.seed.has_value();
    set_lateness(def.lateness);
}

WINDUP_API any_world::any_world(const any_world& other) : state_{other.state_} {
    state_->whole = this;
}

WINDUP_API any_world::any_world(any_world&& other) noexcept : state_{std::move(other.state_)} {
    state_->whole = this;
}

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): the state handles it.
WINDUP_API any_world& any_world::operator=(const any_world& other) {
    state_ = other.state_;
    state_->whole = this;
    return *this;
}

WINDUP_API any_world& any_world::operator=(any_world&& other) noexcept {
    state_ = std::move(other.state_);
    state_->whole = this;
    return *this;
}

WINDUP_API any_world::~any_world() = default;

WINDUP_API grid_space& any_world::grid() {
    return state_->space;
}

WINDUP_API const grid_space& any_world::grid() const {
    return state_->space;
}

WINDUP_API hasher any_world::state_hash() const {
    return detail::checksum_of(*state_);
}

WINDUP_API void any_world::visit_actors(detail::function_ref<void(actor_view)> visit) const {
    for (std::size_t slot = 0; slot < state_->actors.records().size(); ++slot) {
        if (const detail::actor_record& actor = state_->actors.records()[slot]; actor.id) {
            visit(detail::view_of(*state_, actor));
        }
    }
}

WINDUP_API void any_world::visit_things(detail::function_ref<void(const thing_info&)> visit) const {
    state_->lasting.for_each([&](const detail::lasting_effect& each) {
        if (const std::optional<thing_info> info = detail::info_of(each, now())) {
            visit(*info);
        }
    });
}

WINDUP_HOT_API instant any_world::now() const {
    return state_->now;
}

WINDUP_API std::uint64_t any_world::seed() const {
    return state_->seed;
}

WINDUP_API const windup::content& any_world::content() const {
    return state_->content;
}

WINDUP_API void any_world::set_lateness(duration allowance) {
    state_->lateness = detail::clamped(allowance, duration{}, limits::lateness);
}

WINDUP_API void any_world::set_history(std::size_t frames, duration every) {
    state_->history.keep(frames, every, now());
}

WINDUP_API void any_world::keep_breakdowns(bool wanted) {
    state_->keeps_breakdowns = wanted;
}

WINDUP_API void any_world::trace(actor_id id, bool wanted) {
    detail::skip_log& why = state_->why;
    if (detail::any_is(why.actors, [id](actor_id each) { return each == id; }) == wanted) {
        return;
    }
    std::erase_if(why.actors, [&](actor_id each) {
        return each == id || state_->actors.find(each) == nullptr;
    });
    if (wanted) {
        why.actors.push_back(id);
    }
    why.is_on = why.has_everyone || !why.actors.empty();
    why.said.clear();
}

WINDUP_API void any_world::trace_all(bool wanted) {
    state_->why = {wanted, wanted};
}

WINDUP_API std::span<const skip> any_world::skips() const {
    return state_->reported_skips;
}

WINDUP_API void any_world::reserve(const capacity& room) {
    detail::reserve_room(*state_, room);
    if (state_->own_space == nullptr) {
        state_->grid.reserve(room.actors);
    } else {
        state_->own_space->reserve(*this, room.actors);
    }
}

WINDUP_API std::optional<fixed> any_world::global(std::string_view key) const {
    const std::uint32_t index = state_->tables().names.find<global_def>(key);
    return index == detail::no_index ? std::nullopt
                                     : std::optional{detail::read_global(*state_, index)};
}

WINDUP_API refusal any_world::set_global(std::string_view key, fixed value) {
    const global_def* def = state_->tables().find_in(content().def().globals, key);
    if (def == nullptr) {
        return refusal::unknown_global;
    }
    if (value < -limits::amount || value > limits::amount) {
        return refusal::bad_amount;
    }
    detail::set_global(*state_, *def, value);
    return refusal::none;
}

WINDUP_API spawned any_world::spawn(const actor_def& def) {
    return detail::spawn(*state_, def);
}

WINDUP_API refusal any_world::despawn(actor_id id) {
    return detail::change_actor(*state_, id, refusal::none, [&](detail::actor_record& actor) {
        detail::despawn(*state_, actor);
    });
}

WINDUP_API refusal any_world::revive(actor_id id) {
    const detail::actor_record* found = state_->actors.find(id);
    return detail::change_actor(
        *state_, id, found != nullptr && found->alive() ? refusal::alive : refusal::none,
        [&](detail::actor_record& actor) { detail::revive_actor(*state_, actor); });
}

WINDUP_API refusal any_world::place(actor_id id, position at) {
    return detail::change_actor(
        *state_, id, detail::validate_place(at),
        [&](detail::actor_record& actor) { detail::place_actor(*state_, actor, at); });
}

WINDUP_API refusal any_world::set_level(actor_id id, std::int32_t level) {
    return detail::change_actor(
        *state_, id, detail::validate_level(level),
        [&](detail::actor_record& actor) { detail::set_level(*state_, actor, level); });
}

WINDUP_API refusal any_world::set_team(actor_id id, team_id team) {
    return detail::change_actor(*state_, id, refusal::none, [&](detail::actor_record& actor) {
        detail::set_team(*state_, actor, team);
    });
}

WINDUP_API refusal any_world::set_entity(actor_id id, std::uint64_t entity) {
    return detail::change_actor(*state_, id, refusal::none, [&](detail::actor_record& actor) {
        state_->actors.edit<detail::character>(actor).entity = entity;
    });
}

WINDUP_API refusal any_world::set_tag(actor_id id, std::string_view tag, bool has) {
    const std::uint32_t index = state_->tables().names.find<actor_tag>(tag);
    return detail::change_actor(
        *state_, id, index == detail::no_index ? refusal::unknown_tag : refusal::none,
        [&](detail::actor_record& actor) { detail::set_tag(*state_, actor, index, has); });
}

WINDUP_API refusal any_world::set_max_health(actor_id id, std::int32_t maximum) {
    return detail::change_actor(
        *state_, id, detail::validate_health(maximum),
        [&](detail::actor_record& actor) { detail::set_max_health(*state_, actor, maximum); });
}

WINDUP_API refusal any_world::set_attribute(actor_id id, std::string_view key, fixed base) {
    const std::uint32_t index = state_->tables().names.find<attribute_name>(key);
    return detail::change_actor(*state_, id, detail::validate_base(index, base),
                                [&](detail::actor_record& actor) {
                                    detail::set_base(*state_, actor, index, base);
                                    detail::settle_actor(*state_, actor);
                                });
}

WINDUP_API refusal any_world::teach(actor_id id, skill_id taught, std::int32_t rank) {
    detail::actor_record* actor = state_->actors.find(id);
    return actor == nullptr ? refusal::unknown_actor : detail::teach(*state_, *actor, taught, rank);
}

WINDUP_API refusal any_world::train(actor_id id, skill_id taught) {
    detail::actor_record* actor = state_->actors.find(id);
    return actor == nullptr ? refusal::unknown_actor : detail::train(*state_, *actor, taught);
}

WINDUP_API refusal any_world::gain_experience(actor_id id, std::int32_t amount) {
    return detail::change_actor(
        *state_, id, amount < 0 || amount > limits::amount ? refusal::bad_amount : refusal::none,
        [&](detail::actor_record& actor) {
            detail::gain_experience(*state_, actor, amount, {},
                                    state_->outside_path(id, event_kind::gained_experience));
        });
}

WINDUP_API refusal any_world::equip(actor_id id, item_id worn) {
    const item_def* item = content().find(worn);
    return detail::change_actor(
        *state_, id, item == nullptr ? refusal::unknown_item : refusal::none,
        [&](detail::actor_record& actor) { detail::equip(*state_, actor, item->slot, item); });
}

WINDUP_API refusal any_world::unequip(actor_id id, std::string_view slot) {
    return detail::change_actor(*state_, id, refusal::none, [&](detail::actor_record& actor) {
        detail::equip(*state_, actor, slot, nullptr);
    });
}

WINDUP_API refusal any_world::set_count(actor_id id, item_id item, std::int32_t count) {
    const item_def* def = content().find(item);
    const refusal objection = def == nullptr || !detail::is_counted(*def) ? refusal::unknown_item
                              : count < 0 || count > limits::amount       ? refusal::bad_amount
                                                                          : refusal::none;
    return detail::change_actor(*state_, id, objection, [&](detail::actor_record& actor) {
        detail::set_count(*state_, actor, *def, count,
                          state_->outside_path(id, event_kind::count_changed));
    });
}

WINDUP_API refusal any_world::set_standing(actor_id id, std::string_view faction,
                                           std::int32_t standing) {
    const std::uint32_t index = state_->tables().names.find<faction_def>(faction);
    return detail::change_actor(
        *state_, id, index == detail::no_index ? refusal::unknown_faction : refusal::none,
        [&](detail::actor_record& actor) {
            detail::set_standing(*state_, actor, index, standing);
        });
}

WINDUP_API refusal any_world::give(actor_id id, effect given, actor_id source, skill_id credited) {
    return state_->actors.find(id) == nullptr
               ? refusal::unknown_actor
               : detail::give_to(*state_, id, given, source, credited);
}

WINDUP_API refusal any_world::give_at(position at, effect given, actor_id source,
                                      skill_id credited) {
    return at.in_world() ? detail::give_to(*state_, at, given, source, credited)
                         : refusal::out_of_world;
}

WINDUP_API std::optional<actor_view> any_world::find(actor_id id) const {
    const detail::actor_record* actor = state_->actors.find(id);
    return actor == nullptr ? std::nullopt : std::optional{detail::view_of(*state_, *actor)};
}

WINDUP_API std::size_t any_world::actor_count() const {
    return state_->actors.size();
}

WINDUP_API void any_world::find_near(actor_id id, distance range, std::vector<actor_id>& found) {
    detail::find_near(*state_, id, range, found);
}

WINDUP_API void any_world::submit(actor_id id, const command& asked) {
    detail::submit_now(*state_, id, asked);
}

WINDUP_API void any_world::submit(actor_id id, const press& asked) {
    if (asked.approach) [[unlikely]] {
        detail::submit_rarely(*state_, id, asked);
    } else {
        detail::submit_now(*state_, id, asked);
    }
}

WINDUP_API void any_world::submit(actor_id id, const move& asked) {
    detail::submit_now(*state_, id, asked);
}

WINDUP_API void any_world::submit(actor_id id, const command& asked, instant at) {
    detail::submit(*state_, id, asked, at);
}

WINDUP_API std::span<const event> any_world::step(duration length) {
    return step_to(now() + detail::least(length, limits::world_age - now()));
}

WINDUP_API std::span<const event> any_world::step_to(instant end) {
    state_->actors.views.advance();
    detail::run_until(*state_, end);
    detail::end_step(*state_);
    return detail::report_events(*state_);
}

WINDUP_API std::span<const event> any_world::run_to(instant pause) {
    state_->actors.views.advance();
    detail::run_until(*state_, pause);
    return detail::report_events(*state_);
}

WINDUP_API std::optional<damage_breakdown> any_world::breakdown(const event& happened) const {
    return detail::breakdown_of(*state_, happened);
}

WINDUP_API refusal any_world::catch_up(actor_id id) {
    return detail::change_actor(*state_, id, refusal::none, [&](detail::actor_record& /*actor*/) {
        detail::catch_up(*state_, id);
    });
}

WINDUP_API std::optional<instant> any_world::quiet_until() const {
    return detail::quiet_until(*state_);
}

WINDUP_API std::optional<actor_state> any_world::copy_actor(actor_id id) const {
    const detail::actor_record* actor = state_->actors.find(id);
    if (actor == nullptr) {
        return std::nullopt;
    }
    actor_state made{content()};
    made.body = detail::body_at(*state_, *actor, detail::body_of(*state_, id));
    made.id_ = id;
    made.copy_ =
        detail::shared<const detail::actor_copy>::make(detail::copy_actor(*state_, *actor));
    return made;
}

WINDUP_API refusal any_world::put_actor(const actor_state& actor) {
    return detail::put_actor(*state_, *actor.copy_, actor.content, actor.body);
}

WINDUP_API load_report any_world::switch_content(const windup::content& next) {
    return detail::switch_content(*state_, next);
}

} // namespace windup
