#pragma once

#include <windup/core/arithmetic.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace windup::detail {

enum class json_kind : std::uint8_t { null, boolean, number, text, list, object };

struct effect_readers;

/// A parsed file that remembers lines, repeated keys and each number's own digits.
struct json_tree {
    struct letters {
        std::uint32_t start = 0;
        std::uint32_t size = 0;
    };

    /// In the order of the file, so a node's children follow it.
    struct node {
        letters key{};
        letters text{};
        std::uint32_t line = 0;
        /// The next node that is not inside this one.
        std::uint32_t after = 0;
        json_kind kind{};
    };

    std::string file{};
    std::vector<node> nodes{};
    std::string pool{};
    /// Set by whoever reads content from it.
    const effect_readers* effects = nullptr;
};

/// One value in a tree, which must outlive it. It is also the iterator over its siblings.
class json_value {
public:
    explicit json_value(const json_tree& tree, std::uint32_t index = 0)
        : tree_{&tree}, index_{index} {}

    [[nodiscard]] const effect_readers& effects() const { return *tree_->effects; }
    [[nodiscard]] json_kind kind() const { return node().kind; }
    [[nodiscard]] std::size_t line() const { return node().line; }
    [[nodiscard]] std::string_view key() const { return view(node().key); }
    /// A string's letters, a number's digits, or `true` or `false`.
    [[nodiscard]] std::string_view text() const { return view(node().text); }

    [[nodiscard]] json_value begin() const { return json_value{*tree_, index_ + 1}; }
    [[nodiscard]] json_value end() const { return json_value{*tree_, node().after}; }

    [[nodiscard]] std::size_t size() const {
        std::size_t count = 0;
        for (json_value child = begin(); child != end(); ++child) {
            ++count;
        }
        return count;
    }

    /// The first member with that key.
    [[nodiscard]] std::optional<json_value> find(std::string_view name) const {
        for (const json_value child : *this) {
            if (child.key() == name) {
                return child;
            }
        }
        return std::nullopt;
    }

    json_value operator*() const { return *this; }
    json_value& operator++() { return *this = end(); }
    friend bool operator==(json_value, json_value) = default;

private:
    [[nodiscard]] const json_tree::node& node() const { return tree_->nodes[index_]; }
    [[nodiscard]] std::string_view view(json_tree::letters part) const {
        return std::string_view{tree_->pool}.substr(part.start, part.size);
    }

    const json_tree* tree_;
    std::uint32_t index_;
};

} // namespace windup::detail
