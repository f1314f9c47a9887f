#pragma once

#include <cstddef>

namespace bench {

/// What has gone through operator new in this program, which has one thread.
struct heap_use {
    std::size_t allocations = 0;
    std::size_t live_bytes = 0;
};

heap_use heap_now();

} // namespace bench
