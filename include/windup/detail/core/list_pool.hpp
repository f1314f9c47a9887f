#pragma once

#include <windup/detail/core/buffer.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace windup::detail {

/// Where one list lives in a `list_pool`. Its capacity is the pool's smallest, times a power of
/// two.
struct list_handle {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
};

/// Which parts of a `list_pool` are free.
class list_blocks {
public:
    /// Where a list starts once it has that size. Its old block is free if that differs.
    WINDUP_APART std::uint32_t start_for(list_handle at, std::uint32_t size) {
        const unsigned from = size_class(at.size);
        const unsigned to = size_class(size);
        if (from == to) {
            return at.start;
        }
        const std::uint32_t start = take_block(to);
        if (from != 0) {
            next_free_[at.start / smallest_] = first_free_[from];
            first_free_[from] = at.start / smallest_ + 1;
        }
        return start;
    }

    /// How many items all the blocks hold.
    [[nodiscard]] std::size_t extent() const { return next_free_.size() * smallest_; }

    void set_smallest(std::uint32_t items) { smallest_ = next_free_.empty() ? items : smallest_; }
    void reserve(std::size_t items) { next_free_.reserve(items / smallest_); }

private:
    /// 0 for an empty list, and one more for each doubling of the smallest room.
    [[nodiscard]] unsigned size_class(std::uint32_t size) const {
        return size <= smallest_
                   ? (size == 0 ? 0U : 1U)
                   : 1 + static_cast<unsigned>(std::bit_width((size - 1) / smallest_));
    }

    std::uint32_t take_block(unsigned kind) {
        if (kind == 0) {
            return 0;
        }
        if (const std::uint32_t link = first_free_[kind]; link != 0) {
            first_free_[kind] = next_free_[link - 1];
            return (link - 1) * smallest_;
        }
        const auto start = static_cast<std::uint32_t>(extent());
        next_free_.resize(next_free_.size() + (std::size_t{1} << (kind - 1)));
        return start;
    }

    std::uint32_t smallest_ = 4;
    // Free blocks of each size are chained by links: start / smallest + 1, or 0 at the end.
    buffer<std::uint32_t> next_free_;
    std::array<std::uint32_t, 34> first_free_{};
};

/// Many small lists in one array, so that copying them all is one copy and growth rarely
/// allocates. Changing the size of one list invalidates every span and reference into the pool.
template <class T>
class list_pool {
public:
    /// Gives one list the part of std::vector's interface that the rules use.
    class list {
    public:
        list(list_pool& pool, list_handle& handle) : pool_{pool}, handle_{handle} {}

        T* begin() { return pool_[handle_].data(); }
        T* end() { return begin() + handle_.size; }
        [[nodiscard]] std::size_t size() const { return handle_.size; }
        void resize(std::size_t size) { pool_.resize(handle_, static_cast<std::uint32_t>(size)); }

    private:
        list_pool& pool_;
        list_handle& handle_;
    };

    std::span<T> operator[](list_handle at) { return {items_.begin() + at.start, at.size}; }
    std::span<const T> operator[](list_handle at) const {
        return {items_.begin() + at.start, at.size};
    }
    [[nodiscard]] const T* data() const { return items_.begin(); }
    list edit(list_handle& at) { return {*this, at}; }

    WINDUP_APART void resize(list_handle& at, std::uint32_t size) {
        const std::uint32_t kept = least(at.size, size);
        const std::uint32_t start = blocks_.start_for(at, size);
        items_.resize(blocks_.extent());
        if (start != at.start && kept != 0) {
            std::memcpy(static_cast<void*>(&items_[start]), &items_[at.start], kept * sizeof(T));
        }
        at.start = start;
        std::fill_n(items_.begin() + at.start + kept, size - kept, T{});
        at.size = size;
    }

    /// The items come from outside the pool.
    void assign(list_handle& at, std::span<const T> items) {
        resize(at, static_cast<std::uint32_t>(items.size()));
        std::copy(items.begin(), items.end(), items_.begin() + at.start);
    }

    T& insert(list_handle& at, std::size_t index, T item) {
        resize(at, at.size + 1);
        T* const first = items_.begin() + at.start;
        std::copy_backward(first + index, first + at.size - 1, first + at.size);
        return first[index] = item;
    }

    /// Keeps the order of the rest.
    void erase(list_handle& at, std::size_t index) {
        T* const first = items_.begin() + at.start;
        std::copy(first + index + 1, first + at.size, first + index);
        resize(at, at.size - 1);
    }

    /// The least room that a list takes. It does nothing once there has been a list.
    void set_smallest(std::uint32_t items) { blocks_.set_smallest(items); }

    void reserve(std::size_t items) {
        items_.reserve(items);
        blocks_.reserve(items);
    }

private:
    buffer<T> items_;
    list_blocks blocks_;
};

} // namespace windup::detail
