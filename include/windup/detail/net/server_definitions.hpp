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
        std::erase_if(client.owned.ids,
                      [this](actor_id id) { return sim->actors.find(id) == nullptr; });
    }

    [[nodiscard]] skill_id held_by(const actor_record& actor) const {
        return view_of(*sim, actor).held();
    }

    /// Its actor would turn to face someone out of view, and so give away where they are.
    static bool is_fair(const connection& client, aim target) {
        return !target.actor() || target == nobody || client.knows_of(target.actor());
    }

    void review_actors(connection& client) const {
        forget_the_departed(client);
        for (const actor_id id : client.owned.ids) {
            // A hold on someone unseen does nothing, and goes on when they are seen again.
            if (const actor_record& actor = sim->actors[id]; actor.holding &&
                                                             !is_fair(client, actor.held_aim) &&
                                                             as_seen(*sim, actor, actor.held_aim)) {
                world->submit(id, hold{held_by(actor), nobody});
            }
        }
    }

    void run(client_id id, connection& client, order& due) {
        if (!due.actor) {
            messages.push_back({id, std::move(due.said)});
        } else if (!client.owned.has(due.actor)) {
            client.blame(net_fault::not_yours, sim->now);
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
    for (const connection* found = state_->find(client);
         found != nullptr && found->owned.first();) {
        let_go(found->owned.ids.back());
    }
    state_->clients.erase(client);
}

WINDUP_API net_fault server_core::control(client_id client, actor_id actor) {
    connection* found = state_->find(client);
    if (found == nullptr || state_->sim->actors.find(actor) == nullptr) {
        return found == nullptr ? net_fault::not_connected : net_fault::not_yours;
    }
    if (!state_->sim->actors.get<character>(state_->sim->actors[actor]).has_book) {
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
    return net_fault::none;
}

WINDUP_API void server_core::let_go(actor_id actor) {
    const world_state& sim = *state_->sim;
    for (auto& [id, each] : state_->clients) {
        if (!each.owned.has(actor)) {
            continue;
        }
        std::erase(each.owned.ids, actor);
        if (sim.actors.find(actor) != nullptr) {
            state_->world->submit(actor, release{state_->held_by(sim.actors[actor])});
            state_->world->submit(actor, move{});
            state_->world->submit(actor, look_back{});
        }
    }
}

WINDUP_API net_fault server_core::set_label(actor_id actor, std::string_view label) {
    if (label.size() > limits::label_bytes) {
        return net_fault::too_large;
    }
    state_->shown.labels[actor] = label;
    return net_fault::none;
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
    const world_state& sim = *state_->sim;
    connection* found = state_->find(from);
    return found == nullptr
               ? net_fault::not_connected
               : found->blame(found->receive(datagram, sim.content.client_hash(), sim.now),
                              sim.now);
}

WINDUP_API void server_core::submit_commands() {
    const instant now = state_->sim->now;
    state_->make_sure_of_seed();
    state_->messages.clear();
    const bool went_back = now < state_->published;
    if (went_back) {
        state_->shown.actors = {};
        state_->shown.things = {};
    }
    for (auto& each : state_->clients) {
        if (went_back || each.second.has_been_replaced()) {
            each.second.start_afresh(def_, now, ++state_->sessions);
        }
        state_->review_actors(each.second);
        each.second.datagrams.refill(def_.tick);
        each.second.inbox.drain(now, def_.tick,
                                [&](order& due) { state_->run(each.first, each.second, due); });
    }
}

WINDUP_API std::span<const client_message> server_core::messages() const {
    return state_->messages;
}

WINDUP_API void server_core::publish(std::span<const event> happened) {
    state_->published = state_->sim->now;
    state_->shown.publish(*state_->sim, happened, def_);
}

WINDUP_API datagram_list server_core::datagrams_for(client_id client) {
    connection* found = state_->find(client);
    if (found == nullptr) {
        return {};
    }
    datagram_list made = std::move(found->spare);
    made.all.clear();
    made.ends.clear();
    found->send(*state_->sim, state_->shown, def_, made);
    found->report.bytes_sent += made.all.size();
    return made;
}

WINDUP_API void server_core::give_back(client_id client, datagram_list sent) {
    if (connection* found = state_->find(client)) {
        found->spare = std::move(sent);
    }
}

} // namespace windup::detail
