#pragma once

#include <windup/detail/core/hints.hpp>

#include <cstddef>

// The standard's sort and searches are unrolled for long ranges. The rules' ranges are short, and
// these take a fraction of the code and of the time to compile.

namespace windup::detail {

/// A Shell sort. Equal items end in no fixed order.
template <class T, class Less>
void sort_range(T* first, T* last, Less is_before) {
    const std::ptrdiff_t count = last - first;
    for (std::ptrdiff_t gap = count; gap > 1;) {
        gap = gap < 12 ? 1 : (gap * 4 / 9) | 1;
        for (std::ptrdiff_t next = gap; next < count; ++next) {
            const T item = first[next];
            std::ptrdiff_t place = next;
            for (; place >= gap && is_before(item, first[place - gap]); place -= gap) {
                first[place] = first[place - gap];
            }
            first[place] = item;
        }
    }
}

template <class T>
void sort_range(T* first, T* last) {
    sort_range(first, last, [](const T& a, const T& b) { return a < b; });
}

/// Null if no item passes the test.
template <class Items, class Test>
WINDUP_INLINE auto* first_where(Items&& items, Test test) {
    for (auto& item : items) {
        if (test(item)) {
            return &item;
        }
    }
    return decltype(&*items.begin()){};
}

template <class Items, class Test>
WINDUP_INLINE bool any_is(const Items& items, Test test) {
    return first_where(items, test) != nullptr;
}

} // namespace windup::detail
