#pragma once

// The demo's own rules: who lives on the island, logging in, chat and coming back to life.

#include "../marsh/behaviours.hpp"
#include "../meadows/meadows.hpp"
#include "character_store.hpp"

#include <windup/net/server.hpp>
#include <windup/net/token_bucket.hpp>

namespace demo {

struct chat_line {
    /// Nothing for everyone, and null for the log alone.
    std::optional<client_id> to{};
    std::string text{};
};

class realm {
public:
    world fight;
    net_server server{fight, {.view = 28_m}};

    realm(const content& definitions, const std::filesystem::path& saves, duration save_every)
        : fight{definitions,
                *terrain::build(island()),
                {.seed = static_cast<std::uint64_t>(steady_now().us())}},
          store_{saves}, save_every_{save_every} {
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

    ~realm() {
        while (!players_.empty()) {
            log_out(players_.begin()->first);
        }
    }

    /// Between a step and its snapshots.
    void update(std::span<const event> happened) {
        npcs_.update(fight, happened);
        std::erase_if(names_, [this](const auto& each) { return !fight.find(each.first); });
        for (const event& each : happened) {
            if (const auto summon =
                    each.kind == event_kind::summoned ? fight.find(each.actor) : std::nullopt) {
                const npc_def& def = *fight.content().find(summon->summoned_as());
                name(each.actor, def.speed == 0 ? dummy_figure : skeleton_figure,
                     plain_text(def.name, 24));
            }
        }
        for (const auto& [from, said] : server.messages()) {
            if (may_speak(from)) {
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
        for (auto& [id, turns] : turns_to_speak_) {
            turns.refill(server.def().tick);
        }
        std::erase_if(turns_to_speak_,
                      [](const auto& each) { return each.second.left() == turns_at_once; });
    }

    /// Saves its character.
    void log_out(client_id client) {
        if (const auto leaving = players_.extract(client)) {
            save(leaving.mapped());
            announce(name_of(leaving.mapped().actor) + " has left.");
            names_.erase(leaving.mapped().actor);
            fight.despawn(leaving.mapped().actor);
        }
    }

    std::vector<chat_line> take_lines() { return std::exchange(lines_, {}); }

    /// Those whose characters someone else has taken over.
    std::vector<client_id> take_displaced() { return std::exchange(displaced_, {}); }

    [[nodiscard]] std::string name_of(actor_id id) const {
        return names_.contains(id) ? names_.at(id) : "Someone";
    }

private:
    static constexpr std::int64_t turns_at_once = 5;

    struct player {
        actor_id actor{};
        std::string file{};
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
        const std::string its_name =
            plain_text(body.substr(std::min<std::size_t>(4, body.size())), 24);
        if (digit(0) >= kits.size() || digit(2) >= camps.size() || its_name.empty()) {
            lines_.push_back({client, "A login needs a kit, a camp and a name."});
        } else {
            try {
                enter(client, digit(0), camps[digit(2)], its_name);
            } catch (const std::runtime_error& error) {
                lines_.push_back(
                    {client, std::string{"Your save is left as it is, since "} + error.what()});
            }
        }
    }

    void enter(client_id client, std::size_t kit, position home, const std::string& its_name) {
        player made{.file = character_store::file_for(its_name, kits[kit]),
                    .home = home,
                    .last_alive = fight.now()};
        store_.load(made.file); // So that a bad save leaves it with the character that it has.
        log_out(client);
        // One whose client was killed comes back before the old connection has timed out.
        const auto same = std::find_if(players_.begin(), players_.end(), [&](const auto& each) {
            return each.second.file == made.file;
        });
        if (same != players_.end()) {
            displaced_.push_back(same->first);
            log_out(displaced_.back());
        }
        if (const auto old = store_.load(made.file)) {
            const result<loaded_actor> loaded =
                load_actor(fight, old->saved, {.offline = old->offline});
            if (!loaded) {
                throw std::runtime_error{to_string(loaded.problems().front())};
            }
            made.actor = loaded->id;
        } else {
            actor_def def = meadows::player(2, home);
            def.radius = 0.3_m;
            def.character_class = kits[kit];
            def.taught_only = true;
            made.actor = fight.spawn(def);
            fight.equip(made.actor,
                        kits[kit] == "pyromancer" || kits[kit] == "summoner" ? staff : blade);
        }
        // Spread out, so that no tick saves everyone.
        made.next_save =
            fight.now() + duration::from_us(save_every_.us() * (client.value % 97) / 97);
        name(made.actor, static_cast<char>('0' + kit), its_name);
        server.control(client, made.actor);
        players_[client] = made;
        announce(its_name + " has arrived.");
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

    void save(const player& each) { store_.save(each.file, *save_actor(fight, each.actor)); }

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
    std::vector<client_id> displaced_;
};

} // namespace demo
