#pragma once

#include <windup/detail/save/actor_image.hpp>
#include <windup/detail/save/codec.hpp>

namespace windup::detail {

WINDUP_API void code_value(byte_reader& archive, actor_image& image) {
    code_fields(archive, image);
}

} // namespace windup::detail
