#pragma once

#include <windup/net/predictor.hpp>
#include <windup/net/seen.hpp>
#include <windup/net/server_link.hpp>
#include <windup/net/steering_gate.hpp>

namespace windup {

struct client_def {
    /// How early a command aims to reach the server, beyond the jitter that is measured. It leaves
    /// time to send it again after a loss.
    duration margin = 60_ms;
    /// How far behind the arriving snapshots the others are drawn. Two of the server's steps suit.
    duration delay = 100_ms;
    /// How long a correction takes to draw.
    duration smoothing = 150_ms;
    /// The most actors that the server's world may hold. It bounds what a datagram can allocate.
    std::size_t most_actors = 65'536;
};

/// Plays on a `net_server`. Its own actors run ahead of the server, by the same rules, so that each
/// command arrives just before its time. Everyone else is drawn a little in the past.
///
/// It opens no socket and reads no clock. `local` is the time since any fixed moment, by a steady
/// clock.
template <class Rules>
class basic_net_client {
public:
    using world_type = basic_world<grid_space, Rules>;

    /// The terrain and the rules' `hostile` must be the server's.
    explicit basic_net_client(const content& definitions, terrain ground = {},
                              const client_def& def = {}, Rules how = {})
        : def_{def}, predictor_{definitions, std::move(ground), std::move(how)} {}

    // Each frame, in this order

    /// Bytes that are refused change nothing that is shown.
    net_fault receive(std::span<const std::uint8_t> datagram, duration local) {
        const std::uint32_t session = link_.session;
        const net_fault fault = link_.receive(
            datagram, {tick_local(local), world().content(), view_, def_.most_actors});
        if (session != 0 && link_.session != session) {
            started_ = false;
            gate_ = {};
            cues_.review({}, {});
        }
        return fault;
    }

    /// Moves the clocks on, corrects by the newest state, and predicts up to `now()`.
    void update(duration local) {
        const instant reading = tick_local(local);
        if (link_.inward_sample) {
            link_.inward.measure(*std::exchange(link_.inward_sample, std::nullopt));
        }
        if (!link_.state || !link_.outward.has_samples()) {
            return;
        }
        std::vector<event> guessed;
        const bool went_back = move_clocks(reading);
        if (!went_back && started_ && predicting_) {
            predictor_.advance(now_, link_.actors, guessed);
        }
        link_.outbox.note_run(link_.state->orders_run);
        if (went_back || !started_ || (link_.needs_replay && !is_waiting_for_the_server())) {
            correct();
        } else {
            show(guessed);
        }
        started_ = true;
        let_steering_through(false);
        link_.events.show_until(view_.at, cues_);
    }

    /// Commands its first actor. It takes effect here at once, and on the server at the same
    /// `now()`.
    net_fault submit(const command& asked) {
        return submit(owned().empty() ? actor_id{} : owned().front(), asked);
    }

    /// A stick can be submitted every frame: a move that changes nothing is not sent, and past 60 a
    /// second, moves and turns wait for a later frame.
    net_fault submit(actor_id actor, const command& asked) {
        if (!started_ || !predictor_.owns(actor)) {
            return started_ ? net_fault::not_yours : net_fault::not_connected;
        }
        const std::optional<command> sent = detail::as_sent(asked);
        if (!sent || !link_.outbox.has_room(2)) {
            return sent ? net_fault::flooding : net_fault::too_large;
        }
        const auto* walk = std::get_if<move>(&*sent);
        if (walk != nullptr && changes_nothing(actor, *walk)) {
            gate_.drop_move(actor);
        } else if (gate_.admits(actor, *sent, now_)) {
            if (walk == nullptr && !std::holds_alternative<turn>(*sent)) {
                let_steering_through(true);
                declare_lag(actor);
            }
            issue({now_, actor, *sent});
        }
        return net_fault::none;
    }

    net_fault submit(const message& said) {
        if (said.body.size() > limits::message_bytes || !link_.outbox.has_room(1)) {
            return said.body.size() > limits::message_bytes ? net_fault::too_large
                                                            : net_fault::flooding;
        }
        issue({.at = now_, .said = said});
        return net_fault::none;
    }

    /// What to show since the last call, in order.
    std::vector<cue> take_cues() { return cues_.take(); }

    /// The datagram to send, if it is time for one.
    std::optional<bytes> send(duration local) {
        const instant reading = tick_local(local);
        const duration pause = link_.outbox.count() != orders_sent_ ? 5_ms
                               : link_.outbox.all_taken()           ? 30_ms
                                                                    : 15_ms;
        if (reading < last_sent_ + pause) {
            return std::nullopt;
        }
        last_sent_ = reading;
        orders_sent_ = link_.outbox.count();
        return link_.outgoing(reading, now_, world().content());
    }

    // Reading

    /// `none` while it is playing, or else why it is not.
    [[nodiscard]] net_fault status() const {
        return link_.obstacle == net_fault::none && !started_ ? net_fault::not_connected
                                                              : link_.obstacle;
    }

    /// What the server says that it has done wrong in the last second.
    [[nodiscard]] net_fault complaint() const { return link_.complaint; }

    /// How long the server has been silent, or else how long the client has run.
    [[nodiscard]] duration silence() const { return local_ - link_.last_heard.value_or(instant{}); }

    /// The server's time at which its own actors are shown, and that at which the others are.
    [[nodiscard]] instant now() const { return now_; }
    [[nodiscard]] instant view_time() const { return view_.at; }

    [[nodiscard]] std::span<const actor_id> owned() const { return predictor_.owned(); }

    /// The prediction. Read its own actors' cooldowns, resources and statuses here.
    [[nodiscard]] const world_type& world() const { return predictor_.world(); }

    /// Its first actor in that world. It lasts until the next `update`.
    [[nodiscard]] std::optional<typename world_type::actor_view> self() const {
        return world().find(owned().empty() ? actor_id{} : owned().front());
    }

    /// Nothing for someone who is not in view.
    [[nodiscard]] std::optional<seen_actor> find(actor_id id) const {
        const auto* track = link_.actors.find(id);
        if (!predictor_.owns(id) || !predicting_) {
            if (!started_ || track == nullptr || !track->is_shown(view_.at)) {
                return std::nullopt;
            }
            seen_actor made = detail::to_seen(id, *track, view_);
            made.own = predictor_.owns(id);
            return made;
        }
        seen_actor made = *see_actor(world(), id);
        made.own = true;
        made.at = smoothers_.at(id).shown(predictor_.position_of(id), now_);
        made.label = track == nullptr ? std::string{} : track->samples.back().replica.look.label;
        return made;
    }

    /// The server's latest word on someone in view, with no delay, prediction or smoothing.
    [[nodiscard]] std::optional<seen_actor> find_newest(actor_id id) const {
        const auto* track = link_.actors.find(id);
        return track == nullptr || track->gone
                   ? std::nullopt
                   : std::optional{
                         detail::to_seen(id, track->samples.back().replica, link_.newest)};
    }

    /// Calls `visit(seen_actor)` for its own actors, and then for the others in order of id.
    template <class Visit>
    void for_each_actor(Visit visit) const {
        for (const actor_id id : owned()) {
            if (const std::optional<seen_actor> own = find(id)) {
                visit(*own);
            }
        }
        for (const auto& [id, track] : link_.actors.tracks()) {
            if (started_ && track.is_shown(view_.at) && !predictor_.owns(id)) {
                visit(detail::to_seen(id, track, view_));
            }
        }
    }

    /// Calls `visit(thing_info)` for each projectile and zone in view. One that is not from the
    /// content has neither pointer.
    template <class Visit>
    void for_each_thing(Visit visit) const {
        for (const auto& [key, track] : link_.things.tracks()) {
            if (track.is_shown(view_.at) && track.samples.front().at - view_.tick <= view_.at) {
                visit(detail::to_seen(key, track, view_, world().content().tables()));
            }
        }
    }

    // Following the server

    /// If its client hash is the server's, play goes on.
    void switch_content(const content& next) {
        predictor_.world().switch_content(next);
        link_.state.reset();
    }

    /// With it off, its own actors are shown as the server last had them, to show what prediction
    /// hides.
    void set_predicting(bool wanted) { predicting_ = wanted; }

    void set_terrain(terrain ground) { predictor_.world().space().set_terrain(std::move(ground)); }

private:
    /// On the wire it counts from the first reading, and never goes back.
    instant tick_local(duration local) {
        first_local_ = first_local_.value_or(local);
        local_ = detail::clamped(instant{local - *first_local_}, local_, limits::world_age);
        return local_;
    }

    /// Returns whether its own went back.
    bool move_clocks(instant local) {
        link_.outward.advance(local, def_.margin);
        link_.inward.advance(local, -def_.delay);
        const instant before = now_;
        now_ = detail::clamped(link_.outward.now(), link_.state->at, limits::world_age);
        // If the server falls silent, the others walk on only for a moment.
        view_ = {detail::least(link_.inward.now(), detail::least(now_, link_.newest + 250_ms)),
                 link_.state->tick, def_.smoothing};
        most_lag_ = link_.state->most_lag;
        if (now_ < before) {
            link_.outbox.bring_back_to(now_);
        }
        return now_ < before;
    }

    /// While its commands are not getting through, each state would date them afresh, and their
    /// cues would be withdrawn and shown again and again. So it goes on with its guess, for a time.
    [[nodiscard]] bool is_waiting_for_the_server() const {
        const detail::owner_state& state = *link_.state;
        return predicting_ && link_.outbox.has_one_before(state.at - state.allowance) &&
               state.at - corrected_to_ < 8_s;
    }

    /// Goes back to the server's state, and replays every command that it does not show.
    void correct() {
        std::map<actor_id, position> before;
        for (const actor_id id : owned()) {
            before[id] = predictor_.position_of(id);
        }
        const instant needed = detail::least(view_.at, link_.state->at - most_lag_) - view_.tick;
        link_.actors.trim(needed, link_.heard);
        link_.things.trim(needed, link_.heard);
        link_.needs_replay = false;
        corrected_to_ = link_.state->at;

        std::vector<event> replayed;
        predictor_.restart(*link_.state, link_.actors);
        if (predicting_) {
            for (const detail::order& each : link_.outbox.kept()) {
                predictor_.run(each, link_.actors, replayed);
            }
            predictor_.advance(now_, link_.actors, replayed);
        }
        cues_.review(std::exchange(link_.confirmed, {}), replayed);

        std::erase_if(smoothers_, [&](const auto& each) { return !predictor_.owns(each.first); });
        for (const actor_id id : owned()) {
            const position after = predictor_.position_of(id);
            smoothers_[id].correct(before.try_emplace(id, after).first->second, after, now_,
                                   def_.smoothing);
        }
    }

    void let_steering_through(bool all) {
        if (link_.outbox.has_room(2 * limits::controlled_actors)) {
            gate_.let_through(now_, all, [this](actor_id actor, const command& kept) {
                issue({now_, actor, kept});
            });
        }
    }

    /// Tells the server how far back the others are drawn, if that has changed.
    void declare_lag(actor_id actor) {
        const duration lag = detail::clamped(now_ - view_.at, duration{}, most_lag_);
        if (detail::magnitude((lag - predictor_.lag_of(actor)).us()) > 2'000) {
            issue({now_, actor, look_back{lag}});
        }
    }

    [[nodiscard]] bool changes_nothing(actor_id actor, const move& walk) const {
        const auto own = *world().find(actor);
        return !own.has_route() && walk.way == own.walk() &&
               link_.outbox.last_walk(actor).value_or(walk.way) == walk.way;
    }

    void issue(detail::order made) {
        std::vector<event> guessed;
        if (const detail::order& added = link_.outbox.add(std::move(made)); predicting_) {
            predictor_.run(added, link_.actors, guessed);
        }
        show(guessed);
    }

    void show(const std::vector<event>& guessed) {
        for (const event& each : guessed) {
            cues_.guess(each);
        }
    }

    client_def def_;
    detail::server_link link_;
    detail::predictor<Rules> predictor_;
    detail::cue_ledger cues_;
    detail::steering_gate gate_;
    std::map<actor_id, detail::smoother> smoothers_;
    bool started_ = false;
    bool predicting_ = true;

    instant now_;
    detail::view_point view_;
    duration most_lag_;
    instant corrected_to_;
    std::optional<duration> first_local_;
    instant local_;
    instant last_sent_ = detail::long_ago;
    std::uint64_t orders_sent_ = 0;
};

using net_client = basic_net_client<default_rules>;

} // namespace windup
