#pragma once

// What a battle costs a client, and how closely the client follows it.

#include "session.hpp"
#include "skills.hpp"

#include <bitset>

namespace netsim {

struct crowd_def {
    link_def link{};
    int actors = 100;
    int players = 2;
    duration length = 20_s;
    bool records = false;
};

struct crowd_result {
    /// The most for any client, without UDP's and IP's headers.
    std::int64_t bytes_per_client_per_s = 0;
    std::size_t largest_datagram = 0;
    /// The longest since some part of a client's newest word on someone was last true.
    duration stalest{};
    /// After the fight was stopped. Nothing if some client still differed 20 s later.
    std::optional<duration> converged_in{};
    std::uint64_t events = 0;
    std::uint64_t events_dropped = 0;
    int repeated_cues = 0;
    bytes recording{};
};

/// Two teams in a pen, all in view of each other. Each actor turns once a second, presses one of
/// three skills in 10% of ticks, and is revived at once.
class crowd_trial {
public:
    explicit crowd_trial(const crowd_def& def)
        : def_{def}, half_width_{detail::square_root(def.actors * 16'000'000LL) / 2},
          game_{world{*compile(skills()), pen(), {.seed = def.link.seed}},
                def.link,
                {.view = distance::from_mm(half_width_ * 3)}} {
        if (def.records) {
            game_.tape.emplace();
        }
        for (int i = 0; i < def.actors; ++i) {
            const auto coordinate = [&] {
                return distance::from_mm(static_cast<std::int64_t>(roll(1'900)) * half_width_ /
                                             1'000 -
                                         half_width_ * 95 / 100);
            };
            const actor_def made{.team = static_cast<std::uint32_t>(1 + i % 2),
                                 .health = 200,
                                 .at = {coordinate(), {}, coordinate()},
                                 .radius = 0.4_m,
                                 .speed = 4};
            actors_.push_back(i < def.players ? game_.join(made).actor : game_.fight.spawn(made));
        }
        truth_.resize(actors_.size());
    }

    crowd_result run() {
        game_.on_step = [this](std::span<const event> happened) { after_step(happened); };
        game_.wait_for_players();
        game_.run(3_s);
        std::vector<std::uint64_t> sent_before;
        for (const player& each : game_.players) {
            sent_before.push_back(game_.server.report(each.id)->bytes_sent);
        }
        measuring_ = true;
        game_.run(def_.length);
        measuring_ = fighting_ = false;
        for (std::size_t i = 0; i < sent_before.size(); ++i) {
            const client_report report = *game_.server.report(game_.players[i].id);
            const auto sent = static_cast<std::int64_t>(report.bytes_sent - sent_before[i]);
            result_.bytes_per_client_per_s =
                std::max(result_.bytes_per_client_per_s, sent * 1'000'000 / def_.length.us());
            result_.events_dropped = std::max(result_.events_dropped, report.events_dropped);
        }
        stop();
        result_.largest_datagram = game_.largest_datagram;
        for (const player& each : game_.players) {
            result_.repeated_cues += repeated_cues(each);
        }
        result_.recording = game_.tape ? *game_.tape->to_bytes() : bytes{};
        return result_;
    }

private:
    struct fact {
        instant at{};
        position spot{};
        std::int32_t health = 0;
        instant cast_started{};
        std::size_t statuses = 0;
    };

    [[nodiscard]] terrain pen() const {
        const distance edge = distance::from_mm(half_width_);
        return *terrain::build(
            {.blocked = {
                 {{{-edge, {}, -edge}, {edge, {}, -edge}, {edge, {}, edge}, {-edge, {}, edge}},
                  true}}});
    }

    std::uint64_t roll(std::uint64_t choices) {
        return hasher{}.add(def_.link.seed, ++rolls_).value() % choices;
    }

    void order(std::size_t index, const command& asked) {
        if (index < game_.players.size()) {
            game_.players[index].client.submit(asked);
        } else {
            game_.fight.submit(actors_[index], asked);
        }
    }

    void after_step(std::span<const event> happened) {
        result_.events += fighting_ ? happened.size() : 0;
        ++steps_;
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            game_.fight.revive(actors_[i]);
            if (fighting_ && (steps_ + i) % 20 == 0) {
                order(i, move{compass(roll(8))});
            }
            if (fighting_ && roll(10) == 0) {
                order(i, press{std::array{swing, bolt, nova}[roll(3)]});
            }
            truth_[i].push_back(fact_of(i));
            for (const player& each : game_.players) {
                if (measuring_) {
                    result_.stalest = std::max(result_.stalest, staleness(i, each.client));
                }
            }
        }
    }

    [[nodiscard]] fact fact_of(std::size_t index) const {
        const auto actor = *game_.fight.find(actors_[index]);
        fact made{game_.fight.now(), actor.position(), actor.health(),
                  actor.cast().value_or(cast_info{}).started};
        actor.for_each_status([&](const status_info& /*held*/) { ++made.statuses; });
        return made;
    }

    /// Whether each of four parts is the same, since each is sent by itself.
    static std::bitset<4> agree(const fact& real, const seen_actor& told, distance tolerance) {
        const std::int64_t us = (real.at - told.now).us();
        const position spot{
            told.at.x + distance::from_mm(told.moving.x_um_per_s * us / 1'000'000'000), told.at.y,
            told.at.z + distance::from_mm(told.moving.z_um_per_s * us / 1'000'000'000)};
        return std::bitset<4>{}
            .set(0, detail::is_within(spot, real.spot, tolerance))
            .set(1, told.health == real.health)
            .set(2, told.cast.value_or(seen_cast{}).started.us() ==
                        real.cast_started.us() / 1'000 * 1'000)
            .set(3, told.statuses.size() == real.statuses);
    }

    [[nodiscard]] duration staleness(std::size_t index, const net_client& client) const {
        const std::optional<seen_actor> told = client.find_newest(actors_[index]);
        std::bitset<4> was_true;
        const auto last_true =
            std::find_if(truth_[index].rbegin(), truth_[index].rend(), [&](const fact& real) {
                // Between two casts there may be no step at whose end it had none.
                was_true[2] =
                    was_true[2] || (told && !told->cast && real.at - real.cast_started <= 50_ms);
                return told && (was_true |= agree(real, *told, 50_mm)).all();
            });
        return game_.fight.now() - (last_true == truth_[index].rend() ? instant{} : last_true->at);
    }

    /// Whether every client draws everyone exactly as the server has them, and has its own
    /// cooldowns right.
    [[nodiscard]] bool has_converged() const {
        for (const player& each : game_.players) {
            for (std::size_t i = 0; i < actors_.size(); ++i) {
                const std::optional<seen_actor> shown = each.client.find(actors_[i]);
                if (!shown || shown->moving != velocity{} || shown->cast ||
                    !agree(fact_of(i), *shown, 0_mm).all()) {
                    return false;
                }
            }
            const duration ahead = each.client.now() - game_.fight.now();
            for (const skill_id id : {swing, bolt, nova}) {
                if (each.client.self()->ready_in(id) !=
                    std::max(*game_.fight.find(each.actor)->ready_in(id) - ahead, 0_s)) {
                    return false;
                }
            }
        }
        return true;
    }

    void stop() {
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            order(i, move{});
            order(i, cancel{});
        }
        const duration stopped = game_.now();
        if (game_.run_until(20_s, [this] { return has_converged(); })) {
            result_.converged_in = game_.now() - stopped;
        }
    }

    crowd_def def_;
    std::int64_t half_width_;
    session game_;
    std::vector<actor_id> actors_;
    /// Each actor at the end of each step.
    std::vector<std::vector<fact>> truth_;
    crowd_result result_;
    std::uint64_t rolls_ = 0;
    std::size_t steps_ = 0;
    bool fighting_ = true;
    bool measuring_ = false;
};

} // namespace netsim
