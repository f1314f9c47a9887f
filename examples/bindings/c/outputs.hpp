#pragma once

// What calls give back through pointers.

#include "sizes.hpp"

#include <deque>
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
    std::vector<char> items;

    void clear() {
        items.clear();
        texts_used_ = 0;
    }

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

    void add(const Item& item) { add_all({&item, 1}); }

    void add_all(std::span<const Item> more) {
        // With equal sizes, they are one block.
        const std::size_t together = size_ == sizeof(Item) ? more.size() : 1;
        for (std::size_t i = 0; i < more.size(); i += together) {
            const char* first = reinterpret_cast<const char*>(&more[i]);
            room.items.insert(room.items.end(), first, first + size_ * together);
        }
        items_ = reinterpret_cast<const Item*>(room.items.data());
        count_ += more.size();
    }

private:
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
