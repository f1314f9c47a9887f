#pragma once

// The short forms of values in datagrams.

#include <windup/detail/net/datagram.hpp>
#include <windup/detail/save/codec.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace windup::detail {

/// What a datagram's times and places are measured from.
struct wire_frame {
    instant now{};
    position origin{};
};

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
void code_in(Archive& archive, const wire_frame& /*frame*/, actor_id& id) {
    const std::uint64_t count =
        up_to(archive, id.value >> actor_id::slot_bits, UINT64_MAX >> actor_id::slot_bits);
    const std::uint32_t slot = count == 0 ? 0 : up_to(archive, id.slot(), limits::actors - 1);
    id = actor_id{count << actor_id::slot_bits | slot};
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, instant& at) {
    const std::int64_t furthest = 2 * limits::world_age.us();
    at =
        frame.now + duration::from_us(bounded(archive, (at - frame.now).us(), -furthest, furthest));
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, position& at) {
    for (const auto axis : {&position::x, &position::y, &position::z}) {
        const std::int64_t from = (frame.origin.*axis).mm();
        at.*axis = distance::from_mm(from + bounded(archive, (at.*axis).mm() - from,
                                                    -limits::coordinate_mm - from,
                                                    limits::coordinate_mm - from));
    }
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

/// All of its bytes, where a number of variable length would mostly take more.
template <class Archive, std::unsigned_integral Hash>
void code_hash(Archive& archive, Hash& hash) {
    Hash read = 0;
    for (unsigned at = 0; at < sizeof(Hash); ++at) {
        const auto shift =
            static_cast<unsigned>(8 * ((at + 4) % sizeof(Hash))); // The high half first.
        read |= Hash{archive.byte(static_cast<std::uint8_t>(hash >> shift))} << shift;
    }
    hash = read;
}

/// Up to seven take one byte.
template <class Archive, class... Flags>
void code_flags(Archive& archive, Flags&... flags) {
    std::uint32_t bits = 0;
    std::uint32_t place = 0;
    ((bits |= (flags ? 1U : 0U) << place++), ...);
    bits = up_to(archive, bits, (1U << place) - 1);
    ((flags = (std::exchange(bits, bits >> 1U) & 1U) != 0), ...);
}

/// Only the fields that are set.
template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, event& told) {
    bool has_other{told.other};
    bool has_skill{told.skill};
    bool has_status{told.status};
    bool has_amount = told.amount != 0;
    bool has_reason = told.reason != refusal::none;
    code_flags(archive, has_other, has_skill, has_status, has_amount, has_reason, told.critical,
               told.provokes);
    code(archive, told.kind);
    code_in(archive, frame, told.at);
    code_in(archive, frame, told.actor);
    told.cast = up_to(archive, told.cast, UINT32_MAX);
    code_hash(archive, told.ordinal);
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
    if (told.kind == event_kind::game_event) {
        code_hash(archive, told.name.value);
        code_all(archive, told.audience, told.place);
    }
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
