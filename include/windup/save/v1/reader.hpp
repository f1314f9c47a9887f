#pragma once

// How format 1 turns values into bytes. It is frozen: nothing in this folder may change meaning.

#include <windup/save/codec.hpp>

namespace windup::detail::v1 {

/// Reads values in the order given. After a fault, they are all zero.
class reader {
public:
    explicit reader(byte_reader& source) : source_{source} {}

    template <class... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }

    /// A signed number: its magnitude, with the sign in the lowest bit.
    std::int64_t number(std::int64_t low, std::int64_t high) {
        return bounded(source_, std::int64_t{}, low, high);
    }

private:
    template <class T>
    void read(T& value) {
        if constexpr (std::is_same_v<T, std::uint64_t>) {
            value = source_.bits(0);
        } else if constexpr (std::is_integral_v<T>) {
            value = static_cast<T>(
                number((std::numeric_limits<T>::min)(), (std::numeric_limits<T>::max)()));
        } else if constexpr (requires { value.read(*this); }) {
            value.read(*this);
        } else if constexpr (requires { value.value; }) {
            read(value.value); // An id.
        } else {
            code(source_, value); // A definition, which has tagged fields in every format.
        }
    }

    template <class Item>
    void read(std::vector<Item>& items) {
        code_list(source_, items, SIZE_MAX, [this](Item& item) { this->read(item); });
    }

    template <class Inner>
    void read(std::optional<Inner>& item) {
        if (number(0, 1) != 0) {
            read(item.emplace());
        }
    }

    void read(std::string& text) {
        text.resize(source_.count(0));
        for (char& letter : text) {
            letter = static_cast<char>(source_.bits(0));
        }
    }

    void read(fixed& amount) { amount = fixed::from_millionths(number(-INT64_MAX, INT64_MAX)); }
    void read(duration& time) { time = duration::from_us(number(0, INT64_MAX / 2)); }
    void read(distance& length) { length = distance::from_mm(number(-INT32_MAX, INT32_MAX)); }
    void read(velocity& moving) { (*this)(moving.x_um_per_s, moving.z_um_per_s); }

    void read(instant& at) {
        at = instant::from_us(number(INT64_MIN / 2, INT64_MAX));
        source_.insist(is_in_range(at), "a time is out of range");
    }

    void read(position& at) {
        (*this)(at.x, at.y, at.z);
        source_.insist(at.in_world(), "a place is outside the world");
    }

    void read(direction& way) {
        const fixed x = fixed::from_millionths(number(-1'000'000, 1'000'000));
        way = {x, fixed::from_millionths(number(-1'000'000, 1'000'000))};
    }

    void read(aim& aimed) {
        actor_id actor;
        direction way;
        (*this)(actor, way);
        aimed = actor ? aim{actor} : aim{way};
        if (position at; number(0, 1) != 0) {
            (*this)(at.x, at.y, at.z);
            aimed = at;
        }
    }

    byte_reader& source_;
};

/// Lets `read_whole` read one of this folder's types.
template <class T>
struct file {
    T contents{};
};

template <class T>
void code_value(byte_reader& source, file<T>& whole) {
    reader{source}(whole.contents);
}

} // namespace windup::detail::v1
