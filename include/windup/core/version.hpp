#pragma once

#include <cstdint>
#include <string_view>

namespace windup {

/// As major.minor.patch. CMake reads it from here.
inline constexpr std::string_view version = "0.3.0";

/// The newest content format that this release reads.
inline constexpr std::int32_t content_format = 1;

} // namespace windup
