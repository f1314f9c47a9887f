#pragma once

#include <utility>

namespace windup::detail {

/// Holds a value whose type a public header does not show. It copies and moves as that value does,
/// and is never null, so its address lasts through an assignment. The members of its owner that
/// copy or destroy it are defined where `hidden_definitions.hpp` is included.
template <class T>
class hidden {
public:
    template <class... Arguments>
    explicit hidden(std::in_place_t /*make*/, Arguments&&... arguments);
    hidden(const hidden& other);
    hidden(hidden&& other) noexcept;
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): the value handles it.
    hidden& operator=(const hidden& other);
    hidden& operator=(hidden&& other) noexcept;
    ~hidden();

    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_; }
    const T* operator->() const { return value_; }

private:
    T* value_;
};

} // namespace windup::detail
