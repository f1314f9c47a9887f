#pragma once

// What calls give back through pointers.

#include "sizes.hpp"

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

namespace windup::c {

/// Where a call puts its answer, which is 0 until it has one.
template <class T>
T& cleared(T* into) {
    if (into == nullptr) {
        fail(WINDUP_BAD_ARGUMENT, "a pointer for the answer", "is null");
    }
    *into = {};
    return *into;
}

/// The lists and text that one call has given out. It keeps its memory for the next.
class output {
public:
    void clear() {
        bytes_used_ = 0;
        texts_used_ = 0;
    }

    /// More room at the end of the list, which may move it.
    char* extend(std::size_t bytes) {
        if (bytes > list_.size() - bytes_used_) {
            list_.resize((bytes_used_ + bytes) * 2);
        }
        return list_.data() + std::exchange(bytes_used_, bytes_used_ + bytes);
    }

    [[nodiscard]] const char* list() const { return list_.data(); }

    /// A copy that ends in a zero.
    const char* keep(std::string_view text) {
        if (texts_used_ == texts_.size()) {
            texts_.emplace_back();
        }
        return texts_[texts_used_++].assign(text).c_str();
    }

    const std::uint8_t* keep(std::span<const std::uint8_t> data) {
        return reinterpret_cast<const std::uint8_t*>(
            keep(std::string_view{reinterpret_cast<const char*>(data.data()), data.size()}));
    }

private:
    std::vector<char> list_;
    std::size_t bytes_used_ = 0;
    std::deque<std::string> texts_;
    std::size_t texts_used_ = 0;
};

/// Lays out a list with the program's size for each item.
template <class Item>
class list_writer {
public:
    output& room;

    list_writer(output& into, const Item** items, std::size_t size, std::size_t* count)
        : room{into}, items_{cleared(items)}, count_{cleared(count)}, size_{size} {
        check_size<Item>(items, size);
    }

    /// For items that can never grow.
    list_writer(output& into, const Item** items, std::size_t* count)
        : room{into}, items_{cleared(items)}, count_{cleared(count)} {}

    void add(const Item& item) {
        add_all(std::span{&item, 1}, [](const Item& same) { return same; });
    }

    template <class From, std::size_t Extent, class Convert>
    void add_all(std::span<const From, Extent> more, Convert convert) {
        const std::size_t size = size_;
        char* into = room.extend(size * more.size());
        for (const From& each : more) {
            copy_struct(into, convert(each), size);
            into += size;
        }
        note_added(more.size());
    }

    void add_bytes(std::span<const std::uint8_t> more) {
        std::copy(more.begin(), more.end(), room.extend(more.size()));
        note_added(more.size());
    }

private:
    void note_added(std::size_t count) {
        items_ = reinterpret_cast<const Item*>(room.list());
        count_ += count;
    }

    const Item*& items_;
    std::size_t& count_;
    std::size_t size_ = sizeof(Item);
};

inline void list_problems(list_writer<windup_problem> list, std::span<const problem> problems) {
    for (const problem& each : problems) {
        list.add({.file = list.room.keep(each.file),
                  .path = list.room.keep(each.path),
                  .cause = list.room.keep(each.cause),
                  .text = list.room.keep(to_string(each)),
                  .line = static_cast<std::int64_t>(each.line)});
    }
}

} // namespace windup::c
