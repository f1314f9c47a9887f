#pragma once

#include <windup/detail/core/linkage.hpp>

#include <type_traits>
#include <utility>

namespace windup::detail {

/// The part of a `shared` that is the same for every type.
class any_shared {
public:
    any_shared() = default;
    any_shared(const any_shared& other) noexcept;
    any_shared(any_shared&& other) noexcept;
    any_shared& operator=(any_shared other) noexcept;
    ~any_shared();

    explicit operator bool() const { return value_ != nullptr; }

protected:
    /// Its last copy will call `destroy(value_)`.
    void own(void (*destroy)(const void*));

    const void* value_ = nullptr;

private:
    struct owners;
    owners* owners_ = nullptr;
};

/// A value that copies share, also across threads. It stands in for `std::shared_ptr`, whose header
/// would be a ninth of the time to compile a file that steps a world.
template <class T>
class shared : public any_shared {
public:
    shared() = default;
    /// Makes it read-only.
    template <class Editable>
    requires std::is_same_v<const Editable, T> shared(shared<Editable> other)
        : any_shared{std::move(other)} {}

    /// `T` is `Made`, or void.
    template <class Made = T, class... Arguments>
    static shared make(Arguments&&... arguments) {
        shared made;
        made.own([](const void* value) { delete static_cast<const Made*>(value); });
        made.value_ = new Made(std::forward<Arguments>(arguments)...);
        return made;
    }

    /// The value must outlast every copy.
    static shared borrow(T* value) {
        shared made;
        made.value_ = value;
        return made;
    }

    [[nodiscard]] T* get() const { return static_cast<T*>(const_cast<void*>(value_)); }
    T* operator->() const { return get(); }
    auto& operator*() const { return *get(); }
};

} // namespace windup::detail

#if !defined(WINDUP_COMPILED)
#include <windup/detail/core/shared_definitions.hpp>
#endif
