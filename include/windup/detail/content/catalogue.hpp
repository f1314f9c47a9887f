#pragma once

#include <windup/content/content_def.hpp>
#include <windup/detail/content/built_in.hpp>
#include <windup/detail/content/fields.hpp>
#include <windup/detail/content/lookup.hpp>
#include <windup/space/geometry.hpp>

#include <array>
#include <span>

namespace windup::detail {

/// A remembered place is kept as three values of its cast, in millimetres.
inline constexpr std::array<std::pair<std::string_view, distance position::*>, 3> place_axes{
    {{"x", &position::x}, {"y", &position::y}, {"z", &position::z}}};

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

/// The indices of the attributes that each resource has.
struct resource_attributes {
    std::uint32_t maximum = 0;
    std::uint32_t regen = 0;
    std::uint32_t gain = 0;
};

/// Names a remembered value in a world's state, whatever the content. `scope` is `cast`, `paid` or
/// `world`.
constexpr std::uint64_t value_key(std::string_view scope, std::string_view name) {
    return hasher{}.add(scope, name).value();
}

/// Every name that a definition can refer to.
class catalogue {
public:
    catalogue() = default;
    explicit catalogue(const content_def& def);

    [[nodiscard]] const directory& at(std::size_t place) const { return parts_[place]; }

    template <class Def>
    [[nodiscard]] const directory& of() const {
        return parts_[catalogue_place<Def>];
    }

    /// `no_index` if there is none.
    template <class Def>
    [[nodiscard]] std::uint32_t find(std::string_view key) const {
        return of<Def>().by_key.find(key);
    }

    [[nodiscard]] std::uint32_t healing_dealt() const { return healing_dealt_; }
    /// In the order of the resources.
    [[nodiscard]] std::span<const resource_attributes> of_resources() const {
        return of_resources_;
    }

    /// Of an attribute that is not built in, before rounding.
    [[nodiscard]] fixed base_of(std::uint32_t attribute) const {
        return bases_[attribute - built_in::attribute_count];
    }

    /// The label of the first NPC's key. Those of the others follow it, in order.
    [[nodiscard]] std::uint32_t first_npc_label() const { return first_npc_label_; }

    /// Of a `value_name`: its `value_key`, and what it is until it is set.
    [[nodiscard]] std::pair<std::uint64_t, fixed> value_at(std::uint32_t index) const {
        return values_[index];
    }

    /// Null if there is none.
    [[nodiscard]] const formula* constant(std::string_view key) const {
        const std::uint32_t index = constant_keys_.find(key);
        return index == no_index ? nullptr : &constants_[index];
    }

    [[nodiscard]] const std::vector<std::string>& constants() const {
        return constant_keys_.keys();
    }

private:
    void list_actor_labels(const content_def& def);
    void list_values(const content_def& def);

    std::array<directory, catalogue_place<skill_label> + 1> parts_;
    std::uint32_t healing_dealt_ = 0;
    std::vector<resource_attributes> of_resources_;
    std::vector<fixed> bases_;
    std::uint32_t first_npc_label_ = 0;
    std::vector<std::pair<std::uint64_t, fixed>> values_;
    key_lookup constant_keys_;
    std::vector<formula> constants_;
};

/// Whether the rules keep the attribute's value, and so must hear of each change to it.
inline bool is_cached(const catalogue& names, std::uint32_t attribute) {
    return is_actors_own(attribute) || attribute == built_in::cooldown_rate ||
           any_is(names.of_resources(), [&](const resource_attributes& each) {
               return each.maximum == attribute || each.regen == attribute;
           });
}

} // namespace windup::detail
