#pragma once

#include <windup/save/codec.hpp>

namespace windup::detail {

/// An encoding as the numbers that make it up, so that a number that grows by a byte shifts no
/// other.
using words = std::vector<std::uint64_t>;

inline words words_of(const bytes& encoding) {
    words made;
    for (byte_reader reader{encoding}; !reader.at_end();) {
        made.push_back(reader.bits(0));
    }
    return made;
}

inline bytes bytes_of(const words& numbers) {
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
    [[nodiscard]] std::optional<std::uint64_t> start_of(std::size_t at, const words& base) const {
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

inline word_delta difference(const words& base, const words& next) {
    word_delta made{static_cast<std::uint32_t>(next.size())};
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
    std::uint32_t skip = 0;
    for (std::size_t at = 0; at < next.size(); ++at) {
        if (const auto start = made.start_of(at, base); start == next[at]) {
            ++skip;
        } else {
            made.changes.push_back(
                {std::exchange(skip, 0), static_cast<std::int64_t>(next[at] - start.value_or(0))});
        }
    }
    return made;
}

/// Nothing if it does not fit that base. Each new word is paid for by a change, which bounds the
/// memory.
inline std::optional<words> with_difference(const words& base, const word_delta& delta) {
    if (delta.split > base.size() || delta.size > base.size() + delta.changes.size()) {
        return std::nullopt;
    }
    words made(delta.size);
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
