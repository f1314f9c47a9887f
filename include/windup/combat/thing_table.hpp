#pragma once

#include <windup/combat/cause.hpp>
#include <windup/content/fingerprint.hpp>

namespace windup::detail {

/// A projectile, a zone, or the effects that wait for a dash to arrive.
struct thing {
    /// Counts up from 1.
    std::uint64_t number = 0;
    /// Null once it is over. It owns only an effect that is not part of the content.
    std::shared_ptr<const effect> what{};
    cause why{};
    instant due{};
    /// A zone's centre, or where a projectile last took its heading.
    position from{};
    flat heading{};
    instant since{};
    /// Along the heading: how far it has been checked, may fly, and is clear of walls.
    distance flown{};
    distance range{};
    distance clear = everywhere;
    /// Whom it follows, was placed on or dashes at, and where they were.
    actor_id target{};
    position goal{};
    /// The pulses that are done, or the `shove::count` of its dash.
    std::uint32_t count = 0;
    /// Those whom it has struck, and those who were ahead of it when it last woke.
    list_handle pierced{};
    list_handle ahead{};
};

/// The things in a world, in order of number. Adding one moves the rest.
class thing_table {
public:
    list_pool<actor_id> pierced;

    [[nodiscard]] std::size_t size() const { return all_.size() - ended_; }

    /// Those that are over are among them.
    [[nodiscard]] std::span<thing> all() { return all_; }
    [[nodiscard]] std::span<const thing> all() const { return all_; }

    thing& add(const effect& what, thing made) {
        if (ended_ > all_.size() / 2) {
            std::erase_if(all_, [](const thing& each) { return !each.what; });
            ended_ = 0;
            list_owners();
        }
        made.number = ++last_number_;
        made.what = what.identity == 0 ? std::make_shared<const effect>(what) : borrowed(what);
        owners_.add(owner_for(made));
        return all_.emplace_back(std::move(made));
    }

    static std::shared_ptr<const effect> borrowed(const effect& in_content) {
        return {std::shared_ptr<const effect>{}, &in_content};
    }

    /// Its timer's owner, whose slot is one that exists.
    static actor_id owner_for(const thing& timed) {
        return actor_id{timed.number << actor_id::slot_bits};
    }

    /// Null if it is over.
    WINDUP_APART thing* find(actor_id owner) {
        if (owners_.empty()) {
            return nullptr;
        }
        std::size_t place = 0;
        for (std::size_t count = owners_.size(); count > 1; count -= count / 2) {
            place += owners_[place + count / 2] <= owner ? count / 2 : 0;
        }
        return owners_[place] == owner && all_[place].what ? &all_[place] : nullptr;
    }

    [[nodiscard]] std::uint64_t last_number() const { return last_number_; }

    /// For an empty table. They are in order of number.
    void resume(game_vector<thing> saved, std::uint64_t last_number) {
        all_ = std::move(saved);
        list_owners();
        last_number_ = last_number;
    }

    void end(thing& over) {
        pierced.resize(over.pierced, 0);
        pierced.resize(over.ahead, 0);
        over.what = nullptr;
        ++ended_;
    }

    void reserve(std::size_t things) {
        all_.reserve(things == 0 ? 0 : things * 2 + 2);
        owners_.reserve(all_.capacity());
        pierced.reserve(things * 8);
    }

    void hash_into(hasher& sum) const {
        sum.add(last_number_);
        for (const thing& each : all_) {
            if (each.what) {
                sum.add(each.number,
                        each.what->identity == 0 ? fingerprint{false}.of(*each.what)
                                                 : each.what->identity,
                        each.why, each.due, each.from, each.heading.x, each.heading.z, each.since,
                        each.flown, each.range, each.clear, each.target, each.goal, each.count);
                sum.add_each(pierced[each.pierced]).add_each(pierced[each.ahead]);
            }
        }
    }

private:
    void list_owners() {
        owners_.clear();
        for (const thing& each : all_) {
            owners_.add(owner_for(each));
        }
    }

    game_vector<thing> all_;
    /// Of each of those, packed for searching.
    buffer<actor_id> owners_;
    std::size_t ended_ = 0;
    std::uint64_t last_number_ = 0;
};

} // namespace windup::detail
