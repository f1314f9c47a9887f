#pragma once

#include <windup/core/result.hpp>

#include <string_view>

namespace windup::detail {

inline problem gone(std::string_view noun, const std::string& name) {
    return {.file = "save",
            .cause = "the " + std::string{noun} + " " + name +
                     " is no longer in the content, and was left out"};
}

} // namespace windup::detail
