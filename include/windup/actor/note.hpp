#pragma once

#include <windup/core/hash.hpp>

namespace windup::detail {

enum class topic : std::uint8_t {
    rank,        ///< By skill id: `count`.
    gear,        ///< By item id.
    proficiency, ///< By skill id: `count`.
    standing,    ///< By faction index: `count`.
    waypoint,    ///< In order: `value` is x and `count` is z, in millimetres.
    attribute,   ///< By index: `value` is the base, in millionths.
    diminishing, ///< By index: `count` applications, until a time.
    lockout,     ///< By school index: until a time.
    combo,       ///< By the first skill's id: `count` stages are done, until a time.
    trigger,     ///< By status id and the trigger's place: it rests until a time.
    struck,      ///< By slot: `value` is the id of someone whom this cast has struck.
};

/// Notes are kept in this order.
struct note_key {
    topic about{};
    std::uint16_t part = 0;
    std::uint32_t subject = 0;

    [[nodiscard]] constexpr std::uint64_t order() const {
        return static_cast<std::uint64_t>(about) << 48U | std::uint64_t{part} << 32U | subject;
    }

    friend constexpr bool operator==(note_key a, note_key b) { return a.order() == b.order(); }
    friend constexpr bool operator<(note_key a, note_key b) { return a.order() < b.order(); }
};

/// A small fact about an actor, of a kind that most actors have none of.
struct note {
    note_key key{};
    std::int64_t value = 0;
    std::int32_t count = 0;

    [[nodiscard]] instant until() const { return instant::from_us(value); }
    void hash_into(hasher& sum) const { sum.add(key.about, key.part, key.subject, value, count); }
};

} // namespace windup::detail
