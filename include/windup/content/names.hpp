#pragma once

#include <windup/detail/content/any_reference.hpp>

#include <string>
#include <utility>
#include <vector>

namespace windup {

struct resource_def;
struct school_def;
struct diminishing_def;
struct status_def;
struct skill_def;
struct npc_def;
struct attribute_def;
struct class_def;
struct race_def;
struct item_def;
struct faction_def;
struct global_def;

/// Names another definition by its key. Compiling checks that it exists.
template <class Def>
class reference : private detail::any_reference {
public:
    using referent = Def;

    reference() = default;
    reference(const char* key) : any_reference{key} {}
    reference(std::string key) : any_reference{std::move(key)} {}

    [[nodiscard]] const std::string& key() const { return written; }
    /// Its place in the content's table. Known only in compiled content.
    [[nodiscard]] std::uint32_t index() const { return found; }

    /// Whether it was written `!key`, in a list of labels. Known only in compiled content.
    [[nodiscard]] bool is_left_out() const { return is_negated; }
    explicit operator bool() const { return !written.empty(); }
    friend bool operator==(const reference& a, const reference& b) {
        return a.written == b.written;
    }
};

/// A built-in attribute, or one that the content declares.
struct attribute_name {
    static constexpr std::string_view noun = "attribute";
};

/// Picks statuses by their key, their school or one of their tags, and actors by one of their tags
/// or their NPC's key.
struct status_label {
    static constexpr std::string_view noun = "status, school or status tag";
};

/// Picks resources by their key or one of their tags.
struct resource_label {
    static constexpr std::string_view noun = "resource";
};

/// A tag that an actor can have: a built-in one, or one that the content lists anywhere.
struct actor_tag {
    static constexpr std::string_view noun = "actor tag";
};

/// Picks skills by their key, their school or one of their tags.
struct skill_label {
    static constexpr std::string_view noun = "skill, school or skill tag";
};

/// Picks statuses by key, school or tag. `!key` leaves those out, and a list of nothing else starts
/// from all.
using status_labels = std::vector<reference<status_label>>;
/// Picks skills in the same way.
using skill_labels = std::vector<reference<skill_label>>;

} // namespace windup
