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

/// Tells that an actor has no such note, without a search. It may pass one that is not there.
class note_filter {
public:
    void add(note_key key) { bits_ |= bits_of(key); }
    [[nodiscard]] bool passes(note_key key) const { return (~bits_ & bits_of(key)) == 0; }
    [[nodiscard]] bool passes(topic about) const { return (bits_ & bit_of(about)) != 0; }

private:
    static constexpr std::uint32_t half = 16;
    static_assert(static_cast<std::uint32_t>(topic::struck) < half);

    static std::uint32_t bit_of(topic about) { return 1U << static_cast<unsigned>(about); }
    static std::uint32_t bits_of(note_key key) {
        return bit_of(key.about) | 1U << (half + key.subject % half);
    }

    std::uint32_t bits_ = 0;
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
