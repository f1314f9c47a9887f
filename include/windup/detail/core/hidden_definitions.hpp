#pragma once

#include <windup/detail/core/hidden.hpp>
#include <windup/detail/core/memory.hpp>

namespace windup::detail {

template <class T>
template <class... Arguments>
hidden<T>::hidden(std::in_place_t /*make*/, Arguments&&... arguments) {
    // It gives the block back if the constructor throws.
    struct block {
        void* at = allocate_block(sizeof(T), alignof(T));
        ~block() { free_block(at, sizeof(T), alignof(T)); }
    } room;
    value_ = ::new (room.at) T(std::forward<Arguments>(arguments)...);
    room.at = nullptr;
}

template <class T>
hidden<T>::hidden(const hidden& other) : hidden{std::in_place, *other} {}

template <class T>
hidden<T>::hidden(hidden&& other) noexcept : hidden{std::in_place, std::move(*other)} {}

template <class T>
// NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): the value handles it.
hidden<T>& hidden<T>::operator=(const hidden& other) {
    *value_ = *other;
    return *this;
}

template <class T>
hidden<T>& hidden<T>::operator=(hidden&& other) noexcept {
    *value_ = std::move(*other);
    return *this;
}

template <class T>
hidden<T>::~hidden() {
    value_->~T();
    free_block(value_, sizeof(T), alignof(T));
}

} // namespace windup::detail
