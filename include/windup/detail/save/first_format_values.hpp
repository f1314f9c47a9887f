#pragma once

// Format 1 had each piece of state's fields in a fixed order, with no tags.

#include <windup/detail/save/codec.hpp>

namespace windup::detail {

/// Reads values in the order given. A number, an id or a definition is as in today's format, and a
/// piece of state is `read_state(in, value)`. After a fault, they are all zero.
class v1_reader {
public:
    byte_reader& source;

    template <class... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }

    template <class T>
    T next() {
        T value{};
        read(value);
        return value;
    }

    /// One of an enum that had that many members.
    template <class Enum>
    Enum member(std::int64_t count) {
        return static_cast<Enum>(bounded(source, std::int64_t{}, 0, count - 1));
    }

    /// Calls `read_item()` for each item of a list.
    template <class Read>
    void each(Read read_item) {
        code_length(source, 0, 0, SIZE_MAX, [&](std::size_t size) {
            for (std::size_t i = 0; i < size && !source.failed(); ++i) {
                read_item();
            }
        });
    }

private:
    template <class T>
    void read(T& value) {
        if constexpr (requires { read_state(*this, value); }) {
            read_state(*this, value);
        } else {
            static_assert(!has_stored_fields<T>);
            code(source, value);
        }
    }

    template <class Item, class Allocator>
    void read(std::vector<Item, Allocator>& items) {
        code_list(source, items, SIZE_MAX, [this](Item& item) { this->read(item); });
    }
};

inline void read_state(v1_reader& in, velocity& moving) {
    in(moving.x_um_per_s, moving.z_um_per_s);
}

} // namespace windup::detail
