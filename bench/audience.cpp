#include "audience.hpp"

#include <windup/net/server.hpp>
#include <windup/save/actor_save.hpp>

#include <deque>
#include <stdexcept>

namespace bench {

struct audience::parts {
    struct member {
        windup::client_id id;
        windup::net_client client;
        windup::simulated_link down;
        windup::simulated_link up;
        /// Its datagrams, end to end. It has room for all of a tick's, so it adds no allocation.
        windup::bytes inbox{};
        std::vector<std::size_t> sizes{};
        /// Those of its own that have reached the server.
        std::vector<windup::bytes> answers{};
    };

    fight& shown;
    std::size_t players;
    windup::net_server server{shown.world};
    std::deque<member> members{};
    std::size_t bytes_sent = 0;
    std::size_t ticks = 0;
    /// So that drawing is not left out by the compiler.
    std::int64_t drawn = 0;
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

audience::audience(fight& shown, std::size_t clients, std::size_t players,
                   const windup::link_def& link)
    : parts_{new parts{shown, players}} {
    auto next_link = [&, seed = link.seed]() mutable {
        windup::simulated_link made{link};
        made.def.seed = ++seed;
        return made;
    };
    for (std::size_t i = 0; i < clients; ++i) {
        parts_->members.push_back({parts_->server.connect(),
                                   windup::net_client{shown.world.content()}, next_link(),
                                   next_link()});
        parts_->members.back().inbox.reserve(16 * windup::limits::datagram_bytes);
        parts_->members.back().sizes.reserve(16);
        shown.players.at(i) = with_skill_book(shown.world, shown.players.at(i));
        parts_->server.control(parts_->members.back().id, shown.players.at(i));
    }
}

audience::~audience() = default;

void audience::tick(const tick_inputs& inputs) {
    for (const parts::member& each : parts_->members) {
        for (const windup::bytes& answer : each.answers) {
            parts_->server.receive(each.id, answer);
        }
    }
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

[[gnu::noinline]] void audience::update(windup::net_client& client, windup::duration local) {
    client.update(local);
    client.take_cues();
}

[[gnu::noinline]] std::int64_t audience::draw(const windup::net_client& client) {
    std::int64_t sum = 0;
    client.for_each_actor([&](const windup::seen_actor& each) { sum += each.at.x.mm(); });
    return sum;
}

std::uint64_t audience::deliver() {
    const windup::duration start = parts_->shown.world.now() - windup::instant{};
    constexpr std::size_t ticks_between_updates = 20;
    constexpr std::int64_t frame_us = tick_ms * 1'000 / 3;
    ++parts_->ticks;
    windup::hasher sum;
    for (parts::member& each : parts_->members) {
        std::span<const std::uint8_t> rest = each.inbox;
        for (const std::size_t size : each.sizes) {
            each.down.send(std::exchange(rest, rest.subspan(size)).first(size), start);
        }
        sum.add_each(each.inbox);
        parts_->bytes_sent += each.inbox.size();
        each.inbox.clear();
        each.sizes.clear();
        const bool plays = each.id.value <= parts_->players;
        for (std::int64_t frame = 0; frame < 3; ++frame) {
            const windup::duration local = start + windup::duration::from_us(frame * frame_us);
            each.down.receive(local, [&](std::span<const std::uint8_t> datagram) {
                if (each.client.receive(datagram, local) != windup::net_fault::none) {
                    throw std::runtime_error{"a client refused a snapshot"};
                }
            });
            if (plays) {
                update(each.client, local);
                parts_->drawn += draw(each.client);
            } else if (frame == 0 && (parts_->ticks + each.id.value) % ticks_between_updates == 0) {
                each.client.update(local);
                each.client.take_cues();
            }
            if (const std::optional<windup::bytes> answer = each.client.send(local)) {
                each.up.send(*answer, local);
            }
        }
        each.answers.clear();
        each.up.receive(start + std::chrono::milliseconds{tick_ms},
                        [&](std::span<const std::uint8_t> answer) {
                            each.answers.emplace_back(answer.begin(), answer.end());
                        });
    }
    return sum.value();
}

const windup::net_client& audience::client(std::size_t which) const {
    return parts_->members[which].client;
}

void audience::disconnect_all() {
    for (const parts::member& each : parts_->members) {
        parts_->server.disconnect(each.id);
    }
}

std::size_t audience::bytes_sent() const {
    return parts_->bytes_sent;
}

} // namespace bench
