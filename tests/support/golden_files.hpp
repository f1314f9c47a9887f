#pragma once

#include "helpers.hpp"

#include <windup/detail/io/source_text.hpp>
#include <windup/detail/save/bytes.hpp>

#include <fstream>

namespace test {

inline std::string golden_path(std::string_view name) {
    return fmt::format(WINDUP_SOURCE_DIR "/tests/golden/{}", name);
}

inline bytes golden(std::string_view name) {
    const std::string text = *detail::read_file(golden_path(name));
    return {text.begin(), text.end()};
}

/// One that exists has been released, and stays as it is.
void write_golden(std::string_view name, const auto& data) {
    if (!std::filesystem::exists(golden_path(name))) {
        REQUIRE((std::ofstream{golden_path(name), std::ios::binary}
                 << std::string{data.begin(), data.end()})
                    .good());
    }
}

} // namespace test
