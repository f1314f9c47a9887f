#pragma once

#include <windup/actor/aim.hpp>
#include <windup/actor/stored_fields.hpp>
#include <windup/content/effect_fields.hpp>
#include <windup/content/look_def.hpp>
#include <windup/content/lookup.hpp>
#include <windup/content/own_effect.hpp>
#include <windup/save/bytes.hpp>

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

/// A piece of state: each field that is not at its default, after its tag, and then a 0.
template <class Archive, has_stored_fields T>
void code_value(Archive& archive, T& value) {
    static_assert(has_unique_tags<T>(), "each stored field needs a tag of its own, from 1");
    if constexpr (Archive::reads) {
        value = T{};
        for (std::uint64_t tag = archive.bits(0); tag != 0; tag = archive.bits(0)) {
            bool known = false;
            stored_fields(type_tag<T>{}, [&](const stored& rule, auto member) {
                if (rule.tag == tag) {
                    known = true;
                    code(archive, field_of(value, member));
                }
            });
            archive.insist(known, unknown_field);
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

/// A definition's field. One that `was_plain` has a value.
template <class Archive, class T>
void code_field(Archive& archive, const field& rule, T& value) {
    if constexpr (is_optional<T>) {
        if (rule.was_plain) {
            code(archive, value ? *value : value.emplace());
            return;
        }
    }
    code(archive, value);
}

/// Reads past a switch that has been taken away. Returns whether the tag is one.
template <class Def, class Archive>
bool skip_retired(Archive& archive, [[maybe_unused]] std::uint64_t tag) {
    bool is_retired = false;
    if constexpr (has_retired_switches<Def>) {
        is_retired = any_is(retired_switches(type_tag<Def>{}),
                            [&](std::string_view key) { return number_for(key) == tag; });
    }
    if (is_retired) {
        bounded(archive, false, 0, 1);
    }
    return is_retired;
}

/// A definition: each field after a hash of its name, and then a 0. Every format has these.
template <class Archive, described Def>
void code_fields(Archive& archive, Def& def) {
    if constexpr (Archive::reads) {
        for (std::uint64_t tag = archive.bits(0); tag != 0; tag = archive.bits(0)) {
            bool known = skip_retired<Def>(archive, tag);
            describe(type_tag<Def>{}, [&](const field& rule, auto member) {
                if (!known && number_for(rule.name) == tag) {
                    known = true;
                    code_field(archive, rule, def.*member);
                }
            });
            archive.insist(known, unknown_field);
        }
    } else {
        describe(type_tag<Def>{}, [&](const field& rule, auto member) {
            if constexpr (is_optional<std::remove_cvref_t<decltype(def.*member)>>) {
                if (rule.was_plain && !(def.*member)) {
                    return;
                }
            }
            archive.bits(number_for(rule.name));
            code_field(archive, rule, def.*member);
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
        // A file's deepest effects, inside the lists of a recording.
        constexpr int deepest = limits::file_nesting + 8;
        archive.insist(++archive.depth <= deepest, "its lists are nested too deep");
    }
    for (std::size_t i = 0; i < size && !archive.failed(); ++i) {
        code_item(Archive::reads ? items.emplace_back() : items[i]);
    }
    if constexpr (Archive::reads) {
        --archive.depth;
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
void code_value(Archive& archive, team_id& team) {
    code(archive, team.value);
}

template <class Archive>
void code_value(Archive& archive, colour& shade) {
    code_all(archive, shade.red, shade.green, shade.blue, shade.alpha);
}

template <class Archive, map_entry Entry>
void code_value(Archive& archive, Entry& entry) {
    code_all(archive, entry.key, entry.value);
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
    archive.insist(is_in_range(at), "a time is out of range");
    at = is_in_range(at) ? at : instant{};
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

/// `what` is the item's.
template <class Archive, class... Actions>
void code_action(Archive& archive, effect& item, std::variant<Actions...>& what) {
    // A game's own effect may have the keyword of one that a later release has built in.
    constexpr std::string_view own_mark = "own ";
    std::string keyword{std::holds_alternative<own_effect>(what) ? own_mark : ""};
    keyword += std::visit([](const auto& action) { return action.keyword; }, what);
    code(archive, keyword);
    if constexpr (requires { archive.code_own; }) {
        if (keyword.starts_with(own_mark) && archive.code_own != nullptr &&
            archive.code_own(archive, std::string_view{keyword}.substr(own_mark.size()), item)) {
            return;
        }
    }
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
    archive.insist((attempt(type_tag<Actions>{}) || ...), unknown_effect);
}

template <class Archive>
void code_value(Archive& archive, effect& item) {
    code_action(archive, item, item.what);
    code(archive, item.terms);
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
    } else if constexpr (described<T>) {
        code_fields(archive, value);
    } else {
        code_value(archive, value);
    }
}

template <class Archive, class... Own>
bool code_one_of(own_effects<Own...> /*known*/, [[maybe_unused]] Archive& archive,
                 [[maybe_unused]] std::string_view keyword, [[maybe_unused]] effect& item) {
    [[maybe_unused]] const auto code_as = [&]<class One>(One data) {
        if constexpr (!Archive::reads) {
            visit_own_effect(own_effects<One>{}, *std::get_if<own_effect>(&item.what),
                             [&](const One& held) { data = held; });
        }
        code(archive, data);
        if constexpr (Archive::reads) {
            item.what = wrap_own_effect(std::move(data));
        }
        return true;
    };
    return ((keyword == Own::keyword && code_as(Own{})) || ...);
}

/// The `own_effect_coder` for those rules.
template <class Rules, class Archive>
bool code_own_effect(Archive& archive, std::string_view keyword, effect& item) {
    return code_one_of(typename Rules::effects{}, archive, keyword, item);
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
std::string read_whole(std::span<const std::uint8_t> given, T& value,
                       own_effect_coder<byte_reader> own = nullptr) {
    byte_reader reader{given};
    reader.code_own = own;
    code(reader, value);
    reader.insist(reader.at_end(), "it has bytes left over");
    return reader.fault;
}

template <class T>
bytes encoded(const save_kind& kind, T value) {
    return sealed(kind, written(value));
}

/// For a value that may hold something which has no bytes.
template <class T>
result<bytes> sealed_if_possible(const save_kind& kind, T& value,
                                 own_effect_coder<byte_writer> own = nullptr) {
    byte_writer writer;
    writer.code_own = own;
    code(writer, value);
    if (writer.failed()) {
        return bad_save("cannot be made: " + writer.fault);
    }
    return sealed(kind, writer.written);
}

template <class T>
result<T> decoded(std::span<const std::uint8_t> body, own_effect_coder<byte_reader> own = nullptr) {
    T value;
    if (const std::string fault = read_whole(body, value, own); !fault.empty()) {
        return bad_save((fault == unknown_field || fault == unknown_effect ? "cannot be read: "
                                                                           : "is corrupt: ") +
                        fault);
    }
    return value;
}

} // namespace windup::detail
