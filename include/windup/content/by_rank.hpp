#pragma once

#include <windup/content/fields.hpp>

#include <concepts>
#include <initializer_list>
#include <span>
#include <vector>

namespace windup {

/// One value, or one for each of a skill's ranks from the first. Higher ranks get the last.
template <class T>
class by_rank {
public:
    by_rank() = default;
    template <std::convertible_to<T> Value>
    by_rank(Value only) : first_(only) {}
    by_rank(std::initializer_list<T> each)
        : by_rank{std::span<const T>{each.begin(), each.size()}} {}
    explicit by_rank(std::span<const T> each) {
        if (!each.empty()) {
            first_ = each.front();
            later_.assign(each.begin() + 1, each.end());
        }
    }

    /// How many ranks are written.
    [[nodiscard]] std::int32_t size() const { return static_cast<std::int32_t>(later_.size()) + 1; }

    [[nodiscard]] T at(std::int32_t rank) const {
        return rank <= 1 || later_.empty()
                   ? first_
                   : later_[static_cast<std::size_t>(detail::least(rank, size()) - 2)];
    }

private:
    friend struct detail::value_access;

    T first_{};
    std::vector<T> later_;
};

} // namespace windup
