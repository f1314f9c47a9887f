#pragma once

#include <windup/detail/core/buffer.hpp>
#include <windup/detail/save/codec.hpp>

namespace windup::detail {

/// An encoding as the numbers that make it up, so that a number that grows by a byte shifts no
/// other.
using encoded_words = buffer<std::uint64_t>;

/// A writer for what holds no raw bytes, and is known to be in range.
struct word_writer {
    static constexpr bool reads = false;
    encoded_words written;

    std::uint64_t bits(std::uint64_t value) { return written.add(value); }
    std::size_t count(std::size_t size) { return as_size(bits(size)); }
    static void require(bool /*holds*/, std::string_view /*cause*/) {}
    static bool failed() { return false; }
};

/// It uses the room of `spare`.
template <class T>
encoded_words words_of(T& value, encoded_words spare) {
    spare.clear();
    word_writer writer{std::move(spare)};
    code(writer, value);
    return std::move(writer.written);
}

inline bytes bytes_of(const encoded_words& numbers) {
    byte_writer writer;
    for (const std::uint64_t each : numbers) {
        writer.bits(each);
    }
    return std::move(writer.written);
}

/// How one list of words differs from another. The two line up at the front until `split`, and at
/// the back from there, so an entry put in or taken out costs only itself.
struct word_delta {
    struct change {
        /// How many unchanged words come before it.
        std::uint32_t skip = 0;
        std::int64_t by = 0;
    };

    std::uint32_t size = 0;
    std::uint32_t split = 0;
    std::vector<change> changes{};

    /// The word of the base that this one starts from. Nothing for one that was put in.
    [[nodiscard]] std::optional<std::uint64_t> start_of(std::size_t at,
                                                        const encoded_words& base) const {
        if (at < split) {
            return base[at];
        }
        return at + base.size() < split + size ? std::nullopt
                                               : std::optional{base[at + base.size() - size]};
    }
};

template <class Archive>
void code_value(Archive& archive, word_delta& delta) {
    delta.size = up_to(archive, delta.size, INT32_MAX);
    delta.split = up_to(archive, delta.split, delta.size);
    code_list(archive, delta.changes, delta.size, [&](word_delta::change& each) {
        each.skip = up_to(archive, each.skip, delta.size);
        code(archive, each.by);
    });
}

inline void code_definition(word_writer& archive, any_value value) {
    byte_writer writer;
    code_definition(writer, value);
    for (byte_reader reader{writer.written}; !reader.at_end();) {
        archive.bits(reader.bits(0));
    }
}

/// It uses the room of `spare`.
inline word_delta difference(const encoded_words& base, const encoded_words& next,
                             word_delta spare = {}) {
    word_delta made{static_cast<std::uint32_t>(next.size()), 0, std::move(spare.changes)};
    made.changes.clear();
    const std::size_t shared = least(base.size(), next.size());
    // How many more words match with the split here than with it at the front.
    std::int64_t gain = 0;
    std::int64_t best = 0;
    for (std::size_t at = 0; at < shared && base.size() != next.size(); ++at) {
        gain += (base[at] == next[at] ? 1 : 0) -
                (base[base.size() - shared + at] == next[next.size() - shared + at] ? 1 : 0);
        made.split = gain > best ? static_cast<std::uint32_t>(at + 1) : made.split;
        best = most(best, gain);
    }
    made.changes.reserve(next.capacity());
    std::size_t passed = 0;
    const auto note = [&](std::size_t at, std::uint64_t start) {
        made.changes.push_back({static_cast<std::uint32_t>(at - std::exchange(passed, at + 1)),
                                static_cast<std::int64_t>(next[at] - start)});
    };
    const auto compare = [&](std::size_t at, std::size_t end, std::size_t at_in_base) {
        for (const std::uint64_t* start = base.data() + at_in_base; at < end; ++at, ++start) {
            if (next[at] != *start) {
                note(at, *start);
            }
        }
    };
    const std::size_t rest = shared - made.split;
    compare(0, made.split, 0);
    for (std::size_t at = made.split; at < next.size() - rest; ++at) {
        note(at, 0);
    }
    compare(next.size() - rest, next.size(), base.size() - rest);
    return made;
}

/// Nothing if it does not fit that base. Each new word is paid for by a change, which bounds the
/// memory.
inline std::optional<encoded_words> with_difference(const encoded_words& base,
                                                    const word_delta& delta) {
    if (delta.split > base.size() || delta.size > base.size() + delta.changes.size()) {
        return std::nullopt;
    }
    encoded_words made;
    made.resize(delta.size);
    for (std::size_t at = 0; at < made.size(); ++at) {
        made[at] = delta.start_of(at, base).value_or(0);
    }
    std::size_t at = 0;
    for (const word_delta::change& each : delta.changes) {
        at += each.skip;
        if (at >= made.size()) {
            return std::nullopt;
        }
        made[at++] += static_cast<std::uint64_t>(each.by);
    }
    return made;
}

} // namespace windup::detail
