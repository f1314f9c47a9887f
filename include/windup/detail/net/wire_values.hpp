#pragma once

// The short forms of values in datagrams.

#include <windup/detail/net/datagram.hpp>
#include <windup/detail/save/codec.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace windup::detail {

/// What a datagram's times and places are read against.
struct wire_frame {
    instant now{};
    /// Near the viewer, in millimetres.
    flat origin{};
    /// For a writer: whether what it writes is so far from there that it needs its whole position.
    bool is_far = false;
};

/// Writes to memory that is known to have the room.
struct span_writer {
    static constexpr bool reads = false;
    std::uint8_t* next = nullptr;

    WINDUP_INLINE std::uint64_t bits(std::uint64_t value) {
        std::uint8_t* to = next;
        for_each_byte_of(value, [&](std::uint8_t each) WINDUP_INLINE_LAMBDA { *to++ = each; });
        next = to;
        return value;
    }
    std::uint8_t byte(std::uint8_t value) { return *next++ = value; }
    std::size_t count(std::size_t size) { return as_size(bits(size)); }
    static void require(bool /*holds*/, std::string_view /*cause*/) {}
    static bool failed() { return false; }
};

/// The low bytes of a number, where one of variable length would mostly take more.
template <unsigned Count, class Archive>
WINDUP_INLINE std::uint64_t low_bytes(Archive& archive, std::uint64_t value) {
    std::uint64_t read = 0;
    for (unsigned shift = 0; shift < 8 * Count; shift += 8) {
        read |= std::uint64_t{archive.byte(static_cast<std::uint8_t>(value >> shift))} << shift;
    }
    return read;
}

/// Stands for whoever the client knows to be in that slot, and is shorter than an id.
constexpr actor_id whoever_is_in(std::uint64_t slot) {
    return actor_id{UINT64_MAX << actor_id::slot_bits | slot};
}

constexpr actor_id by_slot(actor_id id) {
    return id ? whoever_is_in(id.slot()) : id;
}

/// Cut to a millisecond. It is at most a minute before the datagram that carries it.
template <class Archive>
void code_recent(Archive& archive, [[maybe_unused]] const wire_frame& frame, instant& at) {
    [[maybe_unused]] const std::uint64_t low = low_bytes<2>(archive, magnitude(at.us()) / 1'000);
    if constexpr (Archive::reads) {
        const std::int64_t now = frame.now.us() / 1'000;
        at = instant::from_us((now - static_cast<std::uint16_t>(magnitude(now) - low)) * 1'000);
    }
}

/// Any time, cut to a millisecond.
template <class Archive>
void code_in_ms(Archive& archive, instant& at) {
    constexpr std::int64_t latest = 4 * limits::world_age.us() / 1'000;
    at = instant::from_us(
        up_to(archive, clamped<std::int64_t>(at.us() / 1'000, 0, latest), latest) * 1'000);
}

template <class Archive>
void code_clock(Archive& archive, instant& at) {
    at = instant::from_us(up_to(archive, at.us(), magnitude(limits::world_age.us())));
}

/// Cuts towards 0, so that it is no longer than it was, and cutting again changes nothing.
inline direction in_steps(direction way, std::int64_t step) {
    return {fixed::from_millionths(way.x().millionths() / step * step),
            fixed::from_millionths(way.z().millionths() / step * step)};
}

/// Sticks and aims go in ten-thousandths.
inline constexpr std::int64_t aim_step = 100;

inline aim quantised(aim target) {
    return target.heading() ? aim{in_steps(target.heading(), aim_step)} : target;
}

template <class Archive>
void code_in_steps(Archive& archive, direction& way, std::int64_t step) {
    const auto part = [&](fixed along) {
        const std::int64_t whole = fixed::scale / step;
        return fixed::from_millionths(bounded(archive, along.millionths() / step, -whole, whole) *
                                      step);
    };
    const fixed x = part(way.x());
    way = {x, part(way.z())};
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& /*frame*/, direction& way) {
    code_in_steps(archive, way, aim_step);
}

template <class Archive, class Kind>
void code_in(Archive& archive, const wire_frame& /*frame*/, basic_id<Kind>& id) {
    id.value = up_to(archive, id.value, UINT32_MAX);
}

template <class Archive>
WINDUP_INLINE void code_in(Archive& archive, const wire_frame& /*frame*/, actor_id& id) {
    const std::uint64_t count = id.value >> actor_id::slot_bits;
    const std::uint64_t head = up_to(
        archive, count == 0 ? 0 : 2 * id.slot() + (id == by_slot(id) ? 1 : 2), 2 * limits::actors);
    const std::uint64_t slot = (head - 1) / 2;
    if (head == 0) {
        id = {};
    } else if (head % 2 == 1) {
        id = whoever_is_in(slot);
    } else {
        const std::uint64_t read = up_to(archive, count, UINT64_MAX >> actor_id::slot_bits);
        id = actor_id{read == 0 ? 0 : read << actor_id::slot_bits | slot};
    }
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, instant& at) {
    const std::int64_t furthest = 2 * limits::world_age.us();
    at =
        frame.now + duration::from_us(bounded(archive, (at - frame.now).us(), -furthest, furthest));
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& /*frame*/, position& at) {
    code(archive, at);
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, aim& target) {
    const auto as = [&](auto part) {
        code_in(archive, frame, part);
        target = part;
    };
    const int kind =
        up_to(archive,
              (target.actor() ? 1 : 0) + (target.point() ? 2 : 0) + (target.heading() ? 3 : 0), 3);
    if (kind == 1) {
        as(target.actor());
    } else if (kind == 2) {
        as(target.point().value_or(position{}));
    } else if (kind == 3) {
        as(target.heading());
    }
}

/// Up to seven take one byte.
template <class Archive, class... Flags>
WINDUP_INLINE void code_flags(Archive& archive, Flags&... flags) {
    std::uint32_t bits = 0;
    std::uint32_t place = 0;
    ((bits |= (flags ? 1U : 0U) << place++), ...);
    bits = up_to(archive, bits, (1U << place) - 1);
    if constexpr (Archive::reads) {
        ((flags = (std::exchange(bits, bits >> 1U) & 1U) != 0), ...);
    }
}

/// Only the fields that are set. A bystander's is brief: it has its time to a millisecond, and no
/// ordinal.
template <class Archive>
WINDUP_INLINE void code_event(Archive& archive, const wire_frame& frame, event& told,
                              bool is_brief) {
    bool has_other{told.other};
    bool has_skill{told.skill};
    bool has_status{told.status};
    bool has_amount = told.amount != 0;
    bool has_reason = told.reason != refusal::none;
    code_flags(archive, has_other, has_skill, has_status, has_amount, has_reason, told.critical,
               told.provokes);
    code(archive, told.kind);
    if (is_brief) {
        code_recent(archive, frame, told.at);
    } else {
        code_in(archive, frame, told.at);
        told.ordinal = low_bytes<8>(archive, told.ordinal);
    }
    code_in(archive, frame, told.actor);
    told.cast = up_to(archive, told.cast, UINT32_MAX);
    if (has_other) {
        code_in(archive, frame, told.other);
    }
    if (has_skill) {
        code_in(archive, frame, told.skill);
    }
    if (has_status) {
        code_in(archive, frame, told.status);
    }
    if (has_amount) {
        code(archive, told.amount);
    }
    if (has_reason) {
        code(archive, told.reason);
    }
    if (told.kind == event_kind::game_event || told.reason == refusal::condition) {
        told.name.value = static_cast<decltype(told.name.value)>(
            low_bytes<sizeof told.name.value>(archive, told.name.value));
    }
    if (told.kind == event_kind::game_event) {
        code_all(archive, told.audience, told.place);
    }
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, event& told) {
    code_event(archive, frame, told, false);
}

template <class Archive, class Inner>
void code_in(Archive& archive, const wire_frame& frame, std::optional<Inner>& item) {
    if (up_to(archive, item.has_value(), 1)) {
        code_in(archive, frame, item ? *item : item.emplace());
    }
}

template <class Archive, class Item>
void code_in(Archive& archive, const wire_frame& frame, std::vector<Item>& items) {
    code_list(archive, items, SIZE_MAX, [&](Item& item) { code_in(archive, frame, item); });
}

template <class Archive, class... Parts>
void code_all_in(Archive& archive, const wire_frame& frame, Parts&... parts) {
    (code_in(archive, frame, parts), ...);
}

template <class T>
std::size_t size_in(const wire_frame& frame, T& value) {
    byte_counter counter;
    code_in(counter, frame, value);
    return counter.size;
}

template <class T>
std::size_t size_of(T& value) {
    byte_counter counter;
    code(counter, value);
    return counter.size;
}

} // namespace windup::detail
