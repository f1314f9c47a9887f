#pragma once

#include <windup/content/content_def.hpp>
#include <windup/content/lookup.hpp>

#include <array>
#include <span>

namespace windup::detail {

/// The keys and ids of one kind of definition. Indices follow the order of the file.
struct directory {
    key_lookup by_key;
    id_lookup by_id;
    /// For labels: how many were written. The rest are the `.*` forms of dotted tags.
    std::size_t written = 0;
};

/// The keys in `first`, and then those of the definitions.
template <class Def>
WINDUP_RARE std::vector<std::string> keys_of(std::span<const std::string_view> first,
                                             const std::vector<Def>& defs) {
    std::vector<std::string> keys;
    for (const std::string_view key : first) {
        add_key(keys, key);
    }
    for (const Def& def : defs) {
        add_key(keys, def.key);
    }
    return keys;
}

template <class Wanted, class First, class... Rest>
constexpr std::size_t place_among() {
    if constexpr (std::is_same_v<Wanted, First>) {
        return 0;
    } else {
        return 1 + place_among<Wanted, Rest...>();
    }
}

/// The attributes that content has without declaring them, unless it uses their names for its own.
/// They come after its own, and each is an index or `no_index`.
struct implied_attributes {
    struct of_resource {
        std::uint32_t maximum = no_index;
        std::uint32_t regen = no_index;
        std::uint32_t gain = no_index;
    };

    std::uint32_t healing_dealt = no_index;
    /// In the order of the resources.
    std::vector<of_resource> resources;
};

/// Every name that a definition can refer to.
class catalogue {
public:
    template <class Def>
    static constexpr std::size_t
        place_of = place_among<Def, resource_def, attribute_def, school_def, diminishing_def,
                               status_def, skill_def, class_def, race_def, item_def, faction_def,
                               npc_def, attribute_name, status_label, skill_label>();

    catalogue() = default;
    explicit catalogue(const content_def& def);

    [[nodiscard]] const directory& at(std::size_t place) const { return parts_[place]; }

    template <class Def>
    [[nodiscard]] const directory& of() const {
        return parts_[place_of<Def>];
    }

    /// `no_index` if there is none.
    template <class Def>
    [[nodiscard]] std::uint32_t find(std::string_view key) const {
        return of<Def>().by_key.find(key);
    }

    [[nodiscard]] const implied_attributes& implied() const { return implied_; }

    /// Of an attribute that is not built in, before rounding.
    [[nodiscard]] fixed base_of(std::uint32_t attribute) const {
        return bases_[attribute - built_in::attribute_count];
    }

    /// Null if there is none.
    [[nodiscard]] const by_rank<fixed>* constant(std::string_view key) const {
        const std::uint32_t index = constant_keys_.find(key);
        return index == no_index ? nullptr : &constants_[index];
    }

    [[nodiscard]] const std::vector<std::string>& constants() const {
        return constant_keys_.keys();
    }

private:
    std::array<directory, place_of<skill_label> + 1> parts_;
    implied_attributes implied_;
    std::vector<fixed> bases_;
    key_lookup constant_keys_;
    std::vector<by_rank<fixed>> constants_;
};

} // namespace windup::detail
