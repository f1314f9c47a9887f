#pragma once

#include <windup/detail/net/client_core.hpp>
#include <windup/detail/net/client_view.hpp>
#include <windup/detail/net/cue_ledger.hpp>
#include <windup/detail/net/predictor.hpp>
#include <windup/detail/net/server_link.hpp>
#include <windup/detail/net/steering_gate.hpp>

namespace windup::detail {

/// A client's clocks, commands and corrections.
class client_session {
public:
    explicit client_session(const client_def& def) : def_{def} {}

    net_fault receive(const world_state& sim, std::span<const std::uint8_t> datagram,
                      duration local) {
        const std::uint32_t session = link_.session;
        const net_fault fault =
            link_.receive(datagram, {tick_local(local), sim.content, view_, def_.most_actors});
        if (session != 0 && link_.session != session) {
            started_ = false;
            gate_ = {};
            predictor_.outdate();
            cues_.review({}, {});
        }
        return fault;
    }

    void update(world_state& sim, duration local) {
        sim.actors.views.advance();
        const instant reading = tick_local(local);
        if (link_.inward_sample) {
            link_.inward.measure(*std::exchange(link_.inward_sample, std::nullopt));
        }
        if (!link_.state || !link_.outward.has_samples()) {
            return;
        }
        std::vector<event> predicted;
        const bool went_back = move_clocks(reading);
        if (!went_back && started_ && predicting_) {
            predictor_.advance(sim, now_, link_.actors, predicted);
        }
        link_.outbox.note_run(link_.state->orders_run);
        if (went_back || !started_ || (link_.needs_replay && !is_waiting_for_the_server())) {
            correct(sim);
        } else {
            show(predicted);
        }
        started_ = true;
        let_steering_through(sim, false);
        predictor_.settle(sim, link_.actors);
        link_.events.show_until(view_.at, sim.predicted, cues_);
    }

    net_fault submit(world_state& sim, actor_id actor, const command& asked) {
        if (!started_ || !sim.predicted.has(actor)) {
            return started_ ? net_fault::not_yours : net_fault::not_connected;
        }
        const std::optional<command> sent = as_sent(asked);
        if (!sent || !link_.outbox.has_room(2)) {
            return sent ? net_fault::flooding : net_fault::too_large;
        }
        const auto* walk = std::get_if<move>(&*sent);
        if (walk != nullptr && changes_nothing(sim, actor, *walk)) {
            gate_.drop_move(actor);
        } else if (gate_.admits(actor, *sent, now_)) {
            if (walk == nullptr && !std::holds_alternative<turn>(*sent)) {
                let_steering_through(sim, true);
                declare_lag(sim, actor);
            }
            issue(sim, {now_, actor, *sent});
        }
        return net_fault::none;
    }

    net_fault submit(world_state& sim, const message& said) {
        if (said.body.size() > limits::message_bytes || !link_.outbox.has_room(1)) {
            return said.body.size() > limits::message_bytes ? net_fault::too_large
                                                            : net_fault::flooding;
        }
        issue(sim, {.at = now_, .said = said});
        return net_fault::none;
    }

    std::vector<cue> take_cues() { return cues_.take(); }

    std::optional<bytes> send(const world_state& sim, duration local) {
        const instant reading = tick_local(local);
        const duration pause = link_.outbox.count() != orders_sent_ ? 5_ms
                               : link_.outbox.all_taken()           ? 30_ms
                                                                    : 15_ms;
        if (reading < last_sent_ + pause) {
            return std::nullopt;
        }
        last_sent_ = reading;
        orders_sent_ = link_.outbox.count();
        return link_.outgoing(reading, now_, sim.content);
    }

    [[nodiscard]] client_core::standing stands() const {
        const duration silence = local_ - link_.last_heard.value_or(instant{});
        const bool is_cut_off = !started_ || silence > 2_s + view_.tick * 2;
        return {link_.obstacle == net_fault::none && is_cut_off ? net_fault::not_connected
                                                                : link_.obstacle,
                link_.complaint,
                silence,
                now_,
                view_.at,
                link_.pauses.time_scale()};
    }

    [[nodiscard]] const server_link& link() const { return link_; }

    [[nodiscard]] client_view shown(const world_state& sim) const {
        return {sim, link_, smoothers_, view_, now_, started_, predicting_};
    }

    void switch_content(world_state& sim, const content& next) {
        detail::switch_content(sim, next);
        link_.state.reset();
        predictor_.outdate();
    }

    void set_predicting(bool wanted) { predicting_ = wanted; }

private:
    /// On the wire it counts from the first reading, and never goes back.
    instant tick_local(duration local) {
        first_local_ = first_local_.value_or(local);
        local_ = clamped(instant{local - *first_local_}, local_, limits::world_age);
        return local_;
    }

    /// Returns whether its own went back.
    bool move_clocks(instant local) {
        link_.outward.advance(local, def_.margin);
        link_.inward.advance(local, -def_.delay);
        // Both follow the pace at which the others are drawn, since only that is known.
        const duration held_back = link_.pauses.held_back_at(link_.inward.now());
        const auto never_just_before = [&](instant last, instant wanted) {
            return started_ && last - wanted < synced_clock::snap ? most(last, wanted) : wanted;
        };
        const instant before = now_;
        now_ = clamped(never_just_before(now_, link_.outward.now() - held_back), link_.state->at,
                       limits::world_age);
        // If the server falls silent, the others walk on only for a moment.
        view_ = {least(never_just_before(view_.at, link_.inward.now() - held_back),
                       least(now_, link_.newest + 250_ms)),
                 link_.state->tick, def_.smoothing};
        most_lag_ = link_.state->most_lag;
        if (now_ < before) {
            link_.outbox.bring_back_to(now_);
        }
        return now_ < before;
    }

    /// While its commands are not getting through, each state would date them afresh, and their
    /// cues would be withdrawn and shown again and again. So it goes on with its prediction, for a
    /// time.
    [[nodiscard]] bool is_waiting_for_the_server() const {
        const owner_state& state = *link_.state;
        return predicting_ && link_.outbox.has_one_before(state.at - state.allowance) &&
               state.at - corrected_to_ < 8_s;
    }

    /// Goes back to the server's state, and replays every command that it does not show.
    void correct(world_state& sim) {
        std::map<actor_id, std::pair<position, std::uint8_t>> before;
        for (const actor_id id : sim.predicted.ids) {
            before[id] = {body_of(sim, id).at, sim.actors[id].jumps};
        }
        if (local_ - trimmed_at_ > 200_ms) {
            const instant needed = least(view_.at, link_.state->at - most_lag_) - view_.tick;
            link_.actors.trim(needed);
            link_.things.trim(needed);
            trimmed_at_ = local_;
        }
        link_.needs_replay = false;
        corrected_to_ = link_.state->at;

        std::vector<event> replayed;
        predictor_.restart(sim, *link_.state, link_.actors);
        if (predicting_) {
            for (const order& each : link_.outbox.kept()) {
                predictor_.run(sim, each, link_.actors, replayed);
            }
            predictor_.advance(sim, now_, link_.actors, replayed);
        }
        cues_.review(std::exchange(link_.confirmed, {}), replayed);

        std::erase_if(smoothers_, [&](const auto& each) { return !sim.predicted.has(each.first); });
        for (const actor_id id : sim.predicted.ids) {
            const auto was = before.find(id);
            if (was == before.end() || was->second.second != sim.actors[id].jumps) {
                smoothers_[id] = {};
            } else {
                smoothers_[id].correct(was->second.first, body_of(sim, id).at, now_,
                                       def_.smoothing);
            }
        }
    }

    void let_steering_through(world_state& sim, bool all) {
        if (link_.outbox.has_room(2 * limits::controlled_actors)) {
            gate_.let_through(now_, all, [&](actor_id actor, const command& kept) {
                issue(sim, {now_, actor, kept});
            });
        }
    }

    /// Tells the server how far back the others are drawn, if that has changed.
    void declare_lag(world_state& sim, actor_id actor) {
        const duration lag = clamped(now_ - view_.at, duration{}, most_lag_);
        if (magnitude((lag - predictor::lag_of(sim, actor)).us()) > 2'000) {
            issue(sim, {now_, actor, look_back{lag}});
        }
    }

    [[nodiscard]] bool changes_nothing(const world_state& sim, actor_id actor,
                                       const move& walk) const {
        const actor_record& own = sim.actors[actor];
        return !sim.actors.get<route>(own).active && walk.way == own.walk &&
               link_.outbox.last_walk(actor).value_or(walk.way) == walk.way;
    }

    void issue(world_state& sim, order made) {
        std::vector<event> predicted;
        if (const order& added = link_.outbox.add(std::move(made)); predicting_) {
            predictor_.run(sim, added, link_.actors, predicted);
        }
        show(predicted);
    }

    void show(const std::vector<event>& predicted) {
        for (const event& each : predicted) {
            cues_.predict(each);
        }
    }

    client_def def_;
    server_link link_;
    predictor predictor_;
    cue_ledger cues_;
    steering_gate gate_;
    std::map<actor_id, smoother> smoothers_;
    bool started_ = false;
    bool predicting_ = true;

    instant now_;
    view_point view_;
    duration most_lag_;
    instant corrected_to_;
    instant trimmed_at_;
    std::optional<duration> first_local_;
    instant local_;
    instant last_sent_ = long_ago;
    std::uint64_t orders_sent_ = 0;
};

} // namespace windup::detail
