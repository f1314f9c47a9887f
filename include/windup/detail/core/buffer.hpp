#pragma once

#include <windup/detail/core/arithmetic.hpp>
#include <windup/detail/core/memory.hpp>

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace windup::detail {

/// The bytes of a `buffer`. What is seldom run works on these, so that it is compiled once.
struct byte_block {
    /// A pair of cache lines, so that an item straddles no more than it must.
    static constexpr std::size_t alignment = 128;

    void* first = nullptr;
    std::size_t size = 0;
    std::size_t room = 0;
};

WINDUP_APART inline void free_bytes(void* first, std::size_t room) {
    free_block(first, room, byte_block::alignment);
}

/// Moves the bytes to a new block with room for that many items.
WINDUP_RARE inline void* move_bytes(byte_block old, std::size_t items, std::size_t item_bytes) {
    // A count too large to multiply asks for more than there is, and so fails as usual.
    void* const grown = allocate_block(
        least<std::size_t>(items, PTRDIFF_MAX / item_bytes) * item_bytes, byte_block::alignment);
    if (old.size != 0) {
        std::memcpy(grown, old.first, old.size);
    }
    free_bytes(old.first, old.room);
    return grown;
}

/// A growing array of plain data, which holds a world's state. Unlike std::vector, it is copied as
/// bytes, a copy has as much room as the original, and it compiles quickly.
template <class T>
class buffer {
public:
    using value_type = T;

    buffer() = default;
    WINDUP_APART buffer(const buffer& other) { *this = other; }
    buffer(buffer&& other) noexcept { swap(other); }
    ~buffer() { free_bytes(first_, bytes_to(limit_)); }

    WINDUP_APART buffer& operator=(const buffer& other) {
        if (this != &other) {
            clear();
            reserve(other.capacity());
            append(other.begin(), other.size());
        }
        return *this;
    }

    buffer& operator=(buffer&& other) noexcept {
        swap(other);
        return *this;
    }

    void swap(buffer& other) noexcept {
        first_ = std::exchange(other.first_, first_);
        end_ = std::exchange(other.end_, end_);
        limit_ = std::exchange(other.limit_, limit_);
    }

    /// The `std::span` of older libc++ converts only from what has this.
    [[nodiscard]] T* data() { return first_; }
    [[nodiscard]] const T* data() const { return first_; }
    [[nodiscard]] T* begin() { return first_; }
    [[nodiscard]] T* end() { return end_; }
    [[nodiscard]] T& back() { return end_[-1]; }
    T& operator[](std::size_t index) { return first_[index]; }

    [[nodiscard]] const T* begin() const { return first_; }
    [[nodiscard]] const T* end() const { return end_; }
    const T& operator[](std::size_t index) const { return first_[index]; }

    [[nodiscard]] bool empty() const { return first_ == end_; }
    [[nodiscard]] bool is_full() const { return end_ == limit_; }
    [[nodiscard]] std::size_t size() const { return as_size(end_ - first_); }
    [[nodiscard]] std::size_t capacity() const { return as_size(limit_ - first_); }

    /// Takes the members of the new item, in order. None of them may be in this buffer.
    template <class... Members>
    WINDUP_INLINE T& add(const Members&... members) {
        return *::new (extend()) T{members...};
    }

    /// Takes no branch on the condition, for one that is as good as random.
    WINDUP_INLINE void add_if(bool wanted, T item) {
        add(item);
        end_ -= wanted ? 0 : 1;
    }

    /// Room at the end, in which the caller must construct an item.
    WINDUP_INLINE void* extend() {
        if (end_ == limit_) {
            grow_for(1);
        }
        return end_++;
    }

    /// The items come from outside this buffer.
    void append(const T* items, std::size_t count) {
        if (count != 0) {
            make_room_for(count);
            std::memcpy(static_cast<void*>(end_), items, count * sizeof(T));
            end_ += count;
        }
    }

    void resize(std::size_t count, const T& filler = {}) {
        make_room_for(count - least(count, size()));
        for (; end_ < first_ + count; ++end_) {
            ::new (static_cast<void*>(end_)) T{filler};
        }
        end_ = first_ + count;
    }

    void pop_back() { --end_; }
    void clear() { end_ = first_; }

    /// Drops the items from this one on.
    void cut_at(T* new_end) { end_ = new_end; }

    /// The count is above 0.
    void drop_front(std::size_t count) {
        end_ -= count;
        std::memmove(static_cast<void*>(first_), first_ + count, size() * sizeof(T));
    }

    void reserve(std::size_t items) {
        if (items > capacity()) {
            move_to_room_for(items);
        }
    }

private:
    [[nodiscard]] std::size_t bytes_to(const T* end) const {
        return as_size(end - first_) * sizeof(T);
    }

    void make_room_for(std::size_t more) {
        if (more > as_size(limit_ - end_)) {
            grow_for(more);
        }
    }

    WINDUP_RARE void grow_for(std::size_t more) {
        move_to_room_for(most(size() + more, capacity() * 2 + 8));
    }

    WINDUP_RARE void move_to_room_for(std::size_t items) {
        static_assert(std::is_trivially_copyable_v<T>);
        const std::size_t kept = size();
        first_ = static_cast<T*>(
            move_bytes({first_, bytes_to(end_), bytes_to(limit_)}, items, sizeof(T)));
        end_ = first_ + kept;
        limit_ = first_ + items;
    }

    T* first_ = nullptr;
    T* end_ = nullptr;
    T* limit_ = nullptr;
};

} // namespace windup::detail
