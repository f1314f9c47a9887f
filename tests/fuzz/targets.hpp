#pragma once

// Each target gives bytes to a decoder, and then uses whatever it took. It throws if a promise is
// broken.

#include "../../bench/netsim/players.hpp"
#include "../support/golden_fight.hpp"

#include <windup/detail/io/source_text.hpp>
#include <windup/detail/save/envelope.hpp>
#include <windup/detail/save/recording.hpp>
#include <windup/io/actor_json.hpp>
#include <windup/io/json.hpp>
#include <windup/net/client.hpp>
#include <windup/net/server.hpp>
#include <windup/save/recorder.hpp>
#include <windup/save/replay.hpp>

#include <stdexcept>

namespace fuzz {

using namespace windup;
using input = std::span<const std::uint8_t>;

inline void promise(bool kept, const char* what) {
    if (!kept) {
        throw std::logic_error{what};
    }
}

inline constexpr const char* content_path = WINDUP_SOURCE_DIR "/tests/golden/fight.json";

/// A small fight that is well under way.
inline const test::golden_fight& fight_so_far() {
    static const test::golden_fight fight = [] {
        test::golden_fight made{*load_content(content_path), 4};
        // A client needs an actor with a skill book.
        made.despawn(made.heroes[0]);
        made.heroes[0] = netsim::spawn_player(made, {.level = 30, .health = 500});
        for (std::uint64_t number = 1; number <= 120; ++number) {
            made.advance(number);
        }
        return made;
    }();
    return fight;
}

inline bytes as_bytes(std::string_view text) {
    return {text.begin(), text.end()};
}

/// The format and the body alone, since a fuzzer cannot forge the checksum.
inline bytes body_of(const bytes& whole) {
    return {whole.begin() + 4, whole.end() - 8};
}

/// An input's first byte picks the format.
inline bytes sealed(detail::save_kind kind, input body) {
    kind.format = body.empty() || body[0] != 1 ? kind.format : 1;
    return detail::sealed(kind, {body.begin() + (body.empty() ? 0 : 1), body.end()});
}

// An input holds several datagrams, with this between them.
inline constexpr std::array<std::uint8_t, 3> separator{0xfe, 0xed, 0xfe};

template <class Visit>
void for_each_datagram(input rest, Visit visit) {
    for (int count = 0; count < 16 && !rest.empty(); ++count) {
        const auto end = std::search(rest.begin(), rest.end(), separator.begin(), separator.end());
        visit(input{rest.begin(), end});
        rest = {end == rest.end() ? end : end + separator.size(), rest.end()};
    }
}

/// What a player and a server say to each other in their first moments: up, and then down.
inline std::array<bytes, 2> conversation(std::uint64_t seed) {
    world fight = fight_so_far();
    net_server server{fight};
    const client_id id = server.connect();
    server.control(id, fight_so_far().heroes[seed % 2 == 0 ? 0 : 3]);
    net_client client{fight.content(), fight.space().terrain()};
    std::array<bytes, 2> heard;
    const auto note = [](bytes& all, input datagram) {
        all.insert(all.end(), datagram.begin(), datagram.end());
        all.insert(all.end(), separator.begin(), separator.end());
    };
    for (std::int64_t step = 0; step < 4; ++step) {
        client.update(50_ms * step);
        client.submit(fight_so_far().command_for(seed * 100 + detail::magnitude(step)));
        client.submit(message{7, "hail"});
        const bytes said = *client.send(50_ms * step);
        note(heard[0], said);
        server.receive(id, said);
        server.send(server.step(), [&](client_id /*to*/, input datagram) {
            note(heard[1], datagram);
            client.receive(datagram, 50_ms * step);
        });
    }
    return heard;
}

inline void commands(input given) {
    // The second is given only what the first could read.
    std::array<world, 2> fights{fight_so_far(), fight_so_far()};
    std::array servers{net_server{fights[0]}, net_server{fights[1]}};
    for (net_server& each : servers) {
        each.control(each.connect(), fight_so_far().heroes[0]);
    }
    for_each_datagram(given, [&](input datagram) {
        const net_fault fault = servers[0].receive(client_id{1}, datagram);
        if (fault != net_fault::malformed && fault != net_fault::wrong_protocol &&
            fault != net_fault::too_large) {
            servers[1].receive(client_id{1}, datagram);
        }
        // Both send, since whom a client may aim at depends on whom it has been shown.
        for (net_server& each : servers) {
            each.send(each.step(), [](client_id /*to*/, input sent) {
                promise(sent.size() <= limits::datagram_bytes, "a datagram is too long");
            });
        }
        promise(servers[0].messages().size() == servers[1].messages().size(),
                "a refused message was run");
    });
    promise(fights[0].checksum() == fights[1].checksum(), "a refused datagram changed the world");
}

inline void snapshots(input given) {
    const net_client fresh{
        fight_so_far().content(), fight_so_far().space().terrain(), {.most_actors = 64}};
    std::array clients{fresh, fresh};
    duration now;
    for_each_datagram(given, [&](input datagram) {
        now = now + 50_ms;
        // A notice of other content is a refusal that is well formed.
        if (const net_fault fault = clients[0].receive(datagram, now);
            fault == net_fault::none || fault == net_fault::wrong_content) {
            clients[1].receive(datagram, now);
        }
        std::array<hasher, 2> shown;
        for (std::size_t i = 0; i < clients.size(); ++i) {
            clients[i].update(now);
            clients[i].submit(fight_so_far().command_for(datagram.size()));
            clients[i].for_each_actor(
                [&](const seen_actor& each) { shown[i].add(each.id, each.at, each.health); });
            clients[i].for_each_thing([&](const thing_info& each) { shown[i].add(each.at); });
            shown[i]
                .add(clients[i].take_cues().size(), clients[i].world().checksum())
                .add_each(*clients[i].send(now));
        }
        promise(shown[0].value() == shown[1].value(), "a refused datagram changed the client");
    });
}

/// Whatever has been loaded must be fit to play on with.
inline void play_on(test::golden_fight& fight) {
    for (std::uint64_t key = 0; key < 3; ++key) {
        fight.for_each_actor([&](const world::actor_view& each) {
            fight.submit(each.id(), fight.command_for(key + each.id().value + fight.checksum()));
        });
        fight.npcs.update(fight, fight.step(200_ms));
    }
}

inline void actor_saves(input given) {
    const bool is_text = !given.empty() && given.front() == '{';
    const result<saved_actor> read = is_text ? parse_actor(std::string{given.begin(), given.end()})
                                             : actor_from_bytes(sealed(detail::actor_saves, given));
    if (!read) {
        return;
    }
    test::golden_fight fight = fight_so_far();
    if (const result<loaded_actor> loaded = load_actor(fight, *read, {.offline = 1_s})) {
        play_on(fight);
        promise(bool{actor_from_bytes(to_bytes(*save_actor(fight, loaded->id)))},
                "its own save is unreadable");
    } else {
        promise(fight.checksum() == fight_so_far().checksum(), "a refused save changed the world");
    }
}

inline void world_saves(input given) {
    test::golden_fight fight = fight_so_far();
    if (load_world(sealed(detail::world_saves, given), fight, &fight.npcs)) {
        play_on(fight);
    } else {
        promise(fight.checksum() == fight_so_far().checksum(), "a refused save changed the world");
    }
}

inline void recordings(input given) {
    const result<replay_report> report =
        replay(sealed(detail::recordings, given), {.longest = 1_s});
    promise(report || !report.error().empty(), "a refusal has no cause");
}

inline void contents(input given) {
    if (const result<content> read = parse_content(std::string{given.begin(), given.end()})) {
        content_def def = read->def();
        const result<content> again = compile(*detail::decoded<content_def>(detail::written(def)));
        promise(again && again->hash() == read->hash(),
                "content changes on its way through a recording");
    }
}

inline void formulas(input given) {
    world fight = fight_so_far();
    const std::vector<actor_id>& heroes = fight_so_far().heroes;
    if (fight.give(heroes[0], damage{std::string{given.begin(), given.end()}}, heroes[1]) !=
        refusal::none) {
        promise(fight.checksum() == fight_so_far().world::checksum(),
                "a refused effect changed the world");
    }
}

struct target {
    std::string_view name;
    void (*run)(input);
    /// Good inputs to start from.
    std::vector<bytes> seeds{};
};

inline std::vector<target> targets() {
    std::vector<target> all{
        {"commands", commands},
        {"snapshots", snapshots},
        {"actor_saves", actor_saves},
        {"world_saves", world_saves},
        {"recordings", recordings},
        {"contents",
         contents,
         {as_bytes(*detail::read_file(content_path)),
          as_bytes(*detail::read_file(WINDUP_SOURCE_DIR "/examples/meadows/content.json"))}},
        {"formulas",
         formulas,
         {as_bytes("max(source.spell_power / 3, [1, 2.5, 4]) * if(target.has(burn) and not "
                   "last.critical, distance, -level)"),
          as_bytes("floor(abs(source.mana - target.stacks(spark)))")}}};
    test::golden_fight fight = fight_so_far();
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const std::array<bytes, 2> heard = conversation(seed);
        all[0].seeds.push_back(heard[0]);
        all[1].seeds.push_back(heard[1]);
        recorder tape;
        for (std::uint64_t number = 0; number < 60; ++number) {
            fight.prepare(200 + seed * 60 + number);
            fight.npcs.update(fight,
                              number < 56 ? fight.step(fight.tick) : tape.step(fight, fight.tick));
            fight.place(fight.heroes[0], {});
        }
        const saved_actor saved = *save_actor(fight, fight.heroes[seed]);
        all[2].seeds.push_back(body_of(to_bytes(saved)));
        all[2].seeds.push_back(as_bytes(to_json(saved)));
        all[3].seeds.push_back(body_of(*save_world(fight, &fight.npcs)));
        all[4].seeds.push_back(body_of(*tape.to_bytes()));
    }
    const auto released = [](const std::string& name) {
        return body_of(as_bytes(*detail::read_file(WINDUP_SOURCE_DIR "/tests/golden/" + name)));
    };
    all[3].seeds.push_back(released("format-1/stage.sav"));
    all[3].seeds.push_back(released("format-1/melee-late.sav"));
    all[4].seeds.push_back(released("format-1/skirmish.rec"));
    return all;
}

} // namespace fuzz
