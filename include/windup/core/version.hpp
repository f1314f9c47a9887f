#pragma once

#include <string_view>

namespace windup {

/// As major.minor.patch. CMake reads it from here.
inline constexpr std::string_view version = "0.3.0";

} // namespace windup
