#pragma once

#include <windup/detail/net/capture.hpp>
#include <windup/net/server_def.hpp>

#include <map>

namespace windup::detail {

/// Counts what a server has published, from 1.
using edition = std::uint64_t;

template <class Replica>
struct scene_entry {
    actor_id key{};
    Replica replica{};
    position at{};
    distance radius{};
    /// Those who are unseen and whose place it gives away, so that a viewer must be able to see
    /// them.
    std::array<actor_id, 2> reveals{};
    /// When each part last changed.
    std::array<edition, part_count<Replica>> changed{};
};

/// All that each viewer reads of each entry in each step.
struct scene_mark {
    actor_id key{};
    /// When any part last changed.
    edition changed = 0;
    offset at{};
    distance radius{};
    bool is_hidden = false;

    [[nodiscard]] flat from(position centre) const {
        return flat{at.x.mm(), at.z.mm()} - on_ground(centre);
    }
};

/// Everything of one kind that any client may be told of, in order of key.
template <class Replica>
class scene_layer {
public:
    using entry = scene_entry<Replica>;

    [[nodiscard]] const entry& operator[](std::uint32_t index) const { return entries_[index]; }

    [[nodiscard]] const scene_mark& mark(std::uint32_t index) const { return marks_[index]; }

    /// How many it has room for.
    [[nodiscard]] std::size_t capacity() const { return entries_.capacity(); }

    /// Unless it `follows_courses`, moving is no change, and a course goes only with a first sight.
    void begin(edition number, bool follows_courses = true) {
        number_ = number;
        follows_courses_ = follows_courses;
        earlier_.swap(entries_);
        earlier_count_ = marks_.size();
        marks_.clear();
        passed_ = 0;
    }

    /// What the next entry replaces, from the edition before last, for its room.
    Replica take_spare() {
        return marks_.size() < entries_.size() ? std::move(entries_[marks_.size()].replica)
                                               : Replica{};
    }

    /// In order of key. It notes which parts differ from the last edition's.
    void add(entry made) {
        while (passed_ < earlier_count_ && earlier_[passed_].key < made.key) {
            ++passed_;
        }
        made.at = made.replica.course.from;
        made.changed.fill(number_);
        if (passed_ < earlier_count_ && earlier_[passed_].key == made.key) {
            const entry& old = earlier_[passed_];
            keep_landed_hit(old.replica, made.replica, made.replica.course.since);
            if (still_holds(old.replica.course, made.replica.course)) {
                made.replica.course = old.replica.course;
            }

            for_each_part<Replica>([&](std::size_t part, auto member) {
                const bool is_followed =
                    follows_courses_ || !std::is_same_v<decltype(member), course Replica::*>;
                made.changed[part] = !is_followed || made.replica.*member == old.replica.*member
                                         ? old.changed[part]
                                         : number_;
            });
        }
        marks_.push_back({made.key,
                          *std::max_element(made.changed.begin(), made.changed.end()),
                          {made.at.x, made.at.z},
                          made.radius,
                          made.reveals[0] || made.reveals[1]});
        entries_.resize(most(entries_.size(), marks_.size()));
        entries_[marks_.size() - 1] = std::move(made);
    }

    /// Files the entries in cells as wide as the view.
    void finish(distance view) {
        view_ = view;
        cell_mm_ = view.mm() + 1;
        for (const scene_mark& each : marks_) {
            cell_mm_ = most(cell_mm_, view.mm() + each.radius.mm());
        }
        cells_.clear();
        for (std::uint32_t i = 0; i < marks_.size(); ++i) {
            cells_.emplace_back(cell_of(entries_[i].at), i);
        }
        std::sort(cells_.begin(), cells_.end());
    }

    /// Adds the indices of those whose edge is in view, in no fixed order.
    void find_near(position centre, std::vector<std::uint32_t>& found) const {
        const cell middle = cell_of(centre);
        for (const cell in_row : {middle - row, middle, middle + row}) {
            for (auto next = std::lower_bound(cells_.begin(), cells_.end(), filed{in_row - 1, 0});
                 next != cells_.end() && next->first <= in_row + 1; ++next) {
                if (const scene_mark& each = marks_[next->second];
                    within(each.from(centre), view_, each.radius)) {
                    found.push_back(next->second);
                }
            }
        }
    }

    /// `no_index` if there is none.
    [[nodiscard]] std::uint32_t index_of(actor_id key) const {
        const auto found = std::partition_point(
            marks_.begin(), marks_.end(), [key](const scene_mark& each) { return each.key < key; });
        return found != marks_.end() && found->key == key
                   ? static_cast<std::uint32_t>(found - marks_.begin())
                   : no_index;
    }

private:
    /// A row, and below it a column.
    using cell = std::int64_t;
    static constexpr cell row = cell{1} << 32U;
    using filed = std::pair<cell, std::uint32_t>;

    /// Whoever stands still is placed exactly.
    static bool still_holds(const course& old, const course& now) {
        return old.moving == now.moving && old.forced == now.forced && old.from.y == now.from.y &&
               is_within(old.at(now.since), now.from, now.moving == velocity{} ? 0_mm : 20_mm);
    }

    /// That a cast's last hit or a zone's pulse has landed on time is no news, since a client reads
    /// the clock.
    static void keep_landed_hit(const actor_replica& old, actor_replica& now, instant at) {
        if (now.cast && !now.cast->next_hit && old.cast && old.cast->number == now.cast->number &&
            old.cast->next_hit && old.cast->next_hit->at <= at) {
            now.cast->next_hit = old.cast->next_hit;
        }
    }
    static void keep_landed_hit(const lasting_replica& old, lasting_replica& now, instant at) {
        if (old.pulses.last == now.pulses.last && old.pulses.after(at) == now.pulses.hit) {
            now.pulses = old.pulses;
        }
    }

    [[nodiscard]] cell cell_of(position at) const {
        return (at.z.mm() + limits::coordinate_mm) / cell_mm_ * row +
               (at.x.mm() + limits::coordinate_mm) / cell_mm_;
    }

    /// One for each mark, and then spares.
    std::vector<entry> entries_;
    std::vector<scene_mark> marks_;
    std::vector<entry> earlier_;
    std::size_t earlier_count_ = 0;
    std::size_t passed_ = 0;
    edition number_ = 0;
    bool follows_courses_ = true;
    distance view_;
    std::int64_t cell_mm_ = 1;
    std::vector<filed> cells_;
};

/// One step as clients may be shown it, worked out once for all of them.
struct scene {
    edition number = 0;
    scene_layer<actor_replica> actors{};
    scene_layer<lasting_replica> things{};
    std::vector<event> events{};
    std::map<actor_id, std::string> labels{};

    void publish(const simulation& sim, std::span<const event> happened, const server_def& def) {
        ++number;
        events.reserve(sim.events.capacity());
        events.assign(happened.begin(), happened.end());
        std::erase_if(labels,
                      [&](const auto& each) { return sim.actors.find(each.first) == nullptr; });
        actors.begin(number, def.sends_movement);
        publish_actors(sim);
        actors.finish(def.view);
        publish_things(sim);
        things.finish(def.view);
    }

    /// In order of id. It is kept for its room.
    std::vector<actor_id> everyone{};

private:
    static actor_id if_unseen(const simulation& sim, actor_id id) {
        const actor_record* actor = sim.actors.find(id);
        return actor != nullptr && actor->has_tag(built_in_tag::unseen) ? id : actor_id{};
    }

    void publish_actors(const simulation& sim) {
        everyone.clear();
        everyone.reserve(sim.actors.size());
        for (const actor_record& actor : sim.actors.records()) {
            if (actor.id) {
                everyone.push_back(actor.id);
            }
        }
        std::sort(everyone.begin(), everyone.end());
        for (const actor_id id : everyone) {
            const actor_record& actor = *sim.actors.find(id);
            actor_replica replica = capture(sim, actor, actors.take_spare());
            replica.look.is_owner_unseen = bool{if_unseen(sim, replica.look.owner)};
            if (const auto label = labels.find(id); label != labels.end()) {
                replica.look.label = label->second;
            }
            if (replica.cast && replica.cast->next_hit && replica.cast->next_hit->on) {
                replica.cast->next_hit->centre = {}; // Or it would be news at each stride.
            }
            actors.add({.key = id,
                        .replica = std::move(replica),
                        .radius = actor.radius,
                        .reveals = {if_unseen(sim, id)}});
        }
    }

    void publish_things(const simulation& sim) {
        things.begin(number);
        for (const any_lasting& any : sim.lasting.all()) {
            const lasting_effect& each = shared_part(any);
            if (const std::optional<thing_info> info = info_of(each, sim.now)) {
                things.add({.key = lasting_table::owner_for(each),
                            .replica = capture(each, *info, sim.now),
                            .radius = info->size.extent(),
                            .reveals = {if_unseen(sim, each.context.source),
                                        if_unseen(sim, each.target)}});
            }
        }
    }
};

} // namespace windup::detail
