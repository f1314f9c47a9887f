#pragma once

// The demo's own rules: who lives on the island, logging in, chat and coming back to life.

#include "../marsh/behaviours.hpp"
#include "../meadows/meadows.hpp"
#include "character_store.hpp"

#include <windup/net/server.hpp>
#include <windup/net/token_bucket.hpp>

#include <set>

namespace demo {

struct chat_line {
    /// Nothing for everyone, and null for the log alone.
    std::optional<client_id> to{};
    std::string text{};
};

class realm {
public:
    world fight;
    net_server server{fight};

    realm(const content& definitions, const std::filesystem::path& saves, duration save_every)
        : fight{definitions, *terrain::build(island())}, store_{saves}, save_every_{save_every} {
        add_npc("guard", guard_figure, {4.5_m, {}, 3_m});
        add_npc("dummy", dummy_figure, {-1.2_m, {}, 0.7_m});
        // Out of the bots' way.
        for (const position at : {position{2.5_m, {}, 9_m}, position{-1_m, {}, 7_m},
                                  position{-7_m, {}, -3_m}, position{12_m, {}, -5_m}}) {
            add_npc("skeleton", skeleton_figure, at);
        }
        add_npc("barrow_king", skeleton_figure, {camps.back().x, {}, camps.back().z + 9_m});
        for (const position camp : std::span{camps}.subspan(1, camps.size() - 2)) {
            const auto beside = [camp](distance x, distance z) {
                return position{camp.x + x, {}, camp.z + z};
            };
            add_npc("skeleton", skeleton_figure, beside(4_m, -4_m));
            add_npc("skeleton", skeleton_figure, beside(-1_m, -4.5_m));
            add_npc("skeleton", skeleton_figure, beside(5_m, 0_m));
            add_npc("bone_knight", skeleton_figure, beside(-2_m, 2_m));
            add_npc("bone_mage", mage_figure, beside(2_m, 4_m));
        }
    }
    realm(const realm&) = delete;
    realm& operator=(const realm&) = delete;

    /// `is_local` says that the client is on the server's own machine.
    client_id connect(bool is_local) {
        const client_id client = server.connect();
        if (is_local) {
            local_clients_.insert(client);
        }
        return client;
    }

    /// Saves its character.
    void disconnect(client_id client) {
        log_out(client);
        local_clients_.erase(client);
        server.disconnect(client);
    }

    /// Between a step and its snapshots.
    void update(std::span<const event> happened) {
        npcs_.update(fight, happened);
        std::erase_if(names_, [this](const auto& each) { return !fight.find(each.first); });
        for (const event& each : happened) {
            if (const auto summon =
                    each.kind == event_kind::summoned ? fight.find(each.actor) : std::nullopt) {
                name_summon(*summon);
            }
        }
        for (const auto& [from, said] : server.messages()) {
            if (said.kind != inspect && !partings_.contains(from) && may_speak(from)) {
                said.kind == login ? log_in(from, said.body)
                                   : speak(from, plain_text(said.body, 160));
            }
        }
        for (const utterance& each : npcs_.take_said()) {
            lines_.push_back({{}, name_of(each.speaker) + ": " + each.text});
        }
        for (auto& [id, each] : players_) {
            look_after(each);
        }
        report_saves();
        for (auto& [id, turns] : turns_to_speak_) {
            turns.refill(server.def().tick);
        }
        std::erase_if(turns_to_speak_,
                      [](const auto& each) { return each.second.left() == turns_at_once; });
    }

    /// Whether a save has kept failing, so that more play would only be lost.
    [[nodiscard]] bool cannot_save() const {
        return std::any_of(failures_.begin(), failures_.end(),
                           [](const auto& each) { return steady_now() - each.second.since > 5_s; });
    }

    /// Saves everyone, and waits for the disk. Returns a line for each file that was not written.
    std::string close() {
        for (const auto& [client, each] : players_) {
            save(each);
        }
        store_.close();
        failures_ = store_.failures();
        for (const auto& [client, each] : players_) {
            if (failures_.contains(each.owner.file())) {
                partings_[client] = parting::unsaved;
            }
        }
        std::string unsaved;
        for (const auto& [file, failure] : failures_) {
            unsaved += fmt::format("\n  {}: {}", file, failure.cause);
        }
        return unsaved;
    }

    std::vector<chat_line> take_lines() { return std::exchange(lines_, {}); }

    /// The clients to disconnect, and why.
    std::map<client_id, parting> take_partings() { return std::exchange(partings_, {}); }

    [[nodiscard]] std::string name_of(actor_id id) const {
        return names_.contains(id) ? names_.at(id) : "Someone";
    }

private:
    static constexpr std::int64_t turns_at_once = 5;

    struct player {
        actor_id actor{};
        account owner{};
        position home{};
        instant next_save{};
        instant last_alive{};
    };

    void add_npc(std::string_view key, figure_kind figure, position at) {
        if (const actor_id made = npcs_.spawn(fight, key, at)) {
            if (figure != dummy_figure) {
                fight.equip(made, figure == mage_figure ? staff : blade);
            }
            fight.submit(made, turn{camps.front()});
            name(made, figure, plain_text(fight.content().find_npc(key)->name, 24));
        }
    }

    void name(actor_id id, char figure, const std::string& text) {
        names_[id] = text;
        server.set_label(id, figure + text);
    }

    void name_summon(const world::actor_view& actor) {
        if (const npc_def* def = fight.content().find(actor.summoned_as())) {
            name(actor.id(), def->speed == 0 ? dummy_figure : skeleton_figure,
                 plain_text(def->name, 24));
        }
    }

    /// Too many comings and goings would drown the chat, so they go to the log alone.
    void announce(std::string text) {
        lines_.push_back(
            {players_.size() > 16 || !may_speak({}) ? std::optional{client_id{}} : std::nullopt,
             std::move(text)});
    }

    bool may_speak(client_id client) {
        return turns_to_speak_.try_emplace(client, 1, turns_at_once).first->second.try_spend(1);
    }

    void log_in(client_id client, std::string_view body) {
        const auto digit = [body](std::size_t at) {
            return at < body.size() ? static_cast<std::size_t>(body[at] - '0') : SIZE_MAX;
        };
        const auto part = [body](std::size_t at, std::size_t size) {
            return body.substr(std::min(at, body.size()), size);
        };
        const account asked{plain_text(part(5 + secret_size, body.size()), 24), digit(0),
                            std::string{part(4, secret_size)}};
        if (asked.kit >= kits.size() || digit(2) >= camps.size() || !is_secret(asked.secret) ||
            asked.name.empty()) {
            lines_.push_back({client, "A login needs a kit, a camp, a secret and a name."});
            return;
        }
        try {
            if (may_play(client, asked)) {
                enter(client, asked, camps[digit(2)]);
            }
        } catch (const std::runtime_error& error) {
            lines_.push_back(
                {client, std::string{"Your save is left as it is, since "} + error.what()});
        }
    }

    /// A new name goes to whoever asks first. One that has saves and no secret goes only to a
    /// client on the server's own machine.
    bool may_play(client_id client, const account& asked) {
        const std::optional<std::string> secret = store_.secret_of(asked.name);
        if (secret ? is_same_secret(*secret, asked.secret)
                   : local_clients_.contains(client) || !store_.has_saves(asked.name)) {
            return true;
        }
        lines_.push_back({client, asked.name + (secret ? " is refused: the secret is wrong."
                                                       : " is refused: its save has no secret.")});
        if (!players_.contains(client)) {
            partings_[client] = secret ? parting::wrong_secret : parting::unclaimed;
        }
        return false;
    }

    /// Null if nobody is playing that character.
    [[nodiscard]] client_id player_of(const std::string& file) const {
        const auto found = std::find_if(players_.begin(), players_.end(), [&](const auto& each) {
            return each.second.owner.file() == file;
        });
        return found == players_.end() ? client_id{} : found->first;
    }

    /// If it throws, everyone keeps the character that they have.
    void enter(client_id client, const account& owner, position home) {
        // One whose client was killed comes back before the old connection has timed out.
        const client_id holder = player_of(owner.file());
        if (holder) {
            save(players_[holder]);
        }
        const std::optional<character_store::character> old = store_.load(owner);
        const actor_id actor = old ? load(client, *old) : create(owner.kit, home);
        if (const net_fault fault = server.control(client, actor); fault != net_fault::none) {
            fight.despawn(actor);
            throw std::runtime_error{"it cannot be played: " + std::string{to_string(fault)}};
        }
        log_out(client);
        if (players_.contains(holder)) {
            log_out(holder);
            partings_[holder] = parting::displaced;
        }
        // Spread out, so that no tick saves everyone.
        const duration wait = duration::from_us(save_every_.us() * (client.value % 97) / 97);
        players_[client] = {actor, owner, home, fight.now() + wait, fight.now()};
        save(players_[client]); // This claims the name.
        name(actor, static_cast<char>('0' + owner.kit), owner.name);
        announce(owner.name + " has arrived.");
    }

    actor_id load(client_id client, const character_store::character& old) {
        const result<loaded_actor> loaded = load_actor(fight, old.saved, {.offline = old.offline});
        if (!loaded) {
            throw std::runtime_error{to_string(loaded.problems().front())};
        }
        for (const problem& each : loaded->dropped) {
            lines_.push_back({client, to_string(each)});
        }
        // Any summons that come with it have no event.
        fight.for_each_actor([this](const world::actor_view& each) { name_summon(each); });
        return loaded->id;
    }

    /// A character that began without its class or its weapon would never get them.
    actor_id create(std::size_t kit, position home) {
        actor_def def = meadows::player(2, home);
        def.radius = 0.3_m;
        def.character_class = kits[kit];
        def.taught_only = true;
        const spawned made = fight.spawn(def);
        const bool has_staff = kits[kit] == "pyromancer" || kits[kit] == "summoner";
        const refusal reason = made ? fight.equip(made, has_staff ? staff : blade) : made.reason;
        if (reason != refusal::none) {
            fight.despawn(made);
            throw std::runtime_error{
                fmt::format("the content cannot make a {} now: {}", kits[kit], to_string(reason))};
        }
        return made;
    }

    void log_out(client_id client) {
        if (const auto leaving = players_.extract(client)) {
            const player& each = leaving.mapped();
            save(each);
            announce(each.owner.name + " has left.");
            server.let_go(each.actor); // Or the client's next character would not be its first.
            fight.despawn(each.actor);
        }
    }

    void speak(client_id client, const std::string& text) {
        if (!players_.contains(client) || text.empty()) {
            return;
        }
        const actor_id speaker = players_[client].actor;
        lines_.push_back({{}, name_of(speaker) + ": " + text});
        std::vector<actor_id> listeners;
        fight.find_near(speaker, 10_m, listeners);
        for (const actor_id id : listeners) {
            contains_ignoring_case(text, "hail") ? npcs_.hail(fight, id, speaker)
                                                 : npcs_.tell(fight, id, speaker, text);
        }
    }

    void save(const player& each) { store_.save(each.owner, *save_actor(fight, each.actor)); }

    /// Says so once when a file begins to fail, and once when it recovers.
    void report_saves() {
        const auto before = std::exchange(failures_, store_.failures());
        const auto tell = [this](const std::string& file, const std::string& news) {
            const client_id client = player_of(file);
            lines_.push_back({client, (client ? players_[client].owner.name : file) + news});
        };
        for (const auto& [file, failure] : failures_) {
            if (!before.contains(file)) {
                tell(file,
                     " cannot be saved: " + failure.cause + ". The server stops if that lasts.");
            }
        }
        for (const auto& [file, failure] : before) {
            if (!failures_.contains(file)) {
                tell(file, " is saved again.");
            }
        }
    }

    void look_after(player& each) {
        if (fight.find(each.actor)->alive()) {
            each.last_alive = fight.now();
        } else if (fight.now() >= each.last_alive + 4_s) {
            fight.place(each.actor, each.home);
            fight.revive(each.actor);
        }
        if (fight.now() >= each.next_save) {
            each.next_save = fight.now() + save_every_;
            save(each);
        }
    }

    npc_director npcs_{marsh::npc_settings<world>()};
    character_store store_;
    duration save_every_;
    std::map<client_id, player> players_;
    std::map<actor_id, std::string> names_;
    /// Lines and logins, at one a second. The null id is the server's.
    std::map<client_id, token_bucket> turns_to_speak_;
    std::vector<chat_line> lines_;
    std::map<client_id, parting> partings_;
    std::set<client_id> local_clients_;
    /// As the players were last told.
    std::map<std::string, character_store::failure> failures_;
};

} // namespace demo
