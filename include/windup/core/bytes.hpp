#pragma once

#include <cstdint>
#include <vector>

namespace windup {

/// A save or a datagram.
using bytes = std::vector<std::uint8_t>;

} // namespace windup
