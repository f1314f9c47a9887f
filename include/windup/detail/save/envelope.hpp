#pragma once

// What surrounds a save's body: its kind, its format and its checksum.

#include <windup/detail/save/codec.hpp>

#include <algorithm>

namespace windup::detail {

/// The formats that this release writes, which are also the newest that it reads. An actor's save
/// has had tagged fields from the start.
inline constexpr std::uint8_t world_format = 2;
inline constexpr std::uint8_t actor_format = 1;

/// One kind of save.
struct save_kind {
    std::string_view magic;
    /// As "an actor".
    std::string_view noun;
    std::uint8_t format;
};

inline constexpr save_kind actor_saves{"WUPA", "an actor", actor_format};
inline constexpr save_kind world_saves{"WUPW", "a world", world_format};
inline constexpr save_kind recordings{"WUPR", "a recording", world_format};

inline std::uint64_t sum_of(std::span<const std::uint8_t> covered) {
    return hasher{}.add_each(covered).value();
}

/// Four letters, the format, the body, and a checksum of all that in eight bytes, lowest first.
inline bytes sealed(const save_kind& kind, const bytes& body) {
    bytes whole{kind.magic.begin(), kind.magic.end()};
    whole.push_back(kind.format);
    whole.insert(whole.end(), body.begin(), body.end());
    const std::uint64_t sum = sum_of(whole);
    for (unsigned shift = 0; shift < 64; shift += 8) {
        whole.push_back(static_cast<std::uint8_t>(sum >> shift));
    }
    return whole;
}

inline std::vector<problem> bad_save(std::string cause) {
    return {{.file = "save", .cause = std::move(cause)}};
}

struct save_body {
    std::uint8_t format = 0;
    std::span<const std::uint8_t> contents{};
};

inline result<save_body> unsealed(const save_kind& kind, std::span<const std::uint8_t> whole) {
    const std::string_view magic = kind.magic;
    const std::size_t head = magic.size() + 1;
    if (!std::equal(whole.begin(),
                    whole.begin() + static_cast<std::ptrdiff_t>(least(whole.size(), magic.size())),
                    magic.begin())) {
        return bad_save("is not the save of " + std::string{kind.noun});
    }
    if (whole.size() >= head && whole[head - 1] > kind.format) {
        return bad_save("has format " + std::to_string(whole[head - 1]) +
                        ", from a newer release; this one reads up to " +
                        std::to_string(kind.format));
    }
    std::uint64_t sum = 0;
    for (std::size_t i = whole.size(); whole.size() >= head + 8 && i-- > whole.size() - 8;) {
        sum = sum << 8U | whole[i];
    }
    if (whole.size() < head + 8 || sum != sum_of(whole.first(whole.size() - 8))) {
        return bad_save("is cut short or corrupt: its checksum does not match");
    }
    return save_body{whole[head - 1], whole.subspan(head, whole.size() - head - 8)};
}

template <class T>
bytes encoded(const save_kind& kind, T value) {
    return sealed(kind, written(value));
}

/// For a value that may hold something which has no bytes.
template <class T>
result<bytes> sealed_if_possible(const save_kind& kind, T& value, effect_kinds own = {}) {
    byte_writer writer;
    writer.own_effects = own;
    code(writer, value);
    if (writer.failed()) {
        return bad_save("cannot be made: " + writer.fault);
    }
    return sealed(kind, writer.written);
}

template <class T>
result<T> decoded(std::span<const std::uint8_t> body, effect_kinds own = {}) {
    T value;
    if (const std::string fault = read_whole(body, value, own); !fault.empty()) {
        return bad_save((fault == unknown_field || fault == unknown_effect ? "cannot be read: "
                                                                           : "is corrupt: ") +
                        fault);
    }
    return value;
}

} // namespace windup::detail
