#pragma once

#include <windup/detail/save/codec.hpp>
#include <windup/detail/save/world_image.hpp>

namespace windup::detail {

WINDUP_API void code_value(byte_reader& archive, world_image& image) {
    code_fields(archive, image);
}

WINDUP_API void code_value(byte_writer& archive, world_image& image) {
    code_fields(archive, image);
}

} // namespace windup::detail
