#pragma once

#include <windup/detail/core/hints.hpp>
#include <windup/detail/core/shared.hpp>

#include <atomic>

namespace windup::detail {

struct any_shared::owners {
    std::atomic<std::size_t> count;
    void (*destroy)(const void*);
};

WINDUP_API void any_shared::own(void (*destroy)(const void*)) {
    owners_ = new owners{1, destroy};
}

// A definition holds many of these, so inlining them would be slow to compile.

WINDUP_APART WINDUP_API any_shared::any_shared(const any_shared& other) noexcept
    : value_{other.value_}, owners_{other.owners_} {
    if (owners_ != nullptr) {
        owners_->count.fetch_add(1, std::memory_order_relaxed);
    }
}

WINDUP_APART WINDUP_API any_shared::any_shared(any_shared&& other) noexcept
    : value_{std::exchange(other.value_, nullptr)}, owners_{std::exchange(other.owners_, nullptr)} {
}

WINDUP_APART WINDUP_API any_shared& any_shared::operator=(any_shared other) noexcept {
    std::swap(value_, other.value_);
    std::swap(owners_, other.owners_);
    return *this;
}

WINDUP_APART WINDUP_API any_shared::~any_shared() {
    if (owners_ != nullptr && owners_->count.fetch_sub(1, std::memory_order_acq_rel) == 1) {
        owners_->destroy(value_);
        delete owners_;
    }
}

} // namespace windup::detail
