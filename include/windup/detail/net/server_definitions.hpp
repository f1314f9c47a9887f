#pragma once

#include <windup/detail/net/connection.hpp>
#include <windup/detail/net/server_core.hpp>
#include <windup/detail/sim/world_access.hpp>

#include <map>
#include <memory>
#include <random>

namespace windup::detail {

inline server_def in_range(server_def def) {
    def.tick = clamped(def.tick, 1_ms, 1_s);
    def.allowance = clamped(def.allowance, 0_s, limits::lateness);
    def.regained_per_s = clamped(def.regained_per_s, 0_s, 1_s);
    const std::int64_t covering =
        clamped(def.most_lag, 0_s, limits::lateness).us() / def.tick.us() + 2;
    def.history =
        least(def.history.value_or(as_size(most<std::int64_t>(covering, 40))), limits::history);
    const duration kept = def.tick * (static_cast<std::int64_t>(*def.history) - 1);
    def.most_lag = clamped(least(def.most_lag, kept), 0_s, limits::lateness);
    def.view = most(def.view, 0_m);
    def.bytes_per_s = most(def.bytes_per_s, 1'000);
    def.datagrams_per_s = most(def.datagrams_per_s, 60);
    def.commands_per_s = most(def.commands_per_s, 60);
    return def;
}

struct server_core::state {
    static constexpr aim nobody = viewer::nobody;

    world_state* sim = nullptr;
    any_world* world = nullptr;
    std::map<client_id, connection> clients{};
    std::uint32_t connected = 0;
    std::uint32_t sessions = 0;
    /// The world's time when it was last published.
    instant published{};
    /// Whether the world may have actors whose clients have gone.
    bool may_have_abandoned = true;
    server_pace pace{};
    scene shown{};
    std::vector<client_message> messages{};

    /// A player who knew the seed could work out each roll beforehand. A load can bring a world
    /// that has none.
    void make_sure_of_seed() const {
        if (!std::exchange(sim->is_seeded, true)) {
            std::random_device entropy;
            sim->seed = std::uniform_int_distribution<std::uint64_t>{}(entropy);
        }
    }

    connection* find(client_id client) {
        const auto found = clients.find(client);
        return found == clients.end() ? nullptr : &found->second;
    }

    void forget_the_departed(connection& client) const {
        const auto has_left = [this](actor_id id) { return sim->actors.find(id) == nullptr; };
        std::erase_if(client.owned.ids, has_left);
        std::erase_if(client.kept, has_left);
    }

    /// After a load, an id that the loaded world had not yet given may name a stranger.
    void follow_any_load() {
        const std::optional<std::uint64_t> spawned =
            std::exchange(sim->spawned_at_load, std::nullopt);
        if (!spawned) {
            return;
        }
        const auto is_later = [&](actor_id id) {
            return id.value >> actor_id::slot_bits > *spawned;
        };
        for (auto& [id, client] : clients) {
            std::erase_if(client.kept, is_later);
            std::erase_if(client.owned.ids,
                          [&](actor_id each) { return is_later(each) || !has_book(each); });
            for (const actor_id each : client.owned.ids) {
                sim->actors.edit<remote_control>(sim->actors[each]).is_on = true;
            }
        }
        may_have_abandoned = true;
    }

    [[nodiscard]] bool has_book(actor_id id) const {
        const actor_record* actor = sim->actors.find(id);
        return actor != nullptr && sim->actors.get<character>(*actor).has_book;
    }

    [[nodiscard]] bool is_owned(actor_id id) const {
        return any_is(clients, [id](const auto& each) { return each.second.owned.has(id); });
    }

    [[nodiscard]] bool is_marked(const actor_record& actor) const {
        return sim->actors.get<remote_control>(actor).is_on;
    }

    void stop(const actor_record& actor) const {
        sim->actors.edit<remote_control>(actor).is_on = false;
        world->submit(actor.id, release{held_by(actor)});
        world->submit(actor.id, move{});
        world->submit(actor.id, look_back{});
    }

    /// For a world that has been loaded, whose players' clients may be gone.
    void stop_the_abandoned() const {
        for (actor_record& actor : sim->actors.records()) {
            if (is_marked(actor) && !is_owned(actor.id)) {
                stop(actor);
                cancel_cast(*sim, actor);
            }
        }
    }

    [[nodiscard]] skill_id held_by(const actor_record& actor) const {
        return view_of(*sim, actor).held();
    }

    /// Its actor would turn to face someone out of view, and so give away where they are.
    [[nodiscard]] bool is_fair(const connection& client, aim target) const {
        return !target.actor() || target == nobody || client.owned.has(target.actor()) ||
               client.sender.is_in_view(shown, target.actor());
    }

    void review_actors(connection& client) const {
        forget_the_departed(client);
        for (const actor_id id : client.owned.ids) {
            const actor_record& actor = sim->actors[id];

            // A hold on someone unseen does nothing, and goes on when they are seen again.
            if (actor.holding && !is_fair(client, actor.held_aim) &&
                as_seen(*sim, actor, actor.held_aim)) {
                world->submit(id, hold{held_by(actor), nobody});
            }
        }
    }

    void run(client_id id, connection& client, order& due) {
        if (!due.actor) {
            messages.push_back({id, std::move(due.said)});
        } else if (!client.owned.has(due.actor)) {
            client.blame(net_fault::not_yours, sim->now, pace);
        } else {
            const auto censor = [&](auto& part) {
                if constexpr (std::is_same_v<decltype(part), aim&>) {
                    part = is_fair(client, part) ? part : nobody;
                }
            };
            visit_held(due.asked, [&](auto& asked) { for_each_field(asked, censor); });
            world->submit(due.actor, due.asked, due.at);
        }
    }
};

WINDUP_API server_core::server_core(any_world& served, const server_def& def)
    : def_{in_range(def)}, state_{std::make_unique<state>(state{&state_of(served), &served})} {
    state_->make_sure_of_seed();
}
WINDUP_API server_core::server_core(const server_core& other)
    : def_{other.def_}, state_{std::make_unique<state>(*other.state_)} {}
/// The other is left serving the same world, with no clients.
WINDUP_API server_core::server_core(server_core&& other) noexcept
    : server_core{*other.state_->world, other.def_} {
    state_.swap(other.state_);
}
WINDUP_API server_core::~server_core() = default;

WINDUP_API server_core& server_core::operator=(server_core&& other) noexcept {
    std::swap(def_, other.def_);
    state_.swap(other.state_);
    return *this;
}

WINDUP_API server_core& server_core::operator=(const server_core& other) {
    return *this = server_core{other};
}

WINDUP_API client_id server_core::connect() {
    const client_id made{++state_->connected};
    state_->clients.try_emplace(made, def_, state_->sim->now, ++state_->sessions);
    return made;
}

WINDUP_API void server_core::disconnect(client_id client) {
    state_->follow_any_load();
    for (const connection* found = state_->find(client);
         found != nullptr && found->owned.first();) {
        let_go(found->owned.ids.back());
    }
    state_->clients.erase(client);
}

WINDUP_API net_fault server_core::control(client_id client, actor_id actor) {
    state_->follow_any_load();
    connection* found = state_->find(client);
    if (found == nullptr || state_->sim->actors.find(actor) == nullptr) {
        return found == nullptr ? net_fault::not_connected : net_fault::not_yours;
    }
    if (!state_->has_book(actor)) {
        return net_fault::no_skill_book;
    }
    if (found->owned.has(actor)) {
        return net_fault::none;
    }
    state_->forget_the_departed(*found);
    if (found->owned.ids.size() >= limits::controlled_actors) {
        return net_fault::too_large;
    }
    let_go(actor);
    found->owned.ids.push_back(actor);
    state_->sim->actors.edit<remote_control>(state_->sim->actors[actor]).is_on = true;
    return net_fault::none;
}

WINDUP_API net_fault server_core::keep_in_view(client_id client, actor_id actor, bool wanted) {
    state_->follow_any_load();
    connection* found = state_->find(client);
    if (found == nullptr) {
        return net_fault::not_connected;
    }
    state_->forget_the_departed(*found);
    std::erase(found->kept, actor);
    if (wanted && found->kept.size() == limits::kept_in_view) {
        return net_fault::too_large;
    }
    if (wanted) {
        found->kept.push_back(actor);
    }
    return net_fault::none;
}

WINDUP_API void server_core::let_go(actor_id actor) {
    state_->follow_any_load();
    const actor_record* found = state_->sim->actors.find(actor);
    if (found != nullptr && (state_->is_marked(*found) || state_->is_owned(actor))) {
        state_->stop(*found);
    }
    for (auto& [id, each] : state_->clients) {
        std::erase(each.owned.ids, actor);
    }
}

WINDUP_API net_fault server_core::set_label(actor_id actor, std::string_view label) {
    if (label.size() > limits::label_bytes) {
        return net_fault::too_large;
    }
    actor_table& actors = state_->sim->actors;
    if (const actor_record* found = actors.find(actor)) {
        actors.clear<label_byte>(*found);
        for (const char each : label) {
            actors.put(*found, label_byte{static_cast<std::uint8_t>(each)});
        }
    }
    return net_fault::none;
}

WINDUP_API void server_core::set_time_scale(fixed scale) {
    state_->pace.time_scale = clamped<fixed>(scale, 0, 1);
}

WINDUP_API fixed server_core::time_scale() const {
    return state_->pace.time_scale;
}

WINDUP_API duration server_core::step_length() const {
    return detail::step_at(time_scale(), def_.tick);
}

WINDUP_API std::vector<actor_id> server_core::owned(client_id client) {
    state_->follow_any_load();
    connection* found = state_->find(client);
    if (found == nullptr) {
        return {};
    }
    state_->forget_the_departed(*found);
    return {found->owned.ids.begin(), found->owned.ids.end()};
}

WINDUP_API std::optional<client_report> server_core::report(client_id client) const {
    const connection* found = state_->find(client);
    return found == nullptr ? std::nullopt : std::optional{found->report};
}

WINDUP_API client_id server_core::client_after(client_id client) const {
    const auto next = state_->clients.upper_bound(client);
    return next == state_->clients.end() ? client_id{} : next->first;
}

WINDUP_API net_fault server_core::receive(client_id from, std::span<const std::uint8_t> datagram) {
    connection* found = state_->find(from);
    return found == nullptr ? net_fault::not_connected
                            : found->receive(datagram, *state_->sim, state_->pace);
}

WINDUP_API void server_core::submit_commands() {
    const instant now = state_->sim->now;
    const duration step = step_length();
    state_->make_sure_of_seed();
    state_->messages.clear();
    const bool went_back = now < std::exchange(state_->published, now);
    if (went_back) {
        state_->shown = {};
    }
    state_->follow_any_load();
    if (std::exchange(state_->may_have_abandoned, false)) {
        state_->stop_the_abandoned();
    }
    for (auto& each : state_->clients) {
        if (went_back || each.second.has_been_replaced()) {
            each.second.start_afresh(def_, now, ++state_->sessions);
        }
        state_->review_actors(each.second);
        each.second.begin_step(def_.tick);
        each.second.inbox.drain(now, step,
                                [&](order& due) { state_->run(each.first, each.second, due); });
    }
    state_->pace.held_back = state_->pace.held_back + def_.tick - step;
}

WINDUP_API std::span<const client_message> server_core::messages() const {
    return state_->messages;
}

WINDUP_API void server_core::publish(std::span<const event> happened) {
    const world_state& sim = *state_->sim;
    state_->follow_any_load();
    state_->published = most(state_->published, sim.now);
    state_->shown.publish(sim, happened, sim.now + state_->pace.held_back, def_);
    if (!shares_sight(sim)) {
        return;
    }
    for (const auto& [id, client] : state_->clients) {
        for (const actor_id owned : client.owned.ids) {
            if (const actor_record* actor = sim.actors.find(owned)) {
                state_->shown.share_sight(sim, actor->team);
            }
        }
    }
}

WINDUP_API datagram_list server_core::datagrams_for(client_id client) {
    connection* found = state_->find(client);
    if (found == nullptr) {
        return {};
    }
    datagram_list made = std::move(found->spare);
    made.all.clear();
    made.ends.clear();
    found->send(*state_->sim, state_->shown, def_, state_->pace, made);
    found->report.bytes_sent += made.all.size();
    return made;
}

WINDUP_API void server_core::give_back(client_id client, datagram_list sent) {
    if (connection* found = state_->find(client)) {
        found->spare = std::move(sent);
    }
}

} // namespace windup::detail
