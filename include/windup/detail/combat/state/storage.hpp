#pragma once

// The members of `lasting_table` that are behind the compile boundary.

#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/content/outside_effects.hpp>
#include <windup/detail/core/shared.hpp>

#include <algorithm>
#include <utility>

namespace windup::detail {

WINDUP_API void lasting_table::file(std::size_t place) {
    const lasting_effect& each = shared_part(all_[place]);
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
        for_each([&](const lasting_effect& each) { count_for(each.context.root, 1); });
    }
    return size() < limits::things && as_size(count_for(root, 0)) < limits::things_per_cause;
}

WINDUP_API lasting_effect& lasting_table::add(const effect& what, any_lasting any) {
    if (ended_ > all_.size() / 2) {
        std::erase_if(all_, [](const any_lasting& each) { return !shared_part(each).what; });
        ended_ = 0;
        list_owners();
    }
    lasting_effect& made = shared_part(any);
    count_for(made.context.root, 1);
    made.number = ++last_number_;
    made.what =
        what.identity == 0 ? shared<const effect>::make(what) : shared<const effect>::borrow(&what);
    all_.push_back(std::move(any));
    if (sent_at_.capacity() < all_.size()) {
        list_owners();
    } else {
        file(all_.size() - 1);
    }
    return shared_part(all_.back());
}

WINDUP_APART WINDUP_API std::size_t lasting_table::search_for(actor_id owner) const {
    const actor_id* found = std::lower_bound(owners_.begin(), owners_.end(), owner);
    return found != owners_.end() && *found == owner ? as_size(found - owners_.begin())
                                                     : owners_.size();
}

WINDUP_API void lasting_table::end(lasting_effect& over) {
    lists.resize(over.reached, 0);
    if (is_one_of<launch>(*over.what)) {
        lists.resize(static_cast<projectile&>(over).ahead, 0);
    }
    count_for(over.context.root, -1);
    over.what = {};
    ++ended_;
}

WINDUP_API void lasting_table::resume(game_vector<any_lasting> saved, std::uint64_t last_number) {
    all_ = std::move(saved);
    list_owners();
    last_number_ = last_number;
}

WINDUP_API void lasting_table::reserve(std::size_t count) {
    all_.reserve(count == 0 ? 0 : count * 2 + 2);
    owners_.reserve(all_.capacity());
    lists.reserve(count * 8);
    list_owners();
}

} // namespace windup::detail
