#include "audience.hpp"

#include <windup/net/client.hpp>
#include <windup/net/server.hpp>
#include <windup/save/actor_save.hpp>

#include <deque>
#include <stdexcept>

namespace bench {

struct audience::parts {
    struct member {
        windup::client_id id;
        windup::net_client client;
        /// Its datagrams, end to end. It has room for all of a tick's, so it adds no allocation.
        windup::bytes inbox{};
        std::vector<std::size_t> sizes{};
    };

    fight& shown;
    windup::net_server server{shown.world};
    std::deque<member> members{};
    std::size_t bytes_sent = 0;
    std::size_t ticks = 0;
};

namespace {

/// Logs a player out, and in again with a book of the skills that it has, as a client needs.
windup::actor_id with_skill_book(windup::world& world, windup::actor_id player) {
    const std::vector<windup::skill_id> known = world.find(player)->usable_skills();
    windup::saved_actor saved = *windup::save_actor(world, player);
    saved.has_book = true;
    world.despawn(player);
    const windup::actor_id back = windup::load_actor(world, saved, {.same_world = true})->id;
    for (const windup::skill_id each : known) {
        if (world.find(back)->rank(each) == 0) {
            world.teach(back, each);
        }
    }
    return back;
}

} // namespace

audience::audience(fight& shown, std::size_t clients) : parts_{new parts{shown}} {
    for (std::size_t i = 0; i < clients; ++i) {
        parts_->members.push_back(
            {parts_->server.connect(), windup::net_client{shown.world.content()}});
        parts_->members.back().inbox.reserve(16 * windup::limits::datagram_bytes);
        parts_->members.back().sizes.reserve(16);
        shown.players.at(i) = with_skill_book(shown.world, shown.players.at(i));
        parts_->server.control(parts_->members.back().id, shown.players.at(i));
    }
}

audience::~audience() = default;

void audience::tick(const tick_inputs& inputs) {
    parts_->server.submit_commands();
    parts_->shown.tick(inputs);
}

void audience::publish() {
    parts_->server.publish(parts_->shown.events);
}

void audience::encode(std::size_t client) {
    parts::member& to = parts_->members[client];
    parts_->server.send_to(to.id, [&](std::span<const std::uint8_t> datagram) {
        to.inbox.insert(to.inbox.end(), datagram.begin(), datagram.end());
        to.sizes.push_back(datagram.size());
    });
}

std::uint64_t audience::deliver() {
    const windup::duration local = parts_->shown.world.now() - windup::instant{};
    constexpr std::size_t ticks_between_updates = 100;
    ++parts_->ticks;
    windup::hasher sum;
    for (parts::member& each : parts_->members) {
        std::span<const std::uint8_t> rest = each.inbox;
        for (const std::size_t size : each.sizes) {
            const auto datagram = std::exchange(rest, rest.subspan(size)).first(size);
            if (each.client.receive(datagram, local) != windup::net_fault::none) {
                throw std::runtime_error{"a client refused a snapshot"};
            }
            sum.add_each(datagram);
            parts_->bytes_sent += datagram.size();
        }
        each.inbox.clear();
        each.sizes.clear();
        // Predicting for all of them would take far longer than the server does, and changes
        // nothing that it sends.
        if ((parts_->ticks + each.id.value) % ticks_between_updates == 0) {
            each.client.update(local);
            each.client.take_cues();
        }
        if (const std::optional<windup::bytes> answer = each.client.send(local)) {
            parts_->server.receive(each.id, *answer);
        }
    }
    return sum.value();
}

std::size_t audience::bytes_sent() const {
    return parts_->bytes_sent;
}

} // namespace bench
