#pragma once

// The members of `simulation` and `lasting_table` that are behind the compile boundary.

#include <windup/combat/state/simulation.hpp>
#include <windup/content/outside_effects.hpp>

#include <algorithm>
#include <memory>
#include <utility>

namespace windup::detail {

WINDUP_API simulation::simulation(windup::content definitions)
    : content{std::move(definitions)}, actors{content.def().resources.size()} {}

WINDUP_API simulation::simulation(const simulation& other) = default;

WINDUP_API simulation::simulation(simulation&& other) noexcept = default;

WINDUP_API simulation& simulation::operator=(const simulation& other) = default;

WINDUP_API simulation& simulation::operator=(simulation&& other) noexcept = default;

WINDUP_API simulation::~simulation() = default;

WINDUP_API void lasting_table::file(std::size_t place) {
    const lasting_effect& each = all_[place];
    owners_.add(owner_for(each));
    places_[each.number & (places_.size() - 1)] = static_cast<std::uint32_t>(place);
    if (each.target && each.what && is_one_of<launch>(*each.what)) {
        sent_at_.add(static_cast<std::uint32_t>(place), each.target);
    }
}

WINDUP_API void lasting_table::list_owners() {
    is_counted_ = false;
    owners_.clear();
    sent_at_.reset(all_.capacity());
    places_.resize(sent_at_.capacity());
    for (std::size_t place = 0; place < all_.size(); ++place) {
        file(place);
    }
}

WINDUP_API std::int64_t lasting_table::count_for(std::uint64_t root, std::int64_t change) {
    return is_counted_ ? by_root_.add(most<std::uint64_t>(root, 1), change) : 0;
}

WINDUP_API bool lasting_table::has_room_for(std::uint64_t root) {
    if (size() < limits::things_per_cause) {
        return true;
    }
    if (!std::exchange(is_counted_, true)) {
        by_root_.clear();
        for (const lasting_effect& each : all_) {
            count_for(each.context.root, each.what ? 1 : 0);
        }
    }
    return size() < limits::things && as_size(count_for(root, 0)) < limits::things_per_cause;
}

WINDUP_API lasting_effect& lasting_table::add(const effect& what, lasting_effect made) {
    if (ended_ > all_.size() / 2) {
        std::erase_if(all_, [](const lasting_effect& each) { return !each.what; });
        ended_ = 0;
        list_owners();
    }
    count_for(made.context.root, 1);
    made.number = ++last_number_;
    made.what = what.identity == 0 ? std::make_shared<const effect>(what) : borrowed(what);
    all_.push_back(std::move(made));
    sent_at_.capacity() < all_.size() ? list_owners() : file(all_.size() - 1);
    return all_.back();
}

WINDUP_APART WINDUP_API std::size_t lasting_table::search_for(actor_id owner) const {
    const actor_id* found = std::lower_bound(owners_.begin(), owners_.end(), owner);
    return found != owners_.end() && *found == owner ? as_size(found - owners_.begin())
                                                     : owners_.size();
}

WINDUP_API void lasting_table::end(lasting_effect& over) {
    pierced.resize(over.pierced, 0);
    pierced.resize(over.ahead, 0);
    count_for(over.context.root, -1);
    over.what = nullptr;
    ++ended_;
}

WINDUP_API void lasting_table::resume(game_vector<lasting_effect> saved,
                                      std::uint64_t last_number) {
    all_ = std::move(saved);
    list_owners();
    last_number_ = last_number;
}

WINDUP_API void lasting_table::reserve(std::size_t count) {
    all_.reserve(count == 0 ? 0 : count * 2 + 2);
    owners_.reserve(all_.capacity());
    pierced.reserve(count * 8);
    list_owners();
}

template <class>
void lasting_table::hash_into(hasher& sum) const {
    sum.add(last_number_);
    for (const lasting_effect& each : all_) {
        if (each.what) {
            hash_stored(sum, each);
            sum.add(each.what->identity == 0 ? hash_of(*each.what) : each.what->identity);
            sum.add_each(pierced[each.pierced]).add_each(pierced[each.ahead]);
        }
    }
}

} // namespace windup::detail
