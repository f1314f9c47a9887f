#pragma once

#include <windup/actor/aim.hpp>
#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/save/bytes.hpp>

#include <limits>
#include <utility>

// How each kind of value becomes bytes. Nothing depends on a struct's layout or the platform.

namespace windup::detail {

template <class Archive, class T>
void code(Archive& archive, T& value);

template <class Archive, class... Parts>
void code_all(Archive& archive, Parts&... parts) {
    (code(archive, parts), ...);
}

inline constexpr std::string_view unknown_field =
    "it has a field that this release does not know, perhaps from a newer one";

inline constexpr std::string_view unknown_effect =
    "something that lasts holds an effect that these rules lack, perhaps one of a game's own";

template <class T>
concept is_definition =
    !has_stored_fields<T> &&
    (std::is_same_v<T, effect> || requires { describe(type_tag<T>{}, [](auto... /*field*/) {}); });

// definition_codec.hpp

void code_definition(byte_reader& archive, any_value value);
void code_definition(byte_writer& archive, any_value value);
void code_definition(byte_counter& archive, any_value value);

/// A piece of state: each field that is not at its default, after its tag, and then a 0.
template <class Archive, class T>
void code_fields(Archive& archive, T& value) {
    static_assert(has_unique_tags<T>(), "each stored field needs a tag of its own, from 1");
    if constexpr (Archive::reads) {
        value = T{};
        for (std::uint64_t tag = archive.bits(0); tag != 0; tag = archive.bits(0)) {
            bool known = false;
            stored_fields(type_tag<T>{}, [&](const stored& rule, auto member) {
                if (rule.tag == tag || (rule.old_tag != 0 && rule.old_tag == tag)) {
                    known = true;
                    code(archive, field_of(value, member));
                }
            });
            archive.require(known, unknown_field);
        }
    } else {
        const T usual{};
        stored_fields(type_tag<T>{}, [&](const stored& rule, auto member) {
            if (rule.always_written ||
                !is_default(field_of(std::as_const(value), member), field_of(usual, member))) {
                archive.bits(rule.tag);
                code(archive, field_of(value, member));
            }
        });
        archive.bits(0);
    }
}

/// A large type has plain overloads of this, so that it is compiled once.
template <class Archive, has_stored_fields T>
void code_value(Archive& archive, T& value) {
    code_fields(archive, value);
}

/// Codes a list's length, and then calls `code_items(length)`. Each item takes a byte or more.
template <class Archive, class Code>
void code_length(Archive& archive, std::size_t size, [[maybe_unused]] std::size_t item_bytes,
                 std::size_t limit, Code code_items) {
    size = archive.count(size);
    archive.require(size <= limit, "a list is too long");
    if constexpr (Archive::reads) {
        archive.take_memory(size * item_bytes);
        // A file's deepest effects, inside the lists of a recording.
        constexpr int deepest = limits::file_nesting + 8;
        archive.require(++archive.depth <= deepest, "its lists are nested too deep");
    }
    code_items(archive.failed() ? 0 : size);
    if constexpr (Archive::reads) {
        --archive.depth;
    }
}

template <class Archive, class Item, class Allocator, class Code>
void code_list(Archive& archive, std::vector<Item, Allocator>& items, std::size_t limit,
               Code code_item) {
    code_length(archive, items.size(), sizeof(Item), limit, [&](std::size_t size) {
        if constexpr (Archive::reads) {
            items.clear();
        }
        for (std::size_t i = 0; i < size && !archive.failed(); ++i) {
            code_item(Archive::reads ? items.emplace_back() : items[i]);
        }
    });
}

template <class Archive, class Item, class Allocator>
void code_value(Archive& archive, std::vector<Item, Allocator>& items) {
    code_list(archive, items, SIZE_MAX, [&](Item& item) { code(archive, item); });
}

template <class Archive>
void code_value(Archive& archive, std::string& text) {
    text.resize(archive.count(text.size()));
    for (char& letter : text) {
        letter = static_cast<char>(archive.bits(static_cast<unsigned char>(letter)));
    }
}

template <class Archive, class Inner>
void code_value(Archive& archive, std::optional<Inner>& item) {
    if (bounded(archive, item.has_value(), 0, 1)) {
        code(archive, item ? *item : item.emplace());
    }
}

template <class Archive, class Kind>
void code_value(Archive& archive, basic_id<Kind>& id) {
    code(archive, id.value);
}

template <class Archive>
void code_value(Archive& archive, team_id& team) {
    code(archive, team.value);
}

template <class Archive>
void code_value(Archive& archive, actor_id& id) {
    code(archive, id.value);
}

template <class Archive>
void code_value(Archive& archive, fixed& number) {
    number = fixed::from_millionths(bounded(archive, number.millionths(), -INT64_MAX, INT64_MAX));
}

template <class Archive>
void code_value(Archive& archive, duration& time) {
    time = duration::from_us(bounded(archive, time.us(), 0, INT64_MAX / 2));
}

template <class Archive>
void code_value(Archive& archive, instant& at) {
    at = instant::from_us(bounded(archive, at.us(), long_ago.us(), INT64_MAX));
    archive.require(is_in_range(at), "a time is out of range");
    at = is_in_range(at) ? at : instant{};
}

template <class Archive>
void code_value(Archive& archive, distance& length) {
    length = distance::from_mm(bounded(archive, length.mm(), -INT32_MAX, INT32_MAX));
}

template <class Archive>
void code_value(Archive& archive, position& at) {
    code_all(archive, at.x, at.y, at.z);
    archive.require(at.in_world(), "a place is outside the world");
}

template <class Archive>
void code_value(Archive& archive, direction& way) {
    std::array<std::int32_t, 2> parts = same_bits<std::array<std::int32_t, 2>>(way);
    for (std::int32_t& part : parts) {
        part = bounded(archive, part, -fixed::scale, fixed::scale);
    }
    way = {fixed::from_millionths(parts[0]), fixed::from_millionths(parts[1])};
}

/// A forged command may point outside the world, so a point here may too.
template <class Archive>
void code_value(Archive& archive, aim& aimed) {
    actor_id actor = aimed.actor();
    direction way = aimed.heading();
    position at = aimed.point().value_or(position{});
    code_all(archive, actor, way);
    if (bounded(archive, aimed.point().has_value(), 0, 1)) {
        code_all(archive, at.x, at.y, at.z);
        aimed = at;
    } else {
        aimed = actor ? aim{actor} : aim{way};
    }
}

/// Writes a value or reads into it. Enums are written as numbers, so their values only ever grow at
/// the end.
template <class Archive, class T>
void code(Archive& archive, T& value) {
    if constexpr (std::is_same_v<T, std::uint64_t>) {
        value = archive.bits(value);
    } else if constexpr (std::is_integral_v<T>) {
        value = bounded(archive, value, (std::numeric_limits<T>::min)(),
                        (std::numeric_limits<T>::max)());
    } else if constexpr (keyworded<T>) {
        value = bounded(archive, value, 0,
                        static_cast<std::int64_t>(keywords(type_tag<T>{}).size()) - 1);
    } else if constexpr (std::is_enum_v<T>) {
        value = bounded(archive, value, 0, (std::numeric_limits<std::underlying_type_t<T>>::max)());
    } else if constexpr (is_definition<T>) {
        code_definition(archive, any_of(value));
    } else {
        code_value(archive, value);
    }
}

/// Calls `write(byte_writer&)` to add to those bytes.
template <class Write>
void append_with(bytes& to, Write write) {
    byte_writer writer;
    writer.written.swap(to);
    write(writer);
    writer.written.swap(to);
}

template <class T>
void append(bytes& to, T& value) {
    append_with(to, [&](byte_writer& writer) { code(writer, value); });
}

template <class T>
bytes written(T& value) {
    bytes made;
    made.reserve(256);
    append(made, value);
    return made;
}

/// Returns the fault, which is empty if the bytes are exactly one such value.
template <class T>
std::string read_whole(std::span<const std::uint8_t> given, T& value, effect_kinds own = {}) {
    byte_reader reader{given};
    reader.own_effects = own;
    code(reader, value);
    reader.require(reader.at_end(), "it has bytes left over");
    return reader.fault;
}

} // namespace windup::detail
