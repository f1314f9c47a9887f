#pragma once

#include <windup/core/hints.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace windup::detail {

/// A growing array for the hottest paths. Unlike std::vector's, its `add` is always inlined and
/// builds no temporary, and a copy reserves as much room as the original.
template <class T>
class buffer {
public:
    buffer() = default;
    buffer(const buffer& other) { *this = other; }
    buffer(buffer&& other) noexcept { swap(other); }
    ~buffer() { release(); }

    buffer& operator=(const buffer& other) {
        if (this != &other) {
            clear();
            reserve(other.capacity());
            end_ = std::uninitialized_copy(other.begin(), other.end(), first_);
        }
        return *this;
    }
    buffer& operator=(buffer&& other) noexcept {
        swap(other);
        return *this;
    }

    void swap(buffer& other) noexcept {
        std::swap(first_, other.first_);
        std::swap(end_, other.end_);
        std::swap(limit_, other.limit_);
    }

    [[nodiscard]] T* begin() const { return first_; }
    [[nodiscard]] T* end() const { return end_; }
    [[nodiscard]] T& back() const { return end_[-1]; }
    [[nodiscard]] bool empty() const { return first_ == end_; }
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - first_); }

    /// Takes the members of the new item, in order.
    template <class... Members>
    WINDUP_INLINE T& add(const Members&... members) {
        return *::new (extend()) T{members...};
    }

    /// Room at the end, in which the caller must construct an item.
    WINDUP_INLINE void* extend() {
        if (end_ == limit_) {
            reserve(capacity() * 2 + 16);
        }
        return end_++;
    }

    void pop_back() { --end_; }
    void clear() { end_ = first_; }
    void drop_front(std::size_t count) { end_ = std::copy(first_ + count, end_, first_); }

    WINDUP_RARE void reserve(std::size_t items) {
        if (items > capacity()) {
            T* const moved = std::allocator<T>{}.allocate(items);
            end_ = std::uninitialized_copy(first_, end_, moved);
            release();
            first_ = moved;
            limit_ = moved + items;
        }
    }

private:
    static_assert(std::is_trivially_destructible_v<T>);

    [[nodiscard]] std::size_t capacity() const { return static_cast<std::size_t>(limit_ - first_); }

    void release() {
        if (first_ != nullptr) {
            std::allocator<T>{}.deallocate(first_, capacity());
        }
    }

    T* first_ = nullptr;
    T* end_ = nullptr;
    T* limit_ = nullptr;
};

} // namespace windup::detail
