#pragma once

#include <windup/actor/aim.hpp>
#include <windup/content/effect_fields.hpp>
#include <windup/content/lookup.hpp>
#include <windup/save/bytes.hpp>

#include <limits>

// How each kind of value becomes bytes. Nothing depends on a struct's layout or the platform.

namespace windup::detail {

template <class Archive, class T>
void code(Archive& archive, T& value);

template <class Archive, class... Parts>
void code_all(Archive& archive, Parts&... parts) {
    (code(archive, parts), ...);
}

/// Each field goes with a hash of its name, so a later release can add fields and still read this.
template <class Archive, described Def>
void code_fields(Archive& archive, Def& def) {
    if constexpr (Archive::reads) {
        for (std::uint64_t tag = archive.bits(0); tag != 0; tag = archive.bits(0)) {
            bool known = false;
            describe(type_tag<Def>{}, [&](const field& rule, auto member) {
                if (!known && number_for(rule.name) == tag) {
                    known = true;
                    code(archive, def.*member);
                }
            });
            archive.insist(known, "it has a field that this release does not know");
        }
    } else {
        describe(type_tag<Def>{}, [&](const field& rule, auto member) {
            archive.bits(number_for(rule.name));
            code(archive, def.*member);
        });
        archive.bits(0);
    }
}

/// `code_item(item)` takes a byte or more.
template <class Archive, class Item, class Allocator, class Code>
void code_list(Archive& archive, std::vector<Item, Allocator>& items, std::size_t limit,
               Code code_item) {
    const std::size_t size = archive.count(items.size());
    archive.insist(size <= limit, "a list is too long");
    if constexpr (Archive::reads) {
        archive.take_memory(size * sizeof(Item));
        items.clear();
    }
    for (std::size_t i = 0; i < size && !archive.failed(); ++i) {
        code_item(Archive::reads ? items.emplace_back() : items[i]);
    }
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

template <class Archive, class Def>
void code_value(Archive& archive, reference<Def>& link) {
    std::string key = link.key();
    code(archive, key);
    link = std::move(key);
}

template <class Archive, class Kind>
void code_value(Archive& archive, basic_id<Kind>& id) {
    code(archive, id.value);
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

/// Whether a fight could have given it, and so whether sums of such times fit.
constexpr bool is_sound(instant at) {
    return at == never || at == long_ago ||
           magnitude(at.us()) <= 4 * magnitude(limits::world_age.us());
}

template <class Archive>
void code_value(Archive& archive, instant& at) {
    at = instant::from_us(bounded(archive, at.us(), long_ago.us(), INT64_MAX));
    archive.insist(is_sound(at), "a time is out of range");
    at = is_sound(at) ? at : instant{};
}

template <class Archive>
void code_value(Archive& archive, distance& length) {
    length = distance::from_mm(bounded(archive, length.mm(), -INT32_MAX, INT32_MAX));
}

template <class Archive>
void code_value(Archive& archive, position& at) {
    code_all(archive, at.x, at.y, at.z);
    archive.insist(at.in_world(), "a place is outside the world");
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

template <class Archive, class Value>
void code_value(Archive& archive, by_rank<Value>& values) {
    std::vector<Value> each;
    for (std::int32_t rank = 1; rank <= values.size(); ++rank) {
        each.push_back(values.at(rank));
    }
    code(archive, each);
    values = by_rank<Value>{std::span<const Value>{each}};
}

template <class Archive>
void code_value(Archive& archive, formula& amount) {
    std::optional<std::string> text =
        amount.text() == nullptr ? std::nullopt : std::optional{*amount.text()};
    by_rank<fixed> numbers = amount.ranks();
    code_all(archive, text, numbers);
    amount = text ? formula(*text) : formula(numbers);
}

template <class Archive, class... Actions>
void code_action(Archive& archive, std::variant<Actions...>& what) {
    std::string keyword{std::visit([](const auto& action) { return action.keyword; }, what)};
    code(archive, keyword);
    const auto attempt = [&]<class Action>(type_tag<Action> /*type*/) {
        if constexpr (!std::is_same_v<Action, own_effect>) {
            if (keyword == Action::keyword &&
                (Archive::reads || std::holds_alternative<Action>(what))) {
                code(archive, Archive::reads ? what.template emplace<Action>()
                                             : *std::get_if<Action>(&what));
                return true;
            }
        }
        return false;
    };
    archive.insist(
        (attempt(type_tag<Actions>{}) || ...),
        "a projectile, zone or dash from outside the content holds an effect of the game's own");
}

template <class Archive>
void code_value(Archive& archive, effect& item) {
    if constexpr (Archive::reads) {
        archive.insist(++archive.depth <= static_cast<int>(limits::file_nesting),
                       "effects are nested too deep");
    }
    code_action(archive, item.what);
    code(archive, item.terms);
    if constexpr (Archive::reads) {
        --archive.depth;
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
    } else if constexpr (described<T>) {
        code_fields(archive, value);
    } else {
        code_value(archive, value);
    }
}

template <class T>
bytes written(T& value) {
    byte_writer writer;
    writer.written.reserve(256);
    code(writer, value);
    return std::move(writer.written);
}

/// Returns the fault, which is empty if the bytes are exactly one such value.
template <class T>
std::string read_whole(std::span<const std::uint8_t> given, T& value) {
    byte_reader reader{given};
    code(reader, value);
    reader.insist(reader.at_end(), "it has bytes left over");
    return reader.fault;
}

template <class T>
bytes encoded(std::string_view magic, T value) {
    return sealed(magic, written(value));
}

/// For a value that may hold something which has no bytes.
template <class T>
result<bytes> sealed_if_possible(std::string_view magic, T& value) {
    byte_writer writer;
    code(writer, value);
    if (writer.failed()) {
        return bad_save("cannot be made: " + writer.fault);
    }
    return sealed(magic, writer.written);
}

template <class T>
result<T> decoded(std::string_view magic, std::string_view what,
                  std::span<const std::uint8_t> whole) {
    const auto body = unsealed(magic, what, whole);
    if (!body) {
        return body.problems();
    }
    T value;
    if (const std::string fault = read_whole(*body, value); !fault.empty()) {
        return bad_save("is corrupt: " + fault);
    }
    return value;
}

} // namespace windup::detail
