#pragma once

// A secret shows who owns a name, and so its character of each kit. The client and the server keep
// it in files of the same name and form.

#include "locked_folder.hpp"

#include <fmt/format.h>

#include <array>

#include <sys/random.h>

namespace demo {

/// In hexadecimal digits.
inline constexpr std::size_t secret_size = 64;

/// A name goes into a file's name only in this form, so that no name is a path.
inline std::string hexadecimal(std::string_view text) {
    std::string digits;
    for (const char letter : text) {
        digits += fmt::format("{:02x}", static_cast<unsigned char>(letter));
    }
    return digits;
}

inline bool is_secret(std::string_view text) {
    return text.size() == secret_size &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// The time that it takes does not tell how much of a guess was right.
inline bool is_same_secret(std::string_view known, std::string_view given) {
    std::size_t difference = known.size() ^ given.size();
    for (std::size_t i = 0; i < known.size() && i < given.size(); ++i) {
        difference |= static_cast<unsigned char>(known[i] ^ given[i]);
    }
    return difference == 0;
}

inline std::string secret_file(std::string_view name) {
    return hexadecimal(name) + ".secret";
}

/// Nothing if the name has none. Throws if its file is spoiled.
inline std::optional<std::string> read_secret(const locked_folder& folder, std::string_view name) {
    std::optional<std::string> text = folder.read(secret_file(name));
    if (text && !is_secret(text->erase(text->find_last_not_of("\r\n") + 1))) {
        throw std::runtime_error{secret_file(name) + " does not hold a secret"};
    }
    return text;
}

inline void write_secret(const locked_folder& folder, std::string_view name,
                         const std::string& secret) {
    folder.write(secret_file(name), secret + '\n');
}

/// A client's secret for that name. A new one is on disk before any server can hear it, and clients
/// that start together get the same one.
inline std::string own_secret(const std::filesystem::path& path, std::string_view name) try {
    const locked_folder folder{path, locked_folder::if_held::wait};
    if (const std::optional<std::string> kept = read_secret(folder, name)) {
        // A copy that the player has made may be open to others. The disk may be read-only.
        std::error_code ignored;
        std::filesystem::permissions(folder / secret_file(name),
                                     std::filesystem::perms::group_all |
                                         std::filesystem::perms::others_all,
                                     std::filesystem::perm_options::remove, ignored);
        return *kept;
    }
    std::array<char, secret_size / 2> random{};
    if (::getentropy(random.data(), random.size()) != 0) {
        throw std::runtime_error{"the system gives no entropy"};
    }
    std::string secret = hexadecimal({random.data(), random.size()});
    write_secret(folder, name, secret);
    return secret;
} catch (const std::runtime_error& error) {
    throw std::runtime_error{"cannot keep a secret in " + path.string() + ": " + error.what()};
}

} // namespace demo
