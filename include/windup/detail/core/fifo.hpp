#pragma once

#include <windup/detail/core/hints.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace windup::detail {

/// A queue in a ring that only grows. Each item has a serial number, which wraps.
template <class T>
class fifo {
public:
    fifo() : fifo{1} {}
    explicit fifo(std::size_t room)
        : items_(std::bit_ceil(room)), mask_{static_cast<std::uint32_t>(items_.size() - 1)} {}

    [[nodiscard]] bool empty() const { return first_ == end_; }
    [[nodiscard]] std::uint32_t size() const { return end_ - first_; }
    /// The serial of the front, and that which the next item will have.
    [[nodiscard]] std::uint32_t first() const { return first_; }
    [[nodiscard]] std::uint32_t next() const { return end_; }

    T& operator[](std::uint32_t serial) { return items_[serial & mask_]; }
    const T& operator[](std::uint32_t serial) const { return items_[serial & mask_]; }
    [[nodiscard]] const T& front() const { return (*this)[first_]; }

    /// The new item holds whatever last had its place.
    WINDUP_INLINE T& push() {
        if (size() > mask_) [[unlikely]] {
            grow();
        }
        return (*this)[end_++];
    }
    WINDUP_INLINE void push(const T& item) { push() = item; }

    T pop() { return (*this)[first_++]; }
    void drop(std::uint32_t count) { first_ += count; }

private:
    WINDUP_RARE void grow() {
        fifo larger{items_.size() * 2};
        for (std::uint32_t serial = first_; serial != end_; ++serial) {
            larger[serial] = (*this)[serial];
        }
        items_.swap(larger.items_);
        mask_ = larger.mask_;
    }

    std::vector<T> items_;
    std::uint32_t mask_;
    std::uint32_t first_ = 0;
    std::uint32_t end_ = 0;
};

/// For serials that are less than half of their range apart.
constexpr bool is_earlier(std::uint32_t serial, std::uint32_t other) {
    return static_cast<std::int32_t>(serial - other) < 0;
}

} // namespace windup::detail
